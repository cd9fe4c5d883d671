"""The cloaking device (G13.0): fading, keeping and regaining a lock-on, and what it does to a shot."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm, by_chance
from bot.games.starfleet.model.design import WARP
from bot.games.starfleet.model.equipment.devices import FADED, Cloak
from bot.games.starfleet.model.facts import ByChance, Impact
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.aiming import eccm_of, ecm_against, locked_on
from bot.games.starfleet.rules.energy import LIFE_SUPPORT, manoeuvred
from bot.games.starfleet.rules.equipment.cues import is_due, nearest_enemy
from bot.games.starfleet.rules.equipment.system import Act, Segment, Stage, System, all_but, hindrance
from bot.games.starfleet.rules.kind import expose, remove
from bot.games.starfleet.rules.weapons.registry import launcher_of
from bot.games.starfleet.rules.weapons.weapon import Aim, Weapon, signed_shift, through_cloak

LINE = "cloak"
PENALTY = 5  # hexes of range
KEEP, REGAIN = 4, 10  # taken off the number needed (G13.331, G13.333)
RANGES = (1, 5, 11, 16, 21, 31, 41)  # the least range for a factor of 0, 1, 2 ...; range 0 has -1
SPEEDS = (1, 5, 9, 13, 16, 18, 19)  # the same by speed; speed 0 has -2
PLASMA_SENSOR, PLASMA_ECCM = 6, 3
WARP_OFF_COSTS = {1: 6, 2: 6, 3: 4, 4: 2, 5: 2}  # by size class; those of 1 and 5 are house values
_MUST_ROLL = 99


class Faded(Fact):
    ship: Ship
    stage: Literal["on", "complete", "off", "unpaid", "failed", "visible", "voided"]
    impulse: int


class NoCloak(Fact):
    """It was ordered, and could not be paid for."""

    ship: Ship


class LockChange(Fact):
    seeker_or_ship: Unit
    target: Ship
    held: bool


class LockRoll(ByChance):
    seeker_or_ship: Unit
    target: Ship
    needed: int
    die: int


def cloak_of(unit: Unit) -> Cloak | None:
    """While it is cloaked or fading."""
    cloak = unit.cloak if type(unit) is Ship else None
    return cloak if cloak and cloak.fade else None


def has_lock(unit: Unit, target: Unit) -> bool:
    cloak = cloak_of(target)
    return not cloak or cloak.fade < FADED or unit.side == target.side or unit.id in cloak.locks


def number_needed(sensor: int, net_ecm: int, distance: int, speed: int, *, to_keep: bool) -> int:
    """The highest die that gives a lock-on."""
    shift = signed_shift(net_ecm)
    speed_factor = bisect_right(SPEEDS, speed) - 1 if speed else -2
    return (
        sensor - shift - (bisect_right(RANGES, distance) - 1) + speed_factor - (KEEP if to_keep else REGAIN)
    )


def needed_by(battle: Battle, unit: Unit, ship: Ship, *, to_keep: bool) -> int:
    if isinstance(unit, Ship):
        sensor, eccm = unit.rating("sensor"), eccm_of(battle, unit)
    else:
        sensor, eccm = PLASMA_SENSOR, PLASMA_ECCM if unit.kind == "plasma" else 0
    speed = ship.speed + manoeuvred(ship, battle.clock_on(0))
    net = ecm_against(battle, unit, ship) - eccm
    return number_needed(sensor, net, unit.at.range_to(ship.at), speed, to_keep=to_keep)


def has_warp_engines(ship: Ship) -> bool:
    return any(map(ship.design.count, WARP))


def cost_of(ship: Ship) -> int:
    """Less in a turn in which its warp engines make no power (G13.21)."""
    usual = ship.design.cloak or 0
    return min(usual, WARP_OFF_COSTS[ship.size_class]) if ship.form.warp_off else usual


def chart_shift(target: Unit, net_ecm: int) -> int | None:
    """What is added to a seeker's die on the cloak's chart; None if the ship takes its EW shift instead."""
    cloak = cloak_of(target)
    if not cloak or (cloak.fade < FADED and net_ecm > 0):
        return None
    return min(PENALTY, cloak.fade) - PENALTY


def wants_power(ship: Ship) -> bool:
    """It is on and not to be switched off at once, or is ordered on."""
    cloak, off = ship.cloak, ship.plan.uncloak
    stays = cloak is not None and cloak.on and not (off and off.at_once)
    return bool(ship.left(LINE)) and (stays or ship.plan.cloak is not None)


class Cloaks(System):
    segments = (Segment.TURN_START, Segment.CLOAK, Segment.LOCK_ON, Segment.TURN_END)
    may_forbid = all_but("move", "shuttle", "cloak")

    def fitted(self, ship: Ship) -> bool:
        return ship.cloak is not None

    def act(self, play: Play, segment: Segment) -> None:
        for ship in play.battle.active():
            if not (cloak := ship.cloak):
                continue
            if segment is Segment.TURN_END:
                ship.plan.cloak = ship.plan.uncloak = None
            elif segment is Segment.TURN_START:  # everyone without a lock-on tries again
                cloak.numbers = {n: number for n, number in cloak.numbers.items() if n in cloak.locks}
            elif segment is Segment.CLOAK and not ship.frozen:
                _switch(play, ship, cloak)
                _fade(play, ship, cloak)
            elif segment is Segment.LOCK_ON and cloak.fade == FADED:
                _roll_locks(play, ship, cloak)

    def limit(self, ship: Ship, line: str) -> tuple[Fraction | int, str] | None:
        return (cost_of(ship), "that is the cost of its cloak (G13.2)") if line == LINE else None

    def suggest(self, battle: Battle, ship: Ship) -> None:
        """Speed gives it away. A ship that cannot afford the cloak otherwise shuts its warp engines down."""
        if not (cloak := ship.cloak):
            return
        form, plan = ship.form, ship.plan
        if (cloak.on and not plan.uncloak) or (plan.cloak and plan.cloak.at_once):
            form.cruise, form.eccm = form.least_speed, 0
        spare = Budget.of(ship, hiding=False).total + ship.stores.batteries - LIFE_SUPPORT[ship.size_class]
        too_dear = cloak.on and cost_of(ship) > spare and spare - ship.warp >= WARP_OFF_COSTS[ship.size_class]
        form.warp_off = has_warp_engines(ship) and (not ship.warp or too_dear)

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        if ship.cloak and stage == "holding" and LINE not in ship.form.lines and wants_power(ship):
            cost = Fraction(cost_of(ship))
            if budget.room() + ship.stores.batteries >= cost:
                budget.top_up(LINE, cost)

    def upkeep(self, ship: Ship) -> Iterator[tuple[str, int, str]]:
        if ship.cloak and wants_power(ship):
            yield LINE, cost_of(ship), "have no power for its cloak"

    def forbids(self, battle: Battle, unit: Unit, act: Act) -> str | None:
        return "it has first to uncloak, and to finish fading in (G13.13)" if cloak_of(unit) else None

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        if act != "fire" and not has_lock(unit, target):
            return f"it has no lock-on to {target.shown}, which is cloaked (G13.33)"
        return None

    def eccm(self, battle: Battle, firer: Unit) -> int:
        return -firer.eccm if isinstance(firer, Ship) and cloak_of(firer) else 0

    def aim(self, battle: Battle, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        if not (cloak := cloak_of(target)):
            return aim
        ship, penalty = firer if isinstance(firer, Ship) else None, min(PENALTY, cloak.fade)
        doubled = not has_lock(firer, target) and (not ship or locked_on(ship, aim.range))
        added = aim.range * doubled + (0 if ship and ship.holding == target.id else penalty)
        aim = replace(aim, effective=aim.effective + added)
        # In a fade its owner chooses between the chart and its ECM: it takes any shift that it has (ruling).
        return aim if cloak.fade < FADED and aim.shift else replace(aim, shift=0, cloak=penalty - PENALTY)

    def impact(self, play: Play, seeker: Seeker, target: Unit, ecm: int, eccm: int) -> Impact | None:
        """The chart does not touch an Accelerator round (FRJD1.331)."""
        if not cloak_of(target) or seeker.kind == "round":
            return None
        launcher = launcher_of(seeker)
        if (shift := chart_shift(target, ecm - eccm - launcher.own_eccm)) is None:
            return None
        warhead = launcher.warhead_against(seeker, target)
        die = play.dice.d6(f"{seeker.name} against a cloak")
        return Impact(seeker, target, warhead, shift, die, through_cloak(warhead, die + shift), "G13.37")

    def jolted(self, play: Play, ship: Ship) -> None:
        """Every enemy has a lock-on, until it rolls to keep it (G13.4)."""
        if (cloak := ship.cloak) and cloak.fade == FADED:
            _grant_locks(play.battle, ship, cloak)
            play.note(Faded(ship, "voided", play.battle.impulse))

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        if isinstance(fact, NoCloak) or (isinstance(fact, Faded) and fact.stage == "unpaid"):
            yield Harm(fact.ship.id, "wasted", "have no power for its cloak")


def _paid(battle: Battle, ship: Ship, cloak: Cloak) -> bool:
    if cloak.paid != battle.turn and ship.stores.pay(LINE, cost_of(ship)):
        cloak.paid = battle.turn
    return cloak.paid == battle.turn


def _switch(play: Play, ship: Ship, cloak: Cloak) -> None:
    """On once and off once in a turn (G13.11)."""
    battle, plan = play.battle, ship.plan
    cue, last = (plan.uncloak, cloak.lowered) if cloak.on else (plan.cloak, cloak.raised)
    due = cue is not None and last != battle.turn and is_due(battle, ship, cue, nearest_enemy(battle, ship))
    works = ship.left(LINE) and not hindrance(battle, ship, "cloak")
    if cloak.on:
        if due or not works or not _paid(battle, ship, cloak):
            cloak.on, cloak.lowered, plan.uncloak = False, battle.turn, None
            stage: Literal["off", "unpaid", "failed"] = "off" if due else "unpaid" if works else "failed"
            play.announce(ship, "launch", Faded(ship, stage, battle.impulse))
    elif due:
        plan.cloak = None
        if works and _paid(battle, ship, cloak):
            expose(play, ship)
            cloak.on, cloak.raised = True, battle.turn
            play.announce(ship, "launch", Faded(ship, "on", battle.impulse))
        else:
            play.note(NoCloak(ship))


def _fade(play: Play, ship: Ship, cloak: Cloak) -> None:
    before, cloak.fade = cloak.fade, max(0, min(FADED, cloak.fade + (1 if cloak.on else -1)))
    if cloak.fade == before:
        return
    cloak.locks, cloak.numbers = [], {}
    if cloak.fade == FADED:
        _grant_locks(play.battle, ship, cloak)
    if cloak.fade in (0, FADED):
        play.note(Faded(ship, "complete" if cloak.fade else "visible", play.battle.impulse))


def _hunters(battle: Battle, ship: Ship) -> list[Unit]:
    """Whatever rolls for itself: enemy ships and craft that could hold a lock-on, and plasma that is after it."""
    found: list[Unit] = []
    for unit in (unit for unit in battle.on_map() if unit.side != ship.side and unit.in_sight):
        if isinstance(unit, Ship):
            found += [unit] if locked_on(unit, unit.at.range_to(ship.at)) and not cloak_of(unit) else []
        elif unit.kind == "fighter" or (
            isinstance(unit, Seeker) and unit.kind == "plasma" and unit.target == ship.id
        ):
            found.append(unit)
    return found


def _grant_locks(battle: Battle, ship: Ship, cloak: Cloak) -> None:
    cloak.locks = [unit.id for unit in _hunters(battle, ship)]
    cloak.numbers = dict.fromkeys(cloak.locks, _MUST_ROLL)


def _roll_locks(play: Play, ship: Ship, cloak: Cloak) -> None:
    """To keep one whenever the number falls, and to regain one whenever it rises."""
    battle, locks, numbers = play.battle, [], {}
    in_web = any(ship.at in web.hexes and web.strength for web in battle.webs)
    for unit in _hunters(battle, ship):
        had = held = unit.id in cloak.locks
        needed, last = needed_by(battle, unit, ship, to_keep=had), cloak.numbers.get(unit.id)
        if in_web or (isinstance(unit, Ship) and unit.holding == ship.id):
            held, needed = True, _MUST_ROLL
        elif last is None or (needed < last if had else needed > last):
            held = _rolls(play, unit, ship, needed)
            needed += 0 if held == had else (REGAIN - KEEP) * (1 if held else -1)
        if held != had:
            play.note(LockChange(unit, ship, held))
        if held or unit.kind != "plasma":
            locks += [unit.id] if held else []
            numbers[unit.id] = needed
        else:
            remove(play, unit, "loses tracking")
    cloak.locks, cloak.numbers = locks, numbers
    for seeker in battle.every(Seeker):  # a guided one is lost with its guide's lock-on, as it next moves
        on_its_own = (
            seeker.target == ship.id and seeker.kind == "drone" and launcher_of(seeker).guides_itself(seeker)
        )
        if on_its_own and not any(battle.units[number].side == seeker.side for number in locks):
            remove(play, seeker, "loses tracking")


def _rolls(play: Play, unit: Unit, ship: Ship, needed: int) -> bool:
    held = needed > 3  # the likelier, as a forecast leaves it
    if 1 <= needed < 6:
        with by_chance():
            die = play.dice.d6(f"lock-on of {unit.name} through a cloak")
            play.note(LockRoll(unit, ship, needed, die))
            held = die <= needed
    return held
