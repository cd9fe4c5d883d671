"""Fighters, interceptors and PFs."""

import pytest

from bot.engine.actions import DamageUnit
from bot.engine.secrecy import seen_by
from bot.games.starfleet.model.hexes import read_hex
from bot.games.starfleet.model.units import Craft, Ship
from bot.games.starfleet.rules.allocation import allocate
from bot.games.starfleet.rules.combat import aiming
from bot.games.starfleet.rules.craft.gunboats import has_packs
from bot.games.starfleet.rules.victory import scores
from tests.games.starfleet.board import STOCK, Board, add, design, refusal
from tests.store import corpus


def carrier(fighters=2, year=175, target="1002", blue=(), **fields):
    b = Board(year).red(boxes={"shuttle": fighters}, fighters=fighters, **fields).blue(*blue, at=target)
    b.order("scramble off")
    return b


def flying(b):
    return b.state.every(Craft)


def test_j1_34_launched_on_impulse_5_a_fighter_launches_a_drone_on_21_and_one_a_turn():
    b = carrier(1, target="1005")
    b.order("launch fighters on 5")
    assert not b.to(21).seekers
    assert [(drone.guide, drone.target) for drone in b.to(22).seekers] == [(3, 2)]
    assert flying(b.next_turn())[0].drones == 1


def test_a_fighter_stands_off_until_its_drones_are_gone_and_then_closes():
    b = carrier(1, target="1010")
    b.order("launch fighters")
    assert flying(b.next_turn())[0].at.range_to(b["Blue"].at) >= 7
    assert "fires at Blue" in b.next_turn(2).said()
    assert b.said().count("hits Blue for **12**") == 2


def test_j4_24_a_fighter_guides_its_own_drone():
    b = carrier(1, target="1005")
    b.order("fire control off; launch fighters")
    b.next_turn()
    assert "hits Blue for **12**" in b.said()


@pytest.mark.parametrize(
    ("fields", "out"), [({}, 1), ({"bays": 2}, 2), ({"launch_tubes": 2}, 3), ({"balcony": True}, 6)]
)
def test_j1_5_each_bay_and_tube_has_its_own_clock_and_a_balcony_has_none(fields, out):
    b = carrier(6, **fields)
    b.order("launch fighters")
    assert len(flying(b.to(3))) == out


def test_a_fighter_that_is_shot_down_still_fires_on_that_impulse():
    b = carrier(1, target="1019", blue=["phaser-1 360 3"])
    b.order("fire at will; launch fighters; fighters escort")
    b.to(2).order("fire phasers at #3 on 9", "Blue")
    assert (flying(b.to(10)), b.shields_lost("Blue")) == ([], {1: 4})


def test_a_squadron_takes_one_order_even_before_it_has_all_launched():
    b = carrier(3)
    b.order("launch fighters")
    assert "1 flying, 2 aboard" in b.to(2).order("fighters go to 1420")
    assert {craft.at for craft in flying(b.next_turn())} == {read_hex("1420")}
    assert seen_by(flying(b)[0], "Blue").sortie.goal is None
    assert "cannot read" in b.refused("fighters weasel")


def test_fighters_launch_with_no_order_when_an_enemy_is_within_20():
    for target, out in (("3530", 0), ("1005", 2)):
        b = carrier(target=target)
        b.order("scramble on; fire at will")
        assert len(flying(b.to(8))) == out


def test_j4_8_a_fighter_is_rearmed_in_a_whole_turn_aboard():
    b = carrier(1)
    b.order("launch fighters")
    flying(b.to(2))[0].drones = 0
    b.order("fighters return")
    assert [b.next_turn()["Red"].bay.stowed[0].drones for _ in range(2)] == [0, 2]


def test_j4_12_a_fighter_has_one_free_het_a_turn():
    b = carrier(1)
    b.order("launch fighters")
    b.to(10).order("fighters go to 1028")
    assert flying(b.to(12))[0].facing == 3


@pytest.mark.parametrize(("fighters", "pods"), [(7, 0), (8, 1), (12, 1), (20, 2)])
def test_sg_422_a_squadron_of_eight_or_more_has_one_ew_fighter(fighters, pods):
    assert [craft.role for craft in carrier(fighters)["Red"].bay.stowed].count("EW fighter") == pods


def test_sg_422_without_ew_fighters_it_is_a_standard_one():
    b = Board(options={"year": 175, "ew_fighters": False}).red(boxes={"shuttle": 8}, fighters=8)
    assert {craft.role for craft in b["Red"].bay.stowed} == {"fighter"}


def test_j4_92_an_ew_fighter_lends_to_its_squadron_within_3():
    b = carrier(8, balcony=True)
    b.order("launch fighters; fighters escort")
    mate = next(craft for craft in flying(b.to(8)) if craft.role == "fighter")
    assert aiming.seeker_ecm(b.state, mate) == 2
    mate = b.to(10).state.units[mate.id]
    assert (aiming.seeker_ecm(b.state, mate), aiming.eccm_of(b.state, mate)) == (4, 4)
    mate.at = read_hex("1024")
    assert aiming.seeker_ecm(b.state, mate) == 2


@pytest.mark.parametrize(("die", "lives"), [(4, True), (5, False)])
def test_d11_chaff_throws_off_drones_on_1_to_4(die, lives):
    b = carrier(1, target="1014", blue=["rack-A"])
    b.order("launch fighters; fighters escort; fighters hold fire")
    b.to(2).order("fire rack at #3", "Blue")
    assert bool(flying(b.load(chaff=[die]).next_turn())) == lives


def test_frjd1_397_a_round_is_unaffected_by_chaff():
    b = carrier(1, target="1017", blue=["LNA FA"])
    b.order("launch fighters; fighters escort")
    b.to(2).order("fire LNA at #3", "Blue")
    b.load(chaff=[1]).next_turn()
    assert "round #4 hits fighter #3" in b.said()
    assert "chaff" not in b.said()


@pytest.mark.parametrize(("year", "speed", "damage"), [(172, 8, 2), (179, 15, 2), (180, 30, 4)])
def test_sg_42_from_y180_booster_packs_double_speed_and_damage(year, speed, damage):
    b = carrier(1, year)
    b.order("launch fighters")
    b.to(2).correct(DamageUnit(unit="#3", points=2))
    assert (flying(b)[0].speed, flying(b)[0].damage) == (speed, damage)


def test_j5_packs_are_dropped_for_good():
    b = carrier(1, 180)
    b.order("launch fighters")
    b.to(2).order("fighters drop packs")
    assert (flying(b.to(3))[0].speed, flying(b)[0].packs) == (15, False)


def test_a_lost_fighter_scores_for_the_enemy_and_stays_lost_in_a_campaign():
    b = carrier(2)
    b.order("launch 1 fighter")
    b.to(2).correct(DamageUnit(unit="#3", points=11))
    assert scores(b.state)["Blue"] == 8
    veteran = b.rules.veterans(b.state)[0].design
    assert "1 fighter" in veteran.scars.summary
    later = Board.of("sfb-duel", "year=175")
    side = next(iter(later.state.sides))
    add(later, side, veteran)
    later.start()
    assert later.state.active(side)[0].bay.fighters == 1


def test_a_ship_file_needs_a_shuttle_box_for_each_fighter():
    assert "`fighters`" in refusal(design, fighters=3, boxes={"shuttle": 2})


def bought(year=180, **items):
    """As a release stored it: paid for, and with nothing aboard."""
    b = Board(year).red("photon FA").blue(at="3501")
    b["Red"].bought = items
    return b


def test_sg_42_fighters_that_were_bought_in_a_stored_game_can_be_launched():
    b = bought(fighter=8)
    b.order("launch fighters")
    assert len(flying(b.to(7))) == 8
    assert b.rules.veterans(b.state)[0].design.data["boxes"]["shuttle"] == 2


def test_a_game_of_release_0_1_0_in_which_craft_were_bought_flies_them():
    b = Board.of("misfire")
    saved = (each for each in corpus.read("0.1.0-starfleet") if "game_master_flies" in each["about"])
    states = (b.rules.load(each["state"], each["version"]) for each in saved)
    b.state = next(state for state in states if any("fighter" in s.bought for s in state.every(Ship)))
    buyer = next(ship for ship in b.state.every(Ship) if "fighter" in ship.bought)
    b.start()
    b.breaks(False)
    b.order(f"#{buyer.id} launch fighters confirm; launch MRS confirm", buyer.side)
    assert sorted(craft.role for craft in flying(b.to(6))) == ["MRS", "fighter", "fighter"]


@pytest.mark.parametrize(
    ("year", "items"), [(166, set()), (172, {"fighter"}), (180, {"fighter", "interceptor", "PF"})]
)
def test_the_ready_made_misfire_fleets_carry_what_their_year_allows(year, items):
    ships = Board.of("misfire", f"year={year} battle=large").state.every(Ship)
    held = {item for ship in ships for item in ship.bought}
    assert held & {"MRS shuttle", "fighter", "interceptor", "PF"} == {"MRS shuttle", *items}


def test_sg_423_pfs_arrive_take_one_order_and_do_not_join_a_roster():
    b = bought(PF=6, interceptor=1).next_turn()
    boats = [ship for ship in b.state.every(Ship) if ship.design.is_gunboat]
    assert [boat.design.count("tractor") for boat in boats] == [1, 0, 0, 0, 0, 0, 0]
    assert boats[0].mounts[0].type == "photon"
    assert b.order("pfs speed 15").count("speed 15") == 6
    assert len(b.next_turn().state.every(Ship)) == 9
    assert len(b.rules.veterans(b.state)) == 2


def boat(name="Gadfly", year=180, **fields):
    data = STOCK[name].data
    weapons = [f"{each['type']} {each['arc']} {each.get('count', 1)}" for each in data["weapons"]]
    none = dict.fromkeys(("cargo", "shuttle", "tractor"), 0)
    named = {key: value for key, value in data.items() if key not in ("name", "weapons")}
    return Board(year).red(*weapons, **named | {"boxes": none | data["boxes"]} | fields).blue()


def test_k1_a_pf_pays_no_life_support_or_fire_control_and_may_triple_its_speed():
    b = boat(speed=9)
    assert {"life support", "fire control"}.isdisjoint(allocate(b["Red"]).budget.lines)
    b.order("speed 27 confirm")
    assert "can reach speed 27" in b.refused("speed 28")
    assert "can reach speed 15" in boat().refused("speed 16")


def test_k5_1_with_no_hull_left_a_4_is_the_battery():
    b = boat().load(internals=[4]).correct(DamageUnit(unit="Red", points=4))
    assert b["Red"].lost == {"centre_hull": 3, "battery": 1}


@pytest.mark.parametrize(("name", "hull", "boxes"), [("Gadfly", 3, 5), ("Midge", 2, 2)])
def test_k1_63_a_hit_on_a_packed_engine_destroys_more(name, hull, boxes):
    b = boat(name).load(internals=[2], booster=[5]).correct(DamageUnit(unit="Red", points=hull + 1))
    assert b["Red"].lost["left_warp"] == boxes


def test_k1_62_dropped_packs_take_half_of_the_warp_boxes_and_the_risk():
    b = boat()
    b.order("drop packs")
    b.to(2).load(internals=[2], booster=[5]).correct(DamageUnit(unit="Red", points=4))
    assert b["Red"].warp == 5
    assert b.rules.veterans(b.state)[0].design.data["boxes"]["left_warp"] == 6


@pytest.mark.parametrize(("year", "packs"), [(177, False), (178, True)])
def test_sg_42_interceptors_have_packs_from_y178(year, packs):
    assert has_packs(boat("Midge", year)["Red"]) == packs


@pytest.mark.parametrize(("field", "launched"), [("1013", False), ("2013", True)])
@pytest.mark.parametrize("order", ["launch fighters; fighters speed 0", "scramble off; fire at will"])
def test_no_drone_is_launched_unordered_through_an_asteroid_field(field, launched, order):
    b = Board(175, terrain={"asteroid_fields": [field]}).red("rack-A", fighters=1).blue(at="1009")
    b.order(order)
    assert ("drone" in b.next_turn().said()) == launched
