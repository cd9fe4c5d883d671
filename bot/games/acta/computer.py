"""The computer opponent: it scores the helm's legal moves by the hits that they would give and take."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.games.acta.model.orders import ActionName, Pose
from bot.games.acta.model.state import Battle, Ship
from bot.games.acta.orders import entry, fire_orders, gunnery, helm, plans
from bot.games.acta.orders.notation import course_text
from bot.games.acta.rules import aiming, boarding, movement, specials, victory
from bot.games.acta.rules.condition import most_shields

_FURTHEST = 40  # inches; no score looks further


class _Battery:
    """A ship's mean hits, by arc and by whole inch of range."""

    def __init__(
        self, battle: Battle, ship: Ship, action: ActionName | None, *, phasers_only: bool = False
    ) -> None:
        self.arcs: dict[str, list[float]] = {}
        modifier = aiming.to_hit_modifier(battle, ship)
        for index, mount in enumerate(ship.mounts):
            family = aiming.weapon_of(battle, mount).family
            if (
                aiming.why_silent(battle, ship, index)
                or family == "drone"
                or (phasers_only and family != "phaser")
            ):
                continue
            hits = self.arcs.setdefault(mount.arc, [0] * (_FURTHEST + 1))
            for inches in range(min(_FURTHEST, aiming.reach(battle, mount) + 1)):
                aim = aiming.aim_at(battle, mount, mount.dice, inches, modifier, action == "overload")
                hits[inches] += aim.mean_hits / (2 if ship.crippled else 1)

    def hits(self, pose: Pose, at: Point) -> float:
        inches, bearing = (
            min(_FURTHEST, math.ceil(math.dist(pose.at, at))),
            pose.at.bearing_to(at) - pose.heading,
        )
        return sum(
            hits[inches] for arc, hits in self.arcs.items() if hits[inches] and aiming.in_arc(arc, bearing)
        )


class _Choice(NamedTuple):
    score: float
    order: str


def orders(battle: Battle, seat: Seat) -> list[str]:
    """`battle` is the seat's own view, in which each order is tried as it is chosen."""
    chosen = []
    for ship in plans.going(battle, seat):
        choose = _move if battle.phase == "move" else _fire if battle.phase == "fire" else _deploy
        for order in choose(battle, ship):
            if entry.accepts(battle, seat, text := f"#{ship.number} auto {order}"):
                entry.enter(battle, seat, text)
                chosen.append(text)
                break
    return chosen


def _deploy(battle: Battle, ship: Ship) -> Iterator[str]:
    """A raider comes in along the edge that is nearest to a freighter."""
    civilians = [enemy for enemy in battle.enemies(ship) if enemy.civilian]
    if civilians:
        mark = min(civilians, key=lambda enemy: battle.margin(enemy.at))
        yield f"from {'north' if mark.at.y > battle.centre.y else 'south'}"


def _fire(battle: Battle, ship: Ship) -> Iterator[str]:
    """The suggested fire, and then idle weapons at civilians that there is no time left to take."""
    if ship.holder == battle.raider:
        busy = {shot.weapon for shot in gunnery.declared(battle, ship.holder)[ship.number]}
        idle = [index for index in range(len(ship.mounts)) if index not in busy]
        marks = _marks(battle, ship, 1)
        spoils = [e for e in battle.enemies(ship) if e.civilian and all(e is not mark for mark in marks)]
        for target in (
            sorted(spoils, key=lambda enemy: enemy.hull + enemy.shields) if not ship.crippled else ()
        ):
            if able := fire_orders.able_to_fire(battle, ship, idle, target):
                yield ", ".join(f"fire w{index + 1} at #{target.number}" for index in able[:8])


def _marks(battle: Battle, ship: Ship, wait: int) -> list[Ship]:
    """The civilians that are worth boarding after `wait` more turns: a prize must get off the table."""
    civilians = [enemy for enemy in battle.enemies(ship) if enemy.civilian and boarding.most_marines(ship)]
    if ship.holder == battle.convoy:
        return civilians
    left = plans.turns_left(battle) - wait
    return [e for e in civilians if left * movement.top_speed(battle, e) > battle.margin(e.at) + 4 * wait]


def _move(battle: Battle, ship: Ship) -> Iterator[str]:
    """Orders, best first. The default is a prize's best: it runs for the edge."""
    if ship.civilian:
        if ship.holder == battle.convoy:
            yield from _flee(battle, ship)
        return
    if ship.holder == battle.raider and _time_to_go(battle, ship):
        yield "run" if plans.can_leave_in(battle, ship, 1) else "warp"
        yield "run"
        return
    choices = sorted(_fights(battle, ship), reverse=True)
    yield from (choice.order for choice in choices[:3])


def _time_to_go(battle: Battle, ship: Ship) -> bool:
    if not battle.enemies(ship) or ship.crippled or not plans.turns_left(battle):
        return True
    if specials.why_no_warp(battle, ship):
        return not plans.can_leave_in(battle, ship, plans.turns_left(battle) - 1)
    points = victory.totals(battle)
    ahead = points[battle.raider] > points[battle.convoy]
    running = any(other.prize for other in battle.in_play(ship.holder))
    hurt = ship.hull < 0.7 * ship.design.damage and ship.shields < 6
    return (ahead and not running and (hurt or not _marks(battle, ship, 1))) or (hurt and running)


def _sea(battle: Battle, ship: Ship) -> helm.Waters:
    ordered = [plot.path.end for plot in plans.plots(battle, ship.holder) if battle.orders_of(plot.ship).helm]
    return helm.waters(battle, [*(other.at for other in plans.bystanders(battle, ship)), *ordered])


def _flee(battle: Battle, ship: Ship) -> Iterator[str]:
    """Keep out of a boarder's reach, and so far from the edges that a prize would run out of time."""
    boarders = [enemy for enemy in battle.enemies(ship) if boarding.most_marines(enemy)]
    if not boarders:
        return
    boarder, limits, sea = plans.nearest(ship, boarders), movement.limits(battle, ship), _sea(battle, ship)
    reach = movement.top_speed(battle, boarder) + boarding.TRANSPORTER_RANGE

    def score(option: helm.Option) -> float:
        at, heading = option.pose
        safe = 10 * (math.dist(at, boarder.at) > reach) * (not ship.shields)
        return safe + min(battle.margin(at), battle.margin(at.step(heading, 12)) + 6)

    found = (option for option in helm.options(ship.pose, limits, battle.centre, sea) if not option.leaves)
    course = course_text(max(found, key=score).course)
    if not ship.shields and most_shields(battle, ship):
        yield f"{course} boost"
    yield course


def _fights(battle: Battle, ship: Ship) -> Iterator[_Choice]:
    raiding, sea = ship.holder == battle.raider, _sea(battle, ship)
    enemies = battle.enemies(ship)
    foes = sorted((e for e in enemies if not e.civilian), key=lambda e: ship.at.range_to(e.at))[:2]
    marks = sorted(_marks(battle, ship, 1), key=lambda e: ship.at.range_to(e.at) + e.shields)[:2]
    takeable = [
        e
        for e in _marks(battle, ship, 0)
        if not e.shielding and (not raiding or plans.can_leave_in(battle, e, plans.turns_left(battle)))
    ]
    quarry = [*foes, *marks] or enemies[:1]
    threats = [(foe, _Battery(battle, foe, None), _expected(battle, foe, ship)) for foe in foes]

    def danger(pose: Pose, shields: int) -> float:
        total = 0.0
        for foe, battery, expected in threats:
            facing = expected if foe.now.moved else Pose(expected.at, expected.at.bearing_to(pose.at))
            halved = (
                shields
                and ship.trait("front shields")
                and aiming.in_arc("F", pose.at.bearing_to(expected.at) - pose.heading)
            )
            total += battery.hits(facing, pose.at) / (2 if halved else 1)
        return 0.4 * total + max(0, total - shields)

    def gain(battery: _Battery, pose: Pose) -> float:
        fire = [battery.hits(pose, expected.at) * (1 if foe.shielding else 2) for foe, _, expected in threats]
        fire += [
            min(battery.hits(pose, mark.at), mark.shields if raiding else 99) * (2 if raiding else 0.7)
            for mark in marks
        ]
        nearness = min(math.dist(pose.at, each.at) for each in (marks if raiding and marks else quarry))
        return max(fire, default=0) - 0.5 * max(0, nearness - 5)

    for action in _actions(battle, ship):
        limits = movement.limits(battle, ship, action)
        battery, slow = _Battery(battle, ship, action), _Battery(battle, ship, action, phasers_only=True)
        bonus = {"reload": 3 * len(ship.unloaded) + 3, "boost": 2 * specials.boost_dice(ship)}.get(action, 0)
        for goal in (*quarry, *(takeable[:2] if action == "no action" else ())):
            for option in helm.options(ship.pose, limits, goal.at, sea):
                if option.leaves or battle.margin(option.pose.at.step(option.pose.heading, 2)) < 0:
                    continue
                pose, course = option.pose, course_text(option.course)
                drained = specials.SPECIAL_ACTIONS[action].drains and option.inches > movement.HALF_SPEED
                given = gain(slow if drained else battery, pose)
                yield _Choice(given + bonus - danger(pose, ship.shields), f"{course} {action}")
                for mark in takeable if action == "no action" else ():
                    if pose.at.range_to(mark.at) <= boarding.TRANSPORTER_RANGE:
                        chance = boarding.success_chance(battle, mark, boarding.most_marines(ship))
                        yield _Choice(
                            given + chance * 1.5 * mark.design.points - danger(pose, 0),
                            f"{course} board #{mark.number}",
                        )


def _actions(battle: Battle, ship: Ship) -> list[ActionName]:
    near = any(
        ship.at.range_to(e.at) <= 2 * aiming.OVERLOAD_RANGE for e in battle.enemies(ship) if not e.civilian
    )
    wanted: dict[ActionName, bool] = {
        "no action": True,
        "reload": True,
        "overload": near and not ship.unloaded,
        "boost": ship.shields <= most_shields(battle, ship) - 6,
    }
    return [
        action for action, useful in wanted.items() if useful and not specials.why_not(battle, ship, action)
    ]


def _expected(battle: Battle, foe: Ship, ship: Ship) -> Pose:
    """A foe that has yet to move is taken to come on at half speed."""
    if foe.now.moved:
        return foe.pose
    inches = min(movement.top_speed(battle, foe) / 2, foe.at.range_to(ship.at) / 2)
    return Pose(foe.at.step(foe.heading, inches), foe.heading)
