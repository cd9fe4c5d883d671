"""The PFs and interceptors that a ship has bought arrive with it, or as the next turn opens (SG_.423)."""

from bot.engine.battles.size import MOST_UNITS
from bot.games.starfleet.model.design import Battery, ShipDesign
from bot.games.starfleet.model.hexes import LONGEST_TURN_MODE
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.craft.facts import Flotilla
from bot.games.starfleet.rules.craft.gunboats import UNDOCKING
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.ships.files import stock_designs
from bot.games.starfleet.rules.weapons.registry import WEAPONS

DESIGNS = {"PF": "Gadfly", "interceptor": "Midge"}
FLOTILLA = 6
LEADER_BOXES = {"shuttle": 1, "tractor": 1, "transporter": 1}  # K4.1
# A PF's heavy weapon is of its tender's family (house rule).
HEAVY = {
    "photon": Battery(type="photon", arc="FA"),
    "plasma": Battery(type="plasma-F", arc="FP"),
    "accelerator": Battery(type="LNA", arc="FA"),
}


def deliver(play: Play) -> None:
    battle = play.battle
    for tender in battle.active():
        if tender.bay.flotilla or tender.hidden or DESIGNS.keys().isdisjoint(tender.bought):
            continue
        tender.bay.flotilla = True
        wanted = [
            _design(item, tender, leads=not place and count == FLOTILLA)
            for item in DESIGNS
            for count in [tender.bought.get(item, 0)]
            for place in range(count)
        ]
        ships = [
            _arrive(battle, tender, design) for design in wanted[: max(0, MOST_UNITS - len(battle.units))]
        ]
        play.note(Flotilla(tender, ships))


def _design(item: str, tender: Ship, leads: bool) -> ShipDesign:
    design = stock_designs()[DESIGNS[item]]
    if item != "PF":
        return design
    heavy = next((HEAVY[f] for mount in tender.mounts if (f := WEAPONS[mount.type].family) in HEAVY), None)
    weapons = tuple(heavy if heavy and WEAPONS[b.type].hit_as == "torpedo" else b for b in design.weapons)
    boxes = design.boxes | (LEADER_BOXES if leads else {})
    return design.model_copy(update={"weapons": weapons, "boxes": boxes, "empire": tender.design.empire})


def _arrive(battle: Battle, tender: Ship, design: ShipDesign) -> Ship:
    """In the hex where others see the tender: its own choice of entry is still a secret."""
    seen, force = tender.berth or tender, battle.force_of(tender)
    name = battle.free_name(design.name)
    ship = outfit.build(design, battle.new_id(), name, tender.side, battle.options.year)
    outfit.set_weapon_status(ship, force.weapon_status if force else 2)
    ship.at, ship.facing, ship.speed, ship.status = seen.at, seen.facing, tender.speed, "active"
    ship.straight, ship.may_slip, ship.last_speeds = LONGEST_TURN_MODE, True, {1: tender.speed}
    ship.silent_until, ship.bay.tender = battle.clock + UNDOCKING, tender.id
    battle.units[ship.id] = ship
    return ship
