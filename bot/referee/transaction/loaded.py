"""A stored game, loaded for looking at: its rules, its state and who sits where."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from bot.engine.events import Seat
from bot.engine.refusals import Refusal
from bot.engine.ruleset import AnyRules, AnyRuleset, Decision, View
from bot.games.registry import EVERY_RULESET
from bot.games.tracker.ruleset import TRACKER
from bot.referee.calls import Call
from bot.referee.referee import Referee
from bot.store.records import Game, Saved

T = TypeVar("T")


class LoadedGame:
    def __init__(self, referee: Referee, game: Game, saved: Saved) -> None:
        self.referee = referee
        self.game = game
        self.saved = saved
        self._state: BaseModel | None = None

    @property
    def ruleset(self) -> AnyRuleset:
        return EVERY_RULESET[self.game.ruleset]

    @property
    def rules(self) -> AnyRules:
        return TRACKER if self.game.stage == "tracking" else self.ruleset

    @property
    def state(self) -> Any:
        """Loaded on first use, so that a game whose state is broken can still be ended."""
        if self._state is None:
            self._state = self.rules.load(self.saved.text, self.saved.version)
        return self._state

    async def load(self) -> None:
        """Off the event loop, so that `state` is at hand."""
        if self._state is None:
            await self.referee.run_in_thread(lambda: self.state)

    async def look(self, seat: Seat | None, at: Callable[[View[Any]], T]) -> T:
        """Off the event loop. `at` must not change the view."""
        return await self.referee.run_in_thread(lambda: at(self.rules.glance(self.state, seat)))

    @property
    def decision(self) -> Decision | None:
        return self.ruleset.decision(self.state) if self.game.stage == "playing" else None

    @property
    def moment(self) -> str:
        """What a button answers: the current decision, or the tracker's turn."""
        return str(self.rules.turn(self.state)) if self.game.stage == "tracking" else self.game.decision

    def seat_of(self, user: int) -> Seat | None:
        return str(user) if self.game.stage == "tracking" else self.game.players.get(user)

    def player(self, call: Call) -> Seat:
        if seat := self.seat_of(call.user):
            return seat
        game, way_in = self.game, "`/map` and `/game status` are open to all"
        if game.stage == "lobby" and call.user in game.applicants:
            way_in = f"{game.applicants[call.user]} has not yet agreed to have you"
        elif game.stage == "lobby" and len(game.seated) < len(game.sides):
            way_in = "`/game join` takes a side"
        raise Refusal(f"You are not playing in this game. {way_in}.")

    def view(self, seat: Seat | None) -> View[Any]:
        return self.rules.view(self.state, seat)

    def own_view(self, call: Call) -> View[Any]:
        return self.view(self.seat_of(call.user))

    def roster(self, call: Call) -> str:
        if self.game.campaign and self.game.stage == "lobby":
            return self.ruleset.secret_roster(self.state, self.seat_of(call.user))
        return self.ruleset.roster(self.own_view(call))

    def glance(self, seat: Seat | None) -> View[Any]:
        """The state is let go, so that a queue of answers does not hold one each."""
        state = self.state
        self.let_go()
        return self.rules.glance(state, seat)

    def let_go(self) -> None:
        """Of the state in memory. It loads again if it is needed."""
        self._state = None
