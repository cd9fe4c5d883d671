"""Scout channels and Aegis."""

import pytest

from bot.games.starfleet.rules.combat.aiming import control_limit, eccm_of, seeker_ecm
from tests.games.starfleet.board import Board

SCOUT = {"special_sensor": 3, "lab": 1}


def scout(*weapons, theirs=(), at="1010"):
    board = Board().red(*weapons, boxes=SCOUT).red(name="Friend", at="1220").blue(*theirs, at=at)
    board.order("Red channels off")
    return board


def test_g24_21_a_channel_lends_ew_for_1_and_1_a_point():
    board = scout()
    assert "7 energy" in board.order("Red channel lend ecm 4 eccm 2 to Friend")
    board.next_turn().to(2)
    assert (seeker_ecm(board.state, board["Friend"]), eccm_of(board.state, board["Friend"])) == (4, 2)


def test_d6_392_no_ship_receives_more_than_6():
    board = scout().red(name="Second", at="1420", boxes=SCOUT)
    board.order("Red channel lend ecm 6 to Friend; Second channel lend 5 ecm to Friend")
    assert seeker_ecm(board.to(2).state, board["Friend"]) == 6


def test_g24_28_a_scout_lends_itself_only_ecm():
    assert "only ECM" in scout().refused("Red channel lend eccm 2")


@pytest.mark.parametrize(("at", "ecm"), [("1005", 5), ("1004", 0)])
def test_g24_219_jamming_reaches_15(at, ecm):
    board = scout(at=at)
    board.order("Red channel jam Blue with 5")
    assert seeker_ecm(board.to(2).state, board["Friend"], board["Blue"]) == ecm


def test_g24_22_three_tries_to_break_drones_on_1_to_3():
    board = scout(theirs=["rack-A 360 4"]).load(channel=[3, 4, 1, 1])
    board.order("Red channel break")
    board.order("fire rack at Friend", "Blue")
    assert len(board.to(6).seekers) == 2


def test_g24_23_one_drone_is_attracted():
    board = scout(theirs=["rack-A 360 2"])
    board.order("Red channel attract")
    board.order("fire rack at Friend", "Blue")
    assert [seeker.target for seeker in board.to(4).seekers] == [board["Red"].id, board["Friend"].id]


@pytest.mark.parametrize("weapon", ["MNA FA", "plasma-S FA"])
def test_frjd1_397_a_round_like_plasma_can_be_neither_diverted_nor_broken(weapon):
    board = scout(theirs=[weapon]).load(channel=[1])
    board.order("Red channel attract; Red channel break 2")
    board.order("fire w1 at Friend", "Blue")
    assert board.to(16).shields_lost("Friend")


def test_g24_24_six_more_seekers_from_one_channel_only():
    board = scout()
    board.order("Red channel control")
    assert "1 channel" in board.refused("Red channel control 2")
    assert control_limit(board.to(2).state, board["Red"]) == 12


def test_g24_25_a_channel_identifies_at_long_range():
    board = scout(theirs=["MNA FA"]).load(channel=[4, 3])
    board.order("Red channel identify")
    board.order("fire MNA at Friend", "Blue")
    assert board.to(3).seekers[0].known_to == []
    assert "aimed at Friend" in board.to(4).said("Red")


@pytest.mark.parametrize(("weapon", "ecm"), [("phaser-1", 0), ("phaser-3", 4)])
def test_g24_13_a_shot_blinds_a_channel_for_32_impulses(weapon, ecm):
    board = scout(weapon, at="1018")
    board.order("Red channel lend ecm 4 to Friend; Red fire phaser on 5")
    assert seeker_ecm(board.to(6).state, board["Friend"]) == ecm


def test_blindness_outlasts_the_turn():
    board = Board().red("phaser-1", boxes={"special_sensor": 1}).blue(at="1018")
    board.order("channel lend ecm 4; fire phaser on 5")
    board.next_turn()
    assert [seeker_ecm(board.to(impulse).state, board["Red"]) for impulse in (4, 5)] == [0, 4]


def test_by_default_it_shields_a_friend_and_breaks_drones():
    board = Board().red(name="Friend", at="1220").blue("rack-A").red(boxes=SCOUT).to(2)
    assert "lend 4 ECM to Friend; break drones' lock-ons" in board.said()


@pytest.mark.parametrize(("aegis", "shots"), [(None, 2), ("limited", 1), ("full", 1)])
def test_d13_aegis_sees_each_result_before_it_fires_again(aegis, shots):
    board = Board().red("phaser-3 360 4", aegis=aegis).blue("rack-A").load(fires=[1])
    board.order("defend on")
    board.order("fire rack", "Blue")
    assert not board.to(12).shields_lost("Red")
    assert sum(mount.shots for mount in board["Red"].mounts) == shots


def test_d13_aegis_fires_again_at_a_survivor():
    board = Board().red("phaser-3 360 4", aegis="full").blue("rack-A").load(fires=[6, 6])
    board.order("defend on")
    board.order("fire rack", "Blue")
    assert not board.to(12).shields_lost("Red")
    assert sum(mount.shots for mount in board["Red"].mounts) == 2


@pytest.mark.parametrize(("die", "known_at"), [(1, 6), (3, 5), (5, 4), (6, 3)])
def test_frjd1_313_aegis_reveals_a_round_s_warhead_and_target(die, known_at):
    board = Board().red(aegis=True).blue("MNA FA").load(Aegis=[die])
    board.order("aegis range 6")
    board.order("fire MNA", "Blue")
    assert board.to(11 - known_at).view("Red").known.units[3].target is None
    seen = board.to(12 - known_at).view("Red").known.units[3]
    assert (seen.warhead, seen.target) == (24, board["Red"].id)
