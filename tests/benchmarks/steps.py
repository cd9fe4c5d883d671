"""Every command, autocomplete, form and kind of control, on each kind of game at three sizes, in CPU time.

`python -m tests.benchmarks.steps --help` has the ways to run a part of it. BENCH_SEED picks the fleets and dice.
"""

import argparse
import asyncio
import cProfile
import os
import pstats
from collections import defaultdict
from contextlib import nullcontext
from random import Random

from bot.referee.messages.message import Route
from tests.benchmarks import _battles, _campaigns, _elsewhere, _one_design
from tests.benchmarks._stopwatch import open_stopwatch
from tests.monkey.monkey import commands

SEED = int(os.environ.get("BENCH_SEED", "1"))
# How often each size is played. A step's quickest time counts, so the first round is also the warm-up.
ROUNDS = {"usual": 2, "tenfold": 2, "largest": 1}
# A game's script, and its ships at each size: a side's in a battle, and everybody's in a campaign.
GAMES = {
    "fullthrust": (_battles.full_thrust, 6, 60, 200),
    "starfleet": (_battles.star_fleet, 4, 40, 99),  # which leaves room for the game master's
    "acta": (_battles.call_to_arms, 3, 30),
    **_one_design.FLEETS,
    "tracker": (_elsewhere.tracker, 3, 30, 50),
    "starmap": (_campaigns.star_map, 12, 120, 720),
    "roster": (_campaigns.roster, 12, 120, 1440),
    "lookups": (_elsewhere.look_ups, 0),
    "designer": (_elsewhere.designer, 0),
}
SHOWN = 8


def everything(watch):
    """What there is to time, from the bot's own lists."""
    yield from Route
    for name, options in commands(watch.world.env.backend.commands[None].values()):
        yield f"/{name}"
        yield from (f"autocomplete /{name} {each['name']}" for each in options if each.get("autocomplete"))


async def measure(games, rounds, profiling):
    """Seconds by game and step, then by size; and what was never timed."""
    times, covered = defaultdict(dict), set()
    for game in games:
        script, *sizes = GAMES[game]
        for size, ships in zip(ROUNDS, sizes, strict=False):
            for _ in range(rounds.get(size, 0)):
                async with open_stopwatch(SEED, profiling) as watch:
                    await script(watch, ships, Random(SEED))
                    wanted = set(everything(watch))
                covered |= watch.covered
                for step, seconds in watch.times.items():
                    times[game, step][size] = min(seconds, times[game, step].get(size, seconds))
    return times, wanted - covered


def growth(row):
    return row["tenfold"] / row["usual"] if {"usual", "tenfold"} <= row.keys() else 0


def show(title, times, order, most):
    print(f"\n{title:76}" + "".join(f"{size:>9}" for size in [*ROUNDS, "growth"]))
    for (game, step), row in sorted(times.items(), key=lambda each: -order(each[1]))[:most]:
        cells = [f"{row[size] * 1000:.0f}" if size in row else "" for size in ROUNDS]
        cells.append(f"{growth(row):.1f}" if growth(row) else "")
        print(f"  {game:11}{step[:62]:63}" + "".join(f"{cell:>9}" for cell in cells))


def summarise(times, most):
    for size in ROUNDS:
        if sized := {step: row for step, row in times.items() if size in row}:
            show(f"The slowest steps, {size} (ms)", sized, lambda row, size=size: row[size], most)
    show("The steps that grow most", times, growth, most)


def ratios() -> dict[str, float]:
    times, missed = asyncio.run(measure(GAMES, ROUNDS, lambda _: nullcontext()))
    summarise(times, SHOWN)
    assert not missed, f"Never timed: {sorted(missed)}"
    figures = {}
    for key, uniform in (("growth", False), ("growth: fleets of one design", True)):
        steps = [step for step in times if (step[0] in _one_design.FLEETS) == uniform]
        worst = max(steps, key=lambda step: growth(times[step]))
        print(f"\n`{key}` is that of {': '.join(worst)}, the worst of {len(steps)} steps", flush=True)
        figures[key] = growth(times[worst])
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help=f"of {', '.join(GAMES)}; all unless given")
    parser.add_argument("--sizes", nargs="+", choices=list(ROUNDS), default=list(ROUNDS))
    parser.add_argument("--once", action="store_true", help="one round: quicker, with no warm-up")
    parser.add_argument("--all", action="store_true", help="print every step, and not only the worst")
    parser.add_argument("--profile", metavar="WORDS", help="profile the steps whose names have these words")
    asked, profile = parser.parse_args(), cProfile.Profile()
    rounds = {size: 1 if asked.once else ROUNDS[size] for size in asked.sizes}

    def profiling(step):
        return profile if asked.profile and asked.profile in step else nullcontext()

    times, missed = asyncio.run(measure(asked.games or GAMES, rounds, profiling))
    if asked.all:
        show("Every step (ms)", times, lambda _: 0, None)
    summarise(times, 2 * SHOWN)
    if asked.profile:  # before Python 3.12, it sees only the event loop's thread
        pstats.Stats(profile).sort_stats("cumulative").print_stats("/(bot|cogs)/", 50)
    if missed and not asked.games:
        raise SystemExit(f"Never timed: {sorted(missed)}")


if __name__ == "__main__":
    main()
