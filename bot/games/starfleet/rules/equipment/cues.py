"""Orders that wait: for an impulse, a range, a seeker or the ship's own fire."""

from collections.abc import Iterator

from bot.games.starfleet.model.equipment.arms import Option, Timed
from bot.games.starfleet.model.equipment.devices import Cue
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Seeker, Ship

DEFENSIVE = ("phaser-3", "ADD")  # their fire is not what `after firing` waits for


def nearest_enemy(battle: Battle, ship: Ship) -> int | None:
    return min((ship.at.range_to(enemy.at) for enemy in battle.enemies(ship.side)), default=None)


def seekers_near(battle: Battle, ship: Ship, within: int) -> list[Seeker]:
    """The enemy's, nearest first. Their targets are secret, so any of them counts."""
    flying = (each for each in battle.every(Seeker) if each.side != ship.side and not each.frozen)
    near = (each for each in flying if ship.at.range_to(each.at) <= within)
    return sorted(near, key=lambda seeker: ship.at.range_to(seeker.at))


def has_come(order: Cue | Timed, impulse: int, distance: int | None) -> bool:
    """Its impulse and its range. `distance` is to whatever that range is measured from."""
    near = order.range is None or (distance is not None and distance <= order.range)
    return near and impulse >= (order.impulse or 0)


def is_due(battle: Battle, ship: Ship, cue: Cue, distance: int | None) -> bool:
    if not has_come(cue, battle.impulse, distance):
        return False
    if cue.seeker is not None and not seekers_near(battle, ship, cue.seeker):
        return False
    return not cue.after_firing or _has_fired(ship)


def _has_fired(ship: Ship) -> bool:
    fired = any(mount.shots and mount.type not in DEFENSIVE for mount in ship.mounts)
    return fired and not any(shot.mounts for shot in ship.plan.shots)


def waiting(ship: Ship, *options: Option) -> list[Timed]:
    return [order for order in ship.plan.timed if order.what in options]


def take_due(battle: Battle, ship: Ship, *options: Option, impulse: int | None = None) -> Iterator[Timed]:
    """Each is taken off the plan as it is given out. Its range is that of the nearest enemy ship."""
    for order in () if ship.frozen else waiting(ship, *options):
        if has_come(order, impulse or battle.impulse, nearest_enemy(battle, ship)):
            ship.plan.timed.remove(order)
            yield order
