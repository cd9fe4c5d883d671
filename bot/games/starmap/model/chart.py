"""A map file: systems and the lanes between them. The ready-made ones are in `assets/maps/`."""

from functools import cache
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from bot.engine.files import FileModel, Name, shipped, validated
from bot.engine.text import fold, quote
from bot.engine.theatre import Terrain

MOST_SIDES = 12
MOST_SYSTEMS = 60

Coordinate = Annotated[float, Field(ge=-1000, le=1000)]


class Star(FileModel):
    # It appears in reports as it is, and orders name it.
    name: str = Field(pattern=r"^[^\W_](?:[^\W_]|[ '-]){0,19}$")
    at: tuple[Coordinate, Coordinate]
    lanes: tuple[str, ...] = Field((), max_length=MOST_SYSTEMS)  # each need be given at one end only
    income: int = Field(1, ge=0, le=9)  # in shares of the option `system-income`
    home: bool = False
    terrain: Annotated[Terrain, BeforeValidator(lambda typed: fold(str(typed)))] = "open"


class Chart(FileModel):
    title: Name
    systems: tuple[Star, ...] = Field(min_length=3, max_length=MOST_SYSTEMS)

    @property
    def homes(self) -> list[int]:
        return [number for number, star in enumerate(self.systems) if star.home]

    def neighbours(self) -> list[set[int]]:
        numbers = {fold(star.name): number for number, star in enumerate(self.systems)}
        joined: list[set[int]] = [set() for _ in self.systems]
        for number, star in enumerate(self.systems):
            for name in star.lanes:
                other = numbers.get(fold(name), number)
                if other == number:
                    raise ValueError(f"{star.name} has a lane to {quote(name)}, which is no other system")
                joined[number].add(other)
                joined[other].add(number)
        return joined

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if len({fold(star.name) for star in self.systems}) < len(self.systems):
            raise ValueError("two `systems` have the same `name`")
        if len({star.at for star in self.systems}) < len(self.systems):
            raise ValueError("two `systems` are `at` the same place")
        if not 2 <= len(self.homes) <= MOST_SIDES:
            raise ValueError(f"2 to {MOST_SIDES} `systems` need `home = true`, one for each side")
        joined, reached = self.neighbours(), [0]
        for number in reached:
            reached += joined[number].difference(reached)
        if apart := [star.name for number, star in enumerate(self.systems) if number not in reached]:
            raise ValueError(f"no `lanes` lead from {self.systems[0].name} to {apart[0]}")
        return self


def read_chart(document: Any) -> Chart:
    return validated(Chart, document, "Map")


@cache
def charts() -> dict[str, Chart]:
    return {name: read_chart(document) for name, document in shipped("maps")}
