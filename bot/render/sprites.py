"""Small images that are drawn once and stamped many times, and the caches that keep them."""

import functools
import itertools
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from PIL import Image

from bot.render.palette import Colour

_OVERHEAD = 1000  # bytes for an entry's key and objects


class Sprite:
    """An image, and the pixels from the spot that it marks to its top left corner.

    Its colours are multiplied by their opacity ("RGBa"), which Pillow pastes four times as fast as a mask.
    """

    __slots__ = ("height", "image", "left", "pixels", "top", "width")

    def __init__(self, image: Image.Image, left: int = 0, top: int = 0) -> None:
        self.image, self.left, self.top = image, left, top
        self.pixels, (self.width, self.height) = image.im, image.size

    @classmethod
    def trimmed(cls, image: Image.Image, x: int, y: int) -> "Sprite":
        """Without its clear margins. The pixel at `x`, `y` marks the spot."""
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        return cls(image.crop((left, top, right, bottom)).convert("RGBa"), left - x, top - y)

    @classmethod
    def centred(cls, image: Image.Image) -> "Sprite":
        return cls.trimmed(image, image.width // 2, image.height // 2)

    @classmethod
    def coloured(cls, mask: Image.Image, colour: Colour, x: int = 0, y: int = 0) -> "Sprite":
        image = Image.new("RGBA", mask.size, colour)
        image.putalpha(mask)
        return cls(image.convert("RGBa"), -x, -y)


_Arguments = ParamSpec("_Arguments")
_Kept = TypeVar("_Kept", bound=Sprite | Image.Image)


@dataclass(slots=True)
class _Entry:
    image: Any
    used: int


class ImageCache:
    """A decorator that forgets the least recently used. Callers share the images, so must not change them."""

    def __init__(self, megabytes: float) -> None:
        self._budget = self._room = megabytes * 2**20
        self._entries: dict[Hashable, _Entry] = {}
        self._clock = itertools.count()
        self._lock = threading.Lock()  # for adding and removing; a look-up needs none

    def __call__(self, paint: Callable[_Arguments, _Kept]) -> Callable[_Arguments, _Kept]:
        @functools.wraps(paint)
        def cached(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Kept:
            key = (paint, args, *kwargs.items()) if kwargs else (paint, args)
            entry = self._entries.get(key) or self._keep(key, paint(*args, **kwargs))
            entry.used = next(self._clock)
            image: _Kept = entry.image
            return image

        return cached

    def _keep(self, key: Hashable, image: Sprite | Image.Image) -> _Entry:
        entry, weight = _Entry(image, next(self._clock)), _weight(image)
        with self._lock:
            if weight <= self._budget and key not in self._entries:
                if weight > self._room:
                    self._clear(weight + self._budget / 10)  # enough that this is seldom needed
                self._entries[key] = entry
                self._room -= weight
        return entry

    def _clear(self, room: float) -> None:
        for key, entry in sorted(self._entries.items(), key=lambda item: item[1].used):
            if self._room < room:
                self._room += _weight(entry.image)
                del self._entries[key]


def _weight(kept: Sprite | Image.Image) -> int:
    image = kept.image if isinstance(kept, Sprite) else kept
    return _OVERHEAD + image.width * image.height * (1 if image.mode == "L" else 4)


# Large images made of equal blocks reuse each other's memory, where odd sizes would leave holes in the heap.
Image.core.set_block_size(2**20)  # type: ignore[attr-defined]

backdrops = ImageCache(megabytes=10)
sprites = ImageCache(megabytes=7)
