"""Pictures as image files. `draw` and `animate` block, and are safe to call from several threads."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from bot.engine.pictures import Chart, Ink, Picture, Scene, Sheet
from bot.render import encode
from bot.render.canvas import WIDTH
from bot.render.chart import paint_chart
from bot.render.geometry import Box
from bot.render.maps.scene import paint_scene, paint_still
from bot.render.maps.view import view_of
from bot.render.palette import QUIET, Colour, map_colours
from bot.render.sheets.sheet import paint_sheet

CROWDED = 60  # tokens on a map
_WHOLE_MAP_SCALE, _SCALE, _REPLAY_SCALE = 4, 3, 2  # pixels to a point
_MOST_FRAMES = 120
_LONGEST_REPLAY = 4_000_000  # characters of scenes, which bounds the time that it takes

# One picture at a time, as each needs many megabytes. A replay takes seconds, and a crowded map ten times
# as long as another, so no ordinary map waits behind a queue of those.
_PICTURES, _SLOW_PICTURES = ThreadPoolExecutor(1, "pictures"), ThreadPoolExecutor(1, "slow pictures")


async def in_pool(drawing: Callable[[], bytes], *, slow: bool = False) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_SLOW_PICTURES if slow else _PICTURES, drawing)


def draw(picture: Picture) -> bytes:
    """The picture as a PNG of at most 400 KiB."""
    match picture:
        case Scene():
            view = view_of([picture], _WHOLE_MAP_SCALE if picture.whole else _SCALE)
            return encode.png(paint_scene(picture, view).image, _colours(picture))
        case Sheet():
            return encode.png(paint_sheet(picture, _SCALE).image)
        case Chart():
            return encode.png(paint_chart(picture, _SCALE).image)


def frames_of(stored: Sequence[str]) -> list[str]:
    """Those of a battle's stored scenes that its replay has room for."""
    return encode.spaced(stored, min(_MOST_FRAMES, max(2, _LONGEST_REPLAY // max(map(len, stored)))))


def animate(stored: Sequence[str]) -> bytes:
    """Stored scenes as a GIF of at most 8 MiB, in one steady frame. Only one is parsed at a time."""
    return encode.gif(_frames(stored), len(stored))


def _frames(stored: Sequence[str]) -> Iterator[tuple[Image.Image, tuple[Colour, ...]]]:
    view = view_of(map(Scene.model_validate_json, stored), _REPLAY_SCALE)
    sides = Scene.model_validate_json(stored[-1]).sides  # one legend keeps every frame the same height
    for number, text in enumerate(stored, 1):
        scene = Scene.model_validate_json(text).model_copy(update={"sides": sides})
        canvas = paint_still(scene, view)
        canvas.rectangle(Box(0, 0, WIDTH * number / len(stored), 2), QUIET)
        yield canvas.image, _colours(scene)


def _colours(scene: Scene) -> tuple[Colour, ...]:
    """Those that it will be drawn in. A planet or a sun has tones of its own, which are left to the encoder."""
    inks: set[Ink] = {ink for ink, name in enumerate(scene.sides) if name}
    inks.update(line.ink for line in scene.lines)
    for token in scene.tokens:
        inks.add(token.ink)
        if token.halo is not None:
            inks.add(token.halo)
        if token.kind == "asteroid":
            inks.add("rock")
    for area in scene.areas:
        inks.update((area.ink, "hazard") if area.ink == "void" else (area.ink,))  # a black hole burns
    return () if inks & {"planet", "sun"} else map_colours(frozenset(inks))
