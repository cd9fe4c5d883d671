"""Finds free room on a map for labels."""

import math
from collections.abc import Iterator, Sequence

from bot.render.geometry import XY, Box, between

_CELL = 2  # points


class Space:
    """The parts of a plot that are taken, as one number for each row of cells with a bit for each cell."""

    def __init__(self, plot: Box) -> None:
        self._plot = plot
        self._rows = [0] * (int(plot.bottom / _CELL) + 1)

    def take(self, box: Box) -> None:
        top, bottom, bits = _cells(box)
        self._rows[top:bottom] = [row | bits for row in self._rows[top:bottom]]

    def is_free(self, box: Box) -> bool:
        top, bottom, bits = _cells(box)
        return not any(map(bits.__and__, self._rows[top:bottom]))

    def take_path(self, path: Sequence[XY]) -> None:
        for column, row in self._crossed(path):
            self._rows[row] |= 1 << column

    def is_path_free(self, path: Sequence[XY]) -> bool:
        return not any(self._rows[row] >> column & 1 for column, row in self._crossed(path))

    def _crossed(self, path: Sequence[XY]) -> Iterator[tuple[int, int]]:
        for index in range(1, len(path)):
            if ends := self._plot.clip(path[index - 1], path[index]):
                count = int(math.dist(*ends) / _CELL / 1.5) + 1
                for x, y in (between(*ends, part / count) for part in range(count + 1)):
                    yield int(x / _CELL), int(y / _CELL)


def _cells(box: Box) -> tuple[int, int, int]:
    left, top, right, bottom = box
    bits = (2 << int(max(0, right) / _CELL)) - (1 << int(max(0, left) / _CELL))
    return int(max(0, top) / _CELL), int(max(0, bottom) / _CELL) + 1, bits
