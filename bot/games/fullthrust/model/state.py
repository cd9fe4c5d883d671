"""The whole of a battle, as it is stored."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.engine.battles import state
from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.engine.secrecy import Public, ShownAs, seen_by
from bot.games.fullthrust.model.movement import POINT, turned
from bot.games.fullthrust.model.options import Options
from bot.games.fullthrust.model.orders import Placing
from bot.games.fullthrust.model.ranges import in_range
from bot.games.fullthrust.model.templates import Template
from bot.games.fullthrust.model.terrain import Feature, Terrain
from bot.games.fullthrust.model.units import AnyUnit, Craft, Group, Marker, Ship

StepName = Literal["lobby", "deploy", "move", "fire", "over"]


class Side(state.Side):
    station: Public[Placing | None] = None  # where the scenario starts it; otherwise it has a table edge


class Trace(BaseModel, frozen=True):
    """Fire from the last phase, for the map."""

    side: Seat
    start: Point
    end: Point
    damage: int = 0
    landed: bool = False


class Blast(BaseModel, frozen=True):
    """A template from the last phase, for the map."""

    kind: str
    template: Template


def _units_shown(battle: "Battle", seat: Seat | None) -> dict[int, AnyUnit]:
    """The craft aboard a blip would identify it."""
    units = battle.units
    if battle.options.blips:
        unknown = {ship.id for ship in battle.ships if ship.blip and ship.side != seat}
        stowed = {group.id for group in battle.groups if group.carrier in unknown and not group.flying}
        units = {number: unit for number, unit in units.items() if number not in stowed}
    return {number: seen_by(unit, seat) for number, unit in units.items()}


def _defenders_shown(battle: "Battle", seat: Seat | None) -> tuple[int, ...]:
    ships = filter(None, map(battle.ship, battle.area_defenders))
    return tuple(ship.id for ship in ships if not ship.blip or ship.side == seat)


class Battle(state.Battle[AnyUnit, Side]):
    units: Annotated[dict[int, AnyUnit], ShownAs(_units_shown)] = Field(default_factory=dict)
    step: Public[StepName] = "lobby"
    options: Public[Options]
    width: Public[int]
    height: Public[int]
    deploys: Public[bool]
    terrain: Public[Terrain] = ()
    scrolled: Public[Point] = Point(0, 0)  # how far everything has been shifted, in all
    # The ships that were built with an area screen or area ECM, which every attack looks for.
    area_defenders: Annotated[tuple[int, ...], ShownAs(_defenders_shown)] = ()
    traces: Public[list[Trace]] = Field(default_factory=list)
    blasts: Public[list[Blast]] = Field(default_factory=list)

    @property
    def last_turn(self) -> int:
        return self.options.turns

    @property
    def ships(self) -> list[Ship]:
        return self.every(Ship)

    @property
    def groups(self) -> list[Group]:
        return self.every(Group)

    @property
    def markers(self) -> list[Marker]:
        return self.every(Marker)

    def new_id(self) -> int:
        """A blip's craft have numbers out of turn."""
        while (number := super().new_id()) in self.units:
            pass
        return number

    def ship(self, number: int | None) -> Ship | None:
        return self.get(Ship, number)

    def clear_spent_markers(self) -> None:
        for marker in self.markers:
            if not marker.strength:
                del self.units[marker.id]

    def fleet(self, side: Seat | None) -> list[Ship]:
        """A side's ships that are still in the battle."""
        return [u for u in self.units.values() if type(u) is Ship and u.side == side and not u.fate]

    def each_enemy(self, side: Seat) -> Iterator[Ship]:
        """Those that are on the table, not inside a cloaking field, and not spared by a truce."""
        spared = self.at_peace(side)
        return (
            unit
            for unit in self.units.values()
            if type(unit) is Ship and not (unit.side in spared or unit.fate or unit.outside or unit.last_seen)
        )

    def enemies(self, side: Seat) -> list[Ship]:
        return list(self.each_enemy(side))

    def exposed(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.exposed]

    def exposed_within(self, at: Point, reach: float) -> list[Ship]:
        return [ship for ship in in_range(at, reach, self.ships) if ship.exposed]

    def flying(self) -> list[Group]:
        return [group for group in self.groups if group.flying and group.strength]

    def aboard(self, carrier: Ship) -> list[Group]:
        if not any(system.kind in ("hangar", "gunboats") for system in carrier.systems):
            return []
        own = [u for u in self.units.values() if type(u) is Group and u.carrier == carrier.id]
        return [group for group in own if group.strength and not group.flying]

    def small_craft(self) -> Iterator[Craft]:
        yield from self.flying()
        yield from (marker for marker in self.markers if marker.missile and marker.strength)

    def fighting(self) -> list[Seat]:
        """The sides that are still in the battle."""
        return [name for name, side in self.sides.items() if not side.resigned and self.fleet(name)]

    def blocker(self, start: Point, end: Point) -> Feature | None:
        """The first body on the line between two places."""
        if not self.terrain:
            return None
        bodies = (each for each in self.terrain if each.solid and each.gap((start, end)) < 0)
        return min(bodies, key=lambda body: start.range_to(body.at), default=None)

    def cloud_round(self, firer: Point, target: Point) -> Feature | None:
        """Dust that either is in. A cloud that is merely between them does nothing (house rule)."""
        if not self.terrain:
            return None
        return next((f for f in self.terrain if f.obscures and (f.covers(firer) or f.covers(target))), None)

    def holds(self, point: Point) -> bool:
        if self.options.scrolling:
            return True
        return 0 <= round(point.x, 6) <= self.width and 0 <= round(point.y, 6) <= self.height

    def bring_back(self, ship: Ship) -> None:
        """One that drifted off in a bobble returns stopped and facing the middle, so it is not lost (ruling)."""
        bearing = ship.at.bearing_to(Point(self.width / 2, self.height / 2))
        ship.outside, ship.velocity, ship.course = False, 0, turned(12, round(bearing / POINT))
        ship.drift = ship.arrival = None

    def nearest_on_table(self, point: Point) -> Point:
        if self.options.scrolling:
            return point
        return Point(min(self.width, max(0, point.x)), min(self.height, max(0, point.y)))
