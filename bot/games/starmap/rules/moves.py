"""Fleets move one lane, all at once, and fall back one lane."""

from collections import defaultdict
from collections.abc import Sequence

from bot.engine.events import Seat
from bot.games.starmap.model.facts import Intercepted, Moved
from bot.games.starmap.model.state import Galaxy, Play
from bot.games.starmap.model.units import Fleet, Ship
from bot.games.starmap.rules import forces
from bot.games.starmap.rules.charts import distances, next_stop
from bot.games.starmap.rules.forces import Presence


def destination(galaxy: Galaxy, fleet: Fleet) -> int:
    """Where its order takes it this turn."""
    return next_stop(galaxy, fleet.side, fleet.at, fleet.target) if fleet.mission == "move" else fleet.at


def move(play: Play) -> None:
    """Enemies that swap along a lane meet where the smaller force began."""
    galaxy, ships = play.battle, forces.members(play.battle)
    lanes: dict[tuple[int, int], dict[Seat, list[Fleet]]] = defaultdict(dict)
    for fleet in galaxy.fleets():
        fleet.came_from = None
        if (end := destination(galaxy, fleet)) != fleet.at:
            lanes[fleet.at, end].setdefault(fleet.side, []).append(fleet)

    def size(lane: tuple[int, int], sides: Sequence[Seat]) -> int:
        return forces.strength(galaxy, (s for side in sides for f in lanes[lane][side] for s in ships[f.id]))

    for start, end in [lane for lane in lanes if lane[0] < lane[1] and lane[::-1] in lanes]:
        out, back = (start, end), (end, start)
        pairs = [(one, other) for one in lanes[out] for other in lanes[back] if galaxy.hostile(one, other)]
        if not pairs:
            continue
        going, coming = (list(dict.fromkeys(sides)) for sides in zip(*pairs, strict=True))
        lead = size(out, going) - size(back, coming) or play.dice.d6("which of equal fleets is held") - 3.5
        lane, held, by = (out, going, coming) if lead < 0 else (back, coming, going)
        for side in held:
            play.note(*(Intercepted(fleet, by[0]) for fleet in lanes[lane].pop(side)))
    for (_, end), sides in lanes.items():
        for fleet in (fleet for fleets in sides.values() for fleet in fleets):
            fleet.came_from = fleet.at
            put(fleet, ships[fleet.id], end)
            play.note(Moved(fleet))


def put(fleet: Fleet, ships: Sequence[Ship], at: int) -> None:
    fleet.at = at
    if fleet.mission == "move" and fleet.target == at:
        fleet.mission = "hold"
    for ship in ships:
        ship.at = at


def way_back(galaxy: Galaxy, present: Presence, fleet: Fleet) -> int | None:
    """A system with no enemy in it: the way it came if possible, else a friend's, else towards its bases."""
    bases = galaxy.bases_of(fleet.side)

    def liking(number: int) -> tuple[bool, bool, bool, bool, int]:
        system = galaxy.systems[number]
        hostile = galaxy.hostile(fleet.side, system.owner)
        far = distances(galaxy, number)
        home = min((far[base] for base in bases), default=0)
        return number != fleet.came_from, hostile, not system.owner, not system.base, home

    clear = (n for n in galaxy.systems[fleet.at].lanes if not forces.enemies(galaxy, present, fleet.side, n))
    return min(clear, key=liking, default=None)


def fall_back(galaxy: Galaxy, present: Presence, fleet: Fleet, ships: Sequence[Ship], to: int) -> None:
    """`present` is kept true, so that enemies do not fall back to one system."""
    here = present[fleet.at].get(fleet.side, [])
    present[fleet.at][fleet.side] = [ship for ship in here if ship.fleet != fleet.id]
    present[to].setdefault(fleet.side, []).extend(ship for ship in ships if forces.fights(galaxy, ship))
    fleet.came_from, fleet.mission = fleet.at, "hold"
    put(fleet, ships, to)
