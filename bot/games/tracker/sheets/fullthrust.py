"""Full Thrust in the tracker."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast, get_args

from bot.engine.designs import Design
from bot.engine.dice import Dice, EnteredDice, faces_text
from bot.engine.events import Log
from bot.engine.orders.forecast import NoDice
from bot.engine.pictures import Sheet
from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import counted, escape, find, fold
from bot.games.fullthrust.model import arcs, attacks, units
from bot.games.fullthrust.model.attacks import Attack, Blow, Menace, Penetration, Shot, Strike, Threat, Turn
from bot.games.fullthrust.model.design import Blueprint
from bot.games.fullthrust.model.options import STANDARD
from bot.games.fullthrust.model.state import Battle, Side
from bot.games.fullthrust.model.units import MOST_SCREENS, Group, System
from bot.games.fullthrust.rules import defence, fighters, gunnery, notation, protection, wings
from bot.games.fullthrust.rules.damage import land_strikes
from bot.games.fullthrust.rules.registry import KINDS, ORDNANCE, SPINAL, WEAPONS
from bot.games.fullthrust.rules.repairs import repair, repair_parties, repairs_wanted
from bot.games.fullthrust.rules.weapons import mad
from bot.games.fullthrust.rules.weapons.ordnance import Travelling
from bot.games.fullthrust.rules.weapons.weapon import Charged
from bot.games.fullthrust.ruleset import FullThrust
from bot.games.fullthrust.views import words
from bot.games.tracker.model.state import Hit, Ship, Spinal
from bot.games.tracker.sheets.game import (
    FOE,
    SIDE,
    Game,
    Gun,
    Part,
    Scored,
    Sight,
    Volley,
    each_gun,
    with_notes,
)

_GUNS = [*WEAPONS.values(), KINDS["pds"]]
_HITS_TAKEN = ("halved", "out", "lost", "needled", "mended")
_FIGHTERS = re.compile(r"(?:([0-9]{1,6}) (?:x )?)?(?:(attack|torpedo|heavy|fast) )?fighters?")
_MENACES: dict[str, Menace] = {menace: menace for menace in get_args(Menace)}
_MENACES |= {"plasma bolt": "bolt", "salvoes": "salvo", "missiles": "missile", "mt missile": "missile"}
KILLS = "kills"  # what point defence scores
ARMOUR = {
    "normal": "Armour absorbs it first",
    "half-penetrating": "Half, rounded up, goes on armour",
    "piercing": "Each hit puts 1 on each layer of armour",
    "internal": "It goes straight to the hull",
}


def _battle(*ships: units.Ship) -> Battle:
    sides = {name: Side(name=name) for name in (SIDE, FOE)}
    battle = Battle(
        title="", sides=sides, options=STANDARD, width=999, height=999, deploys=False, step="move"
    )
    battle.units = {ship.id: ship for ship in ships}
    return battle


def _stand_in(name: str, *kinds: str, at: float = 0) -> units.Ship:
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


def _sheet(ship: Ship) -> units.Ship:
    assert ship.fullthrust
    return ship.fullthrust


def _spinals(ship: Ship) -> Iterator[tuple[System, Spinal]]:
    """Each spinal weapon on the sheet, with the one in the tracker: a new one, if that has none."""
    seen = Counter[str]()
    for system in _sheet(ship).systems:
        if system.kind in SPINAL and system.kind not in ("bobbler", "mad"):
            seen[title := notation.title(system)] += 1
            kept = (gun for gun in ship.spinals if (notation.title(gun), gun.slot) == (title, seen[title]))
            yield system, next(kept, None) or Spinal(**system.model_dump() | {"slot": seen[title]})


def spend_round(ship: Ship, gun: Spinal) -> None:
    """For a spinal weapon that draws on a magazine of the sheet."""
    sheet, weapon = ship.fullthrust, ORDNANCE.get(gun.kind)
    if sheet and weapon and weapon.companion:
        if reason := weapon.unready(sheet, gun, STANDARD):
            raise Illegal(f"{ship.shown}'s {weapon.name} cannot fire: {reason} ({weapon.name}).")
        weapon.loaded(sheet)[0].spent += 1


def screen_of(target: Ship | None, sight: Sight) -> int | None:
    """None if nothing says."""
    if sight.order.screen is not None and sight.order.screen > MOST_SCREENS:
        raise Illegal(f"Screens go up to level {MOST_SCREENS}, not {sight.order.screen}.")
    if sight.order.screen is None and target and target.fullthrust:
        return target.fullthrust.screen_against(Point(0, 0))
    return sight.order.screen


def roll(attack: Attack, shot_down: int, dice: Dice) -> attacks.Hit:
    """Ordnance that point defence can meet arrives as a marker, as in a battle."""
    weapon = ORDNANCE.get(attack.system.kind)
    if not weapon or not weapon.menace:
        return WEAPONS[attack.system.kind].roll(attack, dice)
    target = _stand_in("", *["screen"] * attack.screen, at=attack.range)
    for screen in target.fitted("screen")[: attack.advanced]:
        screen.traits = ("advanced",)
    turn = Turn(_battle(target), dice, Log())
    marker = weapon.marker(Shot(turn.battle, _stand_in(""), attack.system, target, target.at))
    marker.strength = weapon.dice(attack) if isinstance(weapon, Travelling) else marker.strength
    weapon.impact(turn, marker, Threat(marker, weapon.menace, [target], kills=[(marker.at, shot_down)]))
    return turn.strikes[0].hit if turn.strikes else attacks.Hit({})


def through_screens(attack: Attack, shot_down: int, faces: Sequence[int]) -> str:
    """Where the target's screens are not known, the same dice are scored against each level."""
    levels = range(1, MOST_SCREENS + 1)
    through = ((n, roll(attack._replace(screen=n), shot_down, EnteredDice(faces)).damage) for n in levels)
    return "Through " + "; ".join(f"screen {level}, {damage}" for level, damage in through)


def armour_text(kind: str, hit: attacks.Hit) -> str:
    past = sum(blow.points for blow in hit.blows if blow.penetration == "penetrating")
    usual = hit.blows[0].penetration if hit.blows else WEAPONS[kind].penetration
    return f"The {past} from re-rolls passes armour" if past else ARMOUR[usual]


def kept(by: Ship, kind: str, hit: attacks.Hit, system: int | None = None) -> Hit | None:
    """As it waits to be applied."""
    blows, needled = (
        tuple((blow.points, blow.penetration) for blow in hit.blows),
        system if hit.needles else None,
    )
    waiting = Hit(
        by=by.name, weapon=kind, blows=blows, check_at=hit.check_at, pulses=hit.pulses, system=needled
    )
    return waiting if hit.landed else None


class _Gunnery:
    def __init__(self, firer: Ship, target: Ship | None, sight: Sight) -> None:
        self.firer, self.target, self.sight = firer, target, sight
        self.screen = screen_of(target, sight)
        self.menace = _MENACES.get(fold(sight.order.target or "")) if not target else None
        self.options = set[str]()

    def named(self, typed: str, count: int) -> list[System]:
        if not (sheet := self.firer.fullthrust):
            return [System(**notation.read_mount(typed, _GUNS, "weapon").model_dump()) for _ in range(count)]
        guns = [s for s in sheet.systems if s.kind in WEAPONS or s.kind == "pds"]
        if typed == "all":
            return [s for s in guns if s.kind in WEAPONS and s.kind not in SPINAL and not s.rounds]
        return notation.find_systems(sheet, typed, guns, "weapon")

    def ready(self, system: System) -> Gun:
        sheet = self.firer.fullthrust
        name = escape(notation.label(sheet, system) if sheet else notation.title(system))
        if self.menace or system.kind == "pds":
            return self._defence(name, system)
        weapon, distance = WEAPONS[system.kind], self.sight.distance("mu")
        attack = self._attack(system, distance)
        shot = Shot(_battle(sheet), sheet, system, None, Point(0, distance)) if sheet else None
        if reason := self._why_not(attack, shot):
            raise Illegal(f"{name} cannot fire: {reason} ({weapon.name}).")
        if shot:
            weapon.spend(Turn(shot.battle, NoDice(), Log()), shot)
        self.options |= {"screen"} | ({"shot_down"} if getattr(weapon, "menace", None) else set())
        self.firer.fired.append(system.kind)
        return partial(
            self._fire,
            name,
            attack,
            self._mark() if weapon.aims_at_system or "needle" in system.traits else None,
        )

    def _attack(self, system: System, distance: float) -> Attack:
        """It meets the defences on its target's sheet. Only a gravitic gun needs to be told a velocity."""
        weapon, target, velocity = WEAPONS[system.kind], self.target, self.sight.order.velocity
        attack = Attack(system, distance)
        if target and (sheet := target.fullthrust):
            attack = protection.meet(_battle(sheet), weapon, system, sheet.at.step(0, distance), sheet)
        if system.kind == "gravitic gun":
            self.options.add("velocity")
            if velocity is None:
                raise Illegal(f"Give the target's `velocity`: the damage grows with it ({weapon.name}).")
        screen = attack.screen if self.sight.order.screen is None else self.sight.order.screen
        return attack._replace(
            screen=screen, target_mass=(target and target.mass) or 1, velocity=velocity or 0
        )

    def _why_not(self, attack: Attack, shot: Shot | None) -> str:
        system, ordnance = attack.system, ORDNANCE.get(attack.system.kind)
        weapon, off_bow = WEAPONS[system.kind], self.sight.off_bow
        if shot and (reason := gunnery.unable(shot.battle, shot.ship, system)):
            return reason
        if shot and off_bow is not None and not gunnery.bears(shot.ship, system, off_bow):
            return f"on the map, the target is in arc {arcs.arcs_at(off_bow)[0]}"
        reach = ordnance.reach_of(shot) if ordnance and shot else weapon.reach(system, attack.target_mass)
        in_reach = weapon.dice(attack) and attack.range <= reach
        return "" if in_reach else f"it does nothing at {attack.range:g} mu, and its limit is {reach:g}"

    def _mark(self) -> int | None:
        """The system that a needle beam aims at: the most vital, unless one is named."""
        if not (self.target and (sheet := self.target.fullthrust)):
            return None
        self.options.add("system")
        marks, named = gunnery.needle_marks(sheet), self.sight.order.system
        found = notation.find_systems(sheet, named, marks, "working system") if named else marks
        return found[0].slot if found else None

    def _fire(self, name: str, attack: Attack, mark: int | None, dice: Dice) -> Scored:
        weapon, shot_down = WEAPONS[attack.system.kind], self.sight.order.shot_down or 0
        before = len(dice.rolls)
        hit = roll(attack, shot_down, dice)
        screen = f", screen {attack.screen}" if attack.screen and weapon.screened else ""
        where = f" at {attack.range:g} mu" if attack.range else ""
        working = f"{name}{where}{screen}, {weapon.dice_text(attack)}: "
        working += f"{hit.dice_text or 'shot down'} = {hit.damage} ({weapon.name})."
        if hit.damage and weapon.screened and self.screen is None:
            faces = [face for rolled in dice.rolls[before:] for face in rolled.faces]
            working += f" {through_screens(attack, shot_down, faces)}."
        if hit.damage and not (self.target and self.target.fullthrust):
            working += f" {armour_text(weapon.id, hit)}."
        if hit.pulses:
            working += f" {counted(hit.pulses, 'hit')}, each a check of one system."
        if hit.troops:
            working += f" It lands {counted(hit.troops, 'boarder')}, whose fight is yours to roll."
        if hit.needles:
            working += " It destroys the system that it was aimed at."
        return Scored(hit.damage, working, kept(self.firer, weapon.id, hit, mark))

    def _defence(self, name: str, gun: System) -> Gun:
        menace = self.menace = find(
            self.sight.order.target or "fighters", _MENACES, "target for point defence"
        )
        if not (scores := KINDS[gun.kind].defence(gun, menace)):
            raise Illegal(f"{name} is no use against {menace} (Point defence).")
        if gun.out or gun.used or gun.empty:
            raise Illegal(f"{name} {'is knocked out' if gun.out else 'has been used'} (Point defence).")
        gun.used, gun.spent = True, gun.spent + (gun.rounds > 0)

        def fire(dice: Dice) -> Scored:
            faces, kills = defence.roll_kills(gun, menace, scores, dice)
            return Scored(
                kills, f"{name} against {menace}: rolled {faces_text(faces)} = {kills} (Point defence)."
            )

        return fire

    def fighters(self, count: int, trait: str | None) -> Gun:
        if not 1 <= count <= wings.GROUP_SIZE:
            raise Illegal(f"A group has 1 to {wings.GROUP_SIZE} fighters, not {count}. Roll for each group.")
        if (self.sight.range or 0) > fighters.ATTACKS_WITHIN and self.sight.order.range is not None:
            raise Illegal(f"Fighters attack from within {fighters.ATTACKS_WITHIN} mu (Fighters).")
        self.options |= {"screen", "shot_down"}

        def fire(dice: Dice) -> Scored:
            target, traits = _stand_in("", *["screen"] * (self.screen or 0)), (trait,) if trait else ()
            group = Group(
                id=3, name="", side=SIDE, carrier=1, hangar=0, traits=traits, endurance=1, strength=count
            )
            turn, kills = Turn(_battle(target), dice, Log()), [(group.at, self.sight.order.shot_down or 0)]
            fighters.attack(turn, group, Threat(group, "fighters", [target], kills=kills))
            hit = turn.strikes[0].hit if turn.strikes else attacks.Hit({})
            name = counted(group.strength, f"{trait} fighter" if trait else "fighter")
            working = (
                f"{name}, screen {self.screen or 0}: {hit.dice_text or 'no dice'} = {hit.damage} (Fighters)."
            )
            return Scored(hit.damage, working, kept(self.firer, "fighters", hit))

        return fire


class FullThrustSheets(Game[Turn]):
    rules = FullThrust()
    initials = "ft"
    blows = get_args(Penetration)
    has_sides = False
    ammunition = "{} rounds"

    def fit(self, ship: Ship, design: Design) -> None:
        sheet = self.rules.muster.enlist(self.play(_battle(), NoDice()), SIDE, design, ship.name)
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
        sheet = _sheet(ship)
        sheet.fate = "destroyed" if ship.destroyed else ""
        for system, gun in _spinals(ship):
            for field in (*_HITS_TAKEN, "charge"):
                setattr(system, field, getattr(gun, field))
        for generator in sheet.fitted("mad")[:1] if ship.mad else ():
            generator.charge, generator.out = ship.mad.total if ship.mad else 0, ship.mad_out
            generator.spent = max(0, generator.rounds - (ship.mad_charges or 0))
        return _battle(sheet)

    def keep(self, ship: Ship) -> None:
        sheet = _sheet(ship)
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
        sheet = _sheet(ship)
        for waiting in hits:
            by, kind = _stand_in(waiting.by or "the table"), waiting.weapon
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
        return bool(repairs_wanted(_sheet(ship)) and repair_parties(_sheet(ship)))

    def damage_control(self, play: Turn, ship: Ship) -> None:
        if not self.has_repairs(ship):
            raise Illegal(f"{ship.shown} has no system that damage control can repair.")
        repair(play, _sheet(ship))

    def standing(self, ship: Ship) -> str:
        sheet = _sheet(ship)
        out = sum(system.hits > 0 for system in sheet.systems)
        return words.standing(sheet) + (f", {counted(out, 'system')} hit" if out and not sheet.fate else "")

    def health(self, ship: Ship) -> float:
        return _sheet(ship).hull_left / _sheet(ship).design.hull

    def parts(self, ship: Ship) -> list[Part]:
        sheet = _sheet(ship)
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
        sheet = with_notes(sheet, {notation.label(_sheet(ship), system): "" for system in secret})
        return sheet.model_copy(update={"alt": re.sub(r", charge [0-9]+ of [0-9]+", "", sheet.alt)})

    def weapons(self, ship: Ship | None) -> list[str]:
        if ship is None:
            kinds = [kind for kind in _GUNS if kind.id not in SPINAL]
            return [*(f"{k.name} {k.usual_class}" if k.usual_class else k.name for k in kinds), "6 fighters"]
        sheet = _sheet(ship)
        guns = [s for s in sheet.systems if s.kind == "pds" or (s.kind in WEAPONS and s.kind not in SPINAL)]
        names = [*map(notation.title, guns), "all", *(notation.label(sheet, gun) for gun in guns)]
        names += [SPINAL[kind].name for kind in ("bobbler", "mad") if sheet.fitted(kind)]
        return names + (["6 fighters"] if sheet.fitted("hangar") else [])

    def knows(self, weapon: str) -> bool:
        try:
            return bool(_FIGHTERS.fullmatch(weapon) or notation.read_kind(weapon, _GUNS))
        except Refusal:
            return False

    def aim(self, firer: Ship, target: Ship | None, sight: Sight) -> Volley:
        gunnery = _Gunnery(firer, target, sight)
        if group := _FIGHTERS.fullmatch(fold(sight.order.weapon)):
            if firer.fullthrust and not firer.fullthrust.fitted("hangar"):
                raise Illegal(f"{firer.shown} carries no fighters.")
            guns = [gunnery.fighters(int(group[1] or wings.GROUP_SIZE), group[2])]
        else:
            guns = each_gun(sight.order.weapon, gunnery.named, gunnery.ready)
        sight.check_only("that weapon", *gunnery.options)
        return Volley(guns, KILLS if gunnery.menace else "damage")

    def make_ready(self, ship: Ship, weapon: str) -> None:
        for system in notation.find_systems(_sheet(ship), weapon, _sheet(ship).systems, "weapon"):
            system.used, system.wait = False, 0

    def end_turn(self, ship: Ship) -> None:
        for system in _sheet(ship).systems:
            system.used, system.wait = False, max(0, system.wait - 1)

    def arcs(self, off_bow: float) -> Sequence[str]:
        return arcs.arcs_at(off_bow)
