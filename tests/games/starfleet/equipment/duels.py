"""Whole games of each ship with a special system against a Wanderer.

python -m tests.games.starfleet.equipment.duels --games 50 [--ship Wraith] [--players computer ready]
"""

import argparse
import json
import traceback

from bot.games.registry import read_scenario
from bot.referee.selfplay.games import Tally, play_game

SHIPS = ("Wraith", "Bulwark", "Spinner", "Stillwater", "Crucible", "Farsight")


def scenario(design, turns=10, seed=0):
    """The starting range changes with the seed, so that the games do not all open alike."""
    start = f"{4 + 2 * (seed % 4):02}24"
    wanderers = {"at": start, "facings": ["B"], "speed": 15, "ships": [{"design": "Drover"}]}
    other = {"at": "3506", "facings": ["E"], "speed": 15, "ships": [{"design": design}]}
    sides = [{"name": "Wanderers", "forces": [wanderers]}, {"name": design, "forces": [other]}]
    fields = {"game": "starfleet", "title": "Duel", "briefing": "", "sides": sides}
    return read_scenario(fields | {"options": {"year": 175, "turn_limit": turns}})


def play(design, games, players):
    tally = Tally(games)
    for seed in range(games):
        try:
            tally.played.append(play_game(scenario(design, seed=seed), players, seed))
        except Exception:  # noqa: BLE001 - every failure is counted, and printed
            tally.failures[seed] = traceback.format_exc()
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--ship", nargs="+", default=SHIPS)
    parser.add_argument("--players", nargs=2, default=["computer", "computer"])
    asked, failed = parser.parse_args(), False
    for ship in asked.ship:
        result = play(ship, asked.games, asked.players)
        print(
            ship, json.dumps(result.figures()), *(f"\nseed {n}: {why}" for n, why in result.failures.items())
        )
        failed = failed or bool(result.failures)
    raise SystemExit(failed)
