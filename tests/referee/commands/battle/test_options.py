"""A scenario's options, chosen from menus in its lobby."""

import json

import pytest

from bot.games.registry import scenarios

pytestmark = pytest.mark.usefixtures("no_pictures")


async def options_of(table):
    options = json.loads((await table.sitting()).saved.text)["options"]
    return [options[name] for name in ("points", "terrain", "map", "year", "turn_limit")]


async def test_the_menus_keep_the_seats_and_what_was_typed(table):
    await table.do("red: /game new scenario:sfb-open options:turn-limit=4, points=333\nblue: click Join")
    await table.do("red: click Options\nrestart\nred: submit Terrain = Intense dust; Year = 172")
    assert await options_of(table) == [333, "intense dust", "fixed", 172, 4]
    await table.do("red: click Options\nred: submit Points = 150; Map = Barrier\nred: click Start")
    assert await options_of(table) == [150, "intense dust", "barrier", 172, 4]
    assert (await table.sitting()).game.stage == "playing"


async def test_a_scenario_with_budgets_of_its_own_keeps_them(table):
    await table.do("red: /game new scenario:misfire\nred: click Options\nred: submit Year = 180")
    assert (await options_of(table))[::3] == [None, 180]


async def test_only_the_creator_changes_them_and_never_at_the_cost_of_a_fleet(table):
    await table.do("red: /game new scenario:sfb-open\nblue: click Join")
    assert "Only whoever created" in (await table.attempt("blue: click Options")).text
    await table.do("red: click Options\nblue: /fleet add design:Wraith")
    assert "The options are fixed" in (await table.attempt("red: submit Points = 100")).text
    assert "Wraith" in (await table.sitting()).saved.text


def test_no_two_scenarios_have_one_title():
    assert len({scenario.title for scenario in scenarios().values()}) == len(scenarios())
