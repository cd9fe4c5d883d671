"""What a user reads and can press, whatever a message's layout, and filling in a form by its labels."""

from collections.abc import Iterator, Mapping
from typing import Any

import simcord
from discord import ComponentType
from simcord.backend.models import Message
from simcord.components import walk_components

from bot.engine.refusals import Refusal, Unreadable
from bot.engine.text import find, fold, listing, quote

Part = dict[str, Any]

GALLERY = ComponentType.media_gallery.value
NOTHING = ("", "none", "nothing")


def words_of(content: str | None, components: list[Part] | None) -> str:
    texts = (
        p["content"]
        for p in walk_components(components or [])
        if p["type"] == ComponentType.text_display.value
    )
    return "\n".join(filter(None, [content, *texts]))


def text_of(message: Message) -> str:
    return words_of(message.content, message.components)


def controls_of(message: Message) -> Iterator[Part]:
    return (part for part in walk_components(message.components) if "custom_id" in part)


def buttons_of(message: Message) -> list[str]:
    return [control["label"] for control in controls_of(message) if "label" in control]


def menus_of(message: Message) -> list[Part]:
    return [control for control in controls_of(message) if "options" in control]


def labels_of(menu: Part) -> list[str]:
    return [entry["label"] for entry in menu["options"]]


def _takes_several(menu: Part) -> bool:
    return (menu.get("max_values") or 1) > 1 or menu["type"] == ComponentType.checkbox_group.value


def _one(typed: str, menus: Mapping[str, Part]) -> tuple[str, str]:
    entries = {
        entry["label"]: (key, entry["value"])
        for key, menu in reversed(list(menus.items()))
        for entry in reversed(menu["options"])
    }
    return find(typed, entries, "menu entry")


def picked(typed: str, menus: Mapping[str, Part]) -> tuple[str, list[str]]:
    """A menu's key, and the values of `ENTRY`, `ENTRY, ENTRY` or `PROMPT = ENTRY`. Each may be its start."""
    try:
        key, value = _one(typed, menus)
    except Refusal:
        prompt, named, rest = typed.partition("=")
        if named:
            prompts = {menu.get("placeholder") or "": key for key, menu in menus.items()}
            key = find(prompt, prompts, "menu")
            return key, values_in(rest, menus[key])
        several = {key: menu for key, menu in menus.items() if _takes_several(menu)}
        if "," not in typed or not several:
            raise
        key, _ = _one(typed.partition(",")[0], several)
        return key, values_in(typed, menus[key])
    return key, [value]


def values_in(typed: str, menu: Part) -> list[str]:
    labels = set(map(fold, labels_of(menu)))
    if fold(typed) in NOTHING and fold(typed) not in labels:
        return []
    each = typed.split(",") if _takes_several(menu) and fold(typed) not in labels else [typed]
    return list(dict.fromkeys(_one(entry, {"": menu})[1] for entry in each))


class OpenForm:
    """A form on a user's screen, or a box to type orders in. What is not filled in stays as it opened."""

    def __init__(self, shown: simcord.InteractionResult) -> None:
        assert shown.modal is not None
        self.shown, self.title = shown, shown.modal["title"]
        self.is_in_front = True  # the user has done nothing else since
        parts = [part for part in shown.modal["components"] if "component" in part]
        is_box = [part["component"]["custom_id"] for part in parts] == ["text"]
        self.fields: dict[str, Part] = {} if is_box else {part["label"]: part["component"] for part in parts}
        self._notes = {part["label"]: part.get("description") for part in parts}
        self.answers: dict[str, Any] = {}
        for field in self.fields.values():
            ticked = [option["value"] for option in field.get("options", ()) if option.get("default")]
            self._set(field, ticked if "options" in field else [field.get("value") or ""])

    @property
    def text(self) -> str:
        if not self.fields:
            return f"**{self.title}** (a box to type in)"
        lines = [f"**{self.title}** (a form)"]
        for label, field in self.fields.items():
            now = [o["label"] for o in field.get("options", ()) if o.get("default")] or [field.get("value")]
            note = f" ({self._notes[label]})" if self._notes[label] else ""
            lines.append(f"{label}{note} = {', '.join(filter(None, now))}".rstrip())
        return "\n".join(lines)

    @property
    def menus(self) -> list[list[str]]:
        return [labels_of(field) for field in self.fields.values() if "options" in field]

    def fill(self, typed: str) -> None:
        """`FIELD = ANSWER; FIELD = ANSWER`. An entry that one field has needs no `FIELD =`."""
        if not self.fields:
            self.answers = {"text": typed}
            return
        for answer in filter(str.strip, typed.split(";")):
            label, named, rest = answer.partition("=")
            if named:
                field = find(label, self.fields, "field")
                self._set(field, values_in(rest, field) if "options" in field else [rest.strip()])
            elif menus := {label: field for label, field in self.fields.items() if "options" in field}:
                label, values = picked(answer, menus)
                self._set(menus[label], values)
            else:
                raise Unreadable(
                    f"Say which field {quote(answer)} is for: {listing(self.fields, 'or')}, then `=`."
                )

    def _set(self, field: Part, values: list[str]) -> None:
        is_single = field["type"] in (ComponentType.text_input.value, ComponentType.radio_group.value)
        self.answers[field["custom_id"]] = next(iter(values), None) if is_single else values
