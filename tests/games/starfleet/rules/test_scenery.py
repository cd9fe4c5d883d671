"""Asteroids and counters as targets."""

import pytest

from bot.engine.actions import AddUnit, Fire, MoveUnit
from bot.games.starfleet.model.state import Wave
from tests.games.starfleet.board import Board, caravan, duel


def hunt(rock):
    """Reaver is 3 hexes below the asteroid in 1519."""
    board = caravan(rock).correct(MoveUnit(unit="Reaver", to="1522", facing="A", speed=0))
    board.breaks(False)
    board.order("all hold fire; all speed 0; Old Mother hide on", "Caravan")
    board.order("all hold fire; all speed 0; all straight", "Raiders")
    return board


@pytest.mark.parametrize(
    "order",
    ["fire disruptors at 1519", "fire disruptors at the asteroid", "fire rack at hex 1519", "tractor 1519"],
)
def test_a_hit_or_a_tractor_beam_flushes_out_a_hidden_ship_or_shows_that_there_is_none(order):
    boards = [hunt(rock).load(fires=[1]) for rock in ("1519", "1914")]
    answers = [board.order(f"Reaver {order}", "Raiders") for board in boards]
    assert answers[0] == answers[1]
    ship, rock = (board.to(10) for board in boards)
    assert (ship["Old Mother"].hidden, rock["Old Mother"].hidden) == (False, True)
    assert bool(ship.shields_lost("Old Mother")) == order.startswith("fire")
    assert "1519 is only rock" in rock.said()


def test_an_empty_hex_and_one_s_own_hiding_place_are_refused():
    board = hunt("1519")
    assert "no asteroid in 4001" in board.refused("Reaver fire phasers at 4001", "Raiders")
    assert "your own ship" in board.refused("Burr fire phasers at 1519", "Caravan")
    assert "no asteroid on the map" in duel("phaser-1").refused("fire phasers at asteroid")
    assert "asteroid 1519" in board.act("Raiders", Fire(ship="Reaver", weapon="phasers", target="1519")).reply


def test_an_order_follows_a_drifting_asteroid():
    board = (
        Board(terrain={"black_hole": "2215", "large_asteroids": ["2207"]})
        .red("phaser-1", at="2203")
        .blue(at="4230")
    )
    board.load(fires=[1]).order("fire phasers at 2207 on 6")
    assert "2208 is only rock" in board.to(8).said()


def field(*weapons):
    """Red enters the field at 1019 on impulse 4, and the next hex of it on 8. Each does 10."""
    board = Board(terrain={"asteroid_fields": ["1017"]}).red(*weapons, speed=8, status=3).blue(at="3005")
    board.order("speed 8; eccm 1; plot 4")
    return board.load(among_asteroids=[6], fires=[1])


def test_p3_25_each_point_fired_into_the_next_hex_comes_off_the_collision():
    board = field("phaser-3")
    board.order("fire phasers at 1019")
    assert board.to(5).shields_lost("Red") == {1: 10 - 4}
    assert board.to(9).shields_lost("Red") == {1: 10 - 4 + 10}


def test_frjd1_411_a_round_can_clear_a_path():
    board = field("MNA FA")
    board.order("fire MNA at 1019")
    assert board.to(5).shields_lost("Red") == {}
    assert (
        "18 less damage" in board.said()
    )  # 24, less a hex, less half of the 10 that the asteroids did to it


def test_p3_25_an_anti_drone_cannot():
    assert "P3.25" in field("ADD").refused("fire ADD at 1019")


def test_a_counter_is_listed_fired_at_pulled_and_hit_by_waves():
    board = Board(terrain={"black_hole": "2215"}).red("phaser-3", at="2204", facing="D").blue(at="4230")
    board.correct(AddUnit(unit="Buoy", at="2205")).load(fires=[1]).order("eccm 2; fire phasers at Buoy")
    assert "Buoy (a counter) in 2206, 4 damage" in board.rules.status(board.to(6).view(None))
    board.state.waves.append(Wave(strength=100))
    assert board.to(15)["Buoy"].damage == 4 + 48


def test_two_ships_that_fire_at_one_rock_are_told_once_that_it_is_only_rock():
    board = Board(terrain={"large_asteroids": ["1018"]}).red("phaser-1").red("phaser-1", name="Other")
    board.blue(at="3005").order("Red fire phasers at 1018; Other fire phasers at 1018")
    said = board.to(2).said()
    assert (said.count("fires 1 phaser-1 at asteroid 1018"), said.count("is only rock")) == (2, 1)


def test_the_report_itself_says_that_asteroids_killed_a_drone():
    board = Board(terrain={"asteroid_fields": ["1014"]}).red("rack-A").blue(at="1005").load(among=[6])
    board.order("fire rack")
    lines = [event.text[5:] for event in board.to(12).reports[-1].events if not event.working]
    assert lines[-3:-1] == ["drone #3 runs into asteroids at 1016.", "drone #3 is destroyed."]
