"""The values that no source gave us. They are data, and each battle keeps its own copy."""

from functools import cache
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field, model_validator

from bot.engine.files import FileModel, field_name, shipped, validated

T = TypeVar("T")

Location = Literal["impulse", "dilithium", "weapons", "crew", "shields"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
WeaponType = Literal["phaser-1", "phaser-2", "phaser-3", "photon", "disruptor", "drone", "plasma", "shuttle"]
DebrisKind = Literal["asteroids", "dust", "planet"]

AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Small = Annotated[int, Field(ge=0, le=20)]
Inches = Annotated[int, Field(ge=0, le=120)]
Amount = Annotated[
    Small | Literal["D6", "2D6"],
    BeforeValidator(lambda word: word.upper() if isinstance(word, str) else word),
]
Six = Annotated[tuple[T, ...], Field(min_length=6, max_length=6)]  # by a die's face, or a track's level


class Weapon(FileModel):
    family: Annotated[Literal["phaser", "heavy", "drone", "plasma", "shuttle"], AnyCase]
    range: Inches
    accurate: int = Field(0, ge=-3, le=3)
    kill_zone: Inches = 0
    multihit: Amount = 1
    devastating: int = Field(0, ge=0, le=5)
    precise: bool = False
    reload: bool = False
    bleed: tuple[tuple[Inches, Small], ...] = Field((), max_length=6)  # beyond so far, so many dice fewer

    @property
    def seeking(self) -> bool:
        return self.family in ("drone", "plasma", "shuttle")


class Effect(FileModel):
    """One level of a critical track."""

    speed: Small | None = None
    shields: int = Field(0, ge=-100, le=0)
    to_hit: int = Field(0, ge=-3, le=0)
    crew: int = Field(0, ge=-3, le=0)
    loses: Annotated[Literal["trait", "weapon", "marine"] | None, AnyCase] = None
    bars: Annotated[Literal["fire", "actions", "repairs", "shields"] | None, AnyCase] = None
    escalates: bool = False
    tested: bool = False
    explodes: bool = False


class Blast(FileModel):
    explodes_on: int = Field(ge=1, le=100)
    most_dice: int = Field(ge=0, le=200)


class DebrisTable(FileModel):
    kinds: Six[Annotated[DebrisKind, AnyCase]]
    density: Six[Small]
    radius: int = Field(ge=1, le=6)


class House(FileModel):
    crew: Small
    best_crew: Small
    battles_to_improve: int = Field(ge=1, le=100)
    table: tuple[Inches, Inches]
    convoy_zone: tuple[Inches, Inches]
    spacing: float = Field(ge=0, le=1.5)
    reverse: Small
    tractor_lock: Small
    tractor_defence: Small
    raid: Six[Annotated[Literal["lost", "returns", "critical"], AnyCase]]
    extra_damage: Six[Amount]
    blast: Blast
    debris: DebrisTable
    weapons: dict[WeaponType, Weapon]
    criticals: dict[Location, Six[Effect]]

    @model_validator(mode="after")
    def _convoy_fits(self) -> Self:
        if not all(12 <= zone <= side - 12 for zone, side in zip(self.convoy_zone, self.table, strict=True)):
            raise ValueError("`convoy_zone` must be 12 or more each way, and `table` at least 12 larger")
        return self


@cache
def standard_house() -> House:
    return validated(House, dict(shipped("rules", "acta", "house"))["values"], "House values")


def over_standard(changes: Any) -> Any:
    """A scenario's `[house]` names only what it changes."""
    return _merged(standard_house().model_dump(), changes)


def _merged(base: Any, changes: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    keys = {field_name(key): key for key in base}
    named = {keys.get(field_name(key), key): value for key, value in changes.items()}
    return base | {key: _merged(base.get(key), value) for key, value in named.items()}
