"""A side's name as a target, and a standing truce."""

from bot.games.fullthrust.play.defaults import FirePlan
from tests.games.fullthrust.board import Board, ship


def three():
    """At the fire phase. Green's ship is the best target of both of Red's."""
    guns = ("fire control", "beam 2 all")
    red = [ship("Ash", (50, 50), *guns), ship("Birch", (70, 50), *guns)]
    board = Board(red, [ship("West", (50, 68)), ship("East", (70, 68))], ship("Moss", (60, 55)))
    board.phase()
    return board


def targets(board):
    return [shot.target.name for shot in FirePlan(board.state, "Red").shots]


def test_all_fire_at_a_side_gives_each_ship_the_nearest_of_that_side():
    board = three()
    assert targets(board) == ["Moss", "Moss"]
    board.red("all fire at Blue")
    assert targets(board) == ["West", "East"]
    board.red("all clear; Birch fire beam at blue")
    assert targets(board) == ["Moss", "East"]


def test_a_truce_stands_from_turn_to_turn_until_it_is_ended():
    board = three()
    assert "**Truce** with Green" in board.red("all fire at Moss; truce with green")
    assert targets(board) == ["West", "East"]
    board.red("all hold")
    board.phase()
    board.phase()
    assert (board.state.turn, targets(board)) == (2, ["West", "East"])
    board.red("end truce Green")
    assert targets(board) == ["Moss", "Moss"]


def test_an_order_that_names_a_ship_fires_through_a_truce():
    board = three()
    board.red("truce Green; Ash fire at Moss")
    assert targets(board) == ["Moss", "East"]


def test_a_truce_is_a_secret():
    board = three()
    before = [board.view(seat) for seat in ("Green", "Blue", None)]
    board.red("truce Green")
    assert [board.view(seat) for seat in ("Green", "Blue", None)] == before
