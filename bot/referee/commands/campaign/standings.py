"""Looking at a campaign: standings, rosters and each ship's history."""

from collections.abc import Sequence

from bot.engine.pictures import Section, Sheet
from bot.engine.text import UniqueNames, counted, escape, find, fold, listing
from bot.games.registry import RULESETS
from bot.referee.calls import Call
from bot.referee.campaigns import lookup
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.store import campaigns
from bot.store.campaigns import Battle, Campaign, ListedShip, RosterShip

MOST_ROWS = 40
MOST_LOSSES = 10


def _condition(ship: RosterShip) -> str:
    if ship.lost:
        return "lost"
    if ship.battle:
        return "in battle"
    scars = ship.design.scars
    return (
        f"{listing(scars.summary.split(', '))} lost (repair {scars.repair_cost} points)" if scars else "fit"
    )


def _is_seen_afloat(ship: ListedShip) -> bool:
    """One that has been scrapped since its last battle still counts, as that is a secret."""
    return not (ship.struck_off or (ship.lost and ship.seen == ship.history))


def _record(user: int, battles: Sequence[Battle], ships: Sequence[ListedShip]) -> tuple[int, int, int]:
    """Battles won and fought, and the worth of the fleet."""
    fought = [b.booking for b in battles if b.booking and user in b.members and not b.booking.annulled]
    worth = sum(ship.points for ship in ships if ship.owner == user and _is_seen_afloat(ship))
    return sum(user in booking.winners for booking in fought), len(fought), worth


def how_it_went(campaign: Campaign, battle: Battle) -> str:
    if battle.booking is None:
        return "being fought"
    if battle.booking.claim:
        return "waits for the umpire" if battle.waits_for_umpire else "void"
    return ", ".join(campaign.members[user].name for user in battle.booking.winners) or "no member won"


async def standings(referee: Referee, call: Call, which: str | None) -> Message:
    campaign = await lookup.named(referee, call, which)
    fought = await campaigns.battle_list(referee.db, campaign)
    ships = await campaigns.ship_list(referee.db, campaign)
    members = [user for user in campaign.members if user not in campaign.removed]
    records = await referee.run_in_thread(lambda: {user: _record(user, fought, ships) for user in members})
    ranked = sorted(records, key=lambda user: (-records[user][0], -records[user][2]))
    table = [(campaign.members[user].name, *map(str, records[user])) for user in ranked]
    lines = [f"{name}: won {won} of {of}, {worth} points of ships seen" for name, won, of, worth in table]
    battles = [(f"{battle.number}. {battle.title}", how_it_went(campaign, battle)) for battle in fought]
    sections = [Section(heading="Standings", rows=(("", "Won", "Fought", "Ships seen"), *table))]
    sections += [Section(heading="Battles and winners", rows=tuple(battles[-MOST_ROWS:]))] if battles else []
    subtitle = f"{RULESETS[campaign.game].title}, {counted(len(battles), 'battle')}"
    sheet = Sheet(
        title=campaign.name, subtitle=subtitle, alt=". ".join(lines), ink="neutral", sections=tuple(sections)
    )
    text = "\n".join([f"**{escape(campaign.name)}**", *(f"- {escape(line)}" for line in lines)])
    text += f"\nUmpire: {mention(campaign.umpire)}"
    if waiting := [f"battle {battle.number}" for battle in fought if battle.waits_for_umpire]:
        text += f", who has yet to rule on {listing(waiting)}"
    return Message(text=text, picture=sheet, public=True)


async def roster(referee: Referee, call: Call, which: str | None) -> Message:
    campaign = await lookup.named(referee, call, which)
    ships = await lookup.load_roster(referee, campaign, call)
    lines = [f"**{lookup.member(campaign, call).points} points** to spend in {escape(campaign.name)}"]
    lines += [
        f"- {escape(ship.name)} ({escape(ship.design.name)}, {ship.design.points} points, "
        f"{counted(ship.design.battles, 'battle')}): {escape(_condition(ship))}"
        for ship in ships
    ]
    if lost := [ship for ship in campaign.ships if ship.lost and not ship.sold_for]:
        lines.append(f"**Lost**: {counted(len(lost), 'ship')}, {sum(s.design.points for s in lost)} points")
        lines += [f"-# {escape(ship.name)}. {escape(ship.history[-1])}" for ship in lost[-MOST_LOSSES:]]
    battles = await campaigns.battle_list(referee.db, campaign)
    if any(battle.waits_for_umpire and call.user in battle.members for battle in battles):
        lines.append(f"What you earned in battle is waiting for the umpire, {mention(campaign.umpire)}.")
    return Message(text="\n".join(lines))


async def _known_ships(referee: Referee, campaign: Campaign, user: int) -> dict[str, ListedShip]:
    """One's own and those that have fought. Where two have one name, the second is told by its owner."""
    ships = await campaigns.ship_list(referee.db, campaign, known_to=user)
    known, names, taken = dict[str, ListedShip](), UniqueNames([]), set[str]()
    for ship in sorted(ships, key=lambda ship: (ship.owner != user, -len(ship.seen))):
        owner = f" ({campaign.members[ship.owner].name})" if fold(ship.name) in taken else ""
        known[name := names.take(ship.name + owner)] = ship
        taken.add(fold(name))
    return known


async def ship_history(referee: Referee, call: Call, name: str, which: str | None) -> Message:
    campaign = await lookup.named(referee, call, which)
    entry = find(name, await _known_ships(referee, campaign, call.user), "ship that you know of")
    ship = (await campaigns.load_ships(referee.db, campaign, [entry.id]))[entry.id]
    if ship.owner == call.user or campaign.ended:
        story, heading, condition = ship.history, "Now", _condition(ship)
    else:
        story, heading, condition = ship.seen, "Last seen", f"last seen in {ship.seen[-1]}"
    sections = (
        Section(heading="History", rows=tuple((line,) for line in story[-MOST_ROWS:])),
        Section(heading=heading, rows=((condition,), (f"Crew: {counted(ship.design.battles, 'battle')}",))),
    )
    subtitle = f"{ship.design.name}, {campaign.members[ship.owner].name}'s"
    sheet = Sheet(title=ship.name, subtitle=subtitle, alt=". ".join(story), ink="neutral", sections=sections)
    return Message(text=f"**{escape(ship.name)}**: {escape(condition)}", picture=sheet)


async def campaign_names(referee: Referee, call: Call) -> list[str]:
    return [campaign.name for campaign in await campaigns.listed(referee.db, call.server)]


async def ship_names(referee: Referee, call: Call, which: str | None, *, own: bool) -> list[str]:
    campaign = await lookup.named(referee, call, which)
    if own:
        return [ship.name for ship in await lookup.load_roster(referee, campaign, call)]
    return list(await _known_ships(referee, campaign, call.user))
