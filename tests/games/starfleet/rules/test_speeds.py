"""Changes of speed in mid-turn, and the speeds of ships in a tractor link."""

from tests.games.starfleet.board import Board


def test_c12_10_speed_8_then_18_from_impulse_10_moves_15_hexes():
    board = Board().red(at="1028", speed=8).blue(at="3005")
    board.order("speed 8; speed 18 from 10")
    assert str(board.next_turn()["Red"].at) == "1013"


def test_c12_32_the_hardest_braking_from_31_is_to_15_7_3_and_0():
    board = Board().red(at="1028", speed=31).blue(at="3005")
    board.order("speed 31")
    for impulse, least in ((4, 15), (12, 7), (20, 3), (28, 0)):
        assert not least or "C12.32" in board.refused(f"speed {least - 1} from {impulse}")
        board.order(f"speed {least} from {impulse}")
    assert board.to(29)["Red"].speed == 0


def test_c2_46_linked_ships_of_equal_cost_at_14_and_10_move_the_pair_at_7_and_5():
    board = Board().red(at="1028", speed=14).blue(at="1027", facing="A", speed=10)
    board.order("speed 14; tractor Blue; tractor power 1")
    board.order("speed 10", "Blue")
    assert (str(board.next_turn()["Red"].at), str(board["Blue"].at)) == ("1016", "1015")
