"""Which of the games' words each person has had explained."""

from collections.abc import Iterable

from bot.store.database import Batch, Database


async def words(db: Database, user: int) -> list[tuple[str, str]]:
    """The game and the name of each."""
    return await db.rows("SELECT game, word FROM explained WHERE user = ? ORDER BY game, word", user)


def keep(batch: Batch, user: int, game: str, told: Iterable[str]) -> None:
    batch.add_many("INSERT OR IGNORE INTO explained VALUES (?, ?, ?)", ((user, game, word) for word in told))


def forget(batch: Batch, user: int) -> None:
    batch.add("DELETE FROM explained WHERE user = ?", user)
