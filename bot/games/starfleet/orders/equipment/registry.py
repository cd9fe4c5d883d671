"""Every fitting's orders."""

from bot.games.starfleet.orders.equipment import marines, mines, shuttles, sorties
from bot.games.starfleet.orders.equipment.answers import ANSWERING
from bot.games.starfleet.orders.equipment.subject import Subject

SUBJECTS: list[Subject] = [
    # One a line.
    marines.SUBJECT,
    mines.SUBJECT,
    ANSWERING,
    shuttles.SUBJECT,
    sorties.SUBJECT,
]
