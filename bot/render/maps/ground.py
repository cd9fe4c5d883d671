"""The ground under a map: stars, the grid and the table's edge."""

import math
from functools import lru_cache

from bot.engine.pictures import HexMap, StarField, Table
from bot.engine.plane import hex_centre
from bot.render.bodies import scatter
from bot.render.canvas import Canvas
from bot.render.geometry import XY, Box, round_number
from bot.render.lettering import Style
from bot.render.maps.hexes import outer_edges, paint_hexes
from bot.render.maps.view import COLUMN, View
from bot.render.palette import GRID, HEX_NUMBER, OFF_TABLE, SPACE, TABLE_EDGE, Colour, mix

_STARS = 260
_STAR_TINTS = ((200, 216, 255), (255, 255, 255), (255, 226, 190))
_LEAST_HEX = 3  # points; smaller hexes are only noise
_LEAST_NUMBERED_HEX = 38  # pixels


def paint_ground(canvas: Canvas, view: View) -> None:
    canvas.rectangle(view.plot, SPACE)
    for at, radius, tint in _stars(view.plot.left, view.plot.top, view.plot.width):
        if at[1] < view.plot.bottom + 1:
            canvas.disc(at, radius, tint)
    if isinstance(view.ground, Table):
        _paint_table(canvas, view, view.ground)
    elif isinstance(view.ground, HexMap):
        _paint_hex_map(canvas, view, view.ground)


def grid_lines(view: View) -> tuple[list[float], list[float]]:
    """The x and y of the lines that are in view; on a hex map, the columns and rows that the rulers name."""
    shown, ground = view.shown, view.ground
    if isinstance(ground, StarField):
        return [], []
    if isinstance(ground, Table):
        gap = grid_gap(view)
        xs = _multiples(gap, max(0, shown.left), min(ground.width, shown.right))
        return xs, _multiples(gap, max(0, shown.top), min(ground.height, shown.bottom))
    gap = round_number(max(1, 17 / view.up))
    columns = _multiples(gap, max(1, shown.left / COLUMN), min(ground.columns, shown.right / COLUMN))
    return columns, _multiples(gap, max(1, -shown.bottom - 0.25), min(ground.rows, -shown.top - 0.25))


def grid_gap(view: View) -> float:
    """Tables are measured in sixes where the zoom allows, as most ranges are."""
    least = 27 / view.up
    return next((gap for gap in (2, 3, 6, 12, 24) if gap >= least), round_number(least))


def _multiples(gap: float, low: float, high: float) -> list[float]:
    return [gap * count for count in range(math.ceil(low / gap), math.floor(high / gap) + 1)]


@lru_cache(maxsize=2)
def _stars(left: float, top: float, width: float) -> list[tuple[XY, float, Colour]]:
    chance, stars = scatter(1), []
    for _ in range(_STARS):
        at: XY = round(left + chance.uniform(0, width)), round(top + chance.uniform(0, width))
        brightness = round(chance.random() ** 3, 1)
        tint = mix(SPACE, chance.choice(_STAR_TINTS), 0.22 + 0.45 * brightness)
        stars.append((at, 0.35 + 0.35 * brightness, tint))
    return stars


def _paint_table(canvas: Canvas, view: View, table: Table) -> None:
    page = view.plot.grown(5)
    edge = Box.around(page.nearest(view.place(corner)) for corner in ((0, 0), (table.width, table.height)))
    canvas.surround(edge, OFF_TABLE, within=view.plot)
    xs, ys = grid_lines(view)
    for x in xs:
        canvas.rectangle(Box.at((view.place((x, 0))[0], edge.centre[1]), 2 / view.scale, edge.height), GRID)
    for y in ys:
        canvas.rectangle(Box.at((edge.centre[0], view.place((0, y))[1]), edge.width, 2 / view.scale), GRID)
    canvas.line([*edge.corners, edge.corners[0]], 1, TABLE_EDGE)


def _paint_hex_map(canvas: Canvas, view: View, ground: HexMap) -> None:
    if view.up < _LEAST_HEX:
        edge = Box.around(view.place(hex_centre(*place)) for place in ((1, 1), (ground.columns, ground.rows)))
        canvas.line([*edge.corners, edge.corners[0]], 1, TABLE_EDGE)
        return
    shown = view.shown.grown(3)
    columns = range(max(1, int(shown.left / COLUMN)), min(ground.columns, int(shown.right / COLUMN)) + 1)
    rows = range(max(1, int(-shown.bottom)), min(ground.rows, int(-shown.top)) + 1)
    hexes = [(column, row) for column in columns for row in rows]
    halves = dict.fromkeys(hexes, (True,) * 3 + (False,) * 3)
    paint_hexes(canvas, view, halves, GRID, 0, 0.45 if view.up < 16 else 0.7)
    paint_hexes(canvas, view, outer_edges(hexes), TABLE_EDGE, 0, 0.8)
    if view.up * view.scale >= _LEAST_NUMBERED_HEX:
        style = Style(min(8, round(view.up * 0.29 * view.scale) / view.scale), HEX_NUMBER)
        for column, row in hexes:
            x, y = view.place(hex_centre(column, row))
            at = x, y - view.up / 2 + style.size * 0.75
            # In two halves, so that a few dozen sprites serve the whole map.
            canvas.text(at, f"{column:02}", style, "right")
            canvas.text(at, f"{row:02}", style, "left")
