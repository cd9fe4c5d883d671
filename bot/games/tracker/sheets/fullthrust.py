"""Full Thrust's sheets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast, get_args

from bot.engine.designs import Design
from bot.engine.orders.forecast import NoDice
from bot.engine.pictures import Sheet
from bot.engine.plane import Point
from bot.engine.refusals import Illegal
from bot.engine.text import counted
from bot.games.fullthrust.model import arcs, attacks, units
from bot.games.fullthrust.model.attacks import Blow, Penetration, Shot, Strike, Turn
from bot.games.fullthrust.model.design import Blueprint
from bot.games.fullthrust.model.options import STANDARD
from bot.games.fullthrust.model.state import Battle, Side
from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules import notation
from bot.games.fullthrust.rules.damage import land_strikes
from bot.games.fullthrust.rules.registry import KINDS, SPINAL, WEAPONS
from bot.games.fullthrust.rules.repairs import repair, repair_parties, repairs_wanted
from bot.games.fullthrust.rules.weapons import mad
from bot.games.fullthrust.rules.weapons.weapon import Charged
from bot.games.fullthrust.ruleset import FullThrust
from bot.games.fullthrust.views import words
from bot.games.tracker.model.state import Hit, Ship, Spinal
from bot.games.tracker.sheets.game import FOE, SIDE, Game, Part, with_notes

_HITS_TAKEN = ("halved", "out", "lost", "needled", "mended")


def battle_of(*ships: units.Ship) -> Battle:
    sides = {name: Side(name=name) for name in (SIDE, FOE)}
    battle = Battle(
        title="", sides=sides, options=STANDARD, width=999, height=999, deploys=False, step="move"
    )
    battle.units = {ship.id: ship for ship in ships}
    return battle


def stand_in(name: str, *kinds: str, at: float = 0) -> units.Ship:
    """For a ship of which the rules need only a name and a few systems."""
    return units.Ship(
        id=2,
        name=name,
        side=FOE,
        brought_by=FOE,
        design=Blueprint(name="stand-in", mass=1, hull=1, thrust=0),
        points=0,
        systems=[System(kind=kind, slot=slot) for slot, kind in enumerate(("drive", *kinds))],
        armour=[],
        at=Point(0, at),
    )


def sheet_of(ship: Ship) -> units.Ship:
    assert ship.fullthrust
    return ship.fullthrust


def _spinals(ship: Ship) -> Iterator[tuple[System, Spinal]]:
    """Each spinal weapon on the sheet, with the one in the tracker: a new one, if that has none."""
    seen = Counter[str]()
    for system in sheet_of(ship).systems:
        if system.kind in SPINAL and system.kind not in ("bobbler", "mad"):
            seen[title := notation.title(system)] += 1
            kept = (gun for gun in ship.spinals if (notation.title(gun), gun.slot) == (title, seen[title]))
            yield system, next(kept, None) or Spinal(**system.model_dump() | {"slot": seen[title]})


class FullThrustSheets(Game[Turn]):
    rules = FullThrust()
    blows = get_args(Penetration)
    has_sides = False
    ammunition = "{} rounds"

    def fit(self, ship: Ship, design: Design) -> None:
        sheet = self.rules.muster.enlist(self.play(battle_of(), NoDice()), SIDE, design, ship.name)
        ship.fullthrust = sheet
        ship.mass = sheet.design.mass
        ship.bobbler_class = max((bobbler.rating for bobbler in sheet.fitted("bobbler")), default=None)
        generator = next(iter(sheet.fitted("mad")), None)
        ship.mad, ship.mad_charges = (
            ((ship.mad or mad.Charge()), generator.left) if generator else (None, None)
        )
        ship.mad_out, ship.accelerators = False, {}
        ship.spinals = [Spinal(**gun.model_dump(exclude=set(_HITS_TAKEN))) for _, gun in _spinals(ship)]

    def battle(self, ship: Ship) -> Battle:
        sheet = sheet_of(ship)
        sheet.fate = "destroyed" if ship.destroyed else ""
        for system, gun in _spinals(ship):
            for field in (*_HITS_TAKEN, "charge"):
                setattr(system, field, getattr(gun, field))
        for generator in sheet.fitted("mad")[:1] if ship.mad else ():
            generator.charge, generator.out = ship.mad.total if ship.mad else 0, ship.mad_out
            generator.spent = max(0, generator.rounds - (ship.mad_charges or 0))
        return battle_of(sheet)

    def keep(self, ship: Ship) -> None:
        sheet = sheet_of(ship)
        ship.destroyed = bool(sheet.fate)
        for system, gun in _spinals(ship):
            for field in (*_HITS_TAKEN, "charge"):
                setattr(gun, field, getattr(system, field))
            gun.charge, system.charge = 0 if system.out else gun.charge, 0
        for generator in sheet.fitted("mad")[:1]:
            if ship.mad:
                ship.mad.total = 0 if generator.out else generator.charge
            ship.mad_out, generator.charge = generator.out, 0

    def land(self, play: Turn, ship: Ship, hits: Sequence[Hit]) -> None:
        """Together, as the hits of one phase do."""
        sheet = sheet_of(ship)
        for waiting in hits:
            by, kind = stand_in(waiting.by or "the table"), waiting.weapon
            blows = [Blow(points, cast("Penetration", how)) for points, how in waiting.blows]
            hit = attacks.Hit(
                {},
                blows,
                check_at=waiting.check_at,
                pulses=waiting.pulses,
                needles=waiting.system is not None,
            )
            shot = Shot(play.battle, by, System(kind=kind), sheet, at_system=waiting.system)
            play.strikes.append(Strike(by, by.at, kind, sheet, hit, shot if kind in WEAPONS else None))
        land_strikes(play)

    def has_repairs(self, ship: Ship) -> bool:
        return bool(repairs_wanted(sheet_of(ship)) and repair_parties(sheet_of(ship)))

    def damage_control(self, play: Turn, ship: Ship) -> None:
        if not self.has_repairs(ship):
            raise Illegal(f"{ship.shown} has no system that damage control can repair.")
        repair(play, sheet_of(ship))

    def standing(self, ship: Ship) -> str:
        sheet = sheet_of(ship)
        out = sum(system.hits > 0 for system in sheet.systems)
        return words.standing(sheet) + (f", {counted(out, 'system')} hit" if out and not sheet.fate else "")

    def health(self, ship: Ship) -> float:
        return sheet_of(ship).hull_left / sheet_of(ship).design.hull

    def parts(self, ship: Ship) -> list[Part]:
        sheet = sheet_of(ship)
        parts = [
            Part("Hull", "hull", sheet.hull_left, sheet.design.hull),
            Part("Armour", "armour", sum(sheet.armour), sum(sheet.design.armour)),
        ]
        for system in sheet.systems:
            whole = 1 + KINDS[system.kind].takes_two_hits
            parts.append(Part(notation.label(sheet, system), f"w{system.slot}", whole - system.hits, whole))
        return parts

    def redrawn(self, sheet: Sheet, ship: Ship, *, own: bool) -> Sheet:
        """Arming is secret in the tracker, so others are not shown the empty charges of their view."""
        if own:
            return sheet
        secret = (system for system, _ in _spinals(ship) if isinstance(WEAPONS[system.kind], Charged))
        sheet = with_notes(sheet, {notation.label(sheet_of(ship), system): "" for system in secret})
        return sheet.model_copy(update={"alt": re.sub(r", charge [0-9]+ of [0-9]+", "", sheet.alt)})

    def make_ready(self, ship: Ship, weapon: str) -> None:
        for system in notation.find_systems(sheet_of(ship), weapon, sheet_of(ship).systems, "weapon"):
            system.used, system.wait = False, 0

    def end_turn(self, ship: Ship) -> None:
        for system in sheet_of(ship).systems:
            system.used, system.wait = False, max(0, system.wait - 1)

    def arcs(self, off_bow: float) -> Sequence[str]:
        return arcs.arcs_at(off_bow)
