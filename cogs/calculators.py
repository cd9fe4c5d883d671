"""`/calc`: the games' sums, with no game set up."""

from collections.abc import Callable

from discord import app_commands
from discord.app_commands import Range, autocomplete, describe, rename

from bot.client import FleetBot, Interaction
from bot.games.starfleet.model.accelerator import MODELS, Crew
from bot.games.starfleet.model.hexes import FACINGS
from bot.lookups.calculators import acta, fullthrust, starfleet
from bot.referee.messages.message import Message
from cogs.answering import say
from cogs.options import DICE, PRIVATE, Ew, Mass, SizeClass, Text, Words, anywhere, dice_for, fixed

calc = app_commands.Group(name="calc", description="Work a rule out, with no game needed")

Count = Range[int, 0, 999]
Points = Range[int, 0, 99_999]


async def _show(interaction: Interaction, private: bool, text: Callable[[], str]) -> None:
    await say(interaction, lambda: Message(text=text(), public=not private))


@calc.command()
@describe(
    weapon="HNA, MNA or LNA; or X-HNA and so on",
    energy="All that makes the warhead, overload included, such as 7.25",
    crew="Normal, unless you say",
    hexes="How far the round has flown",
    target_size="The target's size class, which matters from 5 to 7",
    ecm="The target's ECM",
    eccm="Your ECCM",
    private=PRIVATE,
)
@autocomplete(weapon=fixed(lambda: MODELS))
async def accelerator(
    interaction: Interaction,
    weapon: Words,
    energy: Words,
    crew: Crew = "normal",
    hexes: Count = 0,
    target_size: SizeClass | None = None,
    ecm: Ew = 0,
    eccm: Ew = 0,
    private: bool = False,
) -> None:
    """An Accelerator round's damage, range and chance to hit"""
    await _show(
        interaction,
        private,
        lambda: starfleet.accelerator(weapon, energy, crew, hexes, target_size, ecm, eccm),
    )


@calc.command()
@describe(
    weapon="MNA or LNA",
    energy="All that makes the warhead, without the cost of overheating",
    size_class="The Orion ship's",
    overheated="Whether the round is overheated",
    dice=DICE.replace("6,6,4", "4"),
    private=PRIVATE,
)
@autocomplete(weapon=fixed(lambda: ("MNA", "LNA")))
async def shock(
    interaction: Interaction,
    weapon: Words,
    energy: Words,
    size_class: SizeClass,
    overheated: bool = False,
    dice: Text | None = None,
    private: bool = False,
) -> None:
    """Shock points for an Orion ship that fires an Accelerator"""
    await _show(
        interaction,
        private,
        lambda: starfleet.shock(weapon, energy, size_class, overheated, dice, dice_for(interaction)),
    )


@calc.command()
@describe(damage="Internal damage in one volley", private=PRIVATE)
async def armour(interaction: Interaction, damage: Points, private: bool = False) -> None:
    """Internals scored on a Wanderer asteroid ship"""
    await _show(interaction, private, lambda: starfleet.armour(damage))


@calc.command()
@describe(
    weapons="Energy weapons fired within 10 hexes of the hole, on one impulse",
    objects="Objects of size class 5 or larger that fall in on that impulse",
    range="Hexes from the hole",
    decay="False if your game's waves do not weaken",
    private=PRIVATE,
)
async def wave(
    interaction: Interaction,
    weapons: Count,
    objects: Count = 0,
    range: Count = 0,
    decay: bool = True,
    private: bool = False,
) -> None:
    """The strength of a gravity wave in Misfire"""
    await _show(interaction, private, lambda: starfleet.wave(weapons, objects, range, decay))


@calc.command(name="hex")
@describe(
    firer="A hex, such as 0101",
    target="A hex, such as 2215",
    facing="The target's, from A to F",
    private=PRIVATE,
)
@autocomplete(facing=fixed(lambda: FACINGS))
async def hex_(
    interaction: Interaction, firer: Words, target: Words, facing: Words | None = None, private: bool = False
) -> None:
    """The range between two hexes, and the shield that is hit"""
    await _show(interaction, private, lambda: starfleet.hex_range(firer, target, facing))


@calc.command()
@describe(
    course="A clock point; 12 is up",
    speed="Before the order",
    order="Such as P2+4, S1 or -3; - is straight on. Vector orders too, such as TP3 MD6",
    facing="For a vector order: the clock point that the ship faces, if not its course",
    thrust="The ship's, to check that the order is legal",
    private=PRIVATE,
)
async def move(
    interaction: Interaction,
    course: Range[int, 1, 12],
    speed: Count,
    order: Words,
    thrust: Range[int, 0, 20] | None = None,
    facing: Range[int, 1, 12] | None = None,
    private: bool = False,
) -> None:
    """Where a Full Thrust movement order takes a ship"""
    await _show(interaction, private, lambda: fullthrust.move(course, speed, order, thrust, facing))


@calc.command()
@rename(rating="class")
@describe(
    weapon="A spinal mount, such as wave gun, nova or M.A.D.",
    rating="Leave out for the standard one",
    range="In mu. Leave out for MASS and points",
    mass="The target's MASS, for a Bobbler's range",
    ftl="Your FTL drive's MASS, for Wave Gun charging or a C+ Cannon's range",
    options="Optional rules, as for /game new, such as: mad-taper",
    private=PRIVATE,
)
@autocomplete(weapon=fixed(lambda: fullthrust.SPINAL_NAMES))
async def spinal(
    interaction: Interaction,
    weapon: Words,
    rating: Range[int, 1, 999] | None = None,
    range: Words | None = None,
    mass: Mass | None = None,
    ftl: Mass | None = None,
    options: Text | None = None,
    private: bool = False,
) -> None:
    """A Full Thrust spinal mount's damage dice, or its MASS and points"""
    await _show(interaction, private, lambda: fullthrust.spinal(weapon, rating, range, mass, ftl, options))


@calc.command()
@describe(
    raider="The raiders' points",
    escort="Points spent on escorts; leave out for the whole allowance",
    private=PRIVATE,
)
async def convoy(
    interaction: Interaction,
    raider: Range[int, 1, 99_999],
    escort: Points | None = None,
    private: bool = False,
) -> None:
    """The escort allowance and convoy budget for Convoy Attack!"""
    await _show(interaction, private, lambda: acta.convoy(raider, escort))


async def setup(bot: FleetBot) -> None:
    bot.add_commands(anywhere(calc))
