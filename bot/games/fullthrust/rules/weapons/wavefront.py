"""The Wavefront Energy Field: beam dice at everything in one arc."""

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.templates import Wedge
from bot.games.fullthrust.rules.hits import Scores
from bot.games.fullthrust.rules.weapons.weapon import BeamWeapon

BAND = 6


class Wavefront(BeamWeapon):
    id, name = "wavefront", "Wavefront Energy Field"
    aliases = ("wef", "wavefront field", "wavefront energy field generator")
    classes, usual_class = range(1, 11), 3
    mounts, range_a_class = [(arc,) for arc in arcs.ARCS if arc != "A"], BAND
    spinal = True
    aiming = "none"
    sweeps_small_craft = True

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(3 << (mount.rating - 1), 4)

    def dice(self, attack: Attack) -> int:
        """Its class, less 1 for every full 6 mu."""
        return max(0, attack.system.rating - int(attack.range // BAND))

    def scoring(self, attack: Attack) -> tuple[Scores, Scores | None]:
        first, again = super().scoring(attack)
        return first, again and first

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        """Screens and armour apply to the re-rolls too."""
        hit = super().roll(attack, dice)
        return Hit(hit.rolls, [Blow(hit.damage, "normal")])

    def template(self, shot: Shot) -> Wedge:
        bearing = shot.ship.heading + arcs.centre(shot.system.arcs[0])
        return Wedge(apex=shot.ship.at, bearing=bearing % 360, radius=self.reach(shot.system))

    def tables(self) -> dict[str, RuleTable]:
        return {"wavefront": self.price_table(range(1, 6))}
