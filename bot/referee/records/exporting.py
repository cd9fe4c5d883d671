"""From a stored game to its export, and back."""

import json
from itertools import dropwhile

from bot.engine.actions import Start
from bot.engine.dice import commitment
from bot.referee.records.exports import OURS, Export
from bot.referee.records.log import entries_seen, is_open
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.loaded import LoadedGame
from bot.referee.transaction.transaction import Transaction
from bot.store import history
from bot.store.records import Saved, Seed


async def export_of(loaded: LoadedGame, user: int, *, to_verify: bool = False, maps: bool = True) -> Export:
    """One that is only to be verified is shown to nobody, so a sealed game has its dice in it too."""
    db, game = loaded.referee.db, loaded.game
    over, seat = game.stage == "over" if to_verify else is_open(game), loaded.seat_of(user)
    seeds = [
        {"sha256": commitment(bytes.fromhex(seed.secret))}
        | ({"seed": seed.secret, "draws": seed.counter} if over else {})
        for seed in game.seeds
    ]
    steps = await history.steps(db, game.id) if over else []
    if game.campaign:  # a ship that was fielded and taken out again is still a secret
        steps = list(dropwhile(lambda step: step.kind != NAMES[Start], steps))
    rolls, entries = await history.rolls(db, game.id) if over else [], await entries_seen(loaded, user)
    reports = await history.reports(db, game.id, scenes=maps and not to_verify)
    heading = {
        "format": 1,
        "game": game.ruleset,
        "title": game.title,
        "sides": [{"name": side} for side in game.sides],
        "finished": over,
        "seen_by": None if over else seat,
        "outcome": game.outcome,
        "seeds": seeds,
        "state_version": loaded.rules.version,
    }

    def exported() -> Export:
        # One entry at a time: all of a large game's as plain data would double the memory.
        contents = {
            "rolls": (roll._asdict() for roll in rolls),
            "actions": (step._asdict() | {"action": json.loads(step.action)} for step in steps),
            "reports": (r._asdict() | {"scene": json.loads(r.scene or "null")} for r in reports),
            "events": (event._asdict() | {"cancelled": cancelled} for event, cancelled in entries),
            "state": (loaded.state if over else loaded.rules.glance(loaded.state, seat).known).model_dump(
                mode="json"
            ),
        }
        return Export.model_validate(heading | contents, context=OURS)

    return await loaded.referee.run_in_thread(exported)


def restore(transaction: Transaction, record: Export) -> None:
    """Nobody is seated in it, so it can be looked at and never opened again."""
    game, batch = transaction.game, transaction.batch
    game.title, game.sides, game.outcome = record.title, [side.name for side in record.sides], record.outcome
    game.seeds = [Seed(secret=seed.seed or "", counter=seed.draws or 0) for seed in record.seeds]
    game.turn = transaction.rules.turn(transaction.state)
    history.add_rolls(batch, game.id, (history.LoggedRoll(**dict(roll)) for roll in record.rolls))
    events = (history.LoggedEvent(0, **event.model_dump(exclude={"cancelled"})) for event in record.events)
    history.add_events(batch, game.id, events)
    game.cancelled_events = [place for place, event in enumerate(record.events) if event.cancelled]
    reports = (
        history.LoggedReport(r.number, r.turn, r.title, r.scene.model_dump_json() if r.scene else None)
        for r in record.reports
    )
    history.add_reports(batch, game.id, reports)
    for number, done in enumerate(record.actions, 1):
        step = history.Step(
            number, done.turn, done.seat, done.kind, json.dumps(done.action), False, done.undone
        )
        history.add_step(batch, game.id, step, Saved("", record.state_version))
