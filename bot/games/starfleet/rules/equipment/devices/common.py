"""What several systems need: power in mid-turn, the range that an order waits for, and EW between ships."""

from fractions import Fraction

from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.equipment.system import added_ecm
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.terrain.feature import natural_ecm


def available(ship: Ship, line: str) -> Fraction:
    """What is left on that line of its form, and in its batteries."""
    return ship.stores.funds.get(line, NONE) + ship.stores.batteries


def pay(ship: Ship, line: str, cost: int) -> bool:
    """All of it, or nothing."""
    if available(ship, line) < cost:
        return False
    ship.stores.draw(cost - ship.stores.use(line, cost))
    return True


def nearest_enemy(battle: Battle, ship: Ship) -> int | None:
    return min((ship.at.range_to(enemy.at) for enemy in battle.enemies(ship.side)), default=None)


def ecm_against(battle: Battle, unit: Unit, target: Unit) -> int:
    own = kind_of(target).ecm(battle, target)
    return own + natural_ecm(battle.terrain, unit.at, target.at) + added_ecm(battle, target, unit)
