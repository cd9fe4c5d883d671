"""Damage that is no weapon's: from terrain, a collision or an arrival by FTL."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.events import Log
from bot.games.fullthrust.model.attacks import Blow, Turn
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.model.voyage_facts import Battered
from bot.games.fullthrust.rules.damage import Wound


def batter(turn: Turn, ship: Ship, by: str, faces: Sequence[int], blow: Blow) -> None:
    """It lands at once, with its threshold checks."""
    aside = replace(turn, log=Log())
    wound = Wound(aside, ship)
    wound.take(blow)
    wound.thresholds()
    battered = Battered(ship, by, faces, blow.points, [system.slot for system in wound.failed])
    turn.note(*([*aside.log.facts, battered] if ship.fate else [battered, *aside.log.facts]))
