"""Regions of whole hexes, stamped one hex at a time."""

import math
from collections.abc import Collection

from PIL import Image, ImageDraw

from bot.render.cache import sprites
from bot.render.canvas import FINE, Canvas
from bot.render.geometry import between
from bot.render.maps.view import COLUMN, View
from bot.render.palette import Colour

Hex = tuple[int, int]
ALL_EDGES = (True,) * 6


def paint_region(
    canvas: Canvas,
    view: View,
    hexes: Collection[Hex],
    colour: Colour,
    opacity: float,
    stroke: float,
    dashed: bool = False,
) -> None:
    """Tints the hexes and draws a line round the region that they make."""
    region = set(hexes)
    for column, row in sorted(region):
        lower = row + 1 - column % 2  # the row of the lower neighbour on either side
        edges = (
            (column, row - 1) not in region,
            (column + 1, lower - 1) not in region,
            (column + 1, lower) not in region,
            (column, row + 1) not in region,
            (column - 1, lower) not in region,
            (column - 1, lower - 1) not in region,
        )
        if opacity or any(edges):
            paint_hex(canvas, view, (column, row), edges, colour, opacity, stroke, dashed)


def paint_hex(
    canvas: Canvas,
    view: View,
    place: Hex,
    edges: tuple[bool, ...],
    colour: Colour,
    opacity: float,
    stroke: float,
    dashed: bool = False,
) -> None:
    column, row = place
    pitch, half = view.across * COLUMN * view.scale, view.up * view.scale / 2
    x = round(view.origin[0] * view.scale + column * pitch)
    y = round(view.origin[1] * view.scale + (2 * row + 1 - column % 2) * half)
    mask = _hex_mask(
        math.ceil(pitch - 0.01), math.ceil(half - 0.01), edges, opacity, stroke * view.scale, dashed
    )
    canvas.image.paste(colour, (x - mask.width // 2, y - mask.height // 2), mask)


@sprites
def _hex_mask(
    pitch: int, half: int, edges: tuple[bool, ...], opacity: float, stroke: float, dashed: bool
) -> Image.Image:
    margin = math.ceil(stroke / 2) if any(edges) else 0
    x, y = math.ceil(pitch * 2 / 3) + margin, half + margin
    mask = Image.new("L", (2 * x, 2 * y))
    # Filled row by row, so that neighbours meet with no seam and no overlap.
    for row in range(-half, half):
        reach = pitch * (2 - abs(row + 0.5) / half) / 3
        left, right = math.floor(x - reach + 0.501), math.floor(x + reach + 0.501)
        mask.paste(round(255 * opacity), (left, y + row, right, y + row + 1))
    lines = Image.new("L", (mask.width * FINE, mask.height * FINE))
    pen, width = ImageDraw.Draw(lines), round(stroke * FINE)
    corners = [
        ((x + thirds * pitch / 3) * FINE - 0.5, (y + down * half) * FINE - 0.5)
        for thirds, down in ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
    ]
    for index in (index for index in range(6) if edges[index]):
        ends = [
            between(corners[index], corners[index + 1], at) for at in ((0.22, 0.78) if dashed else (0, 1))
        ]
        pen.line(ends, 255, width)
        for end in ends:
            pen.circle(end, (width - 1) / 2, 255)
    mask.paste(255, mask=lines.reduce(FINE))
    return mask
