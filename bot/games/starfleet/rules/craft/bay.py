"""What is in a ship's shuttle bay, how fast it works (J1.5), and what its deck crews do (J4.8, FD7.2)."""

import math
from collections import Counter
from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.bay import FIGHTERS, Role, Stowed, airframe
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Ship
from bot.games.starfleet.rules.energy import shuttles
from bot.games.starfleet.rules.weapons.drones import Rack
from bot.games.starfleet.rules.weapons.registry import WEAPONS

HATCH_GAP = 2  # impulses (J1.50)
TURNROUND = 8  # impulses between a craft's launch and its landing (J1.52)
SUICIDE_TURNS, MOST_SUICIDE_RATE, SUICIDE_HOLD = 3, 3, 1  # J2.221
PACK_SPACES = 6  # FD7.21
DECK_CREWS, CREWS_ON_ONE = 2, 2  # FD7.26
MENDED_BY_A_CREW = 3  # damage a turn (house value)
SQUADRON, EW_SQUADRON = 12, 8  # SG_.422
FIGHTERS_TO_A_TUBE = 4  # of those that are bought (house value)
LATE_FIGHTERS, SECOND_RELOAD, SHUTTLE_PACKS = 173, 175, 180  # years (house value, FD2.43, SG_.42)
MOST_BOXES = 200
PRICES = {"fighter": Fraction(8), "shuttle": Fraction(2), "reload": Fraction(1, 2)}  # house values
_BOUGHT: dict[str, Role] = {"MRS shuttle": "MRS", "SWAC": "SWAC"}
_WORTH: tuple[Role, ...] = ("admin", "suicide", "scatter-pack", "fighter", "EW fighter", "MRS", "SWAC")


def _recent(uses: tuple[int, ...], clock: int) -> tuple[int, ...]:
    return tuple(used for used in uses if clock - used < HATCH_GAP)


def hatch_free(ship: Ship, clock: int) -> bool:
    """Each bay makes one launch, landing or drop of a mine in any two impulses."""
    return len(_recent(ship.bay.hatch_uses, clock)) < ship.design.bays


def use_hatch(ship: Ship, clock: int) -> None:
    ship.bay.hatch_uses = (*_recent(ship.bay.hatch_uses, clock), clock)


def take_way_out(ship: Ship, role: Role, clock: int) -> bool:
    """A balcony launches any number; a tube launches only fighters, on a clock of its own (J1.53, J1.54)."""
    bay, bought = ship.bay, ship.bought.get("fighter", 0)
    tubes = ship.design.launch_tubes - (-bought // FIGHTERS_TO_A_TUBE)
    if ship.design.balcony:
        return True
    if role in FIGHTERS and len(recent := _recent(bay.tube_uses, clock)) < tubes:
        bay.tube_uses = (*recent, clock)
        return True
    if free := hatch_free(ship, clock):
        use_hatch(ship, clock)
    return free


def aboard(ship: Ship, *roles: Role) -> list[Stowed]:
    return [craft for craft in ship.bay.stowed if craft.role in roles]


def unload(ship: Ship, craft: Stowed) -> None:
    """Records that are alike are equal, so it goes by identity."""
    ship.bay.stowed = [other for other in ship.bay.stowed if other is not craft]


def plain_shuttles(ship: Ship) -> int:
    return max(0, shuttles(ship) - ship.stores.weasels - ship.stores.weasels_begun)


def trim_weasels(ship: Ship) -> None:
    stores = ship.stores
    stores.weasels = min(stores.weasels, shuttles(ship))
    stores.weasels_begun = min(stores.weasels_begun, shuttles(ship) - stores.weasels)


def convert(ship: Ship, craft: Stowed) -> Stowed:
    """An admin shuttle becomes that craft. A weasel is given up only if there is no plain one."""
    if not shuttles(ship):
        raise Illegal(f"{ship.shown} has no admin shuttle aboard that is free for that (J2.0).")
    ship.bay.stowed.append(craft)
    trim_weasels(ship)
    return craft


def alter(ship: Ship, boxes: dict[str, int]) -> None:
    """Add boxes to its design, or take them away, for this battle."""
    design, total = ship.design, Counter(ship.bay.altered)
    total.update(boxes)
    counts = {box: design.boxes.get(box, 0) + more for box, more in boxes.items()}
    ship.design, ship.bay.altered = design.model_copy(update={"boxes": design.boxes | counts}), dict(total)
    lost = ((box, min(count, ship.design.count(box))) for box, count in ship.lost.items())
    ship.lost = {box: count for box, count in lost if count}


def as_designed(ship: Ship) -> Ship:
    """A copy without its hangars, and with its booster packs. The hangars take the lost shuttle boxes."""
    if not ship.bay.altered:
        return ship
    ship = ship.model_copy(deep=True)
    if "shuttle" in ship.lost:
        ship.lost["shuttle"] -= min(ship.lost["shuttle"], ship.bay.altered.get("shuttle", 0))
    alter(ship, {box: -more for box, more in ship.bay.altered.items()})
    return ship


def missing(battle: Battle, ship: Ship) -> dict[str, int]:
    """For a campaign: its own craft and reloads that are gone. What it bought is lost first; fliers come home."""
    bay, bought = ship.bay, ship.bought
    flying = [
        each
        for each in battle.every(Craft)
        if each.ship == ship.id and each.kind == "shuttle" and each.manned
    ]
    fighters = bay.missing_fighters + max(0, bay.fighters_lost - bought.get("fighter", 0))
    away = sum(each.ship == ship.id and each.kind == "fighter" for each in battle.every(Craft))
    empty = ship.shuttles_used - len(flying) - away - bay.fighters_lost - bay.missing_fighters
    counts = {"fighter": fighters, "shuttle": max(0, empty), "reload": math.ceil(bay.reloads_used)}
    return {item: count for item, count in counts.items() if count}


def go_without(ship: Ship, stores: dict[str, int]) -> None:
    """Takes what `missing` gave out of a campaign's record."""
    ship.bay.missing_fighters, ship.bay.reloads_used = (
        stores.pop("fighter", 0),
        Fraction(stores.pop("reload", 0)),
    )
    ship.shuttles_used = min(ship.left("shuttle"), stores.pop("shuttle", 0) + ship.bay.missing_fighters)


def has_stock(ship: Ship) -> bool:
    """Something of its file's, or that it bought, is still to be put aboard."""
    return not ship.bay.stocked and bool(ship.design.fighters or {"fighter", *_BOUGHT} & ship.bought.keys())


def stock(battle: Battle, ship: Ship) -> None:
    """Once, when it is in the battle. Bought fighters bring their own hangar boxes (house rule)."""
    if not has_stock(ship) or ship.status != "active":
        return
    bay, bought = ship.bay, ship.bought.get("fighter", 0)
    own = max(0, min(ship.design.fighters - bay.missing_fighters, shuttles(ship)))
    roles: list[Role] = [role for item, role in _BOUGHT.items() for _ in range(ship.bought.get(item, 0))]
    if boxes := bought + max(0, own + len(roles) - shuttles(ship)):
        alter(ship, {"shuttle": min(boxes, MOST_BOXES - ship.design.boxes.get("shuttle", 0))})
    bay.stocked, bay.fighters = True, own + bought
    for place in range(bay.fighters):
        leads = not place % SQUADRON and bay.fighters - place >= EW_SQUADRON
        roles.append("EW fighter" if leads and battle.options.ew_fighters else "fighter")
    for role in roles[: shuttles(ship)]:
        drones = airframe(role, late=False).drones
        convert(ship, Stowed(role=role, drones=drones, wanted=drones, chaff=int(role in FIGHTERS)))


def lose_box(ship: Ship) -> None:
    """Its owner gives up an empty box, then a plain shuttle's, and an armed craft's last (D12.10)."""
    bay = ship.bay
    if ship.shuttles_used:
        ship.shuttles_used = min(ship.shuttles_used - 1, ship.left("shuttle"))
    elif len(bay.stowed) > ship.left("shuttle"):
        craft = min(bay.stowed, key=lambda each: (each.armed, _WORTH.index(each.role), -each.damage))
        unload(ship, craft)
        bay.burning += craft.armed
        bay.fighters_lost += craft.role in FIGHTERS


def reloads_left(battle: Battle, ship: Ship) -> Fraction:
    """In rack spaces: one full reload for its racks and its craft, and two from Y175 (FD2.43)."""
    racks = sum(rack.spaces for mount in ship.mounts if isinstance(rack := WEAPONS[mount.type], Rack))
    craft = airframe("fighter", late=False).drones * (ship.bay.fighters + ship.bought.get("MRS shuttle", 0))
    return (racks + craft) * (2 if battle.options.year >= SECOND_RELOAD else 1) - ship.bay.reloads_used


def work_on_deck(battle: Battle, ship: Ship) -> list[Stowed]:
    """A crew loads one space in a turn, or mends. It needs the whole turn. Returns the craft that it loaded."""
    crews, loaded = DECK_CREWS + ship.bay.fighters, []
    for craft in (each for each in list(ship.bay.stowed) if each.landed_at <= battle.clock_on(0)):
        before = craft.drones
        for _ in range(min(crews, CREWS_ON_ONE)):
            if craft.damage:
                craft.damage = max(0, craft.damage - MENDED_BY_A_CREW)
            elif craft.drones < craft.wanted and reloads_left(battle, ship) >= 1:
                craft.drones, ship.bay.reloads_used = craft.drones + 1, ship.bay.reloads_used + 1
            else:
                break
            crews -= 1
        if craft.drones > before:
            loaded.append(craft)
    for craft in aboard(ship, "admin"):
        if not craft.damage and battle.clock - craft.landed_at >= TURNROUND:
            unload(ship, craft)  # it is a plain one again
    return loaded
