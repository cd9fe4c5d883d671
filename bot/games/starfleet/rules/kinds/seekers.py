"""Seekers in flight: how they move, strike and are guided (F2.0, F3.0, FRJD1.32)."""

from functools import lru_cache

from bot.engine.events import Seat
from bot.engine.orders.forecast import by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Impact, Reached
from bot.games.starfleet.model.hexes import IMPULSES, Hex, Pose, hexes_on, off_heading
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.rules.accelerator import TRACKING_RANGE
from bot.games.starfleet.rules.combat import aiming, damage
from bot.games.starfleet.rules.equipment.system import having, hindrance
from bot.games.starfleet.rules.kind import Kind, Volley, kind_of, remove
from bot.games.starfleet.rules.terrain import asteroids, hazards
from bot.games.starfleet.rules.weapons.registry import launcher_of
from bot.games.starfleet.rules.weapons.weapon import Weapon

HEAVY_WEAPON_ECM = 4  # against drones and rounds (FD1.52, FRJD1.371)


class Seekers(Kind[Seeker]):
    drawn_as = "seeker"
    small_from = (10, 20)

    def move(self, play: Play) -> None:
        """Accelerator rounds go before drones and plasma (FRJD1.32)."""
        battle = play.battle
        if not (seekers := battle.every(Seeker)):
            return
        _guide(play, seekers)
        held = {ship.holding for ship in battle.active()}
        volleys: list[Volley] = []
        for seeker in sorted(battle.every(Seeker), key=lambda seeker: seeker.kind != "round"):
            free = seeker.id in battle.units and seeker.id not in held and battle.clock > seeker.still_until
            if free and not hindrance(battle, seeker, "move"):
                _fly(play, seeker, volleys)
        damage.resolve(play, volleys)

    def check_target(self, unit: Seeker, weapon: Weapon) -> None:
        if unit.kind == "plasma" and weapon.family != "phaser":
            rule = "FRJD1.312" if weapon.family == "accelerator" else "FP1.6"
            raise Illegal(f"Only phasers can fire at a plasma torpedo ({rule}).")

    def small_target_ecm(self, unit: Seeker, weapon: Weapon, distance: int) -> int:
        small = 0 if unit.kind == "plasma" else super().small_target_ecm(unit, weapon, distance)
        return small + (HEAVY_WEAPON_ECM if weapon.heavy else 0)

    def check_tractor(self, unit: Seeker) -> None:
        if unit.kind == "round":
            raise Illegal("An Accelerator round is too small and dense to be tractored (FRJD1.44). Shoot it.")
        if unit.kind != "drone":
            super().check_tractor(unit)

    def is_solid(self, unit: Seeker) -> bool:
        return unit.kind != "plasma"

    def known_warhead(self, unit: Seeker, seat: Seat | None) -> int | None:
        known = unit.kind == "plasma" or seat in (unit.side, *unit.known_to)
        return launcher_of(unit).strength(unit) if known else None

    def hit(self, play: Play, unit: Seeker, points: int, source: Unit) -> list[Volley]:
        unit.damage += 0 if unit.frozen else points
        if not launcher_of(unit).strength(unit):
            self.remove(play, unit, "destroyed")
        return []

    def blasted(self, play: Play, unit: Seeker, points: int, source: Unit) -> list[Volley]:
        return [] if unit.kind == "plasma" else self.hit(play, unit, points, source)

    def asteroid_speed(self, unit: Seeker) -> int:
        return asteroids.ROUND_SPEED if unit.kind == "round" else unit.speed

    def hit_by_wave(self, play: Play, unit: Seeker, points: int, hole: Hex) -> list[Volley]:
        """Plasma ages instead (P9.3). An Accelerator round is hurt as by a weapon (FRJD1.41)."""
        if unit.kind == "plasma":
            unit.flown, points = unit.flown + points, 0
        return self.hit(play, unit, points, unit)


def _fly(play: Play, seeker: Seeker, volleys: list[Volley]) -> None:
    battle = play.battle
    target = battle.unit(seeker.decoy) or battle.unit(seeker.target)
    if target and target.at == seeker.at and not seeker.missed:
        if play.starts:
            return
        _strike(play, seeker, target, volleys)
    for _ in range(hexes_on(seeker.speed, battle.impulse)):
        if seeker.id not in battle.units:
            return
        _advance(battle, seeker, target)
        if launcher_of(seeker).expired(seeker, battle.clock):
            remove(play, seeker, "spent")
            return
        hazards.enter_hex(play, seeker)
        if target and target.at == seeker.at and seeker.id in battle.units:
            if play.starts:
                return
            _strike(play, seeker, target, volleys)


def strike_waiting(play: Play) -> None:
    """While an ESG field is up, a seeker that reaches its target waits for the fields to strike first (6A3)."""
    battle, volleys = play.battle, list[Volley]()
    for seeker in sorted(battle.every(Seeker), key=lambda seeker: seeker.kind != "round"):
        target = battle.unit(seeker.decoy) or battle.unit(seeker.target)
        free = seeker.id in battle.units and not seeker.missed and _is_free(battle, seeker)
        if free and target and target.at == seeker.at:
            _strike(play, seeker, target, volleys)
    damage.resolve(play, volleys)


def _is_free(battle: Battle, seeker: Seeker) -> bool:
    held = any(ship.holding == seeker.id for ship in battle.active())
    return not held and battle.clock > seeker.still_until and not hindrance(battle, seeker, "move")


def _advance(battle: Battle, seeker: Seeker, target: Unit | None) -> None:
    """The nearest hex that it can reach, then the best facing (F2.2). With no target it flies straight."""
    pose = seeker.pose
    if target is None:
        best = pose.after("ahead")
    else:
        goal, mode, ties = target.at, seeker.turn_mode, battle.sides[seeker.side].orders.ties
        best = pose.after(_homing(pose.up_to(mode), mode, goal, battle.terrain.bodies, ties))
        if _needs_het(seeker, best, target, battle.clock):
            seeker.facing = min(range(6), key=lambda facing: off_heading(seeker.at, facing, goal))
            seeker.het_at, seeker.straight, seeker.flown = battle.clock, 0, seeker.flown + 1
            return
    seeker.take(best, battle.clock)
    seeker.flown, seeker.missed = seeker.flown + 1, False


@lru_cache(4096)
def _homing(pose: Pose, mode: int, goal: Hex, planets: tuple[Hex, ...], ties: str) -> str:
    other = "right" if ties == "left" else "left"

    def fault(move: str) -> tuple[bool, int, float, bool]:
        at, heading, _, _ = pose.after(move)
        return at in planets, at.range_to(goal), off_heading(at, heading, goal), move.endswith(other)

    return min(pose.moves(mode), key=fault)


def _needs_het(seeker: Seeker, best: Pose, target: Unit, clock: int) -> bool:
    """Once in 32 impulses, in place of a move that would open the range (F2.13). No round can (FRJD1.321)."""
    may = seeker.kind != "round" and seeker.flown > 0 and clock - seeker.het_at >= IMPULSES
    return may and best.at.range_to(target.at) > seeker.at.range_to(target.at)


def _strike(play: Play, seeker: Seeker, target: Unit, volleys: list[Volley]) -> None:
    battle, kind = play.battle, kind_of(target)
    guide = battle.ship(seeker.guide) or battle.get(Craft, seeker.guide)  # FRJD1.311
    ecm, eccm = aiming.seeker_ecm(battle, target, guide), aiming.eccm_of(battle, guide) if guide else 0
    play.note(Reached(seeker, target, battle.impulse))
    impact = Impact(seeker, target, 0, 0, None, 0)  # as a forecast leaves it, if it takes a die
    with by_chance():
        special = (system.impact(play, seeker, target, ecm, eccm) for system in having("impact"))
        impact = next(filter(None, special), None) or launcher_of(seeker).impact(
            seeker, target, ecm, eccm, play.dice
        )
        play.note(impact)
    if impact.damage is None:
        seeker.missed = True
        volleys += kind.missed(play, target)
        return
    remove(play, seeker, "hits")
    volleys += (kind.enveloped if seeker.enveloping else kind.hit)(play, target, impact.damage, seeker)
    if seeker.kind != "round" and (splash := kind.splash(impact.damage)):  # no round explodes (FRJD1.382)
        damage.blast(play, seeker, splash, [ship for ship in battle.active() if ship.at == target.at])


def _guide(play: Play, seekers: list[Seeker]) -> None:
    """A seeker that loses its guide passes to another ship if one can take it (F3.5, FRJD1.311)."""
    battle = play.battle
    channels = _Channels(battle)
    unguided = []
    for seeker in seekers:
        target = battle.unit(seeker.target)
        if target is None or seeker.at.range_to(target.at) > TRACKING_RANGE:
            _lose_tracking(play, seeker)
        elif _flown_by_craft(battle, seeker, target):
            continue
        elif seeker.released or not channels.keeps(battle.get(Ship, seeker.guide), seeker, target):
            unguided.append((seeker, target))
    for seeker, target in unguided:
        ships = () if seeker.released else channels.guides(seeker.side)
        seeker.guide = next((ship.id for ship in ships if channels.keeps(ship, seeker, target)), None)
        if seeker.guide is None and not launcher_of(seeker).guides_itself(seeker):
            _lose_tracking(play, seeker)


def _flown_by_craft(battle: Battle, seeker: Seeker, target: Unit) -> bool:
    """A fighter guides the drones that it launched (J4.25)."""
    craft = battle.get(Craft, seeker.guide)
    if not craft or craft.crippled or seeker.released or hindrance(battle, craft, "guide", target):
        return False
    return max(craft.at.range_to(seeker.at), craft.at.range_to(target.at)) <= TRACKING_RANGE


def can_guide(battle: Battle, ship: Ship, seeker: Seeker, target: Unit) -> bool:
    near = ship.at.range_to(seeker.at) + ship.rating("scanner") <= TRACKING_RANGE  # F3.31, FRJD1.341
    return near and ship.side == seeker.side and aiming.keeps_track(battle, ship, target)


class _Channels:
    """The ships' control channels, as they are shared out on one impulse."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._shuttles = [craft.guide for craft in battle.every(Craft) if craft.guide]
        self._free: dict[int, int] = {}
        self._guides: dict[Seat, list[Ship]] = {}

    def guides(self, side: Seat) -> list[Ship]:
        """The ships that may take over a seeker."""
        if side not in self._guides:
            self._guides[side] = [*filter(aiming.is_tracking, self._battle.active(side))]
        return self._guides[side]

    def keeps(self, ship: Ship | None, seeker: Seeker, target: Unit) -> bool:
        """It takes a channel, if the seeker needs one."""
        if not ship:
            return False
        if launcher_of(seeker).guides_itself(seeker):
            return can_guide(self._battle, ship, seeker, target)
        if self._free.get(ship.id, 1) <= 0 or not can_guide(self._battle, ship, seeker, target):
            return False
        if ship.id not in self._free:
            used = aiming.pulsing(ship) + self._shuttles.count(ship.id)
            self._free[ship.id] = aiming.control_limit(self._battle, ship) - used
        self._free[ship.id] -= 1
        return self._free[ship.id] >= 0


def _lose_tracking(play: Play, seeker: Seeker) -> None:
    """A round flies on, and hits nothing smaller than a planet (FRJD1.324)."""
    if seeker.kind == "round":
        seeker.target = seeker.guide = seeker.decoy = None
    else:
        remove(play, seeker, "loses tracking")
