"""What the battle asks of any weapon."""

import math
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any, ClassVar, Literal, TypeVar

from bot.engine.dice import Dice
from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.facts import Impact
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit

DELAY = 8  # impulses between two shots of one mount (E1.50)
# By the number of dice: the ways to roll each total.
_ROLLS = {0: {0: 1}, 1: dict.fromkeys(range(1, 7), 1), 2: {n: 6 - abs(n - 7) for n in range(2, 13)}}

T = TypeVar("T")


class FireStep(IntEnum):
    """The order in which direct fire strikes. Shields are marked after each (6D2)."""

    PULSES = 1
    FIRST_HELLBORES = 2
    ORDINARY = 3
    LAST_HELLBORES = 4


@dataclass(slots=True)
class Charge:
    """What one shot would be made of."""

    energy: Fraction = NONE
    mode: str | None = None
    reserve: Fraction = NONE  # from the batteries
    shots: int = 1
    use: str | None = None  # what its target and range make of it


@dataclass(slots=True)
class Aim:
    range: int
    effective: int  # with the scanner, and doubled without a lock-on (D6.1)
    shift: int
    aid: str | None = None  # a UIM or DERFACS, for a disruptor
    loss: int = 0  # from each hit, for the web that it crosses (G10.62)
    quarters_lost: int = 0  # of each hit, to an atmosphere (P2.54)
    cloak: int | None = None  # added to a die on the cloak chart, if that applies (G13.37)

    def past_losses(self, damage: int) -> int:
        return max(0, damage - damage * self.quarters_lost // 4 - self.loss)

    def landed(self, damage: int, dice: Dice) -> int:
        damage = self.past_losses(damage)
        if self.cloak is None or not damage:
            return damage
        return through_cloak(damage, dice.d6("fire against a cloak") + self.cloak)

    def expected(self, damage: int) -> float:
        damage = damage and self.past_losses(damage)
        if self.cloak is None:
            return damage
        return sum(through_cloak(damage, die + self.cloak) for die in range(1, 7)) / 6


@dataclass(frozen=True)
class Weapon:
    name: str
    repair: int  # points for each box (D9.7)
    close: int  # a ship that fires at will does so at this range ...
    far: int  # ... or at this one, on the turn's last impulse

    family: ClassVar[str]
    hit_as: ClassVar[Literal["phaser", "torpedo", "drone"]] = "torpedo"
    modes: ClassVar[tuple[str, ...]] = ()
    needs_warp: ClassVar[bool] = False
    raises_waves: ClassVar[bool] = False  # it is "energy based" (SG_.452, ruling)
    needs_channel: ClassVar[bool] = False  # it takes a control channel, as a guided seeker does
    needs_ammunition: ClassVar[bool] = False
    full_load: ClassVar[tuple[str, ...]] = ()  # its ammunition, unless that is drones

    @property
    def label(self) -> str:
        """What its mounts are called."""
        return self.name

    @property
    def boxes(self) -> int:
        return 1

    @property
    def heavy(self) -> bool:
        """It is armed on the energy form."""
        return self.hit_as == "torpedo"

    def in_mode(self, mode: str | None) -> "Weapon":
        """The weapon whose rules a shot in that mode follows. This one still pays for it."""
        return self

    def fit(self, mount: Mount, year: int) -> None:
        mount.ammunition = self.full_load

    def start(self, mount: Mount, weapon_status: int) -> None:
        self.empty(mount)

    def holding(self, mount: Mount) -> Fraction:
        return NONE

    def charges(self, mount: Mount) -> list[Fraction]:
        """The energy that it is commonly given this turn, the usual amount first."""
        return []

    def loads(self, mount: Mount) -> dict[str, Fraction]:
        """Those of its charges that have a name."""
        return {}

    def check_charge(self, mount: Mount, energy: Fraction) -> None:
        if energy and energy not in self.charges(mount):
            choices = " or ".join(map(show, self.charges(mount))) or "no"
            raise Illegal(f"{mount.name} takes {choices} energy this turn, not {show(energy)}.")

    def charge(self, mount: Mount, energy: Fraction) -> None:
        """Once a turn, when any holding has been paid."""
        mount.energy += energy

    def empty(self, mount: Mount) -> None:
        mount.energy, mount.turns = NONE, 0

    def end_turn(self, mount: Mount) -> None:
        mount.shots, mount.used = 0, ()

    def lose_box(self, mount: Mount) -> None:
        self.empty(mount)

    def works(self, mount: Mount, clock: int) -> bool:
        return mount.lost < self.boxes

    def rested(self, mount: Mount, clock: int) -> bool:
        """Once a turn, and not within 8 impulses of its last shot (E1.50)."""
        return not mount.shots and clock - mount.fired_at >= DELAY

    @abstractmethod
    def loaded(self, ship: Ship, mount: Mount) -> bool:
        """Whether it could fire with no reserve power."""

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        """The shot that it would fire, or why it cannot. Changes nothing."""
        if reserve:
            raise Illegal(f"{mount.name} takes no reserve power when it fires. Leave `reserve` out.")
        if not self.loaded(ship, mount):
            raise Illegal(f"{mount.name} is {self.state(mount)}, so it cannot fire.")
        return Charge(mount.energy, mode)

    def aimed(self, ship: Ship, mount: Mount, charge: Charge, target: Unit, aim: Aim, clock: int) -> Charge:
        """The shot as it would be at that target now, or an Illegal that finishes "It cannot fire now: ..."."""
        return charge

    def fired(self, mount: Mount, charge: Charge, target: Unit, clock: int) -> None:
        mount.fired_at, mount.shots = clock, mount.shots + charge.shots

    def wrecks_itself(self, mode: str | None) -> bool:
        return False

    def defence_mode(self, ship: Ship, seeker: Seeker) -> str | None:
        """The mode in which it fires at a seeker that is about to hit."""
        return None

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        ship.stores.draw(charge.reserve, warp=self.needs_warp)
        self.empty(mount)

    def wanted_at(self, ship: Ship, mount: Mount, last_impulse: bool) -> int:
        """The range at which it fires at will."""
        return self.far if last_impulse else self.close

    def state(self, mount: Mount) -> str:
        """What its owner knows, in a few plain words."""
        return "ready"

    def check_reserve(self, ship: Ship, energy: Fraction) -> None:
        held = ship.stores.reserve_warp if self.needs_warp else ship.stores.batteries
        if energy > held:
            kind = "reserve warp" if self.needs_warp else "reserve"
            raise Illegal(
                f"That needs {show(energy)} {kind} power, and {ship.shown} has {show(held)} (H7.4). "
                "Recharge its batteries on the energy form."
            )


class DirectWeapon(Weapon):
    @abstractmethod
    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        """`die` is the total of its dice."""

    def dice(self, charge: Charge) -> int:
        """For each shot."""
        return 1

    def step(self, charge: Charge) -> FireStep:
        return FireStep.ORDINARY

    def hit(self, mount: Mount) -> None:
        """A shot of that mount has done damage."""

    def feedback(self, charge: Charge, aim: Aim) -> int:
        """Damage to the firer's own facing shield, on a hit."""
        return 0

    def fired_mode(self, charge: Charge) -> str | None:
        """What is announced with the shot."""
        return charge.mode

    def mean(self, charge: Charge, aim: Aim) -> float:
        rolls = _ROLLS[self.dice(charge)]
        total = sum(aim.expected(self.damage(charge, aim, roll)) * ways for roll, ways in rolls.items())
        return charge.shots * total / sum(rolls.values())


class Launcher(Weapon):
    """It also holds the rules of the seekers that it launches."""

    own_eccm: ClassVar[int] = 0

    @abstractmethod
    def counter(self, ship: Ship, mount: Mount, charge: Charge) -> dict[str, Any]:
        """The fields of the new Seeker that are particular to it."""

    @abstractmethod
    def strength(self, seeker: Seeker) -> int:
        """Its warhead now; 0 when there is nothing left of it."""

    def expired(self, seeker: Seeker, clock: int) -> bool:
        return not self.strength(seeker)

    def guides_itself(self, seeker: Seeker) -> bool:
        return False

    def warhead_against(self, seeker: Seeker, target: Unit) -> int:
        return self.strength(seeker)

    def impact(self, seeker: Seeker, target: Unit, ecm: int, eccm: int, dice: Dice) -> Impact:
        """ECM may halve or quarter the warhead, or spoil it (D6.361)."""
        warhead, shift = self.warhead_against(seeker, target), ew_shift(ecm, eccm + self.own_eccm)
        if not shift:
            return Impact(seeker, target, warhead, shift, None, warhead)
        die = dice.d6(f"{seeker.name} against ECM")
        return Impact(seeker, target, warhead, shift, die, past_ecm(warhead, die + shift))


def past_ecm(warhead: int, roll: int) -> int:
    return warhead if roll <= 6 else warhead // 2 if roll <= 8 else warhead // 4 if roll <= 10 else 0


def through_cloak(damage: int, roll: int) -> int:
    """All of it on 1 or 2, half on 3 or 4, and a quarter on 5 or 6. Halves round up (G13.37)."""
    share = 1 if roll <= 2 else 2 if roll <= 4 else 4
    return (2 * damage + share) // (2 * share)


def ew_shift(ecm: int, eccm: int) -> int:
    """What is added to the die: the square root of the target's net ECM, rounded down (D6.34)."""
    return math.isqrt(max(0, ecm - eccm))


def signed_shift(net_ecm: int) -> int:
    """The same, where ECCM that is left over counts the other way."""
    return ew_shift(net_ecm, 0) - ew_shift(-net_ecm, 0)


def in_column(table: Mapping[int, T], distance: int, beyond: T) -> T:
    """A table goes by the longest range of each column."""
    return next((column for most, column in table.items() if distance <= most), beyond)


def table_damage(table: Mapping[int, Sequence[int]], effective_range: int, roll: int) -> int:
    """Each point of the roll past 6 moves one column outward (E1.8)."""
    ranges = list(table)
    column = bisect_left(ranges, effective_range) + max(0, roll - 6)
    return table[ranges[column]][min(roll, 6) - 1] if column < len(ranges) else 0
