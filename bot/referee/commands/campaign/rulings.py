"""The umpire's rulings on results, reports and designs, and the list of what waits for one."""

from bot.engine.refusals import Ambiguous, Refusal
from bot.engine.text import escape, find, listing, within
from bot.games.starmap.model.actions import VoidBattle
from bot.games.starmap.model.state import Galaxy
from bot.games.starmap.views.status import battle_name
from bot.referee.calls import Call
from bot.referee.campaigns import accounts, fronts, lookup
from bot.referee.commands.campaign import reports, standings
from bot.referee.commands.campaign.acts import Act, map_of, umpiring
from bot.referee.messages.message import Message, Route, confirmation, mention
from bot.referee.referee import Referee
from bot.referee.transaction.loaded import LoadedGame
from bot.store import campaigns, games
from bot.store.campaigns import Battle, Campaign

ANNUL, PASS, FAIL = "annul", "pass", "fail"  # in buttons


def _name(battle: Battle) -> str:
    return f"battle {battle.number}, {escape(battle.title)}"


def _submitted(campaign: Campaign, *, waiting: bool) -> dict[str, str]:
    """Each design's key. Where two have one name, the start of its key tells them apart."""
    found = {key: each.name for key, each in campaign.designs.items() if not (waiting and each.approved)}
    names = list(found.values())
    return {name if names.count(name) == 1 else f"{name} ({key[:4]})": key for key, name in found.items()}


async def design_names(referee: Referee, call: Call, which: str | None) -> list[str]:
    return list(_submitted(await lookup.umpired(referee, call, which), waiting=False))


async def _chosen(act: Act, number: int | None) -> Battle | None:
    """That battle, or the only one that is waiting, loaded for changing."""
    listed = await campaigns.battle_list(act.referee.db, act.campaign)
    waiting = [battle for battle in listed if battle.waits_for_umpire]
    choices = listing((f"{battle.number} ({escape(battle.title)})" for battle in waiting), "or")
    if number is None and len(waiting) > 1:
        raise Ambiguous(f"Give the number of the `battle`: {choices}.")
    found = waiting if number is None else [b for b in listed if b.number == number and b.booking]
    if not found and number is not None:
        instead = f"Choose {choices}." if waiting else "`/umpire battles` lists them."
        raise Refusal(f"Battle {number} is not one that has been booked. {instead}")
    if not found:
        return None
    await campaigns.load_battle(act.referee.db, act.campaign, found[0].id)
    return act.campaign.battles[found[0].id]


async def _rule_on_others(act: Act, report: int | None, design: str | None, *, agrees: bool) -> Message:
    """The report or the design that is named, or else the only one that is waiting."""
    campaign, waiting = act.campaign, _submitted(act.campaign, waiting=True)
    if design:
        key = find(design, _submitted(campaign, waiting=False), "design that has been shown to the umpire")
        return await _vet(act, key, agrees=agrees)
    if report is None and len(campaign.reports) + len(waiting) != 1:
        if campaign.reports or waiting:
            raise Ambiguous("Name the `report` or the `design`. `/umpire battles` lists them.")
        raise Refusal(
            "No battle is waiting for the umpire. `/umpire battles` lists them, with their numbers."
        )
    if report or campaign.reports:
        return await reports.settle(act, report or next(iter(campaign.reports)), agrees=agrees)
    return await _vet(act, next(iter(waiting.values())), agrees=agrees)


def _check_one(*named: object) -> None:
    if sum(each is not None for each in named) > 1:
        raise Refusal("Rule on one thing at a time: a battle, a report or a design.")


async def approve(
    referee: Referee,
    call: Call,
    number: int | None,
    report: int | None,
    design: str | None,
    which: str | None,
) -> Message:
    async with umpiring(referee, call, which) as act:
        _check_one(number, report, design)
        if report or design or not (battle := await _chosen(act, number)):
            return await _rule_on_others(act, report, design, agrees=True)
        booking = battle.booking
        assert booking
        if booking.annulled or not (claim := booking.claim):
            why = "its ships have been put back" if booking.annulled else "it has nothing left to pay"
            raise Refusal(f"Battle {battle.number} is not waiting for the umpire: {why}.")
        booking.ruled_on = True
        await accounts.pay(referee.db, act.campaign, booking)
        return await act.tell(
            f"**{mention(call.user)} approves {_name(battle)}**, which pays {accounts.earnings(claim)}."
        )


async def void(
    referee: Referee,
    call: Call,
    number: int | None,
    system: str | None,
    restore: bool,
    report: int | None,
    design: str | None,
    which: str | None,
) -> Message:
    async with umpiring(referee, call, which) as act:
        _check_one(number, system, report, design)
        if act.star_map and system:
            await act.play(VoidBattle(unit=system))
            galaxy: Galaxy = act.star_map.state
            place = galaxy.place(galaxy.system_named(system))
            return await act.tell(f"**{mention(call.user)} voids the battle of {place}**, as umpire.")
        if system or (act.star_map and not (report or design)):
            raise Refusal(
                "On a star map, name a battle's `system`; without one, give its number as `battle`."
            )
        if report or design or not (battle := await _chosen(act, number)):
            return await _rule_on_others(act, report, design, agrees=False)
        if not restore:
            return await act.tell(f"{await _void(act, battle)} Its damage and losses stand.")
        warning = (
            f"**Void {_name(battle)}, and put its ships back** as they went in? Its damage and losses are "
            "forgotten, and it can never be approved."
        )
        return confirmation(warning, Route.UMPIRE, act.campaign.id, ANNUL, battle.number)


async def _void(act: Act, battle: Battle) -> str:
    """The claim is kept, so that a slip can be put right by approving it."""
    booking = battle.booking
    assert booking
    if booking.annulled:
        raise Refusal(f"Battle {battle.number} is void already, and its ships have been put back.")
    was_paid = booking.claim is None
    claim = booking.claim or await accounts.take_back(act.referee.db, act.campaign, booking)
    claim.void = booking.ruled_on = True
    effect = "and takes back what it paid:" if was_paid else "which would have paid"
    return f"**{mention(act.call.user)} voids {_name(battle)}**, {effect} {accounts.earnings(claim)}."


async def confirm_annulment(referee: Referee, call: Call, campaign: int, number: int) -> Message:
    async with umpiring(referee, call, campaign) as act:
        battle = await _chosen(act, number)
        assert battle
        text = await _void(act, battle)
        await accounts.put_back(referee.db, act.campaign, battle)
        return await act.tell(
            f"{text} Its ships are as they went in, but for any that have been changed or fielded since."
        )


async def _vet(act: Act, key: str, *, agrees: bool) -> Message:
    submission = act.campaign.designs.get(key)
    if submission is None or (agrees and submission.approved):
        raise Refusal("That design has been ruled on already.")
    submission.approved = True
    if not agrees:
        del act.campaign.designs[key]
    verdict, effect = ("approves", "can") if agrees else ("refuses", "cannot")
    return await act.tell(
        f"**{mention(act.call.user)} {verdict} {mention(submission.by)}'s design {escape(submission.name)}.** "
        f"It {effect} be bought in {escape(act.campaign.name)}."
    )


async def vet(referee: Referee, call: Call, campaign: int, key: str, *, agrees: bool) -> Message:
    async with umpiring(referee, call, campaign) as act:
        return await _vet(act, key, agrees=agrees)


async def systems(referee: Referee, call: Call, which: str | None) -> list[str]:
    """Where a star map has battles that can be voided."""
    loaded = await map_of(referee, await lookup.umpired(referee, call, which))
    if loaded is None:
        return []
    galaxy: Galaxy = await loaded.look(None, lambda view: view.known)
    return galaxy.places(contact.at for contact in galaxy.contacts if not contact.void)


async def _on_map(loaded: LoadedGame) -> list[str]:
    await loaded.load()
    galaxy: Galaxy = loaded.state
    opened = {g.front.key: g for g in await games.fronts_of(loaded.referee.db, loaded.game) if g.front}
    lines = []
    for contact in galaxy.contacts:
        if contact.settled:
            state = "void" if contact.void else f"{contact.winner} won"
        elif game := opened.get(fronts.key_of(contact)):
            state = f"<#{game.channel}>, turn {game.turn}, waiting for {listing(game.due) or 'its booking'}"
        else:
            state = "not yet opened"
        lines.append(f"- {battle_name(galaxy, contact)}, {' against '.join(contact.sides)}: {state}")
    return lines


async def _mapless(referee: Referee, campaign: Campaign) -> list[str]:
    """What needs attention comes first, and then the latest."""
    listed, lines = await campaigns.battle_list(referee.db, campaign), []
    for battle in sorted(listed, key=lambda b: (not b.waits_for_umpire, bool(b.booking), -b.number)):
        state = escape(standings.how_it_went(campaign, battle))
        if battle.booking is None:
            state = f"{state if battle.members else 'being set up'} in <#{battle.channel}>"
        elif battle.booking.winners:
            state = f"won by {state}"
        who = f" ({listing(map(mention, battle.members), most=4)})" if battle.members else ""
        lines.append(f"- **{battle.number}** {escape(battle.title)}{who}: {state}")
    return lines


async def battles(referee: Referee, call: Call, which: str | None) -> Message:
    """Anybody may ask: it is all public."""
    campaign = await lookup.umpired(referee, call, which)
    loaded = await map_of(referee, campaign)
    fought = await _on_map(loaded) if loaded else await _mapless(referee, campaign)
    waiting = [
        f"- Report **{number}**, {escape(report.title)}: waits for "
        f"{report.against if loaded else mention(int(report.against))} or the umpire"
        for number, report in campaign.reports.items()
    ]
    waiting += [
        f"- Design **{escape(name)}**: waits for the umpire" for name in _submitted(campaign, waiting=True)
    ]
    lines = [
        f"**Battles of {escape(campaign.name)}**. Umpire: {mention(campaign.umpire)}",
        within(waiting, 600),
        within(fought, 1100) or ("None since the last moves." if loaded else "None yet."),
        "-# The umpire can `/umpire approve` or `/umpire void` one, and use `/gm` in any that is on.",
    ]
    return Message(text="\n".join(filter(None, lines)))
