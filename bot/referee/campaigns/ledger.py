"""Where a battle meets its campaign. Each function does nothing for a battle that is in none.

A rival member vouches for what a battle earned by playing it. Otherwise that waits for the umpire.
"""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.engine.actions import Ready
from bot.engine.designs import Veteran
from bot.engine.events import GAME_MASTER, Seat
from bot.engine.refusals import Refusal
from bot.engine.ruleset import Result
from bot.engine.text import escape, listing
from bot.referee.calls import Call
from bot.referee.campaigns import accounts, lookup
from bot.referee.messages.message import mention
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns, history
from bot.store.campaigns import Battle, Campaign, RosterShip


def fielded(campaign: Campaign, game: int) -> list[RosterShip]:
    return [ship for ship in campaign.ships if ship.battle == game]


def _owns(campaign: Campaign, game: int, user: int) -> bool:
    return any(ship.owner == user for ship in fielded(campaign, game))


async def has_fielded(transaction: Transaction, user: int) -> bool:
    game = transaction.game
    return bool(game.campaign) and _owns(await lookup.of_battle(transaction), game.id, user)


async def ships_of(transaction: Transaction, seat: Seat | None) -> Sequence[str]:
    """Their names in the battle, in the order in which they came."""
    return await transaction.look(seat, lambda view: transaction.rules.names(view, "own ship", ""))


async def recall_removed(transaction: Transaction, seat: Seat) -> None:
    if transaction.game.campaign:
        left = await ships_of(transaction, seat)
        for ship in fielded(await lookup.of_battle(transaction), transaction.game.id):
            if transaction.seat_of(ship.owner) == seat and ship.name_in_battle not in left:
                accounts.release(ship)


@asynccontextmanager
async def starting(transaction: Transaction) -> AsyncIterator[None]:
    """Fix the members' sides, and note each ship's id in the battle, and any new name that the start gives it."""
    game = transaction.game
    if not game.campaign:
        yield
        return
    before = {seat: await ships_of(transaction, seat) for seat in game.seated}
    yield
    campaign = await lookup.of_battle(transaction)
    members = {
        user: seat
        for user, seat in game.players.items()
        if user in campaign.present or _owns(campaign, game.id, user)
    }
    campaign.battles[game.id].members = members
    after = {seat: await ships_of(transaction, seat) for seat in game.seated}
    units = {(veteran.side, veteran.name): veteran.unit for veteran in await _veterans(transaction)}
    for ship in fielded(campaign, game.id):
        seat = members[ship.owner]
        name = after[seat][before[seat].index(ship.name_in_battle)]
        ship.fights_as = "" if name == ship.name else name
        ship.unit = units[seat, name]


def _rivals_play(transaction: Transaction, battle: Battle, out: Sequence[Seat]) -> bool:
    """Members of two sides are in their seats, so that neither can change the battle unasked."""
    seats = {seat for user, seat in transaction.game.players.items() if user in battle.members}
    return len(seats.difference(out)) > 1


async def _veterans(transaction: Transaction) -> Sequence[Veteran]:
    return await transaction.referee.run_in_thread(lambda: transaction.ruleset.veterans(transaction.state))


async def _harm_done(transaction: Transaction) -> dict[tuple[Seat, str], float]:
    """What each ship would cost to repair, if it can be."""
    return {
        (v.side, v.name): accounts.repair_cost(v.design) if v.held_by == v.side else math.inf
        for v in await _veterans(transaction)
    }


async def _stranded(transaction: Transaction) -> set[tuple[Seat, str]]:
    """The campaign ships that could not get home if their side left the battle now."""
    game, campaign = transaction.game, await lookup.of_battle(transaction)
    if await transaction.referee.run_in_thread(lambda: transaction.decision) is None:
        return set()
    members = campaign.battles[game.id].members
    ships = {(members[ship.owner], ship.name_in_battle) for ship in fielded(campaign, game.id)}
    return ships & {
        (seat, ship.name)
        for seat in {seat for seat, _ in ships}.difference(game.resigned)
        for ship in await transaction.look(seat, transaction.ruleset.cost_of_resigning)
    }


@asynccontextmanager
async def correcting(transaction: Transaction, user: int, *, undoing: bool = False) -> AsyncIterator[None]:
    """Round a correction or an undo.

    One that no rival member has a say in mends or rescues no campaign ship, and harms none whose owner is away.
    """
    game = transaction.game
    campaign = await lookup.of_battle(transaction) if game.campaign else None
    out = game.still_resigned(undoing=undoing)
    if (
        campaign is None
        or _rivals_play(transaction, battle := campaign.battles[game.id], out)
        or user == campaign.umpire
    ):
        yield
        return
    before, stranded = await _harm_done(transaction), await _stranded(transaction)
    yield
    after, rescued = await _harm_done(transaction), stranded - await _stranded(transaction)
    mended, harmed = [], []
    for ship in fielded(campaign, game.id):
        key = (battle.members[ship.owner], ship.name_in_battle)
        was, now = before.get(key, 0), after.get(key, 0)
        if now < was or (key in rescued and now < math.inf):
            mended.append(escape(ship.name_in_battle))
        elif now > was and ship.owner not in game.players:
            harmed.append(escape(ship.name_in_battle))
    if mended or harmed:
        would = (
            f"take back harm to {listing(mended)}, and no rival member is"
            if mended
            else f"harm {listing(harmed)}, whose owner is not"
        )
        raise Refusal(
            f"That would {would} here to agree. "
            f"Only the campaign's umpire, {mention(campaign.umpire)}, can do it."
        )
    battle.corrected_alone = True


def _is_impartial(transaction: Transaction, campaign: Campaign, call: Call) -> bool:
    has_played = transaction.game.side_known_to(call.user) is not None
    return not has_played and (call.moderator or call.user == campaign.umpire)


async def _is_called_off_by_rivals(transaction: Transaction, call: Call, *, agreed: bool) -> bool:
    """Members of two sides have agreed to it, or sit under the game master who ends it."""
    game = transaction.game
    battle = (await lookup.of_battle(transaction)).battles[game.id]
    quiet = [seat for seat in game.sides if agreed and game.has_gone_quiet(seat)]
    return (agreed or game.is_neutral(call.user)) and _rivals_play(
        transaction, battle, [*game.resigned, *quiet]
    )


async def check_is_no_escape(transaction: Transaction, call: Call, *, agreed: bool) -> None:
    """Ending a battle without a rival member must not save what resigning it would cost."""
    game = transaction.game
    if not game.campaign or game.stage != "playing":
        return
    campaign = await lookup.of_battle(transaction)
    if _is_impartial(transaction, campaign, call) or await _is_called_off_by_rivals(
        transaction, call, agreed=agreed
    ):
        return
    try:
        await transaction.load()
    except ValueError:
        return  # a game whose state will not load can still be ended
    present = {seat for seat in game.players.values() if not game.has_gone_quiet(seat)}
    if wrecks := sorted(escape(name) for seat, name in await _stranded(transaction) if seat in present):
        why = f"{listing(wrecks)} cannot get away"
    elif await _is_under_fire(transaction):
        why = "This turn is half fought"
    else:
        return
    raise Refusal(
        f"{why}, and no rival member has agreed to end the battle. Play on, or `/game resign`, which first says "
        "what it will cost. A moderator who has not played can end it."
    )


async def _is_under_fire(transaction: Transaction) -> bool:
    """The computer has given its orders, in a turn of which the members have already seen a part."""
    game = transaction.game
    steps = [s for s in await history.steps(transaction.referee.db, game.id) if not s.undone]
    reveals = [place for place, step in enumerate(steps) if step.revealing and step.kind == NAMES[Ready]]
    return (
        bool(reveals)
        and steps[reveals[-1]].turn == game.turn
        and any(s.kind == NAMES[Ready] and s.seat in game.computers for s in steps[reveals[-1] + 1 :])
    )


async def call_off(transaction: Transaction, call: Call | None = None, *, agreed: bool = False) -> str:
    """Ships go home as they came only if rival members fought, and they or somebody impartial ended it."""
    game = transaction.game
    if not game.campaign:
        return ""
    campaign = await lookup.of_battle(transaction)
    by_right = call and (
        _is_impartial(transaction, campaign, call)
        or await _is_called_off_by_rivals(transaction, call, agreed=agreed)
    )
    if game.stage == "playing" and not (by_right and _is_vouched_for(campaign.battles[game.id])):
        try:
            return await _book(transaction, None)
        except ValueError:
            pass  # a game whose state will not load can still be ended
    for ship in fielded(campaign, game.id):
        accounts.release(ship)
    del campaign.battles[game.id]
    return ""


def _is_vouched_for(battle: Battle) -> bool:
    return len(set(battle.members.values())) > 1 and not battle.corrected_alone


async def book(transaction: Transaction, result: Result) -> str:
    """In the transaction that ends the game, so exactly once. Returns a line for the channel."""
    return await _book(transaction, result) if transaction.game.campaign else ""


def _fates(battle: Battle, ships: Sequence[RosterShip], veterans: Sequence[Veteran]) -> list[accounts.Fate]:
    """By id. A battle that an earlier release started knows its ships only by name."""
    by_id = {ship.unit: ship for ship in ships}
    by_name = {(battle.members[s.owner], s.name_in_battle): s for s in ships if s.unit is None}
    return [(v, by_id.get(v.unit) or by_name.get((v.side, v.name))) for v in veterans]


async def _book(transaction: Transaction, result: Result | None) -> str:
    campaign, game, db = await lookup.of_battle(transaction), transaction.game, transaction.referee.db
    battle, ships = campaign.battles[game.id], fielded(campaign, game.id)
    fates, sides = _fates(battle, ships, await _veterans(transaction)), battle.members
    # Resigning or ending early earns neither points nor experience, or it would be a way to farm both.
    paid = [user for user, seat in sides.items() if result and seat not in game.resigned]
    winners = [user for user, seat in sides.items() if result and seat in result.winners]
    booking = accounts.enter(campaign, battle, ships, fates, paid, winners, arranged=bool(game.resigned))
    booking.walkover &= bool(result)
    said = f"\nBooked in the campaign {escape(campaign.name)}: "
    from_outside = any(
        not known and v.held_by != v.side and v.held_by in sides.values() for v, known in fates
    )
    if battle.corrected_alone:
        why = "it was corrected without a rival member's consent"
    elif not (result and _is_vouched_for(battle)):
        why = "no rival member fought it to the end"
    elif from_outside and await _was_arranged(transaction):
        why = "a prize was on no roster, and a scenario file or a game master had a hand in the battle"
    elif await accounts.is_farmed(db, campaign, battle):
        why = accounts.WALKOVER
    else:
        await accounts.pay(db, campaign, booking)
        return f"{said}see `/campaign standings`."
    if booking.claim and (booking.claim.income or booking.claim.prizes):
        return said + accounts.waits(campaign, why)
    booking.claim = None
    return f"{said}damage and losses."


async def _was_arranged(transaction: Transaction) -> bool:
    """Two members could then hand each other any ship at all, at no cost to either."""
    steps = await history.steps(transaction.referee.db, transaction.game.id)
    return transaction.game.from_file or any(step.seat == GAME_MASTER and not step.undone for step in steps)


async def check_unbookable(transaction: Transaction) -> None:
    """Only while nothing has been built on the result. What a member has done since is that member's secret."""
    if not transaction.game.campaign:
        return
    campaign = await lookup.of_battle(transaction)
    booking = campaign.battles[transaction.game.id].booking
    assert booking is not None
    if campaign.ended:
        raise Refusal("That result stands: its campaign has ended.")
    if booking.ruled_on:
        raise Refusal("That result stands: the umpire has ruled on it.")
    ships = await campaigns.load_ships(transaction.referee.db, campaign, (s.id for s in booking.ships_after))
    if any(ships.get(ship.id) != ship for ship in booking.ships_after) or any(
        campaign.members[user].points < points for user, points in booking.income.items()
    ):
        raise Refusal("That result stands: its ships or its points have been used since.")


async def unbook(transaction: Transaction) -> None:
    if not transaction.game.campaign:
        return
    campaign = await lookup.of_battle(transaction)
    battle = campaign.battles[transaction.game.id]
    booking = battle.booking
    assert booking is not None
    ships = await campaigns.load_ships(transaction.referee.db, campaign, (s.id for s in booking.ships_after))
    campaign.ships = [ship for ship in campaign.ships if ship.id not in ships] + booking.ships_before
    for user, points in booking.income.items():
        campaign.members[user].points -= points
    battle.booking = None
