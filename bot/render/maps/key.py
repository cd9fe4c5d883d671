"""Lists of tokens: a stack's callout, and the key under a map for whatever found no room on it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from bot.engine.pictures import Token
from bot.render.canvas import MOST_UPRIGHT, WIDTH, Canvas
from bot.render.geometry import XY, Box
from bot.render.lettering import Style
from bot.render.maps.captions import name_of
from bot.render.maps.units import is_minor, paint_token
from bot.render.palette import QUIET, SPACE, TEXT, mix, text_colour

ROW = 14
_ICON = 16
_NOTE = Style(8.5, mix(TEXT, SPACE, 0.14))
_TAG = Style(9, bold=True)
_LONGEST_NAME, _LONGEST_NOTE = 86, 104
# The forms of a key: its columns, and the height of a row. The terse one has no icons or names.
_ROOMY, _CLOSE, _TERSE = (2, ROW), (3, 13), (7, 9.5)


class Row(NamedTuple):
    token: Token
    name: str
    note: str

    @property
    def style(self) -> Style:
        return Style(9.5, text_colour(self.token.ink), bold=True)

    @property
    def width(self) -> float:
        return _ICON + self.style.width(self.name) + 4 + _NOTE.width(self.note)


def rows_of(tokens: Sequence[Token], *, notes: bool) -> list[Row]:
    """A row for each ship, and one for each salvo of small units that are alike."""
    rows = []
    salvoes: defaultdict[object, list[Token]] = defaultdict(list)
    for token in tokens:
        if is_minor(token):
            salvoes[token.kind, token.ink, token.name.partition(" #")[0], token.note].append(token)
        elif name := name_of(token):
            rows.append(Row(token, name, token.note if notes or not token.brief else token.brief))
    rows += [Row(alike[0], _salvo(alike), alike[0].note) for alike in salvoes.values()]
    fitted = (
        Row(r.token, r.style.fit(r.name, _LONGEST_NAME), _NOTE.fit(r.note, _LONGEST_NOTE)) for r in rows
    )
    return [row for row in fitted if row.name or row.note]


def _salvo(tokens: Sequence[Token]) -> str:
    if len(tokens) == 1:
        return name_of(tokens[0])
    numbers = sorted(token.number or 0 for token in tokens)
    run = f" #{numbers[0]}–{numbers[-1]}" if numbers[-1] - numbers[0] == len(numbers) - 1 else ""
    return f"{len(tokens)}× {name_of(tokens[0]).partition(' #')[0]}{run}"


def paint_row(canvas: Canvas, row: Row, at: XY, room: float) -> None:
    """`at` is the middle of its left edge. The name gives way to the note."""
    x, y = at
    paint_token(canvas, row.token, (x + 7, y), 4.4 if is_minor(row.token) else 5.4)
    note = _NOTE.fit(row.note, (room - _ICON) * 0.7)
    name = row.style.fit(row.name, room - _ICON - 4 - _NOTE.width(note))
    canvas.text((x + _ICON, y), name, row.style)
    canvas.text((x + _ICON + row.style.width(name) + 4, y), note, _NOTE)


class Entry(NamedTuple):
    tag: str  # what marks its place on the map
    row: Row


def letters() -> Iterator[str]:
    return ("".join(word) for length in count(1) for word in product(ascii_lowercase, repeat=length))


class Key(NamedTuple):
    """With the size of the page that it makes."""

    cells: list[tuple[Entry, Box]]
    width: float
    height: float
    terse: bool = False


def lay_out_key(entries: Sequence[Entry], top: float) -> Key:
    """Every ship is listed, beside the map too if need be. Small units have whatever room is left."""
    if not entries:
        return Key([], WIDTH, top)
    room = WIDTH * MOST_UPRIGHT - top - 4
    holds = {form: form[0] * int(room / form[1]) for form in (_ROOMY, _CLOSE, _TERSE)}
    ships = sum(not is_minor(entry.row.token) for entry in entries)
    form = _ROOMY if len(entries) <= holds[_ROOMY] else _CLOSE if ships <= holds[_CLOSE] else _TERSE
    spare, listed = holds[form] - ships, []
    for entry in entries:
        spare -= is_minor(entry.row.token)
        if spare >= 0 or not is_minor(entry.row.token):
            listed.append(entry)
    columns, pitch = form
    wide = (WIDTH - 8) / columns
    deep = min(int(room / pitch), math.ceil(len(listed) / columns))
    height = top + deep * pitch + 4
    tall = int((height - 4) / pitch)
    corners = [(6 + n // deep * wide, top + n % deep * pitch) for n in range(deep * columns)]
    corners += [(WIDTH + n // tall * wide, 2 + n % tall * pitch) for n in range(len(listed) - len(corners))]
    boxes = (Box(x, y, x + wide - 3, y + pitch) for x, y in corners)
    width = max(WIDTH, corners[-1][0] + wide if corners else 0)
    return Key(list(zip(listed, boxes, strict=False)), width, height, terse=form == _TERSE)


def paint_key(canvas: Canvas, key: Key) -> None:
    for entry, cell in key.cells:
        (_paint_tersely if key.terse else _paint_entry)(canvas, entry, cell)


def _paint_entry(canvas: Canvas, entry: Entry, cell: Box) -> None:
    canvas.text((cell.left + 12, cell.centre[1]), entry.tag, _TAG, "right")
    paint_row(canvas, entry.row, (cell.left + 14, cell.centre[1]), cell.width - 14)


def _paint_tersely(canvas: Canvas, entry: Entry, cell: Box) -> None:
    token = entry.row.token
    style, note = Style(7.5, text_colour(token.ink), bold=True), Style(7.5, QUIET)
    number = str(token.number or "")
    head = number if entry.tag == number else f"{entry.tag} {number}"
    canvas.text((cell.left, cell.centre[1]), head, style)
    words = note.fit(token.brief or entry.row.name, cell.width - style.width(head))
    canvas.text((cell.left + style.width(head) + 2, cell.centre[1]), words, note)
