"""The orders that change a draft. They keep it readable, and leave the design rules to `faults`.

`mass 60`, `add 2 x beam 3, pds`, `fit`; and for the third line of its systems, `3 class 2` or `3 arcs FP-FS`.
"""

import re
from typing import Any

from bot.engine.files import validated
from bot.engine.refusals import Illegal, Refusal, Unreadable
from bot.engine.text import escape, quote
from bot.games.fullthrust.model.design import MOST_MASS, Blueprint, Mount, share
from bot.games.fullthrust.rules import notation
from bot.games.fullthrust.rules.design.pricing import first_misfit, mounts_of, price
from bot.games.fullthrust.rules.design.refit import items_in, least_mass
from bot.games.fullthrust.rules.registry import kind_of

FIGURES = ("name", "type", "mass", "hull", "rows", "thrust")
SWITCHES = {"advanced_drive": "Advanced drive", "civilian": "Civilian", "beta_arcs": "Beta arcs"}

# What a ship is legal without, or needs one of for each.
LOADS = {"boarding torpedo": "boarding magazine"}
RACK = "gunboat rack"


def faults(ship: Blueprint) -> list[str]:
    """Why it is not legal yet."""
    found = []
    if (over := price(ship).mass - ship.mass) > 0:
        found.append(f"Its parts are {over:g} MASS more than it can hold.")
    if ship.hull < (least := share(ship.mass, 10)):
        found.append(f"It needs at least {least} hull boxes, 10% of its MASS.")
    if misfit := first_misfit(ship):
        found.append(f"I{misfit[1:]}.")
    return found


def line_of(ship: Blueprint, number: int) -> tuple[int, Mount]:
    """How many, and of what. Lines count from 1."""
    mounts = notation.read_mounts(ship.systems[number - 1])
    return len(mounts), mounts[0]


def changed(ship: Blueprint, order: str) -> Blueprint:
    verb, _, typed = order.partition(" ")
    new = validated(Blueprint, ship.model_dump() | _changes(ship, verb, typed), escape(ship.name))
    mounts_of(new)  # refuses a line that cannot be read, or too many systems
    return new


def _changes(ship: Blueprint, verb: str, typed: str) -> dict[str, Any]:
    if verb in FIGURES:
        return {verb: typed}
    if verb in SWITCHES:
        return {verb: typed == "yes"}
    if verb == "armour":
        layers = [_number(layer, "Armour") for layer in re.findall(r"[^\s,/+]+", typed)]
        return {"armour": layers if any(layers) else []}
    if verb == "add":
        return {"systems": _added(ship, typed)}
    if verb == "fit":
        if not (mass := least_mass(ship)):
            raise Illegal(
                f"No ship of up to MASS {MOST_MASS:,} can hold that. Mend what is listed, or lower the thrust."
            )
        return {"mass": mass, "hull": max(ship.hull, share(mass, 10))}
    if verb == "others":
        return {"others": (), "other_points": 0}
    if verb in map(str, range(1, len(ship.systems) + 1)):
        lines, number = list(ship.systems), int(verb)
        lines[number - 1 : number] = _altered(*line_of(ship, number), typed)
        return {"systems": lines}
    raise Unreadable(f"A design has no {quote(verb)}.")


def _number(typed: str, what: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", typed):
        raise Unreadable(f"{what} takes a whole number, not {quote(typed)}.")
    return int(typed)


def _added(ship: Blueprint, typed: str) -> list[str]:
    """Each on a new line, followed by whatever it is no use without."""
    lines, fitted = list(ship.systems), list(mounts_of(ship))
    added: list[Mount] = []
    for item in items_in(typed):
        if item == "turret":
            taken = {mount.rating for mount in (*fitted, *added) if mount.kind == "turret"}
            item = f"turret {min(set(range(1, len(taken) + 2)) - taken)}"  # noqa: PLW2901
        added += (mounts := notation.read_mounts(item))
        lines += notation.write_mounts(mounts)
    kinds = {mount.kind for mount in (*fitted, *added)}
    for companion in dict.fromkeys(kind_of(mount).companion or LOADS.get(mount.kind) for mount in added):
        if companion and companion not in kinds:
            lines += notation.write_mounts(notation.read_mounts(companion))
    carried = [each for each in (*fitted, *added) if each.kind == "gunboats" and "ftl" not in each.traits]
    racks = sum(each.kind == RACK for each in (*fitted, *added))
    if len(carried) > racks and any(each.kind == "gunboats" for each in added):
        lines += notation.write_mounts(notation.read_mounts(RACK) * (len(carried) - racks))
    return lines


def _altered(count: int, mount: Mount, order: str) -> list[str]:
    what, _, typed = order.partition(" ")
    kind, traits = kind_of(mount), list(mount.traits)
    new = mount.model_copy()
    if what == "count":
        count = _number(typed, "The count")
    elif what == "class":
        new.rating = _number(typed or "0", "A class")
        if new.rating not in kind.classes:
            notation.read_details(kind, f"class {new.rating}")  # names the classes that there are
    elif what == "rounds":
        new.rounds = _number(typed, "Rounds")
    elif what == "turret":
        new.turret = _number(typed, "A turret")
    elif what == "arcs":
        new.arcs = notation.read_details(kind, typed.lower()).arcs
        traits = [trait for trait in traits if trait != "fixed"]
    elif what == "with" and typed in kind.traits:
        traits = [*(each for each in traits if not {each, typed} <= set(kind.one_of)), typed]
        traits += ["robot"] if typed == "rack" and "robot" not in traits else []
    elif what == "without" and typed in traits:
        traits.remove(typed)
    else:
        raise Unreadable(f"{kind.name} cannot be changed by {quote(order)}.")
    new.traits = tuple(traits)
    if not count:
        return []
    try:
        new = notation.read_mount(notation.write_mount(new))
    except Refusal:
        if what == "arcs":
            raise
        # Its new class or variety cannot have the old arcs, so it takes the usual ones.
        new = notation.read_mount(notation.write_mount(new.model_copy(update={"arcs": ()})))
    line = notation.write_mount(new)
    return [line if count == 1 else f"{count} x {line}"]
