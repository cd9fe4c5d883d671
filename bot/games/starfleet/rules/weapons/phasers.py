"""Phasers 1 to 4, and the capacitors that they share (E2.0, H6.0)."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, table_damage

LOW_POWER = "as phaser-3"

# By the longest range of each column: the damage for a die of 1 to 6.
TABLES = {
    1: {
        0: (9, 8, 7, 6, 5, 4),
        1: (8, 7, 5, 4, 4, 4),
        2: (7, 6, 5, 4, 4, 3),
        3: (6, 5, 4, 4, 4, 3),
        4: (5, 5, 4, 4, 3, 2),
        5: (5, 4, 4, 3, 3, 2),
        8: (4, 3, 3, 2, 1, 0),
        15: (3, 2, 1, 0, 0, 0),
        25: (2, 1, 0, 0, 0, 0),
        50: (1, 1, 0, 0, 0, 0),
        75: (1, 0, 0, 0, 0, 0),
    },
    2: {
        0: (6, 6, 6, 5, 5, 5),
        1: (5, 5, 4, 4, 4, 3),
        2: (5, 4, 4, 4, 3, 3),
        3: (4, 4, 4, 3, 3, 3),
        8: (3, 2, 1, 1, 0, 0),
        15: (2, 1, 1, 0, 0, 0),
        30: (1, 1, 0, 0, 0, 0),
        50: (1, 0, 0, 0, 0, 0),
    },
    3: {
        0: (4, 4, 4, 4, 4, 3),
        1: (4, 4, 4, 4, 3, 3),
        2: (4, 4, 4, 3, 2, 1),
        3: (3, 2, 1, 0, 0, 0),
        8: (1, 1, 0, 0, 0, 0),
        15: (1, 0, 0, 0, 0, 0),
    },
    4: {
        3: (20, 20, 20, 20, 15, 15),
        5: (20, 20, 15, 15, 12, 10),
        6: (20, 15, 12, 11, 10, 9),
        7: (15, 12, 11, 10, 9, 8),
        8: (12, 11, 10, 9, 8, 7),
        9: (10, 9, 8, 8, 7, 6),
        10: (8, 8, 7, 6, 5, 5),
        13: (6, 6, 5, 4, 3, 3),
        17: (5, 4, 4, 3, 2, 1),
        25: (4, 3, 2, 1, 0, 0),
        40: (3, 2, 1, 0, 0, 0),
        70: (2, 1, 0, 0, 0, 0),
        100: (1, 0, 0, 0, 0, 0),
    },
}
COSTS = {1: Fraction(1), 2: Fraction(1), 3: Fraction(1, 2), 4: Fraction(2)}


@lru_cache(2048)
def phaser_damage(number: int, effective_range: int, roll: int) -> int:
    return table_damage(TABLES[number], effective_range, roll)


@dataclass(frozen=True)
class Phaser(DirectWeapon):
    number: int

    family = "phaser"
    hit_as = "phaser"
    modes: ClassVar[tuple[str, ...]] = (LOW_POWER,)

    @property
    def capacitor(self) -> Fraction:
        """What it adds to the ship's (H6.1)."""
        return COSTS[self.number]

    def fired_as(self, mode: str | None) -> int:
        return int(mode[-1]) if mode else self.number

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return ship.stores.capacitor >= COSTS[self.number]

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        cost = COSTS[self.fired_as(mode)]
        return Charge(cost, mode, self.shortfall(ship, cost))

    def shortfall(self, ship: Ship, cost: Fraction) -> Fraction:
        """The part that the batteries have to pay."""
        if not ship.stores.warm:
            raise Illegal(f"{ship.shown}'s phaser capacitors are cold until next turn (E2.3).")
        if cost <= ship.stores.capacitor:
            return NONE
        self.check_reserve(ship, short := cost - ship.stores.capacitor)
        return short

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        ship.stores.capacitor -= charge.energy - charge.reserve
        ship.stores.draw(charge.reserve)

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        return phaser_damage(self.fired_as(charge.mode), aim.effective, die + aim.shift)


class HeavyPhaser(Phaser):
    modes = ("as phaser-1", "as phaser-2", LOW_POWER)  # E2.252


PHASERS = (
    HeavyPhaser("phaser-4", repair=10, close=10, far=17, number=4),
    Phaser("phaser-1", repair=5, close=5, far=8, number=1),
    Phaser("phaser-2", repair=4, close=3, far=8, number=2),
    Phaser("phaser-3", repair=2, close=1, far=2, number=3),
)
