"""The pulse torpedo, the K-gun, and the packs that have one shot at short range."""

from collections.abc import Sequence

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.games.fullthrust.model.arcs import Arcs, spans
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Menace, Shot
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules import hits
from bot.games.fullthrust.rules.hits import BEAM_SCORES, Scores
from bot.games.fullthrust.rules.protection import Spoilt
from bot.games.fullthrust.rules.systems.equipment import Pds
from bot.games.fullthrust.rules.weapons.beam import LIGHT_KILLS
from bot.games.fullthrust.rules.weapons.weapon import BeamWeapon, Weapon, band

BAND, BANDS = 6, 5
MODIFIED_BANDS = {"short": 4, "long": 9}
REACH = BAND * BANDS
MOST_TO_DOUBLE = 5  # a K-gun doubles on its class or less, but never on a 6


def band_width(mount: Mount) -> int:
    return MODIFIED_BANDS[mount.traits[0]] if mount.traits else BAND


def to_hit(attack: Attack) -> int:
    return 2 + band(attack.range, band_width(attack.system))


def chance(attack: Attack) -> float:
    return max(0, 7 - to_hit(attack)) / 6


class PulseTorpedo(Weapon):
    id, name, aliases = "pulse torpedo", "Pulse torpedo", ("torpedo", "torpedoes", "pulse torpedoes")
    traits = one_of = varieties = tuple(MODIFIED_BANDS)
    mounts = spans(1, 2, 3)

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(_modified(3 + len(mount.arcs), mount))

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return BANDS * band_width(mount)

    def dice_text(self, attack: Attack) -> str:
        return f"hits on {to_hit(attack)}+"

    def expected(self, attack: Attack) -> float:
        return chance(attack) * hits.mean_blunted(attack.advanced)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        face = dice.d6("a pulse torpedo's roll to hit")
        faces = dice.roll(int(face >= to_hit(attack)), "a pulse torpedo's damage")
        points = sum(hits.blunted(faces, attack.advanced))
        return Hit({"rolled": [face], "damage": faces}, [Blow(points, "half-penetrating")])

    def tables(self) -> dict[str, RuleTable]:
        return {"ft-to-hit": self.range_table(0, range(0, REACH + 1, BAND))}


def _modified(mass: int, mount: Mount) -> int:
    """A short one is half the MASS, rounded up, and a long one double."""
    return (mass + 1) // 2 if "short" in mount.traits else mass * 2 if "long" in mount.traits else mass


def doubles_on(attack: Attack) -> int:
    return max(0, min(attack.system.rating - attack.advanced, MOST_TO_DOUBLE))


class KGun(PulseTorpedo):
    """The Kra'Vak kinetic gun. It hits as a pulse torpedo does."""

    id, name, aliases = "k-gun", "K-gun", ("kgun", "kinetic gun", "railgun")
    classes, usual_class = range(1, 9), 2
    kills_by_face, dual_purpose = LIGHT_KILLS, True

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return spans(6) if rating == 1 else spans(1, 2) if rating == 2 else spans(1)

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        if mount.rating == 1 and "short" in mount.traits:
            return at_rate(1.5, 4)
        return at_rate(
            _modified({1: 2, 2: 2 + len(mount.arcs)}.get(mount.rating, 3 * mount.rating - 4), mount), 4
        )

    def kills_of(self, system: System, menace: Menace) -> Scores | None:
        """In Continuum, as a PDS at -1."""
        if not system.continuum:
            return super().kills_of(system, menace)
        scores = Pds().kills_of(system, menace)
        return hits.minus_one(scores) if scores and any(scores[:-1]) else None

    def expected(self, attack: Attack) -> float:
        return chance(attack) * attack.system.rating * (1 + doubles_on(attack) / 6)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        rating, face = attack.system.rating, dice.d6("a K-gun's roll to hit")
        # A low roll doubles, so a handicap would help it.
        fair = dice.natural if isinstance(dice, Spoilt) else dice
        second = fair.roll(int(face >= to_hit(attack)), "a K-gun's roll to double")
        blows = [Blow(rating * (2 if die <= doubles_on(attack) else 1), "piercing") for die in second]
        return Hit({"rolled": [face], "to double": second}, blows)

    def tables(self) -> dict[str, RuleTable]:
        return {}


SUBMUNITION_BAND = 6
SUBMUNITION_DICE = 3


class Submunition(BeamWeapon):
    """The submunition pack: one shot of beam dice that ignores all but advanced screens."""

    id, name, aliases = "submunition", "Submunition", ("submunition pack",)
    price = Cost(1, 3)
    usual_rounds = most_rounds = 1
    repairable = screened = False
    mounts = spans(3, 1)
    most_range = SUBMUNITION_BAND * SUBMUNITION_DICE

    def dice(self, attack: Attack) -> int:
        return max(0, SUBMUNITION_DICE - band(attack.range, SUBMUNITION_BAND))

    def advised(self, shot: Shot) -> bool:
        return shot.range <= 2 * SUBMUNITION_BAND


MKP_HITS = (0, 0, 0, 1, 1, 2)
MKP_DAMAGE = 4


class Mkp(Weapon):
    """The Kra'Vak multiple kinetic penetrator pack: one shot."""

    id, name, aliases = "mkp", "MKP", ("mkp pack",)
    price = Cost(1, 4)
    usual_rounds = most_rounds = 1
    repairable = False
    mounts = spans(1)
    most_range = 12
    table_text = "one hit on 4-5, two on 6"

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * MKP_DAMAGE * sum(MKP_HITS) / 6

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        face = dice.d6("an MKP")
        return Hit({"rolled": [face]}, [Blow(MKP_DAMAGE, "piercing")] * MKP_HITS[face - 1])


ON_SHIPS, FACE_VALUE = BEAM_SCORES[0], (1, 2, 3, 4, 5, 6)
SCATTERGUN_KILLS: dict[Menace, Scores] = dict.fromkeys(
    ("fighters", "salvo", "missile", "heavy missile"), FACE_VALUE
)
SCATTERGUN_KILLS |= {"heavy fighters": (1, 1, 2, 2, 3, 3), "bolt": ON_SHIPS}
WORTH_KEEPING_FOR = {"hangar", "salvo launcher", "salvo rack", "mt missile", "plasma bolt", "expanding bolt"}
WORTH_KEEPING_FOR |= {"continuum missile", "antimatter missile", "rocket pod"}


class Scattergun(Weapon):
    """The Kra'Vak scattergun: one shot, best kept for fighters and missiles."""

    id, name, aliases = "scattergun", "Scattergun", ("scatter gun",)
    price = Cost(1, 5)
    usual_rounds = most_rounds = 1
    repairable = False
    kills_by_face, covers_friends = SCATTERGUN_KILLS, True
    mounts = spans(6)
    most_range = 6
    table_text = "1 on 4-5, 2 on 6"

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * hits.mean_score(ON_SHIPS, ON_SHIPS if attack.system.continuum else None)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        if attack.system.continuum:
            return hits.roll_beams(1, 0, dice, "a scattergun")
        face = dice.d6("a scattergun")
        return Hit({"rolled": [face]}, [Blow(ON_SHIPS[face - 1], "normal")])

    def advised(self, shot: Shot) -> bool:
        enemies = shot.battle.each_enemy(shot.ship.side)
        return not any(system.kind in WORTH_KEEPING_FOR for enemy in enemies for system in enemy.systems)
