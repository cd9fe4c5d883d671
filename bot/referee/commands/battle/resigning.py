"""Conceding. In a campaign that can cost ships, and it is no way out of fire that has been ordered."""

from contextlib import suppress

from bot.engine.actions import Ready, Resign
from bot.engine.events import Seat
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import escape, listing
from bot.referee.calls import Call
from bot.referee.campaigns import ledger, lookup
from bot.referee.flow import absences, undo
from bot.referee.flow.settling import conclude
from bot.referee.messages.message import Message, Route, confirmation, token
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.playing import play
from bot.referee.transaction.transaction import Transaction

UNPAID = "A side that resigns earns no points, and its crews learn nothing."


async def resign(referee: Referee, call: Call, game_id: int | None = None, confirmed: str = "") -> Message:
    async with finding.locked(referee, call, "playing", game=game_id) as transaction:
        game, seat = transaction.game, transaction.player(call)
        if seat in game.resigned:
            raise Refusal("Your side has already resigned. You can still watch.")
        text = f"**You have resigned** for {seat}."
        if game.star_map and confirmed != (terms := token(game.decision)):
            warning = (
                f"**Resign** the whole campaign for {seat}? Its ships are lost, and its systems become nobody's. "
                "To give up one battle, resign in its thread. To hand the side on, `/game substitute`."
            )
            return confirmation(warning, Route.RESIGN, game.id, terms)
        if ships := await _campaign_ships(transaction, seat):
            pending = await _orders_are_in(transaction, seat)
            costs = await _costs(transaction, seat, ships)
            if pending:
                costs.append(
                    "Orders already handed in resolve first, with yours as they stand. That may cost more."
                )
            if costs and confirmed != (terms := token(game.decision, costs)):
                warning = "\n".join([f"**Resign** for {seat}?", *costs, UNPAID])
                return confirmation(warning, Route.RESIGN, game.id, terms)
            text += f" {UNPAID} `/campaign roster` shows your ships."
            if pending:
                await _resolve_first(transaction, seat)
                text = (
                    text
                    if await _concede_if_still_in(transaction, seat)
                    else "**The orders have resolved**, and left you nothing to resign."
                )
                return await conclude(transaction, call, Message(text=text, in_place=True))
        await _concede(transaction, seat)
        return await conclude(transaction, call, Message(text=text, in_place=True))


async def _campaign_ships(transaction: Transaction, seat: Seat) -> list[str]:
    if not transaction.game.campaign:
        return []
    campaign = await lookup.of_battle(transaction)
    members = campaign.battles[transaction.game.id].members
    ships = ledger.fielded(campaign, transaction.game.id)
    return [ship.name_in_battle for ship in ships if members[ship.owner] == seat]


async def _costs(transaction: Transaction, seat: Seat, ships: list[str]) -> list[str]:
    gone = await transaction.look(seat, transaction.ruleset.cost_of_resigning)
    fates = {
        "lost": [escape(ship.name) for ship in gone if ship.name in ships and ship.held_by is None],
        "left to the enemy": [escape(ship.name) for ship in gone if ship.name in ships and ship.held_by],
    }
    return [
        f"**{listing(names, most=60)} will be {fate}**, and leave the roster."
        for fate, names in fates.items()
        if names
    ]


async def _orders_are_in(transaction: Transaction, seat: Seat) -> bool:
    """Another side's, for this step, or earlier in the turn if it has not been asked again."""
    game, stretches = transaction.game, await undo.stretches_of(transaction)
    steps = stretches[-1]
    if game.due == [seat]:
        steps = [step for stretch in stretches for step in stretch if step.turn == game.turn]
    if not any(step.kind == NAMES[Ready] and step.seat not in (seat, *game.resigned) for step in steps):
        return False
    if others := [other for other in game.due if other != seat]:
        raise Refusal(
            f"Orders that have been handed in resolve first, and they are waiting for {listing(others)}. "
            "Resign when they are in."
        )
    return True


async def _resolve_first(transaction: Transaction, seat: Seat) -> None:
    """Until another side has something to decide, or the turn is over."""

    def is_due_alone() -> bool:
        decision, turn = transaction.decision, transaction.ruleset.turn(transaction.state)
        return bool(decision and decision.due == (seat,) and turn == transaction.game.turn)

    while await transaction.referee.run_in_thread(is_due_alone):
        await play(transaction, seat, Ready())


async def _concede_if_still_in(transaction: Transaction, seat: Seat) -> bool:
    if await transaction.referee.run_in_thread(lambda: transaction.decision):
        with suppress(Illegal):  # the others fight on, and it has no ships left
            await _concede(transaction, seat)
    return seat in transaction.game.resigned


async def _concede(transaction: Transaction, seat: Seat) -> None:
    await play(transaction, seat, Resign())
    transaction.game.resigned.append(seat)
    for user in transaction.game.players_of(seat):
        await absences.end_holiday(transaction, user)
    await absences.fill_seat(transaction, seat)
