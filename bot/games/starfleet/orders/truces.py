"""A standing truce, in a battle of three sides or more."""

from bot.engine.orders import truces
from bot.engine.orders.verbs import Verbs
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.orders.equipment.subject import Subject

verbs = Verbs()


@verbs.side("_TRUCE SIDE_NAME")
def truce(desk: Desk, name: str) -> str:
    """It takes back the side's targets and shots there, which would otherwise stand."""
    other, answer = truces.begin(desk, name)
    theirs = {unit.id for unit in desk.battle.units.values() if unit.side == other}
    for ship in desk.battle.every(Ship):
        if ship.side == desk.seat:
            plan = desk.edit(ship).plan
            plan.shots = [shot for shot in plan.shots if shot.target not in theirs]
            plan.target = None if plan.target in theirs else plan.target
            if plan.course == "pursue" and plan.about in theirs:
                plan.course, plan.about = "attack", None
    return answer


@verbs.side("_END_TRUCE SIDE_NAME")
def end_truce(desk: Desk, name: str) -> str:
    return truces.end(desk, name)


SUBJECT = Subject(
    verbs,
    terminals=r"""
_TRUCE.2: /truce\b/
_END_TRUCE.3: /(end|no|cancel) (the )?truce\b/
SIDE_NAME: /\S.*/
""",
)
