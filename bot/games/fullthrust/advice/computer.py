"""The computer's movement orders: each ship's legal choices, scored by the damage to be dealt and taken.

It assumes that enemies fly straight on, and weighs only the nearest few, so its work is bounded.
"""

import heapq
import math
from itertools import islice

from bot.engine.events import Seat
from bot.engine.plane import Point, off_bow
from bot.games.fullthrust import gunnery
from bot.games.fullthrust.advice.forecast import forecast, foreseen, moved
from bot.games.fullthrust.gunnery import Sights
from bot.games.fullthrust.movement import POINT, Helm, Plot
from bot.games.fullthrust.orders.checks import idle_because
from bot.games.fullthrust.orders.entering import accepts, give
from bot.games.fullthrust.ships import Ship, ShipOrders, System
from bot.games.fullthrust.state import Battle
from bot.games.fullthrust.systems.registry import ORDNANCE, WEAPONS
from bot.games.fullthrust.turn.fighters import ready_to_launch
from bot.games.fullthrust.weapons.charging import Charged
from bot.games.fullthrust.weapons.weapon import Attack, Shot

FOES_WEIGHED = 3
MOST_HELMS = 48
# Weights, in points of damage.
CAUTION = 0.4  # for each point expected to be taken
NEXT_TURN = 0.6  # for each point that the position promises in the turn after
BOW_ON = 1 / 90  # for each degree that the nearest enemy is off the bow
CLOSING = 0.08  # for each mu to it
HASTE = 0.35  # for each point of velocity beyond what the drive can take off in one turn
OFF_TABLE = 1000
LAUNCHING = 10
ON_TARGET = 0.5  # the chance that a moving ship is where it was expected


class _Pilot:
    """Scores the helm orders of one ship."""

    def __init__(self, future: Battle, ship: Ship, foes: list[Ship]) -> None:
        self.future, self.ship, self.foes = future, ship, foes
        self._memo: dict[tuple[int, int, int, int], float] = {}
        ready = [
            s
            for s in gunnery.weapons_of(ship)
            if s.kind not in ORDNANCE and not gunnery.unable(future, ship, s)
        ]
        self.areas = [system for system in ready if WEAPONS[system.kind].aiming == "none"]
        self._guns = {ship.id: [system for system in ready if system not in self.areas]} | {
            foe.id: [
                s for s in gunnery.weapons_of(foe) if not s.out and not s.empty and not WEAPONS[s.kind].arming
            ]
            for foe in foes
        }
        self._guns[ship.id] += [
            s for s in ship.systems if s.kind in ORDNANCE and not gunnery.unable(future, ship, s)
        ]

    def _firepower(self, firer: Ship, target: Ship, distance: float, bearing: float) -> float:
        """Memoised by 3 mu and 15 degrees, which is as fine as any band or arc."""
        key = (firer.id, target.id, math.ceil(distance / 3), math.floor(bearing / 15))
        if key not in self._memo:
            screen, mass, options = len(target.working("screen")[:2]), target.design.mass, self.future.options
            guns = (gun for gun in self._guns[firer.id] if gunnery.bears(firer, gun, key[3] * 15 + 7.5))
            attacks = (Attack(gun, max(0, key[2] * 3 - 1), screen, mass, options) for gun in guns)
            self._memo[key] = sum(
                WEAPONS[attack.system.kind].expected(attack) / (4 if attack.system.kind in ORDNANCE else 1)
                for attack in attacks
                if attack.range <= WEAPONS[attack.system.kind].reach(attack.system, mass)
            )
        return self._memo[key]

    def exchange(self, at: Point, heading: float, later: bool = False, caution: float = CAUTION) -> float:
        """The best damage to be dealt from there, less a share of all that would be taken."""
        dealt, taken = [0.0], 0.0
        for foe in self.foes:
            there = foe.coasts_to if later else foe.at
            if foe.bobbles and not later:
                continue
            distance = math.dist(at, there)
            bearing = math.degrees(math.atan2(there.x - at.x, there.y - at.y))
            dealt.append(self._firepower(self.ship, foe, distance, (bearing - heading + 180) % 360 - 180))
            taken += self._firepower(foe, self.ship, distance, (bearing - foe.heading) % 360 - 180)
        return max(dealt) - caution * taken

    def area_worth(self, helm: Helm, system: System) -> float:
        """What an area weapon should do after that move; nothing if it would hurt this ship or a friend."""
        weapon = WEAPONS[system.kind]
        if weapon.fatal(self.ship, self.ship.velocity + helm.change):
            return 0
        shot = Shot(self.future, moved(self.ship, helm), system)
        victims = gunnery.victims(shot)
        spared = all(victim.side != self.ship.side for victim in victims)
        return sum(weapon.expected(shot.on(victim)) for victim in victims) if spared else 0

    def _overrun(self, move: Plot) -> float:
        """How far off the table it would be before it could stop."""
        thrust = self.ship.drive.thrust
        run = sum(range(move.velocity - thrust, 0, -thrust)) if thrust else 3 * move.velocity
        rest = move.end.step(move.course * POINT, run + 2 * bool(move.velocity))
        return math.dist(rest, self.future.nearest_on_table(rest))

    def score(self, helm: Helm) -> float:
        move = self.ship.plot(helm)
        heading = move.course % 12 * POINT
        score = -OFF_TABLE * (not self.future.holds(move.end)) - 3 * self._overrun(move)
        score -= HASTE * max(0, move.velocity - self.ship.drive.thrust)
        if self.foes:
            goal = self.foes[0].coasts_to
            score += self.exchange(move.end, heading)
            score += NEXT_TURN * self.exchange(move.end.step(heading, move.velocity / 2), heading, later=True)
            score -= BOW_ON * abs(off_bow(move.end.bearing_to(goal), heading)) + CLOSING * math.dist(
                move.end, goal
            )
        return score + sum(self.area_worth(helm, system) for system in self.areas)


def _worth(shot: Shot, future: Battle) -> float:
    """Of ordnance; nothing if a friend would be caught."""
    weapon, (_, inside) = WEAPONS[shot.system.kind], foreseen(shot, future)
    if any(ship.side == shot.ship.side for ship in inside) or not weapon.advised(shot):
        return 0
    targets = inside or ([shot.target] if shot.target and weapon.aiming == "ship" else [])
    return sum(weapon.expected(shot.on(ship)) * (ON_TARGET if ship.velocity else 1) for ship in targets)


def _best_launch(battle: Battle, future: Battle, ship: Ship, system: System) -> tuple[float, str]:
    shots = islice(Sights(battle, ship, battle.enemies(ship.side)).shots(system), FOES_WEIGHED)
    orders = (
        (_worth(shot, future), f"fire w{system.slot} at #{shot.target.id}") for shot in shots if shot.target
    )
    return max(orders, default=(0, ""))


def _power_up_worth(pilot: _Pilot, system: System) -> float:
    """It coasts through this turn, and has the next to line up on an enemy that should then be ahead."""
    weapon, ship = WEAPONS[system.kind], moved(pilot.ship, Helm())
    ahead = (foe for foe in pilot.foes if gunnery.bears(ship, system, ship.off_bow(foe.coasts_to)))
    ranges = [ship.coasts_to.range_to(foe.coasts_to) for foe in ahead if not system.charge]
    return ON_TARGET * weapon.expected(Attack(system, min(ranges))) if ranges else 0


def _manoeuvre(battle: Battle, future: Battle, ship: Ship) -> list[str]:
    foes = heapq.nsmallest(
        FOES_WEIGHED, future.enemies(ship.side), key=lambda foe: math.dist(foe.at, ship.at)
    )
    pilot = _Pilot(future, ship, foes)
    helms = ship.drive.choices(ship.velocity)
    stride = math.ceil(len(helms) / MOST_HELMS)
    helms = [helm for n, helm in enumerate(helms) if n % stride == 0 or helm.change == -ship.velocity]
    score, helm = max(((pilot.score(helm), helm) for helm in helms), key=lambda scored: scored[0])
    announced = [
        s for s in pilot.areas if gunnery.timing(battle, s) == "announced" and pilot.area_worth(helm, s)
    ]
    choices = [(score, [str(helm), *(f"fire w{system.slot}" for system in announced)])]
    coasting = pilot.score(Helm())
    if ready_to_launch(battle, ship):
        choices.append((coasting + LAUNCHING, ["-"]))
    unarmed = coasting - pilot.exchange(ship.coasts_to, ship.heading, caution=0)
    for system in (system for system in gunnery.weapons_of(ship) if not system.out):
        if WEAPONS[system.kind].stance == "nova":
            worth, order = _best_launch(battle, future, ship, system)
            choices += [(unarmed + worth, [order])] if worth else []
        elif WEAPONS[system.kind].arming == "power up" and (worth := _power_up_worth(pilot, system)):
            choices.append((unarmed + worth, [f"arm w{system.slot}"]))
    return max(choices)[1]


def _weapon_orders(battle: Battle, future: Battle, ship: Ship, system: System) -> list[str]:
    weapon = WEAPONS[system.kind]
    if isinstance(weapon, Charged):
        orders = [] if weapon.is_charging(ship, system) else [f"arm w{system.slot}"]
        if weapon.aiming != "none" and gunnery.timing(battle, system) == "announced":
            there = future.ship(ship.id) or ship
            shots = islice(Sights(future, there, future.enemies(ship.side)).shots(system), 1)
            orders += [f"fire w{system.slot} at #{shot.target.id}" for shot in shots if shot.target]
        return orders
    if system.kind == "c+ cannon" and system.lost:
        return ["jettison"]
    worth, order = _best_launch(battle, future, ship, system) if system.kind in ORDNANCE else (0, "")
    return [order] if worth and not weapon.stance else []


def movement_orders(battle: Battle, side: Seat) -> list[str]:
    """`battle` must be a copy of what the side may see: the orders are entered in it as they are chosen."""
    lines: list[str] = []

    def issue(ship: Ship, orders: list[str]) -> None:
        for order in orders:
            if accepts(battle, ship, order):
                give(battle, ship, order)
                lines.append(f"#{ship.id} {order}")

    ships = [ship for ship in battle.fleet(side) if not idle_because(ship)]
    for ship in ships:
        issue(ship, ["clear"] if ship.orders != ShipOrders(standing=ship.orders.standing) else [])
    future = forecast(battle, side)
    # Ships with templates go last, when it is known where their friends will be.
    for ship in sorted(
        ships, key=lambda ship: any(WEAPONS[s.kind].aiming == "none" for s in gunnery.weapons_of(ship))
    ):
        issue(ship, _manoeuvre(battle, future, ship))
        future.ships[battle.ships.index(ship)] = moved(ship, ship.orders.helm)
    for ship in ships:
        for system in gunnery.weapons_of(ship):
            issue(ship, _weapon_orders(battle, future, ship, system))
    return lines
