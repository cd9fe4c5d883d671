"""Places labels so that none covers another, a token or the frame. What finds no room goes in the key."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.pictures import Scene
from bot.render.canvas import Canvas
from bot.render.geometry import XY, Box, bearing_to, step
from bot.render.lettering import Align, Style
from bot.render.maps.areas import body_of
from bot.render.maps.captions import Text, area_spots, caption, line_spots, measure, token_text
from bot.render.maps.key import ROW, Entry, Row, paint_row, rows_of
from bot.render.maps.lines import Route
from bot.render.maps.space import NEAREST, Space
from bot.render.maps.units import Stack, is_minor
from bot.render.maps.view import View
from bot.render.palette import CARD, QUIET, SPACE, TEXT, mix

# The size of names, and whether notes are shown. The first that has room for every ship is used.
_DETAIL = ((12, True), (10.5, True), (9, True), (9, False))
_CROWDS = (10, 18, 30)  # ships; past each, one more level of detail is not worth trying
_THRONG = 45  # ships; past this, names would hide the battle, and all go in the key
_MOST_ROWS = 6  # in a callout
_TAG = Style(8.5, TEXT, bold=True, outlined=True)
_GAPS = (NEAREST, 8, 16, 27, 42, 62)  # points from a label to its subject
_MOST_MISSES = 50  # lines whose labels find no room, after which the map is too full to search

Leader = tuple[XY, XY]  # from a subject to its label


class Label(NamedTuple):
    text: Text
    box: Box
    leader: Leader | None = None
    align: Align = "centre"
    plated: bool = False
    rows: tuple[Row, ...] = ()  # a callout has these instead of text


def place_labels(
    view: View, scene: Scene, stacks: Sequence[Stack], routes: Sequence[Route], letters: Iterator[str]
) -> tuple[list[Label], list[Entry]]:
    """Ships come first, then areas and lines, then lesser tokens."""
    named = [stack for stack in stacks if any(token.name or token.note for token in stack.tokens)]
    ships = _innermost_first([stack for stack in named if not is_minor(stack.token)])
    scenery = _scenery(view, scene, routes)
    gaps = () if len(ships) > _THRONG else _GAPS[:4] if len(ships) > _CROWDS[1] else _GAPS
    for size, notes in _DETAIL[sum(len(ships) > crowd for crowd in _CROWDS) :]:
        layout = _Layout(view, scene, stacks, scenery)
        left = [stack for stack in ships if not layout.name(stack, size, notes, gaps)]
        if all(len(stack.tokens) > _MOST_ROWS for stack in left):
            break
    key = [entry for stack in left for entry in layout.tag(stack, notes, letters)]
    small = min(size, 10.5 if len(named) < 16 else 9)
    for area in sorted(scene.areas, key=lambda area: area.ink != "energy"):  # a wave before the zones
        if area.label:
            spots = sorted(area_spots(view, area), key=lambda at: not scenery.is_free(Box.at(at, 50, 10)))
            is_ring = area.fill == "none" and area.ink == "energy"
            layout.near(spots, caption(area.label, area.ink, small), _GAPS[1:4], pinned=is_ring)
    misses = 0
    for line, path in routes:
        if line.label:
            pins = _GAPS[1:4] if misses < _MOST_MISSES else ()
            misses += not layout.near(line_spots(path), caption(line.label, line.ink, small), pins)
    for stack in named:
        if is_minor(stack.token) and not layout.name(stack, small, notes, _GAPS[:4]):
            key += layout.tag(stack, notes, letters) if len(named) <= _THRONG else []
    return layout.labels, sorted(key, key=lambda entry: (entry.tag.isdigit(), len(entry.tag), entry.tag))


def paint_labels(canvas: Canvas, labels: Sequence[Label]) -> None:
    for label in labels:
        if label.leader:
            colour = QUIET if label.rows else label.text[0][1].colour
            canvas.line(label.leader, 0.9 if label.rows or label.plated else 0.6, mix(colour, SPACE, 0.2))
            if label.plated:
                canvas.disc(label.leader[0], 2.2, colour)
    for text, box, _, align, plated, rows in labels:
        if rows:
            canvas.rounded(box, 3, QUIET)
            canvas.rounded(box.grown(-0.6), 2.6, mix(CARD, SPACE, 0.6))
            for index, row in enumerate(rows):
                paint_row(canvas, row, (box.left + 1, box.top + 1 + (index + 0.5) * ROW), math.inf)
        elif plated:
            canvas.rounded(box, 3, mix(text[0][1].colour, SPACE, 0.84))
        x, top = {"left": box.left, "centre": box.centre[0], "right": box.right}[align], box.top
        for words, style in text:
            canvas.text((x, top + style.height / 2), words, style, align)
            top += style.height


def _innermost_first(ships: list[Stack]) -> list[Stack]:
    """Callouts need most room, and ships in the thick of a fleet have the fewest places, so choose first."""
    cells = [(ship.centre[0] // 30, ship.centre[1] // 30) for ship in ships]
    crowd = Counter(cells)
    near = [sum(crowd[x + i, y + j] for i in (-1, 0, 1) for j in (-1, 0, 1)) for x, y in cells]
    order = sorted(range(len(ships)), key=lambda index: (len(ships[index].tokens) == 1, -near[index]))
    return [ships[index] for index in order]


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
    def __init__(self, view: View, scene: Scene, stacks: Sequence[Stack], scenery: Space) -> None:
        self.labels: list[Label] = []
        self._scenery = scenery
        self._stacks = sorted(stacks, key=lambda stack: stack.centre)
        self._centres = [stack.centre for stack in self._stacks]
        self._taken, self._text = Space(view.plot), Space(view.plot)
        for stack in stacks:
            self._taken.take(stack.box)
        for area in scene.areas:
            if (body := body_of(view, area)) and body.width < 30:
                self._taken.take(body)

    def name(self, stack: Stack, size: float, notes: bool, gaps: Sequence[float]) -> bool:
        """Labels a stack as near as there is room; best of all, clear of shots and with no ship in between."""
        if not gaps:
            return False
        if all(token.kind == "fleet" and not token.name for token in stack.tokens[1:]):
            text = token_text(stack.token, size, notes)
            shape = Label(text, Box(0, 0, *measure(text))) if text else None
        else:
            rows = tuple(rows_of(stack.tokens, notes=notes))
            if len(rows) > _MOST_ROWS:
                return False
            box = Box(0, 0, max((row.width for row in rows), default=0) + 5, len(rows) * ROW + 2)
            shape, gaps = Label((), box, rows=rows) if rows else None, gaps[1:]
        if shape is None:
            return True
        best = None
        for box, leader, align in self._choices(stack, shape.box.width, shape.box.height, gaps):
            is_clear = self._scenery.is_free(box) and not (leader and self._crosses_a_stack(leader, stack))
            if is_clear or not best:
                best = Label(shape.text, box, leader, align, rows=shape.rows)
            if is_clear:
                break
        return self._add(best) if best else False

    def tag(self, stack: Stack, notes: bool, letters: Iterator[str]) -> list[Entry]:
        """Marks it with its number or a letter, on top of it if there is no other room."""
        number = stack.token.number if len(stack.tokens) == 1 else None
        tag = next(letters) if number is None else str(number)
        text = ((tag, _TAG),)
        width, height = measure(text)
        beside = (box for box, _ in self._taken.beside(stack.box.grown(-2), 0, width, height))
        self._add(Label(text, next(beside, Box.at(stack.centre, width, height))))
        return [Entry(tag, row) for row in rows_of(stack.tokens, notes=notes)]

    def near(self, spots: Sequence[XY], text: Text, gaps: Sequence[float], *, pinned: bool = False) -> bool:
        """Labels an area or a line: on one of its spots, or else pinned to one by a dot."""
        width, height = measure(text)
        width += 3
        spots = list(filter(self._taken.inside.holds, spots))
        for spot in () if pinned else spots:
            if self._taken.has_room(box := Box.at(spot, width, height)):
                return self._add(Label(text, box, plated=True))
        for gap in gaps:
            for spot in spots:
                for box, _ in self._taken.beside(Box(*spot, *spot), gap, width, height):
                    if self._text.is_path_free(leader := (spot, box.nearest(spot))):
                        return self._add(Label(text, box, leader, plated=True))
        return False

    def _choices(
        self, stack: Stack, width: float, height: float, gaps: Sequence[float]
    ) -> Iterator[tuple[Box, Leader | None, Align]]:
        """Nearest first, with a leader unless it is plain whose label it is."""
        subject, centre = stack.box, stack.centre
        for gap in gaps:
            for box, side in self._taken.beside(subject, gap, width, height):
                align: Align = "left" if side[0] == 1 else "right" if side[0] == -1 else "centre"
                if gap == NEAREST and 0 in side and self._is_plainly_for(stack, box):
                    yield box, None, align
                    continue
                end = box.nearest(centre)
                leader = (step(centre, bearing_to(centre, end), stack.reach * 0.8), end)
                if self._text.is_path_free(leader):
                    yield box, leader, align

    def _crosses_a_stack(self, leader: Leader, subject: Stack) -> bool:
        near = self._others(subject, Box.around(leader).grown(subject.radius))
        return any(Box.at(each.centre, 0, 0).grown(each.radius * 0.6).clip(*leader) for each in near)

    def _is_plainly_for(self, stack: Stack, box: Box) -> bool:
        """Whether no unit of the same side and sort is about as near to the label."""
        return not any(
            other.token.ink == stack.token.ink and is_minor(other.token) == is_minor(stack.token)
            for other in self._others(stack, box.grown(stack.reach + 5))
        )

    def _others(self, subject: Stack, box: Box) -> list[Stack]:
        """The other stacks that are in the box."""
        strip = self._stacks[bisect(self._centres, box[:2]) : bisect(self._centres, box[2:])]
        return [each for each in strip if box.top <= each.centre[1] <= box.bottom and each is not subject]

    def _add(self, label: Label) -> bool:
        self.labels.append(label)
        self._taken.take(label.box)
        self._text.take(label.box)
        if label.leader:
            self._taken.take_path(label.leader)
        return True
