"""What the computer buys for its bays, and makes of an enemy's shuttles."""

import pytest

from bot.engine.actions import Start
from bot.games.starfleet.computer.equipment.shuttles import Shuttles
from bot.games.starfleet.model.units import Craft
from tests.games.starfleet.board import STOCK, Board, add
from tests.games.starfleet.equipment.test_shuttles import stow

HARROW = STOCK["Harrow"]


def shopped(scenario, side, options):
    board = Board.of(scenario, options)
    add(board, side, HARROW)
    for other in set(board.state.sides) - {side}:
        add(board, other, "Lantern")
    board.act(side, Start(sides=tuple(board.state.sides), computers=(side,)))
    return board["Harrow"]


def test_it_buys_a_fighter_for_each_shuttle_box_if_its_budget_has_room():
    ship = shopped("sfb-open", "Red", "year=175 points=500")
    assert ship.bought["fighter"] == HARROW.data["boxes"]["shuttle"]


@pytest.mark.parametrize(
    ("scenario", "side", "options"),
    [
        ("sfb-open", "Red", "year=175 points=130"),
        ("sfb-open", "Red", "year=175 points=500 terrain=nebula"),
        ("misfire", "Attackers", "year=175"),
    ],
)
def test_it_buys_no_fighter_without_the_points_or_where_one_would_not_last(scenario, side, options):
    assert "fighter" not in shopped(scenario, side, options).bought


def guessed(weapon, role, identified=False):
    """What Blue takes Red's shuttle for."""
    board = Board().red(weapon).blue(at="1002").blue(at="3002", name="Far")
    if role == "admin":
        board.order("launch shuttle")
    else:
        stow(board, role).order(f"launch {role} at Far")
    (craft,) = board.to(2).state.every(Craft)
    craft.known_to = ["Blue"] if identified else []
    battle = board.view("Blue").known
    Shuttles().guess(battle, "Blue")
    (seen,) = battle.every(Craft)
    return seen.role, seen.target and battle.unit(seen.target).name


@pytest.mark.parametrize("role", ["admin", "suicide", "scatter-pack"])
def test_it_expects_a_scatter_pack_from_a_ship_with_racks_whatever_was_launched(role):
    assert guessed("rack-A", role) == ("scatter-pack", "Blue")


def test_it_expects_a_suicide_shuttle_from_a_ship_with_none():
    assert guessed("phaser-1", "admin") == ("suicide", "Blue")


def test_it_believes_its_labs():
    assert guessed("rack-A", "admin", identified=True) == ("admin", None)
    assert guessed("rack-A", "suicide", identified=True) == ("suicide", "Far")
