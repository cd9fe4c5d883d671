"""The referee's way to open a thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import aiohttp
import discord

from bot.client import FleetBot
from bot.referee.messages.threads import NoThread
from cogs import obstacles

A_WEEK: Final = 10080  # minutes: the longest that a quiet thread stays open
NAME_BLOCKED = (obstacles.AUTOMOD, 200001)
NO_RIGHT = "I may not open a thread here: ask a moderator to give me Create Public Threads in this channel."
NO_ANSWER = "Discord did not open the thread. That may pass."


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code == obstacles.TOO_MANY_THREADS:
            why = "This server has too many active threads: ask a moderator to close some."
            raise NoThread(why, passing=True) from error
        if error.code in NAME_BLOCKED:
            raise NoThread("This server's AutoMod blocks that name for a thread.") from error
        if error.status in (403, 404):
            raise NoThread(NO_RIGHT) from error
        raise NoThread(NO_ANSWER, passing=error.status != 400) from error
    except (aiohttp.ClientError, OSError) as error:
        raise NoThread(NO_ANSWER, passing=True) from error


class Opener:
    """It asks Discord, as the cache is empty at start-up and holds no archived thread."""

    def __init__(self, bot: FleetBot) -> None:
        self._bot = bot

    async def _parent(self, channel: int) -> discord.TextChannel | discord.ForumChannel:
        found = await self._bot.fetch_channel(channel)
        if isinstance(found, discord.Thread):
            found = await self._bot.fetch_channel(found.parent_id)
        if not isinstance(found, discord.TextChannel | discord.ForumChannel):
            raise NoThread("Only a server's text channels have threads.")
        if (me := found.guild.me) and not found.permissions_for(me).send_messages_in_threads:
            raise NoThread("I may not post in threads here: ask a moderator for Send Messages in Threads.")
        return found

    async def own_threads(self, channel: int, name: str) -> list[int]:
        assert self._bot.user is not None
        with _explained():
            parent = await self._parent(channel)
            wanted = parent.id, self._bot.user.id, name, False
            threads = await parent.guild.active_threads()
        return [
            each.id for each in threads if (each.parent_id, each.owner_id, each.name, each.locked) == wanted
        ]

    async def open_thread(self, channel: int, name: str) -> int:
        with _explained():
            parent = await self._parent(channel)
            if isinstance(parent, discord.ForumChannel):
                post = await parent.create_thread(
                    name=name, content="A battle.", auto_archive_duration=A_WEEK
                )
                return post.thread.id
            public = discord.ChannelType.public_thread
            return (await parent.create_thread(name=name, type=public, auto_archive_duration=A_WEEK)).id


async def setup(bot: FleetBot) -> None:
    bot.referee.threads.opener = Opener(bot)
