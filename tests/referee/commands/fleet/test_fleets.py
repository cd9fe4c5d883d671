import json
import re

import pytest

from bot.games.registry import RULESETS

NEW = "red: /game new scenario:full-thrust"


def ship(name, mass=10):
    return {
        "name": name,
        "mass": mass,
        "hull": {"points": 3, "rows": 4, "stealth": "0", "streamlining": "none"},
        "systems": [{"name": "drive", "thrust": 4}, {"name": "fireControl"}],
        "weapons": [{"name": "beam", "class": 1, "leftArc": "F", "numArcs": 6}],
    }


@pytest.fixture
def file(tmp_path):
    def write(document):
        (tmp_path / "ships.json").write_text(json.dumps(document))
        return "file:@ships.json"

    return write


async def fleet(table, user="red"):
    return await table.complete(user, "fleet remove", "ship", "")


async def test_one_fleet_joins_the_game_and_several_are_only_kept(table, file):
    fleets = [
        {"name": "Home", "ships": [ship("Kra'Vak"), ship("Wasp")]},
        {"name": "Away", "ships": [ship("Wasp", 12)]},
    ]
    said = await table.do(f"{NEW}\nred: /fleet import {file(fleets)}")
    assert "Wasp 2: MASS 12" in said.text
    assert await fleet(table) == []
    await table.do(f"red: /fleet import {file(fleets)} ship:kra’vak\nblue: /game join")
    await table.do(f"blue: /fleet import {file(fleets)} ship:away")
    assert (await fleet(table), await fleet(table, "blue")) == (["Kra'Vak"], ["Wasp"])
    assert "Wasp: MASS 10" in said.text


async def test_designs_are_kept_for_their_owner_across_games_until_forgotten(table, file):
    await table.do(
        f"channel dm\nred: /fleet import {file(ship('Wasp'))}\nrestart\nchannel table\n{NEW}\nblue: /game join"
    )
    await table.do("red: /fleet add design:wasp name:Sting")
    assert "no design" in await table.refused("blue: /fleet add design:Wasp")
    assert "Wasp" in (await table.do("red: /fleet forget\nred: /fleet list")).text
    await table.do("red: click Confirm")
    assert "no design" in await table.refused("red: /fleet add design:Wasp")
    assert await fleet(table) == ["Sting"]


async def test_an_import_replaces_a_design_only_when_that_is_confirmed(table, file):
    async def kept():
        return re.findall(r"- (.*): MASS (\d+)", (await table.do("red: /fleet list")).text)

    for _ in range(2):
        assert not (await table.do(f"red: /fleet import {file(ship('Wasp'))}"))[0].buttons
    for _ in range(2):
        assert (await table.do(f"red: /fleet import {file(ship('WASP', 12))}"))[0].buttons == ["Confirm"]
    assert await kept() == [("Wasp", "10"), ("WASP 2", "12")]
    await table.do("restart\nred: click Confirm")
    assert await kept() == [("WASP", "12")]
    assert "old" in await table.refused("red: click Confirm")


async def test_a_refit_does_not_overwrite_a_design_unasked(table):
    await table.do("red: /fleet refit design:Kestrel mass:60 add:4 armour, screen name:Mine")
    [asked] = await table.do("red: /fleet refit design:Harrier name:Mine")
    assert (asked.to, asked.buttons) == ("red", ["Confirm"])
    assert "already have Mine (MASS 60" in asked.text
    assert "Mine: MASS 60" in (await table.do("red: /fleet list")).text
    listed = (await table.do("red: click Confirm\nred: /fleet list"))[-1].text
    assert ("Mine: MASS 60" in listed, "Mine: MASS" in listed, "Mine 2" in listed) == (False, True, False)


async def test_a_design_is_deleted_by_its_whole_name_and_a_confirm(table, file):
    await table.do(f"red: /fleet import {file(ship('Wasp'))}")
    assert "name it in full" in await table.refused("red: /fleet forget design:Wa")
    await table.do("red: /fleet forget design:wasp")
    assert await table.complete("red", "fleet forget", "design", "") == ["Wasp"]
    await table.do("red: click Confirm")
    assert await table.complete("red", "fleet forget", "design", "") == []


async def test_no_other_games_designs_are_offered(table):
    await table.do(
        "red: /campaign new name:Rim game:Star Fleet Battles\nred: /game new scenario:convoy-attack"
    )
    for command, game in [
        ("fleet add", "acta"),
        ("campaign buy", "starfleet"),
        ("fleet refit", "fullthrust"),
    ]:
        own = set(RULESETS[game].stock)
        offered = await table.complete("red", command, "design", "")
        assert offered
        assert set(offered) <= own
        refusal = await table.refused(f"red: /{command} design:zzzz")
        assert set(re.split(", | or ", refusal.partition("Choose ")[2])[:-1]) <= own


async def test_designs_that_do_not_fit_the_game_are_still_kept(table, file):
    said = await table.do(f"{NEW} options:points=10\nred: /fleet import {file(ship('Wasp'))}")
    assert "not added to this game" in said.text
    assert "Wasp" in await table.complete("red", "fleet add", "design", "wa")


async def test_two_hundred_ships_are_read_and_more_are_refused(table, file):
    ships = [ship(f"Ship {number}") for number in range(201)]
    assert "200" in await table.refused(f"red: /fleet import {file({'name': 'Horde', 'ships': ships})}")
    said = await table.do(f"red: /fleet import {file({'name': 'Horde', 'ships': ships[:200]})}")
    assert said.text.count("MASS 10") == 200


async def test_a_file_over_2_mb_is_refused(table, file):
    assert "2 MB" in await table.refused(f"red: /fleet import {file(ship('Wasp') | {'notes': 'x' * 2**21})}")
