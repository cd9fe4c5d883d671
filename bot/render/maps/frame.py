"""What surrounds the plot: the title, rulers, legend and scale. None of it hides the ground."""

import math
from collections.abc import Sequence

from bot.engine.pictures import HexMap, Scene, StarField
from bot.render.canvas import WIDTH, Canvas
from bot.render.counters import counter
from bot.render.geometry import XY, Box, round_number
from bot.render.lettering import Style, legible, named
from bot.render.maps.ground import grid_gap, grid_lines
from bot.render.maps.view import COLUMN, View
from bot.render.palette import PAGE, QUIET, text_colour

_TITLE = Style(15, bold=True)
_RULER = Style(9.5, QUIET)
_LEGEND = Style(11.5, bold=True)
_RULER_HEIGHT, _ROW = 14, 18
_LEGEND_LEFT, _LEGEND_RIGHT = 7, 284
_ICON, _LONGEST_NAME = 18, 108


def page_height(view: View, sides: Sequence[str]) -> float:
    rows = max((row for _, _, (_, row) in _legend(sides)), default=0) + 1
    return view.plot.bottom + _RULER_HEIGHT + rows * _ROW + 4


def paint_frame(canvas: Canvas, view: View, scene: Scene) -> None:
    plot = view.plot
    canvas.surround(plot, PAGE)
    style = _TITLE.shrunk_to(scene.title, WIDTH - 16, least=11)
    canvas.text((8, plot.top / 2), style.fit(scene.title, WIDTH - 16), style)
    _paint_rulers(canvas, view)
    top = plot.bottom + _RULER_HEIGHT + _ROW / 2
    for ink, name, (x, row) in _legend(scene.sides):
        y = top + row * _ROW
        canvas.stamp(counter("ship", ink, round(7.5 * view.scale)), (x + 8, y))
        canvas.text((x + _ICON, y), name, _LEGEND._replace(colour=text_colour(ink)))
    _paint_scale(canvas, view, (plot.right - 2, top))


def _legend(sides: Sequence[str]) -> list[tuple[int, str, tuple[float, int]]]:
    """Each side's ink and name, how far across it starts, and its row."""
    entries = []
    x, row = float(_LEGEND_LEFT), 0
    for ink, side in enumerate(sides):
        if name := _LEGEND.fit(named(side, f"Side {ink + 1}"), _LONGEST_NAME):
            width = _ICON + _LEGEND.width(name)
            if x + width > _LEGEND_RIGHT:
                x, row = _LEGEND_LEFT, row + 1
            entries.append((ink, name, (x, row)))
            x += width + 10
    return entries


def _paint_rulers(canvas: Canvas, view: View) -> None:
    plot, hexes = view.plot, isinstance(view.ground, HexMap)
    digits = "02.0f" if hexes else "g"
    xs, ys = grid_lines(view)
    for x in xs:
        across = view.place((x * COLUMN if hexes else x, 0))[0]
        canvas.text((min(across, WIDTH - 8), plot.bottom + 7.5), format(x, digits), _RULER, "centre")
    for y in ys:
        down = view.place((0, -y - 0.25 if hexes else y))[1]
        canvas.text((plot.left - 3, down), format(y, digits), _RULER, "right")


def _paint_scale(canvas: Canvas, view: View, end: XY) -> None:
    if isinstance(view.ground, StarField):
        return
    if isinstance(view.ground, HexMap):
        length = math.ceil(round_number(22 / view.up))
        words = f"{length} hex" if length == 1 else f"{length} hexes"
    else:
        length = round(grid_gap(view))
        unit = legible(view.ground.unit)
        words = f"{length} {unit}" if unit[:1].isalpha() else f"{length}{unit}"
    right, y = end
    left = right - length * view.up
    canvas.rectangle(Box(left, y - 0.5, right, y + 0.5), QUIET)
    for x in (left, right):
        canvas.rectangle(Box.at((x, y), 1, 6), QUIET)
    canvas.text((left - 4, y), _RULER.fit(words, left - _LEGEND_RIGHT - 6), _RULER, "right")
