"""Mounts that are hit and repaired as weapons are, and are not fired: their rules are in `equipment/`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.weapons.weapon import Charge, Weapon

MOST_RELEASED = 5  # by an ESG at once (G23.2)
DISPLACEMENT_ARMING, DISPLACEMENT_TURNS = Fraction(2), 2


@dataclass(frozen=True)
class Device(Weapon):
    order: ClassVar[str]  # an example of what works it
    usual_arc: ClassVar[str] = "360"

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return False

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        raise Illegal(f"{mount.name} is not fired. Give an order such as `{self.order}`.")


@dataclass(frozen=True)
class Esg(Device):
    capacity: int

    family = "esg"
    hit_as = "drone"
    order = "esg radius 2"

    @property
    def label(self) -> str:
        return "ESG"

    @property
    def heavy(self) -> bool:
        """It is armed on the energy form."""
        return True

    def start(self, mount: Mount, weapon_status: int) -> None:
        mount.energy = Fraction((0, 0, 2, MOST_RELEASED)[weapon_status])  # house values

    def charges(self, mount: Mount) -> list[Fraction]:
        return [Fraction(points) for points in range(self.capacity - int(mount.energy), 0, -1)]

    def state(self, mount: Mount) -> str:
        return f"charged to {show(mount.energy)} of {self.capacity}"


class WebGenerator(Device):
    family = "web"
    hit_as = "drone"
    order = "lay web"


class StasisGenerator(Device):
    family = "stasis"
    hit_as = "phaser"
    order = "stasis #2"
    usual_arc = "FA"

    @property
    def boxes(self) -> int:
        return 2


class Displacer(Device):
    family = "displacement"
    order = "displace #2"
    usual_arc = "FH"
    needs_warp = True

    def start(self, mount: Mount, weapon_status: int) -> None:
        mount.turns = max(0, weapon_status - 1)
        mount.energy = mount.turns * DISPLACEMENT_ARMING

    def armed(self, mount: Mount) -> bool:
        return mount.turns == DISPLACEMENT_TURNS

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return self.armed(mount)

    def holding(self, mount: Mount) -> Fraction:
        return Fraction(1) if self.armed(mount) else NONE

    def charges(self, mount: Mount) -> list[Fraction]:
        return [] if self.armed(mount) else [DISPLACEMENT_ARMING]

    def charge(self, mount: Mount, energy: Fraction) -> None:
        if energy:
            mount.energy, mount.turns = mount.energy + energy, mount.turns + 1
        elif not self.armed(mount):
            self.empty(mount)

    def state(self, mount: Mount) -> str:
        return "armed" if self.armed(mount) else "half armed" if mount.turns else "empty"


# House repair costs. None is used at will as a weapon is.
ESG = Esg("ESG", repair=15, close=-1, far=-1, capacity=MOST_RELEASED)
CAPACITOR_ESG = Esg("ESG-capacitor", repair=15, close=-1, far=-1, capacity=7)
WEB = WebGenerator("web", repair=6, close=-1, far=-1)
STASIS = StasisGenerator("stasis", repair=20, close=-1, far=-1)
DISPLACEMENT = Displacer("displacement", repair=25, close=-1, far=-1)
_NAMES: dict[type[Device], set[str]] = {}
for _device in (ESG, CAPACITOR_ESG, WEB, STASIS, DISPLACEMENT):
    _NAMES.setdefault(type(_device), set()).add(_device.name)


def working(ship: Ship, kind: type[Device]) -> list[int]:
    """The places of its mounts of that kind that are not destroyed."""
    names, boxes = _NAMES[kind], STASIS.boxes if kind is StasisGenerator else 1
    return [place for place, mount in enumerate(ship.mounts) if mount.type in names and mount.lost < boxes]


def carries(ship: Ship, kind: type[Device]) -> bool:
    names = _NAMES[kind]
    return any(battery.type in names for battery in ship.design.weapons)
