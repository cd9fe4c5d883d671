"""Web."""

import pytest

from tests.games.starfleet.board import Board, refusal


def wall(strength, year=185):
    """Across the column between Red and Blue, in 1015."""
    return Board(year, terrain={"webs": [{"at": "0915", "to": "1116", "strength": strength}]})


def single(strength, year=185):
    return Board(year, terrain={"webs": [{"at": "1015", "strength": strength}]})


def test_frjd1_42_a_round_crosses_as_speed_32_and_ages_a_point_an_impulse():
    board = single(10).red("HNA FA").blue()
    board.order("fire HNA")
    assert str(board.to(15).seekers[0].at) == "1015"  # it entered on 6, and leaves on its tenth move
    assert board.to(21).shields_lost("Blue") == {1: 48 - 10 - 9}
    assert board.state.webs[0].strength == 10


def test_frjd1_42_a_round_takes_no_impact_and_never_crosses_35():
    board = single(35).red("HNA FA").blue()
    board.order("fire HNA")
    round_ = board.to(32).seekers[0]
    assert (str(round_.at), round_.damage, round_.flown) == ("1015", 0, 31)


def test_frjd1_421_an_overheated_round_loses_2_an_impulse_and_crosses_35():
    board = single(35).red("HNA FA").blue()
    board.order("fire HNA overheat")
    before = board.to(10).seekers[0].flown
    assert board.to(11).seekers[0].flown == before + 2
    assert board.to(30).shields_lost("Blue") == {1: 48 - 10 - 34}


def test_frjd1_42_a_round_hits_a_target_in_a_web():
    board = single(20).red("MNA FA").blue(at="1015")
    board.order("fire MNA")
    assert board.to(7).shields_lost("Blue") == {1: 24 - 5}


def test_frjd1_42_a_round_is_launched_out_of_a_web():
    board = single(4).red("MNA FA", at="1015").blue()
    board.order("fire MNA")
    assert board.to(12).shields_lost("Blue") == {1: 24 - 5 - 3}


@pytest.mark.parametrize(
    ("strength", "damage", "rolls"), [(11, {}, False), (12, {}, True), (30, {1: 4}, True)]
)
def test_g10_59_a_ship_that_loses_12_rolls_for_breakdown_and_takes_the_rest(strength, damage, rolls):
    board = single(strength).red(at="1016", speed=16).blue(at="3010")
    board.order("speed 16; ahead at 2 confirm")
    assert board.to(3).shields_lost("Red") == damage
    assert ("Red, web: die" in board.said()) == rolls


def test_g10_5_a_ship_leaves_on_the_move_that_reaches_the_strength():
    board = single(5).red(at="1016", speed=8).blue(at="3010")
    board.order("speed 8; ahead at 28")
    assert [str(board.to(impulse)["Red"].at) for impulse in (4, 23, 24)] == ["1015", "1015", "1014"]


def test_g10_5_a_tholian_passes():
    assert str(single(30).red("web", at="1016", speed=8).blue(at="3010").to(8)["Red"].at) == "1014"


def test_g10_59_a_fast_drone_is_smashed():
    board = single(25).red("rack-A").blue()
    board.order("fire rack")
    assert not board.to(7).seekers


@pytest.mark.parametrize(
    ("fitted", "strength", "target", "damage"),
    [((), 5, "1014", 0), ((), 0, "1014", 6), ((), 5, "1015", 7), (("web",), 5, "1014", 6 - 2)],
)
def test_g10_6_fire_goes_into_web_and_only_tholian_phasers_through(fitted, strength, target, damage):
    board = single(strength).red("phaser-1", *fitted, at="1017").blue(at=target).load(fires=[1])
    board.order("fire phaser")
    assert sum(board.to(2).shields_lost("Blue").values()) == damage


@pytest.mark.parametrize(("year", "strength"), [(160, 4), (161, 6), (175, 8)])
def test_g10_3_reinforcing_at_4_an_impulse_by_year(year, strength):
    board = wall(0, year).red("web", at="1016").blue(at="3010")
    assert len(board.state.webs[0].hexes) == 3
    board.order("speed 0; reinforce web with 20")
    assert board.to(4).state.webs[0].strength == strength


def test_g10_4_it_loses_1_a_turn_and_goes_after_7_turns_at_0():
    board = wall(2).red().blue()
    assert board.next_turn().state.webs[0].strength == 1
    assert board.next_turn(7).state.webs
    assert not board.next_turn().state.webs


def test_g10_2_a_line_is_laid_from_anchor_to_anchor_at_6_a_hex():
    board = Board(terrain={"large_asteroids": ["1019", "1016"]}).red("web", speed=4).blue(at="3010")
    board.order("speed 4; lay web")
    before = board.to(2)["Red"].stores.funds["web"]
    web = board.to(32).hand_in().state.webs[0]
    assert ([str(at) for at in web.hexes], web.layer, before >= 24) == (
        ["1019", "1018", "1017", "1016"],
        None,
        True,
    )


def test_g10_11_a_web_with_a_loose_end_vanishes():
    board = Board(terrain={"large_asteroids": ["1020"]}).red("web", speed=4).blue(at="3010")
    board.order("speed 4; lay web")
    board.to(18).order("web off")
    assert board.to(23).state.webs  # the ship holds the end
    assert not board.to(25).state.webs


def spinning():
    """34 power, of which housekeeping takes 4, and no batteries: five hexes in a turn."""
    board = Board().red("web", boxes={"left_warp": 15, "right_warp": 15, "battery": 0}).blue(at="3010")
    board.order("lay web ring")
    return board


def test_a_stopped_ship_spins_a_ring_and_then_stays_to_reinforce_it():
    board = spinning()
    assert len(board.to(10).state.webs[0].hexes) == 3  # on impulses 1, 5 and 9
    assert len(board.next_turn().state.webs[0].hexes) == 5
    web = board.to(10).state.webs[0]
    assert (set(web.hexes), web.layer) == (set(board["Red"].at.ring(1)), None)
    assert web.strength == (34 - 4 - 6 - 1) * 2 // 6  # 1 is for a TAC
    assert "**Speed 0" in board.next_turn().panel("Red").text


def test_a_ring_is_lost_if_the_ship_moves_before_it_is_closed():
    board = spinning().next_turn()
    board.order("web off; speed 8")
    assert not board.to(6).state.webs


def test_a_ring_needs_a_stopped_ship_and_room_and_a_line_needs_an_anchor():
    board = Board().red("web").red("web", at="0110", name="Edge").blue(at="3010")
    assert "only while it is stopped" in board.refused("Red speed 4; lay web ring")
    assert "no room" in board.refused("Edge lay web ring")
    assert "needs no anchor" in Board().red("web").blue().refused("lay web")


def test_taking_a_ring_back_brings_back_the_usual_speed():
    board = Board().red("web", speed=10).blue()
    board.order("lay web ring")
    assert "**Speed 0" in board.panel("Red").text
    board.order("web off")
    assert "**Speed 14" in board.panel("Red").text


def siege(strength, course):
    ring = {"at": "2015", "radius": 1, "strength": strength}
    board = Board(terrain={"webs": [ring]}).red("phaser-3", at="2024", speed=11).blue("web", at="2015")
    board.order(course)
    board.order("web power 0", "Blue")
    return board


@pytest.mark.parametrize(("strength", "course"), [(11, "attack"), (20, "pursue Blue"), (20, "go to 2016")])
def test_a_ship_goes_into_a_weak_ring_unbidden_and_a_strong_one_when_ordered(strength, course):
    board = siege(strength, course).next_turn()
    assert board["Red"].at.range_to(board["Blue"].at) == 1


def test_the_prefilled_speed_stops_an_attacker_8_hexes_from_a_strong_ring():
    board = siege(20, "attack; speed 0").next_turn()
    assert "**Speed 1." in board.panel("Red").text


@pytest.mark.parametrize(("enemy", "speed"), [("1005", 0), ("1030", 14)])
def test_a_tholian_stays_behind_its_web_while_that_screens_it(enemy, speed):
    board = wall(20).red("web", "phaser-3", at="1016").blue(at=enemy)
    board.order("attack")
    board.next_turn()["Red"].last_speeds = {1: 10}
    assert f"**Speed {speed}." in board.panel("Red").text


def test_the_helm_steers_round_a_web():
    board = single(20).red(at="1018", speed=8).blue(at="3010").next_turn()
    assert "caught" not in board.said()


def test_the_prefilled_speed_risks_no_breakdown_near_a_strong_web():
    board = wall(20).red(speed=20).blue()
    assert "**Speed 11" in board.panel("Red").text


@pytest.mark.parametrize(
    ("web", "why"),
    [
        ({"at": "0101", "radius": 1}, "off the"),
        ({"at": "0101", "to": "4001"}, "at most 30"),
        ({"at": "1010", "strength": 36}, "35"),
    ],
)
def test_a_bad_web_in_a_scenario_is_refused(web, why):
    assert why in refusal(Board, terrain={"webs": [{"strength": 5} | web]})


@pytest.mark.parametrize(("strength", "launches"), [(8, True), (9, False)])
def test_at_will_no_round_is_thrown_into_a_strong_web(strength, launches):
    board = single(strength).red("MNA FA", at="1018").blue(at="1013")
    board.order("fire at will")
    assert bool(board.to(3).seekers) == launches
