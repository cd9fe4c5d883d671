"""Verbs for cloaks, scans, suicide charges, and the systems that have settings."""

from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import escape, fold, listing
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules import cloaks
from bot.games.fullthrust.rules.notation import find_systems, title
from bot.games.fullthrust.rules.registry import kind_of, settable
from bot.games.fullthrust.rules.systems.explosives import live_charges

# The words that players use, and the kinds that each may mean.
SHORT_NAMES = {
    "stealth": ("stealth field", "stealth hull"),
    "ecm": ("area ecm",),
    "reflex": ("reflex field",),
    "fusion": ("fusion array",),
    "mines": ("minelayer",),
    "sweep": ("minesweeper",),
    "turret": ("turret",),
    "turrets": ("turret",),
}

verbs = Verbs()


def _named(ship: Ship, name: str) -> list[System]:
    if name not in SHORT_NAMES:
        return find_systems(ship, name, settable(ship), "system with a setting")
    if found := [system for system in settable(ship) if system.kind in SHORT_NAMES[name]]:
        return found
    raise Illegal(f"{ship.shown} has no {SHORT_NAMES[name][0]} to set.")


def _set(ship: Ship, name: str, setting: str) -> None:
    systems = _named(ship, name)
    choices = {
        system.slot: {fold(each): each for each in kind_of(system).choices(system)} for system in systems
    }
    if not (able := [system for system in systems if setting in choices[system.slot]]):
        allowed = listing(
            dict.fromkeys(f"`{each}`" for own in choices.values() for each in own.values()), "or"
        )
        raise Illegal(f"{ship.shown}'s {escape(title(systems[0]))} may be set to {allowed}.")
    if all(system.out for system in able):
        raise Illegal(f"{ship.shown}'s {escape(title(able[0]))} is knocked out.")
    if setting != "off" and all(system.empty for system in able):
        raise Illegal(f"{ship.shown}'s {escape(title(able[0]))} is empty.")
    ship.orders.standing.settings |= {system.slot: choices[system.slot][setting] for system in able}


@verbs.unit('"set" words')
def configure(desk: Desk[Battle], ship: Ship, words: str) -> None:
    name, _, setting = words.replace(" to ", " ").rpartition(" ")
    if not name:
        raise Illegal("Name a system and its setting, as in `set turret 1 FS` or `set ecm on`.")
    _set(ship, name, setting)


@verbs.unit('"reflex" "field"? [words]')
def reflex(desk: Desk[Battle], ship: Ship, setting: str | None) -> None:
    _set(ship, "reflex", setting or "on")


@verbs.unit('"lay" ("mines" | "mine") [words]')
def lay(desk: Desk[Battle], ship: Ship, setting: str | None) -> None:
    _set(ship, "mines", (setting or "on").removeprefix("at "))


@verbs.unit('"sweep" "mines"? [words]')
def sweep(desk: Desk[Battle], ship: Ship, setting: str | None) -> None:
    _set(ship, "sweep", setting or "on")


@verbs.unit('"cloak" "for"? [NUMBER] ("turn" | "turns")?', risky=True)
def cloak(desk: Desk[Battle], ship: Ship, turns: int | None) -> None:
    if not cloaks.best_cloak(ship):
        raise Illegal(f"{ship.shown} has no working cloak.")
    if ship.cloak:
        raise Illegal(f"{ship.shown} is already cloaked, for as long as was ordered (Cloaks).")
    if turns is None or not 1 <= turns <= cloaks.LONGEST:
        raise Illegal(f"Say for how many turns, from 1 to {cloaks.LONGEST}, as in `cloak 2` (Cloaks).")
    ship.orders.cloak = turns


@verbs.unit('"scan"')
def scan(desk: Desk[Battle], ship: Ship) -> None:
    if not ship.blip:
        why = (
            "is identified, so it scans without an order"
            if desk.battle.options.blips
            else "has no blips to scan"
        )
        raise Illegal(f"{ship.shown} {why} (Blips).")
    if not ship.working("fire control"):
        raise Illegal(f"{ship.shown} needs a working fire control to scan (Blips).")
    ship.orders.scan = True


@verbs.unit('"detonate" | "self-destruct"', risky=True)
def detonate(desk: Desk[Battle], ship: Ship) -> None:
    if not live_charges(ship):
        raise Illegal(f"{ship.shown} has no working suicide charge.")
    if ship.last_seen:
        raise Illegal(f"{ship.shown} can touch nothing while it is inside its cloaking field (Cloaks).")
    ship.orders.detonate = True
