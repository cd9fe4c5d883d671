"""Designing a ship with no file, and showing, exporting and sharing it."""

import json

import pytest

from bot.engine.designs import Design
from bot.referee import limits
from bot.store import players
from bot.store.database import Batch

pytestmark = pytest.mark.usefixtures("no_pictures")

NEW = "red: /fleet design game:fullthrust name:Petrel"
BEAMS = (
    "red: choose Guns\nred: choose Beam\nred: choose Class 3\nred: choose Arcs: FP-FS\nred: click One more"
)


async def text(table, lines):
    return (await table.do(lines)).text


async def test_a_ship_is_built_by_menus_across_a_restart_and_fights(table):
    assert "19 MASS spare" in await text(table, NEW)
    await table.do(f"{BEAMS}\nrestart\nred: click Done")
    assert "2 × Beam 3, FP-FS" in await text(table, NEW)
    assert "MASS 50, 150 points, 7 MASS spare" in await text(table, "red: click Save")
    await table.do("red: /game new scenario:full-thrust\nred: /fleet add design:Petrel")
    [ship] = (await table.sitting()).state.ships_of("Red")
    assert [system.rating for system in ship.fitted("beam")] == [3, 3]


async def test_a_draft_that_is_not_legal_is_kept_and_not_saved(table):
    await table.do(f"{NEW}\nred: click Type systems")
    assert "Not legal yet" in await text(table, "red: submit Systems to add = 9 x beam 3")
    assert "kept as a draft" in await table.refused("red: click Save")
    assert "Petrel" in await text(table, "restart\nred: /fleet list")
    assert "Saved" in await text(table, f"{NEW}\nred: click Grow to fit\nred: click Save")


async def test_undo_takes_back_the_last_change(table):
    await table.do(f"{NEW}\nred: click Hull and drive\nred: submit MASS = 80; Armour = 4, 2")
    assert "19 MASS spare** of 50" in await text(table, "red: click Undo")


async def test_saving_over_a_design_needs_confirm(table):
    await table.do(f"{NEW}\nred: click Save\nred: click Edit\n{BEAMS}")
    assert "cannot be undone" in await text(table, "red: click Save")
    assert "114 points" in await text(table, "red: /fleet show design:petrel")
    await table.do("red: click Confirm")
    assert "150 points" in await text(table, "red: /fleet show design:petrel")


async def test_one_of_ours_is_changed_under_another_name(table):
    assert "Harrier 2" in await text(table, "red: /fleet design game:fullthrust name:harrier")
    assert "Merlin" in await text(table, "red: /fleet design game:fullthrust name:Merlin from:Harrier")


async def test_drafts_are_bounded_and_discarded_with_confirm(table, monkeypatch):
    monkeypatch.setattr(limits, "DRAFTS_A_USER", 1)
    await table.do(NEW)
    assert "Petrel" in await table.refused("red: /fleet design game:acta name:Other")
    await table.do("red: click Open Petrel\nred: click Discard\nred: click Confirm")
    assert "Other" in await text(table, "red: /fleet design game:acta name:Other")


async def test_a_draft_is_exported_and_deleted_with_the_rest(table):
    await table.do(NEW)
    [file] = (await table.do("red: /privacy export")).files
    assert [draft["fields"]["name"] for draft in json.loads(file.data)["drafts"]] == ["Petrel"]
    await table.do("red: /privacy delete\nred: click Confirm")
    assert "saved or discarded" in await table.refused("red: click Save")


async def test_a_star_fleet_sheet_keeps_a_slip_to_be_mended(table):
    await table.do("red: /fleet design game:starfleet name:Tern\nred: click Weapons")
    said = await text(table, "red: submit Weapons = 2 DISR FA, mauler FA; More = PH-1 XX")
    assert "2 problems" in said
    said = await text(table, "red: click Weapons\nred: submit Weapons = 2 DISR FA; More = PH-1 FX")
    assert "range to be 30" in said
    await table.do("red: click Boxes\nred: submit Power = L warp 9, R warp 9\nred: click Save")
    [file] = (await table.do("red: click Export")).files
    assert b"left_warp = 9" in file.data
    assert b'"disruptor-30"' in file.data


async def test_a_shared_design_is_copied_until_its_owner_deletes_it(table):
    await table.do(f"{NEW}\nred: click Save")
    assert (await table.do("red: click Share here")).public
    assert "Copied" in await text(table, "restart\nblue: click Take a copy")
    await table.do("red: /fleet forget design:Petrel\nred: click Confirm")
    assert "114 points" in await text(table, "blue: /fleet show design:Petrel")
    assert "changed or deleted" in await table.refused("green: click Take a copy")


async def test_a_name_that_two_games_have_is_asked_about(table):
    await table.do(f"{NEW}\nred: click Save\nred: /fleet design game:acta name:Petrel\nred: click Save")
    assert "Which?" in await table.refused("red: /fleet show design:Petrel")
    assert "Warship" in await text(table, "red: /fleet show design:Petrel (acta)")


async def test_an_old_panel_changes_nothing_and_shows_the_draft_as_it_stands(table):
    await table.do(f"{NEW}\nred: choose Fire control\n{NEW}\nred: choose FTL\nred: click Remove")
    said = await text(table, "red: scroll 1\nred: click One more")
    assert "out of date" in said
    assert "24 MASS spare" in said


async def test_a_call_to_arms_ship_is_typed_into_forms(table):
    await table.do("red: /fleet design game:acta name:Pike\nred: click Hull\nred: submit Damage = 20/8")
    await table.do("red: click Weapons and traits\nred: submit Weapons = 2 phaser-1 FH; Traits = Agile")
    assert "Damage 20/8" in await text(table, "red: click Save")
    [file] = (await table.do("red: /fleet export design:Pike")).files
    assert b'{ type = "phaser-1", dice = 2, arc = "FH" }' in file.data


async def test_an_exported_file_is_imported_by_another_player_with_its_sheet(table, tmp_path):
    [file] = (await table.do("red: /fleet export design:Hourglass")).files
    (tmp_path / "hourglass.toml").write_bytes(file.data)
    said = await table.do(f"blue: /fleet import file:@{tmp_path / 'hourglass.toml'}")
    assert "Hourglass: MASS 90" in said.text
    assert len(said.files) == 1


async def test_a_design_that_was_stored_unpriced_is_bought_at_its_real_price(table):
    await table.do(
        "red: /campaign new name:Rim game:Full Thrust points:1000\nred: /game new scenario:full-thrust"
    )
    data = {"name": "Old", "mass": 100, "hull": 30, "thrust": 0, "others": ["graser 2"]}
    old = Design(game="fullthrust", name="Old", points=160, summary="", data=data)
    referee = table.world.bot.referee
    players.keep_designs(batch := Batch(), (await table.sitting()).game.creator, [old])
    await referee.commit(batch, None)
    assert "bought for 172 points" in await text(table, "red: /campaign buy design:Old")
