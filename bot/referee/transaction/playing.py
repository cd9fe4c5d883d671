"""Playing an action in a transaction: with the game's dice, and with a record of all that it did."""

from typing import Any

from pydantic import BaseModel

from bot.engine.actions import Action, Ready
from bot.engine.dice import SeededDice
from bot.engine.events import Report, Seat
from bot.engine.ruleset import Outcome
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.applying import Applied, apply
from bot.referee.transaction.reporting import publish
from bot.referee.transaction.transaction import Transaction
from bot.store import history
from bot.store.records import Saved


async def play(transaction: Transaction, seat: Seat, action: Action) -> Outcome[Any]:
    """A refusal leaves the transaction as it was."""
    recent = transaction.referee.recent.take(transaction.game.id, transaction.saved)
    return await transaction.referee.run_in_thread(
        lambda: _play(transaction, seat, action, transaction.give_up_state() or recent)
    )


def _play(transaction: Transaction, seat: Seat, action: Action, state: BaseModel | None) -> Outcome[Any]:
    game, before = transaction.game, transaction.saved
    seed = game.seeds[-1]
    dice = SeededDice(bytes.fromhex(seed.secret), seed.counter)
    applied = apply(transaction.rules, before, seat, action, dice, state)
    outcome = applied.outcome
    if applied.saved.text == before.text and not (dice.rolls or outcome.reports):
        return outcome  # a button pressed twice leaves one step to undo
    transaction.set_state(applied.saved, outcome.state)
    seed.counter = dice.counter
    game.actions += 1
    rolls = (
        history.LoggedRoll(len(game.seeds) - 1, applied.turn, r.purpose, r.sides, r.faces) for r in dice.rolls
    )
    history.add_rolls(transaction.batch, game.id, rolls)
    for report in outcome.reports:
        publish(
            transaction,
            report,
            hold=report is outcome.reports[-1] and _is_a_computers_stop(transaction, report),
        )
    _keep_for_undo(transaction, seat, action, before, applied, rolled=bool(dice.rolls))
    return outcome


def _is_a_computers_stop(transaction: Transaction, report: Report) -> bool:
    decision = transaction.decision if report.span and report.span.goes_on else None
    return decision is not None and set(decision.due) <= set(transaction.game.computers)


def _keep_for_undo(
    transaction: Transaction, seat: Seat, action: Action, before: Saved, applied: Applied, *, rolled: bool
) -> None:
    game, asked, now = transaction.game, applied.asked, transaction.decision
    revealing = rolled or bool(applied.outcome.reports) or (asked and asked.id) != (now and now.id)
    step = history.Step(
        game.actions, applied.turn, seat, NAMES[type(action)], action.model_dump_json(), revealing
    )
    history.add_step(transaction.batch, game.id, step, before)
    if isinstance(action, Ready):
        game.last_ready[seat] = game.actions
    if revealing:
        game.proposal = None  # it was about a position that has now changed
