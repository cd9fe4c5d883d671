"""Draws a map, layer by layer."""

from PIL import Image

from bot.engine.pictures import Scene
from bot.render.cache import backdrops
from bot.render.canvas import Canvas
from bot.render.maps.areas import body_of, paint_area
from bot.render.maps.frame import page_height, paint_frame
from bot.render.maps.ground import empty_ground
from bot.render.maps.labels import paint_labels, place_labels
from bot.render.maps.lines import paint_lines, route_lines
from bot.render.maps.units import arrange, paint_units
from bot.render.maps.view import AnyArea, View

_TERRAIN = ("planet", "void", "rock", "dust")


def paint_scene(scene: Scene, view: View) -> Canvas:
    areas = sorted(scene.areas, key=lambda area: body_of(view, area) is not None)
    terrain = tuple(area for area in areas if area.ink in _TERRAIN and not body_of(view, area))
    canvas = Canvas(_backdrop(view, page_height(view, scene.sides), terrain).copy(), view.scale)
    for area in areas:
        if area not in terrain:
            paint_area(canvas, view, area)
    units = arrange(view, scene.tokens)
    routes = route_lines(view, scene.lines, units)
    paint_lines(canvas, routes)
    paint_units(canvas, units)
    paint_labels(canvas, place_labels(view, scene, units, routes))
    paint_frame(canvas, view, scene)
    return canvas


@backdrops
def _backdrop(view: View, height: float, terrain: tuple[AnyArea, ...]) -> Image.Image:
    """What stays the same from one map of a battle to the next."""
    canvas = Canvas(empty_ground(view, height), view.scale)
    for area in terrain:
        paint_area(canvas, view, area)
    return canvas.image
