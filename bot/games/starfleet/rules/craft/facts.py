"""What the rules have to tell about shuttles, fighters and PFs."""

from collections.abc import Sequence
from typing import Literal

from bot.engine.events import Fact
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.units import Craft, Mount, Seeker, Ship, Unit


class Sortied(Fact):
    ship: Ship
    craft: Sequence[Craft]
    impulse: int


class NotLaunched(Fact):
    """The turn has ended with that order still waiting."""

    ship: Ship
    reason: str


class Landed(Fact):
    craft: Craft
    ship: Ship


class CraftEvent(Fact):
    craft: Craft
    what: Literal["crippled", "dragged", "inert", "lends", "wild"]


class PacksDropped(Fact):
    units: Sequence[Unit]


class Strafed(ByChance):
    """The phasers of one side's craft at one target."""

    craft: Sequence[Craft]
    target: Unit
    rolls: Sequence[tuple[int, int, int, int]]  # range, die, shift, damage
    total: int


class DronesAway(Fact):
    """From fighters, or out of a scatter-pack."""

    craft: Sequence[Craft]
    drones: Sequence[Seeker]


class Rammed(ByChance):
    """A suicide shuttle is at its target."""

    craft: Craft
    target: Unit
    shift: int
    die: int | None
    damage: int
    rule: str = "D6.361"


class Chaff(ByChance):
    craft: Craft
    die: int
    lost: Sequence[Seeker]


class Examined(ByChance):
    """A lab's try at a shuttle."""

    ship: Ship
    craft: Craft
    range: int
    die: int
    identified: bool


class Probed(ByChance):
    """A scout channel's try at a shuttle."""

    unit: Unit
    craft: Craft
    die: int
    identified: bool


class ChainReaction(Fact):
    ship: Ship
    box: bool  # there was another in the bay to lose


class Disarmed(Fact):
    ship: Ship


class DeckWork(Fact):
    """At a turn's end."""

    ship: Ship
    racks: Sequence[Mount]
    packs: Sequence[int]  # the drones now in each that was worked on


class Flotilla(Fact):
    tender: Ship
    ships: Sequence[Ship]
