"""Systems that are not weapons."""

from collections.abc import Sequence
from math import ceil

from bot.engine.text import counted
from bot.games.fullthrust.model.arcs import Arcs, spans
from bot.games.fullthrust.model.attacks import Blow, Hit, Menace, Turn
from bot.games.fullthrust.model.design import MOST_MASS, Cost, Frame, Mount, at_rate, ftl_mass, share
from bot.games.fullthrust.model.facts import Critical, Gone
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.hits import BEAM_SCORES, Scores
from bot.games.fullthrust.rules.systems.kind import COVERS_WITHIN, Kind

ON_A_SIX: Scores = (0, 0, 0, 0, 0, 1)
PDS_KILLS: dict[Menace, Scores] = {
    "fighters": BEAM_SCORES[0],
    "heavy fighters": BEAM_SCORES[1],
    "salvo": BEAM_SCORES[0],
    "missile": ON_A_SIX,
    "heavy missile": (0, 0, 0, 0, 1, 1),
    "bolt": ON_A_SIX,
}


class MainDrive(Kind):
    """Every ship has one, in its first slot. The design's `thrust` prices it."""

    id, name, aliases = "drive", "Drive", ("main drive", "engines")
    takes_two_hits = True
    repair_rank = 2

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"thrust {ship.drive.thrust}" + (", advanced" if ship.design.advanced_drive else "")


class Ftl(Kind):
    id, name, aliases = "ftl", "FTL", ("ftl drive", "hyperdrive")
    classes = range(MOST_MASS + 1)
    traits = ("advanced",)
    repair_rank = 7

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(ftl_mass(mount, ship_mass), 3 if mount.traits else 2)

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        least = share(frame.mass, 10)
        return f"needs MASS {least}, 10% of the ship's" if 0 < mount.rating < least else ""

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"no jump for {counted(system.wait, 'turn')}" if system.wait else ""


class FireControl(Kind):
    id, name, aliases = "fire control", "Fire control", ("firecon", "fc", "fcs")
    traits = varieties = ("advanced",)
    repair_rank = 1

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(1, 5 if mount.traits else 4)


class Adfc(Kind):
    id, name, aliases = "adfc", "ADFC", ("area defence fire control",)
    traits = varieties = ("advanced",)
    repair_rank = 6

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(2, 10 if mount.traits else 8)


class Pds(Kind):
    id, name, aliases = "pds", "PDS", ("point defence", "point defense")
    price = Cost(1, 3)
    kills_by_face, rerolls_kills = PDS_KILLS, True
    repair_rank = 6


class Ads(Pds):
    """The area defence system: a PDS with twice the reach, and two dice close in."""

    id, name, aliases = "ads", "ADS", ("area defence system", "area defense system")
    defends_in_arcs = True

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return spans(3, 6)

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(2 if len(mount.arcs) == 3 else 3)

    def defence_dice(self, ship: Ship, system: System, distance: float) -> int:
        return 2 if distance <= COVERS_WITHIN else 1

    def covers_within(self, ship: Ship) -> int:
        return 2 * COVERS_WITHIN


class Grapeshot(Pds):
    id, name, aliases = "grapeshot", "Grapeshot", ("grape shot", "grapeshot launcher")
    price = Cost(1, 4)
    usual_rounds = most_rounds = 1
    repairable = False

    def defence_dice(self, ship: Ship, system: System, distance: float) -> int:
        return 4


class Screen(Kind):
    id, name, aliases = "screen", "Screen", ("screen generator",)
    traits = varieties = ("advanced",)
    repair_rank = 3

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        least = 1 if options.continuum else 3
        if mount.traits:
            return at_rate(max(least, share(ship_mass, 7.5)), 4)
        return at_rate(max(least, share(ship_mass, 5)))

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        mixed = not mount.traits and frame.has(self.id, "advanced")
        return "cannot share a ship with an advanced screen" if mixed else ""


class Shroud(Kind):
    id, name, aliases = "shroud", "Vapour shroud", ("vapor shroud",)
    repair_rank = 6

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(share(ship_mass, 5))

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        return "is not in Continuum, which this battle plays by" if options.continuum else ""


class Hold(Kind):
    """Cargo, passengers, troops or boats; its class is its MASS."""

    id, name, aliases = "hold", "Hold", ("cargo", "bay")
    classes, usual_class = range(1, MOST_MASS + 1), 1
    traits = ("passenger", "troop", "boat", "tender")
    checked = False

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(mount.rating, 3 if "tender" in mount.traits else 0)


class RepairParty(Kind):
    id, name, aliases = "repair party", "Repair party", ("damage control", "repair parties")
    price = Cost(0, 5)
    checked = False


class Ortillery(Kind):
    id, name, aliases = "ortillery", "Ortillery", ("orbital artillery",)
    price = Cost(3, 9)
    repair_rank = 8

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return "for ground targets only"


class Other(Kind):
    """Left to the game master. It fails and is repaired like the rest; its one trait is its name."""

    id, name = "other", "Other"
    repair_rank = 8


EXPLODES_ON = 5


class _Core(Kind):
    """The core systems are an option. They have no MASS, and take -1 on threshold rolls."""

    core = True

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return counted(system.wait, "turn") if system.out and system.wait else ""


class Bridge(_Core):
    id, name = "bridge", "Bridge"
    repair_rank = 0

    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        face = turn.dice.d6("the hit on a bridge")
        system.lost = face == 6
        system.wait = 0 if system.lost else face
        turn.note(Critical(ship, "bridge hit", face))
        return 0

    def end_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        if system.out and not system.lost and not system.wait:
            system.out = False
            turn.note(Critical(ship, "bridge restored"))


class LifeSupport(_Core):
    id, name = "life support", "Life support"
    repair_rank = -1

    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        face = turn.dice.d6("the hit on life support")
        system.wait = face + 1
        turn.note(Critical(ship, "life support hit", face))
        return 0

    def end_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        if system.out and not system.wait:
            ship.fate = "abandoned"
            turn.note(Gone(ship, "life support"))


CORE_BLAST_REACH, MASS_A_BLAST_DIE = 3, 25


def _core_blast(turn: Turn, ship: Ship) -> None:
    """A D6 for each 25 MASS or part of that (ruling), on every ship near by."""
    for other in turn.battle.exposed_within(ship.at, CORE_BLAST_REACH):
        faces = turn.dice.roll(ceil(ship.design.mass / MASS_A_BLAST_DIE), "an exploding power core")
        turn.strike(ship, "explosion", other, Hit({"rolled": faces}, [Blow(sum(faces), "half-penetrating")]))


class PowerCore(_Core):
    id, name, aliases = "power core", "Power core", ("core", "reactor")
    repair_rank = -2  # it can destroy the ship in this very turn

    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        turn.note(Critical(ship, "core hit"))
        return 0

    def end_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        if not system.out:
            return
        if ship.orders.dump_core:
            ship.fate = "abandoned"
            turn.note(Gone(ship, "dumped core"))
        elif (face := turn.dice.d6("a damaged power core")) >= EXPLODES_ON:
            ship.destroy()
            turn.note(Gone(ship, "power core", face))
            if turn.battle.options.core_blasts:
                _core_blast(turn, ship)
        else:
            turn.note(Critical(ship, "core holds", face))


CORE_SYSTEMS = (Bridge(), LifeSupport(), PowerCore())
