"""The last few games' states, kept in memory because a player gives several orders in a row."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from pydantic import BaseModel

from bot.store.records import Saved

KEPT = 4


class _Kept(NamedTuple):
    saved: Saved
    state: BaseModel
    holder: int | None  # the interaction that may still be looking at it


def is_stored_as(state: BaseModel, saved: Saved) -> bool:
    """Writing a state, to compare it, is several times quicker than reading one."""
    return state.model_dump_json() == saved.text


class Recent:
    def __init__(self, run_in_thread: Callable[[Callable[[], bool]], Awaitable[bool]]) -> None:
        self._run_in_thread = run_in_thread
        self._kept: dict[int, _Kept] = {}

    def take(self, game: int, saved: Saved) -> BaseModel | None:
        """The caller may change it: nobody else holds it."""
        kept = self._kept.pop(game, None)
        return kept.state if kept and kept.holder is None and kept.saved == saved else None

    def keep(self, game: int, saved: Saved, state: BaseModel, holder: int | None) -> None:
        self._kept[game] = _Kept(saved, state, holder)
        if len(self._kept) > KEPT:
            del self._kept[next(iter(self._kept))]

    async def release(self, holder: int) -> None:
        """Once it has been answered. A view that changed the state by mistake must not change the game."""
        game = next((game for game, kept in self._kept.items() if kept.holder == holder), None)
        if game is not None:
            saved, state, _ = self._kept.pop(game)
            if await self._run_in_thread(lambda: is_stored_as(state, saved)) and game not in self._kept:
                self.keep(game, saved, state, None)
