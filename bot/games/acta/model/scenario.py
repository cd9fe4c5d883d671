"""The scenario file of a convoy battle, and its options."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot.engine.files import FileModel, Name
from bot.engine.scenarios import Options, Scenario, ScenarioSide
from bot.games.acta.model.design import stock_name
from bot.games.acta.model.house import AnyCase, House, over_standard, standard_house

MOST_SHIPS_A_SIDE = 30


class ConvoyOptions(Options):
    fleets: Annotated[Literal["squadron", "standard", "open"], AnyCase] = Field(
        "squadron",
        description="`squadron`: the raiders set the convoy's size. `standard`: 200 points. `open`: no limits",
    )
    reinforcements: bool = Field(
        True, description="Without them it is a pitched battle, and raiders may stay"
    )
    strict_alternation: bool = Field(False, description="Warships move and all ships fire one at a time")
    debris: bool = Field(True, description="Roll for stellar debris")
    turns: int = Field(8, ge=1, le=30, description="Turns until the reinforcements arrive")
    raider_points: int = Field(200, ge=75, le=2000, description="The raiders' points with standard fleets")
    civilian_crew: int = Field(3, ge=1, le=6, description="A civilian ship's Crew Quality")
    prize_warp: bool = Field(False, description="Prizes may leave by Maximum Warp Now!")
    table_bonus: int = Field(0, ge=0, le=1000, description="Victory points for holding the table")


class ReadyMade(FileModel):
    design: Annotated[str, AfterValidator(stock_name)]
    name: Name | None = None


class ConvoySide(ScenarioSide):
    role: Annotated[Literal["raider", "convoy"], AnyCase]
    # Its ready-made fleet for each way of choosing fleets.
    squadron: tuple[ReadyMade, ...] = Field((), max_length=MOST_SHIPS_A_SIDE)
    standard: tuple[ReadyMade, ...] = Field((), max_length=MOST_SHIPS_A_SIDE)


class ConvoyScenario(Scenario):
    sides: tuple[ConvoySide, ...] = Field(min_length=2, max_length=2)
    options: ConvoyOptions = ConvoyOptions()
    house: Annotated[House, BeforeValidator(over_standard)] = Field(default_factory=standard_house)

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        if self.sides[0].role == self.sides[1].role:
            raise ValueError('one of the `sides` needs `role = "raider"` and the other `role = "convoy"`')
        return self
