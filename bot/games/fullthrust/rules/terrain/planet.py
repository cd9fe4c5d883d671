"""Planets and stars, with rings of gravity."""

import math
from collections.abc import Sequence
from typing import ClassVar

from bot.engine.pictures import Ink
from bot.engine.plane import off_bow
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.movement import Drive, Plot, turned
from bot.games.fullthrust.model.movement_facts import Crashed
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.model.vector import vector_of
from bot.games.fullthrust.rules.terrain.kind import Risk, TerrainKind

RING = 2  # mu wide (house value)


class Planet(TerrainKind):
    id, name, usual_radius = "planet", "Planet", 4.0
    ink: ClassVar[Ink] = "planet"
    solid = True
    gravity: ClassVar[Sequence[int]] = (4, 2, 1)

    def reach(self, feature: Feature) -> float:
        return feature.radius + RING * len(self.gravity)

    def risk(self, feature: Feature, velocity: int, drive: Drive) -> Risk:
        return Risk(f"crash into {feature.shown}", loss=1)

    def strike(self, turn: Turn, ship: Ship, feature: Feature, velocity: int) -> None:
        """It is too large to dodge (ruling)."""
        ship.destroy()
        turn.note(Crashed(ship, feature))

    def pull(self, feature: Feature, move: Plot) -> tuple[int, Plot]:
        """By the innermost ring touched, from where the path is nearest. It acts as the move ends (ruling)."""
        ring = max(0, math.floor(round(feature.gap(move.path), 6) / RING))
        if ring >= len(self.gravity):
            return 0, move
        strength, inward = self.gravity[ring], feature.nearest_on(move.path).bearing_to(feature.at)
        if move.drift is not None:
            velocity, drift = vector_of(move.end, move.coasts_to.step(inward, strength), move.drift)
            return strength, move._replace(velocity=velocity, drift=drift)
        side = round(off_bow(inward, move.heading), 4)
        if abs(side) <= arcs.WIDTH / 2:
            return strength, move._replace(velocity=move.velocity + strength)
        if abs(side) >= 180 - arcs.WIDTH / 2:
            return strength, move._replace(velocity=max(0, move.velocity - strength))
        faster, way = move._replace(velocity=move.velocity + strength // 2), 1 if side > 0 else -1
        # The swing cannot hit the planet.
        swings = (faster._replace(course=turned(move.course, way * n)) for n in range(strength, 0, -1))
        return strength, next((s for s in swings if feature.gap((s.end, s.coasts_to)) >= 0), faster)


class Star(Planet):
    id, name, ink, usual_radius = "star", "Star", "sun", 5.0
    gravity = (8, 4, 2, 1)
