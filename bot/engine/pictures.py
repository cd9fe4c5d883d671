"""What to draw, as data. Games describe pictures; `bot.render` draws them. Text is plain, not Markdown."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.engine.plane import Point

LONGEST_ALT = 1000

# A number is a side's place in its scenario, which sets its colour and the shape of its ships.
Ink = (
    int | Literal["neutral", "hazard", "energy", "plasma", "stasis", "rock", "dust", "planet", "sun", "void"]
)
TokenKind = Literal[
    "ship", "civilian", "base", "fighters", "seeker", "marker", "asteroid", "wreck", "star", "fleet"
]


class Drawn(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Table(Drawn):
    """An open table, from (0, 0) at the bottom left."""

    width: float = Field(gt=0, le=1000)
    height: float = Field(gt=0, le=1000)
    unit: str


class HexMap(Drawn):
    """Numbered hexes, placed by `plane.hex_centre`."""

    columns: int = Field(ge=1, le=99)
    rows: int = Field(ge=1, le=99)


class StarField(Drawn):
    """A campaign's map, with no grid or scale: only the lanes between its stars matter."""

    stars: Literal[True] = True


class Token(Drawn):
    """A unit or counter. Those in one place are drawn as a stack, with a callout that lists them."""

    at: Point
    ink: Ink
    kind: TokenKind = "ship"
    heading: float | None = None
    size: Literal["small", "medium", "large"] = "medium"
    name: str = ""
    number: int | None = None  # stands in for a name that the font cannot draw
    note: str = ""  # under the name: speed, or state
    brief: str = ""  # its course and speed in a few letters, which even the most crowded map shows
    drift: Point | None = None  # where it will coast to, if that is not straight ahead
    shields: tuple[float, ...] = Field((), max_length=6)  # the share left of each, clockwise from the bow
    health: float | None = None  # the share that is left, 0 to 1
    halo: Ink | None = None  # a ring round it: bobbled, charged, a prize
    ghost: bool = False  # where it will be, if an order is carried out
    count: int = 1  # the ships in a fleet


class Line(Drawn):
    points: tuple[Point, ...]
    ink: Ink
    kind: Literal["trail", "plot", "hit", "miss", "lane", "journey"]
    label: str = ""


class Area(Drawn):
    """A template, zone or piece of terrain."""

    ink: Ink
    fill: Literal["none", "faint", "solid"] = "faint"
    label: str = ""
    in_focus: bool = False  # a cropped map keeps all of it in the frame
    fixed: bool = False  # the same on every map of the battle, so it is drawn once, with the ground


class Circle(Area):
    centre: Point
    radius: float


class Sector(Area):
    apex: Point
    radius: float
    bearing: float
    width: float  # degrees, centred on the bearing
    inner_radius: float = 0


class Polygon(Area):
    corners: tuple[Point, ...]


class Hexes(Area):
    """Whole hexes, outlined as one region."""

    hexes: tuple[tuple[int, int], ...]


class Scene(Drawn):
    """A map. Unless `whole`, it is cropped to its tokens, its lines and the areas in focus."""

    title: str
    alt: str
    ground: Table | HexMap | StarField
    sides: tuple[str, ...]  # the legend, in ink order; an empty name is left out
    tokens: tuple[Token, ...] = ()
    lines: tuple[Line, ...] = ()
    areas: tuple[Circle | Sector | Polygon | Hexes, ...] = ()
    whole: bool = False


class Track(Drawn):
    """A row of boxes that are crossed off from the left."""

    label: str
    boxes: int
    lost: int = 0
    marks: dict[int, str] = {}  # one or two characters in a box, by its index


class System(Drawn):
    name: str
    note: str = ""
    state: Literal["working", "damaged", "lost", "spent"] = "working"
    arcs: tuple[tuple[float, float], ...] = ()  # each from one bearing off the bow clockwise to another


class Section(Drawn):
    heading: str
    tracks: tuple[Track, ...] = ()
    systems: tuple[System, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()  # text in columns


class Sheet(Drawn):
    """A ship's damage sheet, or any other page of boxes and figures."""

    title: str
    subtitle: str
    alt: str
    ink: Ink
    sections: tuple[Section, ...]
    number: int | None = None  # stands in for a title that the font cannot draw
    shields: tuple[Track, ...] = ()  # drawn round the ship, clockwise from the bow


class Bar(Drawn):
    label: str
    chance: float
    marked: bool = False


class Chart(Drawn):
    title: str
    alt: str
    bars: tuple[Bar, ...]


Picture = Scene | Sheet | Chart
