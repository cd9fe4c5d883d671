"""Ramming: ordered in advance, and tried once the ships have moved."""

from fractions import Fraction

from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model.attacks import Blow, Turn
from bot.games.fullthrust.model.movement_facts import Rammed
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.damage import batter

WITHIN = 2
CREW_OBEYS_ON = 6


def chance(ship: Ship, target: Ship) -> Fraction:
    """That it strikes, once it is near enough."""
    lead = ship.drive.thrust - target.drive.thrust
    wins = sum(own + lead > other for own in range(1, 7) for other in range(1, 7))
    return Fraction(7 - CREW_OBEYS_ON, 6) * Fraction(wins, 36)


def ram_all(turn: Turn) -> None:
    for ship in turn.battle.ships:
        target, ship.orders.ram = turn.battle.ship(ship.orders.ram), None
        if target and ship.in_command and target.exposed:
            with by_chance():
                _ram(turn, ship, target)


def _ram(turn: Turn, ship: Ship, target: Ship) -> None:
    crew = turn.dice.d6("a crew's will to ram") if ship.at.range_to(target.at) <= WITHIN else 0
    if crew < CREW_OBEYS_ON:
        turn.note(Rammed(ship, target, crew))
        return
    own, other = turn.dice.roll(2, "a ram, and its evasion")
    scores = own + ship.drive.thrust, other + target.drive.thrust
    turn.note(Rammed(ship, target, crew, scores))
    if scores[0] > scores[1]:
        dealt, taken = turn.dice.roll(2, "the damage of a ram")
        blows = ((target, ship, dealt, ship.hull_left), (ship, target, taken, target.hull_left))
        for victim, by, face, boxes in blows:
            batter(turn, victim, f"the collision with {by.shown}", [face], Blow(face * boxes, "normal"))
