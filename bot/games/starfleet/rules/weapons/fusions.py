"""Fusion beams (E7.0)."""

from fractions import Fraction

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, table_damage

STANDARD, OVERLOAD, SUICIDE = Fraction(2), Fraction(4), Fraction(7)
LOADS = {"overload": OVERLOAD, "suicide": SUICIDE}
FACTORS = {STANDARD: Fraction(1), OVERLOAD: Fraction(3, 2), SUICIDE: Fraction(2)}
OVERLOAD_RANGE = 8
HOLDING, HOLDING_YEAR = Fraction(1), 168
# By the longest range of each column: the damage for a die of 1 to 6.
TABLE = {
    0: (13, 11, 10, 9, 8, 8),
    1: (8, 8, 7, 6, 5, 4),
    2: (6, 5, 4, 3, 3, 2),
    10: (4, 3, 2, 1, 1, 0),
    15: (3, 2, 1, 1, 0, 0),
    25: (2, 1, 0, 0, 0, 0),
}


class Fusion(DirectWeapon):
    family = "fusion"
    modes = tuple(LOADS)
    raises_waves = True

    def fit(self, mount: Mount, year: int) -> None:
        mount.can_hold = year >= HOLDING_YEAR

    def start(self, mount: Mount, weapon_status: int) -> None:
        self.empty(mount)
        if weapon_status == 3 and mount.can_hold:
            self.charge(mount, STANDARD)

    def holding(self, mount: Mount) -> Fraction:
        return HOLDING if mount.turns else NONE

    def charges(self, mount: Mount) -> list[Fraction]:
        return [] if mount.cooling else [load - mount.energy for load in FACTORS if load >= mount.energy]

    def loads(self, mount: Mount) -> dict[str, Fraction]:
        return {name: load - mount.energy for name, load in LOADS.items()}

    def check_charge(self, mount: Mount, energy: Fraction) -> None:
        if energy:
            _check_cool(mount)
        super().check_charge(mount, energy)

    def charge(self, mount: Mount, energy: Fraction) -> None:
        mount.energy += energy
        mount.turns = int(mount.energy > 0)

    def end_turn(self, mount: Mount) -> None:
        """Only a standard load can be held."""
        mount.cooling = mount.shots > 0
        super().end_turn(mount)
        if mount.energy > STANDARD or not mount.can_hold:
            self.empty(mount)

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return mount.energy > 0

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        _check_cool(mount)
        if mode is None and not reserve:
            super().load(ship, mount, mode, reserve)
        energy = max(LOADS[mode], mount.energy) if mode else mount.energy + (reserve or 0)
        if energy not in FACTORS:
            raise Illegal(f"{mount.name} fires with 2, 4 or 7 energy in all, not {show(energy)} (E7.2).")
        if energy == SUICIDE and mode != "suicide":
            raise Illegal(
                f"That would wreck {mount.name} (E7.42). If you mean it, add `suicide` to the order."
            )
        self.check_reserve(ship, energy - mount.energy)
        return Charge(energy, mode, energy - mount.energy)

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        if charge.energy > STANDARD and aim.range > OVERLOAD_RANGE:
            return 0
        return int(table_damage(TABLE, aim.effective, die + aim.shift) * FACTORS[charge.energy])

    def fired_mode(self, charge: Charge) -> str | None:
        return next((name for name, load in LOADS.items() if load == charge.energy), None)

    def wrecks_itself(self, mode: str | None) -> bool:
        return mode == "suicide"

    def state(self, mount: Mount) -> str:
        states = {STANDARD: "armed", OVERLOAD: "overloaded", SUICIDE: "on suicide overload"}
        return "cooling down" if mount.cooling else states.get(mount.energy, "empty")


def _check_cool(mount: Mount) -> None:
    if mount.cooling:
        raise Illegal(f"{mount.name} fired last turn, so it cannot be armed or fired in this one (E7.22).")


# A longer shot is not worth the turn of cooling.
FUSION = Fusion("fusion", repair=6, close=1, far=2)
