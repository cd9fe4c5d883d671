"""The map, from one seat's view."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.engine.pictures import HexMap, Line, Scene, Token
from bot.games.starfleet.model.hexes import FACINGS, Hex
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import NOWHERE, Counter, Ship, Unit
from bot.games.starfleet.orders.wording import whereabouts
from bot.games.starfleet.play.drafts import Course
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.ships.systems import health
from bot.games.starfleet.rules.terrain.waves import strength_of
from bot.games.starfleet.views import terrain
from bot.games.starfleet.views.equipment.display import DISPLAYS, notes_on
from bot.games.starfleet.views.reach import reach

_SIZES: dict[int, Literal["small", "medium", "large"]] = {1: "large", 2: "large", 3: "medium"}


def scene(battle: Battle, seat: str | None, courses: Sequence[Course] = ()) -> Scene:
    ships = [ship for ship in battle.every(Ship) if _is_drawn(battle, ship)]
    counters = battle.small_units()
    places = [f"{ship.name} ({ship.side}): {whereabouts(battle, ship)}" for ship in ships]
    places += [f"{unit.name}: {unit.at} facing {FACINGS[unit.facing]}" for unit in counters]
    places += [
        f"Gravity wave of {strength_of(battle, wave)} at radius {wave.radius}" for wave in battle.waves
    ]
    held = {ship.holding for ship in battle.active()}
    chosen = battle.ship(courses[0].ship.id) if len(courses) == 1 else None
    marks = [mark for display in DISPLAYS for mark in display.marks(battle, seat)]
    return Scene(
        title=", ".join([f"{battle.title}: {moment(battle)}", *terrain.everywhere(battle)]),
        alt=". ".join(places) or "An empty map",
        ground=HexMap(columns=battle.map.columns, rows=battle.map.rows),
        sides=battle.legend,
        tokens=(
            *_scenery(battle, {ship.at for ship in ships if ship.hidden}),
            *(_ship(battle, seat, ship, is_held=ship.id in held) for ship in ships),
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
            *terrain.areas(battle),
            *(reach(battle, chosen) if chosen else ()),
            *(mark for mark in marks if not isinstance(mark, Token | Line)),
        ),
    )


def moment(battle: Battle) -> str:
    if not battle.turn:
        return "set-up"
    return battle.this_turn.lower() + (f", impulse {battle.impulse}" if battle.impulse else "")


def _is_drawn(battle: Battle, ship: Ship) -> bool:
    """A ship that has gone is drawn once more, at the end of its last trail."""
    force = battle.force_of(ship)
    if ship.status == "waiting":
        return ship.at != NOWHERE and force is not None and force.turn == 1
    return ship.at != NOWHERE and (ship.status == "active" or bool(ship.trail))


def _ship(battle: Battle, seat: str | None, ship: Ship, *, is_held: bool) -> Token:
    is_open = knows(battle, seat, ship, "I")
    facing, speed = FACINGS[ship.facing], -ship.speed if ship.reverse else ship.speed
    note = "hidden" if ship.hidden else "" if ship.is_base else f"speed {speed} {facing}"
    up = (0 if shield in ship.transport.dropped else left for shield, left in enumerate(ship.shields, 1))
    shields = zip(up, ship.design.shields, strict=True)
    return Token(
        at=ship.at.centre,
        ink=battle.ink(ship.side),
        kind="wreck" if ship.status == "destroyed" else "base" if ship.is_base else "ship",
        heading=60 * ship.facing,
        size=_SIZES.get(ship.size_class, "small") if knows(battle, seat, ship, "B") else "medium",
        name=ship.name,
        number=ship.id,
        brief=f"{speed} {facing}" if ship.in_play and not ship.is_base else "",
        shields=tuple(left / (full or 1) for left, full in shields)
        if ship.status == "active" and is_open
        else (),
        note=", ".join(filter(None, [note, *notes_on(battle, ship)])) if ship.in_play else ship.status,
        health=health(ship) if ship.in_play and is_open else None,
        halo="energy" if is_held else None,
    )


def _counter(battle: Battle, seat: str | None, unit: Unit) -> Token:
    kind = kind_of(unit)
    warhead = kind.known_warhead(unit, seat)
    return Token(
        at=unit.at.centre,
        ink=battle.ink(unit.side),
        kind=kind.drawn_as,
        heading=60 * unit.facing,
        size="small",
        name=unit.name.replace(" round", ""),
        number=unit.id,
        note="" if warhead is None else f"warhead {warhead}",
    )


def _ghost(battle: Battle, ship: Ship) -> Token:
    ink, size = battle.ink(ship.side), _SIZES.get(ship.size_class, "small")
    return Token(
        at=ship.at.centre, ink=ink, heading=60 * ship.facing, size=size, name=str(ship.at), ghost=True
    )


def _path(battle: Battle, unit: Unit, kind: Literal["trail", "plot"]) -> Line:
    return Line(
        points=tuple(at.centre for at in (*unit.trail, unit.at)), ink=battle.ink(unit.side), kind=kind
    )


def _scenery(battle: Battle, disguised: set[Hex]) -> Iterator[Token]:
    for rock in battle.rocks:
        if rock not in disguised:
            yield Token(at=rock.centre, ink="rock", kind="asteroid", size="large")
    for counter in battle.every(Counter):
        heading = None if counter.facing is None else 60 * counter.facing
        yield Token(at=counter.at.centre, ink="neutral", kind="marker", heading=heading, name=counter.name)
