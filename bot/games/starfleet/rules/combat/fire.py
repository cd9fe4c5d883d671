"""What each ship fires on an impulse, and the result. All is declared before damage is scored (6B6, 6D)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from bot.engine.battles.state import SHIP
from bot.engine.orders.forecast import by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Bolt, Fired, Launched, Salvo, Shock, Spoilt
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.orders import Shot
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.accelerator import shock_points, suffers_shock
from bot.games.starfleet.rules.combat import aiming, spread
from bot.games.starfleet.rules.combat.at_will import unordered_fire
from bot.games.starfleet.rules.combat.damage import resolve, score_internals
from bot.games.starfleet.rules.combat.radar import Chart, Radar
from bot.games.starfleet.rules.equipment.system import check_free, having
from bot.games.starfleet.rules.kind import Volley, expose, kind_of, void_weasel
from bot.games.starfleet.rules.movement.manoeuvres import roll_for_breakdown
from bot.games.starfleet.rules.ships.systems import crippled, intact, lose_weapon
from bot.games.starfleet.rules.weapons.accelerators import AcceleratorWeapon
from bot.games.starfleet.rules.weapons.plasma import SHOTGUN, SHOTGUN_TORPEDOES, warhead_after
from bot.games.starfleet.rules.weapons.ppds import pulse_charge
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import Charge, DirectWeapon, FireStep, Launcher


def fire_step(play: Play, ships: list[Ship], radar: Radar) -> int:
    """Returns the number of weapons that disturb the black hole."""
    battle, chart = play.battle, Chart(play.battle)
    declared = [
        (firing, declare(play, firing, chart.caught_by(firing.target, ship.side)))
        for ship in ships
        for firing in firings(play, ship, radar, chart)
    ]
    if not declared:
        land(play, FireStep.ORDINARY, _other_fire(play, radar))
        return 0
    salvoes: dict[tuple[FireStep, int, int, str], list[aiming.Firing]] = defaultdict(list)
    launches: dict[int, list[Seeker]] = defaultdict(list)
    for firing, seeker in declared:
        expose(play, firing.ship)
        void_weasel(play, firing.ship)
        if seeker:
            launches[firing.ship.id].append(seeker)
        else:
            assert isinstance(firing.weapon, DirectWeapon)
            step = firing.weapon.step(firing.charge)
            alone = firing.mount.name if step == FireStep.PULSES else ""  # each pulse is a volley
            salvoes[step, firing.ship.id, firing.target.id, alone].append(firing)
    for ship in (ship for ship in ships if ship.id in launches):
        play.announce(ship, "launch", Launched(ship, launches[ship.id]))
    waves = sum(aiming.raises_wave(battle, f.ship, f.weapon, f.charge.mode) for f, _ in declared)
    volleys: dict[FireStep, list[Volley]] = defaultdict(list)
    volleys[FireStep.ORDINARY] = _other_fire(play, radar)
    for (step, firer, _, _), salvo in salvoes.items():
        with by_chance():
            for volley in shoot(play, salvo):
                volleys[FireStep.ORDINARY if volley.ship.id == firer else step].append(volley)  # feedback
    for step in sorted(volleys):
        land(play, step, volleys[step])
    for firing, _ in declared:
        _shock(play, firing)
        if firing.weapon.wrecks_itself(firing.charge.mode):
            burn_out(play, firing.ship, firing.mount)
    return waves


def _other_fire(play: Play, radar: Radar) -> list[Volley]:
    return [volley for system in having("fire") for volley in system.fire(play, radar)]


def land(play: Play, step: FireStep, volleys: list[Volley]) -> None:
    volleys = [volley for volley in volleys if volley.points]
    if step == FireStep.ORDINARY:
        resolve(play, volleys)
    elif step == FireStep.PULSES:
        for volley in volleys:
            spread.pulse(play, volley)
    else:
        for first in {volley.ship.id: volley for volley in volleys}.values():
            points = sum(volley.points for volley in volleys if volley.ship is first.ship)
            spread.find_weakest(play, first.ship, points, first.source)


def burn_out(play: Play, ship: Ship, mount: Mount) -> None:
    """A suicide overload takes its own mount, and does one internal besides (E7.421)."""
    if ship.status == "active":
        was_crippled = crippled(ship)
        if intact(mount):
            lose_weapon(ship, mount, play.battle.clock)
        score_internals(play, ship, 1, "suicide overload", was_crippled)


def declare(play: Play, firing: aiming.Firing, beside: Sequence[Ship] = ()) -> Seeker | None:
    """Spend the weapon, and put any seeker on the map."""
    battle, ship, mount, weapon = play.battle, firing.ship, firing.mount, firing.weapon
    WEAPONS[mount.type].spend(ship, mount, firing.charge)
    WEAPONS[mount.type].fired(mount, firing.charge, firing.target, battle.clock)
    wave = aiming.raises_wave(battle, ship, weapon, firing.charge.mode)
    play.note(Fired(ship, mount, firing.target, wave, battle.impulse, firing.mean, beside))
    if not isinstance(weapon, Launcher):
        return None
    seeker = Seeker(
        id=battle.new_id(),
        side=ship.side,
        at=ship.at,
        facing=firing.facing,
        entered_by=firing.target.sees(ship).direction_to(firing.target.at),
        moved_at=battle.clock,
        launcher=weapon.name,
        launched_at=battle.clock,
        target=firing.target.id,
        guide=ship.id,
        **weapon.counter(ship, mount, firing.charge),
    )
    seeker.name += f" #{seeker.id}"
    battle.units[seeker.id] = seeker
    return seeker


def shoot(play: Play, salvo: list[aiming.Firing]) -> list[Volley]:
    ship, target, aim = salvo[0].ship, salvo[0].target, salvo[0].aim
    shots = [
        (f, f.weapon) for f in salvo if isinstance(f.weapon, DirectWeapon) for _ in range(f.charge.shots)
    ]
    count = sum(weapon.dice(firing.charge) for firing, weapon in shots)
    faces = iter(play.dice.roll(count, f"{ship.name} fires at {target.name}") if count else ())
    bolts, feedback = [], 0
    for firing, weapon in shots:
        die = sum(islice(faces, weapon.dice(firing.charge)))
        if damage := weapon.damage(firing.charge, firing.aim, die):
            weapon.hit(firing.mount)
        if damage and weapon.family == "anti-drone" and target.kind != "drone":
            damage = play.dice.d6("anti-drone damage")  # FRJD1.372
        feedback += weapon.feedback(firing.charge, firing.aim) if damage else 0
        damage = firing.aim.landed(damage, play.dice)
        mode = weapon.fired_mode(firing.charge)
        bolts.append(
            Bolt(
                firing.mount.name,
                weapon.label,
                die,
                firing.aim.shift,
                damage,
                mode,
                weapon.dice(firing.charge),
            )
        )
    total = sum(bolt.damage for bolt in bolts)
    play.note(fact := Salvo(ship, target, aim.range, aim.effective, bolts, total))
    if target.kind == SHIP:  # nobody stops for fire at a seeker
        play.alarm_enemies(ship.side, "fire", fact)
    return kind_of(target).fired_on(play, target, total, ship, feedback)


def _shock(play: Play, firing: aiming.Firing) -> None:
    """FRJD1.73."""
    ship, weapon, rating = firing.ship, firing.weapon, firing.ship.design.shock_rating
    if not isinstance(weapon, AcceleratorWeapon) or ship.design.empire != "orion" or ship.is_base:
        return
    if rating is None or not suffers_shock(ship.size_class) or ship.status != "active":
        return
    with by_chance():
        die = play.dice.d6(f"shock on {ship.name}")
        overheated = firing.charge.mode == "overheat"
        points = shock_points(weapon.model, firing.charge.energy, ship.size_class, overheated, die)
        ship.stores.shock += points
        play.note(Shock(ship, die, points))
        if ship.stores.shock > rating:
            roll_for_breakdown(play, ship, "shock", bonus=0)


def firings(play: Play, ship: Ship, radar: Radar, chart: Chart) -> Iterator[aiming.Firing]:
    """Its orders, its defence, then at will. Spend each before asking for the next: they share power."""
    battle = play.battle
    for mount in ship.mounts:
        if mount.pulses and (pulse := next_pulse(battle, ship, mount)):
            yield pulse
    unordered = unordered_fire(battle, ship, radar, chart)
    for firing in chain(_ordered(play, ship, chart), unordered) if ship.plan.shots else unordered:
        yield firing
        if firing.charge.mode == SHOTGUN:
            yield from _rest_of_shotgun(battle, firing)


def next_pulse(battle: Battle, ship: Ship, mount: Mount) -> aiming.Firing | None:
    """A pulse that cannot reach its target is lost, and the next has to find it afresh (E11.32)."""
    pulses = mount.pulses
    assert pulses
    pulses.left -= 1
    target, mount.pulses = battle.unit(pulses.target), pulses if pulses.left else None
    if target is None or target.side == ship.side:
        mount.pulses = None
    elif battle.clock > ship.silent_until and aiming.tracks(ship, target):
        with suppress(Illegal):
            check_free(battle, ship, "guide", target)
            return aiming.take_aim(battle, ship, mount, target, pulse_charge(pulses))
    pulses.locked = False
    return None


def _rest_of_shotgun(battle: Battle, first: aiming.Firing) -> Iterator[aiming.Firing]:
    """Each at another enemy that it can reach: the larger first, then the nearer. Spares are lost (FP7.0)."""
    ship, spares = first.ship, SHOTGUN_TORPEDOES[first.mount.type] - 1
    spared = battle.at_peace(ship.side)
    others = (u for u in battle.on_map() if u.in_sight and u.side not in spared and u.id != first.target.id)
    near = [unit for unit in others if warhead_after(first.weapon.name, ship.at.range_to(unit.at))]
    for unit in sorted(near, key=lambda unit: (max(4, unit.size_class), ship.at.range_to(unit.at))):
        try:
            firing = aiming.take_aim(battle, ship, first.mount, unit, Charge(mode=SHOTGUN), first.facing)
        except Illegal:
            continue
        yield firing
        if not (spares := spares - 1):
            return


def _ordered(play: Play, ship: Ship, chart: Chart) -> Iterator[aiming.Firing]:
    battle = play.battle
    spoilt: list[str] = []
    lapsed: list[str] = []
    for shot in ship.plan.shots:
        target = chart.quarry(ship) if shot.target is None else battle.unit(shot.target)
        if target is None or target.side == ship.side:
            if shot.target is not None and shot.mounts:
                shot.mounts = []
                lapsed.append("Its target is gone.")
            continue
        near = shot.range is None or ship.at.range_to(target.at) <= shot.range
        due = battle.impulse >= (shot.impulse or 0) and near
        for place in list(shot.mounts):
            mount = ship.mounts[place]
            try:
                aiming.check_possible(battle, ship, mount, shot.mode)
                if ship.hidden:  # a stop that waited for the range would show where it is
                    aiming.load(ship, mount, shot.mode, shot.reserve)
                if due:
                    yield from _carry_out(battle, ship, shot, place, target, lapsed)
            except Illegal as why:
                shot.mounts.remove(place)
                spoilt.append(str(why))
    ship.plan.shots = [shot for shot in ship.plan.shots if shot.mounts]
    if spoilt:
        play.spoil(ship, "fire", *spoilt)
    if lapsed:
        play.note(Spoilt(ship, "fire", lapsed))


def _carry_out(
    battle: Battle, ship: Ship, shot: Shot, place: int, target: Unit, lapsed: list[str]
) -> Iterator[aiming.Firing]:
    """A shot that may yet come waits. If the turn ends first, `lapsed` gets the reason."""
    mount, last = ship.mounts[place], battle.impulse == IMPULSES
    if not aiming.ready(ship, mount, battle.clock) or not aiming.bears(ship, mount, target):
        return
    charge = aiming.load(ship, mount, shot.mode, shot.reserve)
    try:
        firing = aiming.take_aim(battle, ship, mount, target, charge, shot.facing)
    except Illegal as why:
        lapsed += [f"{mount.name}: {str(why).rstrip('.')}."] if last else []
        return
    yield firing
    for other in ship.plan.shots:  # its other orders were alternatives, unless it has another shot in it
        if place in other.mounts and (other is shot or not _can_follow(battle, ship, mount, other)):
            other.mounts.remove(place)


def _can_follow(battle: Battle, ship: Ship, mount: Mount, shot: Shot) -> bool:
    with suppress(Illegal):
        aiming.check_possible(battle, ship, mount, shot.mode)
        aiming.load(ship, mount, shot.mode, shot.reserve)
        return True
    return False
