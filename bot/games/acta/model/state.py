"""The stored state of a battle."""

import re
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.engine.refusals import Unreadable
from bot.engine.text import escape, find, fold, quote
from bot.games.acta.model.design import Mount, ShipDesign, Trait
from bot.games.acta.model.house import DebrisKind, House, Location
from bot.games.acta.model.orders import NO_ORDERS, ActionName, Drain, Pose, ShipOrders
from bot.games.acta.model.scenario import ConvoyOptions

_SHUTTLE = Mount.model_construct(type="shuttle")


class Loss(NamedTuple):
    """A trait, or a weapon by its index, that is out until its track is repaired below `level`."""

    what: Trait | int
    cause: Location | Literal["crippled"]
    level: int = 0


class ThisTurn(BaseModel):
    moved: bool = False
    attacked: bool = False
    action: ActionName | None = None
    drain: Drain | None = None
    shields_lowered: bool = False
    inches: float = 0
    dice_fired: dict[int, int] = Field(default_factory=dict)  # by weapon
    tractors_used: int = 0
    droned_by: list[int] = Field(default_factory=list)


class Ship(BaseModel):
    number: int
    name: str
    side: Seat  # that brought it
    holder: Seat
    design: ShipDesign
    crew: int
    hull: int
    shields: int
    marines: int
    shuttles: int
    battles: int = 0
    status: Literal["waiting", "on table", "left", "destroyed"] = "waiting"
    at: Point = Point(0, 0)
    heading: float = 0
    trail: tuple[Point, ...] = ()
    criticals: dict[Location, int] = Field(default_factory=dict)
    losses: list[Loss] = Field(default_factory=list)
    unloaded: list[int] = Field(default_factory=list)
    anti_drones_spent: int = 0
    weapons_locked: bool = False
    cloaked_since: int | None = None
    held_by: int | None = None  # in that ship's tractor beam
    now: ThisTurn = Field(default_factory=ThisTurn)

    def __str__(self) -> str:
        """Its name in Markdown."""
        return escape(self.name)

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.heading)

    @property
    def on_table(self) -> bool:
        return self.status == "on table"

    @property
    def civilian(self) -> bool:
        return self.design.civilian

    @property
    def prize(self) -> bool:
        return self.holder != self.side

    @property
    def crippled(self) -> bool:
        return self.hull <= self.design.crippled_at

    @property
    def shielding(self) -> int:
        return 0 if self.now.shields_lowered else self.shields

    @property
    def mounts(self) -> tuple[Mount, ...]:
        """Its weapons, and after them the suicide shuttle in the turn in which it has one out."""
        return (*self.design.weapons, _SHUTTLE) if self.now.action == "shuttle" else self.design.weapons

    def has_lost(self, what: Trait | int) -> bool:
        return bool(self.losses) and any(loss.what == what for loss in self.losses)

    def trait(self, trait: Trait) -> int:
        """Its score in a trait that works: 1 for one that has no score, 0 if it lacks it."""
        score = self.design.traits.get(trait, 0)
        if not score or self.has_lost(trait):
            return 0
        return score - self.anti_drones_spent if trait == "anti-drone" else score

    def weapon_names(self) -> list[str]:
        """Such as `Phaser-1 FH`; twins are lettered."""
        names = [f"{m.type.title()} {m.arc}".removesuffix(" T") for m in self.mounts]
        return [
            f"{name} {chr(ord('a') + names[:index].count(name))}" if names.count(name) > 1 else name
            for index, name in enumerate(names)
        ]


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


class Battle(BaseModel):
    title: str
    sides: tuple[Seat, ...]
    raider: Seat
    convoy: Seat
    options: ConvoyOptions
    house: House
    ships: list[Ship] = Field(default_factory=list)
    ready_made: list[Seat] = Field(default_factory=list)  # sides that have not chosen their own ships
    debris: list[Debris] = Field(default_factory=list)
    counters: dict[str, Point] = Field(default_factory=dict)
    tracers: list[Tracer] = Field(default_factory=list)
    turn: int = 0
    phase: Literal["fleets", "deploy", "move", "fire", "over"] = "fleets"
    initiative: Seat = ""
    # The decision in hand:
    decisions: int = 0
    acting: list[int] = Field(default_factory=list)
    one_ship: bool = False  # only one of the acting ships goes now (strict alternation)
    due: list[Seat] = Field(default_factory=list)
    orders: dict[int, ShipOrders] = Field(default_factory=dict)
    resigned: Seat | None = None

    def ship(self, number: int) -> Ship:
        return next(ship for ship in self.ships if ship.number == number)

    def named(self, typed: str) -> Ship:
        """By its name, the start of its name, or its number as `#3`."""
        if number := re.fullmatch(r"# ?(\d{1,4})", fold(typed), re.ASCII):
            for ship in self.ships:
                if ship.number == int(number[1]):
                    return ship
            raise Unreadable(f"There is no ship {quote(typed)}. `/game status` lists their numbers.")
        return find(typed, {ship.name: ship for ship in self.ships}, "ship")

    def other(self, side: Seat) -> Seat:
        return self.convoy if side == self.raider else self.raider

    def brought_by(self, side: Seat) -> list[Ship]:
        return [ship for ship in self.ships if ship.side == side]

    def in_play(self, side: Seat | None = None) -> list[Ship]:
        return [ship for ship in self.ships if ship.status == "on table" and side in (None, ship.holder)]

    def enemies(self, ship: Ship) -> list[Ship]:
        return self.in_play(self.other(ship.holder))

    def orders_of(self, ship: Ship) -> ShipOrders:
        return self.orders.get(ship.number, NO_ORDERS)

    def draft(self) -> "Battle":
        """The same battle, for trying out orders."""
        return self.model_copy(update={"orders": dict(self.orders)})

    def to_act(self, side: Seat | None) -> list[Ship]:
        """A side's ships in the decision in hand, in the order in which they will go."""
        ships = [ship for ship in self.ships if ship.number in self.acting and ship.holder == side]
        return sorted(ships, key=lambda ship: (-self.orders_of(ship).priority, ship.civilian))

    @property
    def centre(self) -> Point:
        return Point(self.house.table[0] / 2, self.house.table[1] / 2)

    @property
    def size(self) -> str:
        return " × ".join(map(str, self.house.table))

    def margin(self, point: Point) -> float:
        """How far inside the nearest edge; negative off the table."""
        width, height = self.house.table
        return round(min(point.x, point.y, width - point.x, height - point.y), 6)
