"""Limits on the craft and special drones that a ship may buy (SG_.421, SG_.432)."""

from fractions import Fraction

from bot.engine.numbers import round_half_up, show
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.ships.outfit import CRAFT, EARLY_DRONES, SPECIAL_DRONES, combat_points, racks
from bot.games.starfleet.rules.weapons.drones import DOGFIGHT, DRONES, SELF_GUIDING

RESTRICTED_PERCENT, LIMITED_PERCENT = 25, 10  # twice that for a Kzinti or a large carrier (FD10.6)
LARGE_CARRIER = 10  # fighters
DRONE_ALLOWANCE = 10  # per cent of its BPV, on top of its Commander's Options (S3.223)
_SPECIAL_SHUTTLES = ("MRS shuttle", "SWAC")


def check_purchase(battle: Battle, ship: Ship, item: str) -> None:
    """With that item now in `ship.bought`."""
    if item in CRAFT and item in ship.bought and ship.design.is_gunboat:
        raise Illegal(f"{ship.shown} is too small to bring other craft (K1.0). Buy them for a larger ship.")
    if item in _SPECIAL_SHUTTLES and item in ship.bought:
        _check_special_shuttle(battle, ship)
    if item in SPECIAL_DRONES or item == "fighter":
        _check_drones(ship, battle.options.year)


def _check_special_shuttle(battle: Battle, ship: Ship) -> None:
    """One for each base or size class 2 ship, and one for a side's size class 3 ships (J8.5; house rule)."""
    large = ship.is_base or ship.size_class <= 2
    cruisers = (s for s in battle.every(Ship) if s.side == ship.side and s.size_class == 3 and not s.is_base)
    held = sum(
        each.bought.get(item, 0) for each in ([ship] if large else cruisers) for item in _SPECIAL_SHUTTLES
    )
    if not ship.left("shuttle"):
        raise Illegal(f"{ship.shown} has no shuttle box to keep that in (J8.0).")
    if held > 1 or not (large or ship.size_class == 3):
        raise Illegal(
            "Each base or size class 2 ship may have one MRS shuttle or SWAC, and so may one size class 3 ship "
            f"of a side (SG\\_.421, J8.5). That leaves none for {ship.shown}."
        )


def _check_drones(ship: Ship, year: int) -> None:
    """A faster drone is limited in its first year, and restricted in its second. Type VIs are not counted."""
    limited = [SELF_GUIDING, *(drone for drone, offer in EARLY_DRONES.items() if year == offer.year)]
    restricted = [drone for drone, offer in EARLY_DRONES.items() if year == offer.year + 1]
    fighters = ship.design.fighters + ship.bought.get("fighter", 0)
    factor = 2 if ship.design.empire == "kzinti" or fighters >= LARGE_CARRIER else 1
    loaded = sum(DRONES[d].spaces for mount, _ in racks(ship) for d in mount.ammunition if d != DOGFIGHT)
    for drones, percent in ((limited, LIMITED_PERCENT), ([*limited, *restricted], RESTRICTED_PERCENT)):
        most = round_half_up(Fraction(percent * factor, 100) * loaded)  # FD10.641
        if (spaces := sum(DRONES[drone].spaces * ship.bought.get(drone, 0) for drone in drones)) > most:
            raise Illegal(
                f"In Y{year}, {listing(drones)} drones may fill {percent * factor}% of {ship.shown}'s loaded rack "
                f"spaces, which is {most}, not {show(Fraction(spaces))} (SG\\_.432, FD10.6)."
            )


def drone_allowance(ship: Ship) -> Fraction:
    """The part of what it spends on special drones that is not counted among its options."""
    spent = sum(offer.points * ship.bought.get(drone, 0) for drone, offer in SPECIAL_DRONES.items())
    return min(Fraction(spent), combat_points(ship) * DRONE_ALLOWANCE / 100) if spent else Fraction(0)
