"""Mines and Ready, what blips and cloaking fields keep secret, and Continuum's two optional rules."""

import pytest

from bot.engine.actions import AddShips
from bot.engine.plane import Point
from bot.games.fullthrust.model.units import Mine
from bot.games.fullthrust.rules.terrain.registry import TERRAIN
from bot.games.registry import scenarios
from bot.referee.selfplay.match import Match
from tests.games.fullthrust.board import RULES, Board, ship

FC = "fire control"
FAR = (150, 150)


def public(board):
    return "\n".join(e.text for report in board.reports for e in report.events if e.audience is None)


def with_terrain(kind, at, *systems, velocity, options=""):
    board = Board(ship("A", (50, 50), *systems, velocity=velocity), ship("B", FAR), options=options)
    board.state.terrain = (TERRAIN[kind].placed(Point(*at)),)
    return board


def mined(distance, *systems, side="Blue", options=""):
    board = Board(ship("A", (50, 50), *systems, velocity=8), ship("B", FAR), options=options)
    layer = board["B" if side == "Blue" else "A"].id
    board.state.units[-1] = Mine(id=-1, name="", side=side, at=Point(50, 50 + distance), layer=layer, laid=0)
    return board


@pytest.mark.parametrize("options", ["", "vector"])
@pytest.mark.parametrize("distance", [9, 11, 12, 13, 16, 20])
def test_ready_alone_steers_round_a_mine(distance, options):
    board, told = mined(distance, options=options), ""
    for _ in range(4):
        board.turn()  # no dice are rolled
        told += board.told
    assert board.state.every(Mine)
    assert "to keep clear of a mine" in told


@pytest.mark.parametrize(
    ("systems", "side", "order", "dice"),
    [
        ([], "Red", "", ()),
        ([], "Blue", "A straight on", (1, 1, 1, 1)),
        (["minesweeper"], "Blue", "A sweep", (3,)),
        (["cloaking device"], "Blue", "A cloak 2", ()),
    ],
)
def test_it_holds_its_course_if_ordered_to_or_if_the_mine_is_no_threat(systems, side, order, dice):
    board = mined(9, *systems, side=side)
    if order:
        board.red(order)
    board.turn(*dice)
    assert board["A"].at == (50, 58)


def test_a_cloaked_ship_is_not_sent_through_an_asteroid_unasked():
    board = with_terrain("asteroid", (50, 53), "cloaking field", velocity=4)
    board.red("A straight on")  # slow enough to dodge
    assert "cannot dodge while cloaked" in str(board.refused("A cloak 2"))


def test_terrain_does_not_give_away_the_place_of_a_ship_in_a_cloaking_field():
    board = with_terrain("field", (50, 56), "cloaking field", velocity=8)
    board.red("A cloak 2, straight on")
    board.turn(4)
    assert "takes **4** damage inside its cloaking field" in public(board)
    assert "Asteroid field" not in public(board)
    assert "from Asteroid field (rolled 4)" in board.told


def test_gravity_does_not_identify_a_blip():
    board = with_terrain("planet", (58, 56), velocity=6, options="blips")
    board.turn()
    assert "pulls on A" in board.told
    assert board["A"].blip


def test_a_blip_is_not_called_doomed_for_the_thrust_of_its_stand_in():
    board = Board(ship("A", (50, 190), velocity=12, thrust=12, mass=600), ship("B", (9, 9)), options="blips")
    assert not RULES.alerts(board.view(None))


def blips(first, name=None):
    match = Match(scenarios()["full-thrust"].with_options("blips, table=200x200"))
    match.act("Red", AddShips(designs=(RULES.stock[first],), name=name))
    match.act("Blue", AddShips(designs=(RULES.stock["Kestrel"],)))
    match.start(["Red", "Blue"])
    return match


def test_under_blips_no_name_number_wing_or_total_tells_two_capital_ships_apart():
    carrier, gunship = blips("Rookery"), blips("Daybreak")
    assert carrier.view("Blue").known == gunship.view("Blue").known
    assert public(carrier) == public(gunship)
    assert [each.name for each in carrier.view("Red").known.units.values()] == [
        *("Alpha", "Alpha wing 1", "Alpha wing 2", "Alpha wing 3", "Bravo")
    ]
    assert blips("Rookery", "Ark").state.ships[0].name == "Ark"


@pytest.mark.parametrize(
    ("options", "course", "armour", "hull"),
    [("rear-attacks", 12, 5, 2), ("rear-attacks", 2, 3, 0), ("", 12, 3, 0)],
)
def test_fire_from_astern_skips_armour(options, course, armour, hull):
    target = ship("B", (50, 60), course=course, armour=[5])
    board = Board(ship("A", (50, 50), FC, "beam 2"), target, options=options)
    board.turn(4, 5)
    assert (board["B"].armour, board["B"].damage) == ([armour], hull)


def test_missiles_gain_nothing_from_astern():
    board = Board(
        ship("A", (50, 50), FC, "salvo rack"), ship("B", (50, 60), armour=[5]), options="rear-attacks"
    )
    board.red("A launch salvo at 50,57")
    board.turn(1, 4)
    assert (board["B"].armour, board["B"].damage) == ([3], 2)


@pytest.mark.parametrize(("options", "dice", "damage"), [(", core-blasts", (1, 2, 3), 3), ("", (), 0)])
def test_a_core_explosion_is_a_half_penetrating_d6_for_each_25_mass_within_3_mu(options, dice, damage):
    red = [ship("A", (50, 50), mass=75, hull=20), ship("C", (53, 50), armour=[5]), ship("D", (46, 50))]
    board = Board(red, ship("B", FAR), options="core-systems" + options)
    core = board.system("A", "power core")
    core.out = core.lost = True
    board.turn(6, *dice)
    assert (board["A"].fate, board["C"].damage, board["D"].damage) == ("destroyed", damage, 0)
