"""A ship's systems, as tiles."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.pictures import System
from bot.render.canvas import Canvas
from bot.render.geometry import XY, Box, arc, band, step
from bot.render.lettering import Style, legible
from bot.render.palette import BAD, CARD, PAGE, QUIET, RULE, TEXT, WARNING, Colour, colour_of, mix
from bot.render.sheets.block import LEFT, Block

_GAP = 3
# A tile's ground, its name and its note. Any state but working is also written out, for the colour-blind.
_LOOKS = {
    "working": (CARD, TEXT, QUIET),
    "damaged": (mix(WARNING, PAGE, 0.78), WARNING, mix(WARNING, TEXT, 0.5)),
    "lost": (mix(BAD, PAGE, 0.82), mix(BAD, QUIET, 0.3), BAD),
    "spent": (mix(CARD, PAGE, 0.5), mix(QUIET, PAGE, 0.2), mix(QUIET, PAGE, 0.2)),
}


def system_blocks(systems: Sequence[System], right: float) -> Iterator[Block]:
    if not systems:
        return
    widths = sorted(map(_width, systems))
    usual = widths[len(widths) * 9 // 10]
    most = int((right - LEFT) / (90 if len(systems) > 6 else 120))
    columns = next((count for count in range(most, 2, -1) if usual * 0.86 <= (right - LEFT) / count), 2)
    for start in range(0, len(systems), columns):
        row = systems[start : start + columns]
        height = 27 if any(_note(system) or system.arcs for system in row) else 20
        yield Block(height + _GAP, partial(_paint_row, row, (right - LEFT + _GAP) / columns, height))


def _note(system: System) -> str:
    if system.state == "working" or system.state in system.note.lower():
        return system.note
    return f"{system.state} · {system.note}" if system.note else system.state


def _width(system: System) -> float:
    text = max(Style(12, bold=True).width(legible(system.name)), Style(10).width(legible(_note(system))))
    return text + (38 if system.arcs else 14)


def _paint_row(systems: Sequence[System], pitch: float, height: float, canvas: Canvas, top: float) -> None:
    for column, system in enumerate(systems):
        left = LEFT + column * pitch
        _paint_tile(canvas, Box(left, top, left + pitch - _GAP, top + height), system)


def _paint_tile(canvas: Canvas, tile: Box, system: System) -> None:
    ground, name_colour, note_colour = _LOOKS[system.state]
    canvas.rounded(tile, 3.5, ground)
    left, y = tile.left + 5, tile.centre[1]
    room = tile.width - (33 if system.arcs else 9)
    if system.arcs:
        _paint_arcs(
            canvas,
            (tile.right - 14, y),
            system,
            colour_of("energy") if system.state == "working" else name_colour,
        )
    if note := _note(system):
        style = Style(10, note_colour).shrunk_to(note, room, least=8.5)
        canvas.text((left, y + 6.5), style.fit(note, room), style)
        y -= 5.5
    style = Style(12, name_colour, bold=True).shrunk_to(system.name, room, least=9)
    name = style.fit(system.name, room)
    canvas.text((left, y), name, style)
    if system.state == "lost":
        canvas.rectangle(Box(left - 1, y, left + style.width(name) + 1, y + 1), BAD)


def _paint_arcs(canvas: Canvas, centre: XY, system: System, colour: Colour) -> None:
    """A ring with the bow at the top, lit where the system bears."""
    canvas.line(arc(centre, 8.5), 1, RULE)
    for start, end in system.arcs:
        sweep = (end - start) % 360 or 360
        gap = 0 if sweep == 360 else min(3, sweep / 6)
        canvas.polygon(band(centre, 5.5, 11, start + gap, sweep - 2 * gap), colour)
    canvas.polygon([step(centre, 0, 3.6), step(centre, 140, 3.2), step(centre, 220, 3.2)], QUIET)
