"""`/umpire`: running a campaign."""

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.referee.commands.campaign import buying, rulings, umpire
from cogs.answering import answer
from cogs.campaigns import WHICH, campaigns, systems
from cogs.options import Words, completer, id_of, sides

group = app_commands.Group(name="umpire", description="The umpire of a campaign")

Number = Range[int, 1, 100_000]

BATTLE = "Its number in /umpire battles. Needed unless it is the only one waiting"
REPORT = "The number of a report of a battle that was fought elsewhere"
DESIGN = "A member's own design that has been shown to you"
MEMBER = "The member"
SIDE = "On a star map: the side, instead"
REASON = "Why. Everybody is told"

submitted = completer(
    lambda referee, call, typing: rulings.design_names(referee, call, typing.namespace.campaign)
)
designs = completer(lambda referee, call, typing: buying.prices(referee, call, typing.namespace.campaign))


@group.command()
@describe(user="The new umpire, who need not be a member", campaign=WHICH)
@autocomplete(campaign=campaigns)
async def appoint(interaction: Interaction, user: discord.User, campaign: Words | None = None) -> None:
    """Hand the umpire's work to somebody else"""
    await answer(interaction, umpire.appoint, user.id, campaign)


@group.command()
@describe(points="Below zero for a fine", user=MEMBER, side=SIDE, reason=REASON, campaign=WHICH)
@autocomplete(side=sides, campaign=campaigns)
async def points(
    interaction: Interaction,
    points: Range[int, -99_999, 99_999],
    user: discord.User | None = None,
    side: Words | None = None,
    reason: Words | None = None,
    campaign: Words | None = None,
) -> None:
    """Grant a member points, or fine them"""
    await answer(interaction, umpire.points, points, id_of(user), side, reason, campaign)


@group.command()
@describe(
    user=MEMBER,
    change="What to do; give, unless you say",
    ship="Its whole name",
    design="Of a ship that you give: one of ours, or one of yours",
    boxes="The hull boxes to damage or repair. Leave out to repair it in full",
    side=SIDE,
    reason=REASON,
    campaign=WHICH,
)
@autocomplete(design=designs, side=sides, campaign=campaigns)
async def ship(
    interaction: Interaction,
    user: discord.User | None = None,
    change: umpire.Change | None = None,
    ship: Words | None = None,
    design: Words | None = None,
    boxes: Range[int, 1, 500] | None = None,
    side: Words | None = None,
    reason: Words | None = None,
    campaign: Words | None = None,
) -> None:
    """Give a member a ship, or remove, damage or repair one"""
    await answer(interaction, umpire.ship, change, id_of(user), side, ship, design, boxes, reason, campaign)


@group.command()
@describe(battle=BATTLE, report=REPORT, design=DESIGN, campaign=WHICH)
@autocomplete(design=submitted, campaign=campaigns)
async def approve(
    interaction: Interaction,
    battle: Number | None = None,
    report: Number | None = None,
    design: Words | None = None,
    campaign: Words | None = None,
) -> None:
    """Pay a battle that is waiting, book a report, or allow a design"""
    await answer(interaction, rulings.approve, battle, report, design, campaign)


@group.command()
@describe(
    battle=BATTLE,
    restore="Also put its ships back as they went in. A star map always does",
    system="On a star map: where the battle is, or was in this turn",
    report=REPORT,
    design=DESIGN,
    campaign=WHICH,
)
@autocomplete(system=systems, design=submitted, campaign=campaigns)
async def void(
    interaction: Interaction,
    battle: Number | None = None,
    restore: bool = False,
    system: Words | None = None,
    report: Number | None = None,
    design: Words | None = None,
    campaign: Words | None = None,
) -> None:
    """Deny or take back a battle's income and prizes, or refuse a report or a design"""
    await answer(interaction, rulings.void, battle, system, restore, report, design, campaign)


@group.command()
@describe(user=MEMBER, side=SIDE, reason=REASON, campaign=WHICH)
@autocomplete(side=sides, campaign=campaigns)
async def remove(
    interaction: Interaction,
    user: discord.User | None = None,
    side: Words | None = None,
    reason: Words | None = None,
    campaign: Words | None = None,
) -> None:
    """Remove a member from a campaign"""
    await answer(interaction, umpire.remove, id_of(user), side, reason, campaign)


@group.command()
@describe(
    open="Whether anybody may join",
    user="Somebody who may join all the same, or come back after being removed",
    designs="Whether members may buy any design of their own, or only those that you have approved",
    campaign=WHICH,
)
@autocomplete(campaign=campaigns)
async def enrolment(
    interaction: Interaction,
    open: bool | None = None,
    user: discord.User | None = None,
    designs: umpire.Designs | None = None,
    campaign: Words | None = None,
) -> None:
    """Close or open a campaign to new members, and to their own designs"""
    await answer(interaction, umpire.enrolment, open, id_of(user), designs, campaign)


@group.command()
@describe(campaign=WHICH)
@autocomplete(campaign=campaigns)
async def battles(interaction: Interaction, campaign: Words | None = None) -> None:
    """List a campaign's battles, and all that waits for its umpire"""
    await answer(interaction, rulings.battles, campaign)


async def setup(bot: FleetBot) -> None:
    bot.add_commands(group)
