"""Ship designs, and the files that hold them."""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field, model_validator

from bot.engine.designs import Design, Fleet, shipped_designs
from bot.engine.files import MOST_SHIPS, FileModel, Name, field_name, name_in, validated
from bot.engine.refusals import Refusal, Unreadable
from bot.engine.text import clip, escape, find, fold, listing, quote
from bot.games.acta.model.house import AnyCase, WeaponType

T = TypeVar("T")

# The centre and the width of each arc, in degrees off the bow.
ARCS = {
    "F": (0, 90), "S": (90, 90), "A": (180, 90), "P": (270, 90),
    "FH": (0, 180), "SH": (90, 180), "AH": (180, 180), "PH": (270, 180),
    "T": (0, 360),
}  # fmt: skip

Trait = Literal[
    "agile", "fast", "slow", "immobile", "cloak", "front shields",
    "anti-drone", "command", "stealth", "tractor beam", "transporter", "labs", "probe",
]  # fmt: skip
SCORED_TRAITS = ("anti-drone", "command", "stealth", "tractor beam", "transporter", "labs", "probe")
IDLE_TRAITS = ("labs", "probe")
_TRAITS: dict[str, Trait] = {trait.replace("-", " "): trait for trait in get_args(Trait)}
_TYPES: dict[str, WeaponType] = {kind.replace("-", " "): kind for kind in get_args(WeaponType)}
_TYPES.pop("shuttle")  # launched by a special action, never mounted


def _named(typed: str, among: Mapping[str, T], what: str) -> T:
    try:
        return find(re.sub(r"[-_]|(?<=[a-z])(?=\d)", " ", fold(typed)), among, what)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _weapon_type(typed: Any) -> Any:
    if not isinstance(typed, str) or typed in get_args(WeaponType)[:-1]:
        return typed
    return _named(re.sub(r"s?( torpedo(es)?)?$", "", fold(typed)), _TYPES, "weapon")


def _arcs(typed: Any) -> Any:
    if not isinstance(typed, str) or typed in ARCS:
        return typed
    arcs = dict.fromkeys(re.findall(r"[^\s,+/]+", typed.upper()))
    if not arcs or not arcs.keys() <= ARCS.keys():
        raise ValueError(f"{quote(typed)} is not an arc. Choose from {listing(ARCS)}")
    return "+".join(arcs)


def _traits(typed: Any) -> Any:
    """`["Agile", "Anti-Drone 1"]`, or the same in one string, as a table of scores."""
    words = re.split("[,;]", typed) if isinstance(typed, str) else typed
    if not isinstance(words, list):
        return typed
    traits = {}
    for word in filter(None, (fold(str(word)) for word in words)):
        score = re.search(r"\+?(\d{1,6})\+?$", clip(word, 60))
        trait = _named(word[: score.start()] if score else word, _TRAITS, "trait")
        if (trait in SCORED_TRAITS) != bool(score):
            raise ValueError(f"{trait.title()} {'takes no score' if score else 'needs a score, such as 2'}")
        if trait in traits:
            raise ValueError(f"{trait.title()} is listed twice")
        traits[trait] = int(score[1]) if score else 1
    return traits


class Mount(FileModel):
    """One weapon system."""

    type: Annotated[WeaponType, BeforeValidator(_weapon_type)]
    dice: int = Field(1, ge=1, le=20)
    arc: Annotated[str, BeforeValidator(_arcs)] = "T"
    range: int | None = Field(None, ge=1, le=120)


class ShipDesign(FileModel):
    name: Name
    kind: Annotated[Literal["warship", "dreadnought", "civilian"], AnyCase] = "warship"
    points: int = Field(ge=1, le=2000)
    fleet: Name = "Independent"
    initiative: int = Field(0, ge=-5, le=5)
    cheapest: bool = True  # of the warships in its fleet list
    turn: int = Field(ge=1, le=16)
    shields: int = Field(ge=0, le=200)
    damage: int = Field(ge=1, le=500)
    crippled: int | None = Field(None, ge=0)
    marines: int = Field(0, ge=0, le=50)
    shuttles: int = Field(0, ge=0, le=20)
    traits: Annotated[dict[Trait, Annotated[int, Field(ge=1, le=20)]], BeforeValidator(_traits)] = Field({})
    weapons: tuple[Mount, ...] = Field((), max_length=20)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.crippled or 0) >= self.damage:
            raise ValueError("`crippled` must be less than `damage`")
        if sum(trait in self.traits for trait in ("fast", "slow", "immobile")) > 1:
            raise ValueError("`traits` may hold only one of Fast, Slow and Immobile")
        return self

    @property
    def crippled_at(self) -> int:
        """A third of its Damage, rounded up, unless the design says."""
        return min(math.ceil(self.damage / 3), self.damage - 1) if self.crippled is None else self.crippled

    @property
    def civilian(self) -> bool:
        return self.kind == "civilian"

    def labelled(self) -> Design:
        idle = [trait.title() for trait in self.traits if trait in IDLE_TRAITS]
        return Design(
            game="acta",
            name=self.name,
            points=self.points,
            summary=f"{self.kind.title()}, Shields {self.shields}, Damage {self.damage}/{self.crippled_at}, "
            f"{self.points} points",
            caveats=(f"{listing(idle)}: no effect in Convoy Attack!",) if idle else (),
            data=self.model_dump(mode="json", exclude_defaults=True),
        )


def trait_text(trait: Trait, score: int) -> str:
    return f"{trait.title()} {score}" if trait in SCORED_TRAITS else trait.title()


class _FleetList(FileModel):
    game: str = "acta"
    fleet: Name = "Independent"
    initiative: int = Field(0, ge=-5, le=5)
    ships: list[dict[str, Any]] = Field(min_length=1, max_length=MOST_SHIPS)


def _read_ship(entry: dict[str, Any], shared: dict[str, Any], place: int) -> ShipDesign:
    fields = shared | {field_name(key): value for key, value in entry.items()}
    fields.pop("game", None)
    if isinstance(damage := fields.get("damage"), str) and "/" in damage:  # as printed: "20/7"
        fields["damage"], fields["crippled"] = damage.split("/", 1)
    return validated(ShipDesign, fields, escape(name_in(fields, f"Ship {place}")))


def read_fleet_list(document: Any) -> Fleet:
    """A fleet list with `[[ships]]`, or a single ship."""
    if not isinstance(document, dict):
        raise Unreadable('A ship file needs `game = "acta"` and a `[[ships]]` table for each ship.')
    listed = any(field_name(key) == "ships" for key in document)
    file = validated(_FleetList, document if listed else {"ships": [document]}, "Ship file")
    shared = {"fleet": file.fleet, "initiative": file.initiative}
    ships = [_read_ship(entry, shared, place) for place, entry in enumerate(file.ships, 1)]
    least = min((ship.points for ship in ships if not ship.civilian), default=0)
    dearer = {"cheapest": False}
    ships = [s if s.civilian or s.points == least else s.model_copy(update=dearer) for s in ships]
    return Fleet(ships[0].fleet, [ship.labelled() for ship in ships])


def unlabelled(design: Design) -> ShipDesign:
    if design.game != "acta":
        raise Refusal(f"{escape(design.name)} belongs to another game. Choose a ship of A Call to Arms.")
    return validated(ShipDesign, design.data, escape(design.name))


@cache
def stock_designs() -> dict[str, ShipDesign]:
    designs = shipped_designs("acta", lambda document: [read_fleet_list(document)])
    return {name: unlabelled(design) for name, design in designs.items()}


def stock_name(typed: str) -> str:
    return _named(typed, stock_designs(), "design").name
