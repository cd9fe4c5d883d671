"""Star Fleet Battles: Accelerators, shock, asteroid armour, gravity waves and hexes."""

import math
import re
from fractions import Fraction

from bot.engine.dice import Dice, EnteredDice
from bot.engine.numbers import percent, read_amount, show
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, fold, listing, quote
from bot.games.starfleet.model import hexes as hex_map
from bot.games.starfleet.model.accelerator import MODELS, WARHEAD_PER_ENERGY, Crew, Model, warhead_of
from bot.games.starfleet.model.scenario import BASIC_WAVE
from bot.games.starfleet.rules import accelerator as rules
from bot.games.starfleet.rules.terrain import black_hole
from bot.games.starfleet.rules.wanderers import internals_scored
from bot.games.tracker.sheets.game import scored
from bot.games.tracker.weapons.accelerators import mount_named


def _model(typed: str) -> Model:
    if mount := mount_named(re.sub(r"(heavy|medium|light)$", r"\1 accelerator", fold(typed))):
        return MODELS[mount.split()[0]]
    raise Unreadable(f"{quote(typed)} is not an Accelerator. Choose {listing(MODELS, 'or')}.")


def _energy(typed: str, model: Model, *, overheated: bool = False) -> Fraction:
    energy = read_amount(typed, "energy")
    if overheated and energy > model.capacity:
        raise Illegal(
            f"An overheated {model.name} cannot be overloaded too, so its warhead takes at most "
            f"{model.capacity} energy (FRJD1.623). Leave out the cost of overheating."
        )
    if energy > model.capacity + model.most_overload:
        raise Illegal(
            f"An {model.name} fires at most {model.capacity + model.most_overload} energy, not {show(energy)}: "
            f"{model.capacity} held (FRJD1.21) and {model.most_overload} of overload (FRJD1.51)."
        )
    return energy


def to_hit_working(model: Model, size_class: int, ecm: int, eccm: int) -> str:
    shift = rules.shift(model, size_class, ecm, eccm)
    text = f"one die + EW shift {shift}, and 1-{rules.HIGHEST_HIT} hits (FRJD1.33)."
    if natural := rules.natural_ecm(model, size_class):
        text += f" Size class {size_class} gains {natural} ECM (FRJD1.333)."
    if natural or ecm:
        text += f" The shift is the square root of {max(0, natural + ecm - eccm)} net ECM, rounded down."
    return text


def accelerator(
    weapon: str,
    typed_energy: str,
    crew: Crew,
    hexes: int,
    target_size: int | None,
    ecm: int,
    eccm: int,
) -> str:
    model = _model(weapon)
    energy, rate = _energy(typed_energy, model), WARHEAD_PER_ENERGY[crew]
    initial = warhead_of(energy, crew)
    if initial < 1:
        raise Illegal(f"An {model.name} needs at least 1/{rate} energy to launch with that crew (FRJD1.213).")
    damage, reach = rules.impact(initial, hexes), rules.max_range(initial)
    overload = energy - model.capacity
    rule = "FRJD1.52" if overload > 0 else "FRJD1.314" if crew == "normal" else "FRJD1.16"
    working = f"{rate} x {show(energy)} energy"
    if hexes > reach:
        working = (
            f"a warhead of {show(initial)} is spent before it has flown {counted(hexes, 'hex', 'hexes')}"
        )
        rule = "FRJD1.34"
    else:
        working += f", less {hexes} for hexes flown" if hexes else ""
        working += f" = {show(initial - hexes)}, rounded half up" if initial.denominator > 1 else ""
    size = target_size or 4
    chance = rules.hit_chance(rules.shift(model, size, ecm, eccm))
    lines = [
        f"**{damage}** damage: {working} ({rule}).",
        f"Range **{reach}**: the warhead less 1, in hexes (FRJD1.34)."
        + (
            f" It loses tracking beyond {rules.TRACKING_RANGE} (FRJD1.341)."
            if reach > rules.TRACKING_RANGE
            else ""
        ),
        f"**{percent(chance)}** to hit size class {target_size or '1 to 4'}: {to_hit_working(model, size, ecm, eccm)}",
    ]
    if overload > 0:
        lines.append(f"{show(overload)} of that energy is an overload, from reserve warp power (FRJD1.51).")
    return "\n".join(lines)


def shock(
    weapon: str, typed_energy: str, size_class: int, overheated: bool, entered: str | None, dice: Dice
) -> str:
    model = _model(weapon)
    rules.check_orion_mount(model, size_class)
    energy = _energy(typed_energy, model, overheated=overheated)
    if not energy:
        raise Illegal("An Accelerator with no energy cannot fire (FRJD1.213). Give the warhead's energy.")
    if not rules.suffers_shock(size_class):
        return "**0** shock points: Orion bases and dreadnoughts suffer no shock (FRJD1.741, FRJD1.742)."
    if entered is None:
        die = dice.d6("the shock roll")
    else:
        die = (by_hand := EnteredDice.read(entered)).d6("the shock roll")
        by_hand.check_spent()
    points = [rules.shock_points(model, energy, size_class, overheated, face) for face in range(1, 7)]
    rounded = f", rounded up to {math.ceil(energy)}," if energy.denominator > 1 else ""
    heat = f" + {rules.OVERHEAT_SHOCK[model.size]} for overheating" if overheated else ""
    rule = {"MNA": "FRJD1.731", "LNA": "FRJD1.732"}[model.size] if overheated else "FRJD1.73"
    return (
        f"{scored(points[die - 1], 'shock points')}: {show(energy)} energy{rounded} - "
        f"{rules.FREE_ENERGY} + die {die}{' (entered by hand)' if entered else ''}{heat}, and at least "
        f"{rules.least_shock(model, size_class, overheated)} ({rule}).\n"
        f"For a die of 1 to 6: {', '.join(map(str, points))}."
    )


def armour(damage: int) -> str:
    internals = internals_scored(damage)
    return (
        f"{scored(internals, 'internals')} scored: asteroid armour ignores {damage - internals} of a volley "
        f"of {damage}. It stops half of each volley, and an odd point still counts (RJD1.1B2)."
    )


def wave(weapons: int, objects: int, radius: int, decay: bool) -> str:
    initial = black_hole.initial_strength(weapons, objects)
    if not initial:
        return "**0** points: with no weapon fired and nothing falling in, there is no wave (SG\\_.45)."
    causes = []
    if weapons:
        further = f" + {black_hole.FURTHER_WEAPON} x {weapons - 1} more" if weapons > 1 else ""
        causes.append(f"{BASIC_WAVE} for the first weapon{further} (SG\\_.452, SG\\_.453)")
    if objects:
        causes.append(f"{BASIC_WAVE} x {counted(objects, 'object')} falling in (SG\\_.451)")
    raised = ", plus ".join(causes) + (", as one wave (SG\\_.455)" if len(causes) > 1 else "")
    if not radius:
        return f"**{initial}** points: {raised}."
    share = black_hole.strength_at(100, radius, decay)
    fading = f"{share}% of {initial}, rounded half up (P9.42, house rule)" if decay else "it does not decay"
    return (
        f"**{black_hole.strength_at(initial, radius, decay)}** points at range {radius}: {fading}.\n"
        f"It starts at {initial}: {raised}."
    )


def hex_range(typed_firer: str, typed_target: str, typed_facing: str | None) -> str:
    firer, target = hex_map.read_hex(typed_firer), hex_map.read_hex(typed_target)
    distance = firer.range_to(target)
    text = f"**{distance}** {'hex' if distance == 1 else 'hexes'} from {firer} to {target}."
    if typed_facing is None:
        return text
    facing = hex_map.read_facing(typed_facing)
    if not distance:
        return (
            f"{text}\nIn one hex, the shield depends on where they came from: give their hexes just before."
        )
    crossed, hit = hex_map.shields_facing(target, facing, firer), hex_map.shields_hit(target, facing, firer)
    shields = " or ".join(f"**#{shield}**" for shield in hit)
    text += f"\nShield {shields} of a target that faces {hex_map.FACINGS[facing]} (D3.402)."
    if len(crossed) > 1:
        tie = "Stepping the target one hex ahead " + (
            "settles it" if len(hit) == 1 else "leaves it so: the stronger"
        )
        text += f" The line runs between #{crossed[0]} and #{crossed[1]}. {tie} (D3.41, ruling)."
    return text
