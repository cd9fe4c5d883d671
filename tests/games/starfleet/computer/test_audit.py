"""Self-play's checks can fail: each of these breaks a default, and is caught."""

import pytest

from bot.engine.actions import Ready
from bot.engine.copies import copied
from bot.engine.events import detail
from bot.games.starfleet.computer import audit
from bot.games.starfleet.model.state import Wave
from bot.games.starfleet.play.forecast import forecast
from bot.games.starfleet.rules.combat import at_will, backwash
from bot.games.starfleet.rules.movement import manoeuvres
from bot.games.starfleet.views import reports
from bot.referee.selfplay import checks
from tests.games.starfleet.board import Board


def thrown_away(board):
    board.act("Blue", Ready())
    before, outcome = copied(board.state), board.act("Red", Ready())
    return list(audit.thrown_away(before, outcome.facts, outcome.state, "Red"))


@pytest.fixture
def blind_helm(monkeypatch):
    monkeypatch.setattr(manoeuvres, "choose_step", lambda play, ship, *more: "ahead" if ship.speed else None)


@pytest.mark.parametrize(("at", "fate"), [("2224", "black hole"), ("0505", "leaves the map")])
def test_a_ship_that_had_a_safe_course_is_thrown_away(blind_helm, at, fate):
    board = Board(terrain={"black_hole": "2215"}, exits=()).red(at=at, speed=16).blue(hull="base")
    assert thrown_away(board) == [f"Red was lost ({fate}), and had a safe course"]


def test_a_ship_that_nothing_could_save_is_not():
    board = Board(terrain={"black_hole": "2215"}).red(at="2213", speed=4).blue(hull="base")
    assert (thrown_away(board), board["Red"].status) == ([], "destroyed")


def test_a_long_shot_that_raises_a_wave_against_a_fallen_shield_is_caught(monkeypatch):
    monkeypatch.setattr(backwash, "worth_firing", lambda battle, firer, shots: shots)
    board = Board(terrain={"black_hole": "2215", "unstable": True})
    board.red("phaser-4", at="1210", facing="C", hull="base").blue(at="1225", hull="base")
    board["Red"].shields[0] = 0
    board.order("fire at will")
    assert thrown_away(board) == ["the wave raised on impulse 32 cost Red more than the fire was worth"]


def test_a_cripple_blown_up_in_the_next_hex_is_caught(monkeypatch):
    monkeypatch.setattr(at_will, "would_hurt_its_own", lambda *given: False)
    board = Board().red("phaser-1 360 6", hull="base").blue(at="1019", hull="base", shields=[0] * 6)
    board["Blue"].lost = dict(board["Blue"].design.boxes)
    board.order("fire at will")
    assert thrown_away(board) == ["Red was caught as its own side blew up Blue"]


def test_a_ships_condition_is_read_from_its_boxes():
    board = Board().red()
    ship, condition = board["Red"], audit.condition
    assert not any(condition(board.state, ship).values())
    ship.lost, ship.side, ship.status = {"cargo": 100, "armour": 2}, "Blue", "disengaged"
    assert condition(board.state, ship) == {"gone": 1, "crippled": 1, "taken": 1, "internals": 100}


def test_a_forecast_that_leaves_out_the_waves_is_caught(monkeypatch):
    board = (
        Board(terrain={"black_hole": "2215", "unstable": True}).red(at="3020").blue(at="0303", hull="base")
    )
    board.state.waves = [Wave(strength=40)]
    assert not list(checks.false_promises(board.rules, board.state, "Red", b"seed"))

    def without_waves(view):
        return forecast(view.known.model_copy(update={"waves": []}), "Red")

    monkeypatch.setattr(board.rules, "forecast", without_waves)
    assert "got a wave of" in " ".join(checks.false_promises(board.rules, board.state, "Red", b"seed"))


def test_a_loss_that_is_reported_as_a_detail_is_caught(monkeypatch):
    def hidden():
        board = Board().red(at="1002", speed=16).blue(at="3010")
        board.order("disengage")
        board.act("Blue", Ready())
        before = board.state.model_copy(deep=True)
        return list(checks.hidden_losses(board.rules, before, board.act("Red", Ready())))

    assert not hidden()
    monkeypatch.setattr(reports, "decisive", lambda text: detail(text, "move"))
    assert hidden() == ["no decisive line names Red: gone"]


def test_what_a_ship_did_still_counts_once_dice_have_taken_it_from_its_side():
    board = Board().red().blue()
    ahead = forecast(board.view("Red").known, "Red")
    promised = audit.Checks().promises(ahead.after, ahead.facts, "Red")["event 1"]
    ahead.after.ships_of("Red")[0].side = "Blue"
    assert audit.Checks().promises(ahead.after, ahead.facts, "Red")["event 1"] == promised
