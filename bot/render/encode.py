"""Images as files of a bounded size."""

import heapq
import statistics
import struct
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from PIL import GifImagePlugin, Image, ImageChops, ImageStat

from bot.render.palette import Colour

PNG_LIMIT = 400 * 2**10
GIF_LIMIT = 8 * 2**20
_FRAME_MS, _LAST_FRAME_MS = 1100, 3500
# Colours and compression. The first is quickest and nearly always small enough.
_EFFORTS = ((256, 1), (256, 6), (64, 6))
_STRIP = 128  # rows
_GOOD_FIT = 1.5  # levels of 255, root mean square; a palette made from the picture achieves about 1

_Item = TypeVar("_Item")


def png(image: Image.Image, expected: tuple[Colour, ...] = ()) -> bytes:
    """`expected` are the colours that it was drawn in, if they are known."""
    for colours, compression in _EFFORTS:
        file = _as_png(_indexed(image, colours, expected), compression)
        if len(file) <= PNG_LIMIT:
            return file
    return png(image.resize((image.width * 3 // 4, image.height * 3 // 4)))


def gif(images: Iterable[tuple[Image.Image, tuple[Colour, ...]]], count: int) -> bytes:
    """Each image has its expected colours. One at a time is in memory, and some are dropped if need be."""
    header, frames = b"", []
    for number, (image, expected) in enumerate(images, 1):
        frame = _indexed(image, 256, expected)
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


def _as_png(indexed: Image.Image, compression: int) -> bytes:
    """Pillow's own writer hands zlib a row at a time, which takes a sixth longer."""
    (width, height), packer = indexed.size, zlib.compressobj(compression)
    # Each row starts with a zero, for "no filter": a crop from one pixel outside supplies it.
    strips = (indexed.crop((-1, top, width, min(height, top + _STRIP))) for top in range(0, height, _STRIP))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),  # 8 bits, from a palette
        b"PLTE" + bytes(indexed.getpalette() or ()),
        b"".join([b"IDAT", *(packer.compress(strip.tobytes()) for strip in strips), packer.flush()]),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


def _indexed(image: Image.Image, colours: int, expected: tuple[Colour, ...]) -> Image.Image:
    """In the expected colours, unless a sample shows that they do not fit, as under a planet or many tints."""
    if 0 < len(expected) <= colours and _misfit(_sample(image, 11), _ready_palette(expected)) <= _GOOD_FIT:
        return _in_palette(image, _ready_palette(expected))
    return _in_palette(image, _palette_from(_sample(image, 4), colours))


def _sample(image: Image.Image, step: int) -> Image.Image:
    return image.resize((image.width // step + 1, image.height // step + 1), Image.Resampling.NEAREST)


def _in_palette(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _misfit(sample: Image.Image, palette: Image.Image) -> float:
    error = ImageChops.difference(sample, _in_palette(sample, palette).convert("RGB"))
    return statistics.fmean(ImageStat.Stat(error).rms)


@lru_cache(maxsize=3)
def _ready_palette(colours: tuple[Colour, ...]) -> Image.Image:
    """Kept for the table of nearest colours that Pillow builds inside it, of half a megabyte."""
    palette = Image.new("P", (1, 1))
    palette.putpalette(bytes(chain(*colours)))
    _in_palette(Image.new("RGB", (1, 1)), palette)  # makes the table, before two threads can race to
    return palette


def _palette_from(sample: Image.Image, colours: int) -> Image.Image:
    """Its commonest colours exactly, and the rest by octree."""
    counted = sample.getcolors(sample.width * sample.height) or []
    exact = Image.new("RGB", (min(len(counted), colours // 5), 1))
    exact.putdata([colour for _, colour in heapq.nlargest(exact.width, counted)])
    palette = sample.quantize(colours - exact.width, Image.Quantize.FASTOCTREE)
    palette.putpalette(exact.tobytes() + bytes(palette.getpalette() or ()))
    return palette
