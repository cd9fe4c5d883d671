"""A floating map (S1.4): it is larger than the scenario's, and slides between turns to follow the battle."""

from typing import Any

from pydantic import BaseModel

from bot.engine.events import Fact
from bot.games.starfleet.model.design import ShipDesign
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.scenario import LARGEST_MAP, Map
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import NOWHERE, Rock

MARGIN = 20  # hexes added on every side
NEAR_EDGE = 16  # it slides when a ship is this near


class Floated(Fact):
    columns: int
    rows: int


def widen(battle: Battle) -> None:
    old = battle.map
    columns, rows = (min(LARGEST_MAP, size + 2 * MARGIN) for size in (old.columns, old.rows))
    battle.map = Map(columns=columns, rows=rows)
    _slide(battle, (columns - old.columns) // 4 * 2, (rows - old.rows) // 2)


def float_map(play: Play) -> None:
    """It centres on the ships, as far as it can with nothing that is in plain sight going off it."""
    battle, terrain = play.battle, play.battle.terrain
    ships = [ship.at for ship in battle.active() if ship.in_sight]
    if not any(battle.map.from_edge(at) < NEAR_EDGE for at in ships):
        return
    kept = [unit.at for unit in battle.units.values() if unit.in_play and unit.kind != "ship"]
    kept += [*ships, *battle.rocks, *terrain.fatal, *terrain.atmosphere]
    kept += [at for at in terrain.rocky_hexes if not battle.map.edge_crossed(at)]
    kept += [at for web in battle.webs for at in web.hexes]
    kept += [at for force in battle.forces if force.turn > battle.turn for at in force.entry_hexes]
    shifts = []
    for axis, size in enumerate((battle.map.columns, battle.map.rows)):
        wanted = (size + 1 - min(at[axis] for at in ships) - max(at[axis] for at in ships)) // 2
        shifts.append(max(1 - min(at[axis] for at in kept), min(wanted, size - max(at[axis] for at in kept))))
    columns, rows = int(shifts[0] / 2) * 2, shifts[1]  # an odd number of columns would bend the grid
    if columns or rows:
        _slide(battle, columns, rows)
        play.note(Floated(columns, rows))


def _slide(battle: Battle, columns: int, rows: int) -> None:
    def slid(value: Any) -> Any:
        if type(value) is Hex:
            return value if value == NOWHERE else Hex(value.column + columns, value.row + rows)
        if isinstance(value, BaseModel) and not isinstance(value, ShipDesign):
            old = {name: getattr(value, name) for name in type(value).model_fields}
            new = {name: slid(each) for name, each in old.items()}
            if value.model_config.get("frozen"):
                return value if new == old else value.model_construct(**new)
            value.__dict__.update(new)
        elif isinstance(value, dict):
            return {slid(key): slid(each) for key, each in value.items()}
        elif isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(slid, value))
        return value

    rocks = [*battle.rocks, *battle.terrain.rocky_hexes]
    battle.retarget({Rock.id_at(at): Rock.id_at(slid(at)) for at in rocks})
    slid(battle)
    for ship in battle.active():
        ship.cleared = {}
    for side in battle.sides.values():
        side.mines = [mine for mine in side.mines if not battle.map.edge_crossed(mine.at)]
