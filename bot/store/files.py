"""The database as a file: migrating it and backing it up."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib import resources
from pathlib import Path


class StorageError(Exception):
    """The database cannot be used. The text is one line for whoever hosts the bot."""


def migrations() -> Sequence[str]:
    """In order. A database's `user_version` is the number of them that it has had."""
    files = resources.files("bot.store").joinpath("migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def migrate(path: Path) -> None:
    scripts = migrations()
    # It holds seeds and secret orders. SQLite gives its side files the same mode.
    if not path.exists():
        path.touch(0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(scripts):
            raise StorageError(
                f"{path} has format {version}, from a newer release; this one reads up to {len(scripts)}. "
                "Upgrade the bot, or restore a backup."
            )
        if 0 < version < len(scripts):
            copy = path.with_name(f"{path.name}.format-{version}.bak")
            copy.unlink(missing_ok=True)  # left by a migration that failed, so no newer than the database
            back_up(path, copy)
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts[version:], version + 1):
            connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy in one file, while the bot goes on playing."""
    if not path.is_file():
        raise StorageError(f"There is no database at {path}.")
    try:
        copy.touch(0o600, exist_ok=False)
    except OSError as error:
        raise StorageError(f"Cannot create {copy}: {error.strerror}. Name a new file.") from error
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.Error as error:
        copy.unlink()
        raise StorageError(f"Cannot back up {path} to {copy}: {error}.") from error
