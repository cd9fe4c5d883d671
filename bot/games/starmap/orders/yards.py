"""Orders that spend points: building, repairs, stores, refits and sales. Nothing is paid until it is done."""

from bot.engine.battles.state import numbered
from bot.engine.battles.steps import check_allowed
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, escape, find, fold, listing
from bot.games.starmap.model.actions import OrderShip
from bot.games.starmap.model.facts import BuildsOrdered, UnitOrdered
from bot.games.starmap.model.state import Build, Galaxy
from bot.games.starmap.model.units import MOST_SHIPS, NO_WORK, Fleet, Ship, Work
from bot.games.starmap.orders.book import bound_for, check_means
from bot.games.starmap.orders.fleets import EITHER, free_name
from bot.games.starmap.rules import forces, yards

verbs = Verbs()


def hull_named(galaxy: Galaxy, side: str, typed: str) -> str:
    """By its name, or as a button has it: `#3`. Of two with one name, the side's latest."""
    hulls, number = yards.for_sale(galaxy, side), numbered(typed)
    if number is not None and number < len(hulls):
        return list(hulls)[number]
    names = {hull.design.name: key for key, hull in hulls.items()}
    if fold(typed) in ("base", "decoy", "decoys"):
        return next(key for key, hull in hulls.items() if fold(typed).startswith(hull.role))
    plural = fold(typed).endswith("s") and fold(typed)[:-1] in map(fold, names)
    return find(typed[:-1] if plural else typed.strip('"'), names, "design")


def _site(galaxy: Galaxy, side: str, key: str, typed: str | None) -> int:
    hull = galaxy.hulls_of(side)[key]
    sites = [number for number in galaxy.held_by(side) if yards.can_build(galaxy, side, hull, number)]
    usual = yards.usual_site(galaxy, sites)
    if typed is None and usual is not None and (hull.role != "base" or len(sites) == 1):
        return usual
    if typed is not None and (at := galaxy.system_named(typed)) in sites:
        return at
    rule = (
        "A base is built in a system of yours that has none"
        if hull.role == "base"
        else "Ships are built at a base of yours"
    )
    if not sites:
        raise Illegal(f"{rule}, and you have no such place.")
    raise Illegal(f"{rule}: end the order with {listing((f'`at {n}`' for n in galaxy.places(sites)), 'or')}.")


@verbs.side("_BUILD [COUNT] NAME [_AT NAME] [naming]")
def build(
    desk: Desk[Galaxy], count: int | None, design: str, at: str | None, naming: tuple[str, str | None] | None
) -> BuildsOrdered:
    """With a number it states how many are built there this turn; without one it adds a ship."""
    name, at_last = naming or (None, None)
    return _order_build(desk, hull_named(desk.battle, desk.seat, design), count, at or at_last, name)


def order_ship(desk: Desk[Galaxy], action: OrderShip) -> BuildsOrdered:
    """`/campaign buy`, which can name a design of the player's own."""
    check_allowed(desk.book.steps, desk.battle.step, "build")
    for hull, name in ((action.hull, action.name), *action.more):
        _order_build(desk, yards.learn(desk.battle, desk.edit_side(), hull), None, None, name or None)
    return BuildsOrdered(desk.seat)


def _order_build(
    desk: Desk[Galaxy], key: str, count: int | None, at: str | None, name: str | None
) -> BuildsOrdered:
    galaxy, side = desk.battle, desk.edit_side()
    site, hulls = _site(galaxy, desk.seat, key, at), galaxy.hulls_of(desk.seat)
    if name and count not in (None, 1):
        raise Unreadable("A name is for one ship. Give each its own order: `build DESIGN named NAME`.")
    same = [order for order in side.builds if order[:2] == (key, site)]
    if count is None or name:
        wanted = [*same, Build(key, site, free_name(desk, name) if name else "")]
    else:
        wanted = [*same, *[Build(key, site)] * count][:count]
    if hulls[key].role == "base" and len(wanted) > 1:
        raise Illegal(f"A system has one base at most, and {galaxy.place(site)}'s is already ordered.")
    side.builds = [*(order for order in side.builds if order[:2] != (key, site)), *wanted]
    if len(wanted) <= len(same):
        return BuildsOrdered(desk.seat)
    check_means(desk)
    ships = forces.afloat(galaxy, desk.seat) + sum(hulls[order.hull].role != "base" for order in side.builds)
    if ships > MOST_SHIPS and hulls[key].role != "base":
        raise Illegal(f"That makes {ships} ships and decoys, and a side builds up to {MOST_SHIPS}.")
    return BuildsOrdered(desk.seat)


@verbs.side("_CANCEL_BUILDS")
def cancel_builds(desk: Desk[Galaxy]) -> BuildsOrdered:
    desk.edit_side().builds = []
    return BuildsOrdered(desk.seat)


def _docked(desk: Desk[Galaxy], unit: Ship | Fleet) -> list[Ship]:
    galaxy = desk.battle
    ships = galaxy.ships_in(unit)
    if not yards.is_dock(galaxy, unit.side, at := bound_for(galaxy, ships[0])):
        docks = yards.docks(galaxy, unit.side)
        instead = f"Send it to {listing(galaxy.places(docks), 'or')}" if docks else "Build one first"
        raise Illegal(
            f"That needs a base, and {unit.shown} will end this turn at {galaxy.place(at)}. {instead}."
        )
    return [desk.edit(ship) for ship in ships]


@verbs.unit("_REPAIR [COUNT]", kinds=EITHER)
def repair(desk: Desk[Galaxy], unit: Ship | Fleet, boxes: int | None) -> UnitOrdered:
    """In whole, with its stores; or so many hull boxes of each ship."""
    ships = [ship for ship in _docked(desk, unit) if ship.wear.hull or ship.wear.stores]
    if not ships:
        raise Illegal(f"{unit.shown} needs no repair. Systems mend by themselves in a turn without battle.")
    for ship in ships:
        hull = ship.wear.hull if boxes is None else min(boxes, ship.wear.hull)
        ship.work = Work(repair=hull, rearm=bool(ship.wear.stores) and (boxes is None or ship.work.rearm))
    return UnitOrdered(unit.id)


@verbs.unit("_REARM", kinds=EITHER)
def rearm(desk: Desk[Galaxy], unit: Ship | Fleet) -> UnitOrdered:
    ships = [ship for ship in _docked(desk, unit) if ship.wear.stores]
    if not ships and len(desk.units) == 1:
        raise Illegal(f"{unit.shown} has all of its stores.")
    for ship in ships:
        ship.work = Work(repair=ship.work.repair, rearm=True)
    return UnitOrdered(unit.id)


@verbs.unit("_REFIT NAME")
def refit(desk: Desk[Galaxy], ship: Ship, design: str) -> UnitOrdered:
    galaxy = desk.battle
    key = hull_named(galaxy, desk.seat, design)
    old, new = galaxy.hull(ship), galaxy.hulls_of(desk.seat)[key]
    if (
        old.role not in ("warship", "base")
        or (new.role, new.size) != (old.role, old.size)
        or key == ship.hull
    ):
        raise Illegal(
            f"A warship or a base is refitted to another design of its own kind and size. {ship.shown} is a "
            f"{old.size} {old.role}, and {escape(new.design.name)} is "
            + ("its present design." if key == ship.hull else f"a {new.size} {new.role}.")
        )
    _docked(desk, ship)
    ship.work = Work(refit=key)
    return UnitOrdered(ship.id)


@verbs.unit("_SELL", risky=True)
def sell(desk: Desk[Galaxy], ship: Ship) -> UnitOrdered:
    if ship.fleet is None or len(desk.units) > 1:
        what = (
            "A base cannot be sold" if ship.fleet is None else f"That is {counted(len(desk.units), 'ship')}"
        )
        raise Illegal(f"{what}. Sell ships one at a time, by name.")
    _docked(desk, ship)
    ship.work = Work(sell=True)
    return UnitOrdered(ship.id)


@verbs.unit("_NO_WORK", kinds=EITHER)
def no_work(desk: Desk[Galaxy], unit: Ship | Fleet) -> UnitOrdered:
    for ship in desk.battle.ships_in(unit):
        desk.edit(ship).work = NO_WORK
    return UnitOrdered(unit.id)
