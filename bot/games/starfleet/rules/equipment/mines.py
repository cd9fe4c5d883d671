"""Laying mines (M2.1, M3.2), what triggers them (M2.4, M10.0), and finding them (M7.0)."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from bot.engine.events import Fact, Seat
from bot.engine.orders.forecast import Harm, by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.mines import DUMMY, Laying
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.orders import Shot
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mine, Seeker, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.aiming import bears
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.craft.bay import hatch_free, use_hatch
from bot.games.starfleet.rules.equipment.system import Act, Segment, Stage, System, check_free, hindrance
from bot.games.starfleet.rules.equipment.troops import transporters
from bot.games.starfleet.rules.equipment.troops.marines import NotBeamed
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.kinds.mines import (
    MODELS,
    RADIUS,
    Exploded,
    MineGone,
    every_mine,
    lift,
    set_off,
    show,
)
from bot.games.starfleet.rules.terrain.black_hole import pulled, strength_at
from bot.games.starfleet.rules.terrain.feature import barred
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, Weapon, ew_shift

ARMING_DELAY = 2  # impulses, for a beamed bomb (M3.223)
SWEEPER_BONUS = 2
ABSORBED = 25  # of a plasma warhead, by a PA mine
SLOW = 6  # the most speed at which a ship can find a mine
SCAN_LINE, SCAN_COST, SCAN_RANGE, SCAN_GAP, SWEEPER_SCAN_GAP = "mine scans", Fraction(1), 6, 8, 4
MINEFIELD, MINEFIELD_RANGE = 6, 10
SWEEP_ECM, BEST_LOCK_ON, LOCK_ON_GAP = 6, 4, 8


class Laid(Fact):
    ship: Ship
    mine: Mine
    impulse: int


class Approached(Fact):
    """A unit that the mine accepts has moved within its reach, and no die is rolled yet."""

    mine: Mine
    unit: Unit


class Triggered(ByChance):
    """It is told only when the mine goes off: that a die was rolled at all would give its fuse away."""

    mine: Mine
    unit: Unit
    die: int | None  # None if only its place among several mines was left to chance


class Absorbed(Fact):
    mine: Mine
    torpedo: Seeker


class Found(ByChance):
    ship: Ship
    mine: Mine


class Scanned(ByChance):
    ship: Ship
    die: int


class Minefield(Fact):
    ship: Ship
    range: int


class MineLock(ByChance):
    ship: Ship
    mine: Mine
    die: int
    locked: bool


class Minelaying(System):
    segments = (Segment.DRIFT, Segment.MOVED, Segment.WEB, Segment.MARINES, Segment.MINES, Segment.TURN_END)

    def in_battle(self, battle: Battle) -> bool:
        return bool(every_mine(battle)) or any(s.mines.orders or s.mines.scanning for s in battle.active())

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        if segment is Segment.DRIFT:
            _drift(play)
        elif segment is Segment.MOVED:
            _stumble(play)
            _spring(play)
        elif segment is Segment.WEB:
            _scan(play)
            _warn(play)
        elif segment is Segment.TURN_END:
            for ship in battle.active():
                ship.mines.orders = ()
        else:
            beamed = segment is Segment.MARINES
            for ship in (ship for ship in battle.active() if ship.mines.orders):
                orders = ship.mines.orders
                ship.mines.orders = tuple(
                    o for o in orders if bool(o.to) != beamed or not _lay(play, ship, o)
                )
            _arm(battle, beamed)
            if not beamed:
                _lock_on(play)

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        if stage == "spare" and ship.mines.scanning:
            budget.top_up(SCAN_LINE, IMPULSES // _scan_gap(ship) * SCAN_COST)

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        """M8.1. A seeker needs none of this (M8.2)."""
        if act != "fire" or not isinstance(target, Mine):
            return None
        if not isinstance(unit, Ship) or unit.speed or unit.at.range_to(target.at) > RADIUS:
            return "phasers sweep a mine only from a ship that is stopped within 1 hex of it (M8.1)"
        if unit.holding != target.id:
            return "it must first hold the mine in a tractor beam, as `sweep` does (M8.1)"
        return None if unit.id in target.locked else "it has no lock-on to the mine yet (M8.1)"

    def aim(self, battle: Battle, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        """No ECCM offsets a mine's ECM."""
        if not isinstance(target, Mine) or _is_sweeper(firer):
            return aim
        return replace(aim, shift=max(aim.shift, ew_shift(SWEEP_ECM, 0)))

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        for ship in endangered(fact):
            assert isinstance(fact, Approached | Exploded)
            yield Harm(ship.id, "hits itself", f"come within the blast of the mine in {fact.mine.at}")


def endangered(fact: Fact) -> list[Ship]:
    units = [fact.unit] if isinstance(fact, Approached) else fact.caught if isinstance(fact, Exploded) else ()
    return [unit for unit in units if isinstance(unit, Ship)]


def stock(ship: Ship, item: str) -> int:
    return max(0, ship.bought.get("T-bomb" if item == DUMMY else item, 0) - ship.mines.laid.get(item, 0))


def drops_left(battle: Battle, ship: Ship) -> int:
    return max(0, min(ship.design.bays, ship.left("shuttle")) - ship.mines.drops.count(battle.turn))


def _is_sweeper(unit: Unit) -> bool:
    return isinstance(unit, Ship) and unit.design.minesweeper


def sweep_may_fail(ship: Ship, mine: Mine, shot: Shot) -> bool:
    """Whether bad dice would set the mine off: a round's miss (FRJD1.45), or too little phaser damage (M8.1)."""
    beside = ship.at.range_to(mine.at) <= RADIUS
    mounts = (ship.mounts[place] for place in shot.mounts)
    weapons = [WEAPONS[mount.type] for mount in mounts if not beside or bears(ship, mount, mine)]
    aim = Aim(RADIUS, RADIUS, 0 if _is_sweeper(ship) else ew_shift(SWEEP_ECM, 0))
    least = sum(
        w.damage(Charge(Fraction(0), shot.mode), aim, 6) for w in weapons if isinstance(w, DirectWeapon)
    )
    too_little = least < MODELS[mine.type].sweep
    return any(w.family == "accelerator" or (w.family == "phaser" and too_little) for w in weapons)


def _lay(play: Play, ship: Ship, order: Laying) -> bool:
    """Whether the order is done with."""
    battle = play.battle
    if battle.impulse < order.impulse:
        return False
    mine = Mine(
        id=0,
        name=order.type,
        side=ship.side,
        at=order.to or ship.at,
        hidden=True,
        type=order.type,
        fuse=order.fuse,
        layer=ship.id,
        beamed_at=battle.clock if order.to else None,
    )
    try:
        if not stock(ship, order.item):
            raise Illegal("it has none left")
        (_beam if order.to else _drop)(play, ship, mine)
    except Illegal as why:
        if battle.impulse == IMPULSES:
            play.note(NotBeamed(ship, "mine", str(why)))
        return False
    ship.mines.laid[order.item] = ship.mines.laid.get(order.item, 0) + 1
    play.note(fact := Laid(ship, mine, battle.impulse))
    if order.to:
        play.alarm_enemies(ship.side, "launch", fact)
    return True


def _beam(play: Play, ship: Ship, mine: Mine) -> None:
    """A hidden ship does not stand in the way, or the refusal would find it."""
    battle = play.battle
    transporters.available(battle, ship, mine)
    if any(unit.at == mine.at and unit.size_class <= 6 and unit.in_sight for unit in battle.on_map()):
        raise Illegal(f"there is a ship or a shuttle in {mine.at} (M3.22)")
    transporters.energise(play, ship, mine, 1)
    show(battle, mine)


def _drop(play: Play, ship: Ship, mine: Mine) -> None:
    battle = play.battle
    if not drops_left(battle, ship):
        raise Illegal("a shuttle bay drops one mine a turn (M2.1)")
    if not hatch_free(ship, battle.clock):
        raise Illegal("its shuttle bay was busy (J1.50)")
    check_free(battle, ship, "shuttle")
    use_hatch(ship, battle.clock)
    ship.mines.drops += (battle.turn,)
    battle.sides[ship.side].mines.append(mine)


def _arm(battle: Battle, beamed: bool) -> None:
    """Never while the ship that laid it is within its blast."""
    for mine in every_mine(battle):
        if not mine.armed and (mine.beamed_at is not None) == beamed:
            layer = battle.get(Ship, mine.layer)
            clear = not layer or layer.status != "active" or layer.at.range_to(mine.at) > RADIUS
            mine.armed = clear and (mine.beamed_at is None or battle.clock >= mine.beamed_at + ARMING_DELAY)


def _drift(play: Play) -> None:
    """The black hole's pull and its waves, on the mines that are not yet units."""
    battle, hole = play.battle, play.battle.terrain.black_hole
    for mine in [mine for side in battle.sides.values() for mine in side.mines] if hole else ():
        assert hole
        before, mine.at = mine.at.range_to(hole), pulled(mine.at, hole, battle.impulse)
        if mine.at == hole or mine.at in battle.terrain.bodies:
            lift(battle, mine)
            play.note(MineGone(mine, "black hole" if mine.at == hole else "planet"))
            continue
        reached = [w for w in battle.waves if w.radius < before and mine.at.range_to(hole) <= w.radius + 1]
        points = max(
            (strength_at(w.strength, w.radius + 1, battle.options.decay) for w in reached), default=0
        )
        kind_of(mine).hit_by_wave(play, mine, points, hole)


def _spring(play: Play) -> None:
    """After all movement, so that one blast catches a whole flight of drones (6A3)."""
    battle = play.battle
    armed = [mine for mine in every_mine(battle) if mine.armed and not mine.frozen]
    armed = [mine for mine in armed if not barred(battle.terrain, mine.at, "mine")]
    sprung: list[tuple[Mine, Unit]] = []
    for unit in battle.on_map() if armed else ():
        if unit.moved_at != battle.clock or unit.kind == "mine":
            continue
        for mine in armed:
            if unit.id in mine.passing and unit.at.range_to(mine.at) > RADIUS:
                mine.passing = tuple(number for number in mine.passing if number != unit.id)
        near = [mine for mine in armed if unit.at.range_to(mine.at) <= RADIUS and _accepts(mine, unit)]
        if first := _first_sprung(play, near, unit):
            sprung.append((first, unit))
            armed = [other for other in armed if other is not first]
    volleys = []
    for mine, unit in sprung:
        if isinstance(unit, Seeker) and mine.type == "PA mine" and not mine.fuse.dummy:
            lift(battle, mine)
            play.note(Absorbed(mine, unit))
            volleys += kind_of(unit).hit(play, unit, 2 * ABSORBED, mine)  # as phaser damage: it counts half
        else:
            volleys += set_off(play, mine, unit)
    resolve(play, volleys)


def _first_sprung(play: Play, near: list[Mine], unit: Unit) -> Mine | None:
    """They are tried in random order, and one at most goes off."""
    several = len(near) > 1
    while near:
        place = 0  # as a forecast leaves it
        with by_chance():
            place = play.dice.roll(1, "which mine", len(near))[0] - 1 if len(near) > 1 else 0
        mine = near.pop(place)
        with by_chance():
            if _is_sprung(play, mine, unit):
                play.note(*([Triggered(mine, unit, None)] if several else []))
                return mine
    return None


def _accepts(mine: Mine, unit: Unit) -> bool:
    """A PA mine takes only an enemy's plasma, and so no round (FRJD1.373). No other takes plasma at all."""
    if mine.type == "PA mine" or unit.kind == "plasma":
        return mine.type == "PA mine" and unit.kind == "plasma" and unit.side != mine.side
    sweeping = isinstance(unit, Seeker) and not mine.hidden and unit.target == mine.id
    return unit.size_class in mine.fuse.sizes and unit.id not in mine.passing and not sweeping


def trigger_faces(unit: Unit) -> int:
    """A die below its speed, or a 1; a cloaked ship needs the 1 (M2.4)."""
    if isinstance(unit, Ship) and unit.cloak and unit.cloak.fade:
        return 1
    return max(1, min(6, unit.speed - 1 - (SWEEPER_BONUS if _is_sweeper(unit) else 0)))


def _is_sprung(play: Play, mine: Mine, unit: Unit) -> bool:
    if mine.fuse.passes:
        mine.fuse, mine.passing = mine.fuse._replace(passes=mine.fuse.passes - 1), (*mine.passing, unit.id)
        return False
    if not mine.fuse.dummy:
        play.note(Approached(mine, unit))
    if (faces := trigger_faces(unit)) == 6:
        return True
    if sprung := (die := play.dice.d6(f"{unit.name} beside a mine")) <= faces:
        play.note(Triggered(mine, unit, die))
    return sprung


def _unfound(battle: Battle, seat: Seat) -> list[Mine]:
    return [mine for side in battle.sides.values() if side.name != seat for mine in side.mines]


def _find(play: Play, ship: Ship, mine: Mine) -> None:
    show(play.battle, mine)
    play.note(fact := Found(ship, mine))
    play.alarm(ship.side, "launch", fact)


def _stumble(play: Play) -> None:
    """A slow ship may see a mine as it comes beside it."""
    battle = play.battle
    for ship in battle.active():
        if ship.moved_at == battle.clock and ship.speed <= SLOW and not ship.hidden:
            for mine in _unfound(battle, ship.side):
                if ship.at.range_to(mine.at) <= RADIUS:
                    with by_chance():
                        if play.dice.d6(f"sensors of {ship.name}") <= ship.rating("sensor"):
                            _find(play, ship, mine)


def _scan_gap(ship: Ship) -> int:
    return SWEEPER_SCAN_GAP if ship.design.minesweeper else SCAN_GAP


def _scan(play: Play) -> None:
    """One die finds each mine whose secret number it equals. That is drawn when it is first needed."""
    battle = play.battle
    for ship in battle.active():
        magazine, stores = ship.mines, ship.stores
        if not magazine.scanning or ship.speed > SLOW or ship.hidden or hindrance(battle, ship, "labs"):
            continue
        rested = magazine.scanned_at is None or battle.clock - magazine.scanned_at >= _scan_gap(ship)
        if not rested or not stores.pay(SCAN_LINE, SCAN_COST):
            continue
        magazine.scanned_at = battle.clock
        with by_chance():
            play.note(scan := Scanned(ship, play.dice.d6(f"scan by {ship.name}")))
            for mine in _unfound(battle, ship.side):
                if ship.at.range_to(mine.at) <= SCAN_RANGE:
                    mine.number = mine.number or play.dice.d6("number of a mine")
                    if mine.number == scan.die:
                        _find(play, ship, mine)


def _warn(play: Play) -> None:
    """Each side hears of a minefield once a turn (house rule)."""
    battle = play.battle
    for seat, side in battle.sides.items():
        field = [mine.at for mine in _unfound(battle, seat) if mine.layer is None]
        for ship in battle.active(seat) if len(field) >= MINEFIELD else ():
            ranges = sorted(map(ship.at.range_to, field))
            if side.warned_in != battle.turn and ranges[MINEFIELD - 1] <= MINEFIELD_RANGE:
                side.warned_in = battle.turn
                play.note(Minefield(ship, ranges[0]))


def _lock_on(play: Play) -> None:
    """A ship that holds a mine tries every 8 impulses (house rule)."""
    battle = play.battle
    for ship in battle.active():
        mine = battle.get(Mine, ship.holding)
        if not mine or ship.id in mine.locked or ship.speed or ship.at.range_to(mine.at) > RADIUS:
            continue
        if battle.clock - mine.tried_at.get(ship.id, -LOCK_ON_GAP) >= LOCK_ON_GAP:
            mine.tried_at[ship.id] = battle.clock
            with by_chance():
                die = play.dice.d6(f"lock-on of {ship.name} to a mine")
                locked = die <= min(BEST_LOCK_ON, ship.rating("sensor"))
                mine.locked += (ship.id,) if locked else ()
                play.note(MineLock(ship, mine, die, locked))
