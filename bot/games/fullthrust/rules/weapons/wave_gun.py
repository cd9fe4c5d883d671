"""The Wave Gun, standard (class 3) and classed, with its four charging options; and the Wave Beam."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.engine.numbers import round_half_up
from bot.games.fullthrust.model.attacks import Attack, Shot
from bot.games.fullthrust.model.design import Cost, Frame, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.templates import Path, Sweep, Template
from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules import hits
from bot.games.fullthrust.rules.weapons.weapon import Aiming, Charged, Timing, band

BAND = 12
FULL_CHARGE = 6
STANDARD_CLASS = 3
PRINTED_MASS = {1: 6, 2: 8, 3: 12, 4: 18, 5: 27, 6: 41}


def gun_mass(rating: int) -> int:
    """Beyond the printed rows it grows by half (ruling)."""
    return PRINTED_MASS.get(rating) or round_half_up(gun_mass(rating - 1) * Fraction(3, 2))


def damage_dice(rating: int, distance: float) -> int:
    """Class + 1 dice, one fewer for each further 12 mu, and never fewer than 2."""
    dice = rating + 1 - band(distance, BAND)
    return dice if dice >= 2 else 0


class Charging(NamedTuple):
    """What is added in a turn, until the total is `full`."""

    full: int = FULL_CHARGE
    d6: int = 1
    beam_dice: int = 0
    bonus: int = 0


def charging(option: int, mass: int, ftl_mass: int) -> Charging:
    """The printed formulas, rounded to the nearest, with at least one turn, charge or die (ruling)."""

    def nearest(top: int, bottom: int) -> int:
        return max(1, round_half_up(Fraction(top, bottom)))

    match option:
        case 1:
            return Charging(full=nearest(24 * mass, ftl_mass), d6=0, bonus=1)
        case 2:
            return Charging(full=nearest(84 * mass, ftl_mass))
        case 3:
            return Charging(d6=0, beam_dice=nearest(3 * ftl_mass, 8 * mass))
        case 4:
            return Charging(bonus=round_half_up(Fraction(math.sqrt(9 + 72 * ftl_mass) - 42) / (4 * mass)))
    return Charging()


class WaveGun(Charged):
    id, name, aliases = "wave gun", "Wave Gun", ("wavegun",)
    classes, usual_class = range(1, 11), STANDARD_CLASS
    aiming: ClassVar[Aiming] = "line"
    penetration = "half-penetrating"
    stance = "wave"
    always_fixed = blunted = True

    def rating(self, mount: Mount) -> int:
        return mount.rating or STANDARD_CLASS

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(gun_mass(self.rating(mount)))

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        unpowered = options.wave_charging and not frame.ftl_mass
        return "needs an FTL drive under `wave-charging`" if unpowered else ""

    def timing(self, options: Options) -> Timing:
        return "announced" if options.wave_declared else "direct"

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return BAND * self.rating(mount)

    def dice(self, attack: Attack) -> int:
        return damage_dice(self.rating(attack.system), attack.range)

    def full_charge(self, system: System, ftl_mass: int, options: Options) -> int:
        return charging(options.wave_charging, gun_mass(self.rating(system)), ftl_mass).full

    def add_charge(self, system: System, ftl_mass: int, options: Options, dice: Dice) -> Sequence[int]:
        rate = charging(options.wave_charging, gun_mass(self.rating(system)), ftl_mass)
        purpose = f"the {self.name}'s charge"
        faces = dice.roll(rate.d6, purpose)
        beams = hits.roll_scored(rate.beam_dice, hits.BEAM_SCORES[0], dice, purpose)
        system.charge = min(rate.full, system.charge + max(0, sum(faces) + beams.damage + rate.bonus))
        system.used = True
        return [*faces, *beams.faces]

    def template(self, shot: Shot) -> Template | None:
        """2 mu wide, and 1 mu wider for each further 12 mu."""
        return Path(origin=shot.ship.at, bearing=shot.bearing, widths=tuple(range(2, shot.system.rating + 2)))

    def tables(self) -> dict[str, RuleTable]:
        rows = [(c, *self.cost_of_class(c), f"{damage_dice(c, 0)}D6", BAND * c) for c in PRINTED_MASS]
        return {"wave-gun": RuleTable(self.name, ("Class", "MASS", "Pts", "0-12", "Reach"), rows)}


WIDTH = 1  # ships within 0.5 mu of the line are hit (ruling)


class WaveBeam(WaveGun):
    """The Wave Beam: a standard Wave Gun's charge, sent down a thin line at one ship in the fore arc."""

    id, name, aliases = "wave beam", "Wave Beam", ("wavebeam",)
    classes, usual_class = range(0), 0
    aiming, always_fixed = "ship", False

    def template(self, shot: Shot) -> Template | None:
        if shot.point is None or shot.battle.options.wave_beam_target_only:
            return None
        return Sweep(start=shot.ship.at, end=shot.point, diameter=WIDTH)

    def tables(self) -> dict[str, RuleTable]:
        return {"wave-beam": self.range_table(0, (0, 12, 24, 36))}
