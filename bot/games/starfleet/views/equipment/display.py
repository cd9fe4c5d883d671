"""What the views ask of a fitting. Each is given a seat's view. Its facts are worded with `reports.worded`."""

from collections.abc import Iterable

from bot.engine.events import Seat
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel
from bot.engine.pictures import Circle, Hexes, Line, Polygon, Token
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.views.panels.page import Page

Mark = Token | Line | Hexes | Circle | Polygon


class Display:
    kind = ""  # the name of its page: lower-case letters
    title = ""  # in a ship's Systems menu

    def offered(self, battle: Battle, ship: Ship) -> bool:
        """Whether that ship has its page."""
        return False

    def page(self, page: Page) -> Panel:
        raise NotImplementedError

    def notes(self, battle: Battle, ship: Ship) -> Iterable[str]:
        """A word or two of plain text that anyone may see, after the ship's place."""
        return ()

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterable[tuple[str, str]]:
        """Under Equipment on its sheet."""
        return ()

    def status(self, battle: Battle, seat: Seat | None) -> Iterable[str]:
        """Lines of Markdown."""
        return ()

    def marks(self, battle: Battle, seat: Seat | None) -> Iterable[Mark]:
        return ()

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterable[str]:
        """What Ready will have the ship do, such as "cloaks on impulse 4"."""
        return ()


# Displays use the views that use them, so `equipment.registry` fills this in.
DISPLAYS: list[Display] = []


def notes_on(battle: Battle, ship: Ship) -> list[str]:
    return [note for display in DISPLAYS for note in display.notes(battle, ship)] if ship.in_sight else []
