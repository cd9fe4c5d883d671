"""What is kept about a person: shown, exported and deleted."""

import json
from typing import Any

from bot.engine.text import counted, escape
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.faults import log_fault
from bot.referee.messages.message import Message, Route, button
from bot.referee.referee import Referee
from bot.referee.transaction.loaded import LoadedGame
from bot.referee.upkeep.erasure import erase_person, traces_of
from bot.store import campaigns, games, names, people, players
from bot.store.files import StorageError


async def _kept(referee: Referee, user: int) -> str:
    db, traces = referee.db, await traces_of(referee, user)
    name, quiet = (await names.of(db, [user])).get(user), await players.quiet_hours(db, user)
    where = counted(len(traces.games), "game"), counted(len(traces.campaigns), "campaign")
    lines = [
        f"- Your Discord id, in {where[0]} (trackers too) and {where[1]}",
        f"- Your name: {escape(name)}" if name else "- No name, but in any campaign that you have joined",
        f"- {counted(len(await players.design_names(db, user)), 'design')}",
        f"- {counted(len(await players.drafts(db, user)), 'draft')} in the designer",
        f"- {counted(len(await players.fleet_names(db, user)), 'saved fleet')}",
        f"- Your quiet hours, in {escape(quiet.zone)} time" if quiet else "- No quiet hours",
        f"- {counted(len(await players.words_explained(db, user)), 'word')} of the games that I have explained to you",
    ]
    return "\n".join(lines)


async def show(referee: Referee, call: Call) -> Message:
    return Message(
        text=f"**What I keep about you**\n{await _kept(referee, call.user)}\n"
        "A game keeps its orders, dice and reports. I never read the messages in a channel. A server's games and "
        f"campaigns are erased {limits.GONE_KEPT // limits.DAY} days after I am removed from it.\n"
        "`/privacy export` gives your data as a file, and `/privacy delete` removes it."
    )


async def export(referee: Referee, call: Call) -> Message:
    db, user, traces = referee.db, call.user, await traces_of(referee, call.user)
    quiet = await players.quiet_hours(db, user)
    document = {
        "user": str(user),
        "name": (await names.of(db, [user])).get(user),
        "quiet_hours": quiet and quiet._asdict(),
        "designs": await players.designs(db, user),
        "drafts": await players.drafts(db, user),
        "fleets": await players.fleets(db, user),
        "words_explained": [f"{game}: {word}" for game, word in await players.words_explained(db, user)],
        "games": [part for game, _ in traces.games if (part := await _part_in_game(referee, game, user))],
        "campaigns": [await _part_in(referee, campaign, user) for campaign, _ in traces.campaigns],
    }
    data = await referee.run_in_thread(
        lambda: json.dumps(
            document, indent=1, ensure_ascii=False, default=lambda m: m.model_dump(mode="json")
        ).encode()
    )
    return Message(
        text="**Your data** is in this file. `/game export`, in a game's channel, gives its orders and reports.",
        file=("fleetref-your-data.json", data),
    )


async def _part_in_game(referee: Referee, number: int, user: int) -> dict[str, Any] | None:
    if not (found := await games.by_id(referee.db, number)):
        return None
    game, loaded = found[0], LoadedGame(referee, *found)
    part = {
        "game": game.id,
        "title": game.title,
        "server": game.server and str(game.server),
        "channel": str(game.channel),
        "stage": game.stage,
        "side": game.players.get(user) or game.former_players.get(user),
        "creator": game.creator == user,
        "game_master": game.game_master == user,
    }
    if game.stage == "tracking":
        part["ships"] = await loaded.look(str(user), lambda view: loaded.rules.names(view, "own ship", ""))
    return part


async def _part_in(referee: Referee, number: int, user: int) -> dict[str, Any]:
    campaign = await campaigns.by_id(referee.db, number)
    await campaigns.load_roster(referee.db, campaign, user)
    return {
        "campaign": campaign.name,
        "server": str(campaign.server),
        "founder": campaign.founder == user,
        "umpire": campaign.umpire == user,
        "removed": user in campaign.removed,
        "designs_shown": [each for each in campaign.designs.values() if each.by == user],
        "reported": [r.ships[str(user)] for r in campaign.reports.values() if str(user) in r.ships],
        "member": campaign.members.get(user),
        "ships": [ship for ship in campaign.ships if ship.owner == user],
    }


async def ask_to_delete(referee: Referee, call: Call) -> Message:
    return Message(
        text=f"**Delete all that I keep about you?** This cannot be undone.\n{await _kept(referee, call.user)}\n"
        "You leave every game, and the computer takes over any side that you play alone. You lose your campaign "
        f"ships and points. The others keep their games and logs, in which you become “{people.FORMER}”; ships keep "
        "their names. Each game or campaign that is on keeps a short mark, to know you if you come back. "
        "Messages that are already in Discord stay there.",
        rows=[[button("Confirm", Route.ERASE, style="danger")]],
    )


async def delete(referee: Referee, call: Call) -> Message:
    try:
        traces = await erase_person(referee, call.user)
    except StorageError as error:
        fault = log_fault("erasing a person", error)
        return Message(
            text="💥 My database cannot be written, and only part of your data may be gone. Give `/privacy delete` "
            f"again later, and tell whoever hosts the bot: error `{fault}`."
        )
    return Message(
        text=f"**Deleted**: your name, designs, drafts, fleets and quiet hours, and your id in "
        f"{counted(len(traces.games), 'game')} and {counted(len(traces.campaigns), 'campaign')}. "
        "If you come back, you get no second set of starting points, nor a seat against a side that you played.",
        in_place=True,
    )
