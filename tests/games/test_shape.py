"""What every game must declare."""

from collections import defaultdict
from random import Random

import pytest

from bot.engine.secrecy import Public, Record, Secret, declaration, models_in, seen_by
from bot.games.registry import EVERY_RULESET, scenarios
from bot.games.tracker.ruleset import TRACKER
from bot.referee.selfplay.match import Match
from tests.harness import decide_at_random


def undeclared(model, seen):
    """Whatever is inside a secret field is secret with it. A frozen model is one value, such as a design."""
    if model in seen or model.model_config.get("frozen"):
        return
    seen.add(model)
    for name, field in model.model_fields.items():
        declared = declaration(field) if issubclass(model, Record) else None
        if declared is None or (declared == "secret" and field.is_required()):
            yield f"{model.__name__}.{name}"
        elif declared == "public":
            for inner in models_in(field.annotation):
                yield from undeclared(inner, seen)


@pytest.mark.parametrize("rules", [*EVERY_RULESET.values(), TRACKER], ids=lambda rules: rules.id)
def test_every_field_of_a_state_says_who_may_see_it(rules):
    assert list(undeclared(rules.state_type, set())) == []


def test_a_field_that_does_not_say_is_found_and_is_kept_secret():
    class Hold(Record):
        cargo: int = 0

    class Freighter(Record):
        holds: Public[list[Hold]]

    assert list(undeclared(Freighter, set())) == ["Hold.cargo"]
    assert seen_by(Freighter(holds=[Hold(cargo=3)]), "Red").holds[0].cargo == 0


def test_secrets_are_kept_in_any_kind_of_dict_that_the_rules_assign():
    class Hold(Record):
        cargo: Secret[int] = 0

    class Freighter(Record):
        holds: Public[dict[int, Hold]]

    freighter = Freighter(holds={})
    freighter.holds = defaultdict(Hold, {1: Hold(cargo=3)})
    assert seen_by(freighter, "Red").holds[1].cargo == 0


@pytest.mark.parametrize("game", EVERY_RULESET)
def test_the_steps_allow_every_verb_and_no_other(game):
    book = EVERY_RULESET[game].book
    assert {verb for step in book.steps.values() for verb in step.verbs} == set(book.verbs)


@pytest.mark.parametrize("name", [name for name in scenarios() if name != "full-thrust"])
def test_nothing_that_looks_at_a_state_changes_it(name):
    match, random = Match(scenarios()[name], 3), Random(3)
    match.start()
    for _ in range(5):
        rules, state, seat = match.rules, match.state, match.decision.due[0]
        stored, glance = state.model_dump_json(), rules.glance(state, seat)
        for page in {press.page for press in rules.panel(glance, "").presses()}:
            rules.panel(glance, page)
        for look in (rules.forecast, rules.scene, rules.status):
            look(glance)
        assert state.model_dump_json() == stored
        decide_at_random(match, seat, random)
