"""Campaigns. Each has a small record of its own, and a row for each ship and each battle.

A `Campaign` holds only the ships and battles that have been loaded into it, and `save` writes those that changed.
"""

import asyncio
import json
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field, PrivateAttr

from bot.engine.copies import Lean
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.store.database import QUICKLY_READ, Batch, Database
from bot.store.records import Game

M = TypeVar("M", bound=BaseModel)

BATTLE_LINE = "Battle "  # how a battle's line in a ship's history begins


class ShipEntry(Lean):
    """A ship without its design."""

    id: int = 0  # given when it joins a roster
    name: str  # no other ship of its owner's has it
    owner: int
    lost: bool = False
    struck_off: bool = False  # by the umpire, so that everybody knows
    history: list[str] = []  # plain text

    @property
    def seen(self) -> list[str]:
        """Its history up to its last battle. The rest is its owner's secret."""
        battles = [place for place, line in enumerate(self.history, 1) if line.startswith(BATTLE_LINE)]
        return self.history[: max(battles, default=0)]


class ListedShip(ShipEntry):
    points: int


class RosterShip(ShipEntry):
    design: Design
    battle: int | None = None  # the game that it has been sent to
    fights_as: str = ""  # in its battle, where another ship has its name
    unit: int | None = None  # its id there, from the start
    sold_for: int = 0

    @property
    def name_in_battle(self) -> str:
        return self.fights_as or self.name


class Member(BaseModel):
    name: str  # as it was on joining, for pictures
    points: int  # below zero if a result was voided after its income was spent


class Claim(BaseModel):
    """What a battle earned."""

    winners: list[int] = []
    income: dict[int, int] = {}
    prizes: list[RosterShip] = []
    crews: list[int] = []  # the ships that gained experience
    void: bool = False


class Booking(BaseModel):
    """A result, with what is needed to take it back."""

    winners: list[int]
    income: dict[int, int]
    ships_before: list[RosterShip] = []
    ships_after: list[RosterShip] = []
    claim: Claim | None = None  # until it is paid
    paid: Claim | None = None
    ruled_on: bool = False
    walkover: bool = False  # it cost its members too little to vouch for its income
    annulled: bool = False  # its ships have been put back, so it can never be paid


class Battle(BaseModel):
    id: int  # its game's, or below zero if it was fought elsewhere
    number: int
    title: str
    channel: int
    members: dict[int, Seat] = {}  # fixed at the start, so that a substitute plays for the absent member
    content: list[int] = []  # members who have fielded nothing, and would start all the same
    corrected_alone: bool = False  # without a rival member's consent
    booking: Booking | None = None

    @property
    def waits_for_umpire(self) -> bool:
        return bool(self.booking and self.booking.claim and not self.booking.claim.void)


class ReportedShip(BaseModel):
    name: str
    fate: Literal["survived", "destroyed", "captured"] = "survived"
    hull: int = 0
    systems: list[tuple[int, str]] = []  # how many hits on each


class Report(BaseModel):
    """A battle that was fought elsewhere. Its parties are members' ids, or a star map's sides."""

    title: str
    by: str  # the party that wrote it last
    against: str  # and the one that is to agree
    winner: str = ""
    ships: dict[str, list[ReportedShip]] = {}
    contact: str = ""  # its key, on a star map


class Submission(BaseModel):
    """A member's own design, shown to the umpire."""

    name: str
    by: int
    approved: bool = False


class Campaign(BaseModel):
    id: int
    server: int
    name: str
    game: str
    founder: int
    starting_points: int
    income: int
    channel: int | None = None  # where it was founded, which hears of all that the umpire does
    members: dict[int, Member] = {}  # those who have been removed too
    ended: bool = False
    appointed: int | None = None
    star_map: int | None = None  # the game that has its sides, ships and battles, if it is played on one
    closed: bool = False  # to new members
    invited: list[int] = []  # who may join all the same
    removed: list[int] = []
    erased: dict[str, bool] = {}  # the marks of members who deleted their data, and whether each was removed
    vets_designs: bool = False
    designs: dict[str, Submission] = {}  # by a token of each
    reports: dict[int, Report] = {}  # waiting for agreement, by number
    last_report: int = 0
    last_ship: int = 0
    # Those that have been loaded:
    ships: list[RosterShip] = Field(default_factory=list, exclude=True)
    battles: dict[int, Battle] = Field(default_factory=dict, exclude=True)
    # Each row's record, as it was read.
    _stored: dict[tuple[str, int], str] = PrivateAttr(default_factory=dict)

    @property
    def umpire(self) -> int:
        return self.founder if self.appointed is None else self.appointed

    @property
    def present(self) -> list[int]:
        """The members who have been neither removed nor erased."""
        return [user for user in self.members if user > 0 and user not in self.removed]

    def end(self) -> None:
        self.ended, self.erased, self.reports = True, {}, {}

    def add_ship(self, ship: RosterShip) -> None:
        self.last_ship = ship.id = self.last_ship + 1
        self.ships.append(ship)


class Listed(NamedTuple):
    id: int
    name: str
    ended: bool


_UMPIRE = "coalesce(json_extract(record, '$.appointed'), json_extract(record, '$.founder'))"


async def listed(db: Database, server: int | None) -> list[Listed]:
    """From an index: no record is read."""
    rows = await db.rows("SELECT id, name, ended FROM campaigns WHERE server = ? ORDER BY id", server)
    return list(map(Listed._make, rows))


async def has_member(db: Database, campaign: int, user: int) -> bool:
    sql = "SELECT json_type(record, ?) FROM campaigns WHERE id = ?"
    return bool(await db.value(sql, f'$.members."{user}"', campaign))


async def umpired_by(db: Database, server: int | None, user: int) -> list[int]:
    sql = f"SELECT id FROM campaigns WHERE server = ? AND NOT ended AND {_UMPIRE} = ?"
    return [campaign for (campaign,) in await db.rows(sql, server, user)]


async def id_for(db: Database, game: Game) -> int | None:
    """The campaign that a game is a battle of, or the star map of."""
    if game.front:
        sql = "SELECT json_extract(record, '$.star_map.campaign') FROM games WHERE id = ?"
        campaign: int | None = await db.value(sql, game.front.map)
        return campaign
    return game.star_map.campaign if game.star_map else game.campaign


async def umpire_of(db: Database, game: Game) -> int | None:
    campaign = await id_for(db, game)
    umpire: int | None = campaign and await db.value(
        f"SELECT {_UMPIRE} FROM campaigns WHERE id = ?", campaign
    )
    return umpire


async def by_id(db: Database, campaign: int) -> Campaign:
    """With no ship or battle loaded."""
    record = await db.value("SELECT record FROM campaigns WHERE id = ?", campaign)
    [found] = await _parsed(Campaign, [record])
    found._stored["campaigns", campaign] = record
    return found


async def _parsed(kind: type[M], records: list[str]) -> list[M]:
    def parse() -> list[M]:
        return list(map(kind.model_validate_json, records))

    return parse() if sum(map(len, records)) < QUICKLY_READ else await asyncio.to_thread(parse)


async def _load(
    db: Database, campaign: Campaign, kind: type[M], table: str, where: str, value: object
) -> list[M]:
    """The rows that it does not hold yet."""
    source = f"{table} WHERE campaign = ? AND {where}"
    rows = await db.many_rows(tuple, "id, record || ''", source, campaign.id, value)
    new = {
        (table, number): record for number, record in sorted(rows) if (table, number) not in campaign._stored
    }
    campaign._stored |= new
    return await _parsed(kind, list(new.values()))


async def load_roster(db: Database, campaign: Campaign, owner: int) -> None:
    """With its lost ships, and the battles that the others are in."""
    campaign.ships += await _load(db, campaign, RosterShip, "campaign_ships", "owner = ?", owner)
    for battle in {ship.battle for ship in campaign.ships if ship.battle}.difference(campaign.battles):
        await _load_battles(db, campaign, "id = ?", battle)


async def load_ships(db: Database, campaign: Campaign, ids: Iterable[int]) -> dict[int, RosterShip]:
    wanted, where = set(ids), "id IN (SELECT value FROM json_each(?))"
    campaign.ships += await _load(db, campaign, RosterShip, "campaign_ships", where, json.dumps(list(wanted)))
    return {ship.id: ship for ship in campaign.ships if ship.id in wanted}


async def load_battle(db: Database, campaign: Campaign, battle: int) -> None:
    """With the ships that are in it."""
    await _load_battles(db, campaign, "id = ?", battle)
    campaign.ships += await _load(db, campaign, RosterShip, "campaign_ships", "battle = ?", battle)


async def _load_battles(db: Database, campaign: Campaign, where: str, value: int) -> None:
    campaign.battles |= {b.id: b for b in await _load(db, campaign, Battle, "campaign_battles", where, value)}


async def next_battle_number(db: Database, campaign: Campaign) -> int:
    return 1 + (
        await db.value("SELECT max(number) FROM campaign_battles WHERE campaign = ?", campaign.id) or 0
    )


async def battle_list(db: Database, campaign: Campaign, *, walkovers: bool = False) -> list[Battle]:
    """For reading: their results come without their ships."""
    heavy = "'$.booking.ships_before', '$.booking.ships_after', '$.booking.paid', '$.booking.claim.prizes'"
    only = "AND json_extract(record, '$.booking.walkover')" if walkovers else ""
    source = f"campaign_battles WHERE campaign = ? {only} ORDER BY number"
    records = await db.many_rows(
        lambda row: row[0], f"json_remove(record, {heavy}) || ''", source, campaign.id
    )
    return await _parsed(Battle, records)


async def ship_list(db: Database, campaign: Campaign, known_to: int | None = None) -> list[ListedShip]:
    """For reading: those that have fought. With a user, theirs too, and all once the campaign has ended."""
    entry = (
        "json_set(json_remove(record, '$.design'), '$.points', json_extract(record, '$.design.points')) || ''"
    )
    source = "campaign_ships WHERE campaign = ? AND (fought OR owner = ? OR ?) ORDER BY id"
    values = campaign.id, known_to, bool(known_to and campaign.ended)
    return await _parsed(ListedShip, await db.many_rows(lambda row: row[0], entry, source, *values))


def save(batch: Batch, campaign: Campaign) -> None:
    gone = dict(campaign._stored)

    def changed(table: str, number: int, part: BaseModel) -> str | None:
        record = part.model_dump_json()
        return None if gone.pop((table, number), None) == record else record

    if record := changed("campaigns", campaign.id, campaign):
        batch.add(
            """INSERT INTO campaigns (id, server, record, name, ended) VALUES (?, ?, ?, ?, ?)
               ON CONFLICT (id) DO UPDATE SET record = excluded.record, ended = excluded.ended""",
            *(campaign.id, campaign.server, record, campaign.name, campaign.ended),
        )
    ships = [
        (campaign.id, ship.id, ship.owner, ship.battle, bool(ship.seen), record)
        for ship in campaign.ships
        if (record := changed("campaign_ships", ship.id, ship))
    ]
    battles = [
        (campaign.id, battle.id, battle.number, record)
        for battle in campaign.battles.values()
        if (record := changed("campaign_battles", battle.id, battle))
    ]
    for table, number in gone:
        batch.add(f"DELETE FROM {table} WHERE campaign = ? AND id = ?", campaign.id, number)
    batch.add_many("INSERT OR REPLACE INTO campaign_ships VALUES (?, ?, ?, ?, ?, ?)", ships)
    batch.add_many("INSERT OR REPLACE INTO campaign_battles VALUES (?, ?, ?, ?)", battles)
