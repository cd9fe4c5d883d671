"""The outbox's way into Discord's channels."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.client import FleetBot
from bot.referee.faults import kind_of
from bot.referee.flow import deadlines
from bot.referee.messages.message import LONGEST_CARD, Message, mention
from bot.referee.messages.outbox import ChannelClosed, FaultyMessage
from cogs import obstacles
from cogs.presenting import MAP, NOT_DRAWN, attached, card_of, file_of, texts_and_files, view_of, with_note

log = logging.getLogger(__name__)

REFUSED = (
    "Discord refused a message of mine, perhaps for a word that this server blocks. "
    "`/game log` has what has happened, and `/game status` what is due."
)


def _check_open(error: discord.HTTPException) -> None:
    if error.status in (403, 404) or error.code in (obstacles.THREAD_ARCHIVED, obstacles.THREAD_LOCKED):
        raise ChannelClosed("deleted" if error.code == obstacles.UNKNOWN_CHANNEL else "forbidden") from error


def _view_of(message: Message) -> discord.ui.View:
    try:
        return view_of(message)
    except ValueError as error:  # discord.py's answer to more controls than a message holds
        raise FaultyMessage from error


def _card_of(message: Message, alt: str | None) -> discord.ui.LayoutView:
    if len(message.text) + len(message.foot) > LONGEST_CARD:
        raise FaultyMessage
    try:
        return card_of(message, None if alt is None else attached(MAP, alt))
    except ValueError as error:
        raise FaultyMessage from error


def _is_silent(message: Message) -> bool:
    """Only a ping notifies, even somebody who follows every message of the channel."""
    return message.silent or not message.ping


def _mentions(message: Message, text: str) -> discord.AllowedMentions:
    pinged = [discord.Object(user) for user in message.ping if mention(user) in text]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=pinged)


class Poster:
    """By id alone: an archived thread is not in the cache, and posting to it opens it again."""

    def __init__(self, bot: FleetBot) -> None:
        self._bot = bot

    async def post(self, channel: int, message: Message, nonce: str) -> int:
        if message.card:
            return await self._post_card(channel, message, nonce)
        (*earlier, text), files = texts_and_files(message)
        if message.picture:
            drawn = await file_of(message.picture)
            files += [drawn] if drawn else []
            text = text if drawn else with_note(text, NOT_DRAWN)
        for number, part in enumerate(earlier):
            await self._first_taken(channel, message, f"{nonce}-{number}", [{"content": part}])
        view = _view_of(message)
        forms: list[dict[str, Any]] = [{"content": text, "view": view, "files": files}] if files else []
        forms += [{"content": text, "view": view}] if message.rows else []
        return await self._first_taken(channel, message, nonce, [*forms, {"content": text}])

    async def _post_card(self, channel: int, card: Message, nonce: str) -> int:
        """Whole or not at all: its parts, sent one by one, say what is missing and why."""
        drawn = await file_of(card.picture) if card.picture else None
        if drawn is None:
            raise FaultyMessage
        try:
            posted = await self._bot.get_partial_messageable(channel).send(
                view=_card_of(card, drawn.description or ""),
                file=drawn,
                nonce=nonce,
                allowed_mentions=_mentions(card, card.foot),
                silent=_is_silent(card),
            )
        except discord.HTTPException as error:
            if obstacles.why_unattached(error):
                raise FaultyMessage from error
            _check_open(error)
            raise
        return posted.id

    async def _first_taken(
        self, channel: int, message: Message, nonce: str, forms: list[dict[str, Any]]
    ) -> int:
        """Send the fullest form of a message that Discord will take, down to a notice with no player's words."""
        send, note = self._bot.get_partial_messageable(channel).send, ""
        notice = " ".join([*map(mention, message.ping), REFUSED])
        notices = [form | {"content": notice} for form in forms if "files" not in form]
        for form in [*forms, *notices]:
            text = form["content"] = with_note(form["content"], note) if note else form["content"]
            try:
                mentions = _mentions(message, text)
                return (
                    await send(**form, nonce=nonce, allowed_mentions=mentions, silent=_is_silent(message))
                ).id
            except discord.HTTPException as error:
                if "files" in form and (note := obstacles.why_unattached(error)):
                    continue
                if error.code not in obstacles.CONTENT_ERRORS:
                    _check_open(error)
                    raise
                log.error("Discord refused a post for channel %d: %s", channel, kind_of(error))
                note, refusal = "", error
        raise ChannelClosed("forbidden") from refusal

    async def edit(self, channel: int, posted: int, message: Message) -> bool:
        # An edit notifies nobody, but whoever it leaves out of its mentions loses the highlight.
        mentions, there = _mentions(message, message.text + message.foot), self._message(channel, posted)
        try:
            if message.card:
                await there.edit(view=_card_of(message, message.alt), allowed_mentions=mentions)
            else:
                await there.edit(content=message.text, view=_view_of(message), allowed_mentions=mentions)
        except FaultyMessage:
            return False
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            return False
        return True

    # What these three leave behind when they fail is only untidy: its buttons know that they are old.

    async def tidy(self, channel: int, posted: int, message: Message) -> None:
        with suppress(discord.HTTPException):
            await self.edit(channel, posted, message)

    async def delete(self, channel: int, posted: int) -> None:
        with suppress(discord.HTTPException):
            await self._message(channel, posted).delete()

    async def remove_buttons(self, channel: int, posted: int) -> None:
        with suppress(discord.HTTPException):
            await self._message(channel, posted).edit(view=None)

    def _message(self, channel: int, posted: int) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(channel).get_partial_message(posted)


async def setup(bot: FleetBot) -> None:
    outbox = bot.referee.outbox

    async def on_thread_join(thread: discord.Thread) -> None:
        """The bot has been added to a private thread, or an archived one has been opened."""
        await outbox.try_again(thread.id)

    bot.add_listener(on_thread_join)
    await outbox.start(Poster(bot), partial(deadlines.restart_after_late_prompt, bot.referee))
