"""Base-game rules that are easily got wrong. The expected values are the rulebook's."""

import pytest

from bot.engine.actions import DamageUnit, MoveUnit, SetValue
from bot.games.starfleet.rules.combat.damage import allocate_hits
from bot.games.starfleet.rules.ships.systems import crippled
from bot.games.starfleet.rules.victory import scores
from tests.games.starfleet.board import Board, duel


@pytest.mark.parametrize(
    ("rate", "impulses"), [(4, [4, 12, 20, 28]), (3, [7, 17, 28]), (2, [12, 28]), (1, [28])]
)
def test_c3_72_a_base_rotates_on_its_own_impulses(rate, impulses):
    board = duel(hull="base")
    board["Red"].rotation = rate
    facings = [0, *(board.to(impulse)["Red"].facing for impulse in range(1, 33))]
    assert [impulse for impulse in range(1, 33) if facings[impulse] != facings[impulse - 1]] == impulses


def bonuses(board, die=1):
    """For three HETs."""
    board.load(breakdown=[die]).order("speed 0; het power 15; het B at 2; het C at 10; het D at 18")
    return ["- 2" in line for line in board.to(20).said().splitlines() if ", HET: die" in line]


@pytest.mark.parametrize(
    ("fields", "easy"),
    [
        ({}, 1),
        ({"nimble": True}, 2),
        ({"empire": "orion"}, 2),
        ({"nimble": True, "size_class": 5}, 1),
        ({"freighter": True}, 0),
    ],
)
def test_c6_52_c6_521_c6_522_who_has_a_het_bonus(fields, easy):
    assert bonuses(duel(**fields)) == [True] * easy + [False] * (3 - easy)


def test_c6_522_a_crippled_ship_has_no_het_bonus():
    assert bonuses(duel().correct(DamageUnit(unit="Red", system="excess"))) == [False] * 3


def test_c6_544_a_breakdown_ends_nimbleness():
    board = duel(nimble=True, breakdown=4).load(breakdown=[6])
    board.order("speed 0; het power 5; het B at 2")
    board.next_turn().order("speed 0; het power 5; het C at 2")
    assert "Red, HET: die 6, breaking down on 3" in board.to(3).said()


def test_f2_13_a_seeker_has_a_het_every_32_impulses():
    board = Board(year=160).red("rack-A", at="2020").blue(at="2010")
    board.order("fire rack")
    facings = []
    for turn, behind in ((1, "2029"), (1, "2001"), (2, "2029"), (2, "2001")):
        impulse = 5 if len(facings) % 2 == 0 else 17
        board.next_turn(turn - board.state.turn).to(impulse)
        facing = "A" if behind == "2029" else "D"
        board.correct(MoveUnit(unit="drone #3", to="2015", facing=facing)).correct(
            MoveUnit(unit="Blue", to=behind)
        )
        turned = (board.to(impulse + 4).seekers[0].facing - "ABCDEF".index(facing)) % 6
        facings.append(turned == 3)
    assert facings == [True, False, True, False]


@pytest.mark.parametrize(
    ("orders", "void"),
    [
        ("het power 5; het B at 5", True),
        ("tacs 4; right at 2; right at 8; right at 16; right at 24", False),
        ("tacs 4; right at 2; right at 8; right at 16; right at 24; right at 26", True),
    ],
)
def test_c2_42_hets_and_tacs_count_toward_a_weasel_s_limit(orders, void):
    board = duel()
    board.order(f"speed 0; weasel; {orders}")
    assert (board.to(30)["Red"].weasel is None) == void


def test_c2_42_no_weasel_is_launched_after_a_het():
    board = duel()
    board.order("speed 0; het power 5; het B at 2")
    assert "C2.42" in board.to(3).refused("weasel")


@pytest.mark.parametrize(("side", "order"), [("Red", "tractor Blue"), ("Blue", "tractor Red")])
def test_j3_4_a_tractor_link_voids_a_weasel(side, order):
    board = duel(target="1019")
    board.order("speed 0; weasel")
    assert board.to(2)["Red"].weasel
    board.order(order, side)
    assert "is void: its ship is in a tractor link" in board.to(4).said()


@pytest.mark.parametrize(("at", "decoyed"), [("1010", True), ("1015", False)])
def test_fd5_131_a_type_vi_ignores_a_weasel_only_once_it_has_its_own_lock_on(at, decoyed):
    board = Board().red().blue("rack-A", at=at)
    board.mount("Blue", "rack").ammunition = ("type-VI",)
    board.order("speed 0; weasel")
    board.order("fire rack", "Blue")
    assert bool(board.to(2).seekers[0].decoy) == decoyed


def test_s2_21_a_capture_scores_200_percent():
    board = duel().red(name="Other", at="2020").correct(SetValue(unit="Other", what="side", value="Blue"))
    assert scores(board.state) == {"Red": 0, "Blue": 200}


@pytest.mark.parametrize(
    ("size_class", "apr_lost", "is_crippled"), [(3, 0, False), (3, 36, True), (4, 0, True)]
)
def test_s2_41_a_large_base_is_crippled_at_a_tenth_of_its_power(size_class, apr_lost, is_crippled):
    boxes = {"left_warp": 2, "right_warp": 0, "impulse": 0, "apr": 40}
    base = duel(hull="base", size_class=size_class, boxes=boxes)["Red"]
    base.lost = {"left_warp": 2, "apr": apr_lost}
    assert crippled(base) == is_crippled


def test_c11_28_c12_31_a_nimble_ship_changes_speed_6_impulses_apart():
    changes = "speed 4; speed 6 from 4; speed 8 from {}"
    assert "C12.31" in duel().refused(changes.format(10))
    assert "C11.28" in duel(nimble=True).refused(changes.format(9))
    assert duel(nimble=True).order(changes.format(10))


def test_e4_31_a_proximity_fuse_is_set_with_the_energy_form():
    assert "E4.31" in duel("photon FA").to(2).refused("fire photon proximity")
    board = duel("photon FA").load(fires=[4])
    board.order("fire photon proximity on 20")
    assert "E4.31" in board.refused("fire photon on 25")
    board.to(2).order("cancel; fire photon")
    assert board.to(3).shields_lost("Blue") == {1: 4}


def test_e4_31_the_fuse_comes_off_with_the_next_form():
    board = duel("photon FA").load(fires=[1])
    board.order("fire photon proximity range 9")
    board.next_turn().order("fire photon")
    assert board.to(2).shields_lost("Blue") == {1: 8}


@pytest.mark.parametrize(("number", "damage"), [(1, 3), (2, 2)])
def test_e2_252_a_phaser_4_fires_as_a_phaser_1_or_2_for_1(number, damage):
    board = duel("phaser-4").load(fires=[1])
    board.order(f"fire phaser as phaser-{number}")
    assert (board.to(2).shields_lost("Blue"), board["Red"].stores.capacitor) == ({1: damage}, 1)


@pytest.mark.parametrize(("scanner", "launched"), [(0, 1), (1, 0)])
def test_f3_31_guidance_goes_by_effective_range(scanner, launched):
    board = Board().red("rack-A", at="0115", scanner=[scanner]).blue(at="3615")
    board.order("fire rack")
    assert len(board.to(2).seekers) == launched


@pytest.mark.parametrize(("scanner", "shift"), [(0, 0), (1, 1)])
def test_e1_7_a_small_target_s_ecm_goes_by_effective_range(scanner, shift):
    board = Board().red("phaser-1", scanner=[scanner]).blue(at="1006", nimble=True)
    assert f"range 14, EW shift {shift}" in board.order("fire phaser")


@pytest.mark.parametrize(
    ("enemy", "clear"), [({}, 51), ({"boxes": {"special_sensor": 1}}, 76), ({"size_class": 5}, 36)]
)
def test_c7_2_separation_is_judged_on_every_impulse(enemy, clear):
    board = (
        Board(map={"columns": 20, "rows": 99})
        .red(at=f"10{clear}", facing="D", speed=4)
        .blue(at="1001", **enemy)
    )
    board.order("speed 4; disengage")
    assert "`08` **Red disengages by separation" in board.next_turn().said()


def test_d4_322_the_count_of_phaser_hits_starts_again_with_each_volley():
    ship = duel("phaser-1", "phaser-3 360 5", "photon FA", "LNA FA 3")["Red"]
    assert [next(allocate_hits(ship, [4], None, 1))[:8] for _ in range(3)] == ["phaser-3"] * 3
    assert [next(allocate_hits(ship, [11], None, 1))[:3] for _ in range(3)] == ["LNA", "LNA", "pho"]
    assert list(allocate_hits(ship, [4, 10, 11, 11], None, 1))[-1] == "phaser-1"


def test_fp1_51_a_black_hole_s_pull_does_not_age_plasma():
    board = Board(terrain={"black_hole": "2215"}).red("plasma-S FA", at="1429").blue(at="1401")
    board.order("fire plasma")
    [torpedo] = board.to(11).seekers
    assert (torpedo.flown, len(torpedo.trail)) == (10, 11)


def lab_rolls(board):
    return [line.split("`")[1] for line in board.said().splitlines() if "'s lab, range" in line]


def beside_a_drone(to):
    board = Board(year=160).red(boxes={"lab": 1}).blue("rack-A").load(lab=[1])
    board.order("fire rack on 27", "Blue")
    return (
        board.to(29)
        .correct(MoveUnit(unit="drone #3", to=to))
        .correct(SetValue(unit="drone #3", what="delay", value="60"))
    )


def test_g4_22_a_lab_tries_once_a_turn_and_8_impulses_apart():
    assert lab_rolls(beside_a_drone("1017").next_turn(2)) == ["29", "05"]


def test_g4_22_a_lab_works_out_to_range_5_by_order():
    board = beside_a_drone("1015").to(30)
    assert "G4.22" in board.refused("labs range 6")
    board.load(lab=[6]).order("labs range 5")
    assert lab_rolls(board.to(31)) == ["30"]
    assert board.seekers[0].known_to == ["Red"]


def test_c3_2_c6_0_fd1_21_fd3_0_f3_31_refusals_cite_the_closest_rule():
    assert "(C3.2, C3.4)" in duel(speed=16).refused("speed 16; right at 2; right at 4")
    assert "(C6.0)" in duel(hull="base").refused("het power 5")
    assert "(FD1.21)" in duel("rack-A").order("fire rack facing D")
    assert "(FP1.312)" in duel("plasma-F FP").order("fire plasma facing D")
    assert "(FD3.0)" in Board.of("misfire").refused("Talon buy 3 type-IV", "Attackers")
    assert "(F3.31)" in duel("rack-A", sensor=[0]).refused("fire rack")
