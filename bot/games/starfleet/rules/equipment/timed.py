"""Orders that wait for an impulse or a range."""

from collections.abc import Iterator

from bot.games.starfleet.model.equipment.arms import Option, Timed
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship


def waiting(ship: Ship, *options: Option) -> list[Timed]:
    return [order for order in ship.plan.timed if order.what in options]


def is_due(order: Timed, impulse: int, distance: int | None) -> bool:
    near = order.range is None or (distance is not None and distance <= order.range)
    return near and impulse >= (order.impulse or 0)


def take_due(battle: Battle, ship: Ship, *options: Option, impulse: int | None = None) -> Iterator[Timed]:
    """Each is taken off the plan as it is given out. Its range is that of the nearest enemy ship."""
    for order in () if ship.frozen else waiting(ship, *options):
        distance = min((ship.at.range_to(enemy.at) for enemy in battle.enemies(ship.side)), default=None)
        if is_due(order, impulse or battle.impulse, distance):
            ship.plan.timed.remove(order)
            yield order
