"""The stored state of the strategic game."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from bot.engine.battles import state as shared
from bot.engine.battles.state import NOBODY, OVER, find_unit, numbered
from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.engine.refusals import Unreadable
from bot.engine.secrecy import Public, Record, Secret, ShownAs
from bot.engine.text import find, fold, quote
from bot.engine.theatre import Hull, Terrain
from bot.games.starmap.model.scenario import Options
from bot.games.starmap.model.units import Fleet, Mission, Ship

MUSTER, ORDERS, BATTLES = "muster", "orders", "battles"
NUMBERS_A_SIDE = 10_000  # each numbers its own units, so that a number says nothing of another side's

Command = Literal["fight", "computer", "roll"]  # who fights a side's battles


class System(Record):
    name: Public[str]
    at: Public[Point]
    lanes: Public[tuple[int, ...]]
    income: Public[int]
    terrain: Public[Terrain]
    owner: Public[Seat] = NOBODY
    base: Public[bool] = False


class Force(NamedTuple):
    """One side's ships in a system, as they look from outside."""

    side: Seat
    sizes: tuple[int, int, int]  # how many are small, medium and large
    ships: tuple[str, ...] = ()  # what a scout has made out, in plain text
    points: int = 0  # likewise


class Sighting(NamedTuple):
    turn: int
    fresh: bool  # it is in sight now
    forces: tuple[Force, ...]


class Build(NamedTuple):
    hull: str
    at: int
    name: str = ""


class Side(shared.Side):
    ink: Public[int]
    out: Public[bool] = False
    allies: Public[list[Seat]] = Field(default_factory=list)
    rolls: Public[list[int]] = Field(default_factory=list)  # the contacts that it would settle by quick roll
    treasury: Secret[int] = 0
    numbered: Secret[int] = 0
    hulls: Secret[dict[str, Hull]] = Field(default_factory=dict)  # its own designs, and its prizes'
    builds: Secret[list[Build]] = Field(default_factory=list)
    losses: Secret[list[str]] = Field(default_factory=list)  # the latest, in plain text
    sightings: Secret[dict[int, Sighting]] = Field(default_factory=dict)
    offers: Secret[list[Seat]] = Field(default_factory=list)  # of alliance, that it makes
    suitors: Secret[list[Seat]] = Field(default_factory=list)  # whose offers have reached it
    leaving: Secret[list[Seat]] = Field(default_factory=list)  # alliances that it ends this turn
    command: Secret[Command] = "fight"

    @property
    def in_play(self) -> bool:
        return self.playing and not (self.out or self.resigned)

    def new_id(self) -> int:
        self.numbered += 1
        return (self.ink + 1) * NUMBERS_A_SIDE + self.numbered


class Contact(Record):
    """A battle of this turn. It is kept until the next turn's moves, so that an umpire can void it."""

    id: Public[int]
    at: Public[int]
    attacker: Public[Seat]
    defender: Public[Seat]
    raid_from: Public[int | None] = None  # it is for the trade of the lane from there
    freighters: Public[tuple[str, ...]] = ()  # their hulls. The first has the id -1, the next -2
    settled: Public[bool] = False
    winner: Public[Seat] = NOBODY
    void: Public[bool] = False
    ships: Secret[list[Ship]] = Field(default_factory=list)  # as they went in
    prizes: Secret[list[int]] = Field(default_factory=list)
    # What followed from it at the end of the turn, which voiding takes back.
    holder: Public[Seat] = NOBODY  # of the system, before it
    plunder: Public[int] = 0
    retreated: Secret[list[int]] = Field(default_factory=list)  # ships
    cut_off: Secret[list[Ship]] = Field(default_factory=list)

    @property
    def sides(self) -> tuple[Seat, Seat]:
        return self.attacker, self.defender

    @property
    def is_raid(self) -> bool:
        return self.raid_from is not None

    def other(self, side: Seat) -> Seat:
        return self.defender if side == self.attacker else self.attacker


class Trace(NamedTuple):
    side: Seat
    name: str
    at: int
    came_from: int | None
    ships: int


class Frame(NamedTuple):
    """The true map at the end of a turn, for the replay."""

    turn: int
    owners: tuple[Seat, ...]
    bases: tuple[int, ...]
    battles: tuple[int, ...]
    fleets: tuple[Trace, ...]


def _own_units(galaxy: "Galaxy", seat: Seat | None) -> dict[int, Any]:
    return {number: u for number, u in galaxy.units.items() if u.side == seat or galaxy.step == OVER}


AnyUnit = Annotated[Ship | Fleet, Field(discriminator="kind")]


class Galaxy(shared.Battle[AnyUnit, Side]):
    units: Annotated[dict[int, AnyUnit], ShownAs(_own_units)] = Field(default_factory=dict)
    options: Public[Options]
    fought_in: Public[str]
    hulls: Public[dict[str, Hull]]
    chart: Public[str] = ""  # its title; empty for a random one
    systems: Public[list[System]] = Field(default_factory=list)
    homes: Public[list[int]] = Field(default_factory=list)
    contacts: Public[list[Contact]] = Field(default_factory=list)
    winners: Public[tuple[Seat, ...]] = ()
    history: Secret[list[Frame]] = Field(default_factory=list)

    @property
    def last_turn(self) -> int:
        return self.options.turns

    @property
    def playing(self) -> list[Seat]:
        return [name for name, side in self.sides.items() if side.in_play]

    @property
    def unsettled(self) -> list[Contact]:
        return [contact for contact in self.contacts if not contact.settled]

    def ships(self, side: Seat | None = None) -> list[Ship]:
        return [ship for ship in self.every(Ship) if side in (None, ship.side)]

    def fleets(self, side: Seat | None = None) -> list[Fleet]:
        return [fleet for fleet in self.every(Fleet) if fleet.name and side in (None, fleet.side)]

    def on(self, mission: Mission) -> list[Fleet]:
        return [fleet for fleet in self.fleets() if fleet.mission == mission]

    def fleet(self, number: int | None) -> Fleet:
        fleet = self.get(Fleet, number)
        assert fleet
        return fleet

    def ships_in(self, unit: Fleet | Ship) -> list[Ship]:
        """A fleet's ships, or that one ship."""
        return [unit] if type(unit) is Ship else [ship for ship in self.every(Ship) if ship.fleet == unit.id]

    def hulls_of(self, side: Seat) -> dict[str, Hull]:
        return self.hulls | self.sides[side].hulls

    def hull(self, ship: Ship) -> Hull:
        return self.hulls.get(ship.hull) or self.sides[ship.side].hulls[ship.hull]

    def hostile(self, side: Seat, other: Seat) -> bool:
        return other not in (NOBODY, side) and other not in self.sides[side].allies

    def held_by(self, side: Seat) -> list[int]:
        return [number for number, system in enumerate(self.systems) if system.owner == side]

    def bases_of(self, side: Seat) -> list[int]:
        return [number for number in self.held_by(side) if self.systems[number].base]

    @property
    def bases(self) -> list[int]:
        return [number for number, system in enumerate(self.systems) if system.base]

    def place(self, number: int) -> str:
        return self.systems[number].name

    def places(self, numbers: Iterable[int]) -> list[str]:
        return [self.systems[number].name for number in numbers]

    def system_named(self, typed: str) -> int:
        """By its name, or as a button has it: `#3`."""
        number = numbered(typed)
        if number is not None and number < len(self.systems):
            return number
        return find(typed.strip('"'), {s.name: place for place, s in enumerate(self.systems)}, "system")

    def side_number(self, seat: Seat) -> int:
        return self.sides[seat].ink

    def side_named(self, typed: str) -> Seat:
        """A side that is out stays out, so nothing can be given to it."""
        return find(typed, {name: name for name in self.playing}, "side")

    def own(self, typed: str, seat: Seat) -> Ship | Fleet:
        """The start of a name finds a fleet before a ship."""
        units = [unit for unit in self.nameable() if unit.side == seat]
        if (number := numbered(typed)) is not None:
            if found := [unit for unit in units if unit.id == number]:
                return found[0]
            raise Unreadable(f"You have no fleet or ship {quote(typed)} now. See `/orders`.")
        wanted = fold(typed)
        exact = [unit for unit in units if fold(unit.name) == wanted]
        fleets = [unit for unit in units if type(unit) is Fleet and fold(unit.name).startswith(wanted)]
        return find_unit(typed, exact or fleets or units, "fleet or ship of yours")


Play = shared.Play[Galaxy]
