"""What the rules have to tell. A fact is worded as it is noted, so it may hold a unit that will change."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from bot.engine.events import Fact, Seat
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.units import Job, Mount, Seeker, Ship, Unit

Cause = Literal["volleys", "breakdown", "suicide overload", "chain reaction", "heat", "game master"]
Fate = Literal[
    "destroyed",
    "explodes",
    "removed",
    "spent",
    "hits",
    "loses tracking",
    "fades",
    "leaves the map",
    "black hole",
    "planet",
    "atmosphere",
    "pulsar",
    "nebula",
    "barrier",
    "derelict",
    "sublight",
    "edge",
    "acceleration",
    "separation",  # the ways to disengage
    "withdraws",
    "abandoned",  # when its side resigns
    "ship fired",
    "ship left",
    "tractor",
    "second weasel",  # what voids a weasel
]


class ByChance(Fact):
    """Something that a die has decided."""


class Muster(Fact):
    """A side's ships at the start or, with no side, those that arrive later."""

    side: Seat | None
    ships: Sequence[Ship]


class Resigned(Fact):
    side: Seat


class Decided(Fact):
    winners: tuple[Seat, ...]
    by: Literal["resignation", "points", "time", "survival", "destruction"]
    points: Mapping[Seat, int] | None = None
    objectives: Sequence[Ship] = ()


class SpeedsAnnounced(Fact):
    ships: Sequence[Ship]


class LockOn(Fact):
    ship: Ship
    die: int


class Discharged(Fact):
    """The form pays nothing to hold what is in these weapons."""

    ship: Ship
    mounts: Sequence[Mount]


class Refilled(Fact):
    """Its energy form no longer added up."""

    ship: Ship


class Repaired(Fact):
    ship: Ship
    shields: Mapping[int, int]  # boxes, by shield
    jobs: Sequence[Job]


class Moved(Fact):
    ship: Ship
    impulse: int
    to: Hex


class Arrived(Fact):
    """At the hex that it was ordered to go to."""

    ship: Ship


class Endangered(Fact):
    """In a forecast: the ship has gone where it is lost."""

    ship: Ship
    danger: str  # see Lookout.danger


class NewSpeed(Fact):
    ship: Ship
    last_turn: int | None = None  # its speed then, if this is the start of a turn


class Manoeuvre(Fact):
    ship: Ship
    kind: Literal["HET", "braking", "stop"]


class BreakdownRoll(Fact):
    ship: Ship
    cause: Literal["HET", "shock", "web"]
    die: int
    bonus: int
    rating: int


class Fired(Fact):
    """One weapon, before any die is rolled."""

    ship: Ship
    mount: Mount
    target: Unit
    raises_wave: bool
    impulse: int
    mean: float  # the damage that direct fire does on average
    beside: Sequence[Ship]  # those of its own side that the target's explosion would reach


class Launched(Fact):
    ship: Ship
    units: Sequence[Unit]


class Bolt(NamedTuple):
    mount: str
    weapon: str
    die: int  # the total of its dice
    shift: int
    damage: int
    mode: str | None  # as the other side sees it: an overload is one however it was paid for
    dice: int = 1


class Salvo(Fact):
    """All of one ship's direct fire at one target."""

    ship: Ship
    target: Unit
    range: int
    effective: int
    bolts: Sequence[Bolt]
    total: int


class Reached(Fact):
    """A seeker is at its target, before any die is rolled."""

    seeker: Seeker
    target: Unit
    impulse: int


class Impact(Fact):
    seeker: Seeker
    target: Unit
    warhead: int
    shift: int
    die: int | None
    damage: int | None  # None if it flies on
    rule: str = "D6.361"  # of the die, for a drone or plasma


class Shock(Fact):
    ship: Ship
    die: int
    points: int


class ShieldHit(NamedTuple):
    shield: int
    points: int
    reinforced: int
    left: int


class Internals(NamedTuple):
    points: int  # that passed the armour
    totals: Sequence[int]  # of two dice, for each that an asteroid's rock did not stop
    boxes: Sequence[str | None]  # None is the hit that destroys the ship


class Damage(Fact):
    """What one step has done to a ship."""

    ship: Ship
    cause: Cause
    points: int
    shields: Sequence[ShieldHit]
    armour: int
    internals: Sequence[Internals]
    crippled: bool  # by this


class Gone(Fact):
    unit: Unit | None  # None is a large asteroid
    fate: Fate


class Exposed(Fact):
    unit: Unit


class LabRoll(Fact):
    ship: Ship
    seeker: Seeker
    range: int
    die: int
    identified: bool


class Tractor(Fact):
    ship: Ship
    target: Unit | None  # None when it lets go


class AsteroidRoll(Fact):
    unit: Unit
    die: int
    damage: int
    among: str = "asteroids"


class Pulled(Fact):
    """A ship or, with none, a large asteroid."""

    unit: Unit | None
    to: Hex


class WaveRaised(Fact):
    strength: int
    objects: int
    weapons: int


class WaveHit(Fact):
    strength: int
    units: Sequence[Unit]
    turned: Mapping[int, int | None]  # the new facing, by unit


class Near(Fact):
    """A unit or, with none, a gravity wave, and a ship or an asteroid that may be one."""

    unit: Unit | None
    range: int
    to: Unit | Hex


class Joined(Fact):
    """A side is asked at another's stop."""


class Positions(Fact):
    """As a stretch of impulses ends."""

    ships: Sequence[Ship]


class ImpulseReached(Fact):
    impulse: int


class Spoilt(Fact):
    """An order cannot be carried out."""

    ship: Ship
    what: Literal["plot", "fire", "weasel", "order"]
    reasons: Sequence[str]
    stops_play: bool = False  # and so the stop will say why


class Alarm(Fact):
    """Why play stops for a side."""

    side: Seat
    cause: Fact
