"""Every fitting's display, in the order of the Systems menu."""

from bot.games.starfleet.views.equipment.answers import Answers
from bot.games.starfleet.views.equipment.display import DISPLAYS, Display

IN_ORDER: list[Display] = [
    # One a line.
    Answers(),
]
DISPLAYS.extend(IN_ORDER)
