"""Putting reports into a game's log, and their public part into the channel."""

from bot.engine.events import Event, Report
from bot.engine.reports import joined
from bot.referee.messages import look_ups, posts
from bot.referee.transaction.transaction import Transaction
from bot.store import history


def publish(transaction: Transaction, report: Report, *, hold: bool = False) -> None:
    """One that is held back is posted with the next, or else by `release`."""
    if transaction.unposted and report.span:
        report, transaction.unposted = joined(transaction.unposted, report), None
    release(transaction)
    if hold:
        transaction.unposted = report
    elif number := _log(transaction, report):
        if report.scene:
            told = sorted((e for e in report.events if e.audience is None), key=lambda event: event.working)
            game = transaction.game
            game.rules = look_ups.rules_behind(game.ruleset, "\n".join(event.text for event in told))
        for message in posts.report(transaction.game, number, report):
            transaction.post(message)


def release(transaction: Transaction) -> None:
    if report := transaction.unposted:
        transaction.unposted = None
        publish(transaction, report)


def note(transaction: Transaction, text: str) -> str:
    """Log something that the referee announces. The caller posts it."""
    _log(transaction, Report("", transaction.game.turn, (Event(text, None),)))
    return text


def _log(transaction: Transaction, report: Report) -> int | None:
    """The report's number, if it has a public part."""
    game, batch, number = transaction.game, transaction.batch, None
    if report.title or any(event.audience is None for event in report.events):
        number = game.reports = game.reports + 1
        scene = report.scene.model_dump_json(exclude_defaults=True) if report.scene else None
        history.add_reports(batch, game.id, [history.LoggedReport(number, report.turn, report.title, scene)])
    events = (
        history.LoggedEvent(game.actions, number, report.turn, event.audience, event.working, event.text)
        for event in report.events
    )
    history.add_events(batch, game.id, events)
    return number
