"""The UIM and DERFACS, probes, tractor auctions and rotation, and an Orion's engines."""

import pytest

from bot.engine.actions import DamageUnit
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.play.campaign import veterans
from bot.games.starfleet.play.muster import commission
from bot.games.starfleet.rules.allocation import allocate
from bot.games.starfleet.rules.combat.aiming import seeker_ecm
from bot.games.starfleet.rules.equipment import probes, uim
from tests.games.starfleet.board import Board, caravan, duel


def disruptors(hexes, year=185, **fields):
    return Board(year).red("disruptor-30 FA", at="1030", **fields).blue(at=f"10{30 - hexes:02}")


@pytest.mark.parametrize(
    ("hexes", "order", "die", "lost"),
    [
        (8, "fire all overload", 5, {1: 6}),
        (8, "uim off; fire all overload", 5, {}),
        (8, "fire all", 5, {}),
        (20, "uim on; fire all", 4, {1: 2}),
        (20, "fire all", 4, {}),
        (3, "fire control off; fire all overload", 5, {}),
    ],
)
def test_d6_5_a_uim_aims_overloads_and_long_shots_with_a_lock_on(hexes, order, die, lost):
    board = disruptors(hexes, uim=True).load(fires=[die])
    board.order(order)
    assert board.to(2).shields_lost("Blue") == lost
    assert ("UIM: die" in board.said()) == bool(lost)


@pytest.mark.parametrize(("die", "again"), [(2, 21), (3, 1)])
def test_d6_52_a_burnt_out_uim_stops_its_disruptors_for_32_impulses(die, again):
    board = disruptors(8, uim=1).load(UIM=[die])
    board.order("fire all overload on 20")
    board.next_turn().order("fire all")
    assert board.to(30).mount("Red", "disruptor").fired_at == 32 + again
    assert board["Red"].gear.uims_lost == (die == 2)


@pytest.mark.parametrize(("impulse", "aimed"), [(8, 1), (9, 2)])
def test_d6_54_a_spare_takes_8_impulses(impulse, aimed):
    board = Board().red("disruptor-30 FA 2", uim=2).blue(at="1015").load(UIM=[1])
    board.order(f"arm disruptors overload; fire disruptor 1; fire disruptor 2 on {impulse}")
    assert board.to(12).said().count("UIM: die") == aimed


def test_a_uim_that_is_bought_works():
    board = Board.of("misfire")
    ship = next(s for s in board.state.ships_of("Attackers") if s.design.name == "Harrow")
    assert "game master" not in board.order(f"#{ship.id} buy UIM", ship.side)
    board.start()
    assert "for any shot" in board.order(f"#{ship.id} uim on", ship.side)


@pytest.mark.parametrize(
    ("year", "fields", "hits"),
    [
        (168, {}, True),
        (167, {}, False),
        (165, {"empire": "klingon"}, True),
        (160, {"derfacs": True}, True),
        (180, {"derfacs": False}, False),
    ],
)
def test_e3_62_derfacs_hits_on_3_from_range_23(year, fields, hits):
    board = disruptors(23, year, **fields).load(fires=[3])
    board.order("fire all")
    assert board.to(2).shields_lost("Blue") == ({1: 2} if hits else {})


def probing(at="1016", bpv=150):
    return Board().red(boxes={"probe": 1}).blue(at=at, bpv=bpv)


@pytest.mark.parametrize(
    ("at", "die", "lost"), [("1016", 4, {1: 8}), ("1016", 3, {}), ("1116", 6, {}), ("1013", 6, {})]
)
def test_g5_3_a_probe_scores_8_dead_ahead_on_a_die_of_the_range(at, die, lost):
    board = probing(at).load(probe=[die])
    board.order("arm probe as a weapon")
    assert "no probe ready" in board.refused("fire probe")
    board.next_turn().order("fire probe at Blue")
    assert board.to(3).shields_lost("Blue") == lost


def test_g5_33_it_is_a_weapon_only_for_the_crippled_or_outnumbered():
    board = probing(bpv=149)
    assert "G5.33" in board.refused("arm probe weapon")
    board.correct(DamageUnit(unit="Red", points=1, system="excess"))
    assert "as a weapon" in board.order("arm probe weapon")


def test_g5_it_cannot_be_held():
    board = probing()
    board.order("arm probe")
    assert "no probe ready" in board.next_turn(2).refused("launch probe")


def test_a_probe_identifies_a_round_and_earns_20_research_points():
    board = Board().red(boxes={"probe": 1}).blue("MNA FA")
    board.order("arm probe; labs range 0")
    board.next_turn().order("launch probe at 1014 on 5")
    board.order("fire MNA", "Blue")
    assert "Probe: MNA round #3 has warhead 20" in board.to(6).said("Red")
    assert "Probe:" not in board.said("Blue")
    assert (board["Red"].gear.research, board["Red"].gear.probes_used) == (20, 1)


def test_a_probe_finds_a_hidden_ship():
    board = caravan("1914")
    board.breaks(False)
    board.order("all hold fire; all speed 0; Old Mother hide on", "Caravan")
    board["Pyre"].at = Hex(19, 19)
    board.order("all hold fire; all speed 0; Pyre arm probe", "Raiders")
    board.next_turn().order("Pyre speed 0; Pyre launch probe at 1914", "Raiders")
    assert board["Old Mother"].hidden
    assert not board.to(2)["Old Mother"].hidden


def auction(holder, resister, at="1017"):
    board = duel(target=at)
    board.order(f"tractor power 0; {holder}")
    board.order(resister, "Blue")
    return board.to(2)


def batteries(board):
    return board["Red"].stores.batteries, board["Blue"].stores.batteries


def test_g7_63_a_hold_at_range_3_against_1_negative_costs_6():
    board = auction("tractor Blue", "resist 1")
    assert (board["Red"].holding, batteries(board)) == (2, (0, 5))


def test_g7_42_the_loser_of_an_auction_loses_its_energy_and_the_winner_bids_no_more_than_it_must():
    board = auction("tractor Blue with 3", "resist 6", at="1019")
    assert (board["Red"].holding, batteries(board)) == (None, (3, 3))
    assert "Blue throws off" in board.said()


def test_g7_42_the_held_ship_can_reopen_it_and_negative_energy_lasts_the_turn():
    board = auction("tractor Blue with 3", "resist 1", at="1019")
    assert (board["Red"].holding, batteries(board)) == (2, (4, 5))
    board.order("resist 3", "Blue")
    assert (board.to(4)["Red"].holding, batteries(board)) == (None, (3, 3))
    board.order("tractor Blue")
    assert (board.to(6)["Red"].holding, batteries(board)) == (None, (3, 3))
    board.order("resist 0", "Blue")
    assert board.next_turn().to(1)["Red"].holding == 2


def test_a_tractor_beam_waits_for_its_impulse():
    board = auction("tractor Blue at 5", "resist auto")
    assert board.to(5)["Red"].holding is None
    assert board.to(6)["Red"].holding == 2


@pytest.mark.parametrize(
    ("order", "to"), [("rotate closer", "1018"), ("rotate to 1118", "1118"), ("rotate e", "0918")]
)
def test_g7_7_a_link_that_is_kept_moves_the_held_ship_one_hex(order, to):
    board = duel(target="1017")
    assert "G7.7" in board.refused(f"tractor Blue; {order}")
    board.order("tractor power 3; tractor Blue")
    assert "G7.7" in board.next_turn().refused("rotate away")
    board.order(f"tractor power 3; {order}")
    assert (str(board.to(1)["Blue"].at), board["Blue"].facing) == (to, 3)


@pytest.mark.parametrize(
    ("size", "order", "power", "lost"),
    [
        (3, "double engines", 88, {"left_warp": 1, "right_warp": 1, "impulse": 1}),
        (3, "double left warp", 64, {"left_warp": 1}),
        (3, "double impulse", 48, {"impulse": 1}),
        (4, "double left, right", 84, {"left_warp": 1}),
        (3, "double warp; double off", 44, {}),
    ],
)
def test_g15_2_doubled_engines_give_twice_the_power_and_lose_a_box(size, order, power, lost):
    board = duel(empire="orion", size_class=size)
    board.order(order)
    assert allocate(board["Red"]).power == power
    assert board.next_turn(2)["Red"].lost == lost


@pytest.mark.parametrize(("order", "ecm"), [("double impulse", 2), ("double left", 0)])
def test_g15_8_stealth_is_lost_while_warp_is_doubled(order, ecm):
    board = duel(empire="orion", stealth=2)
    board.order(order)
    assert seeker_ecm(board.to(1).state, board["Red"]) == ecm


def test_g15_2_only_an_orion_doubles():
    assert "G15.2" in duel().refused("double engines")


def test_a_campaign_remembers_probes_uims_and_torpedoes():
    board = duel("disruptor-30 FA", "plasma-D FP", "rack-E 360", uim=1, boxes={"probe": 1}, target="1015")
    board.load(UIM=[1]).order("arm probe")
    board.next_turn().order("launch probe; fire disruptor overload; fire plasma-D; fire rack; fire rack on 9")
    [design] = (each.design for each in veterans(board.to(12).state) if each.name == "Red")
    ship = commission(board.state, "Red", design, "Again")
    assert (probes.stock(ship), uim.uims(ship)) == (4, 0)
    assert [len(mount.ammunition) for mount in ship.mounts] == [0, 3, 6]
