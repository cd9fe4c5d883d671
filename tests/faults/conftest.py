import sys

import discord
import pytest

from bot.table.script import read_script
from tests.faults.host import open_host
from tests.harness import Said


@pytest.fixture
async def host(tmp_path):
    if sys.platform == "win32":
        pytest.skip("the bot's process is stopped with POSIX signals")
    async with open_host(tmp_path) as opened:
        yield opened


@pytest.fixture
def troubled(battle, no_pictures, monkeypatch):
    # simcord waits in real time for any timer of under two minutes.
    monkeypatch.setattr("bot.referee.messages.outbox.FIRST_RETRY", 150)
    return Troubled(battle)


class Troubled:
    """A battle at the table, where faults are expected."""

    def __init__(self, table):
        self.table, self.world, self.env = table, table.world, table.world.env
        self.channel = self.world.channels["table"].id
        self.faults = []

    async def play(self, script):
        said = Said()
        for step in read_script(script.encode()):
            said += await step.play(self.table.table)
            self.faults += self.table.table.inspector.faults()
        return said

    def fail_posts(self, status, code=0, times=None):
        self.env.inject_error("*", "/channels/*", status=status, code=code, times=times)

    def mend(self):
        self.env.backend.faults.clear()

    def posts_tried(self):
        return sum(r.method == "POST" and r.path.startswith("/channels/") for r in self.env.http_requests)

    def permit(self, **permissions):
        role = next(
            role for role in self.env.backend.guilds[self.world.guild.id].roles.values() if role.managed
        )
        granted = discord.Permissions(role.permissions)
        granted.update(**permissions)
        role.permissions = granted.value

    async def value(self, sql):
        return await self.world.bot.referee.db.value(sql)
