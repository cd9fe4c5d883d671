"""Full Thrust's part in a campaign on a star map."""

from collections.abc import Sequence
from typing import Any

from bot.engine.designs import Design
from bot.engine.theatre import Encounter, Hull, Size, Theatre, Wear
from bot.games.fullthrust.model.design import GAME, Blueprint
from bot.games.fullthrust.rules.design.pricing import as_design, blueprint_of

SMALL, MEDIUM = 44, 99  # the most MASS of each size
_STATION = Blueprint(
    name="Keep",
    type="Station",
    mass=70,
    hull=28,
    armour=(6,),
    thrust=0,
    systems=("2 x fire control", "screen", "4 x pds", "2 x beam 1", "4 x beam 2 all"),
)
_TERRAIN = {"open": "", "nebula": "dust"}  # the rest have the same names
_SYSTEMS, _STORES = ("halved", "out"), ("spent", "fighters", "troops")


class FullThrustTheatre(Theatre):
    points = 1000

    def catalogue(self, stock: Sequence[Design]) -> list[Hull]:
        hulls = (self.hull(design) for design in stock if not blueprint_of(design).civilian)
        return [*(hull for hull in hulls if hull.role == "warship"), self.hull(as_design(_STATION))]

    def hull(self, design: Design) -> Hull:
        ship = blueprint_of(design)
        size: Size = "small" if ship.mass <= SMALL else "medium" if ship.mass <= MEDIUM else "large"
        boxes = ship.hull + sum(ship.armour)
        return Hull(design=design, role="warship" if ship.thrust else "base", size=size, boxes=boxes)

    def scenario(self, encounter: Encounter) -> dict[str, Any]:
        briefing = (
            "The last side on the table wins; at the turn limit, the side that has kept most of its strength."
        )
        return encounter.heading(GAME, briefing) | {
            "deploy": True,
            "sides": [{"name": encounter.defender}, {"name": encounter.attacker}],
            "options": {
                "turns": encounter.turns or 10,
                "terrain": _TERRAIN.get(encounter.terrain, encounter.terrain),
            },
        }

    def wear(self, design: Design) -> Wear:
        scars = design.scars.data if design.scars else {}
        return Wear(
            hull=scars.get("hull", 0) + sum(scars.get("armour", ())),
            systems=len({slot for key in _SYSTEMS for slot in scars.get(key, ())}),
            stores=sum(count for key in _STORES for count in scars.get(key, {}).values()),
            detail=scars,
        )

    def holed(self, wear: Wear, boxes: int) -> Wear:
        detail = wear.detail | {"hull": wear.detail.get("hull", 0) + boxes}
        return wear.model_copy(update={"hull": wear.hull + boxes, "detail": detail})

    def scars(self, design: Design, wear: Wear) -> dict[str, Any]:
        """A yard mends the hull before the armour, and the quick roll strips the armour first."""
        mended = (*(() if wear.systems else _SYSTEMS), *(() if wear.stores else _STORES))
        scars = {key: value for key, value in wear.detail.items() if key not in mended}
        hull = min(scars.get("hull", 0), max(0, wear.hull - sum(scars.get("armour", ()))))
        left, armour = wear.hull - hull, list[int]()
        for layer in reversed(blueprint_of(design).armour):
            armour.insert(0, min(layer, left))
            left -= armour[0]
        return scars | {"hull": hull + left, "armour": armour}
