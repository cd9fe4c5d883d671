"""The database as a file: claiming it, migrating it, backing it up and restoring it."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path
from typing import Any
from urllib.parse import quote


class StorageError(Exception):
    """The database cannot be used. The text is one line for whoever hosts the bot."""


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{failure}: {getattr(error, 'strerror', error)}.") from error


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Hold a lock beside the database. SQLite's own lock is portable, and ends with the process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(_beside(path.resolve(), "-lock"), timeout=0, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StorageError(f"Another bot is using {path}. Stop it first.") from None
            raise
        yield


def migrations() -> Sequence[str]:
    """In order. A database's `user_version` is the number of them that it has had."""
    files = sorted(resources.files("bot.store").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in files if file.name.endswith(".sql")]


def _format_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty database. One that this release cannot use is refused."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version > (newest := len(migrations())):
        raise StorageError(
            f"{path} has format {version}, from a newer release; this one reads up to {newest}. "
            "Upgrade the bot, or restore a backup."
        )
    if tables and not (version and {"games", "outbox"} <= tables):
        raise StorageError(f"{path} is another program's database. Name another file.")
    return version


def migrate(path: Path) -> None:
    scripts = migrations()
    # It holds seeds and secret orders. SQLite gives its side files the same mode.
    if not path.exists():
        path.touch(0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = _format_of(connection, path)
        connection.execute("PRAGMA secure_delete = ON")  # or moved rows leave copies that erasure misses
        if 0 < version < len(scripts):
            _copy(path, _beside(path, f".format-{version}.bak"))
        if version < len(scripts) and connection.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            # So that the file shrinks when a game is packed or erased.
            connection.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
        connection.execute("PRAGMA journal_mode = WAL")
        if due := scripts[version:]:
            # All or none, so that the release before this one can still open it after a failure.
            steps = ["BEGIN", *due, f"PRAGMA user_version = {len(scripts)}", "COMMIT"]
            connection.executescript("\n;".join(steps))


def _copy(path: Path, copy: Path) -> None:
    """A copy that is cut short never gets its name."""
    partial = _beside(copy, ".partial")
    with explained(f"Cannot copy {path} to {copy}"):
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        try:
            with closing(sqlite3.connect(path)) as connection:
                connection.execute("VACUUM INTO ?", [str(partial.resolve())])
            partial.replace(copy)
        finally:
            partial.unlink(missing_ok=True)


def check_exists(path: Path) -> None:
    if not path.is_file():
        raise StorageError(f"There is no database at {path}.")


def copies_of(path: Path) -> list[Path]:
    """Those that upgrading and restoring have left beside it."""
    kept = (f"{path.name}.format-", f"{path.name}.replaced-")
    return sorted(file for file in path.parent.iterdir() if file.name.startswith(kept))


def _reading(path: Path) -> closing[sqlite3.Connection]:
    check_exists(path)
    # Not `as_uri`, which makes a host of a Windows share's server: SQLite refuses that.
    return closing(sqlite3.connect(f"file:{quote(bytes(path.resolve()))}?mode=ro", uri=True))


def read_setting(path: Path, name: str) -> Any:
    """From outside the bot, which may be running."""
    with explained(f"Cannot read {path}"), _reading(path) as connection:
        return connection.execute("SELECT max(value) FROM settings WHERE name = ?", [name]).fetchone()[0]


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy in one file, while the bot goes on playing."""
    check_exists(path)
    if copy.exists():
        raise StorageError(f"{copy} already exists. Name a new file.")
    _copy(path, copy)


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that was there is kept."""
    with explained(f"Cannot restore {backup}"), claimed(path):
        with _reading(backup) as connection:
            sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            if not (sound and _format_of(connection, backup)):
                raise StorageError(f"{backup} is damaged or empty. Use another backup.")
        incoming = _beside(path, ".incoming")
        _copy(backup, incoming)
        with closing(sqlite3.connect(incoming)) as connection, connection:
            # Discord may have a later release's commands.
            connection.execute("DELETE FROM settings WHERE name = 'commands'")
        kept = _beside(path, f".replaced-{time.time_ns() // 10**6}")
        # A crash leaves side files, which SQLite would play into the restored database and so ruin it.
        for suffix in ("", "-wal", "-shm"):
            if _beside(path, suffix).exists():
                _beside(path, suffix).replace(_beside(kept, suffix))
        incoming.replace(path)
    return kept if kept.exists() else None
