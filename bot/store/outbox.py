"""Messages that are stored and not yet posted, and what is known of each channel."""

from typing import Literal, NamedTuple

from bot.store.database import Batch, Database

# A new status replaces the one before it. So does the last, which then stays for good.
Kind = Literal["post", "new status", "status edit", "last status"]


class Letter(NamedTuple):
    id: int
    channel: int
    kind: Kind
    message: str  # JSON


def add(batch: Batch, letter: Letter) -> None:
    if letter.kind in ("new status", "last status"):
        # After an outage, only the latest status is worth a ping.
        batch.add(
            "DELETE FROM outbox WHERE channel = ? AND kind IN ('new status', 'status edit')", letter.channel
        )
    batch.add("INSERT INTO outbox VALUES (?, ?, ?, ?)", *letter)


def remove(batch: Batch, letter: int) -> None:
    batch.add("DELETE FROM outbox WHERE id = ?", letter)


async def first(db: Database, channel: int) -> Letter | None:
    rows = await db.rows("SELECT * FROM outbox WHERE channel = ? ORDER BY id LIMIT 1", channel)
    return Letter._make(rows[0]) if rows else None


async def channels_with_post(db: Database) -> list[int]:
    sql = "SELECT DISTINCT channel FROM outbox WHERE channel NOT IN (SELECT id FROM channels WHERE closed)"
    return [row[0] for row in await db.rows(sql)]


async def closed_channels(db: Database) -> set[int]:
    return {row[0] for row in await db.rows("SELECT id FROM channels WHERE closed")}


def set_closed(batch: Batch, channel: int, *, closed: bool) -> None:
    sql = "INSERT INTO channels (id, closed) VALUES (?, ?) ON CONFLICT DO UPDATE SET closed = excluded.closed"
    batch.add(sql, channel, closed)


async def status_message(db: Database, channel: int) -> int | None:
    message: int | None = await db.value("SELECT status_message FROM channels WHERE id = ?", channel)
    return message


def set_status_message(batch: Batch, channel: int, message: int | None) -> None:
    batch.add(
        """INSERT INTO channels (id, status_message) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET status_message = excluded.status_message""",
        channel,
        message,
    )
