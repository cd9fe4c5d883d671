"""Battles of three sides or more: a standing truce, and a side's name in place of a target's.

A truce is one side's secret order. It keeps that side's defaults off another side, and binds nobody else. An order
that names a ship still fires at it.
"""

from collections.abc import Iterable

from bot.engine.battles.state import AnyBattle, BattleT
from bot.engine.events import Seat
from bot.engine.orders.desk import Desk
from bot.engine.panels import Entry, Menu, Press
from bot.engine.refusals import Illegal
from bot.engine.text import fold, listing


def _rivals(battle: AnyBattle, seat: Seat) -> list[Seat]:
    return [name for name in battle.unresigned if name != seat]


def side_meant(battle: AnyBattle, seat: Seat, typed: str) -> Seat | None:
    """Another side's whole name, unless a unit has it too."""
    name = fold(typed)
    side = next((side for side in _rivals(battle, seat) if fold(side) == name), None)
    return side if side and not any(fold(unit.name) == name for unit in battle.nameable()) else None


def _other_side(desk: Desk[BattleT], typed: str) -> Seat:
    """A side that shares its name with a ship arrives as that ship's number."""
    typed = typed.removeprefix("with ")
    side = desk.battle.named(typed).side if typed.startswith("#") else desk.battle.side_named(typed)
    if side not in _rivals(desk.battle, desk.seat):
        raise Illegal(f"Name another side: {listing(_rivals(desk.battle, desk.seat), 'or')}.")
    return str(side)


def begin(desk: Desk[BattleT], typed: str) -> tuple[Seat, str]:
    """The side that is spared, and the answer."""
    other = _other_side(desk, typed)
    if len(_rivals(desk.battle, desk.seat)) < 2:
        raise Illegal("A truce needs a third side to fight. `all hold fire` keeps your guns quiet.")
    own = desk.edit_side()
    own.spares = tuple(dict.fromkeys((*own.spares, other)))
    return other, (
        f"**Truce with {other}**, until `end truce {other}`: your ships fire at it only if you name a ship. "
        f"{other} is not told, and is not bound by it."
    )


def end(desk: Desk[BattleT], typed: str) -> str:
    other, own = _other_side(desk, typed), desk.edit_side()
    own.spares = tuple(side for side in own.spares if side != other)
    return f"**No truce with {other}**: it is an enemy like any other."


def note(battle: AnyBattle, seat: Seat) -> str:
    spared = [side for side in _rivals(battle, seat) if side in battle.sides[seat].spares]
    return f"**Truce** with {listing(spared)}." if spared else ""


def menu(battle: AnyBattle, seat: Seat) -> list[Menu]:
    """None in a battle of two sides."""
    rivals, spared = _rivals(battle, seat), battle.sides[seat].spares
    sides: Iterable[Seat] = rivals if len(rivals) > 1 else (side for side in rivals if side in spared)
    entries = [
        Entry(f"Truce with {side}", Press(f"truce {side}"), chosen=side in spared, off=f"end truce {side}")
        for side in sides
    ]
    return [Menu("Truces", entries, several=True)] if entries else []
