"""What happens in a battle, as data. The facts of an attack and of a boarding are beside their rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.engine.dice import Roll
from bot.engine.events import Fact, Seat
from bot.games.acta.model.design import Trait
from bot.games.acta.model.house import Location
from bot.games.acta.model.orders import ActionName, Course, Drain, Helm, Path, Special
from bot.games.acta.model.state import Debris
from bot.games.acta.model.units import Ship

Rolls = Sequence[Roll]


@dataclass
class Damage:
    """All that one cause has done to a ship."""

    ship: Ship
    shields: int = 0
    hull: int = 0
    criticals: dict[Location, int] = field(default_factory=dict)  # the levels reached
    lost: list[Trait | int] = field(default_factory=list)
    marines: int = 0
    crippled: bool = False
    destroyed: bool = False
    exploded: bool = False
    blast: list["Damage"] = field(default_factory=list)


@dataclass(frozen=True)
class Plot:
    """A ship's move: its orders, with defaults for the rest."""

    ship: Ship
    helm: Helm
    special: Special | None
    drain: Drain | None
    course: Course
    path: Path


class ConvoyOutdated(Fact):
    """The raiders have changed, and the convoy that was chosen against them is no longer legal."""

    fault: str


class Started(Fact):
    debris_rolls: Rolls


class Unasked(Fact):
    """The next step follows with no decision."""


class Deployed(Fact):
    side: Seat


class InitiativeWon(Fact):
    totals: Mapping[Seat, int]  # none in turn 1
    rolls: Rolls


class Declared(Fact):
    """A special action. `failure` is what came of a failed check."""

    ship: Ship
    action: ActionName
    failure: Damage | None
    rolls: Rolls


class Thwarted(Fact):
    """A special action that was legal when it was ordered, and is not when its time comes."""

    ship: Ship
    action: ActionName
    stage: Literal["use", "finish"]
    reason: str


class Steered(Fact):
    """Where a course has taken a ship, before anything on the way is rolled for."""

    plot: Plot
    asteroids: Sequence[Debris]


class MetAsteroids(Fact):
    ship: Ship
    damage: Damage | None
    rolls: Rolls


class Moved(Fact):
    ship: Ship
    course: Course


class CiviliansMoved(Fact):
    """Those that did nothing else."""

    ships: Sequence[Ship]


class Left(Fact):
    ship: Ship
    by: Literal["edge", "warp"]


class OutOfReach(Fact):
    """Of transporters or a tractor beam, at the end of the move."""

    ship: Ship
    action: ActionName
    target: Ship
    gap: float


class Tractored(Fact):
    ship: Ship
    target: Ship
    held: bool
    rolls: Rolls


class ShotLost(Fact):
    """An ordered shot that could not be made after all."""

    ship: Ship
    weapon: int
    target: Ship
    reason: str


class HeldFire(Fact):
    ships: Sequence[Ship]


class Repaired(Fact):
    ship: Ship
    tracks: Sequence[Location]
    rolls: Rolls


class Worsened(Fact):
    damage: Damage
    cause: Literal["escalation", "correction"]
    rolls: Rolls


class Caught(Fact):
    """By the reinforcements."""

    ships: Sequence[Ship]


class Resigned(Fact):
    side: Seat
    withdrawn: Sequence[Ship]
    abandoned: Sequence[Ship]  # adrift: a civilian is taken, and a warship is lost
