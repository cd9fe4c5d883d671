"""When play stops, for whom, and how a battle ends."""

from copy import copy

import pytest

from bot.engine.actions import Resign
from bot.games.starfleet.model.orders import Shot
from tests.games.starfleet.board import Board, duel


@pytest.fixture
def watched():
    board = Board().red("phaser-4 FA 2", "MNA FA", at="1024").blue(shields=[9] * 6).load(fires=[1])
    board.breaks(True)
    return board


@pytest.mark.parametrize(
    ("red", "blue", "impulse", "step", "why"),
    [
        ("fire phaser-4 1 on 7", "", 8, "move", "Red fired at Blue"),
        ("fire MNA on 7", "", 8, "move", "Red launches MNA round #3"),
        ("fire MNA on 7", "break launch off", 18, "fire", "MNA round #3 is at range 3 from Blue"),
        ("fire phasers on 7", "break fire off", 8, "move", "Blue took 1 internal"),
        ("speed 8; break range off", "break range 12", 8, "fire", "Red is at range 12 from Blue"),
        ("speed 2", "break speed", 1, "move", "Red is at speed 2"),
        ("straight", "break at 9", 9, "fire", "You asked to stop on impulse 9"),
    ],
)
def test_only_the_side_whose_condition_is_met_is_asked_and_told_why(watched, red, blue, impulse, step, why):
    watched.order(red)
    watched.order(blue or "straight", "Blue")
    state = watched.hand_in().state
    assert (watched.decision.due, state.impulse, state.step) == (("Blue",), impulse, step)
    assert why in watched.panel("Blue").text
    assert "Carry on" in [button.label for button in watched.panel("Blue").rows[-1]]
    assert "not for you" in watched.refused("straight")
    assert [report.scene is not None for report in watched.reports if report.title] == [True]


def test_a_condition_stops_play_once_a_turn_unless_it_is_set_to_always(watched):
    watched.order("fire phaser-4 1 as phaser-3 on 3; fire phaser-4 2 as phaser-3 on 9")
    watched.hand_in()
    again = copy(watched)
    again.order("break fire always", "Blue")
    assert (watched.hand_in().state.turn, again.hand_in().state.impulse) == (2, 10)


def test_a_range_that_was_reached_before_the_condition_was_set_does_not_count(watched):
    watched.order("break range 20")
    assert watched.hand_in().state.turn == 2  # and so a quiet turn is one wait


def usual(*weapons, at="1024", speed=0):
    board = Board().red(*weapons, at=at, speed=speed).blue("phaser-1", shields=[40] * 6).load(fires=[1])
    for side in ("Red", "Blue"):
        board.order("breaks on", side)
    return board


def stops(board):
    """The impulse of each stop in this turn, and who is asked."""
    found = []
    while board.hand_in().state.turn == 1:
        found.append((board.state.impulse, *board.decision.due))
    return found


def test_the_usual_breaks_share_two_stops_a_turn_and_a_near_enemy_is_asked_at_each():
    board = usual("phaser-1 FA", "plasma-G FA", at="1022", speed=8)
    board.order("fire phaser on 24; fire plasma on 29")
    assert stops(board) == [(16, "Red", "Blue"), (25, "Red", "Blue")]


def test_a_reason_within_five_impulses_of_a_stop_makes_no_other():
    board = usual("phaser-1 FA", at="1022", speed=8)
    board.order("fire phaser on 18")
    assert stops(board) == [(16, "Red", "Blue")]


def test_a_break_that_is_set_by_hand_fires_whatever_stops_there_have_been():
    board = usual("phaser-1 FA 3", at="1022", speed=8)
    board.order("fire phaser-1 1 on 18; fire phaser-1 2 on 20; fire phaser-1 3 on 22")
    board.order("break fire always", "Blue")
    assert [stop[0] for stop in stops(board)] == [16, 19, 21, 23]


def test_spoiling_its_own_orders_does_not_let_a_side_use_up_the_enemys_stops():
    board = usual("plasma-S FA", "photon FA")
    board.order("fire plasma on 12")
    for impulse in (2, 8):
        board["Red"].plan.shots.append(Shot(mounts=[1], impulse=impulse, mode="no such mode"))
    assert stops(board) == [(3, "Red"), (20, "Blue")]


def test_an_impossible_shot_of_a_ship_that_fires_at_will_is_told_with_no_stop():
    board = usual("photon FA")
    board.order("fire at will")
    board["Red"].plan.shots.append(Shot(mounts=[0], impulse=2, mode="no such mode"))
    assert stops(board) == []
    assert "could not fire as ordered" in board.said("Red")


def test_a_far_side_is_not_asked_at_anothers_stop():
    board = usual("phaser-4 FA")
    board.order("fire phaser on 7")
    assert stops(board) == [(8, "Blue")]


def test_a_side_that_can_neither_turn_nor_fire_is_not_stopped():
    board = usual("phaser-4 FA")
    board.order("fire phaser on 7")
    board.order("fire phaser on 1", "Blue")
    assert stops(board) == [(2, "Red")]


def test_a_big_seeker_stops_play_at_6_hexes_and_a_lone_drone_does_not():
    plasma, drone = usual("plasma-S FA"), usual("rack-A")
    plasma.order("fire plasma on 1")
    drone.order("fire rack on 1")
    assert (stops(plasma), stops(drone)) == ([(9, "Blue")], [])


@pytest.mark.parametrize("speed", [0, 8])
def test_a_standing_weasel_takes_a_plasma_with_no_stop(speed):
    board = Board().red("plasma-S FA", at="1028").blue(speed=speed)
    board["Blue"].stores.weasels = 1
    board.order("breaks on; on seeker weasel", "Blue")
    board.order("fire plasma on 1")
    assert stops(board) == []
    assert "hits weasel" in board.said()
    assert board["Blue"].plan.on_seeker == "weasel"


def test_a_standing_weasel_is_charged_by_the_form_in_two_turns():
    board = duel()
    board.order("on seeker weasel")
    assert board.next_turn(2)["Red"].stores.weasels == 1


def test_a_ship_that_turns_away_takes_a_plasma_later_and_not_on_its_bow():
    def struck(answer):
        board = Board().red("plasma-S FA", at="2028").blue(at="2012", speed=16, turn_mode="A")
        board.order(f"on seeker {answer}", "Blue")
        board.order("fire plasma on 1")
        return board.next_turn().shields_lost("Blue")

    ahead, away = struck("carry on"), struck("turn away")
    assert list(ahead) == [1]
    assert 1 not in away
    assert sum(away.values()) < ahead[1]


@pytest.mark.parametrize(("order", "hexes"), [("hold for overload", 8), ("hold for range 2", 2)])
def test_a_ship_holds_its_fire_for_the_range_that_it_was_given(order, hexes):
    board = Board().red("photon FA", at="1020", speed=8).blue()
    board.order(order)
    assert f"1 photon at Blue, range {hexes}" in board.next_turn().said()


def test_a_quiet_stretch_still_reports_hexes_and_facings():
    assert "Positions: Red in 1020 facing A and Blue in 1010 facing D." in duel().next_turn().said()


def test_a_report_names_the_systems_lost_with_weapons_first():
    board = Board().red("phaser-1", at="1015").blue("photon", shields=[0] * 6)
    board.load(fires=[4], internals=[3, 4, 3, 4, 5, 6]).order("fire phaser")
    assert "**3 internals** (lost: photon, 2 cargo)" in board.next_turn().said()


def test_resigning_ends_the_battle_with_a_report():
    board = duel()
    board.act("Red", Resign())
    assert (board.result.winners, board.decision, board.reports[-1].title) == (("Blue",), None, "Red resigns")


def test_the_turn_limit_is_decided_on_points():
    board = Board(options={"turn_limit": 2}).red("phaser-4", at="1012").blue(shields=[0] * 6)
    board.order("fire phaser")
    assert "after turn 2. Points: Red 10 and Blue 0" in board.next_turn(2).result.text


def test_breaks_set_by_hand_cannot_use_up_the_enemys_stops_nor_drag_it_to_theirs():
    board = usual("phaser-1 FA", at="1022", speed=8)
    asked = []
    for impulse in (2, 13):
        board.order(f"break at {impulse}")
        asked.append(board.hand_in().decision.due)
    assert (asked, stops(board)[0]) == ([("Red",), ("Red",)], (16, "Red", "Blue"))


def test_a_plasma_that_is_launched_at_a_stop_still_gets_its_own():
    board = usual("plasma-S FA", at="1022", speed=8)
    board.order("fire plasma on 16")
    assert [stop[0] for stop in stops(board)] == [16, 18]


def test_a_range_set_by_hand_fires_for_each_enemy_that_comes_within_it():
    board = Board().red(at="1020", speed=8).blue(at="1016")
    for row in (15, 14, 13, 12):
        board.blue(name=f"Blue {row}", at=f"11{row}")
    board.order("straight; break range 7 always")
    assert [stop[0] for stop in stops(board)] == [4, 8]


@pytest.mark.parametrize("answer", ["turn away", "weasel"])
def test_a_ship_fires_its_disruptors_before_its_standing_answer_wastes_them(answer):
    board = Board().red("plasma-S FA", at="2024").blue("disruptor FA", at="2012", speed=8, turn_mode="A")
    board["Blue"].stores.weasels = 1
    board.order(f"fire at will; on seeker {answer}", "Blue")
    board.order("fire plasma on 1")
    [line] = [line for line in board.next_turn().said().splitlines() if "1 disruptor at Red" in line]
    assert int(line[1:3]) < 10


def test_a_ships_page_shows_its_standing_answers_as_they_are_typed():
    board = duel()
    board.order("hold for overload; on seeker turn away")
    text = board.panel("Red").text
    assert ("hold for range 8" in text, "on seeker turn away" in text, "at will" in text) == (
        True,
        True,
        False,
    )
