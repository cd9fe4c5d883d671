"""Armour, hull rows and threshold checks. All the hits of a phase are rolled first, and land together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from bot.engine.events import Fact, Log
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Blow, Strike, Turn
from bot.games.fullthrust.model.facts import Damage, Threshold
from bot.games.fullthrust.model.state import Trace
from bot.games.fullthrust.model.units import Bobble, Ship, System
from bot.games.fullthrust.rules.registry import kind_of


def hull_rows(boxes: int, rows: int) -> list[int]:
    """Spare boxes go to the top rows."""
    return [boxes // rows + (row < boxes % rows) for row in range(rows)]


def rows_lost(ship: Ship) -> int:
    return sum(ship.damage >= end for end in accumulate(hull_rows(ship.design.hull, ship.design.rows)))


def fails_on(row: int, rows_at_once: int = 1) -> int:
    """6 at the first row, then 5+ and 4+; and 1 less for each further row lost in the same phase."""
    return max(2, 7 - row - (rows_at_once - 1))


def absorb(armour: list[int], blow: Blow) -> int:
    """Cross off armour, which is listed innermost first. The answer is what reaches the hull."""
    points = blow.points
    for depth, layer in enumerate([n for n in reversed(range(len(armour))) if armour[n]]):
        most = {
            "normal": points,
            "penetrating": points if depth else 0,
            "half-penetrating": points if depth else (points + 1) // 2,
            "piercing": min(1, points),
            "internal": 0,
        }[blow.penetration]
        taken = min(most, armour[layer])
        armour[layer] -= taken
        points -= taken
    return points


def disable(system: System) -> None:
    """One hit on a system, without side effects."""
    kind = kind_of(system)
    if kind.takes_two_hits and not system.halved:
        system.halved = True
    else:
        system.out = True
        system.lost = not kind.repairable


def mend(system: System) -> None:
    """Undo one hit."""
    system.halved = system.halved and system.out
    system.out = system.lost = False
    system.needled = min(system.needled, system.hits)


class Wound:
    """All that happens to one ship in one phase."""

    def __init__(self, turn: Turn, ship: Ship) -> None:
        self.turn, self.ship = turn, ship
        self.failed: list[System] = []
        self.internal = 0  # from its own systems as they fail
        self.backfired: list[System] = []
        self._rows = rows_lost(ship)

    def take(self, blow: Blow) -> None:
        ship = self.ship
        points = absorb(ship.armour, blow)
        if self.turn.battle.options.wrecks:
            ship.overkill += max(0, points - ship.hull_left)
        ship.damage = min(ship.design.hull, ship.damage + points)
        if not ship.hull_left:
            ship.fate = "destroyed"

    def knock_out(self, system: System) -> None:
        disable(system)
        self.failed.append(system)
        if system.out and (backlash := kind_of(system).knocked_out(self.turn, self.ship, system)):
            self.internal += backlash
            self.backfired.append(system)
            self.take(Blow(backlash, "internal"))

    def check(self, systems: Sequence[System], needs: int, why: str) -> None:
        """Roll for each working system. Core systems take 1 off the die."""
        rolled = [s for s in systems if not s.out and not s.empty and kind_of(s).checked]
        if self.ship.fate or not rolled:
            return
        rolls = list(zip(rolled, self.turn.dice.roll(len(rolled), why), strict=True))
        failed = [system for system, face in rolls if face - kind_of(system).core >= needs]
        self.turn.note(Threshold(self.ship, why, needs, rolls, failed))
        for system in failed:
            self.knock_out(system)

    @property
    def threshold_due(self) -> bool:
        return rows_lost(self.ship) > self._rows and not self.ship.fate

    def thresholds(self, ftl_penalty: bool = False) -> None:
        """One check at the deepest row, and another if what that sets off finishes a further row."""
        while self.threshold_due:
            row = rows_lost(self.ship)
            needs, self._rows = fails_on(row, row - self._rows), row
            apart = self.ship.fitted("ftl") if ftl_penalty else []
            self.check([s for s in self.ship.systems if s not in apart], needs, f"the threshold of row {row}")
            self.check(apart, max(2, needs - 1), "the threshold of its FTL drive")


def land_strikes(turn: Turn) -> None:
    by_target: dict[int, list[Strike]] = defaultdict(list)
    by_line: dict[tuple[Point, int], list[Strike]] = defaultdict(list)
    for strike in turn.strikes:
        by_target[strike.target.id].append(strike)
        by_line[strike.source, strike.target.id].append(strike)
    turn.strikes.clear()
    turn.battle.traces += map(_trace, by_line.values())
    taken: list[tuple[Damage, list[Fact]]] = []
    for strikes in by_target.values():
        aside = replace(turn, log=Log())
        taken.append((_land(aside, strikes[0].target, strikes), aside.log.facts))
    # What the damage sets off is told after it, but a ship's end is the last that is heard of it.
    for damage, effects in sorted(taken, key=lambda each: not each[0].ship.fate):
        turn.note(*([*effects, damage] if damage.ship.fate else [damage, *effects]))


def _trace(strikes: list[Strike]) -> Trace:
    first = strikes[0]
    damage, landed = sum(each.hit.damage for each in strikes), any(each.hit.landed for each in strikes)
    return Trace(side=first.by.side, start=first.source, end=first.target.at, damage=damage, landed=landed)


def _land(turn: Turn, ship: Ship, strikes: list[Strike]) -> Damage:
    wound, armour = Wound(turn, ship), sum(ship.armour)
    for strike in strikes:
        for blow in strike.hit.blows:
            wound.take(blow)
    for strike in strikes:
        if strike.hit.needles and strike.shot and strike.shot.at_system is not None and not ship.fate:
            _needle(wound, strike.shot.at_system)
        if strike.hit.check_at:
            wound.check(ship.systems, strike.hit.check_at, "an ion pulse")
    sheared = any(strike.hit.checks_ftl for strike in strikes)
    if sheared and not wound.threshold_due:
        wound.check(ship.fitted("ftl"), fails_on(max(1, rows_lost(ship))), "a check of its FTL drive")
    wound.thresholds(ftl_penalty=sheared)
    bobbles = [strike.hit.bobble for strike in strikes if strike.hit.bobble and not ship.fate]
    ship.bobbles += [Bobble(turns_left=turns, new=True) for turns in bobbles]
    on_armour = armour - sum(ship.armour)
    return Damage(ship, strikes, on_armour, wound.internal, wound.failed, sum(bobbles), wound.backfired)


def _needle(wound: Wound, slot: int) -> None:
    system = wound.ship.systems[slot]
    if not system.out:
        wound.knock_out(system)
    system.needled = min(system.hits, system.needled + 1)
    system.lost |= system.out and system.needled == system.hits
