"""Keeps images that are costly to draw, within a budget of bytes."""

import functools
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

from PIL import Image

_Arguments = ParamSpec("_Arguments")
_OVERHEAD = 1500  # bytes for an entry's key and objects


class ImageCache:
    """A decorator that forgets the least recently used. Callers share the images, so must not change them."""

    def __init__(self, megabytes: float) -> None:
        self._room = megabytes * 2**20
        self._images: OrderedDict[Hashable, Image.Image] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, paint: Callable[_Arguments, Image.Image]) -> Callable[_Arguments, Image.Image]:
        @functools.wraps(paint)
        def cached(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Image.Image:
            key = (paint, args, *kwargs.items())
            with self._lock:
                if (image := self._images.get(key)) is not None:
                    self._images.move_to_end(key)
                    return image
            image = paint(*args, **kwargs)
            self._keep(key, image)
            return image

        return cached

    def _keep(self, key: Hashable, image: Image.Image) -> None:
        with self._lock:
            if self._images.setdefault(key, image) is image:
                self._room -= _weight(image)
            while self._room < 0:
                self._room += _weight(self._images.popitem(last=False)[1])


def _weight(image: Image.Image) -> int:
    return _OVERHEAD + image.width * image.height * (1 if image.mode == "L" else 4)


# Large images made of equal blocks reuse each other's memory, where odd sizes would leave holes in the heap.
Image.core.set_block_size(2**20)  # type: ignore[attr-defined]

backdrops = ImageCache(megabytes=14)
sprites = ImageCache(megabytes=8)
