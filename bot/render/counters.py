"""The images of tokens."""

import math
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw

from bot.engine.pictures import Ink
from bot.render import bodies, silhouettes
from bot.render.canvas import FINE
from bot.render.geometry import XY, Box, arc, band, step
from bot.render.palette import BAD, BLACK, DRIVE, SPACE, WHITE, WRECK, Colour, colour_of, health_colour, mix
from bot.render.silhouettes import Half, warship, whole
from bot.render.sprites import Sprite, sprites

HALO = 1.25  # radii
_MIDDLE = (0, 0)


class _Stencil:
    """Draws shapes of unit radius, turned to a heading."""

    def __init__(self, pixels: int, heading: int, ink: Ink, ghost: bool) -> None:
        self.ink, self.colour, self.ghost = ink, colour_of(ink), ghost
        side = 2 * math.ceil(pixels * HALO + 2) * FINE
        self._image = Image.new("RGBa", (side, side))
        self._pen = ImageDraw.Draw(self._image)
        self._radius = pixels * FINE
        self._sin, self._cos = math.sin(math.radians(heading)), math.cos(math.radians(heading))

    def fill(self, shape: Sequence[XY], colour: Colour, opacity: int = 255) -> None:
        self._pen.polygon(self._placed(shape), (*mix(BLACK, colour, opacity / 255), opacity))

    def outline(self, shape: Sequence[XY], colour: Colour, width: float) -> None:
        corners, stroke = self._placed(shape), round(width * self._radius)
        self._pen.line([*corners, corners[0]], colour, stroke)
        for corner in corners:
            self._pen.circle(corner, max(0, stroke / 2 - 1), colour)

    def plate(self, shape: Sequence[XY], colour: Colour) -> None:
        """A solid shape with a dark edge, or a ghost's hollow one."""
        if self.ghost:
            self.fill(shape, colour, 60)
            self.outline(shape, mix(colour, WHITE, 0.25), 0.09)
        else:
            self.outline(shape, SPACE, 0.17)
            self.fill(shape, colour)

    def hull(self, half: Half, size: float = 1, at: XY = _MIDDLE) -> None:
        """Lit from port, with a bright bow and a burning drive."""

        def placed(shape: Sequence[XY]) -> list[XY]:
            return [(at[0] + x * size, at[1] + y * size) for x, y in shape]

        self.plate(placed(whole(half)), self.colour)
        if not self.ghost:
            stern = half[-1][1]
            self.fill(placed(half), mix(self.colour, BLACK, 0.24))
            self.fill(placed(whole(((0, -0.84), (0.075, -0.5), (0, -0.3)))), WHITE)
            self.fill(placed([(-0.11, stern), (0.11, stern), (0, stern + 0.3)]), DRIVE)

    def sprite(self) -> Sprite:
        return Sprite.centred(self._image.reduce(FINE))

    def _placed(self, shape: Sequence[XY]) -> list[XY]:
        middle, sin, cos = self._image.width / 2, self._sin * self._radius, self._cos * self._radius
        return [(middle + x * cos - y * sin, middle + x * sin + y * cos) for x, y in shape]


def _circle(radius: float) -> list[XY]:
    return [step(_MIDDLE, bearing, radius) for bearing in range(0, 360, 6)]


def _ship(stencil: _Stencil) -> None:
    stencil.hull(warship(stencil.ink))


def _civilian(stencil: _Stencil) -> None:
    """A tug in its side's shape, hauling containers."""
    stencil.plate(Box(-0.07, -0.3, 0.07, 0.92).corners, stencil.colour)
    for x, shade in ((-0.25, 0), (0.25, 0.24)):
        for y in (0.02, 0.36, 0.7):
            stencil.plate(Box.at((x, y), 0.38, 0.25).corners, mix(stencil.colour, BLACK, shade))
    stencil.hull(warship(stencil.ink), 0.5, (0, -0.56))


def _base(stencil: _Stencil) -> None:
    for bearing in range(0, 360, 60):
        stencil.plate(band(_MIDDLE, 0.5, 0.98, bearing - 11, 22), mix(stencil.colour, BLACK, 0.24))
    stencil.plate(_circle(0.74), stencil.colour)
    stencil.fill(_circle(0.56), SPACE)
    stencil.hull(warship(stencil.ink), 0.48)


def _fighters(stencil: _Stencil) -> None:
    for at in ((0, -0.48), (-0.52, 0.36), (0.52, 0.36)):
        stencil.hull(warship(stencil.ink), 0.5, at)


def _seeker(stencil: _Stencil) -> None:
    """A comet, which nobody takes for a ship."""
    stencil.plate([*arc((0, -0.36), 0.6, -110, 220), (0, 1.1)], stencil.colour)
    stencil.fill(arc((0, -0.4), 0.32), WHITE)


def _marker(stencil: _Stencil) -> None:
    stencil.plate(whole(silhouettes.DIAMOND), stencil.colour)
    stencil.fill([(x * 0.6, y * 0.6) for x, y in whole(silhouettes.DIAMOND)], SPACE)
    stencil.fill(_circle(0.2), stencil.colour)


def _asteroid(stencil: _Stencil) -> None:
    """A side's asteroid is a ship, so carries that side's shape, which shows its facing."""
    stencil.plate(bodies.crag(0), stencil.colour)
    if not stencil.ghost:
        for shape, colour in bodies.rock_faces(0):
            stencil.fill([(x * 0.88, y * 0.88) for x, y in shape], colour)
    if isinstance(stencil.ink, int):
        stencil.hull(warship(stencil.ink), 0.66)


def _wreck(stencil: _Stencil) -> None:
    for shard in silhouettes.WRECKAGE:
        stencil.plate(shard, mix(stencil.colour, WRECK, 0.7))


def _star(stencil: _Stencil) -> None:
    stencil.plate([step(_MIDDLE, 22.5 * ray, 0.68 if ray % 2 else 1) for ray in range(16)], stencil.colour)
    if not stencil.ghost:
        stencil.fill(_circle(0.4), mix(stencil.colour, WHITE, 0.7))


_PAINTERS: dict[str, Callable[[_Stencil], None]] = {
    "ship": _ship,
    "civilian": _civilian,
    "base": _base,
    "fighters": _fighters,
    "seeker": _seeker,
    "marker": _marker,
    "asteroid": _asteroid,
    "wreck": _wreck,
    "star": _star,
    "fleet": _ship,
}


@sprites
def counter(
    kind: str, ink: Ink, pixels: int, heading: int = 0, halo: Ink | None = None, ghost: bool = False
) -> Sprite:
    """A token whose radius is `pixels`."""
    stencil = _Stencil(pixels, heading, ink, ghost)
    if halo is not None:
        stencil.fill(_circle(HALO - 0.05), colour_of(halo), 56)
        stencil.outline(_circle(HALO - 0.05), colour_of(halo), 0.11)
    _PAINTERS[kind](stencil)
    return stencil.sprite()


@sprites
def shield_ring(pixels: int, heading: int, shares: tuple[float, ...]) -> Sprite:
    """A weaker shield is thinner as well as redder. One that is down is a gap with a cross in it."""
    stencil, sweep = _Stencil(pixels, heading, "neutral", ghost=False), 360 / len(shares)
    for index, share in enumerate(shares):
        if share:
            shield = band(_MIDDLE, HALO - 0.08 - 0.14 * share, HALO, (index - 0.41) * sweep, 0.82 * sweep)
            stencil.fill(shield, health_colour(share))
        else:
            middle = step(_MIDDLE, index * sweep, HALO - 0.24)
            stencil.fill([step(middle, 45 * (ray + 1), 0.1 if ray % 2 else 0.4) for ray in range(8)], BAD)
    return stencil.sprite()


@sprites
def pile(inks: tuple[Ink, ...], pixels: int) -> Sprite:
    """Several ships in one place: a ring in their sides' colours, to go round their number."""
    stencil, sweep = _Stencil(pixels, 0, "neutral", ghost=False), 360 / len(inks)
    stencil.plate(_circle(1), SPACE)
    for index, ink in enumerate(inks):
        stencil.fill(band(_MIDDLE, 0.72, 1, 180 + index * sweep, sweep), colour_of(ink))
    return stencil.sprite()
