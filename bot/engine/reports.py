"""Fitting a report into messages. Detail is folded away first, and a decisive line is never cut."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.engine.events import Event, Report
from bot.engine.text import counted, listing, parts

MOST_MESSAGES = 2  # unless the decisive lines alone need more
_FOLD_ROOM = 120  # for the line that counts what was left out


class Fitted(NamedTuple):
    messages: list[str]
    has_more: bool  # under Working


def fitted(report: Report, room: int) -> Fitted:
    """The channel's part of a report, in messages of at most `room` characters."""
    public = [event for event in report.events if event.audience is None]
    lines = [event for event in public if not event.working]
    title = [f"**{report.title}**"] if report.title else []
    messages = _packed([*title, *(line.text for line in lines)], room)
    if len(messages) <= 1:
        return Fitted(messages, len(lines) < len(public))
    kept = _chosen(lines, len("".join(title)), room)
    left_out = Counter(line.noun for place, line in enumerate(lines) if place not in kept)
    counts = listing((counted(number, noun) for noun, number in left_out.most_common()), most=3)
    folded = [f"-# Under **Working**: {counts}."] if left_out else []
    messages = _packed([*title, *(lines[place].text for place in sorted(kept)), *folded], room)
    return Fitted(messages, len(kept) < len(public))


def joined(first: Report, then: Report) -> Report:
    """Two stretches of one turn as one report, whose map has the trails and shots of both."""
    assert first.span
    assert then.span
    span, scene = then.span._replace(first=first.span.first), then.scene
    if scene and first.scene:
        earlier = (line for line in first.scene.lines if line.kind != "plot" and line not in scene.lines)
        scene = scene.model_copy(update={"lines": (*earlier, *scene.lines)})
    events = (*(event for event in first.events if not event.closing), *then.events)
    return Report(str(span), then.turn, events, scene, span)


def _chosen(lines: Sequence[Event], used: int, room: int) -> set[int]:
    """Notable lines may take a second message. Detail only fills what room is left, a whole kind at a time."""
    kept = {place for place, line in enumerate(lines) if line.weight == "decisive"}
    used += _FOLD_ROOM + sum(len(lines[place].text) + 1 for place in kept)
    most = room * max(MOST_MESSAGES, -(-used // room))
    details: dict[str, list[int]] = {}
    for place, line in enumerate(lines):
        if line.weight == "detail":
            details.setdefault(line.noun, []).append(place)
        elif line.weight == "notable" and used + len(line.text) < most - _FOLD_ROOM:
            kept.add(place)
            used += len(line.text) + 1
    if len(kept) + sum(map(len, details.values())) < len(lines):
        return kept
    most = room * -(-used // room)
    for places in details.values():
        if used + (size := sum(len(lines[place].text) + 1 for place in places)) <= most:
            kept.update(places)
            used += size
    return kept


def _packed(lines: Iterable[str], room: int) -> list[str]:
    return list(filter(None, parts("\n".join(lines), room)))
