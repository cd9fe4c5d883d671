"""The game master's corrections."""

from contextlib import suppress
from random import Random

import pytest

from bot.engine import actions
from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Refusal
from tests.games.acta.board import RULES, under_way
from tests.harness import decide_at_random


def correction(random):
    unit, pick = random.choice(["#1", "#2", "#3", "#4", "#7", "Buoy"]), random.choice
    system = pick([None, "shields", "impulse", "dilithium", "weapons", "crew", "shield critical", "x"])
    setting = pick(
        [("side", "raider"), ("side", "convoy"), ("marines", "0"), ("locked", "yes"), ("unloaded", "all")]
    )
    return pick(
        [
            actions.MoveUnit(unit=unit, to=pick(["30,20", "0,0", "99,9", None]), facing=pick(["ne", None])),
            actions.DamageUnit(unit=unit, points=pick([1, 5, 200, -1]), system=system),
            actions.RepairUnit(unit=unit, points=pick([1, 200]), system=system),
            actions.AddUnit(
                unit="Buoy", at="30,21", side="Raider", design=pick([None, RULES.stock["Shade Sloop"]])
            ),
            actions.RemoveUnit(unit=unit),
            actions.SetValue(unit=unit, what=setting[0], value=setting[1]),
        ]
    )


@pytest.mark.parametrize("seed", range(12))
def test_corrections_never_leave_a_dead_end(seed):
    match, random = under_way(seed, seed % 4, "strict" * (seed % 2)), Random(seed)
    while match.decision:
        with suppress(Refusal):
            assert match.act(GAME_MASTER, correction(random)).reports[0].events
        if match.decision:
            decide_at_random(match, match.decision.due[0], random)
    assert match.result


def test_a_correction_says_what_changed():
    match = under_way(1, 2)
    outcome = match.act(GAME_MASTER, actions.DamageUnit(unit="atlas", points=8, system="shields"))
    assert outcome.reports[0].events[0].text == "Atlas takes damage: 8 off its shields. **Shields down.**"
    assert match.state.ship_named("Atlas").shields == 0
