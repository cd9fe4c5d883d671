"""The pages of one fleet and of one ship, and a fleet's field in the form that moves them all."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import get_args

from bot.engine.orders.pages import Choice, Page, page_of
from bot.engine.panels import (
    MOST_ENTRIES,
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
)
from bot.engine.text import clip, counted, within
from bot.games.starmap.model.state import Galaxy
from bot.games.starmap.model.units import NO_WORK, Fleet, Ship, Stance
from bot.games.starmap.rules import charts, sight, yards
from bot.games.starmap.views import status
from bot.games.starmap.views.scene import scene

FLEET_PAGE, SHIP_PAGE = "f", "s"
BACK = Button("Back", Press())
ROOM = 1000


def link(label: str, page: str) -> Button:
    return Button(label, Press(page=page))


def fleet_entry(galaxy: Galaxy, fleet: Fleet, ships: Sequence[Ship]) -> Entry:
    notes = clip(status.fleet_notes(galaxy, fleet, ships), 100)
    return Entry(fleet.name, Press(page=page_of(FLEET_PAGE, fleet)), notes)


def ship_entry(galaxy: Galaxy, ship: Ship) -> Entry:
    return Entry(ship.name, Press(page=page_of(SHIP_PAGE, ship)), clip(status.ship_notes(galaxy, ship), 100))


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


def order_field(page: Page[Galaxy, Fleet]) -> Field:
    """What is near comes first, as a form cannot show the whole of a large map."""
    galaxy, fleet = page.battle, page.unit
    journeys, near = list(_journeys(galaxy, fleet)), 1 + len(galaxy.systems[fleet.at].lanes)
    choices = [
        *journeys[:near],
        *(c for c in _errands(galaxy, fleet) if c.chosen or c.order.startswith("raid")),
    ]
    choices += sorted(journeys[near:], key=lambda choice: not choice.chosen)[:MOST_ENTRIES]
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


def fleet_page(page: Page[Galaxy, Fleet]) -> Panel:
    galaxy, fleet = page.battle, page.unit
    fleets, ships = galaxy.fleets(fleet.side), galaxy.ships_in(fleet)
    others = page.entries(_errands(galaxy, fleet))
    for other in (other for other in fleets if other.at == fleet.at and other.id != fleet.id):
        others += page.entries(
            [Choice(f"Merge into {other.name}", f"join #{other.id}")], page_of(FLEET_PAGE, other)
        )
    stances = [
        page.button(stance.capitalize(), stance, "primary" if stance == fleet.stance else "plain")
        for stance in get_args(Stance)
    ]
    mend = [page.button("Repair", "repair")] if page.desk.accepts("repair", fleet) else []
    split = [OrderForm("Split", partial(_split_fields, page), style="plain")] if len(ships) > 1 else []
    following = fleets[([each.id for each in fleets].index(fleet.id) + 1) % len(fleets)]
    onward = [link("Next fleet", page_of(FLEET_PAGE, following))] if len(fleets) > 1 else []
    rows: list[Row] = [
        page.menu("Move", _journeys(galaxy, fleet)),
        Menu("Scout, raid or merge", others),
        Menu("A ship: split it off, repair or refit it", [ship_entry(galaxy, ship) for ship in ships]),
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


def ship_page(page: Page[Galaxy, Ship]) -> Panel:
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
        buttons = [link("Back", old), page.button(*line)]
        if not ship.work.sell and desk.accepts("sell confirm", ship):
            buttons.append(Button(f"Sell for {yards.sale_price(galaxy, ship)}", page.press("sell"), "danger"))
    return Panel(
        "\n".join(lines),
        [*rows, [*buttons, _naming([ship]), TypeOrders(example=f"{ship.name} repair", page=page.name)]],
    )
