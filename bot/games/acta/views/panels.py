"""A seat's panel. Its pages are `ship3`, `plot3`, `guns3w0` (a ship's weapon) and `standing3`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.engine.battles.state import LOBBY, OVER
from bot.engine.events import Seat
from bot.engine.orders.desk import Desk
from bot.engine.orders.pages import Choice, Page, PageName, page_of
from bot.engine.panels import (
    LONGEST_PRESS,
    MOST_ENTRIES,
    READY,
    Button,
    Entry,
    Field,
    Menu,
    OrderForm,
    Panel,
    Press,
    Row,
    TypeOrders,
    in_fives,
)
from bot.engine.text import counted, listing, within
from bot.games.acta.model.orders import Course, Leg
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders import firing
from bot.games.acta.orders.grammar import course_text
from bot.games.acta.orders.moving import area_text, within_a_move
from bot.games.acta.play import defaults, forecast, gunnery
from bot.games.acta.play.deployment import COMPASS
from bot.games.acta.play.forecast import Foreseen
from bot.games.acta.play.steps import STEPS
from bot.games.acta.rules import aiming, boarding, movement, specials
from bot.games.acta.rules.attacks import Aimed
from bot.games.acta.rules.specials import SPECIAL_ACTIONS
from bot.games.acta.views import outlook, reports, status
from bot.games.acta.views.scene import scene
from bot.games.acta.views.standing import BACK, ShipPage, standing_page

_LONGEST_LIST = 1000
_LONGEST_TEXT = 1200
_MOST_LEADERS = 3  # of each side, for all civilians to avoid or follow; each is tried on every one of them
_MOST_SPLIT_TARGETS = 6  # the nearest; each has an entry for every number of dice

FORMS = {"move": "Steer", "fire": "Aim"}
_FIRE_UNASKED = Button("Fire unasked", Press("all target any"))
_ASK_TO_FIRE = Button("Ask me to fire", Press("all target later"))
_WARNINGS = {
    "leaves": "Off the table",
    "lost": "It will be caught on the table",
    "hits itself": "Through asteroids",
    "hits friend": "May blow it up beside your ships",
}
_Parts = tuple[str, list[Row], list[Button]]  # of a ship's page: its text, its menus and its own buttons


def panel(desk: Desk[Battle], name: PageName) -> Panel:
    battle, seat = desk.battle, desk.seat
    if not seat or battle.step in (LOBBY, OVER):
        text = within(status.status(battle).splitlines(), _LONGEST_LIST)
        return Panel(text, picture=scene(battle, None, None))
    acting = battle.to_act(seat)
    ship = next((ship for ship in battle.on_table(seat) + acting if ship.id == name.unit), None)
    standing = name.kind == "standing" and ship is not None and ship.on_table
    own_page = ship is not None and ship.id in battle.acting and (len(acting) > 1 or name.kind != "ship")
    if not (standing or own_page):
        ship = acting[0] if len(acting) == 1 else None
    if not (ship or desk.is_shown):
        return Panel(*_first_page(desk, None, None))
    foreseen = forecast.forecast(battle, seat, ship)
    if ship and standing:
        text, rows = standing_page(Page(desk, ship, "standing"))
    elif ship and own_page:
        text, rows, buttons = _ship_page(desk, foreseen, ship, name)
        rows.append([*buttons, BACK, READY])
    else:
        text, rows = _first_page(desk, foreseen, ship)
    return Panel(text, rows, scene(battle, seat, foreseen if acting else None, ship))


def _ship_page(desk: Desk[Battle], foreseen: Foreseen, ship: Ship, name: PageName) -> _Parts:
    page = Page(desk, ship, "ship")
    if desk.battle.step == "deploy":
        return outlook.order_line(desk.battle, foreseen, ship), _deploy_menus(f"#{ship.id}", page.name), []
    if desk.battle.step == "move":
        return _move_page(page, foreseen, plotting=name.kind == "plot")
    return _fire_page(_with_fire_fixed(page), foreseen, name.weapon)


def _ship_menu(battle: Battle, ships: list[Ship]) -> Menu:
    def entry(ship: Ship) -> Entry:
        facts = [ship.design.name, f"shields {ship.shields}", *status.conditions(battle, ship)]
        return Entry(ship.name, Press(page=page_of("ship", ship)), ", ".join(facts))

    return Menu("Change a ship's orders…", [entry(ship) for ship in ships])


def _standing_menu(battle: Battle, seat: Seat) -> Menu:
    ships = battle.on_table(seat)
    entries = [Entry(f"Standing orders of {s.name}", Press(page=page_of("standing", s))) for s in ships]
    return Menu("Standing orders and targets…", entries)


def _lead(battle: Battle, seat: Seat) -> str:
    if battle.step == "deploy":
        lead = f"Deploy {area_text(battle, seat)}."
    elif battle.step == "move":
        last = battle.options.turns
        when = f"by the end of turn {last}" if battle.turn < last else "**this turn**"
        lead = f"The {battle.initiative} has the initiative."
        lead += (
            f" Be off the table {when}." if seat == battle.raider and battle.options.reinforcements else ""
        )
    else:
        lead = f"The {battle.initiative} fires first; then a ship each in turn."
    lead = f"**{battle.this_turn}.** {lead}" if battle.turn else lead
    lead += " One ship goes now: the one that you ordered last." if battle.one_ship else ""
    return lead if seat in battle.due else f"{lead} You are ready, and can still change your orders."


def _others_standing(battle: Battle, seat: Seat, listed: list[Ship]) -> Iterator[str]:
    """Civilians move unasked, so their orders are shown while other ships are given theirs."""
    for ship in battle.on_table(seat):
        if ship not in listed:
            yield from (f"-# #{ship.id} {ship.shown}. {line}" for line in outlook.standing(battle, ship))


def _first_page(desk: Desk[Battle], foreseen: Foreseen | None, only: Ship | None) -> tuple[str, list[Row]]:
    """A side with one ship to order starts on that ship's page. With no forecast, the ships are not listed."""
    battle, seat = desk.battle, desk.seat
    ships, standing = battle.to_act(seat), _standing_menu(battle, seat)
    if not ships:
        lines = [f"Nothing is needed from you until the {listing(battle.due)} is ready."]
        text = within(lines + status.status(battle).splitlines(), _LONGEST_LIST)
        return "\n".join([text, *_others_standing(battle, seat, ships)]), [standing]
    buttons: list[Button] = []
    forms: list[OrderForm] = []
    if only and foreseen:
        text, rows, buttons = _ship_page(desk, foreseen, only, PageName("ship"))
    else:
        lines = [
            f"{outlook.order_line(battle, foreseen, ship)}\n-# "
            + ". ".join([status.damage(battle, ship), *outlook.standing(battle, ship)])
            for ship in ships
            if foreseen
        ]
        text, forms = "\n".join(lines), _forms(desk, ships)[:2]
        if battle.step == "deploy":
            shortcuts = _deploy_menus("all", "")
        elif battle.step == "move":
            shortcuts = _move_shortcuts(desk)
        else:
            hold = Button("All hold fire", Press("all hold fire"))
            shortcuts = [[hold, Button("Reset all to suggested", Press("all auto"))]]
        rows = [_ship_menu(battle, ships), *shortcuts]
    if battle.step == "move" and not battle.options.strict_alternation:
        aimed = all(ship.orders.target is not None for ship in battle.on_table(seat))
        buttons.append(_ASK_TO_FIRE if aimed else _FIRE_UNASKED)
    typed = TypeOrders(example=f"#{ships[0].id} {STEPS[battle.step].examples[0]}")
    text = "\n".join([_lead(battle, seat), text, *_others_standing(battle, seat, ships)])
    return text, [*rows, standing, [READY, *forms, *buttons, typed]]


def _forms(desk: Desk[Battle], ships: list[Ship]) -> list[OrderForm]:
    """A field for each ship, the warships first."""
    battle = desk.battle

    def field(ship: Ship) -> Field:
        page = Page(desk, ship, "ship")
        if battle.step == "move":
            entries = list(_offered(page, islice(_aims(battle, ship), MOST_ENTRIES - 1)))
        else:
            targets = islice(_targets(_with_fire_fixed(page), "all"), MOST_ENTRIES - 2)
            entries = [*page.entries([Choice("Hold fire", "hold fire")]), *targets]
        usual = page.entries([Choice("Default move" if battle.step == "move" else "Suggested fire", "auto")])
        return Field(ship.name, [*usual, *entries], status.damage(battle, ship))

    asks = [partial(field, ship) for ship in sorted(ships, key=lambda ship: ship.civilian)]
    return in_fives(FORMS[battle.step], asks) if battle.step in FORMS else []


def _deploy_menus(subject: str, page: str) -> list[Row]:
    return [
        Menu(prompt, [Entry(way.capitalize(), Press(f"{subject} {verb} {way}", page)) for way in COMPASS])
        for prompt, verb in (("Start in the…", "from"), ("Face…", "facing"))
    ]


def _offered(
    page: ShipPage, choices: Iterable[Choice], to: str | None = None, *, afresh: bool = False
) -> Iterator[Entry]:
    """Those that can be ordered. One with a grave harm says so first, and choosing it confirms it.

    With `afresh`, one that clashes with the ship's other orders takes their place.
    """
    ship = page.unit
    for label, order, note, chosen in choices:
        for text in (order, f"auto {order}") if afresh else (order,):
            safe = page.desk.tried(text, ship)
            if trial := safe or page.desk.tried(f"{text} confirm", ship):
                harms = [] if safe else forecast.for_ship(trial.battle, trial.now(ship)).harms
                notes = [_WARNINGS[harm.kind] for harm in harms if harm.grave]
                notes += [] if text == order else ["Replaces its move"]
                press = page.press(text if safe else f"{text} confirm", to)
                yield Entry(label, press, "; ".join(filter(None, [*notes, note])), chosen)
                break


def _boardings(page: ShipPage, to: str | None = None, most: int | None = None) -> Iterator[Entry]:
    battle, ship, marines = page.battle, page.unit, boarding.most_marines(page.unit)
    stripped = [enemy for enemy in battle.enemies(ship) if marines and not enemy.shielding]
    for target in within_a_move(battle, ship, stripped)[:most]:
        note = f"{counted(marines, 'Marine')}, {outlook.boarding_odds(battle, target, marines)}"
        choice = Choice(f"{ship.name}: board {target.name}", f"board #{target.id}", note)
        yield from _offered(page, [choice], to, afresh=True)


def _move_shortcuts(desk: Desk[Battle]) -> list[Row]:
    battle, seat = desk.battle, desk.seat
    ships = battle.to_act(seat)
    pages = (Page(desk, ship, "ship") for ship in ships)
    most = max(1, MOST_ENTRIES // len(ships))  # a ship's own page has them all
    boardings = Menu("Board now…", [each for page in pages for each in _boardings(page, "", most)])
    civilians = [ship for ship in ships if ship.civilian]
    if len(civilians) < 2:
        return [boardings]
    warships = civilians[0].by_range(ship for ship in battle.on_table() if not ship.civilian)
    enemies, friends = [s for s in warships if s.side != seat], [s for s in warships if s.side == seat]
    orders = {f"Avoid {s.name}": f"avoid #{s.id}" for s in enemies[:_MOST_LEADERS]}
    orders |= {f"Stay with {s.name}": f"close #{s.id}" for s in friends[:_MOST_LEADERS]}
    orders |= {"Make for the middle": f"to {battle.centre.x:g},{battle.centre.y:g}", "Stop": "stop"}
    given = {label: f"civilians auto {order}" for label, order in orders.items()}
    entries = [Entry(label, Press(order)) for label, order in given.items() if desk.accepts(order)]
    return [boardings, Menu("All civilians…", [*entries, Entry("Default moves", Press("civilians auto"))])]


def _move_page(here: ShipPage, foreseen: Foreseen, *, plotting: bool) -> _Parts:
    desk, battle, ship = here.desk, here.battle, here.unit
    limits = defaults.limits_for(battle, ship, ship.orders.special)
    text = (
        f"{status.ship_line(battle, ship)}\nMoves up to {limits.speed}″, turning up to {limits.angle}° "
        f"after each {limits.run}″.\n**Order:** {outlook.will_do(battle, foreseen, ship)}"
    )
    text = "\n".join([text + outlook.then_fires(battle, ship), *outlook.standing(battle, ship)])
    if plotting:
        done = Button("Done", Press(page=here.name), "primary")
        return text, _plotting(Page(desk, ship, "plot"), limits), [done]
    rows: list[Row] = [
        Menu("Move…", list(_offered(here, _aims(battle, ship)))),
        Menu("Special action…", list(_actions(here))),
        _details(here),
    ]
    return text, rows, [here.link("Plot by hand", "plot"), here.button("Default", "auto")]


def _aims(battle: Battle, ship: Ship) -> Iterator[Choice]:
    special = ship.orders.special
    # These actions fix the move, so a new move replaces them.
    start = "auto " if special and (special.target or special.name == "warp") else ""
    yield Choice("Run for the edge", f"{start}run", "and leave the table if it gets there")
    enemies = ship.by_range(battle.enemies(ship))
    friends = ship.by_range([other for other in battle.on_table(ship.side) if other.id != ship.id])
    choices = [("Close on", "close", other) for other in enemies]
    choices += [("Avoid", "avoid", other) for other in enemies if not other.civilian]
    choices += [("Stay with", "close", other) for other in friends]
    for label, verb, other in choices:
        yield Choice(f"{label} {other.name}", f"{start}{verb} #{other.id}", status.target_note(ship, other))
    yield Choice("Stop", f"{start}stop")


def _actions(page: ShipPage) -> Iterator[Entry]:
    battle, ship = page.battle, page.unit
    if chosen := ship.orders.special:  # until then, boarding has a menu of its own
        yield from _boardings(page)
    for name, action in SPECIAL_ACTIONS.items():
        if name == "board" or specials.why_not(battle, ship, name):
            continue
        note = action.effect + (f"; check {action.check}" if action.check else "")
        note += "; Power Drain" if action.drains else ""
        choices = [Choice(action.title, name, note, chosen is not None and chosen.name == name)]
        if name == "tractor":
            near = within_a_move(battle, ship, battle.enemies(ship))[:5]
            choices = [
                Choice(f"{action.title} {target.name}", f"tractor #{target.id}", note) for target in near
            ]
        yield from _offered(page, choices, afresh=True)


def _details(page: ShipPage) -> Menu:
    """Whom to board, how many Marines go, or which Power Drain is taken."""
    battle, ship, special = page.battle, page.unit, page.unit.orders.special
    if special and special.name == "board":
        target = battle.ship(special.target)
        odds = {
            n: outlook.boarding_odds(battle, target, n) for n in range(boarding.most_marines(ship), 0, -1)
        }
        choices = [
            Choice(counted(n, "Marine"), f"board #{target.id} with {n}", odds[n], n == special.marines)
            for n in odds
        ]
        return Menu("How many Marines…", list(_offered(page, choices, afresh=True)))
    if not special:
        return Menu("Board now…", list(_boardings(page)))
    labels = {
        "slow": "Move at most 6″",
        "phasers only": "Fire phasers only",
        "one weapon": "Fire one weapon system",
    }
    drains = specials.drains_open(battle, ship, special.name)
    choices = [
        Choice(labels[each], f"{special.name} {each}", chosen=each == special.drain) for each in drains
    ]
    return Menu("Power Drain…", list(_offered(page, choices, afresh=True)))


def _plotting(page: ShipPage, limits: movement.Limits) -> list[Row]:
    """Each choice states the whole course so far, and one step more."""
    battle, ship, helm = page.battle, page.unit, page.unit.orders.helm
    so_far = helm.course if helm and helm.aim == "course" else ()

    def choice(label: str, course: Course) -> list[Entry]:
        leaves = movement.leaves(battle, movement.trace(ship.pose, course))
        text = course_text(course)
        order, note = (f"{text} leave", f"{text}, off the table") if leaves else (text, text)
        fits = len(f"#{ship.id} {order} confirm{page.name}") <= LONGEST_PRESS
        return list(_offered(page, [Choice(label, order, note)])) if fits else []

    def steps(legs: dict[str, Leg]) -> list[Entry]:
        return [e for label, leg in legs.items() for e in choice(label, movement.joined([*so_far, leg]))]

    left = int(limits.speed - movement.length(so_far))
    ahead = {f"{inches}″ ahead": Leg(inches) for inches in range(left, 0, -1)}
    astern = {f"{inches}″ astern": Leg(-inches) for inches in range(1, limits.reverse + 1) if not so_far}
    widest = max(limits.angle, limits.free_turn)
    angles = [angle for angle in (15, 30, 45, 60, 75, 90, 135, 180) if angle <= widest]
    turns = {f"Port {n}°": Leg(0, -n) for n in angles} | {f"Starboard {n}°": Leg(0, n) for n in angles}
    if so_far and so_far[0].ahead < 0:  # nothing follows a move astern
        ahead = turns = {}
    elif so_far and so_far[-1].turn:
        turns = {}
    undone = (*so_far[:-1], Leg(so_far[-1].ahead)) if so_far and so_far[-1].turn else so_far[:-1]
    undo = [*choice("Undo a step", movement.joined(undone)), *choice("Start again", ())] if so_far else []
    return [
        Menu("Then go…" if so_far else "First go…", steps(ahead | astern)),
        Menu("Then turn…" if so_far else "Or pivot on the spot…", steps(turns)),
        *([[Button(each.label, each.press) for each in undo]] if undo else []),
    ]


def _with_fire_fixed(page: ShipPage) -> ShipPage:
    """Trial orders keep the rest of a ship's fire, and would each work out the side's suggested fire again."""
    desk = Desk(page.desk.book, page.battle, page.desk.seat)
    ship = desk.edit(page.unit)
    ship.amend(shots=gunnery.shots_of(page.battle, page.unit))
    return replace(page, desk=desk, unit=ship)


def _targets(page: ShipPage, weapon: str) -> Iterator[Entry]:
    battle, ship, weapons = page.battle, page.unit, firing.weapons_named(page.unit, weapon)
    for target in ship.by_range(battle.enemies(ship)):
        if able := firing.able_to_fire(battle, ship, weapons, target):
            hits = sum(gunnery.mean_hits(battle, ship, s) for s in gunnery.all_at(battle, ship, able, target))
            note = f"About {hits:.1f} hits; {status.target_note(ship, target)}"
            yield from _offered(page, [Choice(target.name, f"fire {weapon} at #{target.id}", note)])


def _fire_page(here: ShipPage, foreseen: Foreseen, weapon: int | None) -> _Parts:
    desk, battle, ship, names = here.desk, here.battle, here.unit, here.unit.weapon_names()
    able = [index for index in range(len(names)) if any(aiming.targets(battle, ship, index))]
    shots = [shot for shot in foreseen.of(Aimed) if shot.ship.id == ship.id]
    lines = [status.ship_line(battle, ship)]
    for index, name in enumerate(names):
        aims = [f"{s.target.shown} ({reports.aim_text(s.aim)})" for s in shots if s.weapon == index]
        idle = aiming.why_silent(battle, ship, index) or ("held" if index in able else "no target")
        lines.append(f"- {name}: {', '.join(aims) or idle}")
    guns = [Entry(names[i], Press(page=page_of("guns", ship, i)), chosen=i == weapon) for i in able]
    everything = Menu("Fire everything that bears at…", list(_targets(here, "all")))
    rows: list[Row] = [everything, Menu("Or one weapon…", guns)]
    if weapon is not None and weapon in able:
        rows += _weapon_menus(Page(desk, ship, "guns", weapon), weapon)
    buttons = [here.button("Hold fire", "hold fire"), here.button("Reset to suggested", "auto")]
    if len(battle.to_act(ship.side)) > 1:
        buttons.append(here.button("Fire first", "first"))
    return within(lines, _LONGEST_TEXT), rows, buttons


def _weapon_menus(page: ShipPage, index: int) -> list[Row]:
    ship, word = page.unit, f"w{index + 1}"
    hold = Entry("Hold it, for defence", page.press(f"hold {word}"))
    splits = [
        Choice(f"{counted(n, 'die', 'dice')} at {target.name}", f"fire {n} {word} at #{target.id}")
        for target in ship.by_range(aiming.targets(page.battle, ship, index))[:_MOST_SPLIT_TARGETS]
        for n in range(1, aiming.dice_left(ship, index))
    ]
    whole = Menu(f"Fire {ship.weapon_names()[index]} at…", [*_targets(page, word), hold])
    return [whole, Menu("Or split its dice…", list(_offered(page, splits)))]
