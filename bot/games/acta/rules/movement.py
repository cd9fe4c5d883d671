"""Movement: how far a ship may go, when it may turn, and where a course takes it."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine.plane import Point
from bot.games.acta.model.orders import ActionName, Course, Drain, Leg, Path, Pose
from bot.games.acta.model.state import Battle, Debris
from bot.games.acta.model.units import Ship
from bot.games.acta.rules.condition import effects

SPEED, FAST, SLOW, ALL_POWER, HALF_SPEED = 12, 14, 8, 16, 6
TURN, AGILE_TURN, HIGH_ENERGY_TURN = 45, 90, 180
UNCLOAK_SHIFT = 6


class Limits(NamedTuple):
    speed: int
    run: int  # the inches straight ahead that come before each turn
    angle: int
    reverse: int = 0
    free_turn: int = 0  # one turn of up to this many degrees, extra or enlarged


def top_speed(battle: Battle, ship: Ship, action: ActionName | None = None) -> int:
    """The lowest cap counts."""
    caps = [ALL_POWER if action == "all power" else FAST if ship.trait("fast") else SPEED]
    caps += [effect.speed for effect in effects(battle, ship) if effect.speed is not None]
    if ship.trait("slow"):
        caps.append(SLOW)
    if ship.crippled or action in ("overload", "evade", "warp", "cloak"):
        caps.append(HALF_SPEED)
    if ship.cloaked_since is not None:
        caps.append(HALF_SPEED + (UNCLOAK_SHIFT if action == "uncloak" else 0))
    if ship.trait("immobile") or ship.held_by is not None:
        caps.append(0)
    held = (other for other in battle.units.values() if type(other) is Ship and other.held_by == ship.id)
    caps += [HALF_SPEED if ship.design.damage > other.design.damage else 0 for other in held]
    return min(caps)


def limits(
    battle: Battle, ship: Ship, action: ActionName | None = None, drain: Drain | None = None
) -> Limits:
    speed = min(top_speed(battle, ship, action), HALF_SPEED if drain == "slow" else ALL_POWER)
    run = ship.design.turn * (2 if ship.crippled else 1)
    if action == "warp" or ship.held_by is not None:
        return Limits(speed, run, 0)
    free_turn = HIGH_ENERGY_TURN if action == "high energy turn" else TURN if action == "uncloak" else 0
    angle = AGILE_TURN if ship.trait("agile") else TURN
    return Limits(speed, run, angle, min(speed, battle.house.reverse), free_turn)


def length(course: Course) -> float:
    return round(sum(abs(leg.ahead) for leg in course), 6)


def joined(legs: Sequence[Leg]) -> Course:
    """With straight runs added together, and turns on one spot too."""
    course: list[Leg] = []
    for leg in legs:
        if course and not (course[-1].turn and leg.ahead):
            last = course.pop()
            course.append(Leg(round(last.ahead + leg.ahead, 6), last.turn + leg.turn))
        else:
            course.append(leg)
    return tuple(leg for leg in course if leg.ahead or leg.turn)


def sharp_turns(course: Course, limits: Limits) -> list[tuple[Leg, int]]:
    """Each turn that is too early or too wide, with the degrees that it has too many.

    A ship goes its Turn score straight ahead before each turn; one that stays put may pivot.
    """
    pivot = not length(course)
    widest = {leg: limits.angle if pivot or leg.ahead >= limits.run else 0 for leg in course}
    return [(leg, abs(leg.turn) - widest[leg]) for leg in course if abs(leg.turn) > widest[leg]]


def cut(course: Course, inches: float) -> Course:
    """The first so many inches."""
    legs: list[Leg] = []
    for leg in course:
        if abs(leg.ahead) > inches:
            return joined([*legs, Leg(math.copysign(inches, leg.ahead))])
        legs.append(leg)
        inches = round(inches - abs(leg.ahead), 6)
    return tuple(legs)


def legal_part(course: Course, limits: Limits) -> Course:
    """What is left of a course when a check fails or damage slows the ship after the order was given."""
    legs, straight, free_turn = [], 0.0, limits.free_turn
    for leg in cut(course, limits.speed):
        straight += leg.ahead
        widest = limits.angle if straight >= limits.run or not length(course) else 0
        if widest < abs(leg.turn) <= free_turn:
            widest, free_turn = free_turn, 0
        legs.append(Leg(leg.ahead, max(-widest, min(widest, leg.turn))))
        straight = 0 if legs[-1].turn else straight
    return joined(legs)


def trace(start: Pose, course: Course) -> Path:
    points, heading = [start.at], start.heading
    for leg in course:
        if leg.ahead:
            points.append(points[-1].step(heading, leg.ahead))
        heading = (heading + leg.turn) % 360
    return Path(tuple(points), heading)


def leaves(battle: Battle, path: Path) -> bool:
    return any(battle.margin(point) < 0 for point in path.points)


def may_leave(battle: Battle, ship: Ship) -> bool:
    """The convoy's uncaptured civilians may not (ruling)."""
    return not (ship.civilian and ship.side == battle.convoy)


def crowded(at: Point, others: Iterable[Point], spacing: float) -> bool:
    """No ship ends its move so near to another."""
    return any(abs(other.x - at.x) < spacing and at.range_to(other) < spacing for other in others)


def stopped_short(battle: Battle, ship: Ship, course: Course, others: Sequence[Point]) -> Course:
    """Cut back until it ends clear of other ships, and on the table if it must."""
    while length(course):
        path = trace(ship.pose, course)
        if leaves(battle, path):
            if may_leave(battle, ship):
                break
        elif not crowded(path.end, others, battle.house.spacing):
            break
        course = cut(course, max(0, length(course) - 0.5))
    return course


def asteroids_crossed(battle: Battle, path: Path) -> list[Debris]:
    rocks, legs = (piece for piece in battle.debris if piece.kind == "asteroids"), list(pairwise(path.points))
    return [rock for rock in rocks if any(rock.at.range_to_segment(*leg) < rock.radius for leg in legs)]
