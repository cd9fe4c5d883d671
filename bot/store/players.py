"""What a player keeps from game to game: designs, drafts, fleets, quiet hours and the words that they know."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.engine.designs import Design
from bot.engine.text import fold
from bot.store.database import Batch, Database


class QuietHours(NamedTuple):
    zone: str
    start: int  # an hour of the day
    end: int


class Spare(Design, frozen=True):
    """Kept under another name, until its owner confirms that it is to replace a design."""

    replaces: str
    offer: str  # names those that one Confirm is for


class SavedFleet(BaseModel, frozen=True):
    """It has its own copy of each design, so it stays as it was saved."""

    name: str
    game: str
    ships: list[str]
    designs: list[Design]  # of each ship


class Draft(BaseModel, frozen=True):
    """A ship in the designer. Only its game reads its fields."""

    id: str
    game: str
    fields: dict[str, Any]
    before: dict[str, Any] | None = None  # for Undo
    revision: int = 0


async def design_names(db: Database, user: int) -> list[tuple[str, str]]:
    """The game and the name of each."""
    return await db.rows("SELECT game, name FROM designs WHERE user = ? ORDER BY game, folded_name", user)


async def designs(db: Database, user: int) -> list[Design]:
    sql = "SELECT design FROM designs WHERE user = ? ORDER BY game, folded_name"
    return await db.scan(
        lambda read: [Design.model_validate_json(row[0]) for row in read.execute(sql, [user])]
    )


async def spares(db: Database, user: int, offer: str) -> list[Spare]:
    sql = "SELECT design FROM designs WHERE user = ? AND json_extract(design, '$.offer') = ?"
    return [Spare.model_validate_json(design) for (design,) in await db.rows(sql, user, offer)]


def keep_designs(batch: Batch, user: int, kept: Iterable[Design]) -> None:
    rows = ((user, design.game, fold(design.name), design.name, design.model_dump_json()) for design in kept)
    batch.add_many("INSERT OR REPLACE INTO designs VALUES (?, ?, ?, ?, ?)", rows)


def delete_design(batch: Batch, user: int, design: Design) -> None:
    sql = "DELETE FROM designs WHERE user = ? AND game = ? AND folded_name = ?"
    batch.add(sql, user, design.game, fold(design.name))


async def drafts(db: Database, user: int) -> list[Draft]:
    rows = await db.rows("SELECT draft FROM drafts WHERE user = ? ORDER BY rowid DESC", user)
    return [Draft.model_validate_json(draft) for (draft,) in rows]


def keep_draft(batch: Batch, user: int, draft: Draft) -> None:
    batch.add("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)", user, draft.id, draft.model_dump_json())


def delete_draft(batch: Batch, user: int, draft: Draft) -> None:
    batch.add("DELETE FROM drafts WHERE user = ? AND id = ?", user, draft.id)


async def fleet_names(db: Database, user: int) -> list[tuple[str, str]]:
    """The game and the name of each."""
    return await db.rows("SELECT game, name FROM fleets WHERE user = ? ORDER BY game, folded_name", user)


async def fleets(db: Database, user: int) -> list[SavedFleet]:
    sql = "SELECT fleet FROM fleets WHERE user = ? ORDER BY game, folded_name"
    return await db.scan(
        lambda read: [SavedFleet.model_validate_json(row[0]) for row in read.execute(sql, [user])]
    )


async def fleet(db: Database, user: int, game: str, name: str) -> SavedFleet | None:
    sql = "SELECT fleet FROM fleets WHERE user = ? AND game = ? AND folded_name = ?"
    stored = await db.value(sql, user, game, fold(name))
    return SavedFleet.model_validate_json(stored) if stored else None


def keep_fleet(batch: Batch, user: int, kept: SavedFleet) -> None:
    row = user, kept.game, fold(kept.name), kept.name, kept.model_dump_json()
    batch.add("INSERT OR REPLACE INTO fleets VALUES (?, ?, ?, ?, ?)", *row)


def delete_fleet(batch: Batch, user: int, gone: SavedFleet) -> None:
    sql = "DELETE FROM fleets WHERE user = ? AND game = ? AND folded_name = ?"
    batch.add(sql, user, gone.game, fold(gone.name))


async def quiet_hours(db: Database, user: int) -> QuietHours | None:
    rows = await db.rows("SELECT zone, start, end FROM quiet_hours WHERE user = ?", user)
    return QuietHours._make(rows[0]) if rows else None


def set_quiet_hours(batch: Batch, user: int, hours: QuietHours) -> None:
    batch.add("INSERT OR REPLACE INTO quiet_hours VALUES (?, ?, ?, ?)", user, *hours)


def forget(batch: Batch, user: int) -> None:
    batch.add("DELETE FROM designs WHERE user = ?", user)
    batch.add("DELETE FROM drafts WHERE user = ?", user)
    batch.add("DELETE FROM fleets WHERE user = ?", user)
    batch.add("DELETE FROM quiet_hours WHERE user = ?", user)


async def words_explained(db: Database, user: int) -> list[tuple[str, str]]:
    """The game and the name of each."""
    return await db.rows("SELECT game, word FROM explained WHERE user = ? ORDER BY game, word", user)


def keep_explained(batch: Batch, user: int, game: str, told: Iterable[str]) -> None:
    batch.add_many("INSERT OR IGNORE INTO explained VALUES (?, ?, ?)", ((user, game, word) for word in told))


def forget_explained(batch: Batch, user: int) -> None:
    batch.add("DELETE FROM explained WHERE user = ?", user)
