import json
import re
from unittest.mock import patch

import pytest

from bot.store.database import Batch

pytestmark = pytest.mark.usefixtures("no_pictures")

BOTH = "red: /ready\nblue: /ready"


async def test_undo_is_free_and_silent_until_something_is_revealed(battle):
    await battle.do(
        "red: /orders text:Valiant P1\nred: /orders text:Valiant S2\nblue: /orders text:Raider S1+1"
    )
    said = await battle.do("red: /game undo")
    assert not said.public
    assert "P1" in said.text
    assert "S1+1" in (await battle.do("blue: /orders")).text
    assert "P1" not in (await battle.do("red: /game undo")).text
    assert "nothing to undo" in await battle.refused("red: /game undo")


async def test_ready_can_be_taken_back(battle):
    await battle.do("red: /ready\nred: /game undo\nblue: /ready")
    assert (await battle.sitting()).game.due == ["Red"]


async def test_after_a_reveal_undo_needs_every_side(battle, stale_buttons):
    await battle.do("red: /orders text:Valiant P1\nblue: /orders text:Raider S1")
    drafts = await battle.state()
    await battle.do(BOTH)
    resolved = await battle.state()
    assert (await battle.do("red: /game undo")).public[0].pings == ["blue"]
    assert "not for you" in await battle.refused("red: click Agree")
    await battle.do("blue: click Refuse")
    assert await battle.state() == resolved
    assert "old" in await battle.refused("blue: click Agree")
    said = await battle.do("red: /game undo\nrestart\nblue: click Agree")
    assert "Rolled back" in said.public.text
    assert await battle.state() == drafts
    assert "agrees to undo" in (await battle.do("green: /game log turn:1")).text


async def test_a_request_lapses_when_the_game_moves_on(battle, stale_buttons):
    await battle.do(f"{BOTH}\nred: /game undo\n{BOTH}")
    assert "old" in await battle.refused("blue: click Agree")


async def test_dice_already_seen_are_never_dealt_again(battle):
    await battle.do(f"{BOTH}\n{BOTH}")
    used = (await battle.sitting()).game.seeds[0].counter
    await battle.do("red: /game undo\nblue: click Agree")
    assert (await battle.sitting()).game.seeds[0].counter == used > 0
    await battle.do(f"{BOTH}\nred: /game resign")
    assert (await battle.sitting()).game.seeds[0].counter > used
    assert "Verified" in (await battle.do("red: /game verify")).text


async def test_a_reopened_game_commits_to_a_new_seed(battle):
    ended = await battle.do(f"{BOTH}\nred: /game resign")
    revealed = re.search(r"seed was `(\w+)`", ended.text)[1]
    reopened = await battle.do("red: /game undo\nblue: click Agree")
    promised = re.search(r"SHA-256 is `(\w+)`", reopened.text)[1]
    assert (await battle.sitting()).game.seeds[-1].secret != revealed
    export = json.loads((await battle.do(f"{BOTH}\nblue: /game resign\nred: /game export")).files[-1].data)
    assert export["seeds"][1]["sha256"] == promised
    assert {roll["seed"] for roll in export["rolls"]} == {0, 1}
    assert "Verified" in (await battle.do("red: /game verify")).text


async def test_a_game_is_not_reopened_under_a_newer_one(battle):
    await battle.do("red: /game resign\nred: /game undo\nred: /game new scenario:full-thrust\nred: /game end")
    assert "newer one" in await battle.refused("blue: click Agree")


async def test_against_the_computer_undo_goes_back_to_the_persons_decision(table):
    await table.do(
        "red: /game new scenario:first-contact\nred: /game computer\nred: /game start\nred: /ready"
    )
    assert "Turn 1 of 10: movement orders" in (await table.do("red: /game undo"))[-1].text


async def test_a_neutral_game_master_acts_at_once_in_public(battle):
    assert "Only this game's game master" in await battle.refused("red: /gm damage unit:Tempest points:3")
    await battle.do("red: /gm appoint user:@gm\nblue: click Agree")
    before = await battle.state()
    assert "damage Tempest points: 3" in (await battle.do("gm: /gm damage unit:Tempest points:3")).public.text
    assert await battle.state() != before
    assert "as game master" in (await battle.do("green: /game log")).text
    await battle.do("gm: /gm rollback")
    assert await battle.state() == before
    assert "**Turn 1 of 10: movement**" in (await battle.do("gm: /gm advance")).text


async def test_a_game_master_who_plays_needs_consent_and_sees_no_secrets(battle):
    await battle.do("red: /gm appoint user:@red\nblue: click Agree\nblue: /orders text:Raider S1+3")
    before = await battle.state()
    assert "no ship" in (await battle.refused("red: /gm remove unit:Nobody")).lower()
    said = await battle.do("red: /gm move unit:Valiant to:30,30\nred: /gm advance\nred: /game export")
    assert await battle.state() == before
    assert "S1+3" not in said.text
    await battle.do("red: /gm move unit:Valiant to:30,30\nblue: click Agree")
    assert await battle.state() != before


async def test_a_player_ends_a_game_only_by_consent(battle):
    await battle.do("red: /game end")
    assert (await battle.sitting()).game.stage == "playing"
    assert "no result" in (await battle.do("blue: click Agree")).text


async def test_a_moderator_ends_a_game_whose_state_will_not_load(battle):
    batch = Batch()
    batch.add("UPDATE games SET state = '{'")
    await battle.world.bot.referee.commit(batch, None)
    assert "is over" in (await battle.do("mod: /game end")).text
    await battle.do("red: /game new scenario:first-contact")


async def test_the_log_marks_what_an_undo_cancelled_and_nothing_else(battle, tmp_path):
    await battle.do(
        f"{BOTH}\n{BOTH}\nred: /game undo\nblue: click Refuse\nred: /game undo\nblue: click Agree"
    )
    await battle.do(f"{BOTH}\nred: /game resign")
    (tmp_path / "game.json").write_bytes((await battle.do("red: /game export")).files[0].data)
    for place in ("channel table", "channel copy\nred: /game import file:@game.json"):
        said = await battle.do(f"{place}\ngreen: /game log turn:1\ngreen: /game log turn:2")
        lines = said.to("green").text.splitlines()
        marks = [("cancelled by undo" in line) for line in lines if "Turn 1 of 10: fire" in line]
        assert marks == [True, False]
        standing = [line for line in lines if re.search("Turn 1 of 10: movement|to undo the last", line)]
        assert (len(standing), any("cancelled" in line for line in standing)) == (5, False)


@pytest.mark.parametrize("look", ["/game log", "/game export"])
async def test_a_game_whose_secrets_anyone_was_shown_stays_finished(battle, look):
    await battle.do(f"{BOTH}\nred: /game resign\nred: /game undo")
    assert "stays finished" in (await battle.do(f"green: {look}\nrestart")).text
    assert "stays finished" in await battle.refused("blue: click Agree")
    assert "stays finished" in await battle.refused("red: /game undo")


@pytest.mark.parametrize("rock", ["1519", "1914"])
async def test_nothing_else_shows_a_finished_games_secrets(table, rock):
    await table.do(f"red: /game new scenario:wanderer-caravan\nred: /orders text:Old Mother enter {rock}")
    await table.do("blue: /game join\nred: /game start\nblue: /game resign")
    looks = ["/map", "/ship name:Old Mother", "/game status", "/game replay", "/game verify", "/fleet list"]
    with patch("bot.referee.commands.battle.archive.animate", lambda scenes: repr(scenes).encode()):
        said = await table.do("\n".join(f"blue: {look}" for look in looks))
    every_rock = "(1310, 1519, 1914 and 1 more)"  # the same, wherever it hides
    assert every_rock in said.text
    assert rock not in said.text.replace(every_rock, "") + "".join(file.data.decode() for file in said.files)
    assert (await table.sitting()).game.sealed


async def test_working_keeps_a_sides_secret_until_the_log_has_been_opened(battle):
    await battle.do(f"{BOTH}\n{BOTH}\nred: /game resign")
    batch = Batch()
    batch.add("UPDATE events SET audience = 'Red' WHERE working")
    await battle.world.bot.referee.commit(batch, None)
    assert "Red only" not in (await battle.do("blue: click Working")).text
    assert "Red only" in (await battle.do("blue: /game log\nblue: click Working"))[-1].text


async def test_a_game_whose_seed_gives_away_a_hiding_place_stays_finished(table):
    await table.do("red: /game new scenario:wanderer-caravan\nblue: /game join\nred: /game start")
    await table.do("blue: /game resign")
    assert "its seed has been posted" in await table.refused("blue: /game undo")


async def test_a_game_that_ended_before_looks_were_recorded_stays_finished(battle):
    await battle.do("red: /game resign")
    batch = Batch()
    batch.add("UPDATE games SET record = json_remove(record, '$.sealed')")
    await battle.world.bot.referee.commit(batch, None)
    assert "stays finished" in await battle.refused("red: /game undo")
