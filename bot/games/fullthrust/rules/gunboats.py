"""Gunboat squadrons. They fly as fighters do, and each boat fires a ship's weapon."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Turn
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.rules import gunnery, hits, protection, wings
from bot.games.fullthrust.rules.hits import BEAM_SCORES
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS
from bot.games.fullthrust.rules.systems.carriers import BOAT_POINTS
from bot.games.fullthrust.rules.systems.equipment import ON_A_SIX

MOVE, SECONDARY_MOVE, REACH = 18, 9, 12
CLOSE = 6  # mu: within this a gatling has all its dice, and a PDS can fire back
GATLING_DICE = 6, 2
BAY_MASS_A_BOAT = 3  # to rearm it (house rule)


class Boat(NamedTuple):
    arms: str
    weapon: str = ""
    mounts: int = 1
    rating: int = 0
    traits: tuple[str, ...] = ()
    once: bool = False
    closes: bool = False  # it wants to be within `CLOSE`
    flak: int = 0  # PDS dice
    covers: int = 0  # friends within this many mu


BOATS = {
    "beam": Boat("2 beam 1", "beam", 2, 1),
    "plasma": Boat("plasma cannon 1", "plasma cannon", 1, 1),
    "graser": Boat("graser 1", "graser", 1, 1),
    "needle": Boat("needle beam", "needle beam"),
    "pds": Boat("2 PDS, ADFC", flak=2, covers=6),
    "torpedo": Boat("short torpedo", "pulse torpedo", traits=("short",), closes=True),
    "kgun": Boat("short K-gun 2", "k-gun", 1, 2, ("short",), closes=True),
    "submunition": Boat("2 packs, once", "submunition", 2, once=True, closes=True),
    "missile": Boat("salvo of 4, once", "salvo rack", 1, 4, once=True),
    "rocket": Boat("4 rockets, once", "rocket pod", 2, 2, once=True),
    "ads": Boat("ADS, ADFC", flak=2, covers=12),
    "gatling": Boat("6 dice, or 2 past 6 mu", "gatling", closes=True),
    "mkp": Boat("2 MKP, once", "mkp", 2, once=True),
    "scatterpack": Boat("2 scatterguns, once", "scattergun", 2, once=True, closes=True, flak=2),
    "bomber": Boat("2 bolts, once", "plasma bolt", 2, 1, once=True, closes=True),
}


def table() -> RuleTable:
    rows = [(name, BOAT_POINTS[name], boat.arms) for name, boat in BOATS.items()]
    return RuleTable("Gunboats", ("Type", "Points", "Arms"), rows)


def armed(group: Group) -> list[Boat]:
    """The boats that still have something to fire at a ship."""
    boats = (BOATS[name] for name in group.boats)
    return [boat for boat in boats if boat.weapon and not (boat.once and boat.weapon in group.fired)]


def spend(group: Group, weapon: str) -> None:
    """Its other kinds of one-shot weapon are kept until they are in range."""
    group.torpedoes_spent = True
    group.fired += () if weapon in group.fired else (weapon,)


def rounds(group: Group) -> Iterator[Boat]:
    """One for each piece of ordnance that it has."""
    return (boat for boat in armed(group) if boat.weapon in ORDNANCE for _ in range(boat.mounts))


def cull(turn: Turn, group: Group) -> None:
    """Each loss is a boat at random."""
    while len(group.boats) > group.strength:
        mixed = group.strength and len(set(group.boats)) > 1
        lost = turn.dice.roll(1, "which gunboat is lost", len(group.boats))[0] - 1 if mixed else 0
        group.boats = group.boats[:lost] + group.boats[lost + 1 :]


def can_rearm(carrier: Ship, group: Group) -> bool:
    bays = (hold.rating for hold in carrier.fitted("hold") if {"boat", "tender"} & set(hold.traits))
    return max(bays, default=0) >= BAY_MASS_A_BOAT * group.strength


def _roll(attack: Attack, dice: Dice) -> Hit:
    if attack.system.kind != "gatling":
        return gunnery.roll(attack, dice)
    scores = hits.scoring(BEAM_SCORES, attack.screen, attack.holofield)
    return hits.roll_piercing(GATLING_DICE[attack.range > CLOSE], *scores, dice, "a gunboat's gatling")


def fire(turn: Turn, group: Group, victim: Ship) -> None:
    battle, mark = turn.battle, wings.mark_on(group, victim)
    if mark is None:
        mark = next((system.slot for system in gunnery.needle_marks(victim)), None)
    for boat in (boat for boat in armed(group) if boat.weapon not in ORDNANCE):
        weapon = WEAPONS[boat.weapon]
        gun = System(kind=weapon.id, rating=boat.rating, traits=boat.traits, continuum=True)
        attack = protection.meet(battle, weapon, gun, group.at, victim)
        for _ in range(boat.mounts if weapon.dice(attack) else 0):
            if boat.once:
                spend(group, boat.weapon)
            turn.strike(group, weapon.id, victim, replace(_roll(attack, turn.dice), mark=mark), attack=attack)


def dogfight(group: Group, foe: Group, dice: Dice) -> Hit:
    """Boats with point defence use it. Each of the others hits a fighter on a 6 (house rule)."""
    flak = [BOATS[name].flak if group.endurance else 0 for name in group.boats[: group.strength]]
    scores = wings.against(ON_A_SIX if foe.is_gunboats else BEAM_SCORES[0], foe)
    aimed = hits.roll_scored(sum(flak), scores, dice, "a dogfight")
    others = dice.roll(flak.count(0), "a dogfight")
    return Hit({**aimed.rolls, "needing 6": others}, [*aimed.blows, Blow(others.count(6), "normal")])


def cover_dice(group: Group, friend: Ship) -> int:
    """Of its boats that have an ADFC. An ADS has one die, not two, beyond 6 mu."""
    distance = group.at.range_to(friend.at)
    boats = (BOATS[name] for name in group.boats[: group.strength])
    return sum(
        boat.flak if distance <= CLOSE else 1 for boat in boats if boat.covers and distance <= boat.covers
    )


def shot_at(gun: System, distance: float, group: Group, dice: Dice) -> tuple[list[int], int]:
    """A ship's weapon fires as usual, and each hit kills a boat. The answer is the faces, and the kills."""
    weapon, attack = WEAPONS[gun.kind], Attack(gun, distance)
    dice = protection.Spoilt(dice, protection.LESS_ONE) if group.heavy else dice
    if weapon.beam_dice:
        hit = hits.roll_beams(weapon.dice(attack), 0, dice, "fire at gunboats")
        return hit.faces, hit.damage
    hit = weapon.roll(attack, dice)
    return hit.faces, sum(blow.points > 0 for blow in hit.blows)
