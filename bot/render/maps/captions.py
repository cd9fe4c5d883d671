"""What labels say, and the spots on areas and lines that they may mark."""

import math
from collections.abc import Sequence
from functools import lru_cache

from bot.engine.pictures import Hexes, Ink, Sector, Token
from bot.engine.plane import hex_centre
from bot.render.geometry import XY, Box, between
from bot.render.lettering import Style, named
from bot.render.maps.areas import body_of
from bot.render.maps.hexes import outer_edges
from bot.render.maps.view import AnyArea, View, outline
from bot.render.palette import SPACE, TEXT, mix, text_colour

Text = tuple[tuple[str, Style], ...]

_WIDEST = 9.5  # times the size of the text


def measure(text: Text) -> tuple[float, float]:
    return max(style.width(words) for words, style in text) + 3, sum(style.height for _, style in text)


def name_of(token: Token) -> str:
    return named(token.name, "" if token.number is None else f"#{token.number}")


def token_text(token: Token, size: float, notes: bool) -> Text:
    name = Style(size, text_colour(token.ink), bold=True, outlined=True)
    note = Style(max(7.5, size - 2), mix(TEXT, SPACE, 0.14), outlined=True)
    text = [(name.fit(name_of(token), size * _WIDEST), name)] if token.name else []
    if under := token.note if notes or not text else token.brief:
        text += [(words, note) for words in note.wrap(under, size * _WIDEST, 2)]
    return tuple(text)


def caption(label: str, ink: Ink, size: float) -> Text:
    style = Style(size, text_colour(ink), bold=True)
    return tuple((words, style) for words in style.wrap(label, size * _WIDEST * 1.3, 2))


@lru_cache(maxsize=16)  # terrain is the same from map to map
def area_spots(view: View, area: AnyArea) -> Sequence[XY]:
    """Under a body; in the middle of a filled shape; otherwise along the edge, from the top."""
    if body := body_of(view, area):
        return [(body.centre[0], body.bottom + 9), (body.centre[0], body.top - 9), body.centre]
    edge = list(filter(view.plot.grown(-7).holds, _edge(view, area)))
    if not edge:
        return []
    middle = Box.around(edge).centre[0]
    spots = sorted(edge, key=lambda spot: spot[1] + abs(spot[0] - middle) / 4)[:: len(edge) // 24 + 1]
    if area.fill == "none" or isinstance(area, Hexes) or (isinstance(area, Sector) and area.inner_radius):
        return spots
    if isinstance(area, Sector):  # its far edge may be off the map
        along = (area.apex.step(area.bearing, area.radius * share) for share in (0.6, 0.45, 0.3, 0.8, 0.15))
        return [*map(view.place, along), *spots]
    return [(sum(x for x, _ in edge) / len(edge), sum(y for _, y in edge) / len(edge)), *spots]


def _edge(view: View, area: AnyArea) -> list[XY]:
    if isinstance(area, Hexes):
        return [view.place(hex_centre(*at)) for at, edges in outer_edges(area.hexes).items() if any(edges)]
    corners = [view.place(point) for point in outline(area)]
    spots = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        count = min(40, int(math.dist(start, end) / 8) + 1)
        spots += [between(start, end, part / count) for part in range(count)]
    return spots


def line_spots(path: Sequence[XY]) -> list[XY]:
    places = (share * (len(path) - 1) for share in (0.64, 0.5, 0.76, 0.38, 0.26))
    return [between(path[int(along)], path[math.ceil(along)], along % 1) for along in places]
