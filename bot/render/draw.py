"""Pictures as image files. For now a plain sketch: tokens as dots, other pictures as their alt text."""

import io
import textwrap
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.engine.pictures import Picture, Scene


def draw(picture: Picture) -> bytes:
    """The picture as a PNG."""
    file = io.BytesIO()
    _sketch(picture).save(file, "PNG")
    return file.getvalue()


def animate(scenes: Sequence[Scene]) -> bytes:
    """The scenes as an animated GIF."""
    first, *rest = (_sketch(scene) for scene in scenes)
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=900, loop=0)
    return file.getvalue()


def _sketch(picture: Picture) -> Image.Image:
    image = Image.new("L", (600, 600))
    pen = ImageDraw.Draw(image)
    pen.text((10, 10), picture.title + "\n" + textwrap.fill(picture.alt, 100), fill=255)
    if isinstance(picture, Scene):
        for token in picture.tokens:
            pen.text((100 + token.at.x * 5, 400 - token.at.y * 5), f"o {token.name}", fill=255)
    return image
