"""Arriving by FTL."""

from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model.attacks import Blow, Turn
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.movement_facts import DroppedIn
from bot.games.fullthrust.model.orders import Placing
from bot.games.fullthrust.model.terrain import clear_of_bodies
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.damage import batter
from bot.games.fullthrust.rules.ftl import DANGER, use_hyperdrive
from bot.games.fullthrust.rules.systems.explosives import blow_away_craft

DISASTER = 6  # on the die for its own damage, which is then 6 x D6


def is_precise(ship: Ship) -> bool:
    """An advanced FTL drive has no scatter, and no risk."""
    return ship.has_advanced("ftl")


def arrive_all(turn: Turn) -> None:
    """After the other ships have moved. Ships that come in together endanger each other."""
    for ship in turn.battle.ships:
        if ship.arrival and ship.arrival.turn <= turn.battle.turn and not ship.fate:
            placing, ship.arrival = ship.arrival.placing, None
            ship.at, ship.course, ship.velocity = placing.at, placing.course, placing.velocity
            ship.outside, ship.trail = False, (placing.at,)
            with by_chance():
                _arrive(turn, ship, placing)


def _arrive(turn: Turn, ship: Ship, placing: Placing) -> None:
    battle, dice, scatter = turn.battle, turn.dice, []
    if not is_precise(ship):
        scatter = [dice.d6("the scatter of an arrival"), *dice.roll(1, "the direction of its scatter", 12)]
        ship.at = battle.nearest_on_table(ship.at.step(scatter[1] * POINT, scatter[0]))
    ship.at = clear_of_bodies(battle.terrain, ship.at)
    ship.trail = (ship.at,)
    turn.note(DroppedIn(ship, placing.at, scatter))
    use_hyperdrive(turn, ship)
    near = [other for other in battle.exposed_within(ship.at, DANGER) if other is not ship]
    bodies = (each for each in battle.terrain if each.solid)
    if is_precise(ship) or not (near or any(b.at.range_to(ship.at) - b.radius <= DANGER for b in bodies)):
        return
    faces = dice.roll(1, "an arrival near a ship or a body")
    faces += dice.roll(int(faces == [DISASTER]), "a disastrous arrival")
    points = faces[0] * (faces[1] if faces[1:] else 1)
    batter(turn, ship, f"arriving within {DANGER} mu of a ship or a body", faces, Blow(points, "internal"))
    for other in near:
        faces = dice.roll(2, "damage from an arrival")
        batter(turn, other, f"{ship.shown}'s arrival", faces, Blow(sum(faces), "internal"))
    blow_away_craft(turn, ship.at, DANGER)
