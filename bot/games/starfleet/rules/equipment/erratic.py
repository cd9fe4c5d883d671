"""Erratic manoeuvres (C10.0)."""

from fractions import Fraction

from bot.engine.events import Fact
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.equipment.cues import take_due, waiting
from bot.games.starfleet.rules.equipment.devices.web import strength_at
from bot.games.starfleet.rules.equipment.reserve import draw_reserve
from bot.games.starfleet.rules.equipment.system import Act, Segment, System, all_but
from bot.games.starfleet.rules.kind import expose, remove

LINE = "erratic"
HEXES, NIMBLE_HEXES = 6, 3
ECM = 4


class Swerves(Fact):
    """A start or a stop, which acts at the end of the impulse."""

    ship: Ship
    starts: bool


def cost(ship: Ship) -> Fraction:
    return (NIMBLE_HEXES if ship.nimble else HEXES) * ship.design.move_cost


def pay(ship: Ship, turn: int) -> Fraction:
    """From its line of the form, and then from reserve warp. Returns the second part."""
    if ship.is_base:
        raise Illegal(f"{ship.shown} is a base, and cannot manoeuvre (C10.0).")
    if ship.gear.erratic_turn == turn:
        raise Illegal(f"{ship.shown} can start erratic manoeuvres only once in a turn (C10.31).")
    short = max(NONE, cost(ship) - ship.stores.funds.get(LINE, NONE))
    draw_reserve(ship, short, "Starting erratic manoeuvres", warp=True)
    ship.stores.use(LINE, cost(ship))
    ship.gear.erratic_turn = turn
    return short


def begin_turn(play: Play, ship: Ship) -> None:
    """They carry on only if they are ordered again from impulse 1."""
    if not ship.gear.erratic:
        return
    again = [o for o in waiting(ship, "erratic") if o.value and (o.impulse or 1) == 1 and o.range is None]
    if again and ship.stores.funds.get(LINE, NONE) >= cost(ship):
        ship.plan.timed.remove(again[0])
        pay(ship, play.battle.turn)
    else:
        ship.gear.erratic = False


def announce(play: Play, ship: Ship) -> None:
    gear = ship.gear
    for order in take_due(play.battle, ship, "erratic"):
        if bool(order.value) == (gear.erratic != gear.erratic_changes):
            continue
        try:
            if order.value and strength_at(play.battle, ship.at):
                raise Illegal(f"{ship.shown} cannot make erratic manoeuvres in a web (C10.24).")
            if order.value:
                pay(ship, play.battle.turn)
        except Illegal as why:
            play.spoil(ship, "order", str(why))
            continue
        gear.erratic_changes = not gear.erratic_changes
        expose(play, ship)
        play.note(Swerves(ship, bool(order.value)))


def take_effect(ship: Ship) -> None:
    gear = ship.gear
    if gear.erratic_changes:
        gear.erratic, gear.erratic_changes = not gear.erratic, False


def is_erratic(unit: Unit | None) -> bool:
    return type(unit) is Ship and unit.gear.erratic


class Erratic(System):
    segments = (Segment.TURN_START, Segment.SPEEDS, Segment.IMPULSE_END)
    may_forbid = all_but("move")

    def fitted(self, ship: Ship) -> bool:
        return ship.gear.erratic or ship.gear.erratic_changes or bool(waiting(ship, "erratic"))

    def act(self, play: Play, segment: Segment) -> None:
        for ship in filter(self.fitted, play.battle.active()):
            if segment == Segment.TURN_START:
                begin_turn(play, ship)
            elif segment == Segment.SPEEDS:
                announce(play, ship)
                if ship.gear.erratic and not ship.gear.erratic_changes and strength_at(play.battle, ship.at):
                    ship.gear.erratic_changes = True
                    play.note(Swerves(ship, False))
            else:
                take_effect(ship)
                if ship.gear.erratic and (weasel := play.battle.weasel_of(ship)):
                    remove(play, weasel, "ship left")  # its cost counts as speed (C2.42)

    def forbids(self, battle: Battle, unit: Unit, act: Act) -> str | None:
        if type(unit) is not Ship or not unit.gear.erratic:
            return None
        if act == "fire":
            return "it is erratic, on passive fire control (D19.0)" if unit.fire_control == "off" else None
        return "it is making erratic manoeuvres (C10.5)"

    def ecm(self, battle: Battle, target: Unit, firer: Unit | None) -> int:
        return ECM * (is_erratic(target) + is_erratic(firer))
