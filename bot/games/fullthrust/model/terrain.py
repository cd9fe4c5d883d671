"""A piece of terrain: a disc, which may move. What each kind does is in `rules/terrain/`."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine.plane import Point
from bot.engine.text import escape
from bot.games.fullthrust.model.movement import POINT

CLEARANCE = 0.1  # mu beyond its rim, for what is put there


class Feature(NamedTuple):
    kind: str
    name: str
    at: Point
    radius: float
    course: int = 12
    velocity: int = 0
    lasts: int = 0  # movement phases; 0 is for good
    solid: bool = False  # a body: it blocks fire, and nothing ends its move inside
    obscures: bool = False  # fire from or into it may find no target, and beams weaken

    @property
    def shown(self) -> str:
        return escape(self.name)

    @property
    def came_from(self) -> Point:
        return self.at.step(self.course * POINT, -self.velocity)

    def covers(self, point: Point) -> bool:
        """The rim is outside (ruling)."""
        return self.at.range_to(point) < self.radius

    def gap(self, path: Sequence[Point]) -> float:
        """From its rim to a path; below 0 if that crosses it."""
        return min(map(self.at.range_to_segment, path, path[1:])) - self.radius

    def overran(self, point: Point) -> bool:
        """In the move that it has just made."""
        return bool(self.velocity) and point.range_to_segment(self.came_from, self.at) < self.radius

    def rim_near(self, point: Point) -> Point:
        return self.at.step(self.at.bearing_to(point), self.radius + CLEARANCE)

    def nearest_on(self, path: Sequence[Point]) -> Point:
        start, end = min(pairwise(path), key=lambda leg: self.at.range_to_segment(*leg))
        return start.step(start.bearing_to(end), min(math.dist(start, end), max(0, self._along(start, end))))

    def entry(self, start: Point, end: Point) -> Point:
        """Where a line that crosses it meets its rim."""
        along = self._along(start, end)
        inside = max(0, self.radius**2 - math.dist(start, self.at) ** 2 + along**2)
        return start.step(start.bearing_to(end), max(0, along - math.sqrt(inside)))

    def _along(self, start: Point, end: Point) -> float:
        off = math.radians(start.bearing_to(self.at) - start.bearing_to(end))
        return math.dist(start, self.at) * math.cos(off)


Terrain = tuple[Feature, ...]


def moved_on(terrain: Terrain) -> Terrain:
    """Terrain keeps its course, and moves before the ships."""
    if not any(each.velocity or each.lasts for each in terrain):
        return terrain
    return tuple(
        each._replace(at=each.at.step(each.course * POINT, each.velocity), lasts=max(0, each.lasts - 1))
        for each in terrain
        if each.lasts != 1
    )


def clear_of_bodies(terrain: Terrain, point: Point) -> Point:
    """What would be inside a body is on its nearest rim (house rule)."""
    body = next((each for each in terrain if each.solid and each.covers(point)), None)
    return body.rim_near(point) if body else point
