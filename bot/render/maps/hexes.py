"""Regions of whole hexes, stamped one hex at a time."""

import math
from collections.abc import Collection, Mapping

from PIL import Image, ImageDraw

from bot.render.canvas import FINE, Canvas
from bot.render.maps.view import COLUMN, View
from bot.render.palette import Colour
from bot.render.sprites import Sprite, sprites

Hex = tuple[int, int]
Edges = tuple[bool, ...]  # clockwise from the top


def outer_edges(hexes: Collection[Hex]) -> dict[Hex, Edges]:
    """For each hex, which of its edges are on the outside of the region."""
    region = set(hexes)
    edges: dict[Hex, Edges] = {}
    for column, row in sorted(region):
        lower = row + 1 - column % 2  # the row of the lower neighbour on either side
        edges[column, row] = (
            (column, row - 1) not in region,
            (column + 1, lower - 1) not in region,
            (column + 1, lower) not in region,
            (column, row + 1) not in region,
            (column - 1, lower) not in region,
            (column - 1, lower - 1) not in region,
        )
    return edges


def paint_hexes(
    canvas: Canvas, view: View, hexes: Mapping[Hex, Edges], colour: Colour, opacity: float, stroke: float
) -> None:
    """Tints the hexes and draws the given edges."""
    pitch, half = view.across * COLUMN * view.scale, view.up * view.scale / 2
    size = math.ceil(pitch - 0.01), math.ceil(half - 0.01)
    tiles = {
        edges: _tile(*size, edges, colour, opacity, stroke * view.scale) for edges in set(hexes.values())
    }
    left, top = (axis * view.scale for axis in view.origin)
    for (column, row), edges in hexes.items():
        if opacity or any(edges):
            x, y = round(left + column * pitch), round(top + (2 * row + 1 - column % 2) * half)
            canvas.stamp_pixel(tiles[edges], x, y)


@sprites
def _tile(pitch: int, half: int, edges: Edges, colour: Colour, opacity: float, stroke: float) -> Sprite:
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
        ends = corners[index : index + 2]
        pen.line(ends, 255, width)
        for end in ends:
            pen.circle(end, (width - 1) / 2, 255)
    mask.paste(255, mask=lines.reduce(FINE))
    return Sprite.coloured(mask, colour, x, y)
