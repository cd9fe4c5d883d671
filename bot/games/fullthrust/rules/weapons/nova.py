"""The Spinal Mount Nova Cannon, standard (class 3) and classed."""

from fractions import Fraction

from bot.engine.cards import RuleTable
from bot.engine.numbers import round_half_up
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Threat, Turn
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Marker
from bot.games.fullthrust.rules import protection
from bot.games.fullthrust.rules.weapons.ordnance import STRIDE, Travelling
from bot.games.fullthrust.rules.weapons.weapon import band

PRINTED_MASS = {1: 8, 2: 12, 3: 20, 4: 33}
DICE_A_CLASS = 2


def nova_mass(rating: int) -> int:
    """Beyond the printed rows it grows by 1 2/3 (ruling)."""
    return PRINTED_MASS.get(rating) or round_half_up(nova_mass(rating - 1) * Fraction(5, 3))


class Nova(Travelling):
    id, name, aliases = "nova cannon", "Nova Cannon", ("nova", "smnc", "csmnc", "spinal mount nova cannon")
    classes, usual_class = range(1, 11), 3
    range_a_class = STRIDE
    stance = "nova"
    round_name = "nova"

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(nova_mass(mount.rating))

    def dice(self, attack: Attack) -> int:
        return max(0, DICE_A_CLASS * (attack.system.rating - band(attack.range, STRIDE)))

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        """No screens and no point defence, but armour absorbs it first."""
        for victim in threat.victims:
            dice = protection.spoilt(self.meets(turn.battle, marker, victim), turn.dice)
            faces = dice.roll(marker.strength, f"the {self.name}")
            turn.strike(marker, self.id, victim, Hit({"rolled": faces}, [Blow(sum(faces), "normal")]))
        self.fly_on(turn.battle, marker, DICE_A_CLASS)

    def tables(self) -> dict[str, RuleTable]:
        return {"nova": self.price_table(range(1, 6)), "nova-range": self.range_table(3, (6, 24, 48, 72))}
