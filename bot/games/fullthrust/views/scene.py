"""The map. A seat's own map also shows where its orders lead."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from bot.engine.battles.state import LOBBY, OVER
from bot.engine.events import Seat
from bot.engine.pictures import LONGEST_ALT, Circle, Ink, Line, Polygon, Scene, Sector, Table, Token
from bot.engine.plane import Point
from bot.engine.text import clip
from bot.games.fullthrust.model import arcs, facts
from bot.games.fullthrust.model.attacks import Shot
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Disc, Path, Sweep, Template, Wedge
from bot.games.fullthrust.model.terrain import Feature, Terrain
from bot.games.fullthrust.model.units import Counter, Mine, Ship
from bot.games.fullthrust.play.forecast import Future, forecast
from bot.games.fullthrust.rules import deployment, gunnery
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS
from bot.games.fullthrust.rules.terrain.planet import RING
from bot.games.fullthrust.rules.terrain.registry import TERRAIN
from bot.games.fullthrust.views import reach
from bot.games.fullthrust.views.words import condition, motion, standing

Area = Circle | Sector | Polygon
NAMED_FROM = 2  # mu of radius: smaller terrain has no room for a label
PHASES = {LOBBY: "the fleets", "deploy": "deployment"}


def _outline(template: Sweep | Path) -> list[Point]:
    if isinstance(template, Sweep):
        bearing, radius = template.start.bearing_to(template.end), template.diameter / 2
        ends = ((template.end, bearing), (template.start, bearing + 180))
        return [end.step(facing + angle, radius) for end, facing in ends for angle in range(-90, 91, 15)]
    origin, bearing = template.origin, template.bearing
    steps = [
        (template.band * (n + far), width / 2) for n, width in enumerate(template.widths) for far in (0, 1)
    ]
    sides = [*steps, *((along, -across) for along, across in reversed(steps))]
    return [origin.step(bearing, along).step(bearing + 90, across) for along, across in sides]


def area_of(template: Template, kind: str, *, coming: bool = False) -> Area:
    label, fill = ("next turn", "none") if coming else (_short_name(kind), "faint")
    look = {"ink": WEAPONS[kind].ink, "label": label, "fill": fill}
    if isinstance(template, Disc):
        shape = {"centre": template.centre, "radius": max(template.radius, 0.3), "in_focus": True}
        return Circle.model_validate(look | shape)
    if isinstance(template, Wedge):
        return Sector.model_validate(look | template.model_dump(exclude={"shape"}) | {"width": arcs.WIDTH})
    return Polygon.model_validate(look | {"corners": _outline(template)})


def _short_name(kind: str) -> str:
    return ORDNANCE[kind].round_name if kind in ORDNANCE else WEAPONS[kind].name


def _drift(ship: Ship) -> Point | None:
    return ship.coasts_to if ship.vector and ship.velocity and ship.on_table else None


def _token(battle: Battle, ship: Ship) -> Token:
    wrecked = ship.fate in ("destroyed", "abandoned", "captured")
    charged = any(
        s.announced or (s.charge and not gunnery.unable(battle, ship, s)) for s in gunnery.weapons_of(ship)
    )
    brief = "last seen" if ship.unseen else f"v{ship.velocity} {'f' if ship.vector else 'c'}{ship.course}"
    glow: Ink | None = "hazard" if ship.boarders else "energy" if charged or ship.stance else None
    return Token(
        at=ship.at,
        ink=battle.ink(ship.captor or ship.side),
        kind="wreck" if wrecked else "civilian" if ship.design.civilian else "ship",
        heading=ship.heading,
        size="small" if ship.design.mass < 45 else "medium" if ship.design.mass < 100 else "large",
        name=ship.name,
        number=ship.id,
        note=condition(ship) if ship.fate else f"{brief} {condition(ship)}".strip(),
        brief="" if ship.fate else brief,
        drift=_drift(ship),
        health=None if ship.fate else ship.hull_left / ship.design.hull,
        halo=None if ship.fate else "stasis" if ship.bobbles else glow,
        ghost=bool(ship.fate or ship.cloak) and not wrecked,
    )


def _other_tokens(battle: Battle) -> Iterator[Token]:
    for group in battle.flying():
        ink, note = battle.ink(group.side), f"#{group.id} ×{group.strength}"
        note += " boats" if group.is_gunboats else ""
        yield Token(at=group.at, ink=ink, kind="fighters", heading=group.heading, size="small", note=note)
    for marker in battle.markers:
        name = _short_name(marker.weapon) + ("" if marker.missile else f" {marker.strength}D6")
        ink = battle.ink(marker.side)
        yield Token(at=marker.at, ink=ink, kind="seeker", heading=marker.bearing, size="small", note=name)
    for mine in battle.every(Mine):
        yield Token(at=mine.at, ink=battle.ink(mine.side), kind="marker", size="small", name="mine")
    for counter in battle.every(Counter):
        ink, heading = battle.ink(counter.side), counter.facing and counter.facing % 12 * POINT
        yield Token(at=counter.at, ink=ink, kind="marker", heading=heading, name=counter.name)


def _terrain(feature: Feature) -> Iterator[Circle]:
    """Rings of gravity are outlines."""
    kind = TERRAIN[feature.kind]
    for ring in range(len(kind.gravity), 0, -1):
        yield Circle(centre=feature.at, radius=feature.radius + RING * ring, ink="neutral", fill="none")
    named = feature.name if feature.radius >= NAMED_FROM else ""
    fill: Literal["solid", "faint"] = "solid" if kind.solid else "faint"
    yield Circle(
        centre=feature.at,
        radius=feature.radius,
        ink=kind.ink,
        fill=fill,
        label=named,
        in_focus=bool(kind.gravity),
    )


class _Map:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.tokens: list[Token] = []
        self.lines: list[Line] = []
        self.areas: list[Area] = []
        self.ships: list[Ship] = []

    def show(self, ships: list[Ship]) -> None:
        self.ships = ships
        self.tokens += [_token(self.battle, ship) for ship in ships]

    def mark(self, ship: Ship) -> None:
        """The ship whose page this is. Its ring takes the place of any other, which its page has words for."""
        self.tokens = [
            token.model_copy(update={"halo": "neutral"}) if token.number == ship.id and token.name else token
            for token in self.tokens
        ]

    def terrain(self) -> None:
        for feature in self.battle.terrain:
            self.areas += _terrain(feature)
            if feature.velocity:
                ahead = feature.at.step(feature.course * POINT, feature.velocity)
                self.lines.append(
                    Line(points=(feature.at, ahead), ink=TERRAIN[feature.kind].ink, kind="plot")
                )

    def arrivals(self) -> None:
        """Only their own side knows of them."""
        for ship in self.battle.ships:
            if ship.arrival and ship.awaited:
                there = _token(self.battle, ship.model_copy(update=dict(ship.arrival.placing)))
                self.tokens.append(
                    there.model_copy(update={"ghost": True, "note": f"turn {ship.arrival.turn}"})
                )

    def zones(self) -> None:
        for side in (side.name for side in self.battle.sides.values() if side.playing):
            low, high, _ = deployment.zone_of(self.battle, side)
            corners = (low, Point(high.x, low.y), high, Point(low.x, high.y))
            self.areas.append(Polygon(corners=corners, ink=self.battle.ink(side), label=side))

    def last_phase(self, *, with_fire: bool) -> None:
        battle = self.battle
        moved = (ship for ship in self.ships if len(set(ship.trail)) > 1)
        self.lines += [Line(points=ship.trail, ink=battle.ink(ship.side), kind="trail") for ship in moved]
        for marker in battle.markers:
            if (ordnance := ORDNANCE[marker.weapon]).aiming == "line":
                self.areas.append(area_of(ordnance.area(marker), marker.weapon, coming=True))
        if not with_fire:
            return
        self.areas += [area_of(blast.template, blast.kind) for blast in battle.blasts]
        self.lines += [
            Line(
                points=(trace.start, trace.end),
                ink=battle.ink(trace.side),
                kind="hit" if trace.landed else "miss",
                label=str(trace.damage or ""),
            )
            for trace in battle.traces
        ]

    def announced(self) -> None:
        for ship in self.battle.exposed():
            for system in (system for system in ship.systems if system.announced and not system.out):
                if template := WEAPONS[system.kind].template(Shot(self.battle, ship, system)):
                    self.areas.append(area_of(template, system.kind))

    def plots(self, seat: Seat, future: Future) -> None:
        battle, ink = self.battle, self.battle.ink(seat)
        shown = {token.number: token for token in self.tokens}
        for ship in (ship for ship in battle.fleet(seat) if ship.on_table):
            after = future.after.ship(ship.id) or ship
            if after.velocity or after.last_helm.thrust:
                order = str(after.last_helm) if after.last_helm.thrust else ""
                self.lines.append(Line(points=after.trail, ink=ink, kind="plot", label=order))
                blank = {"ghost": True, "name": "", "note": "", "health": None, "halo": None}
                there = {"at": after.at, "heading": after.heading, "drift": _drift(after)}
                self.tokens.append(shown[ship.id].model_copy(update=blank | there))
        launched = {launch.marker.id for launch in future.of(facts.Launched)}
        for each in (each for each in future.of(facts.Arrived) if each.marker.id in launched):
            self.areas.append(area_of(each.template, each.marker.weapon))

    def planned_fire(self, seat: Seat, future: Future) -> None:
        volleys, now = future.of(facts.Volley), self.battle.step == "fire"
        for shot, template in ((volley.shot, volley.template) for volley in volleys):
            drawn_already = now and shot.system.announced and not shot.point
            if template and not drawn_already:
                self.areas.append(area_of(template, shot.system.kind))
        shots = (volley.shot for volley in volleys if now)
        for start, end in dict.fromkeys((shot.ship.at, shot.target.at) for shot in shots if shot.target):
            ink, label = self.battle.ink(seat), gunnery.mu(start.range_to(end))
            self.lines.append(Line(points=(start, end), ink=ink, kind="plot", label=label))


def _described(ship: Ship) -> str:
    where = f"at {gunnery.place(ship.at)}, {motion(ship)}"
    facts = [standing(ship)] if ship.fate else [where, standing(ship), condition(ship)]
    return f"{ship.name} ({ship.side}) {', '.join(filter(None, facts))}."


def _alt(title: str, ships: list[Ship], others: list[Token], terrain: Terrain) -> str:
    """What would not fit is not worded."""
    counters = (f"{token.name or token.note} at {gunnery.place(token.at)}." for token in others)
    pieces = (f"{each.name} at {gunnery.place(each.at)}, radius {each.radius:g}." for each in terrain)
    text = f"{title}."
    for sentence in chain(map(_described, ships), counters, pieces):
        if len(text := f"{text} {sentence}") > LONGEST_ALT:
            break
    return clip(text, LONGEST_ALT)


def scene(
    battle: Battle, seat: Seat | None, future: Future | None = None, chosen: Ship | None = None
) -> Scene:
    drawn = _Map(battle)
    drawn.terrain()
    placing = battle.step == "deploy" or (battle.step == LOBBY and battle.deploys)
    if placing:
        drawn.zones()
        drawn.show([ship.model_copy(update=dict(deployment.placing(ship))) for ship in battle.fleet(seat)])
    else:
        # A ship that is gone is shown for as long as its last move is.
        present = (ship for ship in battle.ships if not ship.awaited)
        drawn.show([s for s in present if not s.fate or (s.trail and s.fate != "removed")])
        drawn.arrivals()
        drawn.last_phase(with_fire=seat is None or battle.step == OVER)
        drawn.announced()
    if seat and battle.step in ("move", "fire"):
        future = future or forecast(battle, seat)
        if battle.step == "move":
            drawn.plots(seat, future)
        drawn.planned_fire(seat, future)
        if chosen and (after := future.after.ship(chosen.id)) and after.on_table:
            drawn.areas += reach.arcs(after)
            drawn.areas += reach.enemy_moves(battle, after) if battle.step == "move" else ()
    if chosen:
        drawn.mark(chosen)
    title = f"{battle.title}: {PHASES.get(battle.step, battle.this_turn.lower())}"
    others = list(_other_tokens(battle))
    tokens = (*drawn.tokens, *others)
    return Scene(
        title=title,
        alt=_alt(title, drawn.ships, others, battle.terrain),
        ground=Table(width=battle.width, height=battle.height, unit="mu"),
        sides=battle.legend,
        tokens=tokens,
        lines=tuple(drawn.lines),
        areas=tuple(drawn.areas),
        whole=placing or not tokens,
    )
