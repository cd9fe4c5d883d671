"""A dice expression as a tree, which can be rolled or have its odds worked out."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import TypeVar

from bot.engine.refusals import Illegal

T = TypeVar("T")
Value = int | Fraction

NO_FACES = range(0)
LARGEST_TOTAL = 10**12


@dataclass(frozen=True)
class Number:
    value: Value
    text: str


class Explosions(Enum):
    CHAIN = auto()
    ONCE_EACH = auto()  # the added dice do not explode
    ONE_IN_ALL = auto()


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. Their modifiers apply in the order of these fields, however they are written."""

    text: str
    count: int
    faces: range
    rerolled: range = NO_FACES
    rerolls_chain: bool = False
    exploding: range = NO_FACES
    explosions: Explosions = Explosions.CHAIN
    least: int | None = None
    most: int | None = None
    ranks: tuple[slice, ...] = ()  # of the dice in rising order
    kept_faces: range | None = None
    dropped_faces: range = NO_FACES
    successes: range | None = None
    doubles: range = NO_FACES  # successes that count twice
    failures: range = NO_FACES

    @property
    def explosions_chain(self) -> bool:
        return self.explosions is Explosions.CHAIN

    def added(self, exploded: int) -> int:
        """The dice that so many of the first ones add, where explosions do not chain."""
        return min(exploded, 1) if self.explosions is Explosions.ONE_IN_ALL else exploded

    def clamped(self, face: int) -> int:
        face = face if self.least is None else max(face, self.least)
        return face if self.most is None else min(face, self.most)

    def kept(self, rising: Sequence[T]) -> Sequence[T]:
        for rank in self.ranks:
            rising = rising[rank]
        return rising

    def ignores(self, face: int) -> bool:
        return face in self.dropped_faces or (self.kept_faces is not None and face not in self.kept_faces)

    def worth(self, face: int) -> int:
        """What a die that is kept adds to the total."""
        face = self.clamped(face)
        if self.ignores(face):
            return 0
        if self.successes is None:
            return face
        return (face in self.successes) + (face in self.doubles) - (face in self.failures)


@dataclass(frozen=True)
class Beams:
    count: int
    screen: int


@dataclass(frozen=True)
class Bobbles:
    count: int


@dataclass(frozen=True)
class Wrapped:
    """A term in brackets, or with a note after it."""

    term: "Term"
    before: str
    after: str


@dataclass(frozen=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"


Term = Number | Pool | Beams | Bobbles | Wrapped | Operation

COMPARISONS: dict[str, Callable[[Value, Value], Value]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
} | {sign: lambda a, b, holds=holds: int(holds(a, b)) for sign, holds in COMPARISONS.items()}
DIVISIONS = ("/", "//", "%")

BY_ZERO = "That divides by zero. Divide by something that cannot be 0."


def leaves(term: Term) -> Iterator[Term]:
    """Its numbers and its dice."""
    if isinstance(term, Operation):
        yield from leaves(term.left)
        yield from leaves(term.right)
    elif isinstance(term, Wrapped):
        yield from leaves(term.term)
    else:
        yield term


def is_test(term: Term) -> bool:
    """Whether it compares two totals, and so is 1 for yes and 0 for no."""
    return isinstance(term, Operation) and term.sign in COMPARISONS


def counts_successes(term: Term) -> bool:
    return isinstance(term, Pool) and term.successes is not None


def unit_of(term: Term, value: Value | None = None) -> str:
    """What its total counts, with a space in front."""
    if counts_successes(term):
        return " success" if value == 1 else " successes"
    if isinstance(term, Bobbles):
        return " turn" if value == 1 else " turns"
    return " damage" if isinstance(term, Beams) else ""


def overlap(faces: range, chosen: range) -> range:
    return range(max(faces.start, chosen.start), min(faces.stop, chosen.stop))


def check_total(size: Value) -> None:
    if not -LARGEST_TOTAL <= size <= LARGEST_TOTAL:
        raise Illegal(f"The total is too large: the limit is {LARGEST_TOTAL:,}. Use smaller numbers.")
