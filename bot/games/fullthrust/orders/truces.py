"""A standing truce, in a battle of three sides or more."""

from bot.engine.orders import truces
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.games.fullthrust.model.orders import Mission
from bot.games.fullthrust.model.state import Battle

verbs = Verbs()


@verbs.side('"truce" words')
def truce(desk: Desk[Battle], name: str) -> str:
    """It takes back the side's priorities, aims and missions there, but for what has been announced."""
    other, answer = truces.begin(desk, name)
    battle = desk.battle
    theirs = {unit.id for unit in battle.units.values() if unit.side == other}
    for ship in battle.fleet(desk.seat):
        orders, bound = desk.edit(ship).orders, {system.slot for system in ship.systems if system.announced}
        if orders.priorities:
            orders.priorities = tuple(target for target in orders.priorities if target not in theirs)
        orders.aims = {
            slot: aim
            for slot, aim in orders.aims.items()
            if not aim or aim.target not in theirs or slot in bound
        }
    for group in battle.groups:
        if group.side == desk.seat and group.mission.target in theirs:
            desk.edit(group).mission = Mission()
    return answer


@verbs.side('("end" | "no" | "cancel") "truce" words')
def end_truce(desk: Desk[Battle], name: str) -> str:
    return truces.end(desk, name)
