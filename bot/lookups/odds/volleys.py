"""The odds of a game's own roll, found by running its rule for every fall of the dice."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement

from icepool import Die

from bot.engine.dice import Dice
from bot.engine.numbers import percent
from bot.engine.pictures import Bar
from bot.engine.refusals import Illegal
from bot.engine.text import counted, escape
from bot.games.fullthrust.rules.wings import GROUP_SIZE
from bot.games.tracker.gunnery.volley import Gun
from bot.lookups.dice.named import Internals, Volley, boxes_hit, read_named
from bot.lookups.odds import summary
from bot.lookups.odds.chances import Chances
from bot.referee.messages.message import Message

MOST_RUNS = 8000
_NEGLIGIBLE = Fraction(1, 10**7)  # a chain of re-rolls that is less likely ends in 1s
_ENDS_CHAINS = 4  # rolls; no weapon makes more without re-rolling


class _Needed(Exception):
    def __init__(self, count: int, sides: int) -> None:
        self.count, self.sides = count, sides


class _Scripted(Dice):
    """It gives these rolls, and then asks for the next one or shows only 1s."""

    def __init__(self, rolls: tuple[tuple[int, ...], ...], *, then_ones: bool) -> None:
        super().__init__()
        self._left, self._then_ones = list(rolls), then_ones
        self.cut = False

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        if count and self._left:
            return list(self._left.pop(0))
        if count and not self._then_ones:
            raise _Needed(count, sides)
        self.cut |= count > 0
        return [1] * count


class _Explorer:
    """The order of the dice within one roll makes no difference, so each set of faces is run once."""

    def __init__(self) -> None:
        self.runs, self.endless = 0, False

    def chances(self, gun: Gun) -> Chances:
        found: Chances = {}
        waiting: list[tuple[tuple[tuple[int, ...], ...], Fraction]] = [((), Fraction(1))]
        while waiting:
            rolls, chance = waiting.pop()
            dice = _Scripted(rolls, then_ones=chance < _NEGLIGIBLE and len(rolls) >= _ENDS_CHAINS)
            try:
                points = gun(dice).points
                found[points], self.endless = found.get(points, 0) + chance, self.endless or dice.cut
            except _Needed as roll:
                self._count(math.comb(roll.count + roll.sides - 1, roll.count))
                for faces in combinations_with_replacement(range(1, roll.sides + 1), roll.count):
                    ways = math.factorial(roll.count) // math.prod(
                        map(math.factorial, Counter(faces).values())
                    )
                    waiting.append(((*rolls, faces), chance * Fraction(ways, roll.sides**roll.count)))
        return found

    def _count(self, runs: int) -> None:
        self.runs += runs
        if self.runs > MOST_RUNS:
            raise Illegal(
                "Those odds are too much work to give exactly. Ask for fewer dice, "
                "or for the same in plain dice, such as `6 beams screen 1` or `12d6`."
            )


def _singly(volley: Volley) -> Sequence[Gun]:
    """A group's fighters roll a die each, and are much less work one by one."""
    group = re.fullmatch(r"(?:([1-6]) (?:x )?)?((?:\w+ )?fighters?(?: screens? ?[0-9])?)", volley.text)
    one = read_named(f"1 {group[2]}") if group else None
    return [*one.guns] * int(group[1] or GROUP_SIZE) if group and isinstance(one, Volley) else volley.guns


def volley_chances(volley: Volley) -> tuple[Chances, bool]:
    """And whether a chain of re-rolls was cut off."""
    explorer, known, total = _Explorer(), dict[str, Die](), Die([0])
    for gun in _singly(volley):
        alike = gun(_Scripted((), then_ones=True)).working
        if alike not in known:
            chances = explorer.chances(gun)
            whole = math.lcm(*(chance.denominator for chance in chances.values()))
            known[alike] = Die({points: int(chance * whole) for points, chance in chances.items()})
        total += known[alike]
    return {points: Fraction(ways, total.denominator()) for points, ways in total.items()}, explorer.endless


def internals_odds(internals: Internals, at_least: int | None) -> Message:
    """The nth hit on one row of the chart is always the same, and comes if that total is rolled n times."""
    if at_least is not None:
        raise Illegal("Internals are shared among the systems, and have no total. Leave `at_least` out.")
    count, means = internals.hits, dict[str, Fraction]()
    for total, ways in (2 @ Die(range(1, 7))).items():
        chance, reached = Fraction(ways, 36), Fraction(1)
        for times, box in enumerate(boxes_hit([total] * count)):
            reached -= math.comb(count, times) * chance**times * (1 - chance) ** (count - times)
            means[box] = means.get(box, 0) + reached
    ranked = sorted(means.items(), key=lambda pair: -pair[1])
    shown = [(box, mean) for box, mean in ranked if mean * 200 >= count]
    volley = counted(count, "internal")
    lines = [
        f"**{summary.mean({1: ranked[0][1]})}** {ranked[0][0]} on average from {volley}, the most of any.",
        *(
            f"- {escape(box)}: {summary.mean({1: mean})}, or {percent(mean / count)} of them"
            for box, mean in shown
        ),
        "-# One volley, on a ship that does not run out of any of these (D4.21).",
    ]
    bars = [Bar(label=box, chance=float(mean / count)) for box, mean in shown[:8]]
    return Message(text="\n".join(lines), picture=summary.chart_of(f"The share of {volley}", bars))
