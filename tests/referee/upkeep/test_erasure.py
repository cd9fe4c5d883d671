"""`/privacy` and `fleetref erase`."""

import json
import lzma
import sqlite3
import zlib
from contextlib import closing, suppress
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store import history, packs
from bot.table.table import open_table
from bot.table.world import id_of
from tests.harness import CheckedTable
from tests.store.keep_release import RELEASES


def everything_in(database):
    """Every value of every table, unpacked, and the files' own bytes."""
    found = [file.read_bytes() for file in database.parent.glob(f"{database.name}*") if file.suffix != ".bak"]
    with closing(sqlite3.connect(database)) as connection:
        for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for value in (value for row in connection.execute(f"SELECT * FROM {name}") for value in row):
                found.append(str(value).encode())
                for unpack in (zlib.decompress, lzma.decompress):
                    with suppress(TypeError, zlib.error, lzma.LZMAError):
                        found.append(unpack(value))
    return b"\n".join(found)


async def test_a_person_is_erased_everywhere_and_the_others_play_on(table, no_pictures):
    await table.do(
        """zebedee: /campaign new name:Rim game:fullthrust points:300
        blue: /campaign join
        zebedee: /campaign buy design:Harrier name:Ajax
        zebedee: /campaign buy design:Harrier name:Nestor
        blue: /campaign buy design:Harrier name:Hector
        zebedee: /game quiet timezone:London
        zebedee: /fleet refit design:Harrier mass:60 name:Mine
        zebedee: /game new scenario:first-contact
        blue: /game join
        zebedee: /campaign field ship:Ajax
        blue: /campaign field ship:Hector
        zebedee: /game start
        zebedee: /game holiday days:9
        zebedee: /game end
        channel lobby
        zebedee: /game new scenario:first-contact
        blue: /game join
        zebedee: /campaign field ship:Nestor
        channel over
        zebedee: /game new scenario:first-contact
        blue: /game join
        zebedee: /game start
        blue: /game resign
        channel tracker
        zebedee: /arm ship:Hood weapon:MNA
        blue: /arm ship:Bismarck weapon:MNA
        channel dm
        zebedee: /game new scenario:first-contact
        channel table"""
    )
    user, database = str(id_of("user", "zebedee")), table.world.database
    assert "5 games (trackers too) and 1 campaign" in (await table.do("zebedee: /privacy show")).text
    [file] = (await table.do("zebedee: /privacy export")).to("zebedee").files
    export = json.loads(file.data)
    assert (export["name"], export["designs"][0]["name"], len(export["games"])) == ("zebedee", "Mine", 5)
    assert str(id_of("user", "blue")).encode() not in file.data

    await table.do("zebedee: /privacy delete")
    assert user.encode() in everything_in(database)
    assert "The computer plays" in (await table.do("zebedee: click Confirm")).public.text
    kept = everything_in(database)
    assert user.encode() not in kept
    assert b"zebedee" not in kept
    assert "0 games (trackers too) and 0 campaigns" in (await table.do("zebedee: /privacy show")).text

    assert (await table.sitting()).game.pace.paused_at is None
    assert "Booked in the campaign" in (await table.play_out()).text
    assert "Former player" in (await table.do("blue: /campaign standings")).text
    await table.do("channel lobby\nblue: /campaign roster\nblue: /game computer\nblue: /game status")
    assert "a former player" in (await table.do("channel over\nblue: /game log turn:0")).text
    await table.do("blue: /game verify\nchannel tracker\nblue: /turn next\nblue: /tracker show")


async def test_a_game_whose_last_person_is_erased_ends(table, no_pictures):
    await table.do("red: /game new scenario:first-contact\nred: /game computer\nred: /game start")
    assert "No person is left" in (await table.do("red: /privacy delete\nred: click Confirm")).public.text


@pytest.fixture
def released(tmp_path):
    (tmp_path / "old.db").write_bytes(lzma.decompress((RELEASES / "0.1.0.sqlite.xz").read_bytes()))
    return tmp_path / "old.db"


def erase(*arguments):
    return CliRunner().invoke(app, ["erase", *map(str, arguments)], catch_exceptions=False)


def test_the_host_erases_a_person_from_a_released_database(released):
    red, blue = id_of("user", "red"), id_of("user", "blue")
    result = erase("--user", red, "--db", released)
    assert result.exit_code == 0
    assert "old.db.format-1.bak" in result.output
    kept = everything_in(released)
    assert str(red).encode() not in kept
    assert str(blue).encode() in kept


def test_the_host_erases_a_server(released):
    assert erase("--server", id_of("server", ""), "--db", released).exit_code == 0
    kept = everything_in(released)
    assert str(id_of("server", "")).encode() not in kept
    assert b"Valiant" not in kept


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [([], "either"), (["--user", 10**17, "--server", 10**17], "either"), (["--user", 12], "no Discord id")],
)
def test_the_host_must_name_one_real_id(released, arguments, cause):
    result = erase(*arguments, "--db", released)
    assert (result.exit_code, cause in result.output) == (1, True)


async def test_a_finished_game_is_packed_with_nothing_lost(tmp_path, no_pictures):
    async with open_table(tmp_path / "table.db", seed=1) as opened:
        table, db = CheckedTable(opened), opened.world.bot.referee.db
        await table.do("red: /game new scenario:first-contact\nblue: /game join\nred: /game start")
        await table.do("red: /ready\nblue: /ready\nred: /ready\nblue: /ready")
        snapshots = await db.rows("SELECT number, state_before FROM actions")
        scenes = dict(await db.rows("SELECT number, scene FROM reports WHERE scene IS NOT NULL"))
        await table.do("blue: /game resign")
        assert await db.value("SELECT sum(length(state_before)) FROM actions") == 0
        assert await db.value("SELECT count(scene) FROM reports") == 0
        for number, snapshot in snapshots:
            assert (await history.state_before(db, 1, number)).text == zlib.decompress(snapshot).decode()
        packed = {report.number: report.scene for report in await history.reports(db, 1, scenes=True)}
        assert scenes
        assert scenes.items() <= packed.items()
        assert (await table.do("red: /game replay")).files


async def test_a_game_is_packed_again_only_if_it_has_been_played_on(battle, no_pictures):
    await battle.do("red: /ready\nblue: /ready\nblue: /game resign")
    with patch.object(packs, "_packed", wraps=packs._packed) as packing:
        await battle.do("red: /game undo\nblue: click Agree\nred: /ready\nblue: /game resign")
        assert packing.call_count == 2  # its scenes and its snapshots
        await battle.do("red: /game log\nred: /privacy delete\nred: click Confirm")
        assert packing.call_count == 2
    assert await battle.world.bot.referee.db.value("SELECT sum(length(state_before)) FROM actions") == 0
