"""A player's private panel: text, a picture, and the choices that the rules offer.

Every button and menu entry is a typed order, so buttons and typing cannot disagree. An order states the
result (`#2 P1+3`), never a change to it, so that pressing twice does what pressing once does.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.engine.pictures import Picture

LONGEST_PRESS = 64  # what a Discord control's id has left for the order and the page
MOST_ROWS = 5
MOST_BUTTONS = 5
MOST_FIELDS = 5
MOST_ENTRIES = 25  # of a form's field, or of a menu that takes several
LONGEST_LABEL = 45  # of a form, and of its fields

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
    off: str = ""  # where several can be ticked: the order that unticking it gives


def changes(entries: Sequence[Entry], picked: Collection[str]) -> list[str]:
    """The orders that turn what is chosen now into what was picked. A pick is its entry's order."""
    chosen = {entry.press.order for entry in entries if entry.chosen}
    unticked = [e.off for e in entries if e.chosen and e.off and e.press.order not in picked]
    return [*unticked, *(order for order in picked if order and order not in chosen)]


@dataclass(frozen=True)
class Menu:
    """It may be any length: a long menu is shown a part at a time, and an empty one not at all."""

    prompt: str
    entries: Sequence[Entry]
    several: bool = False  # tick any number, and stay on the page


@dataclass(frozen=True)
class Field:
    """A form's question. Of its entries' presses only the order counts, and one left as it is gives none."""

    label: str  # its start differs from that of the form's other fields
    entries: Sequence[Entry]  # those past MOST_ENTRIES are left off
    note: str = ""
    several: bool = False
    # Its orders are units, such as `#3`: the other fields' orders go to each one ticked.
    subjects: bool = False


@dataclass(frozen=True)
class Blank:
    """A form's line to type on. If that is changed, it is entered after `order`."""

    label: str
    order: str
    text: str = ""
    note: str = ""


@dataclass(frozen=True)
class OrderForm:
    """A button that opens a form, whose answers are entered together or not at all.

    `ask` is called when the form is opened and again when it comes back, so a page does not pay for it and
    nothing is kept in between. Opening cannot be put off, so it must take well under a second.
    """

    label: str  # no other form of its page has it
    ask: Callable[[], Sequence[Field | Blank]] = field(compare=False)
    title: str = ""
    style: Style = "primary"

    def fields(self) -> list[Field | Blank]:
        found = [each for each in self.ask() if isinstance(each, Blank) or each.entries]
        if len(found) > MOST_FIELDS:
            raise ValueError(f"A form holds {MOST_FIELDS} fields")
        return found

    def orders(self, answers: Mapping[str, Sequence[str]]) -> list[str]:
        """From the picks, or the typed line, under each field's label."""
        return orders_from(self.fields(), answers)


def orders_from(fields: Sequence[Field | Blank], answers: Mapping[str, Sequence[str]]) -> list[str]:
    orders: list[str] = []
    subjects: Sequence[str] = [""]
    for each in fields:
        if (picked := answers.get(each.label[:LONGEST_LABEL])) is None:
            continue
        if isinstance(each, Blank):
            typed = " ".join(" ".join(picked).split())
            orders += [f"{each.order} {typed}".strip()] if typed not in ("", each.text) else []
        elif each.subjects:
            subjects = picked
        else:
            orders += changes(each.entries[:MOST_ENTRIES], picked)
    return [f"{subject} {order}".strip() for order in orders for subject in subjects]


def in_fives(label: str, asks: Sequence[Callable[[], Field]], title: str = "") -> list[OrderForm]:
    """A field for each unit, over as many forms as that takes and a row holds: `Steer 1-5`, `Steer 6-8`."""

    def form(first: int) -> OrderForm:
        some = asks[first : first + MOST_FIELDS]
        which = f" {first + 1}-{first + len(some)}" if len(some) > 1 else f" {first + 1}"
        return OrderForm(
            label + (which if len(asks) > MOST_FIELDS else ""), lambda: [a() for a in some], title
        )

    return [form(first) for first in range(0, len(asks), MOST_FIELDS)][:MOST_BUTTONS]


Item = Button | TypeOrders | OrderForm
Row = Menu | Sequence[Item]

READY = Button("Ready", Press(ready=True), "go")


@dataclass(frozen=True)
class Panel:
    """A text that is too long for one message is shown a part at a time."""

    text: str
    rows: Sequence[Row] = ()
    picture: Picture | None = None

    def __post_init__(self) -> None:
        buttons = (len(row) for row in self.rows if not isinstance(row, Menu))
        if len(self.rows) > MOST_ROWS or max(buttons, default=0) > MOST_BUTTONS:
            raise ValueError(f"A panel holds {MOST_ROWS} rows of {MOST_BUTTONS} buttons")

    def forms(self) -> list[OrderForm]:
        rows = (row for row in self.rows if not isinstance(row, Menu))
        return [item for row in rows for item in row if isinstance(item, OrderForm)]

    def presses(self) -> Iterator[Press]:
        """Every choice on offer, but for those inside forms."""
        for row in self.rows:
            if isinstance(row, Menu):
                yield from (entry.press for entry in row.entries)
            else:
                yield from (item.press for item in row if isinstance(item, Button) and not item.disabled)
