"""Geometry on the table. x runs right and y up; a bearing is degrees clockwise from up."""

import math
from collections.abc import Iterable
from typing import NamedTuple

# Measures are rounded, so that a range or bearing that is exactly on an edge stays there.
_DIGITS = 6


class Point(NamedTuple):
    x: float
    y: float

    def step(self, bearing: float, length: float) -> "Point":
        angle = math.radians(bearing)
        return Point(self.x + length * math.sin(angle), self.y + length * math.cos(angle))

    def range_to(self, other: "Point") -> float:
        return round(math.dist(self, other), _DIGITS)

    def bearing_to(self, other: "Point") -> float:
        return round(math.degrees(math.atan2(other.x - self.x, other.y - self.y)), _DIGITS) % 360

    def range_to_segment(self, start: "Point", end: "Point") -> float:
        x, y = start
        dx, dy = end.x - x, end.y - y
        along = ((self.x - x) * dx + (self.y - y) * dy) / (dx * dx + dy * dy or 1)
        along = 0 if along < 0 else min(along, 1)
        return round(math.dist(self, (x + along * dx, y + along * dy)), _DIGITS)


def off_bow(bearing: float, heading: float) -> float:
    """Degrees from `heading` round to `bearing`: -180 up to 180, starboard positive."""
    return round((bearing - heading + 180) % 360 - 180, _DIGITS)


def hull(points: Iterable[Point]) -> tuple[Point, ...]:
    """The corners of the smallest convex shape that holds them all."""
    ordered = sorted(set(points))
    corners: list[Point] = []
    for way in (ordered, ordered[::-1]):
        side: list[Point] = []
        for point in way:
            while len(side) > 1 and off_bow(side[-1].bearing_to(point), side[-2].bearing_to(side[-1])) >= 0:
                side.pop()
            side.append(point)
        corners += side[:-1]
    return tuple(corners or ordered)


def hex_centre(column: int, row: int) -> Point:
    """Flat-topped hexes one unit apart: 0101 is top left, and even columns sit half a hex lower."""
    return Point(column * math.sqrt(3) / 2, -row - (0.5 if column % 2 == 0 else 0))
