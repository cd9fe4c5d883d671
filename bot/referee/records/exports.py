"""The file that a game is exported as, and the check of its dice."""

from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationInfo, field_validator

from bot.engine.dice import SeededDice, commitment, faces_text
from bot.engine.events import Seat
from bot.engine.files import MOST_PARTS, Name, read_document, validated
from bot.engine.pictures import Scene
from bot.engine.refusals import Refusal
from bot.engine.scenarios import ScenarioSide
from bot.engine.text import counted, quote
from bot.referee.limits import LARGEST_EXPORT

Count = Field(ge=0, le=10**7)
LARGEST_IN_A_SCENE = 10_000
MOST_EXPORTED_PARTS = 400_000  # Maps have a bracket in every 30 bytes, so the largest export has 300,000.
OURS = "ours"  # as the context of validation: it comes from the database, and not from a file


def _is_modest(data: object) -> bool:
    if isinstance(data, dict):
        return all(map(_is_modest, data.values()))
    if isinstance(data, tuple):
        return len(data) <= LARGEST_IN_A_SCENE and all(map(_is_modest, data))
    return not isinstance(data, int | float) or abs(data) <= LARGEST_IN_A_SCENE


class ExportedSeed(BaseModel):
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    seed: str | None = Field(None, pattern="^[0-9a-f]{64}$")
    draws: int | None = None


class ExportedRoll(BaseModel):
    seed: int = Count
    turn: int = Count
    purpose: str
    sides: int = Field(ge=1, le=10**6)
    faces: tuple[int, ...]


class ExportedReport(BaseModel):
    number: int = Count
    turn: int = Count
    title: str
    scene: Scene | None

    @field_validator("scene")
    @classmethod
    def _can_be_drawn(cls, scene: Scene | None, info: ValidationInfo) -> Scene | None:
        if scene and info.context != OURS and not _is_modest(scene.model_dump()):
            raise ValueError(f"it has a number or a list over {LARGEST_IN_A_SCENE:,}")
        return scene


class ExportedEvent(BaseModel):
    report: int | None = Count
    turn: int = Count
    audience: Seat | None
    working: bool
    text: str
    cancelled: bool = False  # by an undo


class ExportedAction(BaseModel):
    turn: int = Count
    seat: Seat
    kind: str
    action: dict[str, Any]
    undone: bool


class Export(BaseModel):
    """A running game's has one seat's view and events, and no seeds, rolls or actions."""

    format: Literal[1]
    game: str
    title: Name
    sides: list[ScenarioSide] = Field(min_length=2, max_length=12)
    finished: bool
    seen_by: Seat | None
    outcome: str = Field(max_length=1500)
    seeds: list[ExportedSeed] = Field(min_length=1)
    rolls: list[ExportedRoll]
    actions: list[ExportedAction]
    reports: list[ExportedReport]
    events: list[ExportedEvent]
    state_version: int = Field(ge=1)
    state: dict[str, Any]


def check_size(size: int) -> None:
    if size > LARGEST_EXPORT:
        raise Refusal(f"That file is too large to be an export: the limit is {LARGEST_EXPORT // 1024**2} MB.")


def read_export(filename: str, data: bytes) -> Export:
    document = read_document(filename, data, check_size, MOST_PARTS | {"JSON": MOST_EXPORTED_PARTS})
    return validated(Export, document, f"{quote(filename)} is not an export that this release reads")


def verify(export: Export) -> str:
    """Recompute every roll from the revealed seeds. Any difference is a refusal."""
    dice = []
    for number, revealed in enumerate(export.seeds, 1):
        if not export.finished or revealed.seed is None:
            raise Refusal(
                "That game is not over, so its seed is still secret. Its dice can be checked at the end."
            )
        dice.append(SeededDice(bytes.fromhex(revealed.seed)))
        if commitment(dice[-1].seed) != revealed.sha256:
            raise Refusal(f"The dice do not verify: seed {number} does not have the promised SHA-256.")
    for number, roll in enumerate(export.rolls, 1):
        if roll.seed >= len(dice):
            raise Refusal(f"The dice do not verify: roll {number} names a seed that the game does not have.")
        true = dice[roll.seed].roll(len(roll.faces), roll.purpose, roll.sides)
        if tuple(true) != roll.faces:
            raise Refusal(
                f"The dice do not verify: roll {number} (turn {roll.turn}, {quote(roll.purpose)}) is recorded as "
                f"{faces_text(roll.faces[:20])}, and the seed gives {faces_text(true[:20])}."
            )
    if [used.counter for used in dice] != [revealed.draws for revealed in export.seeds]:
        raise Refusal("The dice do not verify: rolls have been added or taken out.")
    faces = counted(sum(len(roll.faces) for roll in export.rolls), "die", "dice")
    promised = "\n".join(f"`{revealed.sha256}`" for revealed in export.seeds)
    return (
        f"**Verified**: {faces} in {counted(len(export.rolls), 'roll')} all come from the seed. "
        f"Compare its SHA-256 with the one posted at the start:\n{promised}"
    )
