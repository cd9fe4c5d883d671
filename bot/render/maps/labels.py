"""Places labels so that none covers another, a token or the frame."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.pictures import Scene
from bot.render.canvas import Align, Canvas
from bot.render.geometry import XY, Box, bearing_to, step
from bot.render.maps.areas import body_of
from bot.render.maps.captions import Text, area_spots, caption, line_spots, measure, token_text
from bot.render.maps.lines import Route
from bot.render.maps.space import Space
from bot.render.maps.units import Unit, is_minor
from bot.render.maps.view import View
from bot.render.palette import SPACE, mix

# The size of names, and whether notes are shown. The first that has room for every ship's name is used.
_DETAIL = ((12, True), (10.5, True), (9, True), (10, False), (8.5, False))
_CROWDS = (10, 18, 30, 60)  # ships; past each, one more level of detail is not worth trying
_GAPS = (2.1, 8, 16, 27, 42, 62)  # points from a label to its subject
# Right and down from the subject: the four sides, then those slid along, then the corners.
_SIDES = (
    *((0, 1), (1, 0), (-1, 0), (0, -1)),
    *((x, y) for x in (1, -1) for y in (0.5, -0.5)),
    *((x, y) for x in (0.5, -0.5) for y in (1, -1)),
    *((x, y) for x in (1, -1) for y in (1, -1)),
)


class Label(NamedTuple):
    text: Text
    box: Box
    leader: tuple[XY, XY] | None = None
    align: Align = "centre"
    plated: bool = False


def place_labels(view: View, scene: Scene, units: Sequence[Unit], routes: Sequence[Route]) -> list[Label]:
    """Ships' names come first, then areas and lines, then lesser tokens. What finds no room is left out."""
    named = [unit for unit in units if unit.token.name or unit.token.note]
    ships = _innermost_first([unit for unit in named if not is_minor(unit.token)])
    scenery = _scenery(view, scene, routes)
    for size, notes in _DETAIL[sum(len(ships) > crowd for crowd in _CROWDS) :]:
        layout = _Layout(view, scene, units, scenery)
        for unit in ships:
            layout.beside(unit, token_text(unit.token, size, notes), _GAPS[: 4 if len(ships) > 60 else None])
        if len(layout.labels) == len(ships):
            break
    small = min(size, 10.5 if len(named) < 16 else 9)
    for area in scene.areas:
        if area.label:
            spots = sorted(area_spots(view, area), key=lambda at: not scenery.is_free(Box.at(at, 50, 10)))
            layout.near(spots, caption(area.label, area.ink, small))
    for line, path in routes:
        if line.label:
            layout.near(line_spots(path), caption(line.label, line.ink, small))
    for unit in named:
        if is_minor(unit.token):
            layout.beside(unit, token_text(unit.token, small, notes), _GAPS[:3])
    return layout.labels


def paint_labels(canvas: Canvas, labels: Sequence[Label]) -> None:
    for label in labels:
        if label.leader:
            canvas.line(label.leader, 0.6, mix(label.text[0][1].colour, SPACE, 0.2))
    for text, box, _, align, plated in labels:
        if plated:
            canvas.rounded(box, 3, mix(text[0][1].colour, SPACE, 0.84))
        x, top = {"left": box.left, "centre": box.centre[0], "right": box.right}[align], box.top
        for words, style in text:
            canvas.text((x, top + style.height / 2), words, style, align)
            top += style.height


def _innermost_first(ships: list[Unit]) -> list[Unit]:
    """Ships in the thick of a fleet have the fewest places for a label, so choose first."""
    return sorted(ships, key=lambda ship: -sum(math.dist(ship.centre, other.centre) < 45 for other in ships))


def _scenery(view: View, scene: Scene, routes: Sequence[Route]) -> Space:
    """What a label covers only if it must."""
    scenery = Space(view.plot)
    for line, path in routes:
        if line.kind != "trail":
            scenery.take_path(path)
    for area in scene.areas:
        if body := body_of(view, area):
            scenery.take(body)
    return scenery


class _Layout:
    def __init__(self, view: View, scene: Scene, units: Sequence[Unit], scenery: Space) -> None:
        self.labels: list[Label] = []
        self._inside, self._units, self._scenery = view.plot.grown(-1.5), units, scenery
        self._taken, self._text = Space(view.plot), Space(view.plot)
        for unit in units:
            self._taken.take(unit.box)
            self._taken.take(Box.at(unit.place, 3, 3))
        for area in scene.areas:
            if (body := body_of(view, area)) and body.width < 30:
                self._taken.take(body)

    def beside(self, unit: Unit, text: Text, gaps: Sequence[float]) -> None:
        """Labels a unit as near as there is room; best of all, clear of shots and with no ship in between."""
        fallback = None
        for label in self._choices(unit, text, gaps):
            if self._scenery.is_free(label.box) and not self._crosses_a_unit(label, unit):
                return self._add(label)
            fallback = fallback or label
        return self._add(fallback) if fallback else None

    def near(self, spots: Sequence[XY], text: Text) -> None:
        """Labels an area or a line: on one of its spots, or else next to one."""
        width, height = measure(text)
        width += 3
        spots = list(filter(self._inside.holds, spots))
        for spot in spots:
            if self._has_room(box := Box.at(spot, width, height)):
                return self._add(Label(text, box, plated=True))
        for gap in _GAPS[:4]:
            for spot in spots:
                for box, _ in _around(Box.at(spot, 0, 0), gap, width, height):
                    if self._has_room(box) and self._text.is_path_free(leader := (spot, box.nearest(spot))):
                        return self._add(Label(text, box, leader, plated=True))
        return None

    def _choices(self, unit: Unit, text: Text, gaps: Sequence[float]) -> Iterator[Label]:
        """Nearest first, with a leader unless it is plain whose label it is."""
        width, height = measure(text)
        for gap in gaps:
            for side, (box, align) in enumerate(_around(unit.box, gap, width, height)):
                if not self._has_room(box):
                    continue
                end = box.nearest(unit.centre)
                leader = (step(unit.centre, bearing_to(unit.centre, end), unit.reach * 0.8), end)
                if gap == gaps[0] and side < 4 and self._is_plainly_for(unit, box):
                    yield Label(text, box, None, align)
                elif self._text.is_path_free(leader):
                    yield Label(text, box, leader, align)

    def _crosses_a_unit(self, label: Label, subject: Unit) -> bool:
        if not label.leader:
            return False
        span = Box.around(label.leader).grown(subject.radius)
        near = (unit for unit in self._units if span.holds(unit.centre) and unit is not subject)
        return any(Box.at(unit.centre, 0, 0).grown(unit.radius * 0.6).clip(*label.leader) for unit in near)

    def _has_room(self, box: Box) -> bool:
        return self._taken.is_free(box) and self._inside.holds(box[:2]) and self._inside.holds(box[2:])

    def _is_plainly_for(self, unit: Unit, box: Box) -> bool:
        """Whether no unit of the same side and sort is about as near to the label."""
        close = box.grown(unit.reach + 5)
        return not any(
            other.token.ink == unit.token.ink
            and close.holds(other.centre)
            and other is not unit
            and is_minor(other.token) == is_minor(unit.token)
            for other in self._units
        )

    def _add(self, label: Label) -> None:
        self.labels.append(label)
        self._taken.take(label.box)
        self._text.take(label.box)
        self._taken.take_path(label.leader or ())


def _around(subject: Box, gap: float, width: float, height: float) -> Iterator[tuple[Box, Align]]:
    x, y = subject.centre
    for right, below in _SIDES:
        clear = max(_GAPS[0], gap / math.hypot(right, below))
        across, down = (subject.width + width) / 2 + clear, (subject.height + height) / 2 + clear
        align: Align = "left" if right == 1 else "right" if right == -1 else "centre"
        yield Box.at((x + right * across, y + below * down), width, height), align
