"""A scenario file (docs/star-fleet-files.md)."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from bot.engine import scenarios
from bot.engine.files import FileModel, Name, shipped
from bot.engine.text import find, fold
from bot.games.starfleet.model import design
from bot.games.starfleet.model.design import LOWER, UPPER, BoxKey, Place, ShipDesign, Year, written
from bot.games.starfleet.model.equipment.devices import LONGEST_WEB, STRONGEST_WEB
from bot.games.starfleet.model.equipment.mines import ALL_SIZES, MOST_PASSES, MineType
from bot.games.starfleet.model.hexes import Hex, line
from bot.games.starfleet.model.settings import Setting, fields_of

MOST_IN_FORCE = 40
MOST_MINES = 100  # for each side
LARGEST_MAP = 99
FAR = 999  # hexes: where a region that runs off the map ends
FIELD_RADIUS = 2  # P3.1
BASIC_WAVE = 20  # SG_.451, SG_.452

Edge = Literal["top", "bottom", "left", "right"]
Size = Annotated[Literal["standard", "small", "large"], LOWER]
Places = Annotated[tuple[Place, ...], Field(max_length=60)]


class Options(scenarios.Options):
    MENUS = {
        "points": ("Points", (100, 125, 150, 175, 200, 250, 300, 350, 400, 500, 600, 750, 1000)),
        "terrain": ("Terrain", get_args(Setting)),
        "map": ("Map", ("fixed", "floating", "barrier")),
        "year": ("Year", (150, 160, 165, 168, 170, 172, 175, 180, 185)),
        "intelligence": ("Hidden sheets", (False, True)),
    }

    year: Year = Field(172, description="Sets the ships, refits and drone speeds that are available")
    turn_limit: int = Field(10, ge=0, le=99, description="The last turn; 0 for none")
    battle: Size = Field("standard", description="Misfire: standard, small (SG_.63) or large (SG_.62)")
    wave: int = Field(BASIC_WAVE, ge=1, le=200, description="Misfire: a wave's basic strength (SG_.61)")
    decay: bool = Field(True, description="Misfire: waves weaken as they spread")
    attacker_points: int | None = Field(None, ge=1, le=9999, description="The attackers' BPV (SG_.71)")
    defender_points: int | None = Field(None, ge=1, le=9999, description="The defending ships' BPV (SG_.72)")
    arrival: int | None = Field(None, ge=1, le=20, description="The turn of the reinforcements (SG_.73)")
    ew_fighters: bool = Field(True, description="A squadron of 8 or more has an EW fighter (SG_.422)")
    prime_teams: bool = Field(False, description="Each side has a Prime Team, at no cost (SG_.433)")
    points: int | None = Field(None, ge=1, le=9999, description="The BPV of each force of ships")
    terrain: Annotated[Setting, written(lambda text: fold(text).replace("-", " ").replace("_", " "))] = Field(
        "none", description="Added to the scenario's own"
    )
    map: Annotated[Literal["fixed", "floating", "barrier"], LOWER] = Field(
        "fixed", description="Its edges: ships leave by them, never reach them, or are stopped by them"
    )
    intelligence: bool = Field(
        False, description="Enemy sheets are seen only by tactical intelligence (D17.0)"
    )


class Map(FileModel):
    columns: int = Field(42, ge=10, le=LARGEST_MAP)
    rows: int = Field(30, ge=10, le=LARGEST_MAP)

    def edge_crossed(self, at: Hex) -> Edge | None:
        if not 1 <= at.row <= self.rows:
            return "top" if at.row < 1 else "bottom"
        if not 1 <= at.column <= self.columns:
            return "left" if at.column < 1 else "right"
        return None

    def from_edge(self, at: Hex) -> int:
        return min(at.column - 1, at.row - 1, self.columns - at.column, self.rows - at.row)

    def nearest(self, at: Hex) -> Hex:
        return Hex(max(1, min(at.column, self.columns)), max(1, min(at.row, self.rows)))


class LaidWeb(FileModel):
    """A line between two hexes, or a ring round one."""

    at: Place
    to: Place | None = None
    radius: int = Field(0, ge=0, le=LONGEST_WEB // 6)
    strength: int = Field(ge=0, le=STRONGEST_WEB)

    @property
    def hexes(self) -> tuple[Hex, ...]:
        return line(self.at, self.to) if self.to else tuple(self.at.ring(self.radius))

    @model_validator(mode="after")
    def _is_a_web(self) -> Self:
        if self.to and self.radius:
            raise ValueError("give `to` for a line or `radius` for a ring, and not both")
        if len(self.hexes) > LONGEST_WEB:
            raise ValueError(f"a web has at most {LONGEST_WEB} hexes")
        return self


class Zone(FileModel):
    """The hexes round one, those between two corners, a strip along an edge or, with nothing given, all."""

    at: Place | None = None
    radius: int = Field(0, ge=0, le=LARGEST_MAP)
    to: Place | None = None
    edge: Annotated[Edge, LOWER] | None = None
    depth: int = Field(0, ge=0, le=LARGEST_MAP)

    @model_validator(mode="after")
    def _is_one_shape(self) -> Self:
        given = {name for name, value in self if value}
        if given not in (set(), {"at"}, {"at", "radius"}, {"at", "to"}, {"edge", "depth"}):
            raise ValueError("give `at` and `radius`, or the corners `at` and `to`, or `edge` and `depth`")
        return self

    def on(self, size: Map) -> "Zone":
        """A strip becomes the corners of one."""
        if not self.edge:
            return self
        first = {
            "bottom": Hex(-FAR, size.rows + 1 - self.depth),
            "right": Hex(size.columns + 1 - self.depth, -FAR),
        }
        last = {"top": Hex(FAR, self.depth), "left": Hex(self.depth, FAR)}
        return Zone(at=first.get(self.edge, Hex(-FAR, -FAR)), to=last.get(self.edge, Hex(FAR, FAR)))

    def covers(self, at: Hex) -> bool:
        if not self.at or not self.to:
            return not self.at or self.at.range_to(at) <= self.radius
        return all(min(ends) <= each <= max(ends) for each, *ends in zip(at, self.at, self.to, strict=True))


def covers(zones: Iterable[Zone], at: Hex) -> bool:
    return any(zone.covers(at) for zone in zones)


def _zones(value: Any) -> Any:
    """`true` or "all" is the whole map, a hex is itself, and one region needs no list."""
    if isinstance(value, bool) or (isinstance(value, str) and fold(value) in ("all", "everywhere", "yes")):
        return [{}] if value else []
    listed = value if isinstance(value, list | tuple) else [value]
    return [{"at": each} if isinstance(each, str) else each for each in listed]


Zones = Annotated[tuple[Zone, ...], Field(max_length=12), BeforeValidator(_zones)]
ZONED = ("nebula", "dust", "intense_dust", "heat", "radiation")


class Ring(FileModel):
    at: Place
    radius: int = Field(ge=1, le=20)  # of its inner edge
    width: int = Field(1, ge=1, le=5)


class Terrain(FileModel):
    black_hole: Place | None = None
    unstable: bool = False  # the hole raises gravity waves (SG_.45)
    large_asteroids: Places = ()
    asteroid_fields: Places = ()
    planets: Places = ()
    atmosphere: Places = ()
    rings: tuple[Ring, ...] = Field((), max_length=4)
    pulsar: Place | None = None
    nebula: Zones = ()
    dust: Zones = ()
    intense_dust: Zones = ()
    heat: Zones = ()
    radiation: Zones = ()
    barrier: bool = False
    webs: tuple[LaidWeb, ...] = Field((), max_length=6)

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The fields that have anything in them."""
        return frozenset(name for name in type(self).model_fields if getattr(self, name))

    @cached_property
    def asteroid_hexes(self) -> frozenset[Hex]:
        return frozenset(at for centre in self.asteroid_fields for at in centre.within(FIELD_RADIUS))

    @cached_property
    def ring_hexes(self) -> frozenset[Hex]:
        return frozenset(
            at for ring in self.rings for out in range(ring.width) for at in ring.at.ring(ring.radius + out)
        )

    @cached_property
    def rocky_hexes(self) -> frozenset[Hex]:
        return self.asteroid_hexes | self.ring_hexes

    @property
    def bodies(self) -> tuple[Hex, ...]:
        """What a seeker steers round."""
        return (*self.planets, self.pulsar) if self.pulsar else self.planets

    @property
    def fatal(self) -> tuple[Hex, ...]:
        """Where nothing can be, at any speed."""
        return (*self.bodies, self.black_hole) if self.black_hole else self.bodies


@cache
def _stock() -> dict[str, ShipDesign]:
    ships = (ship for _, fleet in shipped("ships", design.GAME) for ship in fleet["ships"])
    return {each.name: each for each in map(ShipDesign.model_validate, ships)}


class ReadyMade(FileModel):
    design: Annotated[str, written(lambda name: find(name, _stock(), "design").name)]
    name: Name | None = None
    # What it has bought, as far as the year and the budget allow.
    buy: dict[Annotated[str, Field(max_length=40)], Annotated[int, Field(ge=0, le=99)]] = Field(
        default_factory=dict, max_length=20
    )
    rotation: int = Field(default=0, ge=-4, le=4)  # a base's sixths a turn, clockwise (C3.7)


class Force(FileModel):
    """Ships of one side that enter together, under one budget."""

    name: Name = "Fleet"
    battles: tuple[Size, ...] = Field(("standard", "small", "large"), max_length=3)
    turn: int = Field(1, ge=1, le=20)
    at: Place
    to: Place | None = None  # with `at`, the ends of a line of entry hexes
    facings: tuple[Annotated[Literal["A", "B", "C", "D", "E", "F"], UPPER], ...] = Field(
        ("A", "B", "C", "D", "E", "F"), min_length=1, max_length=6
    )
    speed: Annotated[int, Field(ge=0, le=31), written(lambda text: 31 if fold(text) == "max" else text)] = 0
    weapon_status: int = Field(2, ge=0, le=3)
    base: bool = False
    objective: bool = False  # the other sides win by destroying it
    hidden: bool = False  # its asteroid ships pose as large asteroids
    destroyed: tuple[BoxKey, ...] = Field((), max_length=len(design.BOXES))
    budget: int | None = Field(None, ge=1, le=9999)
    most_ships: int = Field(MOST_IN_FORCE, ge=1, le=MOST_IN_FORCE)
    largest_size_class: int = Field(1, ge=1, le=5)
    most_size_class_3: int = Field(MOST_IN_FORCE, ge=0, le=MOST_IN_FORCE)
    option_percent: int = Field(20, ge=0, le=100)
    buys_late: bool = False  # mines and marines, with the first energy form: for a battle that has no lobby
    ships: tuple[ReadyMade, ...] = Field((), max_length=MOST_IN_FORCE)

    @property
    def entry_hexes(self) -> tuple[Hex, ...]:
        if self.to and self.to.row == self.at.row:
            ends = sorted((self.at.column, self.to.column))
            return tuple(Hex(column, self.at.row) for column in range(ends[0], ends[1] + 1))
        return line(self.at, self.to or self.at)


_MINE_TYPES = {name: name for name in get_args(MineType)}


class LaidMine(FileModel):
    """It is armed and hidden from the start."""

    at: Place
    type: Annotated[MineType, written(lambda name: find(name, _MINE_TYPES, "mine"))] = "T-bomb"
    dummy: bool = False
    sizes: tuple[Annotated[int, Field(ge=1, le=7)], ...] = Field(ALL_SIZES, min_length=1, max_length=7)
    passes: int = Field(0, ge=0, le=MOST_PASSES)


class ScenarioSide(scenarios.ScenarioSide):
    mines: tuple[LaidMine, ...] = Field((), max_length=MOST_MINES)
    exits: tuple[Annotated[Edge, LOWER], ...] = Field(("top", "bottom", "left", "right"), max_length=4)
    forces: tuple[Force, ...] = Field(min_length=1, max_length=8)


class Scenario(scenarios.Scenario):
    sides: tuple[ScenarioSide, ...] = Field(min_length=2, max_length=6)
    options: Options = Options()
    map: Map = Map()
    terrain: Terrain = Terrain()
    edges_only: bool = False  # nobody disengages by acceleration or separation

    @property
    def ground(self) -> Terrain:
        """Its terrain, with what the options add."""
        added = Terrain.model_validate(fields_of(self.options.terrain, self.map.columns, self.map.rows))
        fields = {name: getattr(self.terrain, name) for name in Terrain.model_fields}
        for name in added.kinds:
            more = getattr(added, name)
            fields[name] = more if isinstance(more, Hex) else (*fields[name], *more)
        fields |= {name: tuple(zone.on(self.map) for zone in fields[name]) for name in ZONED}
        return Terrain(**fields | {"barrier": self.terrain.barrier or self.options.map == "barrier"})

    @model_validator(mode="after")
    def _terrain_fits(self) -> Self:
        terrain = self.terrain
        self._check_on_map("terrain.black_hole", terrain.black_hole)
        for field in ("large_asteroids", "asteroid_fields", "planets", "atmosphere"):
            self._check_on_map(f"terrain.{field}", *getattr(terrain, field))
        self._check_on_map("terrain.webs", *(at for web in terrain.webs for at in web.hexes))
        self._check_on_map("terrain.pulsar", terrain.pulsar)
        self._check_on_map("terrain.rings", *(ring.at for ring in terrain.rings))
        for field in ZONED:
            self._check_on_map(
                f"terrain.{field}", *(at for z in getattr(terrain, field) for at in (z.at, z.to))
            )
        if terrain.barrier and self.options.map == "floating":
            raise ValueError("a map with a `terrain.barrier` cannot be floating")
        if terrain.unstable and not terrain.black_hole:
            raise ValueError("`terrain.unstable` needs a `terrain.black_hole`")
        return self

    @model_validator(mode="after")
    def _forces_fit(self) -> Self:
        for number, side in enumerate(self.sides, 1):
            if not any(self.options.battle in force.battles for force in side.forces):
                raise ValueError(f"`sides[{number}].forces` has none for a {self.options.battle} `battle`")
            self._check_on_map(f"sides[{number}].mines", *(mine.at for mine in side.mines))
            for place, force in enumerate(side.forces, 1):
                self._check_force(f"sides[{number}].forces[{place}]", force)
        if sum(any(force.objective for force in side.forces) for side in self.sides) > 1:
            raise ValueError("only one side's `forces` can be the `objective`")
        return self

    def _check_force(self, path: str, force: Force) -> None:
        self._check_on_map(f"{path}.at", force.at)
        self._check_on_map(f"{path}.to", force.to)
        self._check_on_map(f"{path}.to", *force.entry_hexes)
        if fatal := {*self.ground.fatal} & {*force.entry_hexes}:
            raise ValueError(f"`{path}.at`: hex {fatal.pop()} holds a planet, a pulsar or the black hole")
        if force.hidden and not self.terrain.large_asteroids:
            raise ValueError(f"`{path}.hidden` needs `terrain.large_asteroids` to hide among")
        if unknown := [box for box in force.destroyed if box not in design.BOXES]:
            raise ValueError(f"`{path}.destroyed`: item {force.destroyed.index(unknown[0]) + 1} is no box")
        for number, ship in enumerate(force.ships, 1):
            if _stock()[ship.design].is_base != force.base:
                raise ValueError(f"`{path}.ships[{number}]`: bases, and only bases, go in a `base` force")

    def _check_on_map(self, path: str, *places: Hex | None) -> None:
        for place in places:
            if place and self.map.edge_crossed(place):
                raise ValueError(f"`{path}`: hex {place} is off the {self.map.columns} x {self.map.rows} map")
