"""Founding, joining and ending a campaign."""

from bot.engine.refusals import Refusal
from bot.engine.text import checked_name, clip, escape, fold, listing
from bot.games.registry import RULESETS
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.campaigns import enrolment, lookup
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.store import campaigns
from bot.store.campaigns import Campaign, Member


async def found(referee: Referee, call: Call, name: str, game: str, points: int, income: int) -> Campaign:
    """Under its server's lock. The caller stores it."""
    if call.server is None:
        raise Refusal("A campaign belongs to a server. Found it in one of the server's channels.")
    others = await campaigns.listed(referee.db, call.server)
    if any(fold(other.name) == fold(name) for other in others):
        raise Refusal(f"This server already has a campaign called {escape(name)}. Choose another name.")
    if sum(not other.ended for other in others) >= limits.CAMPAIGNS_A_SERVER:
        raise Refusal(f"A server runs at most {limits.CAMPAIGNS_A_SERVER} campaigns. One must end first.")
    return Campaign(
        id=referee.db.new_id("campaigns"),
        server=call.server,
        name=name,
        game=game,
        founder=call.user,
        starting_points=points,
        income=income,
        channel=call.channel,
        members={call.user: Member(name=clip(call.name, 32), points=points)},
    )


async def new(referee: Referee, call: Call, name: str, game: str, points: int, income: int | None) -> Message:
    name = checked_name(name)
    async with referee.lock("server", call.server, call):
        campaign = await found(referee, call, name, game, points, points // 10 if income is None else income)
        text = (
            f"**{escape(name)}**, a campaign of {RULESETS[game].title}, is founded. Each member starts with "
            f"{points} points, and a battle pays {campaign.income}, or twice that to its winners.\n"
            "`/campaign join`, then `/campaign buy` ships. To fight: `/game new`, then `/campaign field` each ship."
        )
        return await lookup.announce(referee, call, campaign, text)


async def join(referee: Referee, call: Call, name: str | None) -> Message:
    async with lookup.changing(referee, call, name) as campaign:
        lookup.check_running(campaign)
        if call.user in campaign.present:
            raise Refusal(f"You are already in {escape(campaign.name)}. `/campaign roster` shows your ships.")
        enrolment.check_may_enrol(campaign, call.user)
        if len(campaign.present) >= limits.MEMBERS_A_CAMPAIGN:
            raise Refusal(f"A campaign takes at most {limits.MEMBERS_A_CAMPAIGN} members. Found another.")
        campaign.removed = [user for user in campaign.removed if user != call.user]
        campaign.invited = [user for user in campaign.invited if user != call.user]
        text = f"**{mention(call.user)} joins {escape(campaign.name)}** "
        if call.user in campaign.members:
            return await lookup.announce(
                referee, call, campaign, f"{text}again, with their ships and points."
            )
        is_back = campaign.erased.pop(enrolment.mark(campaign, call.user), None) is not None
        points = 0 if is_back else campaign.starting_points
        campaign.members[call.user] = Member(name=clip(call.name, 32), points=points)
        text += f"with {points} points."
        if is_back:
            text += " Starting points are given once. The umpire can grant more with `/umpire points`."
        return await lookup.announce(referee, call, campaign, text)


async def end(referee: Referee, call: Call, name: str | None) -> Message:
    async with lookup.changing(referee, call, name) as campaign:
        lookup.check_running(campaign)
        if call.user not in (campaign.founder, campaign.umpire) and not call.moderator:
            raise Refusal(
                f"Only its founder, {mention(campaign.founder)}, its umpire or a moderator can end a campaign."
            )
        battles = await campaigns.battle_list(referee.db, campaign)
        if unfinished := [f"<#{b.channel}>" for b in battles if b.booking is None]:
            raise Refusal(
                f"The campaign still has a battle on in {listing(unfinished)}. Finish or end it first."
            )
        if any(battle.waits_for_umpire for battle in battles):
            raise Refusal(
                f"A battle's income and prizes are waiting for the umpire, {mention(campaign.umpire)}, "
                "who must approve or void them first."
            )
        campaign.end()
        text = f"**{escape(campaign.name)} has ended.** `/campaign standings` keeps its record."
        return await lookup.announce(referee, call, campaign, text)
