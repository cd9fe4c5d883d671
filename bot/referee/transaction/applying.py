"""From a stored state to the next. Discord's games and self-play's both move on here, and only here."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from bot.engine.actions import Action, AddShips, Orders, RemoveShip, Start
from bot.engine.dice import Dice
from bot.engine.events import Seat
from bot.engine.refusals import Refusal
from bot.engine.ruleset import AnyRules, AnyRuleset, Decision, Outcome, Ruleset
from bot.store.records import Saved, Stage

NOT_NOW: dict[Stage, str] = {
    "lobby": "This game has not started. `/game status` shows its sides, with buttons to join and to start.",
    "playing": "This game has already started. `/game status` shows how it stands.",
    "over": "The game in this channel is over. `/game new` begins another.",
}


@dataclass(frozen=True)
class Applied:
    outcome: Outcome[Any]
    saved: Saved  # the outcome's state, to store
    turn: int  # in which the action was taken
    asked: Decision | None  # what a battle was waiting for then


def to_store(rules: AnyRules, state: BaseModel) -> Saved:
    return Saved(state.model_dump_json(), rules.version)


def apply(
    rules: AnyRules, saved: Saved, seat: Seat, action: Action, dice: Dice, state: BaseModel | None = None
) -> Applied:
    """Raises a Refusal if the action is not allowed. `state` is `saved` in memory, and is used up."""
    state = state or rules.load(saved.text, saved.version)
    asked = None
    if isinstance(rules, Ruleset):
        asked = rules.decision(state)
        _check_stage("playing" if asked else _stage_at_rest(rules, state), action)
    turn = rules.turn(state)
    outcome = rules.apply_in_place(state, seat, action, dice)
    return Applied(outcome, to_store(rules, outcome.state), turn, asked)


def _stage_at_rest(rules: AnyRuleset, state: BaseModel) -> Stage:
    return "over" if rules.result(state) else "lobby"


def _check_stage(stage: Stage, action: Action) -> None:
    match action:
        case AddShips() | RemoveShip() | Start():
            allowed = stage == "lobby"
        case Orders():
            allowed = stage != "over"  # a game's own steps say which orders its lobby takes
        case _:
            allowed = stage == "playing"
    if not allowed:
        raise Refusal(NOT_NOW[stage])
