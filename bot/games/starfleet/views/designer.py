"""A ship's sheet as forms, which take the words that are printed on it."""

from collections.abc import Sequence

from bot.engine.designer import Fields, Line, SheetDesigner, Ticks
from bot.engine.designs import Design
from bot.engine.numbers import show
from bot.engine.pictures import LONGEST_ALT, Section, Sheet
from bot.games.starfleet.model.design import CONTROL, TRACKS, Battery, ShipDesign, box_name
from bot.games.starfleet.model.scenario import Map, Options, Terrain
from bot.games.starfleet.model.state import Battle, Side
from bot.games.starfleet.rules.accelerator import REFIT_YEARS
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.ships.files import labelled, read_design, read_noting
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.sheet import HULL, POWER, sheet

_SIDE = "Design"
_BOX_LINES = {
    "power_boxes": POWER,
    "control_boxes": (*CONTROL, "security"),
    "hull_boxes": HULL,
}
_OTHER_BOXES = "system_boxes"
_WEAPON_LINES = ("weapons", "more_weapons")


def _boxes(boxes: dict[str, int]) -> str:
    return ", ".join(f"{box_name(box)} {count}" for box, count in boxes.items())


def _weapons(weapons: Sequence[Battery]) -> str:
    return ", ".join(f"{each.count} {each.type} {each.arc}" for each in weapons)


def _document(draft: Fields) -> Fields:
    def joined(*keys: str) -> str:
        return ", ".join(draft[key] for key in keys if draft.get(key))

    lines = (*_BOX_LINES, _OTHER_BOXES)
    rest = {key: value for key, value in draft.items() if key not in (*lines, *_WEAPON_LINES)}
    return rest | {"boxes": joined(*lines), "weapons": joined(*_WEAPON_LINES)}


class StarFleetDesigner(SheetDesigner):
    forms = {
        "Name": (
            Line("name", "Name"),
            Line("role", "Type", "Such as: heavy cruiser"),
            Line("bpv", "BPV", "Without refits and drone speeds, which I add"),
            Line("empire", "Empire", "Wanderer, Orion or simulator allows Accelerators"),
            Line("year", "Year in service"),
        ),
        "Movement": (
            Line("hull", "Hull", choices=("Ship", "Asteroid", "Base", "Ground base", "PF", "Interceptor")),
            Line("size_class", "Size class", choices=tuple("12345")),
            Line("move_cost", "Movement cost", "Such as 1 or 2/3"),
            Line("turn_mode", "Turn mode", choices=("AA", *"ABCDEF")),
            Line("breakdown", "Breakdown", "Such as 5-6"),
        ),
        "Shields": (
            Line("shields", "Shields", "#1 to #6; or #1, #2 and #6, #3 and #5, #4: 30 24 20 20"),
            Line("sensor", "Sensor track", "Box by box: 6 6 5 3 1 0"),
            Line("scanner", "Scanner track", "Box by box: 0 0 1 3 5 9"),
            Line("damage_control", "Damage control track", "Box by box: 4 4 2 2 2 0"),
            Line("explosion", "Explosion strength"),
        ),
        "Boxes": (
            Line("power_boxes", "Power", "Such as: L warp 15, R warp 15, impulse 4, APR 2, btty 3"),
            Line("control_boxes", "Control", "Such as: bridge 2, flag 1, emer 1, aux 2, security 2"),
            Line(_OTHER_BOXES, "Systems", "Such as: lab 4, tran 3, trac 2, shuttle 4, probe 1"),
            Line("hull_boxes", "Hull", "Such as: F hull 12, A hull 4, cargo 2, excess damage 6"),
            Line("options", "Option boxes", "Only an asteroid ship has these"),
        ),
        "Weapons": (
            Line(
                "weapons",
                "Weapons",
                "Such as: 4 DISR-22 FA, plasma-F LP, 2 drone-B, ESG",
            ),
            Line("more_weapons", "More weapons", "Such as: 2 PH-1 FH, 2 PH-2 LF+L, PH-3 360"),
            Line("uim", "UIMs"),
            Line("derfacs", "DERFACS", "Yes or no. Leave empty to go by its disruptors and the year"),
            Line("aegis", "Aegis", choices=("None", "Limited", "Full")),
        ),
        "Crew": (
            Line("crew_units", "Crew units", "Leave empty to go by its size class"),
            Line("marines", "Boarding parties", "Leave empty to go by its size class"),
            Line("crew", "Quality", choices=("Poor", "Normal", "Outstanding")),
            Ticks(
                "It is, or has",
                {
                    "nimble": "Nimble",
                    "freighter": "Freighter",
                    "minesweeper": "Minesweeper",
                    "balcony": "Balcony",
                    "legendary_weapons_officer": "Legendary weapons officer",
                },
            ),
        ),
        "Carrier": (
            Line("fighters", "Fighters", "Each needs one of its shuttle boxes"),
            Line("bays", "Bays", "A tunnel deck is two"),
            Line("launch_tubes", "Launch tubes"),
        ),
        "Special": (
            Line("cloak", "Cloak cost", "Energy a turn. Leave empty if it has none"),
            Line("stealth", "Stealth", "An Orion's free ECM"),
            Line("centreline_mounts", "Forward centreline option mounts", "An Orion's"),
            Line("shock_rating", "Shock rating", "For an Orion with Accelerators"),
            Line("refit", "Accelerator refit", "None, overload or overheat. Leave empty for the year's best"),
        ),
    }
    usual = {"hull": "ship", "turn_mode": "D", "aegis": "none", "crew": "normal"}

    def blank(self, name: str) -> Fields:
        return {"name": name, "bpv": 100, "size_class": 3, "move_cost": 1, "shields": "20 20 20 20 20 20"}

    def opened(self, design: Design) -> Fields:
        ship = read_design(design.data)
        draft = {key: value for key, value in design.data.items() if key not in ("boxes", "weapons")}
        draft |= {key: " ".join(map(str, getattr(ship, key))) for key in ("shields", *TRACKS)}
        boxes = {box: count for box, count in ship.boxes.items() if box != "cloak"}
        for line, kinds in _BOX_LINES.items():
            draft[line] = _boxes({box: boxes.pop(box) for box in kinds if box in boxes})
        # Weapons are numbered in order, and that is kept: the second line has the phasers that come last.
        heavy = [n for n, each in enumerate(ship.weapons, 1) if WEAPONS[each.type].family != "phaser"]
        split = max(heavy, default=0)
        return draft | {
            _OTHER_BOXES: _boxes(boxes),
            "options": _boxes(ship.options),
            "weapons": _weapons(ship.weapons[:split]),
            "more_weapons": _weapons(ship.weapons[split:]),
        }

    def finish(self, draft: Fields) -> Design:
        return labelled(read_design(_document(draft)))

    def remarks(self, draft: Fields) -> Sequence[str]:
        return read_noting(_document(draft))[1]

    def sheet(self, design: Design) -> Sheet:
        ship = read_design(design.data)
        sides = {_SIDE: Side(name=_SIDE, ink=0, exits=(), forces=[])}
        ground = {"map": Map(), "terrain": Terrain(), "edges_only": False, "forces": []}
        battle = Battle.model_validate({"title": "", "sides": sides, "options": Options(), **ground})
        built = outfit.build(ship, 1, design.name, _SIDE, max(REFIT_YEARS.values()))
        battle.units[built.id] = built
        for mount in built.mounts:  # with a disruptor's range and a rack's type, as on the paper
            mount.name = mount.type
        drawn = sheet(battle, None, built)
        # What a battle adds to a sheet gives way to the figures that are on the paper.
        kept = [
            each.model_copy(update={"rows": ()}) for each in drawn.sections if each.tracks or each.systems
        ]
        guns = _weapons(ship.weapons) or "none"
        shields = ", ".join(map(str, ship.shields))
        return drawn.model_copy(
            update={
                "subtitle": " · ".join(filter(None, [ship.role, ship.empire.title(), f"{ship.bpv} BPV"])),
                "alt": f"{design.name}: {ship.bpv} BPV. Shields {shields}. Weapons: {guns}."[:LONGEST_ALT],
                "sections": (*kept, Section(heading="Ship data", rows=_figures(ship))),
            }
        )


def _figures(ship: ShipDesign) -> tuple[tuple[str, ...], ...]:
    figures: dict[str, object] = {"size class": ship.size_class}
    if not ship.is_base:
        breakdown = f"{ship.breakdown}-6" if ship.breakdown < 6 else "6"
        figures |= {"move cost": show(ship.move_cost), "turn mode": ship.turn_mode, "breakdown": breakdown}
    said = ship.model_dump(exclude_defaults=True)
    drawn = {"name", "role", "bpv", "empire", "shields", "boxes", "options", "weapons", *TRACKS}
    names = {"marines": "boarding parties", "cloak": "cloak cost", "uim": "UIM", "derfacs": "DERFACS"}
    for key, value in said.items():
        if key not in drawn:
            word = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
            figures.setdefault(names.get(key, key.replace("_", " ")), word)
    return tuple((label, str(value)) for label, value in figures.items())
