"""`python -m tests.store.keep_release`: keep this release's database, with a game of each kind in mid-turn.

Run it once for each release. Every later one must open the file and play on, so never rebuild a published release's.
"""

import asyncio
import lzma
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.files import back_up
from bot.table.table import open_table
from tests.harness import CheckedTable

RELEASES = Path(__file__).with_name("releases")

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
BATTLES = {
    "fullthrust": START.format("first-contact", ""),
    "starfleet": START.format("misfire", ""),
    "acta": START.format("convoy-attack", ""),
    "campaign": START.format(
        "first-contact", "red: /campaign field ship:Ajax\nblue: /campaign field ship:Hector\n"
    ),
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
    return await table.do(f"{'red' if due == table.world.member('red').id else 'blue'}: /ready")


async def play_to(table, channel, turn):
    for _ in range(200):
        game = (await table.sitting(channel)).game
        if game.turn >= turn:
            return
        await ready(table, channel)
    raise AssertionError(f"The game is stuck at {game.prompt}")


async def build(folder):
    async with open_table(folder / "table.db", seed=1) as opened:
        table = CheckedTable(opened)
        await table.do(SET_UP)
        for channel, start in BATTLES.items():
            await table.do(f"channel {channel}\n{start}")
            await play_to(table, channel, 2)
        await table.do(f"{SECRET_ORDERS}\nchannel acta")
        await ready(table, "acta")
        # One channel is left with a report and its map still to be posted.
        opened.world.env.inject_error("POST", "/channels/*", status=403, code=50001, times=None)
        await opened.go_to("campaign")
        for player in ("red", "blue"):
            await opened.act(player, "/ready")
    back_up(folder / "table.db", folder / "copy.db")
    return (folder / "copy.db").read_bytes()


if __name__ == "__main__":
    version = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]["version"]
    with TemporaryDirectory() as scratch:
        (RELEASES / f"{version}.sqlite.xz").write_bytes(lzma.compress(asyncio.run(build(Path(scratch)))))
