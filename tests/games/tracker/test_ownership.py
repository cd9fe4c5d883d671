import pytest


async def test_a_target_belongs_to_nobody_until_somebody_uses_it(table):
    await table.do(
        """blue: /fire ship:Hood weapon:Bobbler target:Lancer range:12 dice:2
        blue: /fire ship:Hood2 weapon:Bobbler target:Ajax range:12 dice:5
        blue: /bobbler duration ship:Renown dice:1
        red: /arm ship:Lancer weapon:wave gun
        red: /tracker ship ship:Ajax mass:50"""
    )
    shown = (await table.do("blue: /tracker show")).text
    assert "**Renown** (nobody's yet)" in shown
    assert "Wave Gun" not in shown
    assert "belongs to another player" in await table.refused("blue: /arm ship:Lancer weapon:wave gun")
    assert "Cleared** Hood, Hood2 and Renown." in (await table.do("blue: /tracker clear")).text


@pytest.mark.parametrize("slip", ["Materhorn", "Mattrehorn", "Matter horn", "Matt", "Hod", "Hoood", "Kravak"])
@pytest.mark.parametrize(
    "command",
    ["/arm weapon:MNA ship:", "/bobbler duration ship:", "/fire ship:Hood weapon:nova range:9 target:"],
)
async def test_a_near_miss_of_a_name_makes_no_ship(table, slip, command):
    await table.do("\n".join(f"red: /mad charge ship:{name}" for name in ("Matterhorn", "Hood", "Kra'Vak")))
    assert "Did you mean" in await table.refused(f"red: {command}{slip}")
    assert len(await table.complete("red", "arm", "ship", "")) == 3


async def test_sister_ships_and_a_confirmed_name_are_new_ships(table):
    names = ["Hood", "Hood2", "Hood 3", "Hood B", "Hood II", "A", "B", "D7", "D6"]
    await table.do("\n".join(f"red: /arm ship:{name} weapon:MNA" for name in names))
    assert "Did you mean Hood2?" in await table.refused("red: /arm ship:Hood 2 weapon:MNA")
    await table.refused("blue: /arm ship:Hook weapon:MNA")
    await table.do("blue: click Add it as a new ship\nblue: /arm ship:Hook weapon:MNA")
    assert await table.complete("blue", "arm", "ship", "") == ["Hook"]


async def test_frjd1_52_an_overload_with_no_reserve_takes_all_that_it_can(table):
    await table.do(
        "red: /arm ship:Eiger weapon:MNA energy:3\nred: /turn next\nred: /arm ship:Eiger weapon:MNA energy:3"
    )
    assert "FRJD1.231" in await table.refused("red: /fire ship:Eiger weapon:MNA mode:overload reserve:0")
    said = await table.do("red: /fire ship:Eiger weapon:MNA mode:overload")
    assert "**32** warhead" in said.text
    assert "Reserve warp spent: 2." in said.text


@pytest.mark.parametrize("weapon", ["M.A.D.", "nova", "LNA reserve:1"])
async def test_no_weapon_hits_its_own_ship(table, weapon):
    await table.do("red: /tracker ship ship:Doom mad_total:12")
    assert "cannot hit itself" in await table.refused(
        f"red: /fire ship:Doom weapon:{weapon} range:3 target:doom"
    )


async def test_a_knocked_out_mad_generator_does_not_charge_until_it_is_repaired(table):
    await table.do("red: /mad charge ship:Doom dice:4\nred: /mad hit ship:Doom\nred: /turn next")
    for command in ("mad charge", "arm weapon:M.A.D.", "fire weapon:M.A.D. range:3", "mad hit"):
        assert "knocked out" in await table.refused(f"red: /{command} ship:Doom")
    await table.do("red: /tracker weapon ship:Doom weapon:M.A.D. damaged:False")
    assert (await table.do("red: /mad charge ship:Doom dice:3")).text.startswith("**3**")


async def test_a_wave_guns_charge_stops_at_6(table):
    await table.do("red: /arm ship:Hood weapon:wave gun dice:5\nred: /turn next")
    assert (await table.do("red: /arm ship:Hood weapon:wave gun dice:6")).text.startswith("**6** of 6")


async def test_giving_the_mass_of_your_target_does_not_make_it_yours(table):
    await table.do("blue: /fire ship:Hood weapon:Bobbler target:Lancer dice:2")
    await table.do("blue: /tracker ship ship:Lancer mass:50")
    assert "Lancer's Wave Gun" in (await table.do("red: /arm ship:Lancer weapon:wave gun")).text


async def test_only_its_owner_spends_a_round_by_taking_it_off_the_map(table):
    await table.do("red: /tracker place ship:Eiger at:1512\nblue: /tracker place ship:Star at:1508")
    await table.do("red: /arm ship:Eiger weapon:MNA\nred: /turn next\nred: /fire ship:Eiger weapon:MNA")
    assert "only Eiger's owner" in await table.refused("blue: /tracker place ship:Eiger round at:off")
    assert "off the map" in (await table.do("red: /tracker place ship:Eiger round at:off")).text


async def test_clearing_names_the_counters_that_go(table):
    await table.do(
        "red: /tracker place ship:Hood at:1512\nred: /tracker place ship:Mine at:1510 counter:True"
    )
    assert "Hood and Mine" in (await table.do("red: /tracker clear")).text


async def test_secret_arming_changes_none_of_a_rivals_suggestions(table):
    async def suggested():
        weapons = [await table.complete("blue", "fire", "weapon", "", ship=ship) for ship in ("Hood", "Doom")]
        return [*weapons, await table.complete("blue", "fire", "target", "")]

    await table.do("red: /tracker ship ship:Hood mass:50\nred: /tracker ship ship:Doom design:Breaker")
    before = await suggested()
    await table.do("red: /arm ship:Hood weapon:MNA 2\nred: /arm ship:Doom weapon:wave gun")
    await table.do("red: /bobbler self ship:Hood turns:2")
    assert all(before)
    assert await suggested() == before


async def test_a_moderator_who_names_one_ship_does_not_clear_them_all(table):
    await table.do("red: /mad charge ship:Doom")
    assert "Give it alone" in await table.refused("mod: /tracker clear ship:Doom everyone:True")
