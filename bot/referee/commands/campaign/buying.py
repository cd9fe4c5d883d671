"""Buying ships in a campaign: the price list, a design's sheet, the purchase, and the umpire's approval."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.designs import Design
from bot.engine.refusals import Refusal
from bot.engine.text import UniqueNames, checked_name, clip, counted, escape, fold, listing
from bot.games.registry import RULESETS
from bot.games.starmap.model.actions import OrderShip
from bot.games.starmap.rules import yards
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.campaigns import encounters, lookup
from bot.referee.commands.battle import play
from bot.referee.commands.campaign import rosters, rulings
from bot.referee.commands.campaign.acts import acting, check_is_here, map_of
from bot.referee.commands.fleet import design_sheets, designs, saved_fleets
from bot.referee.messages.message import (
    Control,
    Message,
    Option,
    Picker,
    RefusalWithButton,
    Route,
    button,
    control_id,
    mention,
    token,
)
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store.campaigns import Campaign, RosterShip, Submission

PAGE = 15
WAITING_A_MEMBER, MOST_SUBMITTED = 5, 200
OLD = "That button is old. `/campaign buy` shows what is for sale now."

Order = tuple[Design, str]  # a design, and the ship's name if it has one


def key_of(design: Design) -> str:
    return token(design.name, design.points, design.data)


def price(design: Design) -> str:
    year = design.data.get("year")
    return f"{design.points} points" + (f", from Y{year}" if year else "")


@dataclass(frozen=True)
class Shop:
    """As one member sees it."""

    campaign: Campaign
    designs: list[Design]
    points: int
    bought: int  # it grows with each purchase, so that a button buys once

    def design(self, key: str) -> Design:
        if found := [design for design in self.designs if key_of(design) == key]:
            return found[0]
        raise Refusal(OLD)


async def _shop(referee: Referee, call: Call, campaign: Campaign) -> Shop:
    stock: Sequence[Design] = list(RULESETS[campaign.game].stock.values())
    if loaded := await map_of(referee, campaign):
        lookup.check_running(campaign)
        seat = loaded.player(call)
        galaxy = await loaded.look(seat, lambda view: view.known)
        built = {hull.design.name for hull in galaxy.hulls.values() if hull.role != "freighter"}
        stock = [design for design in stock if design.name in built]
        points, bought = yards.spare(galaxy, seat), galaxy.turn * 100 + len(galaxy.sides[seat].builds)
    else:
        await lookup.load_roster(referee, campaign, call)
        points, bought = campaign.members[call.user].points, len(campaign.ships)
    own = [design for design in await designs.owned(referee, call.user) if design.game == campaign.game]
    for_sale = {fold(design.name): design for design in [*stock, *own]}.values()
    return Shop(campaign, sorted(for_sale, key=lambda design: design.points), points, bought)


async def prices(referee: Referee, call: Call, which: str | None) -> dict[str, str]:
    """For autocomplete: what each name costs."""
    game = (await lookup.at_hand(referee, call, which)).game
    own = [design for design in await designs.owned(referee, call.user) if design.game == game]
    found = {design.name: price(design) for design in [*RULESETS[game].stock.values(), *own]}
    return found | dict.fromkeys(await saved_fleets.names_for(referee, call, [game]), "your saved fleet")


def _price_list(shop: Shop, page: int) -> Message:
    pages = max(1, -(-len(shop.designs) // PAGE))
    page, campaign = page % pages, shop.campaign
    shown = shop.designs[page * PAGE : (page + 1) * PAGE]
    lines = [f"**{shop.points} points** to spend in {escape(campaign.name)}"]
    lines += [f"- {escape(design.name)}: {price(design)}" for design in shown]
    lines.append(
        "-# Choose one to see its sheet, or buy several at once: `/campaign buy design:2 x NAME, NAME`."
    )
    options = [
        Option(
            label=clip(f"{d.name}: {price(d)}", 100),
            value=key_of(d),
            note=clip(d.summary.replace("\\", ""), 100),
        )
        for d in shown
    ]
    rows: list[list[Control] | Picker] = [
        Picker(prompt="See a design", id=control_id(Route.SHOP_DESIGN, campaign.id), options=options)
    ]
    if pages > 1:
        rows.append([button(f"More ({page + 1} of {pages})", Route.SHOP, campaign.id, page + 1)])
    return Message(text="\n".join(lines), rows=rows, in_place=True)


async def browse(referee: Referee, call: Call, campaign: int, page: int) -> Message:
    return _price_list(await _shop(referee, call, await lookup.named(referee, call, campaign)), page)


def _needs_approval(campaign: Campaign, design: Design) -> bool:
    if not campaign.vets_designs or RULESETS[campaign.game].stock.get(design.name) == design:
        return False
    submission = campaign.designs.get(key_of(design))
    return not (submission and submission.approved)


def _ask(campaign: Campaign, design: Design) -> Control:
    return button("Show it to the umpire", Route.SUBMIT_DESIGN, campaign.id, key_of(design), style="primary")


async def show(referee: Referee, call: Call, campaign: int, key: str) -> Message:
    shop = await _shop(referee, call, await lookup.named(referee, call, campaign))
    design = shop.design(key)
    lines = [f"**{escape(design.name)}**: {price(design)}. You have {shop.points}.", design.summary]
    buttons = [
        button(
            f"Buy {count} for {count * design.points}",
            Route.BUY,
            campaign,
            count,
            shop.bought,
            key,
            style="go",
        )
        for count in (1, 2, 3)
        if count * design.points <= shop.points
    ]
    if _needs_approval(shop.campaign, design):
        buttons = [_ask(shop.campaign, design)]
    back = button("Back", Route.SHOP, campaign, shop.designs.index(design) // PAGE)
    return Message(
        text="\n".join([*lines, *designs.caveats(design)]),
        rows=[[*buttons, back]],
        picture=await design_sheets.sheet_of(referee, design),
        in_place=True,
    )


async def press(referee: Referee, call: Call, campaign_id: int, count: str, terms: str) -> Message:
    bought, _, key = terms.partition("|")
    shop = await _shop(referee, call, await lookup.named(referee, call, campaign_id))
    if bought != str(shop.bought) or count not in ("1", "2", "3"):
        raise Refusal(OLD)
    orders = [(shop.design(key), "")] * int(count)
    reply = await _buy(referee, call, shop.campaign, orders, shop.bought)
    return reply.model_copy(update={"in_place": True})


async def buy(
    referee: Referee, call: Call, typed: str | None, names: str | None, which: str | None
) -> Message:
    """`typed` is such as `2 x Harrier, Home Fleet`. Without it, the price list."""
    campaign = await lookup.at_hand(referee, call, which)
    if not typed:
        return _price_list(await _shop(referee, call, campaign), 0)
    if campaign.star_map is None:
        lookup.member(campaign, call)
    orders = await saved_fleets.ships_meant(referee, call, typed, campaign.game)
    if names:
        given = [name for name in names.split(",") if name.strip()] if len(orders) > 1 else [names]
        if len(given) > len(orders):
            raise Refusal(f"That is {len(given)} names for {counted(len(orders), 'ship')}. Give one each.")
        orders[: len(given)] = [
            (order[0], checked_name(name)) for order, name in zip(orders, given, strict=False)
        ]
    return await _buy(referee, call, campaign, orders)


def _check_approved(campaign: Campaign, orders: Sequence[Order]) -> None:
    if design := next((design for design, _ in orders if _needs_approval(campaign, design)), None):
        raise RefusalWithButton(
            f"{escape(design.name)} needs the umpire's approval in this campaign. Asking shows its sheet to "
            "everybody, but not whether you buy it.",
            _ask(campaign, design),
        )


async def _buy(
    referee: Referee, call: Call, found: Campaign, orders: Sequence[Order], bought: int | None = None
) -> Message:
    """All of them, or none."""
    _check_approved(found, orders)
    if loaded := await map_of(referee, found):
        check_is_here(loaded, call)
        await finding.battle(referee, call, "playing")

        def ordered() -> OrderShip:
            unique = {key_of(design): design for design, _ in orders}
            hulls = {key: encounters.hull_of(found.game, design) for key, design in unique.items()}
            (hull, name), *more = ((hulls[key_of(design)], name) for design, name in orders)
            return OrderShip(hull=hull, name=name or None, more=tuple(more))

        order = await referee.run_in_thread(ordered)
        async with finding.locked(referee, call, "playing", game=loaded.game.id) as transaction:
            return await play.verb(transaction, call, order)
    async with lookup.changing(referee, call, found.id) as campaign:
        roster, member = await lookup.load_roster(referee, campaign, call), campaign.members[call.user]
        if bought not in (None, len(campaign.ships)):
            raise Refusal(OLD)
        if len(roster) + len(orders) > limits.SHIPS_A_ROSTER:
            raise Refusal(f"A roster holds at most {limits.SHIPS_A_ROSTER} ships. `/campaign scrap` one.")
        cost = sum(design.points for design, _ in orders)
        names, called = UniqueNames(ship.name for ship in campaign.ships), []
        for design, name in orders:
            called.append(names.take(name or checked_name(design.name)))
            if name and called[-1] != name:
                raise Refusal(f"Your roster has had a ship called {escape(name)}. Choose another name.")
            story = [f"Bought for {design.points} points"]
            campaign.add_ship(RosterShip(name=called[-1], owner=call.user, design=design, history=story))
        rosters.spend(member, cost, escape(orders[0][0].name) if len(orders) == 1 else "That")
    return Message(
        text=f"**{listing(map(escape, called))}** bought for {cost} points. You have {member.points} left.",
        rows=[[button("Buy more", Route.SHOP, campaign.id, 0)]],
    )


async def submit(referee: Referee, call: Call, campaign_id: int, key: str) -> Message:
    found = await lookup.named(referee, call, campaign_id)
    design = (await _shop(referee, call, found)).design(key)
    sheet = await design_sheets.sheet_of(referee, design)
    async with acting(referee, call, found) as act:
        campaign = act.campaign
        if key in campaign.designs:
            raise Refusal(f"The umpire has been shown {escape(design.name)} already.")
        waiting = sum(each.by == call.user and not each.approved for each in campaign.designs.values())
        if waiting >= WAITING_A_MEMBER or len(campaign.designs) >= MOST_SUBMITTED:
            raise Refusal(
                f"A member has at most {WAITING_A_MEMBER} designs waiting, and a campaign {MOST_SUBMITTED} in all. "
                "The umpire must approve or void one first."
            )
        campaign.designs[key] = Submission(name=design.name, by=call.user)
        buttons = [
            button("Approve", Route.UMPIRE, campaign.id, rulings.PASS, key, style="go"),
            button("Refuse", Route.UMPIRE, campaign.id, rulings.FAIL, key, style="danger"),
        ]
        text = f"**{mention(call.user)} asks the umpire to approve {escape(design.name)}**: {price(design)}."
        said = Message(text=f"{text}\n{design.summary}", public=True, rows=[buttons], picture=sheet)
        return await act.show(said, [campaign.umpire] if 0 < campaign.umpire != call.user else [])
