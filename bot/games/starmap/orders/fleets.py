"""Orders for fleets: where they go, how they meet an enemy, and which ships are in them."""

import re
from collections.abc import Sequence

from bot.engine.battles.state import SHIP, find_unit
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import checked_name, fold, listing, quote
from bot.games.starmap.model.facts import UnitOrdered
from bot.games.starmap.model.state import Galaxy
from bot.games.starmap.model.units import FLEET, MOST_FLEETS, Fleet, Ship, Stance
from bot.games.starmap.rules import charts, forces, sight

verbs = Verbs()
EITHER = (FLEET, SHIP)


def free_name(desk: Desk[Galaxy], typed: str, unit: Ship | Fleet | None = None) -> str:
    galaxy, name = desk.battle, checked_name(typed.strip('"'))
    taken = [other.name for other in galaxy.units.values() if other.side == desk.seat and other is not unit]
    taken += [build.name for build in galaxy.sides[desk.seat].builds]
    if fold(name) in map(fold, taken):
        raise Illegal(f"You already have a fleet or a ship called {quote(name)}. Choose another name.")
    if fold(name) == "all" or name.startswith("#"):
        raise Illegal(f"{quote(name)} would be read as part of an order. Choose another name.")
    return name


def _check_mobile(ship: Ship) -> None:
    if ship.fleet is None:
        raise Illegal(f"{ship.shown} is a base. It stays where it is, and is in no fleet.")


def _transfer(desk: Desk[Galaxy], ships: Sequence[Ship], fleet: Fleet) -> None:
    left = {ship.fleet for ship in ships}
    for ship in ships:
        desk.edit(ship).fleet = fleet.id
    for old in map(desk.battle.fleet, left):
        if not (staying := desk.battle.ships_in(old)):
            desk.edit(old).name = ""
        elif old.mission in ("scout", "raid") and not forces.is_armed(desk.battle, staying):
            desk.edit(old).mission = "hold"


def _form_fleet(desk: Desk[Galaxy], ships: Sequence[Ship], name: str | None) -> Fleet:
    """The new fleet holds, with the old one's stance. All of a fleet's ships are that fleet already."""
    galaxy = desk.battle
    old = galaxy.fleet(ships[0].fleet)
    if len(galaxy.ships_in(old)) == len(ships):
        old = desk.edit(old)
        old.name = free_name(desk, name, old) if name else old.name
        return old
    if len(galaxy.fleets(desk.seat)) >= MOST_FLEETS:
        raise Illegal(f"A side has at most {MOST_FLEETS} fleets. Merge two of them first.")
    fleet = desk.edit(
        forces.new_fleet(galaxy, desk.edit_side(), old.at, free_name(desk, name) if name else "")
    )
    fleet.stance = old.stance
    _transfer(desk, ships, fleet)
    return fleet


def _acting(desk: Desk[Galaxy], unit: Ship | Fleet) -> Fleet:
    """A ship that is given a fleet's order leaves its fleet to carry it out."""
    if isinstance(unit, Fleet):
        return unit
    _check_mobile(unit)
    return _form_fleet(desk, [unit], None)


def _check_armed(galaxy: Galaxy, fleet: Fleet, task: str) -> None:
    if not forces.is_armed(galaxy, galaxy.ships_in(fleet)):
        raise Illegal(f"{fleet.shown} has no warship, so it cannot {task}.")


@verbs.unit("_TO NAME", kinds=EITHER)
def move(desk: Desk[Galaxy], unit: Ship | Fleet, system: str) -> UnitOrdered:
    galaxy, target = desk.battle, desk.battle.system_named(system)
    if isinstance(unit, Ship) and unit.fleet:  # ships that are sent the same way go together
        way = (unit.at, "move", target, galaxy.fleet(unit.fleet).stance)
        going = [f for f in galaxy.fleets(desk.seat) if (f.at, f.mission, f.target, f.stance) == way]
        if going and not any(clause.verb in ("detach", "stance") for clause in desk.clauses):
            _transfer(desk, [unit], going[0])
            return UnitOrdered(going[0].id)
    fleet = _acting(desk, unit)
    fleet.mission, fleet.target = "hold" if target == fleet.at else "move", target
    return UnitOrdered(fleet.id)


@verbs.unit("_HOLD", kinds=EITHER)
def hold(desk: Desk[Galaxy], unit: Ship | Fleet) -> UnitOrdered:
    fleet = _acting(desk, unit)
    fleet.mission = "hold"
    return UnitOrdered(fleet.id)


@verbs.unit("_SCOUT NAME", kinds=EITHER)
def scout(desk: Desk[Galaxy], unit: Ship | Fleet, system: str) -> UnitOrdered:
    galaxy, fleet = desk.battle, _acting(desk, unit)
    target = galaxy.system_named(system)
    _check_armed(galaxy, fleet, "scout")
    if (lanes := charts.distances(galaxy, fleet.at)[target]) > sight.SCOUTING_RANGE:
        raise Illegal(
            f"{galaxy.place(target)} is {lanes} lanes from {fleet.shown}, and a scout reaches "
            f"{sight.SCOUTING_RANGE}. Move closer first."
        )
    fleet.mission, fleet.target = "scout", target
    return UnitOrdered(fleet.id)


@verbs.unit("_RAID NAME", kinds=EITHER)
def raid(desk: Desk[Galaxy], unit: Ship | Fleet, system: str) -> UnitOrdered:
    galaxy, fleet = desk.battle, _acting(desk, unit)
    target = galaxy.system_named(system)
    _check_armed(galaxy, fleet, "raid")
    prey = [n for n in galaxy.systems[fleet.at].lanes if galaxy.hostile(fleet.side, galaxy.systems[n].owner)]
    if target not in prey:
        instead = f"It can raid {listing(galaxy.places(prey), 'or')}" if prey else "Move next to one first"
        raise Illegal(f"{fleet.shown} can raid only a lane from where it is to an enemy's system. {instead}.")
    fleet.mission, fleet.target = "raid", target
    return UnitOrdered(fleet.id)


@verbs.unit("STANCE", kinds=EITHER)
def stance(desk: Desk[Galaxy], unit: Ship | Fleet, chosen: Stance) -> UnitOrdered:
    fleet = _acting(desk, unit)
    fleet.stance = chosen
    return UnitOrdered(fleet.id)


@verbs.unit("_JOIN NAME", kinds=EITHER)
def join(desk: Desk[Galaxy], unit: Ship | Fleet, name: str) -> UnitOrdered:
    galaxy = desk.battle
    other = galaxy.own(name, desk.seat)
    for each in (unit, other):
        if isinstance(each, Ship):
            _check_mobile(each)
    fleet = other if isinstance(other, Fleet) else galaxy.fleet(other.fleet)
    if fleet.at != unit.at:
        raise Illegal(
            f"{unit.shown} is at {galaxy.place(unit.at)}, and {fleet.shown} is at {galaxy.place(fleet.at)}. "
            "Bring them together first."
        )
    _transfer(desk, galaxy.ships_in(unit), fleet)
    return UnitOrdered(fleet.id)


@verbs.unit("_DETACH [_AS TEXT]")
def detach(desk: Desk[Galaxy], ship: Ship, name: str | None) -> UnitOrdered:
    _check_mobile(ship)
    return UnitOrdered(_form_fleet(desk, [ship], name).id)


@verbs.unit("_SPLIT SHIPS [_AS TEXT] [_TO NAME]", kinds=(FLEET,))
def split(desk: Desk[Galaxy], fleet: Fleet, typed: str, name: str | None, system: str | None) -> UnitOrdered:
    ships, words = desk.battle.ships_in(fleet), filter(str.strip, re.split(",| and ", typed))
    chosen = {
        ship.id: ship for ship in (find_unit(word.strip(), ships, "ship in that fleet") for word in words)
    }
    new = _form_fleet(desk, list(chosen.values()), name)
    return move(desk, new, system) if system else UnitOrdered(new.id)


@verbs.unit("_RENAME TEXT", kinds=EITHER)
def rename(desk: Desk[Galaxy], unit: Ship | Fleet, name: str) -> UnitOrdered:
    unit.name = free_name(desk, name, unit)
    return UnitOrdered(unit.id)


@verbs.unit("RESERVE")
def reserve(desk: Desk[Galaxy], ship: Ship, in_reserve: bool) -> UnitOrdered:
    _check_mobile(ship)
    ship.reserve = in_reserve
    return UnitOrdered(ship.id)
