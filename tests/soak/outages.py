"""A minute of play while Discord fails a post every half second."""

import asyncio
import random

from tests.faults.host import open_host
from tests.faults.kills import Players, check_channel, check_stored

FAILURES = [(503, None), (429, {"retry_after": 0.05, "global": False}), ("cut", None), (401, None)]


async def test_failing_posts_lose_and_repeat_nothing(tmp_path):
    async with open_host(tmp_path) as host:
        chance, everyone = random.Random(0), [Players(host.discord, channel) for channel in (1, 2, 3)]
        await host.start()
        playing = [asyncio.create_task(players.play()) for players in everyone]
        for _ in range(120):
            host.discord.fail("POST /channels/*", *chance.choice(FAILURES))
            await asyncio.sleep(0.5)
        for task in playing:
            assert task.cancel(), task.exception()
        for players in everyone:
            await players.unanswered[0].answer()
            await players.settle()
        await host.all_posted(600)
        check_stored(host, everyone)
        assert all(check_channel(host, players)["games finished"] for players in everyone)
