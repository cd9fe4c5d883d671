"""What the referee and an umpire can ask of a star map, besides orders. An umpire's are told in public."""

from pydantic import BaseModel

from bot.engine.actions import Action, Correction
from bot.engine.events import Seat
from bot.engine.theatre import Hull, Wear


class OrderShip(Action, frozen=True):
    """Build a ship of any design. The side may go on building it."""

    hull: Hull
    name: str | None = None
    more: tuple[tuple[Hull, str], ...] = ()  # to build with it, each with its name if it has one


class Fate(BaseModel, frozen=True):
    ship: int
    held_by: Seat | None  # None if it was destroyed
    wear: Wear


class BookBattle(Correction, frozen=True):
    """`unit` is the system. A ship with no fate is as it went in."""

    contact: int
    fates: tuple[Fate, ...] = ()
    finished: bool = False  # if not, the quick roll settles it from there
    agreed: bool = False  # to the quick roll
    winner: Seat | None = None  # a draw goes to the defender


class GrantPoints(Correction, frozen=True):
    """`unit` is the side. A fine takes no more than the side has, and does not say how much that was."""

    points: int


class GrantShip(Correction, frozen=True):
    """`unit` is the ship's name. `DamageUnit`, `RepairUnit` and `RemoveUnit` take `Side: whole name`."""

    side: str
    design: str | Hull  # one of the map's, by name, or any other
    at: str | None = None  # a system; otherwise the side's first base


class RemoveSide(Correction, frozen=True):
    """`unit` is the side. Its ships go, and its systems are nobody's."""


class VoidBattle(Correction, frozen=True):
    """`unit` is the system of a battle that is on, or was fought since the last moves."""
