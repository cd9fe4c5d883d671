"""Putting terrain on the table: from a scenario, at random, or from a wreck."""

from bot.engine.orders.forecast import by_chance
from bot.engine.plane import Point
from bot.engine.text import find, unused_name
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.movement import points_to, turned
from bot.games.fullthrust.model.movement_facts import Charted, Shattered
from bot.games.fullthrust.model.scenario import Scenario
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import Feature, Terrain
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.deployment import DEPTH
from bot.games.fullthrust.rules.terrain.registry import TERRAIN

# A body with gravity is alone, on the middle line. The rest come in pairs, one in each half (house rule).
SETS = {
    "asteroids": ("field", "asteroid", "asteroid", "asteroid"),
    "planet": ("planet", "asteroid"),
    "star": ("star",),
    "dust": ("dust", "dust"),
    "mixed": ("planet", "field", "dust", "asteroid"),
}
TRIES = 12  # to find room for one piece
ROOM = 2  # mu between pieces
DEBRIS = {"escort": 1, "cruiser": 2, "capital": 3}  # its radius


def _add(terrain: Terrain, feature: Feature) -> Terrain:
    return (*terrain, feature._replace(name=unused_name(feature.name, (each.name for each in terrain))))


def lay_out(scenario: Scenario) -> Terrain:
    terrain: Terrain = ()
    for mark in scenario.terrain:
        kind = find(mark.kind, TERRAIN, "kind of terrain")
        feature = kind.placed(scenario.centred(mark.at), mark.radius, mark.name)
        terrain = _add(terrain, feature._replace(course=mark.course, velocity=mark.velocity))
    return terrain


def _has_room(battle: Battle, feature: Feature, others: Terrain) -> bool:
    """Clear of other terrain, and of the ships and their first move."""
    reach = TERRAIN[feature.kind].reach(feature)
    if any(feature.at.range_to(f.at) < reach + ROOM + TERRAIN[f.kind].reach(f) for f in others):
        return False
    paths = ((ship.at, ship.coasts_to) for ship in battle.ships if ship.on_table)
    return all(feature.gap(path) >= max(ROOM, reach - feature.radius) for path in paths)


def _random_pieces(turn: Turn, kind_id: str) -> Terrain:
    battle, kind = turn.battle, TERRAIN[kind_id]
    radius = kind.usual_radius
    margin = DEPTH + int(radius) + 1

    def along(length: int) -> int:
        return margin + turn.dice.roll(1, "placing terrain", max(1, length - 2 * margin + 1))[0] - 1

    if not kind.gravity:
        at = Point(along(battle.width), along(battle.height))
        places = [at, Point(battle.width - at.x, battle.height - at.y)]
    elif battle.deploys:
        places = [Point(along(battle.width), battle.height / 2)]
    else:
        places = [Point(battle.width / 2, along(battle.height))]
    return tuple(map(kind.placed, places))


def lay_at_random(turn: Turn) -> None:
    """As the battle starts, before any deployment. A piece that finds no room is left out."""
    battle = turn.battle
    for kind in SETS.get(battle.options.terrain, ()):
        for _ in range(TRIES):
            pieces = _random_pieces(turn, kind)
            if all(_has_room(battle, each, battle.terrain + pieces[:n]) for n, each in enumerate(pieces)):
                for piece in pieces:
                    battle.terrain = _add(battle.terrain, piece)
                break
    if battle.terrain:
        turn.note(Charted(battle.terrain))


def shatter_wrecks(turn: Turn) -> None:
    """A ship explodes on a D6 no higher than its excess damage, and is a field for the next move."""
    for ship in turn.battle.ships if turn.battle.options.wrecks else ():
        if ship.overkill:
            with by_chance():
                _shatter(turn, ship)


def _shatter(turn: Turn, ship: Ship) -> None:
    face, excess, ship.overkill = turn.dice.d6("a wreck's explosion"), ship.overkill, 0
    radius = DEBRIS[ship.design.size_class]
    course = turned(12, points_to(12, ship.track))
    debris = Feature("field", f"Debris of {ship.name}", ship.at, radius, course, ship.velocity, lasts=2)
    if face <= excess:
        turn.battle.terrain += (debris,)
    turn.note(Shattered(ship, excess, face, debris if face <= excess else None))
