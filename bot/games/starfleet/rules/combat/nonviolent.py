"""Non-violent combat (D6.4): fire that aims to disarm a ship, and mostly misses instead."""

from typing import NamedTuple

from bot.engine.dice import Dice
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.equipment.system import Act, System
from bot.games.starfleet.rules.weapons.weapon import Weapon

AT_WEAPONS, AT_POWER, ORDINARY = 1, 2, 6  # the first die
# Entries of the allocation chart. Any other roll misses.
POWER = {1: "impulse", 2: "apr", 3: "warp", 4: "warp"}
WEAPONS = {2: "control", 3: "scanner", 4: "torpedo", 7: "phaser", 10: "drone", 11: "sensor", 12: "control"}


class Aimed(NamedTuple):
    roll: int
    entry: str


class Sifted(ByChance):
    ship: Ship
    faces: tuple[int, ...]
    aimed: tuple[Aimed, ...]

    @property
    def ordinary(self) -> int:
        return self.faces.count(ORDINARY)


def sift(ship: Ship, internals: int, dice: Dice) -> Sifted:
    faces, aimed = dice.roll(internals, f"non-violent fire on {ship.name}"), []
    for face in (face for face in faces if face in (AT_WEAPONS, AT_POWER)):
        count, table = (2, WEAPONS) if face == AT_WEAPONS else (1, POWER)
        if (roll := sum(dice.roll(count, f"aimed hit on {ship.name}"))) in table:
            aimed.append(Aimed(roll, table[roll]))
    return Sifted(ship, tuple(faces), tuple(aimed))


def is_gentle(unit: Unit) -> bool:
    return type(unit) is Ship and unit.plan.nonviolent


class NonViolence(System):
    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        if not is_gentle(unit) or weapon is None or target.kind != "ship":
            return None
        if weapon.family == "accelerator":
            return "an Accelerator is too crude for non-violent combat (FRJD1.43)"
        if act == "launch" or weapon.family in ("hellbore", "PPD"):
            return "non-violent combat needs a direct weapon that strikes one shield (D6.4)"
        return None
