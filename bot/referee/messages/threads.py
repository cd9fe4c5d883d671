"""Opening a thread for a game.

The thread comes first, because a game is stored with its channel. A crash between the two leaves a thread with no
game in it, and the next try for that name takes it over.
"""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

from bot.engine.refusals import Refusal
from bot.engine.text import clip
from bot.store import games
from bot.store.database import Database

LONGEST_NAME = 100


class NoThread(Refusal):
    """Its text is a sentence that says why, and what the players can do about it."""

    def __init__(self, why: str, *, passing: bool = False) -> None:
        super().__init__(why)
        self.passing = passing  # it may work later with nothing changed


class Opener(Protocol):
    """For a channel that is itself a thread, both work in its parent. Both may raise NoThread."""

    async def own_threads(self, channel: int, name: str) -> list[int]:
        """The bot's active threads of that name."""

    async def open_thread(self, channel: int, name: str) -> int: ...


class Threads:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.opener: Opener | None = None
        self._opening: Counter[str] = Counter()

    @asynccontextmanager
    async def opened(self, channel: int, name: str) -> AsyncIterator[int]:
        """A public thread that has never had a game. Commit the game inside. It needs no interaction."""
        if self.opener is None:
            raise NoThread("I am still starting. Try again in a minute.", passing=True)
        name = clip(" ".join(name.split()), LONGEST_NAME) or "Battle"
        self._opening[name] += 1
        try:
            yield await self._left_empty(self.opener, channel, name) or await self.opener.open_thread(
                channel, name
            )
        finally:
            self._opening -= Counter([name])

    async def _left_empty(self, opener: Opener, channel: int, name: str) -> int | None:
        for thread in await opener.own_threads(channel, name):
            # While another of this name is being opened, an empty thread may be that one's.
            if self._opening[name] == 1 and not await games.ids_in(self._db, thread):
                return thread
        return None
