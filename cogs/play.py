"""The commands of every turn."""

from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.referee.commands import battle_or_tracker
from bot.referee.commands.battle import play, viewing
from cogs.answering import answer
from cogs.options import Words, any_ships


@app_commands.command()
@describe(text="Orders to enter, such as Valiant P2+4. Put ; between several")
async def orders(interaction: Interaction, text: Range[str, 1, 4000] | None = None) -> None:
    """Open your private panel, or type orders"""
    if text:
        await answer(interaction, play.orders, text)
    else:
        await answer(interaction, viewing.orders)


@app_commands.command()
async def ready(interaction: Interaction) -> None:
    """Hand in your orders, with the default ones for the rest"""
    await answer(interaction, play.ready)


@app_commands.command(name="map")
@describe(whole="The whole table, instead of the action")
async def map_(interaction: Interaction, whole: bool = False) -> None:
    """Show the map as you may see it"""
    await answer(interaction, battle_or_tracker.map_, whole=whole)


@app_commands.command()
@describe(name="Any ship in the battle, or in the tracker")
@autocomplete(name=any_ships)
async def ship(interaction: Interaction, name: Words) -> None:
    """Draw a ship's damage sheet"""
    await answer(interaction, battle_or_tracker.ship, name)


@app_commands.command(name="range")
@app_commands.rename(start="from")
@describe(start="A ship, a counter, a number such as #3, or a place such as 1512 or 24,36", to="Another")
@autocomplete(start=any_ships, to=any_ships)
async def range_(interaction: Interaction, start: Words, to: Words) -> None:
    """Measure range, bearing, arcs and facing shield on the map"""
    await answer(interaction, battle_or_tracker.range_, start, to)


async def setup(bot: FleetBot) -> None:
    bot.add_commands(orders, ready, map_, ship, range_)
