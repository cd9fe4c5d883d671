"""What carries and launches fighters and gunboats, and what those cost."""

from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.design import Cost, Frame, Mount
from bot.games.fullthrust.model.facts import CraftLost
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.systems.kind import Kind

GROUP_POINTS = 18
FIGHTER_TYPES = {
    "interceptor": 0,
    "attack": 6,
    "torpedo": 18,
    "graser": 24,
    "plasma": 24,
    "mkp": 18,
    "missile": 6,
    "multirole": 12,
    "assault": -12,
}
FIGHTER_MODS = {"light": 0, "fast": 6, "long-range": 6, "heavy": 18, "ftl": 6, "robot": -6}
FIGHTER_SURCHARGES = FIGHTER_TYPES | FIGHTER_MODS
SKILLS = ("ace", "turkey")
SMALL_HANGAR = Cost(6, 18)


class _Berth(Kind):
    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        for group in turn.battle.aboard(ship):
            if group.hangar == system.slot:
                turn.note(CraftLost(group, group.lose(group.strength), "hangar"))
        return 0


class Hangar(_Berth):
    """With one group of fighters, of the type that its traits give. A class is the size of a short group."""

    id, name, aliases = "hangar", "Hangar", ("fighters", "fighter bay")
    price = Cost(9, 27)
    classes = range(1, 9)
    traits = ("empty", "rack", *FIGHTER_SURCHARGES, *SKILLS)
    one_of = ("empty", *FIGHTER_TYPES)
    repair_rank = 6

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return SMALL_HANGAR if "rack" in mount.traits else self.price

    def cost_on(self, mount: Mount, frame: Frame, options: Options) -> Cost:
        return SMALL_HANGAR if frame.has(LaunchTube.id) else self.cost(mount)

    def craft_points(self, mount: Mount) -> int:
        return fighter_points(mount)

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        if "light" in mount.traits and (barred := {"heavy", "long-range", "ftl"} & set(mount.traits)):
            return f"cannot be both light and {min(barred)}"
        if set(SKILLS) <= set(mount.traits):
            return "cannot be both ace and turkey"
        return super().misfit(mount, frame, options)


def fighter_points(mount: Mount) -> int:
    if mount.kind != Hangar.id or "empty" in mount.traits:
        return 0
    return GROUP_POINTS + sum(FIGHTER_SURCHARGES.get(trait, 0) for trait in mount.traits)


class LaunchTube(Kind):
    id, name, aliases = "launch tube", "Launch tube", ("tube",)
    traits = ("catapult",)
    repair_rank = 6

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(3, 9 + len(mount.traits))

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return " ".join(system.traits)


class GunboatRack(_Berth):
    id, name = "gunboat rack", "Gunboat rack"
    price = Cost(18, 0)
    repair_rank = 6


BOAT_POINTS = {
    **dict.fromkeys(("beam", "plasma", "graser", "needle", "pds"), 9),
    **dict.fromkeys(("torpedo", "kgun", "submunition", "missile", "rocket", "ads"), 12),
    **dict.fromkeys(("gatling", "mkp", "scatterpack", "bomber"), 15),
}
SQUADRON_POINTS = {"heavy": 12, "screened": 12, "ecm": 3, "ftl": 6}
MOST_BOATS, MOST_BOAT_ECM = 6, 3


class Gunboats(Kind):
    """One squadron. Its traits name each boat, and each level of ECM."""

    id, name, aliases = "gunboats", "Gunboats", ("gunboat squadron", "gunboat")
    traits = (*BOAT_POINTS, *SQUADRON_POINTS)
    one_of = ("heavy", "screened")
    counts_traits = True
    checked = False

    def craft_points(self, mount: Mount) -> int:
        return sum((BOAT_POINTS | SQUADRON_POINTS)[trait] for trait in mount.traits)

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        if not 1 <= sum(trait in BOAT_POINTS for trait in mount.traits) <= MOST_BOATS:
            return f"must name 1 to {MOST_BOATS} boats, as in `gunboats beam beam torpedo`"
        if mount.traits.count("ecm") > MOST_BOAT_ECM:
            return f"have at most {MOST_BOAT_ECM} levels of ECM"
        carried = sum(other.kind == self.id and "ftl" not in other.traits for other in frame.mounts)
        if carried > frame.count(GunboatRack.id):
            return "need a `gunboat rack` for each squadron that has no `ftl`"
        return super().misfit(mount, frame, options)
