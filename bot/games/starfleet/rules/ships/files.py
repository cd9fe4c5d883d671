"""Reading ship files, and checking what a design may carry."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import Field, ValidationError

from bot.engine.designs import Design, Fleet, shipped_designs
from bot.engine.files import MOST_SHIPS, FileModel, Name, faults_in, field_name, name_in, validated
from bot.engine.refusals import Illegal, Refusal, Unreadable
from bot.engine.text import escape, listing, within
from bot.games.starfleet.model.design import GAME, MOST_WEAPONS, ShipDesign, box_name
from bot.games.starfleet.rules import wanderers
from bot.games.starfleet.rules.accelerator import check_mounts
from bot.games.starfleet.rules.ships.sheet_words import Reading, read_sheet

MOST_MOVE_COST = 10
ROOM = 1800  # for a refusal's problems, in one message
# In place of required fields that are at fault, so that the rest of the ship can be checked.
_STAND_INS = {"name": "A ship", "bpv": 1, "size_class": 3, "shields": (0,) * 6, "boxes": {}}


class _FleetFile(FileModel):
    name: Name = "Fleet"
    ships: tuple[dict[str, Any], ...] = Field(min_length=1, max_length=MOST_SHIPS)


def read_fleet(document: Any) -> Fleet:
    """A file of one ship, or of many under `[[ships]]`."""
    if not isinstance(document, dict):
        raise Unreadable("A ship file holds one ship's fields, or several ships under `[[ships]]`.")
    fields = {key: value for key, value in document.items() if field_name(key) != "game"}
    if "ships" not in map(field_name, fields):
        design, notes = read_noting(fields)
        return Fleet(design.name, [labelled(design)], tuple(notes))
    fleet = validated(_FleetFile, fields, "Fleet")
    designs, remarks, refusals = [], [], []
    for ship in fleet.ships:
        try:
            design, notes = read_noting(ship)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            designs.append(labelled(design))
            remarks += [f"{escape(design.name)}: {note}" for note in notes]
    if refusals:
        raise type(refusals[0])(within("\n".join(map(str, refusals)).splitlines(), ROOM))
    return Fleet(fleet.name, designs, tuple(remarks))


def read_design(data: dict[str, Any]) -> ShipDesign:
    return read_noting(data)[0]


def read_noting(data: dict[str, Any]) -> tuple[ShipDesign, list[str]]:
    """With what was taken for granted. A refusal lists every problem."""
    reading = read_sheet(data)
    subject = escape(name_in(reading.fields, "A ship"))
    design = _readable_part(reading, subject)
    unreadable = bool(reading.problems)
    for check, needs in _CHECKS.items():
        if reading.at_fault.isdisjoint(needs):
            try:
                check(design)
            except Refusal as refusal:
                reading.problems.append(str(refusal))
    if problems := list(dict.fromkeys(reading.problems)):
        listed = within((f"- {problem}" for problem in problems), ROOM)
        text = (
            f"{subject} has {len(problems)} problems:\n{listed}"
            if problems[1:]
            else f"{subject}: {problems[0]}"
        )
        raise Unreadable(text) if unreadable else Illegal(text)
    if design.cloak:
        design = design.model_copy(update={"boxes": design.boxes | {"cloak": 1}})
    return design, reading.notes


def _readable_part(reading: Reading, subject: str) -> ShipDesign:
    try:
        return ShipDesign.model_validate(reading.fields)
    except ValidationError as error:
        faults = error.errors()
    reading.problems[:0] = faults_in(ShipDesign, reading.fields, faults, subject)
    bad = {str(fault["loc"][0]) for fault in faults if fault["loc"]}
    reading.at_fault |= bad
    good = {key: each for key, each in reading.fields.items() if key in ShipDesign.model_fields.keys() - bad}
    return validated(ShipDesign, _STAND_INS | good, subject)


def labelled(design: ShipDesign) -> Design:
    role = f"{escape(design.role)}, " if design.role else ""
    others = listing(map(box_name, design.other_boxes))
    return Design(
        game=GAME,
        name=design.name,
        points=design.bpv,
        summary=f"{role}size class {design.size_class}, {design.bpv} BPV",
        caveats=(f"Kept as plain boxes, which take cargo hits and do nothing else: {others}.",)
        if others
        else (),
        data=design.model_dump(mode="json", exclude_defaults=True),
    )


@cache
def stock_designs() -> dict[str, ShipDesign]:
    designs = shipped_designs(GAME, lambda document: [read_fleet(document)])
    return {name: read_design(design.data) for name, design in designs.items()}


def _check_cloak(design: ShipDesign) -> None:
    if design.count("cloak") and not design.cloak:
        raise Illegal(
            "A `cloak` box needs the field `cloak`, outside `boxes`: its cost in energy, such as 12."
        )


def _check_move_cost(design: ShipDesign) -> None:
    if not 0 < design.move_cost <= MOST_MOVE_COST:
        raise Illegal(f"`move_cost` must be more than 0 and at most {MOST_MOVE_COST}.")


def _check_weapons(design: ShipDesign) -> None:
    if sum(battery.count for battery in design.weapons) > MOST_WEAPONS:
        raise Illegal(f"`weapons` has too many: the limit is {MOST_WEAPONS}.")


def _check_fighters(design: ShipDesign) -> None:
    if design.fighters > design.count("shuttle"):
        raise Illegal(f"`fighters` needs a `shuttle` box for each, and it has {design.count('shuttle')}.")


def _check_gunboat(design: ShipDesign) -> None:
    if design.is_gunboat and design.size_class != 5:
        raise Illegal("A PF or an interceptor has a `size_class` of 5 (K1.0).")
    if design.is_gunboat and design.other_boxes:
        others = listing(map(box_name, design.other_boxes))
        raise Illegal(f"The damage chart of a PF or an interceptor has no place for {others}. Use `cargo`.")


def _check_asteroid(design: ShipDesign) -> None:
    if design.is_asteroid and design.count("special_sensor"):
        raise Illegal("An asteroid ship cannot have a `special_sensor` (RJD1.1D1, RJD1.1D2).")
    if design.options and not design.is_asteroid:
        raise Illegal('`options` are for a `hull` of "asteroid" (RJD1.1D1). Put these under `boxes`.')
    for box in design.options.keys() - wanderers.OPTION_BOXES.keys():
        allowed = listing(map(box_name, wanderers.OPTION_BOXES), "or")
        raise Illegal(f"`options` cannot hold {box_name(box)} (RJD1.1D1). They may be {allowed}.")


# Each check, with the fields that must have been read for it to mean anything.
_CHECKS: dict[Callable[[ShipDesign], None], tuple[str, ...]] = {
    _check_cloak: ("cloak",),
    _check_move_cost: (),
    _check_weapons: (),
    _check_fighters: ("boxes",),
    _check_gunboat: ("size_class",),
    _check_asteroid: ("hull",),
    check_mounts: ("empire", "size_class", "hull", "centreline_mounts", "shock_rating"),
}
