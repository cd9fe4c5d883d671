"""Opening the database, and committing to it."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Any, Literal, Self

import aiosqlite

from bot.store.files import StorageError, migrate

Numbered = Literal["games", "outbox", "campaigns"]


class Batch:
    """Writes that are committed together or not at all."""

    def __init__(self) -> None:
        self.statements: list[tuple[str, list[Sequence[Any]]]] = []

    def add(self, sql: str, *values: Any) -> None:
        self.add_many(sql, [values])

    def add_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        if values := list(rows):
            self.statements.append((sql, values))

    def set(self, name: str, value: str | float) -> None:
        self.add("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)


class Database:
    """One connection writes and another reads, so a reader never sees what is not yet committed."""

    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, stack: AsyncExitStack
    ) -> None:
        self._writer, self._reader, self._stack = writer, reader, stack
        self._writing = asyncio.Lock()
        self._last_ids: dict[str, int] = {}

    @classmethod
    async def open(cls, path: Path) -> Self:
        async with AsyncExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(closing(_claim(path)))
                await asyncio.to_thread(migrate, path)
                writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
                reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                last_ids = await reader.execute_fetchall("SELECT name, seq FROM sqlite_sequence")
            except (OSError, sqlite3.Error) as error:
                raise StorageError(f"Cannot open the database {path}: {error}.") from error
            database = cls(writer, reader, stack.pop_all())
        database._last_ids = {row[0]: row[1] for row in last_ids}
        return database

    async def close(self) -> None:
        async with self._writing:
            await self._stack.aclose()

    def new_id(self, table: Numbered) -> int:
        """Known before the commit, so that a button can name the row that is stored with it."""
        self._last_ids[table] = self._last_ids.get(table, 0) + 1
        return self._last_ids[table]

    async def rows(self, sql: str, *values: Any) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def value(self, sql: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *values)
        return rows[0][0] if rows else None

    async def setting(self, name: str) -> Any:
        return await self.value("SELECT value FROM settings WHERE name = ?", name)

    async def commit(self, batch: Batch) -> None:
        async with self._writing:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                for sql, rows in batch.statements:
                    await self._writer.executemany(sql, rows)
                await self._writer.commit()
            except BaseException as error:
                await self._writer.rollback()
                if isinstance(error, sqlite3.OperationalError):
                    raise StorageError(f"The database cannot be written: {error}.") from error
                raise


def _claim(path: Path) -> sqlite3.Connection:
    """Hold a lock beside the database. SQLite's own lock is portable, and ends with the process."""
    lock = sqlite3.connect(path.with_name(path.name + "-lock"), timeout=0, isolation_level=None)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError(f"Another bot is using {path}. Stop it, or use another database.") from None
        raise
    return lock
