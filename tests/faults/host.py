"""The real `fleetref run` as a process of its own, pointed at the stand-in."""

import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.faults.standin import TOKEN, StandIn, until

ROOT = Path(__file__).resolve().parents[2]
RED, BLUE = 101, 102


class Process:
    def __init__(self, process):
        self._process, self.pid, self.log = process, process.pid, ""
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        while output := await self._process.stdout.read(2**16):
            self.log += output.decode()

    def tell(self, line):
        self._process.stdin.write(f"{line}\n".encode())

    def hang_up(self):
        self._process.stdin.close()

    @property
    def running(self):
        return self._process.returncode is None

    async def ended(self, signal=None):
        if signal and self.running:
            self._process.send_signal(signal)
        async with asyncio.timeout(60):
            await asyncio.shield(self._reading)
            return await self._process.wait()


class Host:
    launcher = "tests.faults.launcher"

    def __init__(self, discord, folder):
        self.discord, self.folder, self.database = discord, folder, folder / "fleetref.db"
        self.processes = []

    async def launch(self, *arguments, token=TOKEN, pulse=30, port=None, launcher=None):
        # A token or a proxy of the developer's must not reach it.
        environment = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
        environment |= {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": token, "FLEETREF_DB": str(self.database)}
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", launcher or self.launcher, str(port or self.discord.port), str(pulse)),
            *(arguments or ["run"]),
            cwd=self.folder,
            env=environment | {"HOME": str(self.folder)},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.processes.append(Process(process))
        return self.processes[-1]

    async def start(self, **settings):
        """Until it is connected."""
        bot = await self.launch(**settings)
        await until(lambda: bot.log.count("is connected") == self.discord.shards or not bot.running)
        assert bot.running, bot.log
        return bot

    async def begin_battle(self, channel, scenario="first-contact", red=RED, blue=BLUE):
        for who, command, options in [
            (red, "game new", {"scenario": scenario}),
            (blue, "game join", {}),
            (red, "game start", {}),
        ]:
            assert not (await self.discord.say(who, channel, command, **options)).startswith(("⚠️", "💥"))

    def rows(self, sql, *values):
        """Read only, so that what a crash left behind stays for the bot to recover."""
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    async def all_posted(self, seconds=60):
        await until(lambda: not self.rows("SELECT 1 FROM outbox LIMIT 1"), seconds)


@asynccontextmanager
async def open_host(folder):
    async with StandIn() as discord:
        host = Host(discord, folder)
        try:
            yield host
        finally:
            for process in host.processes:
                await process.ended(9)
    assert not discord.breaches
    for process in host.processes:
        assert TOKEN not in process.log
        assert "interaction-secret" not in process.log
        assert "launcher refused" not in process.log
