import pytest

from bot.engine.dice import EnteredDice
from bot.games.fullthrust.model.attacks import Attack, Blow
from bot.games.fullthrust.model.design import Blueprint, hull_rows
from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules.damage import absorb, disable
from bot.games.fullthrust.rules.hits import roll_beams
from bot.games.fullthrust.rules.registry import WEAPONS
from tests.games.fullthrust.board import Board, ship


@pytest.mark.parametrize(
    ("screen", "first", "again", "scores"),
    [
        (0, [1, 5, 6], [4], (3, 1)),
        (2, [2, 3, 3, 4, 6, 6], [4, 6, 3], (2, 3)),
        (1, [4, 5, 6], [6, 6, 4], (3, 5)),
    ],
)
def test_beam_dice_by_screen_with_penetrating_rerolls(screen, first, again, scores):
    hit = roll_beams(len(first), screen, EnteredDice(first + again), "test")
    assert hit.blows == [Blow(scores[0], "normal"), Blow(scores[1], "penetrating")]


def test_a_beam_loses_a_die_for_each_12_mu_and_an_edge_is_in_the_nearer_band():
    beam = System(kind="beam", rating=3)
    assert [WEAPONS["beam"].dice(Attack(beam, r)) for r in (0, 12, 12.01, 24, 36, 36.01)] == [
        3,
        3,
        2,
        2,
        1,
        0,
    ]


def test_the_mean_of_a_beam_die():
    means = [
        WEAPONS["beam"].expected(Attack(System(kind="beam", rating=1), 1, screen)) for screen in range(3)
    ]
    assert means == pytest.approx([4 / 5, 19 / 30, 7 / 15])


@pytest.mark.parametrize(
    ("armour", "blow", "left", "hull"),
    [
        ([5, 5], Blow(10, "piercing"), [4, 4], 8),
        ([5, 5], Blow(7, "half-penetrating"), [2, 1], 0),
        ([2], Blow(7, "half-penetrating"), [0], 5),
        ([5, 2], Blow(8, "normal"), [0, 0], 1),
        ([5, 5], Blow(3, "penetrating"), [2, 5], 0),
        ([5], Blow(3, "penetrating"), [5], 3),
        ([5], Blow(3, "internal"), [5], 3),
    ],
)
def test_armour(armour, blow, left, hull):
    assert (absorb(armour, blow), armour) == (hull, left)


def test_spare_hull_boxes_go_to_the_top_rows():
    rows = [hull_rows(boxes, 4) for boxes in (19, 15, 26, 2)]
    assert rows == [[5, 5, 5, 4], [4, 4, 4, 3], [7, 7, 6, 6], [1, 1, 0, 0]]


def test_crew_dots():
    assert Blueprint(name="A", mass=90, hull=27, thrust=4).crew_dots == [6, 12, 18, 24, 27]


def small(*systems, **design):
    return ship("Mark", (50, 55), *systems, mass=40, hull=12, **design)


def test_two_rows_at_once_make_one_check_at_4_or_more():
    board = Board(ship("Gun", (50, 50), "fire control", "k-gun 7"), small("pds", "pds"))
    board.turn(2, 6, 3, 4, 3, 6)  # hit for 7; drive, PDS, PDS; a failed repair
    assert [system.out for system in board["Mark"].systems] == [False, True, False]


def test_the_first_drive_hit_halves_thrust_and_a_repair_undoes_it():
    board = Board(ship("Gun", (50, 50), "fire control", "k-gun 3"), small(thrust=5))
    board.turn(2, 6, 6, 3)  # two parties need 2 or less
    assert board["Mark"].drive.thrust == 2
    board.turn(1, 2)
    assert board["Mark"].drive.thrust == 5


def test_fire_is_simultaneous():
    frail = {"mass": 40, "hull": 4}
    red = ship("A", (50, 50), "fire control", "k-gun 4", **frail)
    board = Board(red, ship("B", (50, 55), "fire control", "k-gun 4", course=6, **frail))
    board.turn(2, 6, 2, 6)
    assert [each.fate for each in board.state.ships] == ["destroyed"] * 2
    assert board.result.winners == ()


def test_nothing_fires_aft_and_a_side_with_no_shot_is_not_asked():
    board = Board(
        ship("A", (50, 50), "fire control", "beam 1"), ship("B", (50, 55), "fire control", "beam 1")
    )
    board.phase()
    assert board.decision.due == ("Red",)
    assert "nothing fires aft" in str(board.refused("fire beam at A", "Blue"))


def test_a_target_on_the_boundary_of_an_arc_is_in_it():
    board = Board(ship("A", (50, 50), "fire control", "beam 3 FS"), ship("B", (60, 50)))
    board.turn(4, 4, 4)
    assert board["B"].damage == 3


def test_one_target_for_each_fire_control():
    board = Board(
        ship("A", (50, 50), "fire control", "2 x beam 1"), [ship("B", (50, 55)), ship("C", (53, 55))]
    )
    board.phase()
    assert "2 targets, with 1" in str(board.refused("fire beam 1a at B, fire beam 1b at C"))
    board.red("fire beam 1a at C")
    board.turn(4, 4)
    assert (board["B"].damage, board["C"].damage) == (0, 2)


def test_priorities_given_with_movement_need_no_second_submission():
    board = Board(ship("A", (50, 50), "fire control", "beam 1"), [ship("B", (50, 55)), ship("C", (53, 60))])
    board.red("fire at C then B")
    board.phase(5)
    assert (board.decision.id, board["C"].damage) == ("move2", 1)


def test_a_shot_that_movement_made_illegal_is_dropped_and_its_owner_told():
    board = Board(ship("A", (50, 50), "fire control", "beam 1"), ship("B", (50, 60), velocity=6))
    board.red("fire beam at B")
    board.turn()
    told = [event for report in board.reports for event in report.events if "cannot fire" in event.text]
    assert [event.audience for event in told] == ["Red"]


@pytest.mark.parametrize(
    ("weapon", "distance", "dice", "armour", "hull"),
    [
        ("pulse torpedo", 6, [2, 5], 3, 2),
        ("pulse torpedo", 6.1, [2], 0, 0),
        ("pulse torpedo", 30, [6, 1], 1, 0),
        ("k-gun 3", 18, [4, 3], 1, 5),
        ("k-gun 3", 18, [4, 4], 1, 2),
        ("k-gun 6", 1, [2, 6], 1, 5),
        ("mkp", 12, [6], 2, 6),
        ("submunition", 6, [4, 4, 6, 5], 4, 1),
        ("scattergun", 6, [6], 2, 0),
        ("pulser short", 12, [4, 4, 4, 5, 5, 5], 3, 0),
        ("pulser long", 36, [5], 1, 0),
        ("needle", 12, [5], 0, 1),
    ],
)
def test_direct_fire_on_a_screened_and_armoured_ship(weapon, distance, dice, armour, hull):
    board = Board(
        ship("A", (50, 50), "fire control", weapon), ship("B", (50, 50 + distance), "screen", armour=9)
    )
    board.turn(*dice)
    assert (9 - board["B"].armour[0], board["B"].damage) == (armour, hull)


def test_a_needles_6_destroys_the_named_system_beyond_repair():
    board = Board(ship("A", (50, 50), "fire control", "needle"), ship("B", (50, 55), "pds", "screen"))
    board.red("fire needle at B aim screen")
    board.turn(6)
    assert board.system("B", "screen").lost


def test_a_shroud_is_screen_2_and_its_ship_fires_nothing():
    board = Board(
        ship("A", (50, 50), "fire control", "beam 2"), ship("B", (50, 55), "shroud", "fire control", "beam 1")
    )
    board.blue("S2, shroud")
    board.turn(4, 6, 1)
    assert (board["A"].damage, board["B"].damage) == (0, 1)


def test_core_systems_cannot_fail_a_plain_first_check():
    board = Board(ship("Gun", (50, 50), "fire control", "k-gun 3"), small(), options="core-systems")
    board.turn(2, 6, 1, 6, 6, 6)
    assert not any(system.out for system in board["Mark"].systems)


def test_a_bridge_hit_takes_control_and_a_damaged_core_may_explode():
    gun = [ship("Gun", (50, 50), "fire control", "k-gun 6")]
    board = Board(gun, [small(), ship("Far", (9, 9))], options="core-systems")
    board.turn(2, 6, 1, 5, 1, 5, 2, 6, 4)  # bridge out for 2 turns; no repair; the core holds
    assert "out of control" in str(board.refused("Mark +1", "Blue"))
    board.red("hold")
    board.turn(6, 5)
    assert board["Mark"].fate == "destroyed"


def test_the_turn_limit_is_decided_on_strength_kept():
    board = Board(ship("A", (50, 50), "fire control", "beam 1"), ship("B", (50, 55)), options="turns=1")
    board.turn(6, 4)
    assert board.result.winners == ("Red",)
    assert "Red 100.0% and Blue 97.5%" in board.result.text


def test_a_needles_hit_on_a_drive_is_never_repaired_but_the_other_hit_may_be():
    board = Board(ship("A", (50, 50), "fire control", "needle"), ship("B", (50, 55)))
    board.red("fire needle at B aim drive")
    board.turn(6)
    assert board["B"].drive.thrust == 2
    disable(board["B"].systems[0])
    for repair_dice in ([1], []):
        board.red("hold")
        board.turn(*repair_dice)
        assert board["B"].drive.thrust == 2
    board.red("fire needle at B aim drive")
    board.turn(6)
    assert (board["B"].drive.thrust, board["B"].systems[0].lost) == (0, True)
