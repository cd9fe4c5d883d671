"""The commands that are for the channel's battle if it has one, and otherwise for its tracker."""

from collections.abc import Callable, Sequence

from bot.engine.actions import Action
from bot.engine.refusals import Refusal
from bot.engine.ruleset import NameKind, View
from bot.engine.text import escape, fold
from bot.games.tracker.model.state import Tracked
from bot.games.tracker.views import ranges
from bot.games.tracker.views.scene import scene
from bot.referee.calls import Call
from bot.referee.commands.battle import corrections, play, viewing
from bot.referee.commands.tracker import tracker_views, tracking
from bot.referee.messages import posts
from bot.referee.messages.controls import Pressed
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.loaded import LoadedGame
from bot.store import games


async def verb(referee: Referee, call: Call, action: Action, dice: str | None = None) -> Message:
    async with finding.locked_if_open(referee, call.channel, call) as transaction:
        if transaction is None:
            return await tracking.enter(await finding.tracker(referee, call), call, action, dice)
        return await play.verb(transaction, call, action, dice)


async def press(referee: Referee, call: Call, game: int, decision: str, pressed: Pressed) -> Message:
    async with finding.locked(referee, call, "tracking", "playing", game=game) as transaction:
        pressing = tracking.press if transaction.game.stage == "tracking" else play.press
        return await pressing(transaction, call, decision, pressed)


async def undo(referee: Referee, call: Call, *, revealed: bool) -> Message:
    """It is the tracker's only in a channel that has never had a battle."""
    db, channel = referee.db, call.channel
    if await games.tracker(db, channel) and not await games.latest_battle(db, channel):
        return await tracking.undo(referee, call)
    return await corrections.undo_(referee, call, revealed=revealed)


async def _tracker_in_use(
    referee: Referee, call: Call, has: Callable[[Tracked], object]
) -> LoadedGame | None:
    """The tracker, unless a battle is on. One that is over gives way to a tracker that `has` what is asked for."""
    if await finding.open_battle(referee, call.channel) or not await games.tracker(referee.db, call.channel):
        return None
    loaded = await finding.tracker(referee, call)
    over = await games.latest_battle(referee.db, call.channel)
    return loaded if not over or await loaded.look(None, lambda view: bool(has(view.known))) else None


async def map_(referee: Referee, call: Call, *, whole: bool) -> Message:
    if loaded := await _tracker_in_use(referee, call, lambda state: state.ground):
        return await tracker_views.map_(loaded, call, whole=whole)
    return await viewing.map_(referee, call, whole=whole)


async def ship(referee: Referee, call: Call, name: str) -> Message:
    if loaded := await _tracker_in_use(referee, call, lambda state: state.known(name)):
        return await tracker_views.sheet(loaded, call, name)
    return await viewing.ship(referee, call, name)


async def range_(referee: Referee, call: Call, start: str, end: str) -> Message:
    def on_the_tracker(view: View[Tracked]) -> str:
        ships = sorted(view.known.ships, key=lambda ship: fold(ship.name) != fold(start))
        game = next((ship.game for ship in ships if ship.game), None)
        return ranges.measure(scene(view.known, view.seat), game, start, end)

    if loaded := await _tracker_in_use(referee, call, lambda state: state.ground):
        return Message(text=await loaded.look(loaded.seat_of(call.user), on_the_tracker))
    if not await games.latest_battle(referee.db, call.channel):
        raise Refusal(
            "This channel has no map. `/tracker place` puts a ship on one, and `/game new` begins a battle."
        )
    battle = await finding.battle(referee, call)
    rules, seat = battle.ruleset, battle.seat_of(call.user)
    return Message(
        text=await battle.look(seat, lambda view: ranges.measure(rules.scene(view), rules.id, start, end))
    )


async def weapon_status(referee: Referee, call: Call, weapon: str) -> Message:
    loaded = await finding.battle_or_tracker(referee, call)
    return Message(
        text=await referee.run_in_thread(lambda: loaded.rules.weapon_status(loaded.own_view(call), weapon))
    )


async def names(
    referee: Referee, call: Call, kind: NameKind, ship: str, *, tracked: bool = False
) -> Sequence[str]:
    loaded = await (finding.tracker if tracked else finding.battle_or_tracker)(referee, call)
    return await loaded.look(loaded.seat_of(call.user), lambda view: loaded.rules.names(view, kind, ship))


async def channel_summary(referee: Referee, call: Call) -> Message | None:
    """What is going on here, for `/help`."""
    if loaded := await finding.open_battle(referee, call.channel):
        game = loaded.game
        now = (
            posts.status(game, referee.clock)
            if game.stage == "playing"
            else posts.lobby(game, "Not started.")
        )
        seat = loaded.seat_of(call.user)
        role = f"You play {seat}" if seat else "You are watching"
        return Message(
            text=f"This channel has a game of **{escape(game.title)}**. {role}.\n{now.text}", rows=now.rows
        )
    if await games.tracker(referee.db, call.channel):
        return Message(text="This channel tracks a game that is played elsewhere: `/tracker show`.")
    return None
