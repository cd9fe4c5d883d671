import pytest

A = "ship:Eiger"


async def loaded(table, weapon, more=""):
    await table.do(f"red: /tracker weapon {A} weapon:{weapon} weapon_status:3 {more}")


@pytest.mark.parametrize(
    ("weapon", "rate", "capacity", "holding"),
    [
        ("HNA", 4, 12, "2"),
        ("MNA", 3, 6, "1"),
        ("LNA", 2, 3, "0.5"),
        ("X-HNA", 5, 16, "2"),
        ("x mna", 4, 8, "1"),
        ("XLNA", 3, 4, "0.5"),
    ],
)
async def test_frjd1_21_rate_capacity_and_holding(table, weapon, rate, capacity, holding):
    assert f"at most {rate} a turn" in await table.refused(f"red: /arm {A} weapon:{weapon} energy:{rate}.25")
    for held in [*range(rate, capacity, rate), capacity]:
        assert (await table.do(f"red: /arm {A} weapon:{weapon}")).text.startswith(f"**{held}** energy")
        assert f"holding costs {holding} " in (await table.do("red: /turn next")).to("red").text
    assert f"holds at most {capacity}" in await table.refused(f"red: /arm {A} weapon:{weapon} energy:1/4")


async def test_frjd1_11_each_mount_is_armed_separately(table):
    await table.do(
        f"red: /arm {A} weapon:MNA 1 energy:1/3\nred: /arm {A} weapon:mna#2 energy:2\n"
        f"red: /arm {A} weapon:MNA energy:1/3"
    )
    shown = (await table.do("red: /tracker show")).text
    assert "MNA: 2/3 of 6" in shown
    assert "MNA 2: 2 of 6" in shown


@pytest.mark.parametrize(
    ("crew", "warhead", "least"), [("poor", 36, "1/3"), ("normal", 48, "1/4"), ("outstanding", 60, "1/5")]
)
async def test_frjd1_16_crew_quality(table, crew, warhead, least):
    await table.do(f"red: /tracker ship {A} crew:{crew}")
    await loaded(table, "HNA")
    assert f"**{warhead}** warhead" in (await table.do(f"red: /fire {A} weapon:HNA")).text
    assert f"needs {least}" in await table.refused(f"red: /fire {A} weapon:LNA reserve:1/6")
    assert "**1** warhead" in (await table.do(f"red: /fire {A} weapon:LNA reserve:{least}")).text


@pytest.mark.parametrize(("status", "energy"), [(0, 0), (1, 0), (2, 4), (3, 12)])
async def test_frjd1_24_weapon_status(table, status, energy):
    said = await table.do(f"red: /tracker weapon {A} weapon:HNA weapon_status:{status}")
    assert f"HNA: {energy} of 12" in said.text
    assert ("holding costs 2" in said.text) == bool(energy)


async def test_frjd1_13_a_damaged_hna_holds_6_and_cannot_overload(table):
    await loaded(table, "HNA")
    assert "6 of 6" in (await table.do(f"red: /tracker weapon {A} weapon:HNA damaged:True")).text
    assert "FRJD1.511" in await table.refused(f"red: /fire {A} weapon:HNA mode:overload reserve:1")
    assert "FRJD1.624" in await table.refused(f"red: /fire {A} weapon:HNA mode:overheat")


async def test_frjd1_22_discharge(table):
    await loaded(table, "MNA")
    await table.do(f"red: /tracker discharge {A} weapon:MNA")
    assert "holds 0 energy" in await table.refused(f"red: /fire {A} weapon:MNA")


async def test_frjd1_51_only_an_overload_goes_beyond_the_limits(table):
    await loaded(table, "MNA")
    assert "holds at most 6" in await table.refused(f"red: /fire {A} weapon:MNA reserve:1")
    assert "holds at most 6" in await table.refused(f"red: /fire {A} weapon:MNA mode:overheat reserve:1")
    assert "at most 2 reserve" in await table.refused(f"red: /fire {A} weapon:MNA mode:overload reserve:2.25")
    assert "**32** warhead" in (await table.do(f"red: /fire {A} weapon:MNA mode:overload reserve:2")).text


@pytest.mark.parametrize("mode", ["overload", "overheat"])
async def test_frjd1_53_cooldown_lasts_the_next_turn_except_for_x_technology(table, mode):
    for weapon in ("MNA", "X-MNA"):
        await loaded(table, weapon)
        await table.do(f"red: /fire {A} weapon:{weapon} mode:{mode}")
    await table.do(f"red: /turn next\nred: /arm {A} weapon:X-MNA")
    assert "cooling down" in await table.refused(f"red: /arm {A} weapon:MNA")
    assert "**3** energy" in (await table.do(f"red: /turn next\nred: /arm {A} weapon:MNA")).text


async def test_frjd1_622_overheating_costs_reserve_power_and_adds_no_warhead(table):
    await loaded(table, "LNA")
    said = await table.do(f"red: /fire {A} weapon:LNA mode:overheat")
    assert "**12** warhead" in said.text
    assert "Reserve warp spent: 0.5" in said.text
    assert "turn mode 6" in said.text


async def test_frjd1_34_a_warhead_of_four_and_a_half_flies_three_hexes(table):
    await table.do(f"red: /arm {A} weapon:LNA energy:1 1/8")
    assert "at most 3 hexes" in await table.refused(f"red: /fire {A} weapon:LNA range:4")
    assert (await table.do(f"red: /fire {A} weapon:LNA range:3")).public.text.startswith("**2** damage")


async def test_frjd1_333_a_round_that_misses_a_small_target_may_strike_later(table):
    await loaded(table, "HNA")
    missed = await table.do(f"red: /fire {A} weapon:HNA range:5 target_size:7 dice:4")
    assert missed.text.startswith("**Miss**: die 4 + EW shift 4")
    hit = await table.do(f"red: /tracker impact {A} weapon:HNA range:20 target_size:7 eccm:1 dice:4")
    assert hit.text.startswith("**28** damage")
    assert "no round" in await table.refused(f"red: /tracker impact {A} weapon:HNA range:21")


async def test_only_the_owner_sees_or_touches_arming(table):
    said = await table.do(
        f"red: /arm {A} weapon:X-HNA 7 energy:4.75\nred: /turn next\nblue: /tracker show\nblue: /mad status"
    )
    assert "4.75" not in said.public.text + said.to("blue").text
    assert "X-HNA 7" in await table.complete("red", "fire", "weapon", "", ship="eiger")
    assert "X-HNA 7" not in await table.complete("blue", "fire", "weapon", "", ship="eiger")
    for command in ("fire", "arm", "tracker weapon", "tracker discharge", "tracker clear"):
        assert "belongs to another player" in await table.refused(f"blue: /{command} {A} weapon:X-HNA 7")


async def test_a_mistaken_arming_can_be_corrected(table):
    await table.do(f"red: /arm {A} weapon:HNA energy:4\nred: /tracker weapon {A} weapon:HNA energy:1")
    assert "**4** energy" in (await table.do(f"red: /arm {A} weapon:HNA energy:3")).text
