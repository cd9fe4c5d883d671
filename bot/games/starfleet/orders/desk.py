"""The checks that many orders share."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from bot.engine.orders import desk as engine
from bot.engine.orders.truces import side_meant
from bot.engine.refusals import Illegal
from bot.engine.text import fold
from bot.games.starfleet.model.hexes import IMPULSES, Hex, read_hex
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship, Unit

U = TypeVar("U", bound=Unit)
Desk = engine.Desk[Battle]

LONGEST_RANGE = 100
_ROCK = re.compile(r"(?:the )?(?:large )?(?P<word>asteroid|rock|hex)?(?: in)? ?(?P<hex>[0-9]{3,4})?")


def impulse_to_come(impulse: int | None, first: int) -> int:
    """An impulse of this turn; by default `first`, which is the earliest allowed."""
    if first > IMPULSES:
        raise Illegal("This turn has no movement left. Give that order with the next energy form.")
    if impulse is not None and not first <= impulse <= IMPULSES:
        raise Illegal(f"Give an impulse from {first} to {IMPULSES}, not {impulse}.")
    return impulse or first


def check_range(hexes: int | None, most: int = LONGEST_RANGE) -> None:
    if not 0 <= (hexes or 0) <= most:
        raise Illegal(f"Give a range from 0 to {most}.")


def each_once(terms: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """An order's terms by name. None is dropped."""
    given = dict(terms)
    if twice := [name for name, value in terms if given[name] != value]:
        raise Illegal(f"That order gives the {twice[0]} twice. Give one, or make it two orders.")
    return given


def open_hex(battle: Battle, at: Hex) -> Hex:
    if battle.map.edge_crossed(at) or at in battle.terrain.fatal:
        raise Illegal(f"Hex {at} is off the map, or holds a planet or the black hole. Choose an open one.")
    return at


def not_own(desk: Desk, unit: U) -> U:
    if unit.side == desk.seat:
        raise Illegal(f"{unit.shown} is on your own side (D1.5). Choose an enemy.")
    return unit


def in_sight(desk: Desk, typed: str) -> Unit:
    named = desk.battle.named(typed, "ship or counter")
    if named.kind == "counter":
        raise Illegal(f"{named.shown} is the game master's counter. It can only be fired at.")
    if not named.in_sight:
        raise Illegal(f"{named.shown} is not to be seen on the map. Choose something that is.")
    return named


def nearest_of_side(desk: Desk, to: Ship | None, typed: str) -> Unit | None:
    """If a side is named, as in `all fire at Blue`."""
    if not (side := side_meant(desk.battle, desk.seat, typed)):
        return None
    if not (seen := [ship for ship in desk.battle.active(side) if ship.in_sight]):
        raise Illegal(f"No ship of {side}'s is to be seen on the map. Choose something that is.")
    return min(seen, key=lambda ship: to.at.range_to(ship.at) if to else 0)


def enemy(desk: Desk, typed: str) -> Unit:
    asker = desk.battle.get(Ship, desk.units[0].id) if desk.units else None
    return nearest_of_side(desk, asker, typed) or not_own(desk, in_sight(desk, typed))


def hex_in(number: int) -> Hex | None:
    """`at 1914` reads as an impulse, but no impulse is so large."""
    return read_hex(str(number)) if number > 100 else None


def scenery(desk: Desk, ship: Ship, typed: str) -> Unit | None:
    """The asteroid or counter that is meant, if one is. `asteroid` alone is the nearest, a large one first."""
    battle, meant = desk.battle, _ROCK.fullmatch(fold(typed))
    if not meant or not (meant["word"] or meant["hex"]):
        named = battle.named(typed, "ship or counter")
        return battle.unit(named.id) if named.kind == "counter" else None
    own = {each.at for each in battle.active(desk.seat) if each.hidden}
    places = {*battle.rocks} - own or battle.terrain.rocky_hexes - own - {ship.at}
    ahead = ship.at.step(ship.pose.heading)
    at = read_hex(meant["hex"]) if meant["hex"] else min(sorted(places), key=ahead.range_to, default=None)
    if at in own:
        raise Illegal(f"The asteroid in {at} is your own ship. Choose another.")
    if not at or not (rock := battle.rock(at)):
        where = f"in {at}" if at else "on the map"
        raise Illegal(f"There is no asteroid {where}. Name a ship, or give the hex of an asteroid.")
    return rock


def aimed_at(desk: Desk, ship: Ship, typed: str) -> Unit:
    """An enemy, an asteroid or a counter."""
    return not_own(
        desk, nearest_of_side(desk, ship, typed) or scenery(desk, ship, typed) or in_sight(desk, typed)
    )
