"""Steering by intent, from what the side can see, and looking ahead for a way to keep the ship safe."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from bot.games.starfleet.model.hexes import IMPULSES, Hex, Pose, hexes_on, off_heading
from bot.games.starfleet.model.orders import RUN_FROM
from bot.games.starfleet.model.scenario import FIELD_RADIUS, Edge, Map
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.combat.damage import blast_reach
from bot.games.starfleet.rules.combat.radar import coming_for, quarry
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.movement.routes import Aim, Search, ground_at
from bot.games.starfleet.rules.ships.systems import crippled, intact
from bot.games.starfleet.rules.terrain.asteroids import asteroid_damage
from bot.games.starfleet.rules.terrain.black_hole import NO_RETURN, PULLS, coming_to, pulled
from bot.games.starfleet.rules.terrain.feature import deadly, features
from bot.games.starfleet.rules.weapons.registry import WEAPONS

OUTRUNS_PULL = len(PULLS[5])
# The moves that the search looks ahead. In open space one is enough.
PAST_HAZARD, PAST_ASTEROIDS, THROUGH_WAVES = 3, 6, 7
SORTIE = 8  # hexes from its base, at which a PF goes out to meet an enemy
STACKED = 1.5  # the cost of a friend's hex, where every wave would then hit both alike


@dataclass(frozen=True)
class Lookout:
    """For one ship at one speed."""

    map: Map
    hole: Hex | None
    bodies: tuple[tuple[Hex, str], ...]  # each with what a ship in it has done
    barrier: bool
    exits: tuple[Edge, ...]  # that it means to take
    speed: int
    mode: int
    margin: int = 0  # hexes to spare, for the turns that a gravity wave may force

    @classmethod
    def of(cls, battle: Battle, ship: Ship, speed: int) -> "Lookout":
        exits = battle.sides[ship.side].exits if ship.plan.course == "disengage" else ()
        mode = ship.turn_mode_at(speed)
        terrain = battle.terrain
        return cls(
            battle.map, terrain.black_hole, deadly(terrain, speed), terrain.barrier, exits, speed, mode
        )

    def danger(self, at: Hex) -> str | None:
        """What a ship in that hex has done, if it is lost."""
        if edge := self.map.edge_crossed(at):
            way = "run into the barrier at" if self.barrier else "leave the map by"
            return None if edge in self.exits else f"{way} the {edge} edge"
        if self.hole and at.range_to(self.hole) <= NO_RETURN + self.margin:
            return "fall into the black hole"
        if self.margin and not self.exits and self.map.from_edge(at) < self.margin:
            return "come too near the edge"
        for body, why in self.bodies:
            if body == at:
                return why
        return None

    def room(self, at: Hex) -> int:
        """Hexes to the nearest danger."""
        near = [at.range_to(body) for body, _ in self.bodies]
        if self.hole:
            near.append(at.range_to(self.hole) - NO_RETURN)
        return min([self.map.from_edge(at) + 1, *near])

    def endures(self, pose: Pose, impulse: int) -> bool:
        """Whether some course from `pose`, after `impulse`, lasts long enough to turn right round."""
        return _endures(self, pose._replace(straight=min(pose.straight, self.mode)), impulse)

    def search(self, pose: Pose, impulse: int, moves: int, last: int, failed: set[tuple[Pose, int]]) -> bool:
        at = pose.at
        if self.danger(at):
            return False
        if not moves or self.map.edge_crossed(at):
            return True
        if (not self.hole or self.speed > OUTRUNS_PULL) and self.room(at) > 2 * self.mode + 1:
            return True  # it has room for a whole circle, and the speed to outrun the pull
        for now in range(impulse + 1, last + 1):
            if self.hole and (to := pulled(at, self.hole, (now - 1) % IMPULSES + 1)) != at:
                at = to
                if self.danger(at):
                    return False
            if hexes_on(self.speed, now):
                break
        else:
            return True
        pose = Pose(at, pose.heading, min(pose.straight, self.mode), pose.may_slip)
        if (pose, now) in failed:
            return False
        failed.add((pose, now))
        return any(
            self.search(pose.after(move), now, moves - 1, last, failed) for move in pose.moves(self.mode)
        )


@lru_cache(8192)
def _endures(lookout: Lookout, pose: Pose, impulse: int) -> bool:
    return lookout.search(pose, impulse, 3 * lookout.mode + 3, impulse + IMPULSES, set())


def beaten(battle: Battle, ship: Ship) -> bool:
    """A ship left to itself withdraws when it is crippled or has nothing to fight with."""
    if ship.is_base or battle.is_objective(ship) or not battle.sides[ship.side].exits:
        return False
    return crippled(ship) or not any(
        intact(mount) and (not WEAPONS[mount.type].needs_ammunition or mount.ammunition)
        for mount in ship.mounts
    )


def aim_of(battle: Battle, ship: Ship) -> Aim:
    plan, edges = ship.plan, battle.map
    if plan.on_seeker == "turn away" and (seeker := coming_for(battle, ship, RUN_FROM)):
        return Aim(seeker.at, away=True, is_unit=True)
    if plan.course in ("straight", "go to"):
        return Aim(plan.goal if plan.course == "go to" else None)
    if plan.course == "disengage" and (exits := battle.sides[ship.side].exits):
        column, row = ship.at
        beyond = {"top": Hex(column, -3), "bottom": Hex(column, edges.rows + 4)}
        beyond |= {"left": Hex(-3, row), "right": Hex(edges.columns + 4, row)}
        return Aim(min((beyond[edge] for edge in exits), key=ship.at.range_to), exits=exits)
    about = battle.unit(plan.about) if plan.course in ("pursue", "evade") else None
    if about := about or quarry(battle, ship):
        if base := _guarded(battle, ship, about.at):
            return Aim(base.at, is_unit=True)
        return Aim(about.at, away=plan.course in ("evade", "disengage"), is_unit=True)
    if battle.rocks:  # one of them may be a ship
        return Aim(battle.rocks[battle.turn // 2 % len(battle.rocks)])
    return Aim(Hex(edges.columns // 2, edges.rows // 2), is_unit=True)


def _guarded(battle: Battle, ship: Ship, enemy: Hex) -> Ship | None:
    """A base's own PF with no orders stays under its guns, and does not meet a whole fleet alone."""
    base = battle.ship(ship.bay.tender) if ship.plan.course == "attack" and ship.plan.target is None else None
    return (
        base
        if base and base.is_base and base.side == ship.side and base.at.range_to(enemy) > SORTIE
        else None
    )


def steer(battle: Battle, ship: Ship, speed: int, impulse: int, taken: Collection[Hex] = ()) -> str:
    """The best move for the ship's course among those that it can survive. Its friends will be in `taken`."""
    lookout, pose = Lookout.of(battle, ship, speed), ship.pose
    poses = {move: pose.after(move) for move in pose.moves(lookout.mode)}
    if len(poses) == 1:
        return "ahead"
    faults = _faults(battle, ship, lookout, impulse)
    ranked = sorted(poses, key=lambda move: faults[move] + (STACKED if poses[move].at in taken else 0))
    for watch in (replace(lookout, margin=2), lookout) if lookout.hole else (lookout,):
        for move in ranked:
            if watch.endures(poses[move], impulse):
                return move
    return max(
        ranked, key=lambda move: (lookout.room(poses[move].at), lookout.room(poses[move].after("ahead").at))
    )


def _faults(battle: Battle, ship: Ship, lookout: Lookout, impulse: int) -> dict[str, float]:
    """It looks only as far ahead as there is something to steer round."""
    at, terrain, hole = ship.at, battle.terrain, lookout.hole
    shields = ship.shields[3:] + ship.shields[:3] if ship.reverse else ship.shields
    is_shielded = shields[0] >= asteroid_damage(lookout.speed, 6)
    ground, waves = ground_at(battle.map, terrain, lookout.speed, is_shielded), coming_to(battle, at)
    hurt = (other for other in battle.every(Ship) if other.hurt and other.in_sight and other.id != ship.id)
    cripples = [other for other in hurt if at.range_to(other.at) <= PAST_HAZARD + 1 and crippled(other)]
    near = [
        b
        for feature in features(terrain)
        for b in feature.landmarks(terrain)
        if at.range_to(b) <= PAST_ASTEROIDS + FIELD_RADIUS
    ]
    in_the_way = any(
        off_heading(at, ship.pose.heading, b) <= 90 or at.range_to(b) <= PAST_ASTEROIDS - 1 for b in near
    )
    mined = [m.at for m in battle.mines_feared_by(ship) if at.range_to(m.at) <= PAST_ASTEROIDS]
    perils = {place for system in having("perils") for place in system.perils(battle, ship)}
    depths = {
        PAST_HAZARD: any(at.range_to(place) <= PAST_HAZARD for place in perils)
        or cripples
        or (hole and at.range_to(hole) <= ground.berth + 2),
        PAST_ASTEROIDS: mined or (ground.tolls and in_the_way),
        THROUGH_WAVES: hole and sum(w.strength_at(at.range_to(hole)) for w in waves) > min(ship.shields),
    }
    blasts = perils | {place for other in cripples for place in other.at.within(blast_reach(other))}
    blasts |= {place for mine in mined for place in mine.within(1)}
    aim, mode = aim_of(battle, ship), lookout.mode
    depth = max((depth for depth, needed in depths.items() if needed), default=1)
    weather = (tuple(shields), tuple(waves)) if waves else ((), ())
    # Only the hole and its waves make the impulse matter.
    when = (lookout.speed, mode, impulse) if hole else (IMPULSES, mode, 1)
    pose = ship.pose._replace(straight=min(ship.straight, mode))
    return _searched(depth, ground, aim, pose, *when, *weather, frozenset(blasts))


@lru_cache(8192)
def _searched(depth: int, *start: Any) -> dict[str, float]:
    """Forecasts, the computer's trials and the battle itself all fly much the same courses."""
    return Search(*start).faults(depth)


def pivot(battle: Battle, ship: Ship) -> str | None:
    """The tactical manoeuvre, if any, that brings a stopped ship's bow round to its course."""
    aim = aim_of(battle, ship)
    if not (goal := aim.goal) or ship.hidden:
        return None
    bows = {None: ship.facing, "left": ship.facing - 1, "right": ship.facing + 1}
    return min(bows, key=lambda turn: off_heading(ship.at, bows[turn] + 3 * aim.away, goal))
