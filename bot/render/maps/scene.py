"""Draws a map, layer by layer."""

from collections.abc import Iterator

from PIL import Image

from bot.engine.pictures import Scene
from bot.render.cache import backdrops
from bot.render.canvas import Canvas
from bot.render.maps.areas import body_of, paint_area
from bot.render.maps.close_up import with_close_up
from bot.render.maps.frame import page_height, paint_frame
from bot.render.maps.ground import empty_ground
from bot.render.maps.key import Entry, letters, with_key
from bot.render.maps.labels import paint_labels, place_labels
from bot.render.maps.lines import paint_lines, route_lines
from bot.render.maps.units import Stack, arrange, paint_stacks
from bot.render.maps.view import AnyArea, View
from bot.render.palette import PAGE

_TERRAIN = ("planet", "void", "rock", "dust")


def paint_scene(scene: Scene, view: View) -> Canvas:
    """With a close-up and a key, where it needs them."""
    stacks, marks = arrange(view, scene.tokens), letters()
    charts = with_close_up(scene, view, stacks)
    if len(charts) == 1:
        canvas, key = _paint(scene, view, stacks, marks)
    else:
        parts = [_paint(each, seen, arrange(seen, each.tokens), marks) for each, seen in charts]
        (top, _), (bottom, _) = parts
        canvas = Canvas.blank((top.image.height + bottom.image.height) / view.scale, view.scale, PAGE)
        canvas.image.paste(top.image)
        canvas.image.paste(bottom.image, (0, top.image.height))
        key = [entry for _, entries in parts for entry in entries]
    return with_key(canvas, key) if key else canvas


def paint_still(scene: Scene, view: View) -> Canvas:
    """One frame of a replay, all of which are the same size."""
    return _paint(scene, view, arrange(view, scene.tokens), letters())[0]


def _paint(scene: Scene, view: View, stacks: list[Stack], marks: Iterator[str]) -> tuple[Canvas, list[Entry]]:
    areas = sorted(scene.areas, key=lambda area: body_of(view, area) is not None)
    terrain = tuple(area for area in areas if area.ink in _TERRAIN and not body_of(view, area))
    canvas = Canvas(_backdrop(view, page_height(view, scene.sides), terrain).copy(), view.scale)
    for area in areas:
        if area not in terrain:
            paint_area(canvas, view, area)
    routes = route_lines(view, scene.lines, stacks)
    labels, key = place_labels(view, scene, stacks, routes, marks)
    paint_lines(canvas, routes)
    paint_stacks(canvas, view, stacks)
    paint_labels(canvas, labels)
    paint_frame(canvas, view, scene)
    return canvas, key


@backdrops
def _backdrop(view: View, height: float, terrain: tuple[AnyArea, ...]) -> Image.Image:
    """What stays the same from one map of a battle to the next."""
    canvas = Canvas(empty_ground(view, height), view.scale)
    for area in terrain:
        paint_area(canvas, view, area)
    return canvas.image
