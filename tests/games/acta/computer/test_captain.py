"""The computer's play, and whole games."""

import pytest

from bot.games.acta.rules import aiming
from bot.referee.selfplay.games import play_game
from tests.games.acta.board import RULES, SCENARIO, Board, gun, under_way


@pytest.mark.parametrize("options", ["", "fleets=standard, strict, prize-warp"])
@pytest.mark.parametrize("players", [["computer"], ["computer", "random"], ["random"], ["ready"]])
def test_self_play_ends_within_eight_turns(options, players):
    assert play_game(SCENARIO.with_options(options), players, 1).turns <= 8


def computer_orders(board, seat="Convoy"):
    for orders in RULES.computer(RULES.glance(board.battle, seat)):
        board.act(seat, orders)


def test_the_convoy_lines_up_in_the_middle_ahead_of_its_escort():
    escort, *civilians = under_way(0, 1, "debris=no").state.on_table("Convoy")
    assert [ship.pose for ship in civilians] == [((x, 24), 90) for x in range(34, 39)]
    assert escort.pose == ((31, 24), 90)


def test_an_escort_backs_to_bring_its_photons_to_bear_on_a_boarder_alongside():
    board = Board()
    guard = board.add("Convoy", "Guard", shields=20, weapons=[gun("photon", 2, "F")])
    hawk = board.add("Raider", "Hawk", (39, 24))
    computer_orders(board.begin(hawk))
    board.ready("Convoy")
    assert (guard.at.y < 24, guard.now.action) == (True, "overload")
    assert aiming.has_a_shot(board.battle, guard)


@pytest.mark.parametrize("at", [(36, 22), (30, 18), (44, 20)])
def test_an_escort_runs_down_a_prize(at):
    board = Board()
    board.add("Convoy", "Guard", heading=90, turn=5, marines=3, traits=["Transporter 3"])
    mule = board.freighter(at=at, heading=90, turn=6)
    mule.side = "Raider"
    board.begin(mule)
    while board.battle.due:
        computer_orders(board, seat := board.battle.due[0])
        board.ready(seat, dice=[6])
    assert mule.side == "Convoy"


@pytest.mark.parametrize(("dice", "boards"), [(1, True), (10, False)])
def test_an_escort_does_not_lower_its_shields_under_guns_that_would_cripple_it(dice, boards):
    board = Board()
    guard = board.add("Convoy", "Guard", shields=20, marines=3, traits=["Transporter 3"])
    mule = board.freighter(at=(36, 26))
    mule.side = "Raider"
    hawk = board.add("Raider", "Hawk", (40, 26), shields=20, weapons=[gun("phaser-1", dice)])
    computer_orders(board.begin(mule, hawk))
    assert (guard.orders.special.name == "board") == boards
