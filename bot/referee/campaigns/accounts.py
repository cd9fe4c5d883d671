"""Entering a result in a campaign's rosters and treasuries, and taking it out again.

Damage and losses are always booked. What a battle earned is a claim, which is paid at once or waits for the umpire.
"""

from collections.abc import Collection, Sequence
from itertools import combinations

from bot.engine.designs import Design, Veteran
from bot.engine.text import escape, listing, unused_name
from bot.referee.messages.message import mention
from bot.store import campaigns
from bot.store.campaigns import BATTLE_LINE, Battle, Booking, Campaign, Claim, RosterShip
from bot.store.database import Database

GIVEN_UP = "Given up: the umpire voided the battle that won it"
WALKOVER = "it did little harm, and these members have had such a battle before"

Fate = tuple[Veteran, RosterShip | None]  # a ship of the battle, and its place on a roster if it has one


def release(ship: RosterShip) -> None:
    ship.battle, ship.fights_as, ship.unit = None, "", None


def repair_cost(design: Design) -> int:
    return design.scars.repair_cost if design.scars else 0


def enter(
    campaign: Campaign,
    battle: Battle,
    ships: list[RosterShip],
    fates: Sequence[Fate],
    paid: Collection[int],
    winners: Sequence[int],
    *,
    arranged: bool = False,
) -> Booking:
    """Book the damage and the losses. The rest is the booking's claim."""
    before = [ship.model_copy(deep=True) for ship in ships]
    where, harm = f"{BATTLE_LINE}{battle.number}, {battle.title}", 0
    claim = Claim(winners=list(winners), income={u: campaign.income * (1 + (u in winners)) for u in paid})
    for ship in ships:
        release(ship)
    for veteran, known in fates:
        # A side's first member takes its prizes.
        if captors := [u for u, seat in battle.members.items() if seat == veteran.held_by != veteran.side]:
            claim.prizes.append(_prize(veteran, known, captors[0], where))
        if known:
            cost = known.design.points if veteran.held_by is None else repair_cost(veteran.design)
            harm += max(0, cost - repair_cost(known.design))
            known.history.append(f"{where}: {_carry_over(known, veteran, named=battle.id > 0)}")
            claim.crews += [known.id] if known.owner in paid and not known.lost else []
    # A resignation or a report is easily arranged, so it must have cost all that it pays.
    walkover = harm < (sum(claim.income.values()) if arranged else campaign.income)
    battle.booking = Booking(
        winners=[], income={}, ships_before=before, ships_after=ships, claim=claim, walkover=walkover
    )
    return battle.booking


def _damage(veteran: Veteran) -> str:
    return f"with damage: {veteran.design.scars.summary}" if veteran.design.scars else "undamaged"


def _prize(veteran: Veteran, known: RosterShip | None, captor: int, where: str) -> RosterShip:
    """It has a new crew."""
    design = known.design if known else veteran.design
    return RosterShip(
        name=known.name if known else veteran.name,
        owner=captor,
        design=design.model_copy(update={"scars": veteran.design.scars, "battles": 0}),
        history=[*(known.history if known else []), f"{where}: taken as a prize, {_damage(veteran)}"],
    )


def _carry_over(ship: RosterShip, veteran: Veteran, *, named: bool) -> str:
    if veteran.held_by == veteran.side:
        ship.design = ship.design.model_copy(update={"scars": veteran.design.scars})
        return f"came through {_damage(veteran)}"
    ship.lost = True
    if veteran.held_by is None:
        return "destroyed"
    return f"captured by {veteran.held_by}" if named else "captured"


def _rivals(battle: Battle) -> set[frozenset[int]]:
    sides = battle.members
    return {frozenset((one, other)) for one, other in combinations(sides, 2) if sides[one] != sides[other]}


async def is_farmed(db: Database, campaign: Campaign, battle: Battle) -> bool:
    """Two members are paid unasked for one walkover between them, and no more."""
    if not (battle.booking and battle.booking.walkover):
        return False
    earlier, rivals = await campaigns.battle_list(db, campaign, walkovers=True), _rivals(battle)
    return any(other.id != battle.id and rivals & _rivals(other) for other in earlier)


def waits(campaign: Campaign, why: str) -> str:
    return (
        f"damage and losses. As {why}, income and prizes wait for the umpire, "
        f"{mention(campaign.umpire)}: `/umpire approve` or `/umpire void`."
    )


def earnings(claim: Claim) -> str:
    paid = [f"{points} points to {mention(user)}" for user, points in claim.income.items()]
    return listing(paid + [f"{escape(p.name)} to {mention(p.owner)}" for p in claim.prizes]) or "nothing"


def _train(ship: RosterShip, battles: int) -> None:
    ship.design = ship.design.model_copy(update={"battles": max(0, ship.design.battles + battles)})


async def pay(db: Database, campaign: Campaign, booking: Booking) -> None:
    claim = booking.claim
    assert claim
    booking.winners, booking.income, booking.claim, booking.paid = claim.winners, claim.income, None, claim
    claim.void = False
    for user, points in claim.income.items():
        campaign.members[user].points += points
    for ship in (await campaigns.load_ships(db, campaign, claim.crews)).values():
        _train(ship, 1)
    for prize in claim.prizes:
        await campaigns.load_roster(db, campaign, prize.owner)
        own = {ship.id: ship for ship in campaign.ships if ship.owner == prize.owner}
        if prize.id not in own:
            # The claim keeps the name that everybody knows: another would tell of the captor's roster.
            name = unused_name(prize.name, (ship.name for ship in own.values()))
            campaign.add_ship(taken := prize.model_copy(update={"name": name}, deep=True))
            prize.id = taken.id
            booking.ships_after = [*booking.ships_after, taken]
        elif own[prize.id].history[-1] == GIVEN_UP:
            own[prize.id].lost = own[prize.id].struck_off = False
            own[prize.id].history.pop()


def _what_it_paid(booking: Booking) -> Claim:
    """A result of an earlier release kept no claim, so it is read from its ships."""
    before = {ship.id: ship.design.battles for ship in booking.ships_before}
    return booking.paid or Claim(
        winners=booking.winners,
        income=booking.income,
        prizes=[ship for ship in booking.ships_after if ship.id not in before],
        crews=[s.id for s in booking.ships_after if s.design.battles > before.get(s.id, s.design.battles)],
    )


async def take_back(db: Database, campaign: Campaign, booking: Booking) -> Claim:
    """Points that have been spent become a debt, and a prize that has been sold its price. None of it is told."""
    claim = _what_it_paid(booking)
    booking.winners, booking.income, booking.claim, booking.paid = [], {}, claim, None
    for user, points in claim.income.items():
        campaign.members[user].points -= points
    for ship in (await campaigns.load_ships(db, campaign, claim.crews)).values():
        _train(ship, -1)
    for prize in (await campaigns.load_ships(db, campaign, (prize.id for prize in claim.prizes))).values():
        if not prize.lost or prize.sold_for:
            campaign.members[prize.owner].points -= prize.sold_for
            prize.lost, prize.struck_off, prize.sold_for = True, True, 0
            prize.history.append(GIVEN_UP)
    return claim


async def put_back(db: Database, campaign: Campaign, battle: Battle) -> None:
    """Its ships are as they went in, but for those that anything has happened to since."""
    booking = battle.booking
    assert booking
    booking.annulled = True
    after = {ship.id: ship.history for ship in booking.ships_after}
    ships = await campaigns.load_ships(db, campaign, after)
    for was in booking.ships_before:
        if (ship := ships.get(was.id)) and ship.history == after[was.id] and ship.battle is None:
            ship.lost, ship.design = was.lost, was.design
            ship.history.append(f"{BATTLE_LINE}{battle.number} is void: as it went in")
