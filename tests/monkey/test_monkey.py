"""A little of the monkey. `make soak` runs much more."""

import pytest

from bot.games.registry import RULESETS
from bot.table.table import open_table
from tests.harness import CheckedTable
from tests.monkey.monkey import ON_A_MAP, STAGES, Monkey, let_loose

GAMES = sorted(RULESETS)


@pytest.mark.parametrize(("seed", "stage"), list(enumerate(STAGES)))
async def test_nothing_that_users_do_is_an_error(seed, stage, tmp_path, no_pictures):
    counts = await let_loose(tmp_path, seed, GAMES[seed % len(GAMES)], stage, 1)
    assert counts["accepted"]
    assert counts["refused"]
    assert bool(counts["battle threads"]) == (stage in ("map waiting", "map battle"))


async def test_no_command_is_an_error(table, no_pictures):
    monkey = Monkey(table.table, 1, "acta")
    await monkey.set_stage("battle")
    for name in monkey.commands:
        await monkey.command(name)
    assert {"/roll", "/game new", "/calc convoy"} < monkey.counts.keys()


@pytest.mark.parametrize("stage", ON_A_MAP[:-1])
async def test_no_command_is_an_error_on_a_star_map(table, no_pictures, stage):
    monkey = Monkey(table.table, ON_A_MAP.index(stage), "fullthrust")
    await monkey.set_stage(stage)
    assert bool(table.world.threads) == (stage == "map waiting")
    for name in monkey.commands:
        if name.split()[-1] not in ("end", "resign", "delete", "leave"):
            await monkey.command(name, "red")


async def test_an_error_is_noticed_and_its_script_repeats_it(tmp_path, monkeypatch, no_pictures):
    monkeypatch.setattr(type(RULESETS["acta"]), "play_on", lambda *_: 1 / 0)
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        await let_loose(tmp_path, 1, "acta", "late", 1)
    async with open_table(tmp_path / "again.db", 1) as table:
        with pytest.raises(AssertionError, match="ZeroDivisionError"):
            await CheckedTable(table).attempt((tmp_path / "monkey.txt").read_text("utf-8"))
