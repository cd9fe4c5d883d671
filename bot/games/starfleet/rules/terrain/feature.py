"""Where a kind of terrain meets the battle. The answers here are those of empty space.

Only the kinds that a map has are ever asked.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.scenario import Terrain
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.equipment.system import Act, Segment
from bot.games.starfleet.rules.weapons.weapon import Aim, Weapon

Device = Act | Literal["mine"]


class Feature:
    field = ""  # of Terrain
    segments: tuple[Segment, ...] = ()

    def act(self, play: Play, segment: Segment) -> None:
        """In each of its `segments`."""

    # Moving:

    def holds(self, play: Play, unit: Unit) -> bool:
        """It has just left a hex. True if it has been stopped."""
        return False

    def enter(self, play: Play, unit: Unit) -> None:
        """It has come into a hex of the map, which may or may not have this terrain."""

    # Firing, and other acts:

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        return 0

    def obstacle(self, terrain: Terrain, firer: Hex, target: Hex) -> str | None:
        """Why no direct fire can pass, in words that finish "It cannot fire now: ..."."""
        return None

    def aim(self, terrain: Terrain, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        return aim

    def stops_drones(self, battle: Battle, start: Hex, end: Hex, speed: int) -> bool:
        """Whether one would so seldom get through that none is launched without an order."""
        return False

    def blocks(self, terrain: Terrain, unit: Unit, target: Unit, act: Act) -> str | None:
        return None

    def bars(self, terrain: Terrain, at: Hex | None, device: Device) -> str | None:
        """Why that does not work in the hex or, with no hex, anywhere on the map."""
        return None

    # The helm, the prefilled form and the forecast:

    def deadly(self, terrain: Terrain, speed: int) -> Iterable[tuple[Hex, str]]:
        """Hexes that would lose a ship, each with words that finish "It would ..."."""
        return ()

    def landmarks(self, terrain: Terrain) -> Iterable[Hex]:
        """Near these, the helm looks further ahead."""
        return ()

    def rate(self, speed: int, is_shielded: bool) -> float:
        """How many hexes the helm would go out of its way to miss one of its `tolls`."""
        return 0

    def tolls(self, terrain: Terrain) -> Mapping[Hex, float]:
        return {}

    def perils(self, terrain: Terrain, ship: Ship) -> Iterable[Hex]:
        """Hexes near by that this ship, as it is now, would rather steer round."""
        return ()

    def safe_speed(self, terrain: Terrain, ship: Ship, ahead: Sequence[Hex]) -> int | None:
        """If more would do it harm. `ahead` are the hexes that it must cross before it can turn."""
        return None

    def suggest(self, battle: Battle, ship: Ship) -> None:
        """As a turn opens."""

    def harms(self, fact: Fact) -> Iterator[Harm]:
        return iter(())


# Kinds call on the rules that call on them, so `terrain.registry` fills this in.
FEATURES: list[Feature] = []


def features(terrain: Terrain) -> tuple[Feature, ...]:
    return _of_kinds(terrain.kinds)


@cache
def _of_kinds(kinds: frozenset[str]) -> tuple[Feature, ...]:
    return tuple(each for each in FEATURES if each.field in kinds)


def natural_ecm(terrain: Terrain, firer: Hex, target: Hex) -> int:
    ecm = 0
    for each in features(terrain):
        ecm += each.ecm(terrain, firer, target)
    return ecm


def obstacle(terrain: Terrain, firer: Hex, target: Hex) -> str | None:
    for each in features(terrain):
        if why := each.obstacle(terrain, firer, target):
            return why
    return None


def barred(terrain: Terrain, at: Hex | None, device: Device) -> str | None:
    for each in features(terrain):
        if why := each.bars(terrain, at, device):
            return why
    return None


def check_works(terrain: Terrain, device: Device) -> None:
    """Refuse an order that no hex of the map would allow."""
    if why := barred(terrain, None, device):
        raise Illegal(f"That cannot be done on this map: {why}.")


def deadly(terrain: Terrain, speed: int) -> tuple[tuple[Hex, str], ...]:
    """The black hole is not among them: it has a whole zone of no return."""
    return tuple(pair for each in features(terrain) for pair in each.deadly(terrain, speed))
