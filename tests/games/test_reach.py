"""A ship's own map shows its arcs and ranges, and where an enemy can get to."""

import pytest

from bot.engine.plane import Point, hull
from tests.games.acta import board as acta
from tests.games.fullthrust import board as fullthrust
from tests.games.starfleet import board as starfleet


def areas(panel, label):
    return [area for area in panel.picture.areas if area.label.startswith(label)]


def test_a_hull_keeps_the_corners_and_drops_what_is_inside_or_on_an_edge():
    corners = {Point(0, 0), Point(4, 0), Point(4, 4), Point(0, 4)}
    assert set(hull([*corners, Point(2, 2), Point(2, 0)])) == corners


def test_full_thrust_shows_36_mu_ahead_for_a_beam_3_and_an_enemys_fastest_and_slowest_moves():
    board = fullthrust.Board(
        fullthrust.ship("Hood", [50, 50], "beam 3 F", course=3), fullthrust.ship("Foe", [90, 50], velocity=10)
    )
    panel = board.panel("Red", "s1")
    assert [(arc.radius, arc.bearing, arc.width) for arc in areas(panel, "guns")] == [(36, 90, 60)]
    ahead = [
        corner.y - 50 for corner in areas(panel, "can reach")[0].corners if corner.x == pytest.approx(90)
    ]
    assert max(ahead) == pytest.approx(14)


def test_star_fleet_shows_the_hexes_in_arc_and_those_that_the_target_can_be_in():
    board = starfleet.Board().red("photon FA").blue(speed=8)
    panel = board.panel("Red", "s1")
    covered, soon = areas(panel, "photon")[0].hexes, areas(panel, "in 8 impulses")[0].hexes
    assert ((10, 19) in covered, (10, 21) in covered) == (True, False)
    assert ((10, 12) in soon, (10, 13) in soon) == (True, False)


def test_a_call_to_arms_shows_the_12_inches_of_an_enemy_that_has_yet_to_move():
    board = acta.Board()
    board.battle.initiative = "Convoy"
    board.add("Raider", "Hawk", (36, 10))
    guard = board.add("Convoy", "Guard", (36, 24))
    panel = acta.RULES.panel(acta.RULES.view(board.begin().battle, "Raider"), "")
    assert max(guard.at.range_to(corner) for corner in areas(panel, "can reach")[0].corners) == pytest.approx(
        12
    )
