"""Expected values are the source texts' tables and examples, as ruled."""

import re

import pytest

from bot.engine.dice import EnteredDice
from bot.engine.refusals import Refusal
from bot.lookups.calculators import acta, fullthrust, starfleet


def bold(text):
    assert text.startswith("**")
    return re.findall(r"\*\*(.+?)\*\*", text)


def accelerator(weapon, energy, crew="normal", hexes=0, size=None):
    return starfleet.accelerator(weapon, energy, crew, hexes, size, 0, 0)


def shock(weapon, energy, size_class, die, overheated=False):
    return starfleet.shock(weapon, energy, size_class, overheated, die, EnteredDice([]))


def spinal(weapon, rating=None, distance=None, mass=None, ftl=None, options=None):
    return fullthrust.spinal(weapon, rating, None if distance is None else str(distance), mass, ftl, options)


@pytest.mark.parametrize(
    ("asked", "damage", "reach"),
    [
        (("MNA", "7.25"), 29, 28),
        (("medium", "7 1/4"), 29, 28),
        (("hna", "12"), 48, 47),
        (("HNA", "12", "poor"), 36, 35),
        (("HNA", "12", "outstanding", 10), 50, 59),
        (("X-HNA", "19"), 76, 75),
        (("LNA", "1/4"), 1, 0),
        (("LNA", "1/5", "outstanding"), 1, 0),
        (("LNA", "1,125", "normal", 3), 2, 3),
        (("LNA", "1.125", "normal", 4), 0, 3),
    ],
)
def test_accelerator_warhead_and_range(asked, damage, reach):
    assert bold(accelerator(*asked))[:2] == [str(damage), str(reach)]


@pytest.mark.parametrize(("weapon", "row"), [("HNA", (8, 12, 16)), ("MNA", (4, 8, 12)), ("LNA", (0, 4, 8))])
def test_frjd1_333_small_targets(weapon, row):
    chances = {0: "100.0%", 4: "83.3%", 8: "83.3%", 12: "66.7%", 16: "50.0%"}
    for size, ecm in zip((5, 6, 7), row, strict=True):
        text = accelerator(weapon, "2", size=size)
        assert bold(text)[2] == chances[ecm]
        assert (f"gains {ecm} ECM" in text) == bool(ecm)


@pytest.mark.parametrize(
    ("asked", "points"),
    [
        (("MNA", "6", 3, "4"), 5),
        (("MNA", "5.25", 3, "1"), 2),
        (("LNA", "2", 4, "1"), 0),
        (("MNA", "6", 3, "4", True), 7),
        (("MNA", "1", 3, "1", True), 1),
        (("LNA", "1", 4, "1", True), 1),
        (("LNA", "1", 3, "1", True), 0),
        (("LNA", "3", 3, "6", True), 5),
        (("MNA", "8", 2, None), 0),
    ],
)
def test_frjd1_73_shock(asked, points):
    assert bold(shock(*asked)) == [str(points)]


@pytest.mark.parametrize(("damage", "scored"), [(15, 8), (1, 1), (2, 1), (0, 0)])
def test_rjd1_1b2_armour(damage, scored):
    assert bold(starfleet.armour(damage)) == [str(scored)]


@pytest.mark.parametrize(
    ("weapons", "objects", "radius", "points"),
    [(1, 0, 0, 20), (3, 0, 0, 30), (3, 1, 0, 50), (0, 2, 0, 40), (0, 0, 0, 0), (0, 1, 10, 8), (3, 1, 33, 0)],
)
def test_misfire_waves(weapons, objects, radius, points):
    assert bold(starfleet.wave(weapons, objects, radius, True)) == [str(points)]


def test_a_wave_need_not_decay():
    assert bold(starfleet.wave(3, 1, 10, False)) == ["50"]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (("2215", "1210", None), ["10"]),
        (("2215", "1512", None), ["7"]),
        (("101", "0101", "A"), ["0"]),
        (("0101", "0105", "a"), ["4", "#1"]),
        (("0101", "0105", "F"), ["4", "#2"]),
        (("0105", "0101", "A"), ["4", "#4"]),
        (("2215", "2415", "A"), ["2", "#5"]),
    ],
)
def test_hex_range_and_shield(asked, answer):
    assert bold(starfleet.hex_range(*asked)) == answer


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ((3, 10, "P3"), ["Course 12, speed 10", "+4.33", "+7.50"]),
        ((12, 6, "P2+2"), ["Course 10, speed 8", "-5.46", "+5.46"]),
        ((12, 6, "6P2+2: 8"), ["Course 10, speed 8", "-5.46", "+5.46"]),
        ((12, 5, "s1"), ["Course 1, speed 5", "+1.50", "+4.60"]),
        ((6, 4, "-"), ["Course 6, speed 4", "+0.00", "-4.00"]),
        ((10, 0, "S3"), ["Course 1, speed 0"]),
    ],
)
def test_cinematic_movement(asked, answer):
    assert bold(fullthrust.move(*asked, None)) == answer


PRINTED_BOBBLER = {
    5: (75, 37, 15, 9, 7, 5, 4, 3),
    10: (150, 75, 30, 18, 15, 10, 7, 6),
    15: (225, 112, 45, 28, 22, 15, 11, 9),
}


def test_the_bobbler_table_but_for_its_misprint():
    differing = {
        (rating, mass): found
        for rating, row in PRINTED_BOBBLER.items()
        for mass, printed in zip((10, 20, 50, 80, 100, 150, 200, 250), row, strict=True)
        if (found := int(bold(fullthrust.bobbler_range(rating, mass))[0])) != printed
    }
    assert differing == {(5, 200): 3}


PRICES = {
    "expanding plasma bolt": {2: (3, 9), 4: (6, 18), 6: (12, 36), 8: (24, 72)},
    "nova": {1: (8, 24), 2: (12, 36), 3: (20, 60), 4: (33, 99), 5: (55, 165), None: (20, 60)},
    "SDC": {1: (2, 6), 2: (4, 12), 3: (8, 24), 4: (16, 48)},
    "wave gun": {1: (6, 18), 2: (8, 24), 3: (12, 36), 4: (18, 54), 5: (27, 81), 6: (41, 123), None: (12, 36)},
    "WEF": {1: (3, 12), 2: (6, 24), 3: (12, 48), 4: (24, 96), 5: (48, 192)},
    "bobbler": {10: (10, 30)},
    "C+ cannon": {None: (5, 25)},
    "ion pulse": {None: (16, 48)},
    "M.A.D.": {None: (10, 50)},
    "wave beam": {None: (12, 36)},
}


@pytest.mark.parametrize("weapon", PRICES)
def test_printed_mass_and_points(weapon):
    assert {rating: tuple(map(int, bold(spinal(weapon, rating)))) for rating in PRICES[weapon]} == PRICES[
        weapon
    ]


@pytest.mark.parametrize("rating", range(1, 7))
def test_the_classed_wave_gun_table(rating):
    printed = ["7D6", "6D6", "5D6", "4D6", "3D6", "2D6"][6 - rating :] + ["Out of range"] * (7 - rating)
    assert [bold(spinal("wave gun", rating, edge))[0] for edge in range(12, 85, 12)] == printed


@pytest.mark.parametrize(
    ("weapon", "rating", "printed"),
    [
        ("mad", None, {0: "4D6", 6: "4D6", 6.5: "3D6", 12: "3D6", 24: "3D6", 36: "1D6", 37: "Out of range"}),
        ("wave beam", None, {12: "4D6", 24: "3D6", 36: "2D6", 37: "Out of range"}),
        ("sdc", 5, {11: "5D6", 12: "4D6", 30: "3D6", 60: "Out of range"}),
        ("wef", 3, {5: "3D6", 6: "2D6", 17: "1D6", 18: "Out of range"}),
        ("nova", None, {5: "No damage", 24: "6D6", 48: "4D6", 72: "2D6", 73: "Out of range"}),
        ("expl", 6, {24: "6D6", 48: "4D6", 72: "2D6", 73: "Out of range"}),
        ("c+", None, {500: "3D6"}),
    ],
)
def test_printed_damage_by_range(weapon, rating, printed):
    assert {distance: bold(spinal(weapon, rating, distance))[0] for distance in printed} == printed


def test_the_ion_pulse_table():
    rolls = [re.findall(r"\d\+", bold(spinal("ion", distance=edge))[0]) for edge in (18, 36, 54, 55)]
    assert rolls == [["3+", "4+"], ["4+", "5+"], ["5+", "6+"], []]


def test_the_wave_gun_charging_formulas():
    text = spinal("wave gun", 1, ftl=48)  # 144 / 48, 504 / 48, 48 / 16 and (sqrt(3465) - 42) / 24
    assert all(part in text for part in ("3 turns", "up to 11", "3 beam dice", "D6+1"))


def test_optional_rules():
    assert bold(spinal("mad", distance=20, options="mad-taper")) == ["2D6"]
    assert bold(spinal("ion", options="ion-heavy")) == ["20", "180"]


@pytest.mark.parametrize("name", fullthrust.SPINAL_NAMES)
def test_every_spinal_mount_that_is_offered_is_answered(name):
    assert name in spinal(name)
    assert name in spinal(name, distance=10, mass=50)


@pytest.mark.parametrize(
    ("asked", "answer"),
    [((195, None), ["150", "135"]), ((195, 100), ["150", "285"]), ((200, 0), ["150", "600"])],
)
def test_convoy_fleets(asked, answer):
    assert bold(acta.convoy(*asked)) == answer


@pytest.mark.parametrize(
    ("asking", "cause"),
    [
        (lambda: accelerator("MNA", "8.25"), "at most 8"),
        (lambda: accelerator("LNA", "1/4", "poor"), "1/3"),
        (lambda: accelerator("photon", "2"), "not an Accelerator"),
        (lambda: accelerator("LNA", "-1"), "cannot read"),
        (lambda: shock("HNA", "4", 3, "1"), "cannot mount"),
        (lambda: shock("MNA", "4", 4, "1"), "FRJD1.71"),
        (lambda: shock("MNA", "7", 3, "1", True), "FRJD1.623"),
        (lambda: shock("MNA", "4", 3, "1,2"), "needs 1 die"),
        (lambda: shock("MNA", "4", 3, "7"), "cannot show 7"),
        (lambda: starfleet.hex_range("0100", "0101", None), "as a hex"),
        (lambda: fullthrust.move(12, 2, "-3", None), "backwards"),
        (lambda: fullthrust.move(12, 2, "P3", 4), "allows 2"),
        (lambda: spinal("expl", 3), "2, 4, 6 or 8"),
        (lambda: spinal("mad", 2), "no classes"),
        (lambda: spinal("bobbler", 5, 10), "mass"),
        (lambda: spinal("phaser"), "no spinal mount"),
        (lambda: acta.convoy(195, 155), "allows 150"),
    ],
)
def test_a_refusal_names_the_cause(asking, cause):
    with pytest.raises(Refusal, match=cause):
        asking()
