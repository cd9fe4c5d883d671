"""A game's records: export, import, verify and replay."""

import json

from bot.engine.refusals import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.text import counted, escape, find
from bot.games.registry import EVERY_RULESET
from bot.referee.calls import Call
from bot.referee.commands.battle.lobby import check_channel_is_free
from bot.referee.flow.undo import ROLLED_BACK
from bot.referee.limits import LARGEST_EXPORT
from bot.referee.messages.message import Message
from bot.referee.records import exports
from bot.referee.records.exporting import export_of, restore
from bot.referee.records.log import entries_seen, unsealed
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.render.draw import animate, frames_of, in_pool
from bot.store import history, packs
from bot.store.records import Saved


async def export(referee: Referee, call: Call) -> Message:
    loaded, final = await unsealed(referee, call, "playing", "over")
    if loaded.game.campaign and not loaded.game.prompt and not loaded.game.turn:
        raise Refusal("That campaign battle never started, so its fleets stay secret.")
    # Maps are about twice as long in an export as they are stored.
    may_fit = await packs.length_of_scenes(referee.db, loaded.game.id) < LARGEST_EXPORT / 2
    for maps in (True, False) if may_fit else (False,):
        record = await export_of(loaded, call.user, maps=maps)
        data = (await referee.run_in_thread(record.model_dump_json)).encode()
        if len(data) <= LARGEST_EXPORT:
            break
    whose = "everything" if record.finished else f"only what {record.seen_by or 'a spectator'} may see"
    text = f"**{escape(record.title)}**, with {whose}."
    text += "" if maps else " Its maps are left out, to fit Discord's limit on files."
    exports.check_size(len(data))
    return Message(text=text + final, file=(f"fleetref-game-{loaded.game.id}.json", data))


async def verify(referee: Referee, call: Call, game: int | None = None) -> Message:
    record = await export_of(await finding.battle(referee, call, game=game), call.user, to_verify=True)
    return Message(text=await referee.run_in_thread(lambda: exports.verify(record)))


async def replay(referee: Referee, call: Call, turn: int | None, game: int | None = None) -> Message:
    loaded = await finding.battle(referee, call, "playing", "over", game=game)
    reports = await history.reports(referee.db, loaded.game.id, scenes=True)
    cancelled = {entry.event.report for entry in await entries_seen(loaded, call.user) if entry.cancelled}
    stood = (r for r in reports if r.number not in cancelled and r.title != ROLLED_BACK)
    stored = [report.scene for report in stood if report.scene and turn in (None, report.turn)]
    if loaded.game.stage == "over" and loaded.game.star_map:
        true = await referee.run_in_thread(lambda: loaded.ruleset.unveiled(loaded.state))
        stored = [scene.model_dump_json() for when, scene in true.items() if turn in (None, when)] or stored
    if not stored:
        raise Refusal(f"No map was posted in that turn. The game has reached turn {loaded.game.turn}.")
    stored = frames_of(stored)
    film = await in_pool(lambda: animate(stored), slow=True)
    what = escape(loaded.game.title) + ("" if turn is None else f", turn {turn}")
    return Message(
        text=f"**{what}** in {counted(len(stored), 'map')}", file=("replay.gif", film), public=game is None
    )


async def import_(referee: Referee, call: Call, filename: str, data: bytes) -> Message:
    record = await referee.run_in_thread(lambda: exports.read_export(filename, data))
    if not record.finished:
        raise Refusal("That is one seat's view of a running game. Only a finished game can be imported.")
    verdict = await referee.run_in_thread(lambda: exports.verify(record))
    rules = find(record.game, EVERY_RULESET, "`game`")
    saved = Saved(await referee.run_in_thread(lambda: json.dumps(record.state)), record.state_version)
    await referee.run_in_thread(lambda: _check_state(rules, saved))
    if len({report.number for report in record.reports}) < len(record.reports):
        raise Refusal("Two of that game's `reports` have the same `number`. Use the file as it was exported.")
    async with referee.lock("channel", call.channel, call):
        await check_channel_is_free(referee, call)
        transaction = finding.create(referee, call, rules.id, "over", saved)
        await referee.run_in_thread(lambda: restore(transaction, record))
        text = f"**Imported {escape(record.title)}.** See `/game log`, `/game replay` and `/map`.\n{verdict}"
        reply = Message(text=text, public=True)
        await transaction.commit(call, reply)
    return reply


def _check_state(rules: AnyRuleset, saved: Saved) -> None:
    """By doing with it all that can be asked of a finished game."""
    if saved.version > rules.version:
        raise Refusal("That game was exported by a newer release of the bot. Ask its host to upgrade.")
    try:
        view = rules.view(rules.load(saved.text, saved.version), None)
        rules.status(view)
        rules.scene(view)
        for ship in rules.names(view, "ship", ""):
            rules.sheet(view, ship)
    except Exception:  # noqa: BLE001 - a state that has been edited can be wrong in any way
        raise Refusal(
            "That game's `state` is not a battle that I can show. Use the file as it was exported."
        ) from None
