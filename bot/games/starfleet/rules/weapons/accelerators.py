"""The Accelerator as a ship's weapon, and its round as a seeker."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

from bot.engine.dice import Dice
from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import MODELS, NONE, Accelerator, Mode, Model, warhead_of
from bot.games.starfleet.model.facts import Impact
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules import accelerator
from bot.games.starfleet.rules.weapons.weapon import Charge, Launcher


@dataclass(frozen=True)
class AcceleratorWeapon(Launcher):
    model: Model

    family = "accelerator"
    modes = ("overload", "overheat")
    needs_warp = True  # FRJD1.21, FRJD1.23

    @property
    def boxes(self) -> int:
        return self.model.boxes

    def gun(self, mount: Mount) -> Accelerator:
        assert mount.accelerator
        return mount.accelerator

    def start(self, mount: Mount, weapon_status: int) -> None:
        self.gun(mount).start_at(weapon_status)

    def holding(self, mount: Mount) -> Fraction:
        return self.gun(mount).holding_due

    def charges(self, mount: Mount) -> list[Fraction]:
        gun = self.gun(mount)
        if gun.cooldown or gun.fired or not gun.room:  # in stasis, the turn in which it fired does not end
            return []
        return sorted({gun.room, *map(Fraction, range(1, int(gun.room) + 1))}, reverse=True)

    def check_charge(self, mount: Mount, energy: Fraction) -> None:
        if energy:
            self.gun(mount).check_charge(energy)

    def charge(self, mount: Mount, energy: Fraction) -> None:
        if energy:
            self.gun(mount).charge(energy)

    def empty(self, mount: Mount) -> None:
        self.gun(mount).discharge()

    def end_turn(self, mount: Mount) -> None:
        super().end_turn(mount)
        self.gun(mount).end_turn()

    def lose_box(self, mount: Mount) -> None:
        """An HNA works on with one box (FRJD1.13); a destroyed launcher fires nothing (FRJD1.393)."""
        gun = self.gun(mount)
        if self.boxes > 1:
            gun.lose_box()
        if mount.lost == self.boxes:
            gun.discharge()
            gun.repaired_as = None

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return warhead_of(self.gun(mount).energy, ship.crew) >= 1

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        gun = self.gun(mount).model_copy()
        if mode and not accelerator.allows(ship.refit, mode):
            rule = "Y159, FRJD1.54" if mode == "overload" else "Y174, FRJD1.67"
            raise Illegal(f"{ship.shown} does not have the {mode} refit ({rule}). Fire without a mode.")
        if reserve is None:
            most = gun.room + gun.limits.most_overload if mode == "overload" else NONE
            reserve = min(most, ship.stores.reserve_warp)
        launch = gun.launch(ship.crew, cast("Mode | None", mode), reserve)
        if mode == "overload" and not reserve:
            raise Illegal(f"An overload needs reserve warp power (FRJD1.231), and {ship.shown} adds none.")
        self.check_reserve(ship, launch.reserve_spent)
        return Charge(launch.energy, mode, launch.reserve_spent)

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        gun = self.gun(mount)
        gun.launch(ship.crew, cast("Mode | None", charge.mode), charge.energy - gun.energy)
        ship.stores.draw(charge.reserve, warp=True)

    def wanted_at(self, ship: Ship, mount: Mount, last_impulse: bool) -> int:
        """While most of the warhead would arrive."""
        return min(self.close, int(self.gun(mount).energy) + 1)

    def counter(self, ship: Ship, mount: Mount, charge: Charge) -> dict[str, Any]:
        overheated = charge.mode == "overheat"
        return {
            "name": f"{self.model.size} round",
            "kind": "round",
            "speed": accelerator.SPEED * (2 if overheated else 1),
            "turn_mode": accelerator.turn_mode(self.model, overheated, ship.design.legendary_weapons_officer),
            "warhead": warhead_of(charge.energy, ship.crew),
        }

    def strength(self, seeker: Seeker) -> int:
        return accelerator.impact(seeker.warhead, seeker.flown, seeker.damage)

    def impact(self, seeker: Seeker, target: Unit, ecm: int, eccm: int, dice: Dice) -> Impact:
        """It hits with all that it has left (FRJD1.331), or flies on (FRJD1.33)."""
        shift = accelerator.shift(self.model, target.size_class, ecm, eccm)
        die = dice.d6(f"{seeker.name} to hit")
        left = self.strength(seeker)
        return Impact(seeker, target, left, shift, die, left if accelerator.hits(die, shift) else None)

    def state(self, mount: Mount) -> str:
        gun = self.gun(mount)
        return "cooling down" if gun.cooldown else f"charged to {show(gun.energy)} of {gun.capacity}"


ACCELERATORS = {
    name: AcceleratorWeapon(name, accelerator.REPAIR_POINTS[model.size], close=8, far=8, model=model)
    for name, model in MODELS.items()
}
