"""Orders for the middle of a turn. Each may wait for an impulse or a range, and so be given with the forms."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from bot.engine.numbers import show
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.equipment.arms import Option, Timed
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import LONGEST_RANGE, Desk, check_range, each_once, impulse_to_come
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.play import defaults, steps
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.energy import CHANGE_IMPULSES
from bot.games.starfleet.rules.equipment import erratic, reserve

verbs = Verbs()

Term = tuple[str, int]
MOST_TIMED = 12

_TERMINALS = r"""
timing: when -> timing_impulse
    | _RANGE NUMBER _OR_LESS? -> timing_range
_ACCELERATE.3: /(accelerate|unplotted speed)( to)?( speed)?\b/
_ERRATIC.3: /(start )?(erratic( man(o?eu|u)v(re|er)(s|ing)?)?|em)\b/
_STOP_ERRATIC.3: /stop erratic( man(o?eu|u)v(re|er)(s|ing)?)?\b/
_CANCEL_TIMED.3: /cancel timed( orders)?\b/
"""


def timed(what: Option, value: int, terms: Sequence[Term], first: int) -> Timed:
    """`first` is the earliest impulse on which it could be carried out."""
    given = each_once(terms)
    check_range(given.get("range"))
    return Timed(what, int(value), impulse_to_come(given.get("impulse"), first), given.get("range"))


def put(ship: Ship, order: Timed) -> None:
    """It replaces an order of its kind that waits for the same thing."""
    key = order.what, order.impulse, order.range
    others = [each for each in ship.plan.timed if (each.what, each.impulse, each.range) != key]
    if len(others) >= MOST_TIMED:
        raise Illegal(f"A ship can have {MOST_TIMED} orders waiting. Take them back with `cancel timed`.")
    ship.plan.timed = sorted([*others, order], key=_sequence)


def _sequence(order: Timed) -> tuple[int, int]:
    """As they are likely to come: by impulse, and then as the range closes."""
    return order.impulse or 0, -(LONGEST_RANGE + 1 if order.range is None else order.range)


def timed_text(battle: Battle, order: Timed) -> str:
    """As it is typed."""
    switch, unit = "on" if order.value else "off", battle.unit(order.value)
    deed = {
        "speed": f"accelerate to {order.value}",
        "fire control": f"fire control {switch}",
        "erratic": f"erratic {switch}",
        "tractor": f"tractor {unit.shown if unit else 'its target'}",
        "probe": f"launch probe at {order.at or (unit.shown if unit else 'its target')}",
    }.get(order.what, f"{order.what} {order.value}")
    near = "" if order.range is None else f", at range {order.range} or less"
    return deed + (near if near and order.impulse == 1 else f" from impulse {order.impulse}{near}")


def _enter(desk: Desk, ship: Ship, order: Timed, note: str = "") -> str:
    """It is tried on a draft, after those that come before it, since they share the batteries."""
    battle = desk.battle
    put(ship, order)
    draft, cost = powered(battle, ship), NONE
    draft.gear.erratic = draft.gear.erratic != draft.gear.erratic_changes and battle.step != "energy"
    draft.gear.active_at = None if battle.step == "energy" else draft.gear.active_at
    for each in ship.plan.timed:
        if each == order:
            cost = _rehearse(battle, draft, each)
            break
        with suppress(Illegal):
            _rehearse(battle, draft, each)
    paid = f" It takes {show(cost)} from the batteries." if cost else ""
    return f"**{ship.shown}: {timed_text(battle, order)}.**{paid}{note}"


def _rehearse(battle: Battle, draft: Ship, order: Timed) -> Fraction:
    clock = battle.clock_on(impulse := order.impulse or 1)
    match order.what:
        case "ECM" | "ECCM":
            return reserve.set_ew(draft, order.what, order.value, clock)
        case "speed":
            return reserve.accelerate(draft, order.value, impulse, clock)
        case "fire control":
            return reserve.switch_fire_control(draft, bool(order.value), clock)
        case "erratic":
            if draft.gear.erratic == bool(order.value):
                raise Illegal(
                    f"{draft.shown} will {'be erratic already' if order.value else 'not be erratic then'}."
                )
            draft.gear.erratic = bool(order.value)
            return erratic.pay(draft, battle.turn) if order.value else NONE
    return NONE


@verbs.unit("LINE energy (_COMMA? timing)+")
def timed_line(desk: Desk, ship: Ship, name: str, points: Fraction | None, *terms: Term) -> str:
    """The level that it is to have, not the points to add."""
    if name not in ("ecm", "eccm") or points is None:
        only = "Only `ecm` and `eccm` can wait for an impulse or a range."
        raise Illegal(only if desk.battle.step == "energy" else steps.ALLOCATED)
    if points.denominator > 1:
        raise Illegal(f"EW comes in whole points, not {show(points)}.")
    kind: Option = "ECM" if name == "ecm" else "ECCM"
    return _enter(desk, ship, timed(kind, int(points), terms, max(1, desk.battle.impulse)))


@verbs.unit("_ACCELERATE NUMBER (_COMMA? timing)*", risky=True)
def accelerate(desk: Desk, ship: Ship, speed: int, *terms: Term) -> str:
    """It is announced after one impulse's movement, for the next."""
    order = timed("speed", speed, terms, max(CHANGE_IMPULSES[0], desk.battle.next_move + 1))
    return _enter(desk, ship, order, " A later start costs less." if order.range is not None else "")


@verbs.unit("_FIRE_CONTROL LEVEL (_COMMA? timing)+")
def switch_fire_control(desk: Desk, ship: Ship, level: str, *terms: Term) -> str:
    if level in ("low", "minimum"):
        raise Illegal("Low power is chosen on the energy form. In mid-turn, fire control is `on` or `off`.")
    on = level != "off"
    note = (
        f" It takes {reserve.WARM_UP} impulses to come on."
        if on
        else f" It then guides no seeker, and fires only to range {reserve.PASSIVE_RANGE}."
    )
    return _enter(desk, ship, timed("fire control", on, terms, max(1, desk.battle.impulse)), note)


@verbs.unit("_ERRATIC [SWITCH] (_COMMA? timing)*", risky=True)
def manoeuvre_erratically(desk: Desk, ship: Ship, on: bool | None, *terms: Term) -> str:
    """With the forms it is paid for on the form, and `erratic off` alone takes it back."""
    battle, on = desk.battle, on is not False
    if battle.step == "energy" and (on or not terms):
        ship.form.lines.pop(erratic.LINE, None)
        ship.plan.timed = [
            each for each in ship.plan.timed if each.what != "erratic" or (on and not each.value)
        ]
        if on and not ship.is_base:
            ship.form.lines[erratic.LINE] = erratic.cost(ship)
        defaults.keep_safe(battle, ship)
        if not on:
            return f"**{ship.shown} makes no erratic manoeuvres this turn.**"
    paid = (
        f" It takes {show(erratic.cost(ship))} warp from the form." if on and battle.step == "energy" else ""
    )
    effect = f" {erratic.ECM} ECM for it and against it; it cannot launch or guide." if on else ""
    return _enter(desk, ship, timed("erratic", on, terms, battle.next_move), paid + effect)


@verbs.unit("_STOP_ERRATIC (_COMMA? timing)*", risky=True)
def stop_erratic(desk: Desk, ship: Ship, *terms: Term) -> str:
    return manoeuvre_erratically(desk, ship, False, *terms)


@verbs.unit("_CANCEL_TIMED")
def cancel_timed(desk: Desk, ship: Ship) -> str:
    ship.plan.timed = []
    if desk.battle.step == "energy" and erratic.LINE in ship.form.lines:
        del ship.form.lines[erratic.LINE]
        defaults.keep_safe(desk.battle, ship)
    return f"**{ship.shown} has no timed orders.**"


SUBJECT = Subject(
    verbs,
    terminals=_TERMINALS,
    types={
        "timing_impulse": lambda impulse: ("impulse", impulse),
        "timing_range": lambda hexes: ("range", hexes),
    },
)
