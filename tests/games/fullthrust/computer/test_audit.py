"""Each of self-play's checks fails when what it guards is broken."""

import pytest

from bot.engine.dice import SeededDice
from bot.engine.events import notable
from bot.games.fullthrust import ruleset
from bot.games.fullthrust.play import defaults, forecast, steering
from bot.games.fullthrust.play.hazards import Hazards
from bot.games.fullthrust.views import reports
from bot.referee.selfplay.games import Mistrust, play_out
from tests.games.fullthrust.board import Board, ship


def play(red, blue):
    board = Board(red, blue, options="turns=4")
    board.dice = SeededDice(b"audit")
    play_out(board, ["ready"], 0)


RUNNER = ship("A", (100, 188), velocity=8, thrust=2), ship("B", (9, 9))
IN_LINE = [ship("A", (50, 50), "wave gun", charge=6), ship("Friend", (50, 55))], ship("B", (50, 60))
DUEL = ship("A", (50, 50), "fire control", "6 x beam 3"), ship("B", (50, 60), mass=10, hull=2)


@pytest.mark.parametrize("fleets", [RUNNER, IN_LINE, DUEL])
def test_unbroken_they_pass(fleets):
    play(*fleets)


def test_a_default_that_flies_on_too_long_is_seen_in_the_turn_of_the_mistake(monkeypatch):
    monkeypatch.setattr(steering, "steer", lambda turn: None)
    with pytest.raises(Mistrust, match=r"in turn 1, .*A could have stayed on the table"):
        play(*RUNNER)


def test_a_default_that_flies_into_an_enemys_template_is_seen(monkeypatch):
    monkeypatch.setattr(steering, "hazards_of", lambda battle, side: Hazards(()))
    board = Board(ship("A", (42, 85), course=3, velocity=4), ship("Gun", (50, 50), "nova cannon"))
    board.blue("fire nova at ahead")
    board.turn()
    board.dice = SeededDice(b"audit")
    with pytest.raises(Mistrust, match="A could have kept clear of a template"):
        play_out(board, ["ready"], 0)


def test_default_fire_through_a_friend_is_seen(monkeypatch):
    monkeypatch.setattr(defaults.FirePlan, "_worth", lambda plan, shot: 1)
    with pytest.raises(Mistrust, match="Friend was hit by its own side's wave gun"):
        play(*IN_LINE)


def test_a_loss_that_is_not_decisive_is_seen(monkeypatch):
    monkeypatch.setattr(reports, "decisive", notable)
    with pytest.raises(Mistrust, match="no decisive line names B"):
        play(*DUEL)


def test_a_forecast_that_leaves_out_the_suggested_fire_is_seen(monkeypatch):
    monkeypatch.setattr(ruleset, "forecast", lambda *seen: forecast.forecast(*seen, only_as_ordered=True))
    with pytest.raises(Mistrust, match="Red was promised None for what A fires at"):
        play(*DUEL)


def test_a_forecast_that_leaves_out_the_move_is_seen(monkeypatch):
    monkeypatch.setattr(forecast, "resolve_movement", lambda turn: None)
    with pytest.raises(Mistrust, match="for where A ends"):
        play(*RUNNER)
