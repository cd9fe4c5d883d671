"""The computer's movement orders: the best-scoring legal choice for each ship, then its ordnance.

A helm order is scored in points of damage to be dealt and taken. Enemies are expected to fly straight on, and
only the nearest few are weighed, so the work is bounded.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from bot.engine.battles.state import SHIP
from bot.engine.copies import changed
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.plane import Point, off_bow
from bot.engine.text import listing
from bot.games.fullthrust.computer import crews, devices, helms
from bot.games.fullthrust.model.attacks import Attack, Shot
from bot.games.fullthrust.model.movement import Helm, Plot
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Template
from bot.games.fullthrust.model.units import Mine, Ship, System
from bot.games.fullthrust.play.hazards import bodies_ahead, reach_of
from bot.games.fullthrust.play.steering import after_moving, is_safe, is_unsteered, moved, terrain_toll
from bot.games.fullthrust.rules import gunnery, protection
from bot.games.fullthrust.rules.checks import idle_because
from bot.games.fullthrust.rules.flight_deck import ready_to_launch
from bot.games.fullthrust.rules.gunnery import Sights
from bot.games.fullthrust.rules.hits import MEAN_D6
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS
from bot.games.fullthrust.rules.systems.explosives import mines_met
from bot.games.fullthrust.rules.terrain.passage import course_of
from bot.games.fullthrust.rules.weapons.weapon import Charged, caught

FOES_WEIGHED = 3
SHIPS_ABOUT = 12  # friends, and as many foes, that an area weapon is weighed against
MOST_BLASTS = 8  # tried in a turn by a fleet with fighters, since each needs a forecast of where those fly
RANGE_STEP, BEARING_STEP = 3, 15  # as fine as any band or arc
CAUTION = 0.9  # for each point expected to be taken
NEXT_TURN = 0.6  # for each point that the position promises in the turn after
ORDNANCE_IN_HAND = 0.25  # for each point that it could launch from there
SUSPICION = 0.3  # for each point that an enemy could launch at it
BOW_ON = 1 / 90  # for each degree that the nearest enemy is off the bow
CLOSING = 0.08  # for each mu to it
HASTE = 0.2  # for each point of velocity beyond what the drive can take off in one turn
OVERRUN = 3  # for each mu that it would be off the table before it could stop
ADRIFT = 3  # turns that it looks ahead with no thrust
OFF_TABLE = 1000
THROUGH_DUST = 0.4  # of the damage that a clear shot would do
MINED = 3  # the damage that a mine is expected to do
LAUNCHING = 10  # what getting fighters out is worth, in points of damage
ON_TARGET = 0.7  # the chance that a moving ship is where it was expected


verbs = Verbs()


class Pilot:
    def __init__(self, battle: Battle, future: Battle, ship: Ship) -> None:
        self.battle, self.future, self.ship = battle, future, ship
        enemies = future.enemies(ship.side)
        self.foes = heapq.nsmallest(FOES_WEIGHED, enemies, key=lambda foe: math.dist(foe.at, ship.at))
        ready = [system for system in gunnery.weapons_of(ship) if not gunnery.unable(future, ship, system)]
        self.areas = [system for system in ready if WEAPONS[system.kind].aiming == "none"]
        self._guns = {foe.id: _loaded(future, foe) for foe in self.foes}
        self._guns[ship.id] = [system for system in ready if WEAPONS[system.kind].aiming != "none"]
        reach = reach_of(ship, bodies_ahead(battle))
        self._hazards = [
            (area, damage) for area, damage in self._dangers(battle) if area.gap(ship.at) <= reach
        ]
        self._mines = [mine for mine in battle.every(Mine) if mine.side != ship.side]
        self._met: dict[tuple[int, int], Attack | None] = {}
        self._memo: dict[tuple[int, int, int, int], float] = {}

    @cached_property
    def _about(self) -> Battle:
        """The table with only the nearest friends and foes, on which an area weapon is weighed after each move."""
        table, side = self.future, self.ship.side
        friends, foes = (
            [s for s in table.exposed() if s.side == side],
            [s for s in table.exposed() if s.side != side],
        )
        near = {ship.id for some in (friends, foes) for ship in nearest(self.ship.at, some, SHIPS_ABOUT)}
        return changed(
            table, {"units": {n: u for n, u in table.units.items() if n in near or u.kind != SHIP}}
        )

    def _dangers(self, battle: Battle) -> Iterator[tuple[Template, float]]:
        """Templates in flight, those that friends have ordered, and those that enemies could aim at it."""
        for friend in (f for f in battle.fleet(self.ship.side) if f.orders.aims and f.id != self.ship.id):
            for shot in gunnery.ordered_shots(battle, friend):
                firer = friend if shot.system.kind in ORDNANCE else moved(friend, friend.orders.helm)
                if template := WEAPONS[shot.system.kind].template(shot._replace(ship=firer)):
                    yield template, OFF_TABLE / 2
        for marker in (marker for marker in battle.markers if not marker.missile):
            yield ORDNANCE[marker.weapon].area(marker), marker.strength * MEAN_D6
        for foe in filter(None, (battle.ship(foe.id) for foe in self.foes)):
            sights = Sights(battle, foe, [self.ship])
            for shot in (shot for gun in foe.systems if gun.kind in ORDNANCE for shot in sights.shots(gun)):
                ordnance = ORDNANCE[shot.system.kind]
                yield ordnance.template(shot), SUSPICION * gunnery.expected(shot, self.ship)

    def _expected(self, firer: Ship, guns: list[System], target: Ship, distance: float) -> float:
        """A ship with no disguise is met alike by every gun, at every range."""
        if (pair := (firer.id, target.id)) not in self._met:
            met = protection.meet(self.future, WEAPONS[guns[0].kind], guns[0], firer.at, target)
            self._met[pair] = None if protection.is_disguised(target) else met
        alike, total = self._met[pair], 0.0
        for gun in guns:
            weapon, share = WEAPONS[gun.kind], ORDNANCE_IN_HAND if gun.kind in ORDNANCE else 1
            if alike:
                total += share * weapon.expected(Attack(gun, distance, *alike[2:]))
                continue
            attack = protection.meet(self.future, weapon, gun, target.at.step(0, distance), target)
            if weapon.dice(attack):
                total += share * protection.WORTH[attack.handicap] * weapon.expected(attack)
        return total

    def _firepower(self, firer: Ship, target: Ship, distance: float, bearing: float) -> float:
        steps, sector = math.ceil(distance / RANGE_STEP), math.floor(bearing / BEARING_STEP)
        key = (firer.id, target.id, steps, sector)
        if key not in self._memo:
            distance = max(0, steps * RANGE_STEP - 1)
            guns = [
                gun
                for gun in self._guns[firer.id]
                if distance <= WEAPONS[gun.kind].reach(gun)
                and (gunnery.could_bear if gun.turret else gunnery.bears)(
                    firer, gun, (sector + 0.5) * BEARING_STEP
                )
            ]
            self._memo[key] = self._expected(firer, guns, target, distance) if guns else 0
        return self._memo[key]

    def exchange(
        self, at: Point, heading: float, later: bool = False, rolls: bool = False
    ) -> tuple[float, float]:
        """The most damage to be dealt to one enemy from there, and all that would be taken."""
        dealt, taken = 0.0, 0.0
        for foe in (foe for foe in self.foes if later or not foe.bobbles):
            there = foe.coasts_to if later else foe.at
            if self.future.blocker(at, there):
                continue
            distance, bearing = math.dist(at, there), at.bearing_to(there)
            seen = THROUGH_DUST if self.future.cloud_round(at, there) else 1
            # A vector ship can rotate to any facing before it fires again.
            aspect = 0 if later and self.ship.vector else off_bow(bearing, heading) * (-1 if rolls else 1)
            dealt = max(dealt, seen * self._firepower(self.ship, foe, distance, aspect))
            taken += seen * self._firepower(foe, self.ship, distance, off_bow(bearing + 180, foe.heading))
        return dealt, taken

    def area_worth(self, helm: Helm, system: System) -> float:
        """What an area weapon should do after that move; nothing if it would hurt this ship or a friend."""
        weapon = WEAPONS[system.kind]
        if weapon.fatal(self.ship, course_of(self.battle, self.ship, helm).move.velocity):
            return 0
        shot = Shot(self._about, moved(self.ship, helm), system)
        victims = gunnery.victims(shot)
        if gunnery.friends_hit(shot, victims):
            return 0
        return sum(gunnery.expected(shot, each) for each in victims)

    def _peril(self, move: Plot) -> float:
        drive = self.ship.drive
        run = drive.braking_run(move.velocity, move.velocity if drive.thrust else ADRIFT)
        rest = move.end.step(move.track, run + 2 * bool(move.velocity))
        return (
            OFF_TABLE * (not self.future.holds(move.end))
            + OVERRUN * math.dist(rest, self.future.nearest_on_table(rest))
            + HASTE * max(0, move.velocity - drive.thrust)
            + sum(damage for template, damage in self._hazards if template.covers(move.end))
            + MINED * sum(1 for _ in mines_met(move.path, self._mines))
        )

    def score(self, helm: Helm) -> float:
        move = course_of(self.battle, self.ship, helm).move
        heading = move.heading
        ahead = move.end.step(move.track, move.velocity / (1 if self.ship.vector else 2))
        dealt, taken = self.exchange(move.end, heading, rolls=helm.roll)
        promised, feared = self.exchange(ahead, heading, later=True, rolls=helm.roll)
        taken += terrain_toll(self.battle, self.ship, helm)
        score = dealt - CAUTION * taken + NEXT_TURN * (promised - CAUTION * feared) - self._peril(move)
        for goal in (foe.coasts_to for foe in self.foes[:1]):
            astray = abs(off_bow(move.end.bearing_to(goal), heading))
            score -= BOW_ON * astray + CLOSING * math.dist(move.end, goal)
        return score + sum(self.area_worth(helm, system) for system in self.areas)


def _loaded(battle: Battle, foe: Ship) -> list[System]:
    """An enemy's weapons that could fire in the fire phase."""
    guns = (gun for gun in gunnery.weapons_of(foe) if not gun.out and gun.kind not in ORDNANCE)
    return [gun for gun in guns if not WEAPONS[gun.kind].unready(foe, gun, battle.options)]


def _worth(shot: Shot, future: Battle) -> float:
    """Of ordnance; nothing if a friend would be caught."""
    weapon = ORDNANCE[shot.system.kind]
    inside = caught(future, weapon.template(shot))
    if weapon.aiming == "line":
        inside = [ship for ship in inside if ship.id != shot.ship.id]
    elif not weapon.indiscriminate:
        inside = [ship for ship in inside if ship.side != shot.ship.side]
    if any(ship.side == shot.ship.side for ship in inside) or not weapon.advised(shot):
        return 0
    targets = inside or ([shot.target] if shot.target and weapon.aiming == "ship" else [])
    return sum(gunnery.expected(shot, ship) * (ON_TARGET if ship.velocity else 1) for ship in targets)


def _best_launch(battle: Battle, future: Battle, ship: Ship, system: System) -> tuple[float, str]:
    shots = islice(Sights(battle, ship, battle.enemies(ship.side)).shots(system), FOES_WEIGHED)
    orders = (
        (_worth(shot, future), f"fire w{system.slot} at #{shot.target.id}") for shot in shots if shot.target
    )
    return max(orders, default=(0, ""))


def _power_up_worth(pilot: Pilot, system: System) -> float:
    """It coasts through this turn, and has the next to line up on an enemy that should then be ahead."""
    weapon, ship = WEAPONS[system.kind], moved(pilot.ship, Helm())
    ahead = (foe for foe in pilot.foes if gunnery.bears(ship, system, ship.off_bow(foe.coasts_to)))
    ranges = [ship.coasts_to.range_to(foe.coasts_to) for foe in ahead if not system.charge]
    return ON_TARGET * weapon.expected(Attack(system, min(ranges))) if ranges else 0


def _manoeuvre(battle: Battle, future: Battle, ship: Ship) -> list[str]:
    pilot = Pilot(battle, future, ship)
    if desperate := helms.last_resort(battle, ship) or crews.closing_to_board(battle, ship):
        return desperate
    goal = pilot.foes[0].at if pilot.foes else ship.at
    ranked = sorted(
        ((pilot.score(h), h) for h in helms.candidates(battle, ship, goal)), key=lambda each: -each[0]
    )
    # On an empty table, a cinematic ship's score has already weighed the edge.
    safe = (each for each in ranked if not (ship.vector or battle.terrain) or is_safe(battle, ship, each[1]))
    score, helm = next(safe, ranked[0])
    free = (system for system in pilot.areas if system.slot not in ship.orders.aims)
    announced = [s for s in free if gunnery.timing(battle, s) == "announced" and pilot.area_worth(helm, s)]
    choices = [(score, [str(helm), *(f"fire w{system.slot}" for system in announced)])]
    coasting = pilot.score(Helm())
    if len(ready_to_launch(battle, ship)) > len(ready_to_launch(battle, ship, thrusting=True)):
        choices.append((coasting + LAUNCHING, ["-"]))
    unarmed = coasting - pilot.exchange(ship.coasts_to, ship.heading)[0]
    # A turn given to one weapon would undo an order to hold fire.
    for system in (system for system in gunnery.weapons_of(ship) if not system.out and not ship.orders.aims):
        if WEAPONS[system.kind].stance == "nova":
            worth, order = _best_launch(battle, future, ship, system)
            choices += [(unarmed + worth, [order])] if worth else []
        elif WEAPONS[system.kind].arming == "power up" and (worth := _power_up_worth(pilot, system)):
            choices.append((unarmed + worth, [f"arm w{system.slot}"]))
    return max(choices)[1]


def _weapon_orders(battle: Battle, future: Battle, ship: Ship, system: System) -> list[str]:
    weapon = WEAPONS[system.kind]
    if isinstance(weapon, Charged):
        settled = system.slot in ship.orders.standing.charging or weapon.is_charging(ship, system)
        orders = [] if settled else [f"arm w{system.slot}"]
        if weapon.aiming != "none" and gunnery.timing(battle, system) == "announced":
            there = future.ship(ship.id) or ship
            shots = islice(Sights(future, there, future.enemies(ship.side)).shots(system), 1)
            orders += [f"fire w{system.slot} at #{shot.target.id}" for shot in shots if shot.target]
        return orders
    if system.kind == "c+ cannon" and system.lost:
        return ["jettison"]
    worth, order = _best_launch(battle, future, ship, system) if system.kind in ORDNANCE else (0, "")
    return [order] if worth and not weapon.stance else []


def _is_blank(ship: Ship) -> bool:
    """A shot or a special order may depend on the move, so a ship that has one is not steered either."""
    orders = ship.orders
    committed = (
        orders.special
        or orders.standing.withdrawing
        or ship.towed_by
        or orders.standing.leader
        or any(orders.aims.values())
    )
    return is_unsteered(ship) and not committed


def movement_orders(desk: Desk[Battle]) -> list[str]:
    """Only for what is blank. It accepts the line-up and the suggested fire. `desk` is left as it was."""
    lines: list[str] = []

    def issue(ship: Ship, orders: list[str]) -> None:
        nonlocal desk
        for order in orders:
            if tried := desk.tried(order, ship):
                desk = tried
                lines.append(f"#{ship.id} {order}")

    ships = [s for s in desk.battle.fleet(desk.seat) if desk.battle.step == "move" and not idle_because(s)]
    future = after_moving(desk.battle) if ships else desk.battle  # its guess at the table
    blank = [ship for ship in ships if _is_blank(ship)]
    # Ships with templates go last, when it is known where their friends will be.
    for ship in sorted(
        blank, key=lambda ship: any(WEAPONS[s.kind].aiming == "none" for s in gunnery.weapons_of(ship))
    ):
        issue(ship, _manoeuvre(desk.battle, future, desk.now(ship)))
        future.units[ship.id] = moved(desk.now(ship), desk.now(ship).orders.helm)
    has_fighters, blasts = any(g.side == desk.seat and g.strength for g in desk.battle.groups), 0
    for ship in ships:
        for system in (gun for gun in gunnery.weapons_of(ship) if gun.slot not in ship.orders.aims):
            is_blast = has_fighters and system.kind in ORDNANCE and WEAPONS[system.kind].hits_small_craft
            if not is_blast or blasts < MOST_BLASTS:
                issue(ship, orders := _weapon_orders(desk.battle, future, desk.now(ship), system))
                blasts += is_blast and bool(orders)
        for order in devices.with_movement(future, desk.now(ship)):
            issue(ship, [order])
        issue(ship, list(crews.with_movement(desk.battle, desk.now(ship))))
    boats = [group for group in desk.battle.flying() if group.is_gunboats]
    for ship in desk.battle.fleet(desk.seat) if desk.battle.step == "fire" else ():
        issue(ship, [*devices.with_fire(desk.battle, ship), *crews.with_fire(desk.battle, ship, boats)])
    return lines


@verbs.side('"suggest"')
def suggest(desk: Desk[Battle]) -> str:
    kept = [ship.shown for ship in desk.battle.fleet(desk.seat) if not _is_blank(ship)]
    for line in movement_orders(desk):
        desk.enter(line)
    desk.ordered.clear()  # the answer is the fleet's page
    if desk.battle.step != "move" or not kept:
        return ""
    return f"Kept your orders for {listing(kept, most=4)}. To have a move suggested, `clear` the ship first."
