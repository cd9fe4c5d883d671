"""Tractor beams over time: orders that wait, and rotating a held unit as a turn begins (G7.7)."""

from bot.engine.events import Fact
from bot.games.starfleet.model.hexes import FACINGS, Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.tractors import REACH
from bot.games.starfleet.rules.equipment.cues import has_come, waiting
from bot.games.starfleet.rules.equipment.system import Segment, System, hindrance
from bot.games.starfleet.rules.terrain.hazards import enter_hex


class Rotated(Fact):
    ship: Ship
    unit: Unit


def ways(battle: Battle, ship: Ship, unit: Unit) -> dict[str, Hex]:
    """Where it can be put, by direction. It is not pushed off the map, or into a planet or the black hole (ruling)."""
    fatal = battle.terrain.fatal
    steps = {} if unit.is_base else {name: unit.at.step(way) for way, name in enumerate(FACINGS)}
    return {
        name: at
        for name, at in steps.items()
        if ship.at.range_to(at) <= REACH and at not in fatal and not battle.map.edge_crossed(at)
    }


class Rotation(System):
    segments = (Segment.TURN_START, Segment.LOCK_ON, Segment.TURN_END)

    def fitted(self, ship: Ship) -> bool:
        gear = ship.gear
        return ship.plan.tractor is not None or bool(
            ship.plan.timed or gear.hold or gear.negative or gear.held
        )

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        if segment == Segment.TURN_START:
            _rotate(play)
            return
        for ship in battle.active():
            if segment == Segment.TURN_END:
                ship.gear.held, ship.gear.hold, ship.gear.negative = ship.holding, 0, 0
                continue
            for order in waiting(ship, "tractor"):
                unit = battle.unit(order.value)
                if unit and has_come(order, battle.impulse, ship.at.range_to(unit.at)):
                    ship.plan.timed.remove(order)
                    ship.plan.tractor = unit.id


def _rotate(play: Play) -> None:
    """All are worked out before any is made. A unit is moved once, by the first ship that asks."""
    battle, moves = play.battle, dict[int, tuple[Ship, Unit, Hex]]()
    for ship in battle.active():
        unit = battle.unit(ship.holding) if ship.holding == ship.gear.held else None
        to = unit and ways(battle, ship, unit).get(ship.plan.rotate or "")
        if unit and to and not hindrance(battle, unit, "move"):
            moves.setdefault(unit.id, (ship, unit, to))
    for ship, unit, to in moves.values():
        unit.shift(to, battle.clock)
        play.note(Rotated(ship, unit))
        enter_hex(play, unit)
