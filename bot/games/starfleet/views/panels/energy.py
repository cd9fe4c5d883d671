"""The pages of a ship's energy form: its speed, its arming and its other lines."""

from collections.abc import Iterator

from bot.engine.copies import changed, copied
from bot.engine.numbers import show
from bot.engine.panels import Entry, Menu, Panel, Row
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.hexes import IMPULSES, turn_mode
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders import wording
from bot.games.starfleet.orders.energy import write_speed
from bot.games.starfleet.play import defaults, drafts
from bot.games.starfleet.play.forecast import discharges
from bot.games.starfleet.rules.allocation import allocate, wasted, written_part
from bot.games.starfleet.rules.energy import het_cost
from bot.games.starfleet.rules.ships import systems
from bot.games.starfleet.rules.weapons.plasma import SHOTGUN
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.panels.page import Page, page_text


def form_text(ship: Ship) -> str:
    plot = allocate(ship)
    speeds = ", then ".join(
        f"{s}" + (f" from impulse {i}" if i > 1 else "") for i, s in sorted(plot.speeds.items())
    )
    lines = [
        f"{show(energy)} for {wording.use_of(line)}" for line, energy in plot.budget.lines.items() if energy
    ]
    if left := plot.budget.total:
        lines.append(f"{show(abs(left))} {'unused' if left > 0 else 'from the batteries'}")
    lost = [mount.name for mount in wasted(ship, plot)]
    spent = f": {', '.join(lines)}" if lines else ""
    how = " in reverse" if plot.reverse else ", hiding" if plot.hiding else ""
    warning = f" **No energy, so discharged: {listing(lost)}.**" if lost else ""
    return f"**Speed {speeds}{how}.** Power {show(plot.power)}{spent}.{warning}"


def at_speed(ship: Ship, speed: int) -> Ship | None:
    """A draft with that speed on its form, only to be read; None if the form would not add up."""
    trial = changed(ship, {"form": changed(ship.form, {})})
    write_speed(trial.form, speed)
    try:
        written_part(trial)
    except Illegal:
        return None
    return trial


def speed_menu(page: Page) -> Menu:
    ship, entries = page.unit, []
    for speed in range(IMPULSES):
        if not (trial := at_speed(ship, speed)):
            break
        safe, mode = defaults.endures(page.battle, ship, speed), turn_mode(ship.design.turn_mode, speed)
        note = f"turn mode {mode}" if safe else "Dangerous: it may lose the ship"
        note = f"{note}; it would {lost[0].would}" if (lost := discharges(trial)) else note
        press = page.press(f"speed {speed}")
        entries.append(Entry(f"Speed {speed}", press, note, chosen=speed == ship.form.speed))
    return Menu("Speed", [*page.offer("", [("Suggested speed", "speed auto")]).entries, *reversed(entries)])


def arming(page: Page) -> Panel:
    ship = page.unit
    heavy = [m for m in ship.mounts if systems.intact(m) and WEAPONS[m.type].heavy]
    labels = list(dict.fromkeys(WEAPONS[mount.type].label for mount in heavy))
    weapons = wording.weapons_text(drafts.powered(page.battle, ship))
    text = page_text(
        f"**{ship.shown}: arming.** {weapons}.",
        form_text(ship),
        "Type an order to arm one mount, or to give a fraction.",
    )
    menus: list[Row] = [page.offer(f"Arm each {label}", _charges(ship, label)) for label in labels[:4]]
    return Panel(text, [*menus, page.foot(f"arm {heavy[0].name} with 2" if heavy else "phasers 4")])


def _charges(ship: Ship, label: str) -> Iterator[tuple[str, str]]:
    mount = next(m for m in ship.mounts if systems.intact(m) and WEAPONS[m.type].label == label)
    weapon = WEAPONS[mount.type]
    for energy in dict.fromkeys([*weapon.charges(mount), *([NONE] if weapon.holding(mount) else [])]):
        after = copied(mount)
        weapon.charge(after, energy)
        yield f"{show(energy)} energy: {weapon.state(after)}", f"arm {label} with {show(energy)}"
    if doubled := weapon.loads(mount).get(SHOTGUN):
        yield f"{show(doubled)} energy: a shotgun", f"arm {label} {SHOTGUN}"
    yield "No energy: empty", f"discharge {label}"


def power(page: Page) -> Panel:
    ship, sensor = page.unit, page.unit.rating("sensor")
    levels = [n for n in (0, 1, 2, 4, 6) if n <= sensor]
    warfare = [(f"{line} {n}", f"{line} {n}") for line in ("ECM", "ECCM") for n in levels]
    shields = [(f"#{n} with {e} energy", f"reinforce {n} with {e}") for n in range(1, 7) for e in (4, 8)]
    others = [
        (f"High energy turn ({show(het_cost(ship))})", f"het power {show(het_cost(ship))}"),
        ("Charge a wild weasel (1)", "weasel power 1"),
        ("Tractor beam (2)", "tractor power 2"),
        ("Four warp TACs", "tacs 4"),
        ("General reinforcement (4)", "general 4"),
        *((f"Repair a box of shield #{n} (2)", f"patch {n} with 2") for n in range(1, 7)),
        ("Stay hidden", "hide on"),
        ("Stop hiding", "hide off"),
    ]
    rows: list[Row] = [
        page.offer("Electronic warfare", warfare),
        page.offer("Reinforce a shield", shields),
        page.offer("Other lines", others),
        page.foot("ecm 2; reinforce 1 with 3", page.button("Reset the form", "reset")),
    ]
    return Panel(
        page_text(f"**{ship.shown}: power.** What you leave alone is filled in.", form_text(ship)), rows
    )
