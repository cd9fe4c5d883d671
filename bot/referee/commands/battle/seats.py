"""Changing who plays a side: substitutes and the computer."""

from bot.engine.events import Seat
from bot.engine.refusals import Refusal
from bot.engine.text import listing
from bot.referee.calls import Call
from bot.referee.campaigns import enrolment
from bot.referee.commands.battle.lobby import open_side, side_named
from bot.referee.flow import absences, consent
from bot.referee.flow.settling import conclude
from bot.referee.messages import posts
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.reporting import note
from bot.referee.transaction.transaction import Transaction
from bot.store.proposals import StandIn
from bot.store.records import Vacancy


async def computer(referee: Referee, call: Call, side: str | None, game_id: int | None = None) -> Message:
    async with finding.locked(
        referee, call, *(["lobby"] if game_id else finding.OPEN), game=game_id
    ) as transaction:
        game = transaction.game
        consent.check_has_a_say(transaction, call)
        if game.stage == "lobby":
            seat = side_named(game, side) if side else open_side(game, "`/game start` begins.")
            if seat in game.seated:
                raise Refusal(f"{posts.side(game, seat)} is taken. Choose an open side.")
            game.computers.append(seat)
            return await conclude(transaction, call, posts.lobby(game, f"**The computer plays {seat}.**"))
        seat = side_named(game, side) if side else next(iter(game.vacancies), "")
        if not game.players_of(seat):
            raise Refusal("Name the `side` whose players the computer is to stand in for.")
        if set(game.players.values()) == {seat}:
            raise Refusal("The computer cannot play every side. `/game resign` or `/game end` instead.")
        return await consent.propose(transaction, call, StandIn(seat=seat), f"let the computer play {seat}")


async def substitute(referee: Referee, call: Call, side: str | None, offered_to: int | None) -> Message:
    """A player offers their own seat. Anybody else takes one that is on offer."""
    async with finding.locked(referee, call, "playing") as transaction:
        game, own = transaction.game, transaction.seat_of(call.user)
        if own is None:
            return await _take(transaction, call, side)
        consent.check_has_a_say(transaction, call)
        if side and side_named(game, side) != own:
            raise Refusal(
                "You can offer only your own seat. Another opens when its side misses two deadlines."
            )
        if offered_to in game.players:
            raise Refusal(
                f"{mention(offered_to)} already plays in this game. Offer the seat to somebody else."
            )
        if offered_to and (known := game.side_known_to(offered_to)) not in (None, own):
            raise Refusal(
                f"{mention(offered_to)} has had {known}'s secrets. Offer the seat to somebody else."
            )
        absences.put_off(transaction, call.user)
        game.vacancies[own] = Vacancy(leaver=call.user, offered_to=offered_to)
        absences.pause(transaction)
        text = f"**{mention(call.user)} offers {own}'s seat** to {mention(offered_to) if offered_to else 'anyone'}."
        absences.offer_seat(transaction, own, text, [offered_to] if offered_to else [])
        return await conclude(
            transaction, call, Message(text="**Offered.** `/game resume` takes the offer back.")
        )


async def take_seat(referee: Referee, call: Call, game_id: int, side: str) -> Message:
    async with finding.locked(referee, call, "playing", game=game_id) as transaction:
        if seat := transaction.seat_of(call.user):
            raise Refusal(
                f"You already play {seat}. To keep your own seat, give your orders or `/game resume`."
            )
        return await _take(transaction, call, side)


async def _take(transaction: Transaction, call: Call, side: str | None) -> Message:
    game = transaction.game
    await enrolment.check_may_sit(transaction, call.user)
    open_seats = _open_to(transaction, call.user)
    if not open_seats:
        raise Refusal("No seat is open to you. One opens when its player offers it or misses two deadlines.")
    seat = side_named(game, side) if side else open_seats[0]
    if seat not in open_seats:
        raise Refusal(f"{seat}'s seat is not open to you. You can take {listing(open_seats, 'or')}.")
    vacancy = game.vacancies.get(seat, Vacancy())
    game.unseat([vacancy.leaver] if vacancy.leaver else game.players_of(seat))
    game.players[call.user] = seat
    game.computers = [other for other in game.computers if other != seat]
    transaction.ask_afresh = True
    await absences.fill_seat(transaction, seat)
    return await conclude(
        transaction,
        call,
        Message(text=note(transaction, f"**{mention(call.user)} takes over {seat}.**"), public=True),
    )


def _open_to(transaction: Transaction, user: int) -> list[Seat]:
    """Whoever has seen one side's secrets can come back only to that side, from the computer too."""
    game = transaction.game
    seats = [seat for seat, vacancy in game.vacancies.items() if vacancy.offered_to in (None, user)]
    if former := game.side_known_to(user):
        stood_in = former in game.computers and user in game.former_players
        return [former] if stood_in or former in seats else []
    return seats
