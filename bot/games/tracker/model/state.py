"""The ships that a channel's tracker knows."""

import re
from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import BaseModel, Field
from rapidfuzz.distance import OSA

from bot.engine.events import Seat
from bot.engine.panels import Button, Press
from bot.engine.refusals import Ambiguous, Illegal, Refusal
from bot.engine.secrecy import Public, Record, Secret, ShownAs, seen_by
from bot.engine.text import checked_name, escape, fold, listing, quote
from bot.games.acta.model import units as acta_units
from bot.games.fullthrust.model import units as fullthrust_units
from bot.games.fullthrust.model.units import Bobble, System
from bot.games.fullthrust.rules.weapons.mad import Charge
from bot.games.starfleet.model import units as starfleet_units
from bot.games.starfleet.model.accelerator import Accelerator, Crew
from bot.games.tracker.model.ground import Ground, Place

MOST_SHIPS = 100


class Round(BaseModel):
    """Launched, and not yet known to have hit."""

    mount: str
    warhead: Fraction
    target: str = ""  # if that has a sheet
    counter: str = ""  # its name on the map


class Hit(BaseModel, frozen=True):
    """Rolled, and not yet marked on its target's sheet."""

    by: str  # a ship's name
    blows: tuple[tuple[int, str], ...]  # points, and the kind of damage that they are
    weapon: str = ""  # in its game's own word, where the damage depends on it
    bearing: float | None = None  # that it comes from, off the target's bow
    check_at: int = 0  # an ion pulse's
    pulses: int = 0  # EMP hits
    system: int | None = None  # that a needle beam has picked out
    age: int = 0  # turns that have ended while it waited

    @property
    def points(self) -> int:
        return sum(points for points, _ in self.blows)


class Sweep(BaseModel, frozen=True):
    """Where a travelling template is in this turn, as everyone can see it."""

    name: str
    near: int
    far: int
    width: int
    reach: int
    start: Place | None  # of its ship, when it was fired


class Counter(Record):
    """Anything on the map that is not a ship."""

    name: Public[str]
    placed_by: Public[Seat]
    place: Public[Place]
    round_of: Public[str] = ""  # the ship that launched it, if it is an Accelerator round
    flown: Public[int] = 0

    by_clock: ClassVar[bool] = True

    @property
    def shown(self) -> str:
        return escape(self.name)


class Spinal(System):
    """Its `slot` numbers it among others like it."""

    armed: Secret[bool] = False  # in this turn
    fired: Secret[bool] = False
    flights: Secret[list[int]] = Field(default_factory=list)  # the age in turns of each travelling template
    targets: Secret[list[str]] = Field(default_factory=list)  # caught by this turn's shot


def _seen_bobbles(ship: "Ship", seat: Seat | None) -> list[Bobble]:
    """One that was ordered in this turn is not seen at all."""
    return [seen_by(bobble, seat) for bobble in ship.bobbles if not (bobble.secret and ship.bobbling_itself)]


class Ship(Record):
    name: Public[str]
    owner: Public[Seat | None]  # nobody, until somebody uses it
    named_by: Public[Seat | None] = None  # who brought it in as a target
    destroyed: Public[bool] = False
    place: Public[Place | None] = None
    # Its sheet is its game's own ship, in the field that has that game's id. The charges below stay here.
    fullthrust: Public[fullthrust_units.Ship | None] = None
    starfleet: Public[starfleet_units.Ship | None] = None
    acta: Public[acta_units.Ship | None] = None
    hits: Public[list[Hit]] = []
    repaired: Public[bool] = False  # damage control has rolled in this turn
    # A Call to Arms
    marines: Public[int | None] = None  # not counted unless a design or the owner gives a number
    prize_of: Public[Seat | None] = None
    weapons_locked: Public[bool] = False
    # Star Fleet Battles
    crew: Public[Crew] = "normal"
    accelerators: Secret[dict[str, Accelerator]] = {}
    rounds: Secret[list[Round]] = []
    # Full Thrust
    mass: Public[int | None] = None
    bobbler_class: Public[int | None] = None
    bobbler_fired: Public[bool] = False  # in this turn
    bobbles: Annotated[list[Bobble], ShownAs(_seen_bobbles)] = []  # innermost first
    bobbling_itself: Secret[bool] = False  # ordered this turn, so still secret
    mad: Public[Charge | None] = None
    mad_out: Public[bool] = False
    mad_charges: Public[int | None] = None  # not counted unless the owner gives a number
    mad_targets: Public[list[str]] = []  # caught in this turn's wave; "" if unnamed
    spinals: Secret[list[Spinal]] = []
    sweeps: Public[list[Sweep]] = []
    fired: Public[list[str]] = []  # the kinds of ordinary weapon, in this turn

    def belongs_to(self, seat: Seat | None) -> bool:
        return seat is not None and self.owner == seat

    @property
    def shown(self) -> str:
        return escape(self.name)

    def answers_to(self, seat: Seat | None) -> bool:
        """A prize whose sheet has no secrets is its captor's to use."""
        return self.prize_of == seat if self.acta and self.prize_of else self.belongs_to(seat)

    @property
    def waiting_points(self) -> int:
        return sum(hit.points for hit in self.hits)

    @property
    def waiting(self) -> str:
        """Such as `3 waiting, from Hood`."""
        firers = listing(dict.fromkeys(escape(hit.by) for hit in self.hits), most=4)
        return f"{self.waiting_points or 'a hit'} waiting, from {firers}"

    @property
    def game(self) -> str | None:
        return next((game for game in ("fullthrust", "starfleet", "acta") if getattr(self, game)), None)

    @property
    def by_clock(self) -> bool:
        """Whether its heading on a table is a clock point."""
        return not self.acta

    def check_fitted(self, weapon: str, *, fitted: bool) -> None:
        """A ship with no design has whatever it is said to have."""
        if self.game and not fitted:
            raise Illegal(f"{self.shown} has no working {weapon}. `/ship` shows what it has.")

    @property
    def in_stasis(self) -> bool:
        """A bobble made by fire holds only from the end of that fire phase (ruling)."""
        return any(not bobble.new for bobble in self.bobbles)

    def check_afloat(self) -> None:
        if self.destroyed:
            raise Illegal(
                f"{self.shown} is destroyed. If that is wrong, undo it or use `/tracker ship destroyed:False`."
            )

    def check_can_act(self, *, firing: bool = False) -> None:
        self.check_afloat()
        if self.in_stasis or (self.bobbles and not firing):
            raise Illegal(
                f"{self.shown} is bobbled and can do nothing until it pops (Bobbler). `/turn next`."
            )


_NUMBERED = re.compile(r"[ #-]*[0-9]+$|[ -]([a-z]|[ivx]+)$")


def _is_near_miss(typed: str, name: str) -> bool:
    """A slip of the thumb, or the start of the name. `Hood2` and `Hood B` are sister ships of `Hood`."""
    if _NUMBERED.sub("", fold(typed)) == _NUMBERED.sub("", fold(name)):
        numbers = (re.sub(r"\W", "", fold(each)) for each in (typed, name))
        return len(set(numbers)) == 1
    new, old = (re.sub(r"[\s'.,_-]", "", fold(each)) for each in (typed, name))
    shorter, longer = sorted((len(new), len(old)))
    slips = 0 if longer < 4 else 1 if shorter < 8 else 2
    return OSA.distance(new, old) <= slips or (len(new) >= 3 and old.startswith(new))


class Tracked(Record):
    turn: Public[int] = 1
    ships: Public[list[Ship]] = []
    ground: Public[Ground | None] = None
    counters: Public[dict[str, Counter]] = {}  # by folded name

    @property
    def pieces(self) -> list[Ship | Counter]:
        return [*self.ships, *self.counters.values()]

    def known(self, name: str | None) -> Ship | None:
        wanted = fold(name or "")
        return next((ship for ship in self.ships if fold(ship.name) == wanted), None) if wanted else None

    def add(self, name: str) -> Ship:
        if len(self.ships) >= MOST_SHIPS:
            raise Refusal(f"A tracker holds at most {MOST_SHIPS} ships. `/tracker clear` some first.")
        if fold(name) in self.counters:
            raise Illegal(f"{quote(name)} is a counter on the map. Name a ship.")
        self.ships.append(Ship(name=checked_name(name), owner=None))
        return self.ships[-1]

    def near_miss(self, name: str) -> Ship | Counter | None:
        return next((piece for piece in self.pieces if _is_near_miss(name, piece.name)), None)

    def check_spelling(self, name: str) -> None:
        name = checked_name(name)
        if not self.known(name) and fold(name) not in self.counters and (near := self.near_miss(name)):
            raise Ambiguous(
                f"There is no ship called {quote(name)}. Did you mean {near.shown}? "
                "If it is a new ship, add it, and give the command again.",
                Button("Add it as a new ship", Press(order=name, page="add")),
            )

    def named(self, name: str, seat: Seat) -> Ship:
        """The first use of a name creates the ship. Naming it does not make it anyone's."""
        self.check_spelling(name)
        if not (ship := self.known(checked_name(name))):
            ship = self.add(name)
            ship.named_by = seat
        return ship

    def own(self, name: str, seat: Seat, *, outright: bool = False) -> Ship:
        """A ship belongs to whoever first uses it. A captor does not own it `outright`."""
        ship = self.named(name, seat)
        if ship.owner is None:
            ship.owner, ship.named_by = seat, None
        if not (ship.belongs_to if outright else ship.answers_to)(seat):
            if ship.belongs_to(seat):
                raise Refusal(
                    f"{ship.shown} is another player's prize. Retake it with `/board`, "
                    "or correct that with `/tracker ship prize:False`."
                )
            raise Refusal(
                f"{ship.shown} belongs to another player. Name a ship of your own, "
                "or ask them to hand it over with `/tracker ship owner:`."
            )
        return ship

    def is_playing(self, seat: Seat) -> bool:
        """While no ship has an owner, anyone is."""
        owned = any(ship.owner for ship in self.ships)
        return not owned or any(seat in (ship.owner, ship.named_by) for ship in self.ships)

    def check_playing(self, seat: Seat, act: str) -> None:
        if not self.is_playing(seat):
            raise Refusal(f"Only a player with a ship in this channel's tracker can {act}.")

    def target(self, name: str | None) -> Ship | None:
        """None for a name that the tracker does not keep: being fired at adds no ship."""
        if name:
            self.check_spelling(name)
        if (target := self.known(name)) and target.in_stasis:
            raise Illegal(f"{target.shown} is bobbled: only a Bobbler may target it (Bobbler, ruling).")
        return target
