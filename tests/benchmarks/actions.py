"""Entering an order in the crowded Misfire game, against a bare cog, a long history and many stored games.

The clock runs from giving simcord the command until its reply has been sent, which leaves out simcord's idle wait.
"""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import aiosqlite
import discord

from bot.engine.actions import Orders
from bot.engine.copies import copied
from bot.referee.commands.battle import panels
from bot.referee.recent import Recent
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.applying import to_store
from bot.table.layouts import text_of
from bot.table.world import FIRST_CHANNEL, open_world, seeds_from
from cogs.presenting import card_of
from tests.benchmarks._misfire import crowded
from tests.benchmarks._stock import seat, shelve

ROUNDS = 60
# `action` is against the first, which has the bot's own settings and is the quicker.
# The second answers with a ready-made copy of the bot's panel: what that costs is Discord's library and simcord.
# The third also runs the rules on a state in memory, and stores the result: the least that an order can cost.
TUNED = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"
BARE_COGS = {"bare": TUNED, "carded": TUNED, "ruled": TUNED, "untuned": ""}
# Actions so far, and games.
DATABASES = {"plain": (50, 10), "cold": (50, 10), "long": (5000, 10), "many": (50, 10_000)}


async def timed(player, channel, command, text):
    replied, reply = [], discord.InteractionResponse.send_message

    async def replying(*args, **kwargs):
        sent = await reply(*args, **kwargs)
        replied.append(time.perf_counter())
        return sent

    with patch.object(discord.InteractionResponse, "send_message", replying):
        start = time.perf_counter()
        result = await player.slash(channel, command, text=text)
    text = text_of(result.response._message)
    assert text.startswith("**"), text
    return replied[0] - start


async def add_bare_cog(bot, name, connection, panel, match):
    await connection.executescript(f"{BARE_COGS[name]}; CREATE TABLE orders (text)")
    state = copied(match.state)

    @bot.tree.command(name=name)
    async def bare(interaction: discord.Interaction, text: str):
        if name == "ruled":
            match.rules.apply_in_place(state, "Attackers", Orders(text=text), match.dice)
            match.rules.panel(match.rules.glance(state, "Attackers"), "")
        row = to_store(match.rules, state).zipped if name == "ruled" else text
        await connection.execute("INSERT INTO orders VALUES (?)", [row])
        await connection.commit()
        reply = {"view": card_of(panel, None)} if name in ("carded", "ruled") else {"content": f"**{text}**"}
        await interaction.response.send_message(**reply, ephemeral=True)

    await bot.tree.sync()


async def measure(folder):
    match, times, referees = crowded(), defaultdict(list), {}
    async with open_world(folder / "table.db", 1) as world, AsyncExitStack() as stack:
        channel, players = world.channels[FIRST_CHANNEL], [world.member("base"), world.member("attackers")]
        # The table's quick idle poll would run beside the longer command, and slow it.
        stack.enter_context(patch.object(world.env, "_settle_internal", world.env._settle_internal.func))
        for name, (actions, games) in DATABASES.items():
            referee = referees[name] = await Referee.open(
                folder / f"{name}.db", world.now, seeds_from(1), None
            )
            stack.push_async_callback(referee.close)
            await shelve(referee, games - 1)
            await seat(referee, match, channel.id, [player.id for player in players], actions)
        loaded = await finding.open_battle(referees["plain"], channel.id)
        panel = await panels.show(loaded, "Attackers", answer="**Reaver: speed 11.**")
        for name in BARE_COGS:
            connection = await stack.enter_async_context(aiosqlite.connect(folder / f"{name}.db"))
            await add_bare_cog(world.bot, name, connection, panel, match)
        for number in range(ROUNDS):
            referees["cold"].recent = Recent(referees["cold"].run_in_thread)
            for name in [*BARE_COGS, *referees]:
                command, order = "orders" if name in referees else name, f"Reaver speed {11 + number % 2}"
                with patch.object(world.bot, "referee", referees.get(name, world.bot.referee)):
                    times[name].append(await timed(players[1], channel, command, order))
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
        "action: against a bare cog that sends the same panel": median["plain"] / median["carded"],
        "action: of a bare cog that adds only the rules and the panel": median["ruled"] / median["bare"],
        "action: against SQLite's default journal": median["plain"] / median["untuned"],
        "action: with the game not among the recent ones": median["cold"] / median["bare"],
        "history": median["long"] / median["plain"],
        "games": median["many"] / median["plain"],
    }
