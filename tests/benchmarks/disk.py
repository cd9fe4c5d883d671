"""What one more finished game adds to the database file, with both sides giving the computer's orders."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.engine.actions import Ready
from bot.referee.calls import Call
from bot.referee.commands.battle import lobby
from bot.referee.flow.settling import settle
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.playing import play
from bot.referee.upkeep import chores
from bot.table.world import seeds_from

GAMES = {"first-contact": 4, "misfire": 2}


async def play_out(referee, scenario, channel):
    calls = (Call(channel * 10 + n, 1, channel, 1 + n % 2) for n in range(3))
    await lobby.new(referee, next(calls), scenario, None, None)
    await lobby.join(referee, next(calls), None)
    await lobby.start(referee, next(calls))
    while True:
        async with finding.locked_if_open(referee, channel) as transaction:
            if transaction is None:
                return
            seat = transaction.game.due[0]
            for action in (*transaction.ruleset.computer(transaction.view(seat)), Ready()):
                await play(transaction, seat, action)
            await settle(transaction)
            await transaction.commit(None)


async def size(db):
    await db.write(lambda connection: connection.execute("DELETE FROM outbox").fetchall())  # as if posted
    return await db.value("PRAGMA page_count") * await db.value("PRAGMA page_size") / 1000


async def measure(path, scenario, games):
    referee = await Referee.open(path, lambda: 0, seeds_from(1), None)
    try:
        empty = await size(referee.db)
        for game in range(1, games + 1):
            await play_out(referee, scenario, game)
        unpacked = await size(referee.db) - empty
        for game in range(1, games + 1):
            await chores.see_to(referee, game, game)
        packed = await size(referee.db) - empty
    finally:
        await referee.close()
    return {f"disk: {scenario}, KB": packed / games, f"disk: {scenario} before packing, KB": unpacked / games}


def ratios() -> dict[str, float]:
    figures = {}
    with TemporaryDirectory() as folder:
        for scenario, games in GAMES.items():
            figures |= asyncio.run(measure(Path(folder, scenario), scenario, games))
    return figures
