import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.games.starfleet.model.hexes import FACINGS, Hex, read_hex
from bot.games.starfleet.model.state import Wave
from bot.games.starfleet.rules.terrain.black_hole import pulled, strength_at
from tests.games.starfleet.board import Board

HOLE = read_hex("2215")


def near_hole(*strengths, **fields):
    board = Board(terrain={"black_hole": "2215"}, **fields)
    board.state.waves = [Wave(strength=strength) for strength in strengths]
    return board


@pytest.mark.parametrize(
    ("distance", "pulls"), [(2, 32), (5, 12), (6, 6), (10, 6), (11, 3), (20, 3), (30, 1), (31, 0)]
)
def test_the_pull_by_range(distance, pulls):
    at = HOLE.step(2, distance)
    assert sum(pulled(at, HOLE, impulse) != at for impulse in range(1, 33)) == pulls


def test_of_two_hexes_equally_near_the_nearer_centre_then_the_clockwise():
    assert pulled(read_hex("2312"), HOLE, 32) == read_hex("2313")
    assert pulled(read_hex("2314"), HOLE, 32) == read_hex("2315")


def test_a_stopped_ship_is_pulled_without_turning_and_falls_in():
    board = near_hole().red(at="2210", facing="B").blue(at="0101")
    assert (str(board.to(2)["Red"].at), board["Red"].facing) == ("2211", 1)
    assert "`10` **Red falls into the black hole" in board.to(11).said()


@pytest.mark.parametrize(
    ("column", "says"), [(20, "passes within 2"), (19, "EW shift 1"), (12, "EW shift 1"), (11, "EW shift 0")]
)
def test_the_hole_blocks_fire_within_2_and_gives_2_ecm_within_10(column, says):
    board = near_hole().red("phaser-1", at=f"{column}22").blue(at=f"{column}08")
    assert says in board.order("fire phaser confirm")


def test_a_wave_decays_like_the_standard_one():
    assert [strength_at(20, radius) for radius in (1, 10, 20, 33)] == [20, 8, 3, 0]
    assert strength_at(50, 10) == 20  # 19.5


@pytest.mark.parametrize(
    ("facing", "shields", "turned"),
    [("A", [4, 5], "F"), ("B", [3, 4], "C"), ("C", [2, 3], "C"), ("E", [1, 6], "F")],
)
def test_a_side_of_the_ring_hits_two_shields_and_turns_the_ship_along_it(facing, shields, turned):
    board = near_hole(100, options={"decay": False}).red(at="2610", facing=facing).blue(at="0101")
    assert board.to(9).shields_lost("Red") == dict.fromkeys(shields, 50)
    assert FACINGS[board["Red"].facing] == turned


def test_a_corner_of_the_ring_hits_three_shields_with_no_turn():
    board = near_hole(30, options={"decay": False}).red(at="2203", facing="B").blue(at="0101")
    assert (board.to(13).shields_lost("Red"), board["Red"].facing) == ({2: 10, 3: 10, 4: 10}, 1)


@given(st.integers(1, 42), st.integers(1, 30), st.sampled_from(FACINGS), st.integers(0, 31))
def test_each_wave_hits_a_ship_once_however_it_crosses(column, row, facing, speed):
    assume(9 <= Hex(column, row).range_to(HOLE) <= 14)
    board = near_hole(6, 12, options={"decay": False}, edges_only=True)
    board.state.waves[0].radius = 2
    board.red(at=str(Hex(column, row)), facing=facing, speed=speed).blue(at="0101").next_turn()
    assume(board["Red"].status == "active" and board["Red"].at.range_to(HOLE) <= 32)
    assert sum(board.shields_lost("Red").values()) == 18


def test_a_wave_ages_plasma_kills_a_drone_and_spares_what_is_launched_behind_it():
    board = (
        near_hole(6, options={"decay": False}).red("plasma-R FA", "rack-A 360 2", at="1429").blue(at="1401")
    )
    board.order("fire plasma, rack 1; fire rack 2 on 22")
    assert [(seeker.kind, seeker.flown) for seeker in board.to(12).seekers] == [("plasma", 11 + 6)]
    assert [seeker.damage for seeker in board.to(24).seekers if seeker.kind == "drone"] == [0]


def test_an_approaching_wave_and_the_pull_are_breaks():
    board = near_hole(20).red(at="2205").blue(at="0101")
    board.breaks(True)
    assert "has pulled Red to 2206" in board.hand_in().panel("Red").text
    assert "wave is 3 hexes from Red" in board.hand_in().panel("Red").text
    assert board.decision.due == ("Red",)


@pytest.mark.parametrize(
    ("speed", "nimble", "damage"),
    [(6, False, 0), (14, False, 10), (25, False, 15), (26, False, 30), (26, True, 20)],
)
def test_an_asteroid_hex_damages_the_leading_shield(speed, nimble, damage):
    board = Board(terrain={"asteroid_fields": ["1017"]}).red(speed=speed, nimble=nimble).blue(at="3001")
    board.load(asteroids=[6, 1]).order(f"speed {speed}; plot 1")
    assert board.to(-(-32 // speed)).shields_lost("Red").get(1, 0) == damage


def test_each_asteroid_hex_on_the_line_gives_1_ecm_and_a_planet_blocks_it():
    for terrain, says in (
        ({"asteroid_fields": ["1015"]}, "EW shift 2"),
        ({"planets": ["1015"]}, "planet is in the way"),
    ):
        assert says in Board(terrain=terrain).red("phaser-1").blue().order("fire phaser")


def test_the_map_shows_the_zones_the_limit_and_each_wave():
    board = Board.of("misfire")
    board.start()
    board.breaks(False)
    labels = [area.label for area in board.rules.public_scene(board.to(23).state).areas]
    assert {"pulls 12 a turn", "pulls 6 a turn, 10-hex limit", "pulls 3 a turn", "wave of 18"} <= set(labels)
