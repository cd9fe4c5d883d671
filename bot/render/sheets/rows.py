"""Text in columns."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, zip_longest
from typing import NamedTuple

from bot.render.canvas import Canvas
from bot.render.geometry import Box
from bot.render.lettering import Style, legible
from bot.render.palette import CARD
from bot.render.sheets.block import LEFT, Block

_PADDING, _GUTTER = 5, 8
_MOST_COLUMNS, _MOST_LINES = 12, 5
_FIGURE = re.compile(r"[-+−–—\d.,/% ]*")


class _Column(NamedTuple):
    left: float
    width: float
    figures: bool  # are set to the right


def row_blocks(rows: Sequence[Sequence[str]], right: float) -> Iterator[Block]:
    cells = [[legible(cell) for cell in row[:_MOST_COLUMNS]] for row in rows]
    cells = _folded(cells, right - LEFT - 2 * _PADDING)
    texts = list(zip_longest(*cells, fillvalue=""))
    if not texts:
        return
    room = right - LEFT - 2 * _PADDING - _GUTTER * (len(texts) - 1)
    style = Style(12)
    if sum(max(map(style.width, column)) for column in texts) > room:
        style = Style(11)
    columns = _columns(texts, style, room)
    for index, row in enumerate(cells):
        lines = [
            style.wrap(cell, column.width, _MOST_LINES) for cell, column in zip(row, columns, strict=False)
        ]
        height = max(map(len, lines), default=1) * style.height + 3
        stripe = Box(LEFT, 0, right, height if index % 2 == 0 else 0)
        yield Block(height, partial(_paint_row, lines, columns, style, stripe))


def _folded(cells: list[list[str]], room: float) -> list[list[str]]:
    """A list of short names and values goes in as many parts as fit side by side."""
    if len(cells) < 4 or any(len(row) != 2 for row in cells):
        return cells
    for count in (4, 3, 2):
        deep = -(-len(cells) // count)
        parts = [cells[start : start + deep] for start in range(0, len(cells), deep)]
        columns = [column for part in parts for column in zip(*part, strict=True)]
        if sum(max(map(Style(11).width, column)) + _GUTTER for column in columns) <= room:
            return [list(chain(*pairs)) for pairs in zip_longest(*parts, fillvalue=["", ""])]
    return cells


def _columns(texts: Sequence[Sequence[str]], style: Style, room: float) -> list[_Column]:
    """Narrow columns get all that they need, and wide ones share the rest."""
    widths = [max(map(style.width, column)) for column in texts]
    for placed, index in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[index] = min(widths[index], room / (len(widths) - placed))
        room -= widths[index]
    spare = min(40, room / max(1, len(widths) - 1))
    columns, left = [], float(LEFT + _PADDING)
    for column, width in zip(texts, widths, strict=True):
        figures = len(column) > 1 and all(map(_FIGURE.fullmatch, column[1:]))
        columns.append(_Column(left, width, figures))
        left += width + _GUTTER + spare
    return columns


def _paint_row(
    cells: Sequence[Sequence[str]],
    columns: Sequence[_Column],
    style: Style,
    stripe: Box,
    canvas: Canvas,
    top: float,
) -> None:
    canvas.rounded(stripe._replace(top=top, bottom=top + stripe.bottom), 3, CARD)
    for lines, column in zip(cells, columns, strict=False):
        for index, words in enumerate(lines):
            y = top + 1.5 + (index + 0.5) * style.height
            if column.figures:
                canvas.text((column.left + column.width, y), words, style, "right")
            else:
                canvas.text((column.left, y), words, style)
