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

_exact: Callable[[Fraction | int], Fraction] = lru_cache(512)(Fraction)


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
        room = self.total if source == "any" else min(self.total, self.warp)
        room = min(room, self.engines) if source == "engines" else room
        return room if room.numerator > 0 else NONE  # a tenth of the time that comparing Fractions takes

    def spend(self, line: str, energy: Fraction, source: Source = "any") -> None:
        if not energy:
            return
        self.lines[line] = self.lines[line] + energy if line in self.lines else energy
        self.total -= energy
        if source != "any":
            self.warp -= energy
        if source == "engines":
            self.engines -= energy

    def afford(self, line: str, energy: Fraction, source: Source = "any") -> bool:
        """Spend all of it, if there is that much."""
        if enough := not energy or energy <= self.room(source):
            self.spend(line, energy, source)
        return enough

    def top_up(self, line: str, most: Fraction | int, source: Source = "any") -> None:
        if most:
            self.spend(line, min(_exact(most) if isinstance(most, int) else most, self.room(source)), source)
