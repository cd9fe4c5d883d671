"""Ship files: one ship, a fleet or a list of fleets, in our own format or the Full Thrust Ship Builder's."""

from typing import Any

from bot.engine.designs import Design, Fleet
from bot.engine.files import FORMATS, MOST_SHIPS, field_of, name_in, validated
from bot.engine.refusals import Unreadable
from bot.engine.text import LONGEST_NAME, clip, escape, fold
from bot.games.fullthrust.model.design import Blueprint
from bot.games.fullthrust.rules.design.builder import BuilderShip, mounts_in
from bot.games.fullthrust.rules.design.pricing import as_design, price, with_named_systems
from bot.games.fullthrust.rules.notation import write_mounts


def read_builder_ship(data: Any, subject: str) -> Design:
    ship = validated(BuilderShip, data, subject)
    others: list[str] = []
    drive = next((system for system in ship.systems if fold(system.name) == "drive"), None)
    fields = {
        "name": clip(ship.name or ship.type or "Unnamed ship", LONGEST_NAME),
        "type": clip(ship.type, 80),
        "mass": ship.mass,
        "hull": ship.hull.points,
        "rows": ship.hull.rows,
        "armour": [sum(layer) for layer in ship.armour],
        "thrust": drive.thrust if drive else 0,
        "advanced_drive": bool(drive and drive.advanced),
        "civilian": ship.civilian,
        "beta_arcs": fold(ship.orientation) == "beta",
        "systems": write_mounts(mounts_in(ship, others)),
        "others": others,
    }
    blueprint = validated(Blueprint, fields, subject)
    cost = price(blueprint)
    # Older files leave the fighters out of `points`.
    if ship.points is None or ship.points in (cost.points, cost.total):
        return as_design(blueprint)
    if others and ship.points > cost.total:
        return as_design(blueprint.model_copy(update={"other_points": ship.points - cost.total}))
    return as_design(
        blueprint, f"The file says {ship.points} points; by the design rules it is {cost.total}."
    )


LONGEST_FLEET_NAME = 100


def _fleets(document: Any) -> list[tuple[str, list[Any]]]:
    fleets, loose = [], []
    for item in document if isinstance(document, list) else [document]:
        ships, name = field_of(item, "ships"), name_in(item, "Fleet", LONGEST_FLEET_NAME)
        if ships is None:
            loose += [item] if item != {} else []
        elif not isinstance(ships, list):
            raise Unreadable(f"{escape(name)}: `ships` must be a list of ships. {FORMATS}")
        elif ships:
            fleets.append((name, ships))
    return fleets + ([("Fleet", loose)] if loose else [])


def _is_the_builders(data: dict[str, Any]) -> bool:
    """Its hull and its systems are objects, and its thrust is inside one of them."""
    systems = field_of(data, "systems")
    parts = [field_of(data, "hull"), *(systems if isinstance(systems, list) else ())]
    return field_of(data, "thrust") is None and any(isinstance(part, dict) for part in parts)


def _read_ship(data: Any, number: int) -> Design:
    subject = escape(name_in(data, f"Ship {number}"))
    if not isinstance(data, dict):
        raise Unreadable(f"{subject} is not a ship. {FORMATS}")
    if _is_the_builders(data):
        return read_builder_ship(data, subject)
    fields = {key: value for key, value in data.items() if fold(key) != "game"}
    return as_design(with_named_systems(validated(Blueprint, fields, subject)))


def read_designs(document: Any) -> list[Fleet]:
    fleets = _fleets(document)
    count = sum(len(ships) for _, ships in fleets)
    if not count:
        raise Unreadable(f"There are no ships in that file. {FORMATS}")
    if count > MOST_SHIPS:
        raise Unreadable(f"That file has {count} ships, and the limit is {MOST_SHIPS}. Split it.")
    return [Fleet(name, [_read_ship(ship, n) for n, ship in enumerate(ships, 1)]) for name, ships in fleets]
