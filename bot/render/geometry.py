"""Geometry on the page, in points: x runs right and y down; a bearing is degrees clockwise from up."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

XY = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, centre: XY, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def around(cls, points: Iterable[XY]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> XY:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[XY]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def holds(self, point: XY) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def nearest(self, point: XY) -> XY:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def clip(self, start: XY, end: XY) -> tuple[XY, XY] | None:
        """The part of a segment that is inside."""
        if self.holds(start) and self.holds(end):
            return start, end
        enters, leaves = 0.0, 1.0
        for a, b, low, high in zip(start, end, self[:2], self[2:], strict=True):
            if a != b:
                first, last = sorted(((low - a) / (b - a), (high - a) / (b - a)))
                enters, leaves = max(enters, first), min(leaves, last)
            elif not low <= a <= high:
                return None
        return (between(start, end, enters), between(start, end, leaves)) if enters <= leaves else None


def step(start: XY, bearing: float, length: float) -> XY:
    angle = math.radians(bearing)
    return start[0] + length * math.sin(angle), start[1] - length * math.cos(angle)


def bearing_to(start: XY, end: XY) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def arc(centre: XY, radius: float, start: float = 0, sweep: float = 360) -> list[XY]:
    pieces = min(360, max(2, math.ceil(abs(sweep) / 360 * (16 + 12 * math.sqrt(abs(radius))))))
    return [step(centre, start + sweep * piece / pieces, radius) for piece in range(pieces + 1)]


def band(centre: XY, inner: float, outer: float, start: float, sweep: float) -> list[XY]:
    """The outline of part of a ring."""
    return arc(centre, outer, start, sweep) + arc(centre, inner, start + sweep, -sweep)


def pieces(path: Sequence[XY], length: float) -> Iterator[list[XY]]:
    """The path cut into runs of one length, and what is left."""
    run, room = list(path[:1]), length
    for start, end in pairwise(path):
        whole, used = math.dist(start, end), 0.0
        while whole - used > room:
            used += room
            cut = between(start, end, used / whole)
            yield [*run, cut]
            run, room = [cut], length
        run.append(end)
        room -= whole - used
    if len(run) > 1:
        yield run


def round_number(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 ... that is at least `least`."""
    power: float = 10 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
