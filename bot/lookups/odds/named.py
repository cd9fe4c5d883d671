"""The odds that players of our games ask for by name, from the games' own rules."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from icepool import Die

from bot.engine.numbers import percent
from bot.engine.pictures import Bar
from bot.engine.refusals import Illegal
from bot.engine.text import counted, fold
from bot.games.acta.rules.boarding import CIVILIAN_TABLE, FATE_WORDS, capture_chance
from bot.games.fullthrust.rules.weapons import mad, wave_gun
from bot.games.starfleet.model.accelerator import MODELS, Model
from bot.games.starfleet.rules import accelerator
from bot.lookups.calculators.starfleet import to_hit_working
from bot.lookups.dice.named import EXAMPLES
from bot.lookups.odds import summary
from bot.lookups.odds.chances import D6, Chances
from bot.referee.messages.message import Message

MOST_MARINES = 500
SIZE_CLASSES = range(1, 8)

# For autocomplete.
NAMES = (
    "Bobbler duration",
    "M.A.D. Generator",
    "Wave Gun",
    "boarding with 3 Marines",
    *(f"{size} against size class 7" for size in ("HNA", "MNA", "LNA")),
    "6 beams screen 1",
    *EXAMPLES,
)

_FILLER = re.compile(
    r"\b(?:turns?|to|charg(?:e|ing)|an?|the|with|against|vs|v|at|from|total|generator|accelerator|hits?)\b"
)
_ACCELERATOR = re.compile(r"(x ?)?([hml])(?:na|eavy|edium|ight)(.*)")
_CONDITION = re.compile(r" ?(?:(ecc?m)|size class|size|sc|class)? ?(\d{1,3})(?!\d)")  # or else the size


def named_odds(typed: str, at_least: int | None) -> Callable[[], Message] | None:
    """The work of answering, if that is one of the names."""
    if re.search(r"\d[.,]\d|(?<!\w)[-.]\d", fold(typed)):  # `1.5` is not 15, nor is `-3` 3
        return None
    words = " ".join(_FILLER.sub(" ", re.sub("[-_:,=]", " ", fold(typed).replace(".", ""))).split())
    if found := re.fullmatch(r"(mad|wave ?(?:gun|beam))(?: (\d{1,3}))?", words):
        weapon, full = (
            (mad.MadGenerator.name, mad.FULL_CHARGE)
            if found[1] == "mad"
            else (wave_gun.WaveGun.name, wave_gun.FULL_CHARGE)
        )
        return partial(_charging, weapon, int(found[2] or 0), full, at_least)
    if words and (
        found := re.fullmatch(r"(board(?:ing)?|marines?)? ?(\d{1,6})? ?(marines?|boarding)?", words)
    ):
        return partial(_boarding, int(found[2] or 1), at_least) if found[1] or found[3] else None
    if (found := _ACCELERATOR.fullmatch(words)) and not _CONDITION.sub("", found[3]):
        model = MODELS[f"{'X-' if found[1] else ''}{found[2].upper()}NA"]
        pairs = _CONDITION.findall(found[3])
        given = {what or "size": int(number) for what, number in pairs}
        if len(given) == len(pairs):
            return partial(
                _accelerator, model, given.get("size", 4), given.get("ecm", 0), given.get("eccm", 0), at_least
            )
    return None


def rolls_to_reach(needed: int) -> Chances:
    """How many D6 it takes for their total to be `needed` or more."""
    chances: Chances = {}
    total, before = Die([0]), Fraction(0)
    while before < 1:
        total += Die(D6)
        reached = total.probability(">=", needed)
        chances[len(chances) + 1], before = reached - before, reached
    return {rolls: chance for rolls, chance in chances.items() if chance}


def _charging(weapon: str, total: int, full: int, at_least: int | None) -> Message:
    if total >= full:
        raise Illegal(f"A {weapon} is full at {full}. Give a running total below that, or none.")
    chances = rolls_to_reach(full - total)
    subject = f"to charge a {weapon} from {total} to {full}"
    average = summary.mean(chances)
    if at_least is None:
        lines = [f"**{average}** turns on average {subject}."]
    else:
        chance = summary.chance_of_at_least(chances, at_least)
        lines = [f"**{chance}** that it takes {at_least} or more turns {subject}; {average} on average."]
    so_far = Fraction(0)
    for turn, exactly in chances.items():
        if so_far < Fraction(999, 1000):
            lines.append(f"- On roll {turn}: {percent(exactly)}; by then {percent(so_far + exactly)}")
        so_far += exactly
    lines.append(f"One D6 a turn. It may fire from the turn after it is full ({weapon}).")
    return Message(text="\n".join(lines), picture=summary.chart(f"Turns {subject}", chances, at_least))


def _no_total(at_least: int | None, what: str) -> None:
    if at_least is not None and at_least != 1:
        raise Illegal(f"{what} succeeds or fails, and has no total. Leave `at_least` out.")


def _boarding(marines: int, at_least: int | None) -> Message:
    if not 1 <= marines <= MOST_MARINES:
        raise Illegal(f"Send 1 to {MOST_MARINES} Marines, as in `boarding with 3 Marines`.")
    _no_total(at_least, "A boarding")
    best = Die([int(fate) for fate in CIVILIAN_TABLE.values()]).highest(marines, keep=1)
    captures = capture_chance(marines)
    chances = {words: best.probability(int(fate)) for fate, words in FATE_WORDS.items()}
    party = counted(marines, "Marine")
    lines = [
        f"**{percent(captures)}** to capture a civilian ship with {party}.",
        "One die each, and the best counts (Convoy Attack!, ruling):",
        *(f"- {words.capitalize()}: {percent(chance)}" for words, chance in reversed(chances.items())),
    ]
    bars = [
        Bar(label=words, chance=float(chance), marked=words.startswith("captures"))
        for words, chance in chances.items()
    ]
    return Message(text="\n".join(lines), picture=summary.chart_of(f"The best result of {party}", bars))


def _accelerator(model: Model, size_class: int, ecm: int, eccm: int, at_least: int | None) -> Message:
    if size_class not in SIZE_CLASSES:
        raise Illegal(f"Size classes run from 1 to 7, not {size_class}. Try `HNA against size class 7`.")
    _no_total(at_least, "A roll to hit")
    chances = {
        size: accelerator.hit_chance(accelerator.shift(model, size, ecm, eccm)) for size in SIZE_CLASSES
    }
    bars = [
        Bar(label=f"size class {size}", chance=float(chance), marked=size == size_class)
        for size, chance in chances.items()
    ]
    return Message(
        text=f"**{percent(chances[size_class])}** for an {model.name} to hit size class {size_class}: "
        f"{to_hit_working(model, size_class, ecm, eccm)}",
        picture=summary.chart_of(f"An {model.name}'s chance to hit", bars),
    )
