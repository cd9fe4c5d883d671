"""Finds free room on a map for labels."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from bot.render.geometry import XY, Box

NEAREST = 2.1  # points from a label to its subject
_CELL = 2  # points
_RIM = 1.5  # points between a label and the frame
# Right and down from a subject: the four sides, then those slid along, then the corners.
_SIDES = (
    *((0, 1), (1, 0), (-1, 0), (0, -1)),
    *((x, y) for x in (1, -1) for y in (0.5, -0.5)),
    *((x, y) for x in (0.5, -0.5) for y in (1, -1)),
    *((x, y) for x in (1, -1) for y in (1, -1)),
)


class Space:
    """The parts of a plot that are taken, as one number for each row of cells with a bit for each cell."""

    def __init__(self, plot: Box) -> None:
        self._plot = plot
        self.inside = plot.grown(-_RIM)
        self._rows = [0] * (int(plot.bottom / _CELL) + 1)

    def take(self, box: Box) -> None:
        top, bottom, bits = _cells(*box)
        self._rows[top:bottom] = map(bits.__or__, self._rows[top:bottom])

    def is_free(self, box: Box) -> bool:
        top, bottom, bits = _cells(*box)
        return not any(map(bits.__and__, self._rows[top:bottom]))

    def has_room(self, box: Box) -> bool:
        """Whether the box is free, and clear of the frame."""
        return self.is_free(box) and self.inside.holds(box[:2]) and self.inside.holds(box[2:])

    def beside(self, subject: Box, gap: float, width: float, height: float) -> Iterator[tuple[Box, XY]]:
        """The boxes round a subject that have room, best first, each with its side."""
        rows, (left, top, right, bottom) = self._rows, self.inside
        x, y = (subject.left + subject.right - width) / 2, (subject.top + subject.bottom - height) / 2
        across, down = (subject.width + width) / 2, (subject.height + height) / 2
        right, bottom = right - width, bottom - height
        # Most of the time that a crowded map takes to lay out is spent here, so `has_room` is written out.
        for rightward, downward, clear in _sides(gap):
            at_x, at_y = x + rightward * (across + clear), y + downward * (down + clear)
            if left <= at_x <= right and top <= at_y <= bottom:
                bits = (2 << int((at_x + width) / _CELL)) - (1 << int(at_x / _CELL))
                for row in rows[int(at_y / _CELL) : int((at_y + height) / _CELL) + 1]:
                    if row & bits:
                        break
                else:
                    yield Box(at_x, at_y, at_x + width, at_y + height), (rightward, downward)

    def take_path(self, path: Sequence[XY]) -> None:
        rows = self._rows
        for column, row in self._crossed(path):
            rows[row] |= 1 << column

    def is_path_free(self, path: Sequence[XY]) -> bool:
        return not any(self._rows[row] >> column & 1 for column, row in self._crossed(path))

    def _crossed(self, path: Sequence[XY]) -> Iterator[tuple[int, int]]:
        for leg in pairwise(path):
            if ends := self._plot.clip(*leg):
                (x, y), (to_x, to_y) = ends
                count = int(math.dist(*ends) / _CELL / 1.5) + 1
                across, down = (to_x - x) / count, (to_y - y) / count
                for part in range(count + 1):
                    yield int((x + across * part) / _CELL), int((y + down * part) / _CELL)


@lru_cache(maxsize=16)
def _sides(gap: float) -> list[tuple[float, float, float]]:
    return [(right, down, max(NEAREST, gap / math.hypot(right, down))) for right, down in _SIDES]


def _cells(left: float, top: float, right: float, bottom: float) -> tuple[int, int, int]:
    if right < 0 or bottom < 0:
        return 0, 0, 0
    bits = (2 << int(right / _CELL)) - (1 << int(left / _CELL) if left > 0 else 1)
    return int(top / _CELL) if top > 0 else 0, int(bottom / _CELL) + 1, bits
