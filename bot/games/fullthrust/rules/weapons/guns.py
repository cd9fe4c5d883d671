"""Continuum's direct-fire guns. They differ in their dice, bands and kind of damage, so most are a few figures."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.engine.text import counted
from bot.games.fullthrust.model.arcs import Arcs, spans
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Menace, Turn
from bot.games.fullthrust.model.design import Cost, Frame, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.hits import Scores
from bot.games.fullthrust.rules.systems.equipment import PDS_KILLS, Ads
from bot.games.fullthrust.rules.weapons.beam import BROADSIDES, LIGHT_KILLS, roll_needles
from bot.games.fullthrust.rules.weapons.weapon import BeamWeapon, Picking, band

Scale = Mapping[int, Sequence[int]]  # MASS by class, and then by the number of arcs

SCALE_A: Scale = {1: (1,) * 6, 2: (2, 2, 2, 3, 3, 3), 3: range(4, 10), 4: range(8, 19, 2)}
SCALE_B: Scale = {1: (1, 1, 1, 2, 2, 2), 2: (4, 4, 4, 6, 6, 6), 3: range(8, 19, 2), 4: range(16, 37, 4)}
HEAVY: Scale = {1: (2, 3, 3, 4, 4, 4), 2: range(9, 25, 3), 3: range(24, 55, 6)}
UNCLASSED: Scale = {0: (2, 3, 3, 4, 4, 4)}
PLASMA_SCORES = tuple(tuple(max(0, face - 2 - screen) for face in range(1, 7)) for screen in range(4))


def scale_mountings(scale: Scale, rating: int) -> Sequence[Arcs]:
    if len(set(scale[rating])) == 1:
        return spans(6)
    return spans(3, 6, 1, 2, 4, 5) if scale[rating][1] == scale[rating][2] else spans(*range(1, 7))


class Gun(BeamWeapon):
    """Its class in dice, and one fewer for each further band; or, with no class, `volley` dice to its reach."""

    scale: ClassVar[Scale]
    rate: ClassVar[int] = 3  # points a MASS
    volley: ClassVar[int] = 0
    hit_die: ClassVar[int] = 0  # each hit is a half-penetrating D3 or D6, rather than 1 point
    range_a_class = 12

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return scale_mountings(self.scale, rating)

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(self.scale[mount.rating][len(mount.arcs) - 1], self.rate + ("intense" in mount.traits))

    def dice(self, attack: Attack) -> int:
        if self.volley:
            return self.volley if attack.range <= self.most_range else 0
        return max(0, attack.system.rating - band(attack.range, self.range_a_class))

    def dice_text(self, attack: Attack) -> str:
        return super().dice_text(attack) + (f", D{self.hit_die} a hit" if self.hit_die else "")

    def expected(self, attack: Attack) -> float:
        return super().expected(attack) * ((self.hit_die + 1) / 2 if self.hit_die else 1)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        """Hits from re-rolls pass a layer of armour (house rule)."""
        hit = super().roll(attack, dice)
        if not self.hit_die:
            return hit
        faces = dice.roll(hit.damage, f"the {self.name}'s damage")
        blows = [
            Blow(
                -(-face * self.hit_die // 6), "half-penetrating" if n < hit.blows[0].points else "penetrating"
            )
            for n, face in enumerate(faces)
        ]
        return Hit({**hit.rolls, "damage": faces}, blows)


class _Light(Gun):
    """Its class 1 defends as a beam 1 does."""

    kills_by_face = LIGHT_KILLS
    dual_purpose = rerolls_kills = True


class _Dual(Gun):
    """It may be one PDS instead, within its arcs."""

    kills_by_face = PDS_KILLS
    dual_purpose = rerolls_kills = True


class Graser(_Light):
    id, name, scale, hit_die = "graser", "Graser", SCALE_B, 3
    classes, usual_class = tuple(SCALE_B), 1
    traits = varieties = ("intense",)


class HeavyGraser(Gun):
    id, name, scale, hit_die, range_a_class = "heavy graser", "Heavy graser", HEAVY, 6, 18
    classes, usual_class = tuple(HEAVY), 1
    traits = varieties = ("intense",)

    def scoring(self, attack: Attack) -> tuple[Scores, Scores | None]:
        first, again = super().scoring(attack)
        return first, again if attack.system.traits else None


class PlasmaCannon(Gun):
    id, name, scale, scores, beam_dice = "plasma cannon", "Plasma cannon", SCALE_B, PLASMA_SCORES, False
    classes, usual_class = tuple(SCALE_B), 1

    def dice_text(self, attack: Attack) -> str:
        return counted(self.dice(attack), "plasma die", "plasma dice")


class _Repeater(_Dual):
    scale, rate, defends_in_arcs = UNCLASSED, 4, True


class _Broadside(_Repeater):
    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(2.5, self.rate) if mount.arcs in BROADSIDES else super().cost(mount)


class Gatling(_Broadside):
    id, name, aliases, volley, most_range = "gatling", "Gatling", ("gatling battery",), 6, 12


class ParticleArray(_Broadside):
    id, name, volley, most_range = "particle array", "Particle array", 2, 24
    aliases = ("particle", "twin particle array")


class Meson(_Repeater):
    id, name, aliases, volley, most_range = "meson", "Meson", ("meson projector",), 1, 48


class Phaser(_Dual):
    """With advanced fire control it may be a needle beam, or an ADS."""

    id, name, scale, hit_die = "phaser", "Phaser", SCALE_B, 3
    classes, usual_class = tuple(SCALE_B), 1

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        mass, points = super().cost(mount)
        return Cost(mass, points + 2)

    def cost_on(self, mount: Mount, frame: Frame, options: Options) -> Cost:
        plain = self.cost(mount)
        return at_rate(plain.mass, 6) if frame.has("fire control", "advanced") else plain

    def defence(self, system: System, menace: Menace) -> Scores | None:
        return self.kills_of(system, menace)

    def defence_dice(self, ship: Ship, system: System, distance: float) -> int:
        return Ads().defence_dice(ship, system, distance) if ship.has_advanced("fire control") else 1

    def covers_within(self, ship: Ship) -> int:
        return Ads().covers_within(ship) if ship.has_advanced("fire control") else super().covers_within(ship)

    def picks_systems(self, ship: Ship, system: System) -> Picking:
        return "if told" if ship.has_advanced("fire control") else ""

    def dice_text(self, attack: Attack) -> str:
        return (
            counted(self.dice(attack), "needle die", "needle dice")
            if attack.at_system
            else super().dice_text(attack)
        )

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) / 2 if attack.at_system else super().expected(attack)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        return (
            roll_needles(self.dice(attack), attack, dice) if attack.at_system else super().roll(attack, dice)
        )


class Emp(_Light):
    """No damage: each hit is a check of one system, in `damage.Wound.pulse`."""

    id, name, aliases, scale = "emp", "EMP", ("emp projector",), SCALE_A
    classes, usual_class = tuple(SCALE_A), 1
    screened, harmless = False, True

    def picks_systems(self, ship: Ship, system: System) -> Picking:
        return "if told"

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        hit = super().roll(attack, dice)
        return Hit(hit.rolls, pulses=hit.damage)


def gravitic_damage(velocity: int) -> int:
    return min(4, velocity // 6)


class Gravitic(Gun):
    """The faster its target, the harder it hits."""

    id, name, aliases, scale, deceived = "gravitic gun", "Gravitic gun", ("gravitic",), SCALE_A, False
    classes, usual_class = (1, 2, 3), 1

    def dice_text(self, attack: Attack) -> str:
        return f"{super().dice_text(attack)}, {gravitic_damage(attack.velocity)} a hit"

    def expected(self, attack: Attack) -> float:
        return super().expected(attack) * gravitic_damage(attack.velocity)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        hit, each = super().roll(attack, dice), gravitic_damage(attack.velocity)
        return replace(hit, blows=[Blow(points * each, how) for points, how in hit.blows])


FUSION_BAND = 6


class Fusion(BeamWeapon):
    """In its nth band it hits on n or more as a flare, and on 7 - n as a torpedo, for that many beam dice."""

    id, name, aliases = "fusion array", "Fusion array", ("fusion",)
    traits = one_of = ("flare", "torpedo")
    settings = {"flare": "Surest close in, hardest far out", "torpedo": "Hardest close in, surest far out"}
    screened = beam_dice = False
    mounts = spans(1, 2, 3)
    most_range = 6 * FUSION_BAND

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(2 + len(mount.arcs))

    def setting(self, system: System) -> str:
        return system.setting or (*system.traits, "flare")[0]

    def begin_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        before = self.setting(system)
        super().begin_turn(turn, ship, system)
        system.wait = int(self.setting(system) != before)

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        return "it is changing mode in this turn" if system.wait else ""

    def dice(self, attack: Attack) -> int:
        step = band(attack.range, FUSION_BAND) + 1
        if attack.range > self.most_range:
            return 0
        return step if self.setting(attack.system) == "flare" else 7 - step

    def dice_text(self, attack: Attack) -> str:
        return f"hits on {self.dice(attack)}+ for {super().dice_text(attack)}"

    def expected(self, attack: Attack) -> float:
        return (7 - self.dice(attack)) / 6 * super().expected(attack)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        face = dice.d6("a fusion array's roll to hit")
        hit = super().roll(attack, dice) if face >= self.dice(attack) else Hit({})
        return replace(hit, rolls={"to hit": [face], **hit.rolls})


GUNS = (
    Graser(),
    HeavyGraser(),
    Phaser(),
    PlasmaCannon(),
    Emp(),
    Gravitic(),
    Gatling(),
    ParticleArray(),
    Meson(),
)


def tables() -> dict[str, RuleTable]:
    def masses(scale: Scale) -> list[tuple[int, ...]]:
        return [(rating, *row) for rating, row in scale.items()]

    def table(title: str, scale: Scale) -> RuleTable:
        return RuleTable(f"{title}: MASS by arcs", ("Class", *"123456"), masses(scale))

    repeaters = [(gun.name, gun.volley, f"{gun.most_range:g}") for gun in GUNS if gun.volley]
    plasma = [(screen, *scores[2:]) for screen, scores in enumerate(PLASMA_SCORES)]
    return {
        "ft-scale-a": table("EMP, gravitic guns, transporters", SCALE_A),
        "ft-scale-b": table("Grasers, phasers and plasma", SCALE_B),
        "ft-heavy-grasers": table("Heavy grasers", HEAVY),
        "ft-repeaters": RuleTable("Beam dice", ("Gun", "Dice", "Range"), repeaters),
        "ft-plasma-cannon": RuleTable("Damage by face", ("Screen", *"3456"), plasma),
    }
