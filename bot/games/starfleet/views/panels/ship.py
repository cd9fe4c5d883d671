"""One ship's pages: its overview, its plot, its fire and its other systems."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.engine.events import Fact
from bot.engine.numbers import show
from bot.engine.orders import truces
from bot.engine.orders.pages import page_of
from bot.engine.panels import Button, Entry, Item, Menu, OrderForm, Panel, Press, Row
from bot.engine.text import within
from bot.games.starfleet.model.facts import Moved, Spoilt
from bot.games.starfleet.model.hexes import FACINGS, IMPULSES, MOVES
from bot.games.starfleet.model.orders import Shot
from bot.games.starfleet.model.units import Seeker, Ship
from bot.games.starfleet.orders import set_up, wording
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.play import drafts
from bot.games.starfleet.play.forecast import forecast
from bot.games.starfleet.rules.combat import aiming, radar, tractors
from bot.games.starfleet.rules.energy import het_cost
from bot.games.starfleet.rules.ships import systems
from bot.games.starfleet.rules.weapons.drones import DRONES
from bot.games.starfleet.rules.weapons.phasers import LOW_POWER
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.equipment.display import DISPLAYS
from bot.games.starfleet.views.panels.energy import form_text, speed_menu
from bot.games.starfleet.views.panels.page import Page, page_text, ready_button
from bot.games.starfleet.views.scene import scene
from bot.games.starfleet.views.status import condition, seekers_text

COURSES = {"Attack": "attack", "Straight on": "straight", "Disengage": "disengage"}
RANGES = (0, 1, 2, 3, 4, 5, 8, 10, 12, 15, 22)


def heading(desk: Desk) -> list[str]:
    """Where play stands, and why it has stopped for this seat."""
    battle = desk.battle
    done = " You are ready, and can still change your orders." if desk.seat not in battle.due else ""
    if battle.step == "energy":
        return [
            f"**{battle.this_turn}: energy and plans.** The forms are filled in; change what you like.{done}",
            truces.note(battle, desk.seat),
        ]
    before = "movement" if battle.step == "move" else "fire"
    return [
        f"**{battle.this_turn}, impulse {battle.impulse}, before {before}.**{done}",
        *battle.sides[desk.seat].orders.why,
        truces.note(battle, desk.seat),
    ]


def courses(desk: Desk, ships: Iterable[Ship]) -> list[drafts.Course]:
    ahead = forecast(desk.battle, desk.seat, breaks=False)
    moves: defaultdict[int, list[Fact]] = defaultdict(list)
    for fact in ahead.facts:
        if isinstance(fact, Moved | Spoilt):
            moves[fact.ship.id].append(fact)
    return [drafts.Course.of(replace(ahead, facts=moves[ship.id]), ship) for ship in ships]


def overview(page: Page, form: OrderForm) -> Panel:
    battle, ship = page.battle, page.unit
    [course], draft = courses(page.desk, [ship]), drafts.powered(battle, ship)
    stores, alone = draft.stores, len(battle.active(ship.side)) == 1
    text = page_text(
        *(heading(page.desk) if alone else ()),
        f"`#{ship.id}` **{ship.shown}**: {condition(battle, ship)}",
        form_text(ship) if battle.step == "energy" else "",
        f"**Weapons:** {wording.weapons_text(draft)}. "
        f"Energy stored: {show(stores.capacitor)} for phasers, {show(stores.batteries)} in the batteries.",
        _course_line(page, course),
        _fire_line(page),
    )
    links = [page.link("Plot", "m"), page.link("Fire", "f"), page.link("More", "x")][ship.is_base :]
    rows: list[Row] = [speed_menu(page)] if battle.step == "energy" and not ship.is_base else []
    if battle.step == "energy":
        links = [page.link("Arm", "a"), page.link("Power", "e"), *links]
    has_truces = alone and truces.menu(battle, ship.side)
    foot: list[Item] = [
        ready_button(battle),
        form,
        *([Button("Truces", Press(page="truces"))] if has_truces else []),
        Button("Breaks", Press(page="breaks")) if alone else Button("Fleet", Press()),
        page.typing("speed 16; fire all range 4" if battle.step == "energy" else "fire all; right"),
    ]
    return Panel(
        text,
        [*rows, course_menu(page), *_systems_menu(page), links, foot],
        scene(battle, ship.side, [course]),
    )


def _systems_menu(page: Page) -> list[Menu]:
    offered = (each for each in DISPLAYS if each.offered(page.battle, page.unit))
    entries = [Entry(each.title, Press(page=page_of(each.kind, page.unit))) for each in offered]
    return [Menu("Systems", entries)] if entries else []


def _course_line(page: Page, course: drafts.Course) -> str:
    plan = page.unit.plan
    steps = wording.plot_texts(page.unit)
    plotted = f"{'; '.join(within(steps, 300).splitlines())}; then " if steps else ""
    answer = "" if plan.on_seeker == "ask" else f"; on seeker {plan.on_seeker}"
    line = f"**Course:** {plotted}{wording.course_text(page.battle, page.unit)}{answer}."
    if course.fault:
        return f"{line} **Play will stop:** {course.fault}"
    return f"{line} **It would {course.harms[0].would}.**" if course.harms else line


def _shots(page: Page, room: int) -> list[str]:
    """Every order to fire, or as many as there is room for and a count of the rest."""
    shots = page.unit.plan.shots
    return within(
        (f"fire {wording.shot_text(page.battle, page.unit, shot)}" for shot in shots), room
    ).splitlines()


def _fire_line(page: Page) -> str:
    plan = page.unit.plan
    orders = _shots(page, 500)
    orders += [f"weasel on {plan.weasel_on}"] if plan.weasel_on else []
    rest = wording.unordered_text(page.unit)
    return f"**Fire:** {'; '.join([*orders, f'otherwise {rest}' if orders else rest])}."


def course_menu(page: Page) -> Menu:
    plan = page.unit.plan
    if page.unit.is_base:
        return Menu("Course", [])
    choices = dict(COURSES)
    for unit in page.nearest_enemies():
        choices |= {f"{verb.title()} {unit.name}": f"{verb} #{unit.id}" for verb in ("pursue", "evade")}
    now = f"{plan.course} #{plan.about}" if plan.course in ("pursue", "evade") else plan.course
    return Menu(
        "Course", [Entry(label, page.press(order), chosen=order == now) for label, order in choices.items()]
    )


def plot(page: Page) -> Panel:
    battle, ship = page.battle, page.unit
    [course], last = courses(page.desk, [ship]), max(ship.plan.steps, default=0)
    first = max(battle.next_move, last + 1)
    # A ship that is stopped turns on the spot, from impulse 2.
    impulse = next((each for each in course.moves if each >= first), max(2, first))
    speed = drafts.powered(battle, ship).speed
    text = page_text(
        f"**{ship.shown}: plot.** Speed {speed}, turn mode {ship.turn_mode_at(speed)}.",
        _course_line(page, course),
        f"The buttons set its move on impulse **{impulse}**." if impulse <= IMPULSES else "",
    )
    later = [each for each in course.moves if each > impulse]
    het = [(f"HET to {facing} on {impulse}", f"het {facing} at {impulse}") for facing in FACINGS]
    rows: list[Row] = [
        [page.button(move.capitalize(), f"{move} at {impulse}", "primary") for move in MOVES],
        page.offer("Straight on until…", ((f"Impulse {each}", f"ahead at {each}") for each in later[:8])),
        page.offer(f"High energy turn ({show(het_cost(ship))} warp)", het),
        [
            page.button("Undo", f"clear from {max(last, ship.plan.stop_on or 0) or first}"),
            page.button("Clear", "clear"),
            page.button("Emergency stop", "emergency stop", "danger"),
        ],
        page.foot("plot 3 right 2 slip left"),
    ]
    return Panel(text, rows, scene(battle, ship.side, [course]))


def other(page: Page) -> Panel:
    battle, ship, plan = page.battle, page.unit, page.unit.plan
    job, held = systems.next_job(ship), battle.unit(plan.tractor)
    text = page_text(
        f"**{ship.shown}: other systems.**",
        f"Repairing: **{systems.system_name(ship, job.system) if job else 'nothing'}**.",
        f"Tractor beam: **{held.shown if held else 'off'}**.",
        f"Phasers fire at seekers that are about to hit: **{'yes' if plan.defend else 'no'}**.",
        f"Batteries are spent to stop internals: **{'yes' if plan.absorb else 'no'}**.",
        seekers_text(battle, ship.side, 450),
    )
    near = (u for u in battle.on_map() if u.in_sight and ship.at.range_to(u.at) <= 3 * tractors.REACH)
    tractor = [(f"Hold {unit.name}", f"tractor #{unit.id}") for unit in page.nearest(near)]
    guided = (s for s in battle.every(Seeker) if s.guide == ship.id and not s.released)
    drops = [Entry(s.name, Press(f"drop #{s.id}", page.name)) for s in guided]
    switches = [
        page.button("Launch weasel", "weasel"),
        page.button("Do not defend" if plan.defend else "Defend", f"defend {'off' if plan.defend else 'on'}"),
        page.button(
            "Save batteries" if plan.absorb else "Absorb", f"absorb {'off' if plan.absorb else 'on'}"
        ),
    ]
    rows: list[Row] = [
        page.offer("Entry", _entry_choices(page)) if ship.berth else Menu("Drop control of…", drops),
        page.offer("Repair", _repair_choices(page)),
        page.offer("Tractor beam", [*tractor, *([("Release", "release")] if held else [])]),
        switches,
        page.foot("lose first phaser-3"),
    ]
    return Panel(text, rows)


def _entry_choices(page: Page) -> Iterator[tuple[str, str]]:
    ship, force = page.unit, page.battle.force_of(page.unit)
    assert force
    yield from ((f"Enter facing {facing}", f"enter facing {facing}") for facing in force.facings)
    if len(hexes := set_up.entry_hexes(page.battle, ship, force)) > 1:
        yield from ((f"Enter in {at}", f"enter {at}") for at in hexes)
    if ship.is_base:
        rates = [(0, "right")] + [
            (n, way) for way in ("left", "right") for n in range(1, set_up.MOST_ROTATION + 1)
        ]
        yield from ((f"Rotate {n} {way}" if n else "Do not rotate", f"rotate {n} {way}") for n, way in rates)


def _repair_choices(page: Page) -> Iterator[tuple[str, str]]:
    ship = page.unit
    for system, points in systems.repairable(ship).items():
        name = systems.system_name(ship, system)
        yield f"{name} ({points} points)", f"repair {name}"
        for size in systems.hasty_choices(ship, system):
            yield f"{name}, hastily as an {size}", f"repair {name} as {size}"


def fire(page: Page) -> Panel:
    battle, ship, plan = page.battle, page.unit, page.unit.plan
    target = radar.quarry(battle, ship)
    aim = f"{target.shown}, at range {ship.at.range_to(target.at)}" if target else "none in sight"
    text = page_text(
        f"**{ship.shown}: fire.** Target: {aim}.",
        *(f"- {shot}" for shot in _shots(page, 800)),
        _odds(page),
        f"Other weapons {wording.unordered_text(ship)}.",
    )
    targets = [
        Entry(
            unit.name,
            page.press(f"target #{unit.id}"),
            f"range {ship.at.range_to(unit.at)}",
            unit.id == plan.target,
        )
        for unit in page.nearest_enemies(seekers=True)
    ]
    at = f" at #{target.id}" if target else ""
    everything = page.button("Fire all now", f"fire all{at}", "primary")
    ranges = [Entry(f"At range {n} or less", page.press(f"fire all{at} range {n}")) for n in RANGES]
    rows: list[Row] = [
        Menu("Target", targets),
        page.offer(
            "Fire as soon as it bears…",
            ((label, f"fire {w}{at} {mode}") for label, w, mode in salvoes(ship)),
        ),
        Menu("Fire all that bears…", [] if everything.disabled else ranges),
        [
            everything,
            *([page.button("Hold fire", "hold fire")] if plan.at_will or plan.shots else []),
            *([] if plan.at_will else [page.button("Fire at will", "fire at will")]),
            page.button("Cancel orders", "cancel"),
        ],
        page.foot("fire phasers at #2 range 3"),
    ]
    return Panel(text, rows)


def _odds(page: Page) -> str:
    """For the newest order; with none, for everything that is ready."""
    battle, ship = page.battle, page.unit
    if ship.plan.shots:
        return wording.odds(battle, ship, ship.plan.shots[-1], brief=True)
    draft = drafts.powered(battle, ship)
    loaded = [
        place
        for place, mount in enumerate(draft.mounts)
        if aiming.ready(draft, mount, battle.clock + 1) and WEAPONS[mount.type].loaded(draft, mount)
    ]
    return (
        f"With everything that is ready:\n{wording.odds(battle, ship, Shot(mounts=loaded))}" if loaded else ""
    )


def salvoes(ship: Ship) -> Iterator[tuple[str, str, str]]:
    """A label, the weapons and the mode."""
    for weapon in {WEAPONS[mount.type].label: WEAPONS[mount.type] for mount in ship.mounts}.values():
        yield f"Each {weapon.label}", weapon.label, ""
        held = {kind for mount in ship.mounts for kind in mount.ammunition}
        for mode in weapon.modes:
            useful = mode != LOW_POWER or weapon.name == "phaser-4"
            if (mode in held and len(held) > 1) if mode in DRONES else useful:
                yield f"Each {weapon.label}, {mode}", weapon.label, mode
    for place, mount in enumerate(ship.mounts):
        if WEAPONS[mount.type].hit_as != "phaser" and mount.name != WEAPONS[mount.type].label:
            yield f"{mount.name} alone", f"w{place + 1}", ""
