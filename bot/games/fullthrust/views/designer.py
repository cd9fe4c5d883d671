"""The designer's pages: the ship, a shelf of the catalogue, and one line of the ship's systems."""

from collections.abc import Iterable, Iterator
from functools import cache

from bot.engine.designer import Designer, Fields
from bot.engine.designs import Design
from bot.engine.panels import Blank, Button, Entry, Field, Item, Menu, OrderForm, Panel, Press, Row
from bot.engine.pictures import Sheet
from bot.engine.refusals import Refusal
from bot.engine.text import escape, listing
from bot.games.fullthrust.model.arcs import arcs_text
from bot.games.fullthrust.model.design import Blueprint, Mount
from bot.games.fullthrust.model.options import STANDARD
from bot.games.fullthrust.model.state import Battle, Side
from bot.games.fullthrust.play.muster import build
from bot.games.fullthrust.rules import notation
from bot.games.fullthrust.rules.design import drafting
from bot.games.fullthrust.rules.design.pricing import as_design, blueprint_of, mounts_of, price
from bot.games.fullthrust.rules.registry import FITTABLE, ORDNANCE, SPINAL, WEAPONS, kind_of
from bot.games.fullthrust.rules.systems.kind import Kind
from bot.games.fullthrust.rules.wings import full_strength
from bot.games.fullthrust.views.sheet import sheet

IN_A_MENU = 24  # classes or rounds; more are typed
_SIDE = "Design"
_DEFENCES = {"adfc", "ads", "grapeshot", "pds", "scattergun", "screen", "shroud", "minesweeper"}
_BY_MODULE = {"fields": "Defences", "carriers": "Fighters and troops", "troops": "Fighters and troops"}
_SPELT = {word: word.upper() for word in ("ads", "ecm", "emp", "ftl", "mkp", "pds")} | {
    "kgun": "K-gun",
    "er": "Extended range",
    "twostage": "Two-stage",
}
# What a class stands for, where it is no class.
_RATED_IN = {
    "hold": "MASS",
    "ftl": "MASS",
    "regenerative armour": "Boxes",
    "turret": "Number",
    "hangar": "Fighters",
}
_OTHER = "Hull and equipment"
SHELVES = ("Guns", "Missiles and mines", "Spinal weapons", "Defences", "Fighters and troops", _OTHER)


def _shelf(kind: Kind) -> str:
    if kind.id in _DEFENCES:
        return "Defences"
    if kind.id in SPINAL or kind.id.startswith(("spinal", "c+")):
        return "Spinal weapons"
    if kind.id in ORDNANCE or kind.id in ("magazine", "minelayer"):
        return "Missiles and mines"
    by_module = _BY_MODULE.get(type(kind).__module__.rpartition(".")[2])
    return by_module or ("Guns" if kind.id in WEAPONS else _OTHER)


@cache
def _stocked(shelf: str) -> list[Kind]:
    return sorted((kind for kind in FITTABLE if _shelf(kind) == shelf), key=lambda kind: kind.name.lower())


class FullThrustDesigner(Designer):
    def blank(self, name: str) -> Fields:
        systems = ("ftl", "fire control")
        return Blueprint(name=name, mass=50, hull=15, thrust=4, systems=systems).model_dump(mode="json")

    def opened(self, design: Design) -> Fields:
        return blueprint_of(design).model_dump(mode="json")

    def change(self, draft: Fields, order: str) -> Fields:
        return drafting.changed(Blueprint.model_validate(draft), order).model_dump(mode="json")

    def finish(self, draft: Fields) -> Design:
        return as_design(Blueprint.model_validate(draft))

    def sheet(self, design: Design) -> Sheet:
        return _sheet(blueprint_of(design), design.name)

    def panel(self, draft: Fields, page: str) -> Panel:
        ship = Blueprint.model_validate(draft)
        lines = {f"l{number}": number for number in range(1, len(ship.systems) + 1)}
        if page in lines:
            text, rows = _line_page(ship, lines[page])
        else:
            text, rows = _ship_page(ship, page if page in SHELVES else "")
        return Panel("\n".join([*_heading(ship), text]), rows, _sheet(ship, ship.name))


def _sheet(ship: Blueprint, name: str) -> Sheet:
    sides = {_SIDE: Side(name=_SIDE)}
    battle = Battle(title="", sides=sides, options=STANDARD, width=1, height=1, deploys=False, step="move")
    drawn = sheet(battle, build(battle, _SIDE, ship, name))
    cost = price(ship)
    facts = [ship.type, f"MASS {ship.mass}", f"{cost.total} points", f"thrust {ship.thrust}"]
    return drawn.model_copy(update={"subtitle": " · ".join(filter(None, facts))})


def _heading(ship: Blueprint) -> Iterator[str]:
    cost = price(ship)
    spare = ship.mass - cost.mass
    fighters = f" ({cost.fighters} for its craft)" if cost.fighters else ""
    room = f"{spare:g} MASS spare" if spare >= 0 else f"{-spare:g} MASS over"
    yield f"**{escape(ship.name)}**: **{room}** of {ship.mass}, **{cost.total} points**{fighters}"
    if faults := drafting.faults(ship):
        yield f"Not legal yet. {' '.join(faults)}"


def _named(count: int, mount: Mount) -> str:
    kind = kind_of(mount)
    traits = mount.traits[1:] if kind.varieties else mount.traits
    parts = [
        f"{count} × {notation.title(mount)}" if count > 1 else notation.title(mount),
        " ".join(traits),
        f"{mount.rounds} rounds" if kind.most_rounds > 1 else "",
        arcs_text(mount.arcs),
        f"in turret {mount.turret}" if mount.turret else "",
    ]
    return ", ".join(filter(None, parts))


def _offers(ship: Blueprint, page: str, choices: Iterable[tuple[str, str, bool]]) -> list[Entry]:
    """Those orders that the draft takes, each with what it would add. A choice is (label, order, chosen)."""
    now, entries = price(ship), []
    for label, order, chosen in choices:
        try:
            cost = price(drafting.changed(ship, order))
        except Refusal:
            continue
        note = "" if chosen else f"{cost.mass - now.mass:+g} MASS, {cost.total - now.total:+} points"
        entries.append(Entry(label, Press(order, page), note, chosen))
    return entries


def _ship_page(ship: Blueprint, shelf: str) -> tuple[str, list[Row]]:
    names = [_named(*drafting.line_of(ship, number)) for number in range(1, len(ship.systems) + 1)]
    shelves = [
        Entry(each, Press(page=each), listing((kind.name for kind in _stocked(each)), most=4), each == shelf)
        for each in SHELVES
    ]
    kinds = ((kind.name, f"add {kind.id}", False) for kind in (_stocked(shelf) if shelf else ()))
    fitted = [Entry(name, Press(page=f"l{number}")) for number, name in enumerate(names, 1)]
    example = "Such as: 2 x beam 3 FP-FS, 2 pds, screen"
    buttons: list[Item] = [
        OrderForm("Hull and drive", lambda: _hull_form(ship)),
        OrderForm("Name", lambda: _name_form(ship), style="plain"),
        OrderForm("Type systems", lambda: [Blank("Systems to add", "add", note=example)], style="plain"),
    ]
    if price(ship).mass > ship.mass:
        buttons.append(Button("Grow to fit", Press("fit"), "primary"))
    if ship.others:
        buttons.append(Button("Drop unpriced", Press("others")))
    armour = "/".join(map(str, ship.armour)) or "none"
    drive = f"{'advanced ' if ship.advanced_drive else ''}thrust {ship.thrust}"
    lines = [
        f"Hull {ship.hull} in {ship.rows} rows, armour {armour}, {drive}.",
        "; ".join(names) or "No systems.",
    ]
    if ship.others:
        lines.append(f"Unpriced, and left to the game master: {listing(map(escape, ship.others))}.")
    return "\n".join(lines), [
        Menu("Add a system", shelves),
        Menu(f"Add from {shelf.lower()}", _offers(ship, f"l{len(names) + 1}", kinds)),
        Menu("Change or remove a system", fitted),
        buttons,
    ]


def _hull_form(ship: Blueprint) -> list[Field | Blank]:
    def pick(label: str, verb: str, numbers: range, now: int, note: str) -> Field:
        return Field(label, [Entry(str(n), Press(f"{verb} {n}"), chosen=n == now) for n in numbers], note)

    layers = ", ".join(map(str, ship.armour))
    return [
        Blank("MASS", "mass", str(ship.mass)),
        Blank("Hull boxes", "hull", str(ship.hull), "At least 10% of the MASS; 30% is average"),
        Blank("Armour", "armour", layers, "Boxes. For layers, the innermost first: 6, 3"),
        pick("Thrust", "thrust", range(21), ship.thrust, "Each point takes 5% of the MASS"),
        pick("Rows of hull", "rows", range(3, 7), ship.rows, "4 is usual; fewer rows cost more"),
    ]


def _name_form(ship: Blueprint) -> list[Field | Blank]:
    switches = [
        Entry(label, Press(f"{key} yes"), chosen=getattr(ship, key), off=f"{key} no")
        for key, label in drafting.SWITCHES.items()
    ]
    return [
        Blank("Name", "name", ship.name),
        Blank("Type", "type", ship.type, "Such as: Light cruiser"),
        Field("Options", switches, several=True),
    ]


def _varieties(mount: Mount, number: int) -> Iterator[tuple[str, str, bool]]:
    kind = kind_of(mount)
    for trait in dict.fromkeys(mount.traits):
        several = f" ({mount.traits.count(trait)})" if kind.counts_traits else ""
        yield f"✓ {trait}{several}: take off", f"{number} without {trait}", False
    for trait in kind.traits:
        if kind.counts_traits or trait not in mount.traits:
            yield _SPELT.get(trait, trait.capitalize()), f"{number} with {trait}", False


def _line_page(ship: Blueprint, number: int) -> tuple[str, list[Row]]:
    count, mount = drafting.line_of(ship, number)
    kind, page = kind_of(mount), f"l{number}"
    rated = _RATED_IN.get(kind.id, "Class")
    rounds = range(1, kind.most_rounds + 1) if kind.most_rounds > 1 else range(0)
    mountings = dict.fromkeys(filter(None, map(arcs_text, kind.mountings(mount.rating))))
    turrets = [each.rating for each in mounts_of(ship) if each.kind == "turret"]
    housed = mount.kind != "turret" and (mount.arcs or kind.kills_by_face) and (turrets or mount.turret)
    classes, rating = kind.classes[:IN_A_MENU], mount.rating
    if kind.id == "hangar":
        full = full_strength(mount.model_copy(update={"rating": 0}))
        classes, rating = classes[: 0 if "empty" in mount.traits else full], full_strength(mount)
    menus = {
        rated: [(f"{rated} {n}" if n else "Standard", f"{number} class {n}", n == rating) for n in classes],
        "Rounds": [(f"{n} rounds", f"{number} rounds {n}", n == mount.rounds) for n in rounds[:IN_A_MENU]],
        "Arcs": [
            (f"Arcs: {arcs}", f"{number} arcs {arcs}", arcs == arcs_text(mount.arcs))
            for arcs in (mountings if len(mountings) > 1 else ())
        ],
        "Variety": list(_varieties(mount, number)),
        "Turret": [
            (f"In turret {n}" if n else "Not in a turret", f"{number} turret {n}", n == mount.turret)
            for n in (dict.fromkeys([0, *turrets]) if housed else ())
        ],
    }
    figures = [Blank("How many", f"{number} count", str(count))]
    if len(kind.classes) > IN_A_MENU:
        figures.insert(0, Blank(rated, f"{number} class", str(mount.rating), f"Up to {kind.classes[-1]}"))
    if len(rounds) > IN_A_MENU:
        figures.insert(0, Blank("Rounds", f"{number} rounds", str(mount.rounds), f"Up to {rounds[-1]}"))
    buttons: list[Item] = [
        Button("Done", Press(), "primary"),
        Button("One more", Press(f"{number} count {count + 1}", page)),
        Button("One fewer", Press(f"{number} count {count - 1}", page), disabled=count == 1),
        OrderForm("Numbers", lambda: figures, kind.name, "plain"),
        Button("Remove", Press(f"{number} count 0"), "danger"),
    ]
    whole, without = price(ship), price(drafting.changed(ship, f"{number} count 0"))
    text = f"**{_named(count, mount)}**: {whole.mass - without.mass:g} MASS, {whole.total - without.total} points"
    rows = [Menu(prompt, _offers(ship, page, choices)) for prompt, choices in menus.items() if choices]
    return text, [*rows, buttons]
