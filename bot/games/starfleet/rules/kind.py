"""What the battle asks of any kind of unit. The answers here are those of a small one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from bot.engine.events import Seat
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Exposed, Fate, Gone
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Rock, Ship, Unit
from bot.games.starfleet.rules.weapons.weapon import Weapon

U = TypeVar("U", bound=Unit)


@dataclass(slots=True)
class Volley:
    """Damage to a ship waits until all of the step's is known (D4.22). A small unit takes its own at once."""

    ship: Ship
    shield: int
    points: int
    source: Hex
    gentle: bool = False  # it is non-violent fire (D6.4)


class Kind(ABC, Generic[U]):
    drawn_as: Literal["ship", "fighters", "seeker", "marker"] = "marker"
    small_from: tuple[int, ...] = (12, 25)  # the ranges from which it has 2 and 4 ECM (E1.7)

    # Its parts of an impulse, for all the units of the kind:

    def move(self, play: Play) -> None:
        return

    def before_fire(self, play: Play) -> None:
        return

    def after_fire(self, play: Play) -> None:
        return

    # As a target:

    def check_target(self, unit: U, weapon: Weapon) -> None:
        """Refuse a weapon that cannot hurt it."""

    def ecm(self, battle: Battle, unit: U) -> int:
        return 0

    def small_target_ecm(self, unit: U, weapon: Weapon, distance: int) -> int:
        return 2 * sum(distance >= step for step in self.small_from)

    def check_tractor(self, unit: U) -> None:
        raise Illegal("A tractor beam holds another ship or a drone (G7.0).")

    def negative_tractor(self, unit: U, against: Seat) -> int:
        return 0

    def is_solid(self, unit: U) -> bool:
        """Whether an ESG field strikes it."""
        return True

    def known_warhead(self, unit: U, seat: Seat | None) -> int | None:
        return None

    # Taking damage:

    @abstractmethod
    def hit(self, play: Play, unit: U, points: int, source: Unit) -> list[Volley]: ...

    def fired_on(self, play: Play, unit: U, points: int, firer: Ship, feedback: int) -> list[Volley]:
        return self.hit(play, unit, points, firer)

    def enveloped(self, play: Play, unit: U, points: int, source: Unit) -> list[Volley]:
        return self.hit(play, unit, points, source)

    def blasted(self, play: Play, unit: U, points: int, source: Unit) -> list[Volley]:
        return self.hit(play, unit, points, source)

    def missed(self, play: Play, unit: U) -> list[Volley]:
        """By a round, which flies on."""
        return []

    def splash(self, points: int) -> int:
        """The damage to ships in its hex, when a warhead explodes on it."""
        return 0

    def remove(self, play: Play, unit: U, fate: Fate) -> None:
        if play.battle.units.pop(unit.id, None):
            play.note(Gone(unit, fate))

    # Among terrain:

    def may_exit(self, battle: Battle, unit: U) -> bool:
        """Whether it has disengaged, now that it is off the map."""
        return False

    def asteroid_speed(self, unit: U) -> int:
        return unit.speed

    def hit_asteroids(self, play: Play, unit: U, points: int) -> list[Volley]:
        return self.hit(play, unit, points, unit)

    def turned_by_wave(self, unit: U, hole: Hex) -> int | None:
        """Its new facing, if a gravity wave changes it."""
        return None

    def hit_by_wave(self, play: Play, unit: U, points: int, hole: Hex) -> list[Volley]:
        return self.hit(play, unit, points, unit)


# Kinds call on one another (a ship explodes among drones), so `kinds.registry` fills this in.
KINDS: dict[type[Unit], Kind[Any]] = {}


def kind_of(unit: U) -> Kind[U]:
    return KINDS[type(unit)]


def remove(play: Play, unit: Unit, fate: Fate) -> None:
    kind_of(unit).remove(play, unit, fate)


def expose(play: Play, unit: Unit) -> None:
    """One of the large asteroids turns out to be this ship (RJD1.1E1, house rule)."""
    if not unit.hidden:
        return
    unit.hidden, unit.trail = False, []
    if unit.at in play.battle.rocks:
        play.battle.rocks.remove(unit.at)
        play.battle.retarget({Rock.id_at(unit.at): unit.id})
    play.announce(unit, "range", Exposed(unit))


def void_weasel(play: Play, ship: Ship, fate: Fate = "ship fired") -> None:
    """If it has one out (J3.4)."""
    if weasel := play.battle.weasel_of(ship):
        remove(play, weasel, fate)
