"""What is stored about a game: its state and, out of undo's reach, who plays, the seeds and the clock."""

import hashlib
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from pydantic import BaseModel, Field

from bot.engine.events import Seat
from bot.store.proposals import Proposal

Stage = Literal["tracking", "lobby", "playing", "over"]


def mark_of(place: str, user: int) -> str:
    """What is kept of an erased person, to know them if they come back to that place.

    It differs in every place, and is so short that countless ids share it.
    """
    return hashlib.sha256(f"{place} {user}".encode()).hexdigest()[:5]


@dataclass(frozen=True)
class Saved:
    """A state as JSON, with the version of its format."""

    text: str
    version: int

    @classmethod
    def read(cls, stored: str | bytes, version: int) -> Self:
        if isinstance(stored, str):
            return cls(stored, version)
        saved = cls(zlib.decompress(stored).decode(), version)
        vars(saved)["zipped"] = stored
        return saved

    @cached_property
    def zipped(self) -> bytes:
        """It is stored twice: as the game's state, and then as what the next action started from."""
        return zlib.compress(self.text.encode(), 1)


class Seed(BaseModel):
    secret: str  # hex
    counter: int = 0


class Pace(BaseModel):
    hours: int | None = 48
    deadline: float | None = None
    reminders: dict[int, float] = {}  # still to be sent, by user
    paused_at: float | None = None
    holidays: dict[int, float] = {}  # until when, by user
    misses: dict[Seat, int] = {}  # in a row
    delays: dict[Seat, list[float]] = {}  # when a side that was due put off the present decision


class Vacancy(BaseModel):
    leaver: int | None = None  # none: the whole side has gone quiet
    offered_to: int | None = None


class StarMap(BaseModel):
    """Of the strategic game of a campaign."""

    campaign: int
    fought_in: str  # the game of its battles
    seen: int = 0  # a checksum of the state, when an errand was last asked for
    # The battles that are on:
    turn: int = 0
    until: float | None = None  # when they are settled from where they stand
    threads: dict[str, int] = {}  # by their keys
    told: bool = False  # that a thread could not be opened
    booked: list[str] = []  # the keys of those whose threads may not have been told yet


class Front(BaseModel):
    """Of a battle that a star map has opened."""

    map: int
    channel: int  # the map's
    key: str  # of its contact
    ships: dict[str, int]  # their ids on the map, by their names here
    has_rivals: bool  # its campaign has more than one person
    game_master: int | None = None  # the campaign's, if not a player in it
    offers: list[Seat] = []  # of the quick roll, that have been passed on
    closed: bool = False  # it is booked, or called off


class Game(BaseModel):
    id: int
    server: int | None
    channel: int
    creator: int
    stage: Stage
    ruleset: str
    seeds: list[Seed]  # the last is in use; the others were revealed when the game first ended
    in_thread: bool = False
    title: str = ""
    scenario: str = ""  # its id and options, for another game of it
    options: str = ""
    guided: bool = False  # a first game, with a lesson at each step
    from_file: bool = False  # its scenario is a player's own
    sides: list[Seat] = []
    fewest_sides: int = 0
    players: dict[int, Seat] = {}
    former_players: dict[int, Seat] = {}
    briefed: dict[int, Seat] = {}  # left that side before the start, when it already had secrets
    erased: dict[str, Seat] = {}  # the sides known to those who deleted their data, by their marks
    applicants: dict[int, Seat] = {}  # asking to join that team
    computers: list[Seat] = []
    resigned: list[Seat] = []
    game_master: int | None = None
    umpire: int | None = Field(None, exclude=True)  # its campaign's, who is a game master too
    vacancies: dict[Seat, Vacancy] = {}
    proposal: Proposal | None = None
    pace: Pace = Pace()
    campaign: int | None = None
    star_map: StarMap | None = None
    front: Front | None = None
    errand_at: float | None = None  # when a star map and its battles next need seeing to
    computers_go_on_at: float | None = None  # they have had their share of one command, and are still due
    lost_at: float | None = None  # when its channel was found to be deleted
    outcome: str = ""  # Markdown, once it is over
    sealed: bool = False  # it is over, and nobody has been shown its secrets yet
    state_length: int | None = None  # before it was zipped
    cancelled_events: list[int] = []  # of an imported game, by their place in its log
    # What the channel was last told:
    turn: int = 0
    decision: str = ""
    prompt: str = ""
    due: list[Seat] = []
    status: str = ""
    alerts: list[str] = []
    form: str = ""  # the label of the button that opens the decision's form
    ships: list[str] = []  # the first of those whose sheets are on offer
    rules: dict[str, str] = {}  # the titles of the cards behind the last report, by id
    hint: str = ""
    hints_given: list[str] = []
    dashboard: bool | None = None  # a tracker's; until it is set, the first new turn brings one
    # The last number used for each:
    actions: int = 0
    reports: int = 0
    proposals: int = 0
    last_ready: dict[Seat, int] = {}  # an action's number

    def players_of(self, *seats: Seat) -> list[int]:
        return [user for user, seat in self.players.items() if seat in seats]

    def unseat(self, users: list[int]) -> None:
        """Each is remembered, having seen that side's secrets."""
        self.former_players |= {user: self.players.pop(user) for user in users}

    def is_master(self, user: int) -> bool:
        return user in (self.game_master, self.umpire)

    def mark(self, user: int) -> str:
        return mark_of(f"game {self.id}", user)

    def is_neutral(self, user: int) -> bool:
        """A game master who has never played in this game."""
        return self.is_master(user) and self.side_known_to(user) is None

    def side_known_to(self, user: int) -> Seat | None:
        """The side whose secrets the user has or has had. They can never play another."""
        return (self.briefed | self.former_players | self.players).get(user) or self.erased.get(
            self.mark(user)
        )

    def still_resigned(self, *, undoing: bool) -> list[Seat]:
        """An undo of a finished game may take back the last resignation."""
        return self.resigned[:-1] if undoing and self.stage == "over" else self.resigned

    def has_gone_quiet(self, seat: Seat) -> bool:
        return seat in self.vacancies and self.vacancies[seat].leaver is None

    @property
    def is_imported(self) -> bool:
        """It never had a lobby here, so all of its text is somebody's file."""
        return self.stage == "over" and not self.fewest_sides

    @property
    def seated(self) -> list[Seat]:
        return [side for side in self.sides if side in self.computers or self.players_of(side)]

    @property
    def design_game(self) -> str:
        """The game whose ships it has."""
        return self.star_map.fought_in if self.star_map else self.ruleset

    @property
    def wake_at(self) -> float | None:
        """When the clock next has something to do."""
        return min((moment for moment in (self.errand_at, self._due_at) if moment is not None), default=None)

    @property
    def _due_at(self) -> float | None:
        pace = self.pace
        if self.stage != "playing" or self.lost_at is not None:
            return None
        if self.computers_go_on_at is not None:
            return self.computers_go_on_at
        if pace.paused_at is not None:
            return min(pace.holidays.values(), default=None)
        return None if pace.deadline is None else min([pace.deadline, *pace.reminders.values()])
