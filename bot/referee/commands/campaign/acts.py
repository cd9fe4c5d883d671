"""One public act in a campaign, from any channel, whether or not it has a star map."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.engine.actions import Action
from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Refusal
from bot.engine.text import escape
from bot.referee.calls import Call
from bot.referee.campaigns import lookup
from bot.referee.commands.battle.lobby import side_named
from bot.referee.flow.settling import conclude
from bot.referee.messages.message import Control, Message, mention
from bot.referee.referee import Referee
from bot.referee.transaction.loaded import LoadedGame
from bot.referee.transaction.playing import play
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns, games
from bot.store.campaigns import Campaign


async def map_of(referee: Referee, campaign: Campaign) -> LoadedGame | None:
    if campaign.star_map is None:
        return None
    if found := await games.by_id(referee.db, campaign.star_map):
        return LoadedGame(referee, *found)
    raise Refusal(
        "That campaign's channel was deleted, and its star map with it. `/campaign new` founds another."
    )


def check_is_here(loaded: LoadedGame, call: Call) -> None:
    if loaded.game.channel != call.channel:
        raise Refusal(
            f"{escape(loaded.game.title)} is played in <#{loaded.game.channel}>. Give that command there."
        )


@dataclass
class Act:
    """A party is whoever has ships and points: a member's id, or a star map's side."""

    referee: Referee
    call: Call
    campaign: Campaign
    star_map: Transaction | None

    def party_of(self, user: int) -> str | None:
        if self.star_map:
            return self.star_map.seat_of(user)
        return str(user) if user in self.campaign.present else None

    def party(self, user: int | None, side: str | None = None) -> str:
        if side and self.star_map:
            return side_named(self.star_map.game, side)
        if user is None:
            raise Refusal(f"Name the `user`{' or the `side`' if self.star_map else ''}.")
        if party := self.party_of(user):
            return party
        raise Refusal(f"{mention(user)} is not in {escape(self.campaign.name)}. Name one of its members.")

    def shown(self, party: str) -> str:
        return party if self.star_map else mention(int(party))

    def people(self, party: str) -> list[int]:
        return self.star_map.game.players_of(party) if self.star_map else [int(party)]

    async def play(self, action: Action) -> None:
        assert self.star_map
        if self.star_map.game.stage != "playing":
            raise Refusal(
                f"{escape(self.campaign.name)} is not being played now. `/campaign start` begins it."
            )
        await play(self.star_map, GAME_MASTER, action)

    async def tell(self, text: str, buttons: Sequence[Control] = (), ping: Sequence[int] = ()) -> Message:
        """Store the act. The campaign's own channel hears of it, wherever it was done."""
        said = Message(text=text, public=True, rows=[list(buttons)] if buttons else [])
        return await self.show(said, [user for user in ping if user > 0 and user != self.call.user])

    async def show(self, said: Message, ping: list[int]) -> Message:
        if self.star_map is None:
            return await lookup.proclaim(self.referee, self.call, self.campaign, said, ping)
        if self.call.channel != self.star_map.game.channel:
            self.star_map.post(said)
        if ping:
            self.star_map.post(lookup.nudge(ping))
        return await conclude(self.star_map, self.call, said)


@asynccontextmanager
async def acting(referee: Referee, call: Call, found: Campaign) -> AsyncIterator[Act]:
    """Nothing is stored but by `tell` or `show`."""
    if (seen := await map_of(referee, found)) is None:
        async with referee.lock("server", call.server, call):
            campaign = await lookup.named(referee, call, found.id)
            lookup.check_running(campaign)
            yield Act(referee, call, campaign, None)
        return
    async with referee.lock("channel", seen.game.channel, call), referee.lock("server", call.server):
        campaign = await campaigns.by_id(referee.db, found.id)
        lookup.check_running(campaign)
        loaded = await map_of(referee, campaign)
        assert loaded
        transaction = Transaction(referee, loaded.game, loaded.saved)
        transaction.campaign = campaign
        yield Act(referee, call, campaign, transaction)
    if call.channel != seen.game.channel:
        referee.outbox.wake(seen.game.channel)


@asynccontextmanager
async def umpiring(referee: Referee, call: Call, which: str | int | None) -> AsyncIterator[Act]:
    async with acting(referee, call, await lookup.umpired(referee, call, which)) as act:
        lookup.check_is_umpire(act.campaign, call)
        yield act
