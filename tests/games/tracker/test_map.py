import json

import pytest


async def drawn(table, user):
    return json.loads((await table.do(f"{user}: /map")).files[0].data)


async def test_rounds_bobbles_and_mad_totals_are_on_the_map_and_secrets_are_not(table, no_pictures):
    await table.do(
        """red: /tracker place ship:Eiger at:1520 facing:A
        red: /tracker place ship:Doom at:1620 facing:B
        red: /tracker place ship:Hood at:1720 facing:B
        red: /fire ship:Eiger weapon:MNA reserve:3
        red: /mad charge ship:Doom dice:5
        red: /bobbler self ship:Hood turns:3"""
    )
    own, other = [
        {t["name"]: t["note"] for t in (await drawn(table, user))["tokens"]} for user in ("red", "blue")
    ]
    assert own == {
        "Eiger": "",
        "Doom": "M.A.D. 5/12",
        "Hood": "bobbled 3",
        "Eiger round": "warhead 12, 0 flown",
    }
    assert other == own | {"Hood": "", "Eiger round": "0 flown"}
    await table.do(
        "red: /turn next\nblue: /mad charge ship:Ajax\nred: /tracker place ship:Eiger round at:off"
    )
    assert [token["note"] for token in (await drawn(table, "blue"))["tokens"]] == [
        "",
        "M.A.D. 5/12",
        "bobbled ?",
    ]
    assert "no round" in await table.refused("red: /tracker impact ship:Eiger weapon:MNA range:2")


async def test_a_nova_template_flies_on_from_where_it_was_fired(table, no_pictures):
    await table.do("red: /tracker place ship:Dawn at:10,20 facing:3\nred: /fire ship:Dawn weapon:nova")
    await table.do("red: /turn next\nred: /tracker move ship:Dawn distance:5 facing:12")
    [area] = (await drawn(table, "blue"))["areas"]
    assert sorted((round(x), round(y)) for x, y in area["corners"]) == [
        (34, 18),
        (34, 22),
        (58, 18),
        (58, 22),
    ]


@pytest.mark.parametrize(
    ("here", "there", "answer"),
    [
        ("0101 facing:D", "0105 facing:F", ["**4** hexes", "direction D", "dead ahead", "shield #2 "]),
        ("0303 facing:A", "0503 facing:A", ["**2** hexes", "90° to starboard, in arc R.", "shield #5 or #6"]),
        ("10,10 facing:12", "13,14 facing:3", ["**5** mu", "Bearing 37°", "in arc FS.", "in arc AS."]),
        ("0,0 facing:12", "0.1,12 facing:6", ["**12.01** mu"]),
    ],
)
async def test_range_bearing_arcs_and_shield(table, here, there, answer):
    await table.do(f"red: /tracker place ship:Hood at:{here}\nblue: /tracker place ship:Ajax at:{there}")
    text = (await table.do("green: /range from:hood to:Aj")).text
    assert text.startswith(answer[0])
    assert all(words in text for words in answer), text
    assert (await table.do(f"red: /range from:Hood to:{there.split()[0]}")).text.startswith(answer[0])


async def test_range_works_in_a_battle_and_finds_no_hidden_ship(table, no_pictures):
    await table.do("red: /game new scenario:wanderer-caravan\nblue: /game join\nred: /game start")
    sitting = await table.sitting()
    hidden = next(unit for unit in sitting.state.units.values() if unit.hidden)
    owner, other = ("red", "blue")[
        :: 1 if sitting.game.players[table.world.member("red").id] == hidden.side else -1
    ]
    assert "hexes from" in (await table.do(f"{owner}: /range from:{hidden.name} to:0101")).text
    assert "no unit on the map" in await table.refused(f"{other}: /range from:{hidden.name} to:0101")
    assert f"from {hidden.name}" in (await table.do(f"{owner}: /range from:#{hidden.id} to:#0101")).text
    for number in (hidden.id, 99):
        assert f"no unit #{number} on the map" in await table.refused(
            f"{other}: /range from:#{number} to:0101"
        )


async def test_a_ship_that_is_given_no_facing_has_the_one_that_is_drawn(table):
    assert (await table.do("red: /tracker place ship:Hood at:1512")).text.startswith(
        "**Hood: 1512, facing A**"
    )


async def test_the_map_gives_a_shot_its_range_arcs_and_shield_unless_they_are_stated(table):
    await table.do(
        """red: /tracker ship ship:Star design:Lodestar
        blue: /tracker ship ship:Hawk design:Harrow
        red: /tracker place ship:Star at:1510 facing:A
        blue: /tracker place ship:Hawk at:1514 facing:B"""
    )
    assert "outside the arc" in await table.refused("red: /fire ship:Star weapon:photon target:Hawk")
    await table.do("red: /fire ship:Star weapon:1 photon target:Hawk range:4 dice:4")
    assert "**8** on shield #6" in (await table.do("red: click Apply to Hawk")).text


async def test_places_that_cannot_be_are_refused(table):
    assert "no map" in await table.refused("red: /range from:Hood to:1010")
    assert "no map yet" in (await table.attempt("red: /arm ship:Hood weapon:MNA\nred: /map")).text
    await table.do("red: /tracker map kind:hexes size:20x20\nred: /tracker place ship:Hood at:2020 facing:D")
    for step, reason in {
        "red: /tracker place ship:Hood at:2120": "off the map",
        "red: /tracker place ship:Hood at:1010 facing:7": "as a facing",
        "red: /tracker move ship:Hood distance:1": "off the map",
        "red: /tracker map kind:hexes size:10x10": "Hood would be off",
        "red: /tracker map kind:table size:big": "not a size",
        "blue: /tracker place ship:Hood at:1010": "belongs to another",
        "blue: /tracker map kind:none": "Only a player",
    }.items():
        assert reason in await table.refused(step)
    assert "Taken off the old one: Hood" in (await table.do("red: /tracker map kind:table")).text


async def test_a_table_is_measured_as_players_write_it(table):
    await table.do('red: /tracker place ship:Hood at:10",10" facing:03')
    assert "16,10, course 3" in (await table.do("red: /tracker move ship:Hood distance:6 mu")).text
    moved = await table.do("red: /tracker move ship:Hood distance:2” facing:12 o’clock")
    assert "16,12, course 12" in moved.text
    assert "a clock point" in await table.refused("red: /tracker move ship:Hood distance:2 facing:P2")
    assert "dead astern" in (await table.do("red: /range from:Hood to:16,2")).text
