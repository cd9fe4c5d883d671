"""Where tokens are drawn, and how large. Those that would cover each other are fanned out."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.engine.pictures import HexMap, Token
from bot.render.canvas import Canvas
from bot.render.counters import HALO, counter
from bot.render.geometry import XY, Box, bearing_to, step
from bot.render.maps.view import View
from bot.render.palette import RULE, SPACE, WHITE, colour_of, health_colour, mix

_RADIUS = 14.5  # points, for a medium ship with room to spare
_SIZES = {"small": 0.8, "medium": 1, "large": 1.2}
_MINOR_KINDS = {"fighters": 0.85, "wreck": 0.8, "seeker": 0.58, "marker": 0.55}
_SNUG = 0.78  # a silhouette does not fill its circle, so neighbours may come this close
_CELL = 2 * _RADIUS * _SIZES["large"] * HALO
_BAR = 2.4  # points high


class Unit(NamedTuple):
    token: Token
    place: XY  # where it really is
    centre: XY  # where it is drawn
    radius: float

    @property
    def reach(self) -> float:
        return self.radius * (1 if self.token.halo is None else HALO)

    @property
    def is_damaged(self) -> bool:
        return self.token.health is not None and self.token.health < 1

    @property
    def box(self) -> Box:
        """All that is drawn for it, health bar included."""
        box = Box.at(self.centre, 2 * self.reach, 2 * self.reach)
        return box._replace(bottom=box.bottom + _BAR) if self.is_damaged else box


def is_minor(token: Token) -> bool:
    return token.kind in _MINOR_KINDS


def arrange(view: View, tokens: Sequence[Token]) -> list[Unit]:
    """The tokens, most important first. Ships keep their places before lesser things do."""
    radius = _ship_radius(view, tokens)
    stacks = Counter(token.at for token in tokens if not is_minor(token) and not token.ghost)
    floor = _Floor(view)
    units = []
    for _, rank in groupby(sorted(tokens, key=_rank), _rank):
        staying: list[Unit] = []
        moving: list[Unit] = []
        for token in rank:
            place = view.place(token.at)
            unit = Unit(token, place, place, radius * _SIZES[token.size] * _MINOR_KINDS.get(token.kind, 1))
            stays = token.ghost or (stacks[token.at] < 2 and floor.claim(unit))
            (staying if stays else moving).append(unit)
        units += staying + [floor.fan_out(unit, stacks[unit.token.at]) for unit in moving]
    return units


def _rank(token: Token) -> tuple[bool, bool]:
    return token.ghost, is_minor(token)


def _ship_radius(view: View, tokens: Sequence[Token]) -> float:
    crowd = sum(_MINOR_KINDS.get(token.kind, 1) ** 2 for token in tokens)
    radius = _RADIUS * min(1, (7 / max(crowd, 1)) ** 0.28)
    if isinstance(view.ground, HexMap):
        return min(radius, max(6.8, view.up * 0.54))
    return min(radius, max(9.5, view.up * 1.6))


class _Floor:
    """The room that units have taken."""

    def __init__(self, view: View) -> None:
        self._plot = view.plot
        # A unit that has a hex to itself stays in it, unless hexes are too small to tell apart.
        self._most_room = view.up * 0.48 if isinstance(view.ground, HexMap) and view.up > 9 else math.inf
        self._cells: defaultdict[tuple[int, int], list[tuple[XY, float]]] = defaultdict(list)
        self._fans: dict[XY, Iterator[XY]] = {}

    def claim(self, unit: Unit) -> bool:
        """Takes the room where the unit is drawn, if it is free."""
        room = min(self._most_room, unit.reach * (_SNUG if unit.token.halo is None else 1))
        if self._blocker(unit.centre, room):
            return False
        column, row = _cell(unit.centre)
        for cell in ((column + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1)):
            self._cells[cell].append((unit.centre, room))
        return True

    def fan_out(self, unit: Unit, stacked: int) -> Unit:
        blocker = self._blocker(unit.place, unit.reach)
        away = bearing_to(blocker, unit.place) if blocker and blocker != unit.place else -90
        fan = self._fans.setdefault(unit.place, _fan(unit.place, unit.reach, away, stacked))
        inside = self._plot.grown(-unit.reach)
        free = (at for at in fan if inside.holds(at) and not self._blocker(at, unit.reach + 2))
        unit = unit._replace(centre=next(free, unit.place))
        self.claim(unit)
        return unit

    def _blocker(self, at: XY, room: float) -> XY | None:
        for other, taken in self._cells[_cell(at)]:
            if math.dist(at, other) < room + taken:
                return other
        return None


def _cell(at: XY) -> tuple[int, int]:
    return int(at[0] // _CELL), int(at[1] // _CELL)


def _fan(place: XY, reach: float, away: float, stacked: int) -> Iterator[XY]:
    """Seats round a place: an even ring for a small stack, then ever farther, `away` first."""
    if 1 < stacked <= 6:
        yield from (
            step(place, away + 360 * seat / stacked, (reach + 1) * (1 + stacked / 5))
            for seat in range(stacked)
        )
    for ring in range(2, 60):
        seats = 4 * ring
        for seat in range(seats):
            yield step(place, away + (-1) ** seat * ((seat + 1) // 2) * 360 / seats, ring * reach * 0.6)


def paint_units(canvas: Canvas, units: Sequence[Unit]) -> None:
    moved = [unit for unit in units if unit.centre != unit.place]
    for unit in moved:
        canvas.line([unit.place, unit.centre], 0.7, mix(colour_of(unit.token.ink), WHITE, 0.4))
    for unit in reversed(units):
        token, pixels = unit.token, max(2, round(unit.radius * canvas.scale))
        heading = round(token.heading or 0) % 360
        canvas.stamp(counter(token.kind, token.ink, pixels, heading, token.halo, token.ghost), unit.centre)
    for place in sorted({unit.place for unit in moved} - {unit.centre for unit in units}):
        canvas.disc(place, 1.9, SPACE)
        canvas.disc(place, 1.2, WHITE)
    for unit in units:
        if unit.is_damaged:
            _paint_health(canvas, unit)


def _paint_health(canvas: Canvas, unit: Unit) -> None:
    share = max(0, unit.token.health or 0)
    bar = Box.at((unit.centre[0], unit.box.bottom - _BAR / 2 - 0.5), unit.radius * 1.6, _BAR)
    canvas.rectangle(bar.grown(0.5), SPACE)
    canvas.rectangle(bar, RULE)
    canvas.rectangle(bar._replace(right=bar.left + bar.width * share), health_colour(share))
