import pytest

from bot.engine.refusals import Refusal
from tests.games.starmap.board import Board


@pytest.fixture
def board():
    return (
        Board()
        .fleet("Red", "Home Fleet", "Ash", "Cruiser", "Frigate", "Frigate")
        .fleet("Blue", "Guard", "Elm", "Titan")
    )


def fleets(board):
    galaxy = board.state
    return {f.name: (len(galaxy.ships_in(f)), f.mission, f.stance) for f in galaxy.fleets("Red")}


@pytest.mark.parametrize(
    "typed",
    [
        "Home Fleet to Bay stand off",
        "home: move to bay, stand-off",
        "all go to BAY and stand off.",
        "stand off, to b",
    ],
)
def test_a_move_as_people_type_it(board, typed):
    board.order("Red", typed)
    assert fleets(board) == {"Home Fleet": (3, "move", "stand off")}


def test_fleets_split_and_merge_and_keep_the_names_as_typed(board):
    board.order("Red", "Home Fleet split Home Fleet2 and Home Fleet3 as TF Øst to Bay; tf øst withdraw")
    assert fleets(board) == {"Home Fleet": (1, "hold", "fight"), "TF Øst": (2, "move", "withdraw")}
    board.order("Red", "Home Fleet merge into TF Øst")
    assert fleets(board) == {"TF Øst": (3, "move", "withdraw")}


def test_ships_that_are_sent_the_same_way_go_as_one_fleet(board):
    board.order("Red", "Home Fleet2 to Bay; Home Fleet3 to Bay")
    assert fleets(board) == {"Home Fleet": (1, "hold", "fight"), "Second Fleet": (2, "move", "fight")}


def test_a_comma_before_a_name_begins_a_new_order_but_not_in_a_list_of_ships(board):
    board.order(
        "Red", "ally Blue, Home Fleet split Home Fleet2, Home Fleet3 as Van, Home Fleet to Bay, stand off"
    )
    board.order("Red", "Home Fleet1 rename Stand, Van: scout Bay, stand off")
    assert fleets(board) == {"Home Fleet": (1, "move", "stand off"), "Van": (2, "scout", "stand off")}


def test_changing_ones_mind_uses_up_no_numbers(board):
    for _ in range(5):
        board.order("Red", "Home Fleet2 detach; Home Fleet2 join Home Fleet")
    assert len([unit for unit in board.state.units.values() if unit.side == "Red"]) == 6


def test_a_number_states_the_builds_and_no_number_adds_one(board):
    assert "3 × Frigate" in board.order("Red", "build 2 frigates; build 2 Frigate; buy a frigate")
    assert "Building nothing" in board.order("Red", "build 0 Frigate")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Home Fleet to Bey", "Did you mean|no system called"),
        ("Guard to Dell", "no fleet or ship of yours called"),
        ("#20002 hold", "You have no fleet or ship"),
        ("build 3 Titan", "costs 1200 points, and you have 1000"),
        ("build 61 small decoy", "builds up to 60"),
        ("build Frigate at Elm", "`at Ash`"),
        ("build base", "no such place"),
        ("Home Fleet scout Dell", "3 lanes"),
        ("Home Fleet raid Bay", "only a lane from where it is to an enemy's system"),
        ("Home Fleet to Bay, scout Bay", "two orders"),
        ("Ash Base to Bay", "is a base"),
        ("Home Fleet1 rename Home Fleet2", "already have"),
        ("Home Fleet repair", "needs no repair"),
        ("sell", "Which ship"),
        ("quick roll", "once a battle has opened"),
        ("ally Red", "no other side"),
        ("sail away", "cannot read"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(board, typed, why):
    before = board.saved
    with pytest.raises(Refusal, match=why):
        board.order("Red", typed)
    assert board.saved == before
