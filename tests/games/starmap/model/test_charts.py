import copy

import pytest

from bot.engine.dice import SeededDice
from bot.engine.refusals import Refusal
from bot.games.starmap.model.chart import charts, read_chart
from bot.games.starmap.rules.charts import random_chart
from tests.games.starmap.board import CHART


def outlook(chart, home):
    """What lies at each distance from a home."""
    lanes, far, queue = chart.neighbours(), {home: 0}, [home]
    for number in queue:
        for other in lanes[number] - far.keys():
            far[other] = far[number] + 1
            queue.append(other)
    return sorted((far[n], s.income, s.home, s.terrain, len(lanes[n])) for n, s in enumerate(chart.systems))


def is_fair(chart):
    return all(outlook(chart, home) == outlook(chart, chart.homes[0]) for home in chart.homes)


@pytest.mark.parametrize("sides", range(2, 13))
def test_a_random_map_looks_the_same_from_every_home(sides):
    drawn = [random_chart(sides, SeededDice(bytes([seed]))) for seed in range(8)]
    assert all(len(chart.homes) == sides and is_fair(chart) for chart in drawn)
    assert len({str(outlook(chart, chart.homes[0])) for chart in drawn}) > 1
    assert not any(chart.neighbours()[home] & set(chart.homes) for chart in drawn for home in chart.homes)


@pytest.mark.parametrize("name", charts())
def test_a_ready_made_map_is_fair_and_has_8_to_15_systems(name):
    assert is_fair(charts()[name])
    assert 8 <= len(charts()[name].systems) <= 15


@pytest.mark.parametrize(
    ("place", "change", "why"),
    [
        (0, {"lanes": ["Nowhere"]}, "Ash has a lane to “Nowhere”"),
        (0, {"lanes": ["ash"]}, "no other system"),
        (0, {"lanes": []}, "no `lanes` lead from Ash to Bay"),
        (6, {"name": "ASH"}, "same `name`"),
        (1, {"at": [0, 0]}, "same place"),
        (1, {"name": "@everyone"}, "name"),
        (1, {"terrain": "lava"}, "terrain"),
    ],
)
def test_a_faulty_map_file_is_refused_with_its_cause(place, change, why):
    document = copy.deepcopy(CHART)
    document["systems"][place] |= change
    with pytest.raises(Refusal, match=why):
        read_chart(document)
