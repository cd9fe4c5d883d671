"""The Bobbler: a spinal mount that stops time round a ship."""

from dataclasses import dataclass

from pydantic import BaseModel

from bot.engine.dice import Dice
from bot.engine.refusals import Illegal

TURNS_BY_FACE = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
REROLL_ON = 6
LONGEST_SELF_BOBBLE = 3


@dataclass(frozen=True)
class Duration:
    faces: tuple[int, ...]

    @property
    def turns(self) -> int:
        return sum(TURNS_BY_FACE[face] for face in self.faces)


def roll_duration(dice: Dice) -> Duration:
    """A 6 is rolled again on the same table, and the re-rolls chain (ruling)."""
    faces = [dice.d6("the Bobbler's duration")]
    while faces[-1] == REROLL_ON:
        faces.append(dice.d6("the re-roll after a 6"))
    return Duration(tuple(faces))


def reach(bobbler_class: int, target_mass: int) -> int:
    """Range in mu. The text's formula is lost; this one gives 23 of its 24 printed cells (ruling)."""
    return 150 * bobbler_class // target_mass


def check_self_bobble(turns: int, bobbler_class: int | None, mass: int | None) -> None:
    """The class and MASS are checked when both are known."""
    if not 1 <= turns <= LONGEST_SELF_BOBBLE:
        raise Illegal(f"A ship bobbles itself for 1 to {LONGEST_SELF_BOBBLE} turns, not {turns} (Bobbler).")
    if bobbler_class and mass and bobbler_class * 10 < mass:
        raise Illegal(
            f"A ship of MASS {mass} needs a Bobbler of class {-(-mass // 10)} or more to bobble itself, "
            f"and this one is class {bobbler_class} (Bobbler: 10% of MASS)."
        )


class Bobble(BaseModel):
    turns_left: int
    secret: bool = False  # a self-bobble has no duration marker
    # One made by fire holds for whole following turns, so the turn of the shot does not count (ruling).
    new: bool = False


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
