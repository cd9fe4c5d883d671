"""Pictures as image files. Both functions are synchronous and safe to call from several threads."""

from collections.abc import Iterator, Sequence

from PIL import Image

from bot.engine.pictures import Chart, Picture, Scene, Sheet
from bot.render import encode
from bot.render.canvas import WIDTH
from bot.render.chart import paint_chart
from bot.render.geometry import Box
from bot.render.maps.scene import paint_scene, paint_still
from bot.render.maps.view import view_of
from bot.render.palette import QUIET
from bot.render.sheets.sheet import paint_sheet

_WHOLE_MAP_SCALE, _SCALE, _REPLAY_SCALE = 4, 3, 2  # pixels to a point
_MOST_FRAMES = 120


def draw(picture: Picture) -> bytes:
    """The picture as a PNG of at most 400 KiB."""
    match picture:
        case Scene():
            canvas = paint_scene(picture, view_of([picture], _WHOLE_MAP_SCALE if picture.whole else _SCALE))
        case Sheet():
            canvas = paint_sheet(picture, _SCALE)
        case Chart():
            canvas = paint_chart(picture, _SCALE)
    return encode.png(canvas.image)


def animate(scenes: Sequence[Scene]) -> bytes:
    """One or more scenes of a battle as a GIF of at most 8 MiB, in one steady frame."""
    shown = encode.spaced(scenes, _MOST_FRAMES)
    return encode.gif(_frames(shown), len(shown))


def _frames(scenes: Sequence[Scene]) -> Iterator[Image.Image]:
    view = view_of(scenes, _REPLAY_SCALE)
    for number, scene in enumerate(scenes, 1):
        # One legend for all keeps every frame the same height.
        canvas = paint_still(scene.model_copy(update={"sides": scenes[-1].sides}), view)
        canvas.rectangle(Box(0, 0, WIDTH * number / len(scenes), 2), QUIET)
        yield canvas.image
