"""A ruleset's panel as buttons and menus, and what a control says when it is used."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from bot.engine.panels import (
    LONGEST_LABEL,
    MOST_ENTRIES,
    Blank,
    Entry,
    Field,
    Item,
    Menu,
    OrderForm,
    Panel,
    Press,
    TypeOrders,
)
from bot.engine.refusals import Refusal
from bot.referee.messages.message import (
    Control,
    Form,
    Option,
    Picker,
    Question,
    Route,
    button,
    control_id,
    token,
)

MENU_PART = 24  # Discord's 25, less the entry that shows the next part


class UnknownControl(Refusal):
    def __init__(self) -> None:
        super().__init__("That button is too old. Give the command again.")


class Pressed(NamedTuple):
    press: Press
    part: int = 0  # of the page's long menus


def encode(press: Press, part: int = 0) -> str:
    return f"{'r' if press.ready else part}|{press.page}|{press.order}"


def decode(code: str) -> Pressed:
    try:
        flag, page, order = code.split("|", 2)
        press = Press(order, page, ready=flag == "r")
    except ValueError:  # parts are missing, or too long for a press
        raise UnknownControl from None
    return Pressed(press, 0 if press.ready else _number(flag))


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,19}", text) or int(text) >= 2**63:
        raise UnknownControl
    return int(text)


class Spot(NamedTuple):
    """Where a form, or a menu that takes several, is found again."""

    game: int
    decision: str
    page: str
    key: str  # of its label. None is the page's first form


def key_of(label: str) -> str:
    return token(label)[:6]


class Used(NamedTuple):
    """A control that somebody has used. Asking for what its id lacks is a refusal."""

    route: Route
    details: str
    value: str  # what was chosen in a menu, or typed in a box
    # A form's answers, by their questions' labels; under "", those of a menu that takes several.
    answers: Mapping[str, Sequence[str]] = MappingProxyType({})

    @classmethod
    def read(cls, code: str, value: str, answers: Mapping[str, Sequence[str]] | None = None) -> "Used":
        route, _, details = code.partition("|")
        if route not in tuple(Route):
            raise UnknownControl
        return cls(Route(route), details, value, answers or {})

    @property
    def game(self) -> int:
        if game := _number(self.details.partition("|")[0]):
            return game
        raise UnknownControl

    @property
    def subject(self) -> str:
        """All that follows the game: a side or a number, or a decision and its detail."""
        if subject := self.details.partition("|")[2]:
            return subject
        raise UnknownControl

    @property
    def number(self) -> int:
        return _number(self.subject)

    @property
    def decision(self) -> str:
        return self.subject.partition("|")[0]

    @property
    def page(self) -> str:
        return self.subject.partition("|")[2]

    @property
    def spot(self) -> "Spot":
        page, _, key = self.page.partition("|")
        return Spot(self.game, self.decision, page, key)

    @property
    def applicant(self) -> tuple[int, str]:
        """Who asks to join a team, and its side. They follow the answer."""
        user, _, seat = self.page.partition("|")
        return _number(user), seat

    @property
    def pressed(self) -> Pressed:
        """A button has it in its id, and a menu in the entry."""
        return decode(self.subject.partition("|")[2] or self.value)


def control(item: Item, game: int, decision: str, page: str = "") -> Control:
    """It names the decision that it answers, so that it knows when it has become old."""
    if isinstance(item, TypeOrders):
        return button(item.label, Route.OPEN_BOX, game, decision, item.page)
    if isinstance(item, OrderForm):
        return button(item.label, Route.OPEN_FORM, game, decision, page, key_of(item.label), style=item.style)
    made = button(item.label, Route.PRESS, game, decision, encode(item.press), style=item.style)
    return made.model_copy(update={"disabled": item.disabled})


def rows_of(panel: Panel, page: str, part: int, game: int, decision: str) -> list[list[Control] | Picker]:
    rows: list[list[Control] | Picker] = []
    for row in panel.rows:
        if not isinstance(row, Menu):
            rows += [[control(item, game, decision, page) for item in row]] if row else []
        elif row.several and 0 < len(row.entries) <= MOST_ENTRIES:
            ticked = control_id(Route.TICKED, game, decision, page, key_of(row.prompt))
            rows.append(Picker(prompt=row.prompt, id=ticked, options=_picks(row.entries), several=True))
        elif row.entries:
            options = options_of(_one_at_a_time(row, page) if row.several else row, page, part)
            rows.append(
                Picker(prompt=row.prompt, id=control_id(Route.PRESS, game, decision), options=options)
            )
    return rows


def _one_at_a_time(menu: Menu, page: str) -> Menu:
    """For more ticks than Discord's menu holds."""
    return Menu(
        menu.prompt,
        [
            Entry(f"✓ {e.label}", Press(e.off, page), e.note)
            if e.chosen
            else replace(e, press=Press(e.press.order, page))
            for e in menu.entries
        ],
    )


def _picks(entries: Sequence[Entry], *, several: bool = True) -> list[Option]:
    first = next((entry for entry in entries if entry.chosen), None)
    return [
        Option(label=e.label, value=e.press.order, note=e.note, chosen=e.chosen and (several or e is first))
        for e in entries[:MOST_ENTRIES]
    ]


def _question(field: Field | Blank) -> Question:
    label = field.label[:LONGEST_LABEL]
    if isinstance(field, Blank):
        return Question(label=label, note=field.note, text=field.text)
    several = field.several or field.subjects
    options = _picks(field.entries, several=several)
    return Question(label=label, options=options, note=field.note, several=several, required=field.subjects)


def form_of(form: OrderForm, submitted: str) -> Form:
    """`submitted` is the id that its answers come back with, for `form.orders`. This runs the game's rules."""
    return Form(title=form.title or form.label, id=submitted, questions=list(map(_question, form.fields())))


def options_of(menu: Menu, page: str, part: int) -> list[Option]:
    entries, more = menu.entries, []
    if len(entries) > MENU_PART + 1:
        count = -(-len(entries) // MENU_PART)
        part %= count
        entries = entries[part * MENU_PART : (part + 1) * MENU_PART]
        more = [
            Option(label="More…", value=encode(Press(page=page), part + 1), note=f"{part + 1} of {count}")
        ]
    chosen = next((entry for entry in entries if entry.chosen), None)
    return [
        Option(label=entry.label, value=encode(entry.press), note=entry.note, chosen=entry is chosen)
        for entry in entries
    ] + more
