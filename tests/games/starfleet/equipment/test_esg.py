"""Expanding sphere generators."""

import pytest

from bot.engine.actions import AddUnit, Ready
from tests.games.starfleet.board import Board, confirmation


def field(order="esg radius 2", weapons=("ESG",), **more):
    board = Board(**more).red(*weapons)
    board["Red"].plan.esg_at_will = False
    return board, lambda: board.order(f"Red {order}")


def strength(board, place=0):
    return board["Red"].spheres[place].strength


@pytest.mark.parametrize(("radius", "expected"), [(0, 20), (1, 18), (2, 17), (3, 15)])
def test_g23_42_five_energy_forms_a_field_4_impulses_later(radius, expected):
    board, order = field(f"esg radius {radius} at 3")
    board.blue()
    order()
    assert strength(board.to(7)) == 0
    assert strength(board.to(8)) == expected
    assert board.mount("Red", "ESG").energy == 0


def test_g23_2_only_a_capacitor_releases_a_part():
    board, order = field("esg radius 1 with 2", ["ESG-capacitor"])
    board.blue()
    order()
    assert (strength(board.to(6)), board.mount("Red", "ESG").energy) == (7, 5)
    assert "no capacitor" in field()[0].refused("esg radius 1 with 2")


def test_g23_3_it_lasts_32_impulses_and_cannot_form_again_for_32():
    board, order = field()
    board.blue()
    order()
    board.next_turn().to(6)
    assert "`05` Red's ESG has run its time" in board.said()
    assert "must rest" in board.refused("esg radius 1")
    board.next_turn().order("esg radius 1")
    assert strength(board.to(6)) == 18


def test_g23_5_it_rams_a_ship_on_the_facing_shield_and_two_fields_make_one_volley():
    board, order = field(weapons=["ESG 360 2"])
    board.blue(at="1014", speed=16)
    order()
    assert not board.to(7).shields_lost("Blue")
    assert board.to(9).shields_lost("Blue") == {1: 34}
    assert "takes **34** on shield #1" in board.said()


def test_g23_5_a_unit_on_the_ring_as_it_forms_is_not_struck():
    board, order = field()
    board.blue(at="1018")
    order()
    assert not board.to(20).shields_lost("Blue")


def test_frjd1_372_it_damages_a_round_before_that_hits():
    board, order = field("esg radius 0")
    board.blue("MNA FA").order("fire MNA", "Blue")
    order()
    assert board.to(12).shields_lost("Red") == {1: 24 - 10 - 20 // 2}


def test_frjd1_324_a_ballistic_round_meets_the_field():
    board, order = field()
    board.blue("LNA FA", at="1012").order("fire LNA", "Blue")
    order()
    board.to(3).order(f"drop #{board.seekers[0].id}", "Blue")
    assert not board.to(8).seekers
    assert strength(board) == 17 - 12  # the 6 that were left of its warhead


def test_g23_5_points_are_dealt_one_at_a_time():
    board, order = field("esg radius 0")
    board.blue("rack-A 360 6").order("fire rack", "Blue")
    order()
    board.to(12)  # 20 points on six drones of 4: two die, and four hit
    assert board.shields_lost("Red") == {1: 4 * 12}


def test_g23_plasma_passes():
    board, order = field()
    board.blue("plasma-S FA").order("fire plasma", "Blue")
    order()
    assert (board.to(12).shields_lost("Red"), strength(board)) == ({1: 30}, 17)


def test_g23_two_ships_fields_subtract():
    board, order = field()
    board.blue("ESG", at="1016").order("esg radius 3", "Blue")
    order()
    assert strength(board.to(7)) == 17 - 15


def test_g23_it_loses_2_for_each_asteroid_hex():
    board, order = field("esg radius 0; speed 4", terrain={"asteroid_fields": ["1017"]})
    board.blue(at="3010")
    order()
    assert strength(board.to(9)) == 18


def test_an_order_that_would_strike_a_friend_needs_confirm():
    board, order = field()
    board.blue(at="3010").red(name="Friend", at="1014", facing="D", speed=16).order("Friend speed 16")
    assert "strike Friend" in confirmation(order)[0]


@pytest.mark.parametrize("friend", ["1023", "1029", "1030"])
def test_by_default_it_never_strikes_a_friend(friend):
    board = Board().red("ESG").blue(at="1014").red(name="Friend", at=friend, speed=8)
    board.order("Red fire at will; Friend speed 16")
    board.next_turn()
    assert not board.shields_lost("Friend")
    assert "is announced" in board.said()


def test_by_default_it_is_charged_and_raised_against_a_round():
    board = Board().red("ESG", status=0).blue("MNA FA")
    board.order("defend on")
    board.order("fire MNA", "Blue")
    for side in ("Red", "Blue"):
        board.order("speed 0", side)
        board.act(side, Ready())
    assert "of strength **18**, strikes MNA round" in board.said()


def test_g23_6_it_sets_off_a_mine():
    board, order = field("esg radius 3; speed 4; ahead at 8")
    board.blue(at="3010").correct(AddUnit(unit="T-bomb", side="Blue", at="1016"))
    order()
    assert board.to(7).state.small_units()
    assert (board.to(9).state.small_units(), board.shields_lost("Red")) == ([], {})


def test_g23_5_it_stops_a_suicide_shuttle_in_its_own_hex():
    board, order = field("esg radius 0", year=175)
    board.blue(at="1018")
    for _ in range(3):
        board.order("arm suicide with 3", "Blue")
        board.next_turn()
    board.order("launch suicide at Red", "Blue")
    order()
    assert (board.to(20).shields_lost("Red"), strength(board)) == ({}, 20 - 6)


def test_fields_that_would_wear_each_other_away_need_confirming():
    board = Board().red("ESG").red("ESG", name="Pal", at="1420").blue(at="3005")
    board.order("all speed 0; all esg radius 1")
    warning, _ = confirmation(board.order, "all esg radius 2")
    assert "Red would strike Pal's field" in warning
    assert "Pal would strike Red's field" in warning
