"""What every action needs: the database, the locks, the clock, the seeds and the outbox."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Self, TypeVar
from weakref import WeakValueDictionary

from bot.engine.refusals import Refusal
from bot.referee.calls import Call
from bot.referee.limits import Rates
from bot.referee.messages.outbox import Outbox
from bot.referee.messages.threads import Threads
from bot.referee.recent import Recent
from bot.referee.sharing import Asker, Places
from bot.referee.time.alarm import Alarm
from bot.referee.time.clock import Clock
from bot.referee.time.pace import Pacer
from bot.store import games, interactions
from bot.store.database import Batch, Database
from bot.store.files import StorageError
from bot.store.records import Saved

T = TypeVar("T")

GAMES_AT_ONCE = 8  # each holds its state in memory until it has been committed
THREADS = 2  # Python runs one thread at a time: more would only starve the event loop
LARGE_STATE = 150_000  # characters: about 40 ships. Such games take turns, on a thread of their own
LARGE_FILE = 500_000  # bytes

Seeds = Callable[[str], bytes]  # a fresh seed for the game or the roll with this label


@dataclass
class _Request:
    """The command, or the deadline, that a task is seeing to."""

    asker: Asker
    task: object = field(default_factory=asyncio.current_task)  # the tasks that it starts inherit the request
    held: AsyncExitStack = field(default_factory=AsyncExitStack)
    large: bool = False  # it has the large games' turn
    locks: int = 0


_request: ContextVar[_Request | None] = ContextVar("request", default=None)


class Refused(NamedTuple):
    text: str  # as it was typed
    confirmed: str  # with `confirm` where that was all it lacked


class Referee:
    def __init__(
        self, db: Database, wall_clock: Callable[[], float], seeds: Seeds, rates: Rates | None
    ) -> None:
        self.db = db
        self.clock = Clock(wall_clock)
        self.seeds = seeds
        self.upkeep = Alarm(self.clock)
        self.outbox = Outbox(db, on_closure=lambda: self.upkeep.set(0))
        self.threads = Threads(db)
        self.pacer = Pacer(self.clock, db)
        self.alarm = Alarm(self.clock)
        self.recent = Recent(self.run_in_thread)
        self.refused: dict[str, Refused] = {}  # the latest typed orders that were refused, by interaction
        self._large_channels: set[int] = set()
        self._newest_interaction = 0  # that has been applied. Their ids rise, so few need looking up
        self._large_turn = Places(1, share=1)
        self._games_in_hand = Places(GAMES_AT_ONCE, share=GAMES_AT_ONCE // 2)
        self._free_threads = Places(THREADS, share=1)
        self._rates = rates
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._threads = ThreadPoolExecutor(THREADS, "rules")
        self._large_thread = ThreadPoolExecutor(1, "large games")

    @classmethod
    async def open(
        cls, path: Path, wall_clock: Callable[[], float], seeds: Seeds, rates: Rates | None
    ) -> Self:
        referee = cls(await Database.open(path), wall_clock, seeds, rates)
        try:
            await referee.clock.resume(referee.db)
            referee._large_channels = await games.channels_with_states_over(referee.db, LARGE_STATE)
            referee._newest_interaction = await interactions.newest(referee.db)
        except BaseException:
            await referee.db.close()
            raise
        return referee

    async def close(self) -> None:
        await self.alarm.stop()
        await self.upkeep.stop()
        await self.outbox.stop()
        for threads in (self._threads, self._large_thread):
            threads.shutdown(wait=False, cancel_futures=True)
        try:
            # This only notes the time. A full disk has been reported already.
            with suppress(StorageError):
                await self.commit(Batch(), None)
        finally:
            await self.db.close()

    def admit(self, call: Call) -> None:
        if self._rates:
            self._rates.user.check(call.user, self.clock.wall())
            if call.server:
                self._rates.server.check(call.server, self.clock.wall())

    @asynccontextmanager
    async def serving(self, call: Call) -> AsyncIterator[None]:
        """What is done inside counts against the caller's share, and their server's."""
        async with self._on_request(Asker(call.server or call.channel, call.user)):
            yield

    @asynccontextmanager
    async def _on_request(self, asker: Asker) -> AsyncIterator[_Request]:
        if (request := _request.get()) and request.task is asyncio.current_task():
            yield request
            return
        token = _request.set(request := _Request(asker))
        try:
            async with request.held:
                yield request
        finally:
            _request.reset(token)

    def note_size(self, channel: int, saved: Saved, *, is_open: bool) -> None:
        """Of a battle in the channel. Only its open one can show that the channel is no longer large."""
        if len(saved.text) > LARGE_STATE:
            self._large_channels.add(channel)
        elif is_open:
            self._large_channels.discard(channel)

    async def make_room(self, channel: int) -> None:
        """Before looking at a channel's battle. A large one waits its turn, and keeps it to the command's end."""
        if channel in self._large_channels:
            await self._keep_large_turn()

    async def make_room_for(self, size: int) -> None:
        """Before fetching an upload. A large one takes its turn with the large games."""
        if size > LARGE_FILE:
            await self._keep_large_turn()

    async def _keep_large_turn(self) -> None:
        if (request := _request.get()) and request.task is asyncio.current_task():
            await self._take_large_turn(request, request.held)

    async def _take_large_turn(self, request: _Request, held: AsyncExitStack) -> None:
        # Never while holding a lock, for which the one whose turn it is could be waiting.
        if not request.large and not request.locks:
            await held.enter_async_context(self._large_turn.taken(request.asker))
            request.large = True
            held.callback(setattr, request, "large", False)

    async def run_in_thread(self, work: Callable[[], T]) -> T:
        """Run rule code off the event loop."""
        request, loop = _request.get(), asyncio.get_running_loop()
        if request and request.large:
            return await loop.run_in_executor(self._large_thread, work)
        async with self._free_threads.taken(request.asker if request else Asker(0, 0)):
            return await loop.run_in_executor(self._threads, work)

    def alone(self, job: Literal["chores", "membership", "search", "star maps"]) -> asyncio.Lock:
        """For a job that spans games. It is taken before any other lock."""
        return self._locks.setdefault(job, asyncio.Lock())

    @asynccontextmanager
    async def lock(
        self, kind: Literal["channel", "server", "user", "odds"], key: int | None, call: Call | None = None
    ) -> AsyncIterator[None]:
        """Take a channel's lock before a user's or a server's, never after."""
        async with self._on_request(Asker(key or 0, key or 0)) as request, AsyncExitStack() as held:
            if kind == "channel" and key in self._large_channels:
                await self._take_large_turn(request, held)
            await held.enter_async_context(self._locks.setdefault((kind, key), asyncio.Lock()))
            if kind == "channel" and not request.large:
                await held.enter_async_context(self._games_in_hand.taken(request.asker))
            if (
                call
                and call.id <= self._newest_interaction
                and await interactions.was_applied(self.db, call.id)
            ):
                raise Refusal("That has already been done. `/game status` shows how things stand.")
            request.locks += 1
            try:
                yield
            finally:
                request.locks -= 1

    async def commit(self, batch: Batch, call: Call | None) -> None:
        self.clock.stamp(batch)
        if call:
            interactions.record(batch, call.id, self.clock.now())
            self._newest_interaction = max(self._newest_interaction, call.id)
        await self.db.commit(batch)
        if call:
            call.saved = True
