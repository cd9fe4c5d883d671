"""A ship's sheet as forms."""

import re
from typing import Any

from bot.engine.designer import Fields, Line, SheetDesigner
from bot.engine.designs import Design
from bot.engine.pictures import Sheet
from bot.games.acta.model.design import ARCS, Mount, read_fleet_list, trait_text, unlabelled
from bot.games.acta.model.house import standard_house
from bot.games.acta.model.scenario import ConvoyOptions
from bot.games.acta.model.state import Battle, Side
from bot.games.acta.play.muster import commission
from bot.games.acta.views.sheet import sheet

_SIDE = "Design"
_ARC = "|".join(sorted(ARCS, key=len, reverse=True))


def _weapon(typed: str) -> dict[str, Any]:
    """From `2 phaser-1 FH range 18`, or `Phaser-1 FH 2 AD`. What is left over is its type."""
    parts = {
        "range": r"\brange ?(\d+)|\b(\d+) ?(?:\"|in\b|inches\b)",
        "dice": r"^(\d+) ?(?:[x×]|ad\b|dice\b)? |(?<![-\w])(\d+) ?(?:ad|dice)\b",
        "arc": rf"(?<= )((?:{_ARC})(?:[ +/]+(?:{_ARC}))*)\s*$",
    }
    fields = {}
    for name, pattern in parts.items():
        if found := re.search(pattern, typed, re.IGNORECASE):
            fields[name] = next(filter(None, found.groups()))
            typed = f"{typed[: found.start()]} {typed[found.end() :]}".strip()
    return fields | {"type": typed}


def _written(mount: Mount) -> str:
    return f"{mount.dice} {mount.type} {mount.arc}" + (f" range {mount.range}" if mount.range else "")


class CallToArmsDesigner(SheetDesigner):
    forms = {
        "Name": (
            Line("name", "Name"),
            Line("points", "Points"),
            Line("kind", "Kind", choices=("Warship", "Dreadnought", "Civilian")),
            Line("fleet", "Fleet", "The list that it belongs to"),
            Line("initiative", "Initiative", "Of its fleet, -5 to 5"),
        ),
        "Hull": (
            Line("turn", "Turn"),
            Line("shields", "Shields"),
            Line("damage", "Damage", "With the point at which it is crippled, as printed: 20/7"),
            Line("marines", "Marines"),
            Line("shuttles", "Shuttles"),
        ),
        "Weapons and traits": (
            Line(
                "weapons", "Weapons", "Dice, type and arc: 2 phaser-1 FH, 2 disruptor F range 15, 1 drone T"
            ),
            Line("traits", "Traits", "Such as: Agile, Anti-Drone 1, Tractor Beam 2, Transporter 3"),
            Line("cheapest", "Is it the cheapest warship of its fleet?", choices=("Yes", "No")),
        ),
    }
    usual = {"kind": "warship", "cheapest": "yes"}

    def blank(self, name: str) -> Fields:
        return {"name": name, "points": 100, "turn": 4, "shields": 16, "damage": "12"}

    def opened(self, design: Design) -> Fields:
        ship = unlabelled(design)
        return {key: value for key, value in design.data.items() if key != "crippled"} | {
            "damage": f"{ship.damage}" + ("" if ship.crippled is None else f"/{ship.crippled}"),
            "traits": ", ".join(trait_text(trait, score) for trait, score in ship.traits.items()),
            "weapons": ", ".join(map(_written, ship.weapons)),
            "cheapest": "Yes" if ship.cheapest else "No",
        }

    def finish(self, draft: Fields) -> Design:
        weapons = [
            _weapon(item.strip()) for item in re.split("[,;]", draft.get("weapons", "")) if item.strip()
        ]
        return read_fleet_list(draft | {"weapons": weapons}).designs[0]

    def sheet(self, design: Design) -> Sheet:
        sides, ship = {_SIDE: Side(name=_SIDE)}, unlabelled(design)
        house, options = standard_house(), ConvoyOptions()
        battle = Battle(
            title="", sides=sides, raider=_SIDE, convoy=_SIDE, options=options, house=house, turn=1
        )
        built = commission(battle, _SIDE, ship, design.name)
        built.status = "on table"
        subtitle = f"{ship.fleet} {ship.kind} · {ship.points} points"
        return sheet(battle, built).model_copy(update={"subtitle": subtitle})
