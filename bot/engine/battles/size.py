"""How large a battle may be, whether its ships come from a file, a lobby or a game master."""

from bot.engine.battles.state import AnyBattle, Counter, Unit
from bot.engine.refusals import Illegal
from bot.engine.text import UniqueNames, checked_name

# Two fleets of 200 cruisers fit. A game that is already larger plays on, and only cannot grow.
MOST_UNITS = 600
MOST_SYSTEMS = 6000


class TooLarge(Illegal):
    """Never a reason to leave one ship out and go on."""


def _check(units: int, systems: int) -> None:
    if units > MOST_UNITS or systems > MOST_SYSTEMS:
        raise TooLarge(
            f"That makes the battle too large, with too many {'units' if units > MOST_UNITS else 'systems'}. "
            f"All sides together may have {MOST_UNITS} units (ships and small craft) and {MOST_SYSTEMS:,} "
            "weapons and other systems. Use fewer or simpler ships, or split the battle in two."
        )


def _counted(battle: AnyBattle) -> list[Unit]:
    """Counters have a limit of their own, and ordnance comes from the systems."""
    return [unit for unit in battle.units.values() if unit.name and not isinstance(unit, Counter)]


def check_size(battle: AnyBattle) -> None:
    units = _counted(battle)
    _check(len(units), sum(unit.system_count for unit in units))


class Intake:
    """Adds many units, each in the same short time, and stops at the first that does not fit."""

    def __init__(self, battle: AnyBattle) -> None:
        self.battle, units = battle, _counted(battle)
        self._units, self._systems = len(units), sum(unit.system_count for unit in units)
        self._names = UniqueNames(unit.name for unit in battle.units.values())

    def name(self, wanted: str) -> str:
        return self._names.take(checked_name(wanted))

    def add(self, unit: Unit) -> None:
        self._units += 1
        self._systems += unit.system_count
        _check(self._units, self._systems)
        self.battle.units[unit.id] = unit
