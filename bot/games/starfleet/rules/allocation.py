"""The energy form (B3.0): filled in round what the player wrote, and carried out."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.orders import FireControl, ShieldLevel
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.budget import Budget, Source
from bot.games.starfleet.rules.energy import (
    ENGINE_LINES,
    FIRE_CONTROL,
    LIFE_SUPPORT,
    MINIMUM_SHIELD_BOXES,
    SHIELDS,
    acceleration_limit,
    affordable_speed,
    check_lines,
    check_speeds,
    fire_control_cost,
    movement_cost,
    shuttles,
)
from bot.games.starfleet.rules.equipment.system import Stage, having
from bot.games.starfleet.rules.ships.complement import prize_crew_needed
from bot.games.starfleet.rules.ships.systems import capacitor_size, crippled, intact
from bot.games.starfleet.rules.weapons.registry import WEAPONS

_SOURCES: dict[str, Source] = {name: "warp" if each.needs_warp else "any" for name, each in WEAPONS.items()}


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
    form, hiding = ship.form, hides(ship)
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
    return _arm_and_cruise(ship, *_first_claims(ship))


def _first_claims(ship: Ship) -> tuple[Allocation, int]:
    """All that comes before arming, and the speed to make with what arming leaves."""
    plot, form = written_part(ship), ship.form
    free = form.speed is None and not plot.hiding and not ship.is_base and not prize_crew_needed(ship)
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
    return plot, min(limit, form.cruise)


def _arm_and_cruise(ship: Ship, plot: Allocation, cruise: int) -> Allocation:
    if "phasers" not in ship.form.lines:
        plot.budget.top_up("phasers", capacitor_size(ship) - ship.stores.capacitor if ship.stores.warm else 1)
    _brace(ship, plot, against_internals=True)
    _arm(ship, plot)
    _fill(ship, plot, "arming")
    _recharge(ship, plot)
    _speed_up(ship, plot, cruise)
    return plot


def first_speed(ship: Ship) -> int:
    """As written, or as it would be filled in. Negative in reverse."""
    if ship.form.speed is not None:
        return ship.form.speed
    plot, cruise = _first_claims(ship)
    return (_arm_and_cruise(ship, plot, cruise) if cruise > plot.speeds[1] else plot).speeds[1]


def hides(ship: Ship) -> bool:
    """Whether its form keeps it hidden."""
    return ship.hidden and ship.form.hide and not ship.form.speed and not ship.form.changes


def is_charged(mount: Mount) -> bool:
    return intact(mount) and bool(mount.turns or (mount.accelerator and mount.accelerator.energy))


def wasted(ship: Ship, plot: Allocation) -> list[Mount]:
    """The weapons whose charge the form throws away: it does not hold them, or breaks off their arming."""
    lost = []
    for place, mount in enumerate(() if ship.frozen else ship.mounts):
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
    for place, mount in enumerate(() if ship.frozen else ship.mounts):  # no time passes in stasis
        if place in plot.arming:
            WEAPONS[mount.type].charge(mount, plot.arming[place])
            mount.shotgun = place in ship.form.shotguns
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
        k for k in FIRE_CONTROL if budget.covers(fire_control_cost(ship, k))
    )
    budget.spend("fire control", fire_control_cost(ship, plot.fire_control))
    plot.shields = form.shields or next(k for k, cost in SHIELDS.items() if budget.covers(cost[size]))
    budget.spend("shields", SHIELDS[plot.shields][size])


def _move(ship: Ship, plot: Allocation, reverse: bool, speeds: dict[int, int]) -> None:
    warp, impulse = movement_cost(ship, plot.budget, reverse, speeds)
    if impulse > plot.budget.impulse:
        raise Illegal(f"That speed needs a point of impulse power, and {ship.shown} has none (C2.11).")
    plot.budget.spend("movement", warp, "engines")
    if impulse:
        plot.budget.spend("impulse movement", Fraction(impulse))
    plot.speeds, plot.reverse = speeds, reverse


def _speed_up(ship: Ship, plot: Allocation, most: int) -> None:
    if most <= plot.speeds[1]:
        return
    budget = plot.budget
    if plot.speeds[1]:
        budget.spend("movement", -budget.lines.get("movement", NONE), "engines")
        budget.spend("impulse movement", -budget.lines.get("impulse movement", NONE))
    _move(ship, plot, False, {1: affordable_speed(ship, budget, most)})


def _check_power(ship: Ship, plot: Allocation) -> None:
    budget = plot.budget
    if min(budget.engines.numerator, budget.warp.numerator, budget.total.numerator) >= 0:
        return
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
