"""A ship's orders, their odds and its condition, in Markdown."""

from collections import Counter

from bot.engine.numbers import percent, show
from bot.engine.text import counted, listing
from bot.games.starfleet.model.accelerator import warhead_of
from bot.games.starfleet.model.hexes import FACINGS
from bot.games.starfleet.model.orders import Shot
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import NOWHERE, Seeker, Ship, Unit
from bot.games.starfleet.play.drafts import attempts, waits_to_close
from bot.games.starfleet.rules import accelerator
from bot.games.starfleet.rules.combat import aiming, damage, radar
from bot.games.starfleet.rules.ships.systems import crippled, health, intact
from bot.games.starfleet.rules.terrain.black_hole import WAVE_ZONE, initial_strength, strength_at
from bot.games.starfleet.rules.weapons.accelerators import AcceleratorWeapon
from bot.games.starfleet.rules.weapons.registry import WEAPONS, launcher_of
from bot.games.starfleet.rules.weapons.weapon import Charge, DirectWeapon, FireStep, Weapon

THE_ENEMY, ITS_TARGET = "the enemy", "its target"  # orders read these too


_USES = {
    "reinforce": "reinforcing shield #",
    "patch": "repairing shield #",
    "general": "reinforcing every shield",
    "holding": "keeping weapons charged",
    "arming": "arming weapons",
    "impulse movement": "the impulse engine",
}


def use_of(line: str) -> str:
    """What a line of the energy form pays for."""
    kind, _, shield = line.rpartition(" ")
    return _USES[kind] + shield if kind in _USES and shield.isdecimal() else _USES.get(line, line)


def course_text(battle: Battle, ship: Ship) -> str:
    plan = ship.plan
    if ship.is_base:
        way = "left" if ship.rotation < 0 else "right"
        return f"rotate {abs(ship.rotation)} {way}" if ship.rotation else "not rotating"
    if plan.course in ("pursue", "evade"):
        about = battle.unit(plan.about)
        return f"{plan.course} {about.shown if about else THE_ENEMY}"
    if plan.course == "go to":
        return f"go to {plan.goal}"
    target = battle.unit(plan.target)
    return f"attack {target.shown}" if target and plan.course == "attack" else plan.course


def plot_texts(ship: Ship) -> list[str]:
    steps = [f"{move} on {impulse}" for impulse, move in sorted(ship.plan.steps.items())]
    return [*steps, f"emergency stop on {ship.plan.stop_on}"] if ship.plan.stop_on else steps


def mounts_text(ship: Ship, places: list[int]) -> str:
    """As an order may name them: a count and a type is all of that type that the ship has left."""
    groups: dict[str, list[str]] = {}
    for mount in (ship.mounts[place] for place in places):
        groups.setdefault(WEAPONS[mount.type].label, []).append(mount.name)
    for label, names in groups.items():
        if len(names) > 1 and names == [
            m.name for m in ship.mounts if intact(m) and WEAPONS[m.type].label == label
        ]:
            names[:] = [f"{len(names)} × {label}"]
    return listing((name for names in groups.values() for name in names), most=len(places))


def shot_text(battle: Battle, ship: Ship, shot: Shot) -> str:
    target = battle.unit(shot.target)
    terms = {
        f"at range {shot.range} or less": shot.range is not None,
        f"from impulse {shot.impulse}": shot.impulse,
        str(shot.mode): shot.mode,
        f"with {show(shot.reserve or 0)} reserve": shot.reserve,
        f"facing {FACINGS[shot.facing or 0]}": shot.facing is not None,
    }
    aimed = f"{mounts_text(ship, shot.mounts)} at {target.shown if target else ITS_TARGET}"
    return ", ".join([aimed, *(term for term, applies in terms.items() if applies)])


def unordered_text(ship: Ship) -> str:
    """What the weapons that have no order do."""
    if ship.lies_low:
        return "hold fire while it hides"
    if not ship.plan.at_will:
        return "hold fire"
    if ship.plan.hold_for is not None:
        return f"hold for range {ship.plan.hold_for}"
    return "fire at will, at close range (further on impulse 32)"


def weapons_text(ship: Ship) -> str:
    """For its owner: what is in each weapon other than the phasers."""
    states = Counter(
        (
            weapon.label,
            "fired"
            if m.shots and weapon.heavy and not (m.turns or weapon.needs_ammunition)
            else weapon.state(m),
        )
        for m in filter(intact, ship.mounts)
        if (weapon := WEAPONS[m.type]).family != "phaser"
    )
    if not states:
        return "phasers only" if any(map(intact, ship.mounts)) else "no weapons"
    return "; ".join(f"{f'{n} × ' if n > 1 else ''}{label} {state}" for (label, state), n in states.items())


def whereabouts(battle: Battle, ship: Ship) -> str:
    """Plain text, from a view."""
    force = battle.force_of(ship)
    if ship.status == "waiting" and force and force.turn > 1:
        return f"arrives on turn {force.turn}"
    if not ship.in_play:
        return ship.status
    if ship.at == NOWHERE:
        return "hidden among the asteroids"
    return (
        f"hex {ship.at} facing {FACINGS[ship.facing]}, speed {ship.speed}{', hidden' if ship.hidden else ''}"
    )


def situation(battle: Battle, ship: Ship) -> str:
    """Where it is and how badly it is hurt, in plain text."""
    notes = [whereabouts(battle, ship)]
    if ship.in_play and crippled(ship):
        notes.append("crippled")
    if (
        ship.in_play
        and (ship.lost or any(mount.lost for mount in ship.mounts))
        and (left := health(ship)) < 1
    ):
        notes.append(f"{round(100 * left)}% of its boxes left")
    if ship.in_play and (down := [f"#{number}" for number, boxes in enumerate(ship.shields, 1) if not boxes]):
        notes.append(f"{'shields' if len(down) > 1 else 'shield'} {listing(down)} down")
    return ", ".join(notes)


def findings(battle: Battle, seeker: Seeker) -> str:
    """For a side that knows its warhead and its target."""
    target = battle.unit(seeker.target)
    warhead = f"warhead {launcher_of(seeker).strength(seeker)}"
    if seeker.kind == "round":
        warhead += f" ({show(seeker.warhead)} at launch)"
    return f"{warhead}, {f'aimed at {target.shown}' if target else 'ballistic'}"


def odds(battle: Battle, ship: Ship, shot: Shot, brief: bool = False) -> str:
    """`brief` keeps only the direct fire and the wave."""
    target = battle.unit(shot.target) or radar.quarry(battle, ship)
    if target is None:
        return "No enemy is in sight yet."
    tried = attempts(battle, ship, shot, target)
    firings = [each.firing for each in tried if each.firing]
    rounds = [
        _round(battle, each.ship, weapon, each.charge, target, shot.range)
        for each in tried
        if each.charge and isinstance(weapon := WEAPONS[each.mount.type], AcceleratorWeapon)
    ]
    waits = waits_to_close(ship, shot, target)
    where = f"at range {shot.range}" if waits else "from here"
    obstacles = (
        f"{e.mount.name} cannot fire {where}: {e.obstacle.rstrip('.')}." for e in tried if e.obstacle
    )
    # An order with no conditions fires what can fire now; otherwise all of it may.
    now = [firing.weapon for firing in firings] if shot.range is None and shot.impulse is None else []
    wave = _wave(battle, ship, now or [WEAPONS[ship.mounts[place].type] for place in shot.mounts], shot.mode)
    direct = _direct(battle, firings, waits)
    lines = [direct, wave] if brief else [*dict.fromkeys(rounds), direct, next(obstacles, ""), wave]
    return "\n".join(filter(None, lines))


def _round(
    battle: Battle, ship: Ship, weapon: AcceleratorWeapon, charge: Charge, target: Unit, within: int | None
) -> str:
    strength = warhead_of(charge.energy, ship.crew)
    ecm = aiming.seeker_ecm(battle, target, ship)
    chance = accelerator.hit_chance(
        accelerator.shift(weapon.model, target.size_class, ecm, aiming.eccm_of(battle, ship))
    )
    distance = ship.at.range_to(target.at) if within is None else min(within, ship.at.range_to(target.at))
    head = f"{weapon.name}: warhead **{show(strength)}** from {show(charge.energy)} energy"
    if distance > (reach := accelerator.max_range(strength)):
        return f"{head}, spent after {counted(reach, 'hex', 'hexes')}; the range is {distance} (FRJD1.34)."
    return (
        f"{head}, {accelerator.impact(strength, distance)} after {counted(distance, 'hex', 'hexes')}; "
        f"{percent(chance)} to hit (FRJD1.314, FRJD1.33)."
    )


def _direct(battle: Battle, firings: list[aiming.Firing], waits: bool) -> str:
    direct = [firing for firing in firings if isinstance(firing.weapon, DirectWeapon)]
    if not direct:
        return ""
    ship, target, aim = direct[0].ship, direct[0].target, direct[0].aim
    mean = sum(firing.mean for firing in direct)
    result = f"{counted(len(direct), 'weapon')} would do **{mean:.1f}** damage on average"
    if waits:
        return f"At range {aim.range} (EW shift {aim.shift}), {result}, if all bear."
    shielded = battle.ship(target.id)
    shield = f" on shield #{damage.facing_shield(shielded, ship, battle.impulse)}" if shielded else ""
    if any(
        isinstance(f.weapon, DirectWeapon) and f.weapon.step(f.charge) != FireStep.ORDINARY for f in direct
    ):
        shield = ", over several shields" if shielded else ""
    return f"From here (range {aim.range}, EW shift {aim.shift}), {result}{shield}."


def _wave(battle: Battle, ship: Ship, fired: list[Weapon], mode: str | None) -> str:
    hole = battle.terrain.black_hole
    if not hole or not battle.terrain.unstable:
        return ""
    inside = ship.model_copy(update={"at": hole})
    weapons = sum(aiming.raises_wave(battle, inside, weapon, mode) for weapon in fired)
    if not weapons:
        return "It raises no gravity wave."
    strength = initial_strength(weapons, basic=battle.options.wave)
    ranges = sorted((friend.at.range_to(hole), friend.shown) for friend in battle.active(ship.side))
    arrivals = listing(
        (
            f"{name} after {away} impulses, at strength {strength_at(strength, away, battle.options.decay)}"
            for away, name in ranges
        ),
        most=3,
    )
    where = "It" if ship.at.range_to(hole) <= WAVE_ZONE else f"From within {WAVE_ZONE} of the black hole it"
    return f"{where} raises a **{strength}**-point gravity wave, which would reach {arrivals} (SG\\_.45)."
