"""The M.A.D. Generator: a slow charge, then one shock wave from a standstill."""

from pydantic import BaseModel

from bot.engine.dice import Dice
from bot.engine.refusals import Illegal

FULL_CHARGE = 12
# (out to this many mu, D6). The text prints 3D6 twice; an option makes the second 2D6.
BANDS = ((6, 4), (12, 3), (24, 3), (36, 1))
TAPERED_BANDS = ((6, 4), (12, 3), (24, 2), (36, 1))
REACH = BANDS[-1][0]


def damage_dice(distance: float, *, tapered: bool = False) -> int:
    """A range exactly on an edge is in the nearer band (ruling)."""
    return next((count for edge, count in (TAPERED_BANDS if tapered else BANDS) if distance <= edge), 0)


class Charge(BaseModel):
    """The running total, which keeps its overshoot (ruling)."""

    total: int = 0
    # A die was rolled, or the charge was fired, in this turn.
    used_this_turn: bool = False

    @property
    def full(self) -> bool:
        return self.total >= FULL_CHARGE

    @property
    def ready(self) -> bool:
        return self.full and not self.used_this_turn

    def roll(self, dice: Dice) -> int:
        if self.full:
            raise Illegal(f"The total is already {self.total}, so the charge needs no more dice (M.A.D.).")
        if self.used_this_turn:
            raise Illegal(
                f"The generator has had its turn: it rolls one die a turn, and the total is {self.total}. "
                "Charge again next turn (M.A.D.)."
            )
        face = dice.d6("the M.A.D. charge")
        self.total += face
        self.used_this_turn = True
        return face

    def check_ready(self) -> None:
        if not self.full:
            raise Illegal(f"The total is {self.total} of {FULL_CHARGE}. Keep charging (M.A.D.).")
        if not self.ready:
            raise Illegal(f"The total reached {self.total} only this turn. Fire on the next turn (M.A.D.).")

    def fire(self) -> None:
        self.check_ready()
        self.total = 0
        self.used_this_turn = True

    def backlash(self, dice: Dice) -> list[int]:
        """A hit on the generator: half the total, rounded up, in D6, straight to the hull (ruling)."""
        faces = dice.roll(-(-self.total // 2), "the hit on the M.A.D. Generator")
        self.total = 0
        return faces

    def end_turn(self) -> None:
        self.used_this_turn = False
