"""A Full Thrust scenario file."""

from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from bot.engine import scenarios
from bot.engine.files import MOST_SHIPS, FileModel, Name
from bot.engine.plane import Point
from bot.engine.refusals import Refusal
from bot.engine.text import find
from bot.games.fullthrust.model.design import Blueprint, stock_blueprints
from bot.games.fullthrust.model.options import LARGEST_TABLE, SMALLEST_TABLE, Options
from bot.games.fullthrust.model.vector import Edition

FASTEST = 99
MOST_TERRAIN = 30
LEAST_RADIUS, LARGEST_RADIUS = 0.5, 50

Course = Annotated[int, Field(ge=1, le=12)]
Velocity = Annotated[int, Field(ge=0, le=FASTEST)]


class ReadyMade(FileModel):
    design: Blueprint  # written out, or the name of one of ours
    name: Name | None = None
    # Whatever is left out comes from its side.
    at: Point | None = None
    course: Course | None = None
    velocity: Velocity | None = None
    charge: int | None = Field(None, ge=0, le=99)  # its weapons start with this total, and keep charging
    jumped_in: bool = False  # it has just used its hyperdrive
    arrives: int | None = Field(None, ge=1)  # by FTL, at its place, in that turn
    vector: Edition | None = None  # in place of the battle's option; empty is cinematic
    drift: Course | None = None  # under vector movement, if it is not moving the way that it faces

    @field_validator("design", mode="before")
    @classmethod
    def _by_name(cls, design: Any) -> Any:
        try:
            return find(design, stock_blueprints(), "design") if isinstance(design, str) else design
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None


class Landmark(FileModel):
    kind: str = Field(max_length=20)
    at: Point
    name: Name | None = None
    radius: float | None = Field(None, ge=LEAST_RADIUS, le=LARGEST_RADIUS)
    course: Course = 12
    velocity: Velocity = 0


class ScenarioSide(scenarios.ScenarioSide):
    at: Point | None = None  # the middle of its line; without it, the side has a table edge
    course: Course = 12
    velocity: Velocity = 6
    ships: tuple[ReadyMade, ...] = Field((), max_length=MOST_SHIPS)


class Scenario(scenarios.Scenario):
    sides: tuple[ScenarioSide, ...] = Field(min_length=2, max_length=4)
    options: Options = Options()
    width: int = Field(72, ge=SMALLEST_TABLE, le=LARGEST_TABLE)
    height: int = Field(48, ge=SMALLEST_TABLE, le=LARGEST_TABLE)
    deploy: bool = Field(False, description="The players place their ships, each along a table edge")
    terrain: tuple[Landmark, ...] = Field((), max_length=MOST_TERRAIN)

    @property
    def size(self) -> tuple[int, int]:
        """The option `table` overrules the file."""
        width, _, height = self.options.table.partition("x")
        return (int(width), int(height)) if height else (self.width, self.height)

    def centred(self, place: Point) -> Point:
        """A place in the file, on a table of the chosen size."""
        width, height = self.size
        return Point(place.x + (width - self.width) / 2, place.y + (height - self.height) / 2)

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        ships = [ship for side in self.sides for ship in side.ships]
        places = list(filter(None, [side.at for side in self.sides] + [ship.at for ship in ships]))
        if self.deploy and (places or any(ship.arrives for ship in ships)):
            raise ValueError("with `deploy`, the players place the ships: leave out `at` and `arrives`")
        if any((ship.arrives or 0) > self.options.turns for ship in ships):
            raise ValueError(f"a ship `arrives` after the last turn, which is {self.options.turns}")
        width, height = self.size
        for place in places + [mark.at for mark in self.terrain]:
            x, y = self.centred(place)
            if not (0 <= x <= width and 0 <= y <= height):
                raise ValueError(
                    f"`at` {place.x:g},{place.y:g} is off the table, which is {width} x {height}"
                )
        return self
