"""Templates, zones and terrain."""

import math
from collections.abc import Callable, Iterator

from PIL import Image, ImageDraw

from bot.engine.pictures import Circle, Hexes, Ink, Sector
from bot.render import bodies
from bot.render.canvas import Canvas
from bot.render.geometry import XY, Box
from bot.render.maps.hexes import outer_edges, paint_hexes
from bot.render.maps.view import AnyArea, View, outline
from bot.render.palette import SPACE, colour_of, mix
from bot.render.sprites import Sprite

_OPACITY = {"none": 0, "faint": 0.15, "solid": 0.42}
_BODIES: dict[Ink, Callable[[int], Sprite]] = {
    "planet": bodies.planet,
    "sun": bodies.sun,
    "void": bodies.black_hole,
    "rock": bodies.rock,
}
_LARGEST_BODY = 320  # pixels of radius; a larger one is enlarged from this
_GRAINS: dict[Ink, float] = {"rock": 9, "dust": 4}  # points between them
_TERRAIN = ("planet", "void", "rock", "dust")
_BAND = 128  # pixels; a large body is enlarged a strip at a time, to spare memory


def paint_area(canvas: Canvas, view: View, area: AnyArea) -> None:
    if body := body_of(view, area):
        if body.grown(body.width / 4).overlaps(view.plot):
            _paint_body(canvas, view, area.ink, body)
        return
    _paint_zone(canvas, view, area)
    if area.ink in _GRAINS and area.fill != "none":
        _paint_grains(canvas, view, area)


def is_terrain(view: View, area: AnyArea) -> bool:
    """Whether it is drawn with the ground, under all else."""
    return (area.fixed or area.ink in _TERRAIN) and not body_of(view, area)


def body_of(view: View, area: AnyArea) -> Box | None:
    """Where the area is one round thing: a planet, a black hole or a rock."""
    if area.ink not in _BODIES or (area.fill != "solid" and area.ink != "planet") or area.fill == "none":
        return None
    if isinstance(area, Circle):
        return Box.at(view.place(area.centre), 0, 0).grown(max(2, area.radius * view.up))
    if isinstance(area, Hexes) and area.hexes:
        span = Box.around(map(view.place, outline(area)))
        rings = round(span.height / view.up / 2)
        if len(area.hexes) == 3 * rings * (rings + 1) + 1 and (area.ink != "rock" or not rings):
            return Box.at(span.centre, 0, 0).grown((0.87 * rings + 0.5) * view.up)
    return None


def _paint_zone(canvas: Canvas, view: View, area: AnyArea) -> None:
    colour, opacity = colour_of(area.ink), _OPACITY[area.fill]
    if isinstance(area, Hexes):
        paint_hexes(canvas, view, outer_edges(area.hexes), colour, opacity, 0.6 if view.up < 16 else 1)
        return
    edge = [view.place(point) for point in outline(area)]
    if len(edge) < 2:
        return
    if opacity:
        canvas.wash(edge, colour, opacity)
    dashed = area.fill == "none" and area.ink != "energy"
    is_ring = isinstance(area, Sector) and area.width >= 360
    middle = len(edge) // 2 if isinstance(area, Sector) and area.inner_radius else -1
    for path in (edge[:middle], edge[middle:]) if is_ring else ([*edge, edge[0]],):
        canvas.line(path, 1, mix(colour, SPACE, 0.55 if area.ink in _GRAINS else 0.15), 3.5 if dashed else 0)


def _paint_body(canvas: Canvas, view: View, ink: Ink, body: Box) -> None:
    pixels = max(1, round(body.width / 2 * canvas.scale))
    sprite = _BODIES[ink](min(pixels, _LARGEST_BODY))
    if pixels <= _LARGEST_BODY:
        canvas.stamp(sprite, body.centre)
        return
    shrink = _LARGEST_BODY / pixels
    x, y = (middle * canvas.scale for middle in body.centre)
    size = math.ceil(view.plot.right * canvas.scale), _BAND
    for row in range(0, math.ceil(view.plot.bottom * canvas.scale), _BAND):
        left, top = -sprite.left - x * shrink, -sprite.top + (row - y) * shrink
        part = (left, top, left + size[0] * shrink, top + _BAND * shrink)
        strip = sprite.image.transform(size, Image.Transform.EXTENT, part, Image.Resampling.BILINEAR)
        canvas.stamp_pixel(Sprite(strip), 0, row)


def _paint_grains(canvas: Canvas, view: View, area: AnyArea) -> None:
    chance = bodies.scatter(2)
    gap = _GRAINS[area.ink] * (0.75 if area.fill == "solid" else 1)
    for at in _spread(view, area, gap):
        if area.ink == "rock":
            radius = 1 + 2.4 * chance.random() ** 2
            canvas.stamp(bodies.rock(round(radius * view.scale), chance.randrange(5)), at)
        else:
            canvas.disc(at, chance.choice((0.3, 0.4, 0.6)), mix(colour_of(area.ink), SPACE, 0.3))


def _spread(view: View, area: AnyArea, gap: float) -> Iterator[XY]:
    """Places inside the area, about `gap` apart."""
    edge = [view.place(point) for point in outline(area)]
    inside = Image.new("1", (math.ceil(view.plot.right) + 1, math.ceil(view.plot.bottom) + 1))
    pen = ImageDraw.Draw(inside)
    if isinstance(area, Hexes):
        for centre in edge:
            pen.circle(centre, view.up * 0.46, 1)
    elif len(edge) > 2:
        pen.polygon(edge, 1, outline=0, width=2)
    left, top, right, bottom = inside.getbbox() or (0, 0, 0, 0)
    chance = bodies.scatter(3)
    for row in range(math.ceil((bottom - top) / gap)):
        for column in range(math.ceil((right - left) / gap)):
            x, y = round(left + (column + chance.random()) * gap), round(top + (row + chance.random()) * gap)
            if x < right and y < bottom and inside.getpixel((x, y)):
                yield x, y
