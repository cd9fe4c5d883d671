"""A side's secret orders: each ship's energy form and plan, and the conditions that stop play."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from bot.engine.secrecy import Record, Secret
from bot.games.starfleet.model.equipment.arms import ProbeLoad, Timed
from bot.games.starfleet.model.equipment.devices import Cue, Jump, SphereOrder, StasisOrder, WebOrder
from bot.games.starfleet.model.equipment.scouts import Duty
from bot.games.starfleet.model.hexes import Hex

FireControl = Literal["on", "low", "off"]
ShieldLevel = Literal["full", "minimum", "off"]
Course = Literal["attack", "pursue", "evade", "go to", "straight", "disengage"]

# What stops play, in the words that finish "Stop when ...".
BREAKS = {
    "speed": "an enemy announces a new speed",
    "range": "an enemy comes within {range}",
    "fire": "an enemy fires",
    "launch": "an enemy launches",
    "seeker": "a seeker comes within {seeker}",
    "internals": "my ship takes internals",
    "illegal": "a step or a shot has become impossible",
    "wave": "a gravity wave is 3 hexes off",
    "pull": "the black hole pulls my ship, within 10",
}
# "Once" is once a turn. A "usual" break is that too, but only while it is worth a stop (play/breaks.py).
Often = Literal["usual", "once", "always", "off"]
_USUAL = ("range", "fire", "seeker", "internals", "illegal")
USUAL_STOPS = 2  # in a turn, for all sides together; an order that has become impossible may have one more
RUN_FROM = 10  # hexes to a seeker: turning right round takes most ships about as many
BIG_SEEKER_RANGE = 6  # for the usual break: there is still time to turn away, or to stop and launch a weasel
Answer = Literal["ask", "turn away", "weasel", "carry on"]


class Form(Record):
    """What the player has written on the energy form. The rest is filled in round it."""

    speed: Secret[int | None] = None  # negative in reverse
    changes: Secret[dict[int, int]] = Field(default_factory=dict)  # the new speed, by its first impulse
    arming: Secret[dict[int, Fraction]] = Field(default_factory=dict)  # by mount
    shotguns: Secret[list[int]] = Field(default_factory=list)  # of the plasma tubes that get double
    doubled: Secret[tuple[str, ...]] = ()  # an Orion's engines
    warp_off: Secret[bool] = False  # which makes a cloak cheaper
    discharge: Secret[list[int]] = Field(default_factory=list)
    lines: Secret[dict[str, Fraction]] = Field(default_factory=dict)
    shields: Secret[ShieldLevel | None] = None
    fire_control: Secret[FireControl | None] = None
    # Suggested from the map as the turn opens:
    hide: Secret[bool] = False
    least_speed: Secret[int] = 0  # comes before arming
    cruise: Secret[int] = 0  # comes after it
    safe_speed: Secret[int | None] = None  # overrides both, when the speed that they give would lose the ship
    eccm: Secret[int] = 0
    tends_web: Secret[bool] = False
    duties: Secret[tuple[Duty, ...]] = ()  # of its scout channels
    braced: Secret[dict[int, int]] = Field(default_factory=dict)  # what coming waves will do, by shield
    threatened: Secret[int] = 1  # the shield that gets what is left


class Shot(Record):
    """Each weapon fires on the first impulse that it can, once the conditions are met."""

    mounts: Secret[list[int]] = Field(default_factory=list)
    target: Secret[int | None] = None  # None is the ship's usual target
    range: Secret[int | None] = None
    impulse: Secret[int | None] = None
    mode: Secret[str | None] = None
    reserve: Secret[Fraction | None] = None
    facing: Secret[int | None] = None  # of a seeker at launch


class Plan(Record):
    # These stand from turn to turn:
    course: Secret[Course] = "attack"
    about: Secret[int | None] = None  # the unit that it pursues or evades
    goal: Secret[Hex | None] = None
    target: Secret[int | None] = None
    at_will: Secret[bool] = True
    hide: Secret[bool] = False  # the player has ordered it to stay hidden
    defend: Secret[bool] = True  # phasers fire at seekers that are about to hit
    absorb: Secret[bool] = True  # batteries reinforce a shield that would be pierced
    on_seeker: Secret[Answer] = "ask"
    hold_for: Secret[int | None] = None  # the range at which its direct weapons fire at will
    tractor: Secret[int | None] = None
    bid: Secret[int | None] = None  # the most energy for that hold in a turn; None is all that it has
    resist: Secret[int | None] = None  # the most negative tractor; None is its unused tractor power
    uim: Secret[bool | None] = None  # None uses it for overloads
    probe: Secret[ProbeLoad | None] = None  # that it is arming
    lab_range: Secret[int] = 3
    repair: Secret[str | None] = None
    repair_as: Secret[str | None] = None
    lose_first: Secret[list[int]] = Field(default_factory=list)
    esg_at_will: Secret[bool] = True
    web: Secret[WebOrder | None] = None
    duties: Secret[tuple[Duty, ...] | None] = None  # of its scout channels; None leaves them to the form
    aegis_range: Secret[int] = 4
    nonviolent: Secret[bool] = False
    # These last for the turn:
    drop_warp: Secret[bool] = False
    cloak: Secret[Cue | None] = None
    uncloak: Secret[Cue | None] = None
    spheres: Secret[tuple[SphereOrder, ...]] = ()
    stasis: Secret[tuple[StasisOrder, ...]] = ()
    jump: Secret[Jump | None] = None
    steps: Secret[dict[int, str]] = Field(default_factory=dict)  # by impulse
    reckless: Secret[bool] = False  # the player has confirmed a course that loses the ship
    shots: Secret[list[Shot]] = Field(default_factory=list)
    stop_on: Secret[int | None] = None  # the impulse on which emergency deceleration is announced
    timed: Secret[list[Timed]] = Field(default_factory=list)
    rotate: Secret[str | None] = None  # the direction in which it moves the unit that it holds
    weasel_on: Secret[int | None] = None

    def end_turn(self) -> None:
        self.timed, self.rotate = [], None
        self.steps, self.shots, self.reckless, self.stop_on, self.weasel_on = {}, [], False, None, None


class Standing(Record):
    """Orders for a whole side."""

    breaks: Secret[dict[str, Often]] = Field(default_factory=dict)  # those that differ from the default
    spent: Secret[list[str]] = Field(default_factory=list)  # have stopped play this turn
    range: Secret[int] = 8
    seeker: Secret[int] = 3
    impulse: Secret[int | None] = None
    ties: Secret[Literal["left", "right"]] = "left"  # which way its seekers go, when both are as good
    why: Secret[list[str]] = Field(default_factory=list)  # Markdown: what stopped play this time

    def often(self, kind: str) -> Often:
        return self.breaks.get(kind) or ("usual" if kind in _USUAL else "off")

    def is_set(self, kind: str) -> bool:
        """By hand."""
        return self.often(kind) in ("once", "always")

    def watches(self, kind: str) -> bool:
        return self.often(kind) == "always" or (self.often(kind) != "off" and kind not in self.spent)

    def wording(self, kind: str) -> str:
        if kind == "seeker" and self.often(kind) == "usual":
            return f"a big seeker comes within {BIG_SEEKER_RANGE}"
        return BREAKS[kind].format(range=self.range, seeker=self.seeker)
