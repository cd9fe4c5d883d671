"""Tactical intelligence, non-violent combat and sublight evasion."""

import pytest

from bot.engine.actions import DamageUnit
from bot.games.starfleet.model.equipment.intelligence import LEVELS
from bot.games.starfleet.rules.ships.complement import crew_left, full_crew
from bot.games.starfleet.rules.ships.systems import repairable
from tests.games.starfleet.board import Board, confirmation


def watching(away, hidden=False, **fields):
    """Red looks at Blue's Accelerator, which holds 6."""
    board = Board(options={"year": 185, "intelligence": hidden}, map={"rows": 99})
    return board.red(at="1099", **fields).blue("MNA FA", "phaser-1", at=f"10{99 - away:02}")


def seen(board, seat="Red"):
    view = board.view(seat)
    sheet = board.rules.sheet(view, "Blue")
    return [(each.name, each.note) for section in sheet.sections for each in section.systems]


def level_of(board):
    return LEVELS[board.state.sides["Red"].intelligence[board["Blue"].id].now]


@pytest.mark.parametrize(
    ("away", "letter"), list(zip((98, 75, 50, 45, 35, 30, 25, 20, 10, 8, 5, 3, 0), LEVELS, strict=True))
)
def test_d17_the_level_by_range(away, letter):
    assert level_of(watching(away, hidden=True).to(1)) == letter


def test_d17_ew_a_scout_and_long_watching_move_the_level():
    board = watching(20, hidden=True)
    board.order("eccm 4")
    assert level_of(board.to(1)) == "J"
    board = watching(20, hidden=True)
    board.order("ecm 1", "Blue")
    assert level_of(board.to(1)) == "G"
    assert level_of(watching(30, hidden=True, boxes={"special_sensor": 1}).to(1)) == "H"
    assert level_of(watching(20, hidden=True).next_turn(4)) == "J"
    assert level_of(watching(5, hidden=True).next_turn(4)) == "K"


@pytest.mark.parametrize(
    ("away", "weapons"),
    [
        (31, []),
        (30, [("Accelerator", "")]),
        (25, [("MNA", "FA")]),
        (20, [("MNA", "FA"), ("phaser-1", "360")]),
    ],
)
def test_frjd1_17_an_accelerator_is_seen_at_level_f_and_its_type_at_g(away, weapons):
    board = watching(away, hidden=True).to(1)
    assert (seen(board), seen(board, None)) == (weapons, [])


@pytest.mark.parametrize(("away", "note"), [(4, "FA"), (3, "FA, armed"), (0, "FA, holds 6")])
def test_frjd1_17_its_arming_is_seen_at_level_l_and_its_energy_at_m(away, note):
    board = watching(away).to(1)
    assert (seen(board)[0], seen(board, None)[0]) == (("MNA", note), ("MNA", "FA"))
    assert not board.view("Blue").known.sides["Red"].intelligence


def test_frjd1_17_a_round_is_seen_at_level_a_and_its_warhead_at_m():
    board = watching(60)
    board.red(at="1049", name="Near").order("fire MNA at Near", "Blue")
    board.order("Near eccm 1; Near labs range 0")
    assert "MNA round" in (status := board.rules.status(board.to(7).view("Red")))
    assert "warhead" not in status
    assert f"level M: warhead {24 - 7}." in board.rules.status(board.to(8).view("Red"))


def test_hidden_sheets_hide_damage_and_designs_until_level_i():
    for away, is_open in ((11, False), (10, True)):
        board = watching(away, hidden=True).correct(DamageUnit(unit="Blue", points=20)).to(1)
        view = board.view("Red")
        token = next(each for each in board.rules.scene(view).tokens if each.name == "Blue")
        assert [token.health is not None, "% of its boxes" in board.rules.status(view)] == [is_open] * 2


def gentle(weapon="phaser-3", **faces):
    """A phaser-3 does 4 internals."""
    board = (
        Board().red(weapon).blue("photon FA", "phaser-1", at="1019", shields=[0] * 6).load(fires=[1], **faces)
    )
    board.order("non-violent")
    return board


def test_d6_4_each_internal_misses_or_is_aimed_or_goes_on_the_chart():
    board = gentle(**{"non-violent": [3, 6, 2, 1], "aimed": [1, 2, 2]})
    board.order("fire phaser")
    blue = board.to(2)["Blue"]
    assert (blue.lost, [mount.lost for mount in blue.mounts]) == ({"cargo": 1, "impulse": 1}, [1, 0])
    assert "spares Blue 1 of 4 internals" in board.said()


def test_d6_4_a_control_box_takes_a_crew_unit_with_it():
    board = gentle(**{"non-violent": [1, 5], "aimed": [6]})
    board.order("fire phaser")
    blue = board.to(2)["Blue"]
    assert (blue.lost, full_crew(blue) - crew_left(blue)) == ({"bridge": 1}, 1)


def test_d6_4_it_is_chosen_for_the_whole_battle():
    assert "for the whole battle" in gentle().next_turn().refused("non-violent off")


def test_frjd1_43_an_accelerator_cannot_be_used_non_violently():
    board = gentle("MNA FA")
    assert "FRJD1.43" in board.order("fire at will; fire MNA")
    assert not board.next_turn()["Blue"].hurt
    assert board.gun("Red", "MNA").energy == 6


def dropping(enemy="1001", **fields):
    board = Board(**fields).red().blue("phaser-1", at=enemy)
    why, order = confirmation(board.order, "speed 0; drop warp")
    assert "lose its warp engines" in why
    board.order(order)
    return board


@pytest.mark.parametrize(
    ("enemy", "friend", "die", "status"),
    [
        ("1001", False, 3, "disengaged"),
        ("1001", False, 4, "active"),
        ("1005", False, 3, "active"),
        ("1005", True, 3, "disengaged"),
    ],
)
def test_c7_3_a_die_of_3_plus_enemies_within_15_less_friends(enemy, friend, die, status):
    board = dropping(enemy).load(evasion=[die])
    if friend:
        board.red(at="3020", name="Friend")
    red = board.next_turn()["Red"]
    assert (red.status, red.warp, "left_warp" in repairable(red)) == (status, 0, False)


def test_the_order_to_drop_the_engines_can_be_taken_back():
    board = dropping()
    board.order("keep warp")
    assert board.next_turn()["Red"].warp == 40


def test_c7_3_not_near_a_black_hole():
    assert "black hole" in Board(terrain={"black_hole": "3015"}).red().blue().refused("drop warp")


@pytest.mark.parametrize(("hull", "status"), [("ship", "disengaged"), ("asteroid", "active")])
def test_rjd1_1c4_an_asteroid_ship_never_evades_at_sublight(hull, status):
    board = Board().red(hull=hull, boxes={"left_warp": 0, "right_warp": 0}).blue(at="1001").load(evasion=[1])
    board.order("speed 0; disengage")
    assert board.next_turn()["Red"].status == status


def test_rjd1_1c4_an_asteroid_ship_cannot_drop_its_engines():
    assert "RJD1.1C4" in Board().red(hull="asteroid").blue().refused("sublight evasion")
