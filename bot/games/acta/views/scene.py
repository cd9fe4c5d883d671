"""The map, with a seat's own orders drawn on it."""

from collections.abc import Iterator

from bot.engine.battles.state import LOBBY
from bot.engine.events import Seat
from bot.engine.pictures import LONGEST_ALT, Circle, Ink, Line, Polygon, Scene, Sector, Table, Token
from bot.engine.plane import Point, hull
from bot.games.acta.model.facts import Steered
from bot.games.acta.model.orders import Leg, Pose
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Counter, Ship
from bot.games.acta.orders.grammar import place_text
from bot.games.acta.play.forecast import Foreseen
from bot.games.acta.rules import aiming, movement, preparation, victory
from bot.games.acta.rules.attacks import Aimed
from bot.games.acta.rules.boarding import TRANSPORTER_RANGE
from bot.games.acta.rules.condition import cloaked
from bot.games.acta.views import reports, status

_DEBRIS_INK: dict[str, Ink] = {"asteroids": "rock", "dust": "dust", "planet": "planet"}
_MOST_REACHES = 2

Shape = Token | Line | Circle | Sector | Polygon


def _token(battle: Battle, ship: Ship) -> Token:
    ink, design = battle.ink(ship.side), ship.design
    if ship.status == "destroyed":
        return Token(at=ship.at, ink=ink, kind="wreck", name=ship.name, number=ship.id)
    note = f"shields {ship.shielding}" if ship.shielding else "no shields"
    large = design.damage > (80 if ship.civilian else 40)
    return Token(
        at=ship.at,
        ink=ink,
        kind="civilian" if ship.civilian else "ship",
        heading=ship.heading,
        size="large" if large else "small" if design.damage < 15 else "medium",
        name=ship.name,
        number=ship.id,
        brief=f"{ship.heading:.0f}°",
        note=f"{ship.side}'s prize" if ship.prize else "cloaked" if cloaked(battle, ship) else note,
        health=ship.hull / design.damage,
        halo=battle.ink(ship.brought_by) if ship.prize else None,
    )


def _ghost(battle: Battle, ship: Ship, pose: Pose, name: str = "") -> Token:
    bare = {"ghost": True, "name": name, "note": "", "brief": "", "health": None, "halo": None}
    return _token(battle, ship).model_copy(update=pose._asdict() | bare)


def _box(low: Point, high: Point, ink: Ink, label: str = "") -> Polygon:
    return Polygon(corners=(low, Point(high.x, low.y), high, Point(low.x, high.y)), ink=ink, label=label)


def _deployment_areas(battle: Battle) -> Iterator[Shape]:
    (width, height), depth = battle.house.table, preparation.RAIDER_DEPTH
    ink = battle.ink(battle.raider)
    yield _box(*preparation.convoy_zone(battle), battle.ink(battle.convoy), battle.convoy)
    yield _box(Point(0, height - depth), Point(width, height), ink, battle.raider)
    yield _box(Point(0, 0), Point(width, depth), ink)
    yield _box(Point(0, depth), Point(depth, height - depth), ink)
    yield _box(Point(width - depth, depth), Point(width, height - depth), ink)


def _table(battle: Battle) -> Iterator[Shape]:
    if battle.step in (LOBBY, "deploy"):
        yield from _deployment_areas(battle)
    for piece in battle.debris:
        label, rock = f"{piece.kind} {piece.density or ''}".strip(), _DEBRIS_INK[piece.kind]
        fill = "solid" if piece.kind == "planet" else "faint"
        yield Circle(centre=piece.at, radius=piece.radius, ink=rock, label=label, fill=fill)
    for counter in battle.every(Counter):
        yield Token(at=counter.at, ink=battle.ink(counter.side), kind="marker", name=counter.name)
    for ship in battle.ships:
        # Wrecks and trails last for their turn; a report of fire leaves trails out, to close in on the shots.
        if ship.on_table or (ship.status == "destroyed" and ship.now.moved):
            yield _token(battle, ship)
        if ship.now.moved and len(ship.trail) > 1 and not battle.tracers:
            label = f"{ship.name} left" if ship.status == "left" else ""
            yield Line(points=ship.trail, ink=battle.ink(ship.side), kind="trail", label=label)


def _fire(battle: Battle) -> Iterator[Shape]:
    for firer, target, damage in battle.tracers:
        points, ink = (battle.ship(firer).at, battle.ship(target).at), battle.ink(battle.ship(firer).side)
        yield Line(points=points, ink=ink, kind="hit" if damage else "miss", label=str(damage or ""))


def _orders(battle: Battle, foreseen: Foreseen, seat: Seat, focus: Ship | None) -> Iterator[Shape]:
    ink = battle.ink(seat)
    for ship in battle.to_act(seat) if battle.step == "deploy" else ():
        yield _ghost(battle, ship, foreseen.after.ship(ship.id).pose, ship.name)
    for plot in (steered.plot for steered in foreseen.of(Steered)):
        if plot.course:
            yield _ghost(battle, battle.ship(plot.ship.id), plot.ship.pose)
        if len(plot.path.points) > 1:
            yield Line(points=plot.path.points, ink=ink, kind="plot")
        if plot.special and plot.special.target:
            yield Circle(centre=battle.ship(plot.special.target).at, radius=TRANSPORTER_RANGE, ink="energy")
    for points in dict.fromkeys((shot.ship.at, shot.target.at) for shot in foreseen.of(Aimed)):
        yield Line(points=points, ink=ink, kind="plot")
    if focus and focus.id in battle.acting and battle.step != "deploy":
        yield from _arcs(battle, focus, foreseen.after.ship(focus.id).pose)
        to_move = [enemy for enemy in battle.enemies(focus) if not enemy.now.moved]
        yield from (_reach(battle, enemy) for enemy in focus.by_range(to_move)[:_MOST_REACHES])


def _reach(battle: Battle, enemy: Ship) -> Polygon:
    """Where it can end a move that has no special action."""
    limits = movement.limits(battle, enemy)
    ends = [enemy.at]
    for turns in range(limits.speed // max(1, limits.run) + 1):
        for angle in (share * limits.angle // 2 for share in (-2, -1, 1, 2)):
            course = (*[Leg(limits.run, angle)] * turns, Leg(limits.speed - turns * limits.run))
            ends.append(movement.trace(enemy.pose, course).end)
    return Polygon(corners=hull(ends), ink=battle.ink(enemy.side), fill="none", label="can reach")


def _arcs(battle: Battle, ship: Ship, pose: Pose) -> Iterator[Shape]:
    """Those of its photons, disruptors and plasma, which are the hard ones to bring to bear."""
    mounts = (m for m in ship.mounts if aiming.weapon_of(battle, m).family in ("heavy", "plasma"))
    arcs = {(span, aiming.reach(battle, mount)) for mount in mounts for span in aiming.spans(mount.arc)}
    for (centre, width), radius in sorted(arcs):
        ink, label = battle.ink(ship.side), f"heavy weapons to {radius:g}"
        yield Sector(
            apex=pose.at, radius=radius, bearing=pose.heading + centre, width=width, ink=ink, label=label
        )


def _alt(battle: Battle) -> str:
    ships = (
        f"{ship.name} ({ship.side}) at {place_text(ship.at)} facing {ship.heading:.0f}°, "
        + ", ".join([f"shields {ship.shielding}", f"hull {ship.hull}", *status.conditions(battle, ship)])
        for ship in battle.on_table()
    )
    return " ".join([*(f"{line}." for line in ships), reports.debris_line(battle)])[:LONGEST_ALT]


def scene(battle: Battle, seat: Seat | None, foreseen: Foreseen | None, focus: Ship | None = None) -> Scene:
    """With the seat's forecast if it has orders to give, and otherwise with the last fire."""
    shapes = list(_table(battle))
    shapes += _orders(battle, foreseen, seat, focus) if seat and foreseen else _fire(battle)
    score = ", ".join(f"{side} {points}" for side, points in victory.totals(battle).items())
    return Scene(
        title=f"{battle.this_turn} · {score}" if battle.turn else battle.title,
        alt=_alt(battle),
        ground=Table(width=battle.house.table[0], height=battle.house.table[1], unit="in"),
        sides=battle.legend,
        tokens=tuple(shape for shape in shapes if isinstance(shape, Token)),
        lines=tuple(shape for shape in shapes if isinstance(shape, Line)),
        areas=tuple(shape for shape in shapes if isinstance(shape, Circle | Sector | Polygon)),
        whole=not battle.turn or not battle.on_table(),
    )
