import pytest

from bot.engine import files
from bot.engine.battles import size
from bot.engine.refusals import Refusal
from bot.referee import limits
from bot.referee.records.exports import MOST_EXPORTED_PARTS
from bot.table.table import open_table
from tests.faults.host import ROOT
from tests.harness import CheckedTable

NEW = "/game new scenario:first-contact"


def test_a_user_has_60_commands_at_once_and_then_one_a_second():
    rate = limits.Rates().user
    for _ in range(60):
        rate.check(1, 1000)
    with pytest.raises(Refusal, match=r"60 at once, then 60 a minute\. Try again in 1 s"):
        rate.check(1, 1000)
    rate.check(2, 1000)
    rate.check(1, 1001)
    with pytest.raises(Refusal):
        rate.check(1, 1001)


def test_a_rate_forgets_those_who_have_gone_quiet():
    rate = limits.Rates().user
    for user in range(1000):
        rate.check(user, user * 10)
    assert len(rate._busy_until) < 10


async def test_a_command_over_a_rate_is_refused_and_changes_nothing(tmp_path):
    rates = limits.Rates(limits.Rate("you", 2, 10), limits.Rate("this server", 3, 10))
    async with open_table(tmp_path / "table.db", 1, rates) as opened:
        table = CheckedTable(opened)
        await table.do("red: /turn next\nred: /turn next")
        assert "from you" in await table.refused("red: /turn next")
        await table.do("blue: /tracker show")
        assert "from this server" in await table.refused("blue: /turn next")
        assert "urn 4" in (await table.do("wait 10s\nred: /turn next")).text


async def test_open_games_are_limited_for_each_user_and_server_until_one_ends(table, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_GAMES_A_USER", 1)
    monkeypatch.setattr(limits, "OPEN_GAMES_A_SERVER", 2)
    await table.do(f"red: {NEW}\nchannel second")
    assert "You have created 1 open" in await table.refused(f"red: {NEW}")
    await table.do(f"blue: {NEW}\nchannel third")
    assert "This server has 2 open" in await table.refused(f"green: {NEW}")
    await table.do(f"channel table\nmod: /game end\nchannel third\nred: {NEW}")


async def test_designs_are_limited_for_each_user(table, monkeypatch):
    monkeypatch.setattr(limits, "DESIGNS_A_USER", 1)
    await table.do("red: /fleet refit design:Harrier name:One\nblue: /fleet refit design:Harrier name:One")
    assert "You can keep 1" in await table.refused("red: /fleet refit design:Harrier name:Two")


async def test_a_large_upload_is_refused_before_it_is_fetched(table, tmp_path, monkeypatch):
    monkeypatch.delattr("discord.Attachment.read")
    (tmp_path / "large.json").write_bytes(b" " * (files.LARGEST_FILE + 1))
    assert "2 MB" in await table.refused("red: /fleet import file:@large.json")


def test_the_docs_give_the_limits_that_are_in_force():
    page, rates = (ROOT / "docs" / "hosting.md").read_text("utf-8"), limits.Rates()
    for row in [
        f"| Commands from a user | {rates.user.burst} at once, then {1 / rates.user.gap:.0f} a second |",
        f"| Commands from a server | {rates.server.burst:,} at once, then {1 / rates.server.gap:.0f} a second |",
        f"| {limits.OPEN_GAMES_A_USER} created by a user; {limits.OPEN_GAMES_A_SERVER} on a server |",
        f"| Players in a game | {limits.PLAYERS_A_GAME} |",
        f"| Designs | {limits.DESIGNS_A_USER} for a user |",
        f"{limits.CAMPAIGNS_A_SERVER} on a server, each of {limits.MEMBERS_A_CAMPAIGN} members",
        f"with {limits.SHIPS_A_ROSTER} ships each",
        f"| {files.LARGEST_FILE // 2**20} MB and {files.MOST_SHIPS} ships; ",
        f"{files.MOST_PARTS['TOML']:,} brackets and dots in TOML, {files.MOST_PARTS['JSON']:,} brackets in JSON |",
        f"| {size.MOST_UNITS} units (ships and small craft) and {size.MOST_SYSTEMS:,} weapons and other systems",
        f"| An exported game | {limits.LARGEST_EXPORT // 2**20} MB, and {MOST_EXPORTED_PARTS:,} brackets |",
    ]:
        assert row in page
