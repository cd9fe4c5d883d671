"""`/roll`, `/odds`, `/rule` and `/help`: answers that need no game, wherever the user is."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.lookups import help as manual
from bot.lookups.dice import rolling
from bot.lookups.odds import asking as chances
from bot.lookups.odds.named import NAMES
from bot.lookups.rules import asking as cards
from bot.lookups.rules.search import index
from bot.referee.calls import Call
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from cogs.answering import answer, say
from cogs.options import PRIVATE, Text, Words, anywhere, dice_for, fixed

# A thread of its own, so that no game waits for odds; and only one, as icepool shares its caches.
_ODDS = ThreadPoolExecutor(1, "odds")


@app_commands.command()
@describe(
    dice="Such as 3d6, 2d6+1, 4d6kh3, 6d6>=4, 6 beams screen 1, 4 pds or 3 phaser-1 range 4",
    label="What it is for",
    private=PRIVATE,
)
async def roll(
    interaction: Interaction, dice: Text, label: Words | None = None, private: bool = False
) -> None:
    """Roll dice"""
    await say(
        interaction,
        lambda: Message(text=rolling.roll(dice, label, dice_for(interaction)), public=not private),
    )


async def _odds_names(_: Interaction, typed: str) -> list[Choice[str]]:
    """What was typed comes first, so that Enter never swaps an expression for a name."""
    own = [typed.strip()] if 0 < len(typed.strip()) <= 100 else []
    names = [name for name in NAMES if typed.strip().casefold() in name.replace(".", "").casefold()]
    return [Choice(name=name, value=name) for name in dict.fromkeys(own + names)]


@app_commands.command()
@describe(
    dice="Dice as for /roll, or a name: bobbler, mad, wave gun, 3 marines, HNA vs size 7",
    at_least="The chance of this total or more",
    private=PRIVATE,
)
@autocomplete(dice=_odds_names)
async def odds(
    interaction: Interaction,
    dice: Text,
    at_least: Range[int, -1_000_000, 1_000_000] | None = None,
    private: bool = False,
) -> None:
    """Exact chances, with a chart"""

    async def work(referee: Referee, call: Call) -> Message:
        arithmetic = chances.odds(dice, at_least)
        # One at a time from each user, so that nobody can fill the queue.
        async with referee.lock("odds", call.user):
            reply = await asyncio.get_running_loop().run_in_executor(_ODDS, arithmetic)
        return reply.model_copy(update={"public": not private})

    await answer(interaction, work)


async def _card_names(_: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=name, value=value) for name, value in cards.completions(typed)]


@app_commands.command()
@describe(query="A rule's number, such as FRJD1.52, or some words", private=PRIVATE)
@autocomplete(query=_card_names)
async def rule(interaction: Interaction, query: Words, private: bool = False) -> None:
    """Look up a rule"""
    await say(interaction, lambda: cards.rule(query, public=not private))


@app_commands.command(name="help")
@describe(topic="A game, a word such as mu, or a question in your own words")
@autocomplete(topic=fixed(manual.topics))
async def help_(interaction: Interaction, topic: Words | None = None) -> None:
    """How to start, and what is going on in this channel"""
    await answer(interaction, manual.page, topic)


async def setup(bot: FleetBot) -> None:
    index()  # built now, so that nobody's first look-up waits for it
    manual.topics()
    bot.add_commands(anywhere(roll), anywhere(odds), anywhere(rule), anywhere(help_))
