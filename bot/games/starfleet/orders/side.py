"""Orders for a whole side: its break conditions and its seekers."""

from typing import Literal, cast

from bot.engine.battles.state import find_unit
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.orders import BREAKS, Often
from bot.games.starfleet.model.units import Seeker
from bot.games.starfleet.orders.desk import Desk, impulse_to_come, in_sight
from bot.games.starfleet.rules.combat.aiming import channels_used, control_limit
from bot.games.starfleet.rules.kinds.seekers import can_guide

verbs = Verbs()

FURTHEST_BREAK = 50
_OFTEN = {"once": "once a turn", "always": "every time"}


@verbs.side('"break" BREAK [NUMBER] [OFTEN]')
def set_break(desk: Desk, kind: str, number: int | None, often: str | None) -> str:
    """Setting a condition arms it again, even if it has stopped play this turn."""
    orders = desk.edit_side().orders
    if number is not None:
        if kind not in ("range", "seeker") or not 0 <= number <= FURTHEST_BREAK:
            raise Illegal(f"Only `break range` and `break seeker` take a number, from 0 to {FURTHEST_BREAK}.")
        setattr(orders, kind, number)
    if often in (None, "on"):
        often = "always" if orders.often(kind) == "always" else "once"
    orders.breaks[kind] = cast("Often", often)
    orders.spent = [other for other in orders.spent if other != kind]
    if often == "off":
        return f"**Play will not stop** when {orders.wording(kind)}."
    return f"**Play will stop** when {orders.wording(kind)}, {_OFTEN[str(often)]}."


@verbs.side('"breaks" OFTEN')
def all_breaks(desk: Desk, often: str) -> str:
    orders = desk.edit_side().orders
    orders.breaks = {} if often == "on" else dict.fromkeys(BREAKS, cast("Often", often))
    orders.spent = []
    return "**The usual breaks are on.**" if often == "on" else f"**All breaks: {_OFTEN.get(often, often)}.**"


@verbs.side('"break" when')
def break_at(desk: Desk, when: int) -> str:
    desk.edit_side().orders.impulse = impulse_to_come(when, desk.battle.next_move)
    return f"**Play will stop on impulse {when}**, after movement and before fire."


@verbs.side('"seekers" SIDE')
def ties(desk: Desk, side: Literal["left", "right"]) -> str:
    desk.edit_side().orders.ties = side
    return f"**Your seekers go {side}** when both ways are as good."


def _own_seeker(desk: Desk, name: str) -> Seeker:
    unit = in_sight(desk, name)
    if not (seeker := desk.battle.get(Seeker, unit.id)) or seeker.side != desk.seat:
        raise Illegal(f"{unit.shown} is not one of your seekers. Give its number, such as `#12`.")
    return desk.edit(seeker)


@verbs.side('"drop" PHRASE')
def drop(desk: Desk, name: str) -> str:
    seeker = _own_seeker(desk, name)
    seeker.released = True
    fate = "It will fly straight on, and hit no ship (FRJD1.324)." if seeker.kind == "round" else ""
    return f"**Control of {seeker.shown} is dropped.** {fate}".strip()


@verbs.side('"transfer" PHRASE "to" PHRASE')
def transfer(desk: Desk, name: str, to: str) -> str:
    battle, seeker = desk.battle, _own_seeker(desk, name)
    ship, target = (
        find_unit(to, battle.active(desk.seat), "ship of yours on the map"),
        battle.unit(seeker.target),
    )
    if target is None:
        raise Illegal(f"{seeker.shown} has lost its target, and cannot be given another (FRJD1.311).")
    seeker.guide = None
    if not can_guide(battle, ship, seeker, target) or channels_used(battle, ship) >= control_limit(
        battle, ship
    ):
        raise Illegal(
            f"{ship.shown} cannot guide {seeker.shown}. It needs a free channel, active fire control and a "
            "lock-on, within 35 hexes of the seeker and its target (FRJD1.311, FRJD1.341)."
        )
    seeker.guide, seeker.released = ship.id, False
    return f"**{ship.shown} now guides {seeker.shown}.**"
