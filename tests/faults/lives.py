"""Many lives of `fleetref run`, each forked from a launcher that has loaded the code and never opens the database.

The launcher starts a life at one line of its input, and sends it SIGKILL at the next.
"""

import gc
import importlib
import os
import signal
import sys
import traceback
from contextlib import asynccontextmanager

from bot.client import COGS
from bot.games.registry import RULESETS, scenarios
from bot.referee.selfplay import campaigns, games
from bot.referee.selfplay.match import Match
from bot.render.draw import draw
from tests.faults import launcher
from tests.faults.standin import until

BORN, ENDED = "A life begins", "The life ended with status"


class Lives:
    def __init__(self, discord, process):
        self._discord, self._process, self._since = discord, process, 0

    @property
    def log(self):
        """Of the latest life."""
        return self._process.log[self._since :]

    async def _until_logged(self, words):
        await until(lambda: words in self.log or "Traceback" in self.log or not self._process.running, 120)
        assert words in self.log, self.log

    async def begin(self):
        self._discord.logins_left = 1000  # or the bot would rightly begin to wait between them
        self._since = len(self._process.log)
        self._process.tell("begin")
        await self._until_logged(BORN)

    async def connected(self):
        await self._until_logged("is connected")

    async def kill(self):
        self._process.tell("kill")
        await self._until_logged(ENDED)
        assert f"{ENDED} {-signal.SIGKILL}" in self.log, self.log
        assert " ERROR " not in self.log, self.log
        await until(lambda: not self._discord.sockets)


@asynccontextmanager
async def open_lives(host):
    process = await host.launch(launcher=__name__)
    try:
        yield Lives(host.discord, process)
    finally:
        process.hang_up()
        await process.ended()


def warm_up():
    """What every life would otherwise load for itself: the cogs, the designs, the grammars and the fonts."""
    for cog in COGS:
        importlib.import_module(f"cogs.{cog}")
    matches = [campaigns.Campaign(game, 2).match for game in RULESETS]
    for name in ("first-contact", "sfb-duel", "convoy-attack"):
        matches.append(Match(scenarios()[name]))
        matches[-1].start()
    for match in matches:
        seat = match.decision.due[0]
        games.order_by_computer(match, seat)
        match.rules.panel(match.rules.view(match.state, seat), "")
        draw(match.rules.public_scene(match.state))
    gc.freeze()


def live(arguments):
    try:
        launcher.app(arguments)
    except BaseException:  # noqa: BLE001 - it must never return into the launcher's loop
        traceback.print_exc()
    os._exit(1)


if __name__ == "__main__":
    launcher.prepare(*sys.argv[1:3])
    warm_up()
    while sys.stdin.readline():
        print(BORN, flush=True)
        if not (life := os.fork()):
            live(sys.argv[3:])
        sys.stdin.readline()
        os.kill(life, signal.SIGKILL)
        print(ENDED, os.waitstatus_to_exitcode(os.waitpid(life, 0)[1]), flush=True)
