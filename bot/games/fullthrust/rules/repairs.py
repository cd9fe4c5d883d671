"""Damage control, at the end of each turn."""

from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.damage import mend
from bot.games.fullthrust.rules.registry import kind_of
from bot.games.fullthrust.rules.systems.troops import parties_of

MOST_PARTIES = 3  # on one system


def repair_parties(ship: Ship) -> int:
    return max(0, parties_of(ship) - ship.parties_busy)


def repairs_wanted(ship: Ship) -> list[System]:
    broken = (system for system in ship.systems if system.can_be_repaired)
    return sorted(
        broken, key=lambda s: (s.slot != ship.orders.standing.repair, kind_of(s).repair_rank, -s.rating)
    )


def repair(turn: Turn, ship: Ship) -> None:
    """One die for each system, which is mended on a roll no higher than the parties working on it."""
    left = repair_parties(ship)
    for system in repairs_wanted(ship):
        parties = min(MOST_PARTIES, left)
        if not parties:
            return
        left -= parties
        face = turn.dice.d6("damage control")
        turn.note(facts.Repair(ship, system, parties, face, mended=face <= parties))
        if face <= parties:
            mend(system)
            system.mended = True
