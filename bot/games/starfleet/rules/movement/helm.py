"""Steering by intent, from what the side can see, and looking ahead for a way to keep the ship safe."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from bot.games.starfleet.model.hexes import IMPULSES, Hex, Pose, next_move, off_heading
from bot.games.starfleet.model.orders import RUN_FROM
from bot.games.starfleet.model.scenario import FIELD_RADIUS, Edge, Map, Terrain
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mine, Ship
from bot.games.starfleet.rules.combat.damage import blast_hexes
from bot.games.starfleet.rules.combat.radar import Chart, coming_for
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.movement.routes import PULLING, Aim, Search, ground_at
from bot.games.starfleet.rules.ships.systems import crippled, intact
from bot.games.starfleet.rules.terrain.asteroids import worst_damage
from bot.games.starfleet.rules.terrain.black_hole import NO_RETURN, PULLS, coming_to, pulled
from bot.games.starfleet.rules.terrain.feature import deadly, features
from bot.games.starfleet.rules.weapons.registry import WEAPONS

OUTRUNS_PULL = len(PULLS[5])
# The moves that the search looks ahead. In open space one is enough.
PAST_HAZARD, PAST_ASTEROIDS, THROUGH_WAVES = 3, 6, 7
SORTIE = 8  # hexes from its base, at which a PF goes out to meet an enemy
STACKED = 1.5  # the cost of a friend's hex, where every wave would then hit both alike


@dataclass(frozen=True, eq=False)
class Lookout:
    """For one ship at one speed."""

    map: Map
    hole: Hex | None
    bodies: tuple[tuple[Hex, str], ...]  # each with what a ship in it has done
    landmarks: tuple[Hex, ...]  # near which it looks further ahead
    barrier: bool
    exits: tuple[Edge, ...]  # that it means to take
    speed: int
    mode: int
    margin: int = 0  # hexes to spare, for the turns that a gravity wave may force

    @classmethod
    def of(cls, battle: Battle, ship: Ship, speed: int) -> "Lookout":
        exits = battle.sides[ship.side].exits if ship.plan.course == "disengage" else ()
        return _lookout(battle.map, battle.terrain, exits, speed, ship.turn_mode_at(speed))

    @cached_property
    def wary(self) -> "Lookout":
        return replace(self, margin=2)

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
        room = self.map.from_edge(at) + 1
        for body, _ in self.bodies:
            room = min(room, at.range_to(body))
        return min(room, at.range_to(self.hole) - NO_RETURN) if self.hole else room

    def endures(self, pose: Pose, impulse: int) -> bool:
        """Whether some course from `pose`, after `impulse`, lasts long enough to turn right round."""
        return _endures(self, pose.up_to(self.mode), impulse if self.hole else 0)  # only the pull keeps time

    def search(self, pose: Pose, impulse: int, moves: int, last: int, failed: set[tuple[Pose, int]]) -> bool:
        at, hole = pose.at, self.hole
        if self.danger(at):
            return False
        if not moves or (self.exits and self.map.edge_crossed(at)):
            return True
        if (not hole or self.speed > OUTRUNS_PULL) and self.room(at) > 2 * self.mode + 1:
            return True  # it has room for a whole circle, and the speed to outrun the pull
        moves_on = next_move(self.speed, impulse) if self.speed else last + 1
        for now in range(impulse, min(moves_on, last)) if hole else ():
            if now % IMPULSES + 1 in PULLING and hole and (to := pulled(at, hole, now % IMPULSES + 1)) != at:
                at, pose = to, Pose(to, *pose[1:])
                if self.danger(at):
                    return False
        if moves_on > last:
            return True
        if (state := (pose := pose.up_to(self.mode), moves_on)) in failed:
            return False
        failed.add(state)
        return any(
            self.search(pose.after(move), moves_on, moves - 1, last, failed) for move in pose.moves(self.mode)
        )


@lru_cache(512)
def _lookout(size: Map, terrain: Terrain, exits: tuple[Edge, ...], speed: int, mode: int) -> Lookout:
    landmarks = tuple(at for feature in features(terrain) for at in feature.landmarks(terrain))
    return Lookout(
        size, terrain.black_hole, deadly(terrain, speed), landmarks, terrain.barrier, exits, speed, mode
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


def aim_of(chart: Chart, ship: Ship) -> Aim:
    battle, plan, edges = chart.battle, ship.plan, chart.battle.map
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
    if about := about or chart.quarry(ship):
        if ship.bay.tender and (base := _guarded(battle, ship, about.at)):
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


def steer(chart: Chart, ship: Ship, lookout: Lookout, taken: Collection[Hex]) -> tuple[str, bool]:
    """The best move for its course among those that it can survive, and whether there is one.

    Its friends will be in `taken`.
    """
    pose, impulse = ship.pose.up_to(lookout.mode), chart.battle.impulse
    ranked: Sequence[str] = pose.moves(lookout.mode)
    if len(ranked) > 1:
        faults = _faults(chart, ship, pose, lookout)
        if taken:
            faults = {
                move: faults[move] + (STACKED if pose.after(move).at in taken else 0) for move in ranked
            }
        ranked = sorted(ranked, key=faults.__getitem__)
    for watch in (lookout.wary, lookout) if lookout.hole and len(ranked) > 1 else (lookout,):
        for move in ranked:
            if watch.endures(pose.after(move), impulse):
                return move, True

    def room(move: str) -> tuple[int, int]:
        return lookout.room(pose.after(move).at), lookout.room(pose.after(move).after("ahead").at)

    return max(ranked, key=room), False


def _faults(chart: Chart, ship: Ship, pose: Pose, lookout: Lookout) -> dict[str, float]:
    """It looks only as far ahead as there is something to steer round."""
    battle, at, hole, depth = chart.battle, ship.at, lookout.hole, 1
    shields = ship.shields[3:] + ship.shields[:3] if ship.reverse else ship.shields
    ground = ground_at(battle.map, battle.terrain, lookout.speed, shields[0] >= worst_damage(lookout.speed))
    shunned = {place for system in having("perils") for place in system.perils(battle, ship)}
    if (shunned and min(map(at.range_to, shunned)) <= PAST_HAZARD) or (
        hole and at.range_to(hole) <= ground.berth + 2
    ):
        depth = PAST_HAZARD
    for other in chart.cripples_near(ship, PAST_HAZARD + 1):
        shunned.update(blast_hexes(other))
        depth = PAST_HAZARD
    for mine in (*chart.mines, *battle.sides[ship.side].mines):
        if at.range_to(mine.at) <= PAST_ASTEROIDS and _fears(ship, mine):
            shunned.update(mine.at.within(1))
            depth = PAST_ASTEROIDS
    if ground.tolls and any(_is_in_the_way(pose, landmark) for landmark in lookout.landmarks):
        depth = PAST_ASTEROIDS
    waves = tuple(coming_to(battle, at))
    if waves and hole and sum(wave.strength_at(at.range_to(hole)) for wave in waves) > min(shields):
        depth = THROUGH_WAVES
    # Only the hole's pull and its waves make the time matter.
    speed, impulse = (lookout.speed, battle.impulse) if hole and (waves or depth > 1) else (IMPULSES, 1)
    aim, braced = aim_of(chart, ship), tuple(shields) if waves else ()
    return _searched(
        depth, ground, aim, pose, speed, lookout.mode, impulse, braced, waves, frozenset(shunned)
    )


def _fears(ship: Ship, mine: Mine) -> bool:
    """Unless it knows the mine to be harmless to it."""
    own_is_live = ship.size_class in mine.fuse.sizes and not mine.fuse.dummy
    is_set = mine.armed or mine.beamed_at is not None
    return mine.type != "PA mine" and is_set and (mine.side != ship.side or own_is_live)


def _is_in_the_way(pose: Pose, landmark: Hex) -> bool:
    away = pose.at.range_to(landmark)
    is_near = away <= PAST_ASTEROIDS + FIELD_RADIUS
    return away < PAST_ASTEROIDS or (is_near and off_heading(pose.at, pose.heading, landmark) <= 90)


@lru_cache(8192)
def _searched(depth: int, *start: Any) -> dict[str, float]:
    """Forecasts, the computer's trials and the battle itself all fly much the same courses."""
    return Search(*start).faults(depth)


def pivot(chart: Chart, ship: Ship) -> str | None:
    """The tactical manoeuvre, if any, that brings a stopped ship's bow round to its course."""
    aim = aim_of(chart, ship)
    if not (goal := aim.goal) or ship.hidden:
        return None
    bows = {None: ship.facing, "left": ship.facing - 1, "right": ship.facing + 1}
    return min(bows, key=lambda turn: off_heading(ship.at, bows[turn] + 3 * aim.away, goal))
