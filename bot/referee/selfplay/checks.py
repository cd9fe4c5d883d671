"""What a player would hold against the referee: a harmful default, a hidden loss or a false forecast."""

from collections.abc import Collection, Iterator
from typing import Any

from bot.engine.dice import SeededDice
from bot.engine.events import Seat
from bot.engine.reports import fitted
from bot.engine.ruleset import Outcome
from bot.engine.wargame import AnyWargame
from bot.referee.messages.posts import REPORT_ROOM


def empty_reports(outcome: Outcome[Any]) -> Iterator[str]:
    for report in outcome.reports:
        told = (event.text.strip() for event in report.events if event.audience is None and not event.working)
        if report.title and not any(told):
            yield f"the report {report.title!r} is empty"


def hidden_losses(rules: AnyWargame, before: Any, outcome: Outcome[Any]) -> Iterator[str]:
    posted = [text for report in outcome.reports for text in fitted(report, REPORT_ROOM).messages]
    events = [e for report in outcome.reports for e in report.events if e.audience is None and not e.working]
    decisive = [event.text for event in events if event.weight == "decisive"]
    channel = " ".join(" ".join(posted).split())
    yield from (
        f"the report leaves out: {line}" for line in decisive if " ".join(line.split()) not in channel
    )
    yield from empty_reports(outcome)
    for unit in before.units.values():
        was, later = rules.audit.condition(before, unit), outcome.state.units.get(unit.id)
        now = rules.audit.condition(outcome.state, later) if later else {"gone": 1} if was else {}
        worse = [what for what, count in now.items() if count > was.get(what, 0)]
        if worse and not any(unit.shown in line for line in decisive):
            yield f"no decisive line names {unit.name}: {', '.join(worse)}"


def harmful_defaults(
    rules: AnyWargame, before: Any, outcome: Outcome[Any], idle: Collection[Seat]
) -> Iterator[str]:
    """`idle` are the sides that have only ever pressed Ready."""
    for seat in idle:
        lost = rules.audit.thrown_away(before, outcome.facts, outcome.state, seat)
        yield from (f"a default of {seat}'s: {what}" for what in lost)


def false_promises(rules: AnyWargame, state: Any, seat: Seat, seed: bytes) -> Iterator[str]:
    """The seat's view is played for real, on dice of its own, so that the enemy does nothing new."""
    forecast = rules.forecast(rules.glance(state, seat))
    promised = rules.audit.promises(forecast.after, forecast.facts, seat)
    after, facts = rules.rehearse(rules.glance(state, seat), SeededDice(seed))
    for what, happened in rules.audit.promises(after, facts, seat).items():
        if promised.get(what) != happened:
            yield f"{seat} was promised {promised.get(what)} for {what}, and got {happened}"
