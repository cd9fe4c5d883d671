"""What the state of any battle holds: its sides, one collection of units, and who is due."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Generic, Literal, TypeVar

from pydantic import Field

from bot.engine.dice import Dice
from bot.engine.events import Fact, Log, Seat
from bot.engine.pictures import Ink
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.secrecy import Public, Record, Secret
from bot.engine.text import checked_name, escape, find, fold, quote, unused_name

LOBBY: Final = "lobby"  # the step before the start
OVER: Final = "over"  # the step after the last
SHIP = "ship"  # the kind of unit that players bring
NOBODY: Seat = ""

Place = tuple[float, float]  # a game narrows it to its own point or hex


class Unit(Record):
    """Anything that has a place on the map: a ship, small craft, a seeker, a mine or a counter."""

    kind: Public[str]
    id: Public[int]
    name: Public[str]  # empty for ordnance that no order can name
    side: Public[Seat]  # that gives it orders now
    at: Public[Place]

    @property
    def shown(self) -> str:
        """Its name in Markdown."""
        return escape(self.name)

    @property
    def in_play(self) -> bool:
        """It is in the battle, or is still to arrive."""
        return True

    @property
    def system_count(self) -> int:
        """Its weapons and other systems, which count towards the battle's size."""
        return 0

    def belongs_to(self, seat: Seat | None) -> bool:
        return self.side == seat


class Counter(Unit):
    """Placed by the game master. It has no rules."""

    kind: Public[Literal["counter"]] = "counter"
    facing: Public[int | None] = None


class Side(Record):
    name: Public[Seat]
    ready_made: Public[bool] = False  # it still has the scenario's own ships
    playing: Public[bool] = True
    resigned: Public[bool] = False
    spares: Secret[tuple[Seat, ...]] = ()  # the sides that its defaults leave alone: see orders/truces.py

    def belongs_to(self, seat: Seat | None) -> bool:
        return self.name == seat


U = TypeVar("U", bound=Unit)
UnitT = TypeVar("UnitT", bound=Unit)
SideT = TypeVar("SideT", bound=Side)


def numbered(typed: str) -> int | None:
    """The id in `#3`."""
    number = re.fullmatch(r"# ?([0-9]{1,6})", fold(typed))
    return int(number[1]) if number else None


def find_unit(typed: str, among: Iterable[U], what: str = "ship") -> U:
    """By its number (`#3`), its name or the start of its name. A name may be in quotes."""
    units, number = list(among), numbered(typed)
    if unit := next((unit for unit in units if unit.id == number), None):
        return unit
    names = {unit.name: unit for unit in units if unit.name}
    if typed in names:
        return names[typed]
    if fold(typed) not in map(fold, names):
        if number is not None:
            raise Unreadable(f"There is no {what} {quote(typed)}. `/game status` lists their numbers.")
        typed = re.sub(r'^"(.+)"$', r"\1", fold(typed)) if fold(typed).startswith('"') else typed
    return find(typed, names, what)


def find_target(typed: str, among: Sequence[U], seat: Seat) -> U:
    """A friend is found too, for the rules to allow or refuse. For an unknown name, only enemies are offered."""
    try:
        return find_unit(typed, among)
    except Unreadable:
        return find_unit(typed, (unit for unit in among if unit.side != seat), "enemy ship")


class Battle(Record, Generic[UnitT, SideT]):
    title: Public[str]
    sides: Public[dict[Seat, SideT]]
    units: Public[dict[int, UnitT]] = Field(default_factory=dict)
    last_id: Public[int] = 0
    turn: Public[int] = 0
    step: Public[str] = LOBBY
    due: Public[list[Seat]] = Field(default_factory=list)
    secret_fleets: Public[bool] = False  # in a campaign, until the start

    @property
    def last_turn(self) -> int:
        """0 in a game that has no limit."""
        return 0

    @property
    def this_turn(self) -> str:
        return f"Turn {self.turn} of {self.last_turn}" if self.last_turn else f"Turn {self.turn}"

    @property
    def how_to_add(self) -> str:
        """The command that brings a ship to this battle."""
        return "`/campaign field`" if self.secret_fleets else "`/fleet add`"

    @property
    def unresigned(self) -> list[Seat]:
        """Of the sides that play."""
        return [name for name, side in self.sides.items() if side.playing and not side.resigned]

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def unnamed_id(self) -> int:
        """Below zero, for what no order names, so that the numbers that players type stay small."""
        return min([0, *self.units]) - 1

    def free_name(self, wanted: str) -> str:
        return unused_name(checked_name(wanted), (unit.name for unit in self.units.values()))

    def every(self, kind: type[U]) -> list[U]:
        """The units of exactly that class, in the order in which they came."""
        units: Iterable[Any] = self.units.values()
        return [unit for unit in units if type(unit) is kind]

    def get(self, kind: type[U], number: int | None) -> U | None:
        unit = None if number is None else self.units.get(number)
        return unit if type(unit) is kind else None

    def ships_of(self, seat: Seat | None) -> list[UnitT]:
        """In play or not."""
        return [unit for unit in self.units.values() if unit.side == seat and unit.kind == SHIP]

    def nameable(self) -> list[UnitT]:
        """What an order can name. A ship that is gone can still be asked about."""
        return [unit for unit in self.units.values() if unit.name and (unit.kind == SHIP or unit.in_play)]

    def named(self, typed: str, what: str = "ship") -> UnitT:
        return find_unit(typed, self.nameable(), what)

    def own(self, typed: str, seat: Seat) -> UnitT:
        """A whole name or a number finds any unit. The start of a name is looked for among the side's ships."""
        number, wanted = numbered(typed), fold(typed)
        if number is not None and number in self.units:
            unit = self.units[number]
        else:
            exact = [unit for unit in self.nameable() if fold(unit.name) == wanted]
            unit = find_unit(typed, exact or self.ships_of(seat), "ship of yours")
        if unit.side != seat:
            raise Illegal(f"{unit.shown} belongs to {unit.side or 'nobody'}. You give orders for {seat}.")
        return unit

    def side_named(self, typed: str) -> Seat:
        return find(typed, {name: name for name in self.unresigned}, "side")

    def side_number(self, seat: Seat) -> int:
        """Its place in the scenario. A game that drops its empty sides has to keep that."""
        return list(self.sides).index(seat)

    def ink(self, seat: Seat | None) -> Ink:
        return self.side_number(seat) if seat in self.sides else "neutral"

    @property
    def legend(self) -> tuple[str, ...]:
        """For a `Scene`."""
        names = {self.side_number(name): name if side.playing else "" for name, side in self.sides.items()}
        return tuple(names.get(number, "") for number in range(max(names) + 1))

    def at_peace(self, seat: Seat) -> tuple[Seat, ...]:
        """The side itself, and those that it has a truce with."""
        return (seat, *self.sides[seat].spares) if seat in self.sides else (seat,)

    def excuse(self, seat: Seat) -> None:
        """Stop waiting for a side."""
        self.due = [other for other in self.due if other != seat]


AnyBattle = Battle[Any, Any]
BattleT = TypeVar("BattleT", bound=AnyBattle)


@dataclass
class Play(Generic[BattleT]):
    """What the rules have to hand while they play."""

    battle: BattleT
    dice: Dice
    log: Log

    def note(self, *facts: Fact) -> None:
        self.log.note(*facts)


PlayT = TypeVar("PlayT", bound=Play[Any])
