"""A member's ships between battles: repairing, scrapping and fielding."""

from bot.engine.actions import AddShips
from bot.engine.refusals import Refusal
from bot.engine.text import escape, find, find_exactly, fold, listing
from bot.games.registry import RULESETS
from bot.referee.calls import Call
from bot.referee.campaigns import accounts, ledger, lookup
from bot.referee.campaigns.lookup import roster_of
from bot.referee.commands.fleet import saved_fleets
from bot.referee.flow.settling import conclude
from bot.referee.messages.message import Message, Route, confirmation, mention, token
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.playing import play
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns, history
from bot.store.campaigns import Battle, Campaign, Member, RosterShip

ALL = "all"


def _in_port(campaign: Campaign, call: Call, name: str, *, exactly: bool = False) -> RosterShip:
    """A ship is in one battle at a time, and nothing can be done to it meanwhile."""
    gone = (ship for ship in campaign.ships if ship.owner == call.user and ship.lost)
    if lost := next((ship for ship in gone if fold(ship.name) == fold(name)), None):
        raise Refusal(f"{escape(lost.name)} is no longer on your roster. `/campaign roster` shows what is.")
    roster = {ship.name: ship for ship in roster_of(campaign, call.user)}
    ship = (find_exactly if exactly else find)(name, roster, "ship on your roster")
    if ship.battle is not None:
        raise Refusal(f"{escape(ship.name)} is in the battle in <#{campaign.battles[ship.battle].channel}>.")
    return ship


def spend(member: Member, cost: int, what: str) -> None:
    if cost > member.points:
        raise Refusal(f"{what} costs {cost} points, and you have {member.points}. A battle pays more.")
    member.points -= cost


async def repair(referee: Referee, call: Call, name: str, which: str | None) -> Message:
    async with lookup.changing(referee, call, which) as campaign:
        await lookup.load_roster(referee, campaign, call)
        ship, member = _in_port(campaign, call, name), campaign.members[call.user]
        scars = ship.design.scars
        if scars is None:
            raise Refusal(f"{escape(ship.name)} needs no repair.")
        spend(member, scars.repair_cost, f"Repairing {escape(ship.name)}")
        ship.design = ship.design.model_copy(update={"scars": None})
        ship.history.append(f"Repaired for {scars.repair_cost} points")
    text = f"**{escape(ship.name)}** repaired for {scars.repair_cost} points. You have {member.points} left."
    return Message(text=text)


def _scrap_value(ship: RosterShip) -> int:
    """Half of what the ship is worth as it stands."""
    return max(0, ship.design.points - accounts.repair_cost(ship.design)) // 2


def _sale(ship: RosterShip) -> str:
    return token(ship.name, _scrap_value(ship))


async def scrap(referee: Referee, call: Call, name: str, which: str | None) -> Message:
    campaign = await lookup.named(referee, call, which)
    await lookup.load_roster(referee, campaign, call)
    ship = _in_port(campaign, call, name, exactly=True)
    warning = (
        f"**Scrap {escape(ship.name)}** ({escape(ship.design.name)}, {ship.design.points} points) for "
        f"{_scrap_value(ship)} points? The ship and its crew are lost, and that cannot be undone."
    )
    return confirmation(warning, Route.SCRAP, campaign.id, _sale(ship))


async def confirm_scrap(referee: Referee, call: Call, campaign_id: int, sale: str) -> Message:
    async with lookup.changing(referee, call, campaign_id) as campaign:
        member, roster = lookup.member(campaign, call), await lookup.load_roster(referee, campaign, call)
        ship = next((s for s in roster if _sale(s) == sale and not s.battle), None)
        if ship is None:
            raise Refusal(
                "That button is old: the ship has changed or gone since. `/campaign roster` shows it."
            )
        worth = _scrap_value(ship)
        member.points += worth
        ship.lost, ship.sold_for = True, worth
        ship.history.append(f"Scrapped for {worth} points")
    text = f"**{escape(ship.name)}** scrapped for {worth} points. You have {member.points}."
    return Message(text=text, in_place=True)


async def field(referee: Referee, call: Call, name: str, which: str | None) -> Message:
    """The first ship that is fielded makes this channel's game a battle of the campaign."""
    async with finding.locked(referee, call, "lobby") as transaction:
        game, seat = transaction.game, transaction.player(call)
        linking = game.campaign is None
        if linking:
            game.campaign = await _link(transaction, call, which)
        campaign = await lookup.of_battle(transaction)
        if linking:
            number = await campaigns.next_battle_number(referee.db, campaign)
            campaign.battles[game.id] = Battle(
                id=game.id, number=number, title=game.title, channel=game.channel
            )
        ships = await _to_field(referee, campaign, call, name)
        designs, names = tuple(ship.design for ship in ships), tuple(ship.name for ship in ships)
        await play(transaction, seat, AddShips(designs=designs, names=names, secretly=True))
        # A team-mate's ship may have had the name of one of them.
        for ship, called in zip(
            ships, (await ledger.ships_of(transaction, seat))[-len(ships) :], strict=True
        ):
            ship.battle, ship.fights_as = game.id, "" if called == ship.name else called
        if linking:
            text = f"**A battle of the campaign {escape(campaign.name)}**: {mention(call.user)} has fielded a ship."
            transaction.post(Message(text=f"{text} Damage, losses and prizes carry over.", public=True))
        spent = await referee.run_in_thread(
            lambda: RULESETS[game.ruleset].fleet_text(transaction.state, seat)
        )
        added = listing((escape(ship.name_in_battle) for ship in ships), most=6)
        return await conclude(transaction, call, Message(text=f"**Added {added}.** {spent}"))


async def _to_field(referee: Referee, campaign: Campaign, call: Call, typed: str) -> list[RosterShip]:
    """A ship, a list of them, a saved fleet's, or `all` that are in port."""
    roster = await lookup.load_roster(referee, campaign, call)
    if fold(typed) not in (fold(ship.name) for ship in roster):
        if fleet := await saved_fleets.named(referee, call.user, typed, [campaign.game]):
            return [_in_port(campaign, call, name, exactly=True) for name in fleet.ships]
        if fold(typed) == ALL:
            if in_port := [ship for ship in roster if ship.battle is None]:
                return in_port
            raise Refusal("You have no ship in port. `/campaign roster` shows where they are.")
    named = (_in_port(campaign, call, name) for name in saved_fleets.listed(typed, [s.name for s in roster]))
    return list({ship.id: ship for ship in named}.values())


async def names_to_field(referee: Referee, call: Call, which: str | None) -> list[str]:
    campaign = await lookup.named(referee, call, which)
    ships = [ship.name for ship in await lookup.load_roster(referee, campaign, call)]
    return [
        *ships,
        *([ALL] if len(ships) > 1 else []),
        *await saved_fleets.names_for(referee, call, [campaign.game]),
    ]


async def _link(transaction: Transaction, call: Call, which: str | None) -> int:
    campaign = await lookup.named(transaction.referee, call, which)
    if campaign.game != transaction.game.ruleset:
        raise Refusal(
            f"{escape(campaign.name)} is a campaign of {RULESETS[campaign.game].title}, not of this game."
        )
    if any(
        step.kind == NAMES[AddShips]
        for step in await history.steps(transaction.referee.db, transaction.game.id)
    ):
        raise Refusal("Ships from outside the campaign have been added to this game. Begin a new one.")
    return campaign.id
