"""Verbs for the orders that hold until they are changed, and for fighters' missions."""

from typing import get_args

from bot.engine.battles.state import find_unit
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import find
from bot.games.fullthrust.model.orders import Defence, Mission, Task
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship
from bot.games.fullthrust.orders.grammar import Targets
from bot.games.fullthrust.rules.fighters import fighters_of
from bot.games.fullthrust.rules.notation import find_systems

verbs = Verbs()


@verbs.unit('("defence" | "defense") words')
def defence(desk: Desk[Battle], ship: Ship, setting: str) -> None:
    ship.orders.standing.defence = find(
        setting, {name: name for name in get_args(Defence)}, "point-defence setting"
    )


@verbs.unit('"repair" words')
def repair(desk: Desk[Battle], ship: Ship, name: str) -> None:
    systems = [] if name == "auto" else find_systems(ship, name, ship.systems, "system")
    first = max(systems, key=lambda system: system.can_be_repaired, default=None)
    ship.orders.standing.repair = first.slot if first else None


@verbs.unit('"cover" words')
def cover(desk: Desk[Battle], ship: Ship, name: str) -> None:
    if not ship.fitted("adfc") and not ship.fitted("scattergun"):
        raise Illegal(f"{ship.shown} needs an ADFC to cover another ship (Point defence).")
    friends = [friend for friend in desk.battle.fleet(ship.side) if friend is not ship]
    ship.orders.standing.cover = None if name == "auto" else find_unit(name, friends, "friendly ship").id


@verbs.unit('"fighters"? TASK ["to"? aim]', kinds=("ship", "fighter group"))
def mission(desk: Desk[Battle], unit: Ship | Group, task: Task, aim: Targets | None) -> str:
    """For one group, or for those of a carrier's that can fly it."""
    if not (groups := fighters_of(desk.battle, unit)):
        raise Illegal(f"{unit.shown} has no fighters. To aim its guns, use `fire at`.")
    refusals: list[Illegal] = []
    for group in groups:
        try:
            desk.edit(group).mission = _read_mission(desk.battle, group, task, aim or Targets())
        except Illegal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(groups):
        raise refusals[0]
    return " ".join(f"{refusal} Their mission is unchanged." for refusal in refusals)


def _read_mission(battle: Battle, group: Group, task: Task, aim: Targets) -> Mission:
    if task == "fly" and not (aim.point and battle.holds(aim.point)):
        raise Illegal("Give a place on the table, as in `fly to 30,24`.")
    if task not in ("attack", "escort"):
        return Mission(task=task, point=aim.point if task == "fly" else None)
    if not aim.names:
        raise Illegal(f"Name the ship to {task}.")
    target = battle.named(aim.names[0])
    ships = {ship.id for ship in battle.ships if ship.on_table}
    present = target.id in ships or (task == "attack" and target in battle.flying())
    if not present or (target.side == group.side) != (task == "escort"):
        whom = "a friendly ship" if task == "escort" else "an enemy ship or group"
        raise Illegal(f"Fighters {task} {whom} on the table, and {target.shown} is not one.")
    if (
        task == "attack"
        and target.id in ships
        and group.flies_as("interceptor")
        and not battle.options.continuum
    ):
        raise Illegal(f"{group.shown} are interceptors, which cannot hurt ships (Fighters).")
    return Mission(task=task, target=target.id)
