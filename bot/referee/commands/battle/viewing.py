"""Looking at a game. Nothing here changes it, and everything is built from the asker's own view."""

from collections.abc import Sequence

from bot.engine.events import Seat
from bot.engine.refusals import Refusal
from bot.engine.text import counted, escape
from bot.referee.calls import Call
from bot.referee.commands.battle import panels
from bot.referee.messages import look_ups, posts
from bot.referee.messages.message import Jargon, Message, Route, button, mention
from bot.referee.messages.primers import MAP
from bot.referee.records.log import as_shown, entries_seen, unsealed, written
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store import games


async def orders(referee: Referee, call: Call, game: int | None = None) -> Message:
    loaded = await finding.battle(referee, call, "playing", game=game)
    return await panels.show(loaded, loaded.player(call))


async def map_(referee: Referee, call: Call, *, whole: bool, game: int | None = None) -> Message:
    loaded = await finding.battle(referee, call, game=game)
    scene = await referee.run_in_thread(
        lambda: loaded.ruleset.scene(loaded.glance(loaded.seat_of(call.user)))
    )
    other = button("Close up" if whole else "Whole table", Route.MAP, loaded.game.id, int(not whole))
    return Message(
        text=f"**{escape(scene.title)}**",
        picture=scene.model_copy(update={"whole": True}) if whole else scene,
        rows=[] if loaded.game.star_map else [[other]],
        jargon=Jargon(game=loaded.game.ruleset, beside=MAP),
        in_place=True,
    )


async def ship(referee: Referee, call: Call, name: str, game: int | None = None) -> Message:
    loaded = await finding.battle(referee, call, game=game)
    sheet = await referee.run_in_thread(lambda: loaded.ruleset.sheet(loaded.own_view(call), name))
    text = f"**{escape(sheet.title)}**: {escape(sheet.subtitle)}"
    return Message(text=text, picture=sheet, jargon=Jargon(game=loaded.game.ruleset, beside=sheet.alt))


async def sheets(referee: Referee, call: Call, game: int, first: int) -> Message:
    """For a battle with more ships than one menu holds."""
    loaded = await finding.battle(referee, call, game=game)
    ships = await loaded.look(loaded.seat_of(call.user), lambda view: loaded.rules.names(view, "ship", ""))
    rows = look_ups.menu(game, ships, {}, first=first if first < len(ships) else 0)
    return Message(text="**Whose sheet?** `/ship` finds one by its name.", rows=[*rows], in_place=first > 0)


async def status(referee: Referee, call: Call, number: int | None = None) -> Message:
    loaded = await finding.battle(referee, call, game=number)
    game = loaded.game
    lines = [f"**{escape(game.title)}**: {', '.join(posts.side(game, seat) for seat in game.sides)}"]
    if game.game_master:
        lines.append(f"Game master: {mention(game.game_master)}")
    if game.stage == "lobby":
        lines += [
            await referee.run_in_thread(lambda: loaded.roster(call)),
            "Not started: `/game join`, then `/game start`.",
        ]
        return Message(text="\n".join(lines), rows=posts.lobby(game, "").rows)
    if game.stage == "over":
        now = posts.ending(game.model_copy(update={"outcome": as_shown(game, game.outcome)}))
    else:
        now = posts.status(game, referee.clock)
    ships = as_shown(game, await loaded.look(loaded.seat_of(call.user), loaded.rules.status))
    return Message(text="\n".join([*lines, now.text, ships]), rows=now.rows, jargon=Jargon(game=game.ruleset))


async def sides(referee: Referee, call: Call) -> Sequence[Seat]:
    return (await finding.battle(referee, call)).game.sides


async def working(referee: Referee, call: Call, game: int, report: int) -> Message:
    loaded = await finding.battle(referee, call, game=game)
    entries = [entry for entry in await entries_seen(loaded, call.user) if entry.event.report == report]
    text = await written(loaded, entries)
    rules = await referee.run_in_thread(lambda: look_ups.rules_behind(loaded.game.ruleset, text))
    return Message(text=text, rows=[*look_ups.menu(game, [], rules)], jargon=Jargon(game=loaded.game.ruleset))


async def log(referee: Referee, call: Call, turn: int | None, *, working: bool) -> Message:
    loaded, final = await finding.battle(referee, call), ""
    seen = await entries_seen(loaded, call.user)
    if not (turns := [entry.event.turn for entry in seen]):
        raise Refusal("Nothing has happened in this game yet.")
    first, last = min(turns), max(turns)
    turn = last if turn is None else turn
    if not first <= turn <= last:
        raise Refusal(f"The log runs from turn {first} to turn {last}. Choose one of those.")
    if loaded.game.sealed:
        loaded, final = await unsealed(referee, call)
        seen = await entries_seen(loaded, call.user)
    entries = [entry for entry in seen if entry.event.turn == turn]
    text = await written(loaded, [entry for entry in entries if working or not entry.event.working])
    return Message(text=f"**Turn {turn}** of {last}\n{text or 'Nothing was reported.'}{final}")


async def waiting(referee: Referee, call: Call) -> Message:
    found = await games.waiting_on(referee.db, call.user)
    lines = [f"**{counted(len(found), 'game')}** waiting for you"]
    for game in sorted(found, key=lambda game: game.pace.deadline or float("inf")):
        running = game.pace.paused_at is None and game.pace.deadline
        until = f", until {referee.clock.shown(running)}" if running else ""
        lines.append(f"- <#{game.channel}> {escape(game.title)}. {game.prompt}{until}")
    return Message(text="\n".join(lines))
