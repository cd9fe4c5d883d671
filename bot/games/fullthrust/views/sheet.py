"""A ship's damage sheet."""

from itertools import accumulate

from bot.engine import pictures
from bot.engine.pictures import LONGEST_ALT, Section, Sheet, Track
from bot.engine.text import clip, listing
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.model.design import hull_rows
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.damage import fails_on
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of
from bot.games.fullthrust.rules.systems.troops import marines_of
from bot.games.fullthrust.views.words import condition, group_state, motion, standing


def _tracks(ship: Ship) -> list[Track]:
    design = ship.design
    layers = [
        Track(label="Armour" if len(design.armour) == 1 else f"Shell {layer}", boxes=boxes, lost=boxes - left)
        for layer, (boxes, left) in enumerate(zip(design.armour, ship.armour, strict=True), 1)
        if boxes
    ]
    rows = list(filter(None, hull_rows(design.hull, design.rows)))
    dots = design.crew_dots
    hull = [
        Track(
            label=f"Row {row}" + (f": {fails_on(row)}+" if row < len(rows) else ""),
            boxes=boxes,
            lost=max(0, min(boxes, ship.damage - end + boxes)),
            marks={dot - 1 - end + boxes: "•" for dot in dots if end - boxes < dot <= end},
        )
        for row, (boxes, end) in enumerate(zip(rows, accumulate(rows), strict=True), 1)
    ]
    marines = max(len(ship.fitted("marines")), marines_of(ship))
    troops = {"Marines": (marines, marines - marines_of(ship)), "Boarders": (len(ship.boarders), 0)}
    aboard = [Track(label=name, boxes=boxes, lost=lost) for name, (boxes, lost) in troops.items() if boxes]
    return [*reversed(layers), *hull, *aboard]


def _spans(ship: Ship, system: System) -> tuple[tuple[float, float], ...]:
    weapon = WEAPONS.get(system.kind)
    if weapon and weapon.fixed(system):
        return ((360 - arcs.FIXED_WIDTH / 2, arcs.FIXED_WIDTH / 2),)
    turned = weapon and ship.design.beta_arcs and not weapon.spinal
    starts = (arcs.centre(arc) - (0 if turned else arcs.WIDTH / 2) for arc in gunnery.arcs_of(ship, system))
    return tuple((start % 360, (start + arcs.WIDTH) % 360) for start in starts)


def _system(battle: Battle, ship: Ship, system: System) -> pictures.System:
    groups = [group for group in battle.groups if (group.carrier, group.hangar) == (ship.id, system.slot)]
    note = group_state(groups[0]) if groups else kind_of(system).note(ship, system, battle.options)
    broken = system.out or system.halved
    return pictures.System(
        name=label(ship, system),
        note="left to the game master" if system.kind == "other" else note,
        state="lost" if system.lost else "damaged" if broken else "spent" if system.empty else "working",
        arcs=_spans(ship, system),
    )


def _shown_elsewhere(system: System) -> bool:
    """Marines have a track, and a squadron is on its rack's line."""
    return system.kind == "marines" or (system.kind == "gunboats" and "ftl" not in system.traits)


def sheet(battle: Battle, ship: Ship) -> Sheet:
    design = ship.design
    if ship.unidentified:
        subtitle = f"{ship.side} · {design.type} · {motion(ship)}"
        return Sheet(
            title=ship.name,
            subtitle=subtitle,
            alt=f"{ship.name}: {subtitle}.",
            ink=battle.ink(ship.side),
            sections=(),
        )
    weapons = tuple(_system(battle, ship, system) for system in ship.systems if system.kind in WEAPONS)
    listed = (
        system for system in ship.systems if system.kind not in WEAPONS and not _shown_elsewhere(system)
    )
    others = tuple(_system(battle, ship, system) for system in listed)
    moving = "" if ship.fate or ship.awaited or not battle.turn else motion(ship)
    facts = [ship.side, design.type, f"MASS {design.mass}", f"{ship.points} points", moving, condition(ship)]
    subtitle = " · ".join(filter(None, facts))
    systems = (f"{s.name} ({', '.join(filter(None, [s.state, s.note]))})" for s in (*weapons, *others))
    return Sheet(
        title=ship.name,
        number=ship.id,
        subtitle=subtitle,
        alt=clip(f"{ship.name}: {subtitle}; {standing(ship)}. {listing(systems, most=40)}.", LONGEST_ALT),
        ink=battle.ink(ship.side),
        sections=(
            Section(heading="Hull", tracks=tuple(_tracks(ship))),
            *([Section(heading="Weapons", systems=weapons)] if weapons else []),
            Section(heading="Systems", systems=others),
        ),
    )
