"""What happens on a star map. The views say who is told of each."""

from collections.abc import Mapping, Sequence
from typing import Literal

from bot.engine.events import Fact, Seat
from bot.games.starmap.model.state import Contact
from bot.games.starmap.model.units import Fleet, Ship

Account = Literal["income", "plunder", "building", "repairs", "rearming", "refits", "sales", "the umpire"]
Gain = Literal["built", "prize", "the umpire"]
Loss = Literal["battle", "prize", "cut off", "unmasked", "sold", "disbanded", "the umpire"]
Settling = Literal["odds", "consent", "unfinished"]
Obstacle = Literal["no base", "enemy", "no points", "no room"]
Foil = Literal["met the enemy", "no warship", "no enemy's", "battle", "raided"]


class Paid(Fact):
    """Every change to a treasury is one of these."""

    side: Seat
    points: int  # into it
    account: Account


class Gained(Fact):
    """Every ship that joins a side is one of these."""

    ship: Ship
    how: Gain
    taken_from: Seat = ""


class Lost(Fact):
    """Every ship that leaves a side is one of these."""

    ship: Ship
    how: Loss


class Moved(Fact):
    fleet: Fleet


class Intercepted(Fact):
    fleet: Fleet
    by: Seat


class Evaded(Fact):
    side: Seat
    at: int
    roll: int | None  # None if nobody gave chase
    escaped: bool


class FellBack(Fact):
    fleet: Fleet
    at: int  # where it was


class Overran(Fact):
    """A decoy or a freighter that had no warship with it."""

    ship: Ship
    by: Sequence[Seat]


class StoodOff(Fact):
    at: int
    sides: Sequence[Seat]


class Met(Fact):
    contact: Contact


class RaidFoiled(Fact):
    fleet: Fleet
    why: Foil


class Rolled(Fact):
    contact: Contact
    why: Settling
    strengths: Mapping[Seat, int]
    faces: Mapping[Seat, int]
    damage: Mapping[Seat, int]


class Settled(Fact):
    contact: Contact


class Plundered(Fact):
    contact: Contact
    points: int


class Claimed(Fact):
    at: int
    side: Seat
    former: Seat


class Serviced(Fact):
    ship: Ship
    done: Sequence[Account]


class Undone(Fact):
    """A build or a yard's work that could not be done, and was not paid for."""

    side: Seat
    name: str
    why: Obstacle


class Scouted(Fact):
    fleet: Fleet
    faces: Sequence[int]
    closely: bool


class Briefed(Fact):
    """A side's own end of the turn."""

    side: Seat
    accounts: Mapping[Account, int]
    moved: Sequence[Fleet]
    built: Sequence[Ship]


class Courted(Fact):
    side: Seat
    by: Seat


class Allied(Fact):
    sides: tuple[Seat, Seat]


class Parted(Fact):
    side: Seat
    former: Seat


class Fell(Fact):
    side: Seat


class Standings(Fact):
    pass


class UnitOrdered(Fact):
    """The answer to an order, which is worded from the orders as they finally stand."""

    unit: int


class BuildsOrdered(Fact):
    side: Seat
