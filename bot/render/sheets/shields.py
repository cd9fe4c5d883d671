"""Shields, as a ring of boxes round the ship."""

import math
from collections.abc import Sequence

from bot.engine.pictures import Ink, Track
from bot.render.canvas import Canvas
from bot.render.counters import counter
from bot.render.geometry import XY, band, step
from bot.render.lettering import Style
from bot.render.palette import CARD, TEXT, colour_of
from bot.render.sheets.block import LEFT, Block
from bot.render.sheets.tracks import LOST, tally

_INNER, _THICKEST = 30, 25
_LABEL = Style(12, TEXT)
_GAP = 7  # degrees between shields
_MOST_BOXES = 200


def shield_block(shields: Sequence[Track], ink: Ink, right: float) -> Block:
    sweep = 360 / len(shields)
    most = min(_MOST_BOXES, max(1, *(shield.boxes for shield in shields)))
    layers = math.ceil(math.sqrt(most * 25 / sweep) - 0.2) or 1
    per_layer, depth = math.ceil(most / layers), min(11, _THICKEST / layers)
    outer = _INNER + layers * depth

    def paint(canvas: Canvas, top: float) -> None:
        centre = ((LEFT + right) / 2, top + outer + 20)
        canvas.stamp(counter("ship", ink, 22 * canvas.scale), centre)
        for index, shield in enumerate(shields):
            _paint_boxes(
                canvas, centre, shield, index * sweep, sweep - min(_GAP, sweep / 2), per_layer, depth
            )
            _paint_label(canvas, step(centre, index * sweep, outer + 9), centre, shield)

    return Block(2 * outer + 34, paint)


def _paint_boxes(
    canvas: Canvas, centre: XY, shield: Track, bearing: float, sweep: float, per_layer: int, depth: float
) -> None:
    """The outermost boxes are lost first."""
    boxes, each = min(shield.boxes, _MOST_BOXES), sweep / per_layer
    if boxes <= 0:
        canvas.polygon(band(centre, _INNER, _INNER + 2, bearing - sweep / 2, sweep), CARD)
    for index in range(boxes):
        layer, place = divmod(index, per_layer)
        inner = _INNER + layer * depth
        start = bearing + (place - min(per_layer, boxes - layer * per_layer) / 2) * each
        gap = min(each / 3, math.degrees(1.4 / inner))
        colour = colour_of("energy") if index < shield.boxes - shield.lost else LOST
        canvas.polygon(band(centre, inner, inner + depth * 0.84, start + gap / 2, each - gap), colour)


def _paint_label(canvas: Canvas, at: XY, centre: XY, shield: Track) -> None:
    label, (figures, style) = _LABEL.fit(shield.label, 66), tally(shield)
    style = style._replace(size=14)
    width = _LABEL.width(label) + 5 + style.width(figures)
    offset = at[0] - centre[0]
    left = at[0] - (width / 2 if abs(offset) < 1 else width if offset < 0 else 0)
    canvas.text((left, at[1]), label, _LABEL)
    canvas.text((left + width, at[1]), figures, style, "right")
