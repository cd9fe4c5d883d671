"""`/campaign`: battles linked across a server's channels."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.engine import files
from bot.games.registry import RULESETS
from bot.referee.calls import Call
from bot.referee.commands.campaign import buying, members, reports, rosters, rulings, standings, star_maps
from bot.referee.commands.campaign.star_maps import or_else
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from cogs.answering import answer
from cogs.options import Completer, Text, Words, completer, fixed, id_of, several, upload

group = app_commands.Group(name="campaign", description="Battles whose ships carry their scars")

Points = Range[int, 0, 100_000]

WHICH = "Needed only if there are several"


async def for_sale(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Each with its price."""
    prices: dict[str, str] = {}

    async def names(referee: Referee, call: Call, typing: Interaction) -> dict[str, str]:
        prices.update(await buying.prices(referee, call, typing.namespace.campaign))
        return prices

    def priced(text: str) -> str:
        label = f"{text}: {prices[max(filter(text.endswith, prices), key=len)]}"
        return label if len(label) <= 100 else text

    found = await several(completer(names))(interaction, typed)
    return [Choice(name=priced(choice.value), value=choice.value) for choice in found]


to_field = several(
    completer(lambda referee, call, typing: rosters.names_to_field(referee, call, typing.namespace.campaign))
)
campaigns = completer(lambda referee, call, _: standings.campaign_names(referee, call))
systems = completer(lambda referee, call, typing: rulings.systems(referee, call, typing.namespace.campaign))


def ships(*, own: bool) -> Completer:
    async def names(referee: Referee, call: Call, typing: Interaction) -> list[str]:
        which = typing.namespace.campaign
        on_map = await star_maps.ship_names(referee, call, which)
        return await standings.ship_names(referee, call, which, own=own) if on_map is None else on_map

    return completer(names)


@group.command()
@describe(
    name="What to call it",
    game="The game that its battles are fought in",
    points="What each member starts with",
    income="What a battle pays, or twice that to its winners. With a map: what each turn pays",
    chart="Play it in this channel on a star map, with hidden fleets: random, or one of ours",
    file="A star map of your own, in TOML",
    sides="With a map: how many sides there may be, or their names with commas between",
    options="With a map: such as turns=12, battle-days=14",
)
@app_commands.rename(chart="map")
@app_commands.choices(game=[Choice(name=rules.title, value=rules.id) for rules in RULESETS.values()])
@autocomplete(chart=fixed(star_maps.map_names))
async def new(
    interaction: Interaction,
    name: Words,
    game: str,
    points: Points | None = None,
    income: Points | None = None,
    chart: Words | None = None,
    file: discord.Attachment | None = None,
    sides: Text | None = None,
    options: Text | None = None,
) -> None:
    """Found a campaign on this server"""

    async def work(referee: Referee, call: Call) -> Message:
        own = await upload(referee, file, files.check_size) if file else None
        return await star_maps.new(referee, call, name, game, points, income, chart, own, sides, options)

    await answer(interaction, work)


@group.command()
@describe(campaign=WHICH)
@autocomplete(campaign=campaigns)
async def join(interaction: Interaction, campaign: Words | None = None) -> None:
    """Join a campaign"""
    await answer(interaction, or_else(star_maps.join, members.join), campaign)


@group.command()
@describe(campaign=WHICH)
@autocomplete(campaign=campaigns)
async def start(interaction: Interaction, campaign: Words | None = None) -> None:
    """Start a campaign on a star map, with the sides that have joined"""
    await answer(interaction, or_else(star_maps.start), campaign)


@group.command()
@describe(campaign=WHICH)
@autocomplete(campaign=campaigns)
async def fight(interaction: Interaction, campaign: Words | None = None) -> None:
    """Fight a star map's battle in this channel, if I could not open a thread for it"""
    await answer(interaction, or_else(star_maps.fight), campaign)


@group.command()
@describe(
    design="Such as 2 x Harrier, Kestrel, or a saved fleet. Leave out to see prices and sheets first",
    name="What to call the ship; for several, with commas",
    campaign=WHICH,
)
@autocomplete(design=for_sale, campaign=campaigns)
async def buy(
    interaction: Interaction,
    design: Text | None = None,
    name: Text | None = None,
    campaign: Words | None = None,
) -> None:
    """Buy ships for your roster"""
    await answer(interaction, buying.buy, design, name, campaign)


@group.command()
@describe(
    opponent="The member whom you fought",
    result="How it went for you",
    ships="Yours, such as Ajax: 4 hull, drive; Nestor: destroyed; Pike. Leave out for a form",
    theirs="The opponent's ships, in the same way. They can also add their own",
    title="What to call the battle",
    system="On a star map: where it was, if you have several battles",
    campaign=WHICH,
)
@autocomplete(system=systems, campaign=campaigns)
async def report(
    interaction: Interaction,
    opponent: discord.User | None = None,
    result: reports.Outcome | None = None,
    ships: Text | None = None,
    theirs: Text | None = None,
    title: Words | None = None,
    system: Words | None = None,
    campaign: Words | None = None,
) -> None:
    """Book a battle that was fought on a real table, once the opponent or the umpire agrees"""
    await answer(interaction, reports.report, id_of(opponent), result, ships, theirs, title, system, campaign)


@group.command()
@describe(ship="From your roster: one, several with commas, a saved fleet, or all", campaign=WHICH)
@autocomplete(ship=to_field, campaign=campaigns)
async def field(interaction: Interaction, ship: Text, campaign: Words | None = None) -> None:
    """Send ships to this channel's game, before it starts"""
    await answer(interaction, or_else(star_maps.field, rosters.field), ship, campaign)


@group.command()
@describe(ship="From your roster", campaign=WHICH)
@autocomplete(ship=ships(own=True), campaign=campaigns)
async def repair(interaction: Interaction, ship: Words, campaign: Words | None = None) -> None:
    """Repair and reload a ship between battles"""
    await answer(interaction, or_else(star_maps.ship_order("repair"), rosters.repair), ship, campaign)


@group.command()
@describe(ship="From your roster", campaign=WHICH)
@autocomplete(ship=ships(own=True), campaign=campaigns)
async def scrap(interaction: Interaction, ship: Words, campaign: Words | None = None) -> None:
    """Sell a ship for half of its worth"""
    await answer(interaction, or_else(star_maps.ship_order("sell"), rosters.scrap), ship, campaign)


@group.command()
@describe(campaign=WHICH)
@autocomplete(campaign=campaigns)
async def roster(interaction: Interaction, campaign: Words | None = None) -> None:
    """Your points and your ships"""
    await answer(interaction, or_else(star_maps.roster, standings.roster), campaign)


@group.command(name="standings")
@describe(campaign=WHICH)
@autocomplete(campaign=campaigns)
async def standings_(interaction: Interaction, campaign: Words | None = None) -> None:
    """Draw the standings"""
    await answer(interaction, or_else(star_maps.standings, standings.standings), campaign)


@group.command()
@describe(ship="One of yours, or any that has fought; lost ones too", campaign=WHICH)
@autocomplete(ship=ships(own=False), campaign=campaigns)
async def history(interaction: Interaction, ship: Words, campaign: Words | None = None) -> None:
    """Draw a ship's history"""
    await answer(interaction, or_else(star_maps.history, standings.ship_history), ship, campaign)


@group.command()
@describe(campaign=WHICH)
@autocomplete(campaign=campaigns)
async def end(interaction: Interaction, campaign: Words | None = None) -> None:
    """End a campaign, keeping its record"""
    await answer(interaction, or_else(star_maps.end, members.end), campaign)


async def setup(bot: FleetBot) -> None:
    bot.add_commands(group)
