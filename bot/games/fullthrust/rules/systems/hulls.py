"""The hull options, and turrets. Each is listed among a ship's systems."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.engine.plane import off_bow
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.model.arcs import Arcs, spans
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.design import MOST_MASS, Cost, Frame, Mount, at_rate, share
from bot.games.fullthrust.model.facts import Regrown, Switched
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.ranges import nearest_ahead
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules import protection
from bot.games.fullthrust.rules.systems.kind import Kind


class _HullOption(Kind):
    checked = False

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        return "is listed twice" if frame.count(self.id) > 1 else super().misfit(mount, frame, options)


class StealthHull(_HullOption):
    id, name = "stealth hull", "Stealth hull"
    classes, usual_class = (1, 2), 1
    settings = {"passive": "Stealth 2, but no target beyond 24 mu", "active": "Stealth 1, at any range"}

    def cost_on(self, mount: Mount, frame: Frame, options: Options) -> Cost:
        return Cost(0, 2 * mount.rating * (frame.hull + sum(frame.armour)))

    def choices(self, system: System) -> Mapping[str, str]:
        return self.settings if system.rating == 2 else {}

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"stealth {protection.stealth(ship)} now"


class Streamlining(_HullOption):
    id, name, aliases = "streamlining", "Streamlining", ("streamlined",)
    traits = one_of = varieties = ("partial", "full")

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(share(ship_mass, 10 if "full" in mount.traits else 5), 0)


class Flaw(_HullOption):
    """A fifth off the price, for one more system to check, whose failure destroys the ship."""

    id, name, aliases = "flawed design", "Flawed design", ("flawed", "flaw")
    checked = core = structural = True
    repairable = False

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        small = frame.mass < 60 or frame.rows < 4
        return "needs MASS 60 and 4 hull rows, or more" if small else super().misfit(mount, frame, options)

    def check_bonus(self, ship: Ship) -> int:
        return -(ship.design.mass > 90)

    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        return ship.hull_left


LAYERS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
REGROWS_ON, DIES_ON = 5, 1


def layer_of(mount: Mount) -> int:
    """0 is the innermost."""
    return LAYERS.index(mount.traits[0]) + 1 if mount.traits else 0


class RegenerativeArmour(Kind):
    """Its class is how many of a layer's boxes grow back. They are hit first (house rule).

    Its `charge` counts the layer's boxes that are gone for the battle, and `dead` those of them that were its own.
    """

    id, name = "regenerative armour", "Regenerative armour"
    aliases = ("regenerative armor", "regeneration")
    classes, usual_class = range(1, MOST_MASS + 1), 1
    traits = one_of = LAYERS
    checked = False

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(0, 2 * mount.rating)

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        layer = layer_of(mount)
        if sum(other.kind == self.id and layer_of(other) == layer for other in frame.mounts) > 1:
            return "is listed twice for one layer"
        if mount.rating > sum(frame.armour[layer : layer + 1]):
            return f"needs {mount.rating} boxes of `armour` in that layer"
        return super().misfit(mount, frame, options)

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"{system.dead} dead" if system.dead else ""

    def end_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        layer = layer_of(system)
        lost = ship.design.armour[layer] - ship.armour[layer]
        wounded = max(0, min(system.rating - system.dead, lost - system.charge))
        faces = turn.dice.roll(wounded, "regenerative armour")
        back = sum(face >= REGROWS_ON for face in faces)
        ship.armour[layer] += back
        system.dead += faces.count(DIES_ON)
        system.charge = lost - wounded + faces.count(DIES_ON)
        if faces:
            turn.note(Regrown(ship, faces, back))


MASS_A_TURRET = 50


class Turret(Kind):
    """Its class is its number, which the weapons inside it give. Its `setting` is the arc that it faces."""

    id, name = "turret", "Turret"
    classes, usual_class = range(1, MOST_MASS // MASS_A_TURRET + 1), 1
    settings = {"auto": "Toward where the nearest enemy is heading"}
    repair_rank = 4

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return spans(6, 1, 2, 3, 4, 5)

    def cost_on(self, mount: Mount, frame: Frame, options: Options) -> Cost:
        return at_rate(ceil(frame.housed.get(mount.rating, 0) / (8 - len(mount.arcs))))

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        if sum(other.kind == self.id and other.rating == mount.rating for other in frame.mounts) > 1:
            return "is listed twice: number them, as in `turret 2`"
        crowded = frame.count(self.id) > ceil(frame.mass / MASS_A_TURRET)
        return f"is one too many: a ship has one for each {MASS_A_TURRET} MASS or part" if crowded else ""

    def choices(self, system: System) -> Mapping[str, str]:
        return {**self.settings, **dict.fromkeys(system.arcs, "Until it is given another facing")}

    def setting(self, system: System) -> str:
        return facing(system)

    def wanted(self, ship: Ship, system: System) -> str:
        return ship.orders.standing.settings.get(system.slot, "auto")

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"{'jammed' if system.out else 'facing'} {facing(system)}"

    def begin_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        wanted = self.wanted(ship, system)
        wanted = _trained(turn, ship, system) if wanted == "auto" else wanted
        if not system.out and wanted != facing(system):
            system.setting = wanted
            turn.note(Switched(ship, system, wanted))


def facing(turret: System) -> str:
    return turret.setting or min(turret.arcs, key=lambda arc: abs(off_bow(arcs.centre(arc), 0)))


def _trained(turn: Turn, ship: Ship, turret: System) -> str:
    """It knows its own ship's move, and supposes that the enemy flies straight on."""
    move = ship.plot(ship.orders.helm)
    foes = nearest_ahead(
        move.end, [enemy for enemy in turn.battle.each_enemy(ship.side) if not enemy.bobbles]
    )
    if not foes:
        return facing(turret)
    bearing = off_bow(move.end.bearing_to(foes[0].coasts_to), move.heading)
    bearing = -bearing if ship.rolled ^ ship.orders.helm.roll else bearing
    bearing -= arcs.WIDTH / 2 * ship.design.beta_arcs
    return min(turret.arcs, key=lambda arc: abs(off_bow(arcs.centre(arc), bearing)))
