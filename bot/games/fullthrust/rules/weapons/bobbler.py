"""The Bobbler: a spinal mount that stops time round a ship."""

from itertools import islice
from typing import NamedTuple

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.engine.refusals import Illegal
from bot.games.fullthrust.model.arcs import FORE
from bot.games.fullthrust.model.attacks import Attack, Hit, Shot
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Bobble
from bot.games.fullthrust.rules.weapons.weapon import Weapon

TURNS_BY_FACE = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
REROLL_ON = 6
LONGEST_SELF_BOBBLE = 3
WEIGHT = 1 / 25  # what a shot is worth, in points of damage for each MASS of its target


class Duration(NamedTuple):
    faces: tuple[int, ...]
    turns: int


def roll_duration(dice: Dice) -> Duration:
    """A 6 is rolled again on the same table, and the re-rolls chain (ruling)."""
    faces = [dice.d6("the Bobbler's duration")]
    while faces[-1] == REROLL_ON:
        faces.append(dice.d6("the re-roll after a 6"))
    return Duration(tuple(faces), sum(TURNS_BY_FACE[face] for face in faces))


def reach(bobbler_class: int, target_mass: int) -> int:
    """Range in mu. The text's formula is lost; this one gives 23 of its 24 printed cells (ruling)."""
    return 150 * bobbler_class // target_mass


def least_class(mass: int) -> int:
    """To bobble its own ship."""
    return -(-mass // 10)


def check_self_bobble(turns: int, bobbler_class: int | None, mass: int | None) -> None:
    """The class and MASS are checked when both are known."""
    if not 1 <= turns <= LONGEST_SELF_BOBBLE:
        raise Illegal(f"A ship bobbles itself for 1 to {LONGEST_SELF_BOBBLE} turns, not {turns} (Bobbler).")
    if bobbler_class and mass and bobbler_class < least_class(mass):
        raise Illegal(
            f"A ship of MASS {mass} needs a Bobbler of class {least_class(mass)} or more to bobble itself, "
            f"and this one is class {bobbler_class} (Bobbler: 10% of MASS)."
        )


def age(bobbles: list[Bobble]) -> bool:
    """End a turn for a ship's bobbles, innermost first, and say whether one popped.

    Only the bobble that was outermost during the turn ages (ruling).
    """
    held = [index for index, bobble in enumerate(bobbles) if not bobble.new]
    for bobble in bobbles:
        bobble.new = False
    if not held:
        return False
    bobbles[held[-1]].turns_left -= 1
    if bobbles[held[-1]].turns_left > 0:
        return False
    del bobbles[held[-1]]
    return True


class Bobbler(Weapon):
    id, name = "bobbler", "Bobbler"
    classes, usual_class = range(1, 201), 10
    mounts = (FORE, ("A",))
    spinal = True
    ink = "stasis"
    fires_aft = True
    harmless = True
    takes_any_ship = True
    table_text = "bobbles on 4+"

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(mount.rating)

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return reach(mount.rating, target_mass)

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * attack.target_mass * WEIGHT

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        duration = roll_duration(dice)
        return Hit({"rolled": duration.faces}, bobble=duration.turns)

    def advised(self, shot: Shot) -> bool:
        """A bobble also shelters its ship, so it pays only while there is another enemy to fight."""
        foes = (ship for ship in shot.battle.each_enemy(shot.ship.side) if ship.exposed)
        return len(list(islice(foes, 2))) > 1

    def tables(self) -> dict[str, RuleTable]:
        masses = (10, 20, 50, 80, 100, 150, 200, 250)
        ranges = [(mass, *(reach(rating, mass) for rating in (5, 10, 15))) for mass in masses]
        return {
            "bobbler-range": RuleTable("Range in mu, by class", ("Target MASS", "5", "10", "15"), ranges),
            "bobbler-turns": RuleTable("Duration", ("Die", *"123456"), [("Turns", *TURNS_BY_FACE.values())]),
        }
