"""What a ship's remaining boxes add up to, losing them, and continuous damage repair (D9.7)."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.design import BOXES, CONTROL, TRACKS, WARP, box_name
from bot.games.starfleet.model.units import Job, Mount, Ship
from bot.games.starfleet.rules import wanderers
from bot.games.starfleet.rules.accelerator import REPAIR_POINTS, lesser_models
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.weapons.phasers import Phaser
from bot.games.starfleet.rules.weapons.registry import PRIORITY, WEAPONS

_NOT_INTERIOR = ("armour", "excess", *TRACKS)


def intact(mount: Mount) -> bool:
    return mount.lost < WEAPONS[mount.type].boxes


def capacitor_size(ship: Ship) -> Fraction:
    """One shot for each phaser that is left (H6.1)."""
    return _capacitors(*[mount.type for mount in ship.mounts if not mount.lost])


@lru_cache(256)
def _capacitors(*types: str) -> Fraction:
    return sum((weapon.capacitor for name in types if isinstance(weapon := WEAPONS[name], Phaser)), NONE)


def labs(ship: Ship) -> int:
    return ship.left("lab", "science_module")


def _interior(boxes: Mapping[str, int]) -> int:
    return sum([count for box, count in boxes.items() if box not in _NOT_INTERIOR])


def health(ship: Ship) -> float:
    """The share of its interior boxes that is left."""
    whole, lost = _interior(ship.design.boxes) + _interior(ship.design.options), _interior(ship.lost)
    for mount in ship.mounts:
        whole, lost = whole + WEAPONS[mount.type].boxes, lost + mount.lost
    return 1 - lost / max(1, whole)


def boxes_left(ship: Ship) -> int:
    return ship.left(*BOXES, *ship.design.other_boxes) + sum(
        WEAPONS[mount.type].boxes - mount.lost for mount in ship.mounts
    )


def crippled(ship: Ship) -> bool:
    """Any one of the five tests of S2.41. A large base is judged by all its power, not by its warp."""
    if not ship.lost and not ship.hurt:
        return False
    engines = (*WARP, "impulse", "apr", "awr") if ship.is_base and ship.size_class <= 3 else WARP
    power = sum(map(ship.design.count, engines))
    return (
        (power > 0 and ship.left(*engines) * 10 <= power)
        or health(ship) <= 1 / 2
        or ship.lost.get("excess", 0) > 0
        or (not any(map(ship.left, CONTROL)) and any(map(ship.design.count, CONTROL)))
        or (bool(ship.mounts) and not any(map(intact, ship.mounts)))
    )


def lose_box(ship: Ship, box: str) -> None:
    ship.lost[box] = ship.lost.get(box, 0) + 1
    if box == "battery":
        ship.stores.draw(max(NONE, ship.stores.batteries - ship.left("battery")))
    for system in having("box_lost"):
        system.box_lost(ship, box)


def lose_weapon(ship: Ship, mount: Mount, clock: int) -> None:
    mount.lost, mount.lost_at = mount.lost + 1, clock
    WEAPONS[mount.type].lose_box(mount)
    ship.stores.capacitor = min(ship.stores.capacitor, capacitor_size(ship))
    for system in having("box_lost"):
        system.box_lost(ship, mount.name)


def mend_box(ship: Ship, box: str) -> None:
    ship.shuttles_used += box == "shuttle"  # it comes back empty
    ship.lost[box] -= 1
    if not ship.lost[box]:
        del ship.lost[box]


def mend_weapon(mount: Mount, repaired_as: str | None = None) -> None:
    if not intact(mount):
        WEAPONS[mount.type].empty(mount)
    mount.lost -= 1
    if mount.accelerator:
        mount.accelerator.damaged, mount.accelerator.repaired_as = mount.lost > 0, repaired_as


MOST_A_TURN = 5  # on one box
SHIELD_BOX = 2
NOTHING = "nothing"
_WORTH_MENDING = ("left_warp", "centre_warp", "right_warp", "impulse", "apr", "awr", "sensor", "scanner")


def repair_limit(ship: Ship) -> int:
    """Boxes in a scenario: the full rating, or five times that on an asteroid ship (RJD1.1F1)."""
    return ship.design.damage_control[0] * (wanderers.REPAIR_LIMIT_FACTOR if ship.design.is_asteroid else 1)


def repairable(ship: Ship) -> dict[str, int]:
    """The systems that have a box to mend, weapons first, with the points that it takes."""
    # After a hasty repair, an HNA's other box cannot be mended (FRJD1.13).
    damaged = (m for m in ship.mounts if m.lost and not (m.accelerator and m.accelerator.repaired_as))
    mounts = sorted(damaged, key=lambda mount: PRIORITY[mount.type])
    boxes = {box: cost for box, cost in (BOXES | TRACKS).items() if cost and ship.lost.get(box)}
    boxes = {box: cost for box, cost in boxes.items() if not (ship.engines_dropped and box in WARP)}
    shields = (n for n, full in enumerate(ship.design.shields, 1) if ship.shields[n - 1] < full)
    weapons = {mount.name: WEAPONS[mount.type].repair for mount in mounts}
    return weapons | boxes | {f"shield {number}": SHIELD_BOX for number in shields}


def system_name(ship: Ship, system: str) -> str:
    return system if ship.mount(system) else box_name(system)


def hasty_choices(ship: Ship, system: str) -> dict[str, str]:
    """The lesser models, by size, that a wholly destroyed Accelerator may come back as (FRJD1.13)."""
    mount = ship.mount(system)
    if not mount or not mount.accelerator or intact(mount):
        return {}
    return {size: model.name for size, model in lesser_models(mount.accelerator.model).items()}


def check_job(ship: Ship, system: str, repair_as: str | None) -> None:
    if ship.repairs >= repair_limit(ship):
        raise Illegal(f"{ship.shown} has made all {repair_limit(ship)} of its repairs (D9.76).")
    if system not in repairable(ship):
        choices = listing((system_name(ship, other) for other in repairable(ship)), "or") or NOTHING
        raise Illegal(
            f"{ship.shown} has no {system_name(ship, system)} box that can be repaired (D9.7). "
            f"It can repair {choices}."
        )
    if repair_as and repair_as not in hasty_choices(ship, system):
        raise Illegal(
            "Only an Accelerator with no box left can be hastily repaired, and only as a smaller one "
            "(FRJD1.13, FRJD1.131)."
        )


def next_job(ship: Ship) -> Job | None:
    """What the player chose; else the job in hand; else the best weapon, then power."""
    plan, in_hand, choices = ship.plan, ship.stores.job, repairable(ship)
    if plan.repair == NOTHING or ship.repairs >= repair_limit(ship):
        return None
    if in_hand and in_hand.system not in choices:
        in_hand = None
    if plan.repair in choices:
        same = in_hand and (in_hand.system, in_hand.repair_as) == (plan.repair, plan.repair_as)
        return in_hand if same else Job(system=plan.repair, repair_as=plan.repair_as)
    guns = [m.name for m in ship.mounts if not WEAPONS[m.type].needs_ammunition]  # a rack comes back empty
    useful = (system for system in choices if system in _WORTH_MENDING or system in guns)
    return in_hand or next((Job(system=system) for system in useful), None)


def work(ship: Ship) -> list[Job]:
    """Spend the turn's repair points, and return the jobs that were finished."""
    points, done = ship.rating("damage_control"), []
    while points and (job := next_job(ship)):
        cost = REPAIR_POINTS[job.repair_as] if job.repair_as else repairable(ship)[job.system]
        spent = min(points, MOST_A_TURN, cost - job.points)
        points, job.points, ship.stores.job = points - spent, job.points + spent, job
        if job.points < cost:
            break
        _finish(ship, job)
        done.append(job)
    return done


def _finish(ship: Ship, job: Job) -> None:
    if mount := ship.mount(job.system):
        mend_weapon(mount, hasty_choices(ship, job.system).get(job.repair_as or ""))
    elif job.system in ship.lost:
        mend_box(ship, job.system)
    else:
        ship.shields[int(job.system[-1]) - 1] += 1
    ship.repairs, ship.stores.job = ship.repairs + 1, None
    if ship.plan.repair == job.system:
        ship.plan.repair = ship.plan.repair_as = None
