"""What a campaign on a star map is founded with. Every number is a house value."""

from typing import Self

from pydantic import Field, model_validator

from bot.engine import scenarios
from bot.engine.theatre import Hull
from bot.games.starmap.model.chart import MOST_SIDES, Chart

GAME = "starmap"
SIDE_NAMES = (
    *("Aquila", "Bootes", "Corvus", "Draco", "Eridanus", "Fornax"),
    *("Grus", "Hydra", "Indus", "Lyra", "Mensa", "Norma"),
)


class Options(scenarios.Options):
    points: int = Field(1000, ge=100, le=100_000, description="What each side starts with")
    turns: int = Field(8, ge=1, le=50, description="The last turn")
    victory: int = Field(66, ge=10, le=100, description="The % of the systems that wins at once")
    income: int | None = Field(None, ge=0, le=100_000, description="Each turn's; 5% of points unless given")
    system_income: int | None = Field(None, ge=0, le=10_000, description="A system's; 1% of points")
    battle_size: int = Field(50, ge=10, le=1000, description="The most in one battle, as a % of points")
    battle_turns: int = Field(0, ge=0, le=30, description="A battle's turn limit; 0 for its game's own")
    battle_days: int = Field(21, ge=1, le=365, description="Until a battle is settled from where it stands")
    odds: int = Field(3, ge=2, le=100, description="At these odds to 1 the quick roll settles a battle")
    rebuild: int = Field(25, ge=0, le=100, description="A whole hull's repair, as a % of the ship")
    plunder: int = Field(3, ge=0, le=20, description="What a raid takes, as a % of points")

    def share(self, percent: int) -> int:
        return self.points * percent // 100

    @property
    def battle_points(self) -> int:
        return self.share(self.battle_size)

    @property
    def flat_income(self) -> int:
        return self.share(5) if self.income is None else self.income

    @property
    def income_a_system(self) -> int:
        return self.share(1) if self.system_income is None else self.system_income


class MapScenario(scenarios.Scenario):
    sides: tuple[scenarios.ScenarioSide, ...] = Field(min_length=2, max_length=MOST_SIDES)
    options: Options = Options()
    chart: Chart | None = None  # without one, a fair map is drawn at the start
    fought_in: str  # the id of the game of its battles
    hulls: tuple[Hull, ...]

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.chart and len(self.sides) > len(self.chart.homes):
            raise ValueError(f"that map has homes for {len(self.chart.homes)} sides, not {len(self.sides)}")
        cheapest = min(hull.design.points for hull in self.hulls if hull.role == "warship")
        if cheapest > self.options.points:
            raise ValueError(f"`points` must buy a ship, and the cheapest costs {cheapest}")
        return self
