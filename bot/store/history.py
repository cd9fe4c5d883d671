"""A game's past: actions (for undo), rolls (for audit), and reports and events (for the log and replays)."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.engine.events import Seat
from bot.store import packs
from bot.store.database import Batch, Database
from bot.store.records import Saved


class Step(NamedTuple):
    number: int
    turn: int
    seat: Seat
    kind: str
    action: str  # JSON
    revealing: bool  # it rolled a die, or told somebody something
    undone: bool = False


class LoggedRoll(NamedTuple):
    seed: int
    turn: int
    purpose: str
    sides: int
    faces: tuple[int, ...]


class LoggedReport(NamedTuple):
    number: int
    turn: int
    title: str
    scene: str | None  # JSON


class LoggedEvent(NamedTuple):
    action: int
    report: int | None
    turn: int
    audience: Seat | None
    working: bool
    text: str


def add_step(batch: Batch, game: int, step: Step, before: Saved) -> None:
    batch.add(
        "INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        game,
        *step,
        before.version,
        before.zipped,
    )


def mark_undone(batch: Batch, game: int, first: int) -> None:
    batch.add("UPDATE actions SET undone = 1 WHERE game = ? AND number >= ?", game, first)


def add_rolls(batch: Batch, game: int, rolls: Iterable[LoggedRoll]) -> None:
    rows = ((game, *roll[:-1], json.dumps(roll.faces)) for roll in rolls)
    batch.insert("rolls", rows)


def add_reports(batch: Batch, game: int, reports: Iterable[LoggedReport]) -> None:
    batch.add_many("INSERT INTO reports VALUES (?, ?, ?, ?, ?)", ((game, *report) for report in reports))


def add_events(batch: Batch, game: int, events: Iterable[LoggedEvent]) -> None:
    batch.insert("events", ((game, *event) for event in events))


async def steps(db: Database, game: int) -> list[Step]:
    return await db.many_rows(
        Step._make,
        "number, turn, seat, kind, action, revealing, undone",
        "actions WHERE game = ? ORDER BY number",
        game,
    )


async def state_before(db: Database, game: int, number: int) -> Saved:
    sql = "SELECT state_before, state_version FROM actions WHERE game = ? AND number = ?"
    [(snapshot, version)] = await db.rows(sql, game, number)
    if not snapshot:
        return Saved(await packs.snapshot(db, game, number), version)
    return Saved.read(snapshot, version)


async def rolls(db: Database, game: int) -> list[LoggedRoll]:
    return await db.many_rows(
        lambda row: LoggedRoll._make((*row[:-1], tuple(row[-1]))),
        "seed, turn, purpose, sides, json(faces)",
        "rolls WHERE game = ? ORDER BY rowid",
        game,
    )


async def reports(db: Database, game: int, *, scenes: bool) -> list[LoggedReport]:
    rows = await db.many_rows(list, "number, turn, title", "reports WHERE game = ? ORDER BY number", game)
    drawn = await packs.scenes(db, game) if scenes else {}
    return [LoggedReport._make((*row, drawn.get(row[0]))) for row in rows]


async def events(db: Database, game: int, since_action: int = 0) -> list[LoggedEvent]:
    """For every audience: the caller picks out one seat's."""
    return await db.many_rows(
        LoggedEvent._make,
        "action, report, turn, audience, working, text",
        "events WHERE game = ? AND action >= ? ORDER BY action, rowid",
        game,
        since_action,
    )


def mark_one_undone(batch: Batch, game: int, number: int) -> None:
    """A tracker's steps are undone one by one."""
    batch.add("UPDATE actions SET undone = 1 WHERE game = ? AND number = ?", game, number)


def forget_until(batch: Batch, game: int, number: int) -> None:
    """A tracker never ends, so it keeps only its latest steps."""
    batch.add("DELETE FROM actions WHERE game = ? AND number <= ?", game, number)
    batch.add("DELETE FROM events WHERE game = ? AND action <= ?", game, number)
