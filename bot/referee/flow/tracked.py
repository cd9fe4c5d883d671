"""A tracker's history: each change is a step with its words, and any one of them can be taken back."""

import hmac
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.actions import Action, Arm, Charge, NextTurn
from bot.engine.dice import Dice, EnteredDice, SeededDice
from bot.engine.events import Event, Report, Seat
from bot.engine.refusals import Refusal
from bot.engine.text import clip, counted
from bot.games.tracker.model.actions import ArmAgain, Clear, SetTurn
from bot.games.tracker.model.state import Tracked
from bot.games.tracker.play.undo import BuiltUpon, without
from bot.games.tracker.ruleset import TRACKER
from bot.referee.calls import Call
from bot.referee.messages import posts
from bot.referee.messages.message import mention
from bot.referee.transaction.actions import NAMES, read_action
from bot.referee.transaction.applying import apply, to_store
from bot.referee.transaction.loaded import LoadedGame
from bot.referee.transaction.transaction import Transaction
from bot.store import history
from bot.store.history import LoggedEvent, Step
from bot.store.records import Saved

STEPS_KEPT = 500
STEPS_SHOWN = 20
BY_HAND = "\n-# Dice entered by hand."
UNDO = "Undo"  # the kind of a step that takes back another
_OF_THE_TURN = (NAMES[NextTurn], NAMES[SetTurn])


class Change(NamedTuple):
    text: str
    public: bool
    aside: str = ""  # for the player alone
    page: str = ""
    step: int | None = None  # none, if there is nothing to take back


async def standing(loaded: LoadedGame) -> list[Step]:
    return [step for step in await history.steps(loaded.referee.db, loaded.game.id) if not step.undone]


async def play(transaction: Transaction, seat: Seat, action: Action, entered: EnteredDice | None) -> Change:
    game, before = transaction.game, transaction.saved
    seed = game.seeds[-1]
    seeded = SeededDice(bytes.fromhex(seed.secret), seed.counter)
    dice = entered or (await _turn_end_dice(transaction) if isinstance(action, NextTurn) else seeded)
    applied = await transaction.referee.run_in_thread(lambda: apply(TRACKER, before, seat, action, dice))
    if entered:
        entered.check_spent()
    outcome, seed.counter = applied.outcome, seeded.counter
    text = outcome.reply + (BY_HAND if entered else "")
    told = [event for report in outcome.reports for event in report.events]
    aside = "\n".join(event.text for event in told if event.audience == seat)
    change = Change(text, outcome.reply_is_public, aside, outcome.page)
    if applied.saved == before and not dice.rolls:
        return change
    step = Step(0, applied.turn, seat, NAMES[type(action)], action.model_dump_json(), bool(dice.rolls))
    _keep(transaction, step, [Event(text, None if change.public else seat), *told])
    transaction.set_state(applied.saved, outcome.state)
    remarks = tuple(event for event in told if event.audience is None)
    for message in posts.report(game, 0, Report("", applied.turn, remarks)) if remarks else ():
        transaction.post(message)
    return change._replace(step=game.actions)


async def _turn_end_dice(transaction: Transaction) -> Dice:
    """They are other players' too, so a turn that is undone and ended again rolls the same."""
    ended = (step.number for step in await standing(transaction) if step.kind == NAMES[NextTurn])
    label = f"the end of the turn after step {max(ended, default=0)}".encode()
    return SeededDice(hmac.digest(bytes.fromhex(transaction.game.seeds[-1].secret), label, "sha256"))


def wipe(transaction: Transaction, seat: Seat) -> Change:
    """The state is not read, so that one that is broken can be cleared too."""
    text = "**Cleared** every ship. The tracker is at turn 1."
    _keep(transaction, Step(0, 1, seat, NAMES[Clear], Clear().model_dump_json(), False), [Event(text, None)])
    transaction.set_state(to_store(TRACKER, Tracked()))
    return Change(text, public=True, step=transaction.game.actions)


def _keep(transaction: Transaction, step: Step, events: Sequence[Event]) -> None:
    """With the state as it still is. In a tracker, a step is `revealing` if it rolled dice."""
    game, batch = transaction.game, transaction.batch
    game.actions += 1
    history.add_step(batch, game.id, step._replace(number=game.actions), transaction.saved)
    logged = (LoggedEvent(game.actions, None, step.turn, e.audience, False, e.text) for e in events)
    history.add_events(batch, game.id, logged)
    history.forget_until(batch, game.id, game.actions - STEPS_KEPT)


async def undo(transaction: Transaction, call: Call, number: int | None) -> Change:
    """That step, or the last one that the player may take back."""
    referee, game, seat = transaction.referee, transaction.game, transaction.player(call)
    steps = await standing(transaction)
    now: Tracked = await referee.run_in_thread(lambda: transaction.state)
    step = _chosen(steps, number, seat, plays=now.is_playing(seat), moderator=call.moderator)
    before = await history.state_before(referee.db, game.id, step.number)
    is_last = step.number == game.actions
    after = transaction.saved if is_last else await history.state_before(referee.db, game.id, step.number + 1)
    later = [other for other in steps if other.number > step.number]
    state = await referee.run_in_thread(lambda: _taken_out(before, after, now, later))
    events = await history.events(referee.db, game.id, step.number)
    change = _announcement([event for event in events if event.action == step.number], step, call.user)
    history.mark_one_undone(transaction.batch, game.id, step.number)
    said = [Event(change.text, None if change.public else seat)]
    _keep(transaction, Step(0, state.turn, seat, UNDO, "{}", revealing=False, undone=True), said)
    transaction.set_state(await referee.run_in_thread(lambda: to_store(TRACKER, state)), state)
    return change


def _chosen(steps: Sequence[Step], number: int | None, seat: Seat, *, plays: bool, moderator: bool) -> Step:
    """A player's own, or a change of turn, which is everybody's. Nobody takes back another's roll."""
    allowed = [step for step in steps if step.seat == seat or (plays and step.kind in _OF_THE_TURN)]
    if number is None:
        if not allowed:
            raise Refusal("You have nothing to undo in this tracker. `/tracker log` shows who did what.")
        return allowed[-1]
    step = next((step for step in steps if step.number == number), None)
    if step is None:
        raise Refusal("That has already been undone, or is too old. `/tracker log` shows what stands.")
    if step not in allowed and (step.revealing or not moderator):
        raise Refusal(f"Only {mention(int(step.seat))} can take that back. Ask them to press **Undo**.")
    return step


def _taken_out(before: Saved, after: Saved, now: Tracked, later: Sequence[Step]) -> Tracked:
    old, new = (TRACKER.load(saved.text, saved.version) for saved in (before, after))
    try:
        if later and old.turn != new.turn:
            raise BuiltUpon("the new turn")
        return without(old, new, now)
    except BuiltUpon as clash:
        raise Refusal(
            f"Play has gone on with {clash.what} since then, and undoing this would lose that. Undo the later "
            f"changes first: the last is by {mention(int(later[-1].seat))}."
            if later
            else f"That can no longer be undone: {clash.what} has changed. `/tracker ship` corrects it."
        ) from None


def _announcement(events: Sequence[LoggedEvent], step: Step, user: int) -> Change:
    """What the channel saw, and any roll, is taken back in public. A secret stays one."""
    seen = [clip(event.text.partition("\n")[0], 300) for event in events if event.audience is None]
    secret = [clip(event.text.partition("\n")[0], 300) for event in events[:1] if event.audience == str(user)]
    own = f"**Undone**:\n> {secret[0]}" if secret else ""
    if not seen and not step.revealing:
        return Change(own or "**Undone.**", public=False)
    what = f":\n> {seen[0]}" if seen else ": a private roll."
    return Change(f"**Undone** by {mention(user)}{what}", True, own)


async def last_arming(loaded: LoadedGame, call: Call) -> tuple[Arm, ...]:
    """All that the player armed in the latest earlier turn in which they armed anything."""
    turns: list[list[Arm]] = [[]]
    for step in await standing(loaded):
        if step.kind == NAMES[NextTurn]:
            turns.append([])
        elif step.seat == loaded.player(call) and step.kind in (NAMES[Arm], NAMES[Charge], NAMES[ArmAgain]):
            action = read_action(step.kind, step.action)
            turns[-1] += action.arms if isinstance(action, ArmAgain) else [Arm(**dict(action))]
    return tuple(next(filter(None, reversed(turns[:-1])), []))


async def log(loaded: LoadedGame, call: Call, turn: int | None) -> str:
    """Each step in the words that the player saw or could have seen, which give its dice."""
    db, game, seen = loaded.referee.db, loaded.game.id, (None, loaded.player(call))
    said: dict[int, list[LoggedEvent]] = {}
    for event in await history.events(db, game):
        if event.audience in seen:
            said.setdefault(event.action, []).append(event)
    steps = [step for step in await history.steps(db, game) if step.number in said]
    chosen = steps[-STEPS_SHOWN:] if turn is None else [step for step in steps if step.turn == turn]
    if not chosen:
        raise Refusal(f"The tracker's log has nothing {'yet' if turn is None else f'for turn {turn}'}.")
    earlier = (
        f"; `turn:` shows the {len(steps) - len(chosen)} before" if turn is None and steps != chosen else ""
    )
    lines = [f"**{counted(len(chosen), 'entry', 'entries')}** in the tracker's log, oldest first{earlier}"]
    for step in chosen:
        undone = " *(undone)*" if step.undone and step.kind != UNDO else ""
        secret = " *(only you see this)*" if all(event.audience for event in said[step.number]) else ""
        lines.append(f"Turn {step.turn}, {mention(int(step.seat))}{undone}{secret}:")
        told = (line for event in said[step.number] for line in event.text.splitlines())
        lines += [f"> {line.removeprefix('> ')}" for line in told]
    return "\n".join(lines)
