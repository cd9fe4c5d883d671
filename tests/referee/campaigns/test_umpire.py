"""The umpire's acts, with and without a star map, and the faults that needed one."""

import pytest

from tests.referee.campaigns.test_star_maps import BATTLE, NEW, started, to_contact

pytestmark = pytest.mark.usefixtures("no_pictures")

LEFT = 1000 - 135
MUSTER = """red: /game new scenario:first-contact
blue: /game join
red: /campaign field ship:Ajax
blue: /campaign field ship:Hector"""
FIGHT = f"{MUSTER}\nred: /game start"


@pytest.fixture
async def rim(table):
    await table.do("""red: /campaign new name:Rim game:Full Thrust
        blue: /campaign join
        red: /umpire appoint user:@judge
        red: /campaign buy design:Harrier name:Ajax
        blue: /campaign buy design:Harrier name:Hector""")
    return table


async def roster(table, user):
    return (await table.do(f"{user}: /campaign roster")).text


async def points(table, user):
    return int((await roster(table, user)).split("**")[1].split()[0])


@pytest.mark.parametrize(
    "act",
    [
        "points points:5 user:@red",
        "ship user:@red design:Maul",
        "remove user:@blue",
        "enrolment open:False",
        "void",
    ],
)
async def test_only_the_umpire_acts(rim, act):
    assert "Only the umpire" in await rim.refused(f"red: /umpire {act}")


async def test_a_fine_does_not_tell_a_treasury_and_is_heard_where_the_campaign_was_founded(rim):
    said = await rim.do("channel corner\njudge: /umpire points user:@blue points:-5000 reason:Late")
    assert said.public.text.count("up to 5000 points") == 2
    assert str(LEFT) not in said.text
    await rim.do("judge: /umpire points user:@blue points:40")
    assert await points(rim, "blue") == 40


async def test_closed_enrolment_admits_only_whom_the_umpire_names(rim):
    await rim.do("judge: /umpire enrolment open:False")
    assert "is closed" in await rim.refused("green: /campaign join")
    await rim.do("judge: /umpire enrolment user:@green\ngreen: /campaign join")
    assert "is closed" in await rim.refused("pal: /campaign join")


async def test_a_removed_member_stays_out_until_let_in_with_what_they_had(rim):
    await rim.do("judge: /umpire remove user:@blue")
    for command in ("join", "roster", "buy design:Harrier"):
        assert "have been removed" in await rim.refused(f"blue: /campaign {command}")
    assert "blue" not in (await rim.do("red: /campaign standings")).text
    await rim.do("judge: /umpire enrolment user:@blue\nblue: /campaign join")
    assert (await points(rim, "blue"), "Hector" in await roster(rim, "blue")) == (LEFT, True)


async def test_the_umpire_edits_a_roster_without_seeing_it(rim):
    said = await rim.do("judge: /umpire ship user:@blue design:Maul ship:Hector")
    assert "Hector 2" not in said.text
    await rim.do("judge: /umpire ship user:@blue change:damage ship:hector boxes:5")
    await rim.do("judge: /umpire ship user:@blue change:repair ship:Hector boxes:2")
    assert "3 hull lost (repair 6 points)" in await roster(rim, "blue")
    assert "no ship called" in await rim.refused("judge: /umpire ship user:@blue change:repair ship:Hec")
    await rim.do("judge: /umpire ship user:@blue change:remove ship:Hector 2\njudge: click Confirm")
    assert "Hector 2. Removed by the umpire" in await roster(rim, "blue")


async def test_the_umpire_is_game_master_of_every_battle(rim):
    await rim.do(f"{FIGHT}\njudge: /gm damage unit:Ajax points:2")
    assert "Ajax: hull 11/13" in (await rim.do("red: /game status")).text
    assert "being fought" in (await rim.do("judge: /umpire battles")).text


async def test_an_umpire_who_is_in_the_battle_needs_consent(rim):
    said = await rim.do(f"judge: /umpire appoint user:@red\n{FIGHT}\nred: /gm damage unit:Hector points:2")
    assert "needs the consent" in said.text


async def test_voiding_takes_back_what_was_paid_and_approving_pays_it_again(rim):
    await rim.do(f"{FIGHT}\njudge: /gm set unit:Hector what:side value:Red")
    await rim.do("red: /campaign scrap ship:Hector\nred: click Confirm")
    assert await points(rim, "red") == LEFT + 200 + 67
    await rim.do("judge: /umpire void battle:1")
    assert (await points(rim, "red"), await points(rim, "blue")) == (LEFT, LEFT)
    assert "0 battles" in await roster(rim, "red")
    await rim.do("judge: /umpire approve battle:1")
    assert (await points(rim, "red"), "- Hector" in await roster(rim, "red")) == (LEFT + 200, True)
    await rim.do("judge: /umpire void battle:1 restore:True\njudge: click Confirm")
    assert ["- Hector" in await roster(rim, user) for user in ("red", "blue")] == [False, True]
    assert "put back" in await rim.refused("judge: /umpire approve battle:1")


async def test_resigning_to_each_other_pays_once(rim):
    for loser in ("blue", "red", "blue"):
        said = await rim.do(f"{FIGHT}\n{loser}: /game resign")
    assert "wait for the umpire" in said.text
    assert (await points(rim, "red"), await points(rim, "blue")) == (LEFT + 200, LEFT)


async def test_a_battle_waits_for_a_rival_member_to_field_or_to_start_it(rim):
    await rim.do("red: /game new scenario:first-contact\nblue: /game join\nred: /campaign field ship:Ajax")
    assert "must first `/campaign field`" in await rim.refused("red: /game start")
    assert "begins" in (await rim.do("blue: /game start")).text


@pytest.mark.parametrize(
    ("before", "answer"), [("battles", "with 0 points"), ("remove user:@blue", "been removed")]
)
async def test_deleting_ones_data_is_no_fresh_start(rim, before, answer):
    await rim.do(f"judge: /umpire {before}\nblue: /privacy delete\nblue: click Confirm")
    assert answer in (await rim.attempt("blue: /campaign join")).text
    assert "with 1000 points" in (await rim.do("green: /campaign join")).text


async def test_deleting_ones_data_does_not_forget_whose_secrets_one_has_seen(rim):
    await rim.do(f"{FIGHT}\nblue: /privacy delete\nblue: click Confirm\nred: /game substitute")
    assert "No seat is open to you" in await rim.refused("blue: /game substitute")
    await rim.do("green: /game substitute")


async def test_a_design_is_bought_once_the_umpire_has_approved_it(rim):
    await rim.do(
        "judge: /umpire enrolment designs:approved\nblue: /fleet refit design:Harrier mass:60 name:Mine"
    )
    assert "approval" in await rim.refused("blue: /campaign buy design:Mine")
    await rim.do("blue: click Show it to the umpire\nblue: /campaign buy design:Kestrel")
    assert "Only the umpire" in await rim.refused("blue: click Approve")
    await rim.do("judge: /umpire approve design:mine\nblue: /campaign buy design:Mine")
    await rim.do("judge: /umpire void design:Mine")
    assert "approval" in await rim.refused("blue: /campaign buy design:Mine")


async def test_the_umpire_runs_a_star_map_from_any_channel(table):
    await to_contact(await started(table))
    await table.do(f"red: /umpire appoint user:@judge\nchannel {BATTLE}")
    assert "Aquila against Bootes" in (await table.do("judge: /umpire battles")).text.replace(
        "Bootes against Aquila", "Aquila against Bootes"
    )
    await table.do("red: /ready\nblue: /ready\njudge: /gm damage unit:Raven 2 points:1\nchannel table")
    before = (await table.sitting()).state.sides["Bootes"].treasury
    await table.do("channel corner\njudge: /umpire points user:@blue points:7\nchannel table")
    assert (await table.sitting()).state.sides["Bootes"].treasury == before + 7
    assert "It is called off" in (await table.do("judge: /umpire void system:Dray")).text
    await table.do("judge: /umpire ship user:@blue design:Maul ship:Gift")
    assert "Gift" in await roster(table, "blue")
    await table.do("judge: /umpire ship side:Bootes change:remove ship:Gift\njudge: click Confirm")
    assert "Gift" not in await roster(table, "blue")
    await table.do("judge: /umpire remove user:@green\njudge: click Confirm")
    assert (await table.sitting()).state.playing == ["Aquila", "Bootes"]
    await table.do("red: /ready\nblue: /ready\nred: /game substitute")
    assert "been removed" in await table.refused("green: /game substitute")


async def test_a_star_maps_enrolment_closes_its_lobby(table):
    await table.do(f"{NEW}map:trefoil\nblue: /campaign join\nred: /umpire enrolment open:False")
    assert "is closed" in await table.refused("green: click Join")
    await table.do("red: /umpire remove user:@blue")
    assert list((await table.sitting()).game.players.values()) == ["Aquila"]


async def test_a_fleet_and_its_ships_are_named_by_a_form(table):
    await started(table)
    await table.do("red: /orders\nred: choose Home Fleet\nred: click Rename")
    await table.do("red: submit 1. Home Fleet = Road to Ruin; 2. Raven = Rook, the Bold")
    names = {unit.name for unit in (await table.sitting()).state.units.values() if unit.side == "Aquila"}
    assert names >= {"Road to Ruin", "Rook, the Bold", "Wren"}


@pytest.mark.parametrize(
    "guess",
    [
        "/gm move unit:Bootes: Ninth Fleet to:Dray",
        "/umpire ship side:Bootes change:repair ship:Large decoy",
        "/umpire ship side:Bootes change:remove ship:Large decoy\nred: click Confirm",
    ],
)
async def test_an_umpire_who_plays_on_a_map_cannot_try_names_in_private(table, guess):
    await started(table)
    assert "that is not there" in (await table.do(f"red: {guess}")).text


async def test_nor_can_an_umpire_who_is_a_member_without_a_map(rim):
    await rim.do("judge: /umpire appoint user:@red")
    assert "no ship called" in await rim.refused("red: /umpire ship user:@red change:repair ship:Maul")
    assert "that is not there" in (await rim.do("red: /umpire ship user:@blue change:repair ship:Maul")).text
