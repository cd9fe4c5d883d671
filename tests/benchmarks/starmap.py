"""Resolving a star map's turn of 12 sides with 60 ships each, against one of 2 sides with 36."""

import statistics
import time

from bot.engine.actions import Orders, Ready
from bot.engine.dice import SeededDice
from bot.referee.campaigns import encounters
from bot.referee.selfplay.match import Match

RUNS = 9
IN_A_FLEET = 6


def at_war(sides, ships):
    """Every fleet is on its way to a neighbour of its home, where it meets an enemy, and the quick roll settles it."""
    scenario = encounters.founded("War", "fullthrust", sides=str(sides), options={"points": 100 * ships})
    match = Match(scenario.with_options("victory=100"))
    match.start([side.name for side in scenario.sides])
    for side in match.state.playing:
        match.act(side, Orders(text=f"build {ships} Kestrel; battles roll"))
        match.act(side, Ready())
    for turn in range(1 + (sides == 2)):  # two sides start further apart
        for side in match.state.playing:
            galaxy = match.state
            fleet = [ship for ship in galaxy.ships(side) if ship.fleet]
            far = len(galaxy.systems) // sides
            home = galaxy.homes[galaxy.playing.index(side)]
            borders = [
                (home + step) % (far * sides) for step in ((2, far + 2) if sides == 2 else (1, 1 - far))
            ]
            orders = []
            for number, first in enumerate([] if turn else range(0, ships, IN_A_FLEET)):
                names = ", ".join(f"#{ship.id}" for ship in fleet[first : first + IN_A_FLEET])
                orders.append(f"#{fleet[0].fleet} split {names} to #{borders[number % 2]}")
            if orders:
                match.act(side, Orders(text="\n".join(orders)))
        for side in match.state.playing[: None if sides == 2 and not turn else -1]:
            match.act(side, Ready())
    return match


def resolving(match, seed):
    """CPU seconds for the last Ready: loading the state, the whole turn, its news and storing it."""
    start, match.dice = match.state, SeededDice(bytes([seed]))
    began = time.process_time()
    match.act(start.due[0], Ready())
    spent = time.process_time() - began
    assert len(match.state.contacts) == len(start.sides)
    assert match.state.turn == start.turn + 1
    match.state = start
    match.reports.clear()
    return spent


def ratios() -> dict[str, float]:
    small, large = at_war(2, 36), at_war(12, 60)
    pairs = [(resolving(small, seed), resolving(large, seed)) for seed in range(RUNS)]
    of_72, of_720 = (statistics.median(times) for times in zip(*pairs, strict=True))
    return {
        "a star map's turn of 12 x 60 ships / of 2 x 36": of_720 / of_72,
        "star map: that turn, ms": 1000 * of_720,
    }
