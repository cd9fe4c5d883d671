"""The first page, the page of break conditions, and the way to all the others."""

from collections.abc import Callable

from bot.engine.battles.state import LOBBY
from bot.engine.orders import truces
from bot.engine.orders.pages import PageName, page_of
from bot.engine.panels import Button, Entry, Item, Menu, Panel, Press, TypeOrders
from bot.engine.text import listing
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.orders import BREAKS, USUAL_STOPS
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.orders.wording import course_text, plot_texts, shot_text
from bot.games.starfleet.rules.allocation import first_speed, hides
from bot.games.starfleet.views.equipment.registry import IN_ORDER
from bot.games.starfleet.views.panels import energy, forms, ship
from bot.games.starfleet.views.panels.page import Page, page_text, ready_button
from bot.games.starfleet.views.scene import scene
from bot.games.starfleet.views.status import condition, roster, status

_PAGES: dict[str, Callable[[Page], Panel]] = {
    "s": lambda page: ship.overview(page, forms.plan(page)),
    "m": ship.plot,
    "x": ship.other,
    "f": ship.fire,
    "a": energy.arming,
    "e": energy.power,
}
_EVERY_BREAK = {"Usual": "on", "All once": "once", "All off": "off"}
_HOME = Button("Back", Press())


def panel(desk: Desk, name: PageName) -> Panel:
    battle, seat = desk.battle, desk.seat
    if battle.step == LOBBY:
        return Panel(page_text(roster(battle, desk.seat)))
    if seat not in battle.asked or battle.ending:
        waiting = f"Waiting for {listing(battle.due)}. Your plans stand until your next break."
        return Panel(page_text(battle.ending.text if battle.ending else waiting, status(battle, seat)))
    ships = {each.id: each for each in battle.active(seat)}
    if name.kind == "breaks":
        return _breaks(desk)
    if name.kind == "truces" and (menus := truces.menu(battle, seat)):
        text = (
            truces.note(battle, seat) or "**No truces.** Tick the sides that your ships are to leave alone."
        )
        return Panel(text, [*menus, [ready_button(battle), _HOME]])
    if name.kind in _PAGES and name.unit in ships and (battle.step == "energy" or name.kind not in "ae"):
        return _PAGES[name.kind](Page(desk, ships[name.unit], name.kind))
    for display in IN_ORDER:
        if display.kind == name.kind and name.unit in ships and display.offered(battle, ships[name.unit]):
            return display.page(Page(desk, ships[name.unit], name.kind, name.weapon))
    if len(ships) == 1:
        return _PAGES["s"](Page(desk, battle.active(seat)[0], "s"))
    return _fleet(desk, list(ships.values()), with_courses=name.kind == "courses" and desk.is_shown)


def _fleet(desk: Desk, ships: list[Ship], with_courses: bool) -> Panel:
    battle = desk.battle
    lines = [*filter(None, ship.heading(desk)), *(_line(battle, each) for each in ships)]
    choose = [
        Entry(each.name, Press(page=page_of("s", each)), f"#{each.id} {each.design.role}") for each in ships
    ]
    buttons: list[Item] = [
        ready_button(battle),
        *forms.fleet_plan(desk, ships),
        Button("Courses", Press(page="courses")),
        Button("Breaks", Press(page="breaks")),
        TypeOrders(example="all speed 16; all fire range 4" if battle.step == "energy" else "all fire"),
    ]
    picture = scene(battle, desk.seat, ship.courses(desk, ships)) if with_courses else None
    menus = [Menu("Give orders to…", choose), forms.fleet_speed(desk, ships), *truces.menu(battle, desk.seat)]
    return Panel("\n".join(lines), [*menus, buttons], picture)


def _line(battle: Battle, each: Ship) -> str:
    on_form = battle.step == "energy"
    speed, hiding = (abs(first_speed(each)), hides(each)) if on_form else (each.speed, each.hidden)
    plan, at_will = each.plan, each.plan.at_will and not each.lies_low
    orders = [f"speed {speed}", *plot_texts(each)]
    orders.append("hiding" if hiding else course_text(battle, each))
    orders += [f"fire {shot_text(battle, each, shot)}" for shot in plan.shots]
    orders += [f"weasel on {plan.weasel_on}"] if plan.weasel_on else []
    unordered = "fires at will" if plan.hold_for is None else f"holds for range {plan.hold_for}"
    orders.append(("otherwise " if plan.shots else "") + (unordered if at_will else "holds fire"))
    orders += [f"on seeker {plan.on_seeker}"] if plan.on_seeker != "ask" else []
    shields = ", ".join(map(str, each.shields))
    return f"`#{each.id}` **{each.shown}**: {', '.join(orders)}\n-# {condition(battle, each)}; shields #1-6: {shields}"


def _breaks(desk: Desk) -> Panel:
    battle, orders = desk.battle, desk.battle.sides[desk.seat].orders
    kinds = [kind for kind in BREAKS if battle.terrain.black_hole or kind not in ("wave", "pull")]
    states = {
        k: "used this turn" if orders.often(k) in ("once", "usual") and k in orders.spent else orders.often(k)
        for k in kinds
    }
    switches = [
        (
            f"{'Do not stop' if orders.watches(k) else 'Stop'} when {orders.wording(k)}",
            f"{k} {'off' if orders.watches(k) else 'on'}",
        )
        for k in kinds
    ]
    text = page_text(
        "**Play stops for you when:**",
        *(f"- {orders.wording(kind)}: **{state}**" for kind, state in states.items()),
        f"- impulse {orders.impulse} is reached" if orders.impulse else "",
        f"`usual` breaks share {USUAL_STOPS} stops a turn. One that you set always stops play: `once` is once a turn.",
    )
    menus = {
        "Switch a condition": switches,
        "Stop at range…": [(f"Range {n}", f"range {n}") for n in (0, 1, 2, 3, 4, 5, 8, 10, 12, 15, 22, 30)],
        "Stop with a seeker at…": [(f"Seeker at {n}", f"seeker {n}") for n in (1, 2, 3, 5, 8, 12)],
        "Stop on impulse…": [(f"Impulse {n}", f"at {n}") for n in range(battle.next_move, IMPULSES + 1)],
    }
    rows = [
        Menu(prompt, [Entry(label, Press(f"break {order}", "breaks")) for label, order in entries])
        for prompt, entries in menus.items()
    ]
    every = [Button(label, Press(f"breaks {often}", "breaks")) for label, often in _EVERY_BREAK.items()]
    return Panel(text, [*rows, [ready_button(battle), _HOME, *every]])
