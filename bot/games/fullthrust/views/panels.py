"""A seat's private panel. Its pages are the fleet (""), a ship or group (`s3`) and a weapon (`s3w5`)."""

from functools import cached_property

from bot.engine.battles.state import LOBBY, OVER
from bot.engine.events import Seat
from bot.engine.orders import truces
from bot.engine.orders.desk import Desk
from bot.engine.orders.pages import Page, PageName, page_of
from bot.engine.panels import MOST_BUTTONS, READY, Button, Entry, Menu, Panel, Press, Row, TypeOrders
from bot.engine.text import clip, escape, within
from bot.games.fullthrust.model.arcs import arcs_text
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.play.defaults import has_a_shot
from bot.games.fullthrust.play.forecast import Future, forecast
from bot.games.fullthrust.play.sequence import gave_priorities
from bot.games.fullthrust.play.steps import STEPS
from bot.games.fullthrust.rules import deployment, gunnery
from bot.games.fullthrust.rules.checks import idle_because
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.repairs import repairs_wanted
from bot.games.fullthrust.views import plans, words
from bot.games.fullthrust.views.forms import forms
from bot.games.fullthrust.views.menus import ShipMenus, group_menus
from bot.games.fullthrust.views.scene import scene
from bot.games.fullthrust.views.status import prompt, status

BUDGET, OUTLOOK_ROOM, WARNING_ROOM = 1150, 800, 500
BACK = Button("All ships", Press())


def fire_note(battle: Battle, seat: Seat) -> str:
    if battle.step == "move" and gave_priorities(battle, seat):
        return "Your fleet will fire without asking you again in this turn; `ask` undoes that."
    return ""


def _can_mend(ship: Ship) -> bool:
    """A ship that is out of control still chooses its repairs, and may dump its core."""
    return ship.exposed and (bool(ship.boarders) or ship.core_is_hit or len(repairs_wanted(ship)) > 1)


def _damage(ship: Ship) -> str:
    out = [escape(label(ship, system)) for system in ship.systems if system.out]
    halved = [escape(label(ship, system)) for system in ship.systems if system.halved and not system.out]
    lists = (f"{what}: {', '.join(names)}" for what, names in (("out", out), ("halved", halved)) if names)
    return "; ".join([words.standing(ship), *lists])


class _Pages:
    def __init__(self, desk: Desk[Battle]) -> None:
        battle, seat = desk.battle, desk.seat
        self.desk, self.battle, self.seat = desk, battle, seat
        self.ready = [READY] if seat in battle.due else []
        self.ships = [ship for ship in battle.fleet(seat) if not idle_because(ship) or _can_mend(ship)]
        carriers = {ship.id for ship in battle.fleet(seat)}
        groups = (
            g for g in battle.groups if g.side == seat and g.strength and (g.flying or g.carrier in carriers)
        )
        self.groups = [group for group in groups if not group.grounded] if battle.step == "move" else []

    @cached_property
    def future(self) -> Future:
        return forecast(self.battle, self.seat)

    @cached_property
    def plans(self) -> plans.Plans:
        return plans.Plans(self.battle, self.future)

    def _panel(self, lines: list[str], rows: list[Row], chosen: Ship | None = None) -> Panel:
        rows = [row for row in rows if (row.entries if isinstance(row, Menu) else row)]
        picture = scene(self.battle, self.seat, self.future, chosen) if self.desk.is_shown else None
        return Panel("\n".join(filter(None, lines)), rows, picture)

    def _heading(self) -> str:
        battle = self.battle
        if not self.ready:
            idle = battle.step == "fire" and not has_a_shot(battle, self.seat)
            return (
                "You have no shot in this turn." if idle else "Your orders are in. You may still change them."
            )
        return {
            "deploy": f"Ready accepts this line-up. Your zone is {deployment.zone_of(battle, self.seat)}.",
            "move": "Pick a ship to steer it. Ready hands in these orders.",
            "fire": "Ready fires as shown. Pick a ship to change its targets.",
        }[battle.step]

    def _fleet_lines(self) -> list[str]:
        battle = self.battle
        units: list[Ship | Group] = [*battle.fleet(self.seat), *(g for g in self.groups if g.flying)]
        warning = within(plans.warnings(battle.fleet(self.seat), self.future), WARNING_ROOM)
        listed = [self.plans.line(u) + (f"\n-# {_damage(u)}" if isinstance(u, Ship) else "") for u in units]
        notes = [truces.note(battle, self.seat), fire_note(battle, self.seat)]
        return [f"**{prompt(battle)}.** {self._heading()}", *notes, warning, *listed]

    def fleet(self) -> Panel:
        battle = self.battle
        picks = [
            Entry(ship.name, Press(page=page_of("s", ship)), words.standing(ship)) for ship in self.ships
        ]
        wings = [
            Entry(f"{g.name} (#{g.id})", Press(page=page_of("s", g)), words.group_state(g))
            for g in self.groups
        ]
        few = [Button(pick.label, pick.press, "primary") for pick in picks]
        able = [ship for ship in self.ships if not idle_because(ship)]
        name = able[0].name if able else "Valiant"
        vector = battle.step == "move" and able and able[0].vector
        typing = TypeOrders(example=f"{name} {'TP3 MD2' if vector else STEPS[battle.step].examples[0]}")
        buttons: list[Button | TypeOrders] = [*self.ready, typing]
        if battle.step == "move" and able:
            automatic = gave_priorities(battle, self.seat)
            toggle = ("Ask me before firing", "all ask") if automatic else ("Fire without asking", "all fire")
            buttons.append(Button(toggle[0], Press(toggle[1])))
            buttons.append(Button("Suggest orders", Press("suggest", advice=True)))
        return self._panel(
            self._fleet_lines() if self.desk.is_shown else [],
            [
                few if len(picks) <= MOST_BUTTONS else Menu("Ship", picks),
                forms(self.desk, able),
                Menu("Fighters", wings),
                *truces.menu(battle, self.seat),
                buttons,
            ],
        )

    def ship(self, ship: Ship) -> Panel:
        battle, menus = self.battle, ShipMenus(self.desk, ship, "s")
        after = next((each for each in self.ships if each.id > ship.id), self.ships[0])
        buttons = [*self.ready, BACK]
        if after is not ship:
            buttons.append(
                Button(clip(f"Next: {after.name}", 30), Press(page=page_of("s", after)), "primary")
            )
        buttons.append(menus.button("Suggested fire" if battle.step == "fire" else "Clear", "clear"))
        others = ""
        if battle.step == "deploy":
            rows = menus.deployment()
        elif idle_because(ship):
            rows = [menus.standing()]
        elif battle.step == "move":
            rows = [*menus.helm(), menus.actions(), menus.standing()]
        else:
            volleys, others = menus.volleys()
            rows = [volleys, menus.single_weapons(), menus.standing()]
            buttons.append(menus.button("Hold fire", "hold"))
        drive = ship.drive
        now = f"{words.motion(ship)}, thrust {drive.thrust}"
        facts = " ".join([f"Now: {words.standing(ship)}, {now}.", *words.system_notes(battle, ship)])
        dump = [menus.button("Dump the power core", "dump core", "danger")] if ship.core_is_hit else []
        warning = within(plans.cautions([ship], self.future), WARNING_ROOM)
        plan = clip(self.plans.line(ship), 700)
        wings = [group for group in self.groups if group.carrier == ship.id]
        missions = within(map(self.plans.line, wings), BUDGET - len(plan + warning + others), len(wings))
        return self._panel(
            [plan, missions, warning, clip(facts, 300), fire_note(battle, self.seat), others],
            [*rows, buttons + dump] if len(buttons) < MOST_BUTTONS else [*rows, buttons, dump],
            ship,
        )

    def weapon(self, ship: Ship, system: System) -> Panel:
        heading = f"**{escape(label(ship, system))}**, arcs {arcs_text(system.arcs)}: pick its target."
        menus, others = ShipMenus(self.desk, ship, "s").targets(system)
        back = Button("Back", Press(page=page_of("s", ship)))
        lines = [heading, others, clip(self.plans.line(ship), 900)]
        return self._panel(lines, [*menus, [*self.ready, back]], ship)

    def group(self, group: Group) -> Panel:
        menus, others = group_menus(Page(self.desk, group, "s"))
        return self._panel([self.plans.line(group), others], [*menus, [*self.ready, BACK]])


def panel(desk: Desk[Battle], name: PageName) -> Panel:
    battle = desk.battle
    if battle.step in (LOBBY, OVER) or desk.seat not in battle.fighting():
        note = {LOBBY: "The battle has not started.", OVER: "The battle is over."}
        heading = note.get(battle.step, "You have no ships in this battle.")
        return Panel(f"**{heading}**\n{clip(status(battle), BUDGET + 250)}", picture=scene(battle, None))
    pages, number = _Pages(desk), name.unit if name.kind == "s" else None
    if group := next((each for each in pages.groups if each.id == number), None):
        return pages.group(group)
    if ship := next((each for each in pages.ships if each.id == number), None):
        systems = [system for system in gunnery.weapons_of(ship) if system.slot == name.weapon]
        return pages.weapon(ship, systems[0]) if systems and battle.step != "deploy" else pages.ship(ship)
    return pages.fleet()


def outlook(battle: Battle, seat: Seat, future: Future) -> str:
    ships = battle.fleet(seat) if battle.step not in (LOBBY, OVER) else []
    warning = within(plans.warnings(ships, future), WARNING_ROOM)
    flying = [group for group in battle.flying() if group.side == seat] if battle.step == "move" else []
    units: list[Ship | Group] = [*ships, *flying]
    lines = within(map(plans.Plans(battle, future).line, units), OUTLOOK_ROOM - len(warning), len(units))
    return "\n".join(filter(None, [warning, lines]))
