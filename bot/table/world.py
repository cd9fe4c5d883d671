"""The simulated server: its channels, its users, its clock and the bot in it."""

import hashlib
import json
import re
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

import discord
import simcord

from bot.client import INVITED_WITH, FleetBot
from bot.engine.refusals import Unreadable
from bot.engine.text import quote
from bot.referee.flow import settling
from bot.referee.limits import Rates
from bot.referee.referee import Referee, Seeds
from bot.store.database import Batch, Database

T = TypeVar("T")

FIRST_CHANNEL = "table"
MODERATOR = "mod"  # the user of this name may manage messages


def id_of(kind: str, name: str) -> int:
    """From the name alone, so that a later run gives everyone the same seats and secrets."""
    return 10**17 + int.from_bytes(hashlib.sha256(f"{kind} {name}".encode()).digest()[:7])


def seeds_from(seed: int | None) -> Seeds:
    if seed is None:
        return lambda _: secrets.token_bytes(32)
    return lambda label: hashlib.sha256(f"{seed}: {label}".encode()).digest()


def _words(name: str) -> str:
    return re.sub(r"[\W_]+", " ", name.casefold()).strip()


def _no_bot() -> discord.Client:
    """Stands in while the bot is down, as simcord needs a client."""
    return discord.Client(intents=discord.Intents(guilds=True))


class World:
    def __init__(self, env: simcord.Env, database: Path, seed: int | None, rates: Rates | None) -> None:
        self.env = env
        self.database, self._seed, self._rates = database, seed, rates
        self.guild = env.create_guild("Fleet Referee", id=id_of("server", ""))
        self.channels: dict[str, simcord.ChannelHandle] = {}
        self.members: dict[str, simcord.MemberActor] = {}
        self._bot: FleetBot | None = None
        env.backend.bot_user.name = "Fleet Referee"
        # The bot gets no more than its invitation asks for.
        for role in env.backend.guilds[self.guild.id].roles.values():
            role.permissions = INVITED_WITH.value if role.managed else 0
        players = discord.Permissions.text() | discord.Permissions(view_channel=True)
        players.update(manage_messages=False, manage_threads=False)
        self._players = self.guild.create_role("Players", permissions=players)
        self._moderators = self.guild.create_role("Moderators", permissions=discord.Permissions.text())

    @property
    def bot(self) -> FleetBot:
        assert self._bot is not None
        return self._bot

    def member(self, name: str) -> simcord.MemberActor:
        if name not in self.members:
            user = self._with_id(id_of("user", name), lambda: self.env.create_user(name))
            roles = [self._players, self._moderators] if name == MODERATOR else [self._players]
            self.members[name] = self.guild.add_member(user, roles=roles)
        return self.members[name]

    @property
    def threads(self) -> list[simcord.ChannelHandle]:
        """Oldest first."""
        return sorted((t for channel in self.channels.values() for t in channel.threads), key=lambda t: t.id)

    def place(self, name: str) -> simcord.ChannelHandle | None:
        """The channel of that name, or else the newest thread whose name starts so."""
        begun = (each for each in reversed(self.threads) if _words(each.name or "").startswith(_words(name)))
        return self.channels.get(name) or (next(begun, None) if _words(name) else None)

    async def channel(self, name: str) -> simcord.ChannelHandle:
        if found := self.place(name):
            return found
        if not re.fullmatch(r"[\w-]+", name):
            raise Unreadable(f"No thread's name starts with {quote(name)}, and a channel's name is one word.")
        self._make_channel(name)
        batch = Batch()
        batch.set("table channels", "\n".join(self.channels))
        await self.bot.referee.commit(batch, None)
        return self.channels[name]

    async def open(self) -> None:
        """Carry on from the last run: its channels, and its time, so that interaction ids are new."""
        db = await Database.open(self.database)
        try:
            names, last_seen = await db.setting("table channels"), await db.setting("last seen")
            threads = json.loads(await db.setting("table threads") or "[]")
            batch = Batch()
            batch.set("commands", "")  # this Discord is new, and has none
            await db.commit(batch)
        finally:
            await db.close()
        for name in (names or FIRST_CHANNEL).split("\n"):
            self._make_channel(name)
        backend = self.env.backend
        for thread, parent, name in threads:
            self._with_id(
                thread, partial(backend.create_thread, parent, name, backend.bot_user.id, broadcast=False)
            )
        if last_seen:
            await self.env.advance_time(max(0, last_seen - self.now()) + 1)
        await self.start_bot()

    async def repost_prompts(self) -> None:
        """Messages do not outlive a run, so each open game shows its buttons again."""
        referee = self.bot.referee
        with self.env._bot_scope():
            for channel in [*self.channels.values(), *self.threads]:
                await settling.repost_prompt(referee, channel.id)
        await self.env.settle()

    def now(self) -> float:
        return self.env.now().timestamp()

    async def start_bot(self) -> None:
        referee = await Referee.open(self.database, self.now, seeds_from(self._seed), self._rates)
        # Nothing is late here, and an answer should not depend on how busy the machine is.
        self._bot = FleetBot(referee, patience=None, shard_count=1)
        await self.env.restart_bot(self._bot)

    async def stop_bot(self) -> None:
        if self._bot:
            bot, self._bot = self._bot, None
            try:
                await self._keep_threads(bot.referee)
            finally:
                await bot.stop_refereeing()

    async def _keep_threads(self, referee: Referee) -> None:
        if threads := [(t.id, c.id, t.name) for c in self.channels.values() for t in c.threads]:
            batch = Batch()
            batch.set("table threads", json.dumps(threads))
            await referee.db.commit(batch)

    async def restart(self, downtime: float = 0) -> None:
        await self.stop_bot()
        if downtime:
            await self.env.restart_bot(_no_bot())
            await self.env.advance_time(downtime)
        await self.start_bot()

    def _make_channel(self, name: str) -> None:
        self.channels[name] = self._with_id(
            id_of("channel", name), lambda: self.guild.create_text_channel(name)
        )

    def _with_id(self, wanted: int, create: Callable[[], T]) -> T:
        with patch.object(self.env.backend, "snowflake", return_value=wanted):
            return create()


@asynccontextmanager
async def open_world(database: Path, seed: int | None, rates: Rates | None = None) -> AsyncIterator[World]:
    env = simcord.Env(_no_bot(), settle_timeout=120)
    async with AsyncExitStack() as stack:
        await env.start()
        stack.push_async_callback(env.shutdown)
        # simcord otherwise idles for 50 ms after every command.
        stack.enter_context(patch.object(env, "_settle_internal", partial(env._settle_internal, idle=0.002)))
        world = World(env, database, seed, rates)
        stack.push_async_callback(world.stop_bot)
        await world.open()
        yield world
