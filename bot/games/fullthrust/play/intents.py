"""Helm orders from what a captain wants: to close, brake, match course or face a ship. For either system."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache

from bot.engine.plane import Point, off_bow
from bot.games.fullthrust.model.movement import POINT, Helm, Plot, points_to
from bot.games.fullthrust.model.ranges import nearest_ahead
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import moved_on
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.model.vector import rotation
from bot.games.fullthrust.play.lookahead import Flight
from bot.games.fullthrust.play.steering import is_safe, moved
from bot.games.fullthrust.rules import boarding
from bot.games.fullthrust.rules.terrain.passage import Crossing, crossing_of

STAND_OFF = 6  # mu from the ship that it closes on
MOST_TRIED = 40  # of the best orders, to find one that is safe
A_POINT_OFF = 0.75  # mu that it gives up, for each clock point by which it would face the other ship better


def then_facing(flight: Flight, order: Helm, goal: Point) -> Helm:
    """A vector order, ending with a rotation toward `goal`, if the drive allows."""
    move = flight.plot(order)
    points = points_to(move.course, move.end.bearing_to(goal))
    longer = order.but(burns=order.burns + rotation(points))
    return longer if flight.drive.allows(longer) else order


@lru_cache(32)
def _moves(flight: Flight, crossing: Crossing, goal: Point | None) -> Mapping[Helm, Plot]:
    """Each order to choose from, with its move. A page ranks the same ones for each of its entries."""
    orders, terrain = flight.drive.choices(flight.velocity), moved_on(flight.terrain)
    moves = dict(_moves(flight, crossing, None)) if goal else {}
    for order in (then_facing(flight, order, goal) for order in orders) if goal else orders:
        if order not in moves:
            moves[order] = crossing(terrain, flight.plot(order)).move
    return moves


def _best(battle: Battle, ship: Ship, cost: Callable[[Plot], float], facing: Point | None = None) -> Helm:
    """The least costly that is safe. If none is, the forecast will say so."""
    moves = _moves(Flight.of(battle, ship), crossing_of(ship), facing if ship.vector else None)
    ranked = sorted(moves, key=lambda order: (round(cost(moves[order]), 4), order.thrust))
    return next((order for order in ranked[:MOST_TRIED] if is_safe(battle, ship, order)), ranked[0])


def _points_off(move: Plot, goal: Point) -> float:
    return abs(off_bow(move.end.bearing_to(goal), move.heading)) / POINT


def brake(battle: Battle, ship: Ship) -> Helm:
    return _best(battle, ship, lambda move: move.velocity)


def close(battle: Battle, ship: Ship, other: Ship) -> Helm:
    """On where the other will be if it flies straight on, without hurtling past it."""
    goal = other.coasts_to

    def cost(move: Plot) -> float:
        return abs(move.end.range_to(goal) - STAND_OFF) + A_POINT_OFF * _points_off(move, goal)

    return _best(battle, ship, cost, goal)


def collide(battle: Battle, ship: Ship, other: Ship) -> Helm:
    return _best(battle, ship, lambda move: move.end.range_to(other.coasts_to))


def match(battle: Battle, ship: Ship, other: Ship) -> Helm:
    def cost(move: Plot) -> float:
        return math.dist(move.coasts_to, move.end.step(other.track, other.velocity))

    return _best(battle, ship, cost)


def come_alongside(battle: Battle, ship: Ship, other: Ship) -> Helm:
    """Near enough to board it if it flies straight on; or else as near to that as can be."""
    goal = other.coasts_to

    def cost(move: Plot) -> float:
        gap, astray = move.end.range_to(goal), abs(off_bow(move.track, other.track)) / POINT
        astray = max(0, astray - 1) if move.velocity and other.velocity else 0
        unmatched = astray + max(0, abs(move.velocity - other.velocity) - 1)
        return max(0, gap - boarding.WITHIN) + unmatched / 2 + gap / 1000

    return _best(battle, ship, cost)


def boardable(battle: Battle, ship: Ship) -> list[tuple[Ship, Helm]]:
    """Of the nearest enemies, those that it can come alongside in this move, and how."""
    reach = ship.velocity + ship.drive.thrust + boarding.WITHIN
    foes = nearest_ahead(ship.coasts_to, battle.enemies(ship.side), 2)
    tries = (
        (foe, come_alongside(battle, ship, foe)) for foe in foes if ship.at.range_to(foe.coasts_to) <= reach
    )
    return [
        (foe, order)
        for foe, order in tries
        if not boarding.not_alongside(battle, moved(ship, order), moved(foe, Helm()))
    ]


def face(battle: Battle, ship: Ship, other: Ship) -> Helm:
    """It keeps its vector, or under cinematic movement its velocity."""
    orders = ship.drive.choices(ship.velocity)
    steady = (o for o in orders if not o.change and all(step.rotation for step in o.burns))
    return min(steady, key=lambda o: (round(_points_off(ship.plot(o), other.coasts_to), 4), o.thrust))


TOWARD_A_SHIP = {"close": close, "match": match, "face": face}
