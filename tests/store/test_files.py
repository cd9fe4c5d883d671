"""The database as a file, and the commands that a host uses on it."""

import asyncio
import os
import sqlite3
import stat
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store import files
from bot.store.database import Batch, Database
from bot.store.files import StorageError

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file modes, users or links")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def setting(name, value):
    batch = Batch()
    batch.set(name, value)
    return batch


@pytest.fixture
def path(tmp_path, monkeypatch):
    path = tmp_path / "fleetref.db"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FLEETREF_DB", str(path))
    files.migrate(path)
    sql(path, "INSERT INTO settings VALUES ('mark', 1)")
    return path


@pytest.fixture
async def db(path):
    database = await Database.open(path)
    yield database
    await database.close()


def fleetref(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    [line] = result.output.splitlines()
    return result.exit_code, line


async def test_commits_are_durable(db):
    assert await db.write(lambda writer: writer.execute("PRAGMA synchronous").fetchall()) == [(2,)]
    assert await db.value("PRAGMA journal_mode") == "wal"


@posix
def test_the_database_and_its_backup_are_their_owners_alone(path):
    fleetref("backup", "copy.db")
    assert [stat.S_IMODE(file.stat().st_mode) for file in (path, Path("copy.db"))] == [0o600, 0o600]


async def test_a_batch_is_committed_whole_or_not_at_all(db):
    batch = setting("mark", 2)
    batch.add("INSERT INTO waiting VALUES (1, 999)")
    with pytest.raises(sqlite3.IntegrityError):
        await db.commit(batch)
    await db.commit(setting("other", 1))
    assert await db.setting("mark") == 1


async def test_a_cancelled_commit_is_not_left_half_done(db):
    batch = setting("mark", 2)
    batch.set("other", 2)
    commit = asyncio.create_task(db.commit(batch))
    await asyncio.sleep(0)
    commit.cancel()
    await db.commit(setting("later", 1))
    assert await db.setting("mark") == await db.setting("other") == 2


@posix
async def test_a_second_bot_is_refused_even_through_a_link(db, path):
    path.with_name("link.db").symlink_to(path)
    with pytest.raises(StorageError, match="Another bot is using"):
        await Database.open(path.with_name("link.db"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 999"), "from a newer release"),
        (lambda path: sql(path, "DROP TABLE outbox"), "another program's"),
        (lambda path: path.write_text("Dear diary, " * 100), "not a database"),
    ],
)
async def test_a_file_that_is_not_this_releases_is_refused_untouched(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await Database.open(path)
    assert path.read_bytes() == before


@contextmanager
def as_an_ordinary_user():
    """Root may write anywhere."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix
async def test_a_read_only_folder_is_refused_and_nothing_is_lost(monkeypatch):
    scripts = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: scripts)
    with TemporaryDirectory() as folder:
        path = Path(folder, "fleetref.db")
        await (await Database.open(path)).close()
        before = path.read_bytes()
        for each in [*Path(folder).iterdir(), Path(folder)]:
            each.chmod(0o555)
        with as_an_ordinary_user(), pytest.raises(StorageError, match="readonly database"):
            await Database.open(path)
        assert path.read_bytes() == before


def test_a_backup_is_taken_before_a_migration(path, monkeypatch):
    scripts = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*scripts, "UPDATE settings SET value = 2 -- a comment"])
    files.migrate(path)
    assert sql(path, "SELECT value FROM settings") == [(2,)]
    assert sql(path, "PRAGMA user_version") == [(len(scripts) + 1,)]
    assert sql(f"{path}.format-{len(scripts)}.bak", "SELECT value FROM settings") == [(1,)]


async def test_a_migration_that_fails_leaves_the_old_release_its_database(path, monkeypatch):
    scripts = files.migrations()
    with monkeypatch.context() as patch:
        patch.setattr(files, "migrations", lambda: [*scripts, "UPDATE settings SET value = 2", "NONSENSE"])
        with pytest.raises(StorageError, match="syntax error"):
            await Database.open(path)
    files.migrate(path)
    assert sql(path, "SELECT value FROM settings") == [(1,)]


async def test_a_backup_among_commits_is_of_one_moment(db, path):
    copying = asyncio.gather(*(asyncio.to_thread(files.back_up, path, Path(f"{n}.db")) for n in range(5)))
    number = 0
    while not copying.done():
        batch = setting("mark", number := number + 1)
        batch.set("other", number)
        await db.commit(batch)
    await copying
    for copy in range(5):
        assert sql(f"{copy}.db", "SELECT count(DISTINCT value) FROM settings") == [(1,)]


def test_a_backup_never_overwrites_and_names_what_is_wrong(path):
    assert fleetref("backup", "copy.db") == (0, "Backed up to copy.db")
    assert fleetref("backup", "copy.db") == (1, "copy.db already exists. Name a new file.")
    assert "No such file or directory" in fleetref("backup", "nowhere/copy.db")[1]
    assert fleetref("backup", "other.db", "--db", "missing.db") == (1, "There is no database at missing.db.")


def test_restoring_keeps_the_database_that_it_replaces_and_syncs_the_commands_again(path):
    sql(path, "INSERT INTO settings VALUES ('commands', 'a digest')")
    fleetref("backup", "copy.db")
    sql(path, "UPDATE settings SET value = 2")
    status, line = fleetref("restore", "copy.db")
    assert status == 0
    assert sql(path, "SELECT * FROM settings") == [("mark", 1)]
    assert sql(line.rpartition(" is ")[2], "SELECT DISTINCT value FROM settings") == [(2,)]


@pytest.mark.parametrize(
    "spoil", [lambda data: data[: len(data) // 2], lambda _: b"", lambda _: b"text" * 99]
)
def test_a_damaged_backup_is_not_restored(path, spoil):
    fleetref("backup", "copy.db")
    Path("copy.db").write_bytes(spoil(Path("copy.db").read_bytes()))
    assert fleetref("restore", "copy.db")[0] == 1
    assert sql(path, "SELECT * FROM settings") == [("mark", 1)]


def test_a_backup_is_restored_whatever_its_name(path):
    fleetref("backup", "Zoë's 100%25 #1.db")
    sql(path, "UPDATE settings SET value = 2")
    assert fleetref("restore", "Zoë's 100%25 #1.db")[0] == 0
    assert sql(path, "SELECT * FROM settings") == [("mark", 1)]


async def test_nothing_is_restored_under_a_running_bot(db):
    fleetref("backup", "copy.db")
    assert "Another bot is using" in fleetref("restore", "copy.db")[1]


@pytest.mark.parametrize(("age", "status"), [(None, 1), (100, 0), (130, 1)])
def test_health_wants_a_pulse_in_the_last_two_minutes(path, age, status):
    if age:
        sql(path, f"INSERT INTO settings VALUES ('pulse', {time.time() - age})")
    assert fleetref("health")[0] == status
