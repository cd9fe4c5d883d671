import pytest

from bot.engine.actions import DamageUnit, MoveUnit, Ready, RemoveUnit, Resign
from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Refusal
from bot.games.starmap.model.actions import GrantPoints, GrantShip, RemoveSide, VoidBattle
from bot.referee.selfplay.match import Match
from tests.games.starmap.board import Board, scenario


@pytest.fixture
def board():
    return (
        Board()
        .fleet("Red", "Van", "Bay", "Cruiser")
        .fleet("Blue", "Guard", "Cove", "Cruiser", "Frigate", holds=True)
    )


def test_a_side_that_buys_nothing_is_given_a_fleet_that_it_can_afford():
    match = Match(scenario())
    match.start()
    for side in match.state.playing:
        match.act(side, Ready())
    assert all(0 <= side.treasury < 100 for side in match.state.sides.values())
    assert all(len(match.state.ships(side)) >= 4 for side in match.state.playing)


def test_a_fine_does_not_tell_how_much_a_side_had(board):
    board.checked(GAME_MASTER, GrantPoints(unit="red", points=-5000))
    assert board.treasury("Red") == 0
    assert "1000" not in board.told()


def test_an_umpire_edits_a_roster(board):
    board.checked(GAME_MASTER, GrantShip(unit="Gift", side="Red", design="titan"))
    board.checked(GAME_MASTER, DamageUnit(unit="Red: gift", points=99))
    board.checked(GAME_MASTER, RemoveUnit(unit="Blue: Guard2"))
    board.checked(GAME_MASTER, MoveUnit(unit="Red: Van", to="Gap"))
    assert (board.unit("Gift").wear.hull, board.unit("Guard2"), board.where("Van1")) == (39, None, "Gap")


def test_an_umpire_cannot_find_a_hidden_name_by_being_refused(board):
    def refusal(action):
        with pytest.raises(Refusal) as why:
            board.act(GAME_MASTER, action)
        return str(why.value)

    for kind, more in (
        (MoveUnit, {"to": "Nowhere"}),
        (MoveUnit, {}),
        (DamageUnit, {"points": 0}),
        (DamageUnit, {}),
    ):
        real, made_up = (refusal(kind(unit=f"Blue: {name}", **more)) for name in ("Guard", "Ghost"))
        assert real.replace("Guard", "Ghost") == made_up


def test_a_void_battle_gives_back_its_losses_and_prizes(board):
    board.turn(Red="to Cove").book("Red", Van1=5, Guard1="Red", Guard2=None)
    board.checked(GAME_MASTER, VoidBattle(unit="Cove"))
    assert [(s.name, s.side, s.wear.hull, s.battles) for s in board.state.ships() if s.fleet] == [
        ("Van1", "Red", 0, 0),
        ("Guard1", "Blue", 0, 0),
        ("Guard2", "Blue", 0, 0),
    ]


def test_voiding_the_last_open_battle_ends_the_turn(board):
    board.turn(Red="to Cove").checked(GAME_MASTER, VoidBattle(unit="Cove"))
    assert (board.state.turn, board.where("Van"), board.owner("Cove")) == (2, "Cove", "Blue")


@pytest.mark.parametrize(("seat", "action"), [(GAME_MASTER, RemoveSide(unit="Blue")), ("Blue", Resign())])
def test_a_side_that_goes_leaves_its_battle_to_the_enemy(board, seat, action):
    board.turn(Red="to Cove").checked(seat, action)
    assert (board.owner("Cove"), board.owner("Elm"), board.decision.due) == ("Red", "", ("Red", "Green"))


def test_removing_the_last_side_that_is_due_resolves_the_turn(board):
    board.act("Red", Ready())
    board.act("Blue", Ready())
    board.checked(GAME_MASTER, RemoveSide(unit="Green"))
    assert board.state.turn == 2


def test_a_void_battle_gives_back_its_retreat_and_its_system(board):
    board.fleet("Blue", "Other", "Dell", "Sloop").turn(Red="to Cove").book("Red")
    assert (board.where("Guard1"), board.owner("Cove")) == ("Dell", "Red")
    board.order("Blue", "Guard join Other; Other to Elm")
    board.checked(GAME_MASTER, VoidBattle(unit="Cove"))
    assert [board.where(name) for name in ("Guard1", "Guard2", "Van1", "Other1")] == [*["Cove"] * 3, "Dell"]
    assert (board.owner("Cove"), board.unit("Other").mission) == ("Blue", "move")
    seen = board.state.sides["Red"].sightings
    assert [seen[board.at(at)].forces[0].sizes for at in ("Cove", "Dell")] == [(1, 1, 0), (1, 0, 0)]


def test_a_void_battle_gives_back_a_home_with_its_base_and_the_reserves_that_were_cut_off():
    board = Board().fleet("Red", "Van", "Dell", "Titan").fleet("Red", "Rear", "Dell", "Frigate")
    board.fleet("Blue", "Guard", "Elm", "Titan", "Cruiser").fleet("Blue", "Far", "Gap", "Frigate")
    board.turn(Red="Van to Elm")
    assert "Guard2" not in board.line_up()
    board.book("Red")
    assert (board.owner("Elm"), board.unit("Guard2"), board.unit("Elm Base")) == ("Red", None, None)
    board.checked(GAME_MASTER, VoidBattle(unit="Elm"))
    assert [board.where(name) for name in ("Guard1", "Guard2", "Elm Base")] == ["Elm"] * 3
    assert (board.owner("Elm"), board.state.sides["Blue"].losses) == ("Blue", [])


def test_a_void_raid_gives_back_its_plunder(board):
    board.turn(Red="raid Cove").book("Red")
    red, blue = board.treasury("Red"), board.treasury("Blue")
    board.checked(GAME_MASTER, VoidBattle(unit="Cove"))
    assert (board.treasury("Red"), board.treasury("Blue")) == (red - 30, blue + 30)


def test_a_side_that_is_out_can_be_given_no_ship():
    board = Board().fleet("Red", "Van", "Dell", "Titan").turn(Red="to Elm").book("Red")
    with pytest.raises(Refusal, match="no side called"):
        board.act(GAME_MASTER, GrantShip(unit="Ghost", side="Blue", design="Titan", at="Bay"))
