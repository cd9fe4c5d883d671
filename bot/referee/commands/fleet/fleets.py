"""The fleet that a player brings to a game, and the files that it comes in."""

from collections.abc import Sequence

from bot.engine.actions import AddShips, RemoveShip
from bot.engine.designs import Design, Fleet
from bot.engine.files import MOST_SHIPS, read_document
from bot.engine.refusals import Refusal
from bot.engine.text import checked_name, counted, escape, find, unused_name
from bot.games.registry import RULESETS, ruleset_of
from bot.referee.calls import Call
from bot.referee.campaigns import ledger
from bot.referee.commands.fleet import design_sheets, designer, saved_fleets
from bot.referee.commands.fleet.designs import caveats, keep, with_question
from bot.referee.flow.settling import conclude
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.playing import play
from bot.referee.transaction.transaction import Transaction
from bot.store import players
from bot.store.database import Batch


async def add(referee: Referee, call: Call, design: str, name: str | None) -> Message:
    """A design, a saved fleet, or a list of those. All join, or none does."""
    async with finding.locked(referee, call, "lobby") as transaction:
        transaction.player(call)
        _check_not_campaign(transaction)
        ships = await saved_fleets.ships_meant(referee, call, design, transaction.game.ruleset)
        chosen, names = [each for each, _ in ships], [called for _, called in ships]
        if name:
            names = list(map(checked_name, [name] if len(ships) == 1 else name.split(",")))
        if len(names) != len(ships):
            raise Refusal(
                f"That is {len(ships)} ships. Give `name` as many names, with commas, or leave it out."
            )
        reply = await _add(transaction, call, chosen, names)
        rules = RULESETS[transaction.game.ruleset]
        notes = await referee.run_in_thread(
            lambda: dict.fromkeys(f"  - {caveat}" for each in chosen for caveat in rules.caveats(each))
        )
        return await conclude(transaction, call, Message(text="\n".join([reply, *notes])))


async def remove(referee: Referee, call: Call, ship: str) -> Message:
    async with finding.locked(referee, call, "lobby") as transaction:
        seat = transaction.player(call)
        outcome = await play(transaction, seat, RemoveShip(ship=ship))
        await ledger.recall_removed(transaction, seat)
        return await conclude(transaction, call, Message(text=outcome.reply))


async def import_(referee: Referee, call: Call, filename: str, data: bytes, pick: str | None) -> Message:
    """Keep the designs. If a game here is being set up and the choice is clear, bring them to it."""
    fleets = await referee.run_in_thread(lambda: _read(filename, data, pick))
    designs = [design for fleet in fleets for design in fleet.designs]
    async with (
        finding.locked_if_open(referee, call.channel, call) as transaction,
        referee.lock("user", call.user),
    ):
        batch = transaction.batch if transaction else Batch()
        lines = [f"**{counted(len(designs), 'design')}** imported"]
        for fleet in fleets:
            lines += [f"**{escape(fleet.name)}**"] if len(fleets) > 1 else []
            lines += [line for design in fleet.designs for line in _described(design)]
            lines += [f"  - {note}" for note in fleet.notes]
        question = await keep(referee, batch, call.user, designs)
        if transaction and transaction.game.stage == "lobby" and transaction.seat_of(call.user):
            lines.append(await _bring(transaction, call, fleets))
            reply = await design_sheets.with_sheets(referee, with_question(lines, question), designs)
            return await conclude(transaction, call, reply)
        lines.append("`/fleet add` brings a design to a game that has not started.")
        reply = await design_sheets.with_sheets(referee, with_question(lines, question), designs)
        await referee.commit(batch, call)
    return reply


async def list_(referee: Referee, call: Call) -> Message:
    loaded = await finding.open_battle(referee, call.channel)
    lines = [await referee.run_in_thread(lambda: loaded.roster(call))] if loaded else []
    own = await players.designs(referee.db, call.user)
    lines.append(
        f"**Your designs**: {len(own) or 'none yet. `/fleet design` makes one, and `/fleet import` reads a file.'}"
    )
    lines += [f"- {escape(design.name)}: {design.summary}" for design in own]
    lines += await designer.lines(referee, call)
    lines += await saved_fleets.lines(referee, call)
    for rules in [RULESETS[loaded.game.design_game]] if loaded else RULESETS.values():
        stock = (f"{escape(design.name)} ({design.points})" for design in rules.stock.values())
        lines.append(f"**Ready-made for {rules.title}**, with points: {', '.join(stock)}")
    return Message(text="\n".join(lines))


def _read(filename: str, data: bytes, pick: str | None) -> list[Fleet]:
    document = read_document(filename, data)
    fleets = [fleet for fleet in ruleset_of(document).read_designs(document) if fleet.designs]
    count = sum(len(fleet.designs) for fleet in fleets)
    if not 0 < count <= MOST_SHIPS:
        raise Refusal(f"That file holds {count} ships, and one import takes 1 to {MOST_SHIPS}.")
    ships: dict[str, Fleet] = {}
    for fleet in fleets:
        for index, design in enumerate(fleet.designs):
            name = unused_name(design.name, ships)
            fleet.designs[index] = design.model_copy(update={"name": name})
            ships[name] = Fleet(name, [fleet.designs[index]])
    if pick is None:
        return fleets
    return [
        find(
            pick, {fleet.name: fleet for fleet in fleets if fleet.name} | ships, "ship or fleet in that file"
        )
    ]


def _described(design: Design) -> list[str]:
    return [f"- {escape(design.name)}: {design.summary}", *caveats(design)]


async def _bring(transaction: Transaction, call: Call, fleets: Sequence[Fleet]) -> str:
    if len(fleets) > 1 and not transaction.game.campaign:
        return "That is several fleets, so none was added to this game. Use `/fleet add`, or import with `ship:`."
    try:
        return await _add(transaction, call, fleets[0].designs)
    except Refusal as refusal:
        return f"Kept as designs, but not added to this game: {refusal}"


def _check_not_campaign(transaction: Transaction) -> None:
    if transaction.game.star_map:
        raise Refusal(
            "On a star map ships are bought after the start: in `/orders`, or with `/campaign buy`."
        )
    if transaction.game.campaign:
        raise Refusal(
            "This is a campaign battle. A member sends ships from the roster with `/campaign field`."
        )


async def _add(
    transaction: Transaction, call: Call, designs: Sequence[Design], names: Sequence[str] = ()
) -> str:
    _check_not_campaign(transaction)
    if designs[0].game != transaction.game.ruleset:
        raise Refusal(f"This game is {transaction.ruleset.title}, not {RULESETS[designs[0].game].title}.")
    action = AddShips(designs=tuple(designs), names=tuple(names) if any(names) else ())
    return (await play(transaction, transaction.player(call), action)).reply
