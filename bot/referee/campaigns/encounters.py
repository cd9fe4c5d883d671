"""Between a star map and the game that it is fought in: its founding, each battle's fleets, and what came of them.

Discord's campaigns and self-play's both go through here. It is rule code, so it is kept off the event loop.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.engine.actions import AddShips
from bot.engine.designs import Design, Scars
from bot.engine.events import Seat
from bot.engine.files import validated
from bot.engine.orders.forecast import NoDice
from bot.engine.refusals import Unreadable
from bot.engine.scenarios import Scenario
from bot.engine.text import LONGEST_NAME, UniqueNames, clip
from bot.engine.theatre import Encounter, Hull, Wear
from bot.engine.wargame import AnyWargame
from bot.games.registry import RULESETS, THEATRES, read_scenario
from bot.games.starmap.model.actions import BookBattle, Fate
from bot.games.starmap.model.chart import MOST_SIDES, Chart
from bot.games.starmap.model.scenario import GAME, SIDE_NAMES, MapScenario
from bot.games.starmap.model.state import Contact, Galaxy
from bot.games.starmap.views.status import battle_name

BRIEFING = (
    "Each turn, give every fleet one secret order. Where enemies meet, I open their battle in a thread and book "
    "its result."
)


class Staged(NamedTuple):
    scenario: Scenario
    state: Any  # of the battle, before its start
    ships: dict[str, int]  # each ship's id on the map, by its name in the battle, which nothing there changes


def founded(
    title: str,
    game: str,
    chart: Chart | None = None,
    sides: str = "",
    options: Mapping[str, int] | None = None,
) -> MapScenario:
    """`sides` is a number, or their names with commas between."""
    theatre = THEATRES[game]
    if counted := re.fullmatch(r"\s*([0-9]{1,3})?\s*", sides):
        count = int(counted[1] or (len(chart.homes) if chart else MOST_SIDES))
        if not 2 <= count <= MOST_SIDES:
            raise Unreadable(f"A star map has 2 to {MOST_SIDES} `sides`, not {count}.")
        names: Sequence[str] = SIDE_NAMES[:count]
    else:
        names = [name.strip() for name in re.split("[,;]", sides) if name.strip()]
    document = {
        "game": GAME,
        "title": title,
        "briefing": BRIEFING,
        "sides": [{"name": name} for name in names],
        "fewest_sides": 2,
        "options": {"points": theatre.points, **(options or {})},
        "chart": chart,
        "fought_in": game,
        "hulls": theatre.catalogue(list(RULESETS[game].stock.values())),
    }
    return validated(MapScenario, document, "Campaign")


def _worn(game: str, hull: Hull, wear: Wear, battles: int) -> Design:
    data = THEATRES[game].scars(hull.design, wear)
    scars = Scars(summary="", repair_cost=0, data=data) if wear.hull or wear.systems or wear.stores else None
    return hull.design.model_copy(update={"scars": scars, "battles": battles})


def _stage(game: str, encounter: Encounter, ships: Sequence[tuple[int, Seat, str, Design]]) -> Staged:
    rules, scenario = RULESETS[game], read_scenario(THEATRES[game].scenario(encounter))
    state, ids, names = rules.set_up(scenario), dict[str, int](), UniqueNames([])
    for number, side, name, design in ships:
        rules.apply_in_place(state, side, AddShips(designs=(design,), name=names.take(name)), NoDice())
        # Small craft that come with it follow it, and have no place on the map.
        new = [ship.name for ship in state.ships_of(side) if ship.name not in ids]
        ids |= dict.fromkeys(new[1:], 0) | {new[0]: number}
    return Staged(scenario, state, {name: number for name, number in ids.items() if number})


def stage(galaxy: Galaxy, contact: Contact) -> Staged:
    game = galaxy.fought_in
    encounter = Encounter(
        title=clip(f"{battle_name(galaxy, contact)}, turn {galaxy.turn}", LONGEST_NAME),
        attacker=contact.attacker,
        defender=contact.defender,
        terrain="open" if contact.is_raid else galaxy.systems[contact.at].terrain,
        has_base=any(ship.fleet is None for ship in contact.ships),
        is_convoy=bool(contact.freighters),
        turns=galaxy.options.battle_turns,
    )
    ships = [(s.id, s.side, s.name, _worn(game, galaxy.hull(s), s.wear, s.battles)) for s in contact.ships]
    for place, key in enumerate(contact.freighters, 1):
        design = galaxy.hulls[key].design
        ships.append((-place, contact.defender, design.name, design))
    return _stage(game, encounter, ships)


def _trial_for(hull: Hull, year: int = 0) -> Encounter:
    has_base = hull.role == "base"
    return Encounter("Trial", "Attacker", "Defender", "open", has_base, is_convoy=False, turns=0, year=year)


def hull_of(game: str, design: Design) -> Hull:
    """It is refused now if a battle would refuse it later."""
    hull = THEATRES[game].hull(design)
    if hull.role == "freighter":
        raise Unreadable("A star map's yards build warships and bases. Freighters are taken by raiding.")
    encounter = _trial_for(hull)
    _stage(game, encounter, [(1, encounter.defender, design.name, design)])
    return hull


def trial(design: Design, wear: Wear) -> Staged:
    """A battle for one ship, whose number is 1, with the cheapest of ours to face it."""
    game, theatre = design.game, THEATRES[design.game]
    hull, stock = theatre.hull(design), theatre.catalogue(list(RULESETS[game].stock.values()))
    enemy = min((each.design for each in stock if each.role == "warship"), key=lambda each: each.points)
    encounter = _trial_for(hull, design.data.get("year", 0))
    own = (1, encounter.defender, design.name, _worn(game, hull, wear, design.battles))
    return _stage(game, encounter, [own, (2, encounter.attacker, "Target", enemy)])


def booking(rules: AnyWargame, state: Any, ships: Mapping[str, int], contact: int, system: str) -> BookBattle:
    """The battle as it stands, over or not."""
    fates = tuple(
        Fate(ship=ships[veteran.name], held_by=veteran.held_by, wear=THEATRES[rules.id].wear(veteran.design))
        for veteran in rules.veterans(state)
        if veteran.name in ships
    )
    result = rules.result(state)
    left = [side for side in state.sides if rules.names(rules.glance(state, side), "own ship", "")]
    winners = result.winners if result else left
    return BookBattle(
        unit=system,
        contact=contact,
        fates=fates,
        finished=bool(result) or len(left) < 2,
        winner=winners[0] if len(winners) == 1 else None,
    )
