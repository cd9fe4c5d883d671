"""Opening the database, and committing to it."""

import asyncio
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, Literal, Self

import aiosqlite

from bot.store.files import StorageError, claimed, explained, migrate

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


class _Writer(aiosqlite.Connection):
    """A transaction is one job for its thread: a busy event loop cannot stretch it, nor a cancellation split it."""

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: sqlite3.connect(path, isolation_level=None), iter_chunk_size=64)

    async def transact(self, batch: Batch) -> None:
        await self._execute(self._transact, batch)  # type: ignore[no-untyped-call]

    def _transact(self, batch: Batch) -> None:
        with self._conn as connection:
            connection.execute("BEGIN IMMEDIATE")
            for sql, rows in batch.statements:
                connection.executemany(sql, rows)


class Database:
    """One connection writes and another reads, so a reader never sees what is not yet committed."""

    def __init__(self, writer: _Writer, reader: aiosqlite.Connection, stack: AsyncExitStack) -> None:
        self._writer, self._reader, self._stack = writer, reader, stack
        self._last_ids: dict[str, int] = {}

    @classmethod
    async def open(cls, path: Path) -> Self:
        async with AsyncExitStack() as stack:
            with explained(f"Cannot open the database {path}"):
                stack.enter_context(claimed(path))
                await asyncio.to_thread(migrate, path)
                await stack.enter_async_context(writer := _Writer(path))
                await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
                reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                last_ids = await reader.execute_fetchall("SELECT name, seq FROM sqlite_sequence")
            database = cls(writer, reader, stack.pop_all())
        database._last_ids = {row[0]: row[1] for row in last_ids}
        return database

    async def close(self) -> None:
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
        try:
            await self._writer.transact(batch)
        except sqlite3.OperationalError as error:
            raise StorageError(f"The database cannot be written: {error}.") from error
