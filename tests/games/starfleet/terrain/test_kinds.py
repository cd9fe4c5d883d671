"""Nebulae, pulsars, zones, rings, atmospheres and the barrier, and how each meets an Accelerator round."""

import pytest

from bot.games.starfleet.model.equipment.mines import Fuse
from bot.games.starfleet.model.hexes import FACINGS, read_hex
from bot.games.starfleet.model.units import Craft, Mine
from bot.games.starfleet.rules.ships.complement import crew_left, full_crew
from bot.games.starfleet.rules.terrain.feature import natural_ecm
from bot.games.starfleet.rules.terrain.pulsar import reaching
from tests.games.starfleet.board import Board, confirmation

BAND = {"at": "0113", "to": "4217"}  # five rows between Red in 1020 and Blue in 1010


def on(**terrain):
    return Board(terrain=terrain)


def ecm(board, firer="1020", target="1010"):
    return natural_ecm(board.state.terrain, read_hex(firer), read_hex(target))


def fired(board, order="fire all"):
    board.order(order)
    return board


def mine(board, at):
    laid = Mine(id=0, name="T-bomb", side="Blue", at=read_hex(at), hidden=True, armed=True, fuse=Fuse())
    board.state.sides["Blue"].mines.append(laid)
    return board


@pytest.mark.parametrize(
    ("terrain", "points"),
    [
        ({"nebula": "all"}, 9),
        ({"nebula": BAND}, 9),
        ({"nebula": {"edge": "top", "depth": 9}}, 0),
        ({"nebula": {"edge": "top", "depth": 10}}, 9),
        ({"pulsar": "2015"}, 2),
        ({"pulsar": "2115"}, 0),
        ({"dust": True}, 1),
        ({"intense_dust": "all"}, 2),
        ({"rings": [{"at": "1015", "radius": 1, "width": 3}]}, 3),
        ({"rings": [{"at": "1020", "radius": 1, "width": 3}]}, 2),
        ({"atmosphere": ["1015", "1014"]}, 2),
    ],
)
def test_natural_ecm(terrain, points):
    assert ecm(on(**terrain)) == points


def test_p6_only_minimum_shields_work_and_reinforcement_stops_at_5():
    board = on(nebula="all").red("phaser-4", at="1011").blue().load(fires=[1])
    assert "put 5 into reinforce 1" in board.refused("reinforce 1 with 6", "Blue")
    board.order("shields full; reinforce 1 with 5", "Blue")
    fired(board).to(2)
    assert (board.shields_lost("Blue"), board["Blue"].shield_level) == ({1: 5}, "minimum")
    assert board["Blue"].lost == {"cargo": 20 - 5 - 5}


def test_p6_shields_fall_on_entering_a_region_and_return_on_leaving():
    board = on(nebula={"at": "1018", "radius": 1}).red(speed=31).blue(at="3010")
    board.order("speed 31; plot 4")
    assert [board.to(impulse)["Red"].shield_level for impulse in (1, 2, 4, 5)] == [
        "full",
        "minimum",
        "minimum",
        "full",
    ]


def test_p6_on_5_15_and_26_a_ship_drifts_and_may_turn_but_a_base_does_not():
    board = on(nebula="all").red().blue(hull="base").load(drift=[1], swing=[1, 3, 6])
    places = [(str(board.to(n)["Red"].at), FACINGS[board["Red"].facing]) for n in (4, 5, 15, 26)]
    assert places == [("1020", "A"), ("1019", "F"), ("1018", "F"), ("1017", "A")]
    assert str(board["Blue"].at) == "1010"


def test_no_drift_takes_a_ship_off_the_map():
    board = on(nebula="all").red(at="1001", facing="D").blue().load(drift=[1], swing=[3])
    assert str(board.to(27)["Red"].at) == "1001"


@pytest.mark.parametrize(
    "order",
    [
        "cloak",
        "lay web ring",
        "tractor Blue",
        "launch shuttle",
        "drop mine",
        "board Blue",
        "weasel",
        "on seeker weasel",
    ],
)
def test_p6_what_does_not_work_in_a_nebula_is_refused(order):
    board = on(nebula="all").red("web", cloak=10, boxes={"transporter": 2}).blue(at="1018")
    assert "in a nebula" in board.refused(order)


def test_p6_a_cloak_fails_in_a_region_and_no_beam_reaches_into_one():
    board = on(nebula="1019").red(cloak=10, speed=4).blue(at="3010")
    assert fired(board, "speed 4; cloak; plot 1").to(7)["Red"].cloak.on
    assert not board.to(9)["Red"].cloak.on
    board = on(nebula="1019").red().blue(at="1019")
    assert fired(board, "tractor Blue").to(3)["Red"].holding is None


@pytest.mark.parametrize(("terrain", "hit"), [({}, True), ({"nebula": "1018"}, False)])
def test_p6_a_mine_in_it_is_inert(terrain, hit):
    board = mine(on(**terrain).red(speed=16).blue(at="3010"), "1018")
    assert bool(fired(board, "speed 16; plot 1").to(3).shields_lost("Red")) == hit


def test_p6_a_shuttle_that_is_carried_into_it_dies_and_a_web_in_it_has_no_strength():
    board = on(nebula="1019", webs=[{"at": "1019", "strength": 9}]).red().blue(at="3010")
    pack = Craft(
        id=90, name="pack", kind="shuttle", side="Red", at=read_hex("1020"), ship=1, launched_at=0, speed=6
    )
    board.state.units[90] = pack.model_copy(
        update={"role": "suicide", "target": board["Blue"].id, "guide": 1}
    )
    board["Blue"].at = read_hex("1012")
    assert "pack is destroyed by the nebula" in board.to(8).said()
    assert board.state.webs[0].strength == 0


def test_p6_a_hex_costs_a_drone_a_quarter_and_plasma_one_phaser_point():
    board = on(nebula={"at": "0116", "to": "4219"}).red("plasma-R FA", "rack-A", at="1020").blue(at="1001")
    fired(board.load(drift=[1]), "fire all on 6").to(13)
    assert {seeker.kind: seeker.damage for seeker in board.seekers} == {"plasma": 4, "drone": 1}


def test_frjd1_412_a_nebula_turns_a_round_gives_its_ecm_and_does_nothing_else():
    board = on(nebula={"at": "0102", "to": "4219"}).red("HNA FA").blue(at="1001").load(swing=[6], drift=[4])
    [round_] = fired(board).to(5).seekers
    assert (round_.facing, round_.damage, len(round_.trail), round_.flown) == (1, 0, 4, 4)
    board = on(nebula="all").red("HNA FA").blue(at="1018").load(to_hit=[5])
    assert "die 5 + shift 3" in fired(board).to(3).said()
    assert not board.shields_lost("Blue")


@pytest.mark.parametrize(
    ("away", "points"), [(5, 30), (6, 23), (10, 23), (11, 15), (20, 15), (21, 8), (51, 0)]
)
def test_p5_a_burst_of_30_by_range(away, points):
    terrain = on(pulsar="0201").state.terrain
    assert reaching(terrain, terrain.pulsar.step(3, away), 30) == points


@pytest.mark.parametrize(("dice", "impulse"), [([1], 6), ([6], 5), ([6, 6, 6, 6, 6, 3], 2)])
def test_p5_it_bursts_in_turn_1_on_the_facing_shield_and_then_waits_a_die_of_turns(dice, impulse):
    board = on(pulsar="1015", planets=["1012"]).red().blue().load(impulse_of=dice, strength=[4], wait=[2])
    assert not board.to(impulse).shields_lost("Red")
    assert (board.next_turn(2).shields_lost("Red"), board.shields_lost("Blue")) == ({1: 40}, {})
    assert board.next_turn().shields_lost("Red") == {1: 60}


def test_p5_nobody_sees_the_impulse_of_the_burst():
    seen = set()
    for die in (4, 5):
        board = on(pulsar="2015").red().blue().load(impulse_of=[die]).to(3)
        seen.add((board.view("Red").known.model_dump_json(), board.said("Red")))
    assert len(seen) == 1
    assert board.rules.has_secret_dice(board.state)


def test_p5_its_hex_blocks_fire_and_kills_and_a_burst_crushes_mines():
    assert "pulsar is in the way" in on(pulsar="1015").red("phaser-1").blue().order("fire phaser")
    board = mine(on(pulsar="1019").red(speed=8).blue(at="1210").load(impulse_of=[6, 6, 6, 6, 6, 3]), "2020")
    why, order = confirmation(board.order, "plot 1")
    assert "fly into the pulsar" in why
    assert "Red flies into the pulsar" in fired(board, order).to(5).said()
    assert not board.state.sides["Blue"].mines


def test_frjd1_41_a_pulsar_damages_a_round_as_a_weapon_would():
    board = on(pulsar="1415").red("HNA FA").blue().load(impulse_of=[1], strength=[2])
    fired(board).to(12)
    assert f"hits Blue for **{48 - 10 - 20 // 2}**" in board.said()


@pytest.mark.parametrize("kind", ["dust", "intense_dust", "heat", "radiation"])
def test_frjd1_41_dust_heat_and_radiation_do_nothing_to_a_round(kind):
    board = on(**{kind: "all"}).red("HNA FA", at="1026").blue(at="1001").load(to_hit=[1])
    assert fired(board).to(30).shields_lost("Blue") == {1: 48 - 25}


@pytest.mark.parametrize(("speed", "points"), [(8, 0), (9, 1), (13, 2), (19, 3), (23, 4), (26, 5), (29, 6)])
@pytest.mark.parametrize(("kind", "times"), [("dust", 1), ("intense_dust", 2)])
def test_p13_dust_wears_the_leading_shield_by_speed(kind, times, speed, points):
    board = on(**{kind: "all"}).red(at="0528", facing="B", speed=speed).blue()
    assert board.to(31).shields_lost("Red").get(1, 0) == points * times


def test_p13_a_drone_counts_as_10_slower():
    board = on(dust="all").red("rack-A", at="1029").blue(at="1001")
    [drone] = fired(board).to(21).seekers
    assert (drone.speed, drone.damage) == (32, 2)  # on 10 and 20, as at speed 22


def test_p10_heat_does_an_internal_for_each_open_shield_past_armour():
    board = on(heat="all").red(shields=[0, 0, 9, 9, 9, 9], boxes={"armour": 9}).blue()
    assert (board.to(13)["Red"].lost, board["Blue"].lost) == ({"cargo": 2 + 2}, {})


def test_p15_radiation_kills_a_crew_unit_and_the_last_leaves_a_derelict():
    board = on(radiation="all").red(shields=[0, 0, 9, 9, 9, 9], crew_units=5).blue().next_turn()
    assert (crew_left(board["Red"]), crew_left(board["Blue"])) == (1, full_crew(board["Blue"]))
    assert "Red has no crew left" in board.next_turn().said()


@pytest.mark.parametrize(("row", "fires"), [("04", True), ("03", False)])
def test_p15_no_weapon_reaches_beyond_25(row, fires):
    board = on(radiation="all").red("phaser-1", at="1029").blue(at=f"10{row}")
    assert ("beyond 25 hexes" not in board.order("fire phaser")) == fires


RING = [{"at": "1010", "radius": 9}]


@pytest.mark.parametrize(("speed", "damage"), [(6, 0), (14, 5), (25, 7), (26, 15)])
def test_p2_223_a_ring_has_its_own_table(speed, damage):
    board = on(rings=RING).red(speed=speed).blue(at="3001").load(rings=[6])
    assert fired(board, f"speed {speed}; plot 1").to(-(-32 // speed)).shields_lost("Red").get(1, 0) == damage


def test_frjd1_411_in_a_ring_a_round_rolls_on_the_column_for_speeds_7_to_14():
    board = on(rings=[{"at": "1010", "radius": 7, "width": 3}]).red("HNA FA").blue().load(rings=[4, 5, 6])
    assert fired(board).to(6).seekers[0].damage == 1 + 3 + 5


def test_frjd1_411_a_ship_can_be_followed_through_asteroids_and_a_round_cannot():
    board = on(asteroid_fields=["1016"]).red(speed=16).red(at="1019", speed=16, name="Leader").blue(at="3001")
    fired(
        board.load(asteroids=[6]),
        "Leader speed 16; Leader plot 3; Red pursue Leader; Red speed 16; Red plot 3",
    )
    assert (board.to(6).shields_lost("Leader"), board.shields_lost("Red")) == ({1: 45}, {})
    board = (
        on(asteroid_fields=["1016"]).red("HNA FA", at="1020", speed=31).blue(at="1001").load(asteroids=[4])
    )
    [round_] = fired(board, "speed 31; fire HNA; plot 3").to(2).seekers
    fired(board, f"pursue #{round_.id}").to(3)
    assert (board["Red"].at, board.shields_lost("Red")) == (board.seekers[0].at, {1: 15})


@pytest.mark.parametrize(
    ("weapon", "order", "points"), [("photon FA", "fire photon", 4), ("disruptor-22 FA", "fire disruptor", 2)]
)
def test_p2_5_two_hexes_of_atmosphere_weaken_a_hit(weapon, order, points):
    board = on(atmosphere=["1019", "1018"]).red(weapon).blue(at="1017").load(fires=[1])
    assert fired(board, order).to(2).shields_lost("Blue") == {1: points}


def test_p2_5_a_phaser_adds_1_a_hex_and_a_ground_base_has_2_more_ecm():
    board = on(atmosphere=["1019", "1018"]).red("phaser-1")
    assert "EW shift 3" in board.blue(at="1018").order("fire phaser at Blue")
    assert "EW shift 4" in board.blue(at="1018", hull="ground base", name="Fort").order("fire phaser at Fort")


@pytest.mark.parametrize(("speed", "status"), [(1, "active"), (2, "destroyed")])
def test_p2_8_entering_an_atmosphere_above_speed_1_is_a_crash(speed, status):
    board = on(atmosphere=["1019"]).red(speed=speed).blue()
    assert fired(board, f"speed {speed}; plot 1 confirm").next_turn()["Red"].status == status


def test_p17_a_ship_takes_5_stops_and_breaks_a_tractor_beam():
    board = on(barrier=True).red(at="1001", speed=16).blue(at="1002")
    board.order("tractor Red", "Blue")
    fired(board, "speed 16; plot 2 confirm").to(12)
    red = board["Red"]
    assert (str(red.at), red.speed, board.shields_lost("Red"), board["Blue"].holding) == (
        "1001",
        0,
        {1: 5},
        None,
    )


def test_frjd1_413_the_barrier_removes_a_round_and_does_5_to_plasma():
    board = on(barrier=True).red("HNA FA", "plasma-R FA", at="1001").blue(at="1301")
    board["Red"].facing, board["Blue"].at = 0, read_hex("1101")
    fired(board).to(2)
    assert "stops dead at the barrier" in board.said()
    assert [(seeker.kind, seeker.damage) for seeker in board.seekers] == [("plasma", 5)]


@pytest.mark.parametrize(("nebula", "flying"), [([], 4), ("all", 0)])
def test_a_carrier_left_to_itself_keeps_its_fighters_out_of_a_nebula(nebula, flying):
    board = on(nebula=nebula).red("phaser-1", fighters=4, boxes={"shuttle": 6}).blue()
    board["Red"].plan.at_will = True
    board.to(12)
    assert (len(board.state.every(Craft)), board["Red"].bay.fighters_lost) == (flying, 0)


def test_a_burst_blinds_a_scout_channel_for_each_12_points_and_voids_a_cloak():
    board = (
        on(pulsar="1015")
        .red(boxes={"special_sensor": 4, "lab": 4})
        .blue(cloak=10)
        .load(impulse_of=[2], strength=[3])
    )
    board.order("cloak", "Blue")
    fired(board, "channel jam Blue; channel identify").to(13)
    assert len(board["Red"].blinded) == 2
    assert "`12` Red loses its lock-on" in board.said()  # which the burst had given it
