"""An asteroid or a small moon: a body that a ship may dodge."""

from collections.abc import Sequence

from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.movement import Drive
from bot.games.fullthrust.model.movement_facts import Dodge
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.terrain.kind import Risk, TerrainKind

NO_DODGE = 7


def dodges_on(velocity: int, drive: Drive) -> int:
    return NO_DODGE if drive.blind else velocity - drive.thrust * (2 if drive.advanced else 1)


class Asteroid(TerrainKind):
    id, name, ink, usual_radius = "asteroid", "Asteroid", "rock", 1.5
    solid = True

    def meets(self, feature: Feature, path: Sequence[Point]) -> bool:
        """To cross the path of a moving one is safe."""
        if feature.velocity:
            return feature.overran(path[0]) or feature.covers(path[-1])
        return feature.gap(path) < 0

    def risk(self, feature: Feature, velocity: int, drive: Drive) -> Risk | None:
        needs = dodges_on(velocity, drive)
        if needs <= 1:
            return None
        why = ", which it cannot dodge while cloaked" if drive.blind else ", too fast to dodge"
        unless = f" unless it dodges on {needs}+" if needs < NO_DODGE else why
        return Risk(f"be destroyed on {feature.shown}{unless}", loss=min(1, (needs - 1) / 6))

    def strike(self, turn: Turn, ship: Ship, feature: Feature, velocity: int) -> None:
        needs = dodges_on(velocity, ship.drive)
        face = turn.dice.d6("dodging an asteroid") if 1 < needs < NO_DODGE else 0
        if needs > max(1, face):
            ship.destroy()
        turn.note(Dodge(ship, feature, needs, face))
