"""A ship design, and values in ship and scenario files as people write them (docs/star-fleet-files.md)."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from bot.engine.files import FileModel, Name, field_name
from bot.engine.numbers import read_amount
from bot.engine.refusals import Refusal
from bot.engine.text import fold
from bot.games.starfleet.model.accelerator import Crew
from bot.games.starfleet.model.hexes import Hex, read_hex


def written(read: Callable[[str], Any]) -> BeforeValidator:
    """Read text or a number with `read`, whose refusal becomes the field's error."""

    read = lru_cache(256)(read)  # a design is read again whenever its battle is loaded

    def validate(value: Any) -> Any:
        try:
            return read(str(value)) if isinstance(value, str | int | float) else value
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    return BeforeValidator(validate)


def _amount(value: Any) -> Any:
    if not isinstance(value, str | int | float | Fraction):
        raise ValueError('give a number such as 1, 0.5 or "2/3"')
    return value


def _aegis(text: str) -> str | None:
    return {"true": "full", "yes": "full", "false": None, "no": None, "none": None}.get(
        fold(text), fold(text)
    )


LOWER = written(fold)
UPPER = written(lambda text: fold(text).upper().replace(" ", ""))

Place = Annotated[Hex, written(read_hex)]
Amount = Annotated[Fraction, written(lambda text: read_amount(text, "a number")), BeforeValidator(_amount)]
Year = Annotated[int, Field(ge=1, le=999), written(lambda text: fold(text).removeprefix("y"))]


GAME = "starfleet"
MOST_WEAPONS = 60
MOST_OTHER_BOXES = 12  # kinds that we do not know

# Each kind of box, with the repair points that it costs (D9.7). None cannot be repaired.
BOXES = {
    "left_warp": 10,
    "centre_warp": 10,
    "right_warp": 10,
    "impulse": 5,
    "apr": 4,
    "awr": 6,
    "battery": 2,
    "bridge": 6,
    "flag_bridge": 6,
    "emergency_bridge": 6,
    "aux_control": 6,
    "security": 6,  # a Klingon's stations, which take flag hits (G6.12)
    "lab": 5,
    "science_module": 5,
    "module_weapon": None,  # SG_.472
    "special_sensor": 15,
    "cloak": None,
    "transporter": 3,
    "tractor": 3,
    "shuttle": 2,
    "probe": 3,
    "repair": 6,
    "forward_hull": 1,
    "centre_hull": 1,
    "aft_hull": 1,
    "cargo": 1,
    "armour": None,
    "excess": None,
}
# Rows of ratings. The last box of each is never lost.
TRACKS = {"sensor": 10, "scanner": 10, "damage_control": None}
WARP = ("left_warp", "centre_warp", "right_warp")
CONTROL = ("bridge", "flag_bridge", "emergency_bridge", "aux_control")

Refit = Literal["none", "overload", "overheat"]
Count = Annotated[int, Field(ge=0, le=200)]
Ratings = Annotated[tuple[Annotated[int, Field(ge=0, le=9)], ...], Field(min_length=1, max_length=20)]
Boxes = Annotated[dict[str, Count], Field(max_length=len(BOXES) + MOST_OTHER_BOXES)]


def box_key(typed: str) -> str:
    return field_name(typed).replace("center", "centre").replace("armor", "armour")


def box_name(key: str) -> str:
    return key.upper() if key in ("apr", "awr") else key.replace("_", " ")


BoxKey = Annotated[str, Field(max_length=40), written(box_key)]


class Battery(FileModel):
    """Weapons of one type that share an arc."""

    type: str = Field(max_length=40)
    arc: str = Field("", max_length=40, coerce_numbers_to_str=True)
    count: int = Field(1, ge=1, le=20)


class ShipDesign(FileModel):
    TRUE_IS_ONE = ("uim",)

    name: Name
    role: str = Field("", max_length=60)
    bpv: int = Field(ge=1, le=5000)
    year: Year = 1  # in service from
    empire: Annotated[str, Field(max_length=40), LOWER] = ""
    hull: Annotated[Literal["ship", "asteroid", "base", "ground base", "pf", "interceptor"], LOWER] = "ship"
    size_class: int = Field(ge=1, le=5)
    move_cost: Amount = Fraction(1)
    turn_mode: Annotated[Literal["AA", "A", "B", "C", "D", "E", "F"], UPPER] = "D"
    breakdown: int = Field(5, ge=1, le=6)
    nimble: bool = False
    freighter: bool = False
    explosion: int = Field(10, ge=0, le=200)
    shields: tuple[Count, ...] = Field(min_length=6, max_length=6)
    sensor: Ratings = (6, 6, 5, 3, 1, 0)
    scanner: Ratings = (0, 0, 1, 3, 5, 9)
    damage_control: Ratings = (4, 4, 2, 2, 2, 0)
    boxes: Boxes
    options: Boxes = Field(default_factory=dict)  # an asteroid ship's option boxes (RJD1.1D1)
    weapons: tuple[Battery, ...] = Field((), max_length=MOST_WEAPONS)
    fighters: int = Field(0, ge=0, le=48)  # each in one of its shuttle boxes
    bays: int = Field(1, ge=1, le=12)  # each end of a tunnel deck counts as one
    launch_tubes: int = Field(0, ge=0, le=24)
    balcony: bool = False
    crew: Annotated[Crew, LOWER] = "normal"
    marines: int | None = Field(None, ge=0, le=60)  # boarding parties; by default, from its size class
    crew_units: int | None = Field(None, ge=1, le=500)
    minesweeper: bool = False
    legendary_weapons_officer: bool = False
    refit: Annotated[Refit, LOWER] | None = None  # of its Accelerators; by default the year's best
    centreline_mounts: int = Field(0, ge=0, le=10)  # an Orion's forward centreline option mounts
    stealth: int = Field(0, ge=0, le=6)  # an Orion's free ECM
    uim: int = Field(0, ge=0, le=10)
    derfacs: bool | None = None  # by default, as its disruptors and the year allow
    cloak: int | None = Field(None, ge=1, le=99)  # its cost in energy
    aegis: Annotated[Literal["limited", "full"] | None, written(_aegis)] = None
    shock_rating: int | None = Field(None, ge=0, le=200)

    @property
    def is_base(self) -> bool:
        return self.hull in ("base", "ground base")

    @property
    def is_gunboat(self) -> bool:
        return self.hull in ("pf", "interceptor")

    @property
    def is_asteroid(self) -> bool:
        return self.hull == "asteroid"

    @property
    def other_boxes(self) -> list[str]:
        """Kinds that we do not know. They take cargo hits, and do nothing else."""
        return [box for box in self.boxes if box not in BOXES]

    def track(self, name: str) -> tuple[int, ...]:
        ratings: tuple[int, ...] = getattr(self, name)
        return ratings

    def count(self, box: str) -> int:
        """How many can be lost."""
        if box in TRACKS:
            return len(self.track(box)) - 1
        return self.boxes.get(box, 0) + self.options.get(box, 0)
