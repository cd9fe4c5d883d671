"""`fleetref table`: the table as a page on loopback."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import simcord

from bot.referee.messages.message import Message
from bot.referee.messages.primers import first_games
from bot.table.world import FIRST_CHANNEL, World, open_world
from cogs.posting import Poster

SEATS = ("red", "blue")

WELCOME = Message(
    text="**Welcome to the table.** This is the real bot, on your own machine. Games are kept between runs.\n"
    "- Press **Play the computer** for a guided first battle of Full Thrust, or **Learn** another game.\n"
    "- For two players, type `/game new scenario:first-contact`, then switch the viewer from red to blue "
    "and press **Join**.\n"
    "- `/help` shows the rest. Type `/` to see every command.",
    public=True,
    rows=[first_games()],
)


@asynccontextmanager
async def open_page(world: World, port: int | None = None) -> AsyncIterator[simcord.Preview]:
    viewers, channel = [world.member(name) for name in SEATS], world.channels[FIRST_CHANNEL]
    await Poster(world.bot).post(channel.id, WELCOME, "welcome")
    await world.repost_prompts()
    async with world.env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
        yield page


async def serve(database: Path, seed: int | None, port: int | None, write: Callable[[str], None]) -> None:
    async with open_world(database, seed) as world, open_page(world, port) as page:
        write(f"The table is at {page.url}\nGames are kept in {database}. Ctrl+C stops it.")
        await asyncio.to_thread(webbrowser.open, page.url)
        await page.wait_closed()
