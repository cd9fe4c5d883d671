"""A ship's shuttle bay: the types of small craft, those aboard, and the orders that they take."""

from typing import Literal, NamedTuple

from pydantic import Field

from bot.engine.numbers import Exact
from bot.engine.secrecy import Public, Record, Secret
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.hexes import LONG_AGO, Hex

Role = Literal["admin", "suicide", "scatter-pack", "MRS", "SWAC", "fighter", "EW fighter"]
FIGHTERS: tuple[Role, ...] = ("fighter", "EW fighter")
SEEKING: tuple[Role, ...] = ("suicide", "scatter-pack")


class Airframe(NamedTuple):
    speed: int
    rating: int  # the damage that destroys it
    arc: str  # of its phaser-3
    drones: int = 0

    @property
    def crippled_by(self) -> int:
        return -(-2 * self.rating // 3)  # J1.33


AIRFRAMES = {
    "shuttle": Airframe(6, 6, "360"),
    "MRS": Airframe(8, 10, "360", 2),
    "SWAC": Airframe(8, 12, "360"),
    "early fighter": Airframe(8, 8, "FA", 2),
    "late fighter": Airframe(15, 11, "FA", 2),
}


def airframe(role: Role, late: bool) -> Airframe:
    if role not in FIGHTERS:
        return AIRFRAMES.get(role, AIRFRAMES["shuttle"])
    frame = AIRFRAMES["late fighter" if late else "early fighter"]
    return frame._replace(drones=0) if role == "EW fighter" else frame


class Stowed(Record):
    """A craft aboard that is anything but a plain, sound admin shuttle or a weasel."""

    role: Secret[Role] = "admin"
    damage: Secret[int] = 0
    drones: Secret[int] = 0
    wanted: Secret[int] = 0  # the drones that deck crews load it up to
    chaff: Secret[int] = 0
    packs_dropped: Secret[bool] = False
    launched_at: Secret[int] = LONG_AGO
    landed_at: Secret[int] = LONG_AGO
    # A suicide shuttle's arming:
    rate: Secret[Exact] = NONE
    energy: Secret[Exact] = NONE
    turns: Secret[int] = 0

    @property
    def armed(self) -> bool:
        """It sets off a chain reaction, even when part armed (D12.123)."""
        return bool(self.drones or self.energy)


class Sortie(Record):
    """What a manned craft, or a whole squadron, is to do."""

    course: Secret[Literal["attack", "escort", "evade", "go to", "return"]] = "attack"
    about: Secret[int | None] = None  # None is the usual enemy, or its own ship
    goal: Secret[Hex | None] = None
    speed: Secret[int | None] = None  # None is its best
    at_will: Secret[bool] = True
    weapons_free: Secret[bool] = False  # it has been told to fire at will, whatever its ship does
    chaff: Secret[bool] = True
    drop_packs: Secret[bool] = False
    go_wild: Secret[bool] = False
    job: Secret[Literal["lend", "break", "attract", "identify"]] = "lend"  # of a SWAC's channel


class Launch(Record):
    """It is carried out as soon as its conditions are met and the bay is free."""

    role: Secret[Role] = "admin"
    count: Secret[int] = 1
    target: Secret[int | None] = None
    impulse: Secret[int | None] = None
    range: Secret[int | None] = None
    release: Secret[int | None] = None  # a scatter-pack's


class Bay(Record):
    stocked: Public[bool] = False  # what the ship's file and its purchases give it is aboard
    fighters: Public[int] = 0  # that it began with
    fighters_lost: Public[int] = 0
    flotilla: Public[bool] = False  # the PFs and interceptors that it bought have arrived
    tender: Public[int | None] = None  # the ship that bought this one
    # Boxes that this battle has added to its design (hangars) or taken from it (booster packs).
    altered: Public[dict[str, int]] = Field(default_factory=dict)
    mrs: Public[int | None] = None  # the shuttle that lends it EW
    stowed: Secret[list[Stowed]] = Field(default_factory=list)
    hatch_uses: Secret[tuple[int, ...]] = ()  # the clock at each recent one; a dropped mine is among them
    tube_uses: Public[tuple[int, ...]] = ()  # every launch is seen
    reloads_used: Secret[Exact] = NONE  # rack spaces
    missing_fighters: Secret[int] = 0  # lost in earlier battles
    burning: Secret[int] = 0  # chain reactions still to be scored
    lapsed: Secret[int] = 0  # suicide shuttles that this turn's form has not paid for
    # Orders:
    launches: Secret[list[Launch]] = Field(default_factory=list)  # these last for the turn
    scramble: Secret[bool] = True  # fighters and an MRS launch with no order
    patrol: Secret[int] = 0  # fighters that are flying as the ship enters
    squadron: Secret[Sortie | None] = None
    drop_packs: Secret[bool] = False
