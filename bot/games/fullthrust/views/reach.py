"""On a ship's own map: how far its guns reach each way, and where the nearest enemies can end their moves."""

import math
from collections.abc import Iterator
from itertools import groupby

from bot.engine.pictures import Polygon, Sector
from bot.engine.plane import hull
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.registry import WEAPONS

_SLICE = 15  # degrees; every arc begins and ends on a multiple of it
_MOST_ENEMIES = 3


def arcs(ship: Ship) -> Iterator[Sector]:
    guns = [(each, WEAPONS[each.kind]) for each in gunnery.weapons_of(ship) if not each.out]
    reaches = [(gun, weapon.reach(gun, ship.design.mass)) for gun, weapon in guns if weapon.aiming == "ship"]
    reaches = [(gun, far) for gun, far in reaches if math.isfinite(far)]  # a C+ Cannon has no limit to draw

    def furthest(start: int) -> float:
        return max((far for gun, far in reaches if gunnery.bears(ship, gun, start + _SLICE / 2)), default=0)

    for far, run in groupby(range(-180, 180, _SLICE), furthest):
        starts = list(run)
        if far:
            bearing, width = ship.heading + (starts[0] + starts[-1] + _SLICE) / 2, len(starts) * _SLICE
            label = f"guns to {far:g}"
            yield Sector(apex=ship.at, radius=far, bearing=bearing, width=width, ink="stasis", label=label)


def enemy_moves(battle: Battle, ship: Ship) -> Iterator[Polygon]:
    """With no emergency thrust, and before any gravity."""
    for enemy in nearest(ship.at, battle.enemies(ship.side), _MOST_ENEMIES):
        ends = hull(enemy.plot(helm).path[-1] for helm in enemy.drive.choices(enemy.velocity))
        if len(ends) > 1 and not enemy.bobbles:
            yield Polygon(corners=ends, ink="hazard", label="can reach", in_focus=True)
