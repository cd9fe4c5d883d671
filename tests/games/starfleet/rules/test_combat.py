from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.actions import DamageUnit, MoveUnit
from bot.games.starfleet.model.units import Weasel
from bot.games.starfleet.play.defaults import suggest
from bot.games.starfleet.rules.allocation import allocate
from bot.games.starfleet.rules.combat.damage import allocate_hits
from bot.games.starfleet.rules.ships.files import read_design
from bot.games.starfleet.rules.ships.outfit import build, set_weapon_status
from bot.games.starfleet.rules.ships.systems import crippled
from bot.games.starfleet.rules.weapons.phasers import phaser_damage
from tests.games.starfleet.board import STOCK, Board, duel


def shot(weapon, distance, die, order="fire all", blue="", **fields):
    """The damage that one order does to Blue."""
    board = duel(weapon, at=f"10{10 + distance}", **fields).load(fires=[die])
    board["Red"].entered_by, board["Red"].moved_at = 0, 1
    board.order(order)
    board.order(blue or "straight", "Blue")
    return sum(board.to(2).shields_lost("Blue").values())


def test_the_phaser_examples():
    assert (phaser_damage(3, 3, 2), phaser_damage(1, 3, 1), phaser_damage(1, 1, 1)) == (2, 6, 8)
    totals = [sum(phaser_damage(1, at, die) for die in range(1, 7)) for at in (0, 1, 2, 3, 4, 5, 8, 15)]
    assert totals == [39, 32, 29, 26, 23, 21, 13, 6]


def test_a_phaser_roll_past_6_moves_a_column_outward():
    assert shot("phaser-1", 2, 6, blue="ecm 4") == 2  # two columns out from range 2


def test_the_scanner_adds_to_the_range_and_no_lock_on_doubles_it():
    assert shot("phaser-1", 1, 1, scanner=[2]) == 6
    assert shot("phaser-1", 2, 1, "fire control off; fire all") == 5


def test_a_weapon_fired_on_29_is_ready_on_5():
    board = duel("phaser-1 360 2").load(fires=[1]).to(29)
    board.order("fire phaser-1 1")
    assert "again this turn" in board.to(30).refused("fire phaser-1 1")
    board.next_turn().order("fire all")
    assert [mount.fired_at for mount in board.to(9)["Red"].mounts] == [32 + 5, 32 + 1]


def test_capacitors_carry_over_and_shrink_with_their_phasers():
    board = duel("phaser-4", "phaser-1", "phaser-3")
    board.order("fire phaser-4, phaser-1 as phaser-3")
    assert board.to(2)["Red"].stores.capacitor == Fraction(5, 2)
    assert board.correct(DamageUnit(unit="Red", system="phaser-4"))["Red"].stores.capacitor == Fraction(3, 2)


def test_cold_capacitors_take_a_turn_to_warm():
    board = duel("phaser-1", status=0)
    assert "cold" in board.refused("fire phaser")
    assert "will fire" in board.next_turn().order("fire phaser")


@pytest.mark.parametrize(
    ("distance", "die", "order", "damage"),
    [
        (1, 1, "fire photon", 0),
        (2, 5, "fire photon", 8),
        (4, 5, "fire photon", 0),
        (12, 2, "fire photon", 8),
        (12, 4, "fire photon proximity", 4),
        (8, 1, "fire photon proximity", 0),
        (8, 3, "arm photon with 4; fire photon", 16),
        (9, 1, "arm photon with 4; fire photon", 0),
        (1, 6, "fire photon overload reserve 1", 10),
    ],
)
def test_photons(distance, die, order, damage):
    assert shot("photon FA", distance, die, order) == damage


def test_a_photon_takes_two_turns_running_and_an_overload_feeds_back():
    board = duel("photon FA", status=0, target="1019")
    assert "half armed" in board.refused("fire photon")
    board.next_turn().order("arm photon with 0")
    assert "half armed" in board.next_turn().refused("fire photon")
    board.next_turn().order("arm photon with 5; fire photon")
    assert (board.to(2).shields_lost("Blue"), board.shields_lost("Red")) == ({1: 14}, {1: 3})


@pytest.mark.parametrize(
    ("distance", "die", "order", "damage"),
    [
        (0, 1, "fire all", 0),
        (1, 5, "fire all", 5),
        (15, 4, "fire all", 3),
        (16, 1, "fire all", 0),
        (8, 4, "arm all with 4; fire all", 6),
        (9, 1, "arm all with 4; fire all", 0),
        (0, 6, "fire all overload", 10),
    ],
)
def test_disruptors(distance, die, order, damage):
    assert shot("disruptor-15 FA", distance, die, order) == damage


@pytest.mark.parametrize(
    ("kind", "hexes", "damage"), [("R", 11, 35), ("S", 10, 30), ("G", 19, 5), ("F", 15, 1), ("F", 16, 0)]
)
def test_plasma_weakens_with_distance(kind, hexes, damage):
    board = duel(f"plasma-{kind} FA", at=f"10{10 + hexes}")
    board.order("fire plasma")
    assert sum(board.to(25).shields_lost("Blue").values()) == damage


def test_only_phasers_hurt_plasma_and_by_half():
    board = Board().red("plasma-S FA").blue("phaser-1", "photon FA").load(fires=[1])
    board.order("fire plasma")
    assert "Only phasers" in board.to(10).refused("fire photon at plasma", "Blue")
    board.order("fire phaser at plasma", "Blue")
    assert board.to(12).shields_lost("Blue") == {1: 30 - 8 // 2}


def test_enveloping_plasma_doubles_and_spreads():
    board = duel("plasma-S FA", status=2)
    board.order("arm plasma with 8; fire plasma")
    assert board.to(12).shields_lost("Blue") == dict.fromkeys(range(1, 7), 10)


def test_a_pseudo_torpedo_looks_real_until_it_hits():
    real, fake = duel("plasma-S FA"), duel("plasma-S FA")
    real.order("fire plasma")
    fake.order("fire plasma pseudo")
    assert real.to(10).view("Blue") == fake.to(10).view("Blue")
    assert fake.to(12).shields_lost("Blue") == {}
    assert "one pseudo" in fake.next_turn().refused("fire plasma pseudo")


@pytest.mark.parametrize(("impulse", "launches"), [(10, 1), (11, 0)])
def test_armed_plasma_launches_within_8_impulses_of_its_tube_s_loss(impulse, launches):
    board = duel("plasma-G FA").to(2).correct(DamageUnit(unit="Red", system="plasma"))
    board.order(f"fire plasma on {impulse}")
    assert len(board.to(12).seekers) == launches


@pytest.mark.parametrize(("die", "damage"), [(4, 12), (5, 6), (6, 6)])
def test_ecm_may_halve_a_drone(die, damage):
    board = duel("rack-A").load(against_ECM=[die])
    board.order("fire rack")
    board.order("ecm 4", "Blue")
    assert board.to(12).shields_lost("Blue") == {1: damage}


def test_a_drone_hits_the_shield_by_which_it_enters_and_expires_after_3_turns():
    board = Board(160, map={"rows": 60}).red("rack-A 360 2", at="1040").blue(at="1008")
    board.blue(name="Near", at="1241", facing="A").order("fire rack 1 at Blue; fire rack 2 at Near")
    assert board.next_turn(3).shields_lost("Near") == {6: 12}
    assert (len(board.seekers), board.to(5).seekers) == (1, [])


def test_a_drone_dies_when_its_guide_loses_fire_control():
    board = duel("rack-A", year=160)
    board.order("fire rack")
    board.next_turn().order("fire control off")
    assert board.to(1).seekers == []


def test_seekers_stop_at_the_control_channels():
    board = duel("rack-A 360 8")
    board.order("fire racks")
    assert len(board.to(2).seekers) == 6


def test_by_default_phasers_shoot_a_drone_that_is_about_to_hit():
    board = Board().red("rack-A").blue("phaser-3 360 4", "phaser-1")
    board.order("fire rack")
    board.order("defend on", "Blue")
    assert (board.to(12).shields_lost("Blue"), [m.shots for m in board["Blue"].mounts]) == (
        {},
        [1, 1, 0, 0, 0],
    )


def test_a_weasel_draws_plasma_and_its_hex_takes_collateral_damage():
    board = duel("plasma-S FA")
    board.order("fire plasma")
    board.order("speed 0; weasel on 5", "Blue")
    assert board.to(12).shields_lost("Blue") == {1: 6}


def test_a_weasel_takes_two_turns_to_charge_and_speed_4():
    board = duel(status=1)
    assert "no weasel ready" in board.refused("speed 0; weasel power 1; weasel")
    board.order("weasel power 1")
    assert "above speed 4" in board.next_turn().refused("speed 5; weasel")
    assert "impulse 5" in board.order("speed 10; emergency stop on 3; weasel")
    assert len(board.to(6).state.every(Weasel)) == 1


def test_reinforcement_then_the_shield_then_armour_then_internals():
    board = Board().red("phaser-4", at="1012").blue(shields=[5] * 6, boxes={"armour": 3}).load(fires=[1])
    board.order("fire phaser")
    board.order("general 4; reinforce 1 with 3", "Blue")
    assert board.to(2)["Blue"].lost == {"armour": 3, "cargo": 20 - 2 - 3 - 5 - 3}
    assert "shield that is down" in board.next_turn().refused("reinforce 1 with 1", "Blue")


@pytest.mark.parametrize(
    ("order", "internals"), [("shields minimum", 15), ("shields off", 20), ("shields minimum; absorb on", 9)]
)
def test_minimum_shields_are_5_boxes_and_batteries_can_reinforce(order, internals):
    board = duel("phaser-4", at="1012").load(fires=[1])
    board.order("fire phaser")
    board.order(order, "Blue")
    assert board.to(2)["Blue"].lost == {"cargo": internals}


@pytest.mark.parametrize(("red", "blue", "shield"), [(0, 4, 2), (4, 0, 1), (0, 0, 2)])
def test_on_a_spine_the_next_mover_steps_and_failing_that_the_stronger_shield(red, blue, shield):
    board = Board().red("phaser-1", at="0603", speed=red, facing="F").blue(at="0505", facing="A", speed=blue)
    board["Blue"].shields[0] -= 1
    board.load(fires=[1]).order("fire phaser")
    assert board.to(2).shields_lost("Blue")[shield] >= 7


def test_fire_is_simultaneous():
    board = Board().red("phaser-4 360 9", at="1012", shields=[0] * 6).blue("phaser-4 360 9", shields=[0] * 6)
    board.load(fires=[1], internals=[1, 2, 3, 4, 5, 6] * 200)
    board.order("fire all")
    board.order("fire all", "Blue")
    assert "A draw" in board.to(2).result.text


def cruiser():
    return build(read_design(STOCK["Harrow"].data), 1, "Test", "Red", 172)


def test_a_starred_entry_is_taken_once_in_a_volley():
    assert list(allocate_hits(cruiser(), [12, 12, 12], None, 0)) == [
        "aux control",
        "emergency bridge",
        "scanner",
    ]


def test_a_volley_from_sfb_online():
    ship = cruiser()
    ship.design = ship.design.model_copy(update={"boxes": ship.design.boxes | {"cargo": 1}})
    assert list(allocate_hits(ship, [7, 2, 5, 6, 5, 5, 5, 9], None, 0)) == [
        *("cargo", "bridge", "right warp", "forward hull", "aft hull", "aft hull", "aft hull", "left warp")
    ]


def test_a_phaser_hit_needs_a_phaser_that_bears_and_follows_its_owner_s_list():
    ship = cruiser()
    assert list(allocate_hits(ship, [4], 90, 0)) == ["phaser-2 6"]
    assert list(allocate_hits(ship, [4], 270, 0)) == ["phaser-2 3"]
    board = duel("phaser-1", "phaser-3").load(internals=[2])
    board.order("lose first phaser-1")
    assert [mount.lost for mount in board.correct(DamageUnit(unit="Red"))["Red"].mounts] == [1, 0]


@pytest.mark.parametrize(
    ("system", "boxes"), [("cargo", 78), ("excess", 1), ("bridge", 2), ("phaser-1", 1), ("right warp", 16)]
)
def test_crippling(system, boxes):
    board = duel("phaser-1")
    if "warp" in system:
        board.correct(DamageUnit(unit="Red", system="left warp", points=20))
    if boxes > 1:
        board.correct(DamageUnit(unit="Red", system=system, points=boxes - 1))
    assert not crippled(board["Red"])
    assert crippled(board.correct(DamageUnit(unit="Red", system=system))["Red"])


@pytest.mark.parametrize(("strength", "damage"), [(10, {1: 10}), (9, {})])
def test_an_explosion_of_10_reaches_the_next_hexes(strength, damage):
    board = duel(explosion=strength).red(name="Other").correct(MoveUnit(unit="Blue", to="1019"))
    board.correct(DamageUnit(unit="Red", points=400))
    assert (board.shields_lost("Blue"), sum(board.shields_lost("Other").values())) == (damage, strength)


def test_repairs_take_at_most_5_a_turn_and_a_dropped_job_is_lost():
    board = duel("photon FA", "phaser-1", damage_control=[8, 0])
    board.correct(DamageUnit(unit="Red", system="all", points=2)).order("repair photon")
    board.next_turn().order("repair phaser")
    assert [mount.lost for mount in board.next_turn()["Red"].mounts] == [1, 0]
    assert board["Red"].stores.job.points == 3  # the photon, begun again with what the phaser left


def test_energy_patches_shields():
    board = duel().correct(DamageUnit(unit="Red", system="shield 2", points=9))
    assert "D9.2" in board.refused("patch 2 with 6")
    board.order("patch 2 with 4")
    assert board.next_turn().shields_lost("Red") == {2: 7}


def test_ew_stops_at_the_sensor_rating():
    assert "sensor rating" in duel().refused("ecm 4; eccm 3")


def test_a_form_may_draw_on_the_batteries_and_no_further():
    board = duel(speed=20)  # 44 power, less 4 for the housekeeping
    assert "1 more power" in board.refused("speed 30; reinforce 1 with 17")
    board.order("speed 30; reinforce 1 with 15")
    assert board.to(1)["Red"].stores.batteries == 1


@given(
    st.sampled_from(sorted(STOCK)),
    st.lists(st.integers(2, 12), max_size=120),
    st.integers(0, 3),
    st.integers(0, 31),
)
def test_the_prefilled_form_is_legal_however_hurt_the_ship(name, hits, status, speed):
    board, ship = duel(), build(read_design(STOCK[name].data), 9, "Test", "Red", 185)
    set_weapon_status(ship, status)
    list(allocate_hits(ship, hits, None, 0))
    ship.at, ship.last_speeds = board["Red"].at, {1: speed}
    suggest(board.state, ship)
    plot = allocate(ship)
    assert sum(plot.budget.lines.values()) <= ship.warp + ship.left("impulse", "apr", "awr")
    assert plot.budget.lines.get("movement", 0) <= ship.warp
    assert min(plot.budget.lines.values(), default=0) >= 0
