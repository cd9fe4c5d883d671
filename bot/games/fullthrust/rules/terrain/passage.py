"""Moving through terrain. `cross` rolls no dice, so that the defaults and the computer can look ahead with it."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from bot.engine.orders.forecast import by_chance
from bot.engine.plane import Point, off_bow
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.movement import POINT, Drive, Helm, Plot, points_to, turned
from bot.games.fullthrust.model.movement_facts import Endangered, Pulled, Ricochet
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import CLEARANCE, Feature, Terrain, clear_of_bodies, moved_on
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.terrain.kind import Risk
from bot.games.fullthrust.rules.terrain.registry import TERRAIN

STRIDE = 0.5  # mu, of fighters that go round a body


class Passage(NamedTuple):
    move: Plot  # as the terrain leaves it
    velocity: int  # at which it met the terrain
    met: tuple[Feature, ...] = ()
    pulls: tuple[tuple[Feature, int], ...] = ()

    def risks(self, drive: Drive) -> list[tuple[Feature, Risk]]:
        found = ((each, TERRAIN[each.kind].risk(each, self.velocity, drive)) for each in self.met)
        return [(feature, risk) for feature, risk in found if risk]


Crossing = Callable[[Terrain, Plot], Passage]


def cross(terrain: Terrain, move: Plot) -> Passage:
    """A move among terrain that has already moved in this turn."""
    start, velocity = move.path[0], move.velocity
    length = velocity + 1  # a velocity is rounded
    near = [f for f in terrain if math.dist(f.at, start) <= length + f.velocity + TERRAIN[f.kind].reach(f)]
    if not near:
        return Passage(move, velocity)
    met: dict[object, Feature] = {}
    for feature in sorted(near, key=lambda each: math.dist(each.at, start)):
        if (kind := TERRAIN[feature.kind]).meets(feature, move.path):
            met.setdefault(feature if kind.solid else kind.obscures, feature)  # fields, or dust, count once
    if met:
        move = move._replace(path=(*move.path[:-1], clear_of_bodies(terrain, move.end)))
    pulls = []
    for feature in near:
        strength, move = TERRAIN[feature.kind].pull(feature, move)
        pulls += [(feature, strength)] if strength else []
    return Passage(move, velocity, tuple(met.values()), tuple(pulls))


def ricochet(terrain: Terrain, move: Plot) -> Passage:
    """A bobble glances off the first body that it meets, at the same velocity, and feels no gravity (ruling)."""
    start, end = move.path[0], move.end
    bodies = [f for f in terrain if f.solid and TERRAIN[f.kind].meets(f, move.path)]
    if not bodies:
        return Passage(move, move.velocity)
    body = min(bodies, key=lambda each: start.range_to(each.entry(start, end)))
    if not body.velocity:
        contact = body.rim_near(body.entry(start, end))
        outward = body.at.bearing_to(contact)
        away = (2 * outward - move.track + 180) % 360
        if move.drift is not None:
            move = move._replace(drift=away)
        else:
            points = points_to(move.course, away)
            inward = off_bow(outward, (move.course + points) * POINT)
            points += 0 if abs(inward) <= 90 else 1 if inward > 0 else -1
            move = move._replace(course=turned(move.course, points))
        rest = max(0, move.velocity - start.range_to(contact))
        move = move._replace(path=(start, contact, contact.step(move.track, rest)))
    path = (*move.path[:-1], clear_of_bodies(terrain, move.end))
    return Passage(move._replace(path=path), move.velocity, (body,))


def crossing_of(ship: Ship) -> Crossing:
    return ricochet if ship.bobbles else cross


def passage_of(terrain: Terrain, ship: Ship, move: Plot) -> Passage:
    return crossing_of(ship)(terrain, move)


def course_of(battle: Battle, ship: Ship, order: Helm) -> Passage:
    """The move that an order gives in this turn, with what the terrain does to it."""
    return passage_of(moved_on(battle.terrain), ship, ship.plot(order))


def suffer(turn: Turn, ship: Ship, passage: Passage) -> None:
    """What the terrain does to a ship that has made its move."""
    if ship.bobbles:
        turn.note(*(Ricochet(ship, body) for body in passage.met))
        return
    turn.note(*(Endangered(ship, f, risk.would, risk.loss > 0) for f, risk in passage.risks(ship.drive)))
    for feature in passage.met:
        with by_chance():
            TERRAIN[feature.kind].strike(turn, ship, feature, passage.velocity)
        if ship.fate:
            _wreck_at(ship, feature)
            return
    turn.note(*(Pulled(ship, body, strength) for body, strength in passage.pulls))


def _wreck_at(ship: Ship, feature: Feature) -> None:
    for index, leg in enumerate(pairwise(ship.trail), 1):
        if feature.gap(leg) < 0:
            ship.at = feature.entry(*leg)
            ship.trail = (*ship.trail[:index], ship.at)
            return


def fly_round(terrain: Terrain, start: Point, goal: Point, most: float, short: float) -> Point:
    """Fighters go round bodies, the shorter way. They stop `short` of a goal that they can see."""
    bodies = [each for each in terrain if each.solid]
    at, goal = clear_of_bodies(terrain, start), clear_of_bodies(terrain, goal)
    while most > 0:
        between = (each for each in bodies if each.gap((at, goal)) < 0)
        if not (body := min(between, key=lambda each: at.range_to(each.at) - each.radius, default=None)):
            return at.step(at.bearing_to(goal), min(most, max(0, at.range_to(goal) - short)))
        inward = at.bearing_to(body.at)
        tangent = math.degrees(math.asin(min(1, (body.radius + CLEARANCE) / (at.range_to(body.at) or 1))))
        way = math.copysign(tangent, off_bow(at.bearing_to(goal), inward))
        at, most = clear_of_bodies(terrain, at.step(inward + way, min(most, STRIDE))), most - STRIDE
    return at
