"""`python -m tests.store.keep_release`: keep this release's database, with a game of each kind in mid-turn, and the
exports of those games once this release has played them out.

Run it once for each release. Every later one must open the file and play on, so never rebuild a published release's.
"""

import asyncio
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.files import back_up
from bot.table.table import open_table
from tests.harness import CheckedTable
from tests.store.corpus import RELEASES, VERSION, keep, undrawn

EXPORTS = RELEASES / "exports"
MOST_DECISIONS = 400

START = "red: /game new scenario:{}\nblue: /game join\n{}red: /game start"
SET_UP = """
channel tracker
red: /arm ship:Hood weapon:MNA energy:3
red: /turn next
red: /mad charge ship:Hood dice:5
red: /bobbler duration ship:Repulse dice:6,6,4
red: /fleet refit design:Harrier name:Kestrel
red: /game quiet timezone:London
red: /campaign new name:Rim game:Full Thrust points:300
blue: /campaign join
red: /campaign buy design:Harrier name:Ajax
blue: /campaign buy design:Harrier name:Hector
"""
# The star map has other players, so that no command has to say which campaign it means.
ELSEWHERE = """
channel sheets
red: /tracker ship ship:Hood design:Thunderhead
blue: /tracker ship ship:Ajax design:Harrier
blue: /tracker ship ship:Eiger design:Whippet
red: /tracker ship ship:Atlas design:Light Freighter
red: /tracker place ship:Hood at:20,20 facing:12
blue: /tracker place ship:Ajax at:20,26 facing:6
red: /tracker place ship:Buoy at:30,30 counter:True
red: /turn next
blue: /tracker damage ship:Eiger points:5 shield:2
blue: /fire ship:Ajax weapon:beam 2a target:Hood dice:5,4

channel workshop
green: /fleet design game:Full Thrust name:Wasp from:Harrier
green: click Hull and drive
green: submit MASS = 44
green: /fleet design game:Star Fleet Battles name:Moth from:Whippet
green: /fleet design game:A Call to Arms: Star Fleet name:Gnat from:Talon Corvette
green: /game new scenario:full-thrust
green: /fleet add design:2 x Harrier
green: /fleet save name:Pickets

channel starmap
green: /campaign new name:Trefoil War game:Full Thrust map:trefoil options:turns=2, battle-turns=4
gold: /game join
green: /game computer
green: /game start
green: /orders text:build Harrier named Raven; build Kestrel named Wren; build small decoy
gold: /orders text:build Harrier named Pike
green: /ready
gold: /ready
green: /orders text:Raven to Dray; Home Fleet scout Throne; build Kestrel
gold: /orders text:Pike to Dray
green: /ready
gold: /ready
channel Battle of Dray
green: /ready
gold: /ready
green: /orders text:Raven P1
"""
BATTLES = {
    "fullthrust": START.format("first-contact", ""),
    "starfleet": START.format("misfire", ""),
    "acta": START.format("convoy-attack", ""),
    "campaign": START.format(
        "first-contact", "red: /campaign field ship:Ajax\nblue: /campaign field ship:Hector\n"
    ),
    "slingshot": START.format("slingshot", ""),
    "web": START.format("wanderer-web", ""),
}
SECRET_ORDERS = """
channel fullthrust
red: /orders text:Valiant P1+1
blue: /ready
channel starfleet
blue: /orders text:Reaver speed 11
red: /ready
"""


async def ready(table, channel):
    """Whoever is due hands in the default orders."""
    game = (await table.sitting(channel)).game
    due = game.players_of(*game.due)[0]
    [name] = [name for name in ("red", "blue", "green", "gold") if table.world.member(name).id == due]
    return await table.do(f"{name}: /ready")


async def play_to(table, channel, turn):
    for _ in range(MOST_DECISIONS):
        game = (await table.sitting(channel)).game
        if game.turn >= turn:
            return
        await ready(table, channel)
    raise AssertionError(f"The game is stuck at {game.prompt}")


async def play_out(table, channel):
    """To its result, by default orders. A star map's battles are played in their threads."""
    said = await table.do(f"channel {channel}")
    for _ in range(MOST_DECISIONS):
        game = (await table.sitting(channel)).game
        if game.stage == "over":
            return said
        if game.due:
            said += await ready(table, channel)
            continue
        [thread, *_] = (each for each in table.world.threads if each.id in game.star_map.threads.values())
        said += await play_out(table, thread.name) + await table.do(f"channel {channel}")
    raise AssertionError(f"The game is stuck at {game.prompt}")


async def export(table):
    return (await table.do("red: /game export")).files[-1].data.decode()


async def build(folder):
    async with open_table(folder / "table.db", seed=1) as opened:
        table = CheckedTable(opened)
        await table.do(SET_UP)
        for channel, start in BATTLES.items():
            await table.do(f"channel {channel}\n{start}")
            await play_to(table, channel, 2)
        await table.do(ELSEWHERE)
        await table.do(f"{SECRET_ORDERS}\nchannel acta")
        await ready(table, "acta")
        # One channel is left with a report and its map still to be posted.
        opened.world.env.inject_error("POST", "/channels/*", status=403, code=50001, times=None)
        await opened.go_to("campaign")
        for player in ("red", "blue"):
            await opened.act(player, "/ready")
    back_up(folder / "table.db", folder / "copy.db")
    return folder / "copy.db"


async def exports_of(database):
    async with open_table(shutil.copy(database, database.with_name("played.db")), seed=1) as opened:
        table, exports = CheckedTable(opened), {}
        for channel in [*BATTLES, "starmap", "Battle of Dray"]:
            await play_out(table, channel)
            exports[channel] = await export(table)
    return exports


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, undrawn():
        built = asyncio.run(build(Path(scratch)))
        exported = asyncio.run(exports_of(built))
        keep(RELEASES / f"{VERSION}.sqlite.xz", built.read_bytes())
        keep(EXPORTS / f"{VERSION}.json.xz", json.dumps(exported).encode())
