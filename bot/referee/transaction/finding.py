"""Which game a command is about: the channel's battle, or else its tracker."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress

from bot.engine.refusals import Refusal
from bot.games.registry import RULESETS
from bot.games.tracker.model.state import Tracked
from bot.games.tracker.ruleset import TRACKER
from bot.referee.calls import Call
from bot.referee.referee import Referee
from bot.referee.transaction.applying import NOT_NOW, to_store
from bot.referee.transaction.loaded import LoadedGame
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns, games
from bot.store.records import Game, Saved, Stage

OPEN: tuple[Stage, ...] = ("lobby", "playing")


def create(referee: Referee, call: Call, ruleset: str, stage: Stage, saved: Saved) -> Transaction:
    game = Game(
        id=referee.db.new_id("games"),
        server=call.server,
        channel=call.channel,
        creator=call.user,
        in_thread=call.in_thread,
        stage=stage,
        ruleset=ruleset,
        seeds=[],
    )
    transaction = Transaction(referee, game, saved)
    transaction.new_seed()
    # The game's row goes in first, because its history refers to it.
    games.save(transaction.batch, game, saved)
    return transaction


async def tracker(referee: Referee, call: Call) -> Transaction:
    if found := await games.tracker(referee.db, call.channel):
        return Transaction(referee, *found)
    return create(referee, call, TRACKER.id, "tracking", to_store(TRACKER, Tracked()))


async def open_battle(referee: Referee, channel: int) -> LoadedGame | None:
    await referee.make_room(channel)
    found = await _open(referee, channel)
    return LoadedGame(referee, *found) if found else None


async def battle(referee: Referee, call: Call, *stages: Stage, game: int | None = None) -> LoadedGame:
    """For looking at. `stages` are those allowed, or all; `game` is the one that a button names."""
    await referee.make_room(call.channel)
    loaded = LoadedGame(referee, *await _required(referee, call, stages, game))
    if loaded.game.stage == "over":  # only open games are known to be large before they are read
        referee.note_size(call.channel, loaded.saved, is_open=False)
        await referee.make_room(call.channel)
    return loaded


async def battle_or_tracker(referee: Referee, call: Call) -> LoadedGame:
    return await open_battle(referee, call.channel) or await tracker(referee, call)


@asynccontextmanager
async def locked(
    referee: Referee, call: Call, *stages: Stage, game: int | None = None
) -> AsyncIterator[Transaction]:
    """A battle, for changing."""
    async with referee.lock("channel", call.channel, call):
        transaction = Transaction(referee, *await _required(referee, call, stages, game))
        transaction.game.umpire = await campaigns.umpire_of(referee.db, transaction.game)
        async with transaction.held:
            yield transaction


@asynccontextmanager
async def locked_if_open(
    referee: Referee, channel: int, call: Call | None = None
) -> AsyncIterator[Transaction | None]:
    """The channel's open battle, for changing. The channel is locked even if it has none."""
    async with referee.lock("channel", channel, call):
        found = await _open(referee, channel)
        transaction = Transaction(referee, *found) if found else None
        async with transaction.held if transaction else nullcontext():
            yield transaction


@asynccontextmanager
async def locked_by_id(referee: Referee, game: int, channel: int) -> AsyncIterator[Transaction | None]:
    """A battle or a tracker, at any stage. None if it has been erased."""
    async with referee.lock("channel", channel):
        found = await games.by_id(referee.db, game)
        found = found and await _with_fleets_hidden(referee, *found)
        transaction = Transaction(referee, *found) if found else None
        async with transaction.held if transaction else nullcontext():
            yield transaction


async def _open(referee: Referee, channel: int) -> games.Found:
    found = await games.latest_battle(referee.db, channel)
    return await _with_fleets_hidden(referee, *found) if found and found[0].stage in OPEN else None


async def _with_fleets_hidden(referee: Referee, game: Game, saved: Saved) -> tuple[Game, Saved]:
    """A state of format 1 does not know that it is a campaign's lobby."""
    if not (game.campaign and game.stage == "lobby" and saved.version == 1):
        return game, saved
    rules = RULESETS[game.ruleset]

    def hidden() -> Saved:
        state = rules.load(saved.text, saved.version)
        rules.hide_fleets(state)
        return to_store(rules, state)

    with suppress(ValueError):  # a game whose state will not load can still be ended
        saved = await referee.run_in_thread(hidden)
    return game, saved


async def _required(
    referee: Referee, call: Call, stages: tuple[Stage, ...], game: int | None
) -> tuple[Game, Saved]:
    found = await (games.by_id(referee.db, game) if game else games.latest_battle(referee.db, call.channel))
    if not found or found[0].channel != call.channel:
        raise Refusal("There is no battle in this channel. `/game new` begins one, and `/help` explains.")
    stage = found[0].stage
    if not stages or stage in stages:
        return await _with_fleets_hidden(referee, *found)
    if game is None:
        raise Refusal(NOT_NOW[stage])
    raise Refusal(f"That button is old. {'Its game is over.' if stage == 'over' else NOT_NOW[stage]}")
