"""An order to fire is carried out as it was given, or its owner hears why not."""

import pytest

from bot.engine.actions import DamageUnit, RemoveUnit
from tests.games.starfleet.board import Board, duel


@pytest.mark.parametrize("weapon", ["MNA", "rack-A"])
def test_a_guided_launch_without_fire_control_is_refused_or_stops_play(weapon):
    board = duel(f"{weapon} FA")
    assert "needs fire control" in board.refused(f"fire control off; fire {weapon} on 4")
    board.order(f"break illegal always; fire {weapon} on 4; fire control off")
    assert "needs fire control" in board.hand_in().state.sides["Red"].orders.why[0]


def test_the_loss_of_an_ordered_weapon_stops_play():
    board = duel("photon FA")
    board.order("break illegal always; fire photon on 20")
    board.to(5).correct(DamageUnit(unit="Red", system="photon", points=1)).hand_in()
    assert (board.state.turn, board.state.impulse) == (1, 6)
    assert "photon is destroyed" in board.state.sides["Red"].orders.why[0]


def test_a_shot_that_is_lost_without_a_stop_is_told_to_its_owner_alone():
    board = duel("photon FA", "phaser-3", target="1002").blue(at="1210", name="Other")
    board.order("fire photon at Other on 20; fire phaser-3 at Blue")
    board.to(5).correct(RemoveUnit(unit="Other")).next_turn()
    assert "target is gone" in board.said("Red")
    assert "no damage at range 18" in board.said("Red")
    assert "as ordered" not in board.said("Blue")


def test_the_real_torpedo_can_follow_its_pseudo():
    board = duel("plasma-S FP", target="1002")
    board.order("fire plasma-S pseudo on 1; fire plasma-S on 12")
    assert [(s.launched_at, s.pseudo) for s in board.to(13).seekers] == [(1, True), (12, False)]


@pytest.mark.parametrize(("at", "fires"), [("1225", False), ("1212", True)])
def test_a_base_with_no_shields_takes_no_long_shot_that_would_raise_a_wave(at, fires):
    board = Board(terrain={"black_hole": "2215", "unstable": True})
    board.red("phaser-4", at="1210", hull="base", shields=[0] * 6).blue(at=at, hull="base", shields=[0] * 6)
    board.order("fire at will")
    assert ("phaser-4" in board.next_turn().said()) == fires


def test_fire_at_will_takes_a_long_shot_on_the_last_impulse():
    board = duel("phaser-1", target="1012")
    board.order("fire at will")
    assert "`32` Red fires" in board.next_turn().said()


def test_conditional_fire_waits_for_its_range():
    board = duel("phaser-1 FA 2", "phaser-1 RA", speed=16)
    board.order("speed 16; fire all that bears at range 8 or less")
    assert "`04` Red fires 2 phaser-1s at Blue, range 8" in board.to(10).said()
