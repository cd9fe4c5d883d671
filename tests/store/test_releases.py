"""Every release's database opens, and each kind of game in it plays on. `keep_release.py` made them."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store import campaigns
from bot.table.table import open_table
from tests.harness import CheckedTable
from tests.store import corpus
from tests.store.keep_release import EXPORTS, export, play_out

VERSIONS = corpus.kept_in(corpus.RELEASES, ".sqlite.xz")
# The first release had no star map, sheets in the tracker, drafts or saved fleets.
after_the_first = pytest.mark.parametrize("old", VERSIONS[1:], indirect=True)


@pytest.fixture(params=VERSIONS)
async def old(request, tmp_path, no_pictures):
    async with open_table(corpus.unpack(request.param, tmp_path / "old.db"), seed=1) as opened:
        opened.folder = tmp_path
        yield CheckedTable(opened)


async def check_export(table, exported):
    """It verifies from the command line, and imports as the game that it was."""
    file, record = table.table.folder / "game.json", json.loads(exported)
    assert record["rolls"]
    file.write_text(exported, "utf-8")
    result = CliRunner().invoke(app, ["verify", str(file)])
    assert (result.exit_code, "Verified" in result.output) == (0, True)
    assert "Verified" in (await table.do("channel imported\nred: /game import file:@game.json")).text
    assert (await table.do("red: /map")).files
    assert (await table.do("red: /game log turn:1\nred: /game replay turn:1")).files
    again = json.loads(await export(table))
    assert all(again[part] == record[part] for part in ("outcome", "seeds", "rolls"))


async def check_result(table, channel):
    """By play, and with every die since its start, the old release's too, from the promised seed."""
    said, battle = await play_out(table, channel), await table.sitting(channel)
    assert battle.ruleset.result(battle.state).text in battle.game.outcome
    assert "is over" in said.public.text
    assert "Verified" in (await table.do("red: /game verify")).text
    await check_export(table, await export(table))
    return said


def kept_exports():
    kept = {f"exports/{name}": corpus.read(f"exports/{name}") for name in corpus.kept_in(EXPORTS, ".json.xz")}
    kept["controls/0.1.0"] = corpus.read("controls/0.1.0")["exports"]
    return [pytest.param(text, id=f"{name}-{game}") for name in kept for game, text in kept[name].items()]


@pytest.mark.parametrize("exported", kept_exports())
async def test_an_export_that_a_release_wrote_verifies_and_imports(table, no_pictures, exported):
    await check_export(table, exported)


@pytest.mark.parametrize(
    ("channel", "player", "kept"),
    [
        ("fullthrust", "red", "Valiant: P1+1"),
        ("starfleet", "blue", "Reaver**: speed 11"),
        ("acta", "red", "Turn 2"),
    ],
)
async def test_a_battle_plays_on_from_mid_turn_to_its_result(old, channel, player, kept):
    assert kept in (await old.do(f"channel {channel}\n{player}: /orders\n{player}: /game status")).text
    await old.do("red: /map\nred: /game log turn:1\nred: /game replay turn:1")
    await old.do("red: /gm appoint user:@gm\nblue: click Agree\ngm: /game undo revealed:true")
    await check_result(old, channel)


@after_the_first
@pytest.mark.parametrize("channel", ["slingshot", "web"])
async def test_a_battle_of_a_later_scenario_plays_on_to_its_result(old, channel):
    await check_result(old, channel)


@after_the_first
async def test_a_star_map_plays_on_from_its_open_battle_to_its_result(old):
    assert "Raven: P1" in (await old.do("channel Battle of Dray\ngreen: /orders")).text
    said = await check_result(old, "starmap")
    assert "wins at Dray" in said.public.text
    assert "**Booked** on the star map" in said.public.text
    assert "Trefoil War" in (await old.do("green: /campaign standings campaign:Tref")).text


@after_the_first
async def test_a_tracker_keeps_its_sheets_its_map_and_the_hits_that_wait(old):
    assert "**6** " in (await old.do("channel sheets\nred: /range from:Hood to:Ajax")).text
    assert "hull 23/23, armour 1" in (await old.do("red: /tracker damage ship:Hood\nred: /tracker show")).text
    for ship in ("Ajax", "Eiger", "Atlas"):
        assert (await old.do(f"blue: /ship name:{ship}")).files
    await old.do("red: /tracker undo\nblue: /tracker undo\nred: /turn next\nred: /map")


@after_the_first
async def test_drafts_are_saved_and_a_saved_fleet_is_brought(old):
    for game, name in {"fullthrust": "Wasp", "starfleet": "Moth", "acta": "Gnat"}.items():
        await old.do(f"channel workshop\ngreen: /fleet design game:{game} name:{name}\ngreen: click Save")
    assert "mass = 44" in (await old.do("green: /fleet export design:Wasp")).files[0].data.decode()
    await old.do("gold: /game join\ngold: /fleet add design:Kestrel\ngreen: /fleet add design:Pickets")
    await old.do("green: /game start")
    assert len((await old.sitting("workshop")).state.ships) == 5


async def test_a_tracker_keeps_its_charges_and_a_player_their_designs(old):
    said = await old.do("channel tracker\nred: /turn next\nred: /mad charge ship:Hood dice:4")
    assert "**9**" in said.text
    assert "Repulse" in (await old.do("red: /tracker show")).text
    assert "**12**" in (await old.do("red: /fire ship:Hood weapon:MNA")).text
    assert "Kestrel" in (await old.do("red: /fleet list")).text


async def test_a_tracker_plays_on_with_sheets_a_map_and_undo(old):
    before = (await old.do("channel tracker\nred: /tracker show")).text
    said = await old.do(
        """red: /tracker ship ship:Hood design:Thunderhead
        red: /tracker place ship:Hood at:20,20 facing:12
        red: /tracker damage ship:Hood points:4
        red: /turn next"""
    )
    assert "hull 22/23, armour 0; at 20,20, course 12; MASS 70; M.A.D. total **5**" in said.text
    assert (await old.do("red: /map")).files
    await old.do("red: /tracker undo\n" * 4)
    assert (await old.do("red: /tracker show")).text == before


async def test_a_tracked_ship_fights_on_with_its_old_charge_until_its_target_is_destroyed(old):
    await old.do("""channel tracker
        blue: /tracker ship ship:Ajax design:Harrier
        red: /turn next
        red: /mad charge ship:Hood dice:6
        red: /turn next""")
    assert "**17**" in (await old.do("red: /mad charge ship:Hood dice:6\nred: /turn next")).text
    await old.do("red: /fire ship:Hood weapon:M.A.D. range:5 target:Ajax velocity:0 dice:6,6,6,6")
    assert "destroyed" in (await old.do("blue: /tracker damage ship:Ajax")).public.text


@pytest.mark.parametrize("old", VERSIONS[:1], indirect=True)
async def test_what_the_first_release_tracked_cannot_be_undone(old):
    await old.do("channel tracker")
    assert "nothing to undo" in await old.refused("red: /tracker undo")


async def test_a_campaign_battle_posts_what_was_due_and_is_booked(old):
    assert (await old.do("channel campaign\nred: /game status")).public.files
    assert (await check_result(old, "campaign")).public.text.count("Booked in the campaign") == 1
    battle = await old.sitting("campaign")
    campaign = await campaigns.by_id(old.world.bot.referee.db, battle.game.campaign)
    winners = battle.game.players_of(*battle.ruleset.result(battle.state).winners)
    await campaigns.load_battle(old.world.bot.referee.db, campaign, battle.game.id)
    booking = campaign.battles[battle.game.id].booking
    assert booking.winners == booking.paid.winners == winners
    for player, ship in {"red": "Ajax", "blue": "Hector"}.items():
        assert "Battle 1" in (await old.do(f"{player}: /campaign history ship:{ship}")).files[0].data.decode()


async def test_an_old_games_log_marks_what_is_undone(old):
    await old.do("channel fullthrust")
    assert "cancelled" not in (await old.do("red: /game log turn:1")).text
    await old.do("red: /game undo revealed:true\nblue: click Agree")
    assert "cancelled by undo" in (await old.do("red: /game log turn:1")).text


async def test_an_old_campaign_keeps_its_secrets_and_has_its_founder_as_umpire(old):
    await old.do("channel campaign\nred: /game status")
    assert await old.complete("blue", "campaign history", "ship", "") == ["Hector"]
    assert "No battle is waiting" in await old.refused("red: /umpire approve")


async def test_a_released_database_is_packed_and_its_lobbies_get_their_full_time(tmp_path, no_pictures):
    async with open_table(corpus.unpack("controls/0.1.0", tmp_path / "old.db"), seed=1) as opened:
        db, lobbies = opened.world.bot.referee.db, "SELECT count(*) FROM games WHERE stage = 'lobby'"
        over = await db.value("SELECT count(*) FROM games WHERE stage = 'over'")
        assert await db.value("SELECT count(*) FROM packs") == over > 0
        before = await db.value(lobbies)
        await opened.world.bot.referee.alarm.stop()  # the battles' deadlines are not the subject
        await opened.world.env.advance_time(29 * 86400)
        assert await db.value(lobbies) == before > 0
        await opened.world.env.advance_time(2 * 86400)
        assert await db.value(lobbies) == 0
