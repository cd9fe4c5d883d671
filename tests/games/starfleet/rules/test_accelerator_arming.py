from fractions import Fraction

import pytest

from bot.engine.actions import AddShips, DamageUnit, Fire
from bot.games.starfleet.rules.ships.files import read_design
from bot.games.starfleet.rules.ships.outfit import check_year, combat_points
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from tests.games.starfleet.board import Board, design, duel, refusal


def test_frjd1_11_an_hna_is_two_boxes_and_each_mount_is_armed_and_fired_alone():
    board = duel("HNA FA 2", status=0)
    board.order("arm HNA 1 with 4; arm HNA 2 with 1; fire HNA 2")
    board.to(2)
    assert [WEAPONS[name].boxes for name in ("HNA", "MNA", "LNA")] == [2, 1, 1]
    assert (board.gun("Red", "HNA 1").energy, [round_.warhead for round_ in board.seekers]) == (4, [4])


def test_frjd1_12_frjd1_393_a_torpedo_hit_destroys_it_and_it_cannot_fire():
    board = duel("MNA FA").load(internals=[5, 6]).correct(DamageUnit(unit="Red"))
    assert board.mount("Red", "MNA").lost == 1
    assert "FRJD1.393" in board.refused("fire MNA")


@pytest.mark.parametrize(
    ("better", "worse"),
    [("plasma-R", "HNA"), ("HNA", "plasma-S"), ("plasma-G", "MNA"), ("MNA", "plasma-F"), ("plasma-F", "LNA")],
)
def test_frjd1_121_every_third_torpedo_hit_takes_the_better_weapon(better, worse):
    board = duel(f"{better} FA", f"{worse} FA 3")
    for _ in range(3):
        assert not board.mount("Red", better).lost
        board.load(internals=[5, 6]).correct(DamageUnit(unit="Red"))
    assert board.mount("Red", better).lost == 1


def test_frjd1_13_an_hna_with_one_box_holds_6_charges_4_and_works_while_it_is_mended():
    board = duel("HNA FA", damage_control=[4, 0]).correct(DamageUnit(unit="Red", system="HNA"))
    gun = board.gun("Red", "HNA")
    assert (gun.energy, gun.capacity, gun.rate) == (6, 6, 4)
    board.order("repair HNA; fire HNA")
    assert board.next_turn(2).mount("Red", "HNA").lost == 1
    assert board.shields_lost("Blue") == {1: 14}
    assert board.next_turn().gun("Red", "HNA").capacity == 12  # 12 points, at 4 a turn


def test_frjd1_13_after_a_hasty_repair_an_hna_s_other_box_cannot_be_repaired():
    board = duel("HNA FA").correct(DamageUnit(unit="Red", system="HNA"))
    assert "no box left" in board.refused("repair HNA as MNA")
    board.correct(DamageUnit(unit="Red", system="HNA")).order("repair HNA as MNA")
    gun = board.next_turn(3).gun("Red", "HNA")
    assert (gun.rate, gun.capacity) == (3, 6)
    assert "can be repaired" in board.refused("repair HNA")


@pytest.mark.parametrize(("weapon", "order", "turns"), [("MNA", "", 5), ("MNA", "as LNA", 2), ("LNA", "", 2)])
def test_frjd1_131_an_mna_takes_10_points_and_an_lna_4(weapon, order, turns):
    board = duel(f"{weapon} FA", damage_control=[2, 0]).correct(DamageUnit(unit="Red", system=weapon))
    board.order(f"repair {weapon} {order}")
    assert board.next_turn(turns - 1).mount("Red", weapon).lost == 1
    assert board.next_turn().mount("Red", weapon).lost == 0


def test_frjd1_132_an_mna_repaired_as_an_lna_charges_2_holds_for_1_and_has_turn_mode_4():
    board = duel("MNA FA").correct(DamageUnit(unit="Red", system="MNA"))
    board.order("repair MNA as LNA")
    assert "at most 2 a turn" in board.next_turn().refused("arm MNA with 3")
    assert "1 energy, and 1 to hold" in board.next_turn().order("arm MNA; fire MNA")
    assert board.to(2).seekers[0].turn_mode == 4


def test_frjd1_14_only_wanderers_simulators_and_orions_from_y174():
    assert "FRJD1.14" in refusal(design, "LNA FA", empire="federation")
    assert design("LNA FA", empire="simulator")
    orion = read_design(design("LNA FP", empire="orion", shock_rating=9).data)
    check_year(orion, 174)
    assert "from Y174" in refusal(check_year, orion, 173)


@pytest.mark.parametrize(("weapon", "smallest"), [("HNA FA", 2), ("MNA FA", 4), ("MNA FP", 3), ("LNA FP", 4)])
def test_frjd1_15_size_class_limits(weapon, smallest):
    assert design(weapon, size_class=smallest)
    assert "FRJD1.15" in refusal(design, weapon, size_class=smallest + 1)


def test_frjd1_15_a_ground_base_takes_an_hna_and_size_class_5_a_fixed_lna():
    assert design("HNA FA", size_class=4, hull="ground base")
    assert design("LNA FA", size_class=5)


@pytest.mark.parametrize(("crew", "warhead"), [("poor", 18), ("normal", 24), ("outstanding", 30)])
def test_frjd1_16_the_crew_sets_the_warhead(crew, warhead):
    board = duel("MNA FA", crew=crew)
    board.order("fire MNA")
    assert board.to(2).seekers[0].warhead == warhead


@pytest.mark.parametrize(
    ("weapon", "rate", "capacity"),
    [("HNA", 4, 12), ("MNA", 3, 6), ("LNA", 2, 3), ("X-HNA", 5, 16), ("X-MNA", 4, 8), ("X-LNA", 3, 4)],
)
class TestRateAndCapacity:
    def test_frjd1_21_frjd1_211_frjd1_212_xfrjd1_11_xfrjd1_111_xfrjd1_112_xfrjd1_113(
        self, weapon, rate, capacity
    ):
        board = duel(f"{weapon} FA", status=0)
        assert f"at most {rate} a turn" in board.refused(f"arm {weapon} with {rate}.25")
        assert board.next_turn().gun("Red", weapon).energy == rate
        assert board.next_turn(4).gun("Red", weapon).energy == capacity
        assert f"holds at most {capacity}" in board.refused(f"arm {weapon} with 1/4")

    def test_frjd1_24_frjd1_241_frjd1_242_frjd1_243_xfrjd1_12_xfrjd1_242_xfrjd1_243(
        self, weapon, rate, capacity
    ):
        starts = [duel(f"{weapon} FA", status=status).gun("Red", weapon).energy for status in range(4)]
        assert starts == [0, 0, rate, capacity]


def test_frjd1_21_only_warp_power_arms_it():
    board = duel("MNA FA", status=0, boxes={"left_warp": 1, "right_warp": 1, "apr": 30})
    assert "1 more warp power" in board.refused("arm MNA with 3")


def test_frjd1_242_at_ws_2_it_may_start_with_less():
    board = Board.of("sfb-duel")
    board.order("arm MNA 2 with 1", "Wanderers")
    assert "at most 3" in board.refused("arm MNA with 4", "Wanderers")
    board.start()
    assert [board.gun("Long Furrow", name).energy for name in ("MNA 1", "MNA 2")] == [3, 1]


@pytest.mark.parametrize(
    ("crew", "least", "less"),
    [("normal", "1/4", "1/5"), ("outstanding", "1/5", "1/6"), ("poor", "1/3", "1/4")],
)
def test_frjd1_213_the_least_that_can_be_launched(crew, least, less):
    board = duel("LNA 360", status=0, crew=crew, target="1020")
    assert "FRJD1.213" in board.refused(f"arm LNA with {less}; fire LNA")
    board.order(f"arm LNA with {least}; fire LNA")
    assert board.next_turn().shields_lost("Blue").popitem()[1] == 1


@pytest.mark.parametrize(("weapon", "cost"), [("HNA", 2), ("MNA", 1), ("LNA", Fraction(1, 2))])
def test_frjd1_22_frjd1_221_it_is_held_or_discharged(weapon, cost):
    board = duel(f"{weapon} FA")
    assert board.to(1)["Red"].stores.funds["holding"] == cost
    board.next_turn().order(f"discharge {weapon}")
    assert board.to(1).gun("Red", weapon).energy == 0
    assert "holding" not in board["Red"].stores.funds


def test_frjd1_222_the_four_turns_of_an_hna():
    board, turns = duel("HNA FA", status=0), []
    for _ in range(4):
        funds = board.to(1)["Red"].stores.funds
        turns.append((funds.get("arming", 0), funds.get("holding", 0), board.gun("Red", "HNA").energy))
        board.next_turn()
    assert turns == [(4, 0, 4), (4, 2, 8), (4, 2, 12), (0, 2, 12)]


def test_frjd1_23_reserve_warp_arms_an_empty_one_up_to_its_rate():
    board = duel("MNA FA")
    board.order("discharge MNA")
    assert "at most 3 a turn" in board.to(5).refused("fire MNA reserve 4")
    board.order("fire MNA reserve 3")
    assert (board.to(6).seekers[0].warhead, board["Red"].stores.batteries) == (12, 3)


@pytest.mark.parametrize("mode", ["overload", "overheat"])
def test_frjd1_231_frjd1_61_only_reserve_warp_overloads_or_overheats(mode):
    board = duel("MNA FA", status=1)  # its batteries are full, but not of warp
    assert "reserve warp" in board.refused(f"fire MNA {mode}")


@pytest.mark.parametrize(("weapon", "most", "warhead"), [("HNA", 3, 60), ("MNA", 2, 32), ("LNA", 1, 16)])
def test_frjd1_36_frjd1_51_the_most_overload(weapon, most, warhead):
    board = duel(f"{weapon} FA")
    assert "FRJD1.51" in board.refused(f"fire {weapon} overload reserve {most}.5")
    board.order(f"fire {weapon} overload")
    assert board.to(2).seekers[0].warhead == warhead


def test_frjd1_52_a_full_mna_with_1_25_more_makes_29():
    board = duel("MNA FA")
    fire = Fire(ship="red", weapon="mna", target="blue", mode="overload", reserve=Fraction(5, 4))
    assert "**29**" in board.act("Red", fire).reply
    assert board.next_turn().shields_lost("Blue") == {1: 29 - 10}


def test_frjd1_511_frjd1_624_a_damaged_hna_has_no_modes():
    board = duel("HNA FA").correct(DamageUnit(unit="Red", system="HNA"))
    assert "FRJD1.511" in board.refused("fire HNA overload")
    assert "FRJD1.624" in board.refused("fire HNA overheat")


@pytest.mark.parametrize("mode", ["overload", "overheat"])
def test_frjd1_53_frjd1_64_xejd1_12_it_cools_for_a_turn_unless_it_is_x_technology(mode):
    board = duel("MNA FA", "X-MNA FA")
    board.order(f"fire all {mode}")
    assert "cooling down" in board.next_turn().refused("arm MNA")
    assert "cooling down" in board.refused("fire MNA reserve 1")
    assert "charged to 4 of 8" in board.order("arm X-MNA")
    assert "charged to 3 of 6" in board.next_turn().order("arm MNA")


def test_frjd1_54_frjd1_67_the_refits_their_years_and_their_costs():
    boards = {year: duel("HNA FA", "MNA FA", "LNA FA", year=year) for year in (158, 159, 173, 174)}
    assert [combat_points(board["Red"]) - 100 for board in boards.values()] == [0, 6, 6, Fraction(19, 2)]
    assert "overload refit" in boards[158].refused("fire MNA overload")
    assert "overheat refit" in boards[173].refused("fire MNA overheat")
    assert boards[159].order("fire MNA overload")
    assert boards[174].order("fire MNA overload; fire LNA overheat")


@pytest.mark.parametrize(("weapon", "cost"), [("HNA", 2), ("MNA", 1), ("LNA", Fraction(1, 2))])
def test_frjd1_621_frjd1_622_overheating_is_chosen_and_paid_for_at_launch(weapon, cost):
    board = duel(f"{weapon} FA").to(9)
    board.order(f"fire {weapon} overheat")
    assert board.to(10)["Red"].stores.reserve_warp == 6 - cost


def test_frjd1_623_an_overheated_round_takes_reserve_only_within_the_limits():
    board = duel("MNA FA", status=2)
    board.order("arm MNA with 1")
    assert "FRJD1.21" in board.refused("fire MNA overheat reserve 2.5")
    board.order("fire MNA overheat reserve 2")
    assert board.to(2).seekers[0].warhead == 24


def test_frjd1_395_frjd1_396_it_never_runs_out_and_has_one_kind_of_round():
    board = duel("LNA FA", size_class=5, target="1013")
    assert "no mode called" in board.refused("fire LNA proximity")
    for _ in range(8):
        board.order("fire LNA")
        board.next_turn()
    assert board.said().count("launches LNA round") == 8


ORION = {"empire": "orion", "shock_rating": 20, "centreline_mounts": 2}


def test_frjd1_7_an_orion_hna_is_only_for_a_ground_base():
    assert "FRJD1.7" in refusal(design, "HNA FA", **ORION)
    assert design("HNA FA", hull="ground base", **ORION)


def test_frjd1_71_an_orion_mna_fills_two_centreline_mounts_on_size_class_3():
    assert design("MNA FA", **ORION)
    assert "fixed arc FA" in refusal(design, "MNA FP", **ORION)
    assert "fill 4" in refusal(design, "MNA FA 2", **ORION)
    assert "FRJD1.71" in refusal(design, "MNA FA", size_class=4, **ORION)


def test_frjd1_72_an_orion_lna_is_fixed_on_size_class_4_and_swivels_on_3():
    assert design("LNA FA 2", size_class=4, **ORION)
    assert design("LNA LP 5", **ORION)
    assert "fill 3" in refusal(design, "LNA FA 3", size_class=4, **ORION)
    assert "FRJD1.72" in refusal(design, "LNA FP", size_class=4, **ORION)


@pytest.mark.parametrize(
    ("weapon", "size_class", "order", "die", "shock"),
    [
        ("MNA FA", 3, "", 3, 4),
        ("MNA FA", 3, "overload reserve 1/4", 1, 3),
        ("LNA FP", 3, "", 1, 0),
        ("MNA FA", 3, "overheat", 3, 6),
        ("LNA FP", 3, "overheat", 4, 3),
        ("LNA FP", 3, "overheat", 1, 0),
        ("LNA FA", 4, "overheat", 1, 1),
    ],
)
def test_frjd1_73_frjd1_731_frjd1_732_shock(weapon, size_class, order, die, shock):
    board = duel(weapon, size_class=size_class, **ORION).load(shock=[die])
    board.order(f"fire all {order}")
    assert board.to(2)["Red"].stores.shock == shock
    assert "shock" in board.said("Red")
    assert "shock" not in board.said("Blue")


def test_frjd1_731_an_overheated_mna_earns_at_least_1():
    board = duel("MNA FA", status=2, **ORION).load(shock=[1])
    board.order("discharge MNA; fire MNA overheat reserve 1")
    assert board.to(2)["Red"].stores.shock == 1


def test_shock_past_the_rating_rolls_for_a_breakdown():
    board = duel("MNA FA", **ORION | {"shock_rating": 3}).load(shock=[3], breakdown=[5])
    board.order("fire MNA")
    assert board.to(2)["Red"].breakdowns == 1


@pytest.mark.parametrize(
    ("weapons", "hull"), [(("MNA FP", "LNA FX"), "base"), (("MNA FA", "LNA FP"), "ship")]
)
def test_frjd1_74_frjd1_741_frjd1_742_size_class_2_has_its_own_arcs_and_no_shock(weapons, hull):
    board = duel(*weapons, size_class=2, hull=hull, **ORION).load(shock=[6])
    board.order("fire all")
    assert (len(board.to(2).seekers), board["Red"].stores.shock) == (2, 0)
    assert "degrees" in refusal(design, "LNA FA", size_class=2, hull=hull, **ORION)


def test_xfrjd1_0_x_accelerators_are_from_y183_and_never_orion():
    assert "XFRJD1.0" in refusal(design, "X-LNA FP", **ORION)
    add = AddShips(designs=(design("X-LNA FP"),))
    assert "from Y183" in refusal(Board.of("sfb-duel", "year=182").act, "Wanderers", add)
    assert "Added" in Board.of("sfb-duel", "year=183").act("Wanderers", add).reply
