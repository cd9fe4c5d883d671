"""What a game gives the designer: a ship in the making, the orders that change it, and its pages.

A draft need not be legal. As in a battle, every button, menu entry and form's answer is a typed order.
"""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from bot.engine.designs import Design
from bot.engine.panels import MOST_BUTTONS, Blank, Entry, Field, OrderForm, Panel, Press
from bot.engine.pictures import Sheet
from bot.engine.refusals import Refusal, Unreadable
from bot.engine.text import checked_name, escape, fold, listing, quote

Fields = dict[str, Any]  # a draft, as JSON. It always has a `name`

LONGEST_ANSWER = 2000


class Designer(ABC):
    @abstractmethod
    def blank(self, name: str) -> Fields: ...

    @abstractmethod
    def opened(self, design: Design) -> Fields: ...

    @abstractmethod
    def change(self, draft: Fields, order: str) -> Fields:
        """A new draft, or a Refusal. Every game takes `name NAME`."""

    @abstractmethod
    def finish(self, draft: Fields) -> Design:
        """Or a Refusal that says why it is not legal yet."""

    @abstractmethod
    def panel(self, draft: Fields, page: str) -> Panel:
        """An unknown page is the first."""

    @abstractmethod
    def sheet(self, design: Design) -> Sheet:
        """Of a new ship, outside any battle."""


def file_of(design: Design) -> str:
    """In TOML, laid out as the guides show it. A JSON string is also a TOML one."""

    def key(name: str) -> str:
        return name if re.fullmatch("[a-z0-9_-]+", name) else value(name)

    def value(item: Any) -> str:
        if isinstance(item, dict):
            return "{ " + ", ".join(f"{key(name)} = {value(each)}" for name, each in item.items()) + " }"
        if isinstance(item, list) and not all(isinstance(each, int) for each in item):
            return "[\n" + "".join(f"    {value(each)},\n" for each in item) + "]"
        return json.dumps(item, ensure_ascii=False).replace("\x7f", r"\u007f")

    fields = {"game": design.game, **design.data, "name": design.name}
    tables = {name: item for name, item in fields.items() if isinstance(item, dict)}
    lines = [f"{name} = {value(item)}" for name, item in fields.items() if name not in tables]
    for name, table in tables.items():
        lines += ["", f"[{name}]", *(f"{key(box)} = {value(item)}" for box, item in table.items())]
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class Line:
    """One question of a sheet's form: typed, or picked from `choices`."""

    key: str  # one word
    label: str
    note: str = ""
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Ticks:
    """Fields that are true or false, by key, with their labels."""

    label: str
    keys: Mapping[str, str]


class SheetDesigner(Designer):
    """For a game whose ships are copied from a printed sheet.

    The draft keeps each answer as it was typed, so that a slip is listed to be mended and nothing is lost.
    """

    forms: ClassVar[Mapping[str, Sequence[Line | Ticks]]]
    usual: ClassVar[Mapping[str, str]] = {}  # what an unanswered menu stands at

    def change(self, draft: Fields, order: str) -> Fields:
        key, _, typed = order.partition(" ")
        if key == "name":
            return draft | {key: checked_name(typed)}
        questions = [question for form in self.forms.values() for question in form]
        if any(isinstance(each, Ticks) and key in each.keys for each in questions):
            return draft | {key: typed == "yes"}
        if not any(isinstance(each, Line) and key == each.key for each in questions):
            raise Unreadable(f"A sheet has no {quote(key)}.")
        if len(typed) > LONGEST_ANSWER:
            raise Unreadable(f"{quote(typed)} is too long: the limit is {LONGEST_ANSWER:,} characters.")
        return draft | {key: typed} if typed else {name: each for name, each in draft.items() if name != key}

    def remarks(self, draft: Fields) -> Sequence[str]:
        """On a legal draft, in Markdown: what was taken for granted."""
        return ()

    def panel(self, draft: Fields, page: str) -> Panel:
        forms = [OrderForm(title, partial(self._ask, draft, title), style="plain") for title in self.forms]
        rows = [forms[first : first + MOST_BUTTONS] for first in range(0, len(forms), MOST_BUTTONS)]
        try:
            design = self.finish(draft)
        except Refusal as refusal:
            text = f"**{escape(draft['name'])}** is not legal yet.\n{refusal}"
            so_far, left_out = self._so_far(draft)
            if so_far is None:
                return Panel(text, rows)
            return Panel(
                f"{text}\n-# The sheet is drawn without: {listing(left_out)}.", rows, self.sheet(so_far)
            )
        notes = [f"- {note}" for note in (*self.remarks(draft), *design.caveats)]
        return Panel(
            "\n".join([f"**{escape(design.name)}**: {design.summary}", *notes]), rows, self.sheet(design)
        )

    def _so_far(self, draft: Fields) -> tuple[Design | None, list[str]]:
        """The ship of the answers that can be read, and the labels of the others."""
        labels: dict[str, str] = {}
        for asked in (question for form in self.forms.values() for question in form):
            labels |= asked.keys if isinstance(asked, Ticks) else {asked.key: asked.label}
        blank, design = self.blank(draft["name"]), None
        waiting = [key for key in labels if draft.get(key) != blank.get(key)]
        kept = {key: each for key, each in draft.items() if key not in waiting}
        kept |= {key: blank[key] for key in waiting if key in blank}
        with suppress(Refusal):
            design = self.finish(kept)
        for key in waiting * 2:  # one answer may need a later one
            if key in waiting:
                tried = {
                    name: each for name, each in (kept | {key: draft.get(key)}).items() if each is not None
                }
                with suppress(Refusal):
                    design, kept = self.finish(tried), tried
                    waiting.remove(key)
        return design, [labels[key] for key in waiting]

    def _ask(self, draft: Fields, title: str) -> list[Field | Blank]:
        return [self._question(draft, each) for each in self.forms[title]]

    def _question(self, draft: Fields, asked: Line | Ticks) -> Field | Blank:
        if isinstance(asked, Ticks):
            ticks = [
                Entry(label, Press(f"{key} yes"), chosen=bool(draft.get(key)), off=f"{key} no")
                for key, label in asked.keys.items()
            ]
            return Field(asked.label, ticks, several=True)
        now = str(draft.get(asked.key, self.usual.get(asked.key, "")))
        if not asked.choices:
            return Blank(asked.label, asked.key, now, asked.note)
        entries = [Entry(c, Press(f"{asked.key} {c}"), chosen=fold(c) == fold(now)) for c in asked.choices]
        return Field(asked.label, entries, asked.note)
