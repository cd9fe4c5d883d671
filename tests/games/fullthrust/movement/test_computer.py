from tests.games.fullthrust.board import Board, ship
from tests.games.fullthrust.movement.test_terrain import FAR, among


def suggested(board):
    board.red("suggest")
    return board["A"].orders


def test_it_rolls_to_bring_its_broadside_to_bear():
    armed = ship("A", (50, 50), "fire control", "4 x beam 3 AS", thrust=2)
    assert suggested(Board(armed, ship("B", (40, 44)))).helm.roll


def test_it_rams_only_when_it_has_no_weapon_left():
    board = Board(ship("A", (50, 50), "fire control", "beam 2", mass=40, hull=10), ship("B", (50, 54)))
    assert suggested(board).ram is None
    board.system("A", "beam").out = True
    board.red("A clear")
    assert suggested(board).ram == board["B"].id


def test_it_uses_emergency_thrust_when_nothing_else_saves_the_ship():
    assert suggested(Board(ship("A", (50, 194), velocity=12), FAR)).helm.emergency
    assert not suggested(Board(ship("A", (50, 150), velocity=12), FAR)).helm.emergency


def test_it_comes_round_a_body_for_a_shot():
    armed = ship("A", (50, 50), "fire control", "3 x beam 3", thrust=6)
    board = among("asteroid", (50, 58), armed, ship("B", (50, 66)), options="vector")
    end = board["A"].plot(suggested(board).helm).end
    assert board.state.blocker(board["A"].at, board["B"].at)
    assert not board.state.blocker(end, board["B"].at)
