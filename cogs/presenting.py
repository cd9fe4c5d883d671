"""The referee's messages as Discord's objects."""

import io
from collections.abc import Callable
from typing import Any, TypeVar

import discord

from bot.engine.pictures import Chart, Picture, Scene, Sheet
from bot.engine.text import clip, parts
from bot.referee.faults import log_fault
from bot.referee.messages.message import (
    LONGEST,
    LONGEST_CARD,
    Control,
    Form,
    Message,
    Option,
    Picker,
    Question,
)
from bot.render.draw import CROWDED, draw, in_pool

T = TypeVar("T")

MOST_PARTS = 6
MOST_RADIOS = 4  # more would make a phone scroll
MOST_CHECKBOXES = 10
LONGEST_LINE = 400
BOX = "text"  # the id of the box to type orders in
MAP = "map.png"
NOT_DRAWN = "The picture could not be drawn."

_FILE_NAMES = {Scene: "map", Sheet: "sheet", Chart: "chart"}

_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "go": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def numbered(place: int, code: str) -> str:
    """Discord wants every id and value in a message to differ. `unnumbered` takes this off again."""
    return f"{place}|{code}"


def unnumbered(code: str) -> str:
    return code.partition("|")[2]


def _items(row: list[Control] | Picker, first: int) -> list[discord.ui.Item[Any]]:
    """`first` is the place in its message of the row's first control."""
    if isinstance(row, Picker):
        return [
            discord.ui.Select(
                custom_id=numbered(first, row.id),
                placeholder=clip(row.prompt, 150),
                options=_options(discord.SelectOption, row.options),
                min_values=0 if row.several else 1,
                max_values=len(row.options) if row.several else 1,
            )
        ]
    return [
        discord.ui.Button(
            label=clip(item.label, 80),
            custom_id=numbered(place, item.id),
            style=_STYLES[item.style],
            disabled=item.disabled,
        )
        for place, item in enumerate(row, first)
    ]


def _options(kind: Callable[..., T], options: list[Option]) -> list[T]:
    return [
        kind(
            label=clip(option.label, 100),
            value=numbered(place, option.value),
            description=clip(option.note, 100) or None,
            default=option.chosen,
        )
        for place, option in enumerate(options)
    ]


def view_of(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(message.rows):
        for item in _items(row, len(view.children)):
            item.row = number
            view.add_item(item)
    # A stopped view is not kept by discord.py: `cogs.presses` hears every press, after a restart too.
    view.stop()
    return view


def attached(name: str, alt: str | None) -> discord.MediaGalleryItem:
    return discord.MediaGalleryItem(f"attachment://{name}", description=clip(alt or "", 1024) or None)


def card_of(message: Message, picture: discord.MediaGalleryItem | None) -> discord.ui.LayoutView:
    """Discord's newer layout. A message that has had it can never go back to the older."""
    parts: list[discord.ui.Item[Any]] = [discord.ui.TextDisplay(message.text or "…")]
    parts += [discord.ui.MediaGallery(picture)] if picture else []
    parts += [discord.ui.TextDisplay(message.foot)] if message.foot else []
    place = 0
    for row in message.rows:
        items = _items(row, place)
        parts.append(discord.ui.ActionRow(*items))
        place += len(items)
    card = discord.ui.LayoutView(timeout=None)
    # A frame costs a phone a tenth of the map's width, so only the channel's cards have one.
    for part in [discord.ui.Container(*parts)] if message.public else parts:
        card.add_item(part)
    card.stop()
    return card


def picture_on(message: discord.Message) -> discord.MediaGalleryItem | None:
    """What a private card shows now."""
    galleries = (part for part in message.components if isinstance(part, discord.MediaGalleryComponent))
    shown = next((gallery.items[0] for gallery in galleries), None)
    return shown and discord.MediaGalleryItem(shown.media.url, description=shown.description)


def _input(question: Question, place: int) -> discord.ui.Item[Any]:
    options, count = question.options, len(question.options)
    usual: dict[str, Any] = {"custom_id": numbered(place, question.label), "required": question.required}
    ticks: dict[str, Any] = {
        "min_values": int(question.required),
        "max_values": count if question.several else 1,
    }
    if not options:
        room = min(4000, len(question.text) + LONGEST_LINE)  # what is there already is never cut
        return discord.ui.TextInput(**usual, default=question.text[:room] or None, max_length=room)
    if question.several and count <= MOST_CHECKBOXES:
        return discord.ui.CheckboxGroup(
            **usual | ticks, options=_options(discord.CheckboxGroupOption, options)
        )
    # A radio button cannot be unpicked, so there must be one to go back to.
    if not question.several and 1 < count <= MOST_RADIOS and any(option.chosen for option in options):
        return discord.ui.RadioGroup(**usual, options=_options(discord.RadioGroupOption, options))
    hint = "Choose" if question.required else "Leave it as it is"
    return discord.ui.Select(
        **usual | ticks, placeholder=hint, options=_options(discord.SelectOption, options)
    )


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(form.title, 45), custom_id=numbered(0, form.id))
    for place, question in enumerate(form.questions):
        note = clip(question.note, 100) or None
        modal.add_item(
            discord.ui.Label(text=question.label, description=note, component=_input(question, place))
        )
    if not form.questions:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=BOX,
            style=discord.TextStyle.paragraph,
            placeholder=clip(form.example, 100) or None,
            default=form.text[:4000] or None,
        )
        modal.add_item(discord.ui.Label(text="Orders, one to a line", component=box))
    modal.stop()
    return modal


class _Upload(discord.File):
    def __init__(self, name: str, data: bytes, description: str | None = None) -> None:
        super().__init__(io.BytesIO(data), name, description=description)

    def close(self) -> None:
        """discord.py leaves the buffer referring to itself, which keeps its bytes until a full collection."""
        super().close()
        del self.fp.close


def texts_and_files(message: Message) -> tuple[list[str], list[discord.File]]:
    """A long text goes as several messages, and a very long one as a file."""
    texts = parts(message.text, LONGEST_CARD if message.card else LONGEST)
    files: list[discord.File] = [_Upload(*message.file)] if message.file else []
    if len(texts) > MOST_PARTS:
        files.append(_Upload("the-whole-text.md", message.text.encode()))
        texts = [texts[0], "That is too long for Discord. The whole text is in this file."]
    return texts, files


def with_note(text: str, note: str, room: int = LONGEST) -> str:
    return f"{clip(text, room - len(note) - 4)}\n-# {note}"


async def file_of(picture: Picture) -> discord.File | None:
    """None if it cannot be drawn: the words must still arrive."""
    try:
        slow = isinstance(picture, Scene) and len(picture.tokens) > CROWDED
        drawn = await in_pool(lambda: draw(picture), slow=slow)
    except Exception as error:  # noqa: BLE001
        log_fault("drawing", error)
        return None
    name = _FILE_NAMES[type(picture)]
    return _Upload(f"{name}.png", drawn, clip(picture.alt, 1024))
