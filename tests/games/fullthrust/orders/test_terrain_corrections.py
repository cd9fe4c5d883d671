import pytest

from bot.engine.actions import AddUnit, DamageUnit, MoveUnit, RemoveUnit, SetValue
from bot.engine.events import GAME_MASTER
from tests.games.fullthrust.board import Board, ship


@pytest.fixture
def board():
    return Board(ship("A", (50, 50), "fire control", "beam 2"), ship("B", (50, 70)))


@pytest.mark.parametrize(
    ("typed", "kind", "name", "radius"),
    [
        ("asteroid", "asteroid", "Asteroid", 1.5),
        ("Asteroid Field radius 3", "field", "Asteroid field", 3),
        ("Planet Tethys, radius 5.5", "planet", "Planet Tethys", 5.5),
        ("dust called The Veil", "dust", "The Veil", 6),
        ("star: Sol radius 2", "star", "Sol", 2),
    ],
)
def test_a_game_master_adds_terrain_by_its_kind(board, typed, kind, name, radius):
    board.act(GAME_MASTER, AddUnit(unit=typed, at="20,30"))
    assert [each[:4] for each in board.state.terrain] == [(kind, name, (20, 30), radius)]


@pytest.mark.parametrize(
    ("typed", "side"), [("Star base", None), ("Field hospital", None), ("Planet", "Red")]
)
def test_other_names_are_still_counters(board, typed, side):
    board.act(GAME_MASTER, AddUnit(unit=typed, at="20,30", side=side))
    assert (board.state.terrain, board.state.named(typed).kind) == ((), "counter")


def test_it_has_its_rules_and_can_be_moved_resized_and_removed(board):
    board.act(GAME_MASTER, AddUnit(unit="asteroid", at="50,60"))
    board.turn()  # it blocks the only shot
    board.act(GAME_MASTER, MoveUnit(unit="aster", to="10,10", facing="3", speed=4))
    board.act(GAME_MASTER, SetValue(unit="Asteroid", what="Radius", value="3"))
    board.turn(4)
    assert (board["B"].damage, board.state.terrain[0][2:4]) == (1, ((14, 10), 3))
    board.act(GAME_MASTER, RemoveUnit(unit="asteroid"))
    assert not board.state.terrain


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (AddUnit(unit="planet", at="51,51"), "A is where Planet would be"),
        (AddUnit(unit="planet radius nan", at="9,9"), "radius from 0.5 to 50"),
        (MoveUnit(unit="Sol", to="50,70"), "B is where Sol would be"),
        (MoveUnit(unit="A", to="100,101"), "inside Sol"),
        (DamageUnit(unit="Sol"), "Sol is terrain"),
        (SetValue(unit="A", what="beam 2 arcs", value="F/A"), "cannot be mounted"),
    ],
)
def test_refusals(board, action, words):
    board.act(GAME_MASTER, AddUnit(unit="star called Sol", at="100,100"))
    assert words in str(board.refused(action, GAME_MASTER))


def test_a_game_master_can_put_a_weapons_arcs_right(board):
    board.act(GAME_MASTER, SetValue(unit="A", what="beam 2 arcs", value="as-ap"))
    assert board.system("A", "beam").arcs == ("AS", "A", "AP")
