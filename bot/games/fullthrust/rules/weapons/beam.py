"""Beam batteries, the two spinal mounts that are built on them, the needle beam and the pulser."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.engine.numbers import round_half_up
from bot.games.fullthrust.model.arcs import FORE, Arcs, spans
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Menace
from bot.games.fullthrust.model.design import Cost, Frame, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.hits import BEAM_SCORES, Scores
from bot.games.fullthrust.rules.systems.equipment import PDS_KILLS
from bot.games.fullthrust.rules.weapons.weapon import BeamWeapon, Weapon, band

BAND = 12
BROADSIDES = (("AP", "FP"), ("FS", "AS"))  # the Ship Builder's half-price class 2
LIGHT_KILLS: dict[Menace, Scores] = {
    "fighters": (0, 0, 0, 0, 1, 1),
    "heavy fighters": (0, 0, 0, 0, 0, 1),
    "salvo": (0, 0, 0, 0, 1, 1),
    "heavy missile": (0, 0, 0, 0, 0, 1),
}


def beam_mass(rating: int, arcs: Arcs) -> int:
    if rating == 1 or (rating == 2 and arcs in BROADSIDES):
        return 1
    if rating == 2:
        return 2 if len(arcs) <= 3 else 3
    return round_half_up(2 ** (rating - 1) * Fraction(3 + len(arcs), 4))


class Beam(BeamWeapon):
    id, name, aliases = "beam", "Beam", ("beam battery", "battery")
    classes, usual_class = range(1, 9), 2
    range_a_class = BAND
    kills_by_face = LIGHT_KILLS
    dual_purpose = rerolls_kills = True

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return spans(6) if rating == 1 else spans(3, 6, 1, 2, 4, 5) if rating == 2 else spans(*range(1, 7))

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(beam_mass(mount.rating, mount.arcs))

    def dice(self, attack: Attack) -> int:
        return max(0, attack.system.rating - band(attack.range, BAND))

    def tables(self) -> dict[str, RuleTable]:
        rows = [(screen, *scores) for screen, scores in enumerate(self.scores)]
        table = RuleTable("Damage by face", ("Screen", *"123456"), rows)
        return {f"ft-{self.id.replace(' ', '-')}-scores": table}


class EnhancedBeam(Beam):
    """The Enhanced Beam Battery. Its rules are lost, so all of this is a house rule."""

    id, name, aliases = "enhanced beam", "Enhanced Beam Battery", ("ebb", "enhanced beam batteries")
    spinal = True
    classes, usual_class = range(3, 9), 3
    scores = tuple(tuple(points and points + 1 for points in row) for row in BEAM_SCORES)

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return [FORE]

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(ceil(1.5 * beam_mass(mount.rating, FORE)))

    def table(self, system: System) -> Sequence[Scores]:
        return BEAM_SCORES if system.mended else self.scores

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return "now an ordinary beam" if system.mended else ""


UNSCREENED = (0, 0, 1, 2, 3, 4)


class HeavyBeamBattery(Beam):
    """Alan Brain's Heavy Beam Battery: one die fewer than a beam, and harder hits."""

    id, name, aliases = "heavy beam battery", "Heavy Beam Battery", ("hbb", "heavy beam batteries")
    spinal = True
    classes, usual_class = range(2, 9), 3
    traits = ("fixed",)
    scores = tuple(tuple(max(0, points - screen) for points in UNSCREENED) for screen in range(3))

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return [FORE, *super().mountings(rating)]

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return BAND * (mount.rating - 1)

    def dice(self, attack: Attack) -> int:
        return max(0, super().dice(attack) - 1)


def needle_hits_on(attack: Attack) -> int:
    """The classed needles are Continuum's, and hit as its own does."""
    return 4 if attack.system.continuum or attack.system.rating > 1 or attack.system.kind != Needle.id else 5


def roll_needles(count: int, attack: Attack, dice: Dice) -> Hit:
    faces = dice.roll(count, "a needle beam")
    points = sum(face >= needle_hits_on(attack) for face in faces)
    return Hit({"rolled": faces}, [Blow(points, "internal")], needles=6 in faces and not attack.blurred)


class Needle(Weapon):
    """It picks out one system. Without a class it is class 1."""

    id, name, aliases = "needle beam", "Needle beam", ("needle",)
    classes = range(1, 5)
    aims_at_system = True
    mounts = spans(1, 2, 3)
    range_a_class, most_range = BAND, BAND

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        if mount.rating > 1:
            return at_rate((len(mount.arcs) + 1) << (mount.rating - 1))
        return at_rate(max(2, len(mount.arcs)))

    def dice(self, attack: Attack) -> int:
        return max(0, (attack.system.rating or 1) - band(attack.range, BAND))

    def dice_text(self, attack: Attack) -> str:
        count = f"{self.dice(attack)} dice, each " if self.dice(attack) > 1 else ""
        picks = "picks out no system" if attack.blurred else "takes the system on 6"
        return f"{count}hits on {needle_hits_on(attack)}+, {picks}"

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * (7 - needle_hits_on(attack)) / 6

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        return roll_needles(self.dice(attack), attack, dice)


PULSER_SETTINGS = {"short": (12, 6), "medium": (24, 2), "long": (36, 1)}  # reach and dice
CONTINUUM_LONG = 48
PULSER_MASS_BY_ARCS = {1: 2, 3: 3, 6: 4}


def pulser_setting(mount: Mount) -> str:
    return mount.traits[0] if mount.traits else "medium"


class Pulser(BeamWeapon):
    """The Phalon pulser: set to a range before the battle, and a PDS at need."""

    id, name = "pulser", "Pulser"
    traits = tuple(PULSER_SETTINGS)
    kills_by_face = PDS_KILLS
    dual_purpose = rerolls_kills = True
    mounts = spans(3, 1, 6)

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        return "has one setting: short, medium or long" if len(mount.traits) > 1 else ""

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(PULSER_MASS_BY_ARCS[len(mount.arcs)], 5)

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        setting = pulser_setting(mount)
        return CONTINUUM_LONG if mount.continuum and setting == "long" else PULSER_SETTINGS[setting][0]

    def dice(self, attack: Attack) -> int:
        dice = PULSER_SETTINGS[pulser_setting(attack.system)][1]
        return dice if attack.range <= self.reach(attack.system) else 0

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"{pulser_setting(system)} range"

    def tables(self) -> dict[str, RuleTable]:
        rows = [(name, *figures) for name, figures in PULSER_SETTINGS.items()]
        return {"ft-pulser": RuleTable("Settings", ("Setting", "Range", "Dice"), rows)}
