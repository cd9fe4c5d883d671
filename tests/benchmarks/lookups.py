"""A rule search and an autocomplete, against a command that only answers "pong", all at the local table."""

import asyncio
import statistics
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import app_commands

from bot.client import Interaction
from bot.table.table import open_table

QUERIES = (
    "FRJD1.333",
    "frjd 1.52",
    "bobler",
    "MAD",
    "armor",
    "wave gun charging",
    "how do gravity waves decay",
)
ROUNDS = 15


@app_commands.command()
async def ping(interaction: Interaction) -> None:
    """Answer pong"""
    await interaction.response.send_message("pong")


async def measure():
    times = defaultdict(list)
    with TemporaryDirectory() as scratch:
        async with open_table(Path(scratch, "table.db"), seed=1) as table:
            world = table.world
            world.bot.tree.add_command(ping)
            with world.env._bot_scope():
                await world.bot.tree.sync()
            red, channel = world.member("red"), world.channels["table"]
            for query in QUERIES * ROUNDS:
                for name, asking in (
                    ("pong", red.slash(channel, "ping")),
                    ("rule search", red.slash(channel, "rule", query=query)),
                    ("autocomplete", red.autocomplete(channel, "rule", "query", query[:-1])),
                ):
                    # CPU time, so that the simulator's idle waits do not flatter the ratio.
                    start = time.process_time()
                    await asking
                    times[name].append(time.process_time() - start)
            assert not table.inspector.faults()
    return {name: statistics.median(each) for name, each in times.items()}


def ratios() -> dict[str, float]:
    medians = asyncio.run(measure())
    return {name: medians[name] / medians["pong"] for name in ("rule search", "autocomplete")}
