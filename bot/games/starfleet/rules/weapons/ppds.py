"""The plasmatic pulsar device, or PPD (E11.0)."""

from dataclasses import replace
from fractions import Fraction

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.equipment.arms import Pulses
from bot.games.starfleet.model.units import Mount, Ship, Unit
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, FireStep, Weapon, in_column

EACH_TURN, TURNS, HOLDING = Fraction(4), 2, Fraction(2)
EACH_PULSE = 2  # energy
STANDARD, MOST = Fraction(8), Fraction(12)
NEAREST, OVERLOAD_RANGE = 4, 8
SEEKING, LOCKED = "pulse", "wavelock"  # the modes of the pulses after the first
# By the longest range of each column: the highest two dice that hit, and a pulse's three parts.
TABLE = {
    10: (9, 1, 4, 1),
    15: (8, 1, 3, 1),
    20: (7, 1, 2, 1),
    25: (6, 1, 1, 1),
    30: (5, 1, 1, 0),
    40: (4, 0, 1, 0),
}
_OUT_OF_RANGE = (0, 0, 0, 0)


def splash(pulse: int) -> tuple[int, ...]:
    """A pulse of that many points, on one neighbour, the facing shield and the other neighbour."""
    return next((row[1:] for row in TABLE.values() if sum(row[1:]) == pulse), (1, pulse - 2, 1))


class Pulse(DirectWeapon):
    """One pulse. Once one has hit, the rest need no roll for as long as they can follow the target."""

    family = "PPD"
    hit_as = "drone"

    @property
    def heavy(self) -> bool:
        return True

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return mount.turns == TURNS

    def dice(self, charge: Charge) -> int:
        return 0 if charge.mode == LOCKED else 2

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        if aim.range < NEAREST or (charge.energy > STANDARD and aim.range > OVERLOAD_RANGE):
            return 0
        hits = charge.mode == LOCKED or die + aim.shift <= in_column(TABLE, aim.effective, _OUT_OF_RANGE)[0]
        return sum(in_column(TABLE, aim.range, _OUT_OF_RANGE)[1:]) if hits else 0

    def step(self, charge: Charge) -> FireStep:
        return FireStep.PULSES

    def hit(self, mount: Mount) -> None:
        if mount.pulses:
            mount.pulses.locked = True


class Ppd(Pulse):
    modes = ("overload",)
    raises_waves = True  # with its first pulse only (ruling)
    needs_channel = True

    def in_mode(self, mode: str | None) -> Weapon:
        return LATER_PULSE if mode in (SEEKING, LOCKED) else self

    def start(self, mount: Mount, weapon_status: int) -> None:
        mount.turns = max(0, weapon_status - 1)
        mount.energy = EACH_TURN * mount.turns

    def holding(self, mount: Mount) -> Fraction:
        return HOLDING if mount.turns == TURNS else NONE

    def charges(self, mount: Mount) -> list[Fraction]:
        least = EACH_TURN if mount.turns < TURNS else NONE
        extras = range(0, int(MOST - STANDARD) + 1, EACH_PULSE) if mount.turns else (0,)
        return [least + extra for extra in extras]

    def loads(self, mount: Mount) -> dict[str, Fraction]:
        return {"overload": self.charges(mount)[-1]} if mount.turns else {}

    def charge(self, mount: Mount, energy: Fraction) -> None:
        if mount.turns < TURNS and not energy:
            self.empty(mount)
        else:
            mount.energy, mount.turns = mount.energy + energy, min(TURNS, mount.turns + 1)

    def end_turn(self, mount: Mount) -> None:
        super().end_turn(mount)
        if mount.energy > STANDARD:
            self.empty(mount)

    def lose_box(self, mount: Mount) -> None:
        super().lose_box(mount)
        mount.pulses = None

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        super().load(ship, mount, mode, None)
        room = MOST - mount.energy
        if reserve is None:
            whole_pulses = max(1, ship.stores.batteries // EACH_PULSE) * EACH_PULSE
            reserve = min(room, Fraction(whole_pulses)) if mode else NONE
        if reserve > room or reserve % EACH_PULSE:
            raise Illegal(
                f"{mount.name} takes 2 energy for each extra pulse, and {show(room)} at most (E11.6)."
            )
        self.check_reserve(ship, reserve)
        return Charge(mount.energy + reserve, mode, reserve)

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        if charge.mode not in (SEEKING, LOCKED):
            super().spend(ship, mount, charge)

    def fired(self, mount: Mount, charge: Charge, target: Unit, clock: int) -> None:
        if charge.mode not in (SEEKING, LOCKED):
            super().fired(mount, charge, target, clock)
            mount.pulses = Pulses(target=target.id, left=_pulses(charge.energy) - 1, energy=charge.energy)

    def mean(self, charge: Charge, aim: Aim) -> float:
        """Of all its pulses, if the range stays as it is."""
        pulse = self.damage(charge, aim, 2)
        miss = 1 - super().mean(charge, replace(aim, cloak=None)) / pulse if pulse else 1
        return sum(aim.expected(pulse) * (1 - miss**count) for count in range(1, _pulses(charge.energy) + 1))

    def fired_mode(self, charge: Charge) -> str | None:
        return "overload" if charge.energy > STANDARD else None

    def state(self, mount: Mount) -> str:
        if mount.turns < TURNS:
            return "half armed" if mount.turns else "empty"
        return f"overloaded to {_pulses(mount.energy)} pulses" if mount.energy > STANDARD else "armed"


def _pulses(energy: Fraction) -> int:
    return energy // EACH_PULSE


def pulse_charge(pulses: Pulses) -> Charge:
    return Charge(pulses.energy, LOCKED if pulses.locked else SEEKING)


# It begins far enough out that a closing target is still beyond range 3 for the last pulse.
PPD = Ppd("PPD", repair=15, close=10, far=15)
LATER_PULSE = Pulse(PPD.name, PPD.repair, PPD.close, PPD.far)
