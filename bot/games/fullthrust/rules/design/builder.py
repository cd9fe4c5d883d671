"""The Full Thrust Ship Builder's JSON, and how its systems are written in our own notation."""

import math
import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from bot.engine.refusals import Refusal
from bot.engine.text import LONGEST_NAME, clip, fold
from bot.games.fullthrust.model.arcs import ARCS, arcs_text, span
from bot.games.fullthrust.model.design import MOST_MASS, MOST_SYSTEMS, Blueprint, Boxes, Mount, share
from bot.games.fullthrust.rules.notation import read_mounts, write_mount
from bot.games.fullthrust.rules.registry import KINDS, kind_of
from bot.games.fullthrust.rules.systems.carriers import (
    BOAT_POINTS,
    FIGHTER_SURCHARGES,
    MOST_BOAT_ECM,
    SKILLS,
    Hangar,
)
from bot.games.fullthrust.rules.systems.hulls import LAYERS

# The Builder's names, in lower case.
OURS = {
    "ftl": "ftl",
    "firecontrol": "fire control",
    "adfc": "adfc",
    "screen": "screen",
    "shroud": "shroud",
    "hangar": "hangar",
    "magazine": "magazine",
    "bay": "hold",
    "damagecontrol": "repair party",
    "pds": "pds",
    "scattergun": "scattergun",
    "spinalnova": "nova cannon",
    "spinalwave": "wave gun",
    "beam": "beam",
    "needle": "needle beam",
    "kgun": "k-gun",
    "pbl": "plasma bolt",
    "torpedopulse": "pulse torpedo",
    "submunition": "submunition",
    "pulser": "pulser",
    "mkp": "mkp",
    "salvolauncher": "salvo launcher",
    "salvo": "salvo rack",
    "missile": "mt missile",
    "amt": "antimatter missile",
    "rocketpod": "rocket pod",
    "plasmacannon": "plasma cannon",
    "particle": "particle array",
    "fusion": "fusion array",
    "gravitic": "gravitic gun",
    "spinalbeam": "spinal beam",
    "spinalplasma": "spinal plasma",
    "spinalsingularity": "spinal singularity",
    "boardingtorpedolauncher": "boarding torpedo",
    "boardingtorpedomagazine": "boarding magazine",
    "gunboatrack": "gunboat rack",
    "launchtube": "launch tube",
    "suicide": "suicide charge",
    "minelayer": "minelayer",
    "minesweeper": "minesweeper",
    "stealthfield": "stealth field",
    "cloakdevice": "cloaking device",
    "cloakfield": "cloaking field",
    "reflex": "reflex field",
}
OURS |= {
    name: name for name in ("graser", "phaser", "emp", "gatling", "meson", "transporter", "ads", "grapeshot")
}
OURS |= {name: name for name in ("sensors", "ecm", "holofield", "decoy", "turret", "marines", "ortillery")}
MASS_A_PLACE = {"cargo": 1, "passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}
FIGHTER_WORDS = {
    "standard": [],
    "longrange": ["long-range"],
    "lightinterceptor": ["light", "interceptor"],
    "lightattack": ["light", "attack"],
}
BOAT_WORDS = {"pointdefense": "pds", "pulsetorpedo": "torpedo", "plasmabomber": "bomber"}
USUAL_WING = 6  # the Builder's default, which it writes for a full group of any type

Word = Annotated[str, Field(max_length=60)]
Arc = Annotated[Literal[*ARCS], BeforeValidator(lambda arc: str(arc).strip().upper())]  # type: ignore[valid-type]


class _Part(BaseModel):
    """Keys may be in any case. Nulls, and the Builder's `extras` and keys for drawing, are ignored."""

    model_config = ConfigDict(allow_inf_nan=False, str_strip_whitespace=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = {
            (field.alias or name).lower(): field.alias or name for name, field in cls.model_fields.items()
        }
        known = ((keys.get(key.strip().lower()), value) for key, value in data.items())
        return {key: value for key, value in known if key and value is not None}


class _Hull(_Part):
    points: int = Field(ge=1, le=MOST_MASS)
    rows: int = Field(4, ge=3, le=6)
    stealth: Word = "0"
    streamlining: Word = "none"


class _System(_Part):
    name: Word = Field(min_length=1)
    id: str = ""
    rating: int = Field(0, alias="class", ge=1, le=10)
    left_arc: Arc | None = Field(None, alias="leftArc")
    arc: Arc | None = None
    arcs: int = Field(1, alias="numArcs", ge=1, le=6)
    thrust: int | None = Field(None, ge=0, le=20)
    level: int = Field(1, ge=1, le=2)
    capacity: float = Field(0, ge=0, le=100_000)
    ratio: float | None = Field(None, ge=-10_000, le=10_000)
    transfer: int = Field(0, alias="transferMass", ge=0, le=10_000)
    type: Word = ""
    modifier: Word = ""
    range: Word = "undefined"
    advanced: bool = False
    area: bool = False
    is_rack: bool = Field(False, alias="isRack")
    mode: Word = ""
    heavy: bool = False
    intense: bool = Field(False, alias="highIntensity")
    catapult: bool = False
    weapons: list[str] = Field([], max_length=MOST_SYSTEMS)  # the ids of those in a turret

    @model_validator(mode="after")
    def _has_its_figure(self) -> "_System":
        if fold(self.name) == "drive" and self.thrust is None:
            raise ValueError("a drive needs its `thrust`")
        if fold(self.name) in ("beam", "kgun", "pbl") and not self.rating:
            raise ValueError(f"a {fold(self.name)} needs its `class`")
        return self


class _Wing(_Part):
    type: Word = "standard"
    mods: list[Word] = Field([], max_length=8)
    hangar: str = ""
    number: int = Field(USUAL_WING, ge=0, le=10_000)
    skill: Word = "standard"


class _Boat(_Part):
    type: Word = "beam"


class _Squadron(_Part):
    boats: list[_Boat] = Field([], max_length=6)
    mods: list[Word] = Field([], max_length=8)
    protection: Word = ""
    ecm: int = Field(0, ge=0, le=MOST_BOAT_ECM)


Systems = Annotated[list[_System], Field(max_length=MOST_SYSTEMS)]
Layer = Annotated[tuple[Boxes, Boxes], BeforeValidator(lambda old: [old, 0] if isinstance(old, int) else old)]


class BuilderShip(_Part):
    name: str = ""
    type: str = Field("", alias="class")
    mass: int = Field(ge=1, le=MOST_MASS)
    points: int | None = Field(None, ge=0, le=100_000)
    hull: _Hull
    armour: list[Layer] = Field([], max_length=8)
    civilian: bool = False
    flawed: bool = False
    orientation: Word = "alpha"
    systems: Systems = []
    weapons: Systems = []
    ordnance: Systems = []
    fighters: list[_Wing] = Field([], max_length=MOST_SYSTEMS)
    gunboats: list[_Squadron] = Field([], alias="gunboatSquadrons", max_length=MOST_SYSTEMS)


def _spaced(name: str) -> str:
    return clip(re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower(), LONGEST_NAME)


def _kind(system: _System) -> str:
    """Some of the Builder's varieties are kinds of their own here."""
    kind = OURS.get(fold(system.name), "")
    if kind == "mt missile" and system.modifier:
        return "continuum missile"
    if kind == "graser" and system.heavy:
        return "heavy graser"
    return f"area {kind}" if system.area and kind in ("screen", "ecm") else kind


def _traits(system: _System, kind: str) -> list[str]:
    flags = {
        "superior" if kind == "sensors" else "advanced": system.advanced,
        "rack": system.is_rack,
        "catapult": system.catapult,
        "intense": system.intense,
    }
    chosen = [fold(word) for word in (system.range, system.mode, system.type)]
    known = [word for word in chosen if word in KINDS[kind].traits]
    return [word for word, on in flags.items() if on] + fold(system.modifier).split() + known


def _arcs(system: _System, kind: str, rating: int) -> str:
    """As the Builder prices it: a number of arcs that the mount cannot have becomes the next that it can."""
    counts = sorted({len(arcs) for arcs in KINDS[kind].mountings(rating)})
    first = system.left_arc or system.arc
    if kind == "turret":
        first = first or ("F", "FP", "AP")[(system.arcs - 1) // 2]
    count = next((count for count in counts if count >= system.arcs), counts[-1])
    fitting = first and count and span(first, count) in KINDS[kind].mountings(rating)
    return arcs_text(span(first, count)) if first and fitting else ""


def _figure(system: _System, kind: str, ship_mass: int) -> int:
    """Its class, MASS or rounds."""
    if kind == "ftl":
        return system.transfer and share(ship_mass, 10) + system.transfer // 5
    if kind == "hold":
        ratio = system.ratio or MASS_A_PLACE.get(fold(system.type), 1)
        return max(1, math.ceil(round(system.capacity * ratio, 6)))
    if KINDS[kind].most_rounds > 1:
        return int(system.capacity) or 2
    return 0 if kind == "needle beam" and system.rating == 1 else system.rating


def _read(system: _System, ship_mass: int, *more: object) -> tuple[Mount, ...]:
    """Nothing, for what a later Builder has added."""
    if not (kind := _kind(system)):
        return ()
    figure = _figure(system, kind, ship_mass)
    if figure and KINDS[kind].classes and figure not in KINDS[kind].classes:
        return ()
    arcs = _arcs(system, kind, figure or KINDS[kind].usual_class)
    try:
        words = [kind, figure, *_traits(system, kind), arcs, *more]
        return read_mounts(" ".join(map(str, filter(None, words)))) * system.level
    except Refusal:
        return ()


def _fighter_traits(word: str) -> list[str] | None:
    word = fold(word).replace(" ", "")
    return FIGHTER_WORDS.get(word, [word] if word in (*FIGHTER_SURCHARGES, *SKILLS) else None)


def _wing(wing: _Wing, others: list[str]) -> list[object]:
    if not wing.number:
        return ["empty"]
    words = {word: _fighter_traits(word) for word in (wing.type, *wing.mods, wing.skill)}
    others += [_spaced(f"{word} fighters") for word, traits in words.items() if traits is None]
    size = min(wing.number, Hangar.classes[-1]) if wing.number != USUAL_WING else 0
    return [size, *(trait for traits in words.values() for trait in traits or ())]


def _squadron(squadron: _Squadron, others: list[str]) -> tuple[Mount, ...]:
    boats = [BOAT_WORDS.get(fold(boat.type), fold(boat.type)) for boat in squadron.boats]
    others += [_spaced(f"{boat} gunboat") for boat in boats if boat not in BOAT_POINTS]
    extras = [
        word
        for word in map(fold, (squadron.protection, *squadron.mods))
        if word in ("heavy", "screened", "ftl")
    ]
    words = [boat for boat in boats if boat in BOAT_POINTS]
    return (
        read_mounts(" ".join(["gunboats", *words, *dict.fromkeys(extras), *["ecm"] * squadron.ecm]))
        if words
        else ()
    )


def _hull_options(ship: BuilderShip) -> list[str]:
    hull = ship.hull
    options = {
        f"stealth hull {hull.stealth}": hull.stealth != "0",
        f"streamlining {fold(hull.streamlining)}": fold(hull.streamlining) != "none",
        "flawed design": ship.flawed,
    }
    layers = zip(("", *LAYERS), ship.armour, strict=False)
    regenerative = [f"regenerative armour {boxes} {layer}" for layer, (_, boxes) in layers if boxes]
    return [line for line, present in options.items() if present] + regenerative


def mounts_in(ship: BuilderShip, others: list[str]) -> list[Mount]:
    """The names of what is not known are added to `others`."""
    systems = [s for s in ship.systems + ship.weapons + ship.ordnance if fold(s.name) != "drive"]
    turrets = [system for system in systems if _kind(system) == "turret"]
    housing = {held: number for number, turret in enumerate(turrets, 1) for held in turret.weapons if held}
    hangars = [system for system in systems if _kind(system) == "hangar"]
    magazines = any(_kind(system) == "magazine" for system in systems)
    wings, mounts = list(ship.fighters), list[Mount]()
    for system in systems:
        kind, more = _kind(system), list[object]()
        if kind == "hangar":
            free = (w for w in wings if not w.hangar or all(w.hangar != each.id for each in hangars))
            wing = next((w for w in wings if w.hangar and w.hangar == system.id), None) or next(free, None)
            wings = [other for other in wings if other is not wing]
            more = _wing(wing, others) if wing else ["empty"]
        elif kind == "turret":
            more = [next(number for number, turret in enumerate(turrets, 1) if turret is system)]
        elif system.id in housing:
            more = [f"in turret {housing[system.id]}"]
        found = () if kind == "salvo launcher" and not magazines else _read(system, ship.mass, *more)
        mounts += found
        others += [] if found else [_spaced(f"{system.modifier} {system.name} {system.rating or ''}".strip())]
    others += ["fighters with no hangar"] if wings else []
    mounts += [mount for squadron in ship.gunboats for mount in _squadron(squadron, others)]
    for line in _hull_options(ship):
        try:
            mounts += read_mounts(line)
        except Refusal:
            others.append(clip(line, LONGEST_NAME))
    return mounts


_NAMED = re.compile(r"((?:(?:advanced|area|rack|er|twostage|short|long) )*)([a-z ]+?)(?: ([1-9]))?")


def named_mount(name: str, ship_mass: int) -> Mount | None:
    """From the name that release 0.1.0 gave it. That kept no arcs, so it has the usual ones."""
    if name in ("stealth hull", "streamlining", "flawed design"):
        return read_mounts(name)[0]
    if not (parts := _NAMED.fullmatch(name)) or name == "turret":  # nor did it keep what a turret housed
        return None
    flags = parts[1].split()
    fields = {"name": parts[2].replace(" ", ""), "class": parts[3], "isRack": "rack" in flags}
    fields |= {"advanced": "advanced" in flags, "area": "area" in flags}
    fields["modifier"] = " ".join(flag for flag in flags if flag not in ("advanced", "area", "rack"))
    if fields["name"] in ("drive", "beam", "kgun", "pbl") and not parts[3]:
        return None
    found = _read(_System.model_validate(fields), ship_mass, "empty" if parts[2] == "hangar" else "")
    return found[0] if found else None


def retype_fighters(name: str, mounts: Sequence[Mount]) -> tuple[int, Mount] | None:
    """For such a name as `graser fighters`: the first hangar that it could have meant, and what that becomes."""
    word, _, noun = name.rpartition(" ")
    traits = _fighter_traits(word) if noun in ("fighters", "pilots") else None
    for index, mount in enumerate(mounts if traits else ()):
        if mount.kind == "hangar" and not {"empty", *(traits or ())} & set(mount.traits):
            new = read_mounts(" ".join([write_mount(mount), *(traits or ())]))[0]
            if sum(trait in kind_of(new).one_of for trait in new.traits) <= 1:
                return index, new
    return None


def fit_named(blueprint: Blueprint, fitted: Sequence[Mount]) -> tuple[list[Mount], list[str]]:
    """A design's mounts with those that it only names, and the names that are left."""
    mounts, others = list(fitted), []
    for name in blueprint.others:
        if mount := named_mount(name, blueprint.mass):
            mounts.append(mount)
        elif retyped := retype_fighters(name, mounts):
            mounts[retyped[0]] = retyped[1]
        else:
            others.append(name)
    return mounts, others
