"""People who play through the stand-in, and note everything that the bot has told them is done."""

import asyncio
import itertools
import json
from collections import defaultdict

from bot.games.registry import RULESETS, THEATRES
from bot.games.starmap.ruleset import STAR_MAP
from bot.store.records import Game, Saved

LOGGED_AS = {"game start": "Start", "campaign start": "Start", "orders": "Orders", "ready": "Ready"}
# Each side sends a ship to each star between the homes, so two battles are on at once.
BOUND_FOR = {"Raven": "North", "Wren": "South"}
CHART = {
    "title": "Diamond",
    "systems": [
        {"name": "West", "at": [0, 50], "home": True, "lanes": ["North", "South"]},
        {"name": "East", "at": [100, 50], "home": True, "lanes": ["North", "South"]},
        {"name": "North", "at": [50, 100]},
        {"name": "South", "at": [50, 0]},
    ],
}
MOST_UNPOSTED = 3
SERVERS_AHEAD = 30
BATTLE_TURNS = {"fullthrust": 3, "acta": 2, "starfleet": 1}


class Players:
    """`commands` yields who gives what, where and with which options; or None, while there is nothing to do."""

    def __init__(self, host, channel):
        self.host, self.channel = host, channel
        self.invite(channel)
        self.red, self.blue = channel * 10, channel * 10 + 1
        self.acknowledged, self.actions = [], defaultdict(list)  # the actions by channel
        self.unanswered = None
        self.found_applied = 0
        self.last_game = False  # they begin no other
        self._steps, self._step = self.commands(), None

    def invite(self, channel):
        """To its server and the next, ahead of time: the bot stops the clocks of one that it was not in at login."""
        self.host.discord.servers.update(each << 22 for each in range(channel, channel + SERVERS_AHEAD))

    async def play(self):
        while True:
            await self.settle()
            self._step = self._step or next(self._steps, ())
            if self._step == ():
                return
            if self._step is None or self._is_far_behind(self._step[1]):
                await asyncio.sleep(0.05)
                continue
            who, channel, command, options = self._step
            self.unanswered = await self.host.discord.command(who, channel, command, **options)
            if "Too many commands" in await self.unanswered.answer():
                await asyncio.sleep(1)

    def _is_far_behind(self, channel):
        """Otherwise the posts pile up, and most go out only after the last kill."""
        return len(self.host.rows("SELECT 1 FROM outbox WHERE channel = ?", channel)) > MOST_UNPOSTED

    async def settle(self):
        """An interaction that a kill left unanswered is delivered again, as a resumed gateway may do."""
        if (asked := self.unanswered) is None:
            return
        if not asked.answers:
            await self.host.discord.deliver(asked)
        answer = await asked.answer()
        self.unanswered = None
        if "Too many commands" in answer:
            return
        (_, channel, command, _), self._step = self._step, None
        applied_before = "already been done" in answer
        self.found_applied += applied_before
        if applied_before or not answer.startswith(("⚠️", "💥")):
            self.acknowledged.append(asked.id)
            self.actions[channel] += [LOGGED_AS[command]] if command in LOGGED_AS else []
        else:
            assert (command, answer[0]) == ("orders", "⚠"), answer  # the ship may have been destroyed


class Duellists(Players):
    """One battle after another, in one channel."""

    def commands(self):
        here = self.channel
        while not self.last_game:
            yield self.red, here, "game new", {"scenario": "first-contact"}
            yield self.blue, here, "game join", {}
            yield self.red, here, "game start", {}
            while found := self.host.rows(
                "SELECT record FROM games WHERE channel = ? AND stage = 'playing'", here
            ):
                game = Game.model_validate_json(found[0][0])
                [who] = game.players_of(game.due[0])
                if who == self.red and "movement" in game.prompt:
                    yield who, here, "orders", {"text": "#1 P1" if game.turn % 2 else "#1 S1"}
                yield who, here, "ready", {}


class Admirals(Players):
    """One campaign on a star map after another, of each game in turn, and each on a server of its own."""

    def commands(self):
        for channel, game in zip(itertools.count(self.channel), itertools.cycle(BATTLE_TURNS)):
            self.invite(channel)
            options = f"turns=2, victory=100, battle-turns={BATTLE_TURNS[game]}"
            founding = {"name": "Rim", "game": game, "file": json.dumps(CHART).encode(), "options": options}
            yield self.red, channel, "campaign new", founding
            yield self.blue, channel, "campaign join", {}
            yield self.red, channel, "campaign start", {}
            while under_way := self._under_way(channel):
                yield from self._decision(under_way)
            if self.last_game:
                return

    def _under_way(self, channel):
        """The map and its battles, until the last has been seen to."""
        sql = """SELECT record, state FROM games WHERE server = ?
                 AND (stage = 'playing' OR json_extract(record, '$.errand_at') NOT NULL) ORDER BY id"""
        return [(Game.model_validate_json(game), state) for game, state in self.host.rows(sql, channel << 22)]

    def _decision(self, under_way):
        due = [(game, state) for game, state in under_way if game.due]
        if not due:
            yield None
        for game, state in due:
            [who] = game.players_of(game.due[0])
            if game.star_map and (text := self._orders(state, game.due[0])):
                yield who, game.channel, "orders", {"text": text}
            yield who, game.channel, "ready", {}

    def _orders(self, stored, side):
        galaxy = STAR_MAP.load(Saved.read(stored, STAR_MAP.version).text, STAR_MAP.version)
        if not galaxy.turn:
            hulls = THEATRES[galaxy.fought_in].catalogue(list(RULESETS[galaxy.fought_in].stock.values()))
            design = min((hull.design for hull in hulls if hull.role == "warship"), key=lambda d: d.points)
            return "; ".join(f"build {design.name} named {name}" for name in BOUND_FOR)
        ships = [ship for ship in galaxy.ships(side) if ship.name in BOUND_FOR]
        away = [ship.name for ship in ships if galaxy.place(ship.at) != BOUND_FOR[ship.name]]
        return "; ".join(f"{name} to {BOUND_FOR[name]}" for name in away)
