"""The stored state of a battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.engine.battles import state as shared
from bot.engine.battles.state import find_unit
from bot.engine.dice import Roll
from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.engine.secrecy import Public, Secret
from bot.games.acta.model.house import DebrisKind, House
from bot.games.acta.model.scenario import ConvoyOptions
from bot.games.acta.model.units import Counter, Ship


class Side(shared.Side):
    stops_for_civilians: Secret[bool] = False


class Debris(NamedTuple):
    kind: DebrisKind
    at: Point
    radius: float
    density: int = 0

    def holds(self, point: Point) -> bool:
        return self.at.range_to(point) < self.radius


class Tracer(NamedTuple):
    """One ship's fire at another, for the map."""

    firer: int
    target: int
    damage: int


def in_order(ships: Iterable[Ship]) -> list[Ship]:
    return sorted(ships, key=lambda ship: (-ship.orders.priority, ship.civilian))


class Battle(shared.Battle[Annotated[Ship | Counter, Field(discriminator="kind")], Side]):
    raider: Public[Seat]
    convoy: Public[Seat]
    options: Public[ConvoyOptions]
    house: Public[House]
    debris: Public[list[Debris]] = Field(default_factory=list)
    tracers: Public[list[Tracer]] = Field(default_factory=list)
    initiative: Public[Seat] = ""
    # The decision in hand:
    decisions: Public[int] = 0
    acting: Public[list[int]] = Field(default_factory=list)
    one_ship: Public[bool] = False  # only one of the acting ships goes now (strict alternation)

    @property
    def last_turn(self) -> int:
        return self.options.turns

    @property
    def turns_left(self) -> int:
        """After this one."""
        return self.options.turns - self.turn

    @property
    def ships(self) -> list[Ship]:
        return self.every(Ship)

    @property
    def resigned(self) -> Seat | None:
        return next((name for name, side in self.sides.items() if side.resigned), None)

    def ship(self, number: int) -> Ship:
        ship = self.units[number]
        assert type(ship) is Ship
        return ship

    def ship_named(self, typed: str) -> Ship:
        return find_unit(typed, self.ships)

    def own_ship(self, typed: str, seat: Seat) -> Ship:
        return self.ship_named(f"#{self.own(typed, seat).id}")

    def other(self, side: Seat) -> Seat:
        return self.convoy if side == self.raider else self.raider

    def fleet_of(self, side: Seat) -> list[Ship]:
        """The ships that it brought."""
        return [ship for ship in self.ships if ship.brought_by == side]

    def on_table(self, side: Seat | None = None) -> list[Ship]:
        return [
            ship
            for ship in self.units.values()
            if type(ship) is Ship and ship.status == "on table" and (side is None or ship.side == side)
        ]

    def enemies(self, ship: Ship) -> list[Ship]:
        return self.on_table(self.other(ship.side))

    def to_act(self, side: Seat | None) -> list[Ship]:
        """A side's ships in the decision in hand, in the order in which they will go."""
        acting = set(self.acting)
        return in_order(ship for ship in self.ships if ship.side == side and ship.id in acting)

    @property
    def only_civilians_act(self) -> bool:
        return all(self.ship(number).civilian for number in self.acting)

    def going(self, side: Seat | None) -> list[Ship]:
        return self.to_act(side)[: 1 if self.one_ship else None]

    @property
    def centre(self) -> Point:
        return Point(self.house.table[0] / 2, self.house.table[1] / 2)

    @property
    def size(self) -> str:
        return " × ".join(map(str, self.house.table))

    def inshore(self, point: Point, margin: float = 0) -> Point:
        """The nearest point that is so far inside every edge."""
        width, height = self.house.table
        return Point(min(max(point.x, margin), width - margin), min(max(point.y, margin), height - margin))

    def margin(self, point: Point) -> float:
        """How far inside the nearest edge; negative off the table."""
        width, height = self.house.table
        return round(min(point.x, point.y, width - point.x, height - point.y), 6)


@dataclass
class Play(shared.Play[Battle]):
    def __post_init__(self) -> None:
        self._told = len(self.dice.rolls)

    def rolled(self) -> list[Roll]:
        """The rolls that no fact has carried yet."""
        rolls, self._told = self.dice.rolls[self._told :], len(self.dice.rolls)
        return rolls
