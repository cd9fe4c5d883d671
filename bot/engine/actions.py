"""Everything that a seat can ask a game to do. Names are as the player typed them."""

from fractions import Fraction
from typing import Literal

from pydantic import BaseModel

from bot.engine.designs import Design


class Action(BaseModel, frozen=True):
    pass


class AddShips(Action, frozen=True):
    """Before the start. A side's first ships replace its ready-made ones. `name` names a single ship."""

    designs: tuple[Design, ...]
    name: str | None = None
    names: tuple[str, ...] = ()  # or one for each design; an empty one is left to the game
    secretly: bool = False  # from a campaign's roster


class RemoveShip(Action, frozen=True):
    ship: str


class Start(Action, frozen=True):
    """`sides` are those that have players. The `computers` among them first make their purchases."""

    sides: tuple[str, ...]
    computers: tuple[str, ...] = ()


class Orders(Action, frozen=True):
    """One order or several, a line or a semicolon apart. If one is refused, none is entered."""

    text: str


class Ready(Action, frozen=True):
    """Hand in the orders entered so far, with the default ones for the rest.

    This is also what a missed deadline does, so a default never destroys the side's own ship.
    """


class Resign(Action, frozen=True):
    pass


class Arm(Action, frozen=True):
    ship: str
    weapon: str
    energy: Fraction | None = None


class Fire(Action, frozen=True):
    ship: str
    weapon: str
    target: str | None = None
    mode: Literal["overload", "overheat"] | None = None
    reserve: Fraction | None = None
    # A battle measures the rest for itself; the tracker has to be told.
    range: Fraction | None = None
    target_size: int | None = None
    ecm: int | None = None
    eccm: int | None = None
    velocity: int | None = None
    screen: int | None = None
    shield: int | None = None
    shot_down: int | None = None
    system: str | None = None


class RollBobble(Action, frozen=True):
    ship: str | None = None


class SelfBobble(Action, frozen=True):
    ship: str
    turns: int


class Charge(Action, frozen=True):
    """For a weapon that gathers its charge by dice, turn after turn."""

    ship: str
    weapon: str


class Board(Action, frozen=True):
    marines: int
    ship: str | None = None
    target: str | None = None


class NextTurn(Action, frozen=True):
    pass


class Correction(Action, frozen=True):
    """A game master's change to a ship or counter. The game says in public what it did.

    Places, facings and systems are in the game's own words: `24,36` or `1512`; `3` or `D`; `shield 2`.
    """

    unit: str


class MoveUnit(Correction, frozen=True):
    to: str | None = None
    facing: str | None = None
    speed: int | None = None


class DamageUnit(Correction, frozen=True):
    """To the hull unless a system is named."""

    points: int = 1
    system: str | None = None


class RepairUnit(Correction, frozen=True):
    points: int = 1
    system: str | None = None


class AddUnit(Correction, frozen=True):
    """A ship of that design or, with none, a labelled counter that has no rules of its own."""

    at: str
    facing: str | None = None
    side: str | None = None
    design: Design | None = None


class RemoveUnit(Correction, frozen=True):
    pass


class SetValue(Correction, frozen=True):
    """A charge, an amount of ammunition, a timer, or the `side` that holds a ship."""

    what: str
    value: str
