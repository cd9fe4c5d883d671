"""One interaction: call the referee, and see that it gets exactly one answer, in time and to the right eyes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar, cast

import aiohttp
import discord

from bot.client import Interaction
from bot.engine.refusals import Refusal
from bot.engine.text import listing
from bot.referee.calls import Call
from bot.referee.commands import newcomers
from bot.referee.faults import kind_of, log_fault
from bot.referee.messages.message import Form, Message, RefusalWithButton, Route
from bot.referee.referee import Referee
from bot.store.files import StorageError
from cogs import obstacles, replying
from cogs.presenting import unnumbered

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

ANSWERED_TWICE = 40060
SERVER_INSTALL = 0
OPENS_A_FORM = (
    Route.REPORT_FORM,
    Route.REPORT_CHANGE,
    Route.DRAFT_FORM,
    Route.OPEN_FORM,
    Route.OPEN_BOX,
    Route.RETYPE,
    Route.NEW_GAME_FORM,
    Route.OPTIONS_FORM,
)
FORM_PATIENCE = 2.0  # seconds. A form can only be the first response, so it gets all the time that there is


def call_of(interaction: Interaction) -> Call:
    rights, missing = interaction.permissions, obstacles.missing_permissions(interaction)
    return Call(
        id=interaction.id,
        server=interaction.guild_id,
        channel=interaction.channel_id or 0,
        user=interaction.user.id,
        name=interaction.user.display_name,
        moderator=interaction.guild_id is None or rights.manage_messages or rights.manage_threads,
        installed=_is_installed(interaction),
        missing=listing(missing),
        may_post=missing in ([], ["Attach Files"]),
        in_thread=isinstance(interaction.channel, discord.Thread),
        names=_names(interaction),
        invitation=interaction.client.invitation,
    )


def _is_installed(interaction: Interaction) -> bool:
    """Whether the games' commands work here. They do not come with a user's own install, even in a DM."""
    # `is_guild_integration` is false in every DM, whatever Discord says.
    owners = interaction._integration_owners
    return not owners or SERVER_INSTALL in owners


def _names(interaction: Interaction) -> dict[int, str]:
    """Never a nickname, which one server must not show to another."""
    given = (value for _, value in interaction.namespace if isinstance(value, discord.User | discord.Member))
    return {user.id: user.global_name or user.name for user in (interaction.user, *given)}


async def answer(
    interaction: Interaction,
    work: Callable[Concatenate[Referee, Call, P], Awaitable[Message | Form]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    bot, call = interaction.client, call_of(interaction)
    with bot.answering() as patience:
        task = asyncio.create_task(
            _outcome(bot.referee, call, lambda: work(bot.referee, call, *args, **kwargs))
        )
        await _attempt(interaction, call, replying.unarchive(interaction))
        done, _ = await asyncio.wait([task], timeout=_patience(interaction, patience))
        if not done:
            await _attempt(interaction, call, replying.acknowledge(interaction))
        reply = await task
        if isinstance(reply, Form):
            await _attempt(interaction, call, replying.open_form(interaction, reply))
            return
        sent = await _deliver(interaction, call, reply)
        await bot.referee.recent.release(call.id)
    # Only now is it known whether the reports have gone out. A missing permission has been named already.
    if sent and call.may_post and (error := await bot.referee.outbox.obstacle(call.channel)):
        await _attempt(
            interaction, call, replying.send_aside(interaction, obstacles.advice(interaction, error))
        )


def _patience(interaction: Interaction, usual: float | None) -> float | None:
    data = cast("dict[str, str]", interaction.data or {})
    route = unnumbered(data.get("custom_id", "")).partition("|")[0]
    return FORM_PATIENCE if usual and route in OPENS_A_FORM else usual


async def _deliver(interaction: Interaction, call: Call, reply: Message) -> replying.Sent | None:
    outbox = interaction.client.referee.outbox
    sent = await _attempt(interaction, call, replying.send_words(interaction, reply, call.names))
    if not sent:
        await outbox.keep_reply(call, reply)
    elif reply.aside:
        await _attempt(interaction, call, replying.send_aside(interaction, reply.aside))
    await outbox.after_reply(call, reply, sent.id if sent else None)
    if sent and (reply.picture or sent.files):
        await _attempt(interaction, call, replying.attach(interaction, reply, sent))
    return sent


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
        async with referee.serving(call):
            reply = await work()
            if isinstance(reply, Message):
                reply = await newcomers.explain(referee, call, reply)
    except Refusal as refusal:
        offer = [refusal.ways_forward] if isinstance(refusal, RefusalWithButton) else []
        return Message.model_validate({"text": f"⚠️ {refusal}", "rows": offer})
    except Exception as error:  # noqa: BLE001 - every interaction gets an answer
        return _apology(call, error)
    if isinstance(reply, Message) and call.missing and referee.outbox.has_post(call.channel):
        note = f"Ask a moderator to give me {call.missing} in this channel: I need that to post reports and maps."
        return reply.model_copy(update={"aside": f"{reply.aside}\n{note}".strip()})
    return reply


def _apology(call: Call, error: Exception) -> Message:
    what = "My database cannot be written" if isinstance(error, StorageError) else "Something went wrong"
    changed = "Your action was saved" if call.saved else "Nothing has changed"
    fault = log_fault(f"channel {call.channel}", error)
    return Message(text=f"💥 {what}. {changed}. Tell whoever hosts the bot: error `{fault}`.")


async def _attempt(interaction: Interaction, call: Call, sending: Awaitable[T]) -> T | None:
    """None if it failed. When the fault is the bot's own, the player is told."""
    try:
        try:
            return await sending
        except Exception as error:
            if _is_discords(error):
                raise
            await replying.send_words(interaction, _apology(call, error), {})
    except Exception as error:  # noqa: BLE001 - the outbox must still hear how the interaction ended
        log.warning("An answer in channel %d failed: %s", call.channel, kind_of(error))
    return None


def _is_discords(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status != 400 or error.code in (ANSWERED_TWICE, *obstacles.PLACE_ERRORS)
    return isinstance(error, aiohttp.ClientError | OSError)
