"""Finding the campaign that is meant, its members and their ships, and changing it under its server's lock."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.engine.refusals import Ambiguous, Refusal
from bot.engine.text import escape, find, listing
from bot.referee.calls import Call
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns, games
from bot.store.campaigns import Campaign, Member, RosterShip
from bot.store.database import Batch


async def of_battle(transaction: Transaction) -> Campaign:
    """With this battle and its ships. It is locked until the transaction ends, and saved with it."""
    referee, game = transaction.referee, transaction.game
    if transaction.campaign is None:
        await transaction.held.enter_async_context(referee.lock("server", game.server))
        assert game.campaign is not None
        transaction.campaign = await campaigns.by_id(referee.db, game.campaign)
        await campaigns.load_battle(referee.db, transaction.campaign, game.id)
    return transaction.campaign


async def named(referee: Referee, call: Call, name: str | int | None) -> Campaign:
    """By name, or by a button's id. Otherwise the only running one that the caller is in, or the only one."""
    if call.server is None:
        raise Refusal("A campaign belongs to a server. Use one of the server's channels.")
    found = await campaigns.listed(referee.db, call.server)
    if not found:
        raise Refusal("This server has no campaign. `/campaign new` founds one.")
    if isinstance(name, int):
        found = [campaign for campaign in found if campaign.id == name]
        if not found:
            raise Refusal("That button is old: its campaign is gone.")
    elif name:
        found = [find(name, {campaign.name: campaign for campaign in found}, "campaign")]
    running = [campaign for campaign in found if not campaign.ended]
    joined = [each for each in running if await campaigns.has_member(referee.db, each.id, call.user)]
    likely = joined or running or found[-1:]
    if len(likely) > 1:
        raise Ambiguous(f"Name the `campaign`: {listing((escape(each.name) for each in likely), 'or')}.")
    return await campaigns.by_id(referee.db, likely[0].id)


async def at_hand(referee: Referee, call: Call, name: str | int | None) -> Campaign:
    """As `named`, but the campaign of this channel's game comes first."""
    here = None if name else await games.latest_battle(referee.db, call.channel)
    if here and (number := await campaigns.id_for(referee.db, here[0])):
        campaign = await campaigns.by_id(referee.db, number)
        if not campaign.ended:
            return campaign
    return await named(referee, call, name)


async def umpired(referee: Referee, call: Call, name: str | int | None) -> Campaign:
    """As `at_hand`, but the only one that the caller umpires comes before that."""
    own = [] if name else await campaigns.umpired_by(referee.db, call.server, call.user)
    return await at_hand(referee, call, own[0] if len(own) == 1 else name)


def check_is_umpire(campaign: Campaign, call: Call) -> None:
    check_running(campaign)
    if call.user != campaign.umpire:
        raise Refusal(
            f"Only the umpire of {escape(campaign.name)} can do that. That is {mention(campaign.umpire)}."
        )


def check_running(campaign: Campaign) -> None:
    if campaign.ended:
        raise Refusal(f"{escape(campaign.name)} has ended. `/campaign new` founds another.")


def member(campaign: Campaign, call: Call) -> Member:
    check_running(campaign)
    if call.user in campaign.removed:
        raise Refusal(f"You have been removed from {escape(campaign.name)}. Its umpire can let you in again.")
    if call.user not in campaign.members:
        raise Refusal(f"You are not in {escape(campaign.name)}. `/campaign join` it first.")
    return campaign.members[call.user]


@asynccontextmanager
async def changing(referee: Referee, call: Call, name: str | int | None) -> AsyncIterator[Campaign]:
    async with referee.lock("server", call.server, call):
        campaign = await named(referee, call, name)
        yield campaign
        if not call.saved:
            await _save(referee, call, campaign, Batch())


async def announce(referee: Referee, call: Call, campaign: Campaign, text: str) -> Message:
    """Store the change and its public reply at once, so that the channel hears of it whatever fails."""
    reply, batch = Message(text=text, public=True), Batch()
    referee.outbox.add_reply(batch, call, reply)
    await _save(referee, call, campaign, batch)
    return reply


def nudge(users: list[int]) -> Message:
    """A reply cannot ping."""
    return Message(text=f"{listing(map(mention, users))}: that waits for you.", public=True, ping=users)


async def proclaim(
    referee: Referee, call: Call, campaign: Campaign, said: Message, ping: list[int]
) -> Message:
    """As `announce`, for what must not be done in a corner: the campaign's own channel hears of it too."""
    batch, home = Batch(), campaign.channel or call.channel
    referee.outbox.add_reply(batch, call, said)
    posts = ([said] if home != call.channel else []) + ([nudge(ping)] if ping else [])
    for post in posts:
        referee.outbox.add(batch, home, "post", post)
    await _save(referee, call, campaign, batch)
    if posts:
        referee.outbox.expect(home)
    if home != call.channel:
        referee.outbox.wake(home)
    return said


async def _save(referee: Referee, call: Call, campaign: Campaign, batch: Batch) -> None:
    await referee.run_in_thread(lambda: campaigns.save(batch, campaign))
    await referee.commit(batch, call)


async def load_roster(referee: Referee, campaign: Campaign, call: Call) -> list[RosterShip]:
    member(campaign, call)
    await campaigns.load_roster(referee.db, campaign, call.user)
    return roster_of(campaign, call.user)


def roster_of(campaign: Campaign, user: int) -> list[RosterShip]:
    """Once it has been loaded."""
    ships = sorted(campaign.ships, key=lambda ship: ship.id)
    return [ship for ship in ships if ship.owner == user and not ship.lost]
