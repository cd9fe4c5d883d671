"""`/odds`: from what was typed to the work of answering it."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from bot.engine.numbers import percent
from bot.engine.pictures import Bar
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import clip, escape, listing, quote
from bot.lookups.dice import terms
from bot.lookups.dice.named import Internals, Volley, read_named
from bot.lookups.dice.notation import NotDice
from bot.lookups.dice.reading import Expression, read_expression
from bot.lookups.dice.terms import Bobbles, Term
from bot.lookups.odds import cost, summary
from bot.lookups.odds.chances import Chances, chances_of
from bot.lookups.odds.named import named_odds
from bot.lookups.odds.volleys import internals_odds, volley_chances
from bot.referee.messages.message import Message

_AT_LEAST = re.compile(r"(?i)[ ,#]{1,4}at[ _]least:? ?(-?[0-9]{1,6}) ?$")
_EXAMPLES = (
    "Try `2d6+1`, `6d6>=4`, `6 beams screen 1`, `bobbler`, `mad`, `wave gun`, `boarding with 3 Marines`, "
    "`4 pds`, `3 phaser-1 range 4` or `HNA against size class 7`."
)


def odds(typed: str, at_least: int | None) -> Callable[[], Message]:
    """Quick, and refuses what would be slow. The function that it returns does the arithmetic."""
    if at_least is None and (asked := _AT_LEAST.search(typed)):
        typed, at_least = typed[: asked.start()], int(asked[1])
    if named := named_odds(typed, at_least):
        return named
    if ";" in typed and any(
        re.match(r"[0-9]", piece.strip()) and read_named(piece) for piece in typed.split(";")
    ):
        raise Illegal(
            "Odds are for one roll at a time. List weapons with commas: `3 phaser-1, 2 photons range 4`."
        )
    if own := read_named(typed.partition(" #")[0].strip(" `;")):
        return (
            partial(internals_odds, own, at_least)
            if isinstance(own, Internals)
            else partial(_volley, own, at_least)
        )
    try:
        expression = read_expression(typed)
    except NotDice:
        raise Unreadable(f"I cannot read {quote(typed)} as dice or as a name. {_EXAMPLES}") from None
    if len(expression.rolls) > 1:
        raise Illegal("Odds are for one roll at a time. Give one expression, such as `4d6kh3`.")
    [part] = expression.parts
    return partial(_with_footnotes, expression, cost.negligible(part.term), at_least)


def _volley(volley: Volley, at_least: int | None) -> Message:
    chances, endless = volley_chances(volley)
    if at_least is None and set(chances) == {0, 1}:
        at_least = 1
    return _summed_up(clip(volley.text, 200), f" {volley.unit}", chances, at_least, endless=endless)


def _with_footnotes(expression: Expression, tail: float, at_least: int | None) -> Message:
    [part] = expression.parts
    reply = _answer(clip(part.text, 200), part.term, tail, at_least)
    return reply.model_copy(update={"text": "\n".join([reply.text, *expression.footnotes])})


def _answer(title: str, term: Term, tail: float, at_least: int | None) -> Message:
    chances, endless = chances_of(term, tail), cost.is_endless(term)
    subject, average = escape(title), summary.mean(chances)
    if at_least is None and (terms.is_test(term) or term == Bobbles(1)):
        at_least = 1
    chance = summary.chance_of_at_least(chances, at_least or 0, endless=endless)
    if terms.is_test(term) and at_least == 1:
        yes = float(chances.get(1, 0))
        bars = [Bar(label="yes", chance=yes, marked=True), Bar(label="no", chance=1 - yes)]
        return Message(
            text=f"**{chance}** that {subject}, comparing the total.", picture=summary.chart_of(title, bars)
        )
    lines, notes = [], []
    if term == Bobbles(1):
        length = "" if at_least == 1 else f" for {at_least} or more turns"
        lines = [f"**{chance}** that a Bobbler holds a ship{length}; {average} turns a shot on average."]
    if terms.counts_successes(term):
        notes = ["-# Each die is compared. For their total, use brackets: `(2d6)>=5`."]
    return _summed_up(
        title, terms.unit_of(term), chances, at_least, endless=endless, answer=lines, notes=notes
    )


def _summed_up(
    title: str,
    unit: str,
    chances: Chances,
    at_least: int | None,
    *,
    endless: bool,
    answer: Sequence[str] = (),
    notes: Sequence[str] = (),
) -> Message:
    subject, average, spread = escape(title), summary.mean(chances), _spread(chances, endless)
    if at_least is None:
        usual = [f"**{average}**{unit} on average from {subject}.", spread]
    else:
        chance = summary.chance_of_at_least(chances, at_least, endless=endless)
        usual = [f"**{chance}** for {at_least} or more{unit} from {subject}.", f"Average {average}. {spread}"]
    lines = [*(answer or usual), *notes]
    if endless:
        lines.append("-# Very long chains of re-rolls are cut off, with an error below the last digit.")
    return Message(text="\n".join(lines), picture=summary.chart(title, chances, at_least))


def _spread(chances: Chances, endless: bool) -> str:
    best = summary.likeliest(chances)
    each = chances[best[0]]
    extent = "" if endless else f"From {min(chances)} to {max(chances)}. "
    if len(best) == len(chances) > 1:
        return f"{extent}Each total: {percent(each)}."
    totals = listing(map(str, best), "or", 3)
    return f"{extent}Likeliest: {totals}, at {percent(each)}{' each' if len(best) > 1 else ''}."
