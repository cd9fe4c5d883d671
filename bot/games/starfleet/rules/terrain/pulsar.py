"""A pulsar (P5.0). Everyone knows the turn of its next burst, and nobody the impulse."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from bot.engine.battles.state import NOBODY
from bot.engine.numbers import round_half_up
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.hexes import IMPULSES, Hex, line, shields_facing
from bot.games.starfleet.model.scenario import Terrain
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Marker, Ship, Unit
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.equipment.system import Segment, sweep_over
from bot.games.starfleet.rules.kind import expose, kind_of, remove
from bot.games.starfleet.rules.kinds.mines import every_mine
from bot.games.starfleet.rules.terrain.black_hole import nearest_approach
from bot.games.starfleet.rules.terrain.feature import Feature
from bot.games.starfleet.rules.weapons.weapon import in_column

PERCENT = {5: 100, 10: 75, 20: 50, 50: 25}  # by the longest range
A_PIP = 10  # of strength
STRONGEST, BRACED_FOR = 6 * A_PIP, 4 * A_PIP
ECM_ZONE, ECM = 10, 2
BERTH = 10  # hexes that the helm would rather keep from it


class Burst(ByChance):
    strength: int
    struck: Sequence[tuple[Unit, int]]
    next_turn: int


def reaching(terrain: Terrain, at: Hex, strength: int) -> int:
    """What a burst does in that hex. A planet gives shelter."""
    if not terrain.pulsar or not set(terrain.planets).isdisjoint(line(terrain.pulsar, at)):
        return 0
    return round_half_up(Fraction(strength * in_column(PERCENT, at.range_to(terrain.pulsar), 0), 100))


def is_due(battle: Battle) -> bool:
    return battle.terrain.pulsar is not None and battle.burst_turn <= battle.turn


class Pulsar(Feature):
    field = "pulsar"
    segments = (Segment.TURN_START, Segment.FIRE_CONTROL)

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        with by_chance():
            if segment is Segment.TURN_START and is_due(battle):
                total = sum(play.dice.roll(6, "impulse of the pulsar"))
                battle.burst_impulse = total if total <= IMPULSES else total - IMPULSES + 1
            elif segment is Segment.FIRE_CONTROL and battle.impulse == battle.burst_impulse:
                _burst(play)

    def enter(self, play: Play, unit: Unit) -> None:
        if unit.at == play.battle.terrain.pulsar:
            remove(play, unit, "pulsar")

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        assert terrain.pulsar
        return ECM if nearest_approach(terrain.pulsar, firer, target) <= ECM_ZONE else 0

    def obstacle(self, terrain: Terrain, firer: Hex, target: Hex) -> str | None:
        return "the pulsar is in the way (P5.0)" if terrain.pulsar in line(firer, target) else None

    def deadly(self, terrain: Terrain, speed: int) -> Iterable[tuple[Hex, str]]:
        return ((at, "fly into the pulsar") for at in self.landmarks(terrain))

    def landmarks(self, terrain: Terrain) -> Iterable[Hex]:
        return [terrain.pulsar] if terrain.pulsar else []

    def rate(self, speed: int, is_shielded: bool) -> float:
        return 0.5

    def tolls(self, terrain: Terrain) -> Mapping[Hex, float]:
        assert terrain.pulsar
        return {at: BERTH + 1 - at.range_to(terrain.pulsar) for at in terrain.pulsar.within(BERTH)}

    def suggest(self, battle: Battle, ship: Ship) -> None:
        pulsar = battle.terrain.pulsar
        if pulsar and is_due(battle) and (points := reaching(battle.terrain, ship.at, BRACED_FOR)):
            shield = shields_facing(ship.at, ship.facing, pulsar)[0]
            ship.form.braced[shield] = ship.form.braced.get(shield, 0) + points


def _burst(play: Play) -> None:
    """Plasma and rounds take it as phaser fire (FRJD1.41). A mine fares as it does in a gravity wave."""
    battle, terrain = play.battle, play.battle.terrain
    assert terrain.pulsar
    strength = A_PIP * play.dice.d6("strength of the pulsar")
    battle.burst_turn, battle.burst_impulse = battle.turn + play.dice.d6("wait for the pulsar"), 0
    exposed = (unit for unit in battle.on_map() if unit.kind != "mine" and not unit.frozen)
    struck = [(unit, points) for unit in exposed if (points := reaching(terrain, unit.at, strength))]
    for unit, _ in struck:
        expose(play, unit)
    play.note(Burst(strength, struck, battle.burst_turn))
    source, volleys = Marker(id=0, name="pulsar", side=NOBODY, at=terrain.pulsar), []
    for unit, points in struck:
        if isinstance(unit, Ship):
            sweep_over(play, unit, points)
        volleys += kind_of(unit).hit(play, unit, points, source)
    for mine in every_mine(battle):
        kind_of(mine).hit_by_wave(play, mine, reaching(terrain, mine.at, strength), terrain.pulsar)
    resolve(play, volleys)
