"""Where every attack meets its target's defences: screens, stealth, holofields, ECM, cloaks and reflex fields.

A weapon says what kind of thing it is (`screened`, `beam_dice`, `aiming`), and gets back an `Attack` whose range,
screen and handicap already allow for them.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.engine.dice import Dice
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Attack, Blow, Handicap, Hit, Strike, Turn
from bot.games.fullthrust.model.facts import CraftLost, Reflected
from bot.games.fullthrust.model.ranges import in_range
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import MOST_SCREENS, Group, Ship, System
from bot.games.fullthrust.rules.weapons.weapon import Weapon

AREA = 6  # mu: the reach of an area screen or area ECM
MOST_STEALTH, MOST_ECM = 2, 3
RANGE_FACTORS = (1, 6 / 5, 3 / 2)  # by stealth: the enemy's bands shrink to 5/6 and 2/3
PASSIVE_REACH = 24  # the furthest that a ship at stealth 2 can target
HOLOFIELD_FAILS_WITHIN, HOLOFIELD_RANGE = 6, 12
LOCK, VECTOR_LOCK = 6, 3
# Roughly what is left of a shot's worth, for choosing targets.
WORTH: dict[Handicap, float] = {"": 1, "cloak": 0.25, "aft": 0.5, "aft, superior sensors": 0.5}

LESS_ONE: Handicap = "aft, superior sensors"  # any first throw at -1
COVER_OTHERS = {"area screen", "area ecm"}
_DISGUISES = {"stealth hull", "stealth field", "holofield"}


class Screens(NamedTuple):
    level: int = 0
    advanced: int = 0  # of those levels


def _is_powered(ship: Ship) -> bool:
    return ship.exposed and not ship.cloak and ship.stance != "nova"


def _defenders_near(battle: Battle, ship: Ship) -> list[Ship]:
    """With an area screen or area ECM. A forecast's table may be without some of them."""
    defenders = list(filter(None, map(battle.units.get, battle.area_defenders)))
    return [each for each in in_range(ship.at, AREA, defenders) if type(each) is Ship and _is_powered(each)]


def screens(battle: Battle, ship: Ship, source: Point, *, beams: bool = False) -> Screens:
    """Against beams and grasers, dust round either end is a level more, up to 2."""
    level, advanced = _generated(battle, ship, source)
    dust = beams and level < MOST_SCREENS and battle.cloud_round(source, ship.at)
    return Screens(level + bool(dust), advanced)


def _generated(battle: Battle, ship: Ship, source: Point) -> Screens:
    """Its own, and one level for being inside any side's area screen when the source is not."""
    if ship.cloak:
        return Screens()
    level = ship.screen_against(source)
    advanced = level and min(level, sum(bool(screen.traits) for screen in ship.working("screen")))
    if not battle.area_defenders:
        return Screens(level, advanced)
    bubbles = [
        bubble
        for other in _defenders_near(battle, ship)
        for bubble in other.working("area screen")
        if other.at.range_to(source) > AREA
    ]
    return Screens(level + bool(bubbles), advanced + any(bubble.traits for bubble in bubbles))


def stealth(ship: Ship) -> int:
    """A hull's level 1 ends with its second row. Level 2 drops to 1 with the first, and ends with the third."""
    level, most = 0, MOST_STEALTH
    for system in ship.systems:
        if system.kind == "stealth hull":
            rows = ship.design.rows_lost(ship.damage)
            level += rows < 2 if system.rating == 1 else (rows < 1) + (rows < 3)
            most = 1 if system.setting == "active" else most
        elif system.kind == "stealth field":
            level += not system.out and system.setting != "off" and ship.stance != "nova"
    return 0 if ship.cloak else min(most, level)


def has_holofield(ship: Ship) -> bool:
    return _is_powered(ship) and bool(ship.working("holofield"))


def is_jamming(ship: Ship) -> bool:
    """With area ECM, which puts its own fire controls out of use."""
    return any(
        system.setting == "on" and system.kind == "area ecm" and not system.out for system in ship.systems
    )


def ecm(battle: Battle, ship: Ship) -> int:
    level = len(ship.working("ecm")) + len(ship.working("area ecm"))
    for friend in _defenders_near(battle, ship) if battle.area_defenders else ():
        if friend.id != ship.id and friend.side == ship.side:
            level += sum(jammer.setting == "on" for jammer in friend.working("area ecm"))
    return min(MOST_ECM, level)


def lock(battle: Battle, ship: Ship, *, missile: bool) -> float:
    """How near a missile or a fighter group must be to attack it. Below 0, nothing locks on."""
    if ship.cloak:
        return -1
    reach = (VECTOR_LOCK if ship.vector else LOCK) / RANGE_FACTORS[stealth(ship)] if missile else LOCK
    return max(1, round(reach - ecm(battle, ship) - has_holofield(ship), 6))


def is_disguised(ship: Ship) -> bool:
    """Otherwise every weapon meets it alike, but for dust."""
    return bool(ship.cloak) or not _DISGUISES.isdisjoint([system.kind for system in ship.systems])


def _deceives(victim: Ship, weapon: Weapon, distance: float) -> bool:
    """With a holofield."""
    aimed = weapon.aiming == "ship" and not weapon.leads
    return aimed and weapon.deceived and distance > HOLOFIELD_FAILS_WITHIN and has_holofield(victim)


def apparent_range(weapon: Weapon, distance: float, victim: Ship) -> float:
    """Only a weapon that is aimed at a ship is misled about its range; a template covers what it covers."""
    if weapon.aiming != "ship" or weapon.leads or not is_disguised(victim):
        return distance
    further = HOLOFIELD_RANGE if not weapon.beam_dice and _deceives(victim, weapon, distance) else 0
    return round(distance * (2 if victim.cloak else RANGE_FACTORS[stealth(victim)]), 6) + further


def meet(battle: Battle, weapon: Weapon, system: System, source: Point, victim: Ship) -> Attack:
    distance = source.range_to(victim.at)
    level, advanced = screens(battle, victim, source, beams=weapon.beam_dice)
    mass, options, velocity = victim.design.mass, battle.options, victim.velocity
    attack = Attack(system, distance, level, mass, options, advanced, velocity=velocity)
    if not is_disguised(victim):
        return attack
    holofield = _deceives(victim, weapon, distance)
    return attack._replace(
        range=apparent_range(weapon, distance, victim),
        holofield=holofield and weapon.beam_dice,
        handicap="cloak" if victim.cloak else "",
        blurred=holofield or bool(victim.cloak),
    )


class Spoilt(Dice):
    """Dice as a handicap makes them count. A cloak spoils them all, and fire aft only the first throw."""

    def __init__(self, dice: Dice, handicap: Handicap) -> None:
        super().__init__()
        self.natural, self._handicap = dice, handicap

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        faces = self.natural.roll(count, purpose, sides)
        if self._handicap == "cloak":
            return [max(1, face - 2) for face in faces]
        if self.rolls:
            return faces
        return [(6 if face == 6 else 1) if self._handicap == "aft" else max(1, face - 1) for face in faces]


def spoilt(attack: Attack, dice: Dice) -> Dice:
    return Spoilt(dice, attack.handicap) if attack.handicap else dice


def is_reflecting(ship: Ship) -> bool:
    settings = ship.orders.standing.settings
    return bool(settings) and any(settings.get(field.slot) == "on" for field in ship.working("reflex field"))


REFLEX = ((2, 0), (1, 0), (0, 0), (0, 0), (0, 1), (0, 2))  # by face: the halves taken, and returned


def reflect(turn: Turn, screenable: list[Strike]) -> None:
    """One die for all that one attacker has scored on a ship whose reflex field is up."""
    volleys: dict[tuple[int, int], list[Strike]] = defaultdict(list)
    for strike in screenable:
        if strike.hit.damage and is_reflecting(strike.target) and _is_powered(strike.target):
            volleys[strike.by.id, strike.target.id].append(strike)
    for strikes in volleys.values():
        first, points = strikes[0], sum(strike.hit.damage for strike in strikes)
        face = turn.dice.d6("a reflex field")
        taken, returned = ((points * halves + 1) // 2 for halves in REFLEX[face - 1])
        direct = isinstance(first.by, Ship) and first.shot is not None
        turn.note(Reflected(first.target, first.by, face, points, taken, returned if direct else 0))
        if taken < points:
            gone = set(map(id, strikes))
            turn.strikes[:] = [strike for strike in turn.strikes if id(strike) not in gone]
            if taken:
                turn.strikes.append(replace(first, hit=Hit({}, [Blow(taken, "normal")])))
        if returned and isinstance(first.by, Group):
            scorers = sum(each >= 4 for each in first.hit.rolls.get("rolled", ()))
            turn.note(CraftLost(first.by, first.by.lose(scorers), "a reflex field"))
        elif returned and direct and isinstance(first.by, Ship) and first.by.exposed:
            hit = Hit({"rolled": [face]}, [Blow(returned, "normal")])
            turn.strike(first.target, "reflex field", first.by, hit)
