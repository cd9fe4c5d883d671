"""The cloak: its page, its state, and its facts in words."""

from collections.abc import Iterator

from bot.engine.events import Event, Seat, detail, notable, private, working
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel, Row
from bot.engine.pictures import Circle
from bot.engine.text import listing
from bot.games.starfleet.model.equipment.devices import FADED
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.cues import cue_text
from bot.games.starfleet.rules.equipment.devices import cloak as rules
from bot.games.starfleet.views.equipment.display import Display, Mark
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

_STAGES = {
    "on": "begins to cloak",
    "complete": "is cloaked",
    "off": "begins to uncloak",
    "unpaid": "has no power for its cloak, and begins to uncloak",
    "failed": "cannot keep up its cloak, and begins to uncloak",
    "visible": "has uncloaked",
    "voided": "shows through its cloak for a moment",
}


def state(ship: Ship) -> str:
    cloak = ship.cloak
    if not cloak or not cloak.fade:
        return "off" if ship.left(rules.LINE) else "destroyed"
    return "cloaked" if cloak.fade == FADED else f"fading {'out' if cloak.on else 'in'} +{cloak.fade}"


class CloakDisplay(Display):
    kind, title = "cloak", "Cloak"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return ship.cloak is not None

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, page.unit
        orders = {"cloak": ship.plan.cloak, "uncloak": ship.plan.uncloak}
        waiting = [f"{verb}{cue_text(cue)}" for verb, cue in orders.items() if cue is not None]
        text = page_text(
            f"**{ship.shown}: cloak {state(ship)}.** It costs {rules.cost_of(ship)} energy this turn.",
            _locks(battle, ship),
            f"Orders: **{'; '.join(waiting)}**." if waiting else "",
            "Fading takes 5 impulses each way. The slower it flies, the sooner the enemy loses its lock-on.",
        )
        impulses = [each for each in range(4, IMPULSES, 4) if each > battle.impulse]
        cues = [(f"on impulse {each}", f"at {each}") for each in impulses]
        cues += [(f"with an enemy within {each}", f"range {each}") for each in (3, 5, 8, 12, 15, 20)]
        cues += [("once it has fired", "after firing"), ("with an enemy seeker within 10", "on seeker 10")]
        switch = "on" if ship.form.warp_off else "off"
        can_switch = battle.step == "energy" and ship.warp
        rows: list[Row] = [
            [
                page.button("Cloak", "cloak", "primary"),
                page.button("Uncloak", "uncloak", "primary"),
                page.button("Cancel orders", "cancel cloak"),
                *([page.button(f"Warp {switch}", f"warp {switch}")] if can_switch else []),
            ],
            *(
                page.offer(
                    f"{verb.title()} later…",
                    ((f"{verb.title()} {label}", f"{verb} {cue}") for label, cue in cues),
                )
                for verb in orders
            ),
            page.foot("uncloak range 8; cloak after firing"),
        ]
        return Panel(text, rows)

    def notes(self, battle: Battle, ship: Ship) -> list[str]:
        return [state(ship)] if rules.cloak_of(ship) else []

    def rows(self, battle: Battle, ship: Ship, own: bool) -> list[tuple[str, str]]:
        return [("cloak", f"{state(ship)}, cost {ship.design.cloak}")] if ship.cloak else []

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        return filter(None, (_locks(battle, ship) for ship in battle.active()))

    def marks(self, battle: Battle, seat: Seat | None) -> Iterator[Mark]:
        for ship in filter(rules.cloak_of, battle.active()):
            yield Circle(centre=ship.at.centre, radius=0.9, ink="neutral")

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterator[str]:
        for fact in ahead.of(rules.Faded):
            if fact.ship is ship and fact.stage in ("on", "off"):
                yield f"{_STAGES[fact.stage]} on impulse {fact.impulse}"


def _locks(battle: Battle, ship: Ship) -> str:
    if not ship.cloak or ship.cloak.fade < FADED:
        return ""
    names = listing((unit.shown for unit in map(battle.unit, ship.cloak.locks) if unit), most=4)
    return f"Lock-on to {ship.shown}: {names or 'nobody'}."


@worded
def _words(
    fact: rules.Faded | rules.NoCloak | rules.LockChange | rules.LockRoll, battle: Battle
) -> Iterator[Event]:
    match fact:
        case rules.Faded(ship, "visible" | "voided" as stage):
            yield detail(f"{ship.shown} {_STAGES[stage]}.", "cloak change")
        case rules.Faded(ship, stage):
            yield notable(f"{ship.shown} {_STAGES[stage]}.")
        case rules.NoCloak(ship):
            yield private(
                ship.side,
                f"{ship.shown} could not cloak: it had no power for it, or the device did not work.",
            )
        case rules.LockChange(unit, target, held):
            yield notable(f"{unit.shown} {'regains' if held else 'loses'} its lock-on to {target.shown}.")
        case rules.LockRoll(unit, target, needed, die):
            yield working(
                f"{unit.shown}, lock-on to {target.shown}: die {die}, needing {needed} or less (G13.33)."
            )
