"""Smooth drawing, measured in points: a picture is 400 points wide, as a phone shows it.

Pillow does not anti-alias, so each small shape is drawn enlarged, reduced, and kept as a sprite.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product

from PIL import Image, ImageDraw

from bot.render.geometry import XY, Box, between, pieces
from bot.render.lettering import Align, Style, lettered, words_of
from bot.render.palette import Colour
from bot.render.sprites import Sprite, sprites

WIDTH = 400
MOST_UPRIGHT = 1.5  # height to width; Discord shrinks a taller picture to a strip
FINE = 3  # times that a shape is enlarged
_RUN = 30  # points; a long line is drawn in runs, so that its sprites stay small
_LARGEST_PLATE = 2500  # pixels; of a larger rounded box, only the corners are sprites
_STRIDES = range(32, 56)  # pixels by which a straight line may repeat itself


class Canvas:
    def __init__(self, image: Image.Image, scale: int) -> None:
        self.image = image
        self.scale = scale  # pixels to a point
        self._width, self._height = image.size
        self._paste = image.im.paste  # the checks of `Image.paste` take longer than pasting a small sprite
        self._bounds = Box(0, 0, image.width / scale, image.height / scale).grown(10)

    @classmethod
    def blank(cls, height: float, scale: int, colour: Colour | None, width: float = WIDTH) -> "Canvas":
        """With no colour it is black, a little sooner."""
        return cls(Image.new("RGB", (round(width * scale), round(height * scale)), colour), scale)

    def stamp(self, sprite: Sprite, at: XY) -> None:
        self.stamp_pixel(sprite, round(at[0] * self.scale), round(at[1] * self.scale))

    def stamp_pixel(self, sprite: Sprite, x: int, y: int) -> None:
        x, y = x + sprite.left, y + sprite.top
        right, bottom = x + sprite.width, y + sprite.height
        if right > 0 and bottom > 0 and x < self._width and y < self._height:
            self._paste(sprite.pixels, (x, y, right, bottom), sprite.pixels)

    def text(self, at: XY, text: str, style: Style, align: Align = "left") -> None:
        """One line of `legible` text, with its middle at the height of `at`."""
        x, y = round(at[0] * self.scale), round(at[1] * self.scale)
        for word, across in words_of(text, style, self.scale, align):
            self.stamp_pixel(lettered(word, style, self.scale), x + across, y)

    def rectangle(self, box: Box, colour: Colour) -> None:
        self.image.paste(colour, self._pixels(box))

    def surround(self, box: Box, colour: Colour, within: Box | None = None) -> None:
        """Fills all that is outside the box."""
        left, top, right, bottom = within or self._bounds
        self.rectangle(Box(left, top, right, box.top), colour)
        self.rectangle(Box(left, box.bottom, right, bottom), colour)
        self.rectangle(box._replace(left=left, right=box.left), colour)
        self.rectangle(box._replace(left=box.right, right=right), colour)

    def rounded(self, box: Box, radius: float, colour: Colour) -> None:
        left, top, right, bottom = self._pixels(box)
        width, height, fine = right - left, bottom - top, round(radius * self.scale * FINE)
        side = fine // FINE + 2
        if min(width, height) > 2 * side and width * height > _LARGEST_PLATE:
            small = _plate(2 * side, 2 * side, fine, colour)
            for x, y in product((left, right - 2 * side), (top, bottom - 2 * side)):
                self.stamp_pixel(small, x, y)
            self.image.paste(colour, (left + side, top, right - side, bottom))
            self.image.paste(colour, (left, top + side, right, bottom - side))
        elif width > 0 and height > 0:
            self.stamp_pixel(_plate(width, height, fine, colour), left, top)

    def disc(self, centre: XY, radius: float, colour: Colour) -> None:
        self.stamp_pixel(*self._shape([centre], 2 * radius, colour))

    def polygon(self, corners: Sequence[XY], colour: Colour) -> None:
        self.stamp_pixel(*self._shape(corners, 0, colour))

    def wash(self, corners: Sequence[XY], colour: Colour, opacity: float) -> None:
        """Tints a polygon of any size. Its edge is rough, so needs a line over it."""
        pixels = [(x * self.scale, y * self.scale) for x, y in corners]
        ImageDraw.Draw(self.image, "RGBA").polygon(pixels, (*colour, round(opacity * 255)))

    def line(self, path: Sequence[XY], width: float, colour: Colour, dash: float = 0) -> None:
        if not dash and len(path) > 1 and sum(map(math.dist, path, path[1:])) <= _RUN:
            self.stamp_pixel(*self._shape(path, width, colour))
            return
        for part in self._visible(path):
            if min(map(math.dist, part, part[1:]), default=0) <= (2 * dash or _RUN / 2):
                for run in islice(pieces(part, dash or _RUN), 0, None, 2 if dash else 1):
                    self.stamp_pixel(*self._shape(run, width, colour))
            elif dash:
                for start, end in pairwise(part):
                    self._straight_dashes(start, end, width, colour, dash)
            else:
                for start, end in pairwise(part):
                    self._straight(start, end, width, colour)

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
        (left, top, right, bottom), scale = box, self.scale
        return round(left * scale), round(top * scale), round(right * scale), round(bottom * scale)

    def _straight(self, start: XY, end: XY, width: float, colour: Colour) -> None:
        """One sprite serves for most of it, repeated at the stride of whole pixels that best fits its slope."""
        across, down = (end[0] - start[0]) * self.scale, (end[1] - start[1]) * self.scale
        shorter, longer = sorted((abs(across), abs(down)))
        error, stride = min([(abs(math.remainder(each * shorter / longer, 1)), each) for each in _STRIDES])
        share, runs = stride / longer, int(longer / stride)
        across, down = round(across * share), round(down * share)
        true_for = max(1, int(1 / FINE / max(error, 0.001)))  # runs, after which it is put back on course
        for first in range(0, runs, true_for):
            x, y = between(start, end, first * share)
            sprite, left, top = self._shape(
                [(x, y), (x + across / self.scale, y + down / self.scale)], width, colour
            )
            for run in range(min(true_for, runs - first)):
                self.stamp_pixel(sprite, left + run * across, top + run * down)
        self.stamp_pixel(*self._shape([between(start, end, runs * share), end], width, colour))

    def _straight_dashes(self, start: XY, end: XY, width: float, colour: Colour, dash: float) -> None:
        """One sprite serves for every dash, and a dash touches each end."""
        gaps = round((math.dist(start, end) / dash - 1) / 2)
        share = 1 / (2 * gaps + 1)
        sprite, left, top = self._shape([start, between(start, end, share)], width, colour)
        across, down = (2 * share * (b - a) * self.scale for a, b in zip(start, end, strict=True))
        for count in range(gaps + 1):
            self.stamp_pixel(sprite, left + round(count * across), top + round(count * down))

    def _shape(self, points: Sequence[XY], width: float, colour: Colour) -> tuple[Sprite, int, int]:
        """Its sprite, which is the same wherever it lies, and the pixel at which to stamp it."""
        fine = self.scale * FINE
        left, top = round(points[0][0] * fine) // FINE, round(points[0][1] * fine) // FINE
        across, down = left * FINE, top * FINE
        local = [(round(x * fine) - across, round(y * fine) - down) for x, y in points]
        return _shape(tuple(local), round(width * fine), colour), left, top


@sprites
def _shape(points: tuple[tuple[int, int], ...], stroke: int, colour: Colour) -> Sprite:
    """A line with round ends or, with no stroke, a filled polygon."""
    span = Box.around(points).grown(stroke // 2 + 1)
    left, top, right, bottom = (int(edge // FINE) for edge in span)
    mask = Image.new("L", ((right + 1 - left) * FINE, (bottom + 1 - top) * FINE))
    pen, placed = ImageDraw.Draw(mask), [(x - left * FINE, y - top * FINE) for x, y in points]
    if stroke:
        pen.line(placed, 255, stroke)
        for point in placed:
            pen.circle(point, (stroke - 1) / 2, 255)
    else:
        pen.polygon(placed, 255)
    return Sprite.coloured(mask.reduce(FINE), colour, -left, -top)


@sprites
def _plate(width: int, height: int, radius: int, colour: Colour) -> Sprite:
    """A rectangle with round corners."""
    mask = Image.new("L", (width * FINE, height * FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius, 255)
    return Sprite.coloured(mask.reduce(FINE), colour)
