"""Images as files of a bounded size."""

import heapq
import io
from collections.abc import Iterable, Sequence
from typing import TypeVar

from PIL import GifImagePlugin, Image

PNG_LIMIT = 400 * 2**10
GIF_LIMIT = 8 * 2**20
_FRAME_MS, _LAST_FRAME_MS = 1100, 3500
# Colours and compression. The first is quickest and nearly always small enough.
_EFFORTS = ((256, 3), (256, 9), (64, 9))

_Item = TypeVar("_Item")


def png(image: Image.Image) -> bytes:
    for colours, compression in _EFFORTS:
        file = io.BytesIO()
        _indexed(image, colours).save(file, "PNG", compress_level=compression)
        if file.tell() <= PNG_LIMIT:
            return file.getvalue()
    return png(image.resize((image.width * 3 // 4, image.height * 3 // 4)))


def gif(images: Iterable[Image.Image], count: int) -> bytes:
    """Encodes the `count` images one at a time, so that only one is in memory, and drops some if need be."""
    header, frames = b"", []
    for number, image in enumerate(images, 1):
        frame = _indexed(image, 256)
        header = header or b"".join(GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0])
        duration = _LAST_FRAME_MS if number == count else _FRAME_MS
        parts = GifImagePlugin.getdata(frame, duration=duration, include_color_table=True)
        frames.append(b"".join(parts))
    kept, room = frames, GIF_LIMIT - len(header) - 1
    while sum(map(len, kept)) > room:
        kept = spaced(frames, len(kept) - 1)
    return b"".join([header, *kept, b";"])


def spaced(items: Sequence[_Item], most: int) -> list[_Item]:
    """At most so many of the items, evenly spread, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(index * (len(items) - 1) / (most - 1))] for index in range(most)]


def _indexed(image: Image.Image, colours: int) -> Image.Image:
    """The palette comes from one pixel in sixteen: its commonest colours exactly, and the rest by octree."""
    sample = image.resize((image.width // 4, image.height // 4), Image.Resampling.NEAREST)
    counted = sample.getcolors(sample.width * sample.height) or []
    commonest = [colour for _, colour in heapq.nlargest(colours // 5, counted)]
    palette = sample.quantize(colours - len(commonest), Image.Quantize.FASTOCTREE)
    exact = Image.new("RGB", (len(commonest), 1))
    exact.putdata(commonest)
    palette.putpalette(exact.tobytes() + bytes(palette.getpalette() or ()))
    return image.quantize(palette=palette, dither=Image.Dither.NONE)
