"""A ship's transporters and dropped shields (G8.0, D3.5), and its marines and crew (D7.0, G9.0)."""

from typing import Literal, NamedTuple

from pydantic import Field

from bot.engine.events import Seat
from bot.engine.secrecy import Public, Record, Secret

TEAM = 5  # a Prime Team fights as this many boarding parties, and takes as many casualties (house value)

Raider = Literal["marines", "commando", "Prime Team"]


class Squad(NamedTuple):
    marines: int = 0
    commandos: int = 0
    team: int = 0  # the casualties that its Prime Team can still take

    @property
    def strength(self) -> int:
        return self.marines + self.commandos + (TEAM if self.team else 0)

    def plus(self, other: "Squad") -> "Squad":
        return Squad(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def minus(self, other: "Squad") -> "Squad":
        return Squad(*(max(0, mine - theirs) for mine, theirs in zip(self, other, strict=True)))

    def first(self, casualties: int) -> "Squad":
        """Those that are given up first: the Prime Team is lost last."""
        marines = min(casualties, self.marines)
        commandos = min(casualties - marines, self.commandos)
        return Squad(marines, commandos, min(casualties - marines - commandos, self.team))


class Mission(NamedTuple):
    """An order to beam to a ship. It is carried out on the first impulse that it can be."""

    kind: Literal["board", "raid", "prize crew"]
    target: int
    number: int = 1  # still to go
    who: Raider = "marines"
    system: str = ""  # that is raided: a kind of box, or a mount's name
    impulse: int = 0  # the earliest
    range: int | None = None


class Transport(Record):
    used: Public[tuple[int, ...]] = ()  # the clock at each recent use of a transporter
    dropped: Public[tuple[int, ...]] = ()  # shields
    switched: Public[dict[int, int]] = Field(default_factory=dict)  # the clock at each shield's last change
    drop_on: Secret[dict[int, int]] = Field(default_factory=dict)  # the impulse, by shield
    raise_at: Secret[dict[int, int]] = Field(default_factory=dict)  # the clock, by shield
    block: Secret[bool] = True  # its batteries buy general reinforcement against an enemy's transporters


class Troops(Record):
    gone: Public[Squad] = Squad()  # of its own: dead, or sent away
    visitors: Public[dict[Seat, Squad]] = Field(default_factory=dict)  # from other ships, friend or foe
    has_team: Public[bool] = False  # that the scenario has issued to it
    internals: Public[int] = 0  # in this battle
    crew_lost: Public[int] = 0
    crew_sent: Public[int] = 0
    control_taken: Public[int] = 0  # boxes that boarders hold
    security_taken: Public[int] = 0
    prize: Public[bool] = False  # captured by boarding
    prize_crew: Public[int] = 0
    raided: Public[tuple[tuple[str, int], ...]] = ()  # recently: the system, and the clock
    derfacs_wrecked: Public[bool] = False  # by a raid
    cannot_destruct: Public[bool] = False
    back_from_raids: Public[Squad] = Squad()  # this turn, as the reports have said
    missions: Secret[tuple[Mission, ...]] = ()
    guards: Secret[tuple[str, ...]] = ()  # the system that each is posted on
    boxes_first: Secret[bool] = False  # it gives up control boxes before marines
    destruct: Secret[bool] = False
