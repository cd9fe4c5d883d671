"""Smooth drawing, measured in points: a picture is 400 points wide, as a phone shows it.

Pillow does not anti-alias, so each small shape is drawn enlarged as a mask, reduced, and cached.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal

from PIL import Image, ImageDraw

from bot.render.cache import sprites
from bot.render.geometry import XY, Box, between, pieces
from bot.render.lettering import Style, lettered
from bot.render.palette import Colour

WIDTH = 400
MOST_UPRIGHT = 1.5  # height to width; Discord shrinks a taller picture to a strip
FINE = 3  # times that a shape is enlarged
_RUN = 30  # points; a long line is drawn in runs, so that its masks stay small

Align = Literal["left", "centre", "right"]


class Canvas:
    def __init__(self, image: Image.Image, scale: int) -> None:
        self.image = image
        self._pen = ImageDraw.Draw(image)
        self.scale = scale  # pixels to a point
        self._bounds = Box(0, 0, image.width / scale, image.height / scale).grown(10)

    @classmethod
    def blank(cls, height: float, scale: int, colour: Colour, width: float = WIDTH) -> "Canvas":
        return cls(Image.new("RGB", (round(width * scale), round(height * scale)), colour), scale)

    def stamp(self, sprite: Image.Image, centre: XY) -> None:
        x, y = round(centre[0] * self.scale), round(centre[1] * self.scale)
        self.image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)

    def tint(self, mask: Image.Image, pixel: tuple[int, int], colour: Colour) -> None:
        if -mask.width < pixel[0] < self.image.width and -mask.height < pixel[1] < self.image.height:
            self._pen.bitmap(pixel, mask, colour)

    def text(self, at: XY, text: str, style: Style, align: Align = "left") -> None:
        """One line of `legible` text, with its middle at the height of `at`."""
        sprite = lettered(text, style, self.scale)
        shift = {"left": 1, "centre": 0, "right": -1}[align] * (sprite.width / 2 - 2) / self.scale
        self.stamp(sprite, (at[0] + shift, at[1]))

    def rectangle(self, box: Box, colour: Colour) -> None:
        self.image.paste(colour, self._pixels(box))

    def surround(self, box: Box, colour: Colour) -> None:
        """Fills all that is outside the box."""
        for side in ({"bottom": box.top}, {"top": box.bottom}, {"right": box.left}, {"left": box.right}):
            self.rectangle(self._bounds._replace(**side), colour)

    def rounded(self, box: Box, radius: float, colour: Colour) -> None:
        left, top, right, bottom = self._pixels(box)
        if right > left and bottom > top:
            mask = _rounded_mask(right - left, bottom - top, round(radius * self.scale * FINE))
            self.tint(mask, (left, top), colour)

    def disc(self, centre: XY, radius: float, colour: Colour) -> None:
        self._shape([centre, centre], 2 * radius, colour)

    def polygon(self, corners: Sequence[XY], colour: Colour) -> None:
        self._shape(corners, 0, colour)

    def wash(self, corners: Sequence[XY], colour: Colour, opacity: float) -> None:
        """Tints a polygon of any size. Its edge is rough, so needs a line over it."""
        pixels = [(x * self.scale, y * self.scale) for x, y in corners]
        ImageDraw.Draw(self.image, "RGBA").polygon(pixels, (*colour, round(opacity * 255)))

    def line(self, path: Sequence[XY], width: float, colour: Colour, dash: float = 0) -> None:
        for part in self._visible(path):
            if dash and all(math.dist(*leg) > 2 * dash for leg in pairwise(part)):
                for start, end in pairwise(part):
                    self._straight_dashes(start, end, width, colour, dash)
            else:
                for run in islice(pieces(part, dash or _RUN), 0, None, 2 if dash else 1):
                    self._shape(run, width, colour)

    def _visible(self, path: Sequence[XY]) -> Iterator[Sequence[XY]]:
        """The stretches of a path that cross the canvas."""
        if all(map(self._bounds.holds, path)):
            yield path
            return
        part: list[XY] = []
        for start, end in pairwise(path):
            if inside := self._bounds.clip(start, end):
                part += inside[1:] if part else inside
            if part and not self._bounds.holds(end):
                yield part
                part = []
        yield part

    def _pixels(self, box: Box) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self.scale) for edge in box)
        return left, top, right, bottom

    def _straight_dashes(self, start: XY, end: XY, width: float, colour: Colour, dash: float) -> None:
        """One mask serves for every dash, and a dash touches each end."""
        gaps = round((math.dist(start, end) / dash - 1) / 2)
        share = 1 / (2 * gaps + 1)
        mask, (left, top) = self._mask([start, between(start, end, share)], width)
        across, down = (2 * share * (b - a) * self.scale for a, b in zip(start, end, strict=True))
        for count in range(gaps + 1):
            self.tint(mask, (left + round(count * across), top + round(count * down)), colour)

    def _shape(self, points: Sequence[XY], width: float, colour: Colour) -> None:
        self.tint(*self._mask(points, width), colour)

    def _mask(self, points: Sequence[XY], width: float) -> tuple[Image.Image, tuple[int, int]]:
        fine = self.scale * FINE
        xs, ys = [round(x * fine) for x, _ in points], [round(y * fine) for _, y in points]
        stroke = round(width * fine)
        left, top = (min(xs) - stroke // 2 - 1) // FINE, (min(ys) - stroke // 2 - 1) // FINE
        local = tuple([(x - left * FINE, y - top * FINE) for x, y in zip(xs, ys, strict=True)])
        return _shape_mask(local, stroke), (left, top)


@sprites
def _shape_mask(points: tuple[tuple[int, int], ...], stroke: int) -> Image.Image:
    """A line with round ends or, with no stroke, a filled polygon."""
    width, height = ((max(axis) + stroke // 2) // FINE + 2 for axis in zip(*points, strict=True))
    mask = Image.new("L", (width * FINE, height * FINE))
    pen = ImageDraw.Draw(mask)
    if stroke:
        pen.line(points, 255, stroke)
        for point in points:
            pen.circle(point, (stroke - 1) / 2, 255)
    else:
        pen.polygon(points, 255)
    return mask.reduce(FINE)


@sprites
def _rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * FINE, height * FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius, 255)
    return mask.reduce(FINE)
