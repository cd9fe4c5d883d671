"""The quick ways of measuring the map agree with the plain ones."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.starfleet.model.hexes import IMPULSES, Hex, Places, hexes_on, next_move

HEXES = st.builds(Hex, st.integers(0, 100), st.integers(0, 100))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(HEXES, min_size=13, max_size=30) | st.lists(HEXES, max_size=4), HEXES, st.integers(1, 40))
def test_the_nearest_places_are_those_of_least_range_and_then_the_earliest(hexes, at, count):
    plain = sorted((at.range_to(place), n) for n, place in enumerate(hexes))
    assert Places(hexes).nearest(at, count) == plain[:count]
    assert Places(hexes).within(at, count) == sorted(n for away, n in plain if away <= count)


def test_c1_4_the_next_move_is_the_next_on_the_impulse_chart():
    for speed in range(1, IMPULSES + 1):
        for impulse in range(IMPULSES + 1):
            later = range(impulse + 1, impulse + IMPULSES + 1)
            assert next_move(speed, impulse) == next(each for each in later if hexes_on(speed, each))
