"""How much work an expression's odds will be, known before any is done: a thread cannot be stopped."""

import math
from fractions import Fraction
from typing import NamedTuple

from bot.engine.refusals import Illegal
from bot.games.fullthrust.rules import hits
from bot.games.fullthrust.rules.weapons import bobbler
from bot.lookups.dice import terms
from bot.lookups.dice.terms import Beams, Bobbles, Explosions, Number, Operation, Pool, Term, Value, Wrapped

# Work is counted in pairs of outcomes that icepool combines.
MOST_WORK = 2_200_000
MOST_SIDES_RANKED = 200  # icepool recurses once for each face
_AN_OUTCOME = 16  # making one costs as much as this many pairs
_A_FRACTION = 10
_BITS_A_PAIR = 600  # weights this long double the cost
# The chance of the rolls that are left out, times the largest total.
_ERROR = 1e-4

SIX = 1 / 6  # the chance that a beam or Bobbler die is rolled again


class Size(NamedTuple):
    """Upper bounds for a term's distribution."""

    low: Value
    high: Value
    outcomes: int
    bits: float  # of its weights
    work: float
    whole: bool = True
    endless: bool = False  # a chain of re-rolls is cut off


def negligible(term: Term) -> float:
    """The chance at which a chain of re-rolls may be cut off. Refuses what would be too much work."""
    rough = _size(term, _ERROR)
    largest = max(-rough.low, rough.high, 10)
    terms.check_total(largest)
    tail = _ERROR / float(largest)
    _size(term, tail)
    return tail


def is_endless(term: Term) -> bool:
    return _size(term, _ERROR).endless


def chain_length(count: int, again: float, tail: float) -> int:
    """So many re-rolls that `count` dice have less chance than `tail` of needing more."""
    return math.ceil(math.log(tail / max(1, count)) / math.log(again)) if again else 0


def explosion_chance(pool: Pool) -> float:
    sides, barred = len(pool.faces), len(pool.rerolled)
    both = len(terms.overlap(pool.rerolled, pool.exploding))
    if pool.rerolls_chain:
        return (len(pool.exploding) - both) / (sides - barred)
    return (len(pool.exploding) - both + barred * len(pool.exploding) / sides) / sides


def most_extra_dice(pool: Pool, tail: float) -> int:
    """So many that the pool's explosions have less chance than `tail` of adding more."""
    again = explosion_chance(pool)
    if not pool.explosions_chain or not again:
        return pool.added(pool.count) if again else 0
    extra, exactly = 0, (1 - again) ** pool.count
    beyond = 1 - exactly
    while beyond > tail:
        extra += 1
        exactly *= again * (pool.count + extra - 1) / extra
        beyond -= exactly
        _check(extra**3)
    return extra


def _check(work: float) -> None:
    if work > MOST_WORK:
        raise Illegal(
            "Those odds are too much work to give exactly: the limit is about `200d6` or `15d100`, and less "
            "with explosions, keeping or multiplying. Use fewer or smaller dice."
        )


def _size(term: Term, tail: float) -> Size:
    match term:
        case Number():
            size = Size(term.value, term.value, 1, 0, 0, whole=isinstance(term.value, int))
        case Pool():
            size = _pool(term, tail)
        case Beams():
            size = _summed(term.count, _chained(_d6(max(hits.BEAM_SCORES[0])), term.count, SIX, tail))
        case Bobbles():
            size = _summed(
                term.count, _chained(_d6(max(bobbler.TURNS_BY_FACE.values())), term.count, SIX, tail)
            )
        case Wrapped():
            size = _size(term.term, tail)
        case Operation():
            size = _operation(_size(term.left, tail), term.sign, _size(term.right, tail))
    _check(size.work)
    return size


def _d6(best: int) -> Size:
    return Size(0, best, best + 1, math.log2(6), 0)


def _heavier(bits: float) -> float:
    return 1 + bits / _BITS_A_PAIR


def _chained(die: Size, count: int, again: float, tail: float) -> Size:
    links = chain_length(count, again, tail) + 1
    low, high = min(die.low, die.low * links), max(die.high, die.high * links)
    outcomes = int(high - low) + 1
    work = links * outcomes * (die.outcomes + 2 * _AN_OUTCOME) * _heavier(die.bits * links)
    return Size(low, high, outcomes, die.bits * links, die.work + work, endless=True)


def _summed(count: int, die: Size) -> Size:
    width = int(die.high - die.low)
    pairs = count * (count - 1) / 2 * (width + 1) * (die.outcomes + _AN_OUTCOME / 4)
    work = die.work + pairs * _heavier(count * die.bits / 2) + _AN_OUTCOME * count * (width + 20)
    return Size(
        count * die.low, count * die.high, count * width + 1, count * die.bits, work, True, die.endless
    )


def _pool(pool: Pool, tail: float) -> Size:
    sides = len(pool.faces)
    low, high = -1 if pool.failures else 0, 2 if pool.doubles else 1
    if pool.successes is None:
        low, high = pool.clamped(pool.faces[0]), pool.clamped(pool.faces[-1])
        low = min(low, 0) if pool.dropped_faces or pool.kept_faces is not None else low
    bits = math.log2(sides) * (2 if pool.rerolled else 1)
    die = Size(low, max(low, high), min(sides, abs(high - low) + 1), bits, 3 * _AN_OUTCOME * sides)
    again = explosion_chance(pool)
    if pool.ranks:
        return _ranked(pool, die, most_extra_dice(pool, tail))
    if again and pool.explosions is Explosions.ONCE_EACH:
        return _summed(pool.count, _summed(2, die._replace(low=min(die.low, 0))))
    if again and not pool.explosions_chain:
        size = _summed(pool.count + 1, die)
        return size._replace(
            low=min(size.low, pool.count * low),
            outcomes=size.outcomes + abs(low),
            work=(pool.count + 1) * 2 * size.work,
        )
    return _summed(pool.count, _chained(die, pool.count, again, tail) if again else die)


def _ranked(pool: Pool, die: Size, extra: int) -> Size:
    """icepool goes face by face, with a state for each number of dice placed and each total so far."""
    sides, dice = len(pool.faces), pool.count + extra
    kept = len(pool.kept(range(dice)))
    low, high = min(0, kept * die.low), kept * die.high
    outcomes = int(high - low) + 1
    depth = len(range(dice)[pool.ranks[0]])  # it stops once it has placed these
    each = (
        sides
        * (depth * dice * (4 + outcomes / 4) + 200 * depth + 10 * sides + 20 * dice)
        * _heavier(dice * die.bits)
    )
    work = each * (dice**2 if pool.explosions is Explosions.ONE_IN_ALL else extra + 1)
    if sides > MOST_SIDES_RANKED:
        work = math.inf
    return Size(low, high, outcomes, dice * die.bits, work, endless=bool(extra) and pool.explosions_chain)


def _operation(left: Size, sign: str, right: Size) -> Size:
    pairs = left.outcomes * right.outcomes
    exact = left.whole and right.whole and sign != "/"
    if sign in terms.COMPARISONS:
        low, high = Fraction(0), Fraction(1)
    elif sign in terms.DIVISIONS:
        # The least that a divisor can be is unknown if it is a fraction of either sign.
        least = max(right.low, -right.high, Fraction(1, 1 if right.whole else 10**6))
        high = Fraction(max(-right.low, right.high) if sign == "%" else max(-left.low, left.high) / least + 1)
        low = Fraction(0) if min(left.low, right.low) >= 0 else -high
    else:
        operate = terms.OPERATIONS[sign]
        corners = [Fraction(operate(a, b)) for a in (left.low, left.high) for b in (right.low, right.high)]
        low, high = min(corners), max(corners)
    whole = exact or sign in terms.COMPARISONS or sign == "//"
    outcomes = min(pairs, int(high - low) + 1) if whole else pairs
    bits = left.bits + right.bits
    work = (pairs * _heavier(bits) * 2 + outcomes * _AN_OUTCOME) * (1 if exact else _A_FRACTION)
    return Size(
        low, high, outcomes, bits, left.work + right.work + work, whole, left.endless or right.endless
    )
