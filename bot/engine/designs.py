"""Ship designs as the referee handles them: a label round data that only their game reads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from bot.engine.events import Seat
from bot.engine.files import shipped


class Scars(BaseModel, frozen=True):
    """Damage and spent ammunition that a ship carries into its next battle."""

    summary: str  # plain text, such as "9 hull, 1 beam, 2 salvoes"
    repair_cost: int  # in the game's points
    data: dict[str, Any]


class Design(BaseModel, frozen=True):
    game: str
    name: str
    points: int
    summary: str  # Markdown, such as "MASS 50, 167 points"
    caveats: tuple[str, ...] = ()  # Markdown: whatever on it the bot does not referee
    data: dict[str, Any]  # as in the game's own ship file, so it stays readable in later releases
    # In a campaign:
    scars: Scars | None = None
    battles: int = 0  # survived so far; a game with crew quality improves the crew by it


@dataclass(frozen=True)
class Fleet:
    """Designs that came together in a file."""

    name: str
    designs: list[Design]
    notes: tuple[str, ...] = ()  # Markdown: what was taken for granted in reading it


def shipped_designs(game: str, read: Callable[[Any], Iterable[Fleet]]) -> dict[str, Design]:
    """Our own designs for a game, by name."""
    fleets = (fleet for _, document in shipped("ships", game) for fleet in read(document))
    return {design.name: design for fleet in fleets for design in fleet.designs}


@dataclass(frozen=True)
class Veteran:
    """A ship at the end of a battle."""

    name: str
    side: Seat  # that brought it
    held_by: Seat | None  # None if it was destroyed; another side if it is a prize
    design: Design  # with its scars
    unit: int = 0  # its id in the battle
