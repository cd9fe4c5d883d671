"""Cloaks, ESGs, webs, stasis and displacement: what is on the map, and what has been ordered."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.engine.events import Seat
from bot.engine.numbers import Exact
from bot.engine.secrecy import Public, Record, Secret, ShownAs
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.hexes import Hex

FADED = 6  # the stage of a fade at which a ship is wholly cloaked (G13.14)
STRONGEST_WEB, LONGEST_WEB = 35, 30
SEEKERS = 0  # as an order's target: whichever enemy seeker comes within reach
AWAY = -1  # as a direction: from the nearest threat


class Cue(NamedTuple):
    """When an order is carried out: on the first impulse of this turn that meets all of its conditions."""

    impulse: int | None = None
    range: int | None = None
    seeker: int | None = None  # the range of an enemy seeker
    after_firing: bool = False

    @property
    def at_once(self) -> bool:
        """On impulse 1, whatever happens."""
        return self in (Cue(), Cue(1))


class Cloak(Record):
    on: Public[bool] = False
    fade: Public[int] = 0  # from 0, in plain sight, to FADED
    # The last turn in which it was paid for, switched on and switched off:
    paid: Public[int] = 0
    raised: Public[int] = 0
    lowered: Public[int] = 0
    locks: Public[list[int]] = Field(default_factory=list)  # enemy ships and torpedoes that have a lock-on
    numbers: Public[dict[int, int]] = Field(default_factory=dict)  # what each needed when it last rolled


def _once_formed(field: str) -> ShownAs:
    return ShownAs(lambda sphere, seat: getattr(sphere, field) if sphere.state == "up" else 0)


class Sphere(Record):
    """One ESG's field."""

    state: Public[Literal["announced", "up", "resting"]]
    until: Public[int]  # the clock at which it forms, falls, or can be announced again
    radius: Annotated[int, _once_formed("radius")] = 0
    strength: Annotated[int, _once_formed("strength")] = 0
    energy: Secret[int | None] = None  # to be released from a capacitor; None is all that it can
    ordered: Secret[bool] = False  # one that was not drops before it can strike a friend


class SphereOrder(NamedTuple):
    mount: int
    cue: Cue
    radius: int | None  # None drops the field
    energy: int | None = None


class Web(Record):
    side: Public[Seat]  # nobody's, if the scenario laid it
    hexes: Public[list[Hex]]
    energy: Public[Exact] = NONE
    layer: Public[int | None] = None  # the ship that is still laying it
    centre: Public[Hex | None] = None  # of a ring that a stopped ship spins round itself
    fixed: Public[bool] = False  # it needs no anchors: a ring, or one that the scenario laid
    idle: Public[int] = 0  # turns at strength 0

    @property
    def strength(self) -> int:
        return min(STRONGEST_WEB, self.energy // len(self.hexes))


class WebOrder(NamedTuple):
    cue: Cue
    ring: bool = False
    spun: int = 0  # hexes of the ring so far


class Hold(Record):
    """A unit in a ship's stasis field."""

    mount: Public[int]
    target: Public[int]
    turns: Public[int] = 1  # in which it has been paid for


class StasisOrder(NamedTuple):
    target: int
    cue: Cue
    release: bool = False  # of all that the ship holds


class Jump(NamedTuple):
    """An order to displace a unit. A ship that displaces itself chooses where to."""

    target: int
    cue: Cue
    direction: int = 0
    hexes: int = 0
    declared: bool = False
