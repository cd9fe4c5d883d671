"""How long a ship can stay on the table and out of bodies. The search is bounded, and rolls no dice."""

import heapq
from functools import lru_cache
from typing import NamedTuple

from bot.engine.plane import Point, off_bow
from bot.games.fullthrust.model.movement import POINT, Burn, Drive, Helm, Plot, plot, points_to, turned
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import Feature, Terrain, moved_on
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.model.vector import VectorDrive, burn, plot_vector
from bot.games.fullthrust.rules.terrain.passage import cross

# From each turn into the next. A path costs more to judge if it must be flown, turn by turn.
PATHS_FOLLOWED, PATHS_FLOWN = 24, 5
FURTHEST = 16  # turns that it looks ahead, where paths must be flown
WEAR_FORESEEN = 3  # turns
A_TURN = 1000  # outweighs any distance off the table


class Flight(NamedTuple):
    corner: Point | None  # of the table, opposite 0,0; None if no edge matters
    terrain: Terrain
    at: Point
    course: int
    velocity: int
    drift: float | None
    drive: Drive
    struck: Feature | None = None  # a body that may have destroyed it, on the way here
    worn: float = 0  # the damage to be expected from that move

    @classmethod
    def of(cls, battle: Battle, ship: Ship, *, edges: bool = True) -> "Flight":
        corner = Point(battle.width, battle.height) if edges and not battle.options.scrolling else None
        drift = ship.track if ship.vector else None
        return cls(corner, battle.terrain, ship.at, ship.course, ship.velocity, drift, ship.drive)

    @property
    def is_plain(self) -> bool:
        """Cinematic movement on an empty table, where the way to a stop is a sum."""
        return self.drift is None and not self.terrain

    def plot(self, order: Helm) -> Plot:
        if self.drift is None:
            return plot(self.at, self.course, self.velocity, order)
        return plot_vector(self.at, self.course, self.velocity, self.drift, order)

    def after(self, order: Helm) -> "Flight":
        move, drive, terrain, struck, worn = self.plot(order), self.drive, self.terrain, None, 0.0
        if self.drift is None:
            drive = Drive(drive.thrust, drive.advanced, bool(order.turns), drive.blind)
        if terrain:
            passage = cross(terrain := moved_on(terrain), move)
            move = passage.move
            risks = passage.risks(drive)
            struck = next((body for body, risk in risks if risk.loss), None)
            worn = sum(risk.damage for _, risk in risks)
        return Flight(
            self.corner, terrain, move.end, move.course, move.velocity, move.drift, drive, struck, worn
        )

    def braking(self, *turns: int) -> Helm:
        """That turn, with the rest of the thrust spent on slowing down."""
        spare = self.drive.thrust - sum(map(abs, turns))
        return Helm(turns=tuple(filter(None, turns)), change=-min(self.velocity, spare))

    def _burning(self, points: int, most: int) -> Helm:
        """Toward that many points off its facing; a drift if it cannot rotate."""
        drive = self.drive
        assert isinstance(drive, VectorDrive)
        if drive.advanced and drive.edition == "fb2" and drive.thrust and most:
            return Helm(burns=(Burn("MD", min(most, drive.thrust), turned(self.course, points)),))
        size = min(most, drive.most_burn(bool(points)))
        return _burn(points, size) if size >= 0 else _burn(0, 0)

    def slowing(self) -> Helm:
        if self.drift is None or not self.velocity:
            return self.braking()
        astern = self.drift + 180
        # With thrust 1, to rotate again would cost the whole turn.
        near_enough = self.drive.thrust == 1 and abs(off_bow(astern, self.course * POINT)) <= POINT
        return self._burning(0 if near_enough else points_to(self.course, astern), self.velocity)

    def hastening(self) -> Helm:
        return Helm(change=self.drive.thrust) if self.drift is None else self._burning(0, self.drive.thrust)

    def escapes(self) -> list[Helm]:
        """The orders that are worth following up."""
        drive = self.drive
        if self.drift is not None:
            return [Helm(), *(self._burning(points, drive.thrust) for points in range(-5, 7))]
        turns = range(-drive.most_turn, drive.most_turn + 1)
        orders = [self.braking(turn) for turn in turns]
        return orders + [order.but(change=0) for order in orders] if self.terrain else orders

    def beyond_edge(self, point: Point) -> float:
        if not self.corner:
            return 0
        return sum(max(0, round(max(-n, n - most), 6)) for n, most in zip(point, self.corner, strict=True))

    @property
    def is_lost(self) -> bool:
        return bool(self.struck or self.beyond_edge(self.at))

    def peril(self, turns: int) -> float:
        """0 if it is safe after that many turns of slowing down; otherwise the worse, the more."""
        if self.is_plain:
            run = self.drive.braking_run(self.velocity, turns)
            return self.beyond_edge(self.at.step(self.course * POINT, run))
        flight = self
        for left in range(turns, 0, -1):
            before, flight = flight, flight.after(flight.slowing())
            if flight.is_lost:
                return left * A_TURN + flight.beyond_edge(flight.at) + flight.velocity
            if flight == before:
                break
        return 0


_burn = lru_cache(1024)(burn)


@lru_cache(4096)
def wear(flight: Flight) -> float:
    """The damage that terrain will do in the next few turns, even if it slows down."""
    total = 0.0
    for _ in range(WEAR_FORESEEN if flight.velocity else 0):
        flight = flight.after(flight.slowing())
        total += flight.worn
    return total


@lru_cache(4096)
def turns_safe(flight: Flight, most: int) -> int:
    """Of `most` turns, how many it can end in safety. The first is the one that has brought it here."""
    front, horizon = [flight], most if flight.is_plain else min(most, FURTHEST)
    for done in range(horizon):
        rated = ((each.peril(horizon - done - 1), each) for each in front if not each.is_lost)
        best = heapq.nsmallest(PATHS_FOLLOWED if flight.is_plain else PATHS_FLOWN, rated, key=lambda r: r[0])
        if not best:
            return done
        if not best[0][0]:
            break
        front = list(dict.fromkeys(each.after(order) for _, each in best for order in each.escapes()))
    return most
