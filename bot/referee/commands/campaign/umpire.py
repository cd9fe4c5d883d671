"""The umpire's office, and its care of members and their rosters. Every act is public, and none tells a secret."""

from functools import partial
from typing import Literal

from bot.engine.actions import DamageUnit, RemoveUnit, RepairUnit
from bot.engine.refusals import Missed, Refusal
from bot.engine.text import checked_name, counted, escape, fold, quote, unused_name
from bot.games.starmap.model.actions import GrantPoints, GrantShip, RemoveSide
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.campaigns import damage, encounters, lookup
from bot.referee.commands.battle.corrections import told_miss
from bot.referee.commands.campaign.acts import Act, acting, umpiring
from bot.referee.commands.fleet import designs
from bot.referee.flow import absences
from bot.referee.messages.message import Message, Route, confirmation, mention
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store import campaigns, games
from bot.store.campaigns import RosterShip

Change = Literal["give", "remove", "damage", "repair"]
Designs = Literal["any", "approved"]

STRIKE, EXPEL = "strike", "expel"  # in Confirm buttons
EVERY_BOX = 500


def _done(act: Act, deed: str, reason: str | None = None) -> str:
    why = f" Reason: {escape(reason)}" if reason else ""
    return f"**{mention(act.call.user)} {deed}**, as umpire of {escape(act.campaign.name)}.{why}"


async def appoint(referee: Referee, call: Call, user: int, which: str | None) -> Message:
    async with acting(referee, call, await lookup.umpired(referee, call, which)) as act:
        campaign, former = act.campaign, act.campaign.umpire
        if call.user != former and not call.moderator:
            raise Refusal(f"Only the umpire, {mention(former)}, or a moderator can appoint another.")
        campaign.appointed = user
        if act.star_map and act.star_map.game.game_master == former:
            act.star_map.game.game_master = user
        text = f"**{mention(call.user)} makes {mention(user)} the umpire** of {escape(campaign.name)}."
        reply = await act.tell(text)
    for battle in await games.fronts_of(referee.db, act.star_map.game) if act.star_map else ():
        async with finding.locked_by_id(referee, battle.id, battle.channel) as transaction:
            if transaction and (front := transaction.game.front) and front.game_master == former:
                front.game_master = None
                if transaction.game.game_master == former:
                    transaction.game.game_master = None
                await transaction.commit(None)
    return reply


async def enrolment(
    referee: Referee,
    call: Call,
    open_: bool | None,
    user: int | None,
    vetting: Designs | None,
    which: str | None,
) -> Message:
    """With no option it says how things stand, to anybody."""
    if open_ is None and user is None and vetting is None:
        campaign = await lookup.umpired(referee, call, which)
        return Message(
            text=f"**Enrolment in {escape(campaign.name)} is {'closed' if campaign.closed else 'open'}.** "
            f"Members' own designs need {'the umpire’s' if campaign.vets_designs else 'no'} approval. "
            f"The umpire, {mention(campaign.umpire)}, changes that with `open:` and `designs:`."
        )
    async with umpiring(referee, call, which) as act:
        campaign, deeds = act.campaign, []
        if open_ is not None:
            campaign.closed, campaign.invited = not open_, []
            deeds.append("opens enrolment" if open_ else "closes enrolment")
        if user is not None:
            if act.party_of(user):
                raise Refusal(f"{mention(user)} is in {escape(campaign.name)} already.")
            campaign.invited = [*(each for each in campaign.invited if each != user), user]
            campaign.invited = campaign.invited[-limits.MEMBERS_A_CAMPAIGN :]
            deeds.append(f"lets {mention(user)} `/campaign join`")
        if vetting:
            campaign.vets_designs = vetting == "approved"
            deeds.append(
                "will approve members' own designs" if campaign.vets_designs else "allows any design"
            )
        return await act.tell(_done(act, " and ".join(deeds)))


async def remove(
    referee: Referee, call: Call, user: int | None, side: str | None, reason: str | None, which: str | None
) -> Message:
    """Without a map the member's ships and points are kept, so it can be undone."""
    async with umpiring(referee, call, which) as act:
        party, campaign = act.party(user, side), act.campaign
        leaving = act.people(party) if side or user is None else [user]
        if act.star_map and act.star_map.game.stage == "playing" and leaving == act.people(party):
            warning = (
                f"**Remove {party}** from the campaign? Its ships are lost, and its systems become nobody's."
            )
            return confirmation(warning, Route.UMPIRE, campaign.id, EXPEL, party)
        await _expel(act, party, leaving)
        text = _done(act, f"removes {act.shown(party) if side or user is None else mention(user)}", reason)
        kept = "\nTheir ships and points are kept, in case `/umpire enrolment user:` lets them in again."
        return await act.tell(text if act.star_map else text + kept)


async def _expel(act: Act, party: str, users: list[int]) -> None:
    campaign = act.campaign
    campaign.removed += [user for user in users if user not in campaign.removed]
    campaign.invited = [user for user in campaign.invited if user not in users]
    campaign.reports = {n: r for n, r in campaign.reports.items() if party not in (r.by, r.against)}
    if not (transaction := act.star_map):
        return
    game = transaction.game
    if game.stage == "lobby":
        game.players = {user: seat for user, seat in game.players.items() if user not in users}
        game.computers = [seat for seat in game.computers if seat != party]
        return
    for user in users:
        await absences.end_holiday(transaction, user)
    vacancy = game.vacancies.get(party)
    game.unseat(users)
    if not game.players_of(party) or (vacancy and vacancy.leaver in users):
        await absences.fill_seat(transaction, party)


async def confirm_removal(referee: Referee, call: Call, campaign: int, side: str) -> Message:
    async with umpiring(referee, call, campaign) as act:
        if not act.star_map or side not in act.star_map.game.sides or side in act.star_map.game.resigned:
            raise Refusal("That button is old: the side has left the campaign.")
        await act.play(RemoveSide(unit=side))
        await _expel(act, side, act.people(side))
        return await act.tell(_done(act, f"removes {side}"))


async def points(
    referee: Referee,
    call: Call,
    amount: int,
    user: int | None,
    side: str | None,
    reason: str | None,
    which: str | None,
) -> Message:
    """A fine takes no more than there is, and does not say how much that was."""
    async with umpiring(referee, call, which) as act:
        party = act.party(user, side)
        if not amount:
            raise Refusal("Give `points` above zero to grant them, or below zero for a fine.")
        if act.star_map:
            await act.play(GrantPoints(unit=party, points=amount))
        else:
            member = act.campaign.members[int(party)]
            member.points += max(amount, min(0, -member.points))
        deed = f"grants {act.shown(party)}" if amount > 0 else f"fines {act.shown(party)} up to"
        return await act.tell(_done(act, f"{deed} {counted(abs(amount), 'point')}", reason))


async def ship(
    referee: Referee,
    call: Call,
    change: Change | None,
    user: int | None,
    side: str | None,
    name: str | None,
    design: str | None,
    boxes: int | None,
    reason: str | None,
    which: str | None,
) -> Message:
    async with umpiring(referee, call, which) as act:
        party = act.party(user, side)
        if change in (None, "give"):
            if not design:
                raise Refusal("Name the `design` to give, or choose another `change`.")
            return await act.tell(_done(act, await _give(act, party, design, name), reason))
        if not name or design:
            raise Refusal(f"To {change} a ship, give its whole name as `ship`, and no `design`.")
        name = checked_name(name)
        whose = f"{act.shown(party)}'s {escape(name)}"
        if change == "remove":
            # It is not looked for yet: the question would tell an umpire who plays that it exists.
            warning = f"**Remove {whose}**, with its crew? That cannot be undone."
            return confirmation(warning, Route.UMPIRE, act.campaign.id, STRIKE, party, name)
        if change == "damage" and not boxes:
            raise Refusal("Give the hull `boxes` that it loses.")
        try:
            await _wear(act, party, name, boxes or EVERY_BOX, mends=change == "repair")
        except Missed as miss:
            return await _missed(act, party, miss)
        extent = f"by up to {counted(boxes, 'box', 'boxes')}" if boxes else "in full"
        return await act.tell(_done(act, f"{change}s {whose} {extent}", reason))


async def _give(act: Act, party: str, typed: str, name: str | None) -> str:
    referee, campaign = act.referee, act.campaign
    design = await designs.design_named(referee, act.call.user, typed, campaign.game)
    name = checked_name(name or design.name)
    if act.star_map:
        hull = await referee.run_in_thread(partial(encounters.hull_of, campaign.game, design))
        await act.play(GrantShip(unit=name, side=party, design=hull))
    else:
        # Like a prize it may overfill the roster, and only its owner learns of any number after its name.
        await campaigns.load_roster(referee.db, campaign, int(party))
        called = unused_name(name, (each.name for each in campaign.ships))
        campaign.add_ship(
            RosterShip(name=called, owner=int(party), design=design, history=["Given by the umpire"])
        )
    return f"gives {act.shown(party)} {escape(name)}, of the {escape(design.name)} class"


async def _in_port(act: Act, party: str, name: str) -> RosterShip:
    """Only by its whole name, and with one refusal for every miss."""
    await campaigns.load_roster(act.referee.db, act.campaign, int(party))
    for each in lookup.roster_of(act.campaign, int(party)):
        if fold(each.name) == fold(name) and each.battle is None:
            return each
    raise Missed(
        f"{act.shown(party)} has no ship called {quote(name)} outside a battle. They can tell you the whole name. "
        "In a battle, use `/gm` in its channel."
    )


async def _missed(act: Act, party: str, miss: Missed) -> Message:
    user = act.call.user
    own = act.star_map.game.side_known_to(user) if act.star_map else act.party_of(user)
    if own in (None, party):
        raise miss
    return await act.tell(told_miss(user))


async def _wear(act: Act, party: str, name: str, boxes: int, *, mends: bool) -> None:
    if act.star_map:
        await act.play((RepairUnit if mends else DamageUnit)(unit=f"{party}: {name}", points=boxes))
        return
    found = await _in_port(act, party, name)
    found.design = await act.referee.run_in_thread(
        partial(damage.adjusted, found.design, -boxes if mends else boxes)
    )
    found.history.append(f"{'Repaired' if mends else 'Damaged'} by the umpire")


async def _strike(act: Act, party: str, name: str) -> None:
    if act.star_map:
        await act.play(RemoveUnit(unit=f"{party}: {name}"))
    elif party not in map(str, act.campaign.present):
        raise Refusal("That button is old: the member has left the campaign.")
    else:
        found = await _in_port(act, party, name)
        found.lost = found.struck_off = True
        found.history.append("Removed by the umpire")


async def confirm_strike(referee: Referee, call: Call, campaign: int, party: str, name: str) -> Message:
    async with umpiring(referee, call, campaign) as act:
        try:
            await _strike(act, party, name)
        except Missed as miss:
            return await _missed(act, party, miss)
        return await act.tell(_done(act, f"removes {act.shown(party)}'s {escape(name)}"))
