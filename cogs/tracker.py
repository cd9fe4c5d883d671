"""`/tracker`: viewing, correcting and clearing what the five verbs keep."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from bot.client import FleetBot, Interaction
from bot.engine.numbers import read_distance
from bot.games.registry import RULESETS
from bot.games.starfleet.model.accelerator import Crew
from bot.games.tracker.model.actions import (
    Clear,
    CorrectShip,
    CorrectWeapon,
    Damage,
    Discharge,
    Impact,
    Move,
    Put,
    Repair,
    SetMap,
)
from bot.referee.commands.fleet import designs
from bot.referee.commands.tracker import tracker_views, tracking
from cogs.answering import answer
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
    completer,
    fixed,
    in_game,
)

tracker = app_commands.Group(
    name="tracker", description="Charges, sheets and a map for a game played elsewhere"
)

ships = in_game("own ship", tracked=True)
any_ships = in_game("ship", tracked=True)
any_design = completer(lambda referee, call, _: designs.names_for(referee, call, RULESETS))
weapons = in_game("weapon", tracked=True)


@tracker.command()
async def show(interaction: Interaction) -> None:
    """Show the tracked ships, with the arming of your own"""
    await answer(interaction, tracker_views.show)


@tracker.command()
async def undo(interaction: Interaction) -> None:
    """Take back your last change, or the change of turn"""
    await answer(interaction, tracking.undo)


@tracker.command()
@describe(turn="All of that turn, instead of the latest changes")
async def log(interaction: Interaction, turn: Range[int, 1, 9999] | None = None) -> None:
    """Show who did what, with the dice"""
    await answer(interaction, tracker_views.log, turn)


@tracker.command()
@describe(show="False takes it away")
async def dashboard(interaction: Interaction, show: bool = True) -> None:
    """Post the channel's dashboard, which is then kept up to date"""
    await answer(interaction, tracking.set_dashboard, show=show)


@tracker.command(name="ship")
@describe(
    ship="Your ship",
    design="Give it a sheet: any of our designs, or of yours",
    game="Whose design, where two games have the name",
    marines="How many Marines it carries",
    prize="False: it is not a prize, and its weapons are not locked",
    crew="Its crew, which sets an Accelerator's warhead",
    mass="Its MASS, to check self-bobbling and a Bobbler's range to it",
    bobbler_class="Its Bobbler's class, to check self-bobbling and range",
    bobbled="Turns left of its outermost bobble, counting this one; 0 pops it",
    mad_total="Its M.A.D. running total",
    mad_charges="How many M.A.D. charges it carries",
    destroyed="Whether it is destroyed",
    owner="Hand it over to this player",
)
@autocomplete(ship=ships, design=any_design, game=fixed(lambda: [rules.title for rules in RULESETS.values()]))
async def ship_(
    interaction: Interaction,
    ship: Words,
    design: Words | None = None,
    game: Words | None = None,
    crew: Crew | None = None,
    mass: Mass | None = None,
    bobbler_class: Range[int, 1, 999] | None = None,
    bobbled: Range[int, 0, 99] | None = None,
    mad_total: Range[int, 0, 17] | None = None,
    mad_charges: Range[int, 0, 99] | None = None,
    destroyed: bool | None = None,
    owner: discord.User | None = None,
    marines: Range[int, 0, 500] | None = None,
    prize: bool | None = None,
) -> None:
    """Set up or correct a ship, in public"""
    action = CorrectShip(
        ship=ship,
        crew=crew,
        mass=mass,
        bobbler_class=bobbler_class,
        bobbled=bobbled,
        mad_total=mad_total,
        mad_charges=mad_charges,
        destroyed=destroyed,
        owner=str(owner.id) if owner else None,
        marines=marines,
        prize=prize,
    )
    await answer(interaction, tracking.set_ship, action, design, game)


@tracker.command()
@describe(
    ship="A ship with a sheet",
    points="Leave out to apply the hits that are waiting",
    shield=SHIELD,
    kind="How it meets armour or shields",
    system="Only cross off boxes of this, such as hull, shield 2 or beam 2a",
    dice=DICE,
)
@autocomplete(ship=any_ships)
async def damage(
    interaction: Interaction,
    ship: Words,
    points: Range[int, 1, 500] | None = None,
    shield: Shield | None = None,
    kind: Literal["normal", "penetrating", "half-penetrating", "piercing", "enveloping", "internal"]
    | None = None,
    system: Words | None = None,
    dice: Text | None = None,
) -> None:
    """Mark damage on a sheet, by its game's rules"""
    action = Damage(ship=ship, points=points, shield=shield, kind=kind, system=system)
    await answer(interaction, tracking.track, action, dice)


@tracker.command()
@describe(
    ship="Your ship",
    points="How many boxes",
    system="Such as armour, shield 2 or beam 2a; the hull if left out",
)
@autocomplete(ship=ships)
async def repair(
    interaction: Interaction, ship: Words, points: Range[int, 1, 500] = 1, system: Words | None = None
) -> None:
    """Restore boxes on a sheet"""
    await answer(interaction, tracking.track, Repair(ship=ship, points=points, system=system))


@tracker.command(name="map")
@describe(kind="Numbered hexes, an open table, or no map", size="Such as 42x30 or 72x48")
async def map_(
    interaction: Interaction, kind: Literal["hexes", "table", "none"], size: Words | None = None
) -> None:
    """Choose the tracker's map"""
    await answer(interaction, tracking.track, SetMap(kind=kind, size=size))


FACING = "A to F on hexes; on a table, a clock point or degrees"


@tracker.command()
@describe(
    ship="Your ship, or a counter",
    at="A hex such as 1512, a place such as 24,36, or off",
    facing=FACING,
    counter="It is a new counter, not a ship",
)
@autocomplete(ship=in_game("target", tracked=True))
async def place(
    interaction: Interaction, ship: Words, at: Words, facing: Words | None = None, counter: bool = False
) -> None:
    """Put a ship or a counter on the map"""
    await answer(interaction, tracking.track, Put(ship=ship, at=at, facing=facing, counter=counter))


@tracker.command()
@describe(ship="Your ship, or a counter", distance="How far straight ahead", facing=f"Turn first. {FACING}")
@autocomplete(ship=in_game("target", tracked=True))
async def move(interaction: Interaction, ship: Words, distance: Words, facing: Words | None = None) -> None:
    """Move a ship or a counter ahead on the map"""

    def action() -> Move:
        return Move(ship=ship, distance=read_distance(distance, "a distance"), facing=facing)

    await answer(interaction, lambda referee, call: tracking.track(referee, call, action()))


@tracker.command(name="weapon")
@describe(
    ship="Your ship",
    weapon="Such as HNA, MNA 2 or wave gun",
    energy="The energy, charge or rounds that it holds",
    weapon_status="Load it as at the start of a scenario, from WS-0 to WS-3",
    damaged="Whether an HNA has lost one box, or another weapon is knocked out",
    cooldown="Whether it is cooling down this turn; False also takes back having fired",
)
@autocomplete(ship=ships, weapon=weapons)
async def weapon_(
    interaction: Interaction,
    ship: Words,
    weapon: Words,
    energy: Words | None = None,
    weapon_status: Range[int, 0, 3] | None = None,
    damaged: bool | None = None,
    cooldown: bool | None = None,
) -> None:
    """Set up or correct a weapon, privately"""

    def action() -> CorrectWeapon:
        return CorrectWeapon(
            ship=ship,
            weapon=weapon,
            energy=amount(energy, "energy"),
            weapon_status=weapon_status,
            damaged=damaged,
            cooldown=cooldown,
        )

    await answer(interaction, lambda referee, call: tracking.track(referee, call, action()))


@tracker.command()
@describe(ship="Your ship", weapon="Such as HNA or MNA 2")
@autocomplete(ship=ships, weapon=weapons)
async def discharge(interaction: Interaction, ship: Words, weapon: Words) -> None:
    """Empty an Accelerator instead of paying to hold it"""
    await answer(interaction, tracking.track, Discharge(ship=ship, weapon=weapon))


@tracker.command()
@describe(
    ship="The ship that launched it",
    weapon="The Accelerator that launched it",
    range="Hexes flown since launch",
    target_size="The target's size class, which matters from 5 to 7",
    ecm="The target's ECM",
    eccm="Your ECCM",
    dice=DICE,
    target="The ship that it reaches, if not the one that it was fired at",
    shield=SHIELD,
    shot_down=SHOT_DOWN,
)
@autocomplete(ship=ships, weapon=weapons, target=any_ships)
async def impact(
    interaction: Interaction,
    ship: Words,
    weapon: Words,
    range: Words,
    target_size: SizeClass | None = None,
    ecm: Ew | None = None,
    eccm: Ew | None = None,
    dice: Text | None = None,
    target: Words | None = None,
    shield: Shield | None = None,
    shot_down: Range[int, 0, 999] | None = None,
) -> None:
    """An Accelerator round reaches its target: roll to hit"""

    def action() -> Impact:
        hexes = read_distance(range, "a range")
        return Impact(
            ship=ship,
            weapon=weapon,
            range=hexes,
            target_size=target_size,
            ecm=ecm,
            eccm=eccm,
            target=target,
            shield=shield,
            shot_down=shot_down,
        )

    await answer(interaction, lambda referee, call: tracking.track(referee, call, action(), dice))


@tracker.command()
@describe(ship="Only this ship", weapon="Only this weapon of it", everyone="Moderators: every player's ships")
@autocomplete(ship=ships, weapon=weapons)
async def clear(
    interaction: Interaction, ship: Words | None = None, weapon: Words | None = None, everyone: bool = False
) -> None:
    """Forget your ships, or one of them"""
    if everyone:
        await answer(interaction, tracking.wipe, Clear(ship=ship, weapon=weapon))
    else:
        await answer(interaction, tracking.track, Clear(ship=ship, weapon=weapon))


async def setup(bot: FleetBot) -> None:
    bot.add_commands(tracker)
