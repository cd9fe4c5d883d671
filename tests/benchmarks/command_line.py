"""Each command of `fleetref` as a process of its own, with 10,000 games in the database. CPU time, with start-up."""

import asyncio
import os
import resource
import signal
import sys
import time
from pathlib import Path
from subprocess import PIPE, STDOUT
from tempfile import TemporaryDirectory

from bot.cli import app
from bot.referee.referee import Referee
from bot.table.world import seeds_from
from tests.benchmarks._stock import shelve
from tests.faults.host import ROOT, Process, open_host

SCRIPT = """
red: /game new scenario:first-contact
red: /game computer
red: /game start
red: /ready
red: /game resign
red: /game export
"""
COMMANDS = [
    "--help",
    "check",
    "run",  # until it is connected, and has stopped again
    "health",
    "backup copy.db",
    "restore copy.db",
    f"erase --user {10**17}",
    "table --script script.txt",
    "verify out/fleetref-game-1-1.json",
    "selfplay --scenario first-contact --games 1",
]


def spent_by_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


async def finish(host, words):
    """Those that talk to Discord are pointed at the stand-in."""
    if words == ["run"]:
        process = await host.start()
    elif words == ["check"]:
        process = await host.launch("check")
    else:
        environment = os.environ | {"PYTHONPATH": str(ROOT), "FLEETREF_DB": str(host.database)}
        process = Process(
            await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                "bot",
                *words,
                cwd=host.folder,
                env=environment,
                stdout=PIPE,
                stderr=STDOUT,
            )
        )
    assert await process.ended(signal.SIGTERM if words == ["run"] else None) == 0, process.log


async def measure(folder):
    (folder / "script.txt").write_text(SCRIPT)
    figures = {}
    async with open_host(folder) as host:
        referee = await Referee.open(host.database, time.time, seeds_from(1), None)
        await shelve(referee, 10_000)
        await referee.close()
        for words in map(str.split, COMMANDS):
            before = spent_by_children()
            await finish(host, words)
            figures[f"fleetref {words[0]}, s"] = spent_by_children() - before
    return figures


def ratios() -> dict[str, float]:
    every = {command.name or command.callback.__name__ for command in app.registered_commands}
    assert not (missed := every - {typed.split()[0] for typed in COMMANDS}), f"Never timed: {missed}"
    with TemporaryDirectory() as folder:
        return asyncio.run(measure(Path(folder)))
