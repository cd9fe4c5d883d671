"""Where each ship will deploy: the place that it was given, or else the default."""

import math
from collections.abc import Sequence
from itertools import product

from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.games.acta.model.orders import Pose
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.play import helm as helmsman
from bot.games.acta.rules import movement
from bot.games.acta.rules.preparation import RAIDER_DEPTH, convoy_zone, may_deploy

COMPASS = {
    "north": 0, "north-east": 45, "east": 90, "south-east": 135,
    "south": 180, "south-west": 225, "west": 270, "north-west": 315,
}  # fmt: skip
_GRID = 3


def berths(battle: Battle, side: Seat, way: int | None) -> list[Point]:
    """The places in a side's area: first those that lie most that way from the middle, clear of asteroids."""
    _, high = convoy_zone(battle)
    goal = middle = battle.centre
    if way is not None:
        half = (high.x - middle.x, high.y - middle.y)
        if side == battle.raider:
            half = (middle.x - RAIDER_DEPTH, middle.y - RAIDER_DEPTH)
        step = Point(0, 0).step(way, 1)
        goal = Point(middle.x + round(step.x) * half[0], middle.y + round(step.y) * half[1])
    axes = ([mid + _GRID * n for n in range(-int(mid // _GRID), int(mid // _GRID) + 1)] for mid in middle)
    rocks = helmsman.waters(battle).rocks

    def cost(at: Point) -> float:
        return math.dist(at, goal) + 100 * any(math.dist(at, rock.at) < rock.radius + 2 for rock in rocks)

    places = (Point(x, y) for x, y in product(*axes))
    return sorted((at for at in places if may_deploy(battle, side, at)), key=cost)


def free_berth(places: Sequence[Point], taken: Sequence[Point]) -> Point:
    return next((at for at in places if not movement.crowded(at, taken, _GRID - 1)), places[0])


def default_heading(battle: Battle, side: Seat, at: Point) -> float:
    """The convoy steams east, and raiders face it."""
    return round(at.bearing_to(battle.centre)) if side == battle.raider else COMPASS["east"]


def placings(battle: Battle, side: Seat) -> dict[int, Pose]:
    """Where each of a side's ships will deploy, by its number."""
    ships, places = battle.to_act(side), berths(battle, side, None)
    poses = {ship.id: place for ship in ships if (place := ship.orders.place)}
    for ship in ships:
        if ship.id not in poses:
            at = free_berth(places, [pose.at for pose in poses.values()])
            poses[ship.id] = Pose(at, default_heading(battle, ship.side, at))
    return poses


def places_taken(battle: Battle, ship: Ship) -> dict[int, Point]:
    """By other ships, on the table or by order."""
    ordered = {s.id: place.at for s in battle.to_act(ship.side) if (place := s.orders.place)}
    ordered.pop(ship.id, None)
    return ordered | {other.id: other.at for other in battle.on_table()}
