"""The templates that a ship with no order steers round, and how far its move can take it."""

import math
from collections.abc import Sequence
from functools import lru_cache

from bot.engine.events import Seat
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Disc, Template
from bot.games.fullthrust.model.terrain import Feature, moved_on
from bot.games.fullthrust.model.units import Marker, Ship
from bot.games.fullthrust.play.lookahead import Flight
from bot.games.fullthrust.rules import ftl
from bot.games.fullthrust.rules.registry import ORDNANCE


class Hazards:
    """With the ways round them that have been found, since each forecast of a turn asks for the same ones."""

    def __init__(self, areas: Sequence[Template]) -> None:
        self.areas = areas
        self.ways_round: dict[
            tuple[Flight, Helm, int], Helm
        ] = {}  # by the ship, its order and the turns left


_known = lru_cache(8)(Hazards)


def blind_markers(battle: Battle) -> list[Marker]:
    """The ordnance in flight that hits friend and foe."""
    return [marker for marker in battle.markers if ORDNANCE[marker.weapon].indiscriminate]


def has_hazards(battle: Battle) -> bool:
    """For any side. Quicker than `hazards_of`, which lays them out."""
    return bool(blind_markers(battle)) or any(ship.jumping for ship in battle.ships)


def hazards_of(battle: Battle, side: Seat) -> Hazards:
    """Every side's templates in flight, which are public, and the side's own ships as they jump."""
    exits = (ship.at.step(ship.track, ship.velocity // 2) for ship in battle.fleet(side) if ship.jumping)
    areas = (
        *(ORDNANCE[marker.weapon].area(marker) for marker in blind_markers(battle)),
        *(Disc(centre=at, radius=ftl.DANGER) for at in exits),
    )
    return _known(areas) if areas else Hazards(areas)


def furthest_move(velocity: int, thrust: int) -> int:
    """Emergency thrust and the first Fleet Book's thrusters each add half of its thrust."""
    return velocity + 2 * thrust


def reach_of(ship: Ship, bodies: Sequence[Feature]) -> float:
    """No move of it ends further off. A body puts a ship that ends inside it on its rim."""
    most = furthest_move(ship.velocity, ship.design.thrust) + 1  # a vector ship's velocity is rounded
    return most + sum(b.radius + 1 for b in bodies if math.dist(b.at, ship.at) <= most + b.radius)


def bodies_ahead(battle: Battle) -> list[Feature]:
    return [body for body in moved_on(battle.terrain) if body.solid]
