"""Armour, hull rows and threshold checks. All the hits of a phase are rolled first, and land together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.events import Fact, Log
from bot.engine.orders.forecast import by_chance
from bot.engine.plane import Point
from bot.engine.text import counted
from bot.games.fullthrust.model.attacks import BOARDERS, Blow, Strike, Turn
from bot.games.fullthrust.model.facts import Damage, Threshold
from bot.games.fullthrust.model.movement_facts import Battered
from bot.games.fullthrust.model.state import Trace
from bot.games.fullthrust.model.units import Bobble, Ship, System
from bot.games.fullthrust.rules import protection
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of
from bot.games.fullthrust.rules.systems.troops import check_troops

# What an EMP can put out, the most vital first.
PULSED = (
    *("drive", "fire control", "screen", "area screen", "holofield", "reflex field", "cloaking device"),
    *("cloaking field", "stealth field", "turret", "adfc", "area ecm", "ecm", "ftl"),
)


def rows_lost(ship: Ship) -> int:
    return ship.design.rows_lost(ship.damage)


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
        self._spares_troops = False

    def take(self, blow: Blow) -> None:
        ship = self.ship
        points = absorb(ship.armour, blow)
        if self.turn.battle.options.wrecks:
            ship.overkill += max(0, points - ship.hull_left)
        ship.damage = min(ship.design.hull, ship.damage + points)
        if not ship.hull_left:
            ship.fate = "destroyed"

    def overrun(self, strike: Strike) -> None:
        """Boarders who take the last box take the ship. A threshold that they alone cause kills no troops."""
        ship = self.ship
        if ship.fate:
            return
        self._spares_troops = not self.threshold_due
        ship.damage = min(ship.design.hull, ship.damage + strike.hit.damage)
        if not ship.hull_left:
            ship.fate, ship.captor = "captured", strike.by.side

    def knock_out(self, system: System) -> None:
        disable(system)
        self.failed.append(system)
        if system.out and (backlash := kind_of(system).knocked_out(self.turn, self.ship, system)):
            self.internal += backlash
            self.backfired.append(system)
            self.take(Blow(backlash, "internal"))

    def check(self, systems: Sequence[System], needs: int, why: str) -> None:
        """Roll for each working system. Some kinds, such as the core systems, add to the die or take from it."""
        working = (s for s in systems if not s.out and not s.empty and kind_of(s).checked)
        rolled = [system for system in working for _ in range(kind_of(system).check_rolls(system))]
        if self.ship.fate or not rolled:
            return
        rolls = list(zip(rolled, self.turn.dice.roll(len(rolled), why), strict=True))
        failed = [system for system, face in rolls if face + kind_of(system).check_bonus(self.ship) >= needs]
        self.turn.note(Threshold(self.ship, why, needs, rolls, failed))
        for system in failed:
            self.knock_out(system)
        for system, face in rolls:
            system.lost |= face == 6 and system.out and kind_of(system).lost_on_a_six

    def pulse(self, hits: int, first: int | None) -> None:
        """A check for each EMP hit: of the system named until it fails, then of the others in turn (ruling)."""
        needs = max(2, 7 - min(3, hits) - (rows_lost(self.ship) - self._rows))
        marks = sorted((s for s in self.ship.systems if s.kind in PULSED), key=lambda s: PULSED.index(s.kind))
        rolls: list[tuple[System, int]] = []
        failed = []
        for _ in range(0 if self.ship.fate else hits):
            if not (marks := [system for system in marks if not system.out]):
                break
            system = next((each for each in marks if each.slot == first), marks[0])
            marks = [*(each for each in marks if each is not system), system]
            rolls.append((system, self.turn.dice.d6("an EMP hit")))
            if rolls[-1][1] >= needs:
                failed.append(system)
                self.knock_out(system)
        if rolls:
            self.turn.note(Threshold(self.ship, counted(hits, "EMP hit"), needs, rolls, failed))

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
            if not self._spares_troops:
                check_troops(self.turn, self.ship, needs)


def batter(turn: Turn, ship: Ship, by: str, faces: Sequence[int], blow: Blow) -> None:
    """Damage that is no weapon's: from terrain, a collision or an arrival. It lands at once, with its checks."""
    aside = replace(turn, log=Log())
    wound = Wound(aside, ship)
    wound.take(blow)
    wound.thresholds()
    battered = Battered(ship, by, faces, blow.points, [system.slot for system in wound.failed])
    turn.note(*([*aside.log.facts, battered] if ship.fate else [battered, *aside.log.facts]))


def land_strikes(turn: Turn) -> None:
    """And then any that they set off, such as a warhead's that explodes in its rack."""
    with by_chance():
        protection.reflect(turn, [strike for strike in turn.strikes if _is_screenable(strike)])
    while turn.strikes:
        _land_together(turn)


def _is_screenable(strike: Strike) -> bool:
    if strike.means in WEAPONS:
        return WEAPONS[strike.means].screened and not (strike.attack and strike.attack.at_system)
    return strike.means in ("fighters", "mine") and "re-rolled" in strike.hit.rolls


def _land_together(turn: Turn) -> None:
    by_target: dict[int, list[Strike]] = defaultdict(list)
    by_line: dict[tuple[Point, int], list[Strike]] = defaultdict(list)
    for strike in turn.strikes:
        by_target[strike.target.id].append(strike)
        by_line[strike.source, strike.target.id].append(strike)
    turn.strikes.clear()
    turn.battle.traces += (_trace(line) for line in by_line.values() if not line[0].target.last_seen)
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
        for blow in strike.hit.blows if strike.means != BOARDERS else ():
            wound.take(blow)
    for strike in (strike for strike in strikes if strike.means == BOARDERS):
        wound.overrun(strike)
    for strike in strikes:
        mark = strike.shot.at_system if strike.shot else None
        mark = strike.hit.mark if mark is None else mark
        if strike.hit.needles and mark is not None and not ship.fate:
            _needle(wound, mark)
        if strike.hit.check_at:
            why = "an EMP warhead" if strike.means == "mt missile" else "an ion pulse"
            wound.check([s for s in ship.systems if not kind_of(s).structural], strike.hit.check_at, why)
    if pulses := [strike for strike in strikes if strike.hit.pulses]:
        named = (each.shot.at_system for each in pulses if each.shot and each.shot.at_system is not None)
        wound.pulse(sum(each.hit.pulses for each in pulses), next(named, None))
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
