"""Star Fleet Battles' part in a campaign on a star map."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.designs import Design
from bot.engine.theatre import Encounter, Hull, Size, Theatre, Wear
from bot.games.starfleet.model.design import BOXES, GAME, ShipDesign
from bot.games.starfleet.rules.ships.files import read_design

YEAR = 180  # late enough for every design but an X-ship
SMALLEST_WARSHIP = 4  # size class
_TERRAIN: dict[str, dict[str, Any]] = {
    "open": {},
    "asteroids": {"asteroid_fields": ["2010", "2322", "1816"]},
    "planet": {"planets": ["0615"], "rings": [{"at": "0615", "radius": 2}]},
    "nebula": {"nebula": "all"},
    "star": {},  # too far off to matter at this scale
    "mixed": {"planets": ["0615"], "asteroid_fields": ["2010", "2322"]},
}


def _boxes(ship: ShipDesign) -> dict[str, int]:
    """Those that a star map counts as its hull."""
    return {box: ship.count(box) for box in BOXES if ship.count(box) and box != "excess"}


def _shared_out(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """In proportion, and to none more than its weight."""
    whole = sum(weights.values())
    shares, given, passed = {}, 0, 0
    for box, weight in weights.items():
        passed += weight
        shares[box] = min(total, whole) * passed // max(1, whole) - given
        given += shares[box]
    return shares


class StarFleetTheatre(Theatre):
    points = 600

    def catalogue(self, stock: Sequence[Design]) -> list[Hull]:
        ships = [(design, read_design(design.data)) for design in stock]
        usable = [
            (d, s)
            for d, s in ships
            if s.year <= YEAR and s.size_class <= SMALLEST_WARSHIP and not s.freighter
        ]
        bases = (design for design, ship in usable if ship.hull == "base" and ship.size_class <= 2)
        base = min(bases, key=lambda design: design.points)
        return [*(self.hull(design) for design, ship in usable if not ship.is_base), self.hull(base)]

    def hull(self, design: Design) -> Hull:
        ship = read_design(design.data)
        size: Size = "small" if ship.size_class >= 4 else "medium" if ship.size_class == 3 else "large"
        boxes = max(1, sum(_boxes(ship).values()))
        return Hull(design=design, role="base" if ship.is_base else "warship", size=size, boxes=boxes)

    def scenario(self, encounter: Encounter) -> dict[str, Any]:
        briefing = (
            "Damage, cripple, drive off or destroy the enemy: the higher score at the end wins. With its first "
            "energy form a ship can buy mines and marines, whose price scores for the enemy."
        )
        ready = {"weapon_status": 3, "buys_late": True}
        guard = {"at": "1211", "to": "1220", "facings": ["B", "C"], "speed": 10} | ready
        base = {"name": "Base", "at": "1015", "base": True} | ready
        attack = {"at": "3211", "to": "3220", "facings": ["E", "F"], "speed": 15} | ready
        return encounter.heading(GAME, briefing) | {
            "options": {"year": max(YEAR, encounter.year), "turn_limit": encounter.turns or 8},
            "terrain": _TERRAIN[encounter.terrain],
            "sides": [
                {"name": encounter.defender, "forces": [guard, base] if encounter.has_base else [guard]},
                {"name": encounter.attacker, "forces": [attack]},
            ],
        }

    def wear(self, design: Design) -> Wear:
        """Its weapons, and tracks such as the sensors', are its systems."""
        scars, hull = design.scars.data if design.scars else {}, _boxes(read_design(design.data))
        boxes = scars.get("boxes", {})
        return Wear(
            hull=sum(lost for box, lost in boxes.items() if box in hull),
            systems=sum(scars.get("weapons", {}).values())
            + sum(n for b, n in boxes.items() if b not in hull),
            stores=sum(_count(spent) for key, spent in scars.items() if key not in ("boxes", "weapons")),
            detail=scars,
        )

    def scars(self, design: Design, wear: Wear) -> dict[str, Any]:
        """Repairs and the quick roll's damage are spread over its boxes."""
        hull, before = _boxes(read_design(design.data)), wear.detail.get("boxes", {})
        lost = {box: min(count, before.get(box, 0)) for box, count in hull.items()}
        if (more := wear.hull - sum(lost.values())) > 0:
            added = _shared_out(more, {box: hull[box] - lost[box] for box in hull})
            lost = {box: lost[box] + added[box] for box in hull}
        else:
            lost = _shared_out(wear.hull, lost)
        boxes = (before if wear.systems else {}) | lost
        return (wear.detail if wear.stores else {"drones": {}}) | {
            "boxes": {box: count for box, count in boxes.items() if count},
            "weapons": wear.detail.get("weapons", {}) if wear.systems else {},
        }


def _count(spent: Any) -> int:
    if isinstance(spent, dict):
        return sum(map(_count, spent.values()))
    return len(spent) if isinstance(spent, list) else spent if isinstance(spent, int) else 0
