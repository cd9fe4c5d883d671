"""Every kind of terrain, in the order in which they act, and the one system through which they do."""

from collections.abc import Iterator
from fractions import Fraction

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.equipment.system import Act, Segment, Stage, System
from bot.games.starfleet.rules.terrain import nebula
from bot.games.starfleet.rules.terrain.asteroids import Asteroids, Rings
from bot.games.starfleet.rules.terrain.barrier import Barrier
from bot.games.starfleet.rules.terrain.black_hole import BlackHole
from bot.games.starfleet.rules.terrain.feature import FEATURES, barred, features
from bot.games.starfleet.rules.terrain.planets import Atmosphere, Planets
from bot.games.starfleet.rules.terrain.pulsar import Pulsar
from bot.games.starfleet.rules.terrain.zones import Dust, Heat, IntenseDust, Radiation
from bot.games.starfleet.rules.weapons.drones import drone_speed
from bot.games.starfleet.rules.weapons.weapon import Aim, Weapon

FEATURES += [
    Barrier(),
    BlackHole(),
    Planets(),
    Pulsar(),
    Asteroids(),
    Rings(),
    Atmosphere(),
    nebula.Nebula(),
    Dust(),
    IntenseDust(),
    Heat(),
    Radiation(),
]


class Surroundings(System):
    segments = tuple({segment: None for each in FEATURES for segment in each.segments})
    may_forbid = ("cloak", "web", "shuttle", "tractor", "transport")

    def in_battle(self, battle: Battle) -> bool:
        return any(each.segments for each in features(battle.terrain))

    def act(self, play: Play, segment: Segment) -> None:
        for each in features(play.battle.terrain):
            if segment in each.segments:
                each.act(play, segment)

    def limit(self, ship: Ship, line: str) -> tuple[Fraction | int, str] | None:
        return nebula.limit(line) if ship.stores.in_nebula else None

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        if ship.stores.in_nebula and stage == "spare":
            nebula.reinforce(ship, budget)

    def suggest(self, battle: Battle, ship: Ship) -> None:
        for each in features(battle.terrain):
            each.suggest(battle, ship)

    def forbids(self, battle: Battle, unit: Unit, act: Act) -> str | None:
        return barred(battle.terrain, unit.at, act)

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        for each in features(battle.terrain):
            if why := each.blocks(battle.terrain, unit, target, act):
                return why
        return None

    def wastes(self, battle: Battle, firer: Ship | Craft, target: Unit, weapon: Weapon) -> bool:
        if weapon.family != "drone":
            return False
        speed = drone_speed(firer if isinstance(firer, Ship) else battle.get(Ship, firer.ship))
        return any(each.stops_drones(battle, firer.at, target.at, speed) for each in features(battle.terrain))

    def aim(self, battle: Battle, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        for each in features(battle.terrain):
            aim = each.aim(battle.terrain, firer, target, weapon, aim)
        return aim

    def ecm(self, battle: Battle, target: Unit, firer: Unit | None) -> int:
        return Atmosphere.landed_ecm(battle.terrain, target) if battle.terrain.atmosphere else 0

    def perils(self, battle: Battle, ship: Ship) -> Iterator[Hex]:
        for each in features(battle.terrain):
            yield from each.perils(battle.terrain, ship)

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        for each in features(view.terrain):
            yield from each.harms(fact)
