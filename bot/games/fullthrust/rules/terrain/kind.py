"""What the turn asks of a kind of terrain. A new one subclasses `TerrainKind`, and has a line in `registry.py`."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from bot.engine.pictures import Ink
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.movement import Drive, Plot
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import Ship


class Risk(NamedTuple):
    would: str  # finishes "Valiant would ..."
    loss: float = 0  # the chance that it destroys the ship outright
    damage: float = 0  # to be expected, otherwise
    most: int = 0


class TerrainKind:
    id: ClassVar[str]  # as written in scenario files and stored in games: never change one
    name: ClassVar[str]
    ink: ClassVar[Ink]
    usual_radius: ClassVar[float]
    solid: ClassVar[bool] = False
    obscures: ClassVar[bool] = False
    gravity: ClassVar[Sequence[int]] = ()  # the strength of each ring, from the surface outward

    def placed(self, at: Point, radius: float | None = None, name: str | None = None) -> Feature:
        name, radius = name or self.name, radius or self.usual_radius
        return Feature(self.id, name, at, radius, solid=self.solid, obscures=self.obscures)

    def meets(self, feature: Feature, path: Sequence[Point]) -> bool:
        """The path crosses it, or it has just run over the ship."""
        return feature.gap(path) < 0 or feature.overran(path[0])

    def risk(self, feature: Feature, velocity: int, drive: Drive) -> Risk | None:
        """To a ship that meets it at that velocity."""
        return None

    def strike(self, turn: Turn, ship: Ship, feature: Feature, velocity: int) -> None:
        """What it does to a ship that has met it."""

    def pull(self, feature: Feature, move: Plot) -> tuple[int, Plot]:
        """The strength of its gravity on a move, and the move with the vector that this leaves."""
        return 0, move

    def reach(self, feature: Feature) -> float:
        """From its centre, to where it has no more effect."""
        return feature.radius
