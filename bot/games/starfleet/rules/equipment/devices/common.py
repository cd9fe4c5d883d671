"""What several systems need: power in mid-turn, what an order waits for, and EW between ships."""

from fractions import Fraction

from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.equipment.devices import Cue
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.rules.equipment.system import added_ecm
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.terrain.feature import natural_ecm

DEFENSIVE = ("phaser-3", "ADD")  # their fire is not what `after firing` waits for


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


def seekers_near(battle: Battle, ship: Ship, within: int) -> list[Seeker]:
    """The enemy's, nearest first. Their targets are secret, so any of them counts."""
    flying = (each for each in battle.every(Seeker) if each.side != ship.side and not each.frozen)
    near = (each for each in flying if ship.at.range_to(each.at) <= within)
    return sorted(near, key=lambda seeker: ship.at.range_to(seeker.at))


def is_due(battle: Battle, ship: Ship, cue: Cue, distance: int | None) -> bool:
    """`distance` is to whatever the order's range is measured from."""
    if battle.impulse < (cue.impulse or 0):
        return False
    if cue.range is not None and (distance is None or distance > cue.range):
        return False
    if cue.seeker is not None and not seekers_near(battle, ship, cue.seeker):
        return False
    return not cue.after_firing or _has_fired(ship)


def _has_fired(ship: Ship) -> bool:
    fired = any(mount.shots and mount.type not in DEFENSIVE for mount in ship.mounts)
    return fired and not any(shot.mounts for shot in ship.plan.shots)


def ecm_against(battle: Battle, unit: Unit, target: Unit) -> int:
    own = kind_of(target).ecm(battle, target)
    return own + natural_ecm(battle.terrain, unit.at, target.at) + added_ecm(battle, target, unit)
