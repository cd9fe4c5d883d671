"""Every fitting's orders."""

from bot.games.starfleet.orders import truces
from bot.games.starfleet.orders.equipment import (
    answers,
    conduct,
    devices,
    fittings,
    marines,
    midturn,
    mines,
    scouts,
    shuttles,
    sorties,
    stasis,
)
from bot.games.starfleet.orders.equipment.subject import Subject

SUBJECTS: list[Subject] = [
    marines.SUBJECT,
    mines.SUBJECT,
    answers.SUBJECT,
    truces.SUBJECT,
    shuttles.SUBJECT,
    sorties.SUBJECT,
    devices.SUBJECT,
    devices.ESGS,
    stasis.SUBJECT,
    scouts.SUBJECT,
    midturn.SUBJECT,
    fittings.SUBJECT,
    conduct.SUBJECT,
]
