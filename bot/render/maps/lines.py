"""Trails, plotted courses and shots."""

import math
from collections.abc import Sequence

from bot.engine.pictures import Line
from bot.render.canvas import Canvas
from bot.render.geometry import XY, bearing_to, step
from bot.render.maps.view import View
from bot.render.palette import SPACE, WARNING, WHITE, Colour, colour_of, mix

_CLEARANCE = 9  # points by which a shot stops short of its target's middle


def paint_lines(canvas: Canvas, view: View, lines: Sequence[Line]) -> None:
    for kind, paint in (("trail", _trail), ("miss", _miss), ("plot", _plot), ("hit", _hit)):
        for line in lines:
            if line.kind == kind and len(set(line.points)) > 1:
                paint(canvas, [view.place(point) for point in line.points], colour_of(line.ink))


def _trail(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    faded = mix(colour, SPACE, 0.52)
    canvas.line(path, 1.2, faded)
    for _ in canvas.visible(path[:1]):
        canvas.line([path[0], path[0]], 3, faded)


def _plot(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 1.5, mix(colour, WHITE, 0.2), dash=4)


def _miss(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 0.9, mix(colour, SPACE, 0.25), dash=2)


def _hit(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    back = bearing_to(path[-1], path[-2])
    strike = step(path[-1], back, min(_CLEARANCE, math.dist(path[-1], path[-2]) / 2))
    beam = [*path[:-1], strike]
    canvas.line(beam, 2.2, mix(colour, SPACE, 0.15))
    canvas.line(beam, 0.7, mix(colour, WHITE, 0.75))
    canvas.polygon([step(strike, back + 22.5 * ray, 2.2 if ray % 2 else 5.5) for ray in range(16)], WARNING)
    canvas.disc(strike, 1.8, WHITE)
