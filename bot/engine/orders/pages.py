"""The pages of a seat's panel. A page offers only the orders that the probe accepts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from bot.engine.battles.state import BattleT, Unit, UnitT
from bot.engine.orders.desk import Desk
from bot.engine.panels import Button, Entry, Field, Menu, Press, Style, TypeOrders

_PAGE = re.compile(r"([a-z]+):?([0-9]{1,6})?(?:[w:]([0-9]{1,3}))?")


class PageName(NamedTuple):
    """Such as `breaks`, `s3` or `s3w5`: a kind of page, for a unit, and for one of its weapons."""

    kind: str = ""
    unit: int | None = None
    weapon: int | None = None

    @classmethod
    def read(cls, name: str) -> "PageName":
        """One that cannot be read is the first page."""
        if not (parts := _PAGE.fullmatch(name)):
            return cls()
        return cls(parts[1], *(None if number is None else int(number) for number in parts.groups()[1:]))

    def __str__(self) -> str:
        unit = "" if self.unit is None else self.unit
        return f"{self.kind}{unit}{'' if self.weapon is None else f'w{self.weapon}'}"


def page_of(kind: str, unit: Unit, weapon: int | None = None) -> str:
    return str(PageName(kind, unit.id, weapon))


class Choice(NamedTuple):
    label: str
    order: str  # without its subject; it names other units by number
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Page(Generic[BattleT, UnitT]):
    """One unit's page. Its presses give orders to that unit, and lead back to the page unless told another."""

    desk: Desk[BattleT]
    unit: UnitT
    kind: str
    weapon: int | None = None

    @property
    def battle(self) -> BattleT:
        return self.desk.battle

    @property
    def name(self) -> str:
        return page_of(self.kind, self.unit, self.weapon)

    def press(self, order: str, to: str | None = None) -> Press:
        return Press(f"#{self.unit.id} {order}", self.name if to is None else to)

    def button(self, label: str, order: str, style: Style = "plain") -> Button:
        return Button(label, self.press(order), style, disabled=not self.desk.accepts(order, self.unit))

    def entries(self, choices: Iterable[Choice], to: str | None = None) -> list[Entry]:
        legal = (choice for choice in choices if self.desk.accepts(choice.order, self.unit))
        return [Entry(label, self.press(order, to), note, chosen) for label, order, note, chosen in legal]

    def menu(self, prompt: str, choices: Iterable[Choice], to: str | None = None) -> Menu:
        return Menu(prompt, self.entries(choices, to))

    def field(self, label: str, choices: Iterable[Choice], note: str = "") -> Field:
        return Field(label, self.entries(choices), note)

    def link(self, label: str, kind: str, weapon: int | None = None) -> Button:
        return Button(label, Press(page=page_of(kind, self.unit, weapon)))

    def typing(self, example: str) -> TypeOrders:
        return TypeOrders(example=f"#{self.unit.id} {example}", page=self.name)
