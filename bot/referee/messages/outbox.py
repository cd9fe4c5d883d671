"""Posts what has been stored: in order for each channel, and after an outage too."""

import asyncio
import logging
import zlib
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from pydantic import BaseModel, ValidationError

from bot.referee.calls import Call
from bot.referee.faults import kind_of, log_fault
from bot.referee.messages import questions
from bot.referee.messages.message import Message
from bot.referee.messages.naming import signed, with_names
from bot.store import names
from bot.store import outbox as stored
from bot.store.database import Batch, Database
from bot.store.files import StorageError

log = logging.getLogger(__name__)

FIRST_RETRY = 5
LONGEST_RETRY = 900
CHANNELS_AT_ONCE = 16  # so that a rush of reports leaves room for the pictures that players are waiting for


class ChannelClosed(Exception):
    """The channel is deleted, locked or forbidden, so trying again would not help."""

    def __init__(self, closure: stored.Closure) -> None:
        super().__init__(closure)
        self.closure = closure


class FaultyMessage(Exception):
    """It breaks Discord's limits, or is a card that cannot go whole, so trying again would not help."""


class _Words(BaseModel):
    """What can be read of any stored message."""

    text: str


class Poster(Protocol):
    """Any error but ChannelClosed and FaultyMessage is taken to be passing."""

    async def post(self, channel: int, message: Message, nonce: str) -> int:
        """The id of the new message, or of a notice in its place if its words are refused."""

    async def edit(self, channel: int, posted: int, message: Message) -> bool:
        """False if the message is gone. A card keeps the picture that it was posted with."""

    async def tidy(self, channel: int, posted: int, message: Message) -> None:
        """An edit that does not matter if it fails."""

    async def delete(self, channel: int, posted: int) -> None: ...

    async def remove_buttons(self, channel: int, posted: int) -> None: ...


def _words_of(post: stored.Post, fault: Exception) -> Message:
    log_fault(f"a post for channel {post.channel}", fault)
    return Message(text=_Words.model_validate_json(post.message).text)


def _with_status(report: Message, status: Message) -> Message:
    """A turn's card: what changed, the map, who is due, and the buttons."""
    shared = {"foot": status.text, "ping": status.ping, "silent": status.silent}
    return report.model_copy(update=shared | {"rows": [*status.rows, *report.rows]})


def _nonce(post: stored.Post) -> str:
    """Discord drops a repeat of one. The id alone would be used again after a backup is restored."""
    return f"{post.id}-{zlib.crc32(post.message.encode()):x}"


class Outbox:
    def __init__(self, db: Database, on_closure: Callable[[], None]) -> None:
        """`on_closure` hears that a channel has closed, or may have opened again."""
        self._db, self._on_closure = db, on_closure
        self._poster: Poster | None = None
        self._after_late_prompt: Callable[[int], Awaitable[None]] | None = None
        self._draining: dict[int, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(CHANNELS_AT_ONCE)
        self._woken: set[int] = set()
        self._unposted: set[int] = set()
        self._closed: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._failures: Counter[int] = Counter()
        self._obstacles: dict[int, BaseException] = {}  # what each channel's last try ran into
        self._late: set[int] = set()  # channels whose posts have had to wait, until all have gone
        # Public replies that their own interaction is sending. After a crash none is held, so all are posted.
        self._held: set[int] = set()
        # Posts that are sent but could not be struck off, as on a full disk. They must not be sent again.
        self._unrecorded: dict[int, Batch] = {}

    async def start(self, poster: Poster, after_late_prompt: Callable[[int], Awaitable[None]]) -> None:
        self._poster, self._after_late_prompt = poster, after_late_prompt
        self._late = await stored.channels_with_prompt(self._db)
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

    def add(self, batch: Batch, channel: int, kind: stored.Kind, message: Message) -> int:
        number = self._db.new_id("outbox")
        stored.add(batch, stored.Post(number, channel, kind, message.model_dump_json(exclude_defaults=True)))
        return number

    def add_reply(self, batch: Batch, call: Call, reply: Message) -> None:
        """A copy of a public reply. It is posted like any report if its interaction does not send it."""
        copy = signed(reply, call.user).model_copy(update={"aside": "", "ping": []})
        call.stored_reply = self.add(batch, call.channel, "post", copy)
        self._held.add(call.stored_reply)
        names.keep(batch, call.names)

    async def keep_reply(self, call: Call, reply: Message) -> None:
        """For a public reply that had no action to be stored with, and that its interaction failed to send."""
        if reply.public and call.stored_reply is None and call.installed and call.may_post:
            batch = Batch()
            self.add_reply(batch, call, reply)
            with suppress(StorageError):  # it goes in with the channel's next write
                await self._record(call.channel, batch)

    def release(self, call: Call) -> None:
        """For a call that was made from another channel: its public reply is posted like any report."""
        self._held -= {call.stored_reply}
        self.expect(call.channel)
        self.wake(call.channel)

    def expect(self, channel: int) -> None:
        """Posts for this channel have been committed. `wake` posts them."""
        self._unposted.add(channel)

    def is_behind(self, channel: int) -> bool:
        """Whether the channel's players may not have been told what has happened."""
        return channel in self._closed or channel in self._late

    def has_post(self, channel: int) -> bool:
        return channel in self._unposted or self.is_behind(channel)

    async def obstacle(self, channel: int) -> BaseException | None:
        """What holds up the channel's posts, once the try that is under way has ended."""
        if draining := self._draining.get(channel):
            await asyncio.wait([draining])
        return self._obstacles.get(channel)

    async def try_again(self, channel: int) -> None:
        """Something has changed there, so it may be open."""
        if channel in self._closed:
            batch = Batch()
            self._reopen(batch, channel)
            with suppress(StorageError):
                await self._record(channel, batch)
            self.wake(channel)

    async def close_deleted(self, channel: int) -> None:
        self._closed.add(channel)
        stored.set_closed(batch := Batch(), channel, "deleted")
        await self._record(channel, batch)

    def _reopen(self, batch: Batch, channel: int) -> None:
        self._closed.discard(channel)
        self._unposted.add(channel)
        self._late.add(channel)
        stored.set_closed(batch, channel, None)

    async def after_reply(self, call: Call, reply: Message, sent: int | None) -> None:
        """An interaction has ended. One in a closed channel shows that it may be open again."""
        channel, post, batch = call.channel, call.stored_reply, Batch()
        if post and sent and reply.public:
            stored.remove(batch, post)
            questions.remember(batch, sent, reply)
        if channel in self._closed and call.may_post:
            self._reopen(batch, channel)
        if post or batch.statements:
            # Whatever fails here is tried again with the channel's next post.
            with suppress(StorageError):
                await self._record(channel, batch)
            self._held -= {post}
            self._unposted.add(channel)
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
            async with self._turns:
                await self._deliver_all(poster, channel)
            self._failures.pop(channel, None)
        except Exception as error:  # noqa: BLE001 - whatever it was, the posts must stay queued
            delay = min(LONGEST_RETRY, FIRST_RETRY * 2 ** self._failures[channel])
            log.warning(
                "Posting to channel %d failed (%s); trying again in %d s", channel, kind_of(error), delay
            )
            self._failures[channel] += 1
            self._obstacles[channel] = error.with_traceback(None)
            self._late.add(channel)
            self._unposted.add(channel)
            self._retries[channel] = asyncio.get_running_loop().call_later(delay, self.wake, channel)
        finally:
            del self._draining[channel]

    async def _record(self, channel: int, batch: Batch) -> None:
        batch.statements[:0] = self._unrecorded.pop(channel, Batch()).statements
        try:
            if batch.statements:
                await self._db.commit(batch)
        except StorageError:
            self._unrecorded.setdefault(channel, Batch()).statements += batch.statements
            raise

    async def _deliver_all(self, poster: Poster, channel: int) -> None:
        while True:
            self._woken.discard(channel)
            await self._record(channel, Batch())
            post = await stored.first(self._db, channel)
            if channel in self._woken:
                continue  # what was just read may already be out of date
            if post is None:
                if channel in self._late:
                    self._late.remove(channel)
                    self._on_closure()
                self._obstacles.pop(channel, None)
                await self._remove_settled_buttons(poster, channel)
                if channel in self._woken:
                    continue
            if post is None or post.id in self._held:
                return
            batch = Batch()
            try:
                prompted = await self._deliver(poster, post, batch)
            except ChannelClosed as error:
                log.warning("Channel %d is %s; its posts wait for a command there", channel, error.closure)
                self._closed.add(channel)
                self._obstacles[channel] = (error.__cause__ or error).with_traceback(None)
                stored.set_closed(batch, channel, error.closure)
                await self._record(channel, batch)
                self._on_closure()
                return
            self._obstacles.pop(channel, None)
            stored.remove(batch, post.id)
            await self._record(channel, batch)
            if prompted and channel in self._late and self._after_late_prompt:
                await self._after_late_prompt(channel)

    async def _remove_settled_buttons(self, poster: Poster, channel: int) -> None:
        batch = Batch()
        for message in await questions.settled(self._db, channel):
            await poster.remove_buttons(channel, message)
            stored.remove_question(batch, channel, message)
        await self._record(channel, batch)

    async def _deliver(self, poster: Poster, post: stored.Post, batch: Batch) -> bool:
        """Whether it told the players of a new decision.

        A faulty message goes as its words alone: it must not hold up the channel for ever.
        """
        try:
            message = Message.model_validate_json(post.message)
        except ValidationError as error:  # such as a map that an older release stored
            message = _words_of(post, error)
        if message.card and await self._send_card(poster, post, message, batch):
            return True
        try:
            await self._send(poster, post, message.model_copy(update={"card": False}), batch)
        except FaultyMessage as error:
            await self._send(poster, post, _words_of(post, error), batch)
        return post.kind == "new status"

    async def _send_card(self, poster: Poster, post: stored.Post, report: Message, batch: Batch) -> bool:
        """A report and the status that follows it, as one. If that cannot be, they go one by one."""
        status = await stored.after(self._db, post)
        if status is None or status.kind != "new status":
            return False
        report = await with_names(self._db, report)
        try:
            card = _with_status(
                report, await with_names(self._db, Message.model_validate_json(status.message))
            )
            posted = await poster.post(post.channel, card, _nonce(post))
        except (FaultyMessage, ValidationError):
            return False
        await self._retire_status(poster, post.channel, posted)
        kept = report.model_copy(update={"picture": None, "alt": report.picture and report.picture.alt})
        stored.set_status_message(batch, post.channel, posted, kept.model_dump_json(exclude_defaults=True))
        stored.remove(batch, status.id)
        return True

    async def _send(self, poster: Poster, post: stored.Post, message: Message, batch: Batch) -> None:
        channel, message = post.channel, await with_names(self._db, message)
        if post.kind == "post":
            questions.remember(batch, await poster.post(channel, message, _nonce(post)), message)
            return
        status, card = await stored.status_message(self._db, channel)
        if post.kind == "status edit" and status:
            edited = _with_status(Message.model_validate_json(card), message) if card else message
            if await poster.edit(channel, status, edited):
                return
        posted = await poster.post(channel, message, _nonce(post))
        await self._retire_status(poster, channel, posted)
        stored.set_status_message(batch, channel, None if post.kind == "last status" else posted)

    async def _retire_status(self, poster: Poster, channel: int, successor: int) -> None:
        """After the new one is posted, so that a failure never leaves the channel without its buttons."""
        status, card = await stored.status_message(self._db, channel)
        if status is None or status == successor:
            return
        if card:
            await poster.tidy(channel, status, Message.model_validate_json(card))
        else:
            await poster.delete(channel, status)
