import pytest

from bot.engine import actions
from bot.engine.dice import EnteredDice
from bot.engine.events import GAME_MASTER
from tests.games.fullthrust.board import RULES, Board, ship


def weight(board, words):
    (line,) = (e for report in board.reports for e in report.events if words in e.text and not e.working)
    return line.weight


@pytest.mark.parametrize(
    ("target", "dice", "words", "expected"),
    [
        ({}, [1], "unharmed", "detail"),
        ({"armour": [2]}, [4], "armour stops 1", "detail"),
        ({}, [4], "hull 119/120", "notable"),
        ({"mass": 10, "hull": 4}, [4, 6, 6], "loses Drive (halved)", "decisive"),
        ({"mass": 10, "hull": 1}, [4], "is destroyed", "decisive"),
    ],
)
def test_damage_is_weighed_by_what_it_did(target, dice, words, expected):
    board = Board(ship("A", (50, 50), "fire control", "beam 1"), ship("B", (50, 60), **target))
    board.turn(*dice)
    assert weight(board, words) == expected


def test_a_fleets_courses_are_told_and_an_exit_is_decisive():
    fleet = [ship(f"B{n}", (10 * n, 9), course=n) for n in range(1, 7)]
    board = Board(ship("A", (50, 199), velocity=9), fleet)
    board.phase()
    assert (weight(board, "B5 is on course 5, velocity 0"), weight(board, "leaves the table")) == (
        "notable",
        "decisive",
    )


@pytest.mark.parametrize(
    ("weapon", "order", "dice", "working"),
    [
        ("plasma bolt 2", "fire plasma bolt at 50,68", [1] * 6 + [2, 5], "Plasma on B wing 1: rolled 2, 5."),
        ("wavefront 4", "fire auto", [6, 6, 4, 1], "on B wing 1: rolled 6, 6, 4, 1."),
    ],
)
def test_fighters_die_with_a_line_and_their_dice(weapon, order, dice, working):
    board = Board(ship("A", (50, 50), weapon), ship("B", (50, 77), "hangar"))
    board.blue("B wing 1 fly to 50,65")
    board.red(order)
    board.turn(*dice)
    assert working in board.told
    assert "finds nothing" not in board.told
    assert weight(board, " left.") == "decisive"


def test_a_hangar_whose_fighters_are_dead_is_not_drawn_as_lost():
    board = Board(ship("A", (9, 9), "hangar"), ship("B", (190, 190)))
    board.act(GAME_MASTER, actions.DamageUnit(unit="A wing 1", points=6))
    hangar = RULES.sheet(board.view(None), "A").sections[-1].systems[-1]
    assert (hangar.name, hangar.state, hangar.note) == ("Hangar", "working", "no fighters left")


def test_a_hit_on_the_power_core_has_a_line_of_its_own():
    blue = ship("B", (50, 60), mass=10, hull=8)
    board = Board(ship("A", (50, 50), "fire control", "2 x beam 2"), blue, options="core-systems")
    board.turn(4, 4, 4, 4, 1, 1, 1, 6, 1)
    assert weight(board, "B's power core is hit") == "decisive"


def test_fighters_that_die_with_their_carrier_are_reported():
    board = Board([ship("A", (9, 9), "hangar"), ship("C", (20, 9))], ship("B", (190, 190)))
    board.act(GAME_MASTER, actions.DamageUnit(unit="A", points=120))
    board.turn()
    assert weight(board, "A wing 1 is lost") == "decisive"


def test_the_channel_names_the_system_that_blew_up_inside_a_ship():
    target = ship("B", (50, 55), "wave gun 3", charge=4)
    board = Board(ship("A", (50, 50), "needle beam", "fire control"), target)
    board.blue("disarm")
    board.phase()
    board.red("fire needle at B aim wave gun")
    board.phase(6)
    assert "4 from the failure of its own Wave Gun 3" in board.told


def test_a_critical_is_told_after_the_damage_that_caused_it():
    gun = ship("A", (50, 50), "beam 2", "fire control")
    board = Board(gun, ship("B", (50, 58), mass=20, hull=4), options="core-systems")
    board.phase()
    board.dice = EnteredDice([4, 4, *[6] * 4, *[1] * 20])
    while board.state.turn == 1 and board.decision:
        board.act(board.decision.due[0], actions.Ready())
    assert board.told.index("**B** takes") < board.told.index("B's power core is hit")
