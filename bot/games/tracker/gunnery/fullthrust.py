"""Firing Full Thrust's weapons, point defence and fighters."""

import re
from collections.abc import Sequence
from functools import partial
from typing import get_args

from bot.engine.dice import Dice, EnteredDice, faces_text
from bot.engine.events import Log
from bot.engine.orders.forecast import NoDice
from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import counted, escape, find, fold
from bot.games.fullthrust.model import arcs, attacks
from bot.games.fullthrust.model.attacks import Attack, Menace, Shot, Threat, Turn
from bot.games.fullthrust.model.design import GAME
from bot.games.fullthrust.model.options import STANDARD
from bot.games.fullthrust.model.units import MOST_SCREENS, Group, System
from bot.games.fullthrust.rules import defence, fighters, gunnery, notation, protection, wings
from bot.games.fullthrust.rules.registry import KINDS, ORDNANCE, SPINAL, WEAPONS
from bot.games.fullthrust.rules.weapons.ordnance import Travelling
from bot.games.tracker.gunnery.volley import Gun, Gunnery, Scored, Sight, each_gun
from bot.games.tracker.model.state import Hit, Ship, Spinal
from bot.games.tracker.sheets.fullthrust import battle_of, sheet_of, stand_in
from bot.games.tracker.sheets.game import SIDE

_GUNS = [*WEAPONS.values(), KINDS["pds"]]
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
    target = stand_in("", *["screen"] * attack.screen, at=attack.range)
    for screen in target.fitted("screen")[: attack.advanced]:
        screen.traits = ("advanced",)
    turn = Turn(battle_of(target), dice, Log())
    marker = weapon.marker(Shot(turn.battle, stand_in(""), attack.system, target, target.at))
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


class FullThrustGunnery(Gunnery):
    game, mark = GAME, r"\bft\b"

    def __init__(self, firer: Ship, target: Ship | None, sight: Sight) -> None:
        super().__init__(firer, target, sight)
        self.screen = screen_of(target, sight)
        self.menace = _MENACES.get(fold(sight.order.target or "")) if not target else None
        self.attacking = False  # a weapon of the list has been aimed at a ship

    @staticmethod
    def weapons(ship: Ship | None) -> list[str]:
        if ship is None:
            kinds = [kind for kind in _GUNS if kind.id not in SPINAL]
            return [*(f"{k.name} {k.usual_class}" if k.usual_class else k.name for k in kinds), "6 fighters"]
        sheet = sheet_of(ship)
        guns = [s for s in sheet.systems if s.kind == "pds" or (s.kind in WEAPONS and s.kind not in SPINAL)]
        names = [*map(notation.title, guns), "all", *(notation.label(sheet, gun) for gun in guns)]
        names += [SPINAL[kind].name for kind in ("bobbler", "mad") if sheet.fitted(kind)]
        return names + (["6 fighters"] if sheet.fitted("hangar") else [])

    @staticmethod
    def knows(weapon: str) -> bool:
        try:
            return bool(
                _FIGHTERS.fullmatch(weapon) or notation.read_details(*notation.read_kind(weapon, _GUNS))
            )
        except Refusal:
            return False

    def guns(self, item: str) -> list[Gun]:
        if group := _FIGHTERS.fullmatch(item):
            if self.firer.fullthrust and not self.firer.fullthrust.fitted("hangar"):
                raise Illegal(f"{self.firer.shown} carries no fighters.")
            return [self.fighters(int(group[1] or wings.GROUP_SIZE), group[2])]
        return each_gun(item, self.named, self.ready)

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
        shot = Shot(battle_of(sheet), sheet, system, None, Point(0, distance)) if sheet else None
        if reason := self._why_not(attack, shot):
            raise Illegal(f"{name} cannot fire: {reason} ({weapon.name}).")
        if shot:
            weapon.spend(Turn(shot.battle, NoDice(), Log()), shot)
        self.options |= {"screen"} | ({"shot_down"} if getattr(weapon, "menace", None) else set())
        self.firer.fired.append(system.kind)
        self.attacking = True
        return partial(
            self._fire,
            name,
            attack,
            self._mark() if weapon.aims_at_system or "needle" in system.traits else None,
        )

    def _attack(self, system: System, distance: float) -> Attack:
        """It meets the defences on its target's sheet. Only a gravitic gun needs to be told a velocity."""
        weapon, target, velocity = WEAPONS[system.kind], self.target, self.order.velocity
        attack = Attack(system, distance)
        if target and (sheet := target.fullthrust):
            attack = protection.meet(battle_of(sheet), weapon, system, sheet.at.step(0, distance), sheet)
        if system.kind == "gravitic gun":
            self.options.add("velocity")
            if velocity is None:
                raise Illegal(f"Give the target's `velocity`: the damage grows with it ({weapon.name}).")
        screen = attack.screen if self.order.screen is None else self.order.screen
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
        marks, named = gunnery.needle_marks(sheet), self.order.system
        found = notation.find_systems(sheet, named, marks, "working system") if named else marks
        return found[0].slot if found else None

    def _fire(self, name: str, attack: Attack, mark: int | None, dice: Dice) -> Scored:
        weapon, shot_down = WEAPONS[attack.system.kind], self.order.shot_down or 0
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
        if self.attacking:
            raise Refusal("Kills and damage do not add up. Fire point defence by itself, or name its target.")
        menace = self.menace = find(self.order.target or "fighters", _MENACES, "target for point defence")
        if not (scores := KINDS[gun.kind].defence(gun, menace)):
            raise Illegal(f"{name} is no use against {menace} (Point defence).")
        if gun.out or gun.used or gun.empty:
            raise Illegal(f"{name} {'is knocked out' if gun.out else 'has been used'} (Point defence).")
        self.unit = KILLS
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
        if (self.sight.range or 0) > fighters.ATTACKS_WITHIN and self.order.range is not None:
            raise Illegal(f"Fighters attack from within {fighters.ATTACKS_WITHIN} mu (Fighters).")
        if self.menace and (trait or self.menace != "fighters"):
            raise Illegal("I roll for fighters against a ship, or for standard fighters against `fighters`.")
        self.options |= {"screen", "shot_down"}
        self.unit, self.attacking = (KILLS, False) if self.menace else (self.unit, True)

        def fire(dice: Dice) -> Scored:
            target, traits = stand_in("", *["screen"] * (self.screen or 0)), (trait,) if trait else ()
            group = Group(
                id=3, name="", side=SIDE, carrier=1, hangar=0, traits=traits, endurance=1, strength=count
            )
            turn, kills = Turn(battle_of(target), dice, Log()), [(group.at, self.order.shot_down or 0)]
            fighters.attack(turn, group, Threat(group, "fighters", [target], kills=kills))
            hit = turn.strikes[0].hit if turn.strikes else attacks.Hit({})
            name = counted(group.strength, f"{trait} fighter" if trait else "fighter")
            working = (
                f"{name}, screen {self.screen or 0}: {hit.dice_text or 'no dice'} = {hit.damage} (Fighters)."
            )
            return Scored(hit.damage, working, kept(self.firer, "fighters", hit))

        return fire
