"""The five verbs: on the channel's battle if it has one, and otherwise on its tracker."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.engine.actions import Arm, Board, Charge, Fire, NextTurn, RollBobble, SelfBobble
from bot.engine.numbers import read_distance
from bot.games.tracker.model.actions import HitGenerator, SetTurn
from bot.games.tracker.play.firing import MAD
from bot.lookups.calculators.fullthrust import bobbler_range
from bot.referee.commands.battle_or_tracker import verb, weapon_status
from cogs.answering import answer, say
from cogs.options import (
    DICE,
    SHIELD,
    SHOT_DOWN,
    Ew,
    Mass,
    Shield,
    SizeClass,
    Text,
    Words,
    amount,
    any_ships,
    in_game,
    own_ships,
)

bobbler = app_commands.Group(name="bobbler", description="The Bobbler of Full Thrust")
mad = app_commands.Group(name="mad", description="The M.A.D. Generator of Full Thrust")
turn = app_commands.Group(name="turn", description="The tracker's turn")


@app_commands.command()
@describe(
    ship="Your ship",
    weapon="Such as HNA, MNA 2, X-LNA or wave gun",
    energy="Such as 4, 1.25 or 1 1/4. Leave out for as much as fits",
    dice=DICE,
)
@autocomplete(ship=own_ships, weapon=in_game("weapon"))
async def arm(
    interaction: Interaction,
    ship: Words,
    weapon: Words,
    energy: Words | None = None,
    dice: Text | None = None,
) -> None:
    """Arm a weapon, privately"""
    await answer(
        interaction,
        lambda referee, call: verb(
            referee, call, Arm(ship=ship, weapon=weapon, energy=amount(energy, "energy")), dice
        ),
    )


@app_commands.command()
@describe(
    ship="Your ship",
    weapon="Such as MNA 2, M.A.D., beam 3 or 4 phaser-1",
    target="What to fire at",
    range="Tracker: the range, or the hexes that a seeker has flown",
    mode="For an Accelerator; a photon or disruptor can overload too",
    reserve="Reserve warp power to add to an Accelerator's warhead",
    dice=DICE,
    target_size="Tracker: the target's size class, which matters from 5 to 7",
    ecm="Tracker: the target's ECM",
    eccm="Tracker: your ECCM",
    velocity="Tracker: your velocity, if you fire a M.A.D. Generator on the move",
    screen="Tracker: the level of the target's screens",
    shield=f"Tracker. {SHIELD}",
    shot_down=f"Tracker. {SHOT_DOWN}",
    system="Tracker: the system that a needle beam aims at",
)
@autocomplete(ship=own_ships, weapon=in_game("weapon"), target=in_game("target"))
async def fire(
    interaction: Interaction,
    ship: Words,
    weapon: Words,
    target: Words | None = None,
    range: Words | None = None,
    mode: Literal["overload", "overheat"] | None = None,
    reserve: Words | None = None,
    dice: Text | None = None,
    target_size: SizeClass | None = None,
    ecm: Ew | None = None,
    eccm: Ew | None = None,
    velocity: Range[int, 0, 999] | None = None,
    screen: Range[int, 0, 2] | None = None,
    shield: Shield | None = None,
    shot_down: Range[int, 0, 999] | None = None,
    system: Words | None = None,
) -> None:
    """Fire a weapon"""

    def action() -> Fire:
        return Fire(
            ship=ship,
            weapon=weapon,
            target=target,
            range=None if range is None else read_distance(range, "a range"),
            mode=mode,
            reserve=amount(reserve, "reserve power"),
            target_size=target_size,
            ecm=ecm,
            eccm=eccm,
            velocity=velocity,
            screen=screen,
            shield=shield,
            shot_down=shot_down,
            system=system,
        )

    await answer(interaction, lambda referee, call: verb(referee, call, action(), dice))


@bobbler.command()
@describe(ship="The ship that is hit, to track its bobble", dice=DICE)
@autocomplete(ship=any_ships)
async def duration(interaction: Interaction, ship: Words | None = None, dice: Text | None = None) -> None:
    """Roll how many turns a bobble lasts"""
    await answer(interaction, verb, RollBobble(ship=ship), dice)


@bobbler.command(name="range")
@app_commands.rename(bobbler_class="class")
@describe(bobbler_class="The Bobbler's class", mass="The target's MASS")
async def range_(interaction: Interaction, bobbler_class: Range[int, 1, 999], mass: Mass) -> None:
    """A Bobbler's range against a target of that MASS"""
    await say(interaction, lambda: bobbler_range(bobbler_class, mass))


@bobbler.command(name="self")
@describe(ship="Your ship", turns="1 to 3; the others are not told")
@autocomplete(ship=own_ships)
async def self_(interaction: Interaction, ship: Words, turns: Range[int, 1, 3]) -> None:
    """Bobble your own ship, for a secret time"""
    await answer(interaction, verb, SelfBobble(ship=ship, turns=turns))


@mad.command()
@describe(ship="Your ship", dice=DICE)
@autocomplete(ship=own_ships)
async def charge(interaction: Interaction, ship: Words, dice: Text | None = None) -> None:
    """Add this turn's die to the running total"""
    await answer(interaction, verb, Charge(ship=ship, weapon=MAD), dice)


@mad.command()
async def status(interaction: Interaction) -> None:
    """List the generators' totals"""
    await answer(interaction, weapon_status, MAD)


@mad.command()
@describe(ship="Your ship", dice=DICE)
@autocomplete(ship=in_game("own ship", tracked=True))
async def hit(interaction: Interaction, ship: Words, dice: Text | None = None) -> None:
    """Tracker: the generator is knocked out, and its charge damages the ship"""
    await answer(interaction, verb, HitGenerator(ship=ship), dice)


@app_commands.command()
@describe(marines="How many are sent", ship="Your ship", target="The ship to board", dice=DICE)
@autocomplete(ship=own_ships, target=in_game("target"))
async def board(
    interaction: Interaction,
    marines: Range[int, 1, 500],
    ship: Words | None = None,
    target: Words | None = None,
    dice: Text | None = None,
) -> None:
    """Send Marines to board a ship"""
    await answer(interaction, verb, Board(marines=marines, ship=ship, target=target), dice)


@turn.command(name="next")
async def next_(interaction: Interaction) -> None:
    """Tracker: end the turn, ageing bobbles and cooling weapons"""
    await answer(interaction, verb, NextTurn())


@turn.command(name="set")
@describe(number="The turn that it is")
async def set_(interaction: Interaction, number: Range[int, 1, 9999]) -> None:
    """Tracker: correct the turn's number, and nothing else"""
    await answer(interaction, verb, SetTurn(turn=number))


async def setup(bot: FleetBot) -> None:
    bot.add_commands(arm, fire, bobbler, mad, board, turn)
