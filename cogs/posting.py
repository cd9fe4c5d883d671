"""The outbox's way into Discord's channels."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import discord

from bot.client import FleetBot
from bot.engine.text import clip
from bot.referee.messages import LONGEST, Message
from bot.referee.outbox import ChannelClosed
from cogs.presenting import file_of, texts_and_files, view_of

log = logging.getLogger(__name__)

THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005


@contextmanager
def _closed_if_refused() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.status in (403, 404) or error.code in (THREAD_ARCHIVED, THREAD_LOCKED):
            raise ChannelClosed(f"error {error.code}") from error
        raise


class Poster:
    """By id alone: an archived thread is not in the cache, and posting to it opens it again."""

    def __init__(self, bot: FleetBot) -> None:
        self._bot = bot

    async def post(self, channel: int, message: Message, nonce: str) -> int | None:
        texts, files = texts_and_files(message)
        text = texts.pop()
        if message.picture:
            drawn = await file_of(message.picture)
            files += [drawn] if drawn else []
            text = text if drawn else _with_note(text, "The picture could not be drawn.")
        send = self._bot.get_partial_messageable(channel).send
        extras: dict[str, Any] = {
            "nonce": nonce,
            "view": view_of(message),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=list(map(discord.Object, message.ping))
            ),
        }
        with _closed_if_refused():
            for number, earlier in enumerate(texts):
                await send(earlier, nonce=f"{nonce}-{number}")
            if files:
                try:
                    return (await send(text, files=files, **extras)).id
                except discord.HTTPException as error:
                    if error.status not in (400, 403, 413):
                        raise
                    why = (
                        "I need the Attach Files permission" if error.status == 403 else "Discord refused it"
                    )
                    text = _with_note(text, f"The picture is missing: {why}.")
            try:
                return (await send(text, **extras)).id
            except discord.HTTPException as error:
                if error.status != 400 or error.code in (THREAD_ARCHIVED, THREAD_LOCKED):
                    raise
                # Such as a server's word filter. It must not hold up the later posts, and it is in the log.
                log.error("Discord will not take a post for channel %d: error %d", channel, error.code)
                return None

    async def edit(self, channel: int, posted: int, message: Message) -> bool:
        target = self._bot.get_partial_messageable(channel).get_partial_message(posted)
        try:
            await target.edit(content=message.text, view=view_of(message))
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            return False
        return True

    async def delete(self, channel: int, posted: int) -> None:
        # An old status that stays is only untidy: its buttons know that they are old.
        with suppress(discord.HTTPException):
            await self._bot.get_partial_messageable(channel).get_partial_message(posted).delete()


def _with_note(text: str, note: str) -> str:
    return f"{clip(text, LONGEST - len(note) - 4)}\n-# {note}"


async def setup(bot: FleetBot) -> None:
    await bot.referee.outbox.start(Poster(bot))
