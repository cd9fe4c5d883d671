"""A ship's or a fleet's sheet, for its own side."""

from bot.engine.pictures import Section, Sheet, Track
from bot.games.starmap.model.state import Galaxy
from bot.games.starmap.model.units import Fleet, Ship
from bot.games.starmap.views import status


def sheet(galaxy: Galaxy, unit: Ship | Fleet) -> Sheet:
    rows: tuple[tuple[str, ...], ...]
    if isinstance(unit, Fleet):
        ships = galaxy.ships_in(unit)
        subtitle = status.fleet_notes(galaxy, unit, ships)
        rows = tuple(
            (ship.name, galaxy.hull(ship).design.name, status.damage_text(galaxy, ship) or "whole")
            for ship in ships
        )
        section = Section(heading="Ships", rows=rows)
    else:
        subtitle = f"At {galaxy.place(unit.at)} · {status.ship_notes(galaxy, unit)}"
        hull = Track(label="Hull", boxes=galaxy.hull(unit).boxes, lost=unit.wear.hull)
        rows = (("Systems out", str(unit.wear.systems)), ("Stores spent", str(unit.wear.stores)))
        section = Section(heading="Condition", tracks=(hull,), rows=rows)
    alt = f"{unit.name}: {subtitle}"
    return Sheet(title=unit.name, subtitle=subtitle, alt=alt, ink=galaxy.ink(unit.side), sections=(section,))
