"""What an action has to say, and to whom. Rules note facts; a game's views word them as events.

All text is Markdown, with users' names escaped.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, dataclass_transform

from bot.engine.pictures import Scene

Seat = str  # a side's name; in the tracker, a user's id
GAME_MASTER: Seat = "*"

Weight = Literal["decisive", "notable", "detail"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Fact:
    """Something that happened, as data. Each game has its own; every subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


@dataclass(frozen=True)
class Event:
    text: str
    audience: Seat | None  # None is everyone
    working: bool = False
    weight: Weight = "notable"
    noun: str = "other line"  # what it is counted as, when a report has no room for it
    closing: bool = False  # it sums up its report, and is dropped if that is joined to the next
    once: bool = False  # it is left out if its report has the same line already


def decisive(text: str) -> Event:
    """A loss, crippling, capture, exit, internal hit or critical. It always reaches the channel."""
    return Event(text, None, weight="decisive")


def notable(text: str) -> Event:
    return Event(text, None)


def detail(text: str, noun: str) -> Event:
    """The first to go from a long report, where it is counted: `noun` is such as "move"."""
    return Event(text, None, weight="detail", noun=noun)


def working(text: str, audience: Seat | None = None) -> Event:
    """Range, table, dice and rule: one press away from the report."""
    return Event(text, audience, working=True)


def private(seat: Seat, text: str) -> Event:
    """For one seat alone, at the top of its panel."""
    return Event(text, seat)


def once(event: Event) -> Event:
    """For news that several facts may bring, such as each of five transporters being blocked."""
    return replace(event, once=True)


class Span(NamedTuple):
    """The part of a turn that a report covers, such as "Turn 2, impulses 5 to 12"."""

    turn: str
    step: str
    first: int
    last: int
    goes_on: bool = False  # play has stopped part way through the turn

    def __str__(self) -> str:
        several = self.last > self.first
        return self.turn + (
            f"{self.step}s {self.first} to {self.last}" if several else f"{self.step} {self.last}"
        )


@dataclass(frozen=True)
class Report:
    """One post in the channel. Without a title it is a passing remark, or only private events."""

    title: str
    turn: int
    events: tuple[Event, ...]
    scene: Scene | None = None
    span: Span | None = None


@dataclass
class Log:
    """Collects the answer, the facts and the events of one action. A bare `Log()` words nothing."""

    turn: Callable[[], int] = lambda: 0
    public_scene: Callable[[], Scene | None] = lambda: None
    words: Callable[[Fact], Iterable[Event]] = lambda fact: ()
    reply: str = ""
    reply_is_public: bool = False
    page: str = ""
    facts: list[Fact] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    _events: list[Event] = field(default_factory=list)

    def answer(self, text: str, *, public: bool = False, page: str = "") -> None:
        """Reply to whoever acted; in a battle, above that `page` of their panel."""
        self.reply, self.reply_is_public, self.page = text, public, page

    def note(self, *facts: Fact) -> None:
        """Each is worded at once, so it may hold a unit that will change."""
        for fact in facts:
            self.facts.append(fact)
            self._events += [e for e in self.words(fact) if not (e.once and e in self._events)]

    def add(self, *events: Event) -> None:
        self._events += events

    def report(self, title: str, span: Span | None = None) -> None:
        """Post what has been said so far, with the spectators' map as it is at this moment."""
        self._close(title, self.public_scene(), span)

    def finish(self) -> None:
        if self._events:
            self._close("", None)

    def _close(self, title: str, scene: Scene | None, span: Span | None = None) -> None:
        self.reports.append(Report(title, self.turn(), tuple(self._events), scene, span))
        self._events.clear()
