"""Where a fitting meets the battle. The answers here are those of one that does nothing.

`act` is called only in a battle that has the system. The other hooks are asked of every system that overrides
them, so each begins with a quick test of the unit in hand.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Literal, get_args

from bot.engine.events import Fact, Seat
from bot.engine.orders.forecast import Harm
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Damage, Impact
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.weapons.weapon import Aim, Weapon

if TYPE_CHECKING:
    from bot.games.starfleet.rules.combat.radar import Radar
    from bot.games.starfleet.rules.kind import Volley


class Segment(StrEnum):
    """In the order of play."""

    FORMS = "the forms are in, and not yet carried out"
    TURN_START = "after lock-on, before impulse 1"
    IMPULSE_START = "before anything moves"
    DRIFT = "6A1"
    SHIPS_MOVED = "6A2, before seekers move"
    MOVED = "6A3"
    SPEEDS = "6A4"
    FIRE_CONTROL = "6B1"
    CLOAK = "6B2"
    LOCK_ON = "6B3"
    WEB = "6B4"
    SCOUTS = "6B5"
    LAUNCH = "6B6"
    MARINES = "6B7"
    SHUTTLES = "6B8"
    MINES = "6B10"
    ZONES = "6C"
    DECLARE = "6D1"
    AEGIS = "6D2, after ordinary fire"
    AFTERMATH = "6D5"
    IMPULSE_END = "6E"
    TURN_END = "before the forms and plans are cleared"


MOST_ON_LOAN = 6  # of ECM, and of ECCM (D6.392)

Act = Literal["fire", "launch", "guide", "tractor", "labs", "transport", "shuttle", "move", "cloak", "web"]


def all_but(*acts: Act) -> tuple[Act, ...]:
    return tuple(act for act in get_args(Act) if act not in acts)


# The points at which the energy form is filled in: with holding costs, after arming, and from what speed leaves.
Stage = Literal["holding", "arming", "spare"]


class System:
    segments: tuple[Segment, ...] = ()
    may_forbid: tuple[Act, ...] = ()

    def fitted(self, ship: Ship) -> bool:
        return False

    def in_battle(self, battle: Battle) -> bool:
        """Asked each time that play resumes, so it must allow for what the orders in hand may bring."""
        return any(map(self.fitted, battle.active()))

    def act(self, play: Play, segment: Segment) -> None:
        """In each of its `segments`."""

    # The energy form:

    def limit(self, ship: Ship, line: str) -> tuple[Fraction | int, str] | None:
        """For a line of its own: the most that it takes, and why."""
        return None

    def suggest(self, battle: Battle, ship: Ship) -> None:
        """As a turn opens, from what the side can see."""

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        """Spend on its lines, where the player has not written them."""

    def upkeep(self, ship: Ship) -> Iterator[tuple[str, int, str]]:
        """A line that must be paid, the least that will do, and words that finish "it would ..." if it is not."""
        return iter(())

    def commit(self, ship: Ship, lines: Mapping[str, Fraction]) -> None:
        """The form is carried out. Its lines are also in `ship.stores.funds`."""

    # What a unit may do:

    def forbids(self, battle: Battle, unit: Unit, act: Act) -> str | None:
        """For an act that it `may_forbid`: the reason, in words that finish "It cannot now: ..."."""
        return None

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        """The same, for an act upon that target."""
        return None

    def wastes(self, battle: Battle, firer: Ship | Craft, target: Unit, weapon: Weapon) -> bool:
        """Whether a legal shot is so poor that it is made only when ordered."""
        return False

    def holds(self, play: Play, unit: Unit) -> bool:
        """It has just left a hex. True if it has been put back."""
        return False

    def perils(self, battle: Battle, ship: Ship) -> Iterator[Hex]:
        """Hexes that its helm would rather steer round."""
        return iter(())

    def control(self, battle: Battle, ship: Ship) -> int:
        """Seekers that it can guide beyond its sensor rating."""
        return 0

    def entered(self, play: Play, unit: Unit) -> None:
        """It has come into a hex, and survived the terrain there."""

    # A shot:

    def ecm(self, battle: Battle, target: Unit, firer: Unit | None) -> int:
        return 0

    def eccm(self, battle: Battle, firer: Unit) -> int:
        return 0

    def loans(self, battle: Battle, unit: Unit) -> tuple[int, int]:
        """The ECM and ECCM that other units lend it."""
        return 0, 0

    def aim(self, battle: Battle, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        return aim

    def fire(self, play: Play, radar: "Radar") -> "list[Volley]":
        """By units other than ships, once the ships have declared their own."""
        return []

    def impact(self, play: Play, seeker: Seeker, target: Unit, ecm: int, eccm: int) -> Impact | None:
        """In place of its launcher's."""
        return None

    # Damage:

    def jolted(self, play: Play, ship: Ship) -> None:
        """By a mine, an explosion, an ESG, a web or the terrain."""

    def swept(self, play: Play, ship: Ship, points: int) -> None:
        """By a gravity wave or a pulsar."""

    def box_lost(self, ship: Ship, box: str) -> None:
        """A key of BOXES, or a mount's name, however it was lost."""

    def damaged(self, play: Play, damage: Damage) -> None:
        """After a step's damage to a ship has been told, and before it explodes."""

    # The forecast:

    def quieten(self, battle: Battle, seat: Seat) -> None:
        """Have the other sides' units do nothing new."""

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        return iter(())


# Systems call on the rules that call on them, so `equipment.registry` fills this in.
SYSTEMS: list[System] = []


def register(*systems: System) -> None:
    SYSTEMS.extend(systems)
    having.cache_clear()
    _forbidding.cache_clear()


@cache
def having(hook: str) -> tuple[System, ...]:
    """Those that override it."""
    return tuple(each for each in SYSTEMS if getattr(type(each), hook) is not getattr(System, hook))


@cache
def _forbidding(act: Act) -> tuple[System, ...]:
    return tuple(each for each in SYSTEMS if act in each.may_forbid)


def hindrance(
    battle: Battle, unit: Unit, act: Act, target: Unit | None = None, weapon: Weapon | None = None
) -> str | None:
    """Why some system stops that act now."""
    for system in _forbidding(act):
        if why := system.forbids(battle, unit, act):
            return why
    if target:
        for system in having("blocks"):
            if why := system.blocks(battle, unit, target, act, weapon):
                return why
    return None


def check_free(
    battle: Battle, unit: Unit, act: Act, target: Unit | None = None, weapon: Weapon | None = None
) -> None:
    if why := hindrance(battle, unit, act, target, weapon):
        raise Illegal(why)


def is_wasted(battle: Battle, firer: Ship | Craft, target: Unit, weapon: Weapon) -> bool:
    return any(system.wastes(battle, firer, target, weapon) for system in having("wastes"))


def _on_loan(battle: Battle, unit: Unit) -> tuple[int, int]:
    ecm = eccm = 0
    for system in having("loans"):
        lent = system.loans(battle, unit)
        ecm, eccm = ecm + lent[0], eccm + lent[1]
    return min(MOST_ON_LOAN, ecm), min(MOST_ON_LOAN, eccm)


def added_ecm(battle: Battle, target: Unit, firer: Unit | None) -> int:
    ecm = _on_loan(battle, target)[0]
    if (
        ecm
        and type(target) is Ship
        and (weasel := battle.weasel_of(target))
        and weasel.attracts(battle.clock)
    ):
        ecm = 0  # a weasel lends all that a ship can take
    for system in having("ecm"):
        ecm += system.ecm(battle, target, firer)
    return ecm


def added_eccm(battle: Battle, firer: Unit) -> int:
    eccm = _on_loan(battle, firer)[1]
    for system in having("eccm"):
        eccm += system.eccm(battle, firer)
    return eccm


def jolt(play: Play, ship: Ship) -> None:
    for system in having("jolted"):
        system.jolted(play, ship)


def sweep_over(play: Play, ship: Ship, points: int) -> None:
    """A gravity wave or a pulsar's burst, before its damage."""
    jolt(play, ship)
    for system in having("swept"):
        system.swept(play, ship, points)


class Schedule:
    """The systems that a battle has, by segment."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._due: dict[Segment, list[System]] = {}
        for system in SYSTEMS:
            if system.segments and system.in_battle(play.battle):
                for segment in system.segments:
                    self._due.setdefault(segment, []).append(system)

    def run(self, *segments: Segment) -> None:
        for segment in segments if self._due else ():
            for system in self._due.get(segment, ()):
                system.act(self._play, segment)
