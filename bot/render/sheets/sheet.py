"""Draws a sheet from top to bottom."""

from collections.abc import Iterator
from itertools import accumulate

from bot.engine.pictures import Sheet
from bot.render.canvas import WIDTH, Canvas
from bot.render.counters import counter
from bot.render.geometry import Box
from bot.render.lettering import Style
from bot.render.palette import CARD, PAGE, QUIET, RULE, Colour, colour_of, text_colour
from bot.render.sheets.block import LEFT, RIGHT, Block
from bot.render.sheets.rows import row_blocks
from bot.render.sheets.shields import shield_block
from bot.render.sheets.systems import system_blocks
from bot.render.sheets.tracks import track_blocks

_TITLE = Style(20, bold=True)
_SUBTITLE = Style(12, QUIET)
_TALL, _TALLEST = 1200, 3600  # points; a tall sheet is drawn less finely, to bound its memory


def paint_sheet(sheet: Sheet, scale: int) -> Canvas:
    blocks = list(_blocks(sheet))
    fitting = sum(bottom <= _TALLEST for bottom in accumulate(block.height for block in blocks))
    if fitting < len(blocks):
        blocks[fitting:] = [_heading("The rest does not fit on this sheet", QUIET)]
    height = sum(block.height for block in blocks) + 8
    canvas = Canvas.blank(height, scale if height < _TALL else 2, PAGE)
    top = 0.0
    for block in blocks:
        block.paint(canvas, top)
        top += block.height
    return canvas


def _blocks(sheet: Sheet) -> Iterator[Block]:
    yield _masthead(sheet)
    if sheet.shields:
        yield shield_block(sheet.shields, sheet.ink)
    for section in sheet.sections:
        yield _heading(section.heading, text_colour(sheet.ink))
        yield from track_blocks(section.tracks)
        yield from system_blocks(section.systems)
        yield from row_blocks(section.rows)


def _masthead(sheet: Sheet) -> Block:
    is_side = isinstance(sheet.ink, int)
    left = LEFT + (42 if is_side else 0)
    title = _TITLE.shrunk_to(sheet.title, RIGHT - left, least=14)
    subtitle = _SUBTITLE.wrap(sheet.subtitle, RIGHT - left, 3)
    height = 38 + len(subtitle) * _SUBTITLE.height

    def paint(canvas: Canvas, top: float) -> None:
        canvas.rectangle(Box(0, top, WIDTH, top + height), CARD)
        canvas.rectangle(Box(0, top + height - 2, WIDTH, top + height), colour_of(sheet.ink))
        if is_side:
            canvas.stamp(counter("ship", sheet.ink, 18 * canvas.scale), (LEFT + 17, top + height / 2))
        middle = 18 if sheet.subtitle else height / 2
        canvas.text((left, top + middle), title.fit(sheet.title, RIGHT - left), title)
        for index, words in enumerate(subtitle):
            canvas.text((left, top + 37 + index * _SUBTITLE.height), words, _SUBTITLE)

    return Block(height, paint)


def _heading(heading: str, colour: Colour) -> Block:
    style = Style(12, colour, bold=True)
    words = style.fit(heading, RIGHT - LEFT)

    def paint(canvas: Canvas, top: float) -> None:
        if words:
            canvas.text((LEFT, top + 14), words, style)
            canvas.rectangle(
                Box(min(RIGHT, LEFT + style.width(words) + 7), top + 14, RIGHT, top + 14.7), RULE
            )

    return Block(24 if words else 8, paint)
