"""Terrain in scenario files and options, floating maps, and ships that are left to themselves."""

from typing import get_args

import pytest

from bot.games.registry import scenarios
from bot.games.starfleet.model.hexes import read_hex
from bot.games.starfleet.model.scenario import Terrain, covers
from bot.games.starfleet.model.settings import Setting
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.play.defaults import suggest
from bot.games.starfleet.rules.allocation import allocate, first_speed
from bot.games.starfleet.rules.terrain.feature import FEATURES
from bot.referee.selfplay.match import Match
from tests.games.starfleet.board import Board, add, refusal


def test_every_field_of_the_terrain_has_a_kind():
    elsewhere = {"unstable", "large_asteroids", "webs"}
    assert {each.field for each in FEATURES} == Terrain.model_fields.keys() - elsewhere


@pytest.mark.parametrize(
    ("zone", "inside", "outside"),
    [
        ("All", "0101", None),
        ("1010", "1010", "1011"),
        ({"at": "1010", "radius": 2}, "1012", "1013"),
        ([{"at": "0909", "to": "0505"}], "0509", "0510"),
        ({"edge": "Left", "depth": 3}, "0330", "0430"),
        ({"edge": "right", "depth": 3}, "4001", "3901"),
        ({"edge": "bottom", "depth": 3}, "0128", "0127"),
    ],
)
def test_the_shapes_of_a_zone(zone, inside, outside):
    heat = Board(terrain={"heat": zone}).state.terrain.heat
    assert covers(heat, read_hex(inside))
    assert not (outside and covers(heat, read_hex(outside)))


@pytest.mark.parametrize(
    ("terrain", "why"),
    [
        ({"nebula": {"edge": "top"}}, "`edge` and `depth`"),
        ({"dust": {"at": "1010", "to": "1212", "radius": 2}}, "`at` and `radius`"),
        ({"heat": "9999"}, "`terrain.heat`: hex 9999 is off"),
        ({"pulsar": "0101"}, "holds a planet, a pulsar"),
        ({"rings": [{"at": "1010", "radius": 0}]}, "radius"),
        ({"nebula": 7}, "nebula"),
    ],
)
def test_bad_terrain_is_refused_by_name(terrain, why):
    assert why in refusal(Board, terrain=terrain)


@pytest.mark.parametrize("edges", ["fixed", "floating", "barrier"])
@pytest.mark.parametrize("setting", get_args(Setting))
def test_the_open_battle_starts_on_every_map_and_shows_its_terrain(setting, edges):
    match = Match(scenarios()["sfb-open"].with_options(f"terrain={setting}, map={edges}"))
    match.start()
    ships = match.state.every(Ship)
    assert len(ships) == 4
    assert match.survives_storage()
    assert bool(match.rules.public_scene(match.state).areas) == (setting != "none" or edges == "barrier")
    assert all(bool(side.exits) == (edges != "barrier") for side in match.state.sides.values())


def test_the_open_battle_takes_any_fleet_up_to_its_points():
    board = Board.of("sfb-open", "points=140, terrain=Ringed-Planet")
    add(board, "Red", "Spinner")
    assert "its limit is 140" in refusal(add, board, "Red", "Whippet")


def test_a_floating_map_follows_the_ships_and_carries_everything_along():
    board = Board(options={"map": "floating", "year": 185}, terrain={"planets": ["1010"], "nebula": "2020"})
    board.red("HNA FA", at="3025", speed=16).blue(at="3024", facing="A", speed=16)
    board.order("speed 16; go to 3003")
    planet = board.state.terrain.planets[0]
    board.next_turn()
    red, terrain = board["Red"], board.state.terrain
    assert (str(planet), "The map floats" in board.said()) == ("3030", True)
    assert board.state.map.from_edge(red.at) > 30
    assert board.survives_storage()
    assert [red.at.range_to(at) for at in (board["Blue"].at, terrain.planets[0], red.plan.goal)] == [1, 21, 6]
    assert terrain.planets[0].range_to(terrain.nebula[0].at) == read_hex("1010").range_to(read_hex("2020"))


def left_alone(terrain, **fields):
    board = Board(terrain=terrain).red("phaser-1", at="2026", speed=16, **fields).blue(at="2003", hull="base")
    board["Red"].plan.course = "attack"
    return board


@pytest.mark.parametrize(
    "terrain",
    [
        {"planets": ["2015"], "atmosphere": [str(at) for at in read_hex("2015").ring(1)]},
        {"rings": [{"at": "2015", "radius": 3}]},
        {"barrier": True},
        {"pulsar": "2015", "planets": []},
    ],
)
def test_the_helm_goes_round(terrain):
    board = left_alone(terrain).load(rings=[6], strength=[1], wait=[6]).next_turn(2)
    assert board["Red"].at.range_to(board["Blue"].at) < 12
    assert sum(board.shields_lost("Red").values()) <= (8 if "pulsar" in terrain else 0)


def prefilled(terrain, bow):
    board = left_alone(terrain)
    board["Red"].shields[0] = bow
    suggest(board.state, board["Red"])
    return board["Red"]


def test_the_prefilled_form_allows_for_the_terrain():
    assert [first_speed(prefilled({"dust": "all"}, bow)) > 8 for bow in (6, 7)] == [False, True]
    assert allocate(prefilled({"heat": "all"}, 0)).budget.lines["patch 1"] == 2
    assert prefilled({"pulsar": "2016"}, 9).form.braced == {1: 30}
    plot = allocate(prefilled({"nebula": "all"}, 60))
    assert (plot.shields, plot.budget.lines["ECCM"], plot.budget.lines["reinforce 1"]) == ("minimum", 6, 5)


@pytest.mark.parametrize(
    ("terrain", "says"),
    [
        ({"dust": "all"}, "from dust"),
        ({"pulsar": "2615"}, "from the pulsar"),
        ({"nebula": "all"}, "shifted by the nebula"),
    ],
)
def test_the_forecast_tells_of_the_terrain(terrain, says):
    board = left_alone(terrain)
    assert says in board.rules.outlook(board.view("Red"))
