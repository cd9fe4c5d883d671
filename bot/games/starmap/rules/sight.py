"""What each side learns of the others' fleets. Nothing else of them is in its view."""

from collections.abc import Iterable, Sequence
from typing import get_args

from bot.engine.events import Seat
from bot.engine.orders.forecast import by_chance
from bot.engine.theatre import Size
from bot.games.starmap.model.facts import Scouted
from bot.games.starmap.model.state import Force, Galaxy, Play, Sighting
from bot.games.starmap.model.units import Ship
from bot.games.starmap.rules import forces

SIZES: tuple[Size, ...] = get_args(Size)
SCOUTING_RANGE = 2  # lanes
CLOSE_LOOK = {1: 5, 2: 8}  # on 2D6, by range
NEBULA = 2  # harder


def _outline(galaxy: Galaxy, side: Seat, ships: Sequence[Ship]) -> Force:
    sizes = [galaxy.hull(ship).size for ship in ships]
    small, medium, large = map(sizes.count, SIZES)
    return Force(side, (small, medium, large))


def _close_up(galaxy: Galaxy, side: Seat, ships: Sequence[Ship]) -> Force:
    """Decoys are seen for what they are."""
    real = [ship for ship in ships if galaxy.hull(ship).role != "decoy"]
    hulls = ((galaxy.hull(ship), ship.wear.hull) for ship in ships)
    seen = (
        f"{h.design.name} ({100 * lost // h.boxes}% damaged)" if lost else h.design.name for h, lost in hulls
    )
    return _outline(galaxy, side, real)._replace(ships=tuple(seen), points=forces.strength(galaxy, real))


def _afloat(galaxy: Galaxy) -> dict[int, dict[Seat, list[Ship]]]:
    """Without the bases, which are on everybody's map."""
    return {
        at: {side: mobile for side, ships in sides.items() if (mobile := [s for s in ships if s.fleet])}
        for at, sides in forces.presence(galaxy, armed=False).items()
    }


def look(galaxy: Galaxy) -> None:
    """A side sees into and next to its systems and its warships, and so do its allies."""
    outlines = {
        at: [_outline(galaxy, side, ships) for side, ships in sides.items()]
        for at, sides in _afloat(galaxy).items()
    }
    posts = {name: set(galaxy.held_by(name)) for name in galaxy.sides}
    for at, sides in forces.presence(galaxy).items():
        for name in sides:
            posts[name].add(at)
    for name in galaxy.playing:
        side = galaxy.sides[name]
        shared = posts[name].union(*(posts[ally] for ally in side.allies))
        side.sightings = {at: seen._replace(fresh=False) for at, seen in side.sightings.items()}
        for at in sorted(shared.union(*(galaxy.systems[post].lanes for post in shared))):
            others = tuple(force for force in outlines.get(at, ()) if force.side != name)
            side.sightings[at] = Sighting(galaxy.turn, fresh=True, forces=others)


def look_again(galaxy: Galaxy, places: Iterable[int]) -> None:
    """After an umpire's change there: what is in sight is counted again, and nothing else comes into sight."""
    afloat = _afloat(galaxy)
    for at in places:
        outlines = [_outline(galaxy, side, ships) for side, ships in afloat.get(at, {}).items()]
        for name, side in galaxy.sides.items():
            if (seen := side.sightings.get(at)) and seen.fresh:
                side.sightings[at] = seen._replace(forces=tuple(f for f in outlines if f.side != name))


def close_look_needs(galaxy: Galaxy, start: int, target: int) -> int:
    near = target == start or target in galaxy.systems[start].lanes
    return CLOSE_LOOK[1 if near else 2] + (NEBULA if galaxy.systems[target].terrain == "nebula" else 0)


def scout(play: Play) -> None:
    """At the end of the turn. A scout always counts the ships, and on a good roll it makes them out."""
    galaxy, afloat = play.battle, _afloat(play.battle)
    found: dict[tuple[Seat, int], Sighting] = {}
    ships = forces.members(galaxy)
    for fleet in galaxy.on("scout"):
        if not forces.is_armed(galaxy, ships[fleet.id]):  # decoys cannot see
            fleet.mission = "hold"
            continue
        with by_chance():
            faces = play.dice.roll(2, f"{fleet.side} scouts {galaxy.place(fleet.target)}")
            closely = sum(faces) >= close_look_needs(galaxy, fleet.at, fleet.target)
            see = _close_up if closely else _outline
            there = [see(galaxy, side, ships) for side, ships in afloat.get(fleet.target, {}).items()]
            for name in (fleet.side, *galaxy.sides[fleet.side].allies):
                if closely or (name, fleet.target) not in found:
                    others = tuple(force for force in there if force.side != name)
                    found[name, fleet.target] = Sighting(galaxy.turn, fresh=True, forces=others)
                    galaxy.sides[name].sightings[fleet.target] = found[name, fleet.target]
            play.note(Scouted(fleet, faces, closely))


def estimate(galaxy: Galaxy, side: Seat, at: int) -> int:
    """The enemy's likely strength there, from the side's last sighting and the usual price of each size."""
    warships = [hull for hull in galaxy.hulls.values() if hull.role == "warship"]
    usual = [[hull.design.points for hull in warships if hull.size == size] or [0] for size in SIZES]
    seen, system = galaxy.sides[side].sightings.get(at), galaxy.systems[at]
    points = sum(
        force.points or sum(n * sum(each) // len(each) for n, each in zip(force.sizes, usual, strict=True))
        for force in (seen.forces if seen else ())
        if galaxy.hostile(side, force.side)
    )
    if system.base and galaxy.hostile(side, system.owner):
        points += next(hull.design.points for hull in galaxy.hulls.values() if hull.role == "base")
    return points
