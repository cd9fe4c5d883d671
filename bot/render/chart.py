"""Bar charts of odds."""

import math
from collections.abc import Sequence

from bot.engine.pictures import Bar, Chart
from bot.render.canvas import WIDTH, Canvas
from bot.render.geometry import Box, round_number
from bot.render.lettering import Style, legible
from bot.render.palette import CARD, PAGE, QUIET, TEXT, WARNING, Colour, colour_of

_TITLE = Style(16, bold=True)
_AXIS = Style(10.5, QUIET)
_MARGIN = 12
_MOST_ROWS = 21  # more bars stand upright
_UPRIGHT_HEIGHT = 230


def paint_chart(chart: Chart, scale: int) -> Canvas:
    title = _TITLE.wrap(chart.title, WIDTH - 2 * _MARGIN, 2)
    top = 18 + len(title) * _TITLE.height
    upright = len(chart.bars) > _MOST_ROWS
    height = _UPRIGHT_HEIGHT if upright else min(30 * len(chart.bars), 150 + 8 * len(chart.bars))
    canvas = Canvas.blank(top + height + _MARGIN, scale, PAGE)
    for index, words in enumerate(title):
        canvas.text((_MARGIN, 10 + (index + 0.5) * _TITLE.height), words, _TITLE)
    if chart.bars:
        paint = _paint_upright if upright else _paint_rows
        paint(canvas, chart.bars, Box(_MARGIN, top, WIDTH - _MARGIN, top + height))
    return canvas


def percent(chance: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def _colour(bar: Bar) -> Colour:
    return WARNING if bar.marked else colour_of(1)


def _paint_rows(canvas: Canvas, bars: Sequence[Bar], box: Box) -> None:
    pitch = box.height / len(bars)
    style = Style(13 if pitch > 18 else 11.5)
    left = box.left + min(170, max(style.width(legible(bar.label)) for bar in bars)) + 8
    room, tallest = box.right - 44 - left, max(bar.chance for bar in bars) or 1
    for index, bar in enumerate(bars):
        y = box.top + (index + 0.5) * pitch
        right = left + (max(1, room * bar.chance / tallest) if bar.chance > 0 else 0)
        canvas.text((left - 8, y), style.fit(bar.label, 170), style, "right")
        canvas.rounded(Box(left, y - pitch * 0.37, right, y + pitch * 0.37), 2, _colour(bar))
        figure = style._replace(bold=True, colour=WARNING if bar.marked else TEXT)
        canvas.text((right + 5, y), percent(bar.chance), figure)


def _paint_upright(canvas: Canvas, bars: Sequence[Bar], box: Box) -> None:
    plot = Box(box.left + 28, box.top + 14, box.right - 4, box.bottom - 14)
    pitch, tallest = plot.width / len(bars), max(0.001, *(bar.chance for bar in bars))
    gap = round_number(max(0.001, tallest / 6))
    for line in range(int(tallest / gap) + 1):
        y = plot.bottom - plot.height * line * gap / tallest
        canvas.rectangle(Box(plot.left, y, plot.right, y + 0.7), CARD)
        canvas.text((plot.left - 4, y), percent(line * gap), _AXIS, "right")
    shapes = []
    for index, bar in enumerate(bars):
        height = max(0.7, plot.height * bar.chance / tallest) if bar.chance > 0 else 0
        left = plot.left + index * pitch
        shapes.append(Box(left, plot.bottom - height, left + pitch - min(1.5, pitch / 4), plot.bottom))
        canvas.rectangle(shapes[-1], _colour(bar))
    labels = [_AXIS.fit(bar.label, 50) for bar in bars]
    every = int(round_number(math.ceil((max(map(_AXIS.width, labels)) + 7) / pitch)))
    first = next(
        (at for at, label in enumerate(labels[:every]) if label.isdecimal() and not int(label) % every), 0
    )
    for label, shape in list(zip(labels, shapes, strict=True))[first::every]:
        canvas.rectangle(Box.at((shape.centre[0], plot.bottom + 2), 0.7, 3), QUIET)
        canvas.text((shape.centre[0], plot.bottom + 10), label, _AXIS, "centre")
    _paint_figures(canvas, bars, shapes, plot)


def _paint_figures(canvas: Canvas, bars: Sequence[Bar], shapes: Sequence[Box], plot: Box) -> None:
    """The percentages of the likeliest bars, and of as many others as have room."""
    style, taken = Style(10, bold=True), list(shapes)
    for bar, shape in sorted(zip(bars, shapes, strict=True), key=lambda pair: -pair[0].chance):
        words = percent(bar.chance)
        width = style.width(words)
        for shift in (0, width / 2 - shape.width / 2, shape.width / 2 - width / 2):
            box = Box.at((shape.centre[0] + shift, shape.top - 6.5), width, style.height)
            inside = plot.left <= box.left and box.right <= WIDTH - 2
            if bar.chance >= 0.001 and inside and not any(map(box.overlaps, taken)):
                canvas.text(box.centre, words, style, "centre")
                taken.append(box.grown(11))
                break
