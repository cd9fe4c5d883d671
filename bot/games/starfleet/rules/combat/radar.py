"""Who is near whom, worked out once an impulse so that large battles stay cheap, and what labs find out."""

from collections import defaultdict
from heapq import nsmallest

from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.facts import LabRoll
from bot.games.starfleet.model.hexes import Hex, off_heading
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.rules.equipment.system import hindrance
from bot.games.starfleet.rules.ships.systems import labs

CONTACTS = 3
SWARM = 3  # drones: fewer are left to a ship's defensive fire
LAB_GAP = 8  # impulses


class Radar:
    def __init__(self, battle: Battle) -> None:
        enemies = {side: [(ship.at, ship.id) for ship in battle.enemies(side)] for side in battle.sides}
        self._ships = {ship.id: ship for ship in battle.active()}
        self._nearest = {
            ship.id: nsmallest(CONTACTS, [(measure(at), number) for at, number in enemies[ship.side]])
            for ship in self._ships.values()
            for measure in [ship.at.range_to]
        }
        self._columns: dict[int, list[Seeker]] = defaultdict(list)
        for seeker in battle.every(Seeker):
            self._columns[seeker.at.column].append(seeker)
        self.sees_seekers = bool(self._columns)
        self.craft = battle.every(Craft)
        self.claimed: dict[int, float] = defaultdict(
            float
        )  # damage that unordered fire expects to do, by target

    def contacts(self, ship: Ship) -> list[tuple[int, Ship]]:
        """The nearest enemies in plain sight, with their ranges."""
        return [(distance, self._ships[number]) for distance, number in self._nearest.get(ship.id, ())]

    def seekers_near(self, ship: Unit, reach: int, at: Hex | None = None) -> list[tuple[int, Seeker]]:
        """Enemy seekers near the ship, or near `at`, the nearest first."""
        if not self.sees_seekers:
            return []
        at, side = at or ship.at, ship.side
        near = [
            (distance, seeker)
            for column in range(at.column - reach, at.column + reach + 1)
            for seeker in self._columns.get(column, ())
            if seeker.side != side and (distance := at.range_to(seeker.at)) <= reach
        ]
        return sorted(near, key=lambda pair: (pair[0], pair[1].id))


def worth_dodging(seekers: list[tuple[int, Seeker]]) -> list[tuple[int, Seeker]]:
    """Plasma, rounds and swarms of drones, as all can tell them."""
    is_swarm = sum(seeker.kind == "drone" for _, seeker in seekers) >= SWARM
    return [(distance, seeker) for distance, seeker in seekers if is_swarm or seeker.kind != "drone"]


def coming_for(battle: Battle, ship: Ship, reach: int) -> Seeker | None:
    """The nearest seeker that is worth dodging, is heading for the ship, and is not known to be after another."""
    near = [
        (distance, seeker)
        for seeker in battle.every(Seeker)
        if seeker.side != ship.side and (distance := ship.at.range_to(seeker.at)) <= reach
        if off_heading(seeker.at, seeker.facing, ship.at) <= 60 and not seeker.missed
        if ship.side not in seeker.known_to or seeker.target == ship.id
    ]
    return min(worth_dodging(near), key=lambda pair: pair[0], default=(0, None))[1]


def quarry(battle: Battle, ship: Ship) -> Unit | None:
    """Its chosen target, or the ship that it pursues; else the scenario's objective; else the nearest."""
    plan = ship.plan
    for chosen in (battle.unit(plan.target), battle.unit(plan.about) if plan.course == "pursue" else None):
        if chosen and chosen.side != ship.side:
            return chosen
    enemies = battle.enemies(ship.side)
    if any(force.objective for force in battle.forces):
        enemies = list(filter(battle.is_objective, enemies)) or enemies
    measure = ship.at.range_to
    return min(enemies, key=lambda enemy: measure(enemy.at), default=None)


def lab_step(play: Play, radar: Radar) -> None:
    """Each box has one try a turn, 8 impulses after its last, and needs a die above the range (G4.22)."""
    if not radar.sees_seekers:
        return
    battle = play.battle
    since = min(battle.clock_on(0), battle.clock - LAB_GAP)
    for ship in (ship for ship in battle.active() if not ship.hidden):
        ship.lab_tries = [clock for clock in ship.lab_tries if clock > since]
        for distance, seeker in radar.seekers_near(ship, ship.plan.lab_range):
            if ship.side in seeker.known_to or len(ship.lab_tries) >= labs(ship):
                continue
            if hindrance(battle, ship, "labs", seeker):
                continue
            ship.lab_tries.append(battle.clock)
            with by_chance():
                die = play.dice.d6(f"{ship.name}'s lab")
                if die > distance:
                    seeker.known_to.append(ship.side)
                play.note(LabRoll(ship, seeker, distance, die, die > distance))
