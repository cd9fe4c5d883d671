"""A new game with no typing."""

import pytest

pytestmark = pytest.mark.usefixtures("no_pictures")


async def test_a_game_is_set_up_and_started_by_presses(table):
    await table.do("red: /game new\nred: choose Duel at\nblue: click Join\nred: click Start")
    game = (await table.sitting()).game
    assert (game.ruleset, game.stage) == ("starfleet", "playing")


async def test_in_a_channel_that_has_a_game_the_menu_opens_a_thread(battle):
    await battle.do("green: /game new\ngreen: choose Convoy")
    assert (await battle.sitting("convoy")).game.ruleset == "acta"


async def test_the_form_sets_the_opponent_the_thread_and_the_pace(table):
    await table.do("red: /game new\nred: click Opponent, thread and pace…\nrestart")
    await table.do("red: submit Opponent = The computer; Where = A new thread; Time = No deadlines")
    await table.do("channel First Contact\nred: click Start")
    game = (await table.sitting("first")).game
    assert (game.stage, game.computers, game.pace.hours) == ("playing", ["Blue"], None)


async def test_a_finished_game_offers_the_same_again_or_another(table):
    await table.do(
        "red: /game new scenario:first-contact options:turns=3\nblue: /game join\nred: /game start"
    )
    await table.do("red: /game resign\nblue: click Play again")
    again = await table.sitting()
    assert (again.game.stage, list(again.game.players.values())) == ("lobby", ["Blue"])
    assert again.state.options.turns == 3
    assert "already has a game" in await table.refused("red: click Play again")
    assert "Pick a scenario" in (await table.do("red: click Another game")).to("red").text
