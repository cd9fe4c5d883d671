"""The page of a ship's standing orders, and of the target that it is given with its move."""

from bot.engine.orders.pages import Choice, Page
from bot.engine.panels import Button, Menu, Press, Row
from bot.games.acta.model.house import LOCATIONS
from bot.games.acta.model.orders import ANY_TARGET
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.rules.specials import SPECIAL_ACTIONS
from bot.games.acta.views import status

ShipPage = Page[Battle, Ship]
BACK = Button("Back", Press())


def standing_page(page: ShipPage) -> tuple[str, list[Row]]:
    orders = page.unit.orders
    defences = {
        "spare": "Defend with the weapons that are not ordered to attack",
        "all": "Defend with every weapon that has not fired yet",
        "none": "Never fire in defence",
    }
    repairs = {"auto": "Repair the most urgent track"}
    repairs |= {at: f"Repair {at.title()} first" for at in LOCATIONS}

    def menu(prompt: str, verb: str, labels: dict[str, str], now: str) -> Menu:
        return page.menu(prompt, (Choice(labels[key], f"{verb} {key}", chosen=key == now) for key in labels))

    defence = menu("Defensive fire against seekers", "defend", defences, orders.defence)
    repair = menu("Damage control", "repair", repairs, orders.repair or "auto")
    text = f"{status.ship_line(page.battle, page.unit)}\nThese orders stand until you change them."
    ahead = [_routine_menu(page), _drill_menu(page)] if page.unit.civilian else [_target_menu(page)]
    return text, [*ahead, defence, repair, [BACK]]


def _routine_menu(page: ShipPage) -> Menu:
    battle, ship, routine = page.battle, page.unit, page.unit.orders.routine
    choices = [Choice("Default moves", "standing auto", chosen=routine is None)]
    for other in (other for other in battle.on_table() if not other.civilian):
        label, verb = ("Stay with", "close") if other.side == ship.side else ("Avoid", "avoid")
        now = routine is not None and routine.target == other.id
        choices.append(Choice(f"{label} {other.name}", f"standing {verb} #{other.id}", chosen=now))
    choices += [Choice("Make for the middle", "standing to the middle"), Choice("Stop", "standing stop")]
    return page.menu("Its course, when you are not asked", choices)


def _drill_menu(page: ShipPage) -> Menu:
    now = page.unit.orders.drill.name if page.unit.orders.drill else "no action"
    titles = {"no action": "No special action"} | {name: each.title for name, each in SPECIAL_ACTIONS.items()}
    choices = (Choice(title, f"standing {name}", chosen=name == now) for name, title in titles.items())
    return page.menu("Its special action, when you are not asked", choices)


def _target_menu(page: ShipPage) -> Menu:
    now, enemies = page.unit.orders.target, page.unit.by_range(page.battle.enemies(page.unit))
    choices = [
        Choice("Ask me after the moves", "target later", chosen=now is None),
        Choice("Fire as suggested", "target any", chosen=now == ANY_TARGET),
        *(
            Choice(f"Fire at {each.name} first", f"target #{each.id}", chosen=now == each.id)
            for each in enemies
        ),
    ]
    return page.menu("This turn's fire", choices)
