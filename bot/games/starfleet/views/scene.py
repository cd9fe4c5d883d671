"""The map, from one seat's view."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.engine.pictures import Circle, Hexes, HexMap, Ink, Line, Polygon, Scene, Token
from bot.engine.plane import Point
from bot.games.starfleet.model.hexes import FACINGS, Hex
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import NOWHERE, Counter, Ship, Unit
from bot.games.starfleet.orders.wording import whereabouts
from bot.games.starfleet.play.drafts import Course
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.ships.systems import health
from bot.games.starfleet.rules.terrain.black_hole import NO_RETURN, PULLS, WAVE_ZONE
from bot.games.starfleet.rules.terrain.waves import strength_of
from bot.games.starfleet.views.equipment.display import DISPLAYS, notes_on
from bot.games.starfleet.views.reach import reach

_SIZES: dict[int, Literal["small", "medium", "large"]] = {1: "large", 2: "large", 3: "medium"}


def scene(battle: Battle, seat: str | None, courses: Sequence[Course] = ()) -> Scene:
    ships = [ship for ship in battle.every(Ship) if _is_drawn(battle, ship)]
    counters = battle.small_units()
    sides = {side.ink: name for name, side in battle.sides.items()}
    places = [f"{ship.name} ({ship.side}): {whereabouts(battle, ship)}" for ship in ships]
    places += [f"{unit.name}: {unit.at} facing {FACINGS[unit.facing]}" for unit in counters]
    places += [
        f"Gravity wave of {strength_of(battle, wave)} at radius {wave.radius}" for wave in battle.waves
    ]
    chosen = battle.ship(courses[0].ship.id) if len(courses) == 1 else None
    marks = [mark for display in DISPLAYS for mark in display.marks(battle, seat)]
    return Scene(
        title=f"{battle.title}: {moment(battle)}",
        alt=". ".join(places) or "An empty map",
        ground=HexMap(columns=battle.map.columns, rows=battle.map.rows),
        sides=tuple(sides.get(ink, "") for ink in range(max(sides) + 1)),
        tokens=(
            *_scenery(battle, {ship.at for ship in ships if ship.hidden}),
            *(_ship(battle, ship) for ship in ships),
            *(_counter(battle, seat, unit) for unit in counters),
            *(mark for mark in marks if isinstance(mark, Token)),
            *(_ghost(battle, course.ship) for course in courses if course.ship.trail),
        ),
        lines=(
            *(mark for mark in marks if isinstance(mark, Line)),
            *(_path(battle, unit, "trail") for unit in [*ships, *counters] if unit.trail),
            *(_path(battle, course.ship, "plot") for course in courses if course.ship.trail),
            *(
                Line(points=(start.centre, end.centre), ink=ink, kind="hit" if hit else "miss")
                for ink, start, end, hit in battle.shots
                if start != end
            ),
        ),
        areas=(
            *_terrain(battle),
            *_black_hole(battle),
            *(reach(battle, chosen) if chosen else ()),
            *(mark for mark in marks if not isinstance(mark, Token | Line)),
        ),
    )


def moment(battle: Battle) -> str:
    if not battle.turn:
        return "set-up"
    return f"turn {battle.turn}" + (f", impulse {battle.impulse}" if battle.impulse else "")


def _is_drawn(battle: Battle, ship: Ship) -> bool:
    """A ship that has gone is drawn once more, at the end of its last trail."""
    force = battle.force_of(ship)
    if ship.status == "waiting":
        return ship.at != NOWHERE and force is not None and force.turn == 1
    return ship.at != NOWHERE and (ship.status == "active" or bool(ship.trail))


def _ship(battle: Battle, ship: Ship) -> Token:
    facing, speed = FACINGS[ship.facing], -ship.speed if ship.reverse else ship.speed
    note = "hidden" if ship.hidden else "" if ship.is_base else f"speed {speed} {facing}"
    up = (0 if shield in ship.transport.dropped else left for shield, left in enumerate(ship.shields, 1))
    shields = zip(up, ship.design.shields, strict=True)
    return Token(
        at=ship.at.centre,
        ink=battle.sides[ship.side].ink,
        kind="wreck" if ship.status == "destroyed" else "base" if ship.is_base else "ship",
        heading=60 * ship.facing,
        size=_SIZES.get(ship.size_class, "small"),
        name=ship.name,
        number=ship.id,
        brief=f"{speed} {facing}" if ship.in_play and not ship.is_base else "",
        shields=tuple(left / (full or 1) for left, full in shields) if ship.status == "active" else (),
        note=", ".join(filter(None, [note, *notes_on(battle, ship)])) if ship.in_play else ship.status,
        health=health(ship) if ship.in_play else None,
        halo="energy" if any(other.holding == ship.id for other in battle.active()) else None,
    )


def _counter(battle: Battle, seat: str | None, unit: Unit) -> Token:
    kind = kind_of(unit)
    warhead = kind.known_warhead(unit, seat)
    return Token(
        at=unit.at.centre,
        ink=_ink(battle, unit),
        kind=kind.drawn_as,
        heading=60 * unit.facing,
        size="small",
        name=unit.name.replace(" round", ""),
        number=unit.id,
        note="" if warhead is None else f"warhead {warhead}",
    )


def _ink(battle: Battle, unit: Unit) -> Ink:
    """A game master's mine may be nobody's."""
    return battle.sides[unit.side].ink if unit.side else "neutral"


def _ghost(battle: Battle, ship: Ship) -> Token:
    ink, size = battle.sides[ship.side].ink, _SIZES.get(ship.size_class, "small")
    return Token(
        at=ship.at.centre, ink=ink, heading=60 * ship.facing, size=size, name=str(ship.at), ghost=True
    )


def _path(battle: Battle, unit: Unit, kind: Literal["trail", "plot"]) -> Line:
    return Line(points=tuple(at.centre for at in (*unit.trail, unit.at)), ink=_ink(battle, unit), kind=kind)


def _scenery(battle: Battle, disguised: set[Hex]) -> Iterator[Token]:
    for rock in battle.rocks:
        if rock not in disguised:
            yield Token(at=rock.centre, ink="rock", kind="asteroid", size="large")
    for counter in battle.every(Counter):
        heading = None if counter.facing is None else 60 * counter.facing
        yield Token(at=counter.at.centre, ink="neutral", kind="marker", heading=heading, name=counter.name)


def _terrain(battle: Battle) -> Iterator[Hexes | Circle]:
    terrain = battle.terrain
    if rocks := sorted(at for at in terrain.asteroid_hexes if not battle.map.edge_crossed(at)):
        yield Hexes(hexes=tuple(rocks), ink="dust")
    if terrain.atmosphere:
        yield Hexes(hexes=terrain.atmosphere, ink="planet")
    for planet in terrain.planets:
        yield Circle(centre=planet.centre, radius=0.5, ink="planet", fill="solid", label="Planet")


def _black_hole(battle: Battle) -> Iterator[Hexes | Polygon | Circle]:
    hole = battle.terrain.black_hole
    if not hole:
        return
    for zone, impulses in reversed(PULLS.items()):
        limit = zone == WAVE_ZONE and battle.terrain.unstable
        label = f"pulls {len(impulses)} a turn" + (f", {WAVE_ZONE}-hex limit" if limit else "")
        if zone > WAVE_ZONE:  # thousands of hexes would slow the drawing, and swell every stored report
            yield Polygon(corners=_ring(hole, zone + 0.5), ink="neutral", fill="none", label=label)
            continue
        yield Hexes(
            hexes=tuple(hole.within(zone)),
            ink="hazard" if zone == NO_RETURN or limit else "neutral",
            fill="faint" if zone <= 5 else "none",
            label=label if zone > NO_RETURN else "",
        )
    yield Circle(centre=hole.centre, radius=0.6, ink="void", fill="solid", label="Black hole", in_focus=True)
    for wave in battle.waves:
        label = f"wave of {strength_of(battle, wave)}"
        yield Polygon(corners=_ring(hole, max(0.8, wave.radius)), ink="energy", fill="none", label=label)


def _ring(centre: Hex, radius: float) -> tuple[Point, ...]:
    return tuple(centre.centre.step(60 * corner, radius) for corner in range(6))
