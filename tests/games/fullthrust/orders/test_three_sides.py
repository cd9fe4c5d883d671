"""A side's name as a target, and a standing truce."""

import pytest

from bot.games.fullthrust.model.facts import Released
from bot.games.fullthrust.play.defaults import FirePlan
from tests.games.fullthrust.board import RULES, Board, ship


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


@pytest.mark.parametrize(
    ("orders", "hit"),
    [
        ("launch salvo at 50,70", "Moss"),
        ("truce Green; launch salvo at 50,70", "West"),
        ("truce Green; launch salvo at Moss", "Moss"),
    ],
)
def test_a_salvo_passes_over_a_side_in_a_truce_unless_it_was_launched_at_one_of_its_ships(orders, hit):
    red = ship("Ash", (50, 50), "fire control", "salvo rack")
    board = Board(red, ship("West", (54, 70)), ship("Moss", (50, 70)))
    board.red(orders)
    board.turn(1, 3)
    assert [name for name in ("West", "Moss") if board[name].damage] == [hit]


def test_a_missile_fighters_salvo_keeps_its_sides_truce():
    board = Board(ship("A", (50, 50), "hangar missile"), ship("B", (50, 64)), ship("C", (53, 64)))
    board.red("truce Green")
    future = RULES.forecast(board.view("Red"))
    assert [marker.spares for each in future.of(Released) for marker in each.markers] == [("Green",)]
