"""What a ship's power can buy in one turn (B3.0): the costs, and the limits on each line and on speed."""

from fractions import Fraction
from itertools import pairwise

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.hexes import IMPULSES, MOST_WARP_SPEED, speed_on
from bot.games.starfleet.model.orders import FireControl, ShieldLevel
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules import wanderers
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.ships.complement import prize_crew_needed
from bot.games.starfleet.rules.ships.systems import capacitor_size

HALF = Fraction(1, 2)

# By size class.
LIFE_SUPPORT = {1: Fraction(3), 2: Fraction(3, 2), 3: Fraction(1), 4: HALF, 5: NONE}
SHIELDS: dict[ShieldLevel, dict[int, Fraction]] = {
    "full": {1: Fraction(7), 2: Fraction(4), 3: Fraction(2), 4: Fraction(1), 5: Fraction(1)},
    "minimum": {1: Fraction(2), 2: Fraction(1), 3: Fraction(1), 4: HALF, 5: HALF},
    "off": dict.fromkeys(range(1, 6), NONE),
}
MINIMUM_SHIELD_BOXES = 5
FIRE_CONTROL: dict[FireControl, Fraction] = {"on": Fraction(1), "low": HALF, "off": NONE}

ENGINE_LINES = ("HET", "warp TACs", "erratic")
HET_HEXES = 5  # a HET costs as much as this much movement (C6.2)
MOST_WARP_TACS = 4  # C5.2
SHIELD_PATCH = 2  # energy for each shield box (D9.2)
MOST_CHANGES = 4  # C12.31
CHANGE_IMPULSES = range(4, 29)
CHANGE_GAP, NIMBLE_GAP = 8, 6  # C12.31, C11.28
ACCELERATION = 10  # C2.21
GUNBOAT_ACCELERATION = 15  # or triple (K1.22)


def shuttles(ship: Ship) -> int:
    """The admin shuttles aboard, weasels among them."""
    return max(0, ship.left("shuttle") - ship.shuttles_used - len(ship.bay.stowed))


def fire_control_cost(ship: Ship, level: FireControl) -> Fraction:
    return NONE if ship.design.is_gunboat else FIRE_CONTROL[level]  # K1.12


def het_cost(ship: Ship) -> Fraction:
    return HET_HEXES * ship.design.move_cost


def check_can_het(ship: Ship) -> None:
    if ship.design.is_asteroid:
        raise Illegal("An asteroid ship cannot make a high energy turn (RJD1.1C2). Turn it normally.")
    if ship.is_base:
        raise Illegal("A base cannot make a high energy turn (C6.0). It can only `rotate`.")


def check_lines(ship: Ship) -> None:
    lines = {line: energy for line, energy in ship.form.lines.items() if energy}
    if "HET" in lines:
        check_can_het(ship)
    if "warp TACs" in lines:
        _check_warp_tacs(ship)
    for line, energy in lines.items():
        most, why = _limit(ship, line)
        if energy > most:
            raise Illegal(f"{ship.shown} can put {show(most)} into {line}, not {show(energy)}: {why}.")
        if line in ("ECM", "ECCM", "weasel") and energy.denominator > 1:
            raise Illegal(f"Energy for {line} comes in whole points, not {show(energy)}.")


def _check_warp_tacs(ship: Ship) -> None:
    if ship.design.is_asteroid:
        raise Illegal("An asteroid ship cannot make warp TACs (RJD1.1C1). At speed 0 it has an impulse TAC.")
    if ship.is_base or ship.form.speed != 0:
        raise Illegal("Tactical manoeuvres are for a ship at speed 0 (C5.0). Order `speed 0` first.")


def _limit(ship: Ship, line: str) -> tuple[Fraction | int, str]:
    lines, stores = ship.form.lines, ship.stores
    match line.split():
        case ["ECM" | "ECCM"]:
            other = lines.get("ECCM" if line == "ECM" else "ECM", 0)
            return ship.rating("sensor") - other, "ECM and ECCM together stop at the sensor rating (D6.31)"
        case ["phasers"]:
            room = capacitor_size(ship) - stores.capacitor if stores.warm else 1
            return room, "that fills the capacitors, or warms cold ones (H6.0)"
        case ["recharge"]:
            return ship.left("battery") - stores.batteries, "that fills the batteries (H5.0)"
        case ["warp", "TACs"]:
            return MOST_WARP_TACS * ship.design.move_cost, f"that is {MOST_WARP_TACS} of them (C5.2)"
        case ["weasel"]:
            return shuttles(ship), "each takes 1 a turn, and a shuttle (J3.1)"
        case ["tractor"] if not ship.left("tractor"):
            return 0, "it has no tractor beam (G7.0)"
        case ["reinforce", shield] if not ship.shields[int(shield) - 1]:
            return 0, "a shield that is down cannot be reinforced (D3.34). Use `general`"
        case ["patch", shield]:
            others = sum(energy for name, energy in lines.items() if name != line and name[:5] == "patch")
            missing = ship.design.shields[int(shield) - 1] - ship.shields[int(shield) - 1]
            most = min(ship.rating("damage_control") - others, SHIELD_PATCH * missing)
            return most, "each missing box takes 2, up to the damage control rating in all (D9.2)"
    return next(filter(None, (each.limit(ship, line) for each in having("limit"))), (lines[line], ""))


def hexes_in(speeds: dict[int, int], first: int = 1) -> int:
    """The moves of a turn, from impulse `first` on."""
    if len(speeds) == first == 1:
        return speeds[1]
    starts = [first, *sorted(start for start in speeds if start > first), IMPULSES + 1]
    spans = ((speed_on(speeds, start), start, end) for start, end in pairwise(starts))
    return sum(speed * (end - 1) // IMPULSES - speed * (start - 1) // IMPULSES for speed, start, end in spans)


def acceleration_limit(ship: Ship, reverse: bool, speeds: dict[int, int], impulse: int = 1) -> int:
    """Counted from the lowest speed of the last 32 impulses (C2.21, C12.33)."""
    recent = [speed_on(ship.last_speeds, impulse)]
    recent += [speed for first, speed in ship.last_speeds.items() if first > impulse]
    recent += [speed for first, speed in speeds.items() if first < impulse]
    slowest = min(recent) if reverse == ship.reverse else 0
    if ship.design.is_gunboat:
        return min(MOST_WARP_SPEED + 1, max(3 * slowest, slowest + GUNBOAT_ACCELERATION))
    gain = wanderers.ACCELERATION if ship.design.is_asteroid else ACCELERATION  # or double (RJD1.1C3)
    return min(MOST_WARP_SPEED + 1, slowest + max(slowest, gain))


def check_speeds(ship: Ship, reverse: bool, speeds: dict[int, int]) -> None:
    if ship.is_base and any(speeds.values()):
        raise Illegal(f"{ship.shown} is a base, and cannot move (G29.0). It can only `rotate`.")
    if prize_crew_needed(ship) and any(speeds.values()):
        raise Illegal(f"{ship.shown} cannot move until a ship sends `prize crew to #{ship.id}` (D7.50).")
    if reverse and ship.design.is_asteroid and max(speeds.values()) > 1:
        raise Illegal("An asteroid ship reverses on impulse power alone, so at speed 1 (RJD1.1C5).")
    if len(speeds) > MOST_CHANGES + 1:
        raise Illegal(f"A ship changes speed at most {MOST_CHANGES} times in a turn (C12.31).")
    gap, rule = (NIMBLE_GAP, "C11.28") if ship.nimble else (CHANGE_GAP, "C12.31")
    for (before, old), (impulse, new) in pairwise(sorted(speeds.items())):
        if before > 1 and impulse - before < gap:
            raise Illegal(f"Speed changes must be {gap} impulses apart ({rule}).")
        if new < (least := old - max(4, (old + 1) // 2)):
            raise Illegal(f"From speed {old}, one change can slow a ship to {least}, not {new} (C12.32).")
    for impulse, speed in speeds.items():
        if speed > (limit := acceleration_limit(ship, reverse, speeds, impulse)):
            rule = "RJD1.1C3" if ship.design.is_asteroid else "C2.21"
            when = "this turn" if impulse == 1 else f"by impulse {impulse}"
            raise Illegal(f"{ship.shown} can reach speed {limit} {when}, not {speed} ({rule}).")


def movement_cost(ship: Ship, budget: Budget, reverse: bool, speeds: dict[int, int]) -> tuple[Fraction, int]:
    """Warp energy, and the one impulse point that may add a hex (C2.11). Changing direction brakes first."""
    hexes, cost = hexes_in(speeds), ship.design.move_cost
    paid = hexes + (speed_on(ship.last_speeds, IMPULSES) if hexes and reverse != ship.reverse else 0)
    needed = max(speeds.values()) > MOST_WARP_SPEED or (reverse and ship.design.is_asteroid)
    impulse = int(
        hexes > 0 and (needed or (budget.impulse > 0 and (cost >= 1 or cost * paid > budget.engines)))
    )
    return cost * (paid - impulse), impulse


def affordable_speed(ship: Ship, budget: Budget, most: int) -> int:
    """The highest steady speed ahead, up to `most`, that the budget pays for."""
    for speed in range(min(most, budget.room("engines") // ship.design.move_cost + 1), 0, -1):
        warp, impulse = movement_cost(ship, budget, False, {1: speed})
        if (
            budget.covers(warp, "engines")
            and impulse <= budget.impulse
            and (not impulse or budget.covers(warp + impulse))
        ):
            return speed
    return 0


def engine_speed(ship: Ship) -> int:
    """What its engines would give if nothing else took power."""
    return int(ship.warp / ship.design.move_cost) + bool(ship.left("impulse"))


def manoeuvred(ship: Ship, turn_began: int) -> int:
    """The hexes' worth of this turn's HETs and TACs, which count as speed for a weasel or a cloak (C2.42)."""
    return ship.tacs + (HET_HEXES if ship.het_at > turn_began else 0)


def stranded(ship: Ship) -> bool:
    """All its power would not move it one hex."""
    adrift = ship.is_base or prize_crew_needed(ship) > 0
    return adrift or not affordable_speed(ship, Budget.of(ship, hiding=False), 1)


def top_speed(ship: Ship) -> int:
    """The maximum practical speed: all the power left by life support, fire control and shields (C7.11)."""
    if ship.is_base:
        return 0
    budget = Budget.of(ship, hiding=False)
    size = ship.size_class
    budget.spend("housekeeping", LIFE_SUPPORT[size] + fire_control_cost(ship, "on") + SHIELDS["full"][size])
    return affordable_speed(ship, budget, MOST_WARP_SPEED + 1)
