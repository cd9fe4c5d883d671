"""A minute of play while Discord fails a post every half second."""

import asyncio
import random
import signal

from tests.faults.host import open_host
from tests.faults.kills import check_everything, three_tables

FAILURES = [(503, None), (429, {"retry_after": 0.05, "global": False}), ("cut", None), (401, None)]


async def test_failing_posts_lose_and_repeat_nothing(tmp_path, seed, record_property):
    async with open_host(tmp_path) as host:
        chance, everyone = random.Random(seed), three_tables(host)
        bot = await host.start()
        playing = asyncio.gather(*(players.play() for players in everyone))
        for _ in range(120):
            host.discord.fail("POST /channels/*/messages", *chance.choice(FAILURES))
            await asyncio.sleep(0.5)
            host.discord.mend()
        for players in everyone:
            players.last_game = True
        await asyncio.wait_for(playing, 600)
        await host.all_posted(600)
        await bot.ended(signal.SIGTERM)
        record_property("outages", dict(await check_everything(host, everyone)))
