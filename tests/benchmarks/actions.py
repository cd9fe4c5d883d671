"""Entering an order in the crowded Misfire game, against a bare cog, a long history and many stored games.

The clock runs from the interaction's arrival until its reply has been sent, which leaves out simcord's idle wait.
"""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import aiosqlite
import discord

from bot.referee.referee import Referee
from bot.table.world import FIRST_CHANNEL, open_world, seeds_from
from tests.benchmarks._misfire import crowded
from tests.benchmarks._stock import seat, shelve

ROUNDS = 60
DATABASES = {"plain": (50, 10), "long": (5000, 10), "many": (50, 10_000)}  # actions so far, and games


@contextmanager
def stopwatch():
    marks, arrive, reply = [], discord.Interaction.__init__, discord.InteractionResponse.send_message

    def arriving(*args, **kwargs):
        marks[:] = [time.perf_counter()]
        arrive(*args, **kwargs)

    async def replying(*args, **kwargs):
        sent = await reply(*args, **kwargs)
        marks.append(time.perf_counter())
        return sent

    with (
        patch.object(discord.Interaction, "__init__", arriving),
        patch.object(discord.InteractionResponse, "send_message", replying),
    ):
        yield lambda: marks[1] - marks[0]


async def add_bare_cog(bot, connection):
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE orders (text)"
    )

    @bot.tree.command()
    async def bare(interaction: discord.Interaction, text: str):
        await connection.execute("INSERT INTO orders VALUES (?)", [text])
        await connection.commit()
        await interaction.response.send_message(f"**{text}**", ephemeral=True)

    await bot.tree.sync()


async def measure(folder):
    match, times, referees = crowded(), defaultdict(list), {}
    async with open_world(folder / "table.db", 1) as world, AsyncExitStack() as stack:
        channel, players = world.channels[FIRST_CHANNEL], [world.member("base"), world.member("attackers")]
        await add_bare_cog(world.bot, await stack.enter_async_context(aiosqlite.connect(folder / "bare.db")))
        for name, (actions, games) in DATABASES.items():
            referee = referees[name] = await Referee.open(
                folder / f"{name}.db", world.now, seeds_from(1), None
            )
            stack.push_async_callback(referee.close)
            await shelve(referee, games - 1)
            await seat(referee, match, channel.id, [player.id for player in players], actions)
        with stopwatch() as last_time:
            for number in range(ROUNDS):
                for name in ["bare", *referees]:
                    with patch.object(world.bot, "referee", referees.get(name, world.bot.referee)):
                        command = "bare" if name == "bare" else "orders"
                        result = await players[1].slash(
                            channel, command, text=f"Reaver speed {11 + number % 2}"
                        )
                    assert result.response.content.startswith("**"), result.response.content
                    times[name].append(last_time())
        for name, (actions, _) in DATABASES.items():
            assert await referees[name].db.value("SELECT count(*) FROM actions") == actions + ROUNDS
    return {name: statistics.median(taken) for name, taken in times.items()}


def ratios() -> dict[str, float]:
    with TemporaryDirectory() as folder:
        median = asyncio.run(measure(Path(folder)))
    return {
        "action": median["plain"] / median["bare"],
        "action: an order, ms": median["plain"] * 1000,
        "action: the bare cog, ms": median["bare"] * 1000,
        "history": median["long"] / median["plain"],
        "games": median["many"] / median["plain"],
    }
