"""A seat's panel: the first page, and which page a press leads to.

Pages are `ship:3`, `plot:3`, `guns:3:0` (a ship's weapon) and `standing:3`.
"""

from bot.engine.events import Seat
from bot.engine.panels import READY, Button, Entry, Menu, Panel, Press, Row, TypeOrders
from bot.engine.text import counted, listing
from bot.games.acta.model.house import LOCATIONS
from bot.games.acta.model.state import Battle, Ship
from bot.games.acta.orders.berths import COMPASS
from bot.games.acta.orders.deploy_orders import area_text
from bot.games.acta.orders.entry import EXAMPLES
from bot.games.acta.show import fire_pages, move_pages, status
from bot.games.acta.show.scene import scene

_LONGEST_LIST = 1000

BACK = Button("Back", Press())


def panel(battle: Battle, seat: Seat | None, page: str) -> Panel:
    if seat is None or battle.phase in ("fleets", "over"):
        return Panel(_fitted(status.status(battle).splitlines()), picture=scene(battle, None))
    kind, number, detail = [*page.split(":"), "", ""][:3]
    ship = next(
        (ship for ship in battle.in_play(seat) + battle.to_act(seat) if str(ship.number) == number), None
    )
    if ship and kind == "standing" and ship.on_table:
        text, rows = _standing_page(battle, ship)
    elif ship and ship.number in battle.acting and battle.phase == "deploy":
        text, rows = (
            status.order_lines(battle, seat)[ship.number],
            [*_deploy_menus(f"#{ship.number}", page), [BACK, READY]],
        )
    elif ship and ship.number in battle.acting:
        pages = move_pages if battle.phase == "move" else fire_pages
        text, rows, buttons = pages.page(battle, ship, kind, detail)
        rows.append([*buttons, BACK, READY])
    else:
        ship, (text, rows) = None, _first_page(battle, seat)
    return Panel(text, rows, scene(battle, seat, ship))


def _fitted(lines: list[str]) -> str:
    shown: list[str] = []
    for line in lines:
        if sum(map(len, shown)) + len(line) > _LONGEST_LIST:
            return "\n".join([*shown, f"… and {len(lines) - len(shown)} more."])
        shown.append(line)
    return "\n".join(shown)


def _ship_menu(prompt: str, kind: str, battle: Battle, ships: list[Ship]) -> Menu:
    def note(ship: Ship) -> str:
        return ", ".join(
            [
                ship.design.name,
                f"shields {ship.shields}",
                f"hull {ship.hull}",
                *status.conditions(battle, ship),
            ]
        )

    return Menu(
        prompt, [Entry(f"#{s.number} {s.name}", Press(page=f"{kind}:{s.number}"), note(s)) for s in ships]
    )


def _first_page(battle: Battle, seat: Seat) -> tuple[str, list[Row]]:
    ships = battle.to_act(seat)
    standing = _ship_menu("Standing orders: defence and repairs", "standing", battle, battle.in_play(seat))
    if not ships:
        lines = [f"Nothing is needed from you until the {listing(battle.due)} is ready."]
        return _fitted(lines + status.status(battle).splitlines()), [standing]
    if battle.phase == "deploy":
        lead, shortcuts = f"Deploy {area_text(battle, seat)}.", _deploy_menus("all", "")
    elif battle.phase == "move":
        lead, shortcuts = move_pages.lead(battle, seat), move_pages.shortcuts(battle, seat)
    else:
        lead, shortcuts = (
            f"The {battle.initiative} fires first; then a ship each in turn.",
            fire_pages.shortcuts(battle, seat),
        )
    if battle.one_ship:
        lead += " One ship goes now: the one that you ordered last."
    waiting = "" if seat in battle.due else "\nYou are ready, and can still change these."
    text = f"{lead}\n{_fitted([f'- {line}' for line in status.order_lines(battle, seat).values()])}{waiting}"
    typed = TypeOrders(example=f"#{ships[0].number} {EXAMPLES[battle.phase][0]}")
    rows: list[Row] = [
        _ship_menu(f"Change the orders of {counted(len(ships), 'ship')}", "ship", battle, ships)
    ]
    return text, [*rows, *shortcuts, standing, [READY, typed]]


def _deploy_menus(subject: str, page: str) -> list[Row]:
    return [
        Menu(prompt, [Entry(way.capitalize(), Press(f"{subject} {verb} {way}", page)) for way in COMPASS])
        for prompt, verb in (("Start in the…", "from"), ("Face…", "facing"))
    ]


def _standing_page(battle: Battle, ship: Ship) -> tuple[str, list[Row]]:
    orders, page = battle.orders_of(ship), f"standing:{ship.number}"
    defences = {
        "spare": "Defend with the weapons that are not ordered to attack",
        "all": "Defend with every weapon that has not fired yet",
        "none": "Never fire in defence",
    }
    repairs = {"auto": "Repair the most urgent track"} | {
        at: f"Repair {at.title()} first" for at in LOCATIONS
    }
    menus: list[Row] = [
        Menu(
            prompt,
            [
                Entry(label, Press(f"#{ship.number} {verb} {key}", page), chosen=key == now)
                for key, label in labels.items()
            ],
        )
        for prompt, verb, labels, now in (
            ("Defensive fire against seekers", "defend", defences, orders.defence),
            ("Damage control", "repair", repairs, orders.repair or "auto"),
        )
    ]
    text = f"{status.ship_line(battle, ship)}\nThese orders stand until you change them."
    return text, [*menus, [BACK]]
