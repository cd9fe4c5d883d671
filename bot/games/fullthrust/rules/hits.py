"""The beam dice that many weapons share."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from bot.engine.dice import Dice
from bot.games.fullthrust.model.attacks import Blow, Hit

Scores = tuple[int, ...]  # by face, 1 to 6

BEAM_SCORES: tuple[Scores, ...] = ((0, 0, 0, 1, 1, 2), (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))  # by screen
HOLOFIELD_SCORES: Scores = (0, 0, 0, 0, 1, 1)
NO_REROLLS_AT = 3  # levels of screen
REROLL_ON = 6
MEAN_D6 = 3.5


def score(faces: Sequence[int], scores: Scores) -> int:
    return sum(scores[face - 1] for face in faces)


def rerolls(faces: Sequence[int], dice: Dice, purpose: str) -> list[int]:
    """Each natural 6 is rolled again, without limit."""
    again: list[int] = []
    while faces := dice.roll(list(faces).count(REROLL_ON), f"the re-rolls of {purpose}"):
        again += faces
    return again


def roll_scored(count: int, scores: Scores, dice: Dice, purpose: str) -> Hit:
    """Dice whose re-rolls score just as the first roll does."""
    faces = dice.roll(count, purpose)
    again = rerolls(faces, dice, purpose)
    return Hit({"rolled": faces, "re-rolled": again}, [Blow(score(faces + again, scores), "normal")])


def scoring(table: Sequence[Scores], screen: int, holofield: bool = False) -> tuple[Scores, Scores | None]:
    """For the first dice, and for re-rolls if there are any. Those score as if there were no screen."""
    if holofield:
        return HOLOFIELD_SCORES, HOLOFIELD_SCORES
    return table[min(screen, len(table) - 1)], None if screen >= NO_REROLLS_AT else table[0]


def roll_piercing(count: int, first: Scores, later: Scores | None, dice: Dice, purpose: str) -> Hit:
    """Dice whose re-rolls pass a layer of armour."""
    faces = dice.roll(count, purpose)
    again = rerolls(faces, dice, purpose) if later else []
    blows = [Blow(score(faces, first), "normal"), Blow(score(again, later or first), "penetrating")]
    return Hit({"rolled": faces, "re-rolled": again}, blows)


def roll_beams(
    count: int, screen: int, dice: Dice, purpose: str, table: Sequence[Scores] = BEAM_SCORES
) -> Hit:
    return roll_piercing(count, *scoring(table, screen), dice, purpose)


def blunted(faces: Sequence[int], levels: int) -> list[int]:
    """Damage dice, each less 1 for every level of screen that counts against them."""
    return [max(0, face - levels) for face in faces]


def mean_blunted(levels: int) -> float:
    return sum(blunted(range(1, 7), levels)) / 6


def minus_one(scores: Scores) -> Scores:
    """The table for dice that take 1 off."""
    return (0, *scores[:-1])


def plus_one(scores: Scores) -> Scores:
    """The table for dice that add 1."""
    return (*scores[1:], scores[-1])


@cache
def mean_score(first: Scores, again: Scores | None) -> float:
    """The exact mean of one die, with its chain of re-rolls."""
    return float(Fraction(sum(first), 6) + Fraction(sum(again or ()), 5) / 6)
