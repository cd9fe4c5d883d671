"""Plasma torpedoes (FP1.0), their special loads, and bolts (FP8.0)."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.weapons.weapon import (
    DELAY,
    Aim,
    Charge,
    DirectWeapon,
    Launcher,
    Weapon,
    in_column,
)

SPEED = 32
TURNS = 3
PSEUDO, BOLT = "pseudo", "bolt"
ENVELOPING, SHOTGUN, ROLLING = "enveloping", "shotgun", "rolling"
COLUMNS = (5, 10, 12, 14, 15, 18, 19, 20, 23, 24, 25, 28, 29, 30)  # the most hexes flown in each
WARHEADS = {
    "R": (50, 50, 35, 35, 35, 25, 25, 25, 20, 20, 20, 10, 5, 1),
    "S": (30, 30, 22, 22, 22, 15, 15, 15, 10, 5, 1),
    "G": (20, 20, 15, 15, 15, 10, 5, 1),
    "F": (20, 15, 10, 5, 1),
    "D": (10, 8, 5, 2, 1),
}
BOLT_TO_HIT = {5: 4, 10: 3, 20: 2, 30: 1}  # by the longest effective range of each column
SHOTGUN_TORPEDOES = {"plasma-R": 5, "plasma-S": 3, "plasma-G": 2}  # of type F


def warhead_after(name: str, hexes: int) -> int:
    warheads, column = WARHEADS[name[-1]], bisect_left(COLUMNS, hexes)
    return warheads[column] if column < len(warheads) else 0


class PlasmaBolt(DirectWeapon):
    """A torpedo as direct fire. It has none of the torpedo's own ECCM."""

    family = "plasma"
    raises_waves = True

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return mount.turns == TURNS

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        hits = die + aim.shift <= in_column(BOLT_TO_HIT, aim.effective, 0)
        return warhead_after(self.name, aim.range) // 2 if hits else 0

    def feedback(self, charge: Charge, aim: Aim) -> int:
        return warhead_after(self.name, 0) // 4 if aim.range == 0 else 0


class Torpedoes(Launcher):
    """A tube or a rack."""

    family = "plasma"
    raises_waves = True
    own_eccm = 3

    @cached_property
    def _bolt(self) -> PlasmaBolt:
        return PlasmaBolt(self.name, self.repair, self.close, self.far)

    def in_mode(self, mode: str | None) -> Weapon:
        return self._bolt if mode == BOLT else self

    def fired(self, mount: Mount, charge: Charge, target: Unit, clock: int) -> None:
        super().fired(mount, charge, target, clock)
        mount.used = (*mount.used, *filter(None, (charge.mode, charge.use)))

    def counter(self, ship: Ship, mount: Mount, charge: Charge) -> dict[str, Any]:
        return {
            "name": self.name,
            "kind": "plasma",
            "speed": SPEED,
            "pseudo": charge.mode == PSEUDO,
            "enveloping": charge.mode == ENVELOPING,
        }

    def strength(self, seeker: Seeker) -> int:
        """Every 2 points of phaser damage take 1 off (FP1.6)."""
        warhead = warhead_after(self.name, seeker.flown)
        return max(0, warhead * (2 if seeker.enveloping else 1) - seeker.damage // 2)

    def warhead_against(self, seeker: Seeker, target: Unit) -> int:
        return 0 if seeker.pseudo else self.strength(seeker)

    def guides_itself(self, seeker: Seeker) -> bool:
        return True


@dataclass(frozen=True)
class Plasma(Torpedoes):
    arming: tuple[int, int, int]
    hold: int | None  # None if a ship cannot hold it

    modes: ClassVar[tuple[str, ...]] = (PSEUDO, BOLT, ENVELOPING, SHOTGUN)
    full_load = (PSEUDO,)

    def in_mode(self, mode: str | None) -> Weapon:
        return PLASMA_F if mode == SHOTGUN else super().in_mode(mode)

    def start(self, mount: Mount, weapon_status: int) -> None:
        ready = self.hold == 0 or (weapon_status == 3 and self.hold is not None)
        mount.turns = TURNS if ready else TURNS - 1 if weapon_status >= 2 else 0
        mount.energy = Fraction(sum(self.arming[: mount.turns]))

    def holding(self, mount: Mount) -> Fraction:
        return Fraction(self.hold or 0) if mount.turns == TURNS else NONE

    def charges(self, mount: Mount) -> list[Fraction]:
        if mount.turns == TURNS:
            return []
        return list(dict.fromkeys([Fraction(self.arming[mount.turns]), *self.loads(mount).values()]))

    def loads(self, mount: Mount) -> dict[str, Fraction]:
        """On its third turn: the second turn's energy again (FP1.221), or double (FP5.0, FP7.0)."""
        if mount.turns != TURNS - 1:
            return {}
        doubled = (ENVELOPING, SHOTGUN) if self.name in SHOTGUN_TORPEDOES else ()
        return {ROLLING: Fraction(self.arming[1])} | dict.fromkeys(doubled, Fraction(2 * self.arming[2]))

    def charge(self, mount: Mount, energy: Fraction) -> None:
        if energy:
            rolls = mount.turns == TURNS - 1 and energy < self.arming[2]
            mount.energy, mount.turns = mount.energy + energy, mount.turns + (not rolls)
        elif mount.turns < TURNS:
            self.empty(mount)

    def empty(self, mount: Mount) -> None:
        super().empty(mount)
        mount.shotgun = False

    def end_turn(self, mount: Mount) -> None:
        super().end_turn(mount)
        if self._load(mount) == ROLLING:
            mount.energy -= self.arming[1]
        elif mount.turns == TURNS and self._perishes(mount):
            self.empty(mount)

    def lose_box(self, mount: Mount) -> None:
        if mount.turns < TURNS:
            self.empty(mount)

    def works(self, mount: Mount, clock: int) -> bool:
        """An armed torpedo may still leave within 8 impulses of its tube's loss (FP1.7)."""
        return not mount.lost or clock - mount.lost_at <= DELAY

    def rested(self, mount: Mount, clock: int) -> bool:
        """A pseudo-torpedo and the real one may leave in one turn, but not on one impulse (FP6.0)."""
        return clock > mount.fired_at

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return mount.turns == TURNS

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        held = self._load(mount)
        if mode == PSEUDO:
            if not mount.ammunition:
                raise Illegal(f"{mount.name} has used its one pseudo-torpedo (FP6.0).")
            return Charge(mode=mode)
        if mode in (ENVELOPING, SHOTGUN) and mode != held:
            raise Illegal(
                f"{mount.name} has no {mode} load. A type R, S or G is given one on its third turn of arming, "
                f"with `arm {mount.name} {mode}` (FP5.0, FP7.0)."
            )
        if held == ROLLING:
            self.check_reserve(ship, rest := Fraction(self.arming[2] - self.arming[1]))
            return Charge(mount.energy + rest, mode, rest)
        return super().load(ship, mount, mode or held, reserve)

    def aimed(self, ship: Ship, mount: Mount, charge: Charge, target: Unit, aim: Aim, clock: int) -> Charge:
        tubes = [m for m in ship.mounts if m.fired_at == clock and m.type in _TUBES and m is not mount]
        if tubes and (charge.mode == SHOTGUN or any(SHOTGUN in tube.used for tube in tubes)):
            raise Illegal("no other tube fires on the same impulse as a shotgun (FP7.0)")
        return charge

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        if charge.mode == PSEUDO:
            mount.ammunition = ()
        else:
            super().spend(ship, mount, charge)

    def wanted_at(self, ship: Ship, mount: Mount, last_impulse: bool) -> int:
        torpedo = PLASMA_F if mount.shotgun else self
        if mount.lost or (last_impulse and self._perishes(mount)):
            return torpedo.far
        return -1 if mount.shots else torpedo.close  # following a pseudo unbidden would spoil the bluff

    def state(self, mount: Mount) -> str:
        if load := self._load(mount):
            return {ROLLING: "on rolling delay", SHOTGUN: "a shotgun"}.get(load, load)
        if mount.turns < TURNS:
            return f"on turn {mount.turns} of {TURNS}" if mount.turns else "empty"
        return "armed"

    def _load(self, mount: Mount) -> str | None:
        """What more than the usual energy has made of it."""
        if mount.energy <= sum(self.arming[: mount.turns]):
            return None
        return ROLLING if mount.turns < TURNS else SHOTGUN if mount.shotgun else ENVELOPING

    def _perishes(self, mount: Mount) -> bool:
        return self.hold is None or mount.energy > sum(self.arming)


PLASMA_R = Plasma("plasma-R", repair=20, close=10, far=25, arming=(2, 2, 5), hold=None)
PLASMA_S = Plasma("plasma-S", repair=15, close=8, far=20, arming=(2, 2, 4), hold=2)
PLASMA_G = Plasma("plasma-G", repair=10, close=7, far=16, arming=(2, 2, 3), hold=1)
PLASMA_F = Plasma("plasma-F", repair=5, close=5, far=12, arming=(1, 1, 3), hold=0)
_TUBES = {*SHOTGUN_TORPEDOES, PLASMA_F.name}
