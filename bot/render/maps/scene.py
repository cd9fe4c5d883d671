"""Lays a map out, and then draws it, layer by layer."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from bot.engine.pictures import HexMap, Scene
from bot.render.canvas import WIDTH, Canvas
from bot.render.maps.areas import body_of, is_terrain, paint_area
from bot.render.maps.close_up import with_close_up
from bot.render.maps.frame import page_height, paint_frame
from bot.render.maps.ground import paint_ground
from bot.render.maps.key import Entry, lay_out_key, letters, paint_key
from bot.render.maps.labels import Label, paint_labels, place_labels
from bot.render.maps.lines import Route, paint_lines, route_lines
from bot.render.maps.units import Stack, arrange, paint_stacks
from bot.render.maps.view import AnyArea, View
from bot.render.palette import SPACE
from bot.render.sprites import backdrops


class _Plan(NamedTuple):
    """Where everything on one plot goes."""

    scene: Scene
    view: View
    stacks: list[Stack]
    routes: list[Route]
    labels: list[Label]
    unlabelled: list[Entry]
    height: float


def paint_scene(scene: Scene, view: View) -> Canvas:
    """With a close-up and a key, where it needs them. The page is measured first, so that it is never copied."""
    stacks, tags = arrange(view, scene.tokens), letters()
    if parts := with_close_up(scene, view, stacks):
        plans = [_plan(each, seen, arrange(seen, each.tokens), tags) for each, seen in parts]
    else:
        plans = [_plan(scene, view, stacks, tags)]
    key = lay_out_key([entry for plan in plans for entry in plan.unlabelled], sum(p.height for p in plans))
    page = _paint(plans[0], key.width, key.height)
    for close_up in plans[1:]:
        page.image.paste(
            _paint(close_up, WIDTH, close_up.height).image, (0, round(plans[0].height * view.scale))
        )
    paint_key(page, key)
    return page


def paint_still(scene: Scene, view: View) -> Canvas:
    """One frame of a replay, all of which are the same size."""
    plan = _plan(scene, view, arrange(view, scene.tokens), letters())
    return _paint(plan, WIDTH, plan.height)


def _plan(scene: Scene, view: View, stacks: list[Stack], tags: Iterator[str]) -> _Plan:
    routes = route_lines(view, scene.lines, stacks)
    labels, unlabelled = place_labels(view, scene, stacks, routes, tags)
    return _Plan(scene, view, stacks, routes, labels, unlabelled, page_height(view, scene.sides))


def _paint(plan: _Plan, width: float, height: float) -> Canvas:
    scene, view = plan.scene, plan.view
    terrain = tuple(area for area in scene.areas if is_terrain(view, area))
    # Bare space is quick to draw, and not worth the megabytes of a second image.
    backdrop = _backdrop(view, terrain) if terrain or isinstance(view.ground, HexMap) else None
    canvas = Canvas.blank(height, view.scale, None, width)  # the ground and the frame cover it
    if backdrop:
        canvas.image.paste(backdrop)
    else:
        paint_ground(canvas, view)
    for area in sorted(scene.areas, key=lambda area: body_of(view, area) is not None):
        if not is_terrain(view, area):
            paint_area(canvas, view, area)
    paint_lines(canvas, plan.routes)
    paint_stacks(canvas, view, plan.stacks)
    paint_labels(canvas, plan.labels)
    paint_frame(canvas, view, scene)
    return canvas


@backdrops
def _backdrop(view: View, terrain: tuple[AnyArea, ...]) -> Image.Image:
    """What stays the same from one map of a battle to the next."""
    canvas = Canvas.blank(view.plot.bottom, view.scale, SPACE)
    paint_ground(canvas, view)
    for area in terrain:
        paint_area(canvas, view, area)
    return canvas.image
