"""A table with no edges: it follows the ships, and the way to leave is to outrun the enemy."""

import math
from collections.abc import Sequence
from typing import TypeVar

from pydantic import BaseModel

from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.facts import Gone
from bot.games.fullthrust.model.movement_facts import Chase, Scrolled
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship

MARGIN = 12
LARGEST = 1000  # mu each way; a ship that it cannot hold has left the battle
ESCAPES_BEYOND = 60
FASTER = 2  # on the die of a side that has the ship with the most thrust

M = TypeVar("M", bound=BaseModel)


def _plus(point: Point, by: Point) -> Point:
    return Point(point.x + by.x, point.y + by.y)


def _shifted(model: M, by: Point) -> M:
    """A frozen record, with every place in it moved."""
    places = {name: _plus(value, by) for name, value in model if isinstance(value, Point)}
    inner = {name: _shifted(value, by) for name, value in model if isinstance(value, BaseModel)}
    return model.model_copy(update=places | inner)


def _shift(battle: Battle, by: Point) -> None:
    for unit in battle.units.values():
        unit.at = _plus(unit.at, by)
    for ship in battle.ships:
        ship.trail = tuple(_plus(point, by) for point in ship.trail)
        ship.orders.aims = {slot: aim and _shifted(aim, by) for slot, aim in ship.orders.aims.items()}
        ship.last_seen = ship.last_seen and _shifted(ship.last_seen, by)
        ship.arrival = ship.arrival and _shifted(ship.arrival, by)
    for group in battle.groups:
        group.mission = _shifted(group.mission, by)
    battle.traces = [_shifted(trace, by) for trace in battle.traces]
    battle.blasts = [_shifted(blast, by) for blast in battle.blasts]
    battle.terrain = tuple(each._replace(at=_plus(each.at, by)) for each in battle.terrain)
    battle.scrolled = _plus(battle.scrolled, by)


def _fit(places: Sequence[float], length: int) -> tuple[int, int]:
    """Along one axis: the shift, and the new length."""
    low, high = min(places), max(places)
    if low >= 0 and high <= length:
        return 0, length
    length = min(LARGEST, max(length, math.ceil(high - low) + 2 * MARGIN))
    return round((length - low - high) / 2), length


def scroll(turn: Turn) -> None:
    """When a ship is off the table or about to be, everything shifts; the table grows if it must."""
    battle = turn.battle
    ships = [ship for ship in battle.ships if ship.on_table and not ship.last_seen]
    if not ships or not battle.options.scrolling:
        return
    places = [*(s.at for s in ships), *(s.coasts_to for s in ships), *(g.at for g in battle.flying())]
    across, battle.width = _fit([place.x for place in places], battle.width)
    up, battle.height = _fit([place.y for place in places], battle.height)
    if across or up:
        _shift(battle, Point(across, up))
        turn.note(Scrolled(Point(across, up)))
    for ship in ships:
        if not (0 <= round(ship.at.x, 6) <= battle.width and 0 <= round(ship.at.y, 6) <= battle.height):
            ship.fate, ship.trail = "withdrew", ()
            turn.note(Gone(ship, "edge"))


def _most_thrust(ships: Sequence[Ship]) -> int:
    return max((ship.drive.thrust for ship in ships), default=0)


def disengage(turn: Turn) -> None:
    """At the end of a turn, a side's withdrawing ships that are far enough away roll together."""
    battle = turn.battle
    for side in battle.fighting() if battle.options.scrolling else ():
        enemies = battle.enemies(side)
        runners = [
            ship
            for ship in battle.fleet(side)
            if ship.exposed
            and ship.orders.standing.withdrawing
            and all(ship.at.range_to(enemy.at) > ESCAPES_BEYOND for enemy in enemies)
        ]
        if not runners or not enemies:
            continue
        own, other = turn.dice.roll(2, "disengaging")
        lead = _most_thrust(runners) - _most_thrust(enemies)
        own, other = own + (FASTER if lead > 0 else 0), other + (FASTER if lead < 0 else 0)
        for ship in runners if own >= other else ():
            ship.fate = "withdrew"
        turn.note(Chase(side, runners, own, other))
