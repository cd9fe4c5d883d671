"""The computer opponent."""

from bot.engine.events import Seat
from bot.games.starfleet.state import Battle


def orders(battle: Battle, seat: Seat) -> list[str]:
    """It plays the prefilled forms and default plans."""
    return []
