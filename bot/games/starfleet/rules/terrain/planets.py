"""Planets (P2.3) and their atmospheres (P2.5, P2.8)."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.starfleet.model.hexes import Hex, line
from bot.games.starfleet.model.scenario import Terrain
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Craft, Ship, Unit
from bot.games.starfleet.rules.accelerator import ATMOSPHERE_LOSS
from bot.games.starfleet.rules.kind import kind_of, remove
from bot.games.starfleet.rules.terrain.feature import Feature
from bot.games.starfleet.rules.weapons.weapon import Aim, Weapon

ENTRY_SPEED = 1  # the most at which an atmosphere can be entered
LANDED_ECM = 2


class Planets(Feature):
    field = "planets"

    def enter(self, play: Play, unit: Unit) -> None:
        if unit.at in play.battle.terrain.planets:
            remove(play, unit, "planet")

    def obstacle(self, terrain: Terrain, firer: Hex, target: Hex) -> str | None:
        return (
            None if set(terrain.planets).isdisjoint(line(firer, target)) else "a planet is in the way (P2.3)"
        )

    def deadly(self, terrain: Terrain, speed: int) -> Iterable[tuple[Hex, str]]:
        return ((at, "crash into a planet") for at in terrain.planets)

    def landmarks(self, terrain: Terrain) -> Iterable[Hex]:
        return terrain.planets


class Atmosphere(Feature):
    field = "atmosphere"

    def enter(self, play: Play, unit: Unit) -> None:
        if unit.at not in play.battle.terrain.atmosphere:
            return
        if unit.kind == "round":  # as damage, which counts half (FRJD1.412)
            kind_of(unit).hit(play, unit, 2 * ATMOSPHERE_LOSS, unit)
        elif isinstance(unit, Ship | Craft) and unit.speed > ENTRY_SPEED:
            remove(play, unit, "atmosphere")

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        return len(set(terrain.atmosphere).intersection(line(firer, target)))

    @staticmethod
    def landed_ecm(terrain: Terrain, target: Unit) -> int:
        landed = isinstance(target, Ship) and target.design.hull == "ground base"
        return LANDED_ECM if landed and target.at in terrain.atmosphere else 0

    def aim(self, terrain: Terrain, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        hexes = self.ecm(terrain, firer.at, target.at)
        if weapon.family == "phaser":
            return replace(aim, shift=aim.shift + hexes)
        if weapon.family == "disruptor":
            return replace(aim, loss=aim.loss + hexes)
        return replace(aim, quarters_lost=hexes) if weapon.family in ("photon", "plasma") else aim

    def deadly(self, terrain: Terrain, speed: int) -> Iterable[tuple[Hex, str]]:
        return ((at, "crash in an atmosphere") for at in terrain.atmosphere if speed > ENTRY_SPEED)

    def landmarks(self, terrain: Terrain) -> Iterable[Hex]:
        return terrain.atmosphere
