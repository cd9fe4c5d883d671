"""`/campaign` for a campaign on a star map, which is a game in its own channel. Others go on to their commands."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.engine.files import read_document
from bot.engine.refusals import Refusal
from bot.engine.text import checked_name, escape, find, fold
from bot.games.registry import RULESETS
from bot.games.starmap.model.chart import Chart, charts, read_chart
from bot.games.starmap.model.scenario import MapScenario
from bot.referee.calls import Call
from bot.referee.campaigns import encounters, lookup
from bot.referee.commands.battle import corrections, lobby, play, viewing
from bot.referee.commands.campaign import members
from bot.referee.commands.campaign.acts import check_is_here, map_of
from bot.referee.flow import errands
from bot.referee.flow.settling import conclude
from bot.referee.messages import posts
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from bot.referee.transaction.loaded import LoadedGame
from bot.store import games
from bot.store.records import StarMap

RANDOM = "random"

Command = Callable[..., Awaitable[Message]]


def map_names() -> list[str]:
    return [RANDOM, *charts()]


def _chart(name: str | None, file: tuple[str, bytes] | None) -> Chart | None:
    if file and name and fold(name) != "file":
        raise Refusal("Give either a `map` of ours or a `file` of your own, not both.")
    if file:
        return read_chart(read_document(*file))
    titles = {fold(chart.title): key for key, chart in charts().items()}
    choices: dict[str, Chart | None] = {RANDOM: None, **charts()}
    return find(titles.get(fold(name or "")) or name or RANDOM, choices, "map")


async def new(
    referee: Referee,
    call: Call,
    name: str,
    game: str,
    points: int | None,
    income: int | None,
    chart: str | None,
    file: tuple[str, bytes] | None,
    sides: str | None,
    options: str | None,
) -> Message:
    if not (chart or file):
        if sides or options:
            raise Refusal(
                "`sides` and `options` are for a campaign with a `map`. Add `map:random`, or leave them out."
            )
        return await members.new(referee, call, name, game, 1000 if points is None else points, income)
    name, given = checked_name(name), {"points": points, "income": income}

    def founded() -> MapScenario:
        numbers = {option: value for option, value in given.items() if value is not None}
        scenario = encounters.founded(name, game, _chart(chart, file), sides or "", numbers)
        return scenario.with_options(options) if options else scenario

    scenario = await referee.run_in_thread(founded)
    async with referee.lock("channel", call.channel, call), referee.lock("server", call.server):
        campaign = await members.found(referee, call, name, game, scenario.options.points, 0)
        transaction = await lobby.create_own(referee, call, scenario)
        star_map = transaction.game
        campaign.members, campaign.star_map, transaction.campaign = {}, star_map.id, campaign
        star_map.star_map, star_map.game_master = StarMap(campaign=campaign.id, fought_in=game), call.user
        lines = [
            f"**{escape(name)}**, a campaign of {RULESETS[game].title} on a star map, is founded.",
            scenario.briefing,
            await transaction.look(None, transaction.ruleset.roster),
            "Join, or add the computer; sides that stay open are left out. Then `/campaign start`.",
        ]
        picture = await transaction.look(None, transaction.ruleset.scene) if scenario.chart else None
        reply = posts.lobby(star_map, "\n".join(lines)).model_copy(update={"picture": picture})
        return await conclude(transaction, call, reply)


async def meant(referee: Referee, call: Call, name: str | None) -> LoadedGame | None:
    """The star map of the campaign that is named; or this channel's, or this battle's; or of the likely one."""
    here = None if name else await games.latest_battle(referee.db, call.channel)
    if here and here[0].star_map and here[0].stage != "over":
        return LoadedGame(referee, *here)
    if here and here[0].front and (found := await games.by_id(referee.db, here[0].front.map)):
        return LoadedGame(referee, *found)
    return await map_of(referee, await lookup.named(referee, call, name))


def or_else(on_map: Command, mapless: Command | None = None) -> Command:
    """One command for both kinds of campaign. The campaign's name is its last argument."""

    async def command(referee: Referee, call: Call, *args: Any) -> Message:
        loaded = await meant(referee, call, args[-1])
        if loaded is None and mapless:
            return await mapless(referee, call, *args)
        if loaded is None:
            raise Refusal("That campaign has no star map. Its members fight when they like: `/game new`.")
        return await on_map(loaded, call, *args[:-1])

    return command


async def join(loaded: LoadedGame, call: Call) -> Message:
    check_is_here(loaded, call)
    if loaded.game.stage == "playing":
        raise Refusal("That campaign has started. `/game substitute` takes over a seat that is on offer.")
    return await lobby.join(loaded.referee, call, None)


async def start(loaded: LoadedGame, call: Call) -> Message:
    check_is_here(loaded, call)
    return await lobby.start(loaded.referee, call)


async def end(loaded: LoadedGame, call: Call) -> Message:
    check_is_here(loaded, call)
    return await corrections.end(loaded.referee, call)


async def standings(loaded: LoadedGame, _call: Call) -> Message:
    text = await loaded.look(None, loaded.ruleset.status if loaded.game.prompt else loaded.ruleset.roster)
    picture = await loaded.look(None, loaded.ruleset.scene)
    lines = [f"**{escape(loaded.game.title)}**, in <#{loaded.game.channel}>", loaded.game.outcome, text]
    return Message(text="\n".join(filter(None, lines)), picture=picture)


async def roster(loaded: LoadedGame, call: Call) -> Message:
    return Message(text=await loaded.look(loaded.player(call), loaded.ruleset.roster))


async def history(loaded: LoadedGame, call: Call, ship: str) -> Message:
    check_is_here(loaded, call)
    return await viewing.ship(loaded.referee, call, ship)


def ship_order(verb: str) -> Command:
    async def give(loaded: LoadedGame, call: Call, ship: str) -> Message:
        check_is_here(loaded, call)
        seat = loaded.player(call)
        unit = await loaded.look(seat, lambda view: view.known.own(ship, seat))
        return await play.orders(loaded.referee, call, f"#{unit.id} {verb}")

    return give


async def field(loaded: LoadedGame, _call: Call, _ship: str) -> Message:
    raise Refusal(
        f"On a star map, ships fight when their fleet meets an enemy. See `/orders` in <#{loaded.game.channel}>."
    )


async def fight(loaded: LoadedGame, call: Call) -> Message:
    loaded.player(call)
    await lobby.check_may_create(loaded.referee, call)
    await loaded.load()
    if loaded.game.stage != "playing":
        raise Refusal(f"{escape(loaded.game.title)} is not being played now.")
    return await errands.open_here(loaded.referee, call, loaded.game, loaded.state)


async def ship_names(referee: Referee, call: Call, name: str | None) -> list[str] | None:
    """For autocomplete. None if the campaign has no map."""
    if (loaded := await meant(referee, call, name)) is None:
        return None
    return list(
        await loaded.look(loaded.seat_of(call.user), lambda view: loaded.rules.names(view, "ship", ""))
    )
