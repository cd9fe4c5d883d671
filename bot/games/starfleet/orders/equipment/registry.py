"""Every fitting's orders."""

from bot.games.starfleet.orders.equipment import conduct, fittings, marines, midturn, mines, shuttles, sorties
from bot.games.starfleet.orders.equipment.answers import ANSWERING
from bot.games.starfleet.orders.equipment.devices import DEVICES, ESGS
from bot.games.starfleet.orders.equipment.scouts import SCOUTS
from bot.games.starfleet.orders.equipment.stasis import STASIS
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.orders.truces import TRUCES

SUBJECTS: list[Subject] = [
    # One a line.
    marines.SUBJECT,
    mines.SUBJECT,
    ANSWERING,
    TRUCES,
    shuttles.SUBJECT,
    sorties.SUBJECT,
    DEVICES,
    ESGS,
    STASIS,
    SCOUTS,
    midturn.SUBJECT,
    fittings.SUBJECT,
    conduct.SUBJECT,
]
