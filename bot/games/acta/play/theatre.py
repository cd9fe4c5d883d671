"""A Call to Arms' part in a campaign on a star map. A raid is Convoy Attack!; any other battle is pitched."""

from collections.abc import Sequence
from typing import Any

from bot.engine.designs import Design
from bot.engine.theatre import Encounter, Hull, Role, Size, Theatre, Wear
from bot.games.acta.model.design import ShipDesign, unlabelled

SMALL, MEDIUM = 125, 250  # the most points of each size
_STATION = {
    "name": "Watch Station",
    "points": 200,
    "turn": 16,
    "shields": 30,
    "damage": 48,
    "marines": 8,
    "traits": ["Immobile", "Anti-Drone 1"],
    "weapons": [
        {"type": "phaser-1", "dice": 6},
        {"type": "photon", "dice": 2},
        {"type": "phaser-3", "dice": 2},
    ],
}
_RAID = (
    "Raiders have until the turn limit to shoot down a freighter's shields, board it and take it off the table. "
    "Whatever of theirs is still here then is lost. The convoy's civilians move first, and may not leave."
)
_PITCHED = "The last side on the table wins; at the turn limit, the side with more victory points."


class ConvoyTheatre(Theatre):
    points = 800
    keeps_systems = False

    def catalogue(self, stock: Sequence[Design]) -> list[Hull]:
        return [self.hull(design) for design in (*stock, ShipDesign.model_validate(_STATION).labelled())]

    def hull(self, design: Design) -> Hull:
        ship = unlabelled(design)
        role: Role = "freighter" if ship.civilian else "base" if "immobile" in ship.traits else "warship"
        size: Size = "small" if ship.points <= SMALL else "medium" if ship.points <= MEDIUM else "large"
        return Hull(design=design, role=role, size=size, boxes=ship.damage)

    def scenario(self, encounter: Encounter) -> dict[str, Any]:
        return encounter.heading("acta", _RAID if encounter.is_convoy else _PITCHED) | {
            "sides": [
                {"name": encounter.attacker, "role": "raider"},
                {"name": encounter.defender, "role": "convoy"},
            ],
            "options": {
                "fleets": "open",
                "reinforcements": encounter.is_convoy,
                "debris": encounter.terrain != "open",
                "turns": 8 if encounter.is_convoy else encounter.turns or 8,
            },
        }

    def wear(self, design: Design) -> Wear:
        scars = design.scars.data if design.scars else {}
        hull = scars.get("hull", 0)
        return Wear(hull=hull, stores=sum(scars.values()) - hull, detail=scars)

    def scars(self, design: Design, wear: Wear) -> dict[str, Any]:
        return (wear.detail if wear.stores else {}) | {"hull": wear.hull}
