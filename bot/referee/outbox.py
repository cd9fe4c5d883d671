"""Posts what has been stored: in order for each channel, and after an outage too."""

import asyncio
import logging
from collections import Counter
from typing import Protocol

from bot.referee.calls import Call
from bot.referee.faults import kind_of
from bot.referee.messages import Message
from bot.store import outbox as stored
from bot.store.database import Batch, Database

log = logging.getLogger(__name__)

FIRST_RETRY = 5
LONGEST_RETRY = 900


class ChannelClosed(Exception):
    """The channel is deleted, locked or forbidden, so trying again would not help."""


class Poster(Protocol):
    """Any error other than ChannelClosed is taken to be passing."""

    async def post(self, channel: int, message: Message, nonce: str) -> int | None:
        """The id of the new message; None if it can never be sent."""

    async def edit(self, channel: int, posted: int, message: Message) -> bool:
        """False if the message is gone."""

    async def delete(self, channel: int, posted: int) -> None: ...


class Outbox:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._poster: Poster | None = None
        self._draining: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._unposted: set[int] = set()
        self._closed: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._failures: Counter[int] = Counter()
        # Public replies that their own interaction is sending. After a crash none is held, so all are posted.
        self._held: set[int] = set()

    async def start(self, poster: Poster) -> None:
        self._poster = poster
        self._closed = await stored.closed_channels(self._db)
        for channel in await stored.channels_with_post(self._db):
            self._unposted.add(channel)
            self.wake(channel)

    async def stop(self) -> None:
        self._poster = None
        for timer in self._retries.values():
            timer.cancel()
        for task in self._draining.values():
            task.cancel()
        await asyncio.gather(*self._draining.values(), return_exceptions=True)

    def expect(self, channel: int, held: int | None) -> None:
        """Letters for this channel are about to be committed."""
        self._unposted.add(channel)
        self._held.update([held] if held else [])

    def is_behind(self, channel: int) -> bool:
        """Whether the channel's players may not have been told what has happened."""
        return channel in self._closed or channel in self._failures

    def has_post(self, channel: int) -> bool:
        return channel in self._unposted or self.is_behind(channel)

    async def after_reply(self, call: Call, *, delivered: bool) -> None:
        """An interaction has ended. One in a closed channel shows that it may be open again."""
        channel, letter, batch = call.channel, call.letter, Batch()
        if letter and delivered:
            stored.remove(batch, letter)
        if channel in self._closed:
            self._closed.discard(channel)
            self._unposted.add(channel)
            stored.set_closed(batch, channel, closed=False)
        try:
            if batch.statements:
                await self._db.commit(batch)
        finally:
            self._held.discard(letter or 0)
            self._unposted.update([channel] if letter else [])
            self.wake(channel)

    def wake(self, channel: int) -> None:
        if self._poster is None or channel in self._closed or channel not in self._unposted:
            return
        self._unposted.discard(channel)
        self._woken.add(channel)
        if timer := self._retries.pop(channel, None):
            timer.cancel()
        if channel not in self._draining:
            self._draining[channel] = asyncio.create_task(self._drain(self._poster, channel))

    async def _drain(self, poster: Poster, channel: int) -> None:
        try:
            await self._deliver_all(poster, channel)
            self._failures.pop(channel, None)
        except Exception as error:  # noqa: BLE001 - whatever it was, the letters must stay queued
            delay = min(LONGEST_RETRY, FIRST_RETRY * 2 ** self._failures[channel])
            log.warning(
                "Posting to channel %d failed (%s); trying again in %d s", channel, kind_of(error), delay
            )
            self._failures[channel] += 1
            self._unposted.add(channel)
            self._retries[channel] = asyncio.get_running_loop().call_later(delay, self.wake, channel)
        finally:
            del self._draining[channel]

    async def _deliver_all(self, poster: Poster, channel: int) -> None:
        while True:
            self._woken.discard(channel)
            letter = await stored.first(self._db, channel)
            if channel in self._woken:
                continue  # what was just read may already be out of date
            if letter is None or letter.id in self._held:
                return
            batch = Batch()
            try:
                await self._deliver(poster, letter, batch)
            except ChannelClosed as error:
                log.warning("Channel %d is closed (%s); its posts wait for a command there", channel, error)
                self._closed.add(channel)
                stored.set_closed(batch, channel, closed=True)
                await self._db.commit(batch)
                return
            stored.remove(batch, letter.id)
            await self._db.commit(batch)

    async def _deliver(self, poster: Poster, letter: stored.Letter, batch: Batch) -> None:
        channel, message = letter.channel, Message.model_validate_json(letter.message)
        if letter.kind == "post":
            await poster.post(channel, message, f"fr{letter.id}")
            return
        status = await stored.status_message(self._db, channel)
        if letter.kind == "status edit" and status and await poster.edit(channel, status, message):
            return
        if status:
            await poster.delete(channel, status)
        posted = await poster.post(channel, message, f"fr{letter.id}")
        stored.set_status_message(batch, channel, None if letter.kind == "last status" else posted)
