"""Every system. Those that share a segment act in this order."""

from bot.games.starfleet.rules.equipment.answers import WeaselAnswer
from bot.games.starfleet.rules.equipment.system import System, register

IN_ORDER: list[System] = [
    # One a line.
    WeaselAnswer(),
]
register(*IN_ORDER)
