"""What the computer asks about a fitting. A wish is a typed order, and is passed over if it is refused."""

from collections.abc import Iterable, Sequence

from bot.engine.events import Seat
from bot.games.starfleet.computer.doctrine import Doctrine
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship


class Tactic:
    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterable[str]:
        """With the energy forms, after the doctrine's own."""
        return ()

    def favours(self, ships: Sequence[Ship]) -> Iterable[Doctrine]:
        """Doctrines to try early, for a side that has these ships."""
        return ()

    def at_break(self, battle: Battle, ship: Ship) -> Iterable[str]:
        """Tried against doing nothing."""
        return ()

    def guess(self, battle: Battle, seat: Seat) -> None:
        """Fill in the enemy's secrets, in the battle that it imagines."""

    def worth(self, battle: Battle, seat: Seat) -> float:
        """Points for how an imagined turn has left things, beyond the damage done."""
        return 0
