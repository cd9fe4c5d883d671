"""What every page of a ship has."""

from collections.abc import Iterable
from heapq import nsmallest
from typing import TypeVar

from bot.engine.orders import pages
from bot.engine.panels import READY, Button, Menu, TypeOrders
from bot.engine.text import clip
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship, Unit

LONGEST_TEXT = 1400
MOST_TARGETS = 12

U = TypeVar("U", bound=Unit)


def ready_button(battle: Battle) -> Button:
    return READY if battle.step == "energy" else Button("Carry on", READY.press, READY.style)


def page_text(*lines: str) -> str:
    return clip("\n".join(filter(None, lines)), LONGEST_TEXT)


class Page(pages.Page[Battle, Ship]):
    def offer(self, prompt: str, orders: Iterable[tuple[str, str]]) -> Menu:
        """From labels and their orders."""
        return self.menu(prompt, (pages.Choice(label, order) for label, order in orders))

    def nearest(self, units: Iterable[U], most: int = MOST_TARGETS) -> list[U]:
        return nsmallest(most, units, key=lambda unit: self.unit.at.range_to(unit.at))

    def nearest_enemies(self, *, seekers: bool = False) -> list[Unit]:
        side, small = self.unit.side, self.battle.small_units() if seekers else []
        return self.nearest(
            [*self.battle.enemies(side), *(u for u in small if u.side != side and u.in_sight)]
        )

    def foot(self, example: str, *more: Button) -> list[Button | TypeOrders]:
        return [ready_button(self.battle), self.link("Back", "s"), self.typing(example), *more]
