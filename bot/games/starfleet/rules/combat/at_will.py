"""What a ship fires with no order: at seekers that are about to hit, and at will. It spares its own side."""

from collections.abc import Iterator
from contextlib import suppress

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.hexes import IMPULSES, hexes_on, off_heading
from bot.games.starfleet.model.orders import BIG_SEEKER_RANGE, RUN_FROM
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.combat import aiming
from bot.games.starfleet.rules.combat.damage import blast_reach
from bot.games.starfleet.rules.combat.radar import Radar, coming_for, quarry
from bot.games.starfleet.rules.craft.flak import flak
from bot.games.starfleet.rules.energy import MINIMUM_SHIELD_BOXES
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.ships.systems import crippled
from bot.games.starfleet.rules.terrain.black_hole import Ring, coming_to, initial_strength
from bot.games.starfleet.rules.terrain.waves import shields_struck
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD
from bot.games.starfleet.rules.weapons.phasers import LOW_POWER, Phaser
from bot.games.starfleet.rules.weapons.registry import PRIORITY, WEAPONS
from bot.games.starfleet.rules.weapons.weapon import DirectWeapon

DEFENCE_RANGE = 3
BUSY_RANGE = 5  # with an enemy this near, the larger phasers are kept for it
FURTHEST_AT_WILL = max(weapon.far for weapon in WEAPONS.values())


def unordered_fire(battle: Battle, ship: Ship, radar: Radar) -> Iterator[aiming.Firing]:
    if ship.weasel is not None:
        return  # firing would void it
    if ship.plan.defend and not ship.hidden:
        sparing = ship.design.aegis is not None and aiming.locked_on(ship, DEFENCE_RANGE)
        yield from defence(battle, ship, radar, sparing=sparing)
        yield from flak(battle, ship, radar, _aimed) if radar.craft else ()
    contacts = radar.contacts(ship)
    if ship.plan.at_will and not ship.lies_low and contacts and contacts[0][0] <= FURTHEST_AT_WILL:
        yield from _at_will(battle, ship, contacts)


def defence(battle: Battle, ship: Ship, radar: Radar, *, sparing: bool) -> Iterator[aiming.Firing]:
    """A seeker's target is secret, so any that could hit on the next impulse is shot at.

    With Aegis it can be `sparing`, since it will see the result and fire again.
    """
    for distance, seeker in radar.seekers_near(ship, DEFENCE_RANGE):
        if not _about_to_hit(ship, seeker, distance, battle.impulse % IMPULSES + 1):
            continue
        busy = any(away <= BUSY_RANGE for away, _ in radar.contacts(ship))
        expected = 0.0
        for mount in sorted(ship.mounts, key=lambda mount: -PRIORITY[mount.type]):
            if seeker.kind == "drone" and expected > (0 if sparing else DRONES[STANDARD].kill):
                break
            weapon = WEAPONS[mount.type]
            mode = weapon.defence_mode(ship, seeker)
            family = weapon.in_mode(mode).family
            small = (isinstance(weapon, Phaser) and weapon.number == 3) or family == "anti-drone"
            useful = small or (family == "phaser" and (seeker.kind == "drone" or not busy))
            # No seeker is worth a wave.
            mode = LOW_POWER if aiming.raises_wave(battle, ship, weapon, None) else mode
            if useful and (firing := _aimed(battle, ship, mount, seeker, mode)):
                expected += firing.mean
                yield firing


def _about_to_hit(ship: Ship, seeker: Seeker, distance: int, impulse: int) -> bool:
    closing = hexes_on(ship.speed, impulse) if off_heading(ship.at, ship.pose.heading, seeker.at) <= 60 else 0
    coming = seeker.kind != "round" or off_heading(seeker.at, seeker.facing, ship.at) <= 60
    return coming and not seeker.missed and distance <= hexes_on(seeker.speed, impulse) + closing


def _is_breaking_off(battle: Battle, ship: Ship) -> bool:
    """Its standing answer to a seeker is about to turn its heavy weapons away, or to silence them."""
    if ship.plan.on_seeker == "turn away":
        return coming_for(battle, ship, RUN_FROM) is not None
    has_weasel = ship.plan.on_seeker == "weasel" and ship.stores.weasels > 0
    return has_weasel and coming_for(battle, ship, BIG_SEEKER_RANGE) is not None


def _at_will(battle: Battle, ship: Ship, contacts: list[tuple[int, Ship]]) -> Iterator[aiming.Firing]:
    promised = {place for shot in ship.plan.shots for place in shot.mounts}
    last, clock = battle.impulse == IMPULSES, battle.clock
    parting = _is_breaking_off(battle, ship)
    targets: list[tuple[int, Unit]] | None = None
    for place, mount in enumerate(ship.mounts):
        weapon = WEAPONS[mount.type]
        held = ship.plan.hold_for if isinstance(weapon, DirectWeapon) and mount.type != "phaser-3" else None
        if (
            contacts[0][0] > max(weapon.far, held or 0)
            or place in promised
            or not weapon.rested(mount, clock)
        ):
            continue
        wave = aiming.raises_wave(battle, ship, weapon, None)
        now_or_never = last or (parting and weapon.heavy and isinstance(weapon, DirectWeapon))
        reach = weapon.wanted_at(ship, mount, now_or_never and not wave)  # a long shot is not worth a wave
        reach = reach if held is None else held
        if contacts[0][0] > reach or not weapon.loaded(ship, mount):
            continue
        if wave and not ship.is_base:
            continue  # so near the hole, its own wave would hit it harder than the enemy
        mode = None
        if wave and not _may_raise_wave(battle, ship, mount):
            if weapon.family != "phaser":
                continue
            mode, reach = LOW_POWER, WEAPONS["phaser-3"].far  # which raises none (SG_.473)
        if targets is None:
            first = quarry(battle, ship)
            targets = [*([(ship.at.range_to(first.at), first)] if first else []), *contacts]
            targets = [
                (away, target) for away, target in targets if not _would_catch_us(battle, ship, target)
            ]
        in_reach = (_aimed(battle, ship, mount, target, mode) for away, target in targets if away <= reach)
        # At a cloaked ship it goes by the effective range, but a phaser does not waste the turn.
        worthy = (
            f
            for f in in_reach
            if f
            and (f.aim.cloak is None or f.aim.effective <= weapon.far or (last and weapon.family == "phaser"))
        )
        if firing := next(worthy, None):
            yield firing


def _may_raise_wave(battle: Battle, firer: Ship, mount: Mount) -> bool:
    """Whether the side's shields will stop the waves in flight, and this impulse's with one weapon more."""
    ships = battle.active(firer.side)
    fired = ((ship, each) for ship in ships for each in ship.mounts if each.fired_at == battle.clock)
    weapons = 1 + sum(aiming.raises_wave(battle, ship, WEAPONS[each.type], None) for ship, each in fired)
    if weapons == 1 and mount.type in ("phaser-1", "phaser-2"):
        return False  # it may add to a wave, but is not worth one of its own
    new = Ring(0, initial_strength(weapons, battle.fallen, battle.options.wave), battle.options.decay)
    for ship in ships:
        most = {"full": max(ship.shields), "minimum": MINIMUM_SHIELD_BOXES, "off": 0}[ship.shield_level]
        struck = shields_struck(battle, ship, [*coming_to(battle, ship.at), new])
        if any(points > min(most, ship.shields[shield - 1]) for shield, points in struck.items()):
            return False
    return True


def _would_catch_us(battle: Battle, firer: Ship, target: Unit) -> bool:
    """Whether it is a cripple whose explosion would reach the firer or a friend."""
    if not (ship := battle.ship(target.id)) or not crippled(ship) or not ship.design.explosion:
        return False
    return any(friend.at.range_to(ship.at) <= blast_reach(ship) for friend in battle.active(firer.side))


def _aimed(battle: Battle, ship: Ship, mount: Mount, target: Unit, mode: str | None) -> aiming.Firing | None:
    """The shot, if it can be made with no reserve power, and with no feedback."""
    weapon = WEAPONS[mount.type]
    if not aiming.ready(ship, mount, battle.clock) or not aiming.bears(ship, mount, target):
        return None
    if any(system.wastes(battle, ship, target, weapon) for system in having("wastes")):
        return None
    with suppress(Illegal):
        if weapon.loaded(ship, mount):
            firing = aiming.take_aim(battle, ship, mount, target, aiming.load(ship, mount, mode, None))
            if not (isinstance(weapon, DirectWeapon) and weapon.feedback(firing.charge, firing.aim)):
                return firing
    return None
