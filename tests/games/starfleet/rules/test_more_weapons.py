"""Fusion beams, hellbores, the PPD, the phaser-G, plasma loads and racks, by the numbers of their rules."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.actions import DamageUnit
from bot.games.starfleet.model.hexes import Hex, in_arc
from bot.games.starfleet.rules.combat.aiming import launch_facings
from bot.games.starfleet.rules.combat.spread import hellbore_shares
from bot.games.starfleet.rules.ships.systems import capacitor_size
from tests.games.starfleet.board import STOCK, Board, add, confirmation, design, duel, refusal

PLENTY = {"boxes": {"apr": 20}}


def at_range(hexes, *weapons, **fields):
    return duel(*weapons, target=f"10{20 - hexes:02}", **fields)


def fired(board, order, *dice, until=2):
    board.load(fires=dice).order(order)
    return board.to(until)


@pytest.mark.parametrize(("load", "damage"), [("", 7), ("overload", 10), ("suicide confirm", 14)])
def test_e7_a_fusion_beam_at_range_1_with_a_3(load, damage):
    assert fired(at_range(1, "fusion FA"), f"fire fusion {load}", 3).shields_lost("Blue") == {1: damage}


def test_e7_42_a_suicide_overload_is_confirmed_wrecks_its_mount_and_does_one_internal():
    board = at_range(1, "fusion FA")
    board.order("arm fusion suicide")
    assert "add `suicide`" in board.refused("fire fusion")
    assert "wreck fusion" in confirmation(board.order, "fire fusion suicide overload")[0]
    fired(board, "fire fusion suicide confirm", 3)
    assert board.mount("Red", "fusion").lost == 1
    assert board["Red"].lost == {"cargo": 1}


@pytest.mark.parametrize("load", ["", "arm fusion with 7; "])
def test_a_ship_left_to_itself_never_fires_a_suicide_overload(load):
    board = at_range(1, "fusion FA", status=0, **PLENTY).load(fires=[3])
    board.order(f"{load}fire at will")
    assert board.next_turn().shields_lost("Blue") == ({} if load else {1: 7})
    assert not board.mount("Red", "fusion").lost


def test_e7_22_it_cools_for_the_turn_after_a_shot():
    board = fired(at_range(1, "fusion FA"), "fire fusion", 3).next_turn()
    assert "E7.22" in board.refused("arm fusion with 2")
    assert "E7.22" in board.refused("fire fusion overload")
    assert "will be armed" in board.next_turn().order("arm fusion")


@pytest.mark.parametrize(
    ("year", "order", "kept"), [(168, "", 2), (167, "", 0), (168, "arm fusion overload", 0)]
)
def test_e7_5_only_a_standard_load_is_held_and_only_from_y168(year, order, kept):
    board = duel("fusion FA", year=year, status=0)
    board.order(order or "arm fusion")
    assert board.next_turn().mount("Red", "fusion").energy == kept


def test_e7_5_a_held_load_costs_1_and_is_overloaded_for_2():
    assert "2 energy, and 1 to hold" in duel("fusion FA").order("arm fusion overload")


def test_e7_41_an_overload_reaches_8():
    assert "no damage at range 9" in at_range(9, "fusion FA").order("fire fusion overload")


@pytest.mark.parametrize(
    ("mode", "total", "shields"),
    [("", 15, 6), ("direct", 7, 1), ("overload", 22, 6), ("direct overload", 11, 1)],
)
def test_e10_a_hellbore_at_range_4(mode, total, shields):
    lost = fired(at_range(4, "hellbore FA"), f"fire hellbore {mode}", 4, 5).shields_lost("Blue")
    assert (sum(lost.values()), len(lost)) == (total, shields)


def test_e10_it_misses_on_10_at_range_4():
    assert fired(at_range(4, "hellbore FA"), "fire hellbore", 5, 5).shields_lost("Blue") == {}


@pytest.mark.parametrize(
    ("strengths", "shares"),
    [
        ((9, 8, 1, 7, 6, 5), (1, 1, 8, 1, 2, 2)),  # half of 15 is 8; the 7 go round from the weakest
        ((9, 1, 1, 7, 6, 5), (1, 5, 5, 1, 1, 2)),
        ((5, 5, 5, 5, 5, 5), (3, 3, 3, 2, 2, 2)),
    ],
)
def test_e10_41_the_weakest_shield_takes_half(strengths, shares):
    assert tuple(hellbore_shares(15, dict(enumerate(strengths, 1))).values()) == shares


@given(st.integers(0, 200), st.lists(st.integers(0, 3), min_size=6, max_size=6))
def test_a_hellbore_s_shares_add_up(points, strengths):
    assert sum(hellbore_shares(points, dict(enumerate(strengths, 1))).values()) == points


@pytest.mark.parametrize(("mode", "bow", "stern"), [("", 5 + 8, 3 + 2), ("first", 2 + 5, 3 + 8)])
def test_6d2_hellbores_strike_after_other_fire_unless_they_go_first(mode, bow, stern):
    board = at_range(4, "hellbore FA", "phaser-1 FA")
    board["Blue"].shields[3] = 57
    lost = fired(board, f"fire phaser-1; fire hellbore {mode}", 1).shields_lost("Blue")
    assert (lost[1], lost[4]) == (bow, stern)


def test_e10_41_general_reinforcement_comes_off_first_and_internals_are_one_volley():
    board = Board().red("hellbore FA").blue(at="1016", shields=[0] * 6)
    board.order("general 6", "Blue")
    fired(board, "fire hellbore", 1)
    assert board["Blue"].lost == {"cargo": 12}
    assert board.said().count("Blue, internals") == 1


def test_e10_2_it_takes_two_turns_and_3_a_turn_keeps_it_ready():
    board = duel("hellbore FA", status=0)
    assert "half armed" in board.refused("fire hellbore")
    assert "will fire" in board.next_turn(3).order("fire hellbore range 1")
    board.order("arm hellbore overload")
    assert board.next_turn().mount("Red", "hellbore").energy == 0


@pytest.mark.parametrize(("order", "fed_back"), [("fire hellbore", 0), ("fire hellbore overload", 2)])
def test_e10_only_an_overload_fires_at_range_0(order, fed_back):
    board = fired(at_range(0, "hellbore 360"), order, 1)
    assert sum(board.shields_lost("Blue").values()) == (30 if fed_back else 0)
    assert sum(board.shields_lost("Red").values()) == fed_back


def test_d4_21_a_hellbore_is_a_drone_hit_and_a_fusion_beam_a_torpedo_hit():
    board = duel("hellbore FA", "fusion FA").load(internals=[1, 2])
    board.correct(DamageUnit(unit="Red", points=1))
    assert [mount.lost for mount in board["Red"].mounts] == [1, 0]
    board.load(internals=[5, 6]).correct(DamageUnit(unit="Red", points=1))
    assert [mount.lost for mount in board["Red"].mounts] == [1, 1]


def test_e11_a_ppd_rolls_until_a_pulse_hits_and_the_rest_follow():
    board = fired(at_range(12, "PPD FA"), "fire ppd", 4, 5, 4, 4, 6, until=9)
    assert board.shields_lost("Blue") == {6: 3, 1: 9, 2: 3}  # three pulses of 1+3+1
    assert board.said().count("needs no roll") == 2


def test_e11_on_a_spine_two_shields_share_the_pulse():
    board = fired(Board().red("PPD 360", at="1020").blue(at="2220", facing="A"), "fire ppd", 1)
    assert sorted(board.shields_lost("Blue").values()) == [2, 3]


@pytest.mark.parametrize(("hexes", "total"), [(3, 0), (4, 36), (8, 36), (9, 0)])
def test_e11_6_an_overload_has_six_pulses_from_range_4_to_8(hexes, total):
    board = fired(at_range(hexes, "PPD FA"), "arm ppd overload; fire ppd", 1, until=9)
    assert sum(board.shields_lost("Blue").values()) == total


def test_e11_pulses_are_lost_inside_range_4_and_run_on_into_the_next_turn():
    board = Board().red("PPD FA", speed=31, **PLENTY).blue(at="1014")
    assert sum(fired(board, "fire ppd", 1, until=6).shields_lost("Blue").values()) == 18  # at 6, 5 and 4
    board = at_range(10, "PPD FA").load(fires=[1])
    board.order("fire ppd on 31")
    assert sum(board.next_turn().shields_lost("Blue").values()) == 12
    assert sum(board.to(5).shields_lost("Blue").values()) == 24


def test_e11_a_ppd_needs_active_fire_control():
    board = at_range(5, "PPD FA")
    assert "fire control" in board.refused("fire control off; fire ppd")


def test_e2_15_a_phaser_g_fires_four_phaser_3_shots_for_1_energy():
    board = at_range(1, "phaser-G FA")
    assert capacitor_size(board["Red"]) == 1
    assert fired(board, "fire ph-g 1 shot; fire gatling on 3", 1).shields_lost("Blue") == {1: 4}
    assert board["Red"].stores.capacitor == Fraction(3, 4)
    assert board.to(5).shields_lost("Blue") == {1: 16}
    assert "again this turn" in board.refused("fire phaser-G")


def test_e2_15_it_fires_at_most_four_in_any_8_impulses():
    board = at_range(1, "phaser-G FA").load(fires=[1])
    board.order("fire phaser-G 3 shots on 30")
    board.next_turn().order("fire phaser-G; fire phaser-G on 2")
    assert board.to(5).shields_lost("Blue") == {1: 16}
    assert board.to(7).shields_lost("Blue") == {1: 28}


def test_a_phaser_g_defends_with_two_shots_a_drone():
    board = Board().red("rack-A 360").blue("phaser-G 360", at="1015")
    board.order("defend on", "Blue")
    fired(board, "fire rack", 3, until=12)
    assert (board.shields_lost("Blue"), board.mount("Blue", "phaser-G").shots) == ({}, 2)


@pytest.mark.parametrize(
    "order", ["fire plasma bolt", "fire plasma at Blue bolt", "fire plasma-S at Blue, as a bolt"]
)
@pytest.mark.parametrize(("die", "lost"), [(2, {1: 11}), (3, {})])
def test_fp8_a_plasma_s_bolt_at_range_12_hits_on_1_or_2_for_11(order, die, lost):
    board = fired(at_range(12, "plasma-S FP"), order, die)
    assert (board.shields_lost("Blue"), board.seekers, board.mount("Red", "plasma-S").turns) == (lost, [], 0)


def test_fp8_at_range_0_the_firer_takes_a_quarter():
    assert sum(fired(at_range(0, "plasma-G 360"), "fire plasma bolt", 1).shields_lost("Red").values()) == 5


def test_a_ship_may_be_called_after_a_mode():
    board = Board().red("plasma-S FP").blue(name="Thunder Bolt")
    assert fired(board, "fire plasma at Thunder Bolt", 1).seekers


def test_fp7_a_shotgun_is_type_fs_at_different_targets_and_spares_are_lost():
    board = (
        duel("plasma-S FP", "plasma-F FP", status=2)
        .blue(at="1212", name="Two")
        .blue(at="1030", name="Astern")
    )
    assert "a shotgun" in board.order("arm plasma-S shotgun")
    fired(board, "fire all at Blue", 1)
    assert [(s.launcher, s.target, s.launched_at) for s in board.seekers] == [
        ("plasma-F", 2, 1),
        ("plasma-F", 3, 1),
    ]
    assert board.to(3).seekers[-1].launched_at == 2  # no other tube fires with it


def test_fp5_an_enveloping_torpedo_loses_general_reinforcement_first():
    board = at_range(3, "plasma-G FP", status=2)
    board.order("general 8", "Blue")
    fired(board, "arm plasma enveloping; fire plasma", 1, until=6)
    assert board.shields_lost("Blue") == dict.fromkeys(range(1, 7), 6)


@pytest.mark.parametrize(("tube", "rest"), [("R", 3), ("S", 2), ("G", 1)])
def test_fp1_221_rolling_delay_is_finished_from_the_batteries(tube, rest):
    board = duel(f"plasma-{tube} FP", status=2)
    assert "on rolling delay**: 2 energy" in board.order("arm plasma rolling delay")
    board.next_turn().order("arm plasma with 2")
    assert fired(board, "fire plasma", 1).seekers[0].launcher == f"plasma-{tube}"
    assert not board.seekers[0].enveloping
    assert board["Red"].stores.batteries == 6 - rest


def test_fp1_221_a_torpedo_on_its_second_turn_cannot_be_finished():
    assert "on turn 2 of 3" in duel("plasma-S FP", status=0).next_turn().refused("fire plasma")


@pytest.mark.parametrize(("status", "active"), [(1, 0), (2, 1), (3, 4)])
def test_fp10_25_a_plasma_rack_by_weapon_status(status, active):
    assert duel("plasma-D LS", status=status).mount("Red", "plasma-D").energy * 2 == active


@pytest.mark.parametrize(("hexes", "warhead"), [(5, 10), (10, 8), (12, 5), (14, 2), (15, 1)])
def test_fp10_a_plasma_d_s_warhead(hexes, warhead):
    assert fired(at_range(hexes, "plasma-D FP"), "fire plasma-D", 1, until=20).shields_lost("Blue") == {
        1: warhead
    }


def test_fp10_24_two_racks_fire_offensively_and_once_each():
    board = fired(duel("plasma-D FP 3"), "fire plasma-D", 1)
    assert len(board.seekers) == 2
    assert "again this turn" in board.refused("fire plasma-D 1")


def test_fp10_212_defensive_fire_is_one_an_impulse_at_small_targets():
    board = Board().red("plasma-D FP").blue(at="1014", size_class=5).blue(at="1012", name="Large")
    fired(board, "fire plasma-D at Blue; fire plasma-D at Blue on 2; fire plasma-D at Large on 3", 1, until=5)
    assert [seeker.target for seeker in board.seekers] == [2, 2]


@pytest.mark.parametrize(
    ("rack", "drones", "kind"), [("D", 12, "I"), ("E", 8, "VI"), ("F", 4, "I"), ("H", 20, "I")]
)
def test_fd3_what_each_rack_holds(rack, drones, kind):
    assert duel(f"rack-{rack} 360").mount("Red", "rack").ammunition == (f"type-{kind}",) * drones


def test_fd3_5_a_type_e_launches_four_a_turn():
    board = duel("rack-E 360")
    board.order("; ".join(f"fire rack on {impulse}" for impulse in (1, 2, 3, 4, 5)))
    assert len(board.next_turn().mount("Red", "rack").ammunition) == 4


def test_fd3_4_a_hit_takes_one_magazine():
    board = duel("rack-D 360").correct(DamageUnit(unit="Red", points=1, system="rack"))
    assert len(board.mount("Red", "rack").ammunition) == 8


def test_fd3_7_a_type_g_that_has_fired_an_anti_drone_launches_no_drone():
    board = Board().red("rack-A 360").blue("rack-G 360", at="1015")
    board.order("defend on", "Blue")
    assert not fired(board, "fire rack", 1, until=12).seekers
    assert board.shields_lost("Blue") == {}
    assert "FD3.71" in board.refused("fire rack", "Blue")
    assert "will fire" in board.next_turn().order("fire rack", "Blue")


@pytest.mark.parametrize(("hexes", "lost"), [(12, {1: 2}), (13, {})])
def test_fd2_54_a_type_vi_flies_12_hexes(hexes, lost):
    assert fired(at_range(hexes, "rack-E 360"), "fire rack", 1, until=20).shields_lost("Blue") == lost


def test_a_row_arc_adds_exactly_one_row_of_hexes():
    centre = Hex(50, 50)
    inside = [
        at for at in centre.ring(100) if in_arc("FA+180", b := centre.bearing_to(at)) and not in_arc("FA", b)
    ]
    assert inside == [centre.step(3, 100)]
    assert fired(duel("phaser-1 FX+180", target="1021"), "fire phasers", 1).shields_lost("Blue")


@pytest.mark.parametrize(
    ("arc", "shields"),
    [
        ("L+LF", {6}),
        ("RF+R", {2}),
        ("LP", {5, 6, 1}),
        ("LS", {4, 5, 6, 1}),
        ("RS", {1, 2, 3, 4}),
        ("AP", {3, 4, 5}),
    ],
)
def test_a_plasma_tube_s_launch_facings(arc, shields):
    ship = duel(f"plasma-F {arc}")["Red"]
    assert {facing + 1 for facing in launch_facings(ship, ship.mounts[0])} == shields


def test_an_accelerator_has_no_side_arc():
    assert "no arc for a MNA" in refusal(design, "MNA LS")


def test_fp10_3_a_plasma_rack_reloads_two_a_turn_from_its_one_reload():
    board = duel("plasma-D FP", year=174)
    rack = board.mount("Red", "plasma-D")
    rack.ammunition, rack.energy = (), Fraction(0)
    assert "with 2 type-D" in board.next_turn().order("reload plasma-D")
    rack = board.next_turn().mount("Red", "plasma-D")
    assert len(rack.ammunition) == 4
    rack.ammunition, rack.energy = (), Fraction(0)
    assert "no reloads left" in board.refused("reload plasma-D")


def test_fd3_7_a_type_g_s_mix_is_chosen_before_the_start():
    board = Board.of("sfb-duel")
    side = next(iter(board.state.sides))
    add(board, side, design("rack-G 360"))
    assert "even number" in board.refused("anti-drones 9", side)
    board.order("anti-drones 6", side)
    [rack] = board.state.ships_of(side)[0].mounts
    assert (rack.ammunition, rack.anti_drones) == (("type-I",), 6)


def test_the_fusion_cruiser_left_to_itself_uses_every_weapon():
    board = Board().red(
        *(f"{b['type']} {b['arc']} {b.get('count', 1)}" for b in STOCK["Crucible"].data["weapons"]), speed=12
    )
    board.blue(at="1008").load(fires=[1]).order("speed 12; attack Blue; fire at will")
    assert all(mount.fired_at > 0 for mount in board.next_turn()["Red"].mounts)
