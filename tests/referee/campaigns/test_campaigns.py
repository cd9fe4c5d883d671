import pytest

pytestmark = pytest.mark.usefixtures("no_pictures")


@pytest.fixture
async def mustered(table):
    """A Full Thrust campaign, with one ship of each member in a game that has not started."""
    await table.do(
        "red: /campaign new name:Rim game:Full Thrust points:300\nblue: /campaign join\n"
        "red: /campaign buy design:Harrier name:Ajax\nblue: /campaign buy design:Harrier name:Hector\n"
        "red: /game new scenario:first-contact\nred: /gm appoint user:@gm\nblue: /game join\n"
        "red: /campaign field ship:Ajax\nblue: /campaign field ship:Hector"
    )
    return table


async def roster(table, user):
    return (await table.do(f"{user}: /campaign roster")).text


async def test_a_destroyed_ship_is_lost_and_the_winner_is_paid_double(mustered):
    await mustered.do("red: /game start\ngm: /gm damage unit:Hector points:99")
    await mustered.play_out()
    assert "in Rim\n**Lost**: 1 ship, 135 points\n-# Hector" in await roster(mustered, "blue")
    assert (await roster(mustered, "blue")).startswith(f"**{300 - 135 + 30} points**")
    assert (await roster(mustered, "red")).startswith(f"**{300 - 135 + 60} points**")
    assert "destroyed" in (await mustered.do("red: /campaign history ship:hector")).files[0].alt


async def test_damage_carries_over_until_it_is_paid_for(mustered):
    await mustered.do("red: /game start\ngm: /gm damage unit:Ajax points:2\nblue: /game resign")
    again = "red: /game new scenario:first-contact\nred: /campaign field ship:Ajax\nblue: /game join\nblue: /game start"
    assert "Ajax: hull 11/13" in (await mustered.do(f"{again}\nred: /game status")).text
    assert "is in the battle" in await mustered.refused("red: /campaign repair ship:Ajax")
    await mustered.do("mod: /game end\nred: /campaign repair ship:Ajax")
    assert "Ajax: hull 13/13" in (await mustered.do(f"{again}\nred: /game status")).text


@pytest.mark.parametrize("step", ["red: /fleet remove ship:Ajax", "red: /game end"])
async def test_a_ship_that_does_not_fight_comes_back_as_it_went(mustered, step):
    assert "remove` them first" in await mustered.refused("red: /game leave")
    await mustered.do(step)
    assert "0 battles): fit" in await roster(mustered, "red")


async def test_a_result_is_unbooked_only_while_nothing_is_built_on_it(mustered):
    await mustered.do("red: /game start\nblue: /game resign\nred: /campaign buy design:Harrier")
    assert "165 points** to spend in Rim\n- Hector (Harrier, 135 points, 0 battles)" in await roster(
        mustered, "blue"
    )
    await mustered.do("blue: /campaign buy design:Harrier\nblue: /game undo\nred: click Agree")
    assert "in battle" in await roster(mustered, "red")
    await mustered.do("blue: /game resign\nblue: /campaign scrap ship:Hector\nblue: click Confirm")
    assert "stands" in await mustered.refused("blue: /game undo")


async def test_only_a_member_uses_a_roster_and_only_their_own(mustered):
    assert "not in Rim" in await mustered.refused("green: /campaign buy design:Harrier")
    assert "no ship on your roster" in await mustered.refused("blue: /campaign scrap ship:Ajax")
    assert "has had a ship" in await mustered.refused("blue: /campaign buy design:Harrier name:hector")


async def test_outside_ships_and_other_games_are_kept_out(mustered):
    await mustered.do(
        "red: /campaign buy design:Harrier name:Nestor\nchannel other\nred: /game new scenario:sfb-duel"
    )
    assert "campaign of Full Thrust" in await mustered.refused("red: /campaign field ship:Nestor")
    await mustered.do("red: /game end\nred: /game new scenario:full-thrust\nred: /fleet add design:Harrier")
    assert "outside the campaign" in await mustered.refused("red: /campaign field ship:Nestor")
