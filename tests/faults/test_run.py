"""The real `fleetref run`, over real sockets."""

import asyncio
import json
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from discord import SessionStartLimits

from bot.hosting import pause_before_login
from tests.faults.host import BLUE, RED, ROOT
from tests.faults.kills import kill_repeatedly
from tests.faults.standin import until

SYNC = "PUT /applications/7/commands"
POSTS = "POST /channels/1/messages"


def titles(host):
    return [post.text.split("\n")[0] for post in host.discord.posts[1] if post.files]


async def one_line(process):
    assert await process.ended() == 1, process.log
    [line] = process.log.splitlines()
    return line


async def test_it_logs_in_plays_and_stops_cleanly_and_syncs_only_on_a_change(host):
    bot = await host.start()
    assert "https://discord.com/oauth2/authorize?client_id=7&scope=bot+applications.commands" in bot.log
    await host.begin_battle(1)
    answer = await host.discord.say(RED, 2, "fleet import", file=json.dumps({"name": "Broken"}).encode())
    assert answer.startswith("⚠️")
    assert "Broken" in answer
    asked = await host.discord.command(RED, 1, "map")
    await until(lambda: asked.files)
    assert asked.files[0].startswith(b"\x89PNG")
    assert await (await host.launch("health")).ended() == 0
    assert await bot.ended(signal.SIGTERM) == 0
    assert host.discord.closed_with == [1000]
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log

    bot = await host.start()
    assert "Valiant" in await host.discord.say(RED, 1, "orders")
    assert host.discord.seen[SYNC] == 1
    assert await bot.ended(signal.SIGINT) == 0

    with closing(sqlite3.connect(host.database)) as connection, connection:
        connection.execute("UPDATE settings SET value = 'another release' WHERE name = 'commands'")
    await host.start()
    assert host.discord.seen[SYNC] == 2


async def test_reports_arrive_once_and_in_order_through_a_429_an_outage_a_lost_answer_and_a_reconnect(host):
    discord, bot = host.discord, await host.start()
    discord.fail(POSTS, 429, {"retry_after": 0.1, "global": False})
    discord.fail(POSTS, 503, times=2)
    discord.fail(POSTS, "cut")
    await host.begin_battle(1)
    await discord.sockets[0].close(code=4000)
    await until(lambda: discord.seen["resume"] and discord.sockets)
    for player in (RED, BLUE, RED, BLUE):
        assert "Ready" in await discord.say(player, 1, "ready")
    await host.all_posted()
    assert titles(host) == [
        f"**{title}**" for (title,) in host.rows("SELECT title FROM reports WHERE scene NOT NULL")
    ]
    assert len(titles(host)) >= 3
    assert discord.seen["identify"] == 1
    assert "rate limited" in bot.log


async def test_it_connects_as_many_shards_as_discord_asks_for(host):
    host.discord.shards = 2
    await host.start()
    for channel in (1, 2):
        assert "urn 2" in await host.discord.say(RED, channel, "turn next")
    assert host.discord.seen["identify"] == 2


async def test_sigterm_lets_an_answer_that_is_under_way_finish(host):
    bot, slow = await host.start(), asyncio.Event()
    host.discord.fail("GET /uploads/*", slow)
    asked = await host.discord.command(RED, 1, "fleet import", file=b"{")
    await until(lambda: any("uploads" in line for line in host.discord.seen))
    stopping = asyncio.create_task(bot.ended(signal.SIGTERM))
    await until(lambda: not host.discord.sockets)
    slow.set()
    assert "not valid JSON" in await asked.answer()
    assert await stopping == 0


async def test_a_missing_token_gets_one_line(host):
    assert "DISCORD_TOKEN is not set" in await one_line(await host.launch(token=""))


async def test_a_rejected_token_gets_one_line(host):
    assert "rejected DISCORD_TOKEN" in await one_line(await host.launch(token="wrong"))


async def test_a_token_that_is_reset_during_play_stops_the_bot_and_loses_nothing(host):
    discord, bot = host.discord, await host.start()
    discord.token = "new"
    await host.begin_battle(1)
    await until(lambda: discord.seen[POSTS])
    await discord.sockets[0].close(code=4004)
    assert await bot.ended() == 1
    assert "rejected DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert not titles(host)
    await host.start(token=' "Bot new" ')
    await host.all_posted()
    assert len(titles(host)) == 1


async def test_an_unreachable_discord_gets_one_line(host):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Cannot reach Discord" in await one_line(await host.launch(port=deaf.getsockname()[1]))


async def test_a_second_bot_on_the_same_database_gets_one_line_and_harms_nothing(host):
    await host.start()
    assert "Another bot is using" in await one_line(await host.launch())
    await host.begin_battle(1)
    assert host.discord.seen["identify"] == 1


async def test_with_no_logins_left_it_waits_for_them(host):
    host.discord.logins_left = 0
    bot = await host.launch()
    await until(lambda: "waiting 86400 s" in bot.log)
    assert await bot.ended(signal.SIGTERM) == 0
    assert not host.discord.seen["GET /gateway"]


def test_a_loop_of_restarts_cannot_use_up_the_days_logins():
    now, left = 0.0, 1000
    while now < 86400:
        limits = SessionStartLimits(
            total=1000, remaining=left, reset_after=(86400 - now) * 1000, max_concurrency=1
        )
        assert left > 0
        assert pause_before_login(limits) < 100
        now, left = now + 0.1 + pause_before_login(limits), left - 1


async def test_the_games_clock_stands_still_while_the_gateway_is_down(host):
    def setting(name):
        return host.rows("SELECT value FROM settings WHERE name = ?", name)[0][0]

    discord, bot = host.discord, await host.start(pulse=0.1)
    discord.gateway_open = False
    await discord.sockets[0].close(code=4000)
    await until(lambda: "Attempting a reconnect" in bot.log)
    pulse, downtime = setting("pulse"), setting("downtime")
    await until(lambda: setting("downtime") > downtime + 0.3)
    assert setting("pulse") == pulse
    discord.gateway_open = True
    await until(lambda: setting("pulse") > pulse)
    await host.begin_battle(1)


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit")
async def test_when_no_file_can_grow_it_says_so_and_plays_on_afterwards(host):
    resource = pytest.importorskip("resource")
    bot = await host.start()
    await host.begin_battle(1)
    await host.all_posted()
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    answer = await host.discord.say(RED, 1, "ready")
    assert answer.startswith("💥 My database cannot be written. Nothing has changed.")
    assert "Valiant" in await host.discord.say(RED, 1, "game status")
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)
    assert "Waiting for Blue" in await host.discord.say(RED, 1, "ready")
    assert "The database cannot be written: disk I/O error" in bot.log
    assert host.rows("SELECT kind FROM actions") == [("Start",), ("Ready",)]


async def test_a_backup_taken_during_play_is_restored_over_what_a_crash_left(host):
    bot = await host.start()
    await host.begin_battle(1)
    await host.discord.say(RED, 1, "orders", text="Valiant P1+1")
    assert await (await host.launch("backup", "copy.db")).ended() == 0
    for player in (RED, BLUE):
        await host.discord.say(player, 1, "ready")
    await bot.ended(signal.SIGKILL)
    assert host.database.with_name("fleetref.db-wal").stat().st_size
    assert await (await host.launch("restore", "copy.db")).ended() == 0
    await host.start()
    assert "Valiant: P1+1" in await host.discord.say(RED, 1, "orders")
    assert "Waiting for Blue" in await host.discord.say(RED, 1, "ready")
    assert host.rows("PRAGMA integrity_check") == [("ok",)]


async def test_a_few_kills_lose_and_repeat_nothing(host):
    assert (await kill_repeatedly(host, 5))["battles booked"]


def test_the_launcher_ends_rather_than_connect_anywhere_else():
    with socket.create_server(("127.0.0.1", 0)) as allowed, socket.create_server(("127.0.0.1", 0)) as other:
        program = (
            f"import socket, tests.faults.launcher as launcher; launcher.confine({allowed.getsockname()[1]});"
            f"socket.socket().connect({other.getsockname()})"
        )
        assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=False).returncode == 99
