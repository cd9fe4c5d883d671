"""Which units are near a place. Each ship of a fleet asks, so the far ones are ruled out before a range is rounded."""

import math
from collections.abc import Sequence
from itertools import repeat
from operator import add, attrgetter, sub

from bot.engine.battles.state import U
from bot.engine.plane import Point
from bot.games.fullthrust.model.units import Ship

SLACK = 1e-4  # mu: more than rounding moves any range

_place = attrgetter("at")


def distances(at: Point, units: Sequence[U]) -> list[float]:
    """Not rounded."""
    return list(map(math.dist, repeat(at), map(_place, units)))


def in_range(at: Point, reach: float, units: Sequence[U]) -> list[U]:
    """In the order given. The edge is included."""
    most, measured = reach + SLACK, zip(units, distances(at, units), strict=True)
    return [unit for unit, far in measured if far <= most and at.range_to(_place(unit)) <= reach]


def nearest(at: Point, units: Sequence[U], most: int = 1) -> list[U]:
    """The nearest first. Those at the same range keep their order."""
    if len(units) > most > 0:
        found = distances(at, units)
        furthest = sorted(found)[most - 1] + SLACK
        units = [unit for unit, far in zip(units, found, strict=True) if far <= furthest]
    return sorted(units, key=lambda unit: at.range_to(_place(unit)))[:most]


def nearest_ahead(at: Point, ships: Sequence[Ship], most: int = 1) -> list[Ship]:
    """By where they will be if they fly straight on."""
    if len(ships) > most > 0:
        found, speeds = distances(at, ships), [ship.velocity for ship in ships]
        furthest = sorted(map(add, found, speeds))[most - 1] + SLACK
        ships = [
            ship for ship, least in zip(ships, map(sub, found, speeds), strict=True) if least <= furthest
        ]
    return sorted(ships, key=lambda ship: at.range_to(ship.coasts_to))[:most]
