import pytest

from tests.games.starmap.board import Board


def seen(board, side, system):
    return board.view(side).known.sides[side].sightings.get(board.at(system))


def test_a_side_counts_ships_by_size_in_and_next_to_its_systems_and_fleets():
    board = (
        Board()
        .fleet("Red", "Van", "Bay", "Frigate")
        .fleet("Blue", "Guard", "Cove", "Titan", "Frigate", "Sloop")
    )
    board.fleet("Blue", "Rear", "Dell", "Cruiser").turn()
    assert [(force.side, force.sizes, force.ships) for force in seen(board, "Red", "Cove").forces] == [
        ("Blue", (2, 0, 1), ())
    ]
    assert seen(board, "Red", "Dell") is None


def test_the_map_keeps_what_was_last_seen_with_its_turn():
    board = Board().fleet("Red", "Van", "Cove", "Frigate").fleet("Blue", "Guard", "Dell", "Titan").turn()
    board.state.systems[board.at("Cove")].owner = ""
    board.turn(Red="to Bay").turn(Blue="to Elm")
    assert seen(board, "Red", "Dell")[:2] == (1, False)
    assert "Blue at Dell (turn 1): 1 large" in board.rules.scene(board.view("Red")).alt


@pytest.mark.parametrize(
    ("target", "dice", "unmasked"),
    [
        ("Cove", [2, 3], True),
        ("Cove", [2, 2], False),
        ("Dell", [4, 4], True),
        ("Dell", [4, 3], False),
        ("Gap", [4, 5], False),
    ],
)
def test_a_decoy_passes_for_a_ship_unless_a_scout_has_a_close_look(target, dice, unmasked):
    board = (
        Board().fleet("Red", "Van", "Bay", "Frigate").fleet("Blue", "Guard", target, "Frigate", "Large decoy")
    )
    [force] = seen(board.turn(dice, Red=f"scout {target}"), "Red", target).forces
    assert (force.sizes, "Large decoy" in force.ships) == ((1, 0, 0 if unmasked else 1), unmasked)


def test_decoys_take_no_system_and_are_lost_to_a_warship():
    board = Board().fleet("Blue", "Ghost", "Cove", "Large decoy").fleet("Red", "Van", "Bay", "Frigate").turn()
    assert board.owner("Cove") == ""
    board.turn([], Red="to Cove")
    assert (board.unit("Ghost1"), board.owner("Cove")) == (None, "Red")
    assert "Blue's Large decoy alone at Cove" in board.told("Red")
    assert "decoy" not in board.told() + board.told("Green")


def test_decoys_do_not_go_on_scouting_when_their_warship_is_sent_off_or_sold():
    for order in ("Van1 detach", "Van1 sell confirm"):
        board = Board().fleet("Red", "Van", "Ash", "Frigate", "Small decoy")
        board.turn([], Red=f"Van scout Cove; {order}")
        assert (seen(board, "Red", "Cove"), board.unit("Van").mission) == (None, "hold")


def test_allies_share_what_they_see():
    board = Board().fleet("Green", "Pack", "Dell", "Frigate").turn(Red="ally Blue", Blue="ally Red")
    assert seen(board, "Red", "Dell").forces[0].side == "Green"
