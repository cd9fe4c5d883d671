"""Places labels so that none covers another, a token or the frame."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.pictures import Hexes, Ink, Scene, Sector
from bot.render.canvas import Canvas
from bot.render.geometry import XY, Box, bearing_to, between, step
from bot.render.lettering import Style
from bot.render.maps.areas import body_of
from bot.render.maps.space import Space
from bot.render.maps.units import Unit, is_minor
from bot.render.maps.view import AnyArea, View, outline
from bot.render.palette import SPACE, TEXT, WHITE, Colour, colour_of, mix

# The size of names, and whether notes are shown. The first that has room for every ship's name is used.
_DETAIL = ((12, True), (10.5, True), (9, True), (9, False), (7.5, False))
_WIDEST = 9.5  # times the size of its text
_GAPS = (2.1, 9, 18, 30, 46, 66)  # points from a label to its subject
_SIDES = ((0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))

Text = tuple[tuple[str, Style], ...]


class Label(NamedTuple):
    text: Text
    box: Box
    leader: tuple[XY, XY] | None = None


def place_labels(view: View, scene: Scene, units: Sequence[Unit]) -> list[Label]:
    named = [unit for unit in units if unit.token.name or unit.token.note]
    ships = [unit for unit in named if not is_minor(unit.token)]
    lines = Space(view.plot)
    for line in scene.lines:
        if line.kind != "trail":
            lines.take_path([view.place(point) for point in line.points])
    crowding = len(ships) * 230 // view.plot.height
    for size, notes in _DETAIL[sum(crowding > count for count in (8, 16, 30, 50)) :]:
        layout = _Layout(view, scene, units, lines)
        for unit in ships:
            layout.beside(unit, _unit_text(unit, size, notes), _GAPS)
        if len(layout.labels) == len(ships):
            break
    small = min(size, 9.5)
    for area in scene.areas:
        if area.label:
            layout.near(_area_spots(view, area), _caption(area.label, area.ink, small))
    for line in scene.lines:
        if line.label and line.points:
            spots = _line_spots([view.place(point) for point in line.points])
            layout.near(spots, _caption(line.label, line.ink, small))
    for unit in named:
        if is_minor(unit.token):
            layout.beside(unit, _unit_text(unit, min(size - 1, 9), notes), _GAPS[:3])
    return layout.labels


def paint_labels(canvas: Canvas, labels: Sequence[Label]) -> None:
    for label in labels:
        if label.leader:
            canvas.line(label.leader, 0.6, mix(label.text[0][1].colour, SPACE, 0.2))
    for label in labels:
        top = label.box.top
        for words, style in label.text:
            canvas.text((label.box.centre[0], top + style.height / 2), words, style, "centre")
            top += style.height


class _Layout:
    def __init__(self, view: View, scene: Scene, units: Sequence[Unit], lines: Space) -> None:
        self.labels: list[Label] = []
        self._inside = view.plot.grown(-1.5)
        self._lines = lines  # better left uncovered
        self._taken, self._text, self._units = Space(view.plot), Space(view.plot), units
        for unit in units:
            self._taken.take(unit.box)
            self._taken.take(Box.at(unit.place, 3, 3))
        for area in scene.areas:
            if (body := body_of(view, area)) and body.width < 60:
                self._taken.take(body)

    def beside(self, unit: Unit, text: Text, gaps: Sequence[float]) -> None:
        """Labels a unit from as near as there is room, with a leader unless it is plain whose label it is."""
        width, height = _measure(text)
        subject = unit.box
        for gap in gaps:
            free = filter(self._has_room, _around(subject, gap, width, height))
            for box in sorted(free, key=lambda box: not self._lines.is_free(box)):
                end = box.nearest(unit.centre)
                leader = (step(unit.centre, bearing_to(unit.centre, end), unit.reach * 0.9), end)
                if gap == gaps[0] and self._is_nearest(unit, box):
                    return self._add(Label(text, box))
                if gap > gaps[0] and self._text.is_path_free(leader):
                    return self._add(Label(text, box, leader))
        return None

    def near(self, spots: Sequence[XY], text: Text) -> None:
        """Labels an area or a line: on one of its spots, or else next to one."""
        width, height = _measure(text)
        spots = list(filter(self._inside.holds, spots))
        for spot in spots:
            if self._has_room(box := Box.at(spot, width, height)):
                return self._add(Label(text, box))
        for gap in _GAPS[:4]:
            for spot in spots:
                for box in filter(self._has_room, _around(Box.at(spot, 0, 0), gap, width, height)):
                    if self._text.is_path_free(leader := (spot, box.nearest(spot))):
                        return self._add(Label(text, box, leader))
        return None

    def _has_room(self, box: Box) -> bool:
        return self._taken.is_free(box) and self._inside.holds(box[:2]) and self._inside.holds(box[2:])

    def _is_nearest(self, unit: Unit, box: Box) -> bool:
        """Whether no other unit of the same sort could be taken for the label's subject."""
        close = box.grown(unit.reach + 4)
        return not any(
            close.holds(other.centre)
            and other is not unit
            and other.token.ink == unit.token.ink
            and is_minor(other.token) == is_minor(unit.token)
            for other in self._units
        )

    def _add(self, label: Label) -> None:
        self.labels.append(label)
        self._taken.take(label.box)
        self._text.take(label.box)
        if label.leader:
            self._taken.take_path(label.leader)


def _around(subject: Box, gap: float, width: float, height: float) -> Iterator[Box]:
    x, y = subject.centre
    across, down = (subject.width + width) / 2, (subject.height + height) / 2
    for right, below in _SIDES:
        if right and below:
            yield Box.at((x + right * (width / 2 + gap * 0.7), y + below * (down + gap)), width, height)
        else:
            yield Box.at((x + right * (across + gap), y + below * (down + gap)), width, height)


def _measure(text: Text) -> tuple[float, float]:
    return max(style.width(words) for words, style in text) + 3, sum(style.height for _, style in text)


def _tint(ink: Ink) -> Colour:
    return mix(colour_of(ink), WHITE, 0.3)


def _unit_text(unit: Unit, size: float, notes: bool) -> Text:
    token = unit.token
    name = Style(size, _tint(token.ink), bold=True, outlined=True)
    note = Style(max(7.5, size - 2), mix(TEXT, SPACE, 0.14), outlined=True)
    text = [(name.fit(token.name, size * _WIDEST), name)] if token.name else []
    if token.note and (notes or not text):
        text += [(words, note) for words in note.wrap(token.note, size * _WIDEST, 2)]
    return tuple(text)


def _caption(label: str, ink: Ink, size: float) -> Text:
    style = Style(size, _tint(ink), bold=True, outlined=True)
    return tuple((words, style) for words in style.wrap(label, size * _WIDEST * 1.3, 2))


def _area_spots(view: View, area: AnyArea) -> list[XY]:
    """Under a body; in the middle of a filled shape; otherwise along the edge, from the top."""
    if body := body_of(view, area):
        return [(body.centre[0], body.bottom + 9), (body.centre[0], body.top - 9), body.centre]
    edge = [view.place(point) for point in outline(area)]
    if 0 < len(edge) < 12 and not isinstance(area, Hexes):
        edge = [between(edge[at - 1], edge[at], part / 4) for at in range(len(edge)) for part in range(4)]
    edge = list(filter(view.plot.grown(-7).holds, edge))
    if not edge:
        return []
    middle = Box.around(edge).centre[0]
    spots = sorted(edge, key=lambda spot: spot[1] + abs(spot[0] - middle) / 4)[:: len(edge) // 24 + 1]
    if area.fill == "none" or isinstance(area, Hexes) or (isinstance(area, Sector) and area.inner_radius):
        return spots
    return [(sum(x for x, _ in edge) / len(edge), sum(y for _, y in edge) / len(edge)), *spots]


def _line_spots(path: Sequence[XY]) -> list[XY]:
    spots = []
    for share in (0.5, 0.62, 0.38, 0.74, 0.26):
        along = share * (len(path) - 1)
        spots.append(between(path[int(along)], path[math.ceil(along)], along % 1))
    return spots
