"""An asteroid field, meteors, a planet's rings, or the debris of a wreck."""

from bot.games.fullthrust.model.attacks import Blow, Turn
from bot.games.fullthrust.model.movement import Drive
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.damage import batter
from bot.games.fullthrust.rules.hits import MEAN_D6
from bot.games.fullthrust.rules.terrain.kind import Risk, TerrainKind

VELOCITY_A_DIE = 6


def field_dice(velocity: int) -> int:
    return velocity // VELOCITY_A_DIE


class Field(TerrainKind):
    id, name, ink, usual_radius = "field", "Asteroid field", "rock", 4.5

    def risk(self, feature: Feature, velocity: int, drive: Drive) -> Risk | None:
        count = field_dice(velocity)
        would = f"take {count}D6 to its hull in {feature.shown}"
        return Risk(would, damage=count * MEAN_D6, most=count * 6) if count else None

    def strike(self, turn: Turn, ship: Ship, feature: Feature, velocity: int) -> None:
        if faces := turn.dice.roll(field_dice(velocity), "an asteroid field"):
            batter(turn, ship, feature.shown, faces, Blow(sum(faces), "internal"))
