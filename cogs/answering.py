"""One interaction: call the referee, and see that it gets exactly one answer, in time and to the right eyes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord

from bot.client import PERMISSIONS, Interaction
from bot.engine.pictures import Picture
from bot.engine.refusals import Refusal
from bot.engine.text import listing
from bot.referee.calls import Call
from bot.referee.faults import kind_of, log_fault
from bot.referee.messages import Form, Message
from bot.referee.play import RefusalWithButton
from bot.referee.referee import Referee
from bot.store.files import StorageError
from cogs.presenting import file_of, modal_of, texts_and_files, view_of

log = logging.getLogger(__name__)

P = ParamSpec("P")
Edit = Callable[..., Awaitable[object]]

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

# The latest press on each panel, so that a slow picture does not replace a newer one.
_latest_press: dict[int, int] = {}


def call_of(interaction: Interaction) -> Call:
    rights = interaction.permissions
    return Call(
        id=interaction.id,
        server=interaction.guild_id,
        channel=interaction.channel_id or 0,
        user=interaction.user.id,
        name=interaction.user.display_name,
        moderator=interaction.guild_id is None or rights.manage_messages or rights.manage_threads,
        installed=interaction.is_guild_integration()
        or not interaction.is_user_integration()
        or interaction.context.dm_channel,
        missing=_missing_permissions(interaction),
    )


def _missing_permissions(interaction: Interaction) -> str:
    if interaction.guild_id is None:
        return ""
    unused = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    lacking = [
        name for name, needed in PERMISSIONS & ~interaction.app_permissions if needed and name != unused
    ]
    return listing(
        name.replace("read_messages", "view_channel").replace("_", " ").title() for name in lacking
    )


async def answer(
    interaction: Interaction,
    work: Callable[Concatenate[Referee, Call, P], Awaitable[Message | Form]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    referee, call, delivered = interaction.client.referee, call_of(interaction), False
    task = asyncio.create_task(_outcome(referee, call, lambda: work(referee, call, *args, **kwargs)))
    try:
        try:
            done, _ = await asyncio.wait([task], timeout=interaction.client.patience)
            if not done:
                # Always privately: whether the answer is a secret or a refusal is not known yet.
                await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
            reply = await task
            edit = await _reply(interaction, reply)
            delivered = True
        finally:
            await task
            await referee.outbox.after_reply(call, delivered=delivered)
        if isinstance(reply, Message) and reply.picture and edit:
            await _add_picture(interaction, reply.picture, edit)
    except (*NETWORK_ERRORS, StorageError) as error:
        log.warning("An answer in channel %d failed: %s", call.channel, kind_of(error))


async def say(interaction: Interaction, words: Callable[[], Message | str]) -> None:
    """Answer with something that needs no game. Plain text is public."""

    async def work(_referee: Referee, _call: Call) -> Message:
        said = words()
        return Message(text=said, public=True) if isinstance(said, str) else said

    await answer(interaction, work)


async def _outcome(
    referee: Referee, call: Call, work: Callable[[], Awaitable[Message | Form]]
) -> Message | Form:
    try:
        referee.admit(call)
        reply = await work()
    except Refusal as refusal:
        offer = [[refusal.way_forward]] if isinstance(refusal, RefusalWithButton) else []
        return Message.model_validate({"text": f"⚠️ {refusal}", "rows": offer})
    except Exception as error:  # noqa: BLE001 - every interaction gets an answer
        what = "My database cannot be written" if isinstance(error, StorageError) else "Something went wrong"
        changed = "Your action was saved" if call.saved else "Nothing has changed"
        fault = log_fault(f"channel {call.channel}", error)
        return Message(text=f"💥 {what}. {changed}. Tell whoever hosts the bot: error `{fault}`.")
    if isinstance(reply, Message) and call.missing and referee.outbox.has_post(call.channel):
        note = f"Ask a moderator to give me {call.missing} in this channel: I need that to post reports and maps."
        return reply.model_copy(update={"aside": f"{reply.aside}\n{note}".strip()})
    return reply


async def _reply(interaction: Interaction, reply: Message | Form) -> Edit | None:
    """Send the words. Returns a way to edit the message that a picture belongs on."""
    if isinstance(reply, Form):
        if interaction.response.is_done():
            await interaction.followup.send("I was too busy to open the box. Press it again.", ephemeral=True)
        else:
            await interaction.response.send_modal(modal_of(reply))
        return None
    texts, files = texts_and_files(reply)
    extras: dict[str, Any] = {"view": view_of(reply), "files": files}
    edit = await _send_first(interaction, reply, texts[0], extras if len(texts) == 1 else {})
    for number, text in enumerate(texts[1:], 2):
        last = extras if number == len(texts) else {}
        edit = (await interaction.followup.send(text, ephemeral=not reply.public, wait=True, **last)).edit
    if reply.aside:
        for text in texts_and_files(Message(text=reply.aside))[0]:
            await interaction.followup.send(text, ephemeral=True)
    return edit


async def _send_first(interaction: Interaction, reply: Message, text: str, extras: dict[str, Any]) -> Edit:
    response, pressed = interaction.response, interaction.message
    # Only a private message is ever replaced, and only by a private one.
    if reply.in_place and not reply.public and pressed and pressed.flags.ephemeral:
        changes: dict[str, Any] = {"content": text, "view": extras.get("view")} | (
            {} if reply.picture else {"attachments": []}
        )
        replace: Edit = interaction.edit_original_response if response.is_done() else response.edit_message
        _latest_press.pop(pressed.id, None)
        await replace(**changes)
        _latest_press.update({pressed.id: interaction.id} if reply.picture else {})
    elif not response.is_done():
        await response.send_message(text, ephemeral=not reply.public, **extras)
    else:
        if reply.public and pressed is None:
            # The first message after a private defer is private, whatever it asks for.
            await interaction.edit_original_response(content="Done.")
        return (await interaction.followup.send(text, ephemeral=not reply.public, wait=True, **extras)).edit
    return interaction.edit_original_response


async def _add_picture(interaction: Interaction, picture: Picture, edit: Edit) -> None:
    """After the words, so that a queue of drawing never makes an answer late."""
    panel = interaction.message.id if interaction.message else 0
    in_place = _latest_press.get(panel) == interaction.id
    file = await file_of(picture)
    if in_place:
        if _latest_press.get(panel) != interaction.id:
            return
        del _latest_press[panel]
    await edit(attachments=[file] if file else [])
