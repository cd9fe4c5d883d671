"""What can happen in a battle. `views/reports.py` has the words for each."""

from collections.abc import Sequence
from typing import Literal

from bot.engine.events import Fact, Seat
from bot.games.fullthrust.model.attacks import Hit, Shot, Strike
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.templates import Template
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import Craft, Group, Marker, Mine, Ship, System


class Mustered(Fact):
    """A side's fleet, as the battle begins."""

    side: Seat
    ships: Sequence[Ship]


class Resigned(Fact):
    side: Seat


class Lull(Fact):
    """A step in which nothing else is to be told."""

    why: Literal["deployed", "no targets", "no fire"]


class Announced(Fact):
    shot: Shot


class Charging(Fact):
    ship: Ship
    system: System
    faces: Sequence[int]
    full: int


class Forgone(Fact):
    """A helm order that the drive can no longer make, or the reason why a special order is dropped."""

    ship: Ship
    what: Helm | str


class Dropped(Fact):
    """A shot that is no longer legal, or would do a harm that was not confirmed."""

    shot: Shot
    reason: str


class Steered(Fact):
    """A move that the bot has changed, to keep the ship on the table or clear of a `hazard`."""

    ship: Ship
    wanted: Helm
    made: Helm | None  # None if it bobbles itself instead
    why: Literal["edge", "hazard", "mine"]
    dropped: bool = False  # an order that allowed no thrust
    terrain: Feature | None = None  # that it would have met


class Moved(Fact):
    side: Seat
    ships: Sequence[Ship]


class Overloaded(Fact):
    """A ship destroyed by firing its own weapon."""

    shot: Shot
    reason: str


class Jump(Fact):
    """The ship's fate says how it went."""

    ship: Ship
    near: Ship | None = None
    face: int = 0
    damage: int = 0


class Crowded(Fact):
    """A ship is about to jump with these too near."""

    ship: Ship
    near: Sequence[Ship]


class Gone(Fact):
    """A ship that is lost or has left, other than by fire or a jump."""

    ship: Ship
    cause: Literal["edge", "stranded", "life support", "dumped core", "power core"]
    face: int = 0


class Status(Fact):
    """What a ship gives its turn to, or what becomes of its bobble."""

    ship: Ship
    what: Literal["ftl", "shroud", "bobble", "drifts off", "pops", "returns"]


class Launched(Fact):
    shot: Shot
    marker: Marker


class Arrived(Fact):
    """What ordnance covered in this turn, and whom it attacked."""

    marker: Marker
    template: Template
    victims: Sequence[Ship]
    craft: Sequence[Craft]


class Stopped(Fact):
    """Ordnance that point defence has destroyed, or has left too weak to harm `spared`."""

    marker: Marker
    spared: Ship | None = None


class Scrambled(Fact):
    carrier: Ship
    groups: Sequence[Group]


class Landed(Fact):
    group: Group
    face: int


class Dogfight(Fact):
    group: Group
    foe: Group
    hit: Hit


class Defended(Fact):
    """Point defence by one gun, or by fighters."""

    by: Ship | Group
    gun: System | None
    against: Craft
    faces: Sequence[int]
    kills: int


class CraftLost(Fact):
    craft: Craft
    lost: int
    cause: Literal[
        "dogfight",
        "point defence",
        "plasma",
        "antimatter",
        "sweep",
        "ships' fire",
        "a reflex field",
        "hangar",
        "carrier",
        "explosion",
    ]
    by: Group | Shot | None = None
    faces: Sequence[int] = ()  # unless a fact of their own has them


class Volley(Fact):
    """A weapon fires. All of this is known before its dice are rolled."""

    shot: Shot
    template: Template | None
    victims: Sequence[Ship]
    craft: Sequence[Craft]
    expected: float  # damage to enemy ships


class Damage(Fact):
    """All that one ship took in one phase."""

    ship: Ship
    strikes: Sequence[Strike]
    on_armour: int
    internal: int  # from its own systems as they fail
    failed: Sequence[System]
    bobbled: int  # turns
    backfired: Sequence[System]  # those that did the internal damage


class Threshold(Fact):
    ship: Ship
    purpose: str
    needs: int
    rolls: Sequence[tuple[System, int]]
    failed: Sequence[System]


class Backlash(Fact):
    """The charge or the rounds in a system go off as it fails."""

    ship: Ship
    system: System
    amount: int
    faces: Sequence[int]


class Critical(Fact):
    """A core system."""

    ship: Ship
    what: Literal["bridge hit", "bridge restored", "life support hit", "core hit", "core holds"]
    face: int = 0


class LockedOut(Fact):
    """A C+ Cannon and an FTL drive each lock the other."""

    ship: Ship
    locked: Literal["cannon", "drive"]
    faces: Sequence[int]


class Dumped(Fact):
    """The rounds of a C+ magazine, or the power for a cannon that is out of action, which goes into a jump."""

    ship: Ship
    system: System


class Repair(Fact):
    ship: Ship
    system: System
    parties: int
    face: int
    mended: bool


class Switched(Fact):
    ship: Ship
    system: System
    setting: str


class Cloaked(Fact):
    ship: Ship
    what: Literal["cloaks", "vanishes", "appears"]


class Reflected(Fact):
    """What a reflex field did with all that one attacker scored."""

    ship: Ship
    by: Ship | Craft
    face: int
    points: int
    taken: int
    returned: int


class MineLaid(Fact):
    ship: Ship
    mine: Mine


class MineMet(Fact):
    ship: Ship
    mine: Mine


class MineSwept(Fact):
    ship: Ship
    mine: Mine
    face: int
    cleared: bool


class Detonated(Fact):
    """Suicide charges go off: by order, or on that `face` after a hit."""

    ship: Ship
    charges: int
    victims: Sequence[Ship]
    face: int = 0


class Regrown(Fact):
    ship: Ship
    faces: Sequence[int]
    boxes: int


class Evaded(Fact):
    group: Group


class Identified(Fact):
    ship: Ship
    by: Ship | None = None


class Scanned(Fact):
    """With sensors, which only their own side hears of."""

    ship: Ship
    blip: Ship
    faces: Sequence[int]
    score: int


class Scramble(Fact):
    carrier: Ship
    face: int
    groups: Sequence[Group]


class Released(Fact):
    """The ordnance of fighters or gunboats."""

    group: Group
    target: Ship
    markers: Sequence[Marker]
