"""What ships take from one battle into the next."""

import math
from fractions import Fraction

from pydantic import BaseModel

from bot.engine.designs import Design, Scars, Veteran
from bot.engine.text import counted
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.rules.victory import caught

WRECK_REPAIR_SHARE = Fraction(1, 2)  # of its points, to restore all of a ship's Damage


class _Wear(BaseModel):
    """Shields, criticals and locked controls are put right between battles; these are not."""

    hull: int = 0
    marines: int = 0
    shuttles: int = 0
    anti_drones: int = 0


def _scars(ship: Ship) -> Scars | None:
    design = ship.design
    wear = _Wear(
        hull=design.damage - ship.hull,
        marines=max(0, design.marines - ship.marines),
        shuttles=max(0, design.shuttles - ship.shuttles),
        anti_drones=ship.anti_drones_spent,
    )
    stores = {"Marine": wear.marines, "shuttle": wear.shuttles, "Anti-Drone point": wear.anti_drones}
    words = [f"{wear.hull} hull"] if wear.hull else []
    words += [counted(n, noun) for noun, n in stores.items() if n]
    cost = math.ceil(design.points * WRECK_REPAIR_SHARE * wear.hull / design.damage) + sum(stores.values())
    return Scars(summary=", ".join(words), repair_cost=cost, data=wear.model_dump()) if words else None


def veteran(battle: Battle, ship: Ship) -> Veteran:
    """A prize that the reinforcements catch goes back to its owner; a raider that they catch is lost."""
    keeper = None if ship.status == "destroyed" else ship.side
    if caught(battle, ship):
        keeper = ship.brought_by if ship.prize else None
    battles = ship.battles if keeper == ship.brought_by else 0  # a prize sails with a new crew
    design = ship.design.labelled().model_copy(update={"scars": _scars(ship), "battles": battles})
    return Veteran(ship.name, ship.brought_by, keeper, design, ship.id)


def veterans(battle: Battle) -> list[Veteran]:
    return [veteran(battle, ship) for ship in battle.ships]


def carry_over(battle: Battle, ship: Ship, design: Design) -> None:
    wear = _Wear.model_validate(design.scars.data if design.scars else {})
    ship.hull = max(1, ship.hull - wear.hull)
    ship.marines -= wear.marines
    ship.shuttles -= wear.shuttles
    ship.anti_drones_spent = wear.anti_drones
    ship.battles = design.battles
    improved = ship.crew + design.battles // battle.house.battles_to_improve
    ship.crew = max(ship.crew, min(battle.house.best_crew, improved))
