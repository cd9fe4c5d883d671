"""The Heavy Beam Weapon, second draft: a store of power, fired through one projector for each arc."""

from collections.abc import Sequence

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.games.fullthrust.model.arcs import spans
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit
from bot.games.fullthrust.model.design import Cost, Mount
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules import hits
from bot.games.fullthrust.rules.weapons.weapon import Charged

POWER = {1: Cost(4, 12), 2: Cost(8, 24), 3: Cost(12, 48)}
PROJECTOR, FIXED_PROJECTOR = Cost(2, 6), Cost(1, 3)
BAND = 6


def damage(face: int, attack: Attack) -> int:
    """The face, less 1 for every full 6 mu and for each level of screen."""
    return max(0, face - int(attack.range // BAND) - attack.screen)


class HeavyBeamWeapon(Charged):
    id, name, aliases = "heavy beam weapon", "Heavy Beam Weapon", ("hbw",)
    classes, usual_class = tuple(POWER), 2
    traits = ("fixed",)
    arming = "charges itself"
    takes_two_hits = screened = True
    mounts = spans(1, 2, 3, 4, 5)
    most_range = 6 * BAND

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        power, each = POWER[mount.rating], FIXED_PROJECTOR if self.fixed(mount) else PROJECTOR
        return Cost(power.mass + each.mass * len(mount.arcs), power.points + each.points * len(mount.arcs))

    def full_charge(self, system: System, ftl_mass: int, options: Options) -> int:
        """Its store, and its charging dice too. The first hit halves both."""
        return system.rating * (1 if system.halved else 2)

    def add_charge(self, system: System, ftl_mass: int, options: Options, dice: Dice) -> Sequence[int]:
        store = self.full_charge(system, ftl_mass, options)
        gained = hits.roll_scored(store, hits.BEAM_SCORES[0], dice, "the Heavy Beam Weapon's charge")
        system.charge = min(store, system.charge + gained.damage)
        return gained.faces

    def uncharged(self, system: System, ftl_mass: int, options: Options) -> str:
        return "" if system.charge else "its store is empty, so it must charge first (`/arm`)"

    def dice(self, attack: Attack) -> int:
        """One for each stored point."""
        system = attack.system
        store = self.full_charge(system, 0, attack.options)
        return min(store, system.charge or store) if attack.range < self.reach(system) else 0

    def dice_text(self, attack: Attack) -> str:
        less = 6 - damage(6, attack)
        return f"{self.dice(attack)}D6" + (f", each less {less}" if less else "")

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * sum(damage(face, attack) for face in range(1, 7)) / 6

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        faces = dice.roll(self.dice(attack), f"the {self.name}")
        return Hit({"rolled": faces}, [Blow(sum(damage(face, attack) for face in faces), "normal")])

    def tables(self) -> dict[str, RuleTable]:
        rows = [(rating, 2 * rating, *cost) for rating, cost in POWER.items()]
        return {"heavy-beam-weapon": RuleTable("Power system", ("Class", "Store", "MASS", "Points"), rows)}
