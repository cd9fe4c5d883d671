"""States that are kept in memory between commands."""

import sqlite3
from copy import copy
from random import Random

import pytest

from bot.games.registry import RULESETS, scenarios
from bot.referee.referee import LARGE_STATE
from bot.referee.selfplay.games import decide_by_computer
from bot.referee.selfplay.match import Match
from bot.referee.transaction.applying import apply
from bot.store import games
from bot.store.database import Batch
from tests.engine.test_copies import changeable
from tests.harness import decide_at_random

RULES = RULESETS["fullthrust"]
DECISIONS = 8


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


async def test_an_order_whose_commit_fails_at_the_disk_is_not_left_in_memory(battle, monkeypatch):
    await battle.do("red: /orders text:Valiant S1")
    before = await battle.state()

    def full(batch, _connection):
        batch.on_entered()  # so the reply is being built
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patched:
        patched.setattr(Batch, "commit_to", full)
        [said] = await battle.table.act("red", "/orders text:Valiant P1+1")
    assert "Nothing has changed" in said.text
    assert battle.table.inspector.faults()
    await battle.do("red: /orders text:Valiant S1")
    assert await battle.state() == before


async def test_a_shutdown_waits_for_the_check_of_a_kept_state(battle, monkeypatch):
    """The check needs a rule thread, and a shutdown ends those."""
    bot, awaited = battle.world.bot, []

    async def release(_holder):
        awaited.append(len(bot.unanswered))

    monkeypatch.setattr(bot.referee.recent, "release", release)
    await battle.do("red: /orders text:Valiant S1")
    assert awaited == [1]


class Twinned(Match):
    """Self-play reads each state from storage. This also plays every action on one that never leaves memory."""

    kept = None

    def act(self, seat, action):
        before, dice = self.saved, copy(self.dice)
        dice.rolls = []
        outcome = super().act(seat, action)
        twin = apply(self.rules, before, seat, action, dice, self.kept)
        self.kept = twin.outcome.state
        assert twin.saved == self.saved
        assert (twin.outcome.reply, twin.outcome.reports) == (outcome.reply, outcome.reports)
        # Storage parts two units that were given one list, and its text does not show that they were.
        parts = [*changeable(self.kept), *changeable(outcome.state)]
        assert len(set(parts)) == len(parts)
        return outcome


@pytest.mark.parametrize("name", [name for name in scenarios() if name != "full-thrust"])
def test_a_state_that_stays_in_memory_plays_as_its_stored_text_does(name):
    match, random = Twinned(scenarios()[name], 5), Random(5)
    match.start()
    for _ in range(DECISIONS):
        if not match.decision:
            break
        if random.getrandbits(1):
            decide_by_computer(match, match.decision.due[0])
        else:
            decide_at_random(match, match.decision.due[0], random)


async def test_a_zipped_state_is_known_by_its_full_length(battle):
    db, length = battle.world.bot.referee.db, len(await battle.state())
    assert await db.value("SELECT length(state) FROM games") < length // 2 < LARGE_STATE
    assert await games.channels_with_states_over(db, length - 1)
    assert not await games.channels_with_states_over(db, length)
