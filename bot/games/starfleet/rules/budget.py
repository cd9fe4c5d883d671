"""The power that a ship has left, as its energy form is added up."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules import wanderers

# Only the warp engines move a ship. They or warp reactors arm photons and Accelerators.
Source = Literal["engines", "warp", "any"]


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
        engines, impulse = Fraction(ship.warp), ship.left("impulse")
        if doubled := ship.form.doubled:  # G15.2
            engines += ship.left(*(engine for engine in doubled if engine != "impulse"))
            impulse *= 2 if "impulse" in doubled else 1
        if ship.form.warp_off:
            engines = NONE
        warp = engines + ship.left("awr")
        other = ship.left("apr") + (impulse * wanderers.HIDDEN_IMPULSE_POWER if hiding else impulse)
        return cls(engines, warp, warp + other, 0 if hiding else impulse)

    def room(self, source: Source = "any") -> Fraction:
        room = self.total if source == "any" else min(self.total, self.warp)
        return max(NONE, min(room, self.engines) if source == "engines" else room)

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
        self.spend(line, Fraction(min(most, self.room(source))), source)
