"""What can happen in a boarding. `views/boarding.py` has the words for each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine.events import Fact
from bot.games.fullthrust.model.units import Group, Ship, System


class Melee(NamedTuple):
    """One turn of the fight aboard."""

    rolls: Mapping[str, Sequence[int]]
    dead: frozenset[int]  # boarders, by their place in the list
    marines_lost: int
    parties_used: int
    hull: int


class Crossed(Fact):
    by: Ship | Group
    target: Ship
    means: str
    marines: int
    parties: int
    lost: int = 0
    faces: Sequence[int] = ()


class NoCrossing(Fact):
    ship: Ship
    target: Ship
    reason: str


class Fought(Fact):
    ship: Ship
    melee: Melee
    boarders: int  # that are left
    marines: int


class Stormed(Fact):
    """More Thrust's boarding. Each round is the attacker's dice and the defender's."""

    ship: Ship
    target: Ship
    rounds: Sequence[tuple[Sequence[int], Sequence[int]]]
    won: bool


class Raided(Fact):
    ship: Ship
    target: Ship
    system: System
    faces: Sequence[int]
    wrecked: bool
    returned: bool


class Casualties(Fact):
    """At a threshold."""

    ship: Ship
    needs: int
    faces: Sequence[int]
    marines: int
    boarders: int


class Captured(Fact):
    ship: Ship
