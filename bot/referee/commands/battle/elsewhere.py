"""Ending one of your games from another channel, which is the only way when its own is gone."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.engine.refusals import Ambiguous, Refusal
from bot.engine.text import escape, fold, listing, quote
from bot.referee.calls import Call
from bot.referee.commands.battle import corrections
from bot.referee.flow import consent
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store import games, upkeep
from bot.store.proposals import End
from bot.store.records import Game

ChannelNames = Callable[[int], str | None]


async def _yours(referee: Referee, call: Call) -> list[Game]:
    """A moderator's are also all those of this server."""
    found = await games.open_mentioning(referee.db, call.user, call.server if call.moderator else None)
    return [game for game in found if _moderates(call, game) or _has_a_part(call.user, game)]


def _moderates(call: Call, game: Game) -> bool:
    return call.moderator and call.server is not None and call.server == game.server


def _has_a_part(user: int, game: Game) -> bool:
    return user in (*game.players, game.creator, game.game_master)


def _label(game: Game, channel_name: ChannelNames) -> str:
    where = channel_name(game.channel)
    return f"{game.id}: {game.title}" + (f", in #{where}" if where else "")


async def labels(referee: Referee, call: Call, channel_name: ChannelNames) -> list[str]:
    return [_label(game, channel_name)[:100] for game in await _yours(referee, call)]


def _meant(typed: str, yours: list[Game], channel_name: ChannelNames) -> Game:
    """By its number, its channel or its title, and whole: ending the wrong game cannot be undone."""
    number = re.fullmatch(r"(?:<#|#|game )?([0-9]{1,20})(?:>|:.*)?", fold(typed))
    meant = [game for game in yours if number and int(number[1]) in (game.id, game.channel)] or [
        game
        for game in yours
        if _loosely(typed) in map(_loosely, filter(None, [game.title, channel_name(game.channel)]))
    ]
    if len(meant) == 1:
        return meant[0]
    choices = listing(
        (f"{game.id} ({escape(game.title)}, <#{game.channel}>)" for game in meant or yours), "or"
    )
    if meant:
        raise Ambiguous(f"{quote(typed)} is several games. Give its number: {choices}.")
    raise Refusal(
        f"{quote(typed)} is not an open game of yours. "
        + (f"Give a number: {choices}." if yours else "You have none.")
    )


def _loosely(name: str) -> str:
    return fold(name).removeprefix("#").replace("-", " ")


async def end(referee: Referee, call: Call, typed: str, channel_name: ChannelNames) -> Message:
    game = _meant(typed, await _yours(referee, call), channel_name)
    if game.channel == call.channel:
        return await corrections.end(referee, call)
    there = replace(
        call,
        server=game.server,
        channel=game.channel,
        moderator=_moderates(call, game),
        in_thread=game.in_thread,
    )
    try:
        await _end_there(referee, there, game)
    finally:
        call.saved = there.saved
        referee.outbox.release(there)
    found = await games.by_id(referee.db, game.id)
    which = f"{escape(game.title)}, in <#{game.channel}>"
    if found and found[0].stage != "over":
        return Message(
            text=f"**Waiting for the other sides** to agree to end {which}. They can press Agree there, or give "
            f"`/game end game:{game.id}` anywhere."
        )
    return Message(text=f"**Ended** {which}.")


async def _end_there(referee: Referee, call: Call, game: Game) -> None:
    asked = game.proposal
    if await upkeep.is_deleted(referee.db, game.channel) or await upkeep.is_removed(referee.db, game.server):
        # Nobody can be asked.
        async with finding.locked(referee, call, *finding.OPEN, game=game.id) as transaction:
            await consent.carry_out(
                transaction, call, End(), f"{mention(call.user)} ends the game.", can_be_played=False
            )
    elif asked and isinstance(asked.change, End) and game.players.get(call.user) in asked.waiting:
        await consent.answer(referee, call, game.id, asked.number, agrees=True)
    else:
        await corrections.end(referee, call, game.id)
