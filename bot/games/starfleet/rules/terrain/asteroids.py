"""Asteroid fields (P3.2), and a planet's rings, which are thinner ones (P2.223)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm, by_chance
from bot.games.starfleet.model.facts import AsteroidRoll
from bot.games.starfleet.model.hexes import Hex, line
from bot.games.starfleet.model.scenario import Terrain
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.terrain.feature import Feature
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD

Table = Mapping[int, tuple[int, ...]]

# By the highest speed of each column: the damage for a die of 1 to 6.
DAMAGE: Table = {
    6: (0, 0, 0, 0, 0, 0),
    14: (0, 0, 0, 2, 6, 10),
    25: (0, 0, 3, 6, 10, 15),
    64: (0, 5, 10, 15, 20, 30),
}
RING_DAMAGE: Table = {
    6: (0, 0, 0, 0, 0, 0),
    14: (0, 0, 0, 1, 3, 5),
    25: (0, 0, 1, 3, 5, 7),
    64: (0, 2, 5, 7, 10, 15),
}
SAFE_SPEED = min(DAMAGE)
ROUND_SPEED = 14  # an Accelerator round rolls on the 7-14 column (FRJD1.411)
FAIR_CHANCE = 1 / 3  # for a drone to get through
# The hexes that the helm would go round for each point of the mean roll. The worst could cripple a bare bow.
SHIELDED_POINT, UNSHIELDED_POINT = 1.5, 10.0


class Collision(Fact):
    """A unit is among rocks and too fast, before any die is rolled."""

    unit: Unit
    what: str


def asteroid_damage(speed: int, die: int, nimble: bool = False, table: Table = DAMAGE) -> int:
    column = next(damage for most, damage in table.items() if speed <= most)
    return column[max(1, die - nimble) - 1]


@cache
def worst_damage(speed: int) -> int:
    return asteroid_damage(speed, 6)


def follows(battle: Battle, unit: Unit) -> bool:
    """One pursuer, no faster, in the hex that its leader is in or has just left (P3.23). No round leads."""
    if not isinstance(unit, Ship) or unit.plan.course != "pursue":
        return False
    leader = battle.unit(unit.plan.about)
    if not leader or leader.kind in ("round", "plasma") or unit.speed > leader.speed:  # FRJD1.411
        return False
    wake = (leader.at, leader.at.step(leader.entered_by + 3))
    behind = (s for s in battle.active() if (s.plan.course, s.plan.about) == ("pursue", leader.id))
    first = next((ship for ship in behind if ship.at in wake), None)
    return first is not None and first.id == unit.id


class Asteroids(Feature):
    field, name, table = "asteroid_fields", "asteroids", DAMAGE

    def hexes(self, terrain: Terrain) -> frozenset[Hex]:
        return terrain.asteroid_hexes

    def enter(self, play: Play, unit: Unit) -> None:
        kind = kind_of(unit)
        if unit.at not in self.hexes(play.battle.terrain) or follows(play.battle, unit):
            return
        if (speed := kind.asteroid_speed(unit)) <= SAFE_SPEED:
            return
        play.note(Collision(unit, self.name))
        with by_chance():
            die = play.dice.d6(f"{unit.name} among {self.name}")
            ship = unit if isinstance(unit, Ship) else None
            damage = asteroid_damage(speed, die, bool(ship and ship.nimble), self.table)
            damage = max(0, damage - (ship.cleared.get(str(unit.at), 0) if ship else 0))  # P3.25
            play.note(AsteroidRoll(unit, die, damage, self.name))
            if damage:
                resolve(play, kind.hit_asteroids(play, unit, damage))

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        """1 for each hex on the line, its ends included (P3.3)."""
        return len(self.hexes(terrain).intersection(line(firer, target)))

    def stops_drones(self, battle: Battle, start: Hex, end: Hex, speed: int) -> bool:
        hexes = len(self.hexes(battle.terrain).intersection(line(start, end)[1:]))
        survived = sum(
            asteroid_damage(speed, die, table=self.table) < DRONES[STANDARD].kill for die in range(1, 7)
        )
        return (survived / 6) ** hexes < FAIR_CHANCE

    def landmarks(self, terrain: Terrain) -> Iterable[Hex]:
        return terrain.asteroid_fields

    def rate(self, speed: int, is_shielded: bool) -> float:
        mean = sum(asteroid_damage(speed, die, table=self.table) for die in range(1, 7)) / 6
        return (SHIELDED_POINT if is_shielded else UNSHIELDED_POINT) * mean

    def tolls(self, terrain: Terrain) -> Mapping[Hex, float]:
        return dict.fromkeys(self.hexes(terrain), 1)

    def safe_speed(self, terrain: Terrain, ship: Ship, ahead: Sequence[Hex]) -> int | None:
        return None if self.hexes(terrain).isdisjoint(ahead) else SAFE_SPEED

    def harms(self, fact: Fact) -> Iterator[Harm]:
        if isinstance(fact, Collision) and isinstance(fact.unit, Ship) and fact.what == self.name:
            yield Harm(fact.unit.id, "hits itself", f"run into {self.name} at speed {fact.unit.speed}")


class Rings(Asteroids):
    field, name, table = "rings", "rings", RING_DAMAGE

    def hexes(self, terrain: Terrain) -> frozenset[Hex]:
        return terrain.ring_hexes

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        """Half as much, rounded up."""
        return (super().ecm(terrain, firer, target) + 1) // 2

    def landmarks(self, terrain: Terrain) -> Iterable[Hex]:
        return terrain.ring_hexes
