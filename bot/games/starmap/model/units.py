"""Fleets and their ships. No other side's view holds them at all: it has only its sightings."""

from typing import Literal

from pydantic import BaseModel

from bot.engine.battles.state import Unit
from bot.engine.secrecy import Public
from bot.engine.theatre import Wear

FLEET = "fleet"
MOST_SHIPS = 60  # that a side may build up to. Prizes may take it further
MOST_FLEETS = 20

Stance = Literal["fight", "stand off", "withdraw"]
Mission = Literal["hold", "move", "scout", "raid"]


class Work(BaseModel, frozen=True):
    """What a base is to do to a ship at the end of the turn."""

    repair: int = 0  # hull boxes
    rearm: bool = False
    refit: str = ""  # to this hull
    sell: bool = False


NO_WORK = Work()


class InSystem(Unit):
    at: Public[int]  # type: ignore[assignment]  # a system's number


class Fleet(InSystem):
    """One that has lost its last ship has no name, and is cleared away with the turn."""

    kind: Public[Literal["fleet"]] = "fleet"
    stance: Public[Stance] = "fight"
    mission: Public[Mission] = "hold"
    target: Public[int] = 0  # a system, unless it holds
    came_from: Public[int | None] = None  # in the latest turn

    @property
    def in_play(self) -> bool:
        return bool(self.name)


class Ship(InSystem):
    kind: Public[Literal["ship"]] = "ship"
    hull: Public[str]  # a key of the map's hulls, or of its side's own
    fleet: Public[int | None] = None  # a base is in none
    wear: Public[Wear] = Wear()
    battles: Public[int] = 0
    reserve: Public[bool] = False  # the last to be sent into a battle
    work: Public[Work] = NO_WORK
