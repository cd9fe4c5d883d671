"""Every colour in a picture."""

from functools import lru_cache

from bot.engine.pictures import Ink

Colour = tuple[int, int, int]

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
# Pillow finds a colour in a palette by its top six bits, so those of large areas are multiples of four.
PAGE = (20, 24, 40)
CARD = (34, 42, 62)
RULE = (66, 78, 106)
SPACE = (8, 12, 24)
OFF_TABLE = (4, 4, 8)
GRID = (33, 43, 68)
HEX_NUMBER = (66, 79, 110)
TABLE_EDGE = (104, 124, 168)
TEXT = (236, 240, 248)
QUIET = (158, 171, 196)
GOOD = (98, 220, 140)
WARNING = (255, 190, 70)
BAD = (255, 92, 92)
WRECK = (84, 88, 100)
DRIVE = (255, 240, 200)

# After Okabe and Ito's set for colour-blind readers, brightened for a dark ground.
_SIDES = (
    *((255, 98, 80), (84, 172, 255), (40, 208, 160), (255, 216, 72), (238, 140, 216), (236, 236, 228)),
    *((150, 122, 255), (255, 158, 60), (214, 62, 140), (96, 232, 240), (170, 226, 60), (184, 140, 104)),
)
_THINGS = {
    "neutral": (160, 172, 192),
    "hazard": (255, 150, 52),
    "energy": (110, 232, 255),
    "plasma": (255, 104, 190),
    "stasis": (190, 204, 255),
    "rock": (176, 152, 124),
    "dust": (176, 140, 176),
    "planet": (96, 176, 208),
    "sun": (255, 206, 96),
    "void": (164, 120, 255),
}


def colour_of(ink: Ink) -> Colour:
    return _SIDES[ink % len(_SIDES)] if isinstance(ink, int) else _THINGS[ink]


@lru_cache(maxsize=512)
def mix(start: Colour, end: Colour, share: float) -> Colour:
    (red, green, blue), (r, g, b) = start, end
    return (
        round(red + (r - red) * share),
        round(green + (g - green) * share),
        round(blue + (b - blue) * share),
    )


def text_colour(ink: Ink) -> Colour:
    return _as_text(colour_of(ink))


def _as_text(colour: Colour) -> Colour:
    return mix(colour, WHITE, 0.3)


def health_colour(share: float) -> Colour:
    return GOOD if share > 2 / 3 else WARNING if share > 1 / 3 else BAD


@lru_cache(maxsize=16)
def map_colours(inks: frozenset[Ink]) -> tuple[Colour, ...]:
    """At most 256 colours for a map in these inks: the flat ones, and the steps by which edges fade into space."""
    colours = sorted(map(colour_of, inks))
    shades = [SPACE, PAGE, OFF_TABLE, GRID, mix(CARD, SPACE, 0.6), WHITE, mix(TEXT, SPACE, 0.14), DRIVE, BAD]
    shades += [*_fading(HEX_NUMBER, 7), *_fading(TABLE_EDGE, 8)[:4], *_fading(QUIET, 12)[:7]]
    shades += [*_fading(TEXT, 20)[:16], *_fading(GOOD, 8), *_fading(WARNING, 6)]
    for colour in colours:
        shades += [mix(ground, colour, 0.15) for ground in (SPACE, GRID, HEX_NUMBER)]  # under a faint zone
        shades += [mix(colour, WHITE, 0.75), mix(colour, WRECK, 0.7), mix(colour, BLACK, 0.24)]
        shades += [mix(colour, SPACE, 0.15), mix(colour, SPACE, 0.42), mix(_as_text(colour), SPACE, 0.84)]
    steps = min(24, (256 - len(shades)) // max(1, 2 * len(colours)))
    for colour in colours:
        shades += [*_fading(colour, max(1, steps)), *_fading(_as_text(colour), steps)]
    return tuple(dict.fromkeys(shades))[:256]


def _fading(colour: Colour, steps: int) -> list[Colour]:
    return [mix(colour, SPACE, step / steps) for step in range(steps)]
