"""An enemy's sheet below intelligence level I, when the option `intelligence` hides sheets (D17.4, FRJD1.17)."""

from bot.engine.events import Seat
from bot.engine.pictures import Section, Sheet, System
from bot.games.starfleet.model.equipment.intelligence import LEVELS
from bot.games.starfleet.model.hexes import ARCS
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.status import condition_seen


def glimpse(battle: Battle, seat: Seat | None, ship: Ship) -> Sheet:
    known = [letter for letter in LEVELS if knows(battle, seat, ship, letter)]
    design, state = ship.design, condition_seen(battle, seat, ship)
    rows = [("level", known[-1] if known else "none")]
    rows += [("size class", str(design.size_class))] if "B" in known else []
    rows += [("hull", design.role or design.hull)] if "D" in known else []
    weapons = tuple(filter(None, (_weapon(mount, known) for mount in ship.mounts)))
    sections = [Section(heading="Intelligence", rows=(*rows, ("its whole sheet", "at level I")))]
    return Sheet(
        title=ship.name,
        number=ship.id,
        subtitle=f"#{ship.id}. {state}",
        alt=f"{ship.name}: {state}. "
        + ", ".join([*map(" ".join, rows), *(each.name for each in weapons)])
        + ".",
        ink=battle.sides[ship.side].ink,
        sections=(*sections, *([Section(heading="Weapons", systems=weapons)] if weapons else [])),
    )


def _weapon(mount: Mount, known: list[str]) -> System | None:
    if ("G" if WEAPONS[mount.type].heavy else "H") in known:
        return System(name=mount.name, note=mount.arc, arcs=tuple(ARCS[arc] for arc in mount.arc.split("+")))
    return System(name="Accelerator") if mount.accelerator and "F" in known else None
