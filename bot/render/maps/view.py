"""What part of the ground a map shows, and where that falls on the page."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.engine.pictures import Circle, Hexes, HexMap, Polygon, Scene, Sector, StarField, Table
from bot.engine.plane import Point, hex_centre
from bot.render.canvas import WIDTH
from bot.render.geometry import XY, Box

AnyArea = Circle | Sector | Polygon | Hexes

COLUMN = math.sqrt(3) / 2  # hexes between one column and the next
_LEFT, _TOP, _RIGHT = 19, 27, WIDTH - 5
_WIDTH = _RIGHT - _LEFT
_LOWEST, _TALLEST, _STAR_FIELD = 230, 370, 400
_MARGIN = 36  # points round the action, for its labels
_LEAST_HEXES, _LEAST_UNITS = 11, 19  # a crop is never narrower


class View(NamedTuple):
    ground: Table | HexMap | StarField
    plot: Box
    scale: int  # pixels to a point
    origin: XY  # where the ground's (0, 0) falls
    across: float  # points to a unit of the ground
    up: float  # differs from `across` by a hair, so that hexes fall on whole pixels

    def place(self, point: XY) -> XY:
        return self.origin[0] + point[0] * self.across, self.origin[1] - point[1] * self.up

    @property
    def shown(self) -> Box:
        """The ground that is in the plot."""
        x, y = self.origin
        return Box.around(((px - x) / self.across, (y - py) / self.up) for px, py in self.plot.corners)


def view_of(scenes: Iterable[Scene], scale: int, tallest: float = _TALLEST) -> View:
    """One view that covers all the scenes."""
    action: list[XY] = []
    whole = False
    for scene in scenes:
        ground, whole, action = scene.ground, whole or scene.whole, [*action, *_action(scene)]
        action = Box.around(action).corners if action else []
    if isinstance(ground, StarField):
        return _star_view(ground, Box.around(action or [(0, 0)]), scale)
    table = _extent(ground)
    if action and not whole:
        wanted, margin = Box.around(action), _MARGIN
        limit = Box.around(table.corners + wanted.corners)
        zoom = min(
            _zoom(wanted, margin, tallest),
            _WIDTH / (_LEAST_HEXES if isinstance(ground, HexMap) else _LEAST_UNITS),
        )
    else:
        wanted = limit = Box.around(table.corners + action)
        margin = 2 if limit == table and isinstance(ground, HexMap) else 10
        zoom = _zoom(wanted, margin, tallest)
    across, up = _on_whole_pixels(zoom, scale) if isinstance(ground, HexMap) else (zoom, zoom)
    height = round(min(tallest, max(_LOWEST, wanted.height * up + 2 * margin)))
    plot = Box(_LEFT, _TOP, _RIGHT, _TOP + height)
    rim = min(margin, 20) / up
    x = _slid(wanted.centre[0], plot.width / across, limit.left - rim, limit.right + rim)
    y = _slid(wanted.centre[1], plot.height / up, limit.top - rim, limit.bottom + rim)
    left, top = plot.centre[0] - x * across, plot.centre[1] + y * up
    return View(ground, plot, scale, (round(left * scale) / scale, round(top * scale) / scale), across, up)


def _star_view(ground: StarField, stars: Box, scale: int) -> View:
    """Distance means nothing here, so the stars are spread over the whole plot."""
    plot = Box(5, _TOP, _RIGHT, _TOP + _STAR_FIELD)
    across = (plot.width - 2 * _MARGIN) / (stars.width or 1)
    up = (plot.height - 2 * _MARGIN) / (stars.height or 1)
    origin = plot.centre[0] - stars.centre[0] * across, plot.centre[1] + stars.centre[1] * up
    return View(ground, plot, scale, origin, across, up)


def outline(area: AnyArea) -> list[Point]:
    """An area's edge on the ground; for hexes, their centres."""
    match area:
        case Circle():
            return _arc(area.centre, area.radius, 0, 360)
        case Sector():
            start = area.bearing - area.width / 2
            inner = (
                _arc(area.apex, area.inner_radius, start, area.width) if area.inner_radius else [area.apex]
            )
            return _arc(area.apex, area.radius, start, area.width) + inner[::-1]
        case Polygon():
            return list(area.corners)
        case Hexes():
            return [hex_centre(*place) for place in area.hexes]


def _arc(centre: Point, radius: float, start: float, sweep: float) -> list[Point]:
    count = max(2, math.ceil(sweep / 3))
    return [centre.step(start + sweep * index / count, radius) for index in range(count + 1)]


def _action(scene: Scene) -> Iterator[XY]:
    yield from (token.at for token in scene.tokens)
    if not scene.whole:
        yield from (token.drift for token in scene.tokens if token.drift)
        yield from (point for line in scene.lines for point in line.points)
        yield from (point for area in scene.areas if area.in_focus for point in outline(area))


def _extent(ground: Table | HexMap) -> Box:
    if isinstance(ground, Table):
        return Box(0, 0, ground.width, ground.height)
    return Box(COLUMN / 3, -ground.rows - 1, (ground.columns + 2 / 3) * COLUMN, -0.5)


def _zoom(wanted: Box, margin: float, tallest: float) -> float:
    return min((_WIDTH - 2 * margin) / max(wanted.width, 1), (tallest - 2 * margin) / max(wanted.height, 1))


def _on_whole_pixels(zoom: float, scale: int) -> tuple[float, float]:
    """Zooms at which every hex is the same few pixels, so that one image of a hex serves for all."""
    half_hex = math.floor(zoom * scale / 2)
    if half_hex < 4:
        return zoom, zoom
    column = min(round(2 * half_hex * COLUMN), math.floor(zoom * scale * COLUMN))
    return column / COLUMN / scale, 2 * half_hex / scale


def _slid(middle: float, span: float, low: float, high: float) -> float:
    """The middle of a crop, moved to show as little beyond the table as it can."""
    if span >= high - low:
        return (low + high) / 2
    return min(max(middle, low + span / 2), high - span / 2)
