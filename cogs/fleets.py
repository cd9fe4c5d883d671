"""`/fleet`: designs, and the ships that you bring."""

import discord
from discord import app_commands
from discord.app_commands import Choice, autocomplete, choices, describe, rename

from bot.client import FleetBot, Interaction
from bot.engine.files import check_size
from bot.games.registry import RULESETS
from bot.referee.calls import Call
from bot.referee.commands.fleet import design_sheets, designer, designs, fleets, saved_fleets
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from cogs.answering import answer
from cogs.options import Mass, Text, Words, completer, own_ships, several, upload

fleet = app_commands.Group(name="fleet", description="Your designs, and your ships in this game")


@fleet.command()
@describe(
    design="A design, a saved fleet, or a list such as: Hourglass, 4 Harrier",
    name="What to call the ship; for several, their names with commas",
)
@autocomplete(design=several(completer(lambda referee, call, _: saved_fleets.names_here(referee, call))))
async def add(interaction: Interaction, design: Text, name: Text | None = None) -> None:
    """Bring ships to this game, before it starts"""
    await answer(interaction, fleets.add, design, name)


@fleet.command()
@describe(name="What to call it")
async def save(interaction: Interaction, name: Words) -> None:
    """Keep your fleet in this game, to bring again in one command"""
    await answer(interaction, saved_fleets.save, name)


@fleet.command(name="import")
@describe(
    file="The Ship Builder's JSON, or our TOML", ship="Only this ship, or this fleet, from a file of many"
)
async def import_(interaction: Interaction, file: discord.Attachment, ship: Words | None = None) -> None:
    """Read designs from a file, and bring them to this game if it is being set up"""

    async def work(referee: Referee, call: Call) -> Message:
        return await fleets.import_(referee, call, *await upload(referee, file, check_size), ship)

    await answer(interaction, work)


async def _of_the_game(referee: Referee, call: Call, typing: Interaction) -> list[str]:
    game = typing.namespace.game
    return await designs.names_for(referee, call, [game] if game in RULESETS else RULESETS)


async def _drafts_first(referee: Referee, call: Call, typing: Interaction) -> list[str]:
    drafts = await designer.draft_names(referee, call, typing.namespace.game)
    return drafts + await _of_the_game(referee, call, typing)


async def _of_any_game(referee: Referee, call: Call, _: Interaction) -> list[str]:
    return list(await design_sheets.choices(referee, call))


@fleet.command(name="design")
@describe(
    game="Which game it is for",
    name="A new name, or a design or draft to change",
    start="A design to copy, for a new name. Leave out to start from nothing",
)
@rename(start="from")
@choices(game=[Choice(name=rules.title, value=rules.id) for rules in RULESETS.values()])
@autocomplete(name=completer(_drafts_first), start=completer(_of_the_game))
async def design_(interaction: Interaction, game: str, name: Words, start: Words | None = None) -> None:
    """Design a ship with menus and forms, from nothing or from any design"""
    await answer(interaction, designer.open_, game, name, start)


@fleet.command()
@describe(
    design="One of yours, or one of ours", share="Post it in this channel, where others can take a copy"
)
@autocomplete(design=completer(_of_any_game))
async def show(interaction: Interaction, design: Words, share: bool = False) -> None:
    """See a design's sheet, with no game"""
    await answer(interaction, design_sheets.show, design, share=share)


@fleet.command()
@describe(design="One of yours, or one of ours")
@autocomplete(design=completer(_of_any_game))
async def export(interaction: Interaction, design: Words) -> None:
    """Get a design as a file that /fleet import reads"""
    await answer(interaction, design_sheets.export, design)


@fleet.command(name="list")
async def list_(interaction: Interaction) -> None:
    """List this game's fleets, your designs and ours"""
    await answer(interaction, fleets.list_)


@fleet.command()
@describe(ship="One of your ships")
@autocomplete(ship=own_ships)
async def remove(interaction: Interaction, ship: Words) -> None:
    """Take a ship out of this game, before it starts"""
    await answer(interaction, fleets.remove, ship)


@fleet.command()
@describe(
    design="The design to start from",
    add="Systems to fit, such as: wave gun",
    remove="Systems to take out",
    mass="The new MASS",
    name="What to call the new design",
)
@autocomplete(design=completer(lambda referee, call, _: designs.names_for(referee, call, designs.REFITTED)))
async def refit(
    interaction: Interaction,
    design: Words,
    add: Text = "",
    remove: Text = "",
    mass: Mass | None = None,
    name: Words | None = None,
) -> None:
    """Make a new design from an old one, with the design rules checked"""
    await answer(interaction, designs.refit, design, add=add, remove=remove, mass=mass, name=name)


async def _kept(referee: Referee, call: Call, _: Interaction) -> list[str]:
    return await designs.own_names(referee, call) + await saved_fleets.names_for(referee, call)


@fleet.command()
@describe(design="Only this design, or this saved fleet")
@autocomplete(design=completer(_kept))
async def forget(interaction: Interaction, design: Words | None = None) -> None:
    """Delete one of your designs or fleets, or all of them and your preferences"""
    await answer(interaction, saved_fleets.forget, design)


async def setup(bot: FleetBot) -> None:
    for rules in RULESETS.values():
        _ = rules.stock  # read now, so that nobody's first command waits for it
    bot.add_commands(fleet)
