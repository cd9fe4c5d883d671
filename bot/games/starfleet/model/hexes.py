"""The hex map: ranges, directions, arcs and shields; and when a unit moves, and into which hexes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from bot.engine.plane import Point, hex_centre
from bot.engine.refusals import Unreadable
from bot.engine.text import fold, quote

FACINGS = "ABCDEF"  # a facing is its index here: A is north, and they run clockwise
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # in axial coordinates

# Degrees clockwise from the bow. Both edges are inside the arc (D2.1).
ARCS: dict[str, tuple[float, float]] = {
    "RF": (0, 60),
    "R": (60, 120),
    "RR": (120, 180),
    "LR": (180, 240),
    "L": (240, 300),
    "LF": (300, 0),
    "FA": (300, 60),
    "RA": (120, 240),
    "FH": (270, 90),
    "RH": (90, 270),
    "FX": (240, 120),
    "RX": (60, 300),
    "RS": (0, 180),
    "LS": (180, 0),
    "FP": (270, 90),
    "RP": (330, 150),
    "LP": (210, 30),
    "AP": (90, 270),
    "360": (0, 360),
}
# One row of hexes, named by its bearing. No hex off the row is so near to it, at any weapon's range.
ROWS = {str(bearing): ((bearing - 0.25) % 360, bearing + 0.25) for bearing in range(0, 360, 60)}
ARCS |= ROWS


_centre = lru_cache(4096)(hex_centre)


class Hex(NamedTuple):
    """Even columns sit half a hex lower than odd ones."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{self.column:02}{self.row:02}"

    @property
    def centre(self) -> Point:
        return _centre(*self)

    def step(self, direction: int, hexes: int = 1) -> "Hex":
        across, down = _STEPS[direction % 6]
        column = self.column + across * hexes
        return Hex(column, self.row + down * hexes + (column + 1) // 2 - (self.column + 1) // 2)

    def range_to(self, other: "Hex") -> int:
        start, end = self[0], other[0]
        across, down = end - start, other[1] - self[1] - (end + 1) // 2 + (start + 1) // 2
        return (abs(across) + abs(down) + abs(across + down)) // 2

    def bearing_to(self, other: "Hex") -> float:
        """Degrees clockwise from direction A; exact on hex rows and spines."""
        return _bearing(self[0] % 2, other[0] - self[0], other[1] - self[1])

    def direction_to(self, other: "Hex") -> int:
        """The nearest of the six."""
        return round(self.bearing_to(other) / 60) % 6

    def ring(self, radius: int) -> Iterator["Hex"]:
        if not radius:
            yield self
        for side in range(6):
            corner = self.step(side, radius)
            yield from (corner.step(side + 2, along) for along in range(radius))

    def within(self, radius: int) -> Iterator["Hex"]:
        return (place for distance in range(radius + 1) for place in self.ring(distance))


@lru_cache(4096)
def beside(at: Hex) -> tuple[Hex, ...]:
    return tuple(at.ring(1))


@lru_cache(4096)
def row_from(at: Hex, direction: int, hexes: int) -> tuple[Hex, ...]:
    """That hex, and so many more straight on."""
    return tuple(at.step(direction, ahead) for ahead in range(hexes + 1))


_FEW = 12
_ABOVE = [bytes(least) + bytes(range(256 - least)) for least in range(256)]  # n -> max(0, n - least)


def _axes(at: Hex) -> tuple[int, int, int]:
    """Cube coordinates, shifted so that each fits in a byte on the largest map."""
    column, row = at
    return column + 75, row - (column + 1) // 2 + 100, 200 - row - column // 2


class Places:
    """Hexes whose ranges are wanted again and again. In a fleet action they are all measured in one sum."""

    def __init__(self, hexes: Sequence[Hex]) -> None:
        self._hexes = hexes
        self._axes = [*map(bytes, zip(*map(_axes, hexes), strict=True))] if len(hexes) > _FEW else None

    def _ranges(self, at: Hex) -> Sequence[int]:
        if not self._axes:
            return [at.range_to(place) for place in self._hexes]
        # A range is the sum of the cube coordinates' gains. Each hex has one byte of a long number.
        gains = (axis.translate(_ABOVE[own]) for axis, own in zip(self._axes, _axes(at), strict=True))
        return sum(map(int.from_bytes, gains)).to_bytes(len(self._hexes))

    def within(self, at: Hex, reach: int) -> list[int]:
        """Their indexes."""
        return [n for n, away in enumerate(self._ranges(at)) if away <= reach]

    def nearest(self, at: Hex, count: int) -> list[tuple[int, int]]:
        """The range and the index of so many of them. Of two that are as near, the earlier comes first."""
        if not isinstance(ranges := self._ranges(at), bytes):
            return sorted([(away, n) for n, away in enumerate(ranges)])[:count]
        found: list[tuple[int, int]] = []
        away, start, count = 0, 0, min(count, len(ranges))
        while away not in ranges:
            away += 1
        while len(found) < count:
            if start := ranges.find(away, start) + 1:
                found.append((away, start - 1))
            else:
                away += 1
        return found


@cache
def _bearing(column: int, across: int, down: int) -> float:
    return hex_centre(column, 0).bearing_to(hex_centre(column + across, down))


@lru_cache(4096)
def line(start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The hexes on the straight line between two, with both ends."""
    hexes, a, b = [start], start.centre, end.centre
    length = start.range_to(end)
    for count in range(1, length + 1):
        point = Point(a.x + (b.x - a.x) * count / length, a.y + (b.y - a.y) * count / length)
        hexes.append(min(beside(hexes[-1]), key=lambda place: place.centre.range_to(point)))
    return tuple(hexes)


def read_hex(text: str) -> Hex:
    """`0101`, or `101` when the leading zero has been lost."""
    digits = re.fullmatch(r"(?:hex ?|#)?([0-9]{1,2})[ .,-]?([0-9]{2})", fold(text))
    if not digits or not int(digits[1]) or not int(digits[2]):
        raise Unreadable(
            f"I cannot read {quote(text)} as a hex. Give its column, then its row, such as `0101` or `2215`."
        )
    return Hex(int(digits[1]), int(digits[2]))


def read_facing(text: str) -> int:
    letter = fold(text).upper()
    if len(letter) != 1 or letter not in FACINGS:
        raise Unreadable(f"I cannot read {quote(text)} as a facing. Give a letter from A (up the map) to F.")
    return FACINGS.index(letter)


def relative_bearing(at: Hex, facing: int, other: Hex) -> float:
    column = at[0]
    return (_bearing(column % 2, other[0] - column, other[1] - at[1]) - 60 * facing) % 360


@lru_cache(8192)
def in_arc(arc: str, bearing: float) -> bool:
    """`arc` is one or more names, such as `LF+L`; `bearing` is from the bow."""
    edges = (ARCS[name] for name in arc.split("+"))
    return any((bearing - start) % 360 <= ((end - start) % 360 or 360) for start, end in edges)


def off_heading(at: Hex, heading: int, other: Hex) -> float:
    """Degrees to either side, 0 to 180."""
    bearing = relative_bearing(at, heading, other)
    return 0 if at == other else bearing if bearing <= 180 else 360 - bearing


def shields_facing(target: Hex, facing: int, firer: Hex) -> tuple[int, ...]:
    """The shield that the line of fire crosses, or both when it runs along a spine (D3.402)."""
    sixths, rest = divmod(relative_bearing(target, facing, firer) + 30, 60)
    shield = int(sixths) % 6 + 1
    return (shield,) if rest else ((shield - 2) % 6 + 1, shield)


def shields_hit(target: Hex, facing: int, firer: Hex, firer_steps: int | None = None) -> tuple[int, ...]:
    """As `shields_facing`, with a tie broken by stepping the unit that moves next one hex ahead (D3.41).

    That is the target, unless `firer_steps` gives the firer's direction. Of two shields that are still
    tied, the stronger takes the hit (ruling).
    """
    tied = shields_facing(target, facing, firer)
    if firer_steps is None:
        after = shields_facing(target.step(facing), facing, firer)
    else:
        after = shields_facing(target, facing, firer.step(firer_steps))
    return tuple(shield for shield in tied if shield in after) or tied


IMPULSES = 32
LONG_AGO = -99  # on the clock, which counts impulses from the start of the battle
MOST_WARP_SPEED = 30  # and 1 more from impulse power (C2.11)
LONGEST_TURN_MODE = 10

# The lowest speed at which the turn mode is 1, 2, 3 ... (C3.31)
TURN_MODES = {
    "AA": (2, 9, 17, 25),
    "A": (2, 7, 13, 20, 27),
    "B": (2, 6, 11, 16, 22, 29),
    "C": (2, 5, 10, 15, 21, 28),
    "D": (2, 5, 9, 13, 18, 25),
    "E": (2, 4, 7, 11, 15, 21, 30),
    "F": (2, 4, 6, 10, 14, 18, 24, 30),
}

# Sixths of a circle by which the heading changes, and by which the step is off the old heading.
MOVES = {"ahead": (0, 0), "left": (-1, -1), "right": (1, 1), "slip left": (0, -1), "slip right": (0, 1)}


def hexes_on(speed: int, impulse: int) -> int:
    """The impulse chart (C1.4)."""
    return speed * impulse // IMPULSES - speed * (impulse - 1) // IMPULSES


def next_move(speed: int, impulse: int) -> int:
    """The first impulse after that one on which a moving unit moves, counting on past the turn's end."""
    return -(-(speed * impulse // IMPULSES + 1) * IMPULSES // speed)


def turn_mode(category: str, speed: int) -> int:
    return bisect_right(TURN_MODES[category], speed)


def speed_on(speeds: dict[int, int], impulse: int) -> int:
    """`speeds` gives each speed of a turn by its first impulse."""
    return speeds[max(first for first in speeds if first <= impulse)]


class Pose(NamedTuple):
    at: Hex
    heading: int
    straight: int
    may_slip: bool

    def moves(self, mode: int) -> tuple[str, ...]:
        """A turn needs the turn mode in straight hexes (C3.2); two sideslips need a hex between (C4.1)."""
        moves = ("ahead", "left", "right") if self.straight >= mode else ("ahead",)
        return (*moves, "slip left", "slip right") if self.may_slip else moves

    @lru_cache(16384)  # noqa: B019 - a pose is a value
    def after(self, move: str) -> "Pose":
        """The hex entered on turning counts toward the next turn, and so does a sideslip."""
        turn, step = MOVES[move]
        straight = 1 if turn else min(self.straight + 1, LONGEST_TURN_MODE)
        return Pose(
            beside(self.at)[(self.heading + step) % 6], (self.heading + turn) % 6, straight, turn == step
        )

    def up_to(self, mode: int) -> "Pose":
        """Straight hexes beyond the turn mode make no difference, so a search forgets them."""
        return self if self.straight <= mode else Pose(self.at, self.heading, mode, self.may_slip)
