"""How the computer scores a warship's moves: by the hits that it would give and take, and the odds of a prize."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.engine.plane import Point, off_bow
from bot.games.acta.model.orders import ActionName, Leg, Pose
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders.grammar import course_text
from bot.games.acta.play import defaults, helm
from bot.games.acta.rules import aiming, boarding, movement, specials
from bot.games.acta.rules.condition import most_shields

_FURTHEST = 40  # inches; no score looks further
_CLOSE = 5  # inches; nearer is no better
_LOOKED_INTO = 30  # moves
_LATE = 4  # turns left
# Weights, against 1 for a hit on a warship's shields.
_NEAR = 0.5  # for each inch further from its quarry
_ASKEW = 4  # for each 45° that an escort must turn to have its quarry in the fore arc
_CHASE = 3  # times both, when that is a prize
_ALONGSIDE = 50  # for being able to board that prize next turn


def to_cripple(ship: Ship) -> int:
    """The hits between a ship and the next points that it concedes."""
    return ship.shields + (ship.hull if ship.crippled else ship.hull_to_spare)


def waters_for(battle: Battle, ship: Ship) -> helm.Waters:
    """With the places where the courses that its side has plotted so far will end."""
    helms = ((each.pose, each.orders.helm) for each in battle.to_act(ship.side) if each.id != ship.id)
    ends = [
        movement.trace(pose, order.course).end for pose, order in helms if order and order.aim == "course"
    ]
    return helm.waters(battle, [*(other.at for other in defaults.bystanders(battle, ship)), *ends])


class _Battery:
    """A ship's mean hits, by arc and by whole inch of range."""

    def __init__(self, battle: Battle, ship: Ship, action: ActionName | None, drained: bool = False) -> None:
        self.arcs: dict[str, list[float]] = {}
        modifier = aiming.to_hit_modifier(battle, ship)
        for index, mount in enumerate(ship.mounts):
            family = aiming.weapon_of(battle, mount).family
            left_out = family != "phaser" if drained else family == "drone"
            if left_out or aiming.why_silent(battle, ship, index):
                continue
            hits = self.arcs.setdefault(mount.arc, [0] * (_FURTHEST + 1))
            for inches in range(min(_FURTHEST, aiming.reach(battle, mount) + 1)):
                aim = aiming.aim_at(battle, mount, mount.dice, inches, modifier, action == "overload")
                hits[inches] += aim.mean_hits / (2 if ship.crippled else 1)
        self.reach = max(
            (n for hits in self.arcs.values() for n, mean in enumerate(hits) if mean), default=-1
        )

    def hits(self, pose: Pose, at: Point) -> float:
        inches = min(_FURTHEST, math.ceil(math.dist(pose.at, at)))
        if inches > self.reach:
            return 0
        bearing = pose.at.bearing_to(at) - pose.heading
        return sum(
            [hits[inches] for arc, hits in self.arcs.items() if hits[inches] and aiming.in_arc(arc, bearing)]
        )


class _Foe:
    """An enemy warship: where it may be, and the worst that it can do from there."""

    def __init__(self, battle: Battle, ship: Ship, against: Ship) -> None:
        self.ship, self.battery = ship, _Battery(battle, ship, ship.now.action)
        self.poses = [ship.pose]
        self._threats: dict[Point, float] = {}
        if not ship.now.moved:
            limits = movement.limits(battle, ship)
            options = helm.options(ship.pose, limits, against.at, helm.waters(battle))
            self.poses = [each.pose for each in options if each.inches % limits.run == 0 and not each.leaves]
        xs, ys = zip(*(pose.at for pose in self.poses), strict=True)
        self.at = Point(sum(xs) / len(xs), sum(ys) / len(ys))

    def threat(self, at: Point) -> float:
        if at not in self._threats:
            self._threats[at] = max([self.battery.hits(pose, at) for pose in self.poses])
        return self._threats[at]


class Engagement(ABC):
    """One warship's view of the fight."""

    greed: float  # for each point of a ship that it may capture
    caution: float  # for a hit on its own hull
    goals: list[Point]  # that it tries courses towards

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship, self.enemies = battle, ship, defaults.heeded(battle, ship, ship.at)
        warships = [enemy for enemy in self.enemies if not enemy.civilian]
        self.foes = [_Foe(battle, enemy, ship) for enemy in warships[:2]]
        self.takeable = list(islice(defaults.marks(battle, ship, 0, stripped=True), defaults.HEEDED))
        self._dangers: dict[tuple[Pose, int], float] = {}

    @abstractmethod
    def _gain(self, battery: _Battery, pose: Pose) -> float:
        """From its fire there, and from being well placed for the next turn."""

    def _next_turn(self, pose: Pose) -> float:
        """What it could gain with its next move from there. It is dear, so only the best moves are asked."""
        return 0

    def _dares(self, pose: Pose, mark: Ship) -> bool:
        """To lower its shields there, for boarding."""
        return True

    def _danger(self, pose: Pose, shields: int) -> float:
        if (pose, shields) not in self._dangers:
            ship, total = self.ship, 0.0
            for foe in self.foes:
                ahead = aiming.in_arc("F", pose.at.bearing_to(foe.at) - pose.heading)
                total += foe.threat(pose.at) / (2 if ahead and shields and ship.trait("front shields") else 1)
            through = total / 5 + max(0, total - shields)  # a natural 6 skips shields
            caution = self.caution * ship.design.damage / ship.hull
            self._dangers[pose, shields] = total / 4 + caution * through
        return self._dangers[pose, shields]

    def _actions(self) -> dict[ActionName, float]:
        """Those worth a look, each with what it gains in later turns."""
        battle, ship = self.battle, self.ship
        actions: dict[ActionName, float] = {"no action": 0, "reload": 3 + 3 * len(ship.unloaded)}
        if any(ship.at.range_to(foe.at) <= 2 * aiming.OVERLOAD_RANGE for foe in self.foes):
            actions["overload"] = 0
        if ship.shields <= most_shields(battle, ship) - 6:
            actions["boost"] = 2.5 * specials.boost_dice(ship)
        return {name: gain for name, gain in actions.items() if not specials.why_not(battle, ship, name)}

    def _moves(self, limits: movement.Limits, goals: Sequence[Point], sea: helm.Waters) -> list[helm.Option]:
        """Backing brings a ship that is alongside into the fore arc, which no turn does so soon."""
        battle, start = self.battle, self.ship.pose
        found = {
            o.course: o for goal in goals for o in helm.options(start, limits, goal, sea) if not o.leaves
        }
        for inches in range(1, limits.reverse + 1):
            path = movement.trace(start, course := (Leg(-inches),))
            blocked = movement.leaves(battle, path) or movement.asteroids_crossed(battle, path)
            if not (blocked or movement.crowded(path.end, sea.ships, sea.spacing)):
                found[course] = helm.Option(course, Pose(path.end, path.heading), inches, 0)
        return [
            each for each in found.values() if battle.margin(each.pose.at.step(each.pose.heading, 2)) >= 0
        ]

    def _choices(self) -> Iterator[tuple[float, str, Pose]]:
        """Orders, each with its score and where it ends."""
        battle, ship, sea = self.battle, self.ship, waters_for(self.battle, self.ship)
        for action, later in self._actions().items():
            limits, drains = movement.limits(battle, ship, action), specials.SPECIAL_ACTIONS[action].drains
            whole = _Battery(battle, ship, action)
            drained = _Battery(battle, ship, action, drained=True) if drains else whole
            takeable = self.takeable if action == "no action" else []
            for option in self._moves(limits, [*self.goals, *(mark.at for mark in takeable[:3])], sea):
                pose, course = option.pose, course_text(option.course)
                gain = self._gain(drained if option.inches > movement.HALF_SPEED else whole, pose)
                yield gain + later - self._danger(pose, ship.shields), f"{course} {action}", pose
                for mark in takeable:
                    if pose.at.range_to(mark.at) <= boarding.TRANSPORTER_RANGE and self._dares(pose, mark):
                        chance = boarding.success_chance(battle, mark, boarding.most_marines(ship))
                        prize = self.greed * (chance * mark.design.points)
                        yield gain + prize - self._danger(pose, 0), f"{course} board #{mark.id}", pose

    def best(self) -> list[str]:
        """A few orders, the best first."""
        choices = sorted(self._choices(), reverse=True)
        promising = islice(dict.fromkeys(pose for _, _, pose in choices), _LOOKED_INTO)
        later = {pose: self._next_turn(pose) for pose in promising}
        choices.sort(key=lambda choice: -choice[0] - later.get(choice[2], 0))
        return [order for _, order, _ in choices[:3]]


class Raid(Engagement):
    """It strips the civilians that it has time to take, or else shoots up the weakest."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship)
        marks = islice(defaults.marks(battle, ship, 1), defaults.HEEDED)
        easiest = sorted(marks, key=lambda mark: ship.range_to(mark) + mark.shields)[:2]
        weakest = sorted((enemy for enemy in self.enemies if enemy.civilian), key=to_cripple)[:1]
        # Each with the most hits that are of any use.
        self.prey = [(m.at, m.shields) for m in easiest] or [(m.at, to_cripple(m)) for m in weakest]
        self.quarry = [at for at, _ in self.prey] or [foe.at for foe in self.foes]
        self.goals = [*(foe.at for foe in self.foes), *(at for at, _ in self.prey)]
        # One prize on its way is a win, so a second is not worth much risk.
        running = any(other.prize for other in battle.on_table(ship.side))
        self.greed = 2 / 3 if running else 2
        # With nothing in hand and time running out, it has little to lose.
        self.caution = 2 if not running and battle.turns_left <= _LATE else 4

    def _gain(self, battery: _Battery, pose: Pose) -> float:
        fire = [battery.hits(pose, foe.at) * (1 if foe.ship.shielding else 2) for foe in self.foes]
        fire += [2 * min(battery.hits(pose, at), most) for at, most in self.prey]
        return max(fire) - _NEAR * max(0, min(math.dist(pose.at, at) for at in self.quarry) - _CLOSE)


class Escort(Engagement):
    """It keeps its heavy weapons on the place where a raider will lower its shields, and runs down prizes."""

    greed, caution = 8, 0.3
    _UNSHIELDED, _ON_A_PRIZE = 6, 0.3  # for a hit
    _USUAL = 0.6  # how far a raider is trusted to make its default move, and not to come for the escort

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__(battle, ship)
        self.prizes = [enemy for enemy in self.enemies if enemy.civilian][:2]
        self.expected = [self._expect(foe.ship) for foe in self.foes]
        places = [at for at, _ in self.expected]
        self.goals = [*(foe.at for foe in self.foes), *(prize.at for prize in self.prizes), *places]
        exposed = any(foe.ship.now.moved and not foe.ship.shielding for foe in self.foes)
        self.chasing = bool(self.prizes) and not exposed
        if self.chasing:
            prize, sea = self.prizes[0], helm.waters(battle)
            self.quarry = helm.run_for_edge(prize.pose, movement.limits(battle, prize), sea).pose.at
            self.goals.append(self.quarry)
        else:
            self.quarry = places[0]

    def _next_turn(self, pose: Pose) -> float:
        if not (self.chasing and boarding.most_marines(self.ship)):
            return 0
        limits, reach = movement.limits(self.battle, self.ship), boarding.TRANSPORTER_RANGE
        end = helm.make_for(pose, limits, self.quarry, helm.waters(self.battle), (0, reach)).pose.at
        return _ALONGSIDE if end.range_to(self.quarry) <= reach else 0

    def _expect(self, raider: Ship) -> tuple[Point, bool]:
        """Where its default move ends, and whether it has no shields there."""
        if raider.now.moved:
            return raider.at, not raider.shielding
        plot = defaults.plot(self.battle, raider)
        return plot.path.end, not raider.shielding or bool(plot.special and plot.special.name == "board")

    def _dares(self, pose: Pose, mark: Ship) -> bool:
        """Not under guns that may cripple it, unless this is its last chance."""
        safe = sum(foe.threat(pose.at) for foe in self.foes) <= 0.6 * self.ship.hull_to_spare
        return safe or defaults.can_leave_in(self.battle, mark, 1)

    def _gain(self, battery: _Battery, pose: Pose) -> float:
        fire = [self._ON_A_PRIZE * min(battery.hits(pose, prize.at), prize.hull) for prize in self.prizes]
        for foe, (at, unshielded) in zip(self.foes, self.expected, strict=True):
            usual = battery.hits(pose, at) * (self._UNSHIELDED if unshielded else 1)
            otherwise = battery.hits(pose, foe.at) * (1 if foe.ship.shielding else self._UNSHIELDED)
            fire.append(self._USUAL * usual + (1 - self._USUAL) * otherwise)
        gap = max(0, math.dist(pose.at, self.quarry) - _CLOSE)
        askew = max(0, abs(off_bow(pose.at.bearing_to(self.quarry), pose.heading)) / movement.TURN - 1)
        return max(fire) - (_CHASE if self.chasing else 1) * (_NEAR * gap + _ASKEW * askew)
