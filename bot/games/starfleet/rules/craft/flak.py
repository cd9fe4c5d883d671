"""What a ship fires at shuttles and fighters with no order."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import fsum

from bot.games.starfleet.model.equipment.bay import SEEKING
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Mount, Seeker, Ship
from bot.games.starfleet.rules.combat import aiming
from bot.games.starfleet.rules.combat.radar import Radar
from bot.games.starfleet.rules.weapons.phasers import LOW_POWER
from bot.games.starfleet.rules.weapons.racks import AS_ANTI_DRONE
from bot.games.starfleet.rules.weapons.registry import WEAPONS

SHUTTLE_RANGE, FIGHTER_RANGE = 10, 5  # a scatter-pack is met before it would usually open
URGENT = {"shuttle": 1, "fighter": 2}  # the range from which it can do harm on the next impulse
AGAINST_FIGHTERS = ("plasma-D", "rack-E")  # one seeker at a time for each fighter
BUSY_RANGE = 8  # with an enemy ship this near, the larger phasers are kept for it

Aimed = Callable[[Battle, Ship, Mount, Craft, str | None], aiming.Firing | None]


def flak(battle: Battle, ship: Ship, radar: Radar, aimed: Aimed) -> Iterator[aiming.Firing]:
    """At one that is not yet upon it, it fires only if that should kill: a wound opens a pack."""
    near = [
        (distance, each.id, each)
        for each in radar.craft
        if each.side != ship.side
        and not each.adrift
        and (distance := ship.at.range_to(each.at)) <= SHUTTLE_RANGE
    ]
    for distance, _, craft in sorted(near):
        may_seek = craft.role_seen_by(ship.side) in (None, *SEEKING)
        if distance > (SHUTTLE_RANGE if may_seek else FIGHTER_RANGE):
            continue
        needed, urgent = craft.to_kill(ship.side), distance <= URGENT[craft.kind]
        if craft.side in battle.at_peace(ship.side) and not (urgent and may_seek):
            continue
        if craft.id not in battle.units or radar.claimed[craft.id] > needed:
            continue
        if craft.kind == "fighter" and not any(seeker.target == craft.id for seeker in battle.every(Seeker)):
            racks = (mount for mount in ship.mounts if mount.type in AGAINST_FIGHTERS)
            yield from islice(filter(None, (aimed(battle, ship, mount, craft, None) for mount in racks)), 1)
        may_ram = urgent and craft.kind == "shuttle" and craft.role_seen_by(ship.side) in (None, "suicide")
        busy = any(away <= BUSY_RANGE for away, _ in radar.contacts(ship))
        guns = list(_guns(battle, ship, small_only=busy and not may_ram))
        shots = (aimed(battle, ship, mount, craft, mode) for mount, mode in guns)
        if not urgent and radar.claimed[craft.id] + fsum(shot.mean for shot in shots if shot) < needed:
            continue
        for mount, mode in guns:
            if radar.claimed[craft.id] <= needed and (firing := aimed(battle, ship, mount, craft, mode)):
                radar.claimed[craft.id] += firing.mean
                yield firing


def _guns(battle: Battle, ship: Ship, small_only: bool) -> Iterator[tuple[Mount, str | None]]:
    """The least first, and none that an order is waiting for. No craft is worth a gravity wave."""
    promised = {ship.mounts[place].name for shot in ship.plan.shots for place in shot.mounts}
    for mount in aiming.least_first(ship, battle.clock):
        weapon = WEAPONS[mount.type]
        small = mount.type in ("phaser-3", "phaser-G") or weapon.family == "anti-drone"
        if mount.anti_drones:
            yield mount, AS_ANTI_DRONE
        elif small or (weapon.family == "phaser" and not small_only and mount.name not in promised):
            yield mount, LOW_POWER if aiming.raises_wave(battle, ship, weapon, None) else None
