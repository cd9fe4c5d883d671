"""Changes that concern every side. A neutral game master makes them at once; anybody else must ask."""

from bot.engine.actions import Ready, Resign
from bot.engine.events import GAME_MASTER, Seat
from bot.engine.refusals import Refusal
from bot.engine.text import listing
from bot.referee.calls import Call
from bot.referee.campaigns import fronts, ledger
from bot.referee.flow import absences, undo
from bot.referee.flow.settling import conclude, finish
from bot.referee.messages import posts
from bot.referee.messages.message import Message, Route, button, mention
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.actions import NAMES, read_action
from bot.referee.transaction.playing import play
from bot.referee.transaction.reporting import note
from bot.referee.transaction.transaction import Transaction
from bot.store.proposals import Advance, Appoint, Change, Correct, End, Proposal, SetPace, StandIn, Undo
from bot.store.records import Game

# What can be done without a side that has gone quiet. Nothing that changes its ships can.
WITHOUT_THE_ABSENT = (End, StandIn)


def check_has_a_say(transaction: Transaction, call: Call) -> None:
    if not transaction.game.is_master(call.user) and transaction.player(call) in transaction.game.resigned:
        raise Refusal("Your side has resigned, so you have no more say in this game. You can still watch.")


def _to_ask(game: Game, user: int, change: Change) -> list[Seat]:
    """A side that the computer stands in for still belongs to its player."""
    if game.is_neutral(user):
        return []
    people = {*game.players.values(), *game.former_players.values()}
    if isinstance(change, WITHOUT_THE_ABSENT):
        people = {seat for seat in game.players.values() if not game.has_gone_quiet(seat)}
    # A side that has resigned is asked only whether it will take that back.
    out = game.still_resigned(undoing=isinstance(change, Undo))
    return [seat for seat in game.sides if seat in people and seat not in (game.players.get(user), *out)]


async def propose(transaction: Transaction, call: Call, change: Change, words: str) -> Message:
    """`words` finish the sentence "asks to". The caller has checked that the user may ask."""
    game = transaction.game
    others = _to_ask(game, call.user, change)
    if not others:
        return await carry_out(transaction, call, change, f"{mention(call.user)} chose to {words}.")
    game.proposals += 1
    game.proposal = Proposal(number=game.proposals, change=change, words=words, by=call.user, waiting=others)
    buttons = [
        button("Agree", Route.AGREE, game.id, game.proposals, style="go"),
        button("Refuse", Route.REFUSE, game.id, game.proposals, style="danger"),
    ]
    asked = listing(posts.side(game, seat) for seat in others)
    text = note(transaction, f"**{mention(call.user)} asks to {words}.** That needs the consent of {asked}.")
    transaction.post(Message(text=text, public=True, rows=[buttons], ping=game.players_of(*others)))
    return await conclude(transaction, call, Message(text=f"**Asked** {listing(others)} to agree."))


async def ask_to_roll_back(transaction: Transaction, call: Call) -> Message:
    if not transaction.game.is_master(call.user):
        transaction.player(call)  # a side that has resigned may ask to take that back
    fronts.check_may_change(transaction, call.user)
    await undo.check_can_roll_back(transaction)
    last = (await undo.last_resolved(transaction))[-1]
    what = {NAMES[Ready]: "resolved orders", NAMES[Resign]: "resignation"}.get(last.kind, "correction")
    when = f"in turn {last.turn}" if last.turn else "before turn 1"
    return await propose(transaction, call, Undo(), f"undo the last {what}, {when}")


async def answer(referee: Referee, call: Call, game_id: int, number: int, *, agrees: bool) -> Message:
    async with finding.locked(referee, call, game=game_id) as transaction:
        game, seat = transaction.game, transaction.player(call)
        proposal = game.proposal
        if proposal is None or proposal.number != number:
            raise Refusal("That button is old: the request has been settled, or the game has moved on.")
        if seat not in proposal.waiting and (agrees or call.user != proposal.by):
            raise Refusal(f"This request is waiting for {listing(proposal.waiting)}, not for you.")
        proposal.waiting = [other for other in proposal.waiting if other != seat]
        if agrees and not proposal.waiting:
            game.proposal = None
            text = f"Every side agrees to {proposal.words}."
            return await carry_out(transaction, call, proposal.change, text, agreed=True)
        if agrees:
            text = f"**{seat} agrees** to {proposal.words}. Still to answer: {listing(proposal.waiting)}."
        else:
            game.proposal = None
            text = f"**{seat} refuses** to {proposal.words}. Nothing has changed."
        return await conclude(transaction, call, Message(text=note(transaction, text), public=True))


async def carry_out(
    transaction: Transaction,
    call: Call,
    change: Change,
    announcement: str,
    *,
    agreed: bool = False,
    can_be_played: bool = True,
) -> Message:
    game = transaction.game
    reply = Message(text=note(transaction, f"**{announcement}**"), public=True)
    match change:
        case Undo():
            await undo.check_can_roll_back(transaction)
            async with ledger.correcting(transaction, call.user, undoing=True):
                await undo.roll_back(transaction)
        case End():
            if can_be_played:
                await ledger.check_is_no_escape(transaction, call, agreed=agreed)
            booked = await ledger.call_off(transaction, call, agreed=agreed)
            rest = " The quick roll settles it from where it stands." if game.front else booked
            finish(transaction, f"It was ended with no result.{rest}")
        case Correct():
            fronts.check_may_change(transaction, call.user)
            async with ledger.correcting(transaction, call.user):
                await play(transaction, GAME_MASTER, read_action(*change.action))
        case Advance():
            await hand_in_for(transaction, game.due)
        case Appoint():
            game.game_master = change.game_master
        case StandIn():
            game.unseat(game.players_of(change.seat))
            game.computers.append(change.seat)
            await absences.fill_seat(transaction, change.seat)
        case SetPace():
            game.pace.hours = change.hours
            await transaction.referee.pacer.restart(game)
    return await conclude(transaction, call, reply)


async def hand_in_for(transaction: Transaction, seats: list[Seat]) -> None:
    """Their saved orders, and the defaults for the rest."""
    asked = transaction.game.decision
    await transaction.load()
    for seat in seats:
        if (decision := transaction.decision) and decision.id == asked and seat in decision.due:
            await play(transaction, seat, Ready())
