"""Trails, plotted courses and shots."""

import math
from collections.abc import Sequence

from bot.engine.pictures import Line
from bot.render.canvas import Canvas
from bot.render.geometry import XY, bearing_to, step
from bot.render.maps.units import Unit
from bot.render.maps.view import View
from bot.render.palette import SPACE, WARNING, WHITE, Colour, colour_of, mix


def paint_lines(canvas: Canvas, view: View, lines: Sequence[Line], units: Sequence[Unit]) -> None:
    hulls = {unit.place: unit.reach for unit in reversed(units) if unit.centre == unit.place}
    for kind, paint in (("trail", _trail), ("miss", _miss), ("plot", _plot), ("hit", _hit)):
        for line in lines:
            if line.kind == kind and len(set(line.points)) > 1:
                path = [view.place(point) for point in line.points]
                if kind == "hit":
                    path[-1] = _short_of(path[-1], path[-2], hulls.get(path[-1], 0))
                paint(canvas, path, colour_of(line.ink))


def _short_of(target: XY, source: XY, hull: float) -> XY:
    """A hit bursts at the edge of its target, where it can be seen."""
    return step(target, bearing_to(target, source), min(hull + 1, math.dist(target, source) / 2))


def _trail(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    faded = mix(colour, SPACE, 0.52)
    canvas.line(path, 1.2, faded)
    canvas.disc(path[0], 1.5, faded)


def _plot(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 1.5, mix(colour, WHITE, 0.2), dash=4)


def _miss(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 0.9, mix(colour, SPACE, 0.25), dash=2)


def _hit(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 2.2, mix(colour, SPACE, 0.15))
    canvas.line(path, 0.7, mix(colour, WHITE, 0.75))
    canvas.polygon([step(path[-1], 22.5 * ray, 2.4 if ray % 2 else 6) for ray in range(16)], WARNING)
    canvas.disc(path[-1], 2, WHITE)
