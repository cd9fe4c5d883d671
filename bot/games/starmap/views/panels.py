"""A side's private panel: its first page, its shipyards, what it has seen, and diplomacy."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from bot.engine.orders.desk import Desk
from bot.engine.orders.pages import Choice, Page, PageName
from bot.engine.panels import (
    READY,
    Button,
    Entry,
    Item,
    Menu,
    Panel,
    Press,
    Row,
    TypeOrders,
    in_fives,
)
from bot.engine.text import clip, counted, listing, within
from bot.engine.theatre import Hull
from bot.games.starmap.model.state import BATTLES, MUSTER, ORDERS, Command, Galaxy
from bot.games.starmap.model.units import Fleet, Ship
from bot.games.starmap.orders.side import COMMANDS
from bot.games.starmap.play import sequence
from bot.games.starmap.rules import forces, yards
from bot.games.starmap.views import status
from bot.games.starmap.views.fleet_pages import (
    BACK,
    FLEET_PAGE,
    SHIP_PAGE,
    fleet_entry,
    fleet_page,
    link,
    order_field,
    ship_entry,
    ship_page,
)
from bot.games.starmap.views.scene import scene

YARDS, SEEN, DIPLOMACY = "y", "seen", "d"
MOVE = "Move fleets"
_COMMAND_LABELS: dict[Command, str] = {
    "fight": "I fight my battles",
    "computer": "The computer fights my battles",
    "roll": "Quick roll, if the enemy agrees",
}


def panel(desk: Desk[Galaxy], name: PageName) -> Panel:
    galaxy = desk.battle
    if desk.seat not in galaxy.playing or galaxy.step not in (MUSTER, ORDERS, BATTLES):
        return Panel(status.status(galaxy, None), picture=scene(galaxy, None))
    unit = galaxy.units.get(name.unit or 0) if galaxy.step == ORDERS else None
    if name.kind == SEEN:
        return _seen(desk)
    if name.kind == DIPLOMACY:
        return _diplomacy(desk)
    if galaxy.step == BATTLES:
        return _battles(desk)
    if name.kind == YARDS or galaxy.step == MUSTER:
        return _yards(desk, name.unit)
    if name.kind == SHIP_PAGE and isinstance(unit, Ship):
        return ship_page(Page(desk, unit, SHIP_PAGE))
    if name.kind == FLEET_PAGE and unit and unit.name:
        # A ship leads to its fleet.
        fleet = unit if isinstance(unit, Fleet) else galaxy.get(Fleet, unit.fleet)
        return fleet_page(Page(desk, fleet, FLEET_PAGE)) if fleet else _home(desk)
    return _home(desk)


def _offered(desk: Desk[Galaxy], choices: Iterable[Choice], page: str) -> list[Entry]:
    legal = (choice for choice in choices if desk.accepts(choice.order))
    return [Entry(label, Press(order, page), note, chosen) for label, order, note, chosen in legal]


def _home(desk: Desk[Galaxy]) -> Panel:
    galaxy, seat = desk.battle, desk.seat
    fleets, ships = galaxy.fleets(seat), forces.members(galaxy)
    lines = [
        f"**{status.prompt(galaxy)}** for {seat}",
        status.purse(galaxy, seat),
        within(status.warnings(galaxy, seat, sequence.forecast(galaxy, seat)), 300),
        within((status.fleet_line(galaxy, fleet) for fleet in fleets), 700),
        status.builds_text(galaxy, seat) if galaxy.sides[seat].builds else "",
    ]
    entries = [fleet_entry(galaxy, fleet, ships[fleet.id]) for fleet in fleets]
    entries += [ship_entry(galaxy, base) for base in ships[None]]
    mend = [Button("Repair all", Press("all repair"))] if desk.accepts("all repair") else []
    example = f"{fleets[0].name} to {galaxy.place(galaxy.systems[fleets[0].at].lanes[0])}" if fleets else ""
    rows: list[Row] = [
        in_fives(MOVE, [partial(order_field, Page(desk, fleet, "")) for fleet in fleets], "Fleet orders"),
        Menu("One fleet: its stance and its ships", entries),
        [link("Shipyards", YARDS), link("Sightings", SEEN), link("Diplomacy", DIPLOMACY), *mend],
        [READY, Button("Suggest orders", Press("suggest", advice=True)), TypeOrders(example=example)],
    ]
    return Panel("\n".join(filter(None, lines)), rows, scene(galaxy, seat))


def _price(hull: Hull) -> str:
    return clip(f"{hull.design.name}: {hull.design.points} points", 100)


def _yard_choices(
    galaxy: Galaxy, seat: str, site: int | None
) -> tuple[list[Choice], list[Choice], list[Choice]]:
    """One more ship at that site, one fewer of anything that is ordered, and a new base."""
    ordered, held = Counter(build[:2] for build in galaxy.sides[seat].builds), galaxy.held_by(seat)
    numbered = [(number, *each) for number, each in enumerate(yards.for_sale(galaxy, seat).items())]
    more, fewer, bases = [], [], []
    for number, key, hull in sorted(
        numbered, key=lambda each: (each[2].role == "decoy", each[2].design.points)
    ):
        note = clip(f"{hull.size.title()}. {hull.design.summary}".replace("\\", ""), 100)
        for at in held:
            count, where, place = ordered[key, at], f"#{number} at #{at}", galaxy.place(at)
            if count:
                label = f"{hull.design.name} at {place}"
                fewer.append(Choice(label, f"build {count - 1} {where}", f"{count} ordered"))
            if hull.role == "base":
                bases.append(Choice(f"At {place}, {_price(hull)}", f"build {count + 1} {where}", note))
            elif at == site:
                more.append(Choice(_price(hull), f"build {count + 1} {where}", note))
    return more, fewer, bases


def _yards(desk: Desk[Galaxy], chosen: int | None) -> Panel:
    galaxy, seat = desk.battle, desk.seat
    sites, hulls = galaxy.bases_of(seat), list(yards.for_sale(galaxy, seat).values())
    site = chosen if chosen in sites else yards.usual_site(galaxy, sites)
    page, building = str(PageName(YARDS, site)), status.builds_text(galaxy, seat)
    buttons: list[Item] = [BACK, READY]
    if galaxy.step == MUSTER:
        if not galaxy.sides[seat].builds:
            building = f"If you buy nothing: {status.outlook(galaxy, seat, sequence.forecast(galaxy, seat))}"
        most = galaxy.options.battle_points
        hint = f"At most {most} points a side fight in one battle, and each system needs a ship to take it."
        buttons = [
            READY,
            Button("Suggest a fleet", Press("suggest", advice=True)),
            link("Diplomacy", DIPLOMACY),
        ]
    else:
        cheapest = min(hull.design.points for hull in hulls if hull.role == "warship")
        hint = f"Ships are launched at the end of the turn. The cheapest warship costs {cheapest}."
    more, fewer, bases = (_offered(desk, choices, page) for choices in _yard_choices(galaxy, seat, site))
    others = [
        Entry(f"Build at {galaxy.place(at)}", Press(page=str(PageName(YARDS, at))))
        for at in sites
        if at != site
    ]
    rows: list[Row] = [
        Menu("Build a ship", more),
        Menu("Cancel one", fewer),
        Menu("A new base, or another yard", [*others, *bases]),
        [*buttons, TypeOrders(example=f"build {hulls[0].design.name} named Valiant", page=page)],
    ]
    heading = "**Shipyards**" if site is None else f"**Shipyards at {galaxy.place(site)}**"
    lines = [heading, status.purse(galaxy, seat), building, f"-# {hint}"]
    return Panel("\n".join(lines), rows, scene(galaxy, seat) if galaxy.step == MUSTER else None)


def _seen(desk: Desk[Galaxy]) -> Panel:
    galaxy, seat = desk.battle, desk.seat
    lines = [
        "**Sightings**",
        within((f"- {line}" for line in status.sightings(galaxy, seat)), 1400)
        or "You have seen no other fleet.",
        "-# A count may include decoys.",
    ]
    return Panel("\n".join(lines), [[BACK]], scene(galaxy, seat))


def _diplomacy(desk: Desk[Galaxy]) -> Panel:
    galaxy, side = desk.battle, desk.battle.sides[desk.seat]
    lines, treaties = ["**Diplomacy**"], []
    for other in (name for name in galaxy.playing if name != side.name):
        if other in side.allies:
            stays = other not in side.leaving
            state = "your ally" if stays else "your ally until the end of this turn"
            choice = (
                (f"Break with {other}", f"break {other}")
                if stays
                else (f"Stay with {other}", f"ally {other}")
            )
        elif other in side.offers:
            state, choice = "you offer an alliance", (f"Take back the offer to {other}", f"break {other}")
        elif other in side.suitors:
            state, choice = "offers you an alliance", (f"Accept {other}'s offer", f"ally {other}")
        else:
            state, choice = "at war", (f"Offer {other} an alliance", f"ally {other}")
        lines.append(f"- {other}, {counted(len(galaxy.held_by(other)), 'system')}: {state}")
        treaties.append(Choice(*choice))
    lines += [
        "-# Allies do not fight, share what they see, and repair at each other's bases.",
        COMMANDS[side.command],
    ]
    commands = [
        Choice(label, f"battles {key}", chosen=key == side.command) for key, label in _COMMAND_LABELS.items()
    ]
    rows: list[Row] = [
        Menu("Alliances", _offered(desk, treaties, DIPLOMACY)),
        Menu("Who fights your battles", _offered(desk, commands, DIPLOMACY)),
        [BACK],
    ]
    return Panel("\n".join(lines), rows)


def _battles(desk: Desk[Galaxy]) -> Panel:
    galaxy, side = desk.battle, desk.battle.sides[desk.seat]
    own = [contact for contact in galaxy.unsettled if side.name in contact.sides]
    choices = [
        Choice(f"Fight on at {galaxy.place(c.at)}", f"fight on #{c.at}")
        if c.id in side.rolls
        else Choice(f"Quick roll at {galaxy.place(c.at)}", f"quick roll #{c.at}", "If the enemy agrees")
        for c in own
    ]
    places = listing(galaxy.places(contact.at for contact in own))
    now = (
        f"You fight at {places}: see {'each' if len(own) > 1 else 'its'} thread."
        if own
        else "You have no battle."
    )
    lines = [*status.battle_lines(galaxy), f"{now} The next turn begins when the last battle ends."]
    rows: list[Row] = [
        Menu("Settle a battle without fighting it out", _offered(desk, choices, "")),
        [link("Sightings", SEEN), link("Diplomacy", DIPLOMACY)],
    ]
    return Panel(within(lines, 1400), rows, scene(galaxy, side.name))
