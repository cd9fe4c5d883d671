"""States that are kept in memory between commands."""

import pytest

from bot.games.registry import RULESETS
from bot.referee.referee import LARGE_STATE
from bot.store import games

RULES = RULESETS["fullthrust"]


@pytest.fixture
async def battle(table, no_pictures):
    await table.do("red: /game new scenario:first-contact\nblue: click Join\nred: /game start")
    return table


async def test_orders_in_a_row_do_not_read_the_state_again(battle, monkeypatch):
    await battle.do("red: /orders text:Valiant S1")
    with monkeypatch.context() as patched:
        patched.setattr(RULES, "load", None)
        await battle.do("red: /orders text:Valiant P1+1")
    assert "P1+1" in (await battle.do("red: /orders")).text


async def test_a_view_that_changes_the_state_by_mistake_does_not_change_the_game(battle, monkeypatch):
    panel = RULES.panel

    def careless(view, page):
        view.known.named("Valiant").name = "Spoilt"
        return panel(view, page)

    with monkeypatch.context() as patched:
        patched.setattr(RULES, "panel", careless)
        await battle.do("red: /orders text:Valiant S1")
    await battle.do("red: /ready")
    assert "Spoilt" not in await battle.state()


async def test_a_refused_message_leaves_none_of_its_orders_in_memory(battle):
    await battle.do("red: /orders text:Valiant S1")
    before = await battle.state()
    await battle.refused("red: /orders text:Valiant P1; Valiant +99")
    await battle.do("red: /orders text:Valiant S1")
    assert await battle.state() == before


async def test_a_zipped_state_is_known_by_its_full_length(battle):
    db, length = battle.world.bot.referee.db, len(await battle.state())
    assert await db.value("SELECT length(state) FROM games") < length // 2 < LARGE_STATE
    assert await games.channels_with_states_over(db, length - 1)
    assert not await games.channels_with_states_over(db, length)
