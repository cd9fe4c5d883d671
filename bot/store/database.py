"""Opening the database, and committing to it."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import aiosqlite

from bot.store.files import StorageError, claimed, explained, migrate

T = TypeVar("T")

QUICKLY_READ = 100_000  # characters of JSON

Numbered = Literal["games", "outbox", "campaigns"]


class Batch:
    """Writes that are committed together or not at all."""

    def __init__(self) -> None:
        self.statements: list[tuple[str, list[Sequence[Any]]]] = []
        self.on_entered: Callable[[], object] = lambda: None  # called when only the disk's work is left

    def add(self, sql: str, *values: Any) -> None:
        self.add_many(sql, [values])

    def add_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        if values := list(rows):
            self.statements.append((sql, values))

    def insert(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        """As one statement. Row by row, the thread would wait for Python's lock after each, behind the rules."""
        if values := list(rows):
            columns = ", ".join(f"json_extract(value, '$[{place}]')" for place in range(len(values[0])))
            sql = f"INSERT INTO {table} SELECT {columns} FROM json_each(?)"
            self.add(sql, json.dumps(values, ensure_ascii=False))

    def set(self, name: str, value: str | float) -> None:
        self.add("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def commit_to(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for sql, rows in self.statements:
                connection.executemany(sql, rows)
            self.on_entered()


class Database:
    """One connection writes and another reads, so a reader never sees what is not yet committed."""

    def __init__(
        self, path: Path, writer: sqlite3.Connection, reader: aiosqlite.Connection, stack: AsyncExitStack
    ) -> None:
        self._path, self._writer, self._reader, self._stack = path, writer, reader, stack
        self._writing = ThreadPoolExecutor(1, "writer")
        self._scanning = ThreadPoolExecutor(4, "scans")
        self._last_ids: dict[str, int] = {}
        stack.push_async_callback(asyncio.to_thread, self._writing.shutdown)
        stack.push_async_callback(asyncio.to_thread, self._scanning.shutdown, cancel_futures=True)

    @classmethod
    async def open(cls, path: Path) -> Self:
        async with AsyncExitStack() as stack:
            with explained(f"Cannot open the database {path}"):
                stack.enter_context(claimed(path))
                await asyncio.to_thread(migrate, path)
                writer = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
                stack.callback(writer.close)
                writer.executescript(
                    "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                )
                reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                last_ids = await reader.execute_fetchall("SELECT name, seq FROM sqlite_sequence")
            database = cls(path, writer, reader, stack.pop_all())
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

    async def many_rows(
        self, make: Callable[[list[Any]], T], columns: str, source: str, *values: Any
    ) -> list[T]:
        """`SELECT columns FROM source`, fetched as one value for the reason that `Batch.insert` gives."""
        sql = f"SELECT json_group_array(json_array({columns})) FROM (SELECT * FROM {source})"
        text = await self.value(sql, *values)

        def made() -> list[T]:
            return list(map(make, json.loads(text)))

        return made() if len(text) < QUICKLY_READ else await asyncio.to_thread(made)

    async def scan(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Long reading, on a connection of its own, so that no game waits behind it."""

        def read() -> T:
            with closing(sqlite3.connect(self._path, isolation_level=None)) as connection:
                connection.executescript("PRAGMA query_only = ON; BEGIN")
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._scanning, read)

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """One job for the writer's thread: a busy event loop cannot stretch it, nor a cancellation split it."""
        job = asyncio.get_running_loop().run_in_executor(self._writing, work, self._writer)
        try:
            return await asyncio.shield(job)
        except sqlite3.OperationalError as error:
            raise StorageError(f"The database cannot be written: {error}.") from error

    async def clear_log(self) -> None:
        """Old pages stay in SQLite's side file until they are overwritten, or until this."""
        script = "PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 5000"
        await self.write(lambda connection: connection.executescript(script))

    async def commit(self, batch: Batch) -> None:
        await self.write(batch.commit_to)
