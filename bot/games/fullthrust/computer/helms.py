"""The helm orders that the computer weighs for a ship."""

import math
from dataclasses import replace
from itertools import islice

from bot.engine.plane import Point
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.play import intents
from bot.games.fullthrust.play.lookahead import Flight
from bot.games.fullthrust.play.steering import is_safe, safest
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.movement import ramming, squadrons

MOST_HELMS = 48


def _cinematic(ship: Ship) -> list[Helm]:
    helms = ship.drive.choices(ship.velocity)
    stride = math.ceil(len(helms) / MOST_HELMS)
    return [helm for n, helm in enumerate(helms) if n % stride == 0 or helm.change == -ship.velocity]


def _vector(battle: Battle, ship: Ship, goal: Point) -> list[Helm]:
    """A few strengths of burn each way, each ending with the bow on the enemy if there is thrust left for that."""
    thrust, flight = ship.drive.thrust, Flight.of(battle, ship)
    sizes = {thrust, thrust - 1, thrust - 2, thrust // 2, 1}
    choices = ship.drive.choices(ship.velocity)
    burns = [order for order in choices if all(step.rotation or step.size in sizes for step in order.burns)]
    turned = [
        intents.then_facing(flight, order, goal)
        for order in burns
        if order.burns and not order.burns[-1].rotation
    ]
    return list(dict.fromkeys([*burns, *turned, intents.brake(battle, ship)]))


def _is_lopsided(ship: Ship) -> bool:
    """Its working guns cover one side better than the other."""
    guns = [gun for gun in gunnery.weapons_of(ship) if not gun.out]

    def cover(*sides: str) -> list[int]:
        return [sum(side in gun.arcs for gun in guns) for side in sides]

    return cover(*arcs.span("FS", 2)) != cover(*reversed(arcs.span("AP", 2)))


def candidates(battle: Battle, ship: Ship, goal: Point) -> list[Helm]:
    helms = _vector(battle, ship, goal) if ship.vector else _cinematic(ship)
    if _is_lopsided(ship):
        helms += filter(ship.drive.allows, [helm.but(roll=True) for helm in helms])
    drives = [follower.drive for follower in squadrons.followers(battle, ship)]
    return [helm for helm in helms if all(drive.allows(helm) for drive in drives)]


def last_resort(battle: Battle, ship: Ship) -> list[str]:
    """Emergency thrust for a ship that nothing else saves; a ram, for one with no weapon left."""
    drive = ship.drive
    if drive.overloaded > drive.thrust and not is_safe(battle, ship, safest(battle, ship)):
        strained = replace(drive, thrust=drive.overloaded).choices(ship.velocity)
        orders = sorted((order.but(emergency=True) for order in strained), key=drive.strains)
        saving = (order for order in orders if drive.allows(order) and is_safe(battle, ship, order))
        return [str(order) for order in islice(saving, 1)]
    guns = gunnery.weapons_of(ship)
    if guns and all(gun.out or gun.empty for gun in guns) and not ship.fitted("hangar"):
        worthy = (foe for foe in battle.enemies(ship.side) if foe.exposed and foe.points >= ship.points)
        if foe := min(worthy, key=lambda foe: ship.at.range_to(foe.at), default=None):
            order = intents.collide(battle, ship, foe)
            if ship.plot(order).end.range_to(foe.coasts_to) <= ramming.WITHIN and is_safe(
                battle, ship, order
            ):
                return [f"{order}, ram #{foe.id} confirm"]
    return []
