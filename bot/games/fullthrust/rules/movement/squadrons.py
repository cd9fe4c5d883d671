"""Squadrons: ships that fly alike take one order, and so keep their stations (house rule)."""

from bot.engine.plane import off_bow
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.design import ESCORT_MASS
from bot.games.fullthrust.model.movement_facts import Scattered
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship

MOST_SHIPS, MOST_ESCORTS = 4, 6

WITHIN = 12  # mu of the leader (house value)


def followers(battle: Battle, leader: Ship) -> list[Ship]:
    return [ship for ship in battle.fleet(leader.side) if ship.orders.standing.leader == leader.id]


def out_of_step(ship: Ship, leader: Ship) -> str:
    """Why the two cannot take the same order."""
    if not (ship.in_command and leader.in_command) or ship.side != leader.side:
        return "both must be under your command"
    if ship.towed_by or leader.towed_by:
        return "a ship in tow has no move of its own"
    if (ship.design.advanced_drive, ship.vector) != (leader.design.advanced_drive, leader.vector):
        return "their drives are of different kinds"
    drifts_apart = ship.velocity and round(off_bow(ship.track, leader.track), 3)
    if (ship.course, ship.velocity) != (leader.course, leader.velocity) or drifts_apart:
        return "they must have the same course and velocity"
    return f"they are over {WITHIN} mu apart" if ship.at.range_to(leader.at) > WITHIN else ""


def why_not_join(battle: Battle, ship: Ship, leader: Ship) -> str:
    others = [ship, *(each for each in followers(battle, leader) if each.id != ship.id)]
    ringed = leader.design.mass > ESCORT_MASS and all(each.design.mass <= ESCORT_MASS for each in others)
    if len(others) > (MOST_ESCORTS if ringed else MOST_SHIPS - 1):
        return f"a squadron is up to {MOST_SHIPS} ships, or a larger ship with {MOST_ESCORTS} escorts"
    if followers(battle, ship):
        return "it leads a squadron of its own"
    return out_of_step(ship, leader)


def drop_stragglers(turn: Turn) -> None:
    for ship in turn.battle.ships:
        leader = turn.battle.ship(ship.orders.standing.leader)
        if leader and out_of_step(ship, leader):
            ship.orders.standing.leader = None
            if not ship.fate:
                turn.note(Scattered(ship, leader))


def take_order(ship: Ship, leader: Ship) -> None:
    orders, given = ship.orders, leader.orders
    orders.helm, orders.straight_on, orders.daring = given.helm, given.straight_on, False
    orders.standing.withdrawing = given.standing.withdrawing
