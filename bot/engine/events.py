"""What an action has to say, and to whom. All text is Markdown, with users' names escaped."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.engine.pictures import Scene

Seat = str  # a side's name; in the tracker, a user's id
GAME_MASTER: Seat = "*"


@dataclass(frozen=True)
class Event:
    text: str
    audience: Seat | None  # None is everyone
    working: bool = False


@dataclass(frozen=True)
class Report:
    """One post in the channel. Without a title it is a passing remark, or only private events."""

    title: str
    turn: int
    events: tuple[Event, ...]
    scene: Scene | None = None


@dataclass
class Log:
    """Collects the answer and the events of one action."""

    turn: Callable[[], int]
    public_scene: Callable[[], Scene | None]
    reply: str = ""
    reply_is_public: bool = False
    page: str = ""
    reports: list[Report] = field(default_factory=list)
    _events: list[Event] = field(default_factory=list)

    def answer(self, text: str, *, public: bool = False, page: str = "") -> None:
        """Reply to whoever acted; in a battle, above that `page` of their panel."""
        self.reply, self.reply_is_public, self.page = text, public, page

    def say(self, text: str) -> None:
        """A line of the channel's short report."""
        self._events.append(Event(text, None))

    def working(self, text: str, audience: Seat | None = None) -> None:
        """Range, table, dice and rule: one press away from the report."""
        self._events.append(Event(text, audience, working=True))

    def tell(self, seat: Seat, text: str) -> None:
        """For one seat alone, at the top of its panel."""
        self._events.append(Event(text, seat))

    def report(self, title: str) -> None:
        """Post what has been said so far, with the spectators' map as it is at this moment."""
        self._close(title, self.public_scene())

    def finish(self) -> None:
        if self._events:
            self._close("", None)

    def _close(self, title: str, scene: Scene | None) -> None:
        self.reports.append(Report(title, self.turn(), tuple(self._events), scene))
        self._events.clear()
