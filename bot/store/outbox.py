"""Messages that are stored and not yet posted, and what is known of each channel."""

from typing import Literal, NamedTuple

from bot.store.database import Batch, Database

# A new status replaces the one before it. So does the last, which then stays for good.
Kind = Literal["post", "new status", "status edit", "last status"]
Closure = Literal["forbidden", "deleted"]


class Post(NamedTuple):
    id: int
    channel: int
    kind: Kind
    message: str  # JSON


def add(batch: Batch, post: Post) -> None:
    if post.kind != "post":
        # After an outage, only the latest status is worth showing.
        stale = "status edit" if post.kind == "status edit" else "new status"
        sql = "DELETE FROM outbox WHERE channel = ? AND kind IN (?, 'status edit')"
        batch.add(sql, post.channel, stale)
    batch.add("INSERT INTO outbox VALUES (?, ?, ?, ?)", *post)


def remove(batch: Batch, post: int) -> None:
    batch.add("DELETE FROM outbox WHERE id = ?", post)


async def first(db: Database, channel: int) -> Post | None:
    rows = await db.rows("SELECT * FROM outbox WHERE channel = ? ORDER BY id LIMIT 1", channel)
    return Post._make(rows[0]) if rows else None


async def after(db: Database, post: Post) -> Post | None:
    sql = "SELECT * FROM outbox WHERE channel = ? AND id > ? ORDER BY id LIMIT 1"
    rows = await db.rows(sql, post.channel, post.id)
    return Post._make(rows[0]) if rows else None


async def channels_with_post(db: Database) -> list[int]:
    return [row[0] for row in await db.rows("SELECT DISTINCT channel FROM outbox")]


async def closed_channels(db: Database) -> set[int]:
    return {row[0] for row in await db.rows("SELECT id FROM channels WHERE closed IS NOT NULL")}


def set_closed(batch: Batch, channel: int, closure: Closure | None) -> None:
    sql = "INSERT INTO channels (id, closed) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET closed = excluded.closed"
    batch.add(sql, channel, closure)
    # Its games are lost with it, or are found again.
    batch.add(
        """INSERT OR REPLACE INTO upkeep SELECT id, 0 FROM games
           WHERE channel = ? AND (? IS 'deleted') = (json_extract(record, '$.lost_at') IS NULL)""",
        channel,
        closure,
    )


async def status_message(db: Database, channel: int) -> tuple[int | None, str | None]:
    """Its id, and as JSON the report whose card it is on."""
    rows = await db.rows("SELECT status_message, card FROM channels WHERE id = ?", channel)
    return (rows[0][0], rows[0][1]) if rows else (None, None)


def set_status_message(batch: Batch, channel: int, message: int | None, card: str | None = None) -> None:
    batch.add(
        """INSERT INTO channels (id, status_message, card) VALUES (?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET status_message = excluded.status_message, card = excluded.card""",
        *(channel, message, card),
    )


async def channels_with_prompt(db: Database) -> set[int]:
    """Those whose players have not yet been told what is due."""
    return {row[0] for row in await db.rows("SELECT channel FROM outbox WHERE kind = 'new status'")}


async def questions(db: Database, channel: int) -> list[tuple[int, int, str]]:
    """The message, the game and the first button of each."""
    return await db.rows("SELECT message, game, control FROM questions WHERE channel = ?", channel)


def add_question(batch: Batch, message: int, game: int, control: str) -> None:
    sql = "INSERT OR IGNORE INTO questions SELECT channel, ?, id, ? FROM games WHERE id = ?"
    batch.add(sql, message, control, game)


def remove_question(batch: Batch, channel: int, message: int) -> None:
    batch.add("DELETE FROM questions WHERE channel = ? AND message = ?", channel, message)
