"""A unit's orders. All of them are secret."""

from typing import Literal

from pydantic import BaseModel, Field

from bot.engine.plane import Point
from bot.engine.secrecy import Record, Secret
from bot.games.fullthrust.model.movement import Helm

Defence = Literal["standard", "full", "off"]
Assault = Literal["auto", "hull", "marines"]  # what its boarders go for
Repel = Literal["all", "marines"]  # who fights boarders


class Aim(BaseModel, frozen=True):
    target: int | None = None
    point: Point | None = None
    system: int | None = None  # the slot that a needle beam aims at
    regardless: bool = False  # the player accepts that it may hit friends, or nothing


class Placing(BaseModel, frozen=True):
    at: Point
    course: int
    velocity: int


class Arrival(BaseModel, frozen=True):
    """By FTL."""

    turn: int
    placing: Placing


Task = Literal["auto", "attack", "escort", "fly", "return", "stay"]


class Mission(BaseModel, frozen=True):
    """A fighter group's secret standing order."""

    task: Task = "auto"
    mark: int | None = None  # the slot that an ace or a needle boat aims at
    target: int | None = None
    point: Point | None = None


class Standing(Record):
    """Orders that hold until they are changed."""

    charging: Secret[dict[int, bool]] = Field(default_factory=dict)  # by slot
    defence: Secret[Defence] = "standard"
    cover: Secret[int | None] = None  # the friend that area defence looks to first
    repair: Secret[int | None] = None  # the slot that damage control looks to first
    settings: Secret[dict[int, str]] = Field(default_factory=dict)  # by slot
    cloaked_for: Secret[int] = 0  # moves, until its cloak drops
    withdrawing: Secret[bool] = False  # it may leave the table, and with no other order it makes for the edge
    leader: Secret[int | None] = None  # of its squadron
    tow: Secret[int | None] = None  # the friend that it tows, or is to
    assault: Secret[Assault] = "auto"
    repel: Secret[Repel] = "all"
    scramble: Secret[bool] = False  # when fighters attack it


class ShipOrders(Record):
    standing: Secret[Standing] = Field(default_factory=Standing)
    placing: Secret[Placing | None] = None
    arrives: Secret[int] = 0  # by FTL, in that turn, at its `placing`
    pulsers: Secret[str] = ""
    helm: Secret[Helm] = Helm()
    straight_on: Secret[bool] = False  # it was ordered to use no thrust, rather than given no order
    daring: Secret[bool] = False  # the player accepts that its move may take it into a body
    board: Secret[int | None] = None
    boarders: Secret[int] = 0  # the most that it sends; 0 for the usual party
    engage: Secret[int | None] = None  # the group that its guns fire at
    ram: Secret[int | None] = None
    aims: Secret[dict[int, Aim | None]] = Field(default_factory=dict)  # by slot; None holds fire
    priorities: Secret[tuple[int, ...] | None] = None  # ships; empty leaves the choice to the bot
    special: Secret[Literal["", "shroud", "jump", "power up", "bobble"]] = ""
    bobble_turns: Secret[int] = 0
    cloak: Secret[int] = 0  # turns
    scan: Secret[bool] = False
    detonate: Secret[bool] = False
    launch: Secret[bool] = False
    jettison: Secret[bool] = False
    dump_core: Secret[bool] = False
    confirmed: Secret[bool] = False  # the player accepts the loss of the ship

    def accept(self, *, leaving: bool, loss: bool, shots: bool) -> None:
        """Have these orders carried out to the letter, which otherwise they would not be."""
        self.standing.withdrawing |= leaving
        self.confirmed |= loss
        if shots:
            self.aims = {
                n: aim and aim.model_copy(update={"regardless": True}) for n, aim in self.aims.items()
            }
