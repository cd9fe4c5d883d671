"""Orders before a ship enters: where it comes on, and what it buys."""

from fractions import Fraction

from bot.engine.battles.state import LOBBY
from bot.engine.numbers import show
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import counted, find, listing
from bot.games.starfleet.model.hexes import FACINGS, Hex
from bot.games.starfleet.model.scenario import Force
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.play import defaults, muster
from bot.games.starfleet.play.steps import FITTED_OUT
from bot.games.starfleet.rules.accelerator import REFIT_YEARS
from bot.games.starfleet.rules.craft.limits import check_purchase
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.ships.complement import full_squad
from bot.games.starfleet.rules.weapons.registry import mounts_named

verbs = Verbs()

MOST_ROTATION = 4  # sixths of a circle in a turn (C3.7)
BOUGHT_LATE = ("T-bomb", "NSM", "PA mine", "marine", "commando")


def arriving(desk: Desk, ship: Ship) -> Force:
    force = desk.battle.force_of(ship)
    if not ship.berth or not force:
        raise Illegal(f"{ship.shown} has already entered the battle, so that is settled.")
    return force


def entry_hexes(battle: Battle, ship: Ship, force: Force) -> list[Hex]:
    if not ship.hidden:
        return list(force.entry_hexes)
    taken = {other.at for other in battle.every(Ship) if other.hidden and other.id != ship.id}
    return [rock for rock in battle.rocks if rock not in taken]


@verbs.unit('_ENTER [HEX] ["facing" FACING]')
def enter(desk: Desk, ship: Ship, at: Hex | None, facing: int | None) -> str:
    force = arriving(desk, ship)
    hexes = entry_hexes(desk.battle, ship, force)
    if at and at not in hexes:
        raise Illegal(f"{ship.shown} enters in {listing(map(str, hexes), 'or')}, not {at}.")
    if facing is not None and FACINGS[facing] not in force.facings:
        raise Illegal(f"{ship.shown} enters facing {listing(force.facings, 'or')}, not {FACINGS[facing]}.")
    ship.at, ship.facing = at or ship.at, ship.facing if facing is None else facing
    if ship.status == "active":
        defaults.keep_safe(desk.battle, ship)
    place = f" in {ship.at}" if ship.at in hexes else ""
    return f"**{ship.shown} enters{place} facing {FACINGS[ship.facing]}.**"


@verbs.unit('"rotate" NUMBER [SIDE]')
def rotate(desk: Desk, ship: Ship, rate: int, side: str | None) -> str:
    arriving(desk, ship)
    if not ship.is_base or not 0 <= rate <= MOST_ROTATION:
        raise Illegal(
            f"Only a base rotates, by 0 to {MOST_ROTATION} sixths a turn, as in `rotate 2 left` (C3.7)."
        )
    ship.rotation = -rate if side == "left" else rate
    return f"**{ship.shown} rotates {rate} sixths a turn, to the {side or 'right'}.**"


def _shopping(desk: Desk, ship: Ship) -> Force:
    if desk.battle.step == LOBBY:
        return arriving(desk, ship)
    force = desk.battle.force_of(ship)
    if not (force and force.buys_late):
        raise Illegal(FITTED_OUT)
    if desk.battle.turn > 1:
        raise Illegal("Mines and marines are bought with the first turn's energy form.")
    return force


def _paid(desk: Desk, ship: Ship, what: str) -> str:
    muster.check_force(desk.battle, _shopping(desk, ship), muster.ships_in(desk.battle, ship.force or 0))
    return f"**{ship.shown}: {what}.** It now costs {show(outfit.total_points(ship))} BPV."


@verbs.unit('"buy" [NUMBER] ITEM')
def buy(desk: Desk, ship: Ship, number: int | None, name: str) -> str:
    """The number that it will have in all; 0 sells them back."""
    _shopping(desk, ship)
    item, count = outfit.item_named(name), 1 if number is None else number
    if desk.battle.step != LOBBY and item not in BOUGHT_LATE:
        raise Illegal(f"Once the battle has begun, a ship can buy only a {listing(BOUGHT_LATE, 'or')}.")
    if item == "Prime Team":
        _check_team(desk, ship, count)
    if item == "Prime Team" and desk.battle.options.prime_teams and count in (0, 1):
        ship.troops.has_team = bool(count)
        return rf"**{ship.shown} has {'the' if count else 'no'} Prime Team**, which costs nothing (SG\_.433)."
    outfit.buy(ship, item, count, desk.battle.options.year)
    check_purchase(desk.battle, ship, item)
    if item in outfit.SPECIAL_DRONES:
        return _paid(desk, ship, f"{count} {item} drones")
    return _paid(desk, ship, counted(count, item))


def _check_team(desk: Desk, ship: Ship, count: int) -> None:
    others = (other for other in desk.battle.every(Ship) if other.side == ship.side and other.id != ship.id)
    forces = [desk.battle.forces[place] for place in desk.battle.sides[ship.side].forces]
    if count and not ship.is_base and any(force.base for force in forces):
        raise Illegal(
            rf"This side's Prime Team belongs to its base (SG\_.433), so {ship.shown} cannot have it."
        )
    if count and any(full_squad(other).team for other in others):
        raise Illegal(r"A side has one Prime Team (SG\_.433). Sell the other with `buy 0 Prime Team`.")


@verbs.unit('"drones" PHRASE')
def drones(desk: Desk, ship: Ship, typed: str) -> str:
    ship.drone_speed = speed = find(typed, {name: name for name in outfit.DRONE_SPEEDS}, "drone speed")
    if not outfit.racks(ship):
        raise Illegal(f"{ship.shown} has no drone rack.")
    outfit.check_available(f"The {speed} drone", outfit.DRONE_SPEEDS[speed].year, desk.battle.options.year)
    return _paid(desk, ship, f"{speed} drones")


@verbs.unit('"refit" ITEM')
def refit(desk: Desk, ship: Ship, typed: str) -> str:
    ship.refit = find(typed, {name: name for name in REFIT_YEARS}, "refit")
    if not any(mount.accelerator for mount in ship.mounts):
        raise Illegal(f"{ship.shown} has no Accelerator to refit.")
    what = f"The {ship.refit} refit (FRJD1.54, FRJD1.67)"
    outfit.check_available(what, REFIT_YEARS[ship.refit], desk.battle.options.year)
    return _paid(desk, ship, f"Accelerator refit {ship.refit}")


def preload(desk: Desk, ship: Ship, weapons: str, energy: Fraction | None) -> str:
    """At WS-II an Accelerator may start with less than a turn's charge (FRJD1.242, XFRJD1.242)."""
    mounts = [ship.mounts[place] for place in mounts_named(ship, weapons)]
    guns = [mount.accelerator for mount in mounts if mount.accelerator and not mount.lost]
    if not guns or arriving(desk, ship).weapon_status != 2:
        raise Illegal(
            "Until a ship enters, its weapon status sets what its weapons hold. Only an Accelerator at WS-II "
            "may start with less (FRJD1.242)."
        )
    for gun in guns:
        gun.energy = Fraction(gun.rate) if energy is None else energy
        if gun.energy > gun.rate:
            raise Illegal(f"At WS-II an {gun.type} starts with at most {gun.rate} energy (FRJD1.242).")
    return f"**{ship.shown} starts with {listing(f'{show(gun.energy)} in an {gun.type}' for gun in guns)}.**"
