"""`/campaign report`: a battle that was fought elsewhere is booked once the opponent or the umpire agrees.

The other party's ships are only names until then, so that a report is no way to search a secret roster.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bot.engine.designs import Design, Veteran
from bot.engine.panels import MOST_ENTRIES
from bot.engine.refusals import Ambiguous, Refusal
from bot.engine.text import checked_name, escape, find, fold, listing, quote, within
from bot.engine.theatre import Wear
from bot.games.registry import THEATRES
from bot.games.starmap.model.actions import BookBattle, Fate
from bot.games.starmap.model.state import Contact, Galaxy
from bot.games.starmap.views.status import battle_name
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.campaigns import accounts, damage, fronts, lookup
from bot.referee.commands.campaign.acts import Act, acting
from bot.referee.messages.controls import UnknownControl
from bot.referee.messages.message import Form, Message, Option, Question, Route, button, control_id, mention
from bot.referee.referee import Referee
from bot.store import campaigns, games
from bot.store.campaigns import Battle, Report, ReportedShip

Outcome = Literal["won", "lost", "drawn"]

OUTCOMES: dict[Outcome, str] = {"won": "I won", "lost": "I lost", "drawn": "A draw"}
RESULT, HARM = "Result", "Damage in this battle"
FATES: dict[str, Literal["survived", "destroyed", "captured"]] = {
    "Your ships that came through": "survived",
    "Destroyed": "destroyed",
    "Captured": "captured",
}
MOST_REPORTS = 48
TITLE = "Fought on a table"


@dataclass(frozen=True)
class Afloat:
    id: int
    design: Design
    wear: Wear


@dataclass(frozen=True)
class Meeting:
    """Whom the caller fought. `code` names it in a control."""

    own: str
    other: str
    code: int
    contact: Contact | None = None


async def _contacts(act: Act) -> list[Contact]:
    assert act.star_map
    await act.star_map.load()
    galaxy: Galaxy = act.star_map.state
    return galaxy.unsettled if act.star_map.game.stage == "playing" else []


async def _meeting(
    act: Act, opponent: int | None, system: str | None = None, code: int | None = None
) -> Meeting:
    if not (own := act.party_of(act.call.user)):
        raise Refusal(
            f"You are not in {escape(act.campaign.name)}. One who fought the battle must report it."
        )
    if act.star_map is None:
        asking = [int(report.by) for report in act.campaign.reports.values() if report.against == own]
        opponent = opponent or code or (asking[0] if len(asking) == 1 else None)
        if opponent in (None, act.call.user):
            raise Refusal("Name your `opponent`: the member whom you fought.")
        return Meeting(own, other := act.party(opponent), int(other))
    mine = [
        contact for contact in await _contacts(act) if own in contact.sides and code in (None, contact.id)
    ]
    galaxy: Galaxy = act.star_map.state
    mine = [c for c in mine if opponent is None or c.other(own) == act.party(opponent)]
    mine = [c for c in mine if system is None or c.at == galaxy.system_named(system)]
    if (here := await games.latest_battle(act.referee.db, act.call.channel)) and here[0].front:
        mine = [contact for contact in mine if fronts.key_of(contact) == here[0].front.key] or mine
    if not mine:
        raise Refusal(
            "No such battle of yours is on. On a star map, fleets must meet first: see `/umpire battles`."
        )
    if len(mine) > 1:
        raise Ambiguous(f"Name the battle's `system`: {listing(galaxy.places(c.at for c in mine), 'or')}.")
    return Meeting(own, mine[0].other(own), mine[0].id, mine[0])


async def _ships(act: Act, party: str, contact: Contact | None) -> dict[str, Afloat]:
    """Those that could have fought, by name."""
    if act.star_map and contact:
        galaxy: Galaxy = act.star_map.state
        ships = (ship for ship in contact.ships if ship.side == party)
        return {ship.name: Afloat(ship.id, galaxy.hull(ship).design, ship.wear) for ship in ships}
    await campaigns.load_roster(act.referee.db, act.campaign, int(party))
    free = [ship for ship in lookup.roster_of(act.campaign, int(party)) if ship.battle is None]
    wear = THEATRES[act.campaign.game].wear
    return await act.referee.run_in_thread(
        lambda: {s.name: Afloat(s.id, s.design, wear(s.design)) for s in free}
    )


def _standing(act: Act, meeting: Meeting) -> tuple[int, Report] | None:
    """Two parties have one report at a time. Either can change it, and the other must then agree."""
    key = fronts.key_of(meeting.contact) if meeting.contact else ""
    parties = {meeting.own, meeting.other}
    found = (pair for pair in act.campaign.reports.items() if {pair[1].by, pair[1].against} == parties)
    return next((pair for pair in found if pair[1].contact == key), None)


async def report(
    referee: Referee,
    call: Call,
    opponent: int | None,
    outcome: Outcome | None,
    ships: str | None,
    theirs: str | None,
    title: str | None,
    system: str | None,
    which: str | None,
) -> Message:
    async with acting(referee, call, await lookup.at_hand(referee, call, which)) as act:
        meeting = await _meeting(act, opponent, system)
        if not (ships or theirs or (outcome and _standing(act, meeting))):
            return Message(
                text=f"**Report a battle against {act.shown(meeting.other)}.** Fill in the form, or give "
                f"`result` and `ships:{damage.EXAMPLE}`.",
                rows=[[button("Fill in", Route.REPORT_FORM, act.campaign.id, meeting.code, style="primary")]],
            )
        own = await _ships(act, meeting.own, meeting.contact)
        lists = {meeting.own: damage.read(ships, own)} if ships else {}
        if theirs:
            seen = await _ships(act, meeting.other, meeting.contact) if meeting.contact else ()
            lists[meeting.other] = damage.read(theirs, seen)
        return await _file(act, meeting, outcome, lists, title and checked_name(title))


async def form(referee: Referee, call: Call, campaign: int, code: int) -> Form:
    async with acting(referee, call, await lookup.named(referee, call, campaign)) as act:
        meeting = await _meeting(act, None, code=code)
        names, standing = list(await _ships(act, meeting.own, meeting.contact)), _standing(act, meeting)
    said = {ship.name: ship for ship in standing[1].ships.get(meeting.own, [])} if standing else {}
    result = standing and {meeting.own: "won", meeting.other: "lost", "": "drawn"}[standing[1].winner]
    outcomes = [Option(label=label, value=key, chosen=key == result) for key, label in OUTCOMES.items()]
    questions = [Question(label=RESULT, options=outcomes, required=True)]
    shown = sorted(names, key=lambda name: name not in said)[:MOST_ENTRIES]
    for label, fate in FATES.items() if names else ():
        options = [Option(label=n, value=n, chosen=n in said and said[n].fate == fate) for n in shown]
        questions.append(Question(label=label, options=options, several=True))
    harm = "; ".join(f"{s.name}: {', '.join(damage.harms(s))}" for s in said.values() if damage.harms(s))
    questions.append(Question(label=HARM, note="Such as Ajax: 4 hull, drive; Pike: 2 hull", text=harm))
    return Form(title="Report a battle", id=control_id(Route.REPORTED, campaign, code), questions=questions)


async def filled(
    referee: Referee, call: Call, campaign: int, code: int, answers: Mapping[str, Sequence[str]]
) -> Message:
    async with acting(referee, call, await lookup.named(referee, call, campaign)) as act:
        meeting = await _meeting(act, None, code=code)
        typed = damage.read(" ".join(answers.get(HARM, ())), await _ships(act, meeting.own, meeting.contact))
        ships = {ship.name: ship for ship in typed}
        for label, fate in FATES.items():
            for name in answers.get(label, ()):
                ship = ships.setdefault(name, ReportedShip(name=name))
                ship.fate = ship.fate if fate == "survived" else fate
        outcome = next((key for key in OUTCOMES if key in answers.get(RESULT, ())), None)
        return await _file(act, meeting, outcome, {meeting.own: list(ships.values())}, None)


async def _file(
    act: Act,
    meeting: Meeting,
    outcome: Outcome | None,
    lists: dict[str, list[ReportedShip]],
    title: str | None,
) -> Message:
    campaign, contact = act.campaign, meeting.contact
    new = Report(title=TITLE, by=meeting.own, against=meeting.other)
    if act.star_map and contact:
        live = set(map(fronts.key_of, await _contacts(act)))
        campaign.reports = {n: each for n, each in campaign.reports.items() if each.contact in live}
        new.title, new.contact = battle_name(act.star_map.state, contact), fronts.key_of(contact)
    if standing := _standing(act, meeting):
        old = campaign.reports.pop(standing[0])
        new.title, new.winner, new.ships = old.title, old.winner, old.ships
    elif outcome is None:
        raise Refusal("Give the `result` too: whether you won, lost or drew.")
    elif len(campaign.reports) >= MOST_REPORTS:
        raise Refusal(f"{MOST_REPORTS} reports are waiting, the limit. The umpire can approve or void them.")
    if outcome:
        new.winner = {"won": meeting.own, "lost": meeting.other, "drawn": ""}[outcome]
    if any(len(ships) > limits.SHIPS_A_ROSTER for ships in lists.values()):
        raise Refusal(f"A report lists at most {limits.SHIPS_A_ROSTER} ships a side.")
    new.title, new.ships = title or new.title, new.ships | lists
    own = await _ships(act, meeting.own, contact)
    for ship in lists.get(meeting.own, []):
        ship.name = find(ship.name, {name: name for name in own}, "ship of yours that could have fought")
    for party in new.ships if contact else [meeting.own]:
        await _outcomes(act, new, party, contact)
    number = campaign.last_report = campaign.last_report + 1
    campaign.reports[number] = new
    result = f"{act.shown(new.winner)} won" if new.winner else "a draw"
    lines = [f"**Report {number}, {escape(new.title)}: {result}**, says {mention(act.call.user)}."]
    for party in (new.by, new.against):
        listed = "; ".join(map(damage.described, new.ships.get(party, []))) or "no ships listed"
        lines.append(f"- {act.shown(party)}: {listed}")
    if len("\n".join(lines)) > 1800:
        raise Refusal("That report is too long to show whole for agreement. Report it as two battles.")
    lines.append(f"It is booked when {act.shown(new.against)} or the umpire agrees.")
    buttons = [
        button("Agree", Route.REPORT_ANSWER, campaign.id, number, 1, style="go"),
        button("Add my ships", Route.REPORT_CHANGE, campaign.id, number),
        button("Refuse", Route.REPORT_ANSWER, campaign.id, number, 0, style="danger"),
    ]
    return await act.tell("\n".join(lines), buttons, act.people(new.against) or [campaign.umpire])


async def _outcomes(
    act: Act, said: Report, party: str, contact: Contact | None
) -> list[tuple[int, str | None, Design]]:
    """Each ship's id, who holds it now, and its design with its scars."""
    afloat = {fold(name): ship for name, ship in (await _ships(act, party, contact)).items()}
    holders = {
        "survived": party,
        "destroyed": None,
        "captured": said.against if party == said.by else said.by,
    }
    found = []
    for ship in said.ships.get(party, []):
        if (known := afloat.pop(fold(ship.name), None)) is None:
            raise Refusal(
                f"{act.shown(party)} has no ship called {quote(ship.name)} that could have fought, or it is listed "
                "twice. Put the report right with `/campaign report`."
            )
        design = await act.referee.run_in_thread(partial(damage.after, known.design, known.wear, ship))
        found.append((known.id, holders[ship.fate], design))
    return found


def _waiting(act: Act, number: int) -> Report:
    if number not in act.campaign.reports:
        raise Refusal(
            f"Report {number} has been settled, or changed since. `/umpire battles` lists those that wait."
        )
    return act.campaign.reports[number]


async def change(referee: Referee, call: Call, campaign: int, number: int) -> Form:
    async with acting(referee, call, await lookup.named(referee, call, campaign)) as act:
        said, own = _waiting(act, number), act.party_of(call.user)
        if own not in (said.by, said.against):
            raise Refusal(f"Only {act.shown(said.by)} and {act.shown(said.against)} can change that report.")
        contact = await _contact_of(act, said)
        code = contact.id if contact else int(said.by if own == said.against else said.against)
    return await form(referee, call, campaign, code)


async def _contact_of(act: Act, said: Report) -> Contact | None:
    if act.star_map is None:
        return None
    if found := [contact for contact in await _contacts(act) if fronts.key_of(contact) == said.contact]:
        return found[0]
    raise Refusal("That battle has been settled on the star map since it was reported.")


async def answer(referee: Referee, call: Call, campaign: int, number: str, agrees: str) -> Message:
    """Its writer can take it back. An umpire who wrote it approves it only by `/umpire approve`."""
    if not number.isdecimal():
        raise UnknownControl
    async with acting(referee, call, await lookup.named(referee, call, campaign)) as act:
        said, own = _waiting(act, int(number)), act.party_of(call.user)
        may = agrees != "1" if own == said.by else own == said.against or call.user == act.campaign.umpire
        if not may:
            raise Refusal(f"This report is waiting for {act.shown(said.against)} or the umpire, not for you.")
        return await settle(act, int(number), agrees=agrees == "1", by_umpire=own != said.against)


async def settle(act: Act, number: int, *, agrees: bool, by_umpire: bool = True) -> Message:
    said, who = _waiting(act, number), mention(act.call.user)
    del act.campaign.reports[number]
    name = f"report {number}, {escape(said.title)}"
    if not agrees:
        return await act.tell(f"**{who} refuses {name}.** Nothing is booked.")
    text = f"**{who} {'approves' if by_umpire else 'agrees to'} {name}.**"
    contact = await _contact_of(act, said)
    outcomes = {party: await _outcomes(act, said, party, contact) for party in (said.by, said.against)}
    if act.star_map and contact:
        wear = THEATRES[act.campaign.game].wear
        fates = await act.referee.run_in_thread(
            lambda: [
                Fate(ship=n, held_by=by, wear=wear(d)) for each in outcomes.values() for n, by, d in each
            ]
        )
        place = act.star_map.state.place(contact.at)
        await act.play(
            BookBattle(
                unit=place, contact=contact.id, fates=tuple(fates), finished=True, winner=said.winner or None
            )
        )
        return await act.tell(f"{text} It is booked on the star map.")
    return await act.tell(f"{text} {await _book(act, said, outcomes, by_umpire=by_umpire)}")


async def _book(
    act: Act, said: Report, outcomes: Mapping[str, list[tuple[int, str | None, Design]]], *, by_umpire: bool
) -> str:
    db, campaign = act.referee.db, act.campaign
    number = await campaigns.next_battle_number(db, campaign)
    sides = {int(party): party for party in outcomes}
    battle = Battle(id=-number, number=number, title=said.title, channel=act.call.channel, members=sides)
    campaign.battles[battle.id] = battle
    ships = await campaigns.load_ships(db, campaign, (each[0] for side in outcomes.values() for each in side))
    fates: list[accounts.Fate] = [
        (Veteran(ships[ship].name, party, holder, design), ships[ship])
        for party, side in outcomes.items()
        for ship, holder, design in side
    ]
    winners = [int(said.winner)] if said.winner else []
    booking = accounts.enter(campaign, battle, list(ships.values()), fates, sides, winners, arranged=True)
    claim = booking.claim
    assert claim
    if not by_umpire and await accounts.is_farmed(db, campaign, battle):
        return f"Booked as battle {number}: {accounts.waits(campaign, accounts.WALKOVER)}"
    await accounts.pay(db, campaign, booking)
    return within([f"Booked as battle {number}, which pays {accounts.earnings(claim)}."], 1500)
