"""Changing one side's secret orders changes nothing that anybody else receives before the reveal."""

from random import Random

import pytest

from bot.games.registry import scenarios
from bot.referee.commands.battle.panels import controls_of
from bot.table.table import open_table
from tests.harness import CheckedTable

LOOKS = [
    "/orders",
    "/map",
    "/game status",
    "/game log",
    "/game export",
    "/fleet list",
    "/mad status",
    "/help",
]
DECISIONS = 4


async def enter_secret_orders(table, user, seat, random):
    page = ""
    for _ in range(12):
        presses = [
            press
            for press in (await controls_of(await table.sitting(), seat, page)).presses()
            if not press.ready
        ]
        press = random.choice(presses) if presses else None
        if press and press.order:
            yield (said := await table.attempt(f"{user}: /orders text:{press.order}"))
            if "⚠️" in said.text:
                yield await table.do(f"{user}: click Confirm")
        page = press.page if press else ""


async def looks_of(table, user):
    """All that a user can ask to be shown."""
    ships = await table.complete(user, "ship", "name", "")
    received = [ships]
    received += [
        await table.complete(user, "fire", option, "", ship=ship)
        for ship in ships[:8]
        for option in ("weapon", "target")
    ]
    for step in [*LOOKS, *(f"/ship name:{ship}" for ship in ships), "/game undo"]:
        received += await table.attempt(f"{user}: {step}")
    return received


async def what_the_others_receive(folder, scenario, decisions, orders_seed):
    """Both sides take the defaults for some decisions. Then one that is due enters orders at random."""
    async with open_table(folder / f"{orders_seed}.db", seed=decisions) as opened:
        table, received = CheckedTable(opened), []
        await table.do(f"red: /game new scenario:{scenario}\nblue: /game join\nred: /game start")
        game = (await table.sitting()).game
        users = dict(zip(game.sides, ["red", "blue"], strict=False))
        for _ in range(decisions):
            for seat in (await table.sitting()).game.due:
                await table.do(f"{users[seat]}: /ready")
        due = (await table.sitting()).game.due
        seat = due[decisions % len(due)]
        plotter = users.pop(seat)
        async for said in enter_secret_orders(table, plotter, seat, Random(orders_seed)):
            received += [message for message in said if message.to != plotter]
        if len(due) > 1:
            received += (await table.do(f"{plotter}: /ready")).public
        secret = await table.state()
        for user in [*users.values(), "spectator"]:
            received += await looks_of(table, user)
    return secret, received


@pytest.mark.parametrize("scenario", [name for name in scenarios() if name != "full-thrust"])
async def test_secret_orders_change_nothing_for_anybody_else(tmp_path_factory, no_pictures, scenario):
    differing = 0
    for decisions in range(DECISIONS):
        folder = tmp_path_factory.mktemp("secrecy")
        (one, first), (other, second) = [
            await what_the_others_receive(folder, scenario, decisions, n) for n in (1, 2)
        ]
        assert first == second
        differing += one != other
    assert differing, "the orders never differed, so nothing was shown"
