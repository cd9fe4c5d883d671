"""The computer's plan (strip, board, and be gone while ahead), and how it scores a warship's moves."""

import math
from collections.abc import Iterator

from bot.engine.orders.desk import Desk
from bot.engine.plane import Point
from bot.games.acta.model.orders import ActionName, Pose
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders import firing
from bot.games.acta.orders.grammar import course_text
from bot.games.acta.play import defaults, gunnery, helm
from bot.games.acta.rules import aiming, boarding, movement, specials
from bot.games.acta.rules.condition import most_shields

_FRAGILE = 30  # hits; a civilian this near to conceding points keeps its distance
_FURTHEST = 40  # inches; no score looks further
_BLAST = 10  # hits; about the most that an explosion does
_LATE = 4  # turns left
# Weights, against 1 for a hit given.
_RAIDER_CAUTION, _ESCORT_CAUTION = 4, 0.1  # for a hit on its own hull
_PRIZE = 2  # for each point of a ship that it may capture
_NEAR = 0.5  # for each inch further from its quarry


def orders(desk: Desk[Battle]) -> list[str]:
    """Each ship takes the first of its wishes that is accepted; with none, its default orders."""
    wishes = {"deploy": _deploy, "move": _move, "fire": _fire}[desk.battle.step]
    chosen = []
    for ship in desk.battle.going(desk.seat):
        for wish in wishes(desk.battle, ship):
            if entered := desk.tried(text := f"#{ship.id} auto {wish}"):
                desk = entered
                chosen.append(text)
                break
    return [*chosen, *filter(desk.accepts, _standing(desk.battle, desk.seat))]


def _standing(battle: Battle, seat: str) -> Iterator[str]:
    """For the turns in which its civilians move unasked."""
    raiders = [ship for ship in battle.on_table(battle.raider) if not ship.civilian]
    for ship in battle.on_table(seat) if seat == battle.convoy and raiders else ():
        if ship.civilian and ship.now.moved:
            yield f"#{ship.id} standing avoid #{ship.nearest(raiders).id}"
            yield from (f"#{ship.id} standing {action}" for action in ("blast doors", "boost"))


def _deploy(battle: Battle, ship: Ship) -> Iterator[str]:
    """A raider comes in from the long edge that is nearest to a freighter."""
    if civilians := [enemy for enemy in battle.enemies(ship) if enemy.civilian]:
        mark = min(civilians, key=lambda enemy: battle.margin(enemy.at))
        yield f"from {'north' if mark.at.y > battle.centre.y else 'south'}"


def _fire(battle: Battle, ship: Ship) -> Iterator[str]:
    """The suggested fire, or all of it at a warship whose blast its own side can stand.

    A raider adds what would cripple a civilian that it has no time to take.
    """
    for enemy in battle.enemies(ship):
        near = gunnery.in_blast(battle, enemy)
        sturdy = all(friend.shielding + friend.hull - friend.design.crippled_at > _BLAST for friend in near)
        if near and sturdy and not enemy.civilian:  # the suggested fire would hold back
            yield f"fire at #{enemy.id} confirm"
    if ship.side == battle.convoy or ship.crippled:
        return
    wanted = {mark.id for mark in defaults.marks(battle, ship, 1)}
    shots = gunnery.declared(battle, ship.side)[ship.id]
    busy = {s.weapon for s in shots if s.target in wanted or (wanted and not battle.ship(s.target).civilian)}
    free = [index for index in range(len(ship.mounts)) if index not in busy]
    spoils = [enemy for enemy in battle.enemies(ship) if enemy.id not in wanted]
    for target in sorted(spoils, key=to_cripple):
        if able := firing.able_to_fire(battle, ship, free, target):
            yield ", ".join(f"fire w{index + 1} at #{target.id}" for index in able[:10])


def _move(battle: Battle, ship: Ship) -> Iterator[str]:
    """A prize needs no orders: by default it runs for the edge."""
    if ship.civilian:
        if ship.side == battle.convoy:
            yield from _flee(battle, ship)
    elif ship.side == battle.raider and _time_to_go(battle, ship):
        if defaults.can_leave_in(battle, ship, 1):
            yield "run"
        yield from ("warp", "run boost", "run")
    elif battle.enemies(ship):
        yield from (order for _, order in sorted(Engagement(battle, ship).choices(), reverse=True)[:3])


def _time_to_go(battle: Battle, ship: Ship) -> bool:
    if not battle.options.reinforcements:
        return ship.crippled
    left = battle.turns_left
    if not battle.enemies(ship) or ship.crippled or not left:
        return True
    if specials.why_no_warp(battle, ship) and not defaults.can_leave_in(battle, ship, left - 1):
        return True
    guarded = any(not (enemy.civilian or enemy.crippled) for enemy in battle.enemies(ship))
    if defaults.winning(battle):
        return guarded or defaults.hurt(battle, ship) or left == 1 or not any(defaults.marks(battle, ship, 1))
    return defaults.hurt(battle, ship) and defaults.at_stake(battle) > 0


def _flee(battle: Battle, ship: Ship) -> Iterator[str]:
    """Keep out of a boarder's reach, and so far from the edges that a prize would run out of time."""
    boarders = [enemy for enemy in battle.enemies(ship) if boarding.most_marines(enemy)]
    if not boarders:
        return
    boarder = ship.nearest(boarders)
    reach = movement.top_speed(battle, boarder) + boarding.TRANSPORTER_RANGE
    fragile = to_cripple(ship) < _FRAGILE

    def score(option: helm.Option) -> float:
        at, heading = option.pose
        safe = 10.0 if not ship.shields and math.dist(at, boarder.at) > reach else 0
        safe += min(math.dist(at, boarder.at), 24) if fragile else 0
        return safe + min(battle.margin(at), battle.margin(at.step(heading, 12)) + 6)

    limits, sea = movement.limits(battle, ship), sea_for(battle, ship)
    goals = (battle.centre, ship.at.step(boarder.at.bearing_to(ship.at), reach))
    found = (option for goal in goals for option in helm.options(ship.pose, limits, goal, sea))
    course = course_text(max((option for option in found if not option.leaves), key=score).course)
    if ship.shields < ship.design.shields:
        yield f"{course} boost"
    yield course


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

    def hits(self, pose: Pose, at: Point) -> float:
        inches = min(_FURTHEST, math.ceil(math.dist(pose.at, at)))
        bearing = pose.at.bearing_to(at) - pose.heading
        reaching = ((arc, hits[inches]) for arc, hits in self.arcs.items() if hits[inches])
        return sum(hits for arc, hits in reaching if aiming.in_arc(arc, bearing))


class _Foe:
    """An enemy warship: where it will be, and the worst that it can do from there."""

    def __init__(self, battle: Battle, ship: Ship, against: Ship) -> None:
        self.ship, self.battery = ship, _Battery(battle, ship, ship.now.action)
        self.poses = [ship.pose]
        if not ship.now.moved:
            limits = movement.limits(battle, ship)
            options = helm.options(ship.pose, limits, against.at, helm.waters(battle))
            self.poses = [each.pose for each in options if each.inches % limits.run == 0 and not each.leaves]
        xs, ys = zip(*(pose.at for pose in self.poses), strict=True)
        self.at = Point(sum(xs) / len(xs), sum(ys) / len(ys))

    def threat(self, at: Point) -> float:
        return max(self.battery.hits(pose, at) for pose in self.poses)


def to_cripple(ship: Ship) -> int:
    """The hits between a ship and the next points that it concedes."""
    return ship.shields + ship.hull - (0 if ship.crippled else ship.design.crippled_at)


def sea_for(battle: Battle, ship: Ship) -> helm.Waters:
    ordered = [defaults.plot(battle, each).path.end for each in battle.to_act(ship.side) if each.orders.helm]
    return helm.waters(battle, [*(other.at for other in defaults.bystanders(battle, ship)), *ordered])


class Engagement:
    """One warship's view of the fight."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship, self.raiding = battle, ship, ship.side == battle.raider
        enemies = ship.by_range(battle.enemies(ship))
        self.foes = [_Foe(battle, enemy, ship) for enemy in enemies if not enemy.civilian][:2]
        self.takeable = [mark for mark in defaults.marks(battle, ship, 0) if not mark.shielding]
        # Civilians to fire at, each with the most hits that are of any use.
        later = sorted(defaults.marks(battle, ship, 1), key=lambda mark: ship.range_to(mark) + mark.shields)
        self.prey = [(mark, mark.shields if self.raiding else mark.hull) for mark in later[:2]]
        if not later:
            weakest = sorted((enemy for enemy in enemies if enemy.civilian), key=to_cripple)
            self.prey = [(enemy, to_cripple(enemy)) for enemy in weakest[:1]]
        self.goals = [*(foe.at for foe in self.foes), *(mark.at for mark, _ in self.prey)]
        # One prize on its way is a win, so a second is not worth much risk.
        running = self.raiding and any(other.prize for other in battle.on_table(ship.side))
        self.greed = _PRIZE / 3 if running else _PRIZE
        # With nothing in hand and time running out, a raider has little to lose.
        desperate = not running and battle.turns_left <= _LATE
        self.caution = _RAIDER_CAUTION / (2 if desperate else 1) if self.raiding else _ESCORT_CAUTION
        self.dangers: dict[tuple[Pose, int], float] = {}

    def _danger(self, pose: Pose, shields: int) -> float:
        if (pose, shields) not in self.dangers:
            ship, total = self.ship, 0.0
            for foe in self.foes:
                ahead = aiming.in_arc("F", pose.at.bearing_to(foe.at) - pose.heading)
                total += foe.threat(pose.at) / (2 if ahead and shields and ship.trait("front shields") else 1)
            through = total / 5 + max(0, total - shields)  # a natural 6 skips shields
            caution = self.caution * ship.design.damage / ship.hull
            self.dangers[pose, shields] = total / 4 + caution * through
        return self.dangers[pose, shields]

    def _gain(self, battery: _Battery, pose: Pose) -> float:
        fire = [battery.hits(pose, foe.at) * (1 if foe.ship.shielding else 2) for foe in self.foes]
        weight = 2 if self.raiding else 0.7
        fire += [min(battery.hits(pose, mark.at), most) * weight for mark, most in self.prey]
        quarry = [mark.at for mark, _ in self.prey] if self.raiding else []
        gap = min(math.dist(pose.at, at) for at in quarry or self.goals)
        return max(fire) - _NEAR * max(0, gap - 5)

    def _actions(self) -> dict[ActionName, float]:
        """Those worth a look, each with what it gains in later turns."""
        battle, ship = self.battle, self.ship
        actions: dict[ActionName, float] = {"no action": 0, "reload": 3 + 3 * len(ship.unloaded)}
        if any(ship.at.range_to(foe.at) <= 2 * aiming.OVERLOAD_RANGE for foe in self.foes):
            actions["overload"] = 0
        if ship.shields <= most_shields(battle, ship) - 6:
            actions["boost"] = 2.5 * specials.boost_dice(ship)
        return {name: gain for name, gain in actions.items() if not specials.why_not(battle, ship, name)}

    def choices(self) -> Iterator[tuple[float, str]]:
        """Orders, each with its score."""
        battle, ship, sea = self.battle, self.ship, sea_for(self.battle, self.ship)
        for action, later in self._actions().items():
            limits, drains = movement.limits(battle, ship, action), specials.SPECIAL_ACTIONS[action].drains
            whole, drained = _Battery(battle, ship, action), _Battery(battle, ship, action, drained=True)
            takeable = self.takeable if action == "no action" else []
            goals = dict.fromkeys([*self.goals, *(mark.at for mark in takeable[:3])])
            for option in (each for goal in goals for each in helm.options(ship.pose, limits, goal, sea)):
                pose, course = option.pose, course_text(option.course)
                if option.leaves or battle.margin(pose.at.step(pose.heading, 2)) < 0:
                    continue
                gain = self._gain(drained if drains and option.inches > movement.HALF_SPEED else whole, pose)
                yield gain + later - self._danger(pose, ship.shields), f"{course} {action}"
                for mark in takeable:
                    if pose.at.range_to(mark.at) <= boarding.TRANSPORTER_RANGE:
                        chance = boarding.success_chance(battle, mark, boarding.most_marines(ship))
                        prize = self.greed * (chance * mark.design.points)
                        yield gain + prize - self._danger(pose, 0), f"{course} board #{mark.id}"
