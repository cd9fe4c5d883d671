"""Fitting a design out as a ship: the year's refits, drones, purchases and weapon status."""

import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from bot.engine.events import Seat
from bot.engine.refusals import Illegal
from bot.engine.text import find, fold
from bot.games.starfleet.model.accelerator import MODELS, NONE, Accelerator
from bot.games.starfleet.model.design import ShipDesign, box_name
from bot.games.starfleet.model.equipment.devices import Cloak
from bot.games.starfleet.model.units import NOT_OPTIONS, NOWHERE, DroneSpeed, Mount, Ship
from bot.games.starfleet.rules import accelerator, wanderers
from bot.games.starfleet.rules.craft import gunboats
from bot.games.starfleet.rules.craft.bay import alter
from bot.games.starfleet.rules.ships.systems import capacitor_size, intact
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD, Rack
from bot.games.starfleet.rules.weapons.registry import WEAPONS


@dataclass(frozen=True)
class Item:
    points: Fraction
    year: int = 0
    most: int = 99  # on one ship


# House prices and years. The speeds are paid for each rack space.
DRONE_SPEEDS: dict[DroneSpeed, Item] = {
    "slow": Item(NONE),
    "medium": Item(Fraction(1, 2), 167),
    "fast": Item(Fraction(1), 180),
}
SPECIAL_DRONES = {
    kind: Item(Fraction(1 if kind == "type-III" else 1 / 2)) for kind in DRONES if kind != STANDARD
}
# A few of the faster drones can be had two years before they are general (FD10.6).
EARLY_DRONES = {"type-IM": Item(Fraction(1, 2), 165), "type-IF": Item(Fraction(1), 178)}
SPECIAL_DRONES |= EARLY_DRONES
MOST_T_BOMBS = {1: 12, 2: 6, 3: 4, 4: 2, 5: 0}  # by size class
MINES_AND_MARINES = {
    "T-bomb": Item(Fraction(4)),
    "NSM": Item(Fraction(8), most=1),
    "PA mine": Item(Fraction(4), most=4),
    "marine": Item(Fraction(1, 2), most=10),
    "commando": Item(Fraction(1), most=2),
    "Prime Team": Item(Fraction(25), most=1),
}
CRAFT = {
    "MRS shuttle": Item(Fraction(8), 150, most=1),
    "SWAC": Item(Fraction(30), 171, most=1),
    "fighter": Item(Fraction(8), 167, most=12),
    "interceptor": Item(Fraction(20), 178, most=6),
    "PF": Item(Fraction(35), 179, most=6),
}
FITTINGS = {"UIM": Item(Fraction(5), 165, most=2)}
FOR_SALE = FITTINGS | SPECIAL_DRONES | MINES_AND_MARINES | CRAFT


def item_named(typed: str) -> str:
    name = (
        re.sub("^(an?|one|the) (extra )?|^extra ", "", fold(typed))
        .removesuffix("s")
        .removesuffix(" drone")
        .replace("type ", "type-")
        .replace("t bomb", "t-bomb")
        .replace("tbomb", "t-bomb")
    )
    others = {
        "mine": "T-bomb",
        "transporter bomb": "T-bomb",
        "mr": "MRS shuttle",
        "nuclear space mine": "NSM",
        "boarding party": "marine",
        "boarding partie": "marine",
    }
    return others.get(name) or find(name, {key: key for key in FOR_SALE}, "item")


def buy(ship: Ship, item: str, count: int, year: int) -> None:
    """The number that it will have in all."""
    offer, empty = FOR_SALE[item], ship.mines.unreplaced.get(item, 0)
    check_available(f"The {item}", offer.year, year)
    most = max(0, (MOST_T_BOMBS[ship.size_class] if item == "T-bomb" else offer.most) - empty)
    if not 0 <= count <= most:
        why = f" It laid {empty} in an earlier battle, and has not been repaired since." if empty else ""
        raise Illegal(f"{ship.shown} can have 0 to {most} of {item}, not {count}.{why}")
    if (
        item == "UIM"
        and count
        and not any(WEAPONS[mount.type].family == "disruptor" for mount in ship.mounts)
    ):
        raise Illegal(f"A UIM aims disruptors (D6.5), and {ship.shown} has none.")
    if item == "PA mine" and count and ship.design.empire != "andromedan":
        raise Illegal(f"Only an Andromedan ship carries PA mines (M10.0), and {ship.shown} is not one.")
    ship.bought = {key: has for key, has in (ship.bought | {item: count}).items() if has}
    if item in SPECIAL_DRONES:
        load_racks(ship)


def check_year(design: ShipDesign, year: int) -> None:
    models = [MODELS[battery.type] for battery in design.weapons if battery.type in MODELS]
    needs = {"This design": design.year}
    if design.fighters:
        needs["A carrier with fighters"] = CRAFT["fighter"].year
    if design.refit:
        needs[f"The {design.refit} refit (FRJD1.54, FRJD1.67)"] = accelerator.REFIT_YEARS[design.refit]
    if models and design.empire == "orion":
        needs["An Accelerator on an Orion ship (FRJD1.14)"] = accelerator.ORION_YEAR
    if any(model.x_technology for model in models):
        needs["An X-Accelerator (XFRJD1.0)"] = accelerator.X_YEAR
    needs |= {f"{box_name(b)} as an option (RJD1.1D1)": wanderers.OPTION_BOXES[b] for b in design.options}
    for what, first in needs.items():
        check_available(what, first, year)


def check_available(what: str, first: int, year: int) -> None:
    if year < first:
        raise Illegal(f"{what} is available from Y{first}, and this battle is in Y{year}.")


def build(design: ShipDesign, number: int, name: str, side: Seat, year: int) -> Ship:
    """With the best refit and drone speed of the year."""
    ship = Ship(
        id=number,
        side=side,
        brought_by=side,
        name=name,
        at=NOWHERE,
        design=design,
        crew=design.crew,
        refit=design.refit or accelerator.best_refit(year),
        drone_speed=[speed for speed, item in DRONE_SPEEDS.items() if item.year <= year][-1],
        shields=list(design.shields),
        mounts=_mounts(design, year),
        cloak=Cloak() if design.cloak else None,
    )
    load_racks(ship)
    if design.hull == "interceptor" and year < gunboats.INTERCEPTOR_PACKS:
        alter(ship, gunboats.packs(ship))
    return ship


def _mounts(design: ShipDesign, year: int) -> list[Mount]:
    fitted = [(WEAPONS[b.type], b.arc) for b in design.weapons for _ in range(b.count)]
    totals, seen = Counter(weapon.label for weapon, _ in fitted), Counter[str]()
    mounts = []
    for weapon, arc in fitted:
        seen[weapon.label] += 1
        name = f"{weapon.label} {seen[weapon.label]}" if totals[weapon.label] > 1 else weapon.label
        mount = Mount(name=name, type=weapon.name, arc=arc)
        if weapon.name in MODELS:
            mount.accelerator = Accelerator(type=weapon.name)
        weapon.fit(mount, year)
        mounts.append(mount)
    return mounts


def racks(ship: Ship) -> list[tuple[Mount, Rack]]:
    return [(mount, weapon) for mount in ship.mounts if isinstance(weapon := WEAPONS[mount.type], Rack)]


def load_racks(ship: Ship) -> None:
    """Share the special drones among the racks, largest first, and fill up with type-I."""
    working = [(mount, rack) for mount, rack in racks(ship) if intact(mount)]
    loads: list[list[str]] = [[] for _ in working]
    room = [Fraction(max(0, rack.room(mount) - mount.unreplaced)) for mount, rack in working]
    special = [kind for kind in SPECIAL_DRONES for _ in range(ship.bought.get(kind, 0))]
    for kind in sorted(special, key=lambda kind: -DRONES[kind].spaces):
        open_ = [left if rack.takes(kind) else NONE for (_, rack), left in zip(working, room, strict=True)]
        if max(open_, default=NONE) < DRONES[kind].spaces:
            raise Illegal(f"{ship.shown}'s racks have no room for so many {kind} drones (FD3.0).")
        place = open_.index(max(open_))
        room[place] -= DRONES[kind].spaces
        loads[place].append(kind)
    for (mount, rack), load, left in zip(working, loads, room, strict=True):
        mount.ammunition = (*load, *rack.filling(left))


def set_weapon_status(ship: Ship, status: int) -> None:
    """S4.1. From WS-II the batteries hold reserve warp, and one or two weasels are charged (house rule)."""
    stores = ship.stores
    stores.warm, stores.batteries = status > 0, Fraction(ship.left("battery"))
    if status >= 2:
        stores.capacitor, stores.reserve_warp = capacitor_size(ship), stores.batteries
        stores.weasels = min(status - 1, ship.left("shuttle"))
    for mount in filter(intact, ship.mounts):
        WEAPONS[mount.type].start(mount, status)


def combat_points(ship: Ship) -> Fraction:
    """The design's BPV with its refits and drone speed."""
    guns = (MODELS[mount.type] for mount in ship.mounts if mount.type in MODELS)
    drones = sum(rack.spaces for _, rack in racks(ship)) * DRONE_SPEEDS[ship.drone_speed].points
    return ship.design.bpv + drones + sum(accelerator.refit_points(model, ship.refit) for model in guns)


def option_points(ship: Ship) -> Fraction:
    return sum((FOR_SALE[i].points * n for i, n in ship.bought.items() if i not in NOT_OPTIONS), NONE)


def total_points(ship: Ship) -> Fraction:
    return combat_points(ship) + sum(FOR_SALE[item].points * count for item, count in ship.bought.items())
