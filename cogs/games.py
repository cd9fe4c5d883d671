"""`/game`: setting a game up, keeping it moving, and its records."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.engine import files
from bot.games.registry import scenarios
from bot.referee.calls import Call
from bot.referee.commands import battle_or_tracker
from bot.referee.commands.battle import (
    archive,
    corrections,
    elsewhere,
    lobby,
    offers,
    resigning,
    seats,
    timing,
    viewing,
)
from bot.referee.messages.message import Message
from bot.referee.records import exports
from bot.referee.referee import Referee
from cogs.answering import answer
from cogs.options import Text, Words, completer, fixed, id_of, sides, upload

game = app_commands.Group(name="game", description="This channel's refereed battle")

Turn = Range[int, 0, 9999]
Hour = Range[int, 0, 23]


async def _yes_or_a_name(_interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in dict.fromkeys([typed.strip()[:100] or "yes", "yes"])]


@game.command()
@describe(
    scenario="What to play. Leave out to pick from a menu",
    options="Optional rules, such as: points=1500, core-systems",
    file="A scenario of your own, in TOML, instead of one of ours",
    thread="Play in a new thread: yes, or a name for it",
)
@autocomplete(scenario=fixed(scenarios), thread=_yes_or_a_name)
async def new(
    interaction: Interaction,
    scenario: Words | None = None,
    options: Text | None = None,
    file: discord.Attachment | None = None,
    thread: Words | None = None,
) -> None:
    """Set up a battle here. You take the first side"""

    async def work(referee: Referee, call: Call) -> Message:
        own = await upload(referee, file, files.check_size) if file else None
        return await offers.new(referee, call, scenario, options, own, thread)

    await answer(interaction, work)


@game.command()
@describe(side="Leave out for the first open side. Name a taken one to ask to join its team")
@autocomplete(side=sides)
async def join(interaction: Interaction, side: Words | None = None) -> None:
    """Take a side"""
    await answer(interaction, lobby.join, side)


@game.command()
async def leave(interaction: Interaction) -> None:
    """Give up your side before the start"""
    await answer(interaction, lobby.leave)


@game.command()
@describe(side="Leave out for the first open side")
@autocomplete(side=sides)
async def computer(interaction: Interaction, side: Words | None = None) -> None:
    """Seat the computer, or ask that it stand in for an absent player"""
    await answer(interaction, seats.computer, side)


@game.command()
async def start(interaction: Interaction) -> None:
    """Begin the battle"""
    await answer(interaction, lobby.start)


@game.command()
async def status(interaction: Interaction) -> None:
    """Who plays, who is due, and how the ships stand"""
    await answer(interaction, viewing.status)


@game.command()
async def waiting(interaction: Interaction) -> None:
    """List every game that is waiting for you"""
    await answer(interaction, viewing.waiting)


@game.command()
@describe(turn="Leave out for the latest", working="Include ranges, dice and rules")
async def log(interaction: Interaction, turn: Turn | None = None, working: bool = True) -> None:
    """What happened in a turn"""
    await answer(interaction, viewing.log, turn, working=working)


@game.command()
@describe(revealed="Skip your unrevealed orders, and ask to undo what was last resolved")
async def undo(interaction: Interaction, revealed: bool = False) -> None:
    """Take back your last order; after dice or a reveal, ask the other sides"""
    await answer(interaction, battle_or_tracker.undo, revealed=revealed)


@game.command()
@describe(hours="For each decision; 0 turns deadlines off")
async def pace(interaction: Interaction, hours: Range[int, 0, 720]) -> None:
    """Set the time allowed for each decision"""
    await answer(interaction, timing.set_pace, hours)


@game.command()
async def pause(interaction: Interaction) -> None:
    """Stop the clock"""
    await answer(interaction, timing.pause)


@game.command()
@describe(days="How long you are away")
async def holiday(interaction: Interaction, days: Range[int, 1, 60]) -> None:
    """Stop the clock until you are back"""
    await answer(interaction, timing.pause, days)


@game.command()
async def resume(interaction: Interaction) -> None:
    """Start the clock again"""
    await answer(interaction, timing.resume)


@game.command()
@describe(
    timezone="Such as Europe/London, or just London",
    start="Hour of the day",
    end="The same as start, for none",
)
@autocomplete(timezone=fixed(timing.zones))
async def quiet(interaction: Interaction, timezone: Words, start: Hour = 22, end: Hour = 8) -> None:
    """Set the hours in which no game reminds you"""
    await answer(interaction, timing.set_quiet_hours, timezone, start, end)


@game.command()
@describe(side="The seat to take", player="Offer your seat to this person alone")
@autocomplete(side=sides)
async def substitute(
    interaction: Interaction, side: Words | None = None, player: discord.User | None = None
) -> None:
    """Offer your seat to a substitute, or take a seat that is on offer"""
    await answer(interaction, seats.substitute, side, id_of(player))


@game.command()
async def resign(interaction: Interaction) -> None:
    """Concede for your side"""
    await answer(interaction, resigning.resign)


def _channel_names(interaction: Interaction) -> elsewhere.ChannelNames:
    return lambda channel: getattr(interaction.client.get_channel(channel), "name", None)


@game.command()
@app_commands.rename(which="game")
@describe(which="One of yours in another channel, or in one that is gone. Leave out for this channel's")
@autocomplete(
    which=completer(lambda referee, call, typing: elsewhere.labels(referee, call, _channel_names(typing)))
)
async def end(interaction: Interaction, which: Words | None = None) -> None:
    """End the game with no result: by consent, or as a moderator"""
    if which:
        await answer(interaction, elsewhere.end, which, _channel_names(interaction))
    else:
        await answer(interaction, corrections.end)


@game.command()
@describe(turn="Leave out for the whole battle")
async def replay(interaction: Interaction, turn: Turn | None = None) -> None:
    """Post the maps as an animation"""
    await answer(interaction, archive.replay, turn)


@game.command()
async def verify(interaction: Interaction) -> None:
    """Recompute every roll of a finished game from its revealed seed"""
    await answer(interaction, archive.verify)


@game.command()
async def export(interaction: Interaction) -> None:
    """Download the game: your own view of it or, once it is over, everything"""
    await answer(interaction, archive.export)


@game.command(name="import")
@describe(file="What /game export gave for a finished game")
async def import_(interaction: Interaction, file: discord.Attachment) -> None:
    """Restore a finished game in this channel"""

    async def work(referee: Referee, call: Call) -> Message:
        return await archive.import_(referee, call, *await upload(referee, file, exports.check_size))

    await answer(interaction, work)


async def setup(bot: FleetBot) -> None:
    scenarios()  # read now, so that nobody's first command waits for them
    timing.zones()
    bot.add_commands(game)
