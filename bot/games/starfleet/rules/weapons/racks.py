"""Drone racks of types D to H (FD3.0)."""

from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.engine.text import counted
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.weapons.drones import ANTI_DRONE, DOGFIGHT, DRONES, Rack
from bot.games.starfleet.rules.weapons.weapon import DELAY, Aim, Charge, Weapon

MAGAZINE = 4  # spaces
AS_ANTI_DRONE = "as anti-drone"
USUAL_ANTI_DRONES, TO_A_SPACE = 4, 2  # the first is a house value


class MagazineRack(Rack):
    def lose_box(self, mount: Mount) -> None:
        """A hit takes the launcher and the magazine in use. The others wait for its repair."""
        lost = NONE
        while mount.ammunition and (lost := lost + DRONES[mount.ammunition[0]].spaces) <= MAGAZINE:
            mount.ammunition = mount.ammunition[1:]


class MixedRack(Rack):
    """The turn's first shot decides: one drone, or an anti-drone on each impulse."""

    modes = (*DRONES, AS_ANTI_DRONE)

    def in_mode(self, mode: str | None) -> Weapon:
        return ANTI_DRONE if mode == AS_ANTI_DRONE else self

    def fit(self, mount: Mount, year: int) -> None:
        mount.anti_drones = mount.most_anti_drones = USUAL_ANTI_DRONES

    def room(self, mount: Mount) -> int:
        return self.spaces - mount.most_anti_drones // TO_A_SPACE

    def lose_box(self, mount: Mount) -> None:
        mount.ammunition, mount.anti_drones = (), 0

    def rested(self, mount: Mount, clock: int) -> bool:
        return clock > mount.fired_at and (not mount.shots or AS_ANTI_DRONE in mount.used)

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return bool(mount.ammunition or mount.anti_drones)

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        if mode == AS_ANTI_DRONE:
            if not mount.anti_drones:
                raise Illegal(f"{mount.name} has no anti-drone left.")
            return Charge(mode=mode)
        if AS_ANTI_DRONE in mount.used:
            raise Illegal(
                f"{mount.name} has fired an anti-drone, so it launches no drone this turn (FD3.71)."
            )
        if not mount.ammunition:
            raise Illegal(f"{mount.name} has no drone: it is {self.state(mount)}.")
        return super().load(ship, mount, mode, reserve)

    def aimed(self, ship: Ship, mount: Mount, charge: Charge, target: Unit, aim: Aim, clock: int) -> Charge:
        if charge.mode != AS_ANTI_DRONE and clock - mount.fired_at < self.delay:
            raise Illegal(f"a drone must come {self.delay} impulses after its last shot (FD3.0)")
        return charge

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        if charge.mode == AS_ANTI_DRONE:
            mount.anti_drones, mount.used = mount.anti_drones - 1, (AS_ANTI_DRONE,)
        else:
            super().spend(ship, mount, charge)

    def defence_mode(self, ship: Ship, seeker: Seeker) -> str | None:
        return AS_ANTI_DRONE

    def state(self, mount: Mount) -> str:
        if not mount.anti_drones:
            return super().state(mount)
        rounds = counted(mount.anti_drones, "anti-drone")
        return f"{super().state(mount)}, {rounds}" if mount.ammunition else f"loaded with {rounds}"


RACK_D = MagazineRack("rack-D", repair=3, close=12, far=12, spaces=3 * MAGAZINE, launches=1, delay=DELAY)
RACK_E = Rack("rack-E", repair=3, close=4, far=4, spaces=4, launches=4, delay=DELAY, standard=DOGFIGHT)
RACK_F = Rack("rack-F", repair=3, close=12, far=12, spaces=4, launches=1, delay=DELAY)
RACK_G = MixedRack("rack-G", repair=3, close=12, far=12, spaces=4, launches=1, delay=DELAY)
RACK_H = MagazineRack("rack-H", repair=3, close=12, far=12, spaces=5 * MAGAZINE, launches=1, delay=DELAY)
