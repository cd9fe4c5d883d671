"""Fire and ordnance that meet terrain. `Battle.blocker` says whether a line is clear."""

from collections.abc import Sequence

from bot.engine.orders.forecast import by_chance
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Shot, Turn
from bot.games.fullthrust.model.movement_facts import Absorbed, Sighting
from bot.games.fullthrust.model.units import Marker

FOUND_ON = 4  # in dust


def found_through_dust(turn: Turn, shots: Sequence[Shot]) -> list[Shot]:
    """One roll for each firer and target. A weapon that finds no target does not fire, and keeps its charge."""
    found: dict[tuple[int, int], bool] = {}
    for shot in shots if turn.battle.terrain else ():
        ship, target = shot.ship, shot.target
        if not target or (ship.id, target.id) in found:
            continue
        if cloud := turn.battle.cloud_round(ship.at, target.at):
            with by_chance():
                face = turn.dice.d6("finding a target in dust")
                found[ship.id, target.id] = face >= FOUND_ON
                turn.note(Sighting(ship, target, cloud, face, face >= FOUND_ON))
    return [shot for shot in shots if not shot.target or found.get((shot.ship.id, shot.target.id), True)]


def absorb_ordnance(turn: Turn, marker: Marker, start: Point) -> None:
    """Ordnance whose flight from `start` has met a body is lost there."""
    if marker.at != start and marker.strength and (body := turn.battle.blocker(start, marker.at)):
        marker.strength = 0
        turn.note(Absorbed(marker, body))
