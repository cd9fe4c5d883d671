"""Who may come into a campaign, and when its battle may start."""

from bot.engine.refusals import Refusal
from bot.engine.text import escape, listing
from bot.referee.campaigns import ledger, lookup
from bot.referee.messages.message import mention
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns
from bot.store.campaigns import Campaign
from bot.store.records import mark_of


def mark(campaign: Campaign, user: int) -> str:
    return mark_of(f"campaign {campaign.id}", user)


def note_erasure(campaign: Campaign, user: int) -> None:
    """So that coming back is no way to fresh points, nor round a removal."""
    if not campaign.ended and (user in campaign.members or user in campaign.removed):
        campaign.erased[mark(campaign, user)] = user in campaign.removed
    campaign.designs = {key: each for key, each in campaign.designs.items() if each.by != user}
    campaign.reports = {n: r for n, r in campaign.reports.items() if str(user) not in (r.by, r.against)}


def check_may_enrol(campaign: Campaign, user: int, *, as_substitute: bool = False) -> None:
    if user in campaign.invited:
        return
    if user in campaign.removed or campaign.erased.get(mark(campaign, user)):
        why = f"You have been removed from {escape(campaign.name)}"
    elif campaign.closed and not as_substitute and user != campaign.umpire:
        why = f"Enrolment in {escape(campaign.name)} is closed"
    else:
        return
    raise Refusal(f"{why}. Its umpire, {mention(campaign.umpire)}, can let you in with `/umpire enrolment`.")


async def check_may_sit(transaction: Transaction, user: int) -> None:
    """A star map's members are its players."""
    game = transaction.game
    if game.star_map and user not in game.players:
        campaign = await campaigns.by_id(transaction.referee.db, game.star_map.campaign)
        check_may_enrol(campaign, user, as_substitute=game.stage == "playing")


async def waiting_to_start(transaction: Transaction, user: int) -> str:
    """What the channel is told, if the battle must wait. A member who fields nothing says so by pressing Start."""
    game = transaction.game
    if not game.campaign or game.is_neutral(user):
        return ""
    campaign = await lookup.of_battle(transaction)
    battle = campaign.battles[game.id]
    ready = {*battle.content, *(ship.owner for ship in ledger.fielded(campaign, game.id))}
    sides = {game.players.get(member) for member in (*ready, user)}
    late = [each for each, seat in game.players.items() if each in campaign.present and seat not in sides]
    if not late:
        return ""
    wait = (
        f"{listing(map(mention, late))} must first `/campaign field` ships, or press **Start** to play a "
        "ready-made fleet."
    )
    if user in ready or user not in game.players:
        raise Refusal(f"The battle cannot start yet. {wait}")
    battle.content.append(user)
    return f"**{mention(user)} is ready to start.** {wait}"
