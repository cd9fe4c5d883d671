"""Full Thrust: movement and the spinal mounts."""

from bot.engine.numbers import read_distance, show
from bot.engine.plane import Point
from bot.engine.refusals import Illegal
from bot.engine.text import counted, fold
from bot.games.fullthrust.model import movement, vector
from bot.games.fullthrust.model.attacks import Attack
from bot.games.fullthrust.model.design import Mount
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules.notation import read_mount
from bot.games.fullthrust.rules.registry import SPINAL
from bot.games.fullthrust.rules.weapons import bobbler, c_plus, ion_pulse, mad, ordnance, sdc, wave_gun
from bot.games.fullthrust.rules.weapons.weapon import BeamWeapon, Weapon
from bot.games.tracker.gunnery.fullthrust import ARMOUR

SPINAL_NAMES = [weapon.name for weapon in SPINAL.values()]


def _displacement(end: Point) -> str:
    across, up = (round(length, 2) + 0.0 for length in end)
    return (
        f"Displacement: x **{across:+.2f}**, y **{up:+.2f}** mu, where +x is course 3 and +y is course 12; "
        f"{Point(0, 0).range_to(end):.2f} mu in a straight line."
    )


def _vector_move(course: int, speed: int, typed: str, thrust: int | None, facing: int) -> str:
    order, drift = vector.read_vector(typed), course % 12 * movement.POINT
    allowed = ""
    if thrust is not None:
        advanced = any(step.toward for step in order.burns)
        second, first = (vector.VectorDrive(thrust, advanced, edition=each) for each in ("fb2", "fb1"))
        if not first.allows(order):
            second.check(order)
        if first.allows(order) != second.allows(order):
            allowed = (
                f" With thrust {thrust} it is legal only under {'FB1' if first.allows(order) else 'FB2'}."
            )
    plot = vector.plot_vector(Point(0, 0), facing, speed, drift, order)
    return (
        f"**Velocity {plot.velocity}** on a course of {plot.track:.1f}°, facing {plot.course}, after `{order}`, "
        f"which uses {order.thrust} thrust.{allowed}\n"
        f"{_displacement(plot.end)}\n"
        f"It drifts {speed} mu on course {course}, then takes each step in turn (Vector movement: the line from "
        "start to end is the new vector)."
    )


def move(course: int, speed: int, typed: str, thrust: int | None, facing: int | None = None) -> str:
    if vector.is_vector_order(typed) or facing not in (None, course):
        return _vector_move(course, speed, typed, thrust, facing or course)
    order = movement.read_helm(typed, speed)
    if thrust is not None:
        movement.Drive(thrust).check(order)
    plot = movement.plot(Point(0, 0), course, speed, order)
    start, middle, end = plot.path
    legs = [
        f"{a.range_to(b):.0f} mu on course {movement.turned(0, round(a.bearing_to(b) / movement.POINT))}"
        for a, b in ((start, middle), (middle, end))
        if a.range_to(b)
    ]
    headline = (
        f"**Course {plot.course}, speed {plot.velocity}** after `{order}`, which uses {order.thrust} thrust."
    )
    if not legs:
        return f"{headline}\nThe ship does not move."
    return (
        f"{headline}\n{_displacement(end)}\n"
        f"It moves {', then '.join(legs)} (Movement: half the turn, half the way, twice)."
    )


def bobbler_range(bobbler_class: int, mass: int) -> str:
    per_class = bobbler.reach(1, 1)
    return (
        f"**{bobbler.reach(bobbler_class, mass)}** mu: {per_class} x class {bobbler_class} / MASS {mass}, "
        "rounded down (Bobbler, ruling)."
    )


def spinal(
    typed: str,
    rating: int | None,
    typed_range: str | None,
    mass: int | None,
    ftl: int | None,
    options: str | None,
) -> str:
    mount = read_mount(fold(typed).removeprefix("classed "), SPINAL.values(), "spinal mount")
    weapon = SPINAL[mount.kind]
    if rating is not None:
        if not weapon.classes:
            raise Illegal(f"The {weapon.name} has no classes. Leave `class` out.")
        mount = read_mount(f"{weapon.id} class {rating} {' '.join(mount.traits)}")
    chosen = STANDARD.changed(options) if options else STANDARD
    name = f"class {mount.rating} {weapon.name}" if mount.rating else weapon.name
    if typed_range is None:
        lines = [_price(weapon, mount, name, chosen), *_notes(weapon, mount, mass, ftl, chosen)]
        return "\n".join(lines)
    distance = read_distance(typed_range, "a range")
    if isinstance(weapon, bobbler.Bobbler) and mass is None:
        raise Illegal("A Bobbler's range depends on its target. Give the target's `mass` too.")
    attack = Attack(System(**mount.model_dump()), float(distance), 0, mass or 1, chosen)
    lines = [
        _damage(weapon, attack, f"{name} at {show(distance)} mu"),
        *_notes(weapon, mount, mass, ftl, chosen),
    ]
    return "\n".join(lines)


def _price(weapon: Weapon, mount: Mount, name: str, options: Options) -> str:
    cost = weapon.cost(mount.model_copy(update={"rounds": 0}), options=options)
    text = f"**{cost.mass}** MASS, **{cost.points}** points: the {name}."
    if isinstance(weapon, mad.MadGenerator):
        return f"{text} Each charge is {mad.POINTS_A_CHARGE} points more, and no MASS."
    if isinstance(weapon, c_plus.CPlusCannon):
        pair = c_plus.CPlusMagazine().cost(Mount(kind=weapon.companion, rounds=2))
        return f"{text} Every two rounds are {pair.mass} MASS and {pair.points} points more."
    if isinstance(weapon, sdc.Sdc):
        return f"{text} It needs an FTL drive of MASS {sdc.least_ftl(mount.rating)} or more."
    if isinstance(weapon, ion_pulse.IonPulse):
        return f"{text} It needs a ship of MASS {ion_pulse.CAPITAL_MASS} or more (house rule)."
    return text


def _damage(weapon: Weapon, attack: Attack, shot: str) -> str:
    if isinstance(weapon, ordnance.Travelling) and attack.range < ordnance.FIRST_PLACED:
        return f"**No damage** from the {shot}: its template starts {ordnance.FIRST_PLACED} mu out."
    if not weapon.dice(attack):
        reach = weapon.reach(attack.system, attack.target_mass)
        limit = "fades out at" if attack.range == reach else "reaches"
        return f"**Out of range**: the {shot} does nothing. It {limit} {reach:g} mu."
    if weapon.harmless:
        return f"**{weapon.dice_text(attack).capitalize()}**: the {shot}. It does no damage."
    dice = f"{weapon.dice(attack)}D6"
    if isinstance(weapon, BeamWeapon):
        scores = ", ".join(map(str, weapon.table(attack.system)[0]))
        how = f" as beam dice, whose faces score {scores}, with each 6 rolled again"
    else:
        how = weapon.dice_text(attack).removeprefix(dice)
    screens = "screens reduce it" if weapon.screened else "screens do not help"
    return (
        f"**{dice}**{how}: the {shot}.\n"
        f"{weapon.expected(attack):.1f} damage on average. {ARMOUR[weapon.penetration]}; {screens}."
    )


def _notes(weapon: Weapon, mount: Mount, mass: int | None, ftl: int | None, options: Options) -> list[str]:
    """What follows from the target's MASS or the ship's FTL drive."""
    if mass and isinstance(weapon, bobbler.Bobbler):
        return [f"Range {bobbler_range(mount.rating, mass)}"]
    if ftl and isinstance(weapon, c_plus.CPlusCannon):
        return [f"Beyond {c_plus.MU_PER_FTL_MASS * ftl} mu the shot must be a pinpoint one."]
    if ftl and isinstance(weapon, wave_gun.WaveGun):
        gun = int(weapon.cost(mount, options=options).mass)
        turns, charges, beams, bonus = (wave_gun.charging(option, gun, ftl) for option in (1, 2, 3, 4))
        return [
            f"Charging with an FTL drive of MASS {ftl}, by `wave-charging` option (rounded, as ruled):",
            f"1. {counted(turns.full, 'turn')} between shots",
            f"2. a D6 a turn, up to {charges.full}",
            f"3. {counted(beams.beam_dice, 'beam die', 'beam dice')} a turn, up to {beams.full}",
            f"4. D6{bonus.bonus:+} a turn, up to {bonus.full}",
        ]
    return []
