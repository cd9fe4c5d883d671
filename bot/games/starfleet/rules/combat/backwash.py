"""What a gravity wave is worth to the side that would raise it, as far as that side can see (SG_.452, SG_.473).

Every value is in enemy shield boxes. It supposes that each unit meets the wave where it is now.
"""

from collections import defaultdict
from collections.abc import Sequence

from bot.games.starfleet.model.hexes import IMPULSES, shields_facing
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Ship
from bot.games.starfleet.rules.combat import aiming
from bot.games.starfleet.rules.energy import MINIMUM_SHIELD_BOXES
from bot.games.starfleet.rules.ships.systems import boxes_left
from bot.games.starfleet.rules.terrain.black_hole import Ring, coming_to, initial_strength
from bot.games.starfleet.rules.terrain.waves import shields_struck
from bot.games.starfleet.rules.weapons.registry import WEAPONS

ENEMY_INTERNAL, OWN_INTERNAL = 2, 4
CRAFT_POINT = 2  # of the damage that destroys a shuttle or a fighter
DODGED = 0.5  # the share of a wave's harm that an enemy is expected to steer or reinforce away


def worth_firing(battle: Battle, firer: Ship, shots: Sequence[aiming.Firing]) -> list[aiming.Firing]:
    """The heaviest of those shots, as many as leave the side furthest ahead once their wave has passed."""
    fired = (
        (ship, m) for ship in battle.active(firer.side) for m in ship.mounts if m.fired_at == battle.clock
    )
    already = sum(aiming.raises_wave(battle, ship, WEAPONS[mount.type], None) for ship, mount in fired)
    shots = sorted(shots, key=lambda shot: -shot.mean)
    balances = [_damage(shots[:n]) - _cost(battle, firer, already + n) for n in range(len(shots) + 1)]
    return shots[: balances.index(max(balances))]


def _damage(shots: Sequence[aiming.Firing]) -> float:
    points: dict[int, float] = defaultdict(float)
    for shot in shots:
        points[shot.target.id] += shot.mean
    worth = 0.0
    for shot in {shot.target.id: shot for shot in shots}.values():
        target, hits = shot.target, points[shot.target.id]
        if type(target) is Ship:
            facing = shields_facing(target.at, target.facing, target.sees(shot.ship))
            hits += (ENEMY_INTERNAL - 1) * max(0, hits - max(_shield(target, each) for each in facing))
        worth += hits
    return worth


def _shield(ship: Ship, number: int) -> int:
    most = {"full": ship.shields[number - 1], "minimum": MINIMUM_SHIELD_BOXES, "off": 0}[ship.shield_level]
    return 0 if number in ship.transport.dropped else min(most, ship.shields[number - 1])


def _cost(battle: Battle, firer: Ship, weapons: int) -> float:
    """Of the waves in flight and this impulse's, less what they cost the enemy."""
    new = Ring(0, initial_strength(weapons, battle.fallen, battle.options.wave), battle.options.decay)
    cost = sum(_harm(battle, ship, new, OWN_INTERNAL) for ship in battle.active(firer.side))
    gain = sum(_harm(battle, ship, new, ENEMY_INTERNAL) for ship in battle.enemies(firer.side))
    hole = battle.terrain.black_hole
    for craft in (craft for craft in battle.every(Craft) if not craft.adrift) if hole else ():
        away = craft.at.range_to(hole or craft.at)
        blow = sum(ring.strength_at(away) for ring in (*coming_to(battle, craft.at), new))
        harm = CRAFT_POINT * min(blow, craft.to_kill(firer.side)) * (2 if craft.packs else 1)
        cost, gain = (cost + harm, gain) if craft.side == firer.side else (cost, gain + harm)
    return cost - DODGED * gain


def _harm(battle: Battle, ship: Ship, new: Ring, internal: int) -> float:
    """A blow that would take half of what is left inside is counted as taking it all."""
    struck = shields_struck(battle, ship, [*coming_to(battle, ship.at), new])
    inside = sum(max(0, points - _shield(ship, shield)) for shield, points in struck.items())
    wrecked = inside and 2 * inside >= (left := boxes_left(ship))
    return struck.total() - inside + internal * (max(inside, left) if wrecked else inside)


def is_about_to_raise(battle: Battle, ship: Ship) -> bool:
    """A base of its side has a heavy weapon for an enemy that is closing, and will fire it this turn or the next."""
    return any(
        aiming.raises_wave(battle, base, weapon, None)
        and weapon.works(mount, battle.clock)
        and (weapon.rested(mount, battle.clock) or battle.impulse > IMPULSES // 2)
        and any(aiming.bears(base, mount, enemy) for enemy in battle.enemies(base.side))
        for base in battle.active(ship.side)
        if base.is_base and base.plan.at_will
        for mount in base.mounts
        for weapon in [WEAPONS[mount.type]]
        if weapon.close > WEAPONS["phaser-1"].close
    )
