"""A game master's terrain: `/gm add name:Planet Tethys radius 5`, and then move, set or remove by its name."""

import re

from bot.engine.actions import Correction, MoveUnit, RemoveUnit, SetValue
from bot.engine.battles.corrections import whole_number
from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import checked_name, find, fold, quote, unused_name
from bot.games.fullthrust.model.scenario import FASTEST, LARGEST_RADIUS, LEAST_RADIUS, MOST_TERRAIN
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import Feature, clear_of_bodies
from bot.games.fullthrust.rules.deployment import read_course
from bot.games.fullthrust.rules.gunnery import place
from bot.games.fullthrust.rules.terrain.registry import TERRAIN

_KINDS = {fold(word): kind for kind in TERRAIN.values() for word in (kind.id, kind.name)}
_KIND = "|".join(sorted(_KINDS, key=len, reverse=True))
# "Star base" and "Field hospital" are counters, so only some kinds may have a name straight after them.
_ASKED = re.compile(
    rf"(?P<whole>(?P<kind>{_KIND})(?: [0-9]+|(?: called| named|:) (?P<called>.+?))?|(?P<body>planet|nebula) .+?)"
    r"(?:,? radius (?P<radius>\S+))?",
    re.IGNORECASE | re.ASCII,
)


def _radius(typed: str) -> float:
    if (
        not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", typed)
        or not LEAST_RADIUS <= float(typed) <= LARGEST_RADIUS
    ):
        raise Illegal(f"Give a radius from {LEAST_RADIUS:g} to {LARGEST_RADIUS:g} mu, not {quote(typed)}.")
    return float(typed)


def _lay(battle: Battle, feature: Feature, old: Feature | None = None) -> str:
    """A body may not be put on a ship. One that is hidden there is moved to its rim, as a refusal would find it."""
    under = [ship for ship in battle.ships if feature.solid and ship.on_table and feature.covers(ship.at)]
    if seen := [ship for ship in under if not ship.last_seen and battle.turn]:
        raise Illegal(f"{seen[0].shown} is where {feature.shown} would be. Move it first.")
    for ship in under:
        ship.at = clear_of_bodies((feature,), ship.at)
    kept = tuple(feature if each is old else each for each in battle.terrain)
    battle.terrain = kept if old else (*kept, feature)
    moving = f", on course {feature.course} at velocity {feature.velocity}" if feature.velocity else ""
    return f"at {place(feature.at)}, with radius {feature.radius:g}{moving}"


def add(battle: Battle, name: str, at: Point, facing: str | None) -> str | None:
    """None if the name is not that of a kind of terrain."""
    if not (asked := _ASKED.fullmatch(" ".join(name.split()))):
        return None
    if len(battle.terrain) >= MOST_TERRAIN:
        raise Illegal(f"The table holds at most {MOST_TERRAIN} pieces of terrain. Remove one first.")
    kind, called = _KINDS[fold(asked["kind"] or asked["body"])], asked["called"] or asked["whole"]
    called = kind.name if fold(called) in _KINDS else checked_name(called)
    taken = [each.name for each in (*battle.terrain, *battle.units.values())]
    feature = kind.placed(
        at, _radius(asked["radius"]) if asked["radius"] else None, unused_name(called, taken)
    )
    feature = feature._replace(course=read_course(facing or "12"))
    return f"**{feature.shown}** is placed {_lay(battle, feature)}, as terrain."


def meant(battle: Battle, typed: str) -> Feature | None:
    """The piece of terrain with that name, unless a unit has a better claim to it."""
    pieces = {each.name: each for each in battle.terrain}
    whole = next((each for name, each in pieces.items() if fold(name) == fold(typed)), None)
    try:
        unit = battle.named(typed)
    except Unreadable:
        try:
            return find(typed, pieces, "piece of terrain") if pieces else None
        except Unreadable:
            return None
    return None if fold(unit.name) == fold(typed) else whole


def change(battle: Battle, old: Feature, action: Correction, to: Point | None) -> str:
    match action:
        case RemoveUnit():
            battle.terrain = tuple(each for each in battle.terrain if each is not old)
            return f"**{old.shown}** is removed."
        case MoveUnit() if to or action.facing or action.speed is not None:
            feature = old._replace(
                at=to or old.at,
                course=read_course(action.facing) if action.facing else old.course,
                velocity=old.velocity
                if action.speed is None
                else whole_number(action.speed, "velocity", FASTEST),
            )
        case SetValue() if fold(action.what) == "radius":
            feature = old._replace(radius=_radius(action.value.strip()))
        case _:
            raise Illegal(
                f"{old.shown} is terrain. It can be given a place, a facing or a speed, "
                "have its `radius` set, or be removed."
            )
    return f"**{feature.shown}** is now {_lay(battle, feature, old)}."
