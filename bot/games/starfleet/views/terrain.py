"""Terrain on the map, in reports, in the status and in the forecast."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from bot.engine.battles.state import SHIP
from bot.engine.events import Event, Seat, detail, notable, working
from bot.engine.orders.forecast import Forecast
from bot.engine.pictures import Circle, Hexes, Ink, Polygon, Token
from bot.engine.plane import Point
from bot.engine.text import counted, listing
from bot.games.starfleet.model.hexes import FACINGS, Hex
from bot.games.starfleet.model.scenario import Zone, covers
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.terrain import barrier, floating, nebula, pulsar, zones
from bot.games.starfleet.rules.terrain.black_hole import NO_RETURN, PULLS, WAVE_ZONE
from bot.games.starfleet.rules.terrain.waves import strength_of
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.reports import worded

Area = Hexes | Polygon | Circle

_ZONES: dict[str, tuple[str, Ink]] = {
    "nebula": ("Nebula", "void"),
    "dust": ("Dust", "dust"),
    "intense_dust": ("Intense dust", "dust"),
    "heat": ("Heat", "hazard"),
    "radiation": ("Radiation", "plasma"),
}
_MOST_DRIFTS = 8


def areas(battle: Battle) -> Iterator[Area]:
    for kind, draw in _DRAWN.items():
        if kind in battle.terrain.kinds:
            yield from draw(battle)


def everywhere(battle: Battle) -> list[str]:
    """What covers the whole map, and so has no edge to put a label on."""
    return [
        label.lower()
        for kind, (label, _) in _ZONES.items()
        if any(not z.at for z in getattr(battle.terrain, kind))
    ]


def _hexagon(centre: Hex, radius: float) -> tuple[Point, ...]:
    return tuple(centre.centre.step(60 * corner, radius) for corner in range(6))


def _box(battle: Battle, *corners: Hex) -> tuple[Point, ...]:
    """Round the hexes between two corners, as far as they are on the map."""
    near = [battle.map.nearest(at) for at in corners]
    xs = [at.centre.x for at in near]
    ys = [Hex(column, at.row).centre.y for at in near for column in (1, 2)]
    left, right, low, high = min(xs) - 0.45, max(xs) + 0.45, min(ys) - 0.25, max(ys) + 0.25
    return Point(left, low), Point(right, low), Point(right, high), Point(left, high)


def _whole_map(battle: Battle) -> tuple[Point, ...]:
    return _box(battle, Hex(1, 1), Hex(battle.map.columns, battle.map.rows))


def _zones(kind: str, battle: Battle) -> Iterator[Area]:
    label, ink = _ZONES[kind]
    for zone in getattr(battle.terrain, kind):
        if not zone.at:
            corners = _whole_map(battle)
        else:
            corners = _box(battle, zone.at, zone.to) if zone.to else _hexagon(zone.at, zone.radius + 0.5)
        yield Polygon(corners=corners, ink=ink, label=label, fixed=True)


def _hexes(battle: Battle, hexes: Iterable[Hex], ink: Ink, label: str = "") -> Iterator[Area]:
    if on_map := sorted(at for at in hexes if not battle.map.edge_crossed(at)):
        yield Hexes(hexes=tuple(on_map), ink=ink, label=label)


def _planets(battle: Battle) -> Iterator[Area]:
    for planet in battle.terrain.planets:
        yield Circle(centre=planet.centre, radius=0.5, ink="planet", fill="solid", label="Planet")


def _pulsar(battle: Battle) -> Iterator[Area]:
    at = battle.terrain.pulsar
    assert at
    for reach, percent in reversed(list(pulsar.PERCENT.items())[:-1]):
        yield Polygon(
            corners=_hexagon(at, reach + 0.5),
            ink="hazard",
            fill="none",
            label=f"burst {percent}%",
            fixed=True,
        )


def _black_hole(battle: Battle) -> Iterator[Area]:
    hole = battle.terrain.black_hole
    assert hole
    for zone, impulses in reversed(PULLS.items()):
        limit = zone == WAVE_ZONE and battle.terrain.unstable
        label = f"pulls {len(impulses)} a turn" + (f", {WAVE_ZONE}-hex limit" if limit else "")
        if zone > WAVE_ZONE:  # thousands of hexes would slow the drawing, and swell every stored report
            yield Polygon(
                corners=_hexagon(hole, zone + 0.5), ink="neutral", fill="none", label=label, fixed=True
            )
            continue
        yield Hexes(
            hexes=tuple(hole.within(zone)),
            ink="hazard" if zone == NO_RETURN or limit else "neutral",
            fill="faint" if zone <= 5 else "none",
            label=label if zone > NO_RETURN else "",
            fixed=True,
        )
    yield Circle(centre=hole.centre, radius=0.6, ink="void", fill="solid", label="Black hole", in_focus=True)
    for wave in battle.waves:
        label = f"wave of {strength_of(battle, wave)}"
        yield Polygon(corners=_hexagon(hole, max(0.8, wave.radius)), ink="energy", fill="none", label=label)


# By the field of Terrain, from the back to the front.
_DRAWN: dict[str, Callable[[Battle], Iterable[Area]]] = {
    **{kind: partial(_zones, kind) for kind in _ZONES},
    "barrier": lambda battle: [
        Polygon(corners=_whole_map(battle), ink="energy", fill="none", label="Barrier")
    ],
    "asteroid_fields": lambda battle: _hexes(battle, battle.terrain.asteroid_hexes, "dust"),
    "rings": lambda battle: _hexes(battle, battle.terrain.ring_hexes, "rock", "Ring"),
    "atmosphere": lambda battle: _hexes(battle, battle.terrain.atmosphere, "planet"),
    "planets": _planets,
    "pulsar": _pulsar,
    "black_hole": _black_hole,
}


@worded
def _drifted(fact: nebula.Drifted, battle: Battle) -> Iterator[Event]:
    rolls = (
        f"{unit.shown} {listing(f'{name} {die}' for name, die in (('drift', way), ('turn', turn)) if die)}"
        for unit, way, turn, _, _ in fact.drifts
    )
    yield working(f"The nebula's dice: {'; '.join(rolls)} (P6.0).")
    shifted = sorted(
        (each.unit for each in fact.drifts if each.moved or each.turned), key=lambda u: u.kind != SHIP
    )
    if shifted:
        places = (f"{unit.shown} to {unit.at} {FACINGS[unit.facing]}" for unit in shifted)
        yield notable(f"The nebula shifts {listing(places, most=_MOST_DRIFTS)}.")


@worded
def _terrain(
    fact: pulsar.Burst | barrier.BarrierHit | zones.Scoured | zones.Irradiated | floating.Floated,
    battle: Battle,
) -> Iterator[Event]:
    match fact:
        case pulsar.Burst(strength, struck, turn):
            yield notable(
                f"The pulsar bursts with a strength of **{strength}**. It is next due in turn {turn}."
            )
            if struck:
                yield working(
                    f"The burst: {listing(f'{unit.shown} {points}' for unit, points in struck)} (P5.0)."
                )
        case barrier.BarrierHit(unit):
            yield notable(
                f"{unit.shown} runs into the barrier at {unit.at}{', and stops' if unit.kind == SHIP else ''}."
            )
        case zones.Scoured(unit, points):
            yield working(f"Dust does {points} to {unit.shown} at speed {unit.speed} (P13.0).")
        case zones.Irradiated(ship, left):
            text = f"Radiation kills a crew unit of {ship.shown}, leaving {left}."
            yield notable(text) if left <= zones.FEW_CREW else detail(text, "crew loss")
        case floating.Floated(columns, rows):
            yield notable(
                f"The map floats: every hex's column changes by {columns:+}, and its row by {rows:+}."
            )


def _where(regions: Sequence[Zone]) -> str:
    return "everywhere" if any(not zone.at for zone in regions) else f"in {counted(len(regions), 'region')}"


class TerrainDisplay(Display):
    def notes(self, battle: Battle, ship: Ship) -> Iterator[str]:
        for kind, (label, _) in _ZONES.items():
            regions = getattr(battle.terrain, kind)
            if regions and all(zone.at for zone in regions) and covers(regions, ship.at):
                yield f"in {label.lower()}"

    def marks(self, battle: Battle, seat: Seat | None) -> Iterator[Token]:
        if at := battle.terrain.pulsar:
            yield Token(at=at.centre, ink="energy", kind="star", name="Pulsar")

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        terrain = battle.terrain
        parts = [
            f"{label.lower()} {_where(getattr(terrain, kind))}"
            for kind, (label, _) in _ZONES.items()
            if kind in terrain.kinds
        ]
        bodies = {
            "asteroid field": terrain.asteroid_fields,
            "large asteroid": battle.rocks,
            "planet": terrain.planets,
            "black hole": [terrain.black_hole] if terrain.black_hole else [],
        }
        parts += [
            f"{counted(len(hexes), name)} ({listing(map(str, hexes), most=3)})"
            for name, hexes in bodies.items()
            if hexes
        ]
        parts += ["an atmosphere"] if terrain.atmosphere else []
        parts += [f"a ring round {ring.at}" for ring in terrain.rings]
        if terrain.pulsar:
            when = "this turn" if pulsar.is_due(battle) else f"in turn {battle.burst_turn}"
            parts.append(f"a pulsar in {terrain.pulsar} that bursts {when}")
        if battle.options.map == "floating" or terrain.barrier:
            parts.append("a barrier round the map" if terrain.barrier else "a floating map")
        if parts:
            yield f"Terrain: {listing(parts)}."

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterator[str]:
        battle = ahead.after
        if dust := sum(each.points for each in ahead.of(zones.Scoured) if each.unit.id == ship.id):
            yield f"takes {dust} from dust"
        if not ship.in_play:
            return
        route = (*ship.trail, ship.at)
        most = max(pulsar.reaching(battle.terrain, at, pulsar.STRONGEST) for at in route)
        if most and pulsar.is_due(battle):
            yield f"may take up to {most} from the pulsar"
        if not ship.is_base and any(covers(battle.terrain.nebula, at) for at in route):
            yield "may be shifted by the nebula"
