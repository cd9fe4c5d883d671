"""Where the fleets start."""

from typing import NamedTuple

from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.engine.refusals import Illegal
from bot.engine.text import fold, quote
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.orders import Arrival, Placing
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import clear_of_bodies
from bot.games.fullthrust.model.units import Ship

DEPTH = 8  # of a deployment zone
CORNER = 12  # kept clear at each end of it
USUAL_VELOCITY, MOST_VELOCITY = 6, 18
SPACING = 4


class Zone(NamedTuple):
    low: Point
    high: Point
    course: int

    def holds(self, point: Point) -> bool:
        return self.low.x <= point.x <= self.high.x and self.low.y <= point.y <= self.high.y

    def __str__(self) -> str:
        return f"x {self.low.x:g} to {self.high.x:g}, y {self.low.y:g} to {self.high.y:g}"


def zone_of(battle: Battle, side: Seat) -> Zone:
    """The sides take the bottom, top, left and right edges, in that order."""
    width, height = battle.width, battle.height
    zones = (
        Zone(Point(CORNER, 0), Point(width - CORNER, DEPTH), 12),
        Zone(Point(CORNER, height - DEPTH), Point(width - CORNER, height), 6),
        Zone(Point(0, CORNER), Point(DEPTH, height - CORNER), 3),
        Zone(Point(width - DEPTH, CORNER), Point(width, height - CORNER), 9),
    )
    return zones[[other.name for other in battle.sides.values() if other.playing].index(side)]


def line_up(battle: Battle, side: Seat, ships: list[Ship]) -> None:
    """Abreast, the largest in the middle, in as many ranks as it takes."""
    zone = zone_of(battle, side)
    middle = Point((zone.low.x + zone.high.x) / 2, (zone.low.y + zone.high.y) / 2)
    station = Placing(
        at=middle.step(zone.course * POINT, DEPTH / 4), course=zone.course, velocity=USUAL_VELOCITY
    )
    station = battle.sides[side].station or station
    frontage = max(zone.high.x - zone.low.x, zone.high.y - zone.low.y)
    abreast = min(len(ships), int(frontage // 2))
    spacing = min(SPACING, frontage / max(1, abreast))
    for index, ship in enumerate(sorted(ships, key=lambda ship: -ship.design.mass)):
        rank, file = divmod(index, abreast)
        across = ((file + 1) // 2 * (1 if file % 2 else -1) - (abreast + 1) % 2 / 2) * spacing
        back = rank * min(2, DEPTH * 3 / 4 / (len(ships) / abreast))
        at = station.at.step(station.course * POINT + 90, across).step(station.course * POINT, -back)
        at = Point(min(battle.width, max(0, round(at.x, 1))), min(battle.height, max(0, round(at.y, 1))))
        ship.at = clear_of_bodies(battle.terrain, at)
        ship.course = station.course
        can_stop = ship.drive.thrust > (1 if ship.vector == "fb1" else 0)  # under FB1, thrust 1 cannot rotate
        ship.velocity = station.velocity if can_stop else 0


def placing(ship: Ship) -> Placing:
    return ship.orders.placing or Placing(at=ship.at, course=ship.course, velocity=ship.velocity)


def read_course(text: str) -> int:
    if fold(text) not in map(str, range(1, 13)):
        raise Illegal(f"A course is a clock point from 1 to 12, not {quote(text)}; 12 is up the map.")
    return int(fold(text))


def latest_arrival(battle: Battle) -> int:
    """So that a fleet cannot sit out the battle in hyperspace (house rule)."""
    return max(1, battle.options.turns // 2)


def reveal(battle: Battle) -> None:
    for ship in battle.ships:
        start = placing(ship)
        if ship.orders.arrives:
            ship.arrival, ship.outside = Arrival(turn=ship.orders.arrives, placing=start), True
        else:
            ship.at, ship.course, ship.velocity = start.at, start.course, start.velocity
        for pulser in ship.fitted("pulser") if ship.orders.pulsers else ():
            pulser.traits = (ship.orders.pulsers,)
