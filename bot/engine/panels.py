"""A player's private panel: text, a picture, and the choices that the rules offer.

Every button and menu entry is a typed order, so buttons and typing cannot disagree. An order states the
result (`#2 P1+3`), never a change to it, so that pressing twice does what pressing once does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.engine.pictures import Picture

LONGEST_PRESS = 64  # what a Discord control's id has left for the order and the page
MOST_ROWS = 5
MOST_BUTTONS = 5

Style = Literal["plain", "primary", "go", "danger"]


@dataclass(frozen=True)
class Press:
    """Enter `order` (if any), declare the side ready (if `ready`), then show `page` ("" is the first)."""

    order: str = ""
    page: str = ""
    ready: bool = False
    # It asks the computer to decide. Only self-play looks at this, so a control does not carry it.
    advice: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if len(self.order) + len(self.page) > LONGEST_PRESS or "|" in self.page:
            raise ValueError(f"{self} does not fit in a control")


@dataclass(frozen=True)
class Button:
    label: str
    press: Press
    style: Style = "plain"
    disabled: bool = False


@dataclass(frozen=True)
class TypeOrders:
    """A button that opens a text box for orders."""

    label: str = "Type orders"
    example: str = ""
    text: str = ""
    page: str = ""


@dataclass(frozen=True)
class Entry:
    label: str
    press: Press
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """Pick one. It may be any length: a long menu is shown a part at a time, and an empty one not at all."""

    prompt: str
    entries: Sequence[Entry]


Row = Menu | Sequence[Button | TypeOrders]

READY = Button("Ready", Press(ready=True), "go")


@dataclass(frozen=True)
class Panel:
    text: str
    rows: Sequence[Row] = ()
    picture: Picture | None = None

    def __post_init__(self) -> None:
        buttons = (len(row) for row in self.rows if not isinstance(row, Menu))
        if len(self.rows) > MOST_ROWS or max(buttons, default=0) > MOST_BUTTONS:
            raise ValueError(f"A panel holds {MOST_ROWS} rows of {MOST_BUTTONS} buttons")

    def presses(self) -> Iterator[Press]:
        """Every choice on offer."""
        for row in self.rows:
            if isinstance(row, Menu):
                yield from (entry.press for entry in row.entries)
            else:
                yield from (item.press for item in row if isinstance(item, Button) and not item.disabled)
