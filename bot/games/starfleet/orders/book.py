"""Whom an order is for, and what it has to be confirmed for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.engine.actions import Arm, Fire
from bot.engine.battles.state import SHIP, Unit
from bot.engine.copies import changed
from bot.engine.events import Seat
from bot.engine.numbers import show
from bot.engine.orders.desk import OrderBook
from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Clause
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import fold, listing, quote
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk, aimed_at
from bot.games.starfleet.orders.equipment.registry import SUBJECTS
from bot.games.starfleet.orders.equipment.subject import Foresight
from bot.games.starfleet.orders.grammar import FRAME, TYPES
from bot.games.starfleet.orders.weapons import shot_harms, with_newest_shots
from bot.games.starfleet.play import defaults, drafts, forecast
from bot.games.starfleet.play.steps import ENTRY, HELM, SHOPPING, STEPS

_SPEEDS = {"speed", "change_speed"}
_MOVING = {*_SPEEDS, "accelerate", *HELM}
_COURSES = {"course", "attack", "chase", "go_to"}
_PLOTTING = {"step", "het", "plot"}
_BEFORE_ARRIVAL = {*ENTRY, *SHOPPING, *(verb for subject in SUBJECTS for verb in subject.allowed_in("lobby"))}
_HARMS = {verb.name: subject.harms for subject in SUBJECTS for verb in subject.verbs if subject.harms}
_FIRING = ("fire", "sweep")
_FORESEEN = {
    verb.name: subject.foreseen for subject in SUBJECTS for verb in subject.verbs if subject.foreseen
} | dict.fromkeys(_FIRING, Foresight("plan", "shots", shot_harms))
_GUNBOATS = {"pfs": "pf", "interceptors": "interceptor"}


class Book(OrderBook[Battle]):
    as_printed = {r"(?<=fire at will), at close range \(.*\)|(?<=hold fire) while it hides": ""}
    frame = "\n".join([FRAME, *(subject.terminals for subject in SUBJECTS)])
    types = TYPES | {name: read for subject in SUBJECTS for name, read in subject.types.items()}
    steps = {
        name: replace(step, verbs={*step.verbs, *(verb for s in SUBJECTS for verb in s.allowed_in(name))})
        for name, step in STEPS.items()
    }
    before_a_name = "|".join(
        ["at|(?<!go )to|attack|pursue|evade|target|tractor", *(w for s in SUBJECTS for w in s.before_a_name)]
    )
    reserved = r"will$|(range|impulse|power) [0-9.]"
    groups = ("all", *_GUNBOATS)
    foreseen = _FORESEEN.keys()
    more_help = "`/rule sfb-orders` lists them all."

    def check_seat(self, battle: Battle, seat: Seat) -> None:
        if seat in battle.asked:
            return
        if not any(ship.in_play for ship in battle.ships_of(seat)):
            raise Illegal(f"{seat} has no ships left in this battle, so it has no orders to give.")
        raise Illegal(
            f"Play has stopped for {listing(battle.due)}, not for you, so your plans stand. You can change them "
            "at your next break, or with the next energy form."
        )

    def members(self, desk: Desk, group: str, clauses: Sequence[Clause]) -> Sequence[Unit]:
        """`all` passes over a ship with nothing to fire."""
        ships = desk.battle.active(desk.seat) or super().members(desk, group, clauses)
        if group in _GUNBOATS:
            ships = [ship for ship in desk.battle.active(desk.seat) if ship.design.hull == _GUNBOATS[group]]
        if (clauses[0].verb == "fire" or self.verbs[clauses[0].verb].fleetwide) and len(ships) > 1:
            return [ship for ship in ships if desk.accepts(clauses[0], ship)] or ships
        return ships

    def unnamed(self, desk: Desk, clauses: Sequence[Clause]) -> Sequence[Unit]:
        """The ships named last, or the side's only one."""
        if not desk.last and self.verbs[clauses[0].verb].fleetwide:
            return self.members(desk, "all", clauses)
        present = desk.battle.active(desk.seat) or desk.battle.ships_of(desk.seat)
        if not desk.last and len(present) > 1:
            names = listing((ship.shown for ship in desk.battle.ships_of(desk.seat) if ship.in_play), "or")
            raise Unreadable(f"Which ship is {quote(desk.text)} for? Begin with `all`, or with {names}.")
        return [desk.battle.units[number] for number in desk.last] or present

    def arrange(self, desk: Desk, unit: Ship, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """An order to `all` is not refused just because a base cannot take it."""
        if unit.kind != SHIP:
            return clauses
        [clause] = clauses
        if unit.is_base and not all(
            s.is_base for each in desk.units if (s := desk.battle.get(Ship, each.id))
        ):
            if clause.verb in _MOVING:
                return ()
            if not desk.accepts(clause, unit):
                desk.answers.append(f"{unit.shown} cannot take that order.")
                return ()
        if not unit.in_play:
            raise Illegal(f"{unit.shown} is {unit.status}, and takes no more orders.")
        if unit.status == "waiting" and clause.verb not in _BEFORE_ARRIVAL:
            raise Illegal(
                f"{unit.shown} is not on the map yet. Until then it takes only set-up orders, such as `enter`."
            )
        return clauses

    def harms(self, desk: Desk, unit: Ship) -> Sequence[Harm]:
        """A page does not offer what would lose the ship. It offers the rest, and the press asks for `confirm`."""
        battle, verb = desk.battle, desk.clauses[0].verb
        if unit.kind != SHIP:
            return ()
        if verb == "accelerate" and desk.is_trial:  # a page has eighteen, and each would fly the turn
            return ()
        if verb in _HARMS:
            return _HARMS[verb](desk, unit)
        asks = not desk.is_trial and not desk.confirmed and unit.status == "active"
        on_form = battle.step == "energy" and verb not in (*_PLOTTING, "discharge", "reset")
        wasted = [*forecast.discharges(unit), *forecast.starved(unit)] if asks and on_form else []
        return [*(() if verb in _COURSES else _dangers(battle, unit, verb)), *wasted]

    def foreseen_harms(self, battle: Battle, orders: Sequence[tuple[Ship, str]]) -> Sequence[Harm]:
        """Each order meets the speeds and courses that the message ends with."""
        ships = {
            ship.id: _FORESEEN[verb].rewound(
                battle.get(Ship, ship.id) or ship, with_newest_shots(ship) if verb in _FIRING else ship
            )
            for ship, verb in orders
        }
        view = changed(battle, {"units": battle.units | ships})
        ahead = cache(lambda: forecast.forecast(view, orders[0][0].side, breaks=False))
        return [harm for ship, verb in orders for harm in _FORESEEN[verb].harms(view, ships[ship.id], ahead)]

    def accept(self, desk: Desk, unit: Ship, harms: Sequence[Harm]) -> None:
        if desk.clauses[0].verb in _PLOTTING:
            unit.plan.reckless = True


def _dangers(battle: Battle, ship: Ship, verb: str) -> Sequence[Harm]:
    """A plot answers for its steps, a stop for the rest of the turn, and the form for its speed."""
    if verb in ("emergency_stop", "accelerate") or (verb in _SPEEDS and battle.step != "energy"):
        return drafts.project(battle, ship).harms
    if verb in _PLOTTING:
        if not (last := max(ship.plan.steps, default=0)):
            return ()
        course = drafts.project(battle, ship, last)
        if course.harms or course.can_be_saved(battle, last):
            return course.harms
        return [Harm(ship.id, "lost", "be unable to turn away from the map's edge or the terrain", True)]
    if battle.step != "energy" or ship.status != "active" or defaults.is_safe(battle, ship):
        return ()
    return [Harm(ship.id, "lost", "be unable to keep clear of the map's edge or the terrain", True)]


def give_command(desk: Desk, action: Arm | Fire) -> None:
    """The `range` of `/fire` is the one to wait for. The order's typed form is for its Confirm button."""
    ship = desk.battle.own(action.ship, desk.seat)
    weapon = fold(action.weapon)
    if isinstance(action, Arm):
        energy = "" if action.energy is None else f" with {show(action.energy)}"
        desk.give([ship], Clause("arm", (action.weapon, action.energy)), text=f"arm {weapon}{energy}")
        return
    within = None if action.range is None else int(action.range)
    terms = ("range", within), ("mode", action.mode), ("reserve", action.reserve)
    target = aimed_at(desk, ship, action.target) if action.target and isinstance(ship, Ship) else None
    words = [
        f"fire {weapon}",
        "" if not target else f"at #{target.id}" if target.id > 0 else f"at {target.at}",
        "" if within is None else f"range {within}",
        action.mode,
        "" if action.reserve is None else f"reserve {show(action.reserve)}",
    ]
    desk.give([ship], Clause("fire", (weapon, action.target, *terms)), text=" ".join(filter(None, words)))
