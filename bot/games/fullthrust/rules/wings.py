"""The types of fighter: how many fly, for how long, and the dice that each rolls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.engine.dice import Dice
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Menace, Turn
from bot.games.fullthrust.model.design import Mount
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.rules import gunnery, hits, protection
from bot.games.fullthrust.rules.hits import BEAM_SCORES, Scores
from bot.games.fullthrust.rules.registry import WEAPONS
from bot.games.fullthrust.rules.systems.carriers import BOAT_POINTS, Gunboats
from bot.games.fullthrust.rules.systems.equipment import ON_A_SIX
from bot.games.fullthrust.rules.weapons.beam import roll_needles

GROUP_SIZE, LIGHT_GROUP_SIZE = 6, 8
TORPEDO_HITS_ON = 4
ROLES = ("standard", "interceptor", "attack")  # for multirole fighters


class Armament(NamedTuple):
    """Of a type that is weak in a dogfight. Once its one shot is gone, it is weak against ships too."""

    weapon: str = ""  # whose die each fighter rolls
    endurance: int = 1
    once: bool = False


ARMAMENTS = {
    "graser": Armament("graser", endurance=2),
    "plasma": Armament("plasma cannon", endurance=2),
    "mkp": Armament("mkp", once=True),
    "missile": Armament(once=True),
    "assault": Armament(once=True),
}


def full_strength(mount: Mount) -> int:
    """A design may give a short group."""
    if mount.kind == Gunboats.id:
        return sum(trait in BOAT_POINTS for trait in mount.traits)
    most = LIGHT_GROUP_SIZE if "light" in mount.traits else GROUP_SIZE
    return min(most, mount.rating or most)


def full_endurance(traits: Sequence[str]) -> int:
    return 9 if "long-range" in traits else 4 if "light" in traits else 6


def armament(group: Group) -> Armament | None:
    return next((row for name, row in ARMAMENTS.items() if group.flies_as(name)), None)


def menace(group: Group) -> Menace:
    if group.is_gunboats:
        return "heavy gunboats" if group.heavy else "gunboats"
    return "heavy fighters" if group.heavy else "light fighters" if group.flies_as("light") else "fighters"


def weak(scores: Scores) -> Scores:
    """In Continuum, fighters that are out of their role take 2 off their dice."""
    return hits.minus_one(hits.minus_one(scores))


def dice_of(group: Group) -> int:
    """An ace dies last, so his extra die lasts as long as the group."""
    return group.strength + group.flies_as("ace")


def against(scores: Scores, foe: Group, steps: int = 0) -> Scores:
    """A table against fighters, with what is added to the die or taken off for that foe."""
    steps += foe.flies_as("light") - foe.heavy
    for _ in range(abs(steps)):
        scores = hits.plus_one(scores) if steps > 0 else hits.minus_one(scores)
    return scores


def dogfight_scores(group: Group, foe: Group, continuum: bool) -> Scores:
    """An exhausted group hits back only on a 6. Fighters hit gunboats as a PDS does (house rule)."""
    if not group.endurance:
        return ON_A_SIX
    clumsy = armament(group) or (continuum and group.flies_as("attack", "torpedo"))
    steps = group.flies_as("interceptor") - group.flies_as("turkey") - 2 * bool(clumsy)
    if foe.is_gunboats:
        return against(ON_A_SIX, foe, steps)
    if foe.heavy and not continuum:  # in the Fleet Books it is a screen
        return against(BEAM_SCORES[1], foe, steps + 1)
    return against(BEAM_SCORES[0], foe, steps)


def _together(shots: Sequence[Hit]) -> Hit:
    return Hit({"rolled": [f for hit in shots for f in hit.faces]}, [b for hit in shots for b in hit.blows])


def _fire(group: Group, count: int, level: int, advanced: int, dice: Dice) -> Hit:
    row, fresh = armament(group), not group.torpedoes_spent
    if group.flies_as("torpedo") and fresh:
        group.torpedoes_spent = True
        faces = dice.roll(group.strength, "fighters' torpedoes")
        points = hits.blunted([face for face in faces if face >= TORPEDO_HITS_ON], advanced)
        return Hit({"rolled": faces}, [Blow(each, "half-penetrating") for each in points])
    if row and row.weapon and fresh:
        # A gun's class is its dice at point-blank range.
        attack = Attack(System(kind=row.weapon, rating=count), 0, level, advanced=advanced)
        if not row.once:
            return WEAPONS[row.weapon].roll(attack, dice)
        group.torpedoes_spent = True
        return _together([WEAPONS[row.weapon].roll(attack, dice) for _ in range(group.strength)])
    table = [hits.plus_one(scores) if group.flies_as("attack") else scores for scores in BEAM_SCORES]
    table = list(map(weak, table)) if row or group.flies_as("interceptor") else table
    return hits.roll_beams(count, level, dice, "fighters' fire", table)


def mark_on(group: Group, victim: Ship) -> int | None:
    """The system that the group was told to aim at, while that works."""
    wanted = group.mission.mark if group.mission.target == victim.id else None
    return wanted if any(mark.slot == wanted for mark in gunnery.needle_marks(victim)) else None


def strafe(turn: Turn, group: Group, victim: Ship) -> None:
    """An ace who aims at a system gives up both his dice for a needle shot."""
    level, advanced = protection.screens(turn.battle, victim, group.at, beams=True)
    mark = mark_on(group, victim) if group.flies_as("ace") else None
    count = dice_of(group) - 2 * (mark is not None)
    turn.strike(group, "fighters", victim, _fire(group, count, level, advanced, turn.dice))
    if mark is not None:
        needle = Attack(System(kind="needle beam", continuum=turn.battle.options.continuum), 0)
        turn.strike(group, "needle beam", victim, replace(roll_needles(1, needle, turn.dice), mark=mark))
