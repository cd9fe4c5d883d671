"""Forms with a field for each ship, which steer or aim a fleet at one go."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.engine.orders.desk import Desk
from bot.engine.orders.pages import Choice
from bot.engine.panels import MOST_ENTRIES, Field, OrderForm, in_fives
from bot.games.fullthrust.model.movement import Helm, turned
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.views import helm_menus, words
from bot.games.fullthrust.views.menus import ShipMenus

LABELS = {"move": "Steer", "fire": "Aim"}


def forms(desk: Desk[Battle], ships: Sequence[Ship]) -> list[OrderForm]:
    step = desk.battle.step
    if step not in LABELS:
        return []
    field = _helm if step == "move" else _target
    title = "Steer your ships" if step == "move" else "Choose each ship's target"
    return in_fives(LABELS[step], [partial(field, ShipMenus(desk, ship, "s")) for ship in ships], title)


def _usual_helms(ship: Ship) -> list[Helm]:
    """As many as a field holds: each turn, small changes of velocity and all of the thrust come first."""
    thrust, now = ship.drive.thrust, ship.orders.helm

    def rarity(order: Helm) -> tuple[bool, int, bool, int]:
        is_full = order.thrust == thrust or order.change == -ship.velocity
        is_plain = not order.change if order.turns else is_full or abs(order.change) <= 2
        rank = 0 if is_plain else 1 if is_full else 3 if order.turns else 2
        return order != now, rank, rank == 1 and order.change < 0, -order.turning if is_full else order.thrust

    usual = sorted({now, *ship.drive.choices(ship.velocity)}, key=lambda order: (rarity(order), str(order)))
    return sorted(usual[:MOST_ENTRIES], key=lambda order: (sum(order.turns), -order.change))


def _helm_choices(ship: Ship) -> Iterator[Choice]:
    for order in _usual_helms(ship):
        turn = sum(order.turns)
        way = f"{'Port' if turn < 0 else 'Starboard'} {abs(turn)}" if turn else "Straight on"
        label = f"{way}, velocity {ship.velocity + order.change}"
        # Any other, such as a roll or a double turn, was typed: it is here to be kept.
        label = label if len(order.turns) < 2 and not order.roll else f"As ordered: {order}"
        note = f"Course {turned(ship.course, turn)}" + (f" ({order})" if order != Helm() else "")
        yield Choice(label, str(order), note, order == ship.orders.helm)


def _helm(menus: ShipMenus) -> Field:
    ship = menus.unit
    if ship.vector:
        choices = [
            choice._replace(chosen=choice.order == str(ship.orders.helm))
            for choice in helm_menus.intent_choices(menus.battle, ship)
        ]
    else:
        choices = list(_helm_choices(ship))
    return menus.field(ship.name, choices, f"Now {words.motion(ship)}. Its own page has every order")


def _target(menus: ShipMenus) -> Field:
    ship = menus.unit
    suggested = not ship.orders.priorities and not ship.orders.aims
    others = [Choice("Suggested fire", "clear", chosen=suggested), Choice("Hold fire", "hold")]
    return Field(ship.name, [*menus.entries(others), *menus.volleys()[0].entries], words.standing(ship))
