"""Trails, plotted courses, shots and lanes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.pictures import Line
from bot.render.canvas import Canvas
from bot.render.geometry import XY, bearing_to, between, step
from bot.render.maps.units import Stack
from bot.render.maps.view import View
from bot.render.palette import SPACE, WARNING, WHITE, Colour, colour_of, mix

_LANE = 3  # points by which ships that shoot at each other keep to the right


class Route(NamedTuple):
    line: Line
    path: list[XY]


def route_lines(view: View, lines: Sequence[Line], stacks: Sequence[Stack]) -> list[Route]:
    """Where each line runs on the page. A hit ends at the edge of its target, where its burst can be seen."""
    hulls = {stack.centre: stack.reach for stack in reversed(stacks)}
    shots = {line.points for line in lines if line.kind in ("hit", "miss")}
    routes = []
    for line in lines:
        path = [view.place(point) for point in line.points]
        if len(set(path)) > 1 and line.kind in ("hit", "miss"):
            source, target = path[-2:]
            back = bearing_to(target, source)
            if line.kind == "hit":
                path[-1] = step(target, back, min(hulls.get(target, 0), math.dist(target, source) / 2))
            if line.points[::-1] in shots:
                path = [step(point, back - 90, _LANE) for point in path]
        if path:
            routes.append(Route(line, path))
    return routes


def paint_lines(canvas: Canvas, routes: Sequence[Route]) -> None:
    layers = {"lane": _lane, "trail": _trail, "miss": _miss, "plot": _plot, "journey": _journey, "hit": _hit}
    for kind, paint in layers.items():
        for line, path in routes:
            if line.kind == kind and len(set(path)) > 1:
                paint(canvas, path, colour_of(line.ink))


def _lane(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 1.3, mix(colour, SPACE, 0.55))


def _trail(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    faded = mix(colour, SPACE, 0.42)
    canvas.line(path, 1.2, faded)
    canvas.disc(path[0], 1.5, faded)


def _plot(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 1.5, mix(colour, WHITE, 0.2), dash=4)


def _journey(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    """Along a lane. Its arrow is short of the end, clear of the star there and of one that comes the other way."""
    _plot(canvas, path, colour)
    tip, back = between(path[-2], path[-1], 0.68), bearing_to(path[-1], path[-2])
    canvas.polygon([tip, step(tip, back - 26, 8.5), step(tip, back + 26, 8.5)], mix(colour, WHITE, 0.2))


def _miss(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 0.9, mix(colour, SPACE, 0.25), dash=2)


def _hit(canvas: Canvas, path: list[XY], colour: Colour) -> None:
    canvas.line(path, 2.2, mix(colour, SPACE, 0.15))
    canvas.line(path, 0.7, mix(colour, WHITE, 0.75))
    canvas.polygon([step(path[-1], 22.5 * ray, 2.4 if ray % 2 else 6) for ray in range(16)], WARNING)
    canvas.disc(path[-1], 2, WHITE)
