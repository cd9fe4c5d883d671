"""A side's private panel: its fleets, each fleet and ship, its shipyards, what it has seen, and diplomacy."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import get_args

from bot.engine.orders.desk import Desk
from bot.engine.orders.forecast import Forecast
from bot.engine.orders.pages import Choice, Page, PageName, page_of
from bot.engine.panels import (
    MOST_FIELDS,
    READY,
    Blank,
    Button,
    Entry,
    Field,
    Item,
    Menu,
    OrderForm,
    Panel,
    Press,
    Row,
    TypeOrders,
    in_fives,
)
from bot.engine.text import clip, counted, listing, within
from bot.engine.theatre import Hull
from bot.games.starmap.model.state import BATTLES, MUSTER, ORDERS, Command, Galaxy
from bot.games.starmap.model.units import NO_WORK, Fleet, Ship, Stance
from bot.games.starmap.orders.side import COMMANDS
from bot.games.starmap.play import sequence
from bot.games.starmap.rules import charts, forces, sight, yards
from bot.games.starmap.views import status
from bot.games.starmap.views.scene import scene

FLEET_PAGE, SHIP_PAGE, YARDS, SEEN, DIPLOMACY = "f", "s", "y", "seen", "d"
MOVE = "Move fleets"
BACK = Button("Back", Press())
ROOM = 1000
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
        return _ship(Page(desk, unit, SHIP_PAGE))
    if name.kind == FLEET_PAGE and unit and unit.name:
        fleet = (
            unit if isinstance(unit, Fleet) else galaxy.get(Fleet, unit.fleet)
        )  # a ship leads to its fleet
        return _fleet(Page(desk, fleet, FLEET_PAGE)) if fleet else _home(desk)
    return _home(desk)


def _link(label: str, page: str) -> Button:
    return Button(label, Press(page=page))


def _offered(desk: Desk[Galaxy], choices: Iterable[Choice], page: str) -> list[Entry]:
    legal = (choice for choice in choices if desk.accepts(choice.order))
    return [Entry(label, Press(order, page), note, chosen) for label, order, note, chosen in legal]


def _ahead(desk: Desk[Galaxy]) -> Forecast[Galaxy]:
    return sequence.forecast(desk.battle, desk.seat)


def _home(desk: Desk[Galaxy]) -> Panel:
    galaxy, seat = desk.battle, desk.seat
    fleets, ships = galaxy.fleets(seat), forces.members(galaxy)
    lines = [
        f"**{status.prompt(galaxy)}** for {seat}",
        status.purse(galaxy, seat),
        within(status.warnings(galaxy, seat, _ahead(desk)), 300),
        within((status.fleet_line(galaxy, fleet) for fleet in fleets), 700),
        status.builds_text(galaxy, seat) if galaxy.sides[seat].builds else "",
    ]
    entries = [
        Entry(
            f.name, Press(page=page_of(FLEET_PAGE, f)), clip(status.fleet_notes(galaxy, f, ships[f.id]), 100)
        )
        for f in fleets
    ]
    entries += [
        Entry(base.name, Press(page=page_of(SHIP_PAGE, base)), clip(status.ship_notes(galaxy, base), 100))
        for base in ships[None]
    ]
    mend = [Button("Repair all", Press("all repair"))] if desk.accepts("all repair") else []
    example = f"{fleets[0].name} to {galaxy.place(galaxy.systems[fleets[0].at].lanes[0])}" if fleets else ""
    rows: list[Row] = [
        in_fives(MOVE, [partial(_order_field, Page(desk, fleet, "")) for fleet in fleets], "Fleet orders"),
        Menu("One fleet: its stance and its ships", entries),
        [_link("Shipyards", YARDS), _link("Sightings", SEEN), _link("Diplomacy", DIPLOMACY), *mend],
        [READY, Button("Suggest orders", Press("suggest", advice=True)), TypeOrders(example=example)],
    ]
    return Panel("\n".join(filter(None, lines)), rows, scene(galaxy, seat))


def _system_note(galaxy: Galaxy, seat: str, at: int) -> str:
    system, seen = galaxy.systems[at], galaxy.sides[seat].sightings.get(at)
    notes = [
        ("yours" if system.owner == seat else system.owner or "nobody's") + (", base" if system.base else ""),
        f"pays {system.income * galaxy.options.income_a_system}",
        "" if system.terrain == "open" else system.terrain,
    ]
    if seen:
        there = "; ".join(f"{force.side} {status.sizes_text(force)}" for force in seen.forces)
        notes.append(f"{there or 'no other fleet'} ({status.when_seen(seen)})")
    return clip(" · ".join(filter(None, notes if seen else [*notes, "never seen"])), 100)


def _journeys(galaxy: Galaxy, fleet: Fleet) -> Iterator[Choice]:
    yield Choice(f"Hold {galaxy.place(fleet.at)}", "hold", chosen=fleet.mission == "hold")
    for at, lanes in list(charts.distances(galaxy, fleet.at).items())[1:]:
        label = f"To {galaxy.place(at)}" + (f", in {lanes} turns" if lanes > 1 else "")
        chosen = fleet.mission == "move" and fleet.target == at
        yield Choice(label, f"to #{at}", _system_note(galaxy, fleet.side, at), chosen)


def _errands(galaxy: Galaxy, fleet: Fleet) -> Iterator[Choice]:
    near = [at for at, lanes in charts.distances(galaxy, fleet.at).items() if lanes <= sight.SCOUTING_RANGE]
    for mission in ("raid", "scout"):
        for at in near:
            chosen = (fleet.mission, fleet.target) == (mission, at)
            note = _system_note(galaxy, fleet.side, at)
            yield Choice(f"{mission.title()} {galaxy.place(at)}", f"{mission} #{at}", note, chosen)


def _order_field(page: Page[Galaxy, Fleet]) -> Field:
    """What is near comes first, as a form cannot show the whole of a large map."""
    galaxy, fleet = page.battle, page.unit
    journeys, near = list(_journeys(galaxy, fleet)), 1 + len(galaxy.systems[fleet.at].lanes)
    choices = [
        *journeys[:near],
        *(c for c in _errands(galaxy, fleet) if c.chosen or c.order.startswith("raid")),
    ]
    choices += sorted(journeys[near:], key=lambda choice: not choice.chosen)
    note = f"At {galaxy.place(fleet.at)}, {counted(len(galaxy.ships_in(fleet)), 'ship')}, {fleet.stance}"
    return page.field(fleet.name, choices, note)


def _split_fields(page: Page[Galaxy, Fleet]) -> list[Field | Blank]:
    galaxy, fleet = page.battle, page.unit
    ships = [
        Entry(s.name, Press(f"#{s.id}"), clip(status.ship_notes(galaxy, s), 100))
        for s in galaxy.ships_in(fleet)
    ]
    ways = [Entry(way.label, Press(way.order), way.note) for way in list(_journeys(galaxy, fleet))[1:]]
    return [Field("These ships", ships, several=True, subjects=True), Field("Go as a new fleet", ways)]


def _naming(units: Sequence[Ship | Fleet]) -> OrderForm:
    """The quotation mark keeps a name such as Road to Ruin from being read as an order."""
    blanks = [
        Blank(f"{n}. {u.name}", f'#{u.id} rename "', u.name) for n, u in enumerate(units[:MOST_FIELDS], 1)
    ]
    return OrderForm("Rename", lambda: blanks, style="plain")


def _fleet(page: Page[Galaxy, Fleet]) -> Panel:
    galaxy, fleet = page.battle, page.unit
    fleets, ships = galaxy.fleets(fleet.side), galaxy.ships_in(fleet)
    others = page.entries(_errands(galaxy, fleet))
    for other in (other for other in fleets if other.at == fleet.at and other.id != fleet.id):
        others += page.entries(
            [Choice(f"Merge into {other.name}", f"join #{other.id}")], page_of(FLEET_PAGE, other)
        )
    members = [
        Entry(ship.name, Press(page=page_of(SHIP_PAGE, ship)), clip(status.ship_notes(galaxy, ship), 100))
        for ship in ships
    ]
    stances = [
        page.button(stance.capitalize(), stance, "primary" if stance == fleet.stance else "plain")
        for stance in get_args(Stance)
    ]
    mend = [page.button("Repair", "repair")] if page.desk.accepts("repair", fleet) else []
    split = [OrderForm("Split", partial(_split_fields, page), style="plain")] if len(ships) > 1 else []
    following = fleets[([each.id for each in fleets].index(fleet.id) + 1) % len(fleets)]
    onward = [_link("Next fleet", page_of(FLEET_PAGE, following))] if len(fleets) > 1 else []
    rows: list[Row] = [
        page.menu("Move", _journeys(galaxy, fleet)),
        Menu("Scout, raid or merge", others),
        Menu("A ship: split it off, repair or refit it", members),
        [*stances, *split, *mend],
        [
            BACK,
            *onward,
            _naming([fleet, *ships]),
            READY,
            TypeOrders(example=f"{fleet.name} hold", page=page.name),
        ],
    ]
    lines = [status.fleet_line(galaxy, fleet), *(f"- {status.ship_line(galaxy, ship)}" for ship in ships)]
    return Panel(within(lines, ROOM), rows, scene(galaxy, fleet.side))


def _work(galaxy: Galaxy, ship: Ship) -> Iterator[Choice]:
    lost, work = ship.wear.hull, ship.work
    stores = yards.rearm_cost(galaxy, ship) if ship.wear.stores else 0
    yield Choice("Repair in full", "repair", f"{yards.repair_cost(galaxy, ship, lost) + stores} points")
    for boxes in sorted({lost * quarters // 4 for quarters in (1, 2, 3)} - {0}, reverse=True):
        cost = yards.repair_cost(galaxy, ship, boxes)
        yield Choice(
            f"Repair {boxes} of {lost} boxes", f"repair {boxes}", f"{cost} points", work.repair == boxes
        )
    yield Choice("Rearm", "rearm", f"{stores} points")
    for number, (key, hull) in enumerate(yards.for_sale(galaxy, ship.side).items()):
        if hull.size == galaxy.hull(ship).size:
            cost = yards.refit_cost(galaxy, ship, key)
            yield Choice(
                f"Refit to {hull.design.name}", f"refit #{number}", f"{cost} points", work.refit == key
            )
    if work != NO_WORK:
        yield Choice("No work", "no work")


def _ship(page: Page[Galaxy, Ship]) -> Panel:
    galaxy, ship, desk = page.battle, page.unit, page.desk
    lines = [
        status.ship_line(galaxy, ship),
        galaxy.hull(ship).design.summary,
        status.purse(galaxy, ship.side),
    ]
    rows: list[Row] = [page.menu("Work at a base", _work(galaxy, ship))]
    buttons: list[Item] = [BACK]
    if fleet := galaxy.get(Fleet, ship.fleet):
        lines.append(status.fleet_line(galaxy, fleet))
        old, new = page_of(FLEET_PAGE, fleet), page_of(FLEET_PAGE, ship)
        lanes = galaxy.systems[ship.at].lanes
        alone = [
            Choice(f"Alone to {galaxy.place(at)}", f"to #{at}", _system_note(galaxy, ship.side, at))
            for at in lanes
        ]
        joins = [
            Choice(f"Join {f.name}", f"join #{f.id}") for f in galaxy.fleets(ship.side) if f.id != fleet.id
        ]
        entries = [
            *page.entries([Choice("Form a new fleet", "detach")], new),
            *page.entries([*alone, *joins], old),
        ]
        rows.insert(0, Menu("Split it off", entries))
        line = ("Front line", "front") if ship.reserve else ("Keep in reserve", "reserve")
        buttons = [_link("Back", old), page.button(*line)]
        if not ship.work.sell and desk.accepts("sell confirm", ship):
            buttons.append(Button(f"Sell for {yards.sale_price(galaxy, ship)}", page.press("sell"), "danger"))
    return Panel(
        "\n".join(lines),
        [*rows, [*buttons, _naming([ship]), TypeOrders(example=f"{ship.name} repair", page=page.name)]],
    )


def _price(hull: Hull) -> str:
    return clip(f"{hull.design.name}: {hull.design.points} points", 100)


def _yards(desk: Desk[Galaxy], chosen: int | None) -> Panel:
    galaxy, seat = desk.battle, desk.seat
    bases, hulls, builds = galaxy.bases_of(seat), yards.for_sale(galaxy, seat), galaxy.sides[seat].builds
    site = chosen if chosen in bases else next(iter(bases), None)
    page = str(PageName(YARDS, site))
    more, fewer, works = [], [], []
    for number, (key, hull) in sorted(
        enumerate(hulls.items()), key=lambda item: (item[1][1].role == "decoy", item[1][1].design.points)
    ):
        note = clip(f"{hull.size.title()}. {hull.design.summary.replace(chr(92), '')}", 100)
        for at in galaxy.held_by(seat):
            count, where = sum(build[:2] == (key, at) for build in builds), f"#{number} at #{at}"
            if count:
                fewer.append(
                    Choice(
                        f"{hull.design.name} at {galaxy.place(at)}",
                        f"build {count - 1} {where}",
                        f"{count} ordered",
                    )
                )
            if hull.role == "base":
                works.append(
                    Choice(f"At {galaxy.place(at)}, {_price(hull)}", f"build {count + 1} {where}", note)
                )
            elif at == site:
                more.append(Choice(_price(hull), f"build {count + 1} {where}", note))
    sites = [
        Entry(f"Build at {galaxy.place(at)}", Press(page=str(PageName(YARDS, at))))
        for at in bases
        if at != site
    ]
    lines = [
        f"**Shipyards{'' if site is None else f' at {galaxy.place(site)}'}**",
        status.purse(galaxy, seat),
    ]
    lines.append(status.builds_text(galaxy, seat))
    buttons: list[Item] = [BACK, READY]
    if galaxy.step == MUSTER:
        lines[-1] = (
            lines[-1] if builds else f"If you buy nothing: {status.outlook(galaxy, seat, _ahead(desk))}"
        )
        lines.append(
            f"-# At most {galaxy.options.share(galaxy.options.battle_size)} points a side fight in one battle, "
            "and each system needs a ship to take it."
        )
        buttons = [
            READY,
            Button("Suggest a fleet", Press("suggest", advice=True)),
            _link("Diplomacy", DIPLOMACY),
        ]
    else:
        cheapest = min(hull.design.points for hull in hulls.values() if hull.role == "warship")
        lines.append(f"-# Ships are launched at the end of the turn. The cheapest warship costs {cheapest}.")
    rows: list[Row] = [
        Menu("Build a ship", _offered(desk, more, page)),
        Menu("Cancel one", _offered(desk, fewer, page)),
        Menu("A new base, or another yard", [*sites, *_offered(desk, works, page)]),
        [
            *buttons,
            TypeOrders(example=f"build {next(iter(hulls.values())).design.name} named Valiant", page=page),
        ],
    ]
    return Panel("\n".join(lines), rows, scene(galaxy, seat) if galaxy.step == MUSTER else None)


def _seen(desk: Desk[Galaxy]) -> Panel:
    galaxy, seat = desk.battle, desk.seat
    lines = [
        "**Sightings**",
        within((f"- {line}" for line in status.sightings(galaxy, seat)), 1400)
        or "You have seen no other fleet.",
        "-# A count may include decoys. On the map, `1L 2S T3` is one large and two small ships, seen in turn 3.",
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
    now = (
        f"Fight at {listing(galaxy.places(c.at for c in own))}, each in its own thread."
        if own
        else "You are in none of them."
    )
    lines = [*status.battle_lines(galaxy), f"{now} The next turn begins when the last battle ends."]
    rows: list[Row] = [
        Menu("Settle a battle without fighting it out", _offered(desk, choices, "")),
        [_link("Sightings", SEEN), _link("Diplomacy", DIPLOMACY)],
    ]
    return Panel(within(lines, 1400), rows, scene(galaxy, side.name))
