"""Forms that plan a ship's turn, or a whole fleet's, at one go."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.engine.orders.pages import Choice
from bot.engine.panels import MOST_ENTRIES, MOST_FIELDS, Entry, Field, Menu, OrderForm, Press
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.rules.energy import acceleration_limit
from bot.games.starfleet.views.panels import energy
from bot.games.starfleet.views.panels import ship as pages
from bot.games.starfleet.views.panels.page import Page

_TURNS = {"Turn left": "left", "Turn right": "right", "Slip left": "slip left", "Slip right": "slip right"}
_HABITS = {"Fire at will": "fire at will", "Hold fire": "hold fire"}
_AT_RANGE = {f"Everything at range {n} or less": f"fire all range {n}" for n in pages.RANGES}
_FIRING = {"Everything, as soon as it bears": "fire all"} | _AT_RANGE


def _speed_field(speeds: Sequence[Entry]) -> Field:
    """Fastest first. Every other one of the slowest gives way, until a field holds them."""
    extra = len(speeds) - MOST_ENTRIES
    dropped = [entry for entry in speeds[-2::-2] if not entry.chosen][: max(0, extra)]
    note = "The speeds between these are on the panel" if dropped else ""
    return Field("Speed", [entry for entry in speeds if entry not in dropped], note)


def plan(page: Page) -> OrderForm:
    return OrderForm("Plan", lambda: _ship_fields(page), f"{page.unit.name}'s plan")


def _ship_fields(page: Page) -> list[Field]:
    """In the order in which they are entered: a turn depends on the speed, and a shot on the arming."""
    ship, allocating = page.unit, page.battle.step == "energy"
    first: list[Field] = []
    if allocating and not ship.is_base:
        speeds = [
            replace(entry, chosen=ship.form.speed is None) if entry.press.order.endswith("auto") else entry
            for entry in energy.speed_menu(page).entries
        ]
        first.append(_speed_field(speeds))
    if allocating:
        menus = (row for row in energy.arming(page).rows if isinstance(row, Menu) and row.entries)
        first += [Field(menu.prompt, menu.entries) for menu in menus][:2]
    turns = (
        [] if ship.is_base else page.entries(Choice(*each, "As soon as it can") for each in _TURNS.items())
    )
    courses, fire = pages.course_menu(page).entries, Field("Fire", _fire_entries(page))
    if len(first) + 3 > MOST_FIELDS:
        return [*first, Field("Turn or course", [*turns, *courses]), fire]
    return [*first, Field("Course", courses), Field("Turn", turns, "The course takes over after it"), fire]


def _fire_entries(page: Page) -> list[Entry]:
    """A ship that can fire at all can wait for any range."""
    ship = page.unit
    habit = "" if ship.plan.shots else "fire at will" if ship.plan.at_will else "hold fire"
    orders = _HABITS | (_FIRING if page.desk.accepts("fire all", ship) else {})
    salvoes = (
        Choice(label, f"fire {weapons} {mode}".strip(), "As soon as it bears")
        for label, weapons, mode in pages.salvoes(ship)
    )
    entries = [Entry(label, page.press(order), chosen=order == habit) for label, order in orders.items()]
    return entries + page.entries(salvoes)


def _top_speed(ships: Sequence[Ship]) -> int:
    """That all of them can pay for."""
    top = min(acceleration_limit(ship, False, {}) for ship in ships)
    for ship in ships:
        while top and not energy.at_speed(ship, top):
            top -= 1
    return top


def _speeds(desk: Desk, ships: Sequence[Ship], subject: str) -> Sequence[Entry]:
    if desk.battle.step != "energy" or not ships:
        return []
    return _speeds_up_to(_top_speed(ships), subject)


@cache
def _speeds_up_to(top: int, subject: str) -> Sequence[Entry]:
    entries = (Entry(f"Speed {n}", Press(f"{subject}speed {n}")) for n in range(top, -1, -1))
    return (Entry("Suggested speeds", Press(f"{subject}speed auto")), *entries)


def fleet_speed(desk: Desk, ships: Sequence[Ship]) -> Menu:
    return Menu("One speed for all…", _speeds(desk, [ship for ship in ships if not ship.is_base], "all "))


def fleet_plan(desk: Desk, ships: Sequence[Ship]) -> list[OrderForm]:
    """For the ships that move. It offers only what each of them can do."""
    movers = [ship for ship in ships if not ship.is_base][:MOST_ENTRIES]

    def offered(orders: dict[str, str]) -> list[Entry]:
        return [Entry(label, Press(order)) for label, order in orders.items()]

    def ask() -> list[Field]:
        foes = Page(desk, movers[0], "s").nearest_enemies()
        targets = {"Leave the targets to me": "target auto"} | {foe.name: f"target #{foe.id}" for foe in foes}
        can_fire = all(desk.accepts("fire all", ship) for ship in movers)
        return [
            Field("Ships", [Entry(s.name, Press(f"#{s.id}"), chosen=True) for s in movers], subjects=True),
            _speed_field(_speeds(desk, movers, "")),
            Field("Course", offered(pages.COURSES)),
            Field("Target", offered(targets)),
            Field("Fire", offered(_HABITS | (_FIRING if can_fire else {}))),
        ]

    return [OrderForm("Plan", ask, "One plan for several ships")] if movers else []
