"""Helm orders; and cinematic movement: reading an order, checking it against the drive, and plotting it."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import BaseModel

from bot.engine.plane import Point, off_bow
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, fold, quote

POINT = 30  # degrees in a clock point

_WAY = r"(?:port|starboard|stbd|p|s)"
# A leading number is the old velocity only when a digit follows the letter: `8P2+4`, but `2P+4`.
_ORDER = re.compile(
    rf"(?:(?P<was>\d{{1,3}}) ?(?={_WAY}\d|[-+:]))?(?P<body>[^:]*)(?:: ?(?P<now>\d{{1,3}}))?",
    re.ASCII,
)
_PART = re.compile(rf"[ ,]*(?:({_WAY}) ?(\d{{1,2}})|(\d{{1,2}}) ?({_WAY})|([-+] ?\d{{1,3}}))[ ,]*", re.ASCII)
_EXTRA = re.compile(r"(?<![a-z])(roll|emergency)(?: thrust)?(?![a-z])")


class Burn(NamedTuple):
    """One step of a vector order: the main drive, a rotation to port or starboard, or a push."""

    code: Literal["MD", "TP", "TS", "PP", "PS", "PR"]
    size: int
    toward: int = 0  # the clock point that an advanced drive burns toward, if not its facing

    @property
    def rotation(self) -> int:
        return self.size if self.code == "TS" else -self.size if self.code == "TP" else 0

    @property
    def cost(self) -> int:
        return 1 if self.rotation else self.size

    def __str__(self) -> str:
        return f"{self.code}{self.size}" + (f"@{self.toward}" if self.toward else "")


class Helm(BaseModel, frozen=True):
    """Clock points to turn (starboard positive; two for a double turn) and the change of velocity.

    A vector ship has `burns` in their place.
    """

    turns: tuple[int, ...] = ()
    change: int = 0
    burns: tuple[Burn, ...] = ()
    roll: bool = False
    emergency: bool = False  # it may ask more of the drive than that is rated for

    @property
    def turning(self) -> int:
        """A roll is charged to the turning allowance."""
        return sum(map(abs, self.turns)) + self.roll

    @property
    def thrust(self) -> int:
        return self.turning + abs(self.change) + sum([burn.cost for burn in self.burns])

    def but(self, **changes: object) -> "Helm":
        return self.model_copy(update=changes)

    def __str__(self) -> str:
        turns = " ".join(f"{'S' if turn > 0 else 'P'}{abs(turn)}" for turn in self.turns)
        move = " ".join(map(str, self.burns)) or turns + (f"{self.change:+}" if self.change else "")
        parts = (move, "roll" if self.roll else "", "emergency" if self.emergency else "")
        return " ".join(filter(None, parts)) or "-"


def helm(turn: int = 0, change: int = 0) -> Helm:
    return Helm(turns=(turn,) if turn else (), change=change)


def split_extras(text: str) -> tuple[str, dict[str, bool]]:
    """An order without the words `roll` and `emergency`, and which of them it had."""
    found = set(_EXTRA.findall(fold(text)))
    rest = _EXTRA.sub(" ", fold(text)).strip(" ,") or "-" if found else text
    return rest, {word: word in found for word in ("roll", "emergency")}


def read_helm(text: str, velocity: int) -> Helm:
    move, extras = split_extras(text)
    return _read_move(move, velocity).but(**extras)


def _read_move(text: str, velocity: int) -> Helm:
    """Read `P2+4`, `2P+4`, `+4,P2`, `8P2+4: 12`, `P1 S1` or `-`. Velocities in it must be the ship's."""
    unreadable = Unreadable(
        f"I cannot read {quote(text)} as a movement order. Give a turn, a change of velocity or both, "
        "such as `P2+4`, `S1` or `-3`; `-` is straight on."
    )
    written = _ORDER.fullmatch(fold(text))
    if not written or not text.strip():
        raise unreadable
    body = written["body"].strip()
    parts = [] if body in ("-", "0") else list(_PART.finditer(body))
    if body not in ("-", "0") and "".join(part[0] for part in parts) != body:
        raise unreadable
    turns = [int(p[2] or p[3]) * (-1 if (p[1] or p[4])[0] == "p" else 1) for p in parts if not p[5]]
    changes = [int(part[5].replace(" ", "")) for part in parts if part[5]]
    if len(turns) > 2 or len(changes) > 1:
        raise unreadable
    order = Helm(turns=tuple(filter(None, turns)), change=sum(changes))
    if written["was"] and int(written["was"]) != velocity:
        raise Illegal(f"{quote(text)} starts from velocity {written['was']}, but the ship's is {velocity}.")
    if written["now"] and int(written["now"]) != velocity + order.change:
        raise Illegal(f"{quote(text)} gives velocity {velocity + order.change}, not {written['now']}.")
    if velocity + order.change < 0:
        way = f"at velocity {velocity}, `-{velocity}` stops it" if velocity else "it is already stopped"
        raise Illegal(f"A ship cannot go backwards: {way}.")
    return order


@dataclass(frozen=True)
class Drive:
    """What a ship's drive can do in this turn."""

    thrust: int
    advanced: bool = False
    just_turned: bool = False
    blind: bool = False  # its ship makes this move cloaked, so it dodges nothing

    @property
    def most_turn(self) -> int:
        """Half the thrust, or all of an advanced drive's. Thrust 1 turns a point every other turn."""
        if self.advanced:
            return self.thrust
        return int(not self.just_turned) if self.thrust == 1 else self.thrust // 2

    @property
    def overloaded(self) -> int:
        """The most thrust in an emergency."""
        return self.thrust + self.thrust // 2

    def braking_run(self, velocity: int, turns: int) -> int:
        """How far it goes in that many turns, slowing as hard as it can on a straight course."""
        return (
            sum(range(velocity - self.thrust, 0, -self.thrust)[:turns]) if self.thrust else velocity * turns
        )

    def strains(self, order: Helm) -> int:
        """How many of its two limits an order goes beyond."""
        return (order.thrust > self.thrust) + (order.turning > self.most_turn)

    def allows(self, order: Helm) -> bool:
        try:
            self.check(order)
        except Illegal:
            return False
        return True

    def check(self, order: Helm) -> None:
        if order.emergency:
            if order.thrust > self.overloaded:
                raise Illegal(
                    f"`{order}` needs {order.thrust} thrust, and even in an emergency the drive gives "
                    f"{self.overloaded} (Emergency thrust: half as much again)."
                )
            return
        if order.turning > self.most_turn:
            rule = "thrust 1 cannot turn twice running" if self.thrust == 1 else "half the thrust"
            raise Illegal(
                f"`{order}` turns {counted(order.turning, 'point')}, and thrust {self.thrust} allows "
                f"{self.most_turn} (Movement: {'all the thrust' if self.advanced else rule})."
                + (" A roll counts as a point of turn." if order.roll else "")
            )
        if order.thrust > self.thrust:
            raise Illegal(
                f"`{order}` needs {order.thrust} thrust, and the drive gives {self.thrust} (Movement: "
                f"turning and changing velocity share it). `{self.trimmed(order)}` would be legal."
            )

    def trimmed(self, order: Helm) -> Helm:
        """The legal part of an order: the change of velocity gives way first, then the turn."""
        if order.emergency and self.allows(order):
            return order
        roll = order.roll and self.most_turn > 0
        turns, left = [], self.most_turn - roll
        for turn in order.turns:
            turns.append(max(-left, min(left, turn)))
            left -= abs(turns[-1])
        spare = self.thrust - sum(map(abs, turns)) - roll
        return Helm(turns=tuple(filter(None, turns)), change=max(-spare, min(spare, order.change)), roll=roll)

    def choices(self, velocity: int) -> list[Helm]:
        """Every legal order with at most one turn."""
        return [
            helm(turn, change)
            for turn in range(-self.most_turn, self.most_turn + 1)
            for change in range(-min(velocity, self.thrust - abs(turn)), self.thrust - abs(turn) + 1)
        ]


class Plot(NamedTuple):
    path: tuple[Point, ...]  # from the start to the end
    course: int  # that it faces
    velocity: int
    drift: float | None = None  # the bearing that a vector ship moves on

    @property
    def heading(self) -> int:
        return self.course % 12 * POINT

    @property
    def track(self) -> float:
        return self.heading if self.drift is None else self.drift

    @property
    def coasts_to(self) -> Point:
        return self.end.step(self.track, self.velocity)

    @property
    def outcome(self) -> dict[str, object]:
        """The fields of a ship that has made the move."""
        return {"at": self.end, "course": self.course, "velocity": self.velocity, "drift": self.drift}

    @property
    def end(self) -> Point:
        return self.path[-1]


def turned(course: int, points: int) -> int:
    return (course + points - 1) % 12 + 1


def points_to(course: int, bearing: float) -> int:
    """The shorter turn from a course to the clock point that is nearest a bearing."""
    return round(off_bow(bearing, course * POINT) / POINT)


def plot(start: Point, course: int, velocity: int, order: Helm) -> Plot:
    """Pivot half the turn, move half the way, and do so again. The smaller halves come first (ruling)."""
    velocity += order.change
    total = sum(order.turns)
    first = order.turns[0] if len(order.turns) == 2 else int(total / 2)
    middle = start.step((course + first) * POINT, velocity // 2)
    end = middle.step((course + total) * POINT, velocity - velocity // 2)
    return Plot((start, middle, end), turned(course, total), velocity)
