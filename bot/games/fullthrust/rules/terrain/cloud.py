"""Dust and nebulae. What they do to fire is in `sight.py`."""

from bot.games.fullthrust.model.attacks import Blow, Turn
from bot.games.fullthrust.model.movement import Drive
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import MOST_SCREENS, Ship
from bot.games.fullthrust.rules.damage import batter
from bot.games.fullthrust.rules.hits import BEAM_SCORES, score
from bot.games.fullthrust.rules.terrain.kind import Risk, TerrainKind

SAFE_VELOCITY = 12


class Dust(TerrainKind):
    id, name, ink, usual_radius = "dust", "Dust cloud", "dust", 6.0
    obscures = True

    def risk(self, feature: Feature, velocity: int, drive: Drive) -> Risk | None:
        scores = BEAM_SCORES[0]
        would = f"take a beam die of damage in {feature.shown}, at over velocity {SAFE_VELOCITY}"
        return Risk(would, damage=sum(scores) / 6, most=max(scores)) if velocity > SAFE_VELOCITY else None

    def strike(self, turn: Turn, ship: Ship, feature: Feature, velocity: int) -> None:
        """Armour and advanced screens help."""
        if velocity > SAFE_VELOCITY:
            level = min(MOST_SCREENS, sum("advanced" in screen.traits for screen in ship.working("screen")))
            faces = turn.dice.roll(1, "dust")
            batter(turn, ship, feature.shown, faces, Blow(score(faces, BEAM_SCORES[level]), "normal"))


class Nebula(Dust):
    id, name, usual_radius = "nebula", "Nebula", 10.0
