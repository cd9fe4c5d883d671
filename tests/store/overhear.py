"""What the suite's own tests ask of the rules: between them they set up the rare positions."""

import re
from collections import Counter
from unittest.mock import patch

import pytest

from bot.engine.ruleset import Rules
from tests.store.corpus import undrawn

SUITE = ["tests/games"]
LONG_GAMES = (
    "not (whole_ or properties or random or computer or reach or designers or forms or docs or guide)"
)
MOST_IN_A_TEST = 3


def shape(text):
    """What is left of an order, a page or a prompt without its numbers."""
    return re.sub(r"\d+", "9", text)


def outline(action):
    """What is left of an action's JSON without its numbers, its names and all but its first few words."""
    return " ".join(
        re.findall(r"\b[a-z_]{2,}\b", action.replace("null", ""))[: 40 if '"text"' not in action else 4]
    )


class Listener:
    def __init__(self):
        self.heard, self.test, self.counts = [], "", Counter()

    def pytest_collection_modifyitems(self, items):
        """A property test is slow, and says the same thing many times."""
        items[:] = [item for item in items if not hasattr(item.obj, "is_hypothesis_test")]

    def pytest_runtest_setup(self, item):
        self.test, self.counts = item.name.partition("[")[0], Counter()

    def note(self, rules, state, seat, action):
        kind, stored = type(action).__name__, action.model_dump_json()
        self.counts[kind, shape(stored)] += 1
        if self.counts[kind, shape(stored)] <= MOST_IN_A_TEST and len(self.counts) < 100:
            self.heard.append((rules.id, self.test, state.model_dump_json(), seat, kind, stored))


def overheard():
    """Game, test, state, seat, kind of action and its JSON."""
    listener, apply = Listener(), Rules.apply_in_place

    def listening(rules, state, seat, action, dice):
        listener.note(rules, state, seat, action)
        return apply(rules, state, seat, action, dice)

    with patch.object(Rules, "apply_in_place", listening), undrawn():
        pytest.main(["-q", "--tb=no", "-p", "no:cacheprovider", "-k", LONG_GAMES, *SUITE], plugins=[listener])
    return listener.heard
