"""Stasis and displacement."""

import pytest

from bot.engine.actions import DamageUnit
from bot.games.starfleet.rules.combat.damage import allocate_hits
from tests.games.starfleet.board import Board


def test_frjd1_44_a_round_in_stasis_resumes_its_flight():
    board = Board().red("stasis FA").blue("MNA FA")
    board.order("fire MNA", "Blue")
    board.to(2).order(f"stasis #{board.seekers[0].id}; stasis off at 20")
    assert (str(board.to(20).seekers[0].at), board.seekers[0].flown) == ("1015", 5)
    assert board.to(26).shields_lost("Red") == {1: 24 - 10}


def test_frjd1_44_a_target_in_stasis_takes_nothing_from_a_round():
    board = Board().red("stasis FA", "MNA FA").blue(at="1016")
    board.order("fire MNA; stasis Blue at 2")
    assert (board.to(8).shields_lost("Blue"), board.seekers) == ({}, [])
    assert "hits Blue for **0**" in board.said()


def test_g16_a_ship_in_stasis_neither_moves_nor_fires_nor_arms():
    board = Board().red("stasis FA").blue("phaser-1", "MNA FA", at="1016", speed=8, status=2)
    board.order("stasis Blue")
    board.order("speed 8; arm MNA with 1; fire phaser on 5", "Blue")
    board.next_turn().to(5)
    assert (str(board["Blue"].at), board.shields_lost("Red"), board.gun("Blue", "MNA").energy) == (
        "1016",
        {},
        4,
    )


def test_g16_2_it_costs_5_then_10_then_15():
    board = Board().red("stasis FA").blue(at="1016")
    board.order("stasis Blue")
    for cost in (5, 10, 15):
        assert f"{cost} for stasis" in board.panel("Red").text
        board.next_turn()


def test_g16_31_the_ship_must_be_stopped_and_stay_so():
    board = Board().red("stasis FA").blue(at="1016")
    assert "stopped" in board.refused("speed 4; stasis Blue")
    board.order("stasis Blue")
    board.next_turn().order("speed 1")
    assert not board.to(2)["Blue"].frozen


@pytest.mark.parametrize(("die", "held"), [(4, True), (5, False)])
def test_d6_372_ecm_may_throw_it_off(die, held):
    board = Board().red("stasis FA").blue(at="1016").load(stasis=[die])
    board.order("stasis Blue")
    board.order("ecm 4", "Blue")
    assert board.to(3)["Blue"].frozen == held


def test_g16_5_the_generator_takes_two_hits_one_a_volley():
    ship = Board().red("stasis FA")["Red"]
    assert list(allocate_hits(ship, [4, 10], 0, 1)).count("stasis") == 1
    assert list(allocate_hits(ship, [4], 0, 2)) == ["stasis"]


def test_a_hold_ends_with_its_ship():
    board = Board().red("stasis FA").red(name="Other", at="3020").blue(at="1016")
    board.order("Red stasis Blue")
    board.to(3).correct(DamageUnit(unit="Red", points=200))
    assert not board.next_turn()["Blue"].frozen


def test_frjd1_44_a_displaced_round_keeps_its_heading_and_its_target():
    board = Board().red("displacement FH").blue("HNA FA").load(displacement=[4], direction=[1], distance=[6])
    board.order("fire HNA", "Blue")
    board.to(7).order(f"displace #{board.seekers[0].id}")
    round_ = board.to(8).seekers[0]
    assert (str(round_.at), round_.facing, round_.target) == ("1011", 3, board["Red"].id)
    assert board.to(18).shields_lost("Red") == {1: 48 - 16}


@pytest.mark.parametrize(("at", "highest"), [("1018", 5), ("1005", 4), ("1004", 3)])
def test_g18_33_the_chance_by_range(at, highest):
    for die, moved in ((highest, True), (highest + 1, False)):
        board = (
            Board().red("displacement FH").blue(at=at).load(displacement=[die], direction=[3], distance=[2])
        )
        board.order("displace Blue")
        assert (str(board.to(2)["Blue"].at) != at) == moved


def test_g18_5_it_displaces_itself_and_cannot_fire_for_4_impulses():
    board = Board().red("displacement FH", "phaser-1").blue()
    board.order("displace self A 8; fire phaser on 2")
    assert (str(board.to(9)["Red"].at), board.mount("Red", "phaser-1").fired_at) == ("1012", 6)
    assert "none is armed" in board.refused("displace Blue")


def test_nothing_is_displaced_off_the_map():
    board = Board().red("displacement FH").blue()
    board.order("displace self D 12")
    assert str(board.to(2)["Red"].at) == "1030"


def under_fire(device, order):
    """Red launches two rounds from 5 hexes on impulse 10, long after Blue has given its order."""
    board = Board().red("MNA FA 2").blue(device, at="1015")
    board.order("fire MNAs on 10")
    board.order(order, "Blue")
    return board.load(displacement_by=[1]).to(20)


def test_stasis_ordered_ahead_holds_each_seeker_as_it_comes():
    board = under_fire("stasis FA", "stasis seekers range 2")
    assert [(str(each.at), each.frozen) for each in board.seekers] == [("1017", True)] * 2


def test_stasis_on_a_seeker_holds_its_guide_and_the_rounds_go_ballistic():
    board = under_fire("stasis FA", "stasis Red on seeker 2")
    assert "`13` Blue holds Red" in board.said()
    assert not board.shields_lost("Blue")


def test_displacement_ordered_ahead_throws_one_seeker():
    assert "`12` Blue displaces MNA round #3" in under_fire("displacement FH", "displace seekers").said()


def test_a_ship_jumps_away_from_a_seeker():
    board = under_fire("displacement FH", "displace self away on seeker")
    assert "`12` Blue displaces itself" in board.said()
    assert board["Blue"].at.range_to(board["Red"].at) == 5 + 12


def test_stasis_after_firing_waits_for_the_ordered_volley():
    board = Board().red("stasis FA", "phaser-1").blue(at="1016")
    board.order("fire phaser on 10; stasis Blue after firing")
    assert "`11` Red holds Blue" in board.to(12).said()
    assert board.shields_lost("Blue")


def test_cancelling_stasis_brings_back_the_usual_speed():
    board = Board().red("stasis FA", speed=10).blue()
    board.order("stasis Blue; cancel stasis")
    assert "**Speed 14" in board.panel("Red").text


def test_an_order_that_starves_a_stasis_field_needs_confirm():
    board = Board().red("stasis FA").blue(at="1016")
    board.order("stasis Blue")
    assert "no power for its stasis field" in board.next_turn().refused("general 38")


def test_displacement_answers_a_launch_in_the_same_impulse():
    board = Board().red("MNA FA").blue("displacement FH", at="1019").load(displacement_by=[1])
    board.order("fire MNA on 10")
    board.order("displace self away 8 on seeker", "Blue")
    assert "`10` Blue displaces itself" in board.to(12).said()
    assert not board.shields_lost("Blue")


def test_g18_2_a_device_that_is_held_is_not_said_to_be_discharged():
    board = Board().red("displacement FH").blue().next_turn(2)
    assert "discharged" not in board.said("Red")
    assert board.mount("Red", "displacement").turns == 2


def test_an_accelerator_that_was_frozen_as_it_fired_is_offered_no_energy():
    board = Board().red("stasis FA", at="1014").blue("MNA FA")
    board.order("stasis Blue at 3")
    board.order("fire MNA on 1", "Blue")
    presses = board.next_turn().panel("Blue", f"a{board['Blue'].id}").presses()
    assert board["Blue"].frozen
    assert not [press for press in presses if " with " in press.order and not press.order.endswith(" 0")]
