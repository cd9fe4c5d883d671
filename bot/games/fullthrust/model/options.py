"""The settings of a battle, chosen when it is created."""

import re
from typing import Any, Literal

from pydantic import Field, field_validator

from bot.engine import scenarios
from bot.games.fullthrust.model.vector import Edition

SMALLEST_TABLE, LARGEST_TABLE = 36, 300  # mu each way

RandomTerrain = Literal["", "mixed", "asteroids", "planet", "star", "dust"]


def _or_yes(value: Any, usual: str) -> Any:
    """For a setting that may also be given as a plain yes or no."""
    word = str(value).strip().lower()
    answers = dict.fromkeys(("yes", "true", "on"), usual) | dict.fromkeys(("no", "false", "off", "none"), "")
    return answers.get(word, word)


class Options(scenarios.Options):
    points: int = Field(0, ge=0, le=1_000_000, description="The most points a side may bring; 0 for no limit")
    turns: int = Field(12, ge=1, le=200, description="The turn after which the battle is decided on points")
    core_systems: bool = Field(False, description="Bridges, life support and power cores can be hit")
    continuum: bool = Field(
        False, description="Project Continuum's rules, where they differ from the Fleet Books'"
    )
    quick_boarding: bool = Field(
        False, description="Boarding from alongside is More Thrust's, settled at once"
    )
    blips: bool = Field(False, description="A ship shows only its size until it is near or is scanned")
    rear_attacks: bool = Field(False, description="A ship's fire from its target's aft arc ignores armour")
    core_blasts: bool = Field(
        False, description="With core-systems, an exploding core hits ships within 3 mu"
    )
    mad_taper: bool = Field(False, description="A M.A.D. Generator rolls 2D6, not 3D6, at 12-24 mu")
    c_plus_wide: bool = Field(False, description="A C+ round hits within 6 mu of its marker, not 2")
    ion_screens: bool = Field(False, description="Screens give -1 a level to an ion pulse's threshold rolls")
    ion_heavy: bool = Field(False, description="An Ion Pulse Cannon is MASS 20 and 180 points")
    sdc_ftl_check: bool = Field(False, description="A Spatial Discontinuity Cannon's hit checks FTL drives")
    wave_charging: int = Field(0, ge=0, le=4, description="Wave Gun charging option 1-4; 0 is a D6 up to 6")
    wave_declared: bool = Field(False, description="Wave Guns are declared with the movement orders")
    wave_beam_target_only: bool = Field(False, description="A Wave Beam spares the ships along its line")
    vector: Edition = Field(
        "", description="Vector movement, by the second Fleet Book (fb2) or the first (fb1)"
    )
    table: str = Field("", description="The table's size in mu, such as 96x72")
    scrolling: bool = Field(False, description="The table has no edges, and follows the ships")
    terrain: RandomTerrain = Field("", description="Random terrain: mixed, asteroids, planet, star or dust")
    wrecks: bool = Field(False, description="A destroyed ship may explode into a field of debris")

    @field_validator("vector", mode="before")
    @classmethod
    def _edition(cls, value: Any) -> Any:
        return _or_yes(value, "fb2")

    @field_validator("terrain", mode="before")
    @classmethod
    def _terrain(cls, value: Any) -> Any:
        word = _or_yes(value, "mixed")
        return {"random": "mixed", "asteroid": "asteroids", "planets": "planet"}.get(word, word)

    @field_validator("table")
    @classmethod
    def _size(cls, table: str) -> str:
        size = re.fullmatch(r"([0-9]{1,4}) ?(?:[x×*]|by) ?([0-9]{1,4})", table.lower())
        if table and not (size and all(SMALLEST_TABLE <= int(n) <= LARGEST_TABLE for n in size.groups())):
            raise ValueError(
                f"give a size such as 96x72, from {SMALLEST_TABLE} to {LARGEST_TABLE} mu each way"
            )
        return f"{int(size[1])}x{int(size[2])}" if size else ""


STANDARD = Options()
