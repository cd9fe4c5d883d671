"""Reading ship files, and checking what a design may carry."""

from functools import cache
from typing import Any

from pydantic import Field

from bot.engine.designs import Design, Fleet, shipped_designs
from bot.engine.files import MOST_SHIPS, FileModel, Name, field_name, name_in, validated
from bot.engine.refusals import Illegal, Refusal, Unreadable
from bot.engine.text import escape, find, fold, listing, quote
from bot.games.starfleet.model.accelerator import MODELS
from bot.games.starfleet.model.design import BOXES, GAME, MOST_WEAPONS, Battery, ShipDesign, box_key, box_name
from bot.games.starfleet.model.hexes import ARCS
from bot.games.starfleet.rules import wanderers
from bot.games.starfleet.rules.accelerator import LAUNCH_ARCS, check_mounts
from bot.games.starfleet.rules.combat.aiming import SIDE_ARCS
from bot.games.starfleet.rules.weapons.devices import Device
from bot.games.starfleet.rules.weapons.registry import LAUNCHERS, WEAPONS, squashed

MOST_MOVE_COST = 10

_TYPES = {squashed(name): name for name in WEAPONS} | {
    "disruptor": "disruptor-30",
    "rack": "rack-A",
    "webgenerator": "web",
    "sfg": "stasis",
    "disdev": "displacement",
}


class _FleetFile(FileModel):
    name: Name = "Fleet"
    ships: tuple[dict[str, Any], ...] = Field(min_length=1, max_length=MOST_SHIPS)


def read_fleet(document: Any) -> Fleet:
    """A file of one ship, or of many under `[[ships]]`."""
    if not isinstance(document, dict):
        raise Unreadable("A ship file holds one ship's fields, or several ships under `[[ships]]`.")
    fields = {field_name(key): value for key, value in document.items() if field_name(key) != "game"}
    if "ships" not in fields:
        design = read_design(fields)
        return Fleet(design.name, [labelled(design)])
    fleet = validated(_FleetFile, fields, "Fleet")
    return Fleet(fleet.name, [labelled(read_design(ship)) for ship in fleet.ships])


def read_design(data: dict[str, Any]) -> ShipDesign:
    subject = escape(name_in(data, "A ship"))
    design = validated(ShipDesign, data, subject)
    try:
        return _checked(design)
    except Refusal as refusal:
        raise type(refusal)(f"{subject}: {refusal}") from None


def labelled(design: ShipDesign) -> Design:
    role = f"{escape(design.role)}, " if design.role else ""
    return Design(
        game=GAME,
        name=design.name,
        points=design.bpv,
        summary=f"{role}size class {design.size_class}, {design.bpv} BPV",
        data=design.model_dump(mode="json", exclude_defaults=True),
    )


@cache
def stock_designs() -> dict[str, ShipDesign]:
    designs = shipped_designs(GAME, lambda document: [read_fleet(document)])
    return {name: read_design(design.data) for name, design in designs.items()}


def _checked(design: ShipDesign) -> ShipDesign:
    """With its boxes, weapons and arcs under their usual names."""
    design = design.model_copy(
        update={
            "boxes": _boxes(design.boxes, "boxes"),
            "options": _boxes(design.options, "options"),
            "weapons": tuple(_battery(battery, n) for n, battery in enumerate(design.weapons, 1)),
        }
    )
    if design.cloak:
        design = design.model_copy(update={"boxes": design.boxes | {"cloak": 1}})
    elif design.count("cloak"):
        raise Illegal(
            "A `cloak` box needs the field `cloak`, outside `boxes`: its cost in energy, such as 12."
        )
    if not 0 < design.move_cost <= MOST_MOVE_COST:
        raise Illegal(f"`move_cost` must be more than 0 and at most {MOST_MOVE_COST}.")
    if sum(battery.count for battery in design.weapons) > MOST_WEAPONS:
        raise Illegal(f"`weapons` has too many: the limit is {MOST_WEAPONS}.")
    if design.fighters > design.count("shuttle"):
        raise Illegal(f"`fighters` needs a `shuttle` box for each, and it has {design.count('shuttle')}.")
    if design.is_gunboat and design.size_class != 5:
        raise Illegal("A PF or an interceptor has a `size_class` of 5 (K1.0).")
    _check_asteroid(design)
    check_mounts(design)
    return design


def _boxes(boxes: dict[str, int], field: str) -> dict[str, int]:
    known = {key: key for key in BOXES}
    named = {find(box_key(key), known, f"kind of box in `{field}`"): count for key, count in boxes.items()}
    if len(named) < len(boxes):
        raise Unreadable(f"`{field}` names one kind of box twice.")
    return named


def _battery(battery: Battery, number: int) -> Battery:
    field = f"`weapons[{number}]"
    kind = _TYPES.get(squashed(battery.type)) or find(battery.type, WEAPONS, f"{field}.type`").name
    weapon = WEAPONS[kind]
    typed = battery.arc or (weapon.usual_arc if isinstance(weapon, Device) else "")
    arcs = fold(typed).upper().replace("+", " ").replace(",", " ").replace("/", " ").split()
    allowed = [*LAUNCH_ARCS, *(() if kind in MODELS else SIDE_ARCS)] if kind in LAUNCHERS else [*ARCS]
    if kind in LAUNCHERS:  # it has one arc, which may have two names
        arcs = ["+".join(sorted(arcs, key=len, reverse=True))]
    if not arcs or not set(arcs) <= set(allowed):
        raise Unreadable(
            f"{field}.arc`: {quote(battery.arc)} is no arc for a {kind}. "
            f"Use {listing(allowed, 'or', most=len(ARCS))}."
        )
    return Battery(type=kind, arc="+".join(arcs), count=battery.count)


def _check_asteroid(design: ShipDesign) -> None:
    if design.is_asteroid and design.count("special_sensor"):
        raise Illegal("An asteroid ship cannot have a `special_sensor` (RJD1.1D1, RJD1.1D2).")
    if design.options and not design.is_asteroid:
        raise Illegal('`options` are for a `hull` of "asteroid" (RJD1.1D1). Put these under `boxes`.')
    for box in design.options.keys() - wanderers.OPTION_BOXES.keys():
        allowed = listing(map(box_name, wanderers.OPTION_BOXES), "or")
        raise Illegal(f"`options` cannot hold {box_name(box)} (RJD1.1D1). They may be {allowed}.")
