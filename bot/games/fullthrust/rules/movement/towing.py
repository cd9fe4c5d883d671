"""Towing. Once the tow is rigged the two ships share a place, and make one move (house rule)."""

from bot.engine.plane import off_bow
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.design import share
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.movement_facts import Tow
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship

WITHIN = 3


def turns_to_rig(ship: Ship) -> int:
    """A tug, whose FTL drive is built to carry more than itself, takes only one."""
    is_tug = ship.frame.ftl_mass > share(ship.design.mass, 10)
    return 1 if is_tug else 2


def why_not_tow(battle: Battle, ship: Ship, other: Ship) -> str:
    if other.side != ship.side or not (other.exposed and ship.exposed):
        return "both must be your own ships, on the table and not bobbled"
    if other.vector != ship.vector:
        return "they use different systems of movement"
    tows = [(each.id, each.orders.standing.tow) for each in battle.fleet(ship.side) if each.id != ship.id]
    busy = any(tow and (tower == other.id or tow in (ship.id, other.id)) for tower, tow in tows)
    busy |= bool(ship.towed_by or other.load) or other.towed_by not in (None, ship.id)
    return "one of them is in another tow" if busy else ""


def is_alongside(ship: Ship, other: Ship) -> bool:
    """Near, with the same velocity and, to the nearest clock point, the same course."""
    same_way = not ship.velocity or abs(off_bow(ship.track, other.track)) <= POINT / 2
    return ship.at.range_to(other.at) <= WITHIN and ship.velocity == other.velocity and same_way


def pull(battle: Battle) -> None:
    """Once every move is settled, a ship in tow takes its tower's."""
    for ship in battle.ships:
        if (tower := battle.ship(ship.towed_by)) and ship.exposed:
            ship.orders.helm = tower.orders.helm.but(roll=False, emergency=False)


def tend(turn: Turn) -> None:
    """At the end of a turn, tows are cast off or part, and then the rigging goes on."""
    battle = turn.battle
    for ship in battle.ships:
        if tower := battle.ship(ship.towed_by):
            wanted = tower.orders.standing.tow == ship.id and not why_not_tow(battle, tower, ship)
            if not (
                wanted and tower.at == ship.at and tower.course == ship.course and is_alongside(tower, ship)
            ):
                ship.towed_by, tower.load, tower.rigged = None, 0, 0
                if not (ship.fate and tower.fate):
                    turn.note(Tow(tower, ship, "parts"))
    for ship in battle.ships:
        if not ship.load and (ship.rigged or ship.orders.standing.tow):
            _rig(turn, ship)


def _rig(turn: Turn, ship: Ship) -> None:
    other = turn.battle.ship(ship.orders.standing.tow)
    if not other or why_not_tow(turn.battle, ship, other):
        ship.orders.standing.tow, ship.rigged = None, 0
        return
    ship.rigged = ship.rigged + 1 if is_alongside(ship, other) else 0
    if ship.rigged >= turns_to_rig(ship):
        other.at, other.course, other.drift = ship.at, ship.course, ship.drift
        other.towed_by, ship.load = ship.id, other.design.mass
        other.orders.standing.leader, other.orders.standing.withdrawing = None, False
        turn.note(Tow(ship, other, "holds"))
    elif ship.rigged:
        turn.note(Tow(ship, other, "is begun"))
