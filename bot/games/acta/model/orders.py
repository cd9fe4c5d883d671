"""A ship's secret orders, as they are stored until they are revealed."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from bot.engine.plane import Point
from bot.games.acta.model.house import Location

ActionName = Literal[
    "all hands", "all power", "boost", "blast doors", "tractor", "high energy turn", "intensify",
    "shuttle", "warp", "overload", "reload", "evade", "board", "cloak", "uncloak", "no action",
]  # fmt: skip
Drain = Literal["slow", "phasers only", "one weapon"]
Defence = Literal["spare", "all", "none"]


class Pose(NamedTuple):
    at: Point
    heading: float


class Leg(NamedTuple):
    """Straight ahead (astern if negative), then a turn in degrees, starboard positive."""

    ahead: float
    turn: int = 0


Course = tuple[Leg, ...]


class Path(NamedTuple):
    points: tuple[Point, ...]
    heading: float

    @property
    def end(self) -> Point:
        return self.points[-1]


class Helm(BaseModel, frozen=True):
    """A course as it was plotted, or an aim for which the helm finds one."""

    aim: Literal["course", "close", "avoid", "run", "to"]
    course: Course = ()
    target: int = 0
    point: Point = Point(0, 0)
    may_leave: bool = False


class Special(BaseModel, frozen=True):
    name: ActionName
    drain: Drain | None = None  # None leaves the choice to the referee
    target: int = 0
    marines: int = 0


class Shot(NamedTuple):
    weapon: int
    target: int
    dice: int


class ShipOrders(BaseModel, frozen=True):
    """Whatever is None takes the default."""

    place: Pose | None = None
    helm: Helm | None = None
    special: Special | None = None
    shots: tuple[Shot, ...] | None = None
    priority: int = 0  # the highest goes first
    target: int | None = None  # given with the move, so that its side need not be asked to fire
    # These stand from turn to turn.
    routine: Helm | None = None  # a civilian's course
    drill: Special | None = None  # and its special action
    defence: Defence = "spare"
    repair: Location | None = None

    def standing(self) -> "ShipOrders":
        kept = {name: getattr(self, name) for name in ("defence", "repair", "routine", "drill")}
        return ShipOrders(helm=self.routine, special=self.drill, **kept)


NO_ORDERS = ShipOrders()
ANY_TARGET = 0
