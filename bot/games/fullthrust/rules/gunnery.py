"""Which shots are legal. Entering an order, offering it, and carrying it out all ask here."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from bot.engine.dice import Dice
from bot.engine.plane import Point
from bot.engine.text import escape
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot
from bot.games.fullthrust.model.orders import Aim
from bot.games.fullthrust.model.ranges import distances
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Craft, Ship, System
from bot.games.fullthrust.rules import protection
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS, kind_of
from bot.games.fullthrust.rules.systems.explosives import is_sweeping
from bot.games.fullthrust.rules.systems.hulls import facing
from bot.games.fullthrust.rules.weapons.weapon import Timing

THROUGH_HYPERSPACE = {"c+ cannon"}  # no body blocks it (ruling)
SILENCED = {
    "shroud": "a shrouded ship fires nothing",
    "ftl": "a ship that is powering its FTL drive fires nothing",
    "nova": "the Nova Cannon takes all the ship's power",
    "wave": "no other weapon fires in the same turn as a Wave Gun",
}
AFT_REACH, SUPERIOR_AFT_REACH = 24, 36  # with sensors


def fire_controls(ship: Ship) -> int:
    """The targets that it can engage. An advanced one takes two."""
    controls = ship.working("fire control")
    return 0 if protection.is_jamming(ship) else len(controls) + sum(bool(each.traits) for each in controls)


def _picks_out_within(ship: Ship) -> float:
    """A system: 12 mu; 24 with sensors; any range with superior ones, or two sets."""
    sensors = ship.working("sensors")
    return math.inf if len(sensors) > 1 or any(each.traits for each in sensors) else 24 if sensors else 12


def aft_reach(ship: Ship) -> int:
    """Sensors that have not scanned in this turn let it fire aft."""
    free = (sensors for sensors in ship.working("sensors") if not sensors.used)
    return max((SUPERIOR_AFT_REACH if sensors.traits else AFT_REACH for sensors in free), default=0)


def is_astern(off_bow: float) -> bool:
    return abs(off_bow) > 180 - arcs.WIDTH / 2


def attack_on(shot: Shot, victim: Ship | Craft) -> Attack:
    """A shot, as it meets that target's defences."""
    battle, ship, system = shot[:3]
    if victim.kind != "ship":
        return Attack(system, ship.at.range_to(victim.at), options=battle.options)
    weapon = WEAPONS[system.kind]
    attack = protection.meet(battle, weapon, system, ship.at, victim)
    if battle.options.rear_attacks and not weapon.leads and is_astern(victim.off_bow(ship.at)):
        attack = attack._replace(from_astern=True)
    if shot.at_system is not None:
        too_far = not weapon.leads and ship.at.range_to(victim.at) > _picks_out_within(ship)
        attack = attack._replace(at_system=True, blurred=attack.blurred or too_far)
    may_fire_aft = shot.target and ("A" in system.arcs or system.turret) and not weapon.fires_aft
    reach = aft_reach(ship) if may_fire_aft and not (weapon.leads or attack.handicap) else 0
    if reach and is_astern(ship.off_bow(victim.at)):
        return attack._replace(handicap="aft" if reach == AFT_REACH else "aft, superior sensors")
    return attack


def _reaches(shot: Shot, victim: Ship) -> bool:
    """Only the range is needed for this, and that is far quicker to find than the whole attack."""
    weapon = WEAPONS[shot.system.kind]
    distance = protection.apparent_range(weapon, shot.ship.at.range_to(victim.at), victim)
    return bool(weapon.dice(Attack(shot.system, distance, 0, victim.design.mass, shot.battle.options)))


def expected(shot: Shot, victim: Ship) -> float:
    attack = attack_on(shot, victim)
    return WEAPONS[shot.system.kind].expected(attack) * protection.WORTH[attack.handicap]


def roll(attack: Attack, dice: Dice) -> Hit:
    hit = WEAPONS[attack.system.kind].roll(attack, protection.spoilt(attack, dice))
    if attack.from_astern:
        return replace(hit, blows=[Blow(blow.points, "internal") for blow in hit.blows])
    return hit


def weapons_of(ship: Ship) -> list[System]:
    return [system for system in ship.systems if system.kind in WEAPONS]


def timing(battle: Battle, system: System) -> Timing:
    return WEAPONS[system.kind].timing(battle.options)


def mu(distance: float) -> str:
    """Rounded up, so that a range just past an edge is never shown as on it."""
    return f"{math.ceil(round(distance * 10, 4)) / 10:g} mu"


def place(point: Point) -> str:
    return f"{round(point.x, 1) + 0:g},{round(point.y, 1) + 0:g}"


def shot_of(battle: Battle, ship: Ship, system: System, aim: Aim) -> Shot:
    return _completed(Shot(battle, ship, system, battle.ship(aim.target), aim.point, aim.system))


def _completed(shot: Shot) -> Shot:
    """Ordnance is aimed at where its target will be if it flies straight on."""
    battle, ship, system, target, point, slot = shot
    ordnance = ORDNANCE.get(system.kind)
    if target and point is None:
        point = target.coasts_to if ordnance and ordnance.leads else target.at
        if ordnance and ordnance.aiming == "place":
            # A blast placed at full range may still catch it.
            shot = Shot(battle, ship, system, target, point)
            least, reach = ordnance.least_reach_of(shot), ordnance.reach_of(shot)
            if not least <= shot.range <= reach:
                radius = ordnance.marker(shot).radius
                if least - radius <= shot.range <= reach + radius + ordnance.flies_on(shot):
                    point = ship.at.step(shot.bearing, reach if shot.range > reach else least)
    if target and slot is None and WEAPONS[system.kind].picks_systems(ship, system) == "always":
        slot = next((found.slot for found in needle_marks(target)), None)
    return Shot(battle, ship, system, target, point, slot)


def needle_marks(target: Ship) -> list[System]:
    """The systems that can be picked out, the most vital first. Core systems cannot."""
    marks = (s for s in target.systems if not s.out and kind_of(s).checked and not kind_of(s).core)
    return sorted(marks, key=lambda system: kind_of(system).repair_rank)


def unable(battle: Battle, ship: Ship, system: System) -> str:
    """Why a weapon cannot fire at anything in this turn."""
    weapon = WEAPONS[system.kind]
    if not ship.in_command:
        return "the ship cannot act"
    if system.out:
        return "it is knocked out"
    if ship.cloak:
        return "a cloaked ship fires nothing"
    if ship.stance and ship.stance != weapon.stance:
        return SILENCED[ship.stance]
    if battle.step == "fire" and timing(battle, system) != "direct" and not system.announced:
        return "it must be ordered with movement"
    if reason := weapon.unready(ship, system, battle.options):
        return reason
    if system.used:
        return "it has been used in this turn"
    if weapon.stance and any(
        other is not system and (other.announced or (other.used and other.kind in ORDNANCE))
        for other in ship.systems
    ):
        return SILENCED[weapon.stance]
    if ship.orders.standing.settings and is_sweeping(ship, ordered=battle.step == "move"):
        return "a ship that is sweeping mines fires nothing"
    if not takes_fire_control(system) or fire_controls(ship):
        return ""
    return (
        "no fire control works while area ECM is on"
        if protection.is_jamming(ship)
        else "it needs a fire control"
    )


def turret_of(ship: Ship, system: System) -> System | None:
    return next((each for each in ship.fitted("turret") if each.rating == system.turret), None)


def arcs_of(ship: Ship, system: System) -> arcs.Arcs:
    """A weapon in a turret has the one arc that this faces."""
    turret = turret_of(ship, system) if system.turret else None
    return (facing(turret),) if turret else system.arcs


def in_arc(ship: Ship, system: System, off_bow: float) -> bool:
    weapon, off_bow = WEAPONS.get(system.kind), ship.mount_bearing(off_bow)
    turned = off_bow - arcs.WIDTH / 2 if ship.design.beta_arcs and not (weapon and weapon.spinal) else off_bow
    covered, found = arcs_of(ship, system) if system.turret else system.arcs, arcs.arcs_at(turned)
    return found[0] in covered or found[-1] in covered


def bears(ship: Ship, system: System, off_bow: float) -> bool:
    """Nothing fires into the aft arc, except a spinal weapon that is built to (ruling), or a gun with sensors."""
    weapon = WEAPONS[system.kind]
    if weapon.fixed(system):
        return abs(off_bow) <= arcs.FIXED_WIDTH / 2
    if is_astern(off_bow) and not weapon.fires_aft and (system.kind in ORDNANCE or not aft_reach(ship)):
        return False
    return in_arc(ship, system, off_bow)


def could_bear(ship: Ship, system: System, off_bow: float) -> bool:
    """Once its turret, if it has one, has been turned."""
    turret = turret_of(ship, system) if system.turret else None
    if turret and not turret.out:
        return not is_astern(off_bow) and in_arc(ship, turret, off_bow)
    return bears(ship, system, off_bow)


def bad_target(shot: Shot) -> str:
    """What is wrong with the choice of target, wherever the ships may be."""
    weapon, target = WEAPONS[shot.system.kind], shot.target
    if target is None:
        needed = {"ship": "it needs a ship as its target", "place": "" if shot.point else "it needs a target"}
        return needed.get(weapon.aiming, "")
    if target.id == shot.ship.id:
        return "that is its own ship" + (
            "; `/bobbler self` goes with the movement orders" if weapon.takes_any_ship else ""
        )
    if not target.on_table:
        return f"{target.shown} is not on the table"
    if target.bobbles and not weapon.takes_any_ship:
        return f"{target.shown} is bobbled, and only a Bobbler can target it"
    if target.last_seen:
        return f"{target.shown} is inside its cloaking field, where nothing can touch it"
    if target.blip and target.side != shot.ship.side and not weapon.leads and shot.battle.step == "fire":
        return f"{target.shown} is a blip, and must be identified first"
    friendly = target.side == shot.ship.side and not weapon.takes_any_ship
    return f"{target.shown} is on your side" if friendly else ""


def out_of_line(shot: Shot) -> str:
    """What is wrong with its arc or range."""
    weapon = WEAPONS[shot.system.kind]
    if shot.point is None or weapon.aiming == "none":
        return ""
    off_bow = shot.ship.off_bow(shot.point)
    if fault := _out_of_arc(shot, off_bow) or _blocked(shot, shot.point) or _out_of_range(shot, off_bow):
        if not shot.target:
            return f"that place is {fault}"
        return f"{shot.target.shown} {'will be' if weapon.leads else 'is'} {fault}"
    return ""


def _out_of_arc(shot: Shot, off_bow: float) -> str:
    ship, system = shot.ship, shot.system
    if bears(ship, system, off_bow):
        return ""
    if WEAPONS[system.kind].fixed(system):
        return f"{abs(off_bow):.0f}° off the bow, and a fixed mount covers 15° either side"
    arc, covered = arcs.arcs_at(ship.mount_bearing(off_bow))[0], arcs_of(ship, system)
    covers = "nothing fires aft" if arc in covered else f"it covers {arcs.arcs_text(covered)}"
    return f"in arc {arc}{' of the rolled ship' if ship.rolled else ''}, and {covers}"


def _blocked(shot: Shot, point: Point) -> str:
    kind = shot.system.kind
    aimed = shot.target or WEAPONS[kind].aiming != "line"
    body = aimed and kind not in THROUGH_HYPERSPACE and shot.battle.blocker(shot.ship.at, point)
    return f"behind {body.shown}" if body else ""


def _out_of_range(shot: Shot, off_bow: float) -> str:
    weapon, target, distance, counts = WEAPONS[shot.system.kind], shot.target, shot.range, ""
    if weapon.leads:
        ordnance = ORDNANCE[weapon.id]
        if distance < (least := ordnance.least_reach_of(shot)):
            return f"at {mu(distance)}, and a two-stage missile flies at least {least:g} mu"
        if distance <= (reach := ordnance.reach_of(shot)) or weapon.aiming == "line":
            return ""
    else:
        if target and (limit := _sensed_within(shot, off_bow)):
            return f"at {mu(distance)}, and {limit}"
        if not target or _reaches(shot, target):
            return ""
        reach, apparent = weapon.reach(shot.system, target.design.mass), attack_on(shot, target).range
        counts = f", which its defences make {mu(apparent)}" if apparent > distance else ""
    return f"at {mu(distance)}{counts}, and its reach is {'under ' if distance == reach else ''}{reach:g} mu"


def _sensed_within(shot: Shot, off_bow: float) -> str:
    """A limit of the firer's own that the target is beyond."""
    ship = shot.ship
    if is_astern(off_bow) and not WEAPONS[shot.system.kind].fires_aft and shot.range > aft_reach(ship):
        return f"its sensors guide fire aft to {aft_reach(ship)} mu"
    if shot.range > protection.PASSIVE_REACH and protection.stealth(ship) == protection.MOST_STEALTH:
        return f"at stealth 2 a ship has no target beyond {protection.PASSIVE_REACH} mu"
    return ""


def why_not(shot: Shot) -> str:
    """Direct fire that is ordered with movement cannot be measured yet."""
    battle = shot.battle
    measurable = battle.step == "fire" or timing(battle, shot.system) == "launched"
    reason = unable(battle, shot.ship, shot.system) or bad_target(shot)
    return reason or (out_of_line(shot) if measurable else "")


def cannot_fire(shot: Shot, reason: str) -> str:
    name = WEAPONS[shot.system.kind].name
    return f"{shot.ship.shown}'s {escape(label(shot.ship, shot.system))} cannot fire: {reason} ({name})."


def takes_fire_control(system: System) -> bool:
    """One target for each working fire control."""
    weapon = WEAPONS[system.kind]
    return weapon.takes_control or (weapon.aiming == "ship" and system.kind not in ORDNANCE)


def ordered_shots(battle: Battle, ship: Ship) -> list[Shot]:
    aims = sorted(ship.orders.aims.items())
    return [shot_of(battle, ship, ship.systems[slot], aim) for slot, aim in aims if aim]


def legal_shots(battle: Battle, ship: Ship) -> list[Shot]:
    return [shot for shot in ordered_shots(battle, ship) if not why_not(shot)]


def swept(shot: Shot) -> list[Craft]:
    """The fighters and missiles that it attacks."""
    weapon = WEAPONS[shot.system.kind]
    if not weapon.sweeps_small_craft or not (template := weapon.template(shot)):
        return []
    inside = (
        c for c in shot.battle.small_craft() if template.covers(c.at) and weapon.dice(attack_on(shot, c))
    )
    return [craft for craft in inside if not _sheltered(shot, craft)]


def _sheltered(shot: Shot, unit: Ship | Craft) -> bool:
    """A body casts a shadow in a template. Ordnance has a line of its own."""
    return shot.system.kind not in ORDNANCE and bool(shot.battle.blocker(shot.ship.at, unit.at))


def threatens_enemy(shot: Shot) -> bool:
    return any(unit.side != shot.ship.side for unit in (*victims(shot), *swept(shot)))


def friends_hit(shot: Shot, ships: list[Ship] | None = None) -> list[Ship | Craft]:
    """`ships` are its victims, if those are at hand."""
    if WEAPONS[shot.system.kind].harmless:
        return []
    caught: list[Ship | Craft] = [*(victims(shot) if ships is None else ships), *swept(shot)]
    return [unit for unit in caught if unit.side == shot.ship.side and unit.name]


def victims(shot: Shot) -> list[Ship]:
    inside = WEAPONS[shot.system.kind].victims(shot)
    return [victim for victim in inside if _reaches(shot, victim) and not _sheltered(shot, victim)]


def expected_damage(shot: Shot) -> float:
    """To enemy ships."""
    struck = [] if WEAPONS[shot.system.kind].harmless else victims(shot)
    return sum(expected(shot, foe) for foe in struck if foe.side != shot.ship.side)


class Sights:
    """One ship's view of some others, nearest first. Bearings are taken only when they are needed."""

    def __init__(self, battle: Battle, ship: Ship, others: list[Ship]) -> None:
        self.battle, self.ship, self._others = battle, ship, others
        self._off_bow: dict[int, float] = {}

    @cached_property
    def _distances(self) -> list[float]:
        return distances(self.ship.at, self._others)

    @cached_property
    def _nearest(self) -> list[int]:
        return sorted(range(len(self._others)), key=self._distances.__getitem__)

    def shots(self, system: System) -> Iterator[Shot]:
        """The legal shots of one weapon."""
        weapon, ship = WEAPONS[system.kind], self.ship
        if unable(self.battle, ship, system):
            return
        if weapon.aiming == "none":
            yield from filter(threatens_enemy, [Shot(self.battle, ship, system)])
            return
        leads = weapon.leads
        reach = math.inf if leads else weapon.reach(system) + 1e-6
        for index in self._nearest:
            if self._distances[index] > reach:
                return
            other = self._others[index]
            if index not in self._off_bow:
                self._off_bow[index] = ship.off_bow(other.at)
            if leads or bears(ship, system, self._off_bow[index]):
                shot = _completed(Shot(self.battle, ship, system, other))
                # Among stealthy ships most are out of reach, and `out_of_line` would say why of each.
                near = leads or not protection.is_disguised(other) or _reaches(shot, other)
                if near and not bad_target(shot) and not out_of_line(shot):
                    yield shot
