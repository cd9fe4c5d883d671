"""The images of planets, suns, rocks and black holes."""

import math
import random

from PIL import Image, ImageDraw

from bot.render.geometry import XY, step
from bot.render.palette import BLACK, SPACE, WHITE, Colour, colour_of, mix
from bot.render.sprites import Sprite, sprites

_REACH = 1.25  # a body's image reaches this many radii from its middle, to leave room for a glow


def scatter(seed: int) -> random.Random:
    """Chance for decoration, which is the same every time."""
    return random.Random(seed)  # noqa: S311


def crag(seed: int) -> list[XY]:
    chance = scatter(seed)
    return [step((0, 0), at + chance.uniform(-10, 10), chance.uniform(0.8, 1)) for at in range(0, 360, 36)]


def rock_faces(seed: int) -> list[tuple[list[XY], Colour]]:
    """The facets of a rock of unit radius, lit from the top left."""
    rock, rim = colour_of("rock"), crag(seed)
    crown = [(x * 0.58 - 0.1, y * 0.58 - 0.1) for x, y in rim]
    faces = [(rim, mix(rock, BLACK, 0.5))]
    for index, (x, y) in enumerate(rim):
        facet = [rim[index - 1], rim[index], crown[index], crown[index - 1]]
        faces.append((facet, mix(rock, BLACK, 0.36 + 0.24 * (x + y))))
    return [*faces, (crown, mix(rock, BLACK, 0.24))]


class _Easel:
    """Draws shapes of unit radius at twice the size."""

    def __init__(self, pixels: int) -> None:
        self._radius = 2 * pixels
        self.image = Image.new("RGBA", (4 * math.ceil(pixels * _REACH),) * 2)
        self._pen = ImageDraw.Draw(self.image)

    def fill(self, shape: list[XY], colour: Colour, opacity: float = 1) -> None:
        middle = self.image.width / 2
        placed = [(middle + x * self._radius, middle + y * self._radius) for x, y in shape]
        self._pen.polygon(placed, (*colour, round(255 * opacity)))

    def disc(self, radius: float, colour: Colour, opacity: float = 1, at: XY = (0, 0)) -> None:
        self.fill([step(at, bearing, radius) for bearing in range(0, 360, 2)], colour, opacity)

    def sprite(self) -> Sprite:
        return Sprite.centred(self.image.convert("RGBa").reduce(2))


@sprites
def rock(pixels: int, seed: int = 0) -> Sprite:
    easel = _Easel(pixels)
    for shape, colour in rock_faces(seed):
        easel.fill(shape, colour)
    return easel.sprite()


@sprites
def planet(pixels: int) -> Sprite:
    """A banded world in flat tones, which survive a palette of 256 colours as a gradient would not."""
    sea, chance = colour_of("planet"), scatter(4)
    tones = (sea, mix(sea, WHITE, 0.35), sea, mix(sea, (30, 84, 160), 0.4))
    globe, clouds, night, air = (_Easel(pixels) for _ in range(4))
    globe.disc(1, WHITE)
    for belt in range(15):
        height, phase = belt / 6 - 1.4 + chance.uniform(-0.05, 0.05), chance.uniform(0, 6)
        edge = [
            (x / 40, height - x / 150 - (x / 90) ** 2 + math.sin(x / 6 + phase) / 70 + 0.1)
            for x in range(-44, 45)
        ]
        clouds.fill([*edge, (1.2, 1.2), (-1.2, 1.2)], tones[belt % 4])
    night.disc(1.2, SPACE, 0.76)
    for radius, darkness in ((1.26, 0.54), (1.14, 0.28), (1.02, 0)):
        night.disc(radius, SPACE, darkness, at=(-0.34, -0.34))
    air.disc(1.08, sea, 0.14)
    air.disc(1.03, sea, 0.5)
    air.image.paste(Image.alpha_composite(clouds.image, night.image), mask=globe.image)
    return air.sprite()


@sprites
def sun(pixels: int) -> Sprite:
    easel, glow = _Easel(pixels), colour_of("sun")
    for radius, white, opacity in (
        (1.22, 0, 0.1),
        (1.1, 0, 0.25),
        (1, 0, 1),
        (0.86, 0.35, 1),
        (0.62, 0.65, 1),
    ):
        easel.disc(radius, mix(glow, WHITE, white), opacity)
    return easel.sprite()


@sprites
def black_hole(pixels: int) -> Sprite:
    """A shadow in a ring of bent light, with its disc of hot gas seen nearly edge on."""
    easel, glow, fire = _Easel(pixels), colour_of("void"), colour_of("hazard")
    blaze = mix(fire, WHITE, 0.8)
    for radius, colour, opacity in (
        (1.06, glow, 0.18),
        (0.94, glow, 0.4),
        (0.83, mix(glow, fire, 0.55), 0.75),
        (0.74, fire, 1),
        (0.67, blaze, 1),
        (0.61, BLACK, 1),
    ):
        easel.disc(radius, colour, opacity)
    for length, thickness, colour in ((1.24, 0.14, fire), (1.06, 0.06, blaze)):
        lens = [(math.cos(at / 10) * length, math.sin(at / 10) ** 3 * thickness) for at in range(63)]
        easel.fill([(x, y - x * 0.25 + 0.14 - (x / 3) ** 2) for x, y in lens], colour)
    return easel.sprite()
