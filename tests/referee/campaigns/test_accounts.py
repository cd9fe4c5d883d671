"""Nothing is minted without a rival or the umpire, and nothing is lost unasked."""

from dataclasses import replace

import pytest

from bot.games.registry import RULESETS

pytestmark = pytest.mark.usefixtures("no_pictures")

LEFT = 1000 - 135
PATROL = """game = "fullthrust"
title = "Patrol"
briefing = "Routine."
options = {turns = 1}
sides = [{name = "Red", ships = [{design = "Kestrel"}]}, {name = "Blue", ships = [{design = "Kestrel"}]}]
"""
ALONE = "blue: /game new {}\nblue: /campaign field ship:Tiny\nblue: /game computer\nblue: /game start"
OWN_MASTER = ALONE.format("scenario:first-contact options:turns=1") + "\nblue: /gm appoint user:@blue"
RIVALS = """red: /campaign join
red: /campaign buy design:Maul name:Hunter
red: /game new scenario:first-contact
blue: /game join
red: /campaign field ship:Hunter
blue: /campaign field ship:Tiny
red: /game start
red: /gm appoint user:@gm
blue: click Agree"""
WRECK = """gm: /gm damage unit:Tiny system:drive
gm: /gm damage unit:Tiny system:drive
gm: /gm damage unit:Tiny system:ftl
gm: /gm move unit:Tiny speed:0"""
BOTH = "red: /ready\nblue: /ready"


@pytest.fixture
async def rim(table):
    await table.do("umpire: /campaign new name:Rim game:Full Thrust\nblue: /campaign join")
    await table.do("blue: /campaign buy design:Harrier name:Tiny")
    return table


async def roster(table, user="blue"):
    return (await table.do(f"{user}: /campaign roster")).text


async def test_a_members_own_game_master_wins_nothing_until_the_umpire_approves(rim):
    await rim.do(f"{OWN_MASTER}\nblue: /gm set unit:Tempest what:side value:Red")
    await rim.do("blue: /gm add name:Freebie at:30,10 design:Rookery side:Red")
    await rim.do("blue: /gm set unit:Raider what:side value:Red")
    assert (await rim.sitting()).game.stage == "over"
    assert (
        f"**{LEFT} points** to spend in Rim\n- Tiny (Harrier, 135 points, 0 battles): fit\nWhat"
        in await roster(rim)
    )
    assert "blue: won 0 of 1" in (await rim.do("umpire: /campaign standings")).text
    assert "Only the umpire" in await rim.refused("blue: /umpire approve")
    assert "Only the umpire" in await rim.refused("blue: /umpire appoint user:@blue")
    assert "200 points to" in (await rim.do("restart\numpire: /umpire approve")).public.text
    after = await roster(rim)
    assert [part in after for part in (f"**{LEFT + 200} ", "1 battle", "Tempest", "Freebie")] == [
        True,
        True,
        True,
        False,
    ]
    assert "No battle is waiting" in await rim.refused("umpire: /umpire approve")
    assert "umpire has ruled" in await rim.refused("blue: /game undo")


async def test_battles_with_no_rival_pay_only_as_the_umpire_rules(rim, tmp_path):
    (tmp_path / "patrol.toml").write_text(PATROL)
    for _ in range(2):
        await rim.do(ALONE.format("file:@patrol.toml"))
        assert "wait for the umpire" in (await rim.play_out()).public.text
    assert "waiting for the umpire" in await rim.refused("umpire: /campaign end")
    await rim.do("umpire: /umpire appoint user:@judge")
    assert "1 (Patrol) or 2 (Patrol)" in await rim.refused("judge: /umpire void")
    assert "Battle 3 is not" in await rim.refused("judge: /umpire void battle:3")
    await rim.do("judge: /umpire void battle:1\njudge: /umpire void")
    assert (await roster(rim)).startswith(f"**{LEFT} points**")
    await rim.do("judge: /umpire approve battle:2")
    assert not (await roster(rim)).startswith(f"**{LEFT} points**")


async def test_a_correction_that_only_a_substitute_agreed_to_waits_for_the_umpire(rim):
    await rim.do(f"{RIVALS}\nred: /game substitute\npal: /game substitute\ngm: /gm damage unit:Tiny points:1")
    assert "without a rival member's consent" in (await rim.do("pal: /game resign")).public.text
    assert (await roster(rim)).startswith(f"**{LEFT} points**")


@pytest.mark.parametrize("ender", ["blue", "mod"])
async def test_ending_a_battle_with_no_rival_erases_nothing(rim, ender):
    await rim.do(f"{OWN_MASTER}\nblue: /gm damage unit:Tiny points:3\n{ender}: /game end")
    assert (
        f"**{LEFT} points** to spend in Rim\n- Tiny (Harrier, 135 points, 0 battles): 3 hull"
        in await roster(rim)
    )


@pytest.mark.parametrize("step", ["/gm repair unit:Tiny points:3", "/game undo", "/gm rollback"])
async def test_nobody_mends_their_own_ship_unwatched(rim, step):
    await rim.do(f"{OWN_MASTER}\nblue: /gm damage unit:Tiny points:3")
    before = await rim.state()
    assert "take back harm to Tiny" in await rim.refused(f"blue: {step}")
    assert await rim.state() == before
    await rim.do("blue: /gm appoint user:@umpire\numpire: /gm repair unit:Tiny points:3")


@pytest.mark.parametrize(
    ("ending", "condition"),
    [
        ("blue: /game end\nred: click Agree", "fit"),
        ("blue: /ready\nwait 49h\nblue: /ready\nwait 49h\nblue: /game end", " hull"),
    ],
    ids=["agreed", "the rival has gone quiet"],
)
async def test_only_rivals_who_agree_call_a_battle_off(rim, ending, condition):
    await rim.do(f"{RIVALS}\ngm: /gm damage unit:Tiny points:3\n{ending}")
    assert condition in await roster(rim)


async def test_resigning_says_what_it_will_cost_and_saves_no_wreck(rim):
    [asked] = (await rim.do(f"{RIVALS}\n{WRECK}\nblue: /game resign")).to("blue")[-1:]
    assert ("**Tiny will be" in asked.text, asked.buttons) == (True, ["Confirm"])
    assert (await rim.sitting()).game.stage == "playing"
    await rim.do("restart\nblue: click Confirm")
    assert "- Tiny" not in await roster(rim)


async def test_orders_that_are_in_resolve_before_a_resignation(rim):
    place = "gm: /gm move unit:Tiny to:36,24 speed:0\ngm: /gm move unit:Hunter to:30,24 facing:3 speed:0"
    await rim.do(f"{RIVALS}\n{place}\n{BOTH}\nred: /ready")
    assert "resolve first" in (await rim.do("blue: /game resign")).text
    assert "**Turn 1 of 10: fire**" in (await rim.do("blue: click Confirm")).public.text
    assert (await rim.sitting()).game.stage == "over"
    assert ": fit" not in await roster(rim)


async def test_a_confirm_is_only_for_the_cost_that_was_shown(rim):
    assert "Tiny" not in (await rim.do(f"{RIVALS}\nred: /ready\nblue: /game resign"))[-1].text
    await rim.do(WRECK)
    assert "**Tiny will be" in (await rim.do("blue: click Confirm")).text
    assert (await rim.sitting()).game.stage == "playing"


async def test_scrap_takes_a_whole_name_and_a_confirm(rim):
    await rim.do("blue: /campaign buy design:Harrier\nblue: /campaign buy design:Harrier")
    assert "name it in full" in await rim.refused("blue: /campaign scrap ship:Tin")
    assert "for 67 points?" in (await rim.do("blue: /campaign scrap ship:Harrier")).text
    assert "- Harrier (" in await roster(rim)
    await rim.do("blue: /campaign scrap ship:Harrier\nblue: click Confirm")
    assert "old" in await rim.refused("blue: click Confirm")
    assert "no longer on your roster" in await rim.refused("blue: /campaign scrap ship:Harrier")
    left = await roster(rim)
    assert (left.startswith(f"**{1000 - 3 * 135 + 67} "), "- Harrier 2" in left) == (True, True)


STRAND = "\n".join(f"blue: /gm damage unit:Tiny system:{system}" for system in ("drive", "drive", "ftl"))
RED_IS_REPLACED = "red: /game substitute\npal: /game substitute"


@pytest.mark.parametrize(
    "escape",
    [
        "blue: /game end",
        "channel other\nblue: /game end game:1",
        "blue: /gm appoint user:@pal\npal: /game end",
        "blue: /game substitute\nmod: /game substitute\nmod: /game end",
        "blue: /gm remove unit:Tiny",
        "blue: /gm remove unit:Raider\nblue: /gm remove unit:Tempest",
    ],
)
async def test_a_wreck_is_not_brought_home_without_a_rival_members_consent(rim, escape):
    *steps, last = escape.splitlines()
    await rim.do("\n".join([OWN_MASTER, STRAND, *steps]))
    assert "Tiny" in await rim.refused(last)
    assert "in battle" in await roster(rim)


async def test_a_moderator_who_has_not_played_ends_a_battle_with_a_wreck_in_it(rim):
    await rim.do(f"{OWN_MASTER}\n{STRAND}\nmod: /game end")
    assert "2 systems" in await roster(rim)


async def test_ending_is_no_way_out_of_the_computers_fire(rim):
    assert "fire orders" in (await rim.do(ALONE.format("scenario:first-contact") + "\nblue: /ready")).text
    assert "half fought" in await rim.refused("blue: /game end")
    assert "damage and losses" in (await rim.do("blue: /ready\nblue: /game end")).public.text


@pytest.mark.parametrize("ending", ["blue: /game end\npal: click Agree", "gm: /game end"])
async def test_a_substitute_cannot_agree_to_erase_damage(rim, ending):
    await rim.do(f"{RIVALS}\ngm: /gm damage unit:Tiny points:3\n{RED_IS_REPLACED}\n{ending}")
    assert "3 hull" in await roster(rim)


async def test_no_correction_harms_an_absent_members_ship(rim):
    await rim.do(f"{RIVALS}\n{RED_IS_REPLACED}")
    assert "Hunter, whose owner is not here" in await rim.refused("gm: /gm damage unit:Hunter points:99")


async def test_a_prize_that_nobody_paid_for_is_no_members_gift(rim):
    await rim.do("red: /campaign join\nblue: /game new scenario:first-contact\nblue: /gm appoint user:@gm")
    await rim.do("red: /game join\nblue: /campaign field ship:Tiny\nred: /game start")
    said = await rim.do("gm: /gm set unit:Tempest what:side value:Red\nred: /game resign")
    assert "a prize was on no roster" in said.public.text
    assert "Tempest" not in await roster(rim)
    await rim.do("umpire: /umpire approve")
    assert "Tempest" in await roster(rim)


@pytest.mark.parametrize(
    ("scenario", "waits"), [("file:@patrol.toml", True), ("scenario:first-contact", False)]
)
async def test_a_prize_from_a_members_own_scenario_waits_for_the_umpire(
    rim, tmp_path, monkeypatch, scenario, waits
):
    (tmp_path / "patrol.toml").write_text(PATROL)
    rules = RULESETS["fullthrust"]
    veterans = rules.veterans
    monkeypatch.setattr(rules, "veterans", lambda state: [replace(v, held_by="Red") for v in veterans(state)])
    await rim.do(f"red: /campaign join\nblue: /game new {scenario}\nred: /game join")
    said = await rim.do("blue: /campaign field ship:Tiny\nred: /game start\nred: /game resign")
    assert ("wait for the umpire" in said.public.text) == waits
