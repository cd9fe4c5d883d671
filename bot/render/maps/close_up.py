"""Finds the knot of units that is too tight to read on a map, for a close-up under it."""

import math
from collections.abc import Sequence

from bot.engine.pictures import Polygon, Scene, StarField
from bot.engine.plane import Point
from bot.render.canvas import MOST_UPRIGHT, WIDTH
from bot.render.maps.frame import page_height
from bot.render.maps.key import ROW
from bot.render.maps.units import Stack
from bot.render.maps.view import View, view_of

_TIGHT = 20  # points between the stacks of a knot
_FEWEST, _MOST = 4, 24  # stacks; a larger throng would be as tight in a close-up
_WORTH_IT = 1.6  # times the zoom of the map
_MAP_HEIGHT, _CLOSE_HEIGHT = 230, 205  # points; both, and a short key, fit on one page


def with_close_up(scene: Scene, view: View, stacks: Sequence[Stack]) -> list[tuple[Scene, View]]:
    """The map, with the knot boxed and unlabelled, and then the knot; or nothing, if it needs no close-up."""
    knot = [] if scene.whole or isinstance(scene.ground, StarField) else _knot(stacks)
    if not _FEWEST <= len(knot) <= _MOST:
        return []
    tokens = tuple(token for stack in knot for token in stack.tokens)
    bare = {
        "tokens": [token.model_copy(update={"drift": None}) for token in tokens],
        "lines": (),
        "areas": (),
    }
    near = view_of([scene.model_copy(update=bare)], view.scale, _CLOSE_HEIGHT)
    far = view_of([scene], view.scale, _MAP_HEIGHT)
    room = WIDTH * MOST_UPRIGHT - page_height(far, scene.sides) - page_height(near, ())
    if near.up < _WORTH_IT * far.up or room < 2 * ROW:
        return []
    shown = near.shown.grown(-8 / near.up)
    box = Polygon(corners=tuple(Point(*corner) for corner in near.shown.corners), ink="stasis", fill="none")
    silent = {"name": "", "note": ""}
    whole = {
        "tokens": [each.model_copy(update=silent) if shown.holds(each.at) else each for each in scene.tokens],
        "areas": (*scene.areas, box),
    }
    close = {
        "title": "Close-up of the dashed box",
        "sides": (),
        "tokens": [token for token in scene.tokens if shown.holds(token.at)],
    }
    return [(scene.model_copy(update=whole), far), (scene.model_copy(update=close), near)]


def _knot(stacks: Sequence[Stack]) -> list[Stack]:
    """The largest chain of near neighbours."""
    left = [stack for stack in stacks if not stack.token.ghost and (stack.token.name or stack.token.note)]
    if len(left) > 3 * _MOST:
        return []
    largest: list[Stack] = []
    while left:
        chain = [left.pop()]
        for stack in chain:
            chain += [other for other in left if math.dist(stack.centre, other.centre) < _TIGHT]
            left = [other for other in left if math.dist(stack.centre, other.centre) >= _TIGHT]
        largest = max(largest, chain, key=len)
    return largest
