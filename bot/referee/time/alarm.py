"""One timer, set for whichever game is next. Nothing polls."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.referee.time.clock import Clock

# Timers may fire a little early.
SLACK = 0.01

Waking = Callable[[float], Coroutine[Any, Any, None]]  # attends to all that is due by a moment


class Alarm:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._wake: Waking | None = None
        self._timer: asyncio.Handle | None = None
        self._set_for = float("inf")
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, wake: Waking, by: float) -> None:
        """It rings at once, for whatever is due by that moment."""
        self._wake = wake
        self._ring(wake, by)

    async def stop(self) -> None:
        self._wake = None
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def set(self, moment: float) -> None:
        """Unless it is stopped, or set for an earlier one."""
        if self._wake and moment < self._set_for:
            if self._timer:
                self._timer.cancel()
            self._set_for = moment
            loop, ring = asyncio.get_running_loop(), partial(self._ring, self._wake, moment + SLACK)
            delay = moment - self._clock.now()
            # The local table's simulator spins on a timer of no length, which starves the threads.
            self._timer = loop.call_later(delay, ring) if delay > 0 else loop.call_soon(ring)

    def _ring(self, wake: Waking, by: float) -> None:
        self._set_for = float("inf")
        task = asyncio.create_task(wake(by))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
