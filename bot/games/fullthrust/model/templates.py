"""The areas that weapons cover. A ship is inside when its centre is, the edge included.

A point is at least its `gap` from an area, and no part of that is outside its `bounds`: a centre and a radius.
"""

import math
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.engine.plane import Point, off_bow
from bot.games.fullthrust.model import arcs


def along_and_across(origin: Point, bearing: float, point: Point) -> tuple[float, float]:
    """How far `point` lies down a line of fire, and how far to its side."""
    sin, cos = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
    dx, dy = point.x - origin.x, point.y - origin.y
    return round(dx * sin + dy * cos, 5), abs(round(dx * cos - dy * sin, 5))


class Disc(BaseModel, frozen=True):
    shape: Literal["disc"] = "disc"
    centre: Point
    radius: float

    @property
    def bounds(self) -> tuple[Point, float]:
        return self.centre, self.radius

    def gap(self, point: Point) -> float:
        return self.centre.range_to(point) - self.radius

    def covers(self, point: Point) -> bool:
        return self.centre.range_to(point) <= self.radius


class Sweep(BaseModel, frozen=True):
    """Everything that a round template touches as it moves."""

    shape: Literal["sweep"] = "sweep"
    start: Point
    end: Point
    diameter: float

    @property
    def bounds(self) -> tuple[Point, float]:
        middle = Point((self.start.x + self.end.x) / 2, (self.start.y + self.end.y) / 2)
        return middle, (math.dist(self.start, self.end) + self.diameter) / 2

    def gap(self, point: Point) -> float:
        return round(point.range_to_segment(self.start, self.end) - self.diameter / 2, 5)

    def covers(self, point: Point) -> bool:
        return self.gap(point) <= 0


class Wedge(BaseModel, frozen=True):
    """A whole fire arc."""

    shape: Literal["wedge"] = "wedge"
    apex: Point
    bearing: float
    radius: float

    @property
    def bounds(self) -> tuple[Point, float]:
        return self.apex, self.radius

    def gap(self, point: Point) -> float:
        return self.apex.range_to(point) - self.radius

    def covers(self, point: Point) -> bool:
        distance = self.apex.range_to(point)
        inside = abs(off_bow(self.apex.bearing_to(point), self.bearing)) <= arcs.WIDTH / 2
        return distance <= self.radius and (inside or distance == 0)


class Path(BaseModel, frozen=True):
    """A beam that widens by steps, one for each `band` mu of range."""

    shape: Literal["path"] = "path"
    origin: Point
    bearing: float
    widths: tuple[int, ...]
    band: int = 12

    @property
    def bounds(self) -> tuple[Point, float]:
        return self.origin, self.band * len(self.widths)

    def gap(self, point: Point) -> float:
        end = self.origin.step(self.bearing, self.band * len(self.widths))
        return point.range_to_segment(self.origin, end) - max(self.widths) / 2

    def covers(self, point: Point) -> bool:
        along, across = along_and_across(self.origin, self.bearing, point)
        step = max(0, math.ceil(self.origin.range_to(point) / self.band) - 1)
        return along >= 0 and step < len(self.widths) and across <= self.widths[step] / 2


Template = Annotated[Disc | Sweep | Wedge | Path, Field(discriminator="shape")]
