"""The real `fleetref run`: ordinary games, while eight channels play the largest legal ones without a pause."""

import asyncio
import json
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.engine.actions import Ready
from bot.games.registry import RULESETS, scenarios
from bot.referee import limits
from bot.referee.referee import Referee
from bot.referee.selfplay.games import decide_by_computer
from bot.referee.selfplay.match import Match
from bot.store import campaigns, players
from bot.store.database import Batch
from bot.table.world import seeds_from
from tests.benchmarks import _largest
from tests.benchmarks._stock import seat
from tests.faults.host import open_host
from tests.faults.standin import until

LARGE, ORDINARY, CAMPAIGNS = range(1, 9), range(11, 29), 30
PATIENCE = 1800


def users_of(channel):
    return channel * 100, channel * 100 + 1


def ordinary_matches():
    """Every ready-made scenario in turn 2, waiting for its last side."""
    matches = [Match(scenario) for name, scenario in scenarios().items() if name != "full-thrust"]
    for match in matches:
        match.start()
        while match.rules.turn(match.state) < 2 or len(match.decision.due) > 1:
            decide_by_computer(match, match.decision.due[0])
    return matches


def stock_campaigns(referee, batch):
    """As many as a server may run, each full, and a founder with as many designs as one may keep."""
    design, founder = RULESETS["fullthrust"].stock["Bulwark"], users_of(CAMPAIGNS)[0]
    members = {
        founder + n: campaigns.Member(name=f"Member {n}", points=999)
        for n in range(limits.MEMBERS_A_CAMPAIGN)
    }
    ships = [
        campaigns.RosterShip(
            id=(owner - founder) * 100 + n + 1, name=f"Ship {owner} {n}", owner=owner, design=design
        )
        for owner in members
        for n in range(limits.SHIPS_A_ROSTER - 1)
    ]
    for number in range(limits.CAMPAIGNS_A_SERVER):
        campaign = campaigns.Campaign(
            id=referee.db.new_id("campaigns"),
            server=CAMPAIGNS << 22,
            name=f"War {number}",
            game="fullthrust",
            founder=founder,
            starting_points=0,
            income=0,
            members=members,
            ships=ships,
            last_ship=ships[-1].id,
        )
        campaigns.save(batch, campaign)
    designs = (design.model_copy(update={"name": f"Mark {n}"}) for n in range(limits.DESIGNS_A_USER - 1))
    players.keep_designs(batch, founder, designs)


async def stock(database):
    referee, last_due = await Referee.open(database, time.time, seeds_from(1), None), {}
    try:
        large, ordinary = [_largest.full_thrust(), _largest.star_fleet()], ordinary_matches()
        for match in large:
            while not match.state.turn:
                match.act(match.decision.due[0], Ready())
        for channel in LARGE:
            await seat(referee, large[channel % 2], channel, users_of(channel))
        for channel in ORDINARY:
            match = ordinary[channel % len(ordinary)]
            await seat(referee, match, channel, users_of(channel))
            sides = [side.name for side in match.scenario.sides]
            last_due[channel] = users_of(channel)[sides.index(match.decision.due[0])]
        stock_campaigns(referee, batch := Batch())
        await referee.commit(batch, None)
    finally:
        await referee.close()
    return last_due


async def ask(host, user, channel, name, /, **options):
    answer = await (await host.discord.command(user, channel, name, **options)).answer(PATIENCE)
    assert not answer.startswith(("💥", "⚠️")), answer
    return answer


async def play_large(host, channel, enough):
    red, blue = users_of(channel)
    for user in (red, blue):
        await ask(host, user, channel, "ready")
    while True:
        for command in ("orders", "game status", "map", "game log", "game export"):
            await ask(host, red, channel, command)
        if enough.is_set():
            return


async def do_the_rest(host):
    user = users_of(CAMPAIGNS)[0]
    for name, options in [
        ("campaign buy", {"design": "Kestrel", "campaign": "War 9"}),
        ("campaign standings", {"campaign": "War 9"}),
        ("campaign roster", {"campaign": "War 9"}),
        ("fleet refit", {"design": "Bulwark", "add": "100 x pds", "mass": 2000}),
        ("fleet list", {}),
        ("game quiet", {"timezone": "London"}),
        ("game new", {"file": json.dumps(_largest.full_thrust_scenario()).encode()}),
        ("privacy export", {}),
    ]:
        await ask(host, user, CAMPAIGNS, name, **options)


async def ready(host, user, channel):
    """Seconds until it is acknowledged, and until its report is in the channel."""
    asked = await host.discord.command(user, channel, "ready")
    await until(lambda: host.discord.posts[channel], PATIENCE)
    resolved = time.perf_counter() - asked.sent_at
    assert (await asked.answer()).startswith("**Ready")
    return asked.acknowledged_after, resolved


async def measure(folder):
    async with open_host(folder) as host:
        last_due, host.launcher = await stock(host.database), "tests.benchmarks._watched"
        bot, times = await host.start(), []
        started, enough = len(bot.log), asyncio.Event()
        large = asyncio.gather(*(play_large(host, channel, enough) for channel in LARGE))
        for channel, user in last_due.items():
            await asyncio.sleep(0.5)
            times.append(await ready(host, user, channel))
        await do_the_rest(host)
        enough.set()
        await large
        await host.all_posted(PATIENCE)
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{bot.pid}/status").read_text())
        log = bot.log[started:]
    return {
        "crowded: slowest acknowledgement, s": max(acknowledged for acknowledged, _ in times),
        "crowded: slowest report, s": max(resolved for _, resolved in times),
        "crowded: longest hold of the event loop, ms": longest("held", log),
        "crowded: longest wait of the event loop, ms": longest("stalled", log),
        "crowded: memory, MB": int(peak[1]) * 1024 / 10**6,
    }


def longest(what, log):
    return 1000 * max(map(float, re.findall(rf"{what} ([0-9.]+)", log)), default=0.01)


def ratios() -> dict[str, float]:
    with TemporaryDirectory() as folder:
        return asyncio.run(measure(Path(folder)))
