"""Fleets that a player keeps, and lists of ships as they are typed: either brings many ships in one command."""

import re
from collections.abc import Collection, Iterable

from bot.engine.designs import Design
from bot.engine.files import MOST_SHIPS
from bot.engine.refusals import Refusal
from bot.engine.text import checked_name, counted, escape, find, fold, listing
from bot.games.registry import RULESETS
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.commands.fleet import designs
from bot.referee.messages.message import Message, Route, confirmation, token
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store import players
from bot.store.database import Batch
from bot.store.players import SavedFleet

_COUNTED = re.compile(r"([0-9]{1,4})(?: ?[x×] | ?× ?| )(.+)|(.+) [x×] ?([0-9]{1,4})", re.IGNORECASE)


def listed(typed: str, known: Collection[str]) -> list[str]:
    """The entries of `A, B and C`. A known name stays whole, though it has a comma or an `and` in it."""
    names, pieces, entries = set(map(fold, known)), re.split(r"(\s*[,;]\s*(?:and\s+)?|\s+and\s+)", typed), []
    while pieces:
        end = next((n for n in range(len(pieces), 1, -2) if fold("".join(pieces[:n])) in names), 1)
        entries.append("".join(pieces[:end]).strip())
        pieces = pieces[end + 1 :]
    return list(filter(None, entries)) or [typed]


async def named(referee: Referee, user: int, typed: str, games: Collection[str]) -> SavedFleet | None:
    """By its whole name."""
    fleets = await players.fleet_names(referee.db, user)
    game = next((game for game, name in fleets if game in games and fold(name) == fold(typed)), None)
    return await players.fleet(referee.db, user, game, typed) if game else None


async def names_for(referee: Referee, call: Call, games: Collection[str] = RULESETS) -> list[str]:
    return [name for game, name in await players.fleet_names(referee.db, call.user) if game in games]


async def names_here(referee: Referee, call: Call) -> list[str]:
    """Saved fleets and designs, for this channel's battle."""
    loaded = await finding.open_battle(referee, call.channel)
    games = [loaded.game.design_game] if loaded else list(RULESETS)
    return await names_for(referee, call, games) + await designs.names_for(referee, call, games)


async def ships_meant(referee: Referee, call: Call, typed: str, game: str) -> list[tuple[Design, str]]:
    """Each design, with its ship's name if it has one. `typed` is such as `Home Fleet, 2 x Harrier`."""
    kept = [*RULESETS[game].stock.values(), *await designs.owned(referee, call.user)]
    known = {fold(design.name): design for design in kept if design.game == game}
    names = {fold(name): name for name in await names_for(referee, call, [game])}
    names |= {key: design.name for key, design in known.items()}
    ships: list[tuple[Design, str]] = []
    for entry in listed(typed, names):
        many = None if fold(entry) in names else _COUNTED.fullmatch(entry)
        count, wanted = (int(many[1] or many[4]), many[2] or many[3]) if many else (1, entry)
        if many and fold(wanted) not in names and fold(wanted).removesuffix("s") in names:
            wanted = wanted[:-1]
        key = fold(find(wanted, {name: name for name in names.values()}, "design"))
        fleet = None if key in known else await players.fleet(referee.db, call.user, game, key)
        some = list(zip(fleet.designs, fleet.ships, strict=True)) if fleet else [(known[key], "")]
        if not count or len(ships) + count * len(some) > MOST_SHIPS:
            raise Refusal(f"One command adds 1 to {MOST_SHIPS} ships. Give a number between those.")
        ships += some * count
    return ships


def _described(fleet: SavedFleet) -> str:
    points = sum(design.points for design in fleet.designs)
    return (
        f"{counted(len(fleet.ships), 'ship')}, {points} points: {listing(map(escape, fleet.ships), most=8)}"
    )


async def lines(referee: Referee, call: Call) -> Iterable[str]:
    """For `/fleet list`."""
    fleets = await players.fleets(referee.db, call.user)
    heading = [f"**Your saved fleets**: {len(fleets)}"] if fleets else []
    return [*heading, *(f"- {escape(fleet.name)}: {_described(fleet)}" for fleet in fleets)]


async def save(
    referee: Referee, call: Call, name: str, game: int | None = None, replacing: str = ""
) -> Message:
    """The ships that the player's side brought to this channel's battle, as they were new."""
    loaded, name = await finding.battle(referee, call, game=game), checked_name(name)
    seat, rules = loaded.player(call), loaded.ruleset
    brought = [v for v in await referee.run_in_thread(lambda: rules.veterans(loaded.state)) if v.side == seat]
    if not brought:
        raise Refusal("You have no ships in this game to save. `/fleet add` brings some.")
    fleet = SavedFleet(
        name=name,
        game=rules.id,
        ships=[veteran.name for veteran in brought],
        designs=[veteran.design.model_copy(update={"scars": None, "battles": 0}) for veteran in brought],
    )
    async with referee.lock("user", call.user, call):
        if fold(name) in map(fold, await designs.names_for(referee, call, [rules.id])):
            raise Refusal(f"A design is called {escape(name)}. Give the fleet another name.")
        old = await players.fleet(referee.db, call.user, rules.id, name)
        if old and old != fleet and replacing != (offer := token(old.model_dump_json())):
            warning = f"**Replace** your fleet {escape(old.name)} ({_described(old)})? This cannot be undone."
            return confirmation(warning, Route.SAVE_FLEET, loaded.game.id, offer, name)
        if not old and len(await players.fleet_names(referee.db, call.user)) >= limits.FLEETS_A_USER:
            raise Refusal(f"You can keep {limits.FLEETS_A_USER} fleets. `/fleet forget` one.")
        players.keep_fleet(batch := Batch(), call.user, fleet)
        await referee.commit(batch, call)
    return Message(
        text=f"**Saved {escape(name)}**: {_described(fleet)}.\n"
        "Give its name to `/fleet add`, or to `/campaign field`, to bring them all.",
        in_place=True,
    )


async def forget(referee: Referee, call: Call, name: str | None) -> Message:
    """A fleet, or else what `designs.forget` does."""
    if name and (fleet := await named(referee, call.user, name, RULESETS)):
        warning = f"**Delete** your fleet {escape(fleet.name)} ({_described(fleet)})? This cannot be undone."
        return confirmation(warning, Route.DELETE_FLEET, token(fleet.model_dump_json()))
    return await designs.forget(referee, call, name)


async def delete(referee: Referee, call: Call, which: str) -> Message:
    async with referee.lock("user", call.user, call):
        fleets = await players.fleets(referee.db, call.user)
        gone = next((fleet for fleet in fleets if token(fleet.model_dump_json()) == which), None)
        if gone is None:
            raise Refusal("That button is old: your fleets have changed since. `/fleet list` shows them.")
        players.delete_fleet(batch := Batch(), call.user, gone)
        await referee.commit(batch, call)
    return Message(text=f"**Deleted** your fleet {escape(gone.name)}. Its designs stay.", in_place=True)
