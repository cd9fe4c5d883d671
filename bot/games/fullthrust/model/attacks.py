"""An attack, from its aim to its hit, and the turn that gathers the hits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.engine.battles.state import Play
from bot.engine.dice import faces_text
from bot.engine.events import Fact
from bot.engine.plane import Point
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Craft, Group, Ship, System

# How damage meets armour: see `damage.absorb`.
Penetration = Literal["normal", "penetrating", "half-penetrating", "piercing", "internal"]

# Point defence has a column for each.
Menace = Literal[
    "fighters",
    "heavy fighters",
    "light fighters",
    "gunboats",
    "heavy gunboats",
    "salvo",
    "missile",
    "heavy missile",
    "bolt",
]

# What spoils a shot's dice: see `protection.spoilt`.
Handicap = Literal["", "cloak", "aft", "aft, superior sensors"]


BOARDERS = "boarders"  # the means of a strike that captures, rather than destroys


class Blow(NamedTuple):
    points: int
    penetration: Penetration


@dataclass(frozen=True)
class Hit:
    rolls: dict[str, Sequence[int]]  # faces, by what they were rolled for
    blows: Sequence[Blow] = field(default_factory=list)
    bobble: int = 0  # turns
    check_at: int = 0  # every system is knocked out on this roll or more
    needles: bool = False  # the system that was aimed at is destroyed
    checks_ftl: bool = False
    pulses: int = 0  # EMP hits, each a check of one system
    troops: int = 0  # that it puts aboard
    mark: int | None = None  # the slot that ordnance was aimed at

    @property
    def damage(self) -> int:
        return sum(blow.points for blow in self.blows)

    @property
    def landed(self) -> bool:
        return bool(self.damage or self.bobble or self.check_at or self.pulses or self.needles or self.troops)

    @property
    def faces(self) -> list[int]:
        return [face for faces in self.rolls.values() for face in faces]

    @property
    def dice_text(self) -> str:
        return "; ".join(f"{what} {faces_text(faces)}" for what, faces in self.rolls.items() if faces)


class Attack(NamedTuple):
    """All that a weapon's dice depend on. The tracker and the calculators make these too."""

    system: System
    range: float  # as the target's defences make it count
    screen: int = 0
    target_mass: int = 1
    options: Options = STANDARD
    advanced: int = 0  # of the screen's levels
    holofield: bool = False  # it scatters beam dice
    handicap: Handicap = ""
    velocity: int = 6  # the target's
    at_system: bool = False  # the firer has named one
    blurred: bool = False  # no system can be picked out
    from_astern: bool = False  # under `rear-attacks`, so it ignores armour


class Shot(NamedTuple):
    """One weapon of one ship, and where it is aimed."""

    battle: Battle
    ship: Ship
    system: System
    target: Ship | None = None
    point: Point | None = None
    at_system: int | None = None

    @property
    def bearing(self) -> float:
        if self.point is None or not self.range:
            return self.ship.heading
        return self.ship.at.bearing_to(self.point)

    @property
    def range(self) -> float:
        return self.ship.at.range_to(self.point or self.ship.at)


class Strike(Fact):
    """A hit that has been rolled. It lands with all the others at the end of its phase."""

    by: Ship | Craft
    source: Point
    means: str  # a weapon's kind, "fighters", or an accident such as "jump"
    target: Ship
    hit: Hit
    shot: Shot | None = None  # for a ship's own fire
    attack: Attack | None = None  # and how that met its target


@dataclass
class Threat:
    """Ordnance or fighters about to attack, and what point defence has scored on them, from where."""

    source: Craft
    menace: Menace | None  # None if nothing can stop it
    victims: list[Ship]
    bystanders: list[Ship] = field(default_factory=list)  # not attacked, but near enough for area defence
    interceptors: list[Group] = field(default_factory=list)
    kills: list[tuple[Point, int]] = field(default_factory=list)

    @property
    def killed(self) -> int:
        return sum(kills for _, kills in self.kills)


@dataclass
class Turn(Play[Battle]):
    strikes: list[Strike] = field(default_factory=list)

    def strike(
        self,
        by: Ship | Craft,
        means: str,
        target: Ship,
        hit: Hit,
        shot: Shot | None = None,
        attack: Attack | None = None,
        source: Point | None = None,
    ) -> None:
        self.strikes.append(Strike(by, source or by.at, means, target, hit, shot, attack))
        self.note(self.strikes[-1])
