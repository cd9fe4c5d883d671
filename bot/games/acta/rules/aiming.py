"""Whether a weapon can fire at a ship, and with what chance. Orders, previews and attacks all ask here."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from bot.engine.plane import Point, off_bow
from bot.games.acta.model.design import ARCS, Mount
from bot.games.acta.model.house import Amount, Weapon
from bot.games.acta.model.orders import Pose
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.rules.condition import barred, cloaked, effects, mean
from bot.games.acta.rules.damage import hit_number

SEEKS_WITHIN = 18
OVERLOAD_RANGE = 6
KILL_ZONE_HITS = 2
MOST_DRONE_SHIPS = 3
TOO_MANY_DRONES = f"only {MOST_DRONE_SHIPS} ships may fire drones at one target in a turn"


class Aim(NamedTuple):
    dice: int
    needs: int | None  # None hits automatically
    multihit: Amount
    times: int  # Multihit is taken this many times a hit

    @property
    def mean_hits(self) -> float:
        chance = 1 if self.needs is None else (7 - self.needs) / 6
        return self.dice * chance * mean(self.multihit) * self.times


@cache
def spans(arc: str) -> tuple[tuple[int, int], ...]:
    return tuple(ARCS[part] for part in arc.split("+"))


def in_arc(arc: str, bearing: float) -> bool:
    """`bearing` is off the bow. A ship on a boundary is in both arcs."""
    if arc == "T":
        return True
    for centre, width in spans(arc):  # noqa: SIM110 - the computer's innermost loop, where any() is twice as slow
        if abs(off_bow(bearing, centre)) <= width / 2:
            return True
    return False


def bears(mount: Mount, pose: Pose, point: Point) -> bool:
    return in_arc(mount.arc, pose.at.bearing_to(point) - pose.heading)


def weapon_of(battle: Battle, mount: Mount) -> Weapon:
    return battle.house.weapons[mount.type]


def reach(battle: Battle, mount: Mount, overloading: bool = False) -> int:
    weapon = weapon_of(battle, mount)
    usual = mount.range or weapon.range
    return min(usual, OVERLOAD_RANGE) if overloading and weapon.family == "heavy" else usual


def aim_at(battle: Battle, mount: Mount, dice: int, distance: float, modifier: int, overloading: bool) -> Aim:
    """4+, or 5+ beyond half range, changed by the weapon's traits."""
    weapon = weapon_of(battle, mount)
    if distance > reach(battle, mount, overloading):
        return Aim(0, None, 0, 0)
    if weapon.bleed:
        dice -= max((fewer for beyond, fewer in weapon.bleed if distance > beyond), default=0)
    long_range = distance > reach(battle, mount) / 2
    sure = weapon.seeking and distance <= SEEKS_WITHIN
    needs = None if sure else hit_number(weapon.accurate + modifier - long_range)
    times = KILL_ZONE_HITS if weapon.kill_zone and distance <= weapon.kill_zone else 1
    times *= 2 if overloading and weapon.family == "heavy" else 1
    return Aim(max(0, dice), needs, weapon.multihit, times)


def to_hit_modifier(battle: Battle, ship: Ship) -> int:
    return sum(effect.to_hit for effect in effects(battle, ship)) if ship.criticals else 0


def aim(battle: Battle, ship: Ship, index: int, target: Ship, dice: int) -> Aim:
    modifier = to_hit_modifier(battle, ship) - (target.now.action == "evade")
    distance = ship.range_to(target)
    return aim_at(battle, ship.mounts[index], dice, distance, modifier, ship.now.action == "overload")


def dice_left(ship: Ship, index: int) -> int:
    """Each Attack Die fires once a turn, in attack or in defence."""
    return ship.mounts[index].dice - ship.now.dice_fired.get(index, 0)


def most_systems(ship: Ship) -> int:
    """One weapon system when crippled or drained; the drain leaves none to a ship that has only one."""
    if ship.now.drain == "one weapon":
        return int(len(ship.mounts) > 1)
    return 1 if ship.crippled else len(ship.mounts)


def why_silent(battle: Battle, ship: Ship, index: int) -> str | None:
    """What stops a weapon from firing at anything."""
    if ship.weapons_locked:
        return "its crew locked the weapon controls"
    if cloaked(battle, ship):
        return "it is cloaked"
    if barred(battle, ship, "fire") or ship.has_lost(index) or index >= len(ship.mounts):
        return "a critical has knocked it out"
    if dice_left(ship, index) <= 0:
        return "it has already fired this turn"
    if index in ship.unloaded and index not in ship.now.dice_fired:
        return "it needs Reload Weapons! first"
    family = weapon_of(battle, ship.mounts[index]).family
    if not most_systems(ship) or (ship.now.drain == "phasers only" and family not in ("phaser", "shuttle")):
        return f"the Power Drain allows {ship.now.drain}"
    return None


def blocked(battle: Battle, start: Point, end: Point) -> bool:
    """Planets and asteroid fields stop fire that passes across them, but not fire into or out of them."""
    return any(
        piece.kind != "dust"
        and piece.at.range_to_segment(start, end) < piece.radius
        and not (piece.holds(start) or piece.holds(end))
        for piece in battle.debris
    )


def why_no_shot(battle: Battle, ship: Ship, index: int, target: Ship) -> str | None:
    return why_silent(battle, ship, index) or _why_not_at(battle, ship, index, target)


def _why_not_at(battle: Battle, ship: Ship, index: int, target: Ship) -> str | None:
    mount, distance = ship.mounts[index], ship.range_to(target)
    weapon = weapon_of(battle, mount)
    if not target.on_table or target.side == ship.side:
        return "the target is not an enemy on the table"
    if distance > (most := reach(battle, mount, ship.now.action == "overload")):
        return f"the range is {distance:.2f}″ and it reaches {most}″"
    if not bears(mount, ship.pose, target.at):
        return f"the target is outside its {mount.arc} arc"
    if blocked(battle, ship.at, target.at):
        return "a planet or asteroid field is in the way"
    if weapon.seeking and cloaked(battle, target):
        return "seeking weapons cannot find a cloaked ship"
    if weapon.family == "drone" and len({ship.id, *target.now.droned_by}) > MOST_DRONE_SHIPS:
        return TOO_MANY_DRONES
    if weapon.bleed and not aim(battle, ship, index, target, dice_left(ship, index)).dice:
        return f"Energy Bleed leaves it no dice at {distance:.1f}″"
    return None


def targets(battle: Battle, ship: Ship, index: int, among: Iterable[Ship] | None = None) -> Iterator[Ship]:
    """The ships that a weapon can fire at: of all its enemies, unless `among` says."""
    if not why_silent(battle, ship, index):
        for enemy in battle.enemies(ship) if among is None else among:
            if not _why_not_at(battle, ship, index, enemy):
                yield enemy


def has_a_shot(battle: Battle, ship: Ship) -> bool:
    return any(any(targets(battle, ship, index)) for index in range(len(ship.mounts)))
