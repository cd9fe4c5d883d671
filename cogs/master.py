"""`/gm`: setting by hand what the bot does not model. Every use is public and logged."""

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.engine.actions import AddUnit, DamageUnit, MoveUnit, RemoveUnit, RepairUnit, SetValue
from bot.referee.commands.battle import corrections
from cogs.answering import answer
from cogs.options import Words, any_ships, designs, id_of, sides

gm = app_commands.Group(name="gm", description="The game master's corrections")

Points = Range[int, 1, 999]

UNIT = "A ship or counter"
PLACE = "Such as 24,36 on a table, or hex 1512"
FACING = "In the game's own terms: a clock point, a letter or degrees"


@gm.command()
@describe(user="Leave out to have no game master")
async def appoint(interaction: Interaction, user: discord.User | None = None) -> None:
    """Name this game's game master"""
    await answer(interaction, corrections.appoint, id_of(user))


@gm.command()
@describe(unit=UNIT, to=PLACE, facing=FACING, speed="Its speed")
@autocomplete(unit=any_ships)
async def move(
    interaction: Interaction,
    unit: Words,
    to: Words | None = None,
    facing: Words | None = None,
    speed: Range[int, 0, 999] | None = None,
) -> None:
    """Move, turn or stop a unit"""
    await answer(interaction, corrections.correct, MoveUnit(unit=unit, to=to, facing=facing, speed=speed))


@gm.command()
@describe(unit=UNIT, points="How much", system="Leave out for the hull")
@autocomplete(unit=any_ships)
async def damage(
    interaction: Interaction, unit: Words, points: Points = 1, system: Words | None = None
) -> None:
    """Damage a ship or one of its systems"""
    await answer(interaction, corrections.correct, DamageUnit(unit=unit, points=points, system=system))


@gm.command()
@describe(unit=UNIT, points="How much", system="Leave out for the hull")
@autocomplete(unit=any_ships)
async def repair(
    interaction: Interaction, unit: Words, points: Points = 1, system: Words | None = None
) -> None:
    """Repair a ship or one of its systems"""
    await answer(interaction, corrections.correct, RepairUnit(unit=unit, points=points, system=system))


@gm.command()
@describe(
    name="What to call it",
    at=PLACE,
    design="Leave out for a plain counter",
    side="Whose it is",
    facing=FACING,
)
@autocomplete(design=designs, side=sides)
async def add(
    interaction: Interaction,
    name: Words,
    at: Words,
    design: Words | None = None,
    side: Words | None = None,
    facing: Words | None = None,
) -> None:
    """Put a ship or a counter on the map"""
    await answer(
        interaction, corrections.correct, AddUnit(unit=name, at=at, side=side, facing=facing), design
    )


@gm.command()
@describe(unit=UNIT)
@autocomplete(unit=any_ships)
async def remove(interaction: Interaction, unit: Words) -> None:
    """Take a ship or a counter off the map"""
    await answer(interaction, corrections.correct, RemoveUnit(unit=unit))


@gm.command(name="set")
@describe(unit=UNIT, what="A weapon, a timer, or: side", value="Its new value")
@autocomplete(unit=any_ships)
async def set_(interaction: Interaction, unit: Words, what: Words, value: Words) -> None:
    """Set a charge, ammunition, a timer, or who holds a ship"""
    await answer(interaction, corrections.correct, SetValue(unit=unit, what=what, value=value))


@gm.command()
async def rollback(interaction: Interaction) -> None:
    """Go back to before the last resolved orders or correction"""
    await answer(interaction, corrections.roll_back)


@gm.command()
async def advance(interaction: Interaction) -> None:
    """Go on with the saved or default orders of whoever is due"""
    await answer(interaction, corrections.advance)


async def setup(bot: FleetBot) -> None:
    bot.add_commands(gm)
