"""Five ships in one command."""

import json

import pytest

from bot.referee.commands.fleet.saved_fleets import listed

pytestmark = pytest.mark.usefixtures("no_pictures")

NEW = "red: /game new scenario:full-thrust"
FIVE = "red: /fleet add design:Hourglass, 4 x Harrier name:Flag, Ash, Birch, Cedar, Deal"
NAMES = ["Flag", "Ash", "Birch", "Cedar", "Deal"]


async def ships(table, channel="table", seat="Red"):
    return [(ship.name, ship.design.name) for ship in (await table.sitting(channel)).state.ships_of(seat)]


async def test_a_list_adds_five_ships_and_a_saved_fleet_brings_them_again(table):
    await table.do(f"{NEW}\n{FIVE}\nred: /fleet save name:Home Fleet\nrestart\nchannel next\n{NEW}")
    assert "Home Fleet" in await table.complete("red", "fleet add", "design", "home")
    await table.do("red: /fleet add design:home fleet")
    expected = list(zip(NAMES, ["Hourglass", *["Harrier"] * 4], strict=True))
    assert await ships(table, "next") == await ships(table) == expected


@pytest.mark.parametrize(
    "typed", ["2 Harrier", "2x harrier", "2 Harriers", "Harrier x2", "harr and Harrier,"]
)
async def test_a_list_as_people_type_it(table, typed):
    await table.do(f"{NEW}\nred: /fleet add design:{typed}")
    assert [design for _, design in await ships(table)] == ["Harrier"] * 2


def test_a_name_with_a_comma_stays_whole():
    assert listed("Ash, Sword and Shield, Oak, Jr", ["sword and shield", "Oak, Jr"]) == [
        *("Ash", "Sword and Shield", "Oak, Jr")
    ]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("Harrier, Nonesuch", "no design called"),
        ("9999 Harrier", "1 to"),
        ("0 Harrier", "1 to"),
        ("3 Harrier name:Ash, Birch", "as many names"),
        ("20 Hourglass", "points"),
    ],
)
async def test_a_list_is_added_whole_or_not_at_all(table, given, why):
    await table.do(f"{NEW} options:points=1000")
    assert why in await table.refused(f"red: /fleet add design:{given}")
    assert await ships(table) == []


async def test_autocomplete_goes_on_with_a_list(table):
    await table.do(NEW)
    assert "Hourglass, 2 Harrier" in await table.complete("red", "fleet add", "design", "Hourglass, 2 Harr")


@pytest.mark.parametrize("scenario", ["first-contact", "sfb-duel", "convoy-attack"])
async def test_a_fleet_of_any_game_is_saved_from_a_battle_under_way(table, scenario):
    new = f"red: /game new scenario:{scenario}"
    await table.do(f"{new}\nblue: /game join\nred: /game start\nred: /fleet save name:Mine")
    seat = (await table.sitting()).game.sides[0]
    await table.do(f"channel next\n{new}")
    assert "Added" in (await table.do("red: /fleet add design:Mine")).text
    assert await ships(table, "next", seat) == await ships(table, "table", seat)


async def test_a_fleet_is_replaced_or_deleted_only_with_a_confirm(table):
    await table.do(f"{NEW}\n{FIVE}\nred: /fleet save name:Home\nred: /fleet remove ship:Deal")
    assert "Replace" in (await table.do("red: /fleet save name:home")).text
    assert "5 ships" in (await table.do("red: /fleet list")).text.partition("saved fleets")[2]
    assert "4 ships" in (await table.do("red: click Confirm")).text
    [file] = (await table.do("red: /privacy export")).files
    assert json.loads(file.data)["fleets"][0]["ships"] == NAMES[:4]
    await table.do("red: /fleet forget design:Home\nred: click Confirm")
    assert "saved fleets" not in (await table.do("red: /fleet list")).text


async def test_erasing_a_person_takes_their_fleets(table):
    await table.do(f"{NEW}\n{FIVE}\nred: /fleet save name:Home\nred: /privacy delete\nred: click Confirm")
    assert not await table.world.bot.referee.db.rows("SELECT * FROM fleets")


@pytest.mark.parametrize("typed", ["all", "Flag, Ash, bir, Cedar and Deal", "Home"])
async def test_a_campaign_fields_five_ships_in_one_command(table, typed):
    await table.do(f"channel old\n{NEW}\n{FIVE}\nred: /fleet save name:Home\nchannel table")
    await table.do("red: /campaign new name:Rim game:Full Thrust")
    await table.do("\n".join(f"red: /campaign buy design:Harrier name:{name}" for name in NAMES))
    await table.do(NEW)
    await table.refused("red: /campaign field ship:Flag, Nonesuch")
    await table.do(f"red: /campaign field ship:{typed}")
    assert [name for name, _ in await ships(table)] == NAMES
    assert "no ship in port" in await table.refused("red: /campaign field ship:all")
