"""Who is near whom, worked out once for all ships so that large battles stay cheap, and what labs find out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from bot.engine.events import Seat
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.facts import LabRoll
from bot.games.starfleet.model.hexes import Hex, Places, off_heading
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Mine, Seeker, Ship, Unit
from bot.games.starfleet.rules.combat.damage import blast_hexes
from bot.games.starfleet.rules.craft.facts import Examined
from bot.games.starfleet.rules.equipment.system import hindrance
from bot.games.starfleet.rules.ships.systems import crippled, labs

CONTACTS = 3
SWARM = 3  # drones: fewer are left to a ship's defensive fire
SECTOR = 8  # hexes across


class Radar:
    """As things stand after an impulse's movement."""

    def __init__(self, battle: Battle) -> None:
        ships = battle.active()
        self._at = {ship.id: (ship.at, ship.side) for ship in ships}
        self._enemies = {side: _with_places(battle.enemies(side)) for side in battle.sides}
        self._contacts: dict[int, list[tuple[int, Ship]]] = {}
        self._sectors: dict[Seat, dict[tuple[int, int], list[Seeker]]] = {}  # by the seekers' side
        for seeker in battle.every(Seeker):
            sector = seeker.at[0] // SECTOR, seeker.at[1] // SECTOR
            self._sectors.setdefault(seeker.side, {}).setdefault(sector, []).append(seeker)
        self.sees_seekers = bool(self._sectors)
        self.craft = battle.every(Craft)
        # The damage that unordered fire expects to do, by target.
        self.claimed: dict[int, float] = defaultdict(float)

    def contacts(self, ship: Ship) -> Sequence[tuple[int, Ship]]:
        """The nearest enemies in plain sight, with their ranges."""
        if (contacts := self._contacts.get(ship.id)) is None:
            if ship.id not in self._at:
                return ()
            at, side = self._at[ship.id]
            enemies, places = self._enemies[side]
            contacts = self._contacts[ship.id] = [
                (away, enemies[n]) for away, n in places.nearest(at, CONTACTS)
            ]
        return contacts

    def seekers_near(self, ship: Unit, reach: int, at: Hex | None = None) -> list[tuple[int, Seeker]]:
        """Enemy seekers near the ship, or near `at`, the nearest first."""
        if not self.sees_seekers:
            return []
        at, side = at or ship.at, ship.side
        column, row = at
        near = [
            (distance, seeker)
            for owner, sectors in self._sectors.items()
            if owner != side
            for across in range((column - reach) // SECTOR, (column + reach) // SECTOR + 1)
            for down in range((row - reach) // SECTOR, (row + reach) // SECTOR + 1)
            for seeker in sectors.get((across, down), ())
            if (distance := at.range_to(seeker.at)) <= reach
        ]
        return sorted(near, key=lambda pair: (pair[0], pair[1].id)) if near else near


def _with_places(ships: list[Ship]) -> tuple[list[Ship], Places]:
    return ships, Places([ship.at for ship in ships])


class Chart:
    """What many ships ask about the others at once. It holds good only until one of them moves or is hit."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._prey: dict[Seat, tuple[list[Ship], Places]] = {}
        self._caught: dict[tuple[int, Seat], list[Ship]] = {}
        self._crippled: dict[int, bool] = {}

    def quarry(self, ship: Ship) -> Unit | None:
        """Its chosen target, or the ship that it pursues; else the scenario's objective; else the nearest."""
        battle, plan = self.battle, ship.plan
        for number in (plan.target, plan.about if plan.course == "pursue" else None):
            if number is not None and (chosen := battle.unit(number)) and chosen.side != ship.side:
                return chosen
        if ship.side not in self._prey:
            enemies = battle.enemies(ship.side)
            self._prey[ship.side] = _with_places([*filter(battle.is_objective, enemies)] or enemies)
        enemies, places = self._prey[ship.side]
        return enemies[places.nearest(ship.at, 1)[0][1]] if enemies else None

    @cached_property
    def _ships_in(self) -> dict[Hex, list[Ship]]:
        ships: dict[Hex, list[Ship]] = {}
        for ship in self.battle.active():
            ships.setdefault(ship.at, []).append(ship)
        return ships

    def caught_by(self, target: Unit, side: Seat) -> list[Ship]:
        """The side's ships that the target's explosion would reach."""
        if type(target) is not Ship or not target.in_sight or not target.design.explosion:
            return []
        if (key := (target.id, side)) not in self._caught:
            near = (ship for at in blast_hexes(target) for ship in self._ships_in.get(at, ()))
            self._caught[key] = sorted((ship for ship in near if ship.side == side), key=lambda ship: ship.id)
        return self._caught[key]

    def is_crippled(self, ship: Ship) -> bool:
        if ship.id not in self._crippled:
            self._crippled[ship.id] = crippled(ship)
        return self._crippled[ship.id]

    @cached_property
    def _hurt(self) -> tuple[list[Ship], Places]:
        return _with_places([ship for ship in self.battle.active() if ship.hurt and not ship.hidden])

    def cripples_near(self, ship: Ship, reach: int) -> list[Ship]:
        hurt, places = self._hurt
        near = (hurt[n] for n in places.within(ship.at, reach))
        return [other for other in near if other.id != ship.id and self.is_crippled(other)]

    @cached_property
    def mines(self) -> list[Mine]:
        return self.battle.every(Mine)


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
    return Chart(battle).quarry(ship)


def lab_step(play: Play, radar: Radar) -> None:
    for ship in play.battle.active() if radar.sees_seekers else ():
        if ship.hidden or (ship.lab_tries and _labs_are_busy(play.battle, ship)):
            continue
        for _, seeker in radar.seekers_near(ship, ship.plan.lab_range):
            if ship.side not in seeker.known_to:
                examine(play, ship, seeker)


def _labs_are_busy(battle: Battle, ship: Ship) -> bool:
    """It has made a try for every box, and all of them still count."""
    return len(ship.lab_tries) >= labs(ship) and battle.recent(ship.lab_tries) == ship.lab_tries


def examine(play: Play, ship: Ship, unit: Seeker | Craft) -> None:
    """Each lab box has one try a turn, 8 impulses after its last, and needs a die above the range (G4.22)."""
    battle, distance = play.battle, ship.at.range_to(unit.at)
    ship.lab_tries = battle.recent(ship.lab_tries)
    if _labs_are_busy(battle, ship) or hindrance(battle, ship, "labs", unit):
        return
    ship.lab_tries.append(battle.clock)
    with by_chance():
        die = play.dice.d6(f"{ship.name}'s lab")
        if identified := die > distance:
            unit.known_to.append(ship.side)
        if isinstance(unit, Seeker):
            play.note(LabRoll(ship, unit, distance, die, identified))
        else:
            play.note(Examined(ship, unit, distance, die, identified))
