"""Places labels so that none covers another, a token or the frame. What finds no room goes in the key."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.pictures import Scene
from bot.render.canvas import Align, Canvas
from bot.render.geometry import XY, Box, bearing_to, step
from bot.render.lettering import Style
from bot.render.maps.areas import body_of
from bot.render.maps.captions import Text, area_spots, caption, line_spots, measure, token_text
from bot.render.maps.key import ROW, Entry, Row, paint_row, rows_of
from bot.render.maps.lines import Route
from bot.render.maps.space import Space
from bot.render.maps.units import Stack, is_minor
from bot.render.maps.view import View
from bot.render.palette import CARD, QUIET, SPACE, TEXT, mix

# The size of names, and whether notes are shown. The first that has room for every ship is used.
_DETAIL = ((12, True), (10.5, True), (9, True), (9, False))
_CROWDS = (10, 18, 30)  # ships; past each, one more level of detail is not worth trying
_THRONG = 45  # ships; past this, names would hide the battle, and all go in the key
_MOST_ROWS = 6  # in a callout
_TAG = Style(8.5, TEXT, bold=True, outlined=True)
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
    rows: tuple[Row, ...] = ()  # a callout has these instead of text


def place_labels(
    view: View, scene: Scene, stacks: Sequence[Stack], routes: Sequence[Route], letters: Iterator[str]
) -> tuple[list[Label], list[Entry]]:
    """Ships come first, then areas and lines, then lesser tokens."""
    named = [stack for stack in stacks if any(token.name or token.note for token in stack.tokens)]
    ships = _innermost_first([stack for stack in named if not is_minor(stack.token)])
    scenery = _scenery(view, scene, routes)
    for size, notes in _DETAIL[sum(len(ships) > crowd for crowd in _CROWDS) :]:
        layout = _Layout(view, scene, stacks, scenery)
        gaps = _GAPS[: 0 if len(ships) > _THRONG else None if len(ships) <= _CROWDS[1] else 4]
        left = [stack for stack in ships if not layout.name(stack, size, notes, gaps)]
        if all(len(stack.tokens) > _MOST_ROWS for stack in left):
            break
    key = [entry for stack in left for entry in layout.tag(stack, notes, letters)]
    small = min(size, 10.5 if len(named) < 16 else 9)
    for area in sorted(scene.areas, key=lambda area: area.ink != "energy"):  # a wave before the zones
        if area.label:
            spots = sorted(area_spots(view, area), key=lambda at: not scenery.is_free(Box.at(at, 50, 10)))
            is_ring = area.fill == "none" and area.ink == "energy"
            layout.near(spots, caption(area.label, area.ink, small), pinned=is_ring)
    for line, path in routes:
        if line.label:
            layout.near(line_spots(path), caption(line.label, line.ink, small))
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
        self._inside, self._stacks, self._scenery = view.plot.grown(-1.5), stacks, scenery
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
        fallback = None
        for label in self._choices(stack, shape, gaps):
            if self._scenery.is_free(label.box) and not self._crosses_a_stack(label, stack):
                return self._add(label)
            fallback = fallback or label
        return self._add(fallback) if fallback else False

    def tag(self, stack: Stack, notes: bool, letters: Iterator[str]) -> list[Entry]:
        """Marks it with its number or a letter, on top of it if there is no other room."""
        number = stack.token.number if len(stack.tokens) == 1 else None
        tag = next(letters) if number is None else str(number)
        text = ((tag, _TAG),)
        width, height = measure(text)
        beside = (box for box, _ in _around(stack.box.grown(-2), 0, width, height) if self._has_room(box))
        self._add(Label(text, next(beside, Box.at(stack.centre, width, height))))
        return [Entry(tag, row) for row in rows_of(stack.tokens, notes=notes)]

    def near(self, spots: Sequence[XY], text: Text, *, pinned: bool = False) -> bool:
        """Labels an area or a line: on one of its spots, or else pinned to one by a dot."""
        width, height = measure(text)
        width += 3
        spots = list(filter(self._inside.holds, spots))
        for spot in () if pinned else spots:
            if self._has_room(box := Box.at(spot, width, height)):
                return self._add(Label(text, box, plated=True))
        for gap in _GAPS[1:4]:
            for spot in spots:
                for box, _ in _around(Box.at(spot, 0, 0), gap, width, height):
                    if self._has_room(box) and self._text.is_path_free(leader := (spot, box.nearest(spot))):
                        return self._add(Label(text, box, leader, plated=True))
        return False

    def _choices(self, stack: Stack, shape: Label, gaps: Sequence[float]) -> Iterator[Label]:
        """Nearest first, with a leader unless it is plain whose label it is."""
        for gap in gaps:
            for side, (box, align) in enumerate(_around(stack.box, gap, shape.box.width, shape.box.height)):
                if not self._has_room(box):
                    continue
                end = box.nearest(stack.centre)
                leader = (step(stack.centre, bearing_to(stack.centre, end), stack.reach * 0.8), end)
                if gap == _GAPS[0] and side < 4 and self._is_plainly_for(stack, box):
                    yield shape._replace(box=box, align=align)
                elif self._text.is_path_free(leader):
                    yield shape._replace(box=box, leader=leader, align=align)

    def _crosses_a_stack(self, label: Label, subject: Stack) -> bool:
        if not label.leader:
            return False
        span = Box.around(label.leader).grown(subject.radius)
        near = (stack for stack in self._stacks if span.holds(stack.centre) and stack is not subject)
        return any(Box.at(each.centre, 0, 0).grown(each.radius * 0.6).clip(*label.leader) for each in near)

    def _has_room(self, box: Box) -> bool:
        return self._taken.is_free(box) and self._inside.holds(box[:2]) and self._inside.holds(box[2:])

    def _is_plainly_for(self, stack: Stack, box: Box) -> bool:
        """Whether no unit of the same side and sort is about as near to the label."""
        close = box.grown(stack.reach + 5)
        return not any(
            close.holds(other.centre)
            and other.token.ink == stack.token.ink
            and other is not stack
            and is_minor(other.token) == is_minor(stack.token)
            for other in self._stacks
        )

    def _add(self, label: Label) -> bool:
        self.labels.append(label)
        self._taken.take(label.box)
        self._text.take(label.box)
        self._taken.take_path(label.leader or ())
        return True


def _around(subject: Box, gap: float, width: float, height: float) -> Iterator[tuple[Box, Align]]:
    x, y = subject.centre
    for right, below in _SIDES:
        clear = max(_GAPS[0], gap / math.hypot(right, below))
        across, down = (subject.width + width) / 2 + clear, (subject.height + height) / 2 + clear
        align: Align = "left" if right == 1 else "right" if right == -1 else "centre"
        yield Box.at((x + right * across, y + below * down), width, height), align
