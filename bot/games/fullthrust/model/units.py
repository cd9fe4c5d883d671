"""What can be on the table: ships, fighter groups, ordnance and counters."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Discriminator, Field

from bot.engine.battles import state
from bot.engine.battles.state import Unit
from bot.engine.events import Seat
from bot.engine.plane import Point, off_bow
from bot.engine.secrecy import Public, Record, Secret, ShownAs, seen_by
from bot.games.fullthrust.model import arcs, movement
from bot.games.fullthrust.model.design import Blueprint, Frame, Mount, SizeClass, ftl_mass
from bot.games.fullthrust.model.movement import Drive, Helm, Plot
from bot.games.fullthrust.model.orders import Arrival, Mission, ShipOrders
from bot.games.fullthrust.model.vector import Edition, VectorDrive, plot_vector

# What a ship gives its whole turn to. Others see both a jump and a weapon's power-up as "ftl".
Stance = Literal["", "shroud", "ftl", "nova", "wave"]
Fate = Literal["", "destroyed", "abandoned", "captured", "withdrew", "jumped", "removed"]

Blip = Literal["", SizeClass]

MOST_SCREENS = 2


class System(Mount):
    slot: Public[int] = 0  # its place in the ship's list
    halved: Public[bool] = False  # by the first of two hits
    out: Public[bool] = False
    lost: Public[bool] = False  # beyond repair in this battle
    needled: Public[int] = 0  # of its hits, those that are beyond repair
    mended: Public[bool] = False
    spent: Public[int] = 0  # rounds
    charge: Annotated[int, ShownAs(lambda system, _: 0 if system.is_discreet else system.charge)] = 0
    wait: Public[int] = 0  # turns, counting this one
    # It has fired or charged in this turn.
    used: Annotated[bool, ShownAs(lambda system, _: system.used and not system.is_discreet)] = False
    setting: Public[str] = ""  # see `Kind.settings`
    dead: Public[int] = 0  # boxes of regenerative armour
    announced: Public[bool] = False  # it will fire in this turn, and everyone knows

    @property
    def is_discreet(self) -> bool:
        """A ship need not say what its FTL drive is powered up for (Spatial Discontinuity Cannon)."""
        return self.kind == "sdc"

    @property
    def hits(self) -> int:
        return self.halved + self.out

    @property
    def can_be_repaired(self) -> bool:
        return self.hits > self.needled and not self.lost

    @property
    def left(self) -> int:
        return self.rounds - self.spent

    @property
    def empty(self) -> bool:
        return self.rounds > 0 and self.left == 0


class Bobble(Record):
    turns_left: Annotated[int, ShownAs(lambda bobble, _: 0 if bobble.secret else bobble.turns_left)]
    secret: Public[bool] = False  # a self-bobble has no duration marker
    # One made by fire holds for whole following turns, so the turn of the shot does not count (ruling).
    new: Public[bool] = False


class Party(BaseModel, frozen=True):
    """A marine or a damage control party, away from its ship."""

    side: Seat
    home: int
    marine: bool
    hired: bool = False  # it came with a boarding torpedo
    landed: int = 0  # in that turn


class LastSeen(BaseModel, frozen=True):
    """The marker that a ship leaves as it goes into its cloaking field."""

    at: Point
    course: int


def _unless_vanished(name: str, instead: Any = None) -> ShownAs:
    return ShownAs(
        lambda ship, _: getattr(ship.last_seen, name, instead) if ship.last_seen else vars(ship)[name]
    )


# What the enemy is shown of a blip.
STAND_INS = {
    size: Blueprint(name="Unidentified", type=f"{size} blip", mass=mass, hull=mass // 3, thrust=4)
    for size, mass in (("escort", 30), ("cruiser", 70), ("capital", 140))
}


def _systems_shown(ship: "Ship", seat: Seat | None) -> list[System]:
    return [System(kind="drive")] if ship.blip else [seen_by(system, seat) for system in ship.systems]


class Ship(Unit):
    kind: Public[Literal["ship"]] = "ship"
    brought_by: Public[Seat]
    design: Annotated[Blueprint, ShownAs(lambda ship, _: STAND_INS.get(ship.blip, ship.design))]
    points: Annotated[
        int, ShownAs(lambda ship, _: 3 * STAND_INS[ship.blip].mass if ship.blip else ship.points)
    ]
    battles: Public[int] = 0
    systems: Annotated[list[System], ShownAs(_systems_shown)]
    # Boxes left, innermost layer first.
    armour: Annotated[list[int], ShownAs(lambda ship, _: [] if ship.blip else ship.armour)]
    damage: Annotated[int, ShownAs(lambda ship, _: 0 if ship.blip else ship.damage)] = 0
    blip: Public[Blip] = ""  # the size that it shows, until it is identified
    cloak: Public[Literal["", "device", "field"]] = ""
    last_seen: Public[LastSeen | None] = None  # while it is in a cloaking field
    reeling: Public[int] = 0  # turns, counting that of a spinal shot: in the next it cannot steer
    at: Annotated[Point, _unless_vanished("at")] = Point(0, 0)
    course: Annotated[int, _unless_vanished("course")] = 12  # that it faces
    velocity: Annotated[int, _unless_vanished("velocity", 0)] = 0
    vector: Public[Edition] = ""
    # The bearing that a vector ship moves on, if not its course.
    drift: Annotated[float | None, _unless_vanished("drift")] = None
    rolled: Annotated[bool, _unless_vanished("rolled", False)] = False
    strained: Public[int] = 0  # times that it has used emergency thrust
    rigged: Public[int] = 0  # turns spent on rigging a tow
    load: Public[int] = 0  # the MASS that it tows
    towed_by: Public[int | None] = None
    overkill: Public[int] = 0  # damage beyond its last box, until its wreck has been rolled for
    boarders: Public[tuple[Party, ...]] = ()
    # Dead or sent away, less any that friends have sent.
    marines_gone: Annotated[int, ShownAs(lambda ship, _: 0 if ship.blip else ship.marines_gone)] = 0
    parties_gone: Annotated[int, ShownAs(lambda ship, _: 0 if ship.blip else ship.parties_gone)] = 0
    parties_busy: Public[int] = 0  # with boarders, in this turn
    factors_lost: Public[int] = 0  # under `quick_boarding`
    captor: Public[Seat] = ""
    arrival: Secret[Arrival | None] = None
    trail: Annotated[tuple[Point, ...], _unless_vanished("trail", ())] = ()
    last_helm: Annotated[Helm, _unless_vanished("last_helm", Helm())] = Helm()
    stance: Public[Stance] = ""
    jumping: Secret[bool] = False  # it leaves by FTL in the next movement phase
    jumped_in: Public[bool] = False  # it arrived by FTL just before the battle
    bobbles: Public[list[Bobble]] = Field(default_factory=list)
    # It is yet to arrive; or it drifted off in a bobble, and waits at that edge.
    outside: Public[bool] = False
    fate: Public[Fate] = ""
    orders: Secret[ShipOrders] = Field(default_factory=ShipOrders)

    @property
    def system_count(self) -> int:
        return len(self.systems)

    @property
    def in_play(self) -> bool:
        return not self.fate

    @property
    def hull_left(self) -> int:
        return self.design.hull - self.damage

    @property
    def heading(self) -> int:
        return self.course % 12 * movement.POINT

    @property
    def track(self) -> float:
        """The bearing that it moves on."""
        return self.heading if self.drift is None else self.drift

    @property
    def awaited(self) -> bool:
        """It is yet to arrive by FTL."""
        return self.outside and not self.bobbles and not self.fate

    @property
    def on_table(self) -> bool:
        return not self.fate and not self.outside

    @property
    def exposed(self) -> bool:
        """A bobbled ship cannot act, be targeted or take damage (Bobbler). In a cloaking field it only steers."""
        return not self.fate and not self.bobbles and not self.outside and not self.last_seen

    @property
    def unseen(self) -> bool:
        """This is the marker that the enemy sees, rather than the ship."""
        return bool(self.last_seen) and not self.trail and not self.velocity

    @property
    def unidentified(self) -> bool:
        """This is the stand-in that the enemy sees."""
        return bool(self.blip) and self.design == STAND_INS[self.blip]

    @property
    def in_command(self) -> bool:
        if self.fate or self.bobbles or self.outside:
            return False
        return not any(system.out and system.kind == "bridge" for system in self.systems)

    @property
    def core_is_hit(self) -> bool:
        return any(core.out for core in self.fitted("power core"))

    @property
    def frame(self) -> Frame:
        return Frame(self.design.mass, tuple(self.systems))

    @property
    def working_ftl_mass(self) -> int:
        return sum(ftl_mass(drive, self.design.mass) for drive in self.working("ftl"))

    @property
    def drive(self) -> Drive:
        """The first hit halves the thrust, and the second leaves none."""
        drive = self.systems[0]
        thrust = 0 if drive.out else self.design.thrust // 2 if drive.halved else self.design.thrust
        thrust = thrust * self.design.mass // (self.design.mass + self.load)
        vanishes = self.orders.cloak and any(not field.halved for field in self.working("cloaking field"))
        blind = bool(self.cloak or vanishes)
        if self.vector:
            return VectorDrive(thrust, self.design.advanced_drive, blind=blind, edition=self.vector)
        return Drive(thrust, self.design.advanced_drive, bool(self.last_helm.turns), blind)

    @property
    def coasts_to(self) -> Point:
        return self.at.step(self.track, self.velocity)

    def plot(self, helm: Helm) -> Plot:
        if self.vector:
            return plot_vector(self.at, self.course, self.velocity, self.track, helm)
        return movement.plot(self.at, self.course, self.velocity, helm)

    def destroy(self) -> None:
        self.fate, self.damage = "destroyed", self.design.hull

    def fitted(self, kind: str) -> list[System]:
        return [system for system in self.systems if system.kind == kind]

    def working(self, kind: str) -> list[System]:
        return [system for system in self.systems if system.kind == kind and not system.out]

    def has_advanced(self, kind: str) -> bool:
        return any("advanced" in system.traits for system in self.working(kind))

    def off_bow(self, point: Point) -> float:
        """Whatever is right on top of a ship counts as dead ahead (ruling)."""
        return off_bow(self.at.bearing_to(point), self.heading) if self.at.range_to(point) else 0

    def mount_bearing(self, off_bow: float) -> float:
        """As its mounts see a bearing off the bow: a roll swaps port and starboard."""
        return -off_bow if self.rolled else off_bow

    def screen_against(self, source: Point) -> int:
        if self.stance == "shroud":
            return MOST_SCREENS
        if self.stance == "nova" or (self.stance == "wave" and "F" in arcs.arcs_at(self.off_bow(source))):
            return 0
        return min(MOST_SCREENS, len(self.working("screen")))


class SmallCraft(Unit):
    """Fighters or ordnance. It is lost when its strength is 0."""

    at: Public[Point] = Point(0, 0)
    strength: Public[int] = 1

    @property
    def in_play(self) -> bool:
        return self.strength > 0

    @property
    def heavy(self) -> bool:
        return False

    def lose(self, kills: int) -> int:
        """The answer is how many there were to lose."""
        lost = min(self.strength, kills)
        self.strength -= lost
        return lost


class Group(SmallCraft):
    """A group of fighters, or a squadron of gunboats."""

    kind: Public[Literal["fighter group"]] = "fighter group"
    carrier: Public[int]
    hangar: Public[int]  # slot
    traits: Public[tuple[str, ...]]
    endurance: Public[int]
    flying: Public[bool] = False
    heading: Public[float] = 0
    rearming: Public[int] = 0  # turns, counting this one
    grounded: Public[bool] = False
    torpedoes_spent: Public[bool] = False  # or whatever else it has one shot of
    fired: Public[tuple[str, ...]] = ()  # the one-shot weapons that a squadron's boats have used
    troops: Public[tuple[Party, ...]] = ()  # in assault shuttles
    # A gunboat squadron's, by type. The lost are taken out by `gunboats.cull`.
    boats: Public[tuple[str, ...]] = ()
    role: Public[str] = ""  # what multirole fighters were armed as
    loadout: Secret[str] = ""  # and what they will be at their next launch
    mission: Secret[Mission] = Mission()

    @property
    def heavy(self) -> bool:
        return "heavy" in self.traits or "screened" in self.traits

    @property
    def is_gunboats(self) -> bool:
        return "gunboats" in self.traits

    def flies_as(self, *types: str) -> bool:
        """A gunboat's type is no fighter's, though some share a name."""
        return (self.role in types or not set(self.traits).isdisjoint(types)) and not self.is_gunboats


class Marker(SmallCraft):
    """Ordnance on the table."""

    kind: Public[Literal["marker"]] = "marker"
    weapon: Public[str]
    firer: Public[int]
    bearing: Public[float] = 0
    radius: Public[float] = 0
    target: Public[int | None] = None
    age: Public[int] = 0  # turns that it has flown
    missile: Public[bool] = False
    traits: Public[tuple[str, ...]] = ()  # its warhead, or its second stage
    mark: Public[int | None] = None  # the slot that a needle warhead is aimed at
    needs: Public[int] = 2  # for a rocket to hit
    spares: Secret[tuple[Seat, ...]] = ()  # its side's truces, as they stood at its launch


class Mine(Unit):
    kind: Public[Literal["mine"]] = "mine"
    at: Public[Point]
    layer: Public[int]
    laid: Public[int]  # in that turn


class Counter(state.Counter):
    at: Public[Point]


Craft = Group | Marker
AnyUnit = Annotated[Ship | Group | Marker | Mine | Counter, Discriminator("kind")]
