"""What a ship carries from one battle of a campaign to the next. Shields are restored in between."""

import math
from collections import Counter
from fractions import Fraction

from bot.engine.designs import Design, Scars, Veteran
from bot.engine.text import counted
from bot.games.starfleet.model.accelerator import Crew
from bot.games.starfleet.model.equipment.troops import Squad
from bot.games.starfleet.model.hexes import LONG_AGO
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.craft import bay
from bot.games.starfleet.rules.ships.files import labelled
from bot.games.starfleet.rules.ships.outfit import FOR_SALE, racks
from bot.games.starfleet.rules.ships.systems import health, lose_weapon
from bot.games.starfleet.rules.weapons.drones import DRONES, Rack
from bot.games.starfleet.rules.weapons.plasma_racks import PLASMA_D
from bot.games.starfleet.rules.weapons.registry import WEAPONS

CREWS: tuple[Crew, ...] = ("poor", "normal", "outstanding")
CREW, PROBE, SUNDRY_POINTS = "crew unit", "probe", Fraction(1, 2)  # to replace one (house value)
BATTLES_TO_IMPROVE = 3  # house rule


def veterans(battle: Battle) -> list[Veteran]:
    spent = _stores_spent(battle)
    return [
        Veteran(
            ship.name,
            ship.brought_by,
            None if ship.status == "destroyed" else ship.side,
            labelled(bay.as_designed(ship).design).model_copy(
                update={
                    "scars": _scars(bay.as_designed(ship), spent[ship.id] | bay.missing(battle, ship)),
                    "battles": ship.battles,
                }
            ),
            ship.id,
        )
        for ship in battle.every(Ship)
        if ship.bay.tender is None  # a bought PF is hired for one battle
    ]


def _stores_spent(battle: Battle) -> dict[int, dict[str, int]]:
    """The mines that each ship has laid, and its marines and crew that are dead or in enemy hands.

    Those that are aboard a ship of their own side come home, and bought marines are the first to be lost.
    """
    ships, spent = battle.every(Ship), {}
    homing = Counter[str]()
    for ship in (ship for ship in ships if ship.status != "destroyed"):
        homing[ship.side] += ship.troops.visitors.get(ship.side, Squad()).marines
    for ship in ships:
        missing = max(0, ship.troops.gone.marines - ship.bought.get("marine", 0))
        back = (
            min(missing, homing[ship.side])
            if ship.side == ship.brought_by and ship.status != "destroyed"
            else 0
        )
        homing[ship.side] -= back
        mines = Counter(ship.mines.unreplaced) + Counter(
            {m: n for m, n in ship.mines.laid.items() if m in FOR_SALE}
        )
        spent[ship.id] = dict(mines + Counter({"marine": missing - back, CREW: ship.troops.crew_lost}))
    return spent


def _scars(ship: Ship, stores: dict[str, int]) -> Scars | None:
    """The damage that a scenario starts it with belongs to that scenario alone."""
    ship = ship.model_copy(update={"lost": dict(Counter(ship.lost) - Counter(ship.lost_at_start))})
    weapons = {mount.name: mount.lost for mount in ship.mounts if mount.lost}
    room = {m.name: rack.room(m) - sum(DRONES[d].spaces for d in m.ammunition) for m, rack in racks(ship)}
    drones = {name: int(spaces) for name, spaces in room.items() if spaces >= 1 and name not in weapons}
    plasma_racks = (m for m in ship.mounts if m.type == PLASMA_D.name and not m.lost)
    drones |= {m.name: fired for m in plasma_racks if (fired := len(PLASMA_D.full_load) - len(m.ammunition))}
    burnt = max(0, ship.gear.uims_lost - ship.bought.get("UIM", 0))  # those that were bought go first
    stores = stores | dict(+Counter({PROBE: ship.gear.probes_used, "UIM": burnt}))
    boxes, spent = sum(ship.lost.values()) + sum(weapons.values()), sum(drones.values())
    if not stores and not boxes and not spent:
        return None
    parts = [counted(boxes, "box", "boxes") if boxes else "", counted(spent, "drone") if spent else ""]
    parts += [counted(count, item) for item, count in stores.items()]
    prices = (
        {item: offer.points for item, offer in FOR_SALE.items()}
        | bay.PRICES
        | dict.fromkeys((CREW, PROBE), SUNDRY_POINTS)
    )
    restock = sum(count * prices[item] for item, count in stores.items())
    return Scars(
        summary=", ".join(filter(None, parts)),
        # House rule: half its BPV would rebuild a whole ship, and a point buys two drones.
        repair_cost=max(1, math.ceil(ship.design.bpv * (1 - health(ship)) / 2 + spent / 2 + restock)),
        data={"boxes": ship.lost, "weapons": weapons, "drones": drones}
        | ({"stores": stores} if stores else {}),
    )


def carry_over(ship: Ship, design: Design) -> None:
    ship.battles = design.battles
    ship.crew = CREWS[min(len(CREWS) - 1, CREWS.index(ship.crew) + design.battles // BATTLES_TO_IMPROVE)]
    if not design.scars:
        return
    scars = design.scars.data
    ship.lost, stores = dict(scars["boxes"]), dict(scars.get("stores", {}))
    ship.troops.gone, ship.troops.crew_lost = Squad(stores.pop("marine", 0)), stores.pop(CREW, 0)
    bay.go_without(ship, stores)
    ship.gear.probes_used, ship.gear.uims_lost = stores.pop(PROBE, 0), stores.pop("UIM", 0)
    ship.mines.unreplaced = stores
    for mount in ship.mounts:
        for _ in range(scars["weapons"].get(mount.name, 0)):
            lose_weapon(ship, mount, LONG_AGO)
        weapon, spaces = WEAPONS[mount.type], scars["drones"].get(mount.name, 0)
        mount.unreplaced = spaces
        mount.ammunition = mount.ammunition[
            len(weapon.filling(spaces)) if isinstance(weapon, Rack) else spaces :
        ]
