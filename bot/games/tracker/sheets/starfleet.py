"""Star Fleet Battles' sheets."""

from collections.abc import Sequence

from bot.engine.designs import Design
from bot.engine.pictures import Sheet
from bot.engine.plane import off_bow
from bot.games.starfleet.model import hexes, units
from bot.games.starfleet.model.accelerator import Accelerator
from bot.games.starfleet.model.design import BOXES, TRACKS, Battery, ShipDesign, box_name
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.scenario import Map, Options, Terrain
from bot.games.starfleet.model.state import Battle, Play, Side
from bot.games.starfleet.model.units import Mount, Unit
from bot.games.starfleet.rules import accelerator, kind
from bot.games.starfleet.rules.combat import fire
from bot.games.starfleet.rules.combat.damage import score_internals
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.ships import outfit, systems
from bot.games.starfleet.rules.ships.files import read_design
from bot.games.starfleet.rules.weapons.registry import WEAPONS, mounts_named
from bot.games.starfleet.rules.weapons.weapon import FireStep, Weapon
from bot.games.starfleet.ruleset import StarFleet
from bot.games.tracker.model.state import Hit, Ship
from bot.games.tracker.sheets.game import FOE, SIDE, Game, Part, with_notes

YEAR = max(accelerator.REFIT_YEARS.values())  # a sheet has every refit, unless its design says otherwise
HERE = Hex(50, 50)
ENVELOPING = "enveloping"
_OF_A_BATTLE = ("repairs", "turn mode")  # rows of a sheet
# How a blow lands, unless it is on the facing shield alone.
SPREADS = {FireStep.PULSES: "PPD", FireStep.LAST_HELLBORES: "hellbore"}


def battle_of(*present: Unit) -> Battle:
    sides = {name: Side(name=name, ink=0, exits=(), forces=[]) for name in (SIDE, FOE)}
    ground = {"map": Map(columns=99, rows=99), "terrain": Terrain(), "edges_only": False, "forces": []}
    battle = Battle.model_validate({"title": "", "sides": sides, "options": Options(), **ground})
    battle.turn, battle.step, battle.last_id = 1, "fire", 2
    battle.units = {unit.id: unit for unit in present}  # type: ignore[misc]
    return battle


def _built(design: ShipDesign, name: str) -> units.Ship:
    ship = outfit.build(design, 1, name, SIDE, YEAR)
    ship.at, ship.status = HERE, "active"
    return ship


def stand_in(name: str, *weapons: Weapon, size_class: int = 3) -> units.Ship:
    batteries = tuple(Battery(type=weapon.name, arc="360") for weapon in weapons)
    design = ShipDesign(
        name="stand-in",
        bpv=1,
        size_class=size_class,
        shields=(0,) * 6,
        boxes={},
        weapons=batteries,
        derfacs=False,
    )
    return _built(design, name)


def sheet_of(ship: Ship) -> units.Ship:
    assert ship.starfleet
    return ship.starfleet


def accelerator_mounts(sheet: units.Ship) -> dict[str, Mount]:
    """By their names in the tracker, where the first has no number."""
    return {mount.name.removesuffix(" 1"): mount for mount in sheet.mounts if mount.accelerator}


def _source(bearing: float | None) -> Unit:
    """Something that lies that way from a sheet, which faces up the map. Unless told, that is dead ahead."""
    at = min(HERE.ring(12), key=lambda place: abs(off_bow(HERE.bearing_to(place), bearing or 0)))
    return Unit(kind="source", id=2, name="", side=FOE, at=at)


class StarFleetSheets(Game[Play]):
    rules = StarFleet()
    blows = ("normal", ENVELOPING, "internal", *SPREADS.values())

    def fit(self, ship: Ship, design: Design) -> None:
        ship.starfleet = sheet = _built(read_design(design.data), ship.name)
        ship.crew, ship.spinals, ship.mad, ship.mass, ship.bobbler_class = sheet.crew, [], None, None, None
        for name, mount in accelerator_mounts(sheet).items():
            mount.accelerator = ship.accelerators.get(name, mount.accelerator)
            assert mount.accelerator
            mount.accelerator.damaged = False
        self.keep(ship)

    def battle(self, ship: Ship) -> Battle:
        sheet = sheet_of(ship)
        sheet.status, sheet.crew = "destroyed" if ship.destroyed else "active", ship.crew
        for name, mount in accelerator_mounts(sheet).items():
            mount.accelerator = ship.accelerators.get(name, mount.accelerator)
        return battle_of(sheet)

    def keep(self, ship: Ship) -> None:
        sheet = sheet_of(ship)
        ship.destroyed, ship.accelerators = sheet.status == "destroyed", {}
        for name, mount in accelerator_mounts(sheet).items():
            assert mount.accelerator
            ship.accelerators[name] = gun = mount.accelerator
            mount.accelerator = Accelerator(type=gun.type, damaged=gun.damaged)

    def land(self, play: Play, ship: Ship, hits: Sequence[Hit]) -> None:
        """All that strikes one shield is one volley (D4.22)."""
        sheet, internals = sheet_of(ship), 0
        steps = {how: step for step, how in SPREADS.items()}
        volleys: dict[FireStep, list[kind.Volley]] = {step: [] for step in FireStep}
        for hit in hits:
            for points, how in hit.blows:
                if how == "internal":
                    internals += points
                else:
                    strike = kind_of(sheet).enveloped if how == ENVELOPING else kind_of(sheet).hit
                    volleys[steps.get(how, FireStep.ORDINARY)] += strike(
                        play, sheet, points, _source(hit.bearing)
                    )
        for step, struck in volleys.items():
            fire.land(play, step, struck)
        if internals and sheet.status == "active":
            score_internals(play, sheet, internals, "game master", systems.crippled(sheet))

    def standing(self, ship: Ship) -> str:
        sheet = sheet_of(ship)
        notes = {
            f"shields #1-6: {', '.join(map(str, sheet.shields))}": True,
            f"{round(100 * systems.health(sheet))}% of its boxes": systems.health(sheet) < 1,
            "crippled": systems.crippled(sheet),
        }
        return ", ".join(note for note in notes if notes[note]) if sheet.in_play else sheet.status

    def health(self, ship: Ship) -> float:
        return systems.health(sheet_of(ship))

    def parts(self, ship: Ship) -> list[Part]:
        sheet, design = sheet_of(ship), sheet_of(ship).design
        shields = enumerate(zip(sheet.shields, design.shields, strict=True), 1)
        mounts = ((n, mount, WEAPONS[mount.type].boxes) for n, mount in enumerate(sheet.mounts, 1))
        return [
            *(Part(f"Shield {number}", f"shield {number}", *boxes) for number, boxes in shields),
            *(Part(mount.name, f"w{number}", boxes - mount.lost, boxes) for number, mount, boxes in mounts),
            *(
                Part(box_name(box), box, sheet.left(box), design.count(box))
                for box in (*BOXES, *design.other_boxes, *TRACKS)
            ),
        ]

    def redrawn(self, sheet: Sheet, ship: Ship, *, own: bool) -> Sheet:
        design, mounts = sheet_of(ship).design, filter(systems.intact, sheet_of(ship).mounts)
        kept = [m for m in mounts if own and (m.accelerator or WEAPONS[m.type].needs_ammunition)]
        sheet = with_notes(sheet, {m.name: f"{m.arc}, {WEAPONS[m.type].state(m)}" for m in kept})
        sections = [
            section.model_copy(update={"rows": tuple(r for r in section.rows if r[0] not in _OF_A_BATTLE)})
            for section in sheet.sections
        ]
        subtitle = f"{design.name} {design.role}, {design.bpv} BPV. {self.standing(ship).capitalize()}"
        alt = f"{ship.name}: {self.standing(ship)}. Lost:{sheet.alt.rpartition('Lost:')[2]}"
        return sheet.model_copy(update={"subtitle": subtitle, "alt": alt, "sections": tuple(sections)})

    def make_ready(self, ship: Ship, weapon: str) -> None:
        for place in mounts_named(sheet_of(ship), weapon):
            sheet_of(ship).mounts[place].shots = 0

    def end_turn(self, ship: Ship) -> None:
        for mount in sheet_of(ship).mounts:
            mount.shots, mount.used = 0, ()

    def arcs(self, off_bow: float) -> Sequence[str]:
        return [
            arc for arc in ("FA", "LF", "RF", "L", "R", "LR", "RR", "RA") if hexes.in_arc(arc, off_bow % 360)
        ]
