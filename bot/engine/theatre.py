"""What passes between a star map and the game that its battles are fought in. Neither imports the other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from bot.engine.designs import Design
from bot.engine.events import Seat

Role = Literal["warship", "base", "freighter", "decoy"]
Size = Literal["small", "medium", "large"]
Terrain = Literal["open", "asteroids", "planet", "nebula", "star", "mixed"]


class Hull(BaseModel, frozen=True):
    """A design, with all that a star map needs to know of it."""

    design: Design
    role: Role = "warship"
    size: Size
    boxes: int  # the hull damage that destroys it


class Wear(BaseModel, frozen=True):
    """A ship's damage in terms that every game shares."""

    hull: int = 0  # boxes
    systems: int = 0
    stores: int = 0  # rounds, drones, marines, fighters
    detail: dict[str, Any] = {}  # as its last battle left it, which only its own game reads


@dataclass(frozen=True)
class Encounter:
    """A battle that a star map asks for. Its ships are added afterwards."""

    title: str
    attacker: Seat
    defender: Seat
    terrain: Terrain
    has_base: bool
    is_convoy: bool
    turns: int  # 0 for the game's usual number
    year: int = 0  # at least, in a game that has years

    def heading(self, game: str, briefing: str) -> dict[str, Any]:
        return {"game": game, "title": self.title, "briefing": briefing}


class Theatre(ABC):
    """A game's part in a campaign on a star map."""

    points: int  # that each side starts with, unless the campaign says
    keeps_systems = True  # a damaged one stays so after its battle

    @abstractmethod
    def catalogue(self, stock: Sequence[Design]) -> list[Hull]:
        """What every side may build, with one base; and freighters, if the game has convoy battles."""

    @abstractmethod
    def hull(self, design: Design) -> Hull: ...

    @abstractmethod
    def scenario(self, encounter: Encounter) -> dict[str, Any]:
        """As its scenario file would have it, with no ships and no limits on them."""

    @abstractmethod
    def wear(self, design: Design) -> Wear:
        """From a veteran's scars."""

    @abstractmethod
    def scars(self, design: Design, wear: Wear) -> dict[str, Any]:
        """The data of its `Scars`: the detail, with what the map has since mended or added."""

    def holed(self, wear: Wear, boxes: int) -> Wear:
        """With that many more boxes of the hull itself lost, whatever else a star map counts as hull."""
        return wear.model_copy(update={"hull": wear.hull + boxes})
