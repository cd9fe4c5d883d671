"""Drones and their racks (FD1.0), and anti-drones (E5.0)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, Launcher, Weapon


@dataclass(frozen=True)
class Drone:
    speed: int
    turns: int
    warhead: int
    kill: int  # the damage that destroys it
    spaces: Fraction


DRONES = {
    "type-I": Drone(8, 3, 12, 4, Fraction(1)),
    "type-II": Drone(12, 2, 12, 4, Fraction(1)),
    "type-III": Drone(12, 25, 12, 4, Fraction(1)),
    "type-IV": Drone(8, 3, 24, 6, Fraction(2)),
    "type-V": Drone(12, 2, 24, 6, Fraction(2)),
    "type-VI": Drone(12, 1, 2, 3, Fraction(1, 2)),
    "type-IM": Drone(20, 3, 12, 4, Fraction(1)),
    "type-IF": Drone(32, 3, 12, 4, Fraction(1)),
}
STANDARD, SELF_GUIDING, DOGFIGHT = "type-I", "type-III", "type-VI"
DOGFIGHT_DAMAGE = 8  # against small units (FRJD1.372)
UPGRADED_SPEEDS = {"medium": 20, "fast": 32}
ANTI_DRONE_TO_HIT = {1: 2, 2: 3, 3: 4}
ANTI_DRONE_ROUNDS = 6
DOGFIGHT_HEXES = 12  # the furthest that a type VI flies


def drone_speed(ship: Ship | None, kind: str = STANDARD) -> int:
    """Of that ship's drones, and of its craft's."""
    return max(UPGRADED_SPEEDS.get(ship.drone_speed, 0) if ship else 0, DRONES[kind].speed)


class _Magazine(Weapon):
    hit_as = "drone"
    needs_ammunition = True

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return bool(mount.ammunition)

    def lose_box(self, mount: Mount) -> None:
        mount.ammunition = ()


@dataclass(frozen=True)
class Rack(_Magazine, Launcher):
    spaces: int
    launches: int  # in a turn
    delay: int
    standard: str = STANDARD  # what it is filled with

    family = "drone"
    modes: ClassVar[tuple[str, ...]] = tuple(DRONES)

    @property
    def label(self) -> str:
        return "rack"

    def takes(self, kind: str) -> bool:
        return self.standard in (STANDARD, kind)

    def room(self, mount: Mount) -> int:
        """The spaces that are for drones."""
        return self.spaces

    def filling(self, spaces: Fraction | int) -> tuple[str, ...]:
        return (self.standard,) * (spaces // DRONES[self.standard].spaces)

    def rested(self, mount: Mount, clock: int) -> bool:
        return mount.shots < self.launches and clock - mount.fired_at >= self.delay

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        super().load(ship, mount, mode, reserve)
        if mode and mode not in mount.ammunition:
            raise Illegal(f"{mount.name} has no {mode} drone: it is {self.state(mount)}.")
        return Charge(mode=mode or mount.ammunition[0])

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        place = mount.ammunition.index(charge.mode)
        mount.ammunition = mount.ammunition[:place] + mount.ammunition[place + 1 :]

    def counter(self, ship: Ship, mount: Mount, charge: Charge) -> dict[str, Any]:
        speed = drone_speed(ship, str(charge.mode))
        return {"name": "drone", "kind": "drone", "speed": speed, "drone": charge.mode}

    def strength(self, seeker: Seeker) -> int:
        drone = DRONES[seeker.drone]
        return drone.warhead if seeker.damage < drone.kill else 0

    def warhead_against(self, seeker: Seeker, target: Unit) -> int:
        small = seeker.drone == DOGFIGHT and target.size_class >= 6
        return DOGFIGHT_DAMAGE if small else self.strength(seeker)

    def expired(self, seeker: Seeker, clock: int) -> bool:
        endurance = DRONES[seeker.drone].turns * IMPULSES
        if seeker.drone == DOGFIGHT and seeker.flown > DOGFIGHT_HEXES:
            return True
        return super().expired(seeker, clock) or clock - seeker.launched_at > endurance

    def guides_itself(self, seeker: Seeker) -> bool:
        return seeker.drone == SELF_GUIDING

    def state(self, mount: Mount) -> str:
        kinds = dict.fromkeys(mount.ammunition)
        drones = ", ".join(f"{mount.ammunition.count(kind)} {kind}" for kind in kinds)
        return f"loaded with {drones}" if drones else "empty"


class AntiDrone(_Magazine, DirectWeapon):
    """A hit kills a drone, and does one die to a shuttle or an Accelerator round (FRJD1.372)."""

    family = "anti-drone"
    full_load = ("round",) * ANTI_DRONE_ROUNDS

    def rested(self, mount: Mount, clock: int) -> bool:
        return clock > mount.fired_at

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        mount.ammunition = mount.ammunition[1:]

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        """Enough to kill any drone. EW does not affect it."""
        return max(d.kill for d in DRONES.values()) if die <= ANTI_DRONE_TO_HIT.get(aim.range, 0) else 0

    def state(self, mount: Mount) -> str:
        return f"loaded with {len(mount.ammunition)}" if mount.ammunition else "empty"


RACKS = (
    Rack("rack-B", repair=3, close=12, far=12, spaces=6, launches=1, delay=8),
    Rack("rack-C", repair=3, close=12, far=12, spaces=4, launches=2, delay=12),
    Rack("rack-A", repair=3, close=12, far=12, spaces=4, launches=1, delay=8),
)
ANTI_DRONE = AntiDrone("ADD", repair=3, close=-1, far=-1)  # never fired at ships
