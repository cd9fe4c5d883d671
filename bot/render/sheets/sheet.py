"""Draws a sheet from top to bottom."""

from collections.abc import Iterator
from itertools import accumulate

from bot.engine.pictures import Sheet
from bot.render.canvas import MOST_UPRIGHT, WIDTH, Canvas
from bot.render.counters import counter
from bot.render.geometry import Box
from bot.render.lettering import Style, named
from bot.render.palette import CARD, PAGE, QUIET, RULE, Colour, colour_of, text_colour
from bot.render.sheets.block import LEFT, Block
from bot.render.sheets.rows import row_blocks
from bot.render.sheets.shields import shield_block
from bot.render.sheets.systems import system_blocks
from bot.render.sheets.tracks import packed_blocks, track_blocks

_TITLE = Style(20, bold=True)
_SUBTITLE = Style(12, QUIET)
# Points. The narrowest page that is not too upright is used; a wide one is drawn less finely, to bound its memory.
_WIDTHS = (WIDTH, 430, 460, 520, 640, 800, 1100)
_MANY_TRACKS = 12


def paint_sheet(sheet: Sheet, scale: int) -> Canvas:
    for width in _WIDTHS:
        blocks = list(_blocks(sheet, width - LEFT))
        if sum(block.height for block in blocks) + 8 <= width * MOST_UPRIGHT:
            break
    else:
        bottoms = accumulate(block.height for block in blocks)
        fitting = sum(bottom <= width * MOST_UPRIGHT - 30 for bottom in bottoms)
        blocks[fitting:] = [_heading("The rest does not fit on this sheet", QUIET, width - LEFT)]
    height = sum(block.height for block in blocks) + 8
    canvas = Canvas.blank(height, scale if width < 640 else min(2, scale), PAGE, width)
    top = 0.0
    for block in blocks:
        block.paint(canvas, top)
        top += block.height
    return canvas


def _blocks(sheet: Sheet, right: float) -> Iterator[Block]:
    yield _masthead(sheet, right)
    if sheet.shields:
        yield shield_block(sheet.shields, sheet.ink, right)
    many = sum(len(section.tracks) for section in sheet.sections) > _MANY_TRACKS
    for section in sheet.sections:
        yield _heading(section.heading, text_colour(sheet.ink), right)
        yield from (packed_blocks if many else track_blocks)(section.tracks, right)
        yield from system_blocks(section.systems, right)
        yield from row_blocks(section.rows, right)


def _masthead(sheet: Sheet, right: float) -> Block:
    is_side = isinstance(sheet.ink, int)
    left = LEFT + (42 if is_side else 0)
    name = named(sheet.title, "" if sheet.number is None else f"#{sheet.number}")
    title = _TITLE.shrunk_to(name, right - left, least=14)
    subtitle = _SUBTITLE.wrap(sheet.subtitle, right - left, 3)
    height = 38 + len(subtitle) * _SUBTITLE.height

    def paint(canvas: Canvas, top: float) -> None:
        canvas.rectangle(Box(0, top, right + LEFT, top + height), CARD)
        canvas.rectangle(Box(0, top + height - 2, right + LEFT, top + height), colour_of(sheet.ink))
        if is_side:
            canvas.stamp(counter("ship", sheet.ink, 18 * canvas.scale), (LEFT + 17, top + height / 2))
        middle = 18 if sheet.subtitle else height / 2
        canvas.text((left, top + middle), title.fit(name, right - left), title)
        for index, words in enumerate(subtitle):
            canvas.text((left, top + 37 + index * _SUBTITLE.height), words, _SUBTITLE)

    return Block(height, paint)


def _heading(heading: str, colour: Colour, right: float) -> Block:
    style = Style(12, colour, bold=True)
    words = style.fit(heading, right - LEFT)

    def paint(canvas: Canvas, top: float) -> None:
        if words:
            canvas.text((LEFT, top + 11), words, style)
            canvas.rectangle(
                Box(min(right, LEFT + style.width(words) + 7), top + 11, right, top + 11.7), RULE
            )

    return Block(20 if words else 8, paint)
