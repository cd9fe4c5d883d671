"""The whole of a battle, as it is stored, and what the rules have to hand while they play it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from bot.engine.battles import state
from bot.engine.events import Fact, Seat
from bot.engine.secrecy import Public, Record, Secret, ShownAs
from bot.games.starfleet.model.equipment.devices import Web
from bot.games.starfleet.model.equipment.intelligence import Reading
from bot.games.starfleet.model.facts import Alarm, Spoilt
from bot.games.starfleet.model.hexes import IMPULSES, Hex
from bot.games.starfleet.model.orders import Standing
from bot.games.starfleet.model.scenario import Edge, Force, Map, Options, Terrain
from bot.games.starfleet.model.units import AnyUnit, Marker, Mine, Rock, Seeker, Ship, Unit, Weasel

REST = 8  # impulses


class Side(state.Side):
    ink: Public[int]
    exits: Public[tuple[Edge, ...]]
    forces: Public[list[int]]
    mines: Secret[list[Mine]] = Field(default_factory=list)  # that no enemy has found
    warned_in: Public[int] = 0  # the turn in which it last heard of a minefield
    intelligence: Secret[dict[int, Reading]] = Field(default_factory=dict)  # by enemy unit
    orders: Secret[Standing] = Field(default_factory=Standing)


def _struck(wave: "Wave", seat: Seat | None) -> dict[int, int]:
    return {unit: 0 for unit, gap in wave.gaps.items() if not gap}


class Wave(Record):
    strength: Public[int]  # as raised
    radius: Public[int] = 0
    # Hexes outside it, by unit; 0 once it has been hit. The others would place a hidden ship.
    gaps: Annotated[dict[int, int], ShownAs(_struck)] = Field(default_factory=dict)


class Ending(BaseModel, frozen=True):
    winners: tuple[Seat, ...]
    text: str


# Equal maps are loaded as one object, which keeps what is worked out from it and is quick to look up by.
_SHARED = AfterValidator(lru_cache(256)(lambda frozen: frozen))


class Battle(state.Battle[AnyUnit, Side]):
    options: Public[Options]
    map: Public[Annotated[Map, _SHARED]]
    terrain: Public[Annotated[Terrain, _SHARED]]
    edges_only: Public[bool]
    forces: Public[list[Force]]
    ready_made: Public[list[int]] = Field(default_factory=list)  # forces with the scenario's own ships
    impulse: Public[int] = 0
    step: Public[Literal["lobby", "energy", "move", "fire"]] = "lobby"  # what is about to happen
    stops: Public[int] = 0
    usual_stops: Public[list[int]] = Field(default_factory=list)  # this turn's impulses that had one
    stopped_for_order: Secret[bool] = False  # this turn, for one that had become impossible
    asked: Public[list[Seat]] = Field(default_factory=list)  # at this stop, whether or not they are ready
    rocks: Public[list[Hex]] = Field(default_factory=list)  # large asteroids, and ships that pose as them
    waves: Public[list[Wave]] = Field(default_factory=list)
    burst_turn: Public[int] = 1  # of the pulsar
    burst_impulse: Secret[int] = 0  # 0 until that turn has begun
    webs: Public[list[Web]] = Field(default_factory=list)
    scouts: Public[tuple[int, ...]] = ()  # the ships that have channels powered this turn
    fallen: Public[int] = 0  # into the black hole on this impulse, of size class 5 or larger
    shots: Public[list[tuple[int, Hex, Hex, bool]]] = Field(default_factory=list)  # ink, from, to, hit
    ending: Public[Ending | None] = None

    @property
    def last_turn(self) -> int:
        return self.options.turn_limit

    @property
    def clock(self) -> int:
        return (self.turn - 1) * IMPULSES + self.impulse

    def clock_on(self, impulse: int) -> int:
        return (self.turn - 1) * IMPULSES + impulse

    def recent(self, uses: Iterable[int]) -> list[int]:
        """Of the clocks at which boxes were used, those of this turn or of the last 8 impulses (E1.50)."""
        since = min(self.clock_on(0), self.clock - REST)
        return [clock for clock in uses if clock > since]

    @property
    def next_move(self) -> int:
        """The first impulse whose movement is still to come."""
        return self.impulse if self.step == "move" else self.impulse + 1

    def side_number(self, seat: Seat) -> int:
        return self.sides[seat].ink

    def ask(self, seats: list[Seat]) -> None:
        self.asked, self.due, self.stops = seats, list(seats), self.stops + 1

    def active(self, side: Seat | None = None) -> list[Ship]:
        ships = [unit for unit in self.units.values() if type(unit) is Ship and unit.status == "active"]
        return ships if side is None else [ship for ship in ships if ship.side == side]

    def enemies(self, side: Seat) -> list[Ship]:
        """Those that it can see, and has no truce with."""
        spared = self.at_peace(side)
        return [ship for ship in self.active() if ship.side not in spared and not ship.hidden]

    def hiding_places(self) -> list[tuple[Ship, Hex]]:
        """Where each hidden ship might be. Stops are public, so its breaks are measured from them all."""
        hidden = [ship for ship in self.active() if ship.hidden] if self.rocks else ()
        return [(ship, rock) for ship in hidden for rock in self.rocks]

    def small_units(self) -> list[Unit]:
        """All that have rules and are not ships."""
        return [unit for unit in self.units.values() if unit.kind != "ship" and unit.kind != "counter"]

    def on_map(self) -> list[Unit]:
        return [*self.active(), *self.small_units()]

    def unit(self, number: int | None) -> Unit | None:
        """The unit, asteroid or counter with that id, while it is on the map and in plain sight."""
        if number is None:
            return None
        if (unit := self.units.get(number)) is None:
            return self.rock(Rock.place_of(number)) if number < 0 else None
        if unit.kind == "counter":
            return Marker(id=unit.id, name=unit.name, side=unit.side, at=unit.at)
        return unit if unit.in_sight else None

    def rock(self, at: Hex) -> Rock | None:
        if at not in self.rocks and at not in self.terrain.rocky_hexes:
            return None
        return Rock(
            id=Rock.id_at(at), name=f"asteroid {at}", side=state.NOBODY, at=at, large=at in self.rocks
        )

    def retarget(self, ids: dict[int, int]) -> None:
        """What was aimed at an asteroid follows it as it drifts, or as it turns out to be a ship."""

        def now(number: int | None) -> int | None:
            return ids.get(number or 0, number)

        for ship in self.active():
            ship.holding, ship.plan.tractor = now(ship.holding), now(ship.plan.tractor)
            for shot in ship.plan.shots:
                shot.target = now(shot.target)
        for seeker in self.every(Seeker):
            seeker.target = now(seeker.target)

    def ship(self, number: int | None) -> Ship | None:
        unit = None if number is None else self.units.get(number)
        return unit if type(unit) is Ship and unit.in_sight else None

    def force_of(self, ship: Ship) -> Force | None:
        return None if ship.force is None else self.forces[ship.force]

    def is_objective(self, ship: Ship) -> bool:
        return ship.force is not None and self.forces[ship.force].objective

    def weasel_of(self, ship: Ship) -> Weasel | None:
        return self.get(Weasel, ship.weasel)


@dataclass
class Play(state.Play[Battle]):
    alarms: dict[Seat, dict[str, str]] = field(default_factory=dict)  # since the last chance to stop
    starts: dict[int, Hex] = field(default_factory=dict)  # of units on this impulse, while an ESG field is up

    def worded(self, fact: Fact) -> str:
        """For the facts that the state keeps: why play has stopped, and the result."""
        return " ".join(event.text for event in self.log.words(fact))

    def alarm(self, seat: Seat, kind: str, cause: Fact) -> None:
        """One of that side's break conditions has been met, by something that it can see."""
        if self.battle.sides[seat].orders.watches(kind) and kind not in self.alarms.get(seat, ()):
            self.alarms.setdefault(seat, {})[kind] = self.worded(Alarm(seat, cause))

    def alarm_enemies(self, of: Seat, kind: str, cause: Fact) -> None:
        for seat in self.battle.sides:
            if seat != of:
                self.alarm(seat, kind, cause)

    def announce(self, by: Unit, kind: str, fact: Fact) -> None:
        """Note something that the unit's enemies may have asked to stop for."""
        self.note(fact)
        self.alarm_enemies(by.side, kind, fact)

    def spoil(self, ship: Ship, what: Literal["plot", "fire", "weasel", "order"], *reasons: str) -> None:
        """An order cannot be carried out. A weapon that then fires at will needs no usual stop."""
        battle, seat = self.battle, ship.side
        if what == "fire" and ship.plan.at_will and battle.sides[seat].orders.often("illegal") == "usual":
            self.note(Spoilt(ship, what, reasons))
            return
        last = battle.impulse == IMPULSES and battle.step == "fire"
        free = "illegal" not in self.alarms.get(seat, ()) and battle.sides[seat].orders.watches("illegal")
        sure = battle.sides[seat].orders.often("illegal") != "usual" or not battle.stopped_for_order
        self.note(fact := Spoilt(ship, what, reasons, stops_play=free and sure and not last))
        self.alarm(seat, "illegal", fact)
