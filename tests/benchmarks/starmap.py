"""A star map in memory: a turn of 12 sides against one of 2, and every job at ten times the ships."""

import statistics
import time
from functools import partial
from itertools import cycle

from bot.engine.actions import Orders, Ready
from bot.engine.dice import SeededDice
from bot.engine.theatre import Wear
from bot.games.starmap.model.chart import MOST_SYSTEMS, read_chart
from bot.games.starmap.model.units import MOST_FLEETS, MOST_SHIPS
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


def grid():
    """The largest map, ten systems wide."""
    systems = [
        {
            "name": f"Star {n}",
            "at": [n % 10, n // 10],
            "home": n % 5 == 2 * (n // 10 % 2),  # twelve, and none next to another
            "lanes": [f"Star {other}" for other in (n - 1 if n % 10 else -1, n - 10) if other >= 0],
        }
        for n in range(MOST_SYSTEMS)
    ]
    return read_chart({"title": "Grid", "systems": systems})


def least(job, prepare=tuple):
    times = []
    for _ in range(3):
        args, began = prepare(), time.process_time()
        job(*args)
        times.append(time.process_time() - began)
    return min(times)


def jobs(ships, fleets):
    """CPU seconds for each, with 12 sides of so many damaged ships. Loading and storing are left out."""
    match = Match(encounters.founded("War", "fullthrust", grid(), options={"points": 120 * ships}))
    match.start([side.name for side in match.scenario.sides])
    rules, seat, times = match.rules, match.state.playing[2], {}

    def acting(name, action, due=None):
        def prepare():
            state = rules.load(match.saved.text, match.saved.version)
            state.due = due or state.due
            return state, seat, action, match.dice

        times[name] = least(rules.apply_in_place, prepare)

    def looking(name, look):
        times[name] = least(lambda: look(rules.glance(match.state, seat)))

    looking("the computer's first fleet", rules.computer)
    for side in match.state.playing:
        match.act(side, Orders(text=f"build {ships} Kestrel; battles roll"))
    looking("the first page", partial(rules.panel, page=""))
    acting("launching the first fleets", Ready(), [seat])
    for side in match.state.playing:
        match.act(side, Ready())
    for side in match.state.playing:
        first, *others = (ship for ship in match.state.ships(side) if ship.fleet)
        for number, lane in zip(range(fleets - 1), cycle(match.state.systems[first.at].lanes)):
            names = ", ".join(f"#{ship.id}" for ship in others[number::fleets])
            match.act(side, Orders(text=f"#{first.fleet} split {names} as Force {number} to #{lane}"))
        match.act(side, Ready())
    for ship in match.state.ships():
        ship.wear = Wear(hull=1)
    ship = next(ship for ship in match.state.ships(seat) if ship.fleet)
    for page in ("", "y", "d", "seen", f"f{ship.fleet}", f"s{ship.id}"):
        looking(f"page {page.rstrip('0123456789')!r}", partial(rules.panel, page=page))
    looking("the form that moves fleets", lambda view: rules.panel(view, "").forms()[0].fields())
    looking("a fleet's forms", lambda view: [f.fields() for f in rules.panel(view, f"f{ship.fleet}").forms()])
    looking("a fleet's sheet", partial(rules.sheet, ship="Home Fleet"))
    for view in (rules.status, rules.roster, rules.scene, rules.outlook, rules.computer):
        looking(view.__name__, view)
    for order in ("Home Fleet to Star 59", "all hold", "all repair", "ally Aquila", "suggest"):
        acting(order, Orders(text=order))
    acting("Ready", Ready())
    acting("the last Ready", Ready(), [seat])
    return times


def growth():
    """The worst ratio and the longest time, of a side in as many fleets as it may have, and in two."""
    pairs = [(jobs(MOST_SHIPS // 10, 2), jobs(MOST_SHIPS, fleets)) for fleets in (MOST_FLEETS, 2)]
    rows = [(large[job] / small[job], large[job], job) for small, large in pairs for job in small]
    for ratio, seconds, job in sorted(rows, reverse=True)[:5]:
        print(f"  {job:40}{1000 * seconds:6.1f} ms {ratio:6.1f} x")
    return max(rows)[0], max(seconds for _, seconds, _ in rows)


def ratios() -> dict[str, float]:
    small, large = at_war(2, 36), at_war(12, 60)
    pairs = [(resolving(small, seed), resolving(large, seed)) for seed in range(RUNS)]
    of_72, of_720 = (statistics.median(times) for times in zip(*pairs, strict=True))
    worst, longest = growth()
    return {
        "a star map's turn of 12 x 60 ships / of 2 x 36": of_720 / of_72,
        "star map: that turn, ms": 1000 * of_720,
        "star map: the worst job with 12 x 60 ships / 12 x 6": worst,
        "star map: the longest job, ms": 1000 * longest,
    }
