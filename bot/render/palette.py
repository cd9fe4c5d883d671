"""Every colour in a picture."""

from bot.engine.pictures import Ink

Colour = tuple[int, int, int]

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
PAGE = (19, 24, 38)
CARD = (34, 42, 62)
RULE = (66, 78, 106)
SPACE = (8, 12, 24)
OFF_TABLE = (3, 4, 8)
GRID = (33, 43, 68)
HEX_NUMBER = (66, 79, 110)
TABLE_EDGE = (104, 124, 168)
TEXT = (236, 240, 248)
QUIET = (158, 171, 196)
GOOD = (98, 220, 140)
WARNING = (255, 190, 70)
BAD = (255, 92, 92)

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


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def text_colour(ink: Ink) -> Colour:
    return mix(colour_of(ink), WHITE, 0.3)


def health_colour(share: float) -> Colour:
    return GOOD if share > 2 / 3 else WARNING if share > 1 / 3 else BAD
