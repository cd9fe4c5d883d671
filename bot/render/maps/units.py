"""Tokens, each drawn where it is. Those too close to tell apart make one stack."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from bot.engine.pictures import HexMap, Ink, StarField, Token
from bot.render.canvas import Canvas
from bot.render.counters import HALO, counter, pile, shield_ring
from bot.render.geometry import XY, Box, bearing_to, step
from bot.render.lettering import Style
from bot.render.maps.view import View
from bot.render.palette import RULE, SPACE, WHITE, colour_of, health_colour, mix

_RADIUS = 14.5  # points, for a medium ship with room to spare
_LEAST = 5.5  # and for one that is hemmed in
_SIZES = {"small": 0.8, "medium": 1, "large": 1.2}
_MINOR_KINDS = {"fighters": 0.85, "wreck": 0.8, "seeker": 0.5, "marker": 0.55, "fleet": 0.8}
_TOO_CLOSE = 8  # points between two units that cannot be told apart
_SHIPS_SHARE, _MINORS_SHARE = 0.56, 0.75  # of the way to a neighbour of that sort, that a unit may fill
_CELL = 32  # points
_LARGEST_PILE = 10
_BAR = 2.4  # points high
_COUNT, _SHIPS = Style(7.5, SPACE, bold=True), Style(9.5, SPACE, bold=True)
_BADGE = 5  # points by which a fleet's count stands out from its star


class Stack(NamedTuple):
    tokens: tuple[Token, ...]  # the most important first; nearly always there is one
    centre: XY
    radius: float

    @property
    def token(self) -> Token:
        return self.tokens[0]

    @property
    def is_pile(self) -> bool:
        """It holds several ships, so is drawn as their number."""
        return len(self.tokens) > 1 and not is_minor(self.tokens[1])

    @property
    def reach(self) -> float:
        ringed = self.token.halo is not None or self.token.shields
        return self.radius * (HALO if ringed and not self.is_pile else 1)

    @property
    def is_damaged(self) -> bool:
        return not self.is_pile and self.token.health is not None and self.token.health < 1

    @property
    def box(self) -> Box:
        """All that is drawn for it, health bar included."""
        (x, y), reach = self.centre, self.reach
        if self.tokens[-1].kind == "fleet":
            return Box(x - reach, y - reach - _BADGE, x + reach + _BADGE, y + reach)
        return Box(x - reach, y - reach, x + reach, y + reach + (_BAR if self.is_damaged else 0))


def is_minor(token: Token) -> bool:
    return token.kind in _MINOR_KINDS


def arrange(view: View, tokens: Sequence[Token]) -> list[Stack]:
    """The stacks, most important first. One with near neighbours is drawn smaller, and is never moved."""
    # A hex that can be seen at all holds only its own units.
    close = min(_TOO_CLOSE, view.up / 2) if isinstance(view.ground, HexMap) and view.up > 6 else _TOO_CLOSE
    plans = [] if isinstance(view.ground, StarField) else [token for token in tokens if token.ghost]
    floor = _Floor()
    for token in sorted((token for token in tokens if not (plans and token.ghost)), key=is_minor):
        floor.put(view.place(token.at), token, close)
    radius = _ship_radius(view, [members[0] for members in floor.stacks.values()])
    stacks = []
    for centre, members in floor.stacks.items():
        stack = Stack(tuple(members), centre, _own_radius(members[0], radius))
        room = floor.room(centre, stack.reach) * stack.radius / stack.reach
        least = _TOO_CLOSE - 1 if stack.is_pile else min(_LEAST, stack.radius)
        stacks.append(
            Stack(stack.tokens, centre, max(least, min(room, _LARGEST_PILE) if stack.is_pile else room))
        )
    return stacks + [Stack((token,), view.place(token.at), _own_radius(token, radius)) for token in plans]


def _own_radius(token: Token, ship: float) -> float:
    return ship * _SIZES[token.size] * _MINOR_KINDS.get(token.kind, 1)


def _ship_radius(view: View, tokens: Sequence[Token]) -> float:
    crowd = sum(_MINOR_KINDS.get(token.kind, 1) ** 2 for token in tokens)
    radius = _RADIUS * min(1, (7 / max(crowd, 1)) ** 0.28)
    if isinstance(view.ground, StarField):
        return min(radius, 10)
    if isinstance(view.ground, HexMap):
        return min(radius, max(8.5, view.up * 0.46))
    return min(radius, max(9.5, view.up * 1.6))


class _Floor:
    """The places that tokens have taken."""

    def __init__(self) -> None:
        self.stacks: dict[XY, list[Token]] = {}
        self._cells: defaultdict[tuple[int, int], list[XY]] = defaultdict(list)

    def put(self, at: XY, token: Token, close: float) -> None:
        nearest = min(self._within(close, at), key=partial(math.dist, at), default=None)
        if nearest and math.dist(at, nearest) < close:
            self.stacks[nearest].append(token)
        else:
            self.stacks[at] = [token]
            self._cells[int(at[0] // _CELL), int(at[1] // _CELL)].append(at)

    def room(self, at: XY, most: float) -> float:
        """How far it may reach. A silhouette does not fill its circle, so neighbours share a little."""
        for other in self._within(most / _SHIPS_SHARE, at):
            if other != at and (apart := math.dist(at, other)) * _SHIPS_SHARE < most:
                most = min(most, apart * (_MINORS_SHARE if is_minor(self.stacks[other][0]) else _SHIPS_SHARE))
        return most

    def _within(self, reach: float, at: XY) -> list[XY]:
        """And some that are a little further."""
        x, y = at
        columns = range(int((x - reach) // _CELL), int((x + reach) // _CELL) + 1)
        rows = range(int((y - reach) // _CELL), int((y + reach) // _CELL) + 1)
        return [other for cell in product(columns, rows) for other in self._cells.get(cell, ())]


def paint_token(canvas: Canvas, token: Token, centre: XY, radius: float) -> None:
    pixels, heading = max(2, round(radius * canvas.scale)), round(token.heading or 0) % 360
    canvas.stamp(counter(token.kind, token.ink, pixels, heading, token.halo, token.ghost), centre)
    if token.shields:
        shares = tuple(math.ceil(min(1, max(0, share)) * 3) / 3 for share in token.shields)
        # A ring that is even all round looks the same on every facing, so one sprite serves.
        turned = heading % (360 // len(shares)) if len(set(shares)) == 1 else heading
        canvas.stamp(shield_ring(pixels, turned, shares), centre)


def paint_stacks(canvas: Canvas, view: View, stacks: Sequence[Stack]) -> None:
    for stack in stacks:
        for token in (token for token in stack.tokens if token.drift):
            _paint_drift(canvas, view, token)
    for stack in reversed(stacks):
        if stack.is_pile:
            ships = [token.ink for token in stack.tokens if not is_minor(token)]
            canvas.stamp(pile(tuple(dict.fromkeys(ships)), round(stack.radius * canvas.scale)), stack.centre)
            size = stack.radius * (1.25 if len(ships) < 10 else 0.9)
            canvas.text(stack.centre, str(len(ships)), Style(round(size), bold=True), "centre")
        else:
            paint_token(canvas, stack.token, stack.centre, stack.radius)
    for stack in stacks:
        if stack.is_damaged:
            _paint_health(canvas, stack)
        if len(stack.tokens) > 1:
            _paint_lesser(canvas, stack)


def _paint_lesser(canvas: Canvas, stack: Stack) -> None:
    """On its rim, how many small units of each side are there too."""
    counts: Counter[Ink] = Counter()
    for token in (token for token in stack.tokens if is_minor(token) and token.kind != "wreck"):
        counts[token.ink] += token.count
    # A fleet's ships are what a star map is read for.
    radius, style = (5.9, _SHIPS) if stack.tokens[-1].kind == "fleet" else (4.1, _COUNT)
    for place, (ink, count) in enumerate((+counts).most_common(4)):
        at = step(stack.centre, 45 + 90 * place, max(6, stack.reach * 0.9) + 2 * (radius - 4.1))
        canvas.disc(at, radius + 0.7, SPACE)
        canvas.disc(at, radius, colour_of(ink))
        canvas.text(at, str(count) if count < 100 else "+", style, "centre")


def _paint_drift(canvas: Canvas, view: View, token: Token) -> None:
    start, end = view.place(token.at), view.place(token.drift or token.at)
    if math.dist(start, end) > 4:
        colour, back = mix(colour_of(token.ink), WHITE, 0.15), bearing_to(end, start)
        canvas.line([start, end], 0.8, mix(colour, SPACE, 0.25))
        if view.plot.holds(end):
            canvas.polygon([end, step(end, back - 22, 6), step(end, back + 22, 6)], colour)


def _paint_health(canvas: Canvas, stack: Stack) -> None:
    share = max(0, stack.token.health or 0)
    bar = Box.at((stack.centre[0], stack.box.bottom - _BAR / 2 - 0.5), stack.radius * 1.6, _BAR)
    canvas.rectangle(bar.grown(0.5), SPACE)
    canvas.rectangle(bar, RULE)
    canvas.rectangle(bar._replace(right=bar.left + bar.width * share), health_colour(share))
