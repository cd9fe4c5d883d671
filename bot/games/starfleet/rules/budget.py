"""The power that a ship has left, as its energy form is added up."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules import wanderers

# Only the warp engines move a ship. They or warp reactors arm photons and Accelerators.
Source = Literal["engines", "warp", "any"]

# A form takes dozens of sums, of a few values, and a Fraction is slow to make and to compare.
_exact: Callable[..., Fraction] = lru_cache(2048)(Fraction)


def _minus(have: Fraction, spent: Fraction) -> Fraction:
    (a, b), (c, d) = have.as_integer_ratio(), spent.as_integer_ratio()
    return _exact(a * d - c * b, b * d)


@dataclass
class Budget:
    """What is still unspent. Each kind of power includes the one before it."""

    engines: Fraction
    warp: Fraction
    total: Fraction
    impulse: int  # points of impulse power that could move or turn the ship
    lines: dict[str, Fraction] = field(default_factory=dict)

    @classmethod
    def of(cls, ship: Ship, hiding: bool) -> "Budget":
        """A hiding ship's impulse engines make half a point of APR power for each box (RJD1.1E1)."""
        engines, impulse = ship.warp, ship.left("impulse")
        if doubled := ship.form.doubled:  # G15.2
            engines += ship.left(*(engine for engine in doubled if engine != "impulse"))
            impulse *= 2 if "impulse" in doubled else 1
        if ship.form.warp_off:
            engines = 0
        warp = engines + ship.left("awr")
        other = ship.left("apr") + (impulse * wanderers.HIDDEN_IMPULSE_POWER if hiding else impulse)
        return cls(_exact(engines), _exact(warp), _exact(warp + other), 0 if hiding else impulse)

    def room(self, source: Source = "any") -> Fraction:
        room = self.total
        if source != "any" and _minus(self.warp, room).numerator < 0:
            room = self.warp
        if source == "engines" and _minus(self.engines, room).numerator < 0:
            room = self.engines
        return room if room.numerator > 0 else NONE

    def covers(self, energy: Fraction, source: Source = "any") -> bool:
        return _minus(self.room(source), energy).numerator >= 0

    def spend(self, line: str, energy: Fraction, source: Source = "any") -> None:
        if not energy:
            return
        self.lines[line] = self.lines[line] + energy if line in self.lines else energy
        self.total = _minus(self.total, energy)
        if source != "any":
            self.warp = _minus(self.warp, energy)
        if source == "engines":
            self.engines = _minus(self.engines, energy)

    def afford(self, line: str, energy: Fraction, source: Source = "any") -> bool:
        """Spend all of it, if there is that much."""
        if enough := not energy or self.covers(energy, source):
            self.spend(line, energy, source)
        return enough

    def top_up(self, line: str, most: Fraction | int, source: Source = "any") -> None:
        if not self.afford(line, _exact(*most.as_integer_ratio()), source):
            self.spend(line, self.room(source), source)
