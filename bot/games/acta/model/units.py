"""What is on the table: ships, and the game master's counters."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import Field

from bot.engine.battles import state as shared
from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.engine.secrecy import Public, Record, Secret
from bot.games.acta.model.design import Mount, ShipDesign, Trait
from bot.games.acta.model.house import Location
from bot.games.acta.model.orders import NO_ORDERS, ActionName, Drain, Pose, ShipOrders

_SHUTTLE = Mount.model_construct(type="shuttle")


class Loss(NamedTuple):
    """A trait, or a weapon by its index, that is out until its track is repaired below `level`."""

    what: Trait | int
    cause: Location | Literal["crippled"]
    level: int = 0


class ThisTurn(Record):
    moved: Public[bool] = False
    attacked: Public[bool] = False
    action: Public[ActionName | None] = None
    drain: Public[Drain | None] = None
    shields_lowered: Public[bool] = False
    inches: Public[float] = 0
    dice_fired: Public[dict[int, int]] = Field(default_factory=dict)  # by weapon
    tractors_used: Public[int] = 0
    droned_by: Public[list[int]] = Field(default_factory=list)


class Counter(shared.Counter):
    at: Public[Point]


class Ship(shared.Unit):
    kind: Public[Literal["ship"]] = "ship"
    brought_by: Public[Seat]
    design: Public[ShipDesign]
    crew: Public[int]
    hull: Public[int]
    shields: Public[int]
    marines: Public[int]
    shuttles: Public[int]
    battles: Public[int] = 0
    status: Public[Literal["waiting", "on table", "left", "destroyed"]] = "waiting"
    at: Public[Point] = Point(0, 0)
    heading: Public[float] = 0
    trail: Public[tuple[Point, ...]] = ()
    criticals: Public[dict[Location, int]] = Field(default_factory=dict)
    losses: Public[list[Loss]] = Field(default_factory=list)
    unloaded: Public[list[int]] = Field(default_factory=list)
    anti_drones_spent: Public[int] = 0
    weapons_locked: Public[bool] = False
    cloaked_since: Public[int | None] = None
    held_by: Public[int | None] = None  # in that ship's tractor beam
    now: Public[ThisTurn] = Field(default_factory=ThisTurn)
    orders: Secret[ShipOrders] = NO_ORDERS

    @property
    def system_count(self) -> int:
        return len(self.design.weapons)

    @property
    def in_play(self) -> bool:
        return self.status in ("waiting", "on table")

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
        return self.side != self.brought_by

    @property
    def crippled(self) -> bool:
        return self.hull_to_spare <= 0

    @property
    def hull_to_spare(self) -> int:
        """The damage that would cripple it."""
        return self.hull - self.design.crippled_at

    @property
    def shielding(self) -> int:
        return 0 if self.now.shields_lowered else self.shields

    @property
    def mounts(self) -> tuple[Mount, ...]:
        """Its weapons, and after them the suicide shuttle in the turn in which it has one out."""
        return (*self.design.weapons, _SHUTTLE) if self.now.action == "shuttle" else self.design.weapons

    def range_to(self, other: "Ship") -> float:
        return self.at.range_to(other.at)

    def by_range(self, others: Iterable["Ship"]) -> list["Ship"]:
        """The nearest first."""
        return sorted(others, key=self.range_to)

    def nearest(self, others: Iterable["Ship"]) -> "Ship":
        return min(others, key=self.range_to)

    def amend(self, **orders: object) -> None:
        self.orders = self.orders.model_copy(update=orders)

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
