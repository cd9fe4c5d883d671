"""A ship's power for one turn (B3.0): its limits, and the form, filled in round what the player wrote."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.hexes import IMPULSES, MOST_WARP_SPEED, speed_on
from bot.games.starfleet.model.orders import FireControl, ShieldLevel
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules import wanderers
from bot.games.starfleet.rules.budget import Budget, Source
from bot.games.starfleet.rules.equipment.system import Stage, having
from bot.games.starfleet.rules.ships.systems import capacitor_size, crippled, intact
from bot.games.starfleet.rules.weapons.registry import WEAPONS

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

ENGINE_LINES = ("HET", "warp TACs")
_SOURCES: dict[str, Source] = {name: "warp" if each.needs_warp else "any" for name, each in WEAPONS.items()}
HET_HEXES = 5  # a HET costs as much as this much movement (C6.2)
MOST_WARP_TACS = 4  # C5.2
SHIELD_PATCH = 2  # energy for each shield box (D9.2)
MOST_CHANGES = 4  # C12.31
CHANGE_IMPULSES = range(4, 29)
CHANGE_GAP, NIMBLE_GAP = 8, 6  # C12.31, C11.28
ACCELERATION = 10  # C2.21


def shuttles(ship: Ship) -> int:
    return max(0, ship.left("shuttle") - ship.shuttles_used)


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
    starts = [first, *sorted(start for start in speeds if start > first), IMPULSES + 1]
    spans = ((speed_on(speeds, start), start, end) for start, end in pairwise(starts))
    return sum(speed * (end - 1) // IMPULSES - speed * (start - 1) // IMPULSES for speed, start, end in spans)


def acceleration_limit(ship: Ship, reverse: bool, speeds: dict[int, int], impulse: int = 1) -> int:
    """Counted from the lowest speed of the last 32 impulses (C2.21, C12.33)."""
    recent = [speed_on(ship.last_speeds, impulse)]
    recent += [speed for first, speed in ship.last_speeds.items() if first > impulse]
    recent += [speed for first, speed in speeds.items() if first < impulse]
    slowest = min(recent) if reverse == ship.reverse else 0
    gain = wanderers.ACCELERATION if ship.design.is_asteroid else ACCELERATION  # or double (RJD1.1C3)
    return min(MOST_WARP_SPEED + 1, slowest + max(slowest, gain))


def check_speeds(ship: Ship, reverse: bool, speeds: dict[int, int]) -> None:
    if ship.is_base and any(speeds.values()):
        raise Illegal(f"{ship.shown} is a base, and cannot move (G29.0). It can only `rotate`.")
    if reverse and ship.design.is_asteroid and max(speeds.values()) > 1:
        raise Illegal("An asteroid ship reverses on impulse power alone, so at speed 1 (RJD1.1C5).")
    if len(speeds) > MOST_CHANGES + 1:
        raise Illegal(f"A ship changes speed at most {MOST_CHANGES} times in a turn (C12.31).")
    gap, rule = (NIMBLE_GAP, "C11.28") if ship.nimble else (CHANGE_GAP, "C12.31")
    for (before, old), (impulse, new) in pairwise(sorted(speeds.items())):
        if before > 1 and impulse - before < gap:
            raise Illegal(f"Speed changes must be {gap} impulses apart ({rule}).")
        if new < (least := old - max(4, old // 2)):
            raise Illegal(f"From speed {old}, one change can slow a ship to {least}, not {new} (C12.32).")
    for impulse, speed in speeds.items():
        if speed > (limit := acceleration_limit(ship, reverse, speeds, impulse)):
            rule = "RJD1.1C3" if ship.design.is_asteroid else "C2.21"
            when = "this turn" if impulse == 1 else f"by impulse {impulse}"
            raise Illegal(f"{ship.shown} can reach speed {limit} {when}, not {speed} ({rule}).")


def movement_cost(ship: Ship, budget: Budget, reverse: bool, speeds: dict[int, int]) -> tuple[Fraction, int]:
    """Warp energy, and the one impulse point that may add a hex (C2.11). Changing direction brakes first."""
    hexes, cost = hexes_in(speeds), ship.design.move_cost
    braking = speed_on(ship.last_speeds, IMPULSES) * cost if hexes and reverse != ship.reverse else 0
    needed = max(speeds.values()) > MOST_WARP_SPEED or (reverse and ship.design.is_asteroid)
    useful = budget.impulse > 0 and (cost >= 1 or hexes * cost + braking > budget.engines)
    impulse = int(hexes > 0 and (needed or useful))
    return (hexes - impulse) * cost + braking, impulse


def affordable_speed(ship: Ship, budget: Budget, most: int) -> int:
    """The highest steady speed ahead, up to `most`, that the budget pays for."""
    room = budget.room("engines")
    for speed in range(min(most, int(room / ship.design.move_cost) + 1), 0, -1):
        warp, impulse = movement_cost(ship, budget, False, {1: speed})
        if warp <= room and impulse <= budget.impulse and warp + impulse <= budget.total:
            return speed
    return 0


def stranded(ship: Ship) -> bool:
    """All its power would not move it one hex."""
    return ship.is_base or not affordable_speed(ship, Budget.of(ship, hiding=False), 1)


def top_speed(ship: Ship) -> int:
    """The maximum practical speed: all the power left by life support, fire control and shields (C7.11)."""
    if ship.is_base:
        return 0
    budget = Budget.of(ship, hiding=False)
    size = ship.size_class
    budget.spend("housekeeping", LIFE_SUPPORT[size] + FIRE_CONTROL["on"] + SHIELDS["full"][size])
    return affordable_speed(ship, budget, MOST_WARP_SPEED + 1)


@dataclass
class Allocation:
    budget: Budget
    hiding: bool
    power: Fraction  # all that the ship makes
    speeds: dict[int, int] = field(default_factory=lambda: {1: 0})
    reverse: bool = False
    shields: ShieldLevel = "off"
    fire_control: FireControl = "off"
    arming: dict[int, Fraction] = field(default_factory=dict)  # a mount that is not here is discharged
    warp_recharge: Fraction = NONE

    @property
    def from_batteries(self) -> Fraction:
        return max(NONE, -self.budget.total)


def written_part(ship: Ship) -> Allocation:
    """Housekeeping and the player's own lines, or the reason why they are illegal."""
    form = ship.form
    hiding = ship.hidden and form.hide and not form.speed and not form.changes
    budget = Budget.of(ship, hiding)
    plot = Allocation(budget, hiding, budget.total)
    _housekeeping(ship, plot)
    if form.speed is not None:
        speeds = {1: abs(form.speed)} | form.changes
        check_speeds(ship, form.speed < 0, speeds)
        _move(ship, plot, form.speed < 0, speeds)
    for place, energy in form.arming.items():
        mount = ship.mounts[place]
        if not intact(mount):
            raise Illegal(f"{mount.name} is destroyed. It can be repaired with `repair {mount.name}`.")
        WEAPONS[mount.type].check_charge(mount, energy)
        budget.spend("holding", WEAPONS[mount.type].holding(mount))
        budget.spend("arming", energy, _SOURCES[mount.type])
        plot.arming[place] = energy
    check_lines(ship)
    for line, energy in form.lines.items():
        budget.spend(line, energy, "engines" if line in ENGINE_LINES else "any")
    _check_power(ship, plot)
    return plot


def allocate(ship: Ship) -> Allocation:
    """The whole form. What is filled in never draws on the batteries."""
    plot = allocate_speed(ship)
    budget, form, one = plot.budget, ship.form, Fraction(1)
    if not any(plot.speeds.values()) and budget.impulse and not ship.is_base:
        budget.afford("impulse TAC", one)
    if "ECCM" not in form.lines:
        unused = ship.rating("sensor") - int(form.lines.get("ECM", 0))
        budget.top_up("ECCM", min(form.eccm, unused, int(budget.room())))
    if "weasel" not in form.lines and ship.stores.weasels + ship.stores.weasels_begun and shuttles(ship):
        budget.afford("weasel", one)
    _fill(ship, plot, "spare")
    _brace(ship, plot, against_internals=False)
    line = f"reinforce {form.threatened}"
    if line not in form.lines and ship.shields[form.threatened - 1] and plot.shields != "off":
        budget.top_up(line, int(budget.room()))
    elif "general" not in form.lines:
        budget.top_up("general", budget.room() // 2 * 2)
    return plot


def allocate_speed(ship: Ship) -> Allocation:
    """As much of the form as settles the speed."""
    plot, form = written_part(ship), ship.form
    free = form.speed is None and not plot.hiding and not ship.is_base
    limit = acceleration_limit(ship, False, {}) if free else 0
    if form.safe_speed is not None or ship.plan.course == "disengage":
        limit = min(limit, limit if form.safe_speed is None else form.safe_speed)
        _speed_up(ship, plot, limit)
    for place, mount in enumerate(ship.mounts):
        unwritten = place not in plot.arming and place not in form.discharge and intact(mount)
        if unwritten and plot.budget.afford("holding", WEAPONS[mount.type].holding(mount)):
            plot.arming[place] = NONE
    _fill(ship, plot, "holding")
    if ship.plan.tractor is not None and "tractor" not in form.lines:
        plot.budget.top_up("tractor", 1)
    _speed_up(ship, plot, min(limit, form.least_speed))
    if "phasers" not in form.lines:
        plot.budget.top_up("phasers", capacitor_size(ship) - ship.stores.capacitor if ship.stores.warm else 1)
    _brace(ship, plot, against_internals=True)
    _arm(ship, plot)
    _fill(ship, plot, "arming")
    _recharge(ship, plot)
    _speed_up(ship, plot, min(limit, form.cruise))
    return plot


def first_speed(ship: Ship) -> int:
    """As written, or as it would be filled in. Negative in reverse."""
    return allocate_speed(ship).speeds[1] if ship.form.speed is None else ship.form.speed


def is_charged(mount: Mount) -> bool:
    return intact(mount) and bool(mount.turns or (mount.accelerator and mount.accelerator.energy))


def wasted(ship: Ship, plot: Allocation) -> list[Mount]:
    """The weapons whose charge the form throws away: it does not hold them, or breaks off their arming."""
    lost = []
    for place, mount in enumerate(ship.mounts):
        if is_charged(mount) and not plot.arming.get(place):
            weapon = WEAPONS[mount.type]
            if place not in plot.arming or (mount.turns and not weapon.loaded(ship, mount)):
                lost.append(mount)
    return lost


def commit(ship: Ship, plot: Allocation) -> None:
    """Put the energy where the form sends it."""
    stores, lines = ship.stores, plot.budget.lines
    stores.draw(plot.from_batteries)
    stores.batteries += lines.get("recharge", NONE)
    stores.reserve_warp += plot.warp_recharge
    if stores.warm:
        stores.capacitor += lines.get("phasers", NONE)
    charged = int(lines.get("weasel", 0))  # each takes 1 on two turns running, and 1 a turn after (J3.1)
    stores.weasels = min(charged, stores.weasels + stores.weasels_begun)
    stores.weasels_begun = charged - stores.weasels
    stores.funds = dict(lines)
    if plot.shields == "minimum":
        stores.funds |= {f"minimum {number}": Fraction(MINIMUM_SHIELD_BOXES) for number in range(1, 7)}
    for place, mount in enumerate(ship.mounts):
        if place in plot.arming:
            WEAPONS[mount.type].charge(mount, plot.arming[place])
        elif intact(mount):
            WEAPONS[mount.type].empty(mount)
    fused = {place for shot in ship.plan.shots if shot.mode == "proximity" for place in shot.mounts}
    for place, mount in enumerate(ship.mounts):
        mount.proximity = place in fused  # E4.31
    if plot.reverse != ship.reverse and any(plot.speeds.values()):
        ship.reverse, ship.straight = plot.reverse, 0
    ship.speed, ship.speeds = plot.speeds[1], {1: plot.speeds[1]}
    ship.shield_level, ship.fire_control = plot.shields, plot.fire_control
    ship.ecm, ship.eccm = int(lines.get("ECM", 0)), int(lines.get("ECCM", 0))
    for system in having("commit"):
        system.commit(ship, lines)


def _fill(ship: Ship, plot: Allocation, stage: Stage) -> None:
    for system in having("fill"):
        system.fill(ship, plot.budget, stage)


def _housekeeping(ship: Ship, plot: Allocation) -> None:
    budget, form, size = plot.budget, ship.form, ship.size_class
    if not crippled(ship):
        budget.top_up("life support", LIFE_SUPPORT[size])
    plot.fire_control = form.fire_control or next(
        k for k, cost in FIRE_CONTROL.items() if cost <= budget.room()
    )
    budget.spend("fire control", FIRE_CONTROL[plot.fire_control])
    plot.shields = form.shields or next(k for k, cost in SHIELDS.items() if cost[size] <= budget.room())
    budget.spend("shields", SHIELDS[plot.shields][size])


def _move(ship: Ship, plot: Allocation, reverse: bool, speeds: dict[int, int]) -> None:
    warp, impulse = movement_cost(ship, plot.budget, reverse, speeds)
    if impulse > plot.budget.impulse:
        raise Illegal(f"That speed needs a point of impulse power, and {ship.shown} has none (C2.11).")
    plot.budget.spend("movement", warp, "engines")
    plot.budget.spend("impulse movement", Fraction(impulse))
    plot.speeds, plot.reverse = speeds, reverse


def _speed_up(ship: Ship, plot: Allocation, most: int) -> None:
    if most <= plot.speeds[1]:
        return
    budget = plot.budget
    budget.spend("movement", -budget.lines.get("movement", NONE), "engines")
    budget.spend("impulse movement", -budget.lines.get("impulse movement", NONE))
    _move(ship, plot, False, {1: affordable_speed(ship, budget, most)})


def _check_power(ship: Ship, plot: Allocation) -> None:
    budget = plot.budget
    if (short := -min(budget.engines, budget.warp)) > 0:
        raise Illegal(
            f"That needs {show(short)} more warp power than {ship.shown} has (H2.0). "
            "Lower its speed or its arming first."
        )
    if (short := plot.from_batteries - ship.stores.batteries) > 0:
        raise Illegal(
            f"That needs {show(short)} more power than {ship.shown}'s {show(plot.power)} and its batteries "
            "(B3.0). Lower its speed or another line first."
        )


def _arm(ship: Ship, plot: Allocation) -> None:
    """Weapons that are part way through arming come first."""
    for place in sorted(plot.arming.keys() - ship.form.arming.keys(), key=lambda p: -ship.mounts[p].turns):
        mount = ship.mounts[place]
        for energy in WEAPONS[mount.type].charges(mount):
            if plot.budget.afford("arming", energy, _SOURCES[mount.type]):
                plot.arming[place] = energy
                break


def _brace(ship: Ship, plot: Allocation, *, against_internals: bool) -> None:
    """Reinforcement for the coming waves: first for what would get through, and later for the rest."""
    budget, written = plot.budget, ship.form.lines
    for shield, points in ship.form.braced.items():
        boxes, line = ship.shields[shield - 1] if plot.shields != "off" else 0, f"reinforce {shield}"
        if boxes and line not in written:
            wanted = points - boxes if against_internals else points - int(budget.lines.get(line, 0))
            budget.top_up(line, max(0, min(wanted, int(budget.room()))))
        elif not boxes and against_internals and "general" not in written:
            # General reinforcement is spent on whichever shield is hit first (D3.34).
            wanted = sum(ship.form.braced.values()) - budget.lines.get("general", NONE) // 2
            budget.top_up("general", 2 * min(wanted, budget.room() // 2))


def _recharge(ship: Ship, plot: Allocation) -> None:
    """From warp where there is any to spare, which makes it reserve warp (H7.4)."""
    budget = plot.budget
    if "recharge" not in ship.form.lines:
        budget.top_up("recharge", ship.left("battery") - ship.stores.batteries)
    plot.warp_recharge = min(budget.lines.get("recharge", NONE), budget.warp)
    budget.warp -= plot.warp_recharge
