"""What a side has made out of an enemy unit (D17.0)."""

from fractions import Fraction
from typing import NamedTuple

LEVELS = "ABCDEFGHIJKLM"
UNSEEN = -1


def level(letter: str) -> int:
    return LEVELS.index(letter)


class Arming(NamedTuple):
    mount: str
    armed: bool
    energy: Fraction | None = None  # at level M


class Reading(NamedTuple):
    """Levels are places in LEVELS."""

    now: int = UNSEEN
    best: int = UNSEEN  # what was once seen of a sheet stays known
    since: int = 0  # the turn from which it has been under observation
    arming: tuple[Arming, ...] = ()
    warhead: int | None = None  # of a round
