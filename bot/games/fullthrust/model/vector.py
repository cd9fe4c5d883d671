"""Vector movement: a ship drifts, and its drive and thrusters move the end of that line."""

import math
import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, fold, quote
from bot.games.fullthrust.model.movement import POINT, Burn, Drive, Helm, Plot, split_extras, turned

Edition = Literal["", "fb1", "fb2"]  # empty for cinematic movement

MOST_BURNS = 12  # in one order
OFF_FACING = {"MD": 0, "PS": 90, "PR": 180, "PP": -90}

_BURN = re.compile(r"[ ,]*(md|t[ps]|r[ps]|p[psr]) ?(\d{1,2})(?: ?@ ?(\d{1,2}))?[ ,]*", re.ASCII)


def is_vector_order(text: str) -> bool:
    return bool(re.search(r"(?<![a-z])(md|t[ps]|r[ps]|p[psr])(?![a-z])", fold(text)))


def read_vector(text: str) -> Helm:
    """Read `TP3 MD6`, `md4, ps1`, `MD4@9` or `-`. `RP` and `RS` are rotations too."""
    move, extras = split_extras(text)
    body = fold(move).strip()
    parts = list(_BURN.finditer(body))
    if not body or (body not in ("-", "0") and "".join(part[0] for part in parts) != body):
        raise Unreadable(
            f"I cannot read {quote(text)} as a vector order. `MD4` burns the main drive, `TP3` and `TS3` "
            "rotate, and `PP1`, `PS1` and `PR1` push, in the order written; `-` drifts."
        )
    if len(parts) > MOST_BURNS:
        raise Illegal(f"A vector order has at most {MOST_BURNS} steps.")
    burns = []
    for part in parts:
        code = {"rp": "TP", "rs": "TS"}.get(part[1], part[1].upper())
        if part[3] and (code != "MD" or not 1 <= int(part[3]) <= 12):
            raise Illegal("`@` goes with the main drive, and takes a clock point from 1 to 12: `MD4@9`.")
        if code in ("TP", "TS") and int(part[2]) > 11:
            raise Illegal(f"A rotation is 1 to 11 clock points, not {part[2]}.")
        burns += [(code, int(part[2]), int(part[3] or 0))] if int(part[2]) else []
    return Helm.model_validate({"burns": burns} | extras)


def rotation(points: int) -> tuple[Burn, ...]:
    return (Burn("TS" if points > 0 else "TP", abs(points)),) if points else ()


def burn(points: int, thrust: int) -> Helm:
    """Rotate, then use the main drive."""
    return Helm(burns=rotation(points) + ((Burn("MD", thrust),) if thrust else ()))


def _main(order: Helm) -> int:
    return sum(each.size for each in order.burns if each.code == "MD")


@dataclass(frozen=True)
class VectorDrive(Drive):
    """Under the first Fleet Book the thrusters have points of their own; under the second, all is one pool."""

    edition: Edition = "fb2"

    @property
    def thrusters(self) -> int:
        return self.thrust // 2 if self.edition == "fb1" else self.thrust

    def _spent(self, order: Helm) -> int:
        return _main(order) if self.edition == "fb1" else order.thrust

    def most_burn(self, rotations: int) -> int:
        """What is left for the main drive; below 0 if it cannot rotate so often."""
        if self.edition == "fb1":
            return self.thrust if rotations <= min(1, self.thrusters) else -1
        return self.thrust - rotations

    def strains(self, order: Helm) -> int:
        return int(self._spent(order) > self.thrust)

    def _fault(self, order: Helm) -> str:
        pushes = [each for each in order.burns if each.code in ("PP", "PS", "PR")]
        most = self.overloaded if order.emergency else self.thrust
        if any(each.toward for each in order.burns) and not (self.advanced and self.edition == "fb2"):
            return "burns off its facing, which takes an advanced drive, under FB2"
        if self.edition == "fb1":
            if len(pushes) > 1 or sum(bool(each.rotation) for each in order.burns) > 1:
                return "has more than the one rotation and one push that FB1 allows"
            if (used := order.thrust - _main(order)) > self.thrusters:
                return f"needs {counted(used, 'thruster point')}, and thrust {self.thrust} gives {self.thrusters}"
        elif sum(each.size for each in pushes) > len({each.code for each in pushes}):
            return "pushes more than the 1 mu in each direction that FB2 allows"
        if self._spent(order) > most:
            shared = "; each rotation costs 1" if self.edition == "fb2" else ""
            return f"needs {self._spent(order)} thrust, and the drive gives {most}{shared}"
        return ""

    def allows(self, order: Helm) -> bool:
        return not self._fault(order)

    def check(self, order: Helm) -> None:
        if fault := self._fault(order):
            raise Illegal(f"`{order}` {fault} (Vector movement). `{self.trimmed(order)}` would be legal.")

    def trimmed(self, order: Helm) -> Helm:
        """The legal part of an order: as much of each step as is left, in the order written."""
        if self.allows(order):
            return order
        kept = Helm(roll=order.roll and self.thrusters > 0)
        for step in order.burns:
            sizes = [step.size] if step.rotation else range(step.size, 0, -1)
            longer = (kept.but(burns=(*kept.burns, step._replace(size=size))) for size in sizes)
            kept = next(filter(self.allows, longer), kept)
        return kept

    def choices(self, velocity: int) -> list[Helm]:
        """Every legal order of one burn, with or without a rotation before it, and each push alone."""
        return list(_choices(self))


@cache
def _choices(drive: VectorDrive) -> tuple[Helm, ...]:
    sizes = range(1, drive.thrust + 1)
    orders = [burn(points, size) for points in range(-5, 7) for size in (0, *sizes)]
    orders += [Helm(burns=(Burn("MD", size, toward),)) for toward in range(1, 13) for size in sizes]
    orders += [Helm(burns=(Burn(code, size),)) for code in ("PP", "PS", "PR") for size in sizes]
    return tuple(filter(drive.allows, orders))


def vector_of(start: Point, end: Point, otherwise: float) -> tuple[int, float]:
    """A line as a velocity, with halves rounded up, and a bearing. One of no length keeps the old bearing."""
    length = start.range_to(end)
    bearing = math.degrees(math.atan2(end.x - start.x, end.y - start.y)) % 360
    return math.floor(length + 0.5), bearing if length else otherwise


def plot_vector(start: Point, facing: int, velocity: int, drift: float, order: Helm) -> Plot:
    """Drift, then each step as written. The line from start to end is the move, and the new vector."""
    end = start.step(drift, velocity)
    for step in order.burns:
        if points := step.rotation:
            facing = turned(facing, points)
        else:
            end = end.step((step.toward or facing) * POINT + OFF_FACING[step.code], step.size)
    return Plot((start, end), facing, *vector_of(start, end, drift))
