"""SIGKILL at random moments while several battles are played."""

import asyncio
import itertools
import random
import signal
from collections import Counter
from difflib import unified_diff

from tests.faults.standin import until

LOGGED_AS = {"game start": "Start", "orders": "Orders", "ready": "Ready"}


class Players:
    """Two people in one channel, who note everything that the bot has told them is done."""

    def __init__(self, discord, channel):
        self.discord, self.channel = discord, channel
        self.acknowledged, self.actions = [], []
        self.unanswered = None
        self.found_applied = 0
        self._steps, self._step, self._over = self._commands(), None, False

    def _commands(self):
        red, blue = self.channel * 10, self.channel * 10 + 1
        while True:
            yield red, "game new", {"scenario": "first-contact"}
            yield blue, "game join", {}
            yield red, "game start", {}
            self._over = False
            for turn in itertools.cycle(["P1", "S1"]):
                yield red, "orders", {"text": f"#1 {turn}"}
                yield red, "ready", {}
                yield blue, "ready", {}
                if self._over:
                    break

    async def play(self):
        while True:
            await self.settle()
            who, command, options = self._step = self._step or next(self._steps)
            self.unanswered = await self.discord.command(who, self.channel, command, **options), command
            if "Too many commands" in await self.unanswered[0].answer():
                await asyncio.sleep(1)

    async def settle(self):
        """An interaction that a kill left unanswered is delivered again, as a resumed gateway may do."""
        if self.unanswered is None:
            return
        asked, command = self.unanswered
        if not asked.answers:
            await self.discord.deliver(asked)
        answer, self.unanswered = await asked.answer(), None
        assert not answer.startswith("💥"), answer
        self._step = self._step if "Too many commands" in answer else None
        applied_before = "already been done" in answer
        self.found_applied += applied_before
        self._over |= "is over" in answer
        if applied_before or not answer.startswith("⚠️"):
            self.acknowledged.append(asked.id)
            self.actions += [LOGGED_AS[command]] if command in LOGGED_AS else []


def check_stored(host, everyone):
    assert host.rows("PRAGMA integrity_check") == [("ok",)]
    assert not host.rows("PRAGMA foreign_key_check")
    stored = {number for (number,) in host.rows("SELECT id FROM interactions")}
    assert all(stored.issuperset(players.acknowledged) for players in everyone)


def check_channel(host, players):
    """Every action once, and every report and ending posted once, in order."""
    of_channel = "JOIN games ON id = game WHERE channel = ? {} ORDER BY game, number"
    actions = host.rows(f"SELECT kind FROM actions {of_channel.format('')}", players.channel)
    kinds = [kind for (kind,) in actions]
    assert kinds == players.actions, "\n".join(unified_diff(players.actions, kinds, "confirmed", "stored"))
    reports = host.rows(
        f"SELECT title FROM reports {of_channel.format('AND title > char()')}", players.channel
    )
    posts = host.discord.posts[players.channel]
    assert [post.text.split("\n")[0] for post in posts if post.files] == [
        f"**{title}**" for (title,) in reports
    ]
    [(over,)] = host.rows("SELECT count(*) FROM games WHERE channel = ? AND stage = 'over'", players.channel)
    assert sum("The dice seed was" in post.text for post in posts) == over
    return {"actions": len(actions), "reports": len(reports), "games finished": over}


async def kill_repeatedly(host, kills, seed=0):
    chance, counts = random.Random(seed), Counter()
    everyone = [Players(host.discord, channel) for channel in (1, 2, 3)]
    for _ in range(kills):
        host.discord.logins_left = 1000  # or the bot would rightly begin to wait between them
        bot = await host.start()
        playing = [asyncio.create_task(players.play()) for players in everyone]
        await asyncio.sleep(chance.uniform(0, 0.6))
        assert await bot.ended(signal.SIGKILL) == -signal.SIGKILL
        for task in playing:
            task.cancel()
        for ending in await asyncio.gather(*playing, return_exceptions=True):
            assert isinstance(ending, asyncio.CancelledError), ending
        await until(lambda: not host.discord.sockets)
        assert " ERROR " not in bot.log, bot.log
        check_stored(host, everyone)
        counts["kills with posts due"] += bool(host.rows("SELECT 1 FROM outbox"))
    await host.start()
    for players in everyone:
        await players.settle()
    await host.all_posted(600)
    check_stored(host, everyone)
    for players in everyone:
        counts.update(check_channel(host, players) | {"stored but never answered": players.found_applied})
    return counts
