"""The helm's path search: a cost field to the goal, and a few moves tried out among the terrain and the waves.

Every cost is in hexes: how far out of its way a ship would go to be spared the thing.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from bot.games.starfleet.model.hexes import IMPULSES, Hex, Pose, beside, line, next_move, off_heading
from bot.games.starfleet.model.scenario import Edge, Map, Terrain
from bot.games.starfleet.rules.terrain import black_hole
from bot.games.starfleet.rules.terrain.feature import deadly, features

LOST = 200.0
BLAST = 4.0  # a hex in which a cripple's explosion would catch the ship
INTERNAL, SHIELD_BOX = 3.0, 0.15  # for each point of damage
BERTHS = {8: 14, 14: 9, IMPULSES: 6}  # by speed: the range from a black hole inside which the pull tells
EDGE_BERTH = 3  # where a wave may turn a ship off the map
FIGHTING_RANGE = 3  # from its target: no hazard is worth entering to come nearer
NEAR, GRID = 10, 3  # a goal that is further off is taken to the nearest of every few hexes
BEAM, DROPPED = 4, 50.0  # the branches that are followed, and what the rest are marked down by
PULLING = frozenset(black_hole.PULLS[5])  # the impulses, for any ship that can still be saved
MOVE_COSTS = {"ahead": 0.0, "slip left": 0.1, "slip right": 0.1, "left": 0.3, "right": 0.3}


class Ground:
    """What each hex of a map costs a ship to enter, over and above the move."""

    def __init__(self, size: Map, terrain: Terrain, rates: tuple[float, ...], berth: int) -> None:
        self.map, self.hole = size, terrain.black_hole
        self.berth = max(berth, black_hole.WAVE_ZONE if terrain.unstable else 0)
        tolls: dict[Hex, float] = {}
        for feature, rate in zip(features(terrain), rates, strict=True):
            tolls |= {
                at: tolls.get(at, 0) + rate * toll for at, toll in feature.tolls(terrain).items() if rate
            }
        for away in range(self.berth + 1):
            # Inside the wave zone the waves are strongest, and its heavy weapons would raise more.
            toll = max(0, berth - away) + (terrain.unstable and away <= black_hole.WAVE_ZONE)
            for at in self.hole.ring(away) if self.hole and toll else ():
                tolls[at] = tolls.get(at, 0) + toll if away > black_hole.NO_RETURN else LOST
        for column, row in (
            product(range(1, size.columns + 1), range(1, size.rows + 1)) if terrain.unstable else ()
        ):
            if (near := EDGE_BERTH - size.from_edge(at := Hex(column, row))) > 0:
                tolls[at] = tolls.get(at, 0) + near
        self.tolls = tolls | {at: LOST for at, _ in deadly(terrain, IMPULSES)}


@lru_cache(256)
def ground_at(size: Map, terrain: Terrain, speed: int, is_shielded: bool) -> Ground:
    """`is_shielded`: the leading shield would stop the worst that one hex of asteroids can do."""
    rates = tuple(feature.rate(speed, is_shielded) for feature in features(terrain))
    berth = next(berth for most, berth in BERTHS.items() if speed <= most) if terrain.black_hole else 0
    return _ground(size, terrain, rates, berth)


_ground = lru_cache(16)(Ground)  # many speeds share one, and so share its fields


class Field(NamedTuple):
    costs: dict[Hex, float]  # of the cheapest way from each hex
    onward: dict[Hex, Hex]  # the next hex on that way


def _spread(ground: Ground, ends: dict[Hex, float], around: Hex | None = None) -> Field:
    """Dijkstra's search, outward from the hexes in which a way may end."""
    costs, onward, tolls = dict(ends), {}, ground.tolls
    columns, rows = ground.map.columns, ground.map.rows
    heapify(queue := [(cost, at) for at, cost in ends.items()])
    while queue:
        cost, at = heappop(queue)
        if cost > costs[at] or (around and at.range_to(around) > 2 * NEAR):
            continue
        cost += 1 + tolls.get(at, 0)
        for place in beside(at):
            is_new = place not in costs and 0 < place[0] <= columns and 0 < place[1] <= rows
            if is_new or (place in onward and cost < costs[place]):
                costs[place], onward[place] = cost, at
                heappush(queue, (cost, place))
    return Field(costs, onward)


@lru_cache(64)
def _field_to(ground: Ground, goal: Hex, reach: int, is_near: bool) -> Field:
    return _spread(ground, {at: at.range_to(goal) for at in goal.within(reach)}, goal if is_near else None)


@lru_cache(16)
def _field_out(ground: Ground, exits: tuple[Edge, ...]) -> Field:
    columns, rows = ground.map.columns, ground.map.rows
    beyond = [Hex(column, row) for column in range(1, columns + 1) for row in (0, rows + 1)]
    beyond += [Hex(column, row) for row in range(1, rows + 1) for column in (0, columns + 1)]
    return _spread(ground, {at: 0 for at in beyond if ground.map.edge_crossed(at) in exits})


class Aim(NamedTuple):
    """What the helm is making for."""

    goal: Hex | None = None  # None is straight on
    away: bool = False
    is_unit: bool = False  # and so need only be neared
    exits: tuple[Edge, ...] = ()

    def field(self, ground: Ground, start: Hex) -> Field | None:
        """None where the range says it all."""
        if not ground.tolls or not self.goal or self.away:
            return None
        if self.exits:
            return _field_out(ground, self.exits)
        if self.is_unit and start.range_to(self.goal) <= FIGHTING_RANGE + 2:
            return None
        goal, is_near = self.goal, start.range_to(self.goal) <= NEAR
        if self.is_unit and not is_near:  # so that one field serves for several of its moves
            goal = Hex(*(each - each % GRID + GRID // 2 for each in goal))
        if not ground.hole and ground.tolls.keys().isdisjoint(line(start, goal)):
            return None
        return _field_to(ground, goal, FIGHTING_RANGE if self.is_unit else 0, is_near)


Shields = tuple[float, ...]  # clockwise from the one that leads


@dataclass(slots=True)
class _Branch:
    rank: float  # the sum of the faults of its moves, with the last standing for those to come
    total: float
    paid: float
    first: str
    pose: Pose
    shields: Shields
    waves: int  # that have passed it
    is_over: bool = False


_by_rank = attrgetter("rank")


@lru_cache(4096)
def _weathered(
    hole: Hex, at: Hex, heading: int, shields: Shields, waves: tuple[int, ...], decay: bool
) -> tuple[float, int, Shields]:
    """The cost of waves of those first strengths to a ship that stays put, and its heading and shields after."""
    harm, left = 0.0, list(shields)
    for initial in waves:
        struck, heading = black_hole.wave_blow(hole, at, heading)
        share = black_hole.strength_at(initial, at.range_to(hole), decay) / len(struck)
        for shield in struck:
            stopped = min(share, left[shield - 1])
            left[shield - 1] -= stopped
            harm += stopped * SHIELD_BOX + (share - stopped) * INTERNAL
    return harm, heading, tuple(left)


@dataclass
class Search:
    """For one ship, on an impulse on which it moves."""

    ground: Ground
    aim: Aim
    start: Pose
    speed: int
    mode: int
    impulse: int
    shields: Shields
    waves: Sequence[black_hole.Ring]  # that are still to reach it, the nearest first
    blasts: Collection[Hex]

    def __post_init__(self) -> None:
        self._field = self.aim.field(self.ground, self.start.at)
        self._astray: dict[tuple[Hex, int], float] = {}
        self._strengths = tuple(wave.initial for wave in self.waves)

    def faults(self, depth: int) -> dict[str, float]:
        """For each move, the mean fault of the best `depth` moves that begin with it."""
        beam, now, ended = [_Branch(0, 0, 0, "", self.start, self.shields, 0)], self.impulse, []
        for left in reversed(range(depth)):
            later = next_move(self.speed, now)
            wait = self._wait(now, later if left else now)
            best: dict[tuple[str, int], _Branch] = {}  # one for each first move and heading
            for branch in beam:
                for move in branch.pose.moves(self.mode):
                    grown = self._grow(branch, move, wait, left)
                    if grown.is_over:
                        ended.append(grown)
                        continue
                    if grown.waves < len(self.waves):  # as if it met the rest where it is
                        grown.rank += self._weather(grown.pose, grown.shields, grown.waves, None)[0] * depth
                    rival = best.get(key := (grown.first, grown.pose.heading))
                    if not rival or grown.rank < rival.rank:
                        best[key] = grown
            ordered = sorted(best.values(), key=_by_rank)
            beam, now = ordered[:BEAM], later
            for dropped in ordered[BEAM:]:
                dropped.rank += DROPPED * depth
                ended.append(dropped)
        worst_first = sorted((*beam, *ended), key=_by_rank, reverse=True)
        return {branch.first: branch.rank / depth for branch in worst_first}

    def _wait(self, now: int, later: int) -> list[tuple[int, int]]:
        """The impulses between two moves on which the hole may act: how far off each is, and which, if it pulls."""
        if not self.ground.hole:
            return []
        turn = ((each, (each - 1) % IMPULSES + 1) for each in range(now, later + 1))
        wait = [(each - self.impulse, on if each > now and on in PULLING else 0) for each, on in turn]
        return wait if self.waves else [pair for pair in wait if pair[1]]

    def _grow(self, branch: _Branch, move: str, wait: list[tuple[int, int]], left: int) -> _Branch:
        """The move, then the waves and the pull until the next one."""
        ground, pose, shields, passed = self.ground, branch.pose.after(move), branch.shields, branch.waves
        at, hole, waves = pose.at, ground.hole, self.waves
        toll = ground.tolls.get(at, 0)
        if edge := ground.map.edge_crossed(at):
            toll = 0 if edge in self.aim.exits else LOST
        paid = branch.paid + MOVE_COSTS[move] + toll + (BLAST if at in self.blasts else 0)
        if is_over := bool(edge) or toll >= LOST or (at == self.aim.goal and not self.aim.is_unit):
            fault = paid + (0 if self._field or toll else self._far_from_goal(at, pose.heading))
        else:
            away = at.range_to(hole) if hole and wait else 0
            for elapsed, pull in wait:
                if pull and hole and 0 < away <= black_hole.PULL_REACH[pull]:
                    pose, away = Pose(black_hole.inward(pose.at, hole), *pose[1:]), away - 1
                reached = passed
                while reached < len(waves) and waves[reached].radius + elapsed >= away:
                    reached += 1
                if reached > passed:
                    harm, heading, shields = self._weather(pose, shields, passed, reached)
                    paid, pose, passed = paid + harm, Pose(pose.at, heading, *pose[2:]), reached
            fault = paid + self._far_from_goal(pose.at, pose.heading)
        total = branch.total + fault
        return _Branch(
            total + fault * left, total, paid, branch.first or move, pose, shields, passed, is_over
        )

    def _weather(
        self, pose: Pose, shields: Shields, first: int, last: int | None
    ) -> tuple[float, int, Shields]:
        strengths = self._strengths[first:last]
        return _weathered(self.ground.hole, pose.at, pose.heading, shields, strengths, self.waves[0].decay)

    def _far_from_goal(self, at: Hex, heading: int) -> float:
        """The way that is left, and the turning that it needs."""
        if not (goal := self.aim.goal):
            return 0
        if (astray := self._astray.get((at, heading))) is None:
            astray = at.range_to(goal)
            if self._field:
                cost = self._field.costs.get(at, LOST)
                if cost != astray and at in self._field.onward:  # it steers for a point a little way along
                    goal = at
                    for _ in range(self.mode + 2):
                        goal = self._field.onward.get(goal, goal)
                astray = cost
            astray += off_heading(at, heading, goal) / 60 * (1 + self.mode / 2)
            astray = self._astray[at, heading] = -astray if self.aim.away else astray
        return astray
