"""Verbs for scrambling, for what a group is armed with and aims at, and for ships' fire at small craft."""

from bot.engine.battles.state import find_unit
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import find
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship
from bot.games.fullthrust.rules import close_fire, gunnery
from bot.games.fullthrust.rules.fighters import fighters_of
from bot.games.fullthrust.rules.notation import find_systems
from bot.games.fullthrust.rules.wings import ROLES

GROUPS_TOO = ("ship", "fighter group")

verbs = Verbs()


@verbs.unit('"scramble" [words]')
def scramble(desk: Desk[Battle], ship: Ship, setting: str | None) -> None:
    if not ship.fitted("hangar"):
        raise Illegal(f"{ship.shown} has no hangar to scramble fighters from.")
    settings = {"on": True, "fighters": True, "off": False}
    ship.orders.standing.scramble = find(setting or "on", settings, "setting")


@verbs.unit('("loadout" | "rearm") "as"? words', kinds=GROUPS_TOO)
def loadout(desk: Desk[Battle], unit: Ship | Group, role: str) -> None:
    if not (groups := [group for group in fighters_of(desk.battle, unit) if group.flies_as("multirole")]):
        raise Illegal(
            f"{unit.shown} has no multirole fighters, and only those change their arms (Fighter types)."
        )
    chosen = find(role.removesuffix("s"), {name: name for name in ROLES}, "role")
    for group in groups:
        desk.edit(group).loadout = chosen


def can_snipe(group: Group) -> bool:
    return group.flies_as("ace") or "needle" in group.boats


@verbs.unit('"snipe" "at"? words', kinds=GROUPS_TOO)
def snipe(desk: Desk[Battle], unit: Ship | Group, name: str) -> None:
    if not (groups := list(filter(can_snipe, fighters_of(desk.battle, unit)))):
        raise Illegal(f"{unit.shown} has no ace or needle gunboat to aim at a system (Fighter types).")
    for group in map(desk.edit, groups):
        mark, target = None, desk.battle.ship(group.mission.target)
        if name != "off":
            if not target or group.mission.task != "attack":
                raise Illegal("Name the ship first, as in `attack Raider, snipe drive`.")
            mark = find_systems(target, name, gunnery.needle_marks(target), "working system")[0].slot
        group.mission = group.mission.model_copy(update={"mark": mark})


@verbs.unit('"engage" words')
def engage(desk: Desk[Battle], ship: Ship, name: str) -> None:
    battle = desk.battle
    if not (groups := [group for group in battle.flying() if group.side != ship.side]):
        raise Illegal("No enemy fighters or gunboats are flying. To aim at a ship, use `fire at`.")
    group = find_unit(name, groups, "enemy group")
    if not group.is_gunboats and not battle.options.continuum:
        raise Illegal("Ships' weapons fire at fighters only under the option `continuum` (Point defence).")
    if battle.step == "fire" and not close_fire.guns_on(battle, ship, group):
        distance = gunnery.mu(ship.at.range_to(group.at))
        raise Illegal(f"No free gun of {ship.shown}'s can hit {group.shown}, at {distance} (Gunboats).")
    ship.orders.engage = group.id
