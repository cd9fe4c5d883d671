"""A game held in memory, with no Discord and no database: for self-play and for tests."""

from collections.abc import Sequence
from typing import Any

from bot.engine.actions import Action, Orders, Ready, Start
from bot.engine.dice import Dice, SeededDice
from bot.engine.events import Report, Seat
from bot.engine.panels import Panel, Press
from bot.engine.ruleset import Decision, Outcome, Result, View
from bot.engine.scenarios import Scenario
from bot.games.registry import EVERY_RULESET
from bot.referee.transaction.applying import apply, to_store
from bot.store.records import Saved


class Match:
    def __init__(self, scenario: Scenario, seed: int = 0) -> None:
        self.scenario = scenario
        self.rules = EVERY_RULESET[scenario.game]
        self._state = self.rules.set_up(scenario)
        self._saved: Saved | None = None
        self.dice: Dice = SeededDice(f"dice {seed}".encode())
        self.reports: list[Report] = []

    @property
    def state(self) -> Any:
        """A test may arrange it by hand, so it is stored afresh before the next action."""
        self._saved = None
        return self._state

    @state.setter
    def state(self, state: Any) -> None:
        self._state, self._saved = state, None

    @property
    def saved(self) -> Saved:
        return self._saved or to_store(self.rules, self._state)

    def survives_storage(self) -> bool:
        saved = self.saved
        return bool(self.rules.load(saved.text, saved.version) == self._state)

    def start(self, sides: Sequence[Seat] = (), computers: Sequence[Seat] = ()) -> None:
        sides = sides or [side.name for side in self.scenario.sides][: self.scenario.fewest_sides]
        self.act(sides[0], Start(sides=tuple(sides), computers=tuple(s for s in sides if s in computers)))

    def act(self, seat: Seat, action: Action) -> Outcome[Any]:
        applied = apply(self.rules, self.saved, seat, action, self.dice)
        self._state, self._saved = applied.outcome.state, applied.saved
        self.reports += applied.outcome.reports
        return applied.outcome

    def press(self, seat: Seat, press: Press) -> None:
        if press.order:
            self.act(seat, Orders(text=press.order))
        if press.ready:
            self.act(seat, Ready())

    def view(self, seat: Seat | None) -> View[Any]:
        return self.rules.view(self._state, seat)

    def panel(self, seat: Seat, page: str = "") -> Panel:
        return self.rules.panel(self.view(seat), page)

    @property
    def decision(self) -> Decision | None:
        return self.rules.decision(self._state)

    @property
    def result(self) -> Result | None:
        return self.rules.result(self._state)
