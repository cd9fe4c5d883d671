"""A design as it is written in our ship files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, field_validator

from bot.engine.files import FileModel, Name, shipped
from bot.engine.numbers import round_half_up
from bot.engine.secrecy import Public, Record
from bot.games.fullthrust.model.arcs import Arcs

GAME = "fullthrust"
MOST_MASS = 2000
MOST_SYSTEMS = 150
ESCORT_MASS, CRUISER_MASS = 44, 90  # the most of each

SizeClass = Literal["escort", "cruiser", "capital"]
Boxes = Annotated[int, Field(ge=0, le=MOST_MASS)]


def hull_rows(boxes: int, rows: int) -> list[int]:
    """Spare boxes go to the top rows."""
    return [boxes // rows + (row < boxes % rows) for row in range(rows)]


def crew_factors(mass: int, civilian: bool) -> int:
    return -(-mass // (50 if civilian else 20))


class Blueprint(FileModel):
    name: Name
    type: str = Field("", max_length=80)
    mass: int = Field(ge=1, le=MOST_MASS)
    hull: int = Field(ge=1, le=MOST_MASS)
    rows: int = Field(4, ge=3, le=6)
    armour: tuple[Boxes, ...] = Field((), max_length=8)  # innermost layer first
    thrust: int = Field(ge=0, le=20)
    advanced_drive: bool = False
    civilian: bool = False
    beta_arcs: bool = False  # the arcs are turned 30 degrees clockwise
    systems: tuple[Annotated[str, Field(max_length=150)], ...] = Field((), max_length=MOST_SYSTEMS)
    # What the bot leaves to the game master, and the points that it adds.
    others: tuple[Name, ...] = Field((), max_length=MOST_SYSTEMS)
    other_points: int = Field(0, ge=-100_000, le=100_000)

    @field_validator("armour", mode="before")
    @classmethod
    def _one_layer(cls, armour: Any) -> Any:
        return [armour] if isinstance(armour, int) else armour

    @property
    def size_class(self) -> SizeClass:
        return "escort" if self.mass <= ESCORT_MASS else "cruiser" if self.mass <= CRUISER_MASS else "capital"

    @property
    def crew_dots(self) -> list[int]:
        """The hull boxes, counting from 1, that each hold a damage control party."""
        step = -(-self.hull // crew_factors(self.mass, self.civilian))
        return [*range(step, self.hull, step), self.hull]

    def rows_lost(self, damage: int) -> int:
        return sum(damage >= end for end in accumulate(hull_rows(self.hull, self.rows)))


class Mount(Record):
    """One system of a design."""

    kind: Public[str]
    rating: Public[int] = 0  # its class
    arcs: Public[Arcs] = ()
    traits: Public[tuple[str, ...]] = ()
    rounds: Public[int] = 0
    turret: Public[int] = 0  # the number of the turret that houses it
    continuum: Public[bool] = False  # it fights under the option `continuum`


class Cost(NamedTuple):
    mass: float  # a few mounts weigh a half
    points: int


def at_rate(mass: float, points_per_mass: float = 3) -> Cost:
    return Cost(mass, int(mass * points_per_mass + 0.5))


def share(mass: int, percent: float) -> int:
    """Percentages of a ship's MASS round half up, to at least 1."""
    return max(1, round_half_up(Fraction(mass * percent) / 100))


def ftl_mass(drive: Mount, ship_mass: int) -> int:
    """An oversized drive gives its MASS as its class."""
    return drive.rating or share(ship_mass, 10)


@dataclass(frozen=True)
class Frame:
    """The ship that a system is fitted to."""

    mass: int
    mounts: tuple[Mount, ...]
    hull: int = 0
    rows: int = 4
    armour: tuple[int, ...] = ()
    housed: Mapping[int, float] = field(default_factory=dict)  # the MASS inside each turret
    civilian: bool = False

    def has(self, kind: str, trait: str = "") -> bool:
        return any(mount.kind == kind and trait in ("", *mount.traits) for mount in self.mounts)

    def count(self, kind: str) -> int:
        return sum(mount.kind == kind for mount in self.mounts)

    @property
    def ftl_mass(self) -> int:
        return sum(ftl_mass(mount, self.mass) for mount in self.mounts if mount.kind == "ftl")


@cache
def stock_blueprints() -> dict[str, Blueprint]:
    """Our own designs, by name."""
    ships = (ship for _, fleet in shipped("ships", GAME) for ship in fleet["ships"])
    return {ship["name"]: Blueprint.model_validate(ship) for ship in ships}
