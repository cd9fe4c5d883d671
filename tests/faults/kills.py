"""SIGKILL at random moments while two battles and a star map's campaign are played, and what must hold afterwards."""

import asyncio
import random
import time
from collections import Counter
from difflib import unified_diff

from bot.engine.dice import SeededDice
from bot.games.registry import RULESETS
from bot.games.starmap.model.actions import BookBattle
from bot.games.starmap.ruleset import STAR_MAP
from bot.referee.campaigns import encounters, fronts
from bot.referee.selfplay.campaigns import leaks
from bot.referee.transaction.actions import read_action
from bot.store import games, history
from bot.store.database import Database
from tests.faults.lives import open_lives
from tests.faults.players import Admirals, Duellists
from tests.faults.standin import until

IN_START_UP = 0.2  # the share of the kills that do not wait for the gateway
MOST_REQUESTS = 24  # that a life makes once it is connected. Counting them suits a machine of any speed
LAST_MOMENTS = 0.03  # seconds after the last of them


def three_tables(host):
    return [Duellists(host, 1), Duellists(host, 2), Admirals(host, 100)]


def check_same(expected, found, what):
    assert expected == found, "\n".join([what, *unified_diff(expected, found, "expected", "found")])


def check_stored(host, everyone):
    assert (found := host.rows("PRAGMA integrity_check")) == [("ok",)], found
    assert not host.rows("PRAGMA foreign_key_check")
    stored = {number for (number,) in host.rows("SELECT id FROM interactions")}
    assert all(stored.issuperset(players.acknowledged) for players in everyone)


def check_channel(host, channel, confirmed):
    """Every action once, and every report and ending posted once, in order."""
    of_channel = "JOIN games ON id = game WHERE channel = ? AND {} ORDER BY game, number"
    actions = host.rows(f"SELECT kind FROM actions {of_channel.format('kind != ?')}", channel, "BookBattle")
    is_battle = channel in host.discord.threads
    check_same([*(["Start"] if is_battle else []), *confirmed], [kind for (kind,) in actions], "actions")

    posts = host.discord.posts[channel]
    sent = [int(post.nonce.partition("-")[0]) for post in posts]  # their rows of the outbox
    assert sent == sorted(set(sent)), f"posts out of order in channel {channel}: {sent}"
    reports = host.rows(f"SELECT title FROM reports {of_channel.format('title != ?')}", channel, "")
    titles = [f"**{title}**" for (title,) in reports]
    heads = [post.text.split("\n")[0] for post in posts if "\nWaiting for" not in post.text or post.files]
    check_same(titles, [head for head in heads if head in titles], f"reports in channel {channel}")
    [(over,)] = host.rows("SELECT count(*) FROM games WHERE channel = ?", channel)
    assert sum("The dice seed was" in post.text for post in posts) == over
    for words in ("go back to the star map", "**Booked** on the star map") if is_battle else ():
        assert sum(words in post.text for post in posts) == 1, f"{words} in channel {channel}"
    return {"actions": len(actions), "reports": len(reports), "games finished": over}


async def check_campaign(db, star_map, saved, battles):
    """Its log, played again with no kill, leads to the stored map and accounts for every ship and point."""
    first = await history.state_before(db, star_map.id, 1)
    galaxy, [seed] = STAR_MAP.load(first.text, first.version), star_map.seeds
    dice, met, booked = SeededDice(bytes.fromhex(seed.secret)), {}, []
    for step in await history.steps(db, star_map.id):
        action = read_action(step.kind, step.action)
        if isinstance(action, BookBattle):
            [key] = [fronts.key_of(each) for each in galaxy.unsettled if each.id == action.contact]
            booked.append((key, action))
        outcome = STAR_MAP.apply(galaxy, step.seat, action, dice)
        check_same([], [] if step.kind == "Start" else list(leaks(galaxy, outcome)), "points and ships")
        galaxy = outcome.state
        met |= dict.fromkeys(map(fronts.key_of, galaxy.unsettled))
    assert (galaxy.model_dump_json(), dice.counter) == (saved.text, seed.counter)
    check_same(sorted(met), sorted(battle.front.key for battle, _ in battles), "battles opened")
    check_same(sorted(met), sorted(key for key, _ in booked), "battles booked")
    for battle, ended in battles:
        rules, booking = RULESETS[battle.ruleset], dict(booked)[battle.front.key]
        state = rules.load(ended.text, ended.version)
        assert booking == encounters.booking(rules, state, battle.front.ships, booking.contact, booking.unit)
        assert booking.finished
        assert battle.front.closed
    return {"campaigns finished": 1, "battles booked": len(booked)}


async def play_out(host, everyone):
    for players in everyone:
        players.last_game = True
    async with asyncio.timeout(600):
        await asyncio.gather(*(players.play() for players in everyone))
    await host.all_posted(600)


async def check_everything(host, everyone):
    """Once the games are played out, and the bot is stopped."""
    check_stored(host, everyone)
    counts = Counter({"stored but never answered": sum(players.found_applied for players in everyone)})
    for players in everyone:
        for channel, confirmed in players.actions.items():
            counts.update(check_channel(host, channel, confirmed))
    numbers, db = host.rows("SELECT id FROM games"), await Database.open(host.database)
    try:
        stored = [await games.by_id(db, number) for (number,) in numbers]
        battles = [(game, saved) for game, saved in stored if game.front]
        assert sorted(game.channel for game, _ in battles) == sorted(host.discord.threads)
        for game, saved in stored:
            if game.star_map:
                own = [(battle, ended) for battle, ended in battles if battle.front.map == game.id]
                counts.update(await check_campaign(db, game, saved, own))
    finally:
        await db.close()
    assert not host.rows("SELECT 1 FROM campaigns WHERE NOT ended")
    return counts


async def interrupt(playing):
    for task in playing:
        task.cancel()
    for ending in await asyncio.gather(*playing, return_exceptions=True):
        if not isinstance(ending, asyncio.CancelledError):
            raise ending


async def play_for(host, everyone, requests):
    playing, last = [asyncio.create_task(players.play()) for players in everyone], host.discord.seen.total()
    await until(lambda: host.discord.seen.total() >= last + requests or any(task.done() for task in playing))
    return playing


async def kill_repeatedly(host, kills, seed=0):
    chance, counts, everyone, start_up = random.Random(seed), Counter(), three_tables(host), 0
    async with open_lives(host) as lives:
        for _ in range(kills):
            await lives.begin()
            born, playing = time.monotonic(), []
            if start_up and chance.random() < IN_START_UP:
                await asyncio.sleep(chance.uniform(0, start_up))
            else:
                await lives.connected()
                start_up = time.monotonic() - born
                playing = await play_for(host, everyone, chance.randint(0, MOST_REQUESTS))
                await asyncio.sleep(chance.uniform(0, LAST_MOMENTS))
            await lives.kill()
            await interrupt(playing)
            check_stored(host, everyone)
            counts["kills"] += 1
            counts["kills in start-up"] += "is connected" not in lives.log
            counts["kills with posts due"] += bool(host.rows("SELECT 1 FROM outbox"))
            soon = "SELECT 1 FROM games WHERE json_extract(record, '$.errand_at') < ?"
            counts["kills while opening or booking a battle"] += bool(host.rows(soon, time.time() + 60))
        await lives.begin()
        await lives.connected()
        await play_out(host, everyone)
        await lives.kill()
    counts.update(await check_everything(host, everyone))
    return counts
