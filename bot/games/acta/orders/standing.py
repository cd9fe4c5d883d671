"""Orders that save a wait: a civilian's standing course and action, and a target that is given with the move."""

from bot.engine.battles.state import find_target
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.plane import Point
from bot.engine.refusals import Illegal
from bot.games.acta.model.orders import ANY_TARGET, ActionName, Helm, Special
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders import moving
from bot.games.acta.rules import specials

verbs = Verbs()


def _check_civilian(ship: Ship) -> None:
    if not ship.civilian:
        raise Illegal(f"Only civilians move on standing orders. {ship.shown} is ordered each turn.")


def _stand(ship: Ship, helm: Helm | None) -> None:
    _check_civilian(ship)
    ship.amend(routine=helm, **({} if ship.now.moved else {"helm": helm}))


@verbs.unit("_STANDING _AVOID NAME")
def standing_avoid(desk: Desk[Battle], ship: Ship, name: str) -> None:
    _stand(ship, Helm(aim="avoid", target=moving.other_ship(desk.battle, ship, name).id))


@verbs.unit("_STANDING _CLOSE NAME")
def standing_close(desk: Desk[Battle], ship: Ship, name: str) -> None:
    _stand(ship, Helm(aim="close", target=moving.other_ship(desk.battle, ship, name).id))


@verbs.unit("_STANDING (_TO POINT | _MIDDLE)")
def standing_go_to(desk: Desk[Battle], ship: Ship, point: Point | None = None) -> None:
    _stand(ship, Helm(aim="to", point=moving.on_the_table(desk.battle, ship, point)))


@verbs.unit("_STANDING _STOP")
def standing_stop(desk: Desk[Battle], ship: Ship) -> None:
    _stand(ship, Helm(aim="course"))


@verbs.unit("_STANDING _AUTO")
def standing_auto(desk: Desk[Battle], ship: Ship) -> None:
    _stand(ship, None)


@verbs.unit("_STANDING ACTION")
def standing_action(desk: Desk[Battle], ship: Ship, name: ActionName) -> None:
    _check_civilian(ship)
    if reason := "it ends the ship's battle" if name == "warp" else specials.why_not(desk.battle, ship, name):
        raise Illegal(f"That cannot be {ship.shown}'s standing action: {reason}.")
    drill = None if name == "no action" else Special(name=name)
    ship.amend(drill=drill, **({} if ship.now.moved else {"special": drill}))


@verbs.unit("_TARGET NAME")
def target(desk: Desk[Battle], ship: Ship, name: str) -> None:
    if name in ("any", "later"):
        ship.amend(target=ANY_TARGET if name == "any" else None)
    else:
        ship.amend(target=find_target(name, desk.battle.ships, ship.side).id)


@verbs.side("_BREAK_CIVILIANS [SWITCH]")
def break_civilians(desk: Desk[Battle], switch: str | None) -> str:
    desk.edit_side().stops_for_civilians = switch != "off"
    if switch == "off":
        return "**Your civilians move on their standing orders**, unless you are asked then anyway."
    return "**Play will stop for your civilians' moves** in every turn."
