"""The cloaking device."""

import pytest

from bot.engine.actions import DamageUnit
from bot.games.starfleet.rules.combat.aiming import take_aim
from bot.games.starfleet.rules.equipment.devices.cloak import number_needed
from bot.games.starfleet.rules.weapons.weapon import Charge, through_cloak
from tests.games.starfleet.board import Board, confirmation, design, refusal
from tests.games.starfleet.equipment.test_shuttles import stow


def cloaker(*weapons, at="1017", speed=0, theirs=("phaser-1",)):
    """Blue has the cloak. Stopped and at range 3, it cannot be held in a lock-on: 6 - 0 - 2 - 4."""
    return Board().red(*weapons, "phaser-1").blue(*theirs, at=at, speed=speed, cloak=10)


def aim(board):
    red = board["Red"]
    return take_aim(board.state, red, board.mount("Red", "phaser-1"), board["Blue"], Charge()).aim


def test_g13_14_a_cloak_switched_on_at_20_is_complete_on_25():
    board = cloaker()
    board.order("cloak at 20", "Blue")
    assert [aim(board.to(impulse + 1)).effective for impulse in range(19, 26)] == [3, 4, 5, 6, 7, 8, 11]
    assert "`25` Blue is cloaked" in board.said()


def test_g13_15_fading_in_from_10_at_range_3_and_firing_on_15():
    board = cloaker()
    board.order("cloak; uncloak at 10; fire phaser on 8", "Blue")
    assert [aim(board.to(impulse + 1)).effective for impulse in range(9, 16)] == [11, 8, 7, 6, 5, 4, 3]
    assert board.mount("Blue", "phaser-1").fired_at == 15


def test_g13_115_a_fade_in_from_10_reversed_on_13_is_cloaked_on_15():
    board = cloaker()
    board.order("cloak", "Blue")
    board.next_turn().order("uncloak at 10; cloak at 13", "Blue")
    board.to(16)
    assert "`15` Blue is cloaked" in board.said()
    assert "once in a turn" in board.refused("uncloak", "Blue")


def test_g13_33_sensor_6_at_range_7_and_speed_10_keeps_on_3_and_cannot_regain():
    assert number_needed(6, 0, 7, 10, to_keep=True) == 3
    assert number_needed(6, 0, 7, 10, to_keep=False) < 1


@pytest.mark.parametrize(
    ("ecm", "distance", "speed", "needed"), [(0, 0, 0, 1), (4, 4, 4, 0), (-4, 41, 19, 4), (0, 11, 16, 4)]
)
def test_g13_331_factors(ecm, distance, speed, needed):
    assert number_needed(6, ecm, distance, speed, to_keep=True) == needed


@pytest.mark.parametrize(("die", "kept"), [(2, True), (3, False)])
def test_g13_331_the_roll_to_keep_a_lock_on(die, kept):
    board = cloaker(speed=1).load(through_a_cloak=[die])  # 6 - 0 + 0 - 4
    board.order("cloak", "Blue")
    assert aim(board.to(8)).effective == (8 if kept else 11)


def test_g13_37_the_chart():
    assert [through_cloak(13, die) for die in range(1, 7)] == [13, 13, 7, 7, 3, 3]


def test_g13_37_the_chart_replaces_the_ew_shift():
    board = cloaker(at="1019").load(fires=[1], against_a_cloak=[3])
    board.order("cloak; ecm 4", "Blue")
    board.order("fire phaser on 8")
    assert board.to(9).shields_lost("Blue") == {1: 2}  # 4 at range 7, halved


def test_frjd1_331_the_cloak_chart_does_not_reduce_a_round():
    board = cloaker("MNA FA").load(against_a_cloak=[6])
    board.order("cloak", "Blue")
    board.order("fire MNA on 2")
    assert board.to(6).shields_lost("Blue") == {1: 24 - 3}


def test_frjd1_324_a_round_goes_ballistic_when_its_target_is_lost_under_a_cloak():
    board = cloaker("MNA FA", at="1010")
    board.order("cloak", "Blue")
    board.order("fire MNA")
    assert board.to(14).seekers[0].target is None
    assert not board.shields_lost("Blue")


@pytest.mark.parametrize("weapon", ["rack-A", "plasma-S FA"])
def test_g13_33_seekers_are_lost_with_the_lock_on_and_none_can_be_launched(weapon):
    board = cloaker(f"{weapon} 2" if " " in weapon else f"{weapon} 360 2", at="1008")
    board.order("cloak", "Blue")
    board.order("fire w1; fire w2 on 7")
    assert board.to(5).seekers
    assert not board.to(9).seekers


def test_g13_37_plasma_that_keeps_its_lock_on_meets_the_chart():
    board = cloaker("plasma-F FA", at="1015").load(against_a_cloak=[5])
    board.order("cloak", "Blue")
    board.order("fire plasma")
    assert board.to(7).shields_lost("Blue") == {1: 5}  # on impulse 6 it hits before the fade is complete


def test_g13_2_it_is_paid_for_each_turn_and_fades_in_when_it_is_not():
    board = cloaker()
    board.order("cloak", "Blue")
    assert "10 for cloak" in board.next_turn().panel("Blue").text
    board.order("general 40 confirm; recharge 0", "Blue")
    board["Blue"].stores.batteries = 0
    assert "no power for its cloak" in board.rules.outlook(board.view("Blue"))
    assert board.to(7)["Blue"].cloak.fade == 0


def test_in_mid_turn_it_needs_the_batteries():
    assert "more than Blue's batteries" in cloaker().to(3).refused("cloak", "Blue")
    assert "no cloaking device" in cloaker().refused("cloak")


def test_g13_4_an_explosion_lets_the_enemy_lock_on_again():
    board = cloaker(speed=1).blue(name="Bomb", at="1016", boxes={"cargo": 0, "excess": 0})
    board.load(through_a_cloak=[6, 1]).order("Blue cloak", "Blue")
    assert aim(board.to(8)).effective == 11
    board.correct(DamageUnit(unit="Bomb", points=200))
    assert aim(board.to(10)).effective == 8


def test_a_cloak_box_needs_its_cost():
    assert "needs the field `cloak`" in refusal(design, boxes={"cloak": 1})


def test_an_order_that_starves_a_cloak_needs_confirm():
    board = Board().red(speed=20, cloak=20).blue()
    board.order("speed 20; cloak")
    board.next_turn().order("speed 26")  # 44 power and 6 batteries, less 4 and 20
    assert "have no power for its cloak" in confirmation(board.order, "speed 27")[0]
    board.order("uncloak; speed 27")


@pytest.mark.parametrize(("size", "cost"), [(2, 6), (3, 4), (4, 2)])
def test_g13_21_the_cost_with_no_warp_power(size, cost):
    board = Board().red(cloak=20, size_class=size, boxes={"apr": 8}).blue()
    board.order("cloak; warp off")
    assert "Power 12: " in (text := board.panel("Red").text)
    assert f"{cost} for cloak" in text
    assert "warp" in board.refused("speed 4")
    assert "Red is cloaked" in board.to(8).said()
    assert "20 for cloak" in board.next_turn().panel("Red").text


def test_g13_21_a_cloaked_ship_that_cannot_pay_the_full_cost_turns_its_warp_off():
    board = Board().red(cloak=20, boxes={"left_warp": 12, "right_warp": 12, "apr": 4, "battery": 0}).blue()
    board.order("cloak")
    board.to(8)["Red"].lost |= {"left_warp": 12, "right_warp": 8}
    assert board.next_turn().to(8)["Red"].cloak.on


def test_a_ship_comes_out_fires_and_cloaks_again_on_orders_given_ahead():
    board = cloaker(theirs=("plasma-G FA", "phaser-1"), at="1012")
    board.order("cloak", "Blue")
    board.next_turn().order("uncloak at 4; fire plasma; fire phaser on 12; cloak after firing", "Blue")
    said = board.next_turn().said()
    assert "`09` Blue launches plasma-G" in said
    assert "`13` Blue begins to cloak" in said
    assert board.shields_lost("Red")


def test_cloaking_on_a_seeker_takes_its_guide_s_lock_on_away():
    board = cloaker("HNA FA", at="1008")
    board.order("fire HNA on 5")
    board.order("cloak on seeker", "Blue")
    assert "`07` Blue begins to cloak" in board.next_turn().said()
    assert not board.shields_lost("Blue")


@pytest.mark.parametrize(("die", "damage"), [(2, 18), (4, 9), (6, 5)])
def test_g13_37_a_suicide_shuttle_rolls_on_the_cloak_s_chart(die, damage):
    board = cloaker(at="1018", speed=1).load(through_a_cloak=[1], against_a_cloak=[die])
    stow(board, "suicide").order("launch suicide at Blue")
    board.order("cloak", "Blue")
    assert sum(board.to(20).shields_lost("Blue").values()) == damage
