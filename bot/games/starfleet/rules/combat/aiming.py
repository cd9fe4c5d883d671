"""Whether a weapon can fire at a target now, and with what. Orders, odds and the battle all ask here."""

from dataclasses import dataclass
from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.hexes import (
    FACINGS,
    IMPULSES,
    Hex,
    in_arc,
    off_heading,
    relative_bearing,
)
from bot.games.starfleet.model.scenario import Terrain
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.accelerator import LOW_POWER_RANGE, TRACKING_RANGE
from bot.games.starfleet.rules.equipment.system import added_eccm, added_ecm, check_free, having, hindrance
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.terrain import black_hole
from bot.games.starfleet.rules.terrain.feature import natural_ecm, obstacle
from bot.games.starfleet.rules.weapons.drones import SELF_GUIDING
from bot.games.starfleet.rules.weapons.phasers import Phaser
from bot.games.starfleet.rules.weapons.registry import PRIORITY, WEAPONS, launcher_of
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, Weapon, ew_shift

# A fixed mount's one facing, in sixths from the bow. Tubes and racks may also have the side arcs.
FIXED_FACINGS = {"FA": 0, "RA": 3, "LF+L": 5, "RF+R": 1, "LR+L": 4, "RR+R": 2}
SIDE_ARCS = ("LF+L", "RF+R", "LR+L", "RR+R", "LS", "RS", "AP")


@dataclass(slots=True)
class Firing:
    ship: Ship
    mount: Mount
    target: Unit
    charge: Charge
    aim: Aim
    facing: int  # of a seeker

    @property
    def weapon(self) -> Weapon:
        return WEAPONS[self.mount.type].in_mode(self.charge.mode)

    @property
    def mean(self) -> float:
        """Expected damage, for direct fire."""
        weapon = self.weapon
        return weapon.mean(self.charge, self.aim) if isinstance(weapon, DirectWeapon) else 0


def bears(ship: Ship, mount: Mount, target: Unit) -> bool:
    return in_arc(mount.arc, relative_bearing(ship.at, ship.facing, ship.sees(target)))


def ready(ship: Ship, mount: Mount, clock: int) -> bool:
    weapon = WEAPONS[mount.type]
    free = clock > ship.silent_until and clock > mount.jammed_until and not mount.reloading
    return free and weapon.rested(mount, clock) and weapon.works(mount, clock)


def least_first(ship: Ship, clock: int) -> list[Mount]:
    """The weapons that are ready, in the order in which defensive fire uses them."""
    return sorted([m for m in ship.mounts if ready(ship, m, clock)], key=lambda mount: -PRIORITY[mount.type])


def check_possible(battle: Battle, ship: Ship, mount: Mount, mode: str | None) -> None:
    """Refuse a shot that nothing in the rest of this turn could allow."""
    weapon, last = WEAPONS[mount.type], battle.clock_on(IMPULSES)
    if not weapon.works(mount, battle.clock):
        rule = " (FRJD1.393)" if mount.accelerator else ""
        raise Illegal(f"{mount.name} is destroyed, and cannot fire{rule}.")
    if mount.reloading:
        raise Illegal(f"{mount.name} is being reloaded, and cannot fire this turn (FD2.421).")
    if not weapon.rested(mount, last):
        raise Illegal(f"{mount.name} cannot fire again this turn (E1.50).")
    if ship.silent_until >= last:
        raise Illegal(f"{ship.shown} has broken down, and cannot fire again this turn (C6.5).")
    if mount.jammed_until >= last:
        raise Illegal(
            f"{mount.name} was aimed by a UIM that burnt out, and cannot fire again this turn (D6.52)."
        )
    weapon = weapon.in_mode(mode)
    if (isinstance(weapon, DirectWeapon) and not weapon.needs_channel) or weapon.family == "plasma":
        return
    if (mode or next(iter(mount.ammunition), None)) == SELF_GUIDING:
        return
    switches_on = any(order.what == "fire control" and order.value for order in ship.plan.timed)
    if ship.fire_control == "off" and not switches_on and ship.gear.active_at is None:
        raise Illegal(f"{mount.name} needs fire control on or low to guide its seeker (FRJD1.311).")
    if not (ship.rating("sensor") if battle.step == "energy" else ship.lock_on):
        raise Illegal(f"{mount.name} needs a lock-on to guide its seeker, and has none this turn (F3.31).")


def load(ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
    weapon = WEAPONS[mount.type]
    if mode and mode not in weapon.modes:
        modes = f"Its modes are {listing(weapon.modes)}" if weapon.modes else "Leave the mode out"
        raise Illegal(f"{mount.name} has no mode called {mode}. {modes}.")
    return weapon.load(ship, mount, mode, reserve)


def take_aim(
    battle: Battle, ship: Ship, mount: Mount, target: Unit, charge: Charge, facing: int | None = None
) -> Firing:
    """The shot as things stand, or an Illegal whose text finishes "It cannot fire now: ..."."""
    fitted, kind, distance = WEAPONS[mount.type], kind_of(target), ship.at.range_to(target.at)
    weapon = fitted.in_mode(charge.mode)
    kind.check_target(target, weapon)
    check_free(battle, ship, "fire" if isinstance(weapon, DirectWeapon) else "launch", target, weapon)
    if not bears(ship, mount, target):
        raise Illegal(f"{target.shown} is outside the arc {mount.arc}")
    effective = distance * (1 if locked_on(ship, distance) else 2) + ship.rating("scanner")
    if isinstance(weapon, DirectWeapon):
        check_line_of_fire(battle.terrain, ship.at, target.at)
        ecm = ecm_against(battle, ship, target) + kind.small_target_ecm(target, weapon, effective)  # E1.7
        aim = Aim(distance, effective, ew_shift(ecm, eccm_of(battle, ship)))
        for system in having("aim"):
            aim = system.aim(battle, ship, target, weapon, aim)
        if weapon.needs_channel:
            check_can_guide(battle, ship, target)
        charge = fitted.aimed(ship, mount, charge, target, aim, battle.clock)
        if not aim.past_losses(weapon.damage(charge, aim, weapon.dice(charge))):
            raise Illegal(f"it can do no damage at range {distance} with an EW shift of {aim.shift}")
        return Firing(ship, mount, target, charge, aim, ship.facing)
    if weapon.family != "plasma" and charge.mode != SELF_GUIDING:
        check_can_guide(battle, ship, target)
    heading = _launch_facing(ship, mount, target, facing)
    aim = Aim(distance, effective, 0)
    return Firing(
        ship, mount, target, fitted.aimed(ship, mount, charge, target, aim, battle.clock), aim, heading
    )


def ecm_against(battle: Battle, unit: Unit, target: Unit) -> int:
    own = kind_of(target).ecm(battle, target)
    return own + natural_ecm(battle.terrain, unit.at, target.at) + added_ecm(battle, target, unit)


def shift_against(battle: Battle, ship: Ship, target: Unit) -> int:
    """For transporters and stasis fields (D6.372)."""
    return ew_shift(ecm_against(battle, ship, target), eccm_of(battle, ship))


def eccm_of(battle: Battle, ship: Ship | Craft) -> int:
    if type(ship) is Ship and ship.fire_control == "off":
        return 0  # D19.12
    return max(0, ship.eccm + added_eccm(battle, ship))


def locked_on(ship: Ship, distance: int) -> bool:
    """Low-power fire control holds a target only to 15 hexes (FRJD1.311)."""
    return ship.lock_on and (
        ship.fire_control == "on" or (ship.fire_control == "low" and distance <= LOW_POWER_RANGE)
    )


def tracks(ship: Ship, target: Unit) -> bool:
    """By the effective range (F3.31)."""
    distance = ship.at.range_to(target.at)
    return distance + ship.rating("scanner") <= TRACKING_RANGE and locked_on(ship, distance)


def is_tracking(ship: Ship) -> bool:
    """Whether it can keep track of anything at all."""
    return ship.in_sight and ship.weasel is None and locked_on(ship, 0)


def keeps_track(battle: Battle, ship: Ship, target: Unit) -> bool:
    """For a seeker that is already in flight."""
    return is_tracking(ship) and tracks(ship, target) and not hindrance(battle, ship, "guide", target)


def pulsing(ship: Ship) -> int:
    """Each PPD that is firing takes a control channel (E11.15)."""
    return len([mount for mount in ship.mounts if mount.pulses])


def channels_used(battle: Battle, ship: Ship) -> int:
    units, number = battle.units.values(), ship.id
    guided = [
        each for each in units if (type(each) is Seeker or type(each) is Craft) and each.guide == number
    ]
    return pulsing(ship) + sum(type(s) is not Seeker or not launcher_of(s).guides_itself(s) for s in guided)


def control_limit(battle: Battle, ship: Ship) -> int:
    return ship.rating("sensor") + sum([system.control(battle, ship) for system in having("control")])


def check_can_guide(battle: Battle, ship: Ship, target: Unit) -> None:
    check_free(battle, ship, "guide", target)
    if not tracks(ship, target):
        raise Illegal(
            f"guiding a seeker needs active fire control and a lock-on, within {TRACKING_RANGE} hexes of the "
            f"target, or {LOW_POWER_RANGE} on low power (FRJD1.311, FRJD1.341)"
        )
    if channels_used(battle, ship) >= (most := control_limit(battle, ship)):
        raise Illegal(f"all {most} of its control channels are in use (F3.2)")


def launch_facings(ship: Ship, mount: Mount) -> list[int]:
    """A fixed mount has one; a swivel, each direction inside its arc (FRJD1.31, FRJD1.741)."""
    inside = [turn for turn in (0, 1, 5, 2, 4, 3) if in_arc(mount.arc, 60 * turn)]
    turns = [FIXED_FACINGS[mount.arc]] if mount.arc in FIXED_FACINGS else inside
    return [(ship.facing + turn) % 6 for turn in turns]


def _launch_facing(ship: Ship, mount: Mount, target: Unit, chosen: int | None) -> int:
    seen, facings = ship.sees(target), launch_facings(ship, mount)
    if chosen is None:
        return min(facings, key=lambda facing: off_heading(ship.at, facing, seen))
    if chosen not in facings or off_heading(ship.at, chosen, seen) > 60:
        rule = "FP1.312" if WEAPONS[mount.type].family == "plasma" else "FD1.21"
        raise Illegal(
            f"it cannot launch facing {FACINGS[chosen]} with the target ahead of the seeker ({rule})"
        )
    return chosen


def check_line_of_fire(terrain: Terrain, firer: Hex, target: Hex) -> None:
    if why := obstacle(terrain, firer, target):
        raise Illegal(why)


def seeker_ecm(battle: Battle, target: Unit, guide: Unit | None = None) -> int:
    natural = natural_ecm(battle.terrain, target.at, target.at)
    return kind_of(target).ecm(battle, target) + natural + added_ecm(battle, target, guide)


def raises_wave(battle: Battle, ship: Ship, weapon: Weapon, mode: str | None) -> bool:
    """Energy weapons within 10 hexes (SG_.452), and a base's phasers unless fired as phaser-3s (SG_.473)."""
    hole = battle.terrain.black_hole
    if not hole or not battle.terrain.unstable or ship.at.range_to(hole) > black_hole.WAVE_ZONE:
        return False
    if isinstance(weapon, Phaser):
        return ship.is_base and weapon.fired_as(mode) != 3
    return weapon.in_mode(mode).raises_waves
