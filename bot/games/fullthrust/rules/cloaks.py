"""Cloaking devices and fields. A cloak is ordered for a number of turns, which only its side knows."""

from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.facts import Cloaked
from bot.games.fullthrust.model.units import LastSeen, Ship

LONGEST = 12  # turns (house value)
FASTEST = 24  # under a device


def best_cloak(ship: Ship) -> str:
    """A field that has lost a box is a device."""
    fields = ship.working("cloaking field")
    if any(not field.halved for field in fields):
        return "field"
    return "device" if fields or ship.working("cloaking device") else ""


def vanish(turn: Turn, ship: Ship) -> None:
    """Phase 2: a field hides its ship from the start of its move."""
    if ship.orders.cloak and ship.in_command and not ship.cloak and best_cloak(ship) == "field":
        ship.cloak, ship.last_seen = "field", LastSeen(at=ship.at, course=ship.course)
        ship.orders.standing.cloaked_for = ship.orders.cloak + 1
        turn.note(Cloaked(ship, "vanishes"))


def switch(turn: Turn, ship: Ship) -> None:
    """After movement. In a forecast an enemy's count is unknown, and so 0: its cloak stays up."""
    standing = ship.orders.standing
    if ship.fate or ship.bobbles:
        return
    if ship.cloak:
        over, standing.cloaked_for = standing.cloaked_for == 1, max(0, standing.cloaked_for - 1)
        if over or (ship.cloak == "device" and ship.velocity > FASTEST):
            drop(turn, ship)
    elif ship.orders.cloak and ship.in_command and best_cloak(ship) and ship.velocity <= FASTEST:
        ship.cloak, standing.cloaked_for = "device", ship.orders.cloak
        turn.note(Cloaked(ship, "cloaks"))
    ship.orders.cloak = 0


def drop(turn: Turn, ship: Ship) -> None:
    if ship.last_seen:
        ship.trail = (ship.at,)  # the way that it came stays its own secret
    ship.cloak, ship.last_seen, ship.orders.standing.cloaked_for = "", None, 0
    turn.note(Cloaked(ship, "appears"))
