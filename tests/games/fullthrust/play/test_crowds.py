"""The harm check follows only part of a large table, and must not miss a friend for that."""

import pytest

from bot.engine.plane import Point
from bot.games.fullthrust.rules.terrain.asteroid import Asteroid
from tests.games.fullthrust.board import Board, ship


def test_near_misses_do_not_hide_the_template_that_a_ship_moves_into():
    near = [ship(f"Near{n}", (44 + n, 40), "fire control", "antimatter missile") for n in range(5)]
    fleet = [ship("Mover", (50, 46)), ship("Far", (50, 80), "plasma bolt", course=6), *near]
    board = Board(fleet, ship("B", (150, 150)))
    board.red("; ".join(f"Near{n} fire antimatter at 43,50" for n in range(5)))
    board.red("Far fire plasma bolt at 50,55")
    assert "be hit by Far's plasma bolt" in str(board.refused("Mover +4"))


def test_friends_in_a_bodys_shadow_do_not_hide_one_that_is_hit():
    sheltered = [ship(f"Safe{n}", (50, 58 + n)) for n in range(13)]
    fleet = [ship("A", (50, 50), "mad", charge=12), *sheltered, ship("Far", (60, 78))]
    board = Board(fleet, ship("B", (42, 70)))
    board.state.terrain = (Asteroid().placed(Point(50, 55), 1),)
    assert "hit Far with" in str(board.refused("A fire mad"))


@pytest.mark.parametrize("crowd", [0, 13])
def test_an_antimatter_missile_is_followed_to_the_ship_that_it_closes_on(crowd):
    """The crowd is nearer to the marker now, and further once it has moved."""
    passing = [ship(f"P{n}", (49 + n / 10, 60), course=9, velocity=4) for n in range(crowd)]
    fleet = [ship("A", (50, 50), "fire control", "antimatter missile"), ship("Friend", (50, 66))]
    board = Board(fleet, [ship("B", (50, 63.5)), *passing])
    assert "hit Friend with" in str(board.refused("A fire antimatter at 50,60"))


def test_a_move_into_the_burst_of_a_missile_that_closes_on_an_enemy_is_confirmed():
    fleet = [ship("A", (50, 50), "fire control", "antimatter missile"), ship("Friend", (50, 70), course=6)]
    board = Board(fleet, ship("B", (50, 64)))
    board.red("A fire antimatter at 50,60")
    assert "be hit by A's antimatter missile" in str(board.refused("Friend +4"))


@pytest.mark.parametrize(("foes", "told"), [(8, False), (9, True)])
def test_a_menu_that_leaves_out_targets_says_how_to_type_one(foes, told):
    rear = [ship(f"Rear{n}", (2 * n + 1, 5)) for n in range(60)]
    board = Board(
        [ship("A", (50, 50), "plasma bolt"), *rear], [ship(f"B{n}", (46 + n, 70)) for n in range(foes)]
    )
    assert ("`#1 fire w1 at NAME`" in board.panel("Red", "s1w1").text) == told
    assert f"at B{foes - 1}" in board.red(f"#1 fire w1 at B{foes - 1}")


@pytest.mark.parametrize(
    ("first", "then", "warning"),
    [
        ("Wing follow Lead", "Lead +4", "Lead would lead Wing to be hit by Far's plasma bolt"),
        ("Lead +4", "Wing follow Lead", "Wing would be hit by Far's plasma bolt"),
    ],
)
def test_a_squadrons_move_into_a_friends_template_is_confirmed(first, then, warning):
    fleet = [ship("Lead", (40, 46)), ship("Wing", (43, 46)), ship("Far", (50, 80), "plasma bolt", course=6)]
    board = Board(fleet, ship("B", (150, 150)))
    board.red(f"Far fire plasma bolt at 47,54; {first}")
    refusal = board.refused(then)
    assert warning in str(refusal)
    board.press("Red", refusal.offer.press)
    assert board["Wing"].orders.helm.change == 4


def test_templates_that_a_body_stops_do_not_hide_one_that_hits():
    near = [ship(f"Near{n}", (42 + n, 38), "plasma bolt") for n in range(5)]
    fleet = [ship("Mover", (50, 46)), ship("Far", (50, 80), "plasma bolt", course=6), *near]
    board = Board(fleet, ship("B", (150, 150)))
    board.state.terrain = (Asteroid().placed(Point(47.5, 50), 1),)
    board.red("; ".join(f"Near{n} fire plasma bolt at 44.5,50" for n in range(5)))
    board.red("Far fire plasma bolt at 50,55")
    assert "be hit by Far's plasma bolt" in str(board.refused("Mover +4"))


@pytest.mark.parametrize(("foes", "told"), [(24, False), (25, True)])
def test_the_fighter_and_volley_menus_say_how_to_type_a_target_that_they_leave_out(foes, told):
    carrier = ship("A", (50, 50), "fire control", "beam 3 all", "hangar")
    board = Board([carrier], [ship(f"B{n}", (50, 55 + n)) for n in range(foes)])
    group = board.state.groups[0].id
    assert (f"type `#{group} attack NAME`." in board.panel("Red", f"s{group}").text) == told
    assert f"B{foes - 1}" in board.red(f"#{group} attack B{foes - 1}")
    board.red(f"#{group} stay")
    board.phase()
    assert ("type `#1 fire at NAME`." in board.panel("Red", "s1").text) == told
    assert f"B{foes - 1}" in board.red(f"#1 fire at B{foes - 1}")
