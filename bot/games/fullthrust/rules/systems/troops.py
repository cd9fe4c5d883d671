"""Marines, and what sends them across."""

from collections.abc import Sequence

from bot.games.fullthrust.model.arcs import Arcs, spans
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.rules.systems.kind import Kind
from bot.games.fullthrust.rules.weapons.guns import SCALE_A, scale_mountings


class _Boarding(Kind):
    def unrefereed(self, mount: Mount) -> str:
        return "boarding"


class Marines(_Boarding):
    id, name, aliases = "marines", "Marines", ("marine",)
    price = Cost(0, 5)
    checked = False


class Transporter(_Boarding):
    id, name, aliases = "transporter", "Transporter", ("transporter beam",)
    classes, usual_class = tuple(SCALE_A), 1

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return scale_mountings(SCALE_A, rating)

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(SCALE_A[mount.rating][len(mount.arcs) - 1])


class BoardingTorpedo(_Boarding):
    id, name = "boarding torpedo", "Boarding torpedo"
    aliases = ("boarding torpedo launcher", "boarding torpedoes")
    price = Cost(2, 6)

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return spans(3)


class BoardingMagazine(_Boarding):
    id, name, aliases = "boarding magazine", "Boarding magazine", ("boarding torpedo magazine",)
    usual_rounds, most_rounds = 2, 99
    repairable = False

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(mount.rounds)
