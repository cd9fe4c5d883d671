"""Campaigns: each is one record, with its rosters and its battles."""

import asyncio
from typing import NamedTuple

from pydantic import BaseModel

from bot.engine.copies import Piecemeal
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.store.database import Batch, Database

BATTLE_LINE = "Battle "  # how a battle's line in a ship's history begins


class RosterShip(Piecemeal):
    name: str  # no other ship of its owner's has it
    owner: int
    design: Design
    battle: int | None = None  # the game that it has been sent to
    lost: bool = False
    history: list[str] = []  # plain text
    fights_as: str = ""  # in its battle, where another ship has its name

    @property
    def name_in_battle(self) -> str:
        return self.fights_as or self.name

    @property
    def seen(self) -> list[str]:
        """Its history up to its last battle. The rest is its owner's secret."""
        battles = [place for place, line in enumerate(self.history, 1) if line.startswith(BATTLE_LINE)]
        return self.history[: max(battles, default=0)]


class Member(BaseModel):
    name: str  # as it was on joining, for pictures
    points: int


class Claim(BaseModel):
    """What a battle earned."""

    winners: list[int] = []
    income: dict[int, int] = {}
    prizes: list[RosterShip] = []
    crews: list[tuple[int, str]] = []  # the owner and the name of each ship that gained experience
    void: bool = False


class Booking(BaseModel):
    """A result, with what is needed to take it back."""

    winners: list[int]
    income: dict[int, int]
    ships_before: list[RosterShip]
    ships_after: list[RosterShip]
    claim: Claim | None = None  # until the umpire approves it
    ruled_on: bool = False


class Battle(BaseModel):
    title: str
    channel: int
    members: dict[int, Seat] = {}  # fixed at the start, so that a substitute plays for the absent member
    corrected_alone: bool = False  # without a rival member's consent
    booking: Booking | None = None

    @property
    def waits_for_umpire(self) -> bool:
        return bool(self.booking and self.booking.claim and not self.booking.claim.void)


class Campaign(BaseModel):
    id: int
    server: int
    name: str
    game: str
    founder: int
    starting_points: int
    income: int
    members: dict[int, Member] = {}
    ships: list[RosterShip] = []
    battles: dict[int, Battle] = {}  # by game
    ended: bool = False
    appointed: int | None = None
    star_map: int | None = None  # the game that has its sides, ships and battles, if it is played on one

    @property
    def umpire(self) -> int:
        return self.founder if self.appointed is None else self.appointed


class Listed(NamedTuple):
    id: int
    name: str
    ended: bool


async def listed(db: Database, server: int | None) -> list[Listed]:
    """From an index: no record is read."""
    rows = await db.rows("SELECT id, name, ended FROM campaigns WHERE server = ? ORDER BY id", server)
    return list(map(Listed._make, rows))


async def has_member(db: Database, campaign: int, user: int) -> bool:
    sql = "SELECT json_type(record, ?) FROM campaigns WHERE id = ?"
    return bool(await db.value(sql, f'$.members."{user}"', campaign))


async def by_id(db: Database, campaign: int) -> Campaign:
    record = await db.value("SELECT record FROM campaigns WHERE id = ?", campaign)
    return await asyncio.to_thread(Campaign.model_validate_json, record)


def save(batch: Batch, campaign: Campaign) -> None:
    sql = "INSERT OR REPLACE INTO campaigns (id, server, record, name, ended) VALUES (?, ?, ?, ?, ?)"
    batch.add(sql, campaign.id, campaign.server, campaign.model_dump_json(), campaign.name, campaign.ended)
