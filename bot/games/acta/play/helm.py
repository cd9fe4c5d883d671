"""Finding a legal course for an aim such as "close on" or "run for the edge"."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from bot.engine.plane import Point, off_bow
from bot.games.acta.model.orders import Course, Leg, Pose
from bot.games.acta.model.state import Battle, Debris
from bot.games.acta.rules.movement import Limits, crowded

_RULED_OUT = 1000
_FAR = 1000
_MOST_SEARCHED = 40
EDGES = (0, 90, 180, 270)
_FORE_ARC = 45  # degrees to either side of the bow
_KILL_ZONE = 8  # inches: a phaser-1's, which a ship would lose by coming about
_NOTCH = 5  # degrees; finer turns only clutter a course
_CRAWL = 3  # inches a turn out of an asteroid field, where the danger grows with speed


class Waters(NamedTuple):
    """What a helmsman must keep clear of."""

    table: tuple[int, int]
    rocks: tuple[Debris, ...]
    ships: tuple[Point, ...]  # from west to east
    spacing: float


class Option(NamedTuple):
    course: Course
    pose: Pose
    inches: int
    askew: float  # the degrees still to turn towards the goal
    rocky: bool = False
    leaves: bool = False


def waters(battle: Battle, ships: Sequence[Point] = ()) -> Waters:
    rocks = tuple(piece for piece in battle.debris if piece.kind == "asteroids")
    return Waters(battle.house.table, rocks, tuple(sorted(ships)), battle.house.spacing)


def _turn_needed(at: Point, heading: float, goal: Point, rocks: Sequence[Debris]) -> int:
    """Towards the goal, or past the side of an asteroid field that lies before it."""
    if math.dist(at, goal) < 1:
        return 0
    bearing = at.bearing_to(goal)
    for rock in rocks:
        if rock.radius < (distance := math.dist(at, rock.at)) < math.dist(at, goal):
            width = math.degrees(math.asin(min(1, (rock.radius + 1) / distance)))
            if abs(off := off_bow(bearing, at.bearing_to(rock.at))) < width:
                bearing += math.copysign(width, off) - off
    return _NOTCH * round(off_bow(bearing, heading) / _NOTCH)


def _within(turn: int, angle: int) -> int:
    return max(-angle, min(angle, turn))


def _pursue(
    start: Pose, limits: Limits, goal: Point, sea: Waters, legs: Course, opening: int | None
) -> Iterator[Option]:
    """Every whole-inch stop along one pursuit. `opening` replaces its first turn; 0 keeps it straight."""
    corner, heading = start.at, (start.heading + sum(leg.turn for leg in legs)) % 360
    rocks = [rock for rock in sea.rocks if math.dist(corner, rock.at) < limits.speed + rock.radius + 1]
    outside = [rock for rock in rocks if not rock.holds(corner)]
    clearances = [(rock.at, min(rock.radius + 0.1, math.dist(corner, rock.at))) for rock in outside]
    # From the very rim of a field, a course can cut it between one whole inch and the next.
    brushed = [rock for rock in outside if math.dist(corner, rock.at) < rock.radius + 0.1]
    straight, rocky = 0, False
    for inches in range(1, limits.speed + 1):
        straight += 1
        at = corner.step(heading, straight)
        if rocks:
            rocky |= any(math.dist(at, centre) < clearance for centre, clearance in clearances)
            rocky |= any(rock.at.range_to_segment(corner, at) < rock.radius for rock in brushed)
            rocky |= len(clearances) < len(rocks) and inches > _CRAWL
        if min(at.x, at.y, sea.table[0] - at.x, sea.table[1] - at.y) < -1e-6:
            yield Option((*legs, Leg(straight)), Pose(at, heading), inches, 0, rocky, leaves=True)
            return
        needed = _turn_needed(at, heading, goal, sea.rocks)
        turn = _within(needed, limits.angle) if straight >= limits.run else 0
        pose = Pose(at, heading + turn)
        yield Option((*legs, Leg(straight, turn)), pose, inches, abs(needed - turn), rocky)
        if straight >= limits.run and (turn := turn if opening is None else opening):
            legs, corner, heading = (*legs, Leg(straight, turn)), at, (heading + turn) % 360
            straight, opening = 0, None


@lru_cache(maxsize=256)
def _options(start: Pose, limits: Limits, goal: Point, sea: Waters) -> tuple[Option, ...]:
    needed = _turn_needed(start.at, start.heading, goal, sea.rocks)
    pivot = _within(needed, max(limits.angle, limits.free_turn))
    on_the_spot = (Leg(0, pivot),) if pivot else ()
    found = [Option(on_the_spot, Pose(start.at, start.heading + pivot), 0, abs(needed - pivot))]
    for opening in (None, 0, limits.angle, -limits.angle) if limits.speed > limits.run else (None,):
        found += _pursue(start, limits, goal, sea, (), opening)
    if limits.free_turn and needed:
        found += _pursue(start, limits, goal, sea, (Leg(0, _within(needed, limits.free_turn)),), None)
    return tuple({option.course: option for option in found}.values())


def _clear(option: Option, sea: Waters) -> bool:
    """Of asteroids and ships. Staying put always is."""
    if not option.inches:
        return True
    at, ships, spacing = option.pose.at, sea.ships, sea.spacing
    abreast = ships[bisect(ships, (at.x - spacing,)) : bisect(ships, (at.x + spacing, math.inf))]
    return not option.rocky and (option.leaves or not crowded(at, abreast, spacing))


def options(start: Pose, limits: Limits, goal: Point, sea: Waters) -> list[Option]:
    """Legal moves that make for a goal and keep clear of asteroids and ships."""
    return [each for each in _options(start, limits, goal, sea._replace(ships=())) if _clear(each, sea)]


def _turning_cost(limits: Limits, degrees: float) -> float:
    """In inches: about half of the running that it takes to turn is wasted."""
    return degrees / max(1, limits.angle) * min(limits.run, 8) * 0.7


def make_for(
    start: Pose, limits: Limits, goal: Point, sea: Waters, ring: tuple[float, float] = (0, 0)
) -> Option:
    """The move that ends best placed for the goal; any that ends in the `ring` round it beats the rest."""
    beyond, within = ring

    def cost(option: Option) -> float:
        distance = option.pose.at.range_to(goal)
        reach = max(distance, within) + _RULED_OUT * (not beyond <= distance <= within)
        return reach + _turning_cost(limits, option.askew) + option.inches / 100

    found = sorted(_options(start, limits, goal, sea._replace(ships=())), key=cost)
    return next(option for option in found if not option.leaves and _clear(option, sea))


def close_on(start: Pose, limits: Limits, goal: Point, sea: Waters, ring: tuple[float, float]) -> Option:
    """An escort's `make_for`. It pivots only with its target under its guns, or to put it in the fore arc.

    One move ahead, a pivot looks best whenever the target is astern. But it takes a whole move for one turn, and
    the target moves on: under way a ship turns more often.
    """
    best = make_for(start, limits, goal, sea, ring)
    if best.inches or best.askew <= _FORE_ARC or start.at.range_to(goal) <= _KILL_ZONE:
        return best
    found = (o for o in options(start, limits, goal, sea) if not o.leaves)
    turned = (o for o in found if abs(sum(leg.turn for leg in o.course)) > limits.angle and o.inches)
    return min(turned, key=lambda o: o.pose.at.range_to(goal) + _turning_cost(limits, o.askew), default=best)


def _gap(at: Point, sea: Waters, way: int) -> float:
    return {0: sea.table[1] - at.y, 90: sea.table[0] - at.x, 180: at.y, 270: at.x}[way]


def inches_to_edge(start: Pose, limits: Limits, sea: Waters, way: int) -> float:
    """Roughly, with those that it wastes in turning that way."""
    return _gap(start.at, sea, way) + _turning_cost(limits, abs(off_bow(way, start.heading)))


@lru_cache(maxsize=1024)
def run_for_edge(start: Pose, limits: Limits, sea: Waters) -> Option:
    """Off the table if it can, and otherwise towards the edge that it will reach soonest."""

    ways = sorted(EDGES, key=lambda way: inches_to_edge(start, limits, sea, way))[:2]
    found = [(each, way) for way in ways for each in options(start, limits, start.at.step(way, _FAR), sea)]

    def cost(choice: tuple[Option, int]) -> float:
        option, way = choice
        if option.leaves:
            return option.inches - _RULED_OUT
        return _gap(option.pose.at, sea, way) + _turning_cost(limits, option.askew)

    return min(found, key=cost)[0]


def turns_to_leave(start: Pose, limits: Limits, sea: Waters, most: int) -> int:
    """The moves that it takes to run off the table; `most` + 1 if that many are not enough."""
    for turns in range(1, most + 1):
        option = run_for_edge(start, limits, sea)
        if option.leaves:
            return turns
        start = option.pose
    return most + 1


@lru_cache(maxsize=256)
def escape(start: Pose, first: Limits, later: Limits, sea: Waters, moves: int) -> Option | None:
    """The first of so many moves that take a ship off the table, if any do."""
    plain, onward = run_for_edge(start, first, sea), sea._replace(ships=())
    if plain.leaves or turns_to_leave(plain.pose, later, onward, moves - 1) < moves:
        return plain
    # Making straight for an edge is too slow, or ends behind a field: search, the most promising places first.
    queue: list[tuple[float, int, Pose, Option | None]] = [(0, 0, start, None)]
    seen = {start}
    for _ in range(_MOST_SEARCHED):
        if not queue:
            break
        _, made, pose, opening = heappop(queue)
        for option in _long_moves(pose, later if made else first, onward if made else sea):
            if option.leaves:
                return opening or option
            (x, y), (width, height) = option.pose.at, sea.table
            least = made + 1 + min(x, y, width - x, height - y) / max(1, later.speed)
            if least < moves and option.pose not in seen:
                seen.add(option.pose)
                heappush(queue, (least, made + 1, option.pose, opening or option))
    return None


def _long_moves(start: Pose, limits: Limits, sea: Waters) -> Iterator[Option]:
    """Towards each edge: a pivot, or as far as it can go."""
    for way in EDGES:
        found = options(start, limits, start.at.step(way, _FAR), sea)
        yield from (option for option in found if option.leaves or option.inches in (0, limits.speed))
