"""Rows of boxes that are crossed off."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.engine.pictures import Track
from bot.render.canvas import Canvas
from bot.render.geometry import XY, Box
from bot.render.lettering import Style, legible
from bot.render.palette import BAD, PAGE, QUIET, TEXT, health_colour, mix
from bot.render.sheets.block import LEFT, RIGHT, Block

INTACT = (196, 208, 228)
LOST = mix(BAD, PAGE, 0.76)
_LABEL = Style(11.5)
_GUTTER, _WIDEST_LABEL = 12, 96
_MOST_BOXES = 600  # the tally gives the true figures of a longer track


class _Grid(NamedTuple):
    """The measures that a section's tracks share, so that their boxes line up."""

    width: float
    label: float
    pitch: float
    per_row: int

    def height(self, track: Track) -> float:
        return max(1, math.ceil(min(track.boxes, _MOST_BOXES) / self.per_row)) * self.pitch + 2


def tally(track: Track) -> tuple[str, Style]:
    left = max(0, track.boxes - track.lost)
    colour = health_colour(left / track.boxes) if left < track.boxes else QUIET
    return f"{left}/{track.boxes}", Style(11, colour, bold=True)


def track_blocks(tracks: Sequence[Track]) -> Iterator[Block]:
    """Where there are many, the short ones come last, side by side."""
    if not tracks:
        return
    label = min(_WIDEST_LABEL, max(_LABEL.width(legible(track.label)) for track in tracks)) + 6
    longest = max(1, *(track.boxes for track in tracks))
    room = RIGHT - LEFT - label - Style(11, bold=True).width(f"{longest}/{longest}") - 4
    many = len(tracks) > 6
    pitch = 13 if many else min(17, max(13, math.floor(room / longest)))
    fitting = max(5, int(room / pitch))
    wide = _Grid(RIGHT - LEFT, label, pitch, fitting if longest <= fitting else fitting // 5 * 5)
    half = (wide.width - _GUTTER) / 2
    narrow = wide._replace(width=half, per_row=int((half - label - 20) / pitch))
    short = [track for track in tracks if track.boxes <= narrow.per_row]
    if not many or len(short) < 4:
        short = []
    for track in tracks:
        if track not in short:
            yield Block(wide.height(track), partial(_paint_row, [track], wide))
    for start in range(0, len(short), 2):
        yield Block(pitch + 2, partial(_paint_row, short[start : start + 2], narrow))


def _paint_row(tracks: Sequence[Track], grid: _Grid, canvas: Canvas, top: float) -> None:
    for column, track in enumerate(tracks):
        left, y = LEFT + column * (grid.width + _GUTTER), top + grid.pitch / 2
        style = _LABEL.shrunk_to(track.label, grid.label - 6, least=9)
        canvas.text((left, y), style.fit(track.label, grid.label - 6), style)
        canvas.text((left + grid.width, y), *tally(track), "right")
        for index in range(min(track.boxes, _MOST_BOXES)):
            down, across = divmod(index, grid.per_row)
            centre = (left + grid.label + (across + 0.5) * grid.pitch, y + down * grid.pitch)
            _paint_box(canvas, centre, grid.pitch - 2, index < track.lost, track.marks.get(index, ""))


def _paint_box(canvas: Canvas, centre: XY, side: float, lost: bool, mark: str) -> None:
    box = Box.at(centre, side, side)
    canvas.rounded(box, 2, LOST if lost else INTACT)
    if lost:
        corners = box.grown(-side * 0.24).corners
        canvas.line(corners[1::2], 1.2, BAD)
        if not mark:
            canvas.line(corners[::2], 1.2, BAD)
    colour = mix(TEXT, LOST, 0.3) if lost else PAGE
    if legible(mark) in ("•", "*"):
        canvas.disc(centre, side * 0.24, colour)
    elif mark:
        style = Style(side * 0.8, colour, bold=True).shrunk_to(mark[:2], side - 1, least=6)
        canvas.text(centre, legible(mark)[:2], style, "centre")
