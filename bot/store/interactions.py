"""Which interactions have been applied, so that none is applied twice."""

from bot.store.database import Batch, Database


async def was_applied(db: Database, interaction: int) -> bool:
    return bool(await db.rows("SELECT 1 FROM interactions WHERE id = ?", interaction))


async def newest(db: Database) -> int:
    return await db.value("SELECT max(id) FROM interactions") or 0


def record(batch: Batch, interaction: int, now: float) -> None:
    batch.add("INSERT INTO interactions VALUES (?, ?)", interaction, now)


def forget_before(batch: Batch, moment: float) -> None:
    batch.add("DELETE FROM interactions WHERE at < ?", moment)
