"""What a ship fires with no order: at seekers that are about to hit, and at will. It spares its own side."""

from collections.abc import Iterator, Sequence

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.hexes import IMPULSES, hexes_on, off_heading
from bot.games.starfleet.model.orders import BIG_SEEKER_RANGE, RUN_FROM
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.combat import aiming, backwash
from bot.games.starfleet.rules.combat.damage import blast_hexes
from bot.games.starfleet.rules.combat.radar import Chart, Radar, coming_for
from bot.games.starfleet.rules.craft.flak import flak
from bot.games.starfleet.rules.equipment.system import is_wasted
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD
from bot.games.starfleet.rules.weapons.phasers import LOW_POWER, Phaser
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import DirectWeapon, Weapon

DEFENCE_RANGE = 3
BUSY_RANGE = 5  # with an enemy this near, the larger phasers are kept for it
FURTHEST_AT_WILL = max(weapon.far for weapon in WEAPONS.values())


def unordered_fire(battle: Battle, ship: Ship, radar: Radar, chart: Chart) -> Iterator[aiming.Firing]:
    if ship.weasel is not None:
        return  # firing would void it
    if ship.plan.defend and not ship.hidden:
        if radar.sees_seekers:
            sparing = ship.design.aegis is not None and aiming.locked_on(ship, DEFENCE_RANGE)
            yield from defence(battle, ship, radar, sparing=sparing)
        if radar.craft:
            yield from flak(battle, ship, radar, _aimed)
    contacts = radar.contacts(ship) if ship.plan.at_will and not ship.lies_low else ()
    if contacts and (wanted := _wanted(battle, ship, contacts[0][0])):
        yield from _at_will(chart, ship, wanted, contacts)


def defence(battle: Battle, ship: Ship, radar: Radar, *, sparing: bool) -> Iterator[aiming.Firing]:
    """A seeker's target is secret, so any that could hit on the next impulse is shot at.

    With Aegis it can be `sparing`, since it will see the result and fire again.
    """
    for distance, seeker in radar.seekers_near(ship, DEFENCE_RANGE):
        if not _about_to_hit(ship, seeker, distance, battle.impulse % IMPULSES + 1):
            continue
        busy = any(away <= BUSY_RANGE for away, _ in radar.contacts(ship))
        expected = 0.0
        for mount in aiming.least_first(ship, battle.clock):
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


def _is_parting_shot(battle: Battle, ship: Ship, weapon: Weapon) -> bool:
    """Its standing answer to a seeker is about to turn its heavy weapons away, or to silence them."""
    if not weapon.heavy or not isinstance(weapon, DirectWeapon):
        return False
    if ship.plan.on_seeker == "turn away":
        return coming_for(battle, ship, RUN_FROM) is not None
    has_weasel = ship.plan.on_seeker == "weasel" and ship.stores.weasels > 0
    return has_weasel and coming_for(battle, ship, BIG_SEEKER_RANGE) is not None


def _at_will(
    chart: Chart, ship: Ship, wanted: list[tuple[Mount, int]], contacts: Sequence[tuple[int, Ship]]
) -> Iterator[aiming.Firing]:
    battle, first = chart.battle, chart.quarry(ship)
    targets: list[tuple[int, Unit]] = [(ship.at.range_to(first.at), first)] if first else []
    targets += [contact for contact in contacts if contact[1] is not first]
    furthest = max(WEAPONS["phaser-3"].far, *(reach for _, reach in wanted))
    targets = [
        (n, each) for n, each in targets if n <= furthest and not would_hurt_its_own(chart, ship, each)
    ]
    waves = {mount.name for mount, _ in wanted if aiming.raises_wave(battle, ship, WEAPONS[mount.type], None)}
    chosen = set[str]()
    if waves and ship.is_base:  # a ship so near the hole would be hit harder by its wave than the enemy
        shots = (_best(battle, ship, m, targets, reach, None) for m, reach in wanted if m.name in waves)
        if aimed := list(filter(None, shots)):
            chosen = {shot.mount.name for shot in backwash.worth_firing(battle, ship, aimed)}
    for mount, reach in wanted:
        if mount.name not in waves or mount.name in chosen:
            firing = _best(battle, ship, mount, targets, reach, None)
        elif WEAPONS[mount.type].family == "phaser":  # as a phaser-3 it raises none (SG_.473)
            firing = _best(battle, ship, mount, targets, WEAPONS["phaser-3"].far, LOW_POWER)
        else:
            continue
        if firing:
            yield firing


def _wanted(battle: Battle, ship: Ship, nearest: int) -> list[tuple[Mount, int]]:
    """The weapons that are free and have an enemy within their range, and that range."""
    if nearest > FURTHEST_AT_WILL:
        return []
    promised = {place for shot in ship.plan.shots for place in shot.mounts}
    last, clock, hold_for = battle.impulse == IMPULSES, battle.clock, ship.plan.hold_for
    wanted = []
    for place, mount in enumerate(ship.mounts):
        weapon = WEAPONS[mount.type]
        held = hold_for if hold_for is not None and _holds_its_fire(weapon) else None
        if (
            (nearest > weapon.far and nearest > (held or 0))
            or place in promised
            or not weapon.rested(mount, clock)
        ):
            continue
        now_or_never = last or (ship.plan.on_seeker != "ask" and _is_parting_shot(battle, ship, weapon))
        reach = weapon.wanted_at(ship, mount, now_or_never) if held is None else held
        if nearest <= reach and weapon.loaded(ship, mount):
            wanted.append((mount, reach))
    return wanted


def _holds_its_fire(weapon: Weapon) -> bool:
    return isinstance(weapon, DirectWeapon) and weapon.name != "phaser-3"


def _best(
    battle: Battle, ship: Ship, mount: Mount, targets: list[tuple[int, Unit]], reach: int, mode: str | None
) -> aiming.Firing | None:
    """At a cloaked ship it goes by the effective range, but a phaser does not waste the turn."""
    weapon = WEAPONS[mount.type]
    anyhow = battle.impulse == IMPULSES and weapon.family == "phaser"
    for away, target in targets:
        shot = _aimed(battle, ship, mount, target, mode) if away <= reach else None
        if shot and (shot.aim.cloak is None or shot.aim.effective <= weapon.far or anyhow):
            return shot
    return None


def would_hurt_its_own(chart: Chart, firer: Unit, target: Unit) -> bool:
    """Whether it is a cripple that has the side's marines aboard, or whose explosion would reach the side."""
    if type(target) is not Ship or not (target.hurt or target.lost):
        return False
    in_blast = chart.caught_by(target, firer.side) or (
        target.design.explosion and firer.at in blast_hexes(target)
    )
    return bool(in_blast or firer.side in target.troops.visitors) and chart.is_crippled(target)


def _aimed(battle: Battle, ship: Ship, mount: Mount, target: Unit, mode: str | None) -> aiming.Firing | None:
    """The shot, if it can be made with no reserve power, and with no feedback."""
    weapon = WEAPONS[mount.type]
    if not aiming.bears(ship, mount, target) or not aiming.ready(ship, mount, battle.clock):
        return None
    if not weapon.loaded(ship, mount) or is_wasted(battle, ship, target, weapon.in_mode(mode)):
        return None
    try:
        firing = aiming.take_aim(battle, ship, mount, target, aiming.load(ship, mount, mode, None))
    except Illegal:
        return None
    return None if isinstance(weapon, DirectWeapon) and weapon.feedback(firing.charge, firing.aim) else firing
