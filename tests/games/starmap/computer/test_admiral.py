import pytest

from bot.engine.actions import Ready
from bot.referee.selfplay.games import decide_by_computer, order_by_computer
from bot.referee.selfplay.match import Match
from tests.games.starmap.board import Board, scenario


@pytest.mark.parametrize("side", ["Red", "Blue", "Green"])
def test_it_beats_sides_that_only_hold(side):
    match = Match(scenario())
    match.start()
    while match.decision:
        seat = match.decision.due[0]
        decide_by_computer(match, seat) if seat == side else match.act(seat, Ready())
    assert match.result.winners == (side,)


def test_it_sends_the_hurt_home_and_does_not_attack_what_it_has_seen_to_be_stronger():
    board = (
        Board()
        .fleet("Red", "Van", "Bay", "Cruiser", "Frigate")
        .fleet("Blue", "Guard", "Cove", "Titan")
        .turn()
    )
    board.unit("Van1").wear = board.unit("Van1").wear.model_copy(update={"hull": 10})
    order_by_computer(board, "Red")
    board.turn()
    assert (board.where("Van1"), board.unit("Van1").wear.hull, board.where("Van2")) == ("Ash", 0, "Bay")
