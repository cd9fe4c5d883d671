"""A side's name as a target, and a standing truce."""

from bot.games.starfleet.model.units import Ship
from tests.games.starfleet.board import Board, duel


def three():
    """Green's ship is the nearest to both of Red's."""
    sides = [{"name": name, "forces": [{"at": "0101"}]} for name in ("Red", "Blue", "Green")]
    board = Board(sides=sides)
    board.state.ask(["Red", "Blue", "Green"])
    board.red("phaser-1", name="Ash", at="1020").red("phaser-1", name="Birch", at="1420")
    board.blue(name="West", at="1017").blue(name="East", at="1417")
    return board.add("Green", "Moss", "1220", ())


def hurt(board):
    return {ship.name for ship in board.state.every(Ship) if board.shields_lost(ship.name)}


def test_all_fire_at_a_side_gives_each_ship_the_nearest_of_that_side():
    board = three()
    board.order("all fire at blue")
    assert [board[name].plan.shots[0].target for name in ("Ash", "Birch")] == [
        board["West"].id,
        board["East"].id,
    ]


def test_fire_at_will_spares_a_side_from_the_truce_until_it_is_ended():
    board = three()
    board.order("all target Moss; all fire at will; truce with Green")
    assert hurt(board.next_turn(2)) == {"West", "East"}
    assert "**Truce** with Green" in board.panel("Red").text
    board.order("end truce green")
    assert "Moss" in hurt(board.next_turn())


def test_an_order_that_names_a_ship_fires_through_a_truce():
    board = three()
    board.order("truce Green; Ash fire at Moss")
    assert hurt(board.next_turn()) == {"Moss"}


def test_a_truce_is_a_secret():
    board = three()
    before = [board.view(seat) for seat in ("Green", "Blue", None)]
    board.order("truce Green")
    assert [board.view(seat) for seat in ("Green", "Blue", None)] == before


def test_a_truce_needs_a_third_side():
    assert "third side" in str(duel("phaser-1").refused("truce Blue"))
    assert "another side" in str(three().refused("truce Red"))


def test_a_truce_holds_between_craft_and_ships_too():
    board = three()
    board["Moss"].bought["fighter"] = 1
    board.order("Moss launch fighters; Moss fighters speed 0; Moss fighters hold fire", "Green")
    board.order("truce with Green")
    board["Ash"].plan.defend, board["Ash"].mounts[0].type = True, "phaser-3"
    assert "fighter #6" in board.next_turn().said()
    assert "Ash at fighter" not in board.said()
    board.order("end truce green")
    assert "Ash at fighter" in board.next_turn().said()
