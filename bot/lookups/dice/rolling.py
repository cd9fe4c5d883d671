"""`/roll`: an expression's total, and every die behind it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.dice import Dice
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import clip, counted, escape, fold, within
from bot.games.fullthrust.rules.hits import roll_beams
from bot.games.fullthrust.rules.weapons.bobbler import roll_duration
from bot.lookups.dice import terms
from bot.lookups.dice.named import NOTATION, Named, read_named, roll_named, split_label
from bot.lookups.dice.pools import MOST_DICE
from bot.lookups.dice.reading import MOST_ROLLS, read_expression
from bot.lookups.dice.terms import Beams, Bobbles, Number, Operation, Pool, Term, Value, Wrapped

MOST_THROWS = 2 * MOST_DICE  # re-rolls and explosions included
LONGEST_LABEL = 200
LONGEST_WORKING = 1200
LONGEST_REPLY = 1900
MOST_FOOTNOTES = 3
_FACES_SHOWN = (100, 30, 10, 3, 0)  # of each kind of dice: the most that fit


class _Budgeted(Dice):
    def __init__(self, source: Dice) -> None:
        super().__init__()
        self._source, self._left = source, MOST_THROWS

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        self._left -= count
        if self._left < 0:
            raise Illegal(
                f"That takes too many rolls: the limit is {MOST_THROWS:,} for one command, with re-rolls and "
                "explosions. Roll fewer dice."
            )
        return self._source.roll(count, purpose, sides)


class Rolled(NamedTuple):
    value: Value
    working: Sequence[str | list[str]]  # a list is some dice's faces, which may be cut short


def roll(typed: str, label: str | None, dice: Dice) -> str:
    pieces, budgeted = [piece for piece in typed.split(";") if piece.strip()], _Budgeted(dice)
    named = [_named(piece, alone=len(pieces) == 1) for piece in pieces[: MOST_ROLLS + 1]]
    if not any(named):
        return _roll_dice(typed, label, budgeted)
    if len(pieces) > MOST_ROLLS:
        raise Illegal(f"One command makes at most {MOST_ROLLS} rolls.")
    answers = [
        _roll_named(*found, label, budgeted) if found else _roll_dice(piece, label, budgeted)
        for piece, found in zip(pieces, named, strict=True)
    ]
    return "\n".join(within(answer.splitlines(), LONGEST_REPLY // len(answers) - 20) for answer in answers)


def _named(piece: str, *, alone: bool) -> tuple[Named, str] | None:
    """Among other rolls, words that begin with no number and are no whole roll are a label."""
    try:
        text, label = split_label(piece)
        found = read_named(text)
    except Refusal:
        if NOTATION.search(fold(piece)) or not (alone or piece.strip()[0].isdigit()):
            return None
        raise
    return (found, label) if found else None


def _roll_named(named: Named, own: str, label: str | None, dice: Dice) -> str:
    answer, working = roll_named(named, dice)
    return "\n".join([_headline([answer], [own], label), *working])


def _roll_dice(typed: str, label: str | None, budgeted: Dice) -> str:
    expression = read_expression(typed)
    parts = expression.parts
    by_part = [[rolled(part.term, budgeted) for _ in range(part.times)] for part in parts]
    results = [result for some in by_part for result in some]
    for result in results:
        terms.check_total(result.value)
    totals = [", ".join(f"**{math.floor(result.value)}**" for result in some) for some in by_part]
    if len(results) == 1:
        totals[0] += _unit(parts[0].term, results[0].value)
    headline = _headline(totals, [part.label for part in parts], label)
    footnotes = expression.footnotes[:MOST_FOOTNOTES]
    room = min(LONGEST_WORKING, LONGEST_REPLY - len("\n".join([headline, *footnotes])))
    for most in _FACES_SHOWN:
        working = "\n".join(_written(result, most) for result in results)
        if len(working) <= room:
            break
    return "\n".join([headline, clip(working, room), *footnotes])


def _headline(totals: list[str], labels: list[str], label: str | None) -> str:
    """Each roll's own label stands by its total; `label` is for them all."""
    if len(totals) == 1 or not any(labels):
        caption = escape(clip(", ".join(filter(None, [label, *labels])), LONGEST_LABEL))
        return ", ".join(totals) + (f": {caption}" if caption else "")
    each = LONGEST_LABEL // len(totals)
    shown = (
        f"{total}: {escape(clip(own, each))}" if own else total
        for total, own in zip(totals, labels, strict=True)
    )
    return "; ".join(shown) + (f" ({escape(clip(label, LONGEST_LABEL))})" if label else "")


def _unit(term: Term, value: Value) -> str:
    if terms.is_test(term):
        return " (yes)" if value else " (no)"
    return terms.unit_of(term, value)


def _written(result: Rolled, most: int) -> str:
    def faces(shown: list[str]) -> str:
        rest = [f"… {len(shown) - most} more" if most else "…"] if len(shown) > most else []
        return f" ({', '.join(shown[:most] + rest)})"

    text = "".join(part if isinstance(part, str) else faces(part) for part in result.working)
    return text.strip() + ("" if result.value == math.floor(result.value) else ", rounded down")


def rolled(term: Term, dice: Dice) -> Rolled:
    match term:
        case Number():
            return Rolled(term.value, [term.text])
        case Pool():
            return _pool(term, dice)
        case Beams():
            hit = roll_beams(term.count, term.screen, dice, "the beam dice")
            first, again = ([str(face) for face in faces] for faces in hit.rolls.values())
            name = f"{counted(term.count, 'beam die', 'beam dice')} against screen {term.screen}"
            return Rolled(hit.damage, [name, first, " with re-rolls", again] if again else [name, first])
        case Bobbles():
            durations = [roll_duration(dice) for _ in range(term.count)]
            faces = [" then ".join(map(str, duration.faces)) for duration in durations]
            name = counted(term.count, "Bobbler die", "Bobbler dice")
            return Rolled(sum(duration.turns for duration in durations), [name, faces])
        case Wrapped():
            inner = rolled(term.term, dice)
            return Rolled(inner.value, [term.before, *inner.working, term.after])
        case Operation():
            return _operation(term, rolled(term.left, dice), rolled(term.right, dice))


def _operation(term: Operation, left: Rolled, right: Rolled) -> Rolled:
    if term.sign in terms.DIVISIONS and not right.value:
        raise Illegal(terms.BY_ZERO)
    sign = "-" if left.working == [""] else f" {term.sign} "
    if terms.is_test(term) and left.value == math.floor(left.value):
        sign = f", total {left.value}{sign}"
    value = terms.OPERATIONS[term.sign](left.value, right.value)
    return Rolled(value, [*left.working, sign, *right.working])


@dataclass(eq=False)
class _Die:
    face: int
    before: list[int]  # the faces that were re-rolled
    exploded: bool = False


def _throw(pool: Pool, dice: Dice) -> _Die:
    def face() -> int:
        return pool.faces[dice.roll(1, pool.text, len(pool.faces))[0] - 1]

    faces = [face()]
    while faces[-1] in pool.rerolled and (pool.rerolls_chain or len(faces) == 1):
        faces.append(face())
    return _Die(faces[-1], faces[:-1])


def _pool(pool: Pool, dice: Dice) -> Rolled:
    thrown: list[_Die] = []
    due = pool.count
    while len(thrown) < due:
        thrown.append(die := _throw(pool, dice))
        added = due - pool.count
        may = pool.explosions_chain or (len(thrown) <= pool.count and pool.added(added + 1) > added)
        die.exploded = may and die.face in pool.exploding
        due += die.exploded
    kept = set(pool.kept(sorted(thrown, key=lambda die: die.face)))
    total = sum(pool.worth(die.face) for die in kept)
    return Rolled(total, [pool.text, [_shown(pool, die, die in kept) for die in thrown]])


def _shown(pool: Pool, die: _Die, kept: bool) -> str:
    """Struck out if it does not count, underlined if it is a success."""
    face = pool.clamped(die.face)
    text = f"{die.face}{'!' if die.exploded else ''}" + (f"→{face}" if face != die.face else "")
    if not kept or pool.ignores(face):
        text = f"~~{text}~~"
    elif pool.successes is not None and face in pool.successes:
        text = f"__{text}__"
    return " ".join([*(f"~~{old}~~" for old in die.before), text])
