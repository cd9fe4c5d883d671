"""The dice of a boarding, by Continuum's rule or More Thrust's, and the odds that playing them out gives."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from bot.engine.dice import Dice, SeededDice
from bot.games.fullthrust.model.boarding_facts import Melee
from bot.games.fullthrust.model.orders import Assault

MOST_PARTIES = 3  # on one boarder
KILLS_ON = 4
TRIALS, LONGEST_TRIAL, MOST_FACTORS_TRIED = 200, 20, 30
TRIAL_FACES = 10_007  # a prime, so that trials do not fall into step as the faces come round again

Rounds = list[tuple[Sequence[int], Sequence[int]]]


def melee(boarders: int, assault: Assault, marines: int, parties: int, dice: Dice) -> Melee:
    """The boarders who go for the hull come first. Parties start with them, and marines with the others."""
    duelling = {"auto": min(boarders, marines), "hull": 0, "marines": boarders if marines else 0}[assault]
    wreckers, used = boarders - duelling, min(parties, MOST_PARTIES * boarders)
    teams = [min(MOST_PARTIES, used - n) for n in range(0, used, MOST_PARTIES)]
    crew = dice.roll(len(teams), "damage control parties against boarders")
    dead = {n for n, face in enumerate(crew) if face >= 7 - teams[n]}
    defence = dice.roll(marines, "marines against boarders")
    attack = dice.roll(sum(n not in dead for n in range(wreckers, boarders)), "boarders against marines")
    dead |= {boarders - 1 - n % boarders for n, face in enumerate(defence) if face >= KILLS_ON}
    return Melee(
        {"parties": crew, "marines": defence, "boarders": attack},
        frozenset(dead),
        min(marines, sum(face >= KILLS_ON for face in attack)),
        used,
        sum(n not in dead for n in range(wreckers)),
    )


def storm(attackers: int, defenders: int, dice: Dice) -> tuple[bool, int, Rounds]:
    """More Thrust's: whether the attackers win, the defenders' factors that are left, and the dice."""
    rounds: Rounds = []
    while attackers and defenders:
        rounds.append((dice.roll(attackers, "boarding factors"), dice.roll(defenders, "defending factors")))
        ours, theirs = map(sum, rounds[-1])
        if ours > 2 * theirs or theirs > 2 * ours:
            return ours > theirs, defenders, rounds
        attackers -= ours < theirs
        defenders -= theirs < ours
    return bool(attackers), defenders, rounds


@cache
def _trial_faces() -> list[int]:
    return SeededDice(bytes(32)).roll(TRIAL_FACES, "trial fights")


class TrialDice(Dice):
    """The same in every forecast, and nothing to do with the game's own dice."""

    def __init__(self) -> None:
        super().__init__()
        self._faces = cycle(_trial_faces())

    def roll(self, count: int, purpose: str, sides: int = 6) -> list[int]:
        return self._draw(count, purpose, sides)

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        return list(islice(self._faces, count))


class Odds(NamedTuple):
    capture: float
    hull: float = 0  # expected damage


@lru_cache(maxsize=512)
def melee_odds(
    boarders: int, assault: Assault, marines: int, dots: tuple[int, ...], extra: int, hull: int, turns: int
) -> Odds:
    """With no more fire and no more troops. `dots` are the boxes, from the next, that hold a party."""
    dice, taken, total = TrialDice(), 0, 0
    for _ in range(TRIALS):
        left, guards, damage = boarders, marines, 0
        for _ in range(min(turns, LONGEST_TRIAL)):
            if not left or damage >= hull:
                break
            result = melee(left, assault, guards, max(0, sum(dot > damage for dot in dots) + extra), dice)
            left, guards, damage = left - len(result.dead), guards - result.marines_lost, damage + result.hull
        taken, total = taken + (damage >= hull), total + min(hull, damage)
    return Odds(taken / TRIALS, total / TRIALS)


@lru_cache(maxsize=512)
def storm_odds(attackers: int, defenders: int) -> Odds:
    """Very large forces are tried to scale."""
    scale, dice = min(1, MOST_FACTORS_TRIED / max(1, attackers, defenders)), TrialDice()
    sides = round(attackers * scale), round(defenders * scale)
    return Odds(sum(storm(*sides, dice)[0] for _ in range(TRIALS)) / TRIALS)
