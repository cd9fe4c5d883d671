"""The things on the map. A `clock` counts impulses from the start of the battle."""

from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Discriminator, Field, SerializeAsAny

from bot.engine.battles import state
from bot.engine.events import Seat
from bot.engine.numbers import Exact
from bot.engine.secrecy import Public, Record, Secret, ShownAs, models_in
from bot.games.starfleet.model.accelerator import NONE, Accelerator, Crew
from bot.games.starfleet.model.design import WARP, Refit, ShipDesign
from bot.games.starfleet.model.equipment.arms import Gear, Pulses
from bot.games.starfleet.model.equipment.bay import SEEKING, Airframe, Bay, Role, Sortie, airframe
from bot.games.starfleet.model.equipment.devices import Cloak, Hold, Sphere
from bot.games.starfleet.model.equipment.mines import Fuse, Magazine, MineType
from bot.games.starfleet.model.equipment.scouts import Channel
from bot.games.starfleet.model.equipment.troops import Transport, Troops
from bot.games.starfleet.model.hexes import LONG_AGO, Hex, Pose, turn_mode
from bot.games.starfleet.model.orders import FireControl, Form, Plan, ShieldLevel

NOWHERE = Hex(0, 0)
WEASEL_AFTERGLOW = 4  # impulses for which a destroyed weasel still works in full

# All else that a ship buys is a Commander's Option (SG_.431), and is secret.
NOT_OPTIONS = ("Prime Team", "fighter", "interceptor", "PF")

DroneSpeed = Literal["slow", "medium", "fast"]


class Unit(state.Unit):
    """One that has rules. What it does, and what is done to it, is its kind's (rules/kinds/)."""

    at: Public[Hex]
    hidden: Public[bool] = False  # on the map, and unseen by the enemy
    facing: Public[int] = 0
    speed: Public[int] = 0
    reverse: Public[bool] = False
    straight: Public[int] = 0  # hexes since it turned
    may_slip: Public[bool] = False
    entered_by: Public[int] = 0  # the direction of its last move
    moved_at: Public[int] = 0
    still_until: Public[int] = 0  # it cannot move until the clock has passed this
    frozen: Public[bool] = False  # in stasis
    struggles: Public[tuple[int, ...]] = ()  # the clock at each move that it has spent in a web
    trail: Public[list[Hex]] = Field(default_factory=list)  # since play last stopped

    @property
    def in_sight(self) -> bool:
        return not self.hidden

    @property
    def is_base(self) -> bool:
        return False

    @property
    def size_class(self) -> int:
        return 7

    @property
    def pose(self) -> Pose:
        return Pose(self.at, (self.facing + 3 * self.reverse) % 6, self.straight, self.may_slip)

    def take(self, pose: Pose, clock: int) -> None:
        self.facing = (pose.heading + 3 * self.reverse) % 6
        self.straight, self.may_slip = pose.straight, pose.may_slip
        self.shift(pose.at, clock)

    def shift(self, to: Hex, clock: int) -> None:
        """Into the next hex, however it came to move."""
        self.entered_by, self.moved_at = self.at.direction_to(to), clock
        self.trail.append(self.at)
        self.at = to

    def sees(self, other: "Unit") -> Hex:
        """Where `other` is for arcs and shields. In one hex, that is where it was just before they met."""
        if other.at != self.at:
            return other.at
        came_later = (other.moved_at, other.id) > (self.moved_at, self.id)
        return self.at.step(other.entered_by + 3 if came_later else self.entered_by)


def _uncharged(mount: "Mount", seat: Seat | None) -> Accelerator | None:
    gun = mount.accelerator
    return gun and Accelerator(type=gun.type, damaged=gun.damaged, repaired_as=gun.repaired_as)


class Mount(Record):
    """One weapon."""

    name: Public[str]
    type: Public[str]  # a key of WEAPONS
    arc: Public[str]
    lost: Public[int] = 0  # boxes
    lost_at: Public[int] = LONG_AGO
    fired_at: Public[int] = LONG_AGO
    shots: Public[int] = 0  # this turn
    energy: Secret[Exact] = NONE
    turns: Secret[int] = 0  # of arming
    proximity: Secret[bool] = False  # a photon's fuse
    shotgun: Secret[bool] = False  # what a plasma tube's doubled load is for
    used: Secret[tuple[str, ...]] = ()  # the ways in which it has fired this turn, where they matter
    recent: Public[tuple[int, ...]] = ()  # the clock at each of a phaser-G's last shots
    pulses: Public[Pulses | None] = None
    cooling: Public[bool] = False  # a fusion beam, in the turn after a shot
    can_hold: Public[bool] = True  # a fusion beam needs a refit for that
    jammed_until: Public[int] = 0  # a disruptor, after its UIM has burnt out
    anti_drones: Secret[int] = 0  # in a type-G rack ...
    most_anti_drones: Secret[int] = 0  # ... and when it is full
    ammunition: Secret[tuple[str, ...]] = ()
    unreplaced: Secret[int] = 0  # a rack's spaces that were emptied in a campaign's earlier battles
    reloading: Secret[bool] = False  # a rack, for this turn
    accelerator: Annotated[Accelerator | None, ShownAs(_uncharged)] = None


class Job(Record):
    system: Secret[str] = ""
    repair_as: Secret[str | None] = None
    points: Secret[int] = 0


class Stores(Record):
    """The secret part of a ship, apart from its orders and what is in its weapons."""

    warm: Secret[bool] = True  # the phaser capacitors
    capacitor: Secret[Exact] = NONE
    batteries: Secret[Exact] = NONE
    reserve_warp: Secret[Exact] = NONE  # the part of the batteries' charge that came from warp
    weasels: Secret[int] = 0  # ready to launch
    weasels_begun: Secret[int] = 0  # in the first of their two turns of charging
    shock: Secret[int] = 0
    funds: Secret[dict[str, Exact]] = Field(default_factory=dict)  # this turn's form, less what has been used
    job: Secret[Job | None] = None
    in_nebula: Secret[bool] = False
    dimmed: Secret[bool] = False  # its shields are paid for in full, and the nebula holds them at minimum
    runs: Secret[int] = 0  # whole turns at top speed, while disengaging

    def draw(self, energy: Fraction, *, warp: bool = False) -> None:
        """Spend reserve power; the warp part goes last unless it is what is needed."""
        self.batteries -= energy
        self.reserve_warp = self.reserve_warp - energy if warp else min(self.reserve_warp, self.batteries)

    def use(self, line: str, most: Fraction | int) -> Fraction:
        """Take up to `most` from a line of the form."""
        used = Fraction(min(self.funds.get(line, NONE), most))
        if used:
            self.funds[line] -= used
        return used

    def available(self, line: str) -> Fraction:
        """What is left on that line of the form, and in the batteries."""
        return self.funds.get(line, NONE) + self.batteries

    def pay(self, line: str, cost: Fraction | int) -> bool:
        """From the line and then the batteries: all of it, or nothing."""
        if enough := cost <= self.available(line):
            self.draw(cost - self.use(line, cost))
        return enough


class Berth(BaseModel, frozen=True):
    """Where others see a ship until its owner's choice of entry is revealed."""

    at: Hex
    facing: int


def _masked(field: str, hiding: object) -> ShownAs:
    """While a ship is hidden, others see `hiding`. Until it has entered, they see it in its berth."""

    def shown(ship: "Ship", seat: Seat | None) -> object:
        if ship.hidden:
            return hiding
        return getattr(ship.berth if ship.berth and field in Berth.model_fields else ship, field)

    return ShownAs(shown)


def _without_options(ship: "Ship", seat: Seat | None) -> dict[str, int]:
    return {item: count for item, count in ship.bought.items() if item in NOT_OPTIONS}


class Ship(Unit):
    kind: Public[Literal["ship"]] = "ship"
    at: Annotated[Hex, _masked("at", NOWHERE)]
    facing: Annotated[int, _masked("facing", 0)] = 0
    entered_by: Annotated[int, _masked("entered_by", 0)] = 0
    moved_at: Annotated[int, _masked("moved_at", 0)] = 0
    trail: Annotated[list[Hex], _masked("trail", [])] = Field(default_factory=list)
    design: Public[ShipDesign]
    brought_by: Public[Seat]
    force: Public[int | None] = None  # its place in the battle's forces
    status: Public[Literal["waiting", "active", "disengaged", "destroyed"]] = "waiting"
    berth: Public[Berth | None] = None
    # A base's sixths of a circle a turn, clockwise.
    rotation: Annotated[int, ShownAs(lambda ship, seat: 0 if ship.berth else ship.rotation)] = 0
    crew: Public[Crew] = "normal"
    battles: Public[int] = 0
    refit: Public[Refit] = "none"
    drone_speed: Public[DroneSpeed] = "slow"
    bought: Annotated[dict[str, int], ShownAs(_without_options)] = Field(default_factory=dict)
    # Damage:
    shields: Public[list[int]]
    mounts: Public[list[Mount]]
    lost: Public[dict[str, int]] = Field(default_factory=dict)
    lost_at_start: Public[dict[str, int]] = Field(default_factory=dict)  # the scenario's part of it
    weapon_hits: Public[dict[str, int]] = Field(default_factory=dict)
    hurt: Public[bool] = False  # has taken internals in this battle
    repairs: Public[int] = 0
    # Movement:
    speeds: Public[dict[int, int]] = Field(default_factory=dict)  # this turn's so far, by first impulse
    last_speeds: Public[dict[int, int]] = Field(default_factory=dict)
    engines_dropped: Public[bool] = False  # for sublight evasion
    hets: Public[int] = 0
    het_at: Public[int] = LONG_AGO
    tac_at: Public[int] = LONG_AGO
    tacs: Public[int] = 0  # this turn
    breakdowns: Public[int] = 0
    silent_until: Public[int] = 0  # cannot fire, after a breakdown
    stops_at: Public[int | None] = None
    holding: Public[int | None] = None  # in its tractor beam
    # Announced each turn:
    shield_level: Annotated[ShieldLevel, _masked("shield_level", "full")] = "full"
    fire_control: Annotated[FireControl, _masked("fire_control", "on")] = "on"
    lock_on: Public[bool] = True
    ecm: Annotated[int, _masked("ecm", 0)] = 0
    eccm: Annotated[int, _masked("eccm", 0)] = 0
    lab_tries: Public[list[int]] = Field(default_factory=list)  # the clock at each recent one
    shuttles_used: Public[int] = 0
    weasel: Public[int | None] = None  # the one that it has out
    mines: Secret[Magazine] = Field(default_factory=Magazine)
    transport: Public[Transport] = Field(default_factory=Transport)
    troops: Public[Troops] = Field(default_factory=Troops)
    cleared: Public[dict[str, int]] = Field(default_factory=dict)  # damage to the next hexes' asteroids
    bay: Public[Bay] = Field(default_factory=Bay)
    gear: Public[Gear] = Field(default_factory=Gear)
    cloak: Public[Cloak | None] = None
    spheres: Public[dict[int, Sphere]] = Field(default_factory=dict)  # its ESGs' fields, by mount
    holds: Public[list[Hold]] = Field(default_factory=list)  # in its stasis fields
    displaced_at: Public[int] = LONG_AGO
    channels: Annotated[list[Channel], _masked("channels", [])] = Field(default_factory=list)
    blinded: Public[tuple[int, ...]] = ()  # the clock at which each blinded channel sees again
    aegis_tries: Public[tuple[int, ...]] = ()  # the seekers that it has tried to identify this turn
    stores: Secret[Stores] = Field(default_factory=Stores)
    form: Secret[Form] = Field(default_factory=Form)
    plan: Secret[Plan] = Field(default_factory=Plan)

    @property
    def system_count(self) -> int:
        return len(self.mounts)

    @property
    def size_class(self) -> int:
        return self.design.size_class

    @property
    def in_play(self) -> bool:
        return self.status in ("waiting", "active")

    @property
    def in_sight(self) -> bool:
        return self.status == "active" and not self.hidden

    @property
    def is_base(self) -> bool:
        return self.design.is_base

    @property
    def nimble(self) -> bool:
        """A breakdown ends it (C6.544)."""
        return self.design.nimble and not self.breakdowns

    @property
    def lies_low(self) -> bool:
        """It does nothing unordered that would give it away."""
        return self.hidden and self.plan.hide

    @property
    def warp(self) -> int:
        return self.left(*WARP)

    def left(self, *boxes: str) -> int:
        left = 0
        for box in boxes:
            left += self.design.count(box) - self.lost.get(box, 0)
        return left

    def turn_mode_at(self, speed: int) -> int:
        return turn_mode(self.design.turn_mode, speed) + self.unsteady

    @property
    def unsteady(self) -> bool:
        """Erratic manoeuvres add 1 to its turn mode and its HET rolls, unless it is nimble (C10.55)."""
        return self.gear.erratic and not self.nimble

    def mount(self, name: str) -> Mount | None:
        return next((mount for mount in self.mounts if mount.name == name), None)

    def rating(self, track: str) -> int:
        return self.design.track(track)[self.lost.get(track, 0)]


def _by_lab(field: str, unknown: object) -> ShownAs:
    """Only a lab reveals the warhead and the target (FRJD1.313)."""
    return ShownAs(lambda seeker, seat: getattr(seeker, field) if seat in seeker.known_to else unknown)


def _entry_seen(seeker: "Seeker", seat: Seat | None) -> int:
    """Until it moves, this points at the target."""
    return seeker.entered_by if seeker.flown or seat in seeker.known_to else seeker.facing


class Seeker(Unit):
    kind: Public[Literal["round", "plasma", "drone"]]
    entered_by: Annotated[int, ShownAs(_entry_seen)] = 0
    launcher: Public[str]  # a key of WEAPONS
    launched_at: Public[int]
    turn_mode: Public[int] = 1
    flown: Public[int] = 0
    damage: Public[int] = 0
    het_at: Public[int] = LONG_AGO
    enveloping: Public[bool] = False
    in_nebula: Public[tuple[int, ...]] = ()  # the hexes of its flight that were, counted from its launch
    missed: Public[bool] = False  # in this hex
    known_to: Public[list[Seat]] = Field(default_factory=list)
    target: Annotated[int | None, _by_lab("target", None)] = None
    warhead: Annotated[Exact, _by_lab("warhead", NONE)] = NONE  # a round's, at launch
    drone: Annotated[str, _by_lab("drone", "")] = ""
    drawn_by: Public[int | None] = None  # the scout that has attracted it
    pseudo: Secret[bool] = False
    guide: Secret[int | None] = None
    released: Secret[bool] = False
    decoy: Secret[int | None] = None  # the weasel that it is following


class Weasel(Unit):
    kind: Public[Literal["weasel"]] = "weasel"
    ship: Public[int]
    damage: Public[int] = 0
    destroyed_at: Public[int | None] = None

    @property
    def size_class(self) -> int:
        return 6

    def attracts(self, clock: int) -> bool:
        """Whether it still gives ECM and draws new seekers (J3.2)."""
        return self.destroyed_at is None or clock - self.destroyed_at <= WEASEL_AFTERGLOW


class Mine(Unit):
    """While it is `hidden`, it is among its side's secrets and not the battle's units."""

    kind: Public[Literal["mine"]] = "mine"
    type: Public[MineType] = "T-bomb"
    armed: Public[bool] = False
    layer: Public[int | None] = None  # None if it was there before the battle
    beamed_at: Public[int | None] = None
    locked: Public[tuple[int, ...]] = ()  # the ships that may sweep it
    tried_at: Public[dict[int, int]] = Field(default_factory=dict)  # each one's last roll for that
    fuse: Secret[Fuse] = Fuse()
    passing: Secret[tuple[int, ...]] = ()  # the units that it is letting by
    number: Secret[int | None] = None  # that a scan has to roll


def _once_known(field: str, unknown: object) -> ShownAs:
    """Every shuttle looks like an admin until it acts, or a lab identifies it (J2.15)."""
    return ShownAs(lambda craft, seat: getattr(craft, field) if craft.is_known_to(seat) else unknown)


def _target_seen(craft: "Craft", seat: Seat | None) -> int | None:
    return craft.target if seat in craft.known_to else None


class Craft(Unit):
    """A shuttle or a fighter in flight."""

    kind: Public[Literal["shuttle", "fighter"]]
    ship: Public[int]  # that launched it
    launched_at: Public[int]
    late: Public[bool] = False  # a fighter's type
    packs: Public[bool] = False
    damage: Public[int] = 0
    crippled: Public[bool] = False
    adrift: Public[bool] = False  # an empty pack, or a seeking shuttle that has lost its guidance
    wild: Public[bool] = False
    fired_at: Public[int] = LONG_AGO
    drone_at: Public[int] = LONG_AGO
    het_at: Public[int] = LONG_AGO
    silent_until: Public[int] = 0  # after chaff
    lender: Public[int | None] = None  # of its EW
    lender_at: Public[int] = LONG_AGO
    tries: Public[int] = 0  # of a SWAC's channel, this turn
    revealed: Public[bool] = False  # by what it has done
    known_to: Public[list[Seat]] = Field(default_factory=list)
    role: Annotated[Role, _once_known("role", "admin")] = "admin"
    warhead: Annotated[int, _once_known("warhead", 0)] = 0
    drones: Annotated[int, _once_known("drones", 0)] = 0
    target: Annotated[int | None, ShownAs(_target_seen)] = None  # of a seeking shuttle
    guide: Secret[int | None] = None
    decoy: Secret[int | None] = None
    release: Secret[int] = 0  # the range at which a scatter-pack opens
    chaff: Secret[int] = 0
    landed_at: Secret[int] = LONG_AGO
    sortie: Secret[Sortie] = Field(default_factory=Sortie)

    @property
    def size_class(self) -> int:
        return 6

    @property
    def airframe(self) -> Airframe:
        return airframe(self.role, self.late)

    @property
    def manned(self) -> bool:
        return self.role not in SEEKING

    @property
    def top_speed(self) -> int:
        speed = self.airframe.speed * (2 if self.packs else 1)
        return -(-speed // 2) if self.crippled else speed

    @property
    def ecm(self) -> int:
        """A fighter has 2 of each kind built in (J4.47)."""
        return 2 if self.kind == "fighter" else 0

    @property
    def eccm(self) -> int:
        return self.ecm

    def is_known_to(self, seat: Seat | None) -> bool:
        return self.revealed or self.kind == "fighter" or seat == self.side or seat in self.known_to

    def role_seen_by(self, seat: Seat) -> Role | None:
        return self.role if self.is_known_to(seat) else None

    def to_kill(self, seat: Seat) -> float:
        """The damage that would destroy it, as far as that side can tell."""
        rating = airframe(self.role_seen_by(seat) or "admin", self.late).rating
        return max(1, rating - self.damage) / (2 if self.packs else 1)


class Counter(state.Counter):
    at: Public[Hex]
    damage: Public[int] = 0


class Marker(Unit):
    """A counter, as a target. It is made when it is asked for, and never stored."""

    kind: Public[Literal["marker"]] = "marker"

    @property
    def size_class(self) -> int:
        return 4


class Rock(Unit):
    """An asteroid, or a hex of a field, as a target. It is never stored: its id says where it is."""

    kind: Public[Literal["rock"]] = "rock"
    large: Public[bool]

    @property
    def size_class(self) -> int:
        return 3

    @staticmethod
    def id_at(at: Hex) -> int:
        return -(100 * at.column + at.row)

    @staticmethod
    def place_of(number: int) -> Hex:
        return Hex(*divmod(-number, 100))


# Written out by its own class, which takes half as long as going through the union.
AnyUnit = Annotated[Ship | Mine | Seeker | Weasel | Craft | Counter, Discriminator("kind"), SerializeAsAny()]
KIND_NAMES = [
    name
    for unit in models_in(AnyUnit)
    if unit is not Counter
    for name in get_args(unit.model_fields["kind"].annotation)
]
