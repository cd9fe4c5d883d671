"""The mines that a ship carries, and its orders to lay them (M2.0, M3.0)."""

from typing import Literal, NamedTuple

from pydantic import Field

from bot.engine.secrecy import Public, Record, Secret
from bot.games.starfleet.model.hexes import Hex

MineType = Literal["T-bomb", "NSM", "PA mine"]
DUMMY = "dummy"  # one comes with each T-bomb
ALL_SIZES = (1, 2, 3, 4, 5, 6, 7)
MOST_PASSES = 6


class Fuse(NamedTuple):
    """How a mine is set. The default is what an enemy has to assume."""

    dummy: bool = False
    sizes: tuple[int, ...] = ALL_SIZES  # the size classes that it accepts
    passes: int = 0  # targets that it still lets by


class Laying(NamedTuple):
    """An order, which lasts for the turn."""

    type: MineType
    fuse: Fuse
    to: Hex | None  # None is dropped, in the ship's own hex
    impulse: int  # the earliest

    @property
    def item(self) -> str:
        return DUMMY if self.fuse.dummy else self.type


class Magazine(Record):
    laid: Secret[dict[str, int]] = Field(default_factory=dict)  # by type, and dummies
    unreplaced: Secret[dict[str, int]] = Field(default_factory=dict)  # laid in a campaign's earlier battles
    orders: Secret[tuple[Laying, ...]] = ()
    drops: Secret[tuple[int, ...]] = ()  # the turn of each
    scanning: Secret[bool] = False
    scanned_at: Public[int | None] = None  # a scan's die is rolled in the open
