"""Options that several commands share, and their autocomplete."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from fractions import Fraction
from typing import Any

import aiohttp
import discord
from discord.app_commands import AppCommandContext, AppInstallationType, Choice, Command, Group, Range

from bot.client import Interaction
from bot.engine.dice import SeededDice
from bot.engine.numbers import read_amount
from bot.engine.refusals import Refusal
from bot.engine.ruleset import NameKind
from bot.engine.text import closest
from bot.referee.calls import Call
from bot.referee.commands import battle_or_tracker
from bot.referee.commands.battle import viewing
from bot.referee.commands.fleet.designs import names_here
from bot.referee.faults import log_fault
from bot.referee.referee import Referee
from cogs.answering import call_of

Words = Range[str, 1, 100]
Text = Range[str, 1, 1000]
SizeClass = Range[int, 1, 7]
Ew = Range[int, 0, 99]
Shield = Range[int, 1, 6]
Mass = Range[int, 1, 9999]

DICE = "Dice rolled on a real table, such as 6,6,4. Leave out and I roll"
SHIELD = "The side that is hit: 1 is the front, and they run clockwise"
SHOT_DOWN = "What defensive fire did to it: kills, or damage to a seeker"
PRIVATE = "Only you see the answer"

NameSource = Callable[[Referee, Call, Interaction], Awaitable[Iterable[str]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def anywhere(command: Command[Any, ..., Any] | Group) -> Command[Any, ..., Any] | Group:
    """For a look-up: it also works in group DMs, and for a user who has installed the app as their own."""
    command.allowed_installs = AppInstallationType(guild=True, user=True)
    command.allowed_contexts = AppCommandContext(guild=True, dm_channel=True, private_channel=True)
    return command


def dice_for(interaction: Interaction) -> SeededDice:
    return SeededDice(interaction.client.referee.seeds(f"roll {interaction.id}"))


def amount(text: str | None, what: str) -> Fraction | None:
    return None if text is None else read_amount(text, what)


async def upload(
    referee: Referee, file: discord.Attachment, check_size: Callable[[int], None]
) -> tuple[str, bytes]:
    """Refused by its stated size, before it is fetched."""
    check_size(file.size)
    await referee.make_room_for(file.size)
    try:
        return file.filename, await file.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not give me that file. Attach it again.") from None


def completer(names: NameSource) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        found: Iterable[str] = ()
        try:
            referee, call = interaction.client.referee, call_of(interaction)
            async with referee.serving(call):
                found = await names(referee, call, interaction)
        except Refusal:
            pass  # there is nothing to choose from here
        except Exception as error:  # noqa: BLE001 - even a failed autocomplete is answered
            log_fault("autocomplete", error)
        return [Choice(name=name, value=name) for name in closest(typed, found, 25)]

    return complete


def several(one: Completer) -> Completer:
    """For a list with commas: it completes the last entry, after any count such as `2 x`."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        done = re.match(r"(.*,\s*)?([0-9]+ ?[x×]? )?", typed)
        start = done[0] if done else ""
        whole = (start + choice.value for choice in await one(interaction, typed[len(start) :]))
        return [Choice(name=text, value=text) for text in whole if len(text) <= 100]

    return complete


def fixed(names: Callable[[], Iterable[str]]) -> Completer:
    async def listed(*_: object) -> Iterable[str]:
        return names()

    return completer(listed)


def in_game(kind: NameKind, *, tracked: bool = False) -> Completer:
    return completer(
        lambda referee, call, typing: battle_or_tracker.names(
            referee, call, kind, typing.namespace.ship or "", tracked=tracked
        )
    )


own_ships = in_game("own ship")
any_ships = in_game("ship")
sides = completer(lambda referee, call, _: viewing.sides(referee, call))
designs = completer(lambda referee, call, _: names_here(referee, call))


def id_of(user: discord.User | None) -> int | None:
    return user.id if user else None
