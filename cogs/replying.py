"""Sending a reply to an interaction: the words first, and then its picture and files."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord

from bot.client import Interaction
from bot.referee.messages.message import LONGEST_CARD, Form, Message
from bot.referee.messages.naming import signed, with_names
from cogs.obstacles import why_unattached
from cogs.presenting import (
    NOT_DRAWN,
    attached,
    card_of,
    file_of,
    modal_of,
    picture_on,
    texts_and_files,
    view_of,
    with_note,
)

UNARCHIVING = 1.0  # seconds, of the 3 that an answer has


class Sent(NamedTuple):
    id: int
    text: str
    edit: Callable[..., Awaitable[object]]
    files: tuple[discord.File, ...] = ()  # still to be attached
    card: bool = False


# The interaction whose picture each message is waiting for, so that a slow one never replaces a newer one.
_awaited: dict[int, int] = {}


async def unarchive(interaction: Interaction) -> None:
    """A press does not open an archived thread, and nothing in one can be edited."""
    thread = interaction.channel
    if isinstance(thread, discord.Thread) and thread.archived and not thread.locked:
        async with asyncio.timeout(UNARCHIVING):
            await thread.edit(archived=False)


async def acknowledge(interaction: Interaction) -> None:
    """Always privately: whether the answer is a secret or a refusal is not known yet."""
    await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


async def open_form(interaction: Interaction, form: Form) -> None:
    if interaction.response.is_done():
        await send_words(interaction, Message(text="I was too busy to open it. Press it again."), {})
    else:
        await interaction.response.send_modal(modal_of(form))


async def send_words(interaction: Interaction, reply: Message, names: dict[int, str]) -> Sent:
    """Returns the last message, which has the controls."""
    if reply.public and interaction.response.is_done():
        reply = signed(reply, interaction.user.id)
    reply = await with_names(interaction.client.referee.db, reply, names)
    (*earlier, last), files = texts_and_files(reply)
    for number, text in enumerate(earlier):
        await _send(interaction, reply.model_copy(update={"text": text, "rows": []}), first=number == 0)
    sent = await _send(interaction, reply.model_copy(update={"text": last}), first=not earlier)
    return sent._replace(files=tuple(files))


async def _replace(interaction: Interaction, pressed: discord.Message, reply: Message) -> Sent:
    """An old picture stays until the new one is drawn, so that the buttons do not jump."""
    card, was_card = reply.card or pressed.flags.components_v2, pressed.flags.components_v2
    kept = picture_on(pressed) if reply.picture else None
    changes: dict[str, Any] = {"content": reply.text}
    if card:
        changes = {"view": card_of(reply, kept)} | ({} if was_card else {"content": None})
    else:
        changes["view"] = view_of(reply)
    if not (kept if card else reply.picture):
        changes["attachments"] = []
    _awaited.pop(pressed.id, None)
    response, edit = interaction.response, interaction.edit_original_response
    await (edit if response.is_done() else response.edit_message)(**changes)
    return Sent(pressed.id, reply.text, edit, card=card)


async def _send(interaction: Interaction, reply: Message, *, first: bool) -> Sent:
    response, pressed, edit = interaction.response, interaction.message, interaction.edit_original_response
    # Only a private message is ever replaced, and only by a private one.
    if first and reply.in_place and not (reply.public or reply.file) and pressed and pressed.flags.ephemeral:
        return await _replace(interaction, pressed, reply)
    body: dict[str, Any] = {"view": card_of(reply, None)} if reply.card else {"content": reply.text}
    if reply.rows and not reply.card:
        body["view"] = view_of(reply)
    if not response.is_done():
        answered = await response.send_message(**body, ephemeral=not reply.public)
        return Sent(answered.message_id or interaction.id, reply.text, edit, card=reply.card)
    if first and response.type is discord.InteractionResponseType.deferred_channel_message:
        # An edit ends the "thinking" message, which stays private.
        if not reply.public:
            return Sent((await edit(**body)).id, reply.text, edit, card=reply.card)
        await edit(content="Done.")
    message = await interaction.followup.send(**body, ephemeral=not reply.public, wait=True)
    return Sent(message.id, reply.text, message.edit, card=reply.card)


async def send_aside(interaction: Interaction, aside: str) -> None:
    message = await with_names(interaction.client.referee.db, Message(text=aside))
    for text in texts_and_files(message)[0]:
        await interaction.followup.send(text, ephemeral=True)


async def attach(interaction: Interaction, reply: Message, sent: Sent) -> None:
    """By an edit, so that neither a queue of drawing nor a slow upload makes an answer late."""
    _awaited[sent.id] = interaction.id
    drawn = await file_of(reply.picture) if reply.picture else None
    if _awaited.get(sent.id) != interaction.id:
        return
    del _awaited[sent.id]
    why = NOT_DRAWN
    if drawn or not reply.picture:
        try:
            shown = attached(drawn.filename, drawn.description) if drawn and sent.card else None
            layout = (
                {"view": card_of(reply.model_copy(update={"text": sent.text}), shown)} if sent.card else {}
            )
            await sent.edit(attachments=[*sent.files, *([drawn] if drawn else [])], **layout)
            return
        except discord.HTTPException as error:
            why = why_unattached(error) or "The attachment is missing: Discord did not take it. Ask again."
    # An earlier picture must not stay beside the new words.
    if sent.card:
        noted = reply.model_copy(update={"text": with_note(sent.text, why, LONGEST_CARD)})
        await sent.edit(view=card_of(noted, None), attachments=[])
    else:
        await sent.edit(content=with_note(sent.text, why), attachments=[])
