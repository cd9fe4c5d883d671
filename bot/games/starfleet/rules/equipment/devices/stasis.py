"""Stasis field generators (G16.0): a unit that is held does nothing, and cannot be harmed."""

from collections.abc import Iterator
from dataclasses import replace

from bot.engine.events import Fact
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.equipment.devices import SEEKERS, Cue, Hold, StasisOrder
from bot.games.starfleet.model.facts import ByChance, Impact
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.aiming import bears, locked_on, shift_against
from bot.games.starfleet.rules.equipment.cues import is_due, seekers_near
from bot.games.starfleet.rules.equipment.system import Act, Segment, Stage, System, all_but, hindrance
from bot.games.starfleet.rules.kind import expose
from bot.games.starfleet.rules.weapons.devices import StasisGenerator, carries, working
from bot.games.starfleet.rules.weapons.registry import launcher_of
from bot.games.starfleet.rules.weapons.weapon import Weapon

LINE = "stasis"
COST = 5  # for each unit in its first turn; twice that in the second, and so on
REACH, MOST_HELD, REST = 5, 3, IMPULSES


class Frozen(Fact):
    ship: Ship
    target: Unit
    impulse: int


class Thawed(Fact):
    unit: Unit


class StasisRoll(ByChance):
    ship: Ship
    target: Unit
    die: int
    shift: int


def generators(ship: Ship, clock: int) -> list[int]:
    """Those that can take another unit by then. One rests once it has let all of its own go (house rule)."""
    held = [hold.mount for hold in ship.holds]
    free = (place for place in working(ship, StasisGenerator) if held.count(place) < MOST_HELD)
    return [place for place in free if place in held or clock - ship.mounts[place].fired_at >= REST]


def kept_cost(ship: Ship) -> int:
    """What its holds will cost in the coming turn."""
    return 0 if _lets_go(ship) else sum(COST * (hold.turns + 1) for hold in ship.holds)


def due(ship: Ship) -> int:
    """The same, with the holds that are ordered."""
    wanted = (MOST_HELD if order.target == SEEKERS else 1 for order in ship.plan.stasis if not order.release)
    return kept_cost(ship) + COST * sum(wanted)


def _lets_go(ship: Ship) -> bool:
    return any(order.release and order.cue.at_once for order in ship.plan.stasis)


class Stasis(System):
    segments = (Segment.TURN_START, Segment.LAUNCH, Segment.IMPULSE_END, Segment.TURN_END)
    may_forbid = all_but()

    def fitted(self, ship: Ship) -> bool:
        return carries(ship, StasisGenerator)

    def in_battle(self, battle: Battle) -> bool:
        return any(ship.holds or self.fitted(ship) for ship in battle.every(Ship))

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        for ship in battle.every(Ship):
            if segment is Segment.TURN_END:
                ship.plan.stasis = ()
            elif segment is Segment.LAUNCH:
                for order in ship.plan.stasis if ship.status == "active" else ():
                    if _obey(play, ship, order):
                        ship.plan.stasis = tuple(other for other in ship.plan.stasis if other != order)
            for hold in list(ship.holds):
                if segment is Segment.TURN_START:
                    hold.turns += 1
                    kept = not _lets_go(ship) and _can_keep(battle, ship, hold)
                    if not kept or not ship.stores.pay(LINE, COST * hold.turns):
                        _release(play, ship, hold)
                elif not _can_keep(battle, ship, hold):
                    _release(play, ship, hold)
                elif segment is Segment.IMPULSE_END and (unit := battle.unit(hold.target)):
                    _stop_timers(unit, battle.clock)

    def suggest(self, battle: Battle, ship: Ship) -> None:
        if (ship.holds and not _lets_go(ship)) or any(not order.release for order in ship.plan.stasis):
            ship.form.least_speed = ship.form.cruise = 0

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        if stage == "holding" and (ship.holds or ship.plan.stasis):
            budget.top_up(LINE, due(ship))

    def upkeep(self, ship: Ship) -> Iterator[tuple[str, int, str]]:
        if ship.holds or ship.plan.stasis:
            least = kept_cost(ship) + COST * any(not order.release for order in ship.plan.stasis)
            yield LINE, least, "have no power for its stasis field"

    def forbids(self, battle: Battle, unit: Unit, act: Act) -> str | None:
        return "it is in stasis (G16.4)" if unit.frozen else None

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        """A seeker that is already after it keeps tracking."""
        return f"{target.shown} is in stasis (G16.4)" if target.frozen and act != "guide" else None

    def impact(self, play: Play, seeker: Seeker, target: Unit, ecm: int, eccm: int) -> Impact | None:
        """It strikes, and does nothing (FRJD1.44)."""
        if not target.frozen:
            return None
        impact = launcher_of(seeker).impact(seeker, target, ecm, eccm, play.dice)
        return impact if impact.damage is None else replace(impact, damage=0)


def _can_keep(battle: Battle, ship: Ship, hold: Hold) -> bool:
    target = battle.unit(hold.target)
    fit = ship.status == "active" and not ship.speed and hold.mount in working(ship, StasisGenerator)
    if not target or not fit or hindrance(battle, ship, "fire"):
        return False
    return ship.at.range_to(target.at) <= REACH and bears(ship, ship.mounts[hold.mount], target)


def _release(play: Play, ship: Ship, hold: Hold) -> None:
    ship.holds.remove(hold)
    ship.mounts[hold.mount].fired_at = play.battle.clock
    if isinstance(unit := play.battle.units.get(hold.target), Unit):
        unit.frozen = False
        play.note(Thawed(unit))


def _obey(play: Play, ship: Ship, order: StasisOrder) -> bool:
    """False if it has to wait. An order against seekers stands until the field is switched off."""
    battle = play.battle
    if order.release:
        if done := is_due(battle, ship, order.cue, None):
            ship.plan.stasis = tuple(o for o in ship.plan.stasis if o.release or o.target != SEEKERS)
            for hold in list(ship.holds):
                _release(play, ship, hold)
        return done
    if order.target == SEEKERS:
        for seeker in seekers_near(battle, ship, REACH):
            _seize(play, ship, seeker, order.cue)
        return False
    return not (target := battle.unit(order.target)) or _seize(play, ship, target, order.cue)


def _seize(play: Play, ship: Ship, target: Unit, cue: Cue) -> bool:
    """Whether it has tried."""
    battle, distance = play.battle, ship.at.range_to(target.at)
    if not is_due(battle, ship, cue, distance):
        return False
    holds = (Hold(mount=place, target=target.id) for place in generators(ship, battle.clock))
    new = next((hold for hold in holds if _can_keep(battle, ship, hold)), None)
    able = locked_on(ship, distance) and not hindrance(battle, ship, "tractor", target)
    if not new or not able or not ship.stores.pay(LINE, COST):
        return False
    expose(play, ship)
    if target.side == ship.side or _overcomes_ecm(play, ship, target):
        ship.holds.append(new)
        target.frozen = True
        play.announce(ship, "fire", Frozen(ship, target, battle.impulse))
    return True


def _overcomes_ecm(play: Play, ship: Ship, target: Unit) -> bool:
    """D6.372."""
    shift, die = shift_against(play.battle, ship, target), 0
    if shift:
        with by_chance():
            die = play.dice.d6(f"stasis field of {ship.name}")
            play.note(StasisRoll(ship, target, die, shift))
    return die + shift <= 6


def _stop_timers(unit: Unit, clock: int) -> None:
    unit.still_until += unit.still_until >= clock
    if isinstance(unit, Seeker):
        unit.launched_at += 1
    elif isinstance(unit, Ship):
        unit.silent_until += unit.silent_until >= clock
        for mount in unit.mounts:
            mount.fired_at += clock - mount.fired_at < IMPULSES
