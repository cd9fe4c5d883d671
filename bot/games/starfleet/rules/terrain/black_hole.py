"""A black hole: its pull (P4.1), what it does to fire (P4.2), and the strength of its waves."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bot.engine.numbers import round_half_up
from bot.engine.plane import off_bow
from bot.games.starfleet.model.hexes import IMPULSES, Hex, beside, line
from bot.games.starfleet.model.scenario import BASIC_WAVE, Terrain
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Unit
from bot.games.starfleet.rules.kind import remove
from bot.games.starfleet.rules.terrain.feature import Feature
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD

# By the longest range of each zone: the impulses on which a unit is pulled one hex.
PULLS = {
    2: tuple(range(1, IMPULSES + 1)),
    5: (2, 5, 8, 11, 13, 16, 19, 22, 24, 27, 29, 32),
    10: (5, 11, 16, 22, 27, 32),
    20: (11, 22, 32),
    30: (32,),
}
NO_RETURN = 2  # no ship is fast enough to leave this zone, and no fire crosses it
ECM_ZONE, ECM = 10, 2

PULL_REACH = {n: max(zone for zone, on in PULLS.items() if n in on) for n in range(1, IMPULSES + 1)}
FURTHER_WEAPON = 5  # SG_.453
WAVE_ZONE = 10  # hexes from the hole within which weapons raise a wave (SG_.452)
# The standard 100-point wave at radius 1 to 32 (P9.42).
WAVE_PERCENT = (
    *(100, 90, 81, 73, 66, 59, 53, 48, 43, 39, 35, 31, 28, 25, 23, 21),
    *(19, 17, 15, 14, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1),
)


def pulled(at: Hex, hole: Hex, impulse: int) -> Hex:
    """Where a unit is after this impulse's pull."""
    return inward(at, hole) if 0 < at.range_to(hole) <= PULL_REACH[impulse] else at


@lru_cache(4096)
def inward(at: Hex, hole: Hex) -> Hex:
    """Of two hexes equally near, the one whose centre is nearer; then the clockwise one (ruling)."""
    return min(
        beside(at),
        key=lambda place: (
            place.range_to(hole),
            place.centre.range_to(hole.centre),
            -off_bow(hole.bearing_to(place), hole.bearing_to(at)),
        ),
    )


def initial_strength(weapons: int, objects: int = 0, basic: int = BASIC_WAVE) -> int:
    """All that is fired or falls in on one impulse makes one wave (SG_.455); each object adds 20 (ruling)."""
    return objects * basic + (basic + FURTHER_WEAPON * (weapons - 1) if weapons else 0)


@lru_cache(4096)
def strength_at(initial: int, radius: int, decay: bool = True) -> int:
    """Scaled like the standard wave, and rounded half up (house rule)."""
    if not decay or radius == 0:
        return initial
    if radius > len(WAVE_PERCENT):
        return 0
    return round_half_up(Fraction(initial * WAVE_PERCENT[radius - 1], 100))


@lru_cache(8192)
def wave_blow(hole: Hex, at: Hex, facing: int) -> tuple[tuple[int, ...], int]:
    """The shields that share a wave, and the facing in which it leaves a ship (P9.3).

    A side of the ring hits two, and turns the ship to lie along it. A corner hits three, and does not.
    """
    sixth, along = divmod(hole.bearing_to(at), 60)
    shields = tuple((int(sixth) + turn - facing) % 6 + 1 for turn in ((3, 4) if along else (2, 3, 4)))
    off = (facing - int(sixth) - 2) % 3
    return shields, (facing + (1 if off == 2 else -1)) % 6 if along and off else facing


class Ring(NamedTuple):
    """A wave as every side can see it."""

    radius: int  # below 0 if it is yet to be raised
    initial: int
    decay: bool

    def strength_at(self, radius: int) -> int:
        return strength_at(self.initial, radius, self.decay)


def coming_to(battle: Battle, at: Hex) -> list[Ring]:
    """The waves that have yet to reach a hex, the nearest first."""
    if not battle.waves or not (hole := battle.terrain.black_hole):
        return []
    away = at.range_to(hole)
    return [Ring(w.radius, w.strength, battle.options.decay) for w in battle.waves if w.radius < away]


def passes(terrain: Terrain, firer: Hex, target: Hex, within: int) -> bool:
    hole = terrain.black_hole
    return hole is not None and nearest_approach(hole, firer, target) <= within


@lru_cache(4096)
def nearest_approach(body: Hex, start: Hex, end: Hex) -> int:
    return min(map(body.range_to, line(start, end)))


class BlackHole(Feature):
    field = "black_hole"

    def enter(self, play: Play, unit: Unit) -> None:
        if unit.at == play.battle.terrain.black_hole:
            play.battle.fallen += unit.size_class <= 5  # SG_.451
            remove(play, unit, "black hole")

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        return ECM if passes(terrain, firer, target, ECM_ZONE) else 0

    def obstacle(self, terrain: Terrain, firer: Hex, target: Hex) -> str | None:
        if passes(terrain, firer, target, NO_RETURN):
            return f"the line of fire passes within {NO_RETURN} of the black hole (P4.2)"
        return None

    def stops_drones(self, battle: Battle, start: Hex, end: Hex, speed: int) -> bool:
        """The hole would swallow it, or a wave would destroy it before it could arrive even at the best speed."""
        hole = battle.terrain.black_hole
        assert hole
        away = max(start.range_to(hole), end.range_to(hole))
        return passes(battle.terrain, start, end, NO_RETURN) or any(
            ring.strength_at(away) >= DRONES[STANDARD].kill and away - ring.radius <= start.range_to(end)
            for ring in coming_to(battle, start)
        )
