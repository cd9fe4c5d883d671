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
from bot.render.sheets.block import LEFT, Block

INTACT = (196, 208, 228)
LOST = mix(BAD, PAGE, 0.76)
_LABEL = Style(11.5)
_GUTTER, _WIDEST_LABEL = 8, 96
_COLUMN, _SHORT_LABEL = 125, 62  # points, on a sheet with many tracks
_AT_A_GLANCE = 6  # boxes that need no tally there
_MOST_BOXES = 600  # the tally gives the true figures of a longer track


class _Grid(NamedTuple):
    """The measures that a section's tracks share, so that their boxes line up."""

    width: float
    label: float
    pitch: float
    per_row: int
    tallied: bool = True

    def height(self, track: Track) -> float:
        return max(1, math.ceil(min(track.boxes, _MOST_BOXES) / self.per_row)) * self.pitch + 2


def tally(track: Track) -> tuple[str, Style]:
    left = max(0, track.boxes - track.lost)
    colour = health_colour(left / track.boxes) if left < track.boxes else QUIET
    return f"{left}/{track.boxes}", Style(11, colour, bold=True)


def track_blocks(tracks: Sequence[Track], right: float) -> Iterator[Block]:
    """A line for each."""
    if not tracks:
        return
    label = min(_WIDEST_LABEL, max(_LABEL.width(legible(track.label)) for track in tracks)) + 6
    longest = max(1, *(track.boxes for track in tracks))
    room = right - LEFT - label - _tally_width(longest)
    pitch = min(17, max(13, math.floor(room / longest)))
    fitting = max(5, int(room / pitch))
    grid = _Grid(right - LEFT, label, pitch, fitting if longest <= fitting else fitting // 5 * 5)
    for track in tracks:
        yield Block(grid.height(track), partial(_paint_row, [(LEFT, track, grid)]))


def packed_blocks(tracks: Sequence[Track], right: float) -> Iterator[Block]:
    """With small boxes, side by side. Each takes as few columns as it can, in the first line that has them."""
    columns = int((right - LEFT + _GUTTER) / _COLUMN)
    across = (right - LEFT + _GUTTER) / columns
    lines: list[list[tuple[float, Track, _Grid]]] = []
    used: list[int] = []
    for track in tracks:
        pitch, tallied = 11 if track.marks else 9, track.boxes > _AT_A_GLANCE and not track.marks
        beside = _SHORT_LABEL + _GUTTER + (_tally_width(track.boxes) if tallied else 0)
        span = min(columns, math.ceil((beside + track.boxes * pitch) / across))
        line = next((line for line, taken in enumerate(used) if taken + span <= columns), len(used))
        if line == len(used):
            lines.append([])
            used.append(0)
        per_row = int((span * across - beside) / pitch)
        grid = _Grid(span * across - _GUTTER, _SHORT_LABEL, pitch, per_row, tallied)
        lines[line].append((LEFT + used[line] * across, track, grid))
        used[line] += span
    for cells in lines:
        yield Block(max(grid.height(track) for _, track, grid in cells) + 1.5, partial(_paint_row, cells))


def _tally_width(boxes: int) -> float:
    return Style(11, bold=True).width(f"{boxes}/{boxes}") + 4


def _paint_row(cells: Sequence[tuple[float, Track, _Grid]], canvas: Canvas, top: float) -> None:
    for left, track, grid in cells:
        y = top + grid.pitch / 2
        style = _LABEL.shrunk_to(track.label, grid.label - 3, least=8.5)
        canvas.text((left, y), style.fit(track.label, grid.label - 3), style)
        if grid.tallied:
            canvas.text((left + grid.width, y), *tally(track), "right")
        for index in range(min(track.boxes, _MOST_BOXES)):
            down, across = divmod(index, grid.per_row)
            centre = (left + grid.label + (across + 0.5) * grid.pitch, y + down * grid.pitch)
            side = grid.pitch - (2 if grid.pitch > 11 else 1.3)
            _paint_box(canvas, centre, side, index < track.lost, track.marks.get(index, ""))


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
