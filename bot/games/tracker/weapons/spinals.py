"""Full Thrust's other spinal weapons in the tracker, under their standard rules."""

import math
import re

from bot.engine.actions import Arm, Fire
from bot.engine.dice import Dice, faces_text
from bot.engine.events import Log, notable
from bot.engine.numbers import show
from bot.engine.refusals import Ambiguous, Illegal, Refusal
from bot.engine.text import counted, escape, fold, listing
from bot.games.fullthrust.model.attacks import Attack
from bot.games.fullthrust.model.options import STANDARD
from bot.games.fullthrust.rules import notation
from bot.games.fullthrust.rules.registry import SPINAL
from bot.games.fullthrust.rules.systems.kind import Kind
from bot.games.fullthrust.rules.weapons import c_plus
from bot.games.fullthrust.rules.weapons.ordnance import FIRST_PLACED, STRIDE, Travelling
from bot.games.fullthrust.rules.weapons.weapon import Charged, band
from bot.games.tracker.gunnery import fullthrust
from bot.games.tracker.gunnery.volley import ALWAYS_TAKEN, Sight
from bot.games.tracker.model.state import Hit, Ship, Spinal, Sweep
from bot.games.tracker.weapons.power import check_free_to_fire

WEAPONS = [weapon for weapon in SPINAL.values() if weapon.id not in ("bobbler", "mad")]
MOST_MOUNTS = 24


def kind_named(typed: str) -> Kind | None:
    """Any spinal mount, with the Bobbler and the M.A.D. Generator."""
    try:
        return notation.read_kind(typed, SPINAL.values())[0]
    except Refusal:
        return None


def is_named(typed: str) -> bool:
    return kind_named(typed) in WEAPONS


def mounted(ship: Ship, typed: str) -> Spinal:
    """`wave gun 4`; the class may be left out once the ship has one, and `#2` names a second like it."""
    words, number = re.findall(r"^(.*?) ?(?:#([1-9]))?$", fold(typed))[0]
    wanted = notation.read_details(*notation.read_kind(words, WEAPONS, "weapon"))
    fitted = [gun for gun in ship.spinals if notation.matches(gun, wanted) and gun.slot == int(number or 1)]
    if len(fitted) > 1:
        raise Ambiguous(f"{ship.shown} has {listing(map(name, fitted))}. Give the class.")
    ship.check_fitted(escape(fold(typed)), fitted=bool(fitted))
    if not fitted:
        if len(ship.spinals) >= MOST_MOUNTS:
            raise Refusal(f"A ship holds at most {MOST_MOUNTS} spinal weapons. `/tracker clear` one first.")
        ship.spinals.append(Spinal(slot=int(number or 1), **notation.read_mount(words).model_dump()))
    return fitted[0] if fitted else ship.spinals[-1]


def name(gun: Spinal) -> str:
    return notation.title(gun) + (f" #{gun.slot}" if gun.slot > 1 else "")


def _extent(age: int) -> dict[str, int]:
    return {"near": STRIDE * age or FIRST_PLACED, "far": STRIDE * (age + 1), "width": 2 * age + 2}


def _sweep(weapon: Travelling, gun: Spinal, age: int) -> str:
    extent = _extent(age)
    dice = weapon.dice_text(Attack(gun, extent["far"]))
    return "{} in a template {width} mu wide, from {near} to {far} mu out".format(dice, **extent)


def describe(gun: Spinal) -> str:
    weapon = SPINAL[gun.kind]
    notes = ["knocked out" if gun.out else "halved" if gun.halved else "", "fired" if gun.fired else ""]
    if isinstance(weapon, Charged):
        notes.append(f"charge {gun.charge} of {weapon.full_charge(gun, 0, STANDARD)}")
    elif gun.charge:
        notes.append("powered up" if weapon.arming else "armed")
    if isinstance(weapon, Travelling):
        notes += [_sweep(weapon, gun, age) for age in gun.flights]
    if gun.wait:
        notes.append(f"no FTL jump for {counted(gun.wait, 'turn')}")
    return f"{name(gun)}: {', '.join(filter(None, notes)) or 'idle'}"


def _check_works(ship: Ship, gun: Spinal) -> None:
    if gun.out:
        raise Illegal(
            f"{ship.shown}'s {name(gun)} is knocked out. `/tracker weapon damaged:False` repairs it."
        )


def arm(ship: Ship, action: Arm, dice: Dice, log: Log) -> None:
    gun = mounted(ship, action.weapon)
    weapon, whose = SPINAL[gun.kind], f"{ship.shown}'s {name(gun)}"
    if action.energy is not None:
        raise Illegal(f"The {weapon.name} is not armed with energy. Leave `energy` out.")
    _check_works(ship, gun)
    if not weapon.arming and not weapon.stance:
        log.answer(f"**Ready**: {whose} needs no arming. `/fire` it ({weapon.name}).")
        return
    if gun.armed or gun.fired:
        raise Illegal(f"{whose} has had its turn. Arm it again after `/turn next` ({weapon.name}).")
    gun.armed = True
    if isinstance(weapon, Charged):
        log.answer(_charge(weapon, gun, whose, dice))
    elif weapon.arming:
        gun.charge, gun.used = 1, True
        log.add(notable(f"{ship.shown} powers up its FTL drive."))
        log.answer(
            f"**Powering up**: {whose} may fire next turn. No manoeuvres or fire in this one ({weapon.name})."
        )
    else:
        gun.charge = 1
        log.answer(f"**Armed**: {whose} fires in this turn, with all other power off ({weapon.name}).")


def _charge(weapon: Charged, gun: Spinal, whose: str, dice: Dice) -> str:
    full = weapon.full_charge(gun, 0, STANDARD)
    if gun.charge >= full:
        raise Illegal(f"{whose} is already full, at {gun.charge}. `/fire` it ({weapon.name}).")
    faces = weapon.add_charge(gun, 0, STANDARD, dice)
    if not gun.used:
        outlook = "Each stored point is one die, and may be fired at once"
    else:
        outlook = "It may fire from the next turn" if gun.charge >= full else "Charge again next turn"
    return f"**{gun.charge}** of {full} in {whose}: dice {faces_text(faces)}. {outlook} ({weapon.name})."


def _loose(ship: Ship, gun: Spinal) -> None:
    """Fire it, if it may be fired."""
    weapon, whose = SPINAL[gun.kind], f"{ship.shown}'s {name(gun)}"
    if gun.fired:
        raise Illegal(f"{whose} has fired in this turn. `/turn next` first.")
    _check_works(ship, gun)
    check_free_to_fire(ship, weapon)
    if isinstance(weapon, Charged) and (reason := weapon.uncharged(gun, 0, STANDARD)):
        raise Illegal(f"{whose} cannot fire: {reason} ({weapon.name}).")
    if weapon.arming == "power up" and not gun.charge:
        raise Illegal(f"{whose} cannot fire: `/arm` it in the turn before, to power up ({weapon.name}).")
    fullthrust.spend_round(ship, gun)
    gun.fired = True
    if isinstance(weapon, Travelling):
        gun.flights.append(0)
        reach = int(weapon.reach(gun))
        ship.sweeps.append(Sweep(name=weapon.round_name, reach=reach, start=ship.place, **_extent(0)))


def _is_still_firing(gun: Spinal, action: Fire) -> bool:
    """One shot of a template weapon can catch several ships, each named in a `/fire` of its own."""
    weapon = SPINAL[gun.kind]
    if action.range is None:
        return False
    in_flight = band(float(action.range), STRIDE) in gun.flights
    still = in_flight or (gun.fired and (weapon.aiming != "ship" or weapon.id == "wave beam"))
    if still and fold(action.target or "") in gun.targets:
        raise Illegal(
            f"The {name(gun)} has fired in this turn on that target. Name each other ship that it catches as `target`."
        )
    return still


def fire(ship: Ship, target: Ship | None, sight: Sight, dice: Dice, log: Log) -> Hit | None:
    action = sight.order
    gun, hit = mounted(ship, action.weapon), None
    weapon = SPINAL[gun.kind]
    taken = ["screen", "shot_down"] if getattr(weapon, "menace", None) else ["screen"]
    sight.check_only(f"a {weapon.name}", *taken, *ALWAYS_TAKEN)
    if not _is_still_firing(gun, action):
        _loose(ship, gun)
    if action.range is None and isinstance(weapon, Travelling):
        text = f"**{name(gun)} fired** by {ship.shown}: {_sweep(weapon, gun, 0)}.\n"
        text += "Roll for each ship that it touches with a `/fire` that gives `target` and `range`."
    else:
        gun.targets = [*gun.targets[-50:], fold(action.target or "")]
        text, hit = _strike(ship, gun, action, fullthrust.screen_of(target, sight), dice)
    gun.charge = 0 if gun.fired else gun.charge
    log.answer(text, public=True)
    return hit


def _strike(ship: Ship, gun: Spinal, action: Fire, screen: int | None, dice: Dice) -> tuple[str, Hit | None]:
    weapon = SPINAL[gun.kind]
    reach = weapon.reach(gun)
    if action.range is None and math.isfinite(reach):
        raise Refusal(f"Give the `range` to the target, up to {reach:g} mu.")
    attack = Attack(gun, float(action.range or 0), screen or 0)
    if not weapon.dice(attack):
        raise Illegal(
            f"The {name(gun)} does nothing at {attack.range:g} mu: its limit is {reach:g} ({weapon.name})."
        )
    if isinstance(weapon, Travelling) and attack.range < FIRST_PLACED - 1:
        raise Illegal(
            f"Its template starts {FIRST_PLACED} mu from the ship, beyond that target ({weapon.name})."
        )
    hit = fullthrust.roll(attack, action.shot_down or 0, dice)
    target = f" {'on' if weapon.harmless else 'to'} {escape(action.target)}" if action.target else ""
    where = "" if action.range is None else f" at {show(action.range)} mu"
    rolled = f"{weapon.dice_text(attack)}: {hit.dice_text or 'shot down'}"
    working, kept = (
        f"{ship.shown}'s {name(gun)}{where}, {rolled} ({weapon.name}).",
        fullthrust.kept(ship, gun.kind, hit),
    )
    if weapon.harmless:
        effect = f" Roll for each of its systems: {hit.check_at}+ knocks it out." if hit.landed else ""
        return f"**{'Hit' if hit.landed else 'Miss'}**{target}: {working}{effect}", kept
    screens = f"That is through screen {screen}" if weapon.screened else "Screens do not help"
    if weapon.screened and screen is None:
        faces = [face for rolled in hit.rolls.values() for face in rolled]
        screens = fullthrust.through_screens(attack, action.shot_down or 0, faces)
    return (
        f"**{hit.damage}** damage{target}: {working}\n{screens}. {fullthrust.armour_text(gun.kind, hit)}.",
        kept,
    )


def end_turn(ship: Ship, dice: Dice) -> None:
    for gun in ship.spinals:
        weapon = SPINAL[gun.kind]
        gun.wait = max(0, gun.wait - 1)
        if gun.fired and isinstance(weapon, c_plus.CPlusCannon):
            gun.wait = sum(c_plus.roll_jump_lock(dice))
        if not isinstance(weapon, Charged) and not gun.used:
            gun.charge = 0
        gun.used = gun.armed = gun.fired = False


def fly_on(ship: Ship) -> list[str]:
    """Move its templates, which fly on whatever becomes of the ship. The answer is what everyone can see."""
    lines = []
    flying = (sweep for sweep in ship.sweeps if sweep.far < sweep.reach)
    ship.sweeps = [sweep.model_copy(update=_extent(sweep.far // STRIDE)) for sweep in flying]
    for gun in ship.spinals:
        weapon, gun.targets = SPINAL[gun.kind], []
        if isinstance(weapon, Travelling):
            ages = [age + 1 for age in gun.flights]
            gun.flights = [age for age in ages if STRIDE * age < weapon.reach(gun)]
            for age in ages:
                now = _sweep(weapon, gun, age) if age in gun.flights else "burnt out"
                lines.append(f"{ship.shown}'s {weapon.round_name}: {now}.")
    return lines
