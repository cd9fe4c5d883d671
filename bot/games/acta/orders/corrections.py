"""The game master's corrections. They touch only what is public."""

import re
from typing import Literal

from bot.engine.actions import AddUnit, Correction, MoveUnit, RemoveUnit, RepairUnit
from bot.engine.battles.corrections import Corrections, Handling, whole_number
from bot.engine.battles.state import SHIP
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import find, fold, quote
from bot.games.acta.model.facts import Damage, Repaired, Worsened
from bot.games.acta.model.house import LOCATIONS, Location
from bot.games.acta.model.orders import ANY_TARGET, NO_ORDERS
from bot.games.acta.model.state import Battle, Play
from bot.games.acta.model.units import Counter, Ship
from bot.games.acta.orders.firing import weapons_named
from bot.games.acta.orders.grammar import numbers, place_text, read_heading
from bot.games.acta.play import muster
from bot.games.acta.rules.condition import most_shields
from bot.games.acta.rules.damage import TOP_LEVEL, lose_hull, mend, settle, worsen
from bot.games.acta.rules.specials import let_go

_SYSTEMS: dict[str, Location | Literal["hull", "shield points"]]
_SYSTEMS = {"hull": "hull", "shields": "shield points"}
_SYSTEMS |= {at if at != "shields" else "shield critical": at for at in LOCATIONS}


def _place(battle: Battle, typed: str) -> Point:
    width, height = battle.house.table
    number = r"[0-9]{1,3}(\.[0-9]{1,6})?"
    readable = re.fullmatch(rf"\(?{number}( ?[,;x] ?| ){number}\)?", fold(typed))
    if readable and battle.margin(at := Point(*numbers(fold(typed)))) >= 0:
        return at
    raise Unreadable(
        f"{quote(typed)} is not a place on the table. Give inches from the bottom left, "
        f"from `0,0` to `{width},{height}`."
    )


class _Ships(Handling[Play, Ship]):
    def prepare(self, play: Play, unit: Ship, action: Correction) -> None:
        revived = isinstance(action, RepairUnit) and unit.status == "destroyed" and not action.system
        recalled = isinstance(action, MoveUnit) and unit.status == "left" and action.to
        if not (unit.on_table or revived or recalled or isinstance(action, RemoveUnit)):
            raise Illegal(
                f"{unit.shown} is not on the table. Wait for it to deploy; repair a destroyed ship's hull, "
                "or move one that has left, to bring it back."
            )

    def move(self, play: Play, unit: Ship, action: MoveUnit) -> str:
        if action.speed is not None or not (action.to or action.facing):
            raise Illegal(
                "Ships keep no speed from turn to turn in this game. Give a place, a facing or both."
            )
        unit.at = _place(play.battle, action.to) if action.to else unit.at
        unit.heading = read_heading(action.facing) if action.facing else unit.heading
        unit.status, unit.trail = "on table", ()
        return f"{unit.shown} is now at {place_text(unit.at)}, facing {unit.heading:g}°."

    def damage(self, play: Play, unit: Ship, points: int, system: str | None) -> str:
        part, damage = find(system or "hull", _SYSTEMS, "system"), Damage(unit)
        if part == "shield points":
            damage.shields = min(unit.shields, points)
            unit.shields -= damage.shields
        elif part == "hull":
            lose_hull(damage, min(unit.hull, points), play.dice)
        else:
            worsen(play.battle, damage, part, points, play.dice)
        settle(play.battle, damage, play.dice)
        play.note(Worsened(damage, "correction", play.rolled()))
        return ""

    def repair(self, play: Play, unit: Ship, points: int, system: str | None) -> str:
        battle, part = play.battle, find(system or "hull", _SYSTEMS, "system")
        if part == "shield points":
            unit.shields = max(unit.shields, min(most_shields(battle, unit), unit.shields + points))
            return f"{unit.shown} now has Shields {unit.shields}."
        if part != "hull":
            mend(unit, part, points)
            play.note(Repaired(unit, [part], ()))
            return ""
        if unit.status == "destroyed":
            mend(unit, "dilithium", TOP_LEVEL)
            unit.at = battle.inshore(unit.at)
        unit.status, unit.hull = "on table", min(unit.design.damage, unit.hull + points)
        unit.losses = [loss for loss in unit.losses if loss.cause != "crippled" or unit.crippled]
        return f"{unit.shown} now has Damage {unit.hull} of {unit.design.damage}."

    def set_value(self, play: Play, unit: Ship, what: str, value: str) -> str:
        most = {"marines": 50, "shuttles": 20, "crew": 20, "shields": unit.design.shields}
        most["anti-drone"] = unit.design.traits.get("anti-drone", 0)
        what = find(what, {name: name for name in (*most, "side", "locked", "loaded", "unloaded")}, "value")
        if what == "side":  # typed in part
            return self.hand_over(play, unit, play.battle.side_named(value))
        if what == "locked":
            unit.weapons_locked = find(value, {"yes": True, "no": False}, "setting")
            return f"{unit.shown}'s weapons are {'locked' if unit.weapons_locked else 'unlocked'}."
        if what in ("loaded", "unloaded"):
            weapons = play.battle.house.weapons
            named = {i for i in weapons_named(unit, value) if weapons[unit.mounts[i].type].reload}
            if not named:
                raise Illegal(f"{quote(value)} names none of {unit.shown}'s weapons that need reloading.")
            unit.unloaded = sorted({*unit.unloaded} - named if what == "loaded" else {*unit.unloaded} | named)
            return f"{unit.shown} has {', '.join(unit.weapon_names()[i] for i in sorted(named))} {what}."
        number = whole_number(value, what, most[what])
        if what == "anti-drone":
            unit.anti_drones_spent = most[what] - number
        else:
            setattr(unit, what, number)
        return f"{unit.shown} now has {what} {number}."

    def hand_over(self, play: Play, unit: Ship, side: Seat) -> str:
        battle = play.battle
        unit.side, unit.orders = side, NO_ORDERS
        if not unit.civilian or battle.step == "fire":  # it waits for its new side's next decision
            battle.acting = [number for number in battle.acting if number != unit.id]
        return f"{unit.shown} is now held by the {side}."

    def remove(self, play: Play, unit: Ship) -> str:
        """As if it had never been there: it scores nothing, and orders that name it go back to their defaults."""
        battle = play.battle
        let_go(battle, unit)
        battle.acting = [number for number in battle.acting if number != unit.id]
        battle.tracers = [tracer for tracer in battle.tracers if unit.id not in tracer[:2]]
        for ship in battle.ships:
            if ship.orders.routine and ship.orders.routine.target == unit.id:
                ship.amend(routine=None)
            if ship.orders.target == unit.id:
                ship.amend(target=ANY_TARGET)
            parts = (ship.orders.helm, ship.orders.special, *(ship.orders.shots or ()))
            if any(part and part.target == unit.id for part in parts):
                ship.orders = ship.orders.standing()
        return super().remove(play, unit)


class GameMaster(Corrections[Play]):
    counter_type = Counter

    def __init__(self) -> None:
        self.kinds = {SHIP: _Ships()}

    def read_place(self, play: Play, typed: str) -> Point:
        return _place(play.battle, typed)

    def place_text(self, place: Point) -> str:
        return f"at {place_text(place)}"

    def read_facing(self, typed: str) -> int:
        return round(read_heading(typed))

    def add_ship(self, play: Play, side: Seat, design: Design, action: AddUnit) -> str:
        at, heading = _place(play.battle, action.at), read_heading(action.facing or "0")
        ship = muster.enlist(play.battle, side, design, action.unit)
        ship.status, ship.at, ship.heading = "on table", at, heading
        ship.now.moved = True
        return f"{ship.shown} joins the {side} at {place_text(at)}."
