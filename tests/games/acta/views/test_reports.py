"""What must reach the channel, and what may be folded away."""

import pytest

from tests.games.acta.board import Board, alongside, gun, mover


def weight_of(outcome, words):
    (event,) = (e for report in outcome.reports for e in report.events if words in e.text and not e.working)
    return event.weight


@pytest.mark.parametrize(
    ("shields", "dice", "weight"),
    [(5, [1], "detail"), (5, [3], "detail"), (2, [3], "notable"), (0, [3, 2, 2], "decisive")],
)
def test_an_attack_weighs_what_it_did(shields, dice, weight):
    board = Board()
    ship = board.add("Raider", "Hawk", weapons=[gun("phaser-1")])
    board.begin(ship, board.add("Convoy", "Guard", (36, 29), shields=shields))
    assert weight_of(board.ready(dice=dice), "Hawk fires at Guard") == weight


@pytest.mark.parametrize(
    ("order", "dice", "words", "weight"),
    [
        ("4", [], "moves", "detail"),
        ("12 leave", [], "leaves the table", "decisive"),
        ("warp", [], "warps away", "decisive"),
        ("het S135", [1], "Impulse critical", "decisive"),
    ],
)
def test_exits_and_criticals_are_decisive_and_a_move_is_detail(order, dice, words, weight):
    board, _ = mover(heading=180)
    board.order(f"#1 {order}")
    assert weight_of(board.ready(dice=dice), words) == weight


def test_a_capture_is_decisive():
    board, _, _ = alongside()
    board.order("Hawk board Mule with 1")
    assert weight_of(board.ready(dice=[6]), "captures Mule") == "decisive"


def test_a_civilians_pivot_is_told_by_its_new_facing():
    board = Board()
    board.freighter()
    board.freighter("Ox", (30, 30))
    board.begin(board.add("Raider", "Hawk", (60, 10)))
    board.order("Mule S45", "Convoy")
    board.ready("Convoy")
    assert "Mule stays in place, facing 45°" in board.said
