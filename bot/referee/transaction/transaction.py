"""A game that is being changed. All that one action does to it is gathered here, and stored at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from pydantic import BaseModel

from bot.engine.events import Report
from bot.referee.calls import Call
from bot.referee.limits import LOBBY_KEPT
from bot.referee.messages.message import Message
from bot.referee.recent import is_stored_as
from bot.referee.referee import LARGE_STATE, Referee
from bot.referee.transaction.loaded import LoadedGame
from bot.store import campaigns, games, names, outbox, upkeep
from bot.store.campaigns import Campaign
from bot.store.database import Batch
from bot.store.records import Game, Saved, Seed

UPKEEP_AFTER = {"lobby": LOBBY_KEPT, "over": 0}


class Transaction(LoadedGame):
    def __init__(self, referee: Referee, game: Game, saved: Saved) -> None:
        super().__init__(referee, game, saved)
        self.batch = Batch()
        self.held = AsyncExitStack()  # locks that last until the commit
        self.posts: list[tuple[outbox.Kind, Message]] = []
        self.unposted: Report | None = None  # of a stop for the computer alone, until play goes on
        self.ask_afresh = False  # whoever is due is pinged and given the full time, as for a new decision
        self.campaign: Campaign | None = None  # once it has been loaded for changing
        self._played = False  # the state in memory came from an action
        self._waiting = game.players_of(*game.due)

    def set_state(self, saved: Saved, state: BaseModel | None = None) -> None:
        """`state` is the same in memory, if that is at hand."""
        self.saved, self._state, self._played = saved, state, state is not None

    def let_go(self) -> None:
        self.set_state(self.saved)

    def give_up_state(self) -> BaseModel | None:
        """For the rules to change in place. Only one that an action made will do, and only if it is as stored."""
        state = self._state if self._played else None
        self.let_go()
        return state if state and is_stored_as(state, self.saved) else None

    def new_seed(self) -> Seed:
        label = f"game {self.game.id}, seed {len(self.game.seeds)}"
        self.game.seeds.append(Seed(secret=self.referee.seeds(label).hex()))
        return self.game.seeds[-1]

    def post(self, message: Message, kind: outbox.Kind = "post") -> None:
        self.posts.append((kind, message))

    async def _save_game(self, call: Call | None) -> None:
        if len(self.saved.text) > LARGE_STATE:
            await asyncio.to_thread(lambda: self.saved.zipped)  # not on the event loop
        elif call and self._state and self._played and self.game.stage in ("lobby", "playing"):
            self.referee.recent.keep(self.game.id, self.saved, self._state, call.id)
        games.save(self.batch, self.game, self.saved)

    @asynccontextmanager
    async def committing(self, call: Call) -> AsyncIterator[None]:
        """For building the reply while the disk is busy. It ends only when all is stored.

        The writer goes first, or it would wait behind the rules for Python's lock at each statement.
        """
        entered = asyncio.Event()
        self.batch.on_entered = partial(asyncio.get_running_loop().call_soon_threadsafe, entered.set)
        storing = asyncio.create_task(self.commit(call))
        storing.add_done_callback(lambda _: entered.set())
        try:
            await entered.wait()
            yield
        finally:
            await storing

    async def commit(self, call: Call | None, reply: Message | None = None) -> None:
        """A public reply is stored too, and is posted like any report if its interaction cannot send it."""
        assert not self.unposted, "settling posts it"
        referee, game = self.referee, self.game
        if call and call.channel == game.channel:
            game.in_thread = call.in_thread
            names.keep(self.batch, call.names)
        await self._save_game(call)
        if game.players_of(*game.due) != self._waiting:
            games.save_waiting(self.batch, game)
        if (delay := UPKEEP_AFTER.get(game.stage)) is not None:
            upkeep.schedule(self.batch, game.id, referee.clock.now() + delay)
        if self.campaign:
            await referee.run_in_thread(partial(campaigns.save, self.batch, self.campaign))
        if call and reply and reply.public:
            referee.outbox.add_reply(self.batch, call, reply)
        for kind, message in self.posts:
            referee.outbox.add(self.batch, game.channel, kind, message)
        await referee.commit(self.batch, call)
        if game.stage != "tracking":
            referee.note_size(game.channel, self.saved, is_open=game.stage != "over")
        if self.posts:
            referee.outbox.expect(game.channel)
        if delay is not None:
            referee.upkeep.set(referee.clock.now() + delay)
        if game.wake_at is not None:
            referee.alarm.set(game.wake_at)
