from hypothesis import given
from hypothesis import strategies as st

from bot.engine.copies import changed
from bot.engine.plane import Point
from bot.games.fullthrust.model.ranges import in_range, nearest, nearest_ahead
from bot.games.fullthrust.model.templates import Disc, Path, Sweep, Wedge
from tests.games.fullthrust.board import Board, ship

SHIP = Board(ship("A", (50, 50)), ship("B", (50, 60)))["A"]
# On a few circles, so that many are at one range but for the last bits of a float.
places = st.builds(
    Point(20, 20).step, st.integers(0, 11).map(lambda n: 30 * n), st.sampled_from((0, 3, 6, 12))
)
fleets = st.lists(st.tuples(places, st.integers(1, 12), st.integers(0, 9)), max_size=12).map(
    lambda rows: [
        changed(SHIP, {"id": n, "at": at, "course": course, "velocity": velocity})
        for n, (at, course, velocity) in enumerate(rows)
    ]
)


@given(places, fleets, st.integers(1, 4))
def test_the_quick_searches_find_what_measuring_every_ship_would(at, ships, most):
    assert in_range(at, 3 * most, ships) == [each for each in ships if at.range_to(each.at) <= 3 * most]
    assert nearest(at, ships, most) == sorted(ships, key=lambda each: at.range_to(each.at))[:most]
    assert (
        nearest_ahead(at, ships, most) == sorted(ships, key=lambda each: at.range_to(each.coasts_to))[:most]
    )


@given(places, places, places)
def test_a_template_covers_nothing_outside_its_bounds(start, end, point):
    bearing = start.bearing_to(end)
    for template in (
        Disc(centre=start, radius=6),
        Sweep(start=start, end=end, diameter=6),
        Wedge(apex=start, bearing=bearing, radius=12),
        Path(origin=start, bearing=bearing, widths=(6,)),
    ):
        centre, radius = template.bounds
        assert not template.covers(point) or centre.range_to(point) <= radius + 1e-4
