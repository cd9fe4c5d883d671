"""How each ship will move: its orders, with defaults for the rest."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.games.acta.model.facts import Plot
from bot.games.acta.model.orders import ActionName, Course, Drain, Helm, Leg, ShipOrders, Special
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.play import helm as helmsman
from bot.games.acta.rules import aiming, boarding, end_phase, movement, specials, victory
from bot.games.acta.rules.boarding import TRANSPORTER_RANGE
from bot.games.acta.rules.damage import BLAST_RANGE
from bot.games.acta.rules.movement import Limits

_SEA_ROOM = 10  # inches from an edge at which a ship that means to stay turns back
_CONVOY_SPEED = 6
HEEDED = 5  # enemies of each kind, so that a default costs no more in a crowd
_RUN_UP = (Leg(movement.HALF_SPEED),)  # to warp
_STAND_OFF = (BLAST_RANGE + 0.5, BLAST_RANGE + 2)  # from a ship that may blow up


def can_leave_in(battle: Battle, ship: Ship, moves: int) -> bool:
    limits = movement.limits(battle, ship.model_copy(update={"held_by": None}))
    return helmsman.turns_to_leave(ship.pose, limits, helmsman.waters(battle), moves) <= moves


def heeded(battle: Battle, ship: Ship, at: Point) -> list[Ship]:
    """The enemies that a ship reckons with there. In a crowd, only the nearest of each kind."""
    enemies = sorted(battle.enemies(ship), key=lambda enemy: math.dist(at, enemy.at))
    warships, civilians = [e for e in enemies if not e.civilian], [e for e in enemies if e.civilian]
    return warships[:HEEDED] + civilians[:HEEDED]


def worth_boarding(battle: Battle, ship: Ship, mark: Ship, wait: int) -> bool:
    """`wait` turns from now. The raider's prize must then get off the table."""
    if not (mark.civilian and boarding.most_marines(ship)):
        return False
    moves = battle.turns_left - wait
    sure = ship.side == battle.convoy or (battle.options.prize_warp and moves > 0)
    return sure or can_leave_in(battle, mark, moves)


def marks(battle: Battle, ship: Ship, wait: int, *, stripped: bool = False) -> Iterator[Ship]:
    """The civilians worth boarding, nearest first; perhaps only those that have no shields."""
    enemies = (enemy for enemy in battle.enemies(ship) if not (stripped and enemy.shielding))
    return (mark for mark in ship.by_range(enemies) if worth_boarding(battle, ship, mark, wait))


def hurt(battle: Battle, ship: Ship) -> bool:
    return end_phase.worsening(battle, ship) or ship.hull < 2 / 3 * ship.design.damage


def at_stake(battle: Battle) -> int:
    """What the raider's prizes on the table would concede."""
    return sum(ship.design.points for ship in battle.on_table(battle.raider) if ship.prize)


def winning(battle: Battle) -> bool:
    """The raider is, even if it loses every prize that is still on the table."""
    points = victory.totals(battle)
    return points[battle.raider] - points[battle.convoy] - battle.options.table_bonus > at_stake(battle)


def _time_to_go(battle: Battle, ship: Ship) -> bool:
    if not battle.options.reinforcements:
        return ship.civilian or ship.crippled
    if ship.civilian or ship.crippled or not battle.enemies(ship):
        return True
    # One move is kept in hand, in case this one or new damage makes the way out longer.
    if not can_leave_in(battle, ship, battle.turns_left - 1):
        return True
    if hurt(battle, ship) and _crippling(battle, ship, ship.at, ship.shields):
        return True
    return winning(battle) and (hurt(battle, ship) or not any(marks(battle, ship, 0)))


def _hits_from(battle: Battle, enemy: Ship, ship: Ship, at: Point) -> float:
    """The mean hits on a ship there. An enemy that has yet to move comes close, on its best bearing."""
    gap = enemy.at.range_to(at) - (0 if enemy.now.moved else movement.top_speed(battle, enemy))
    if all(gap > aiming.reach(battle, mount) for mount in enemy.mounts):
        return 0
    bearings = [enemy.at.bearing_to(at) - enemy.heading] if enemy.now.moved else [30, 120, 240, 330]
    hits = [
        (mount.arc, aiming.aim_at(battle, mount, mount.dice, max(1, gap), 0, enemy.now.action == "overload"))
        for index, mount in enumerate(enemy.mounts)
        if not (
            aiming.why_silent(battle, enemy, index) or (mount.type == "drone" and ship.trait("anti-drone"))
        )
    ]
    volleys = ([aim.mean_hits for arc, aim in hits if aiming.in_arc(arc, bearing)] for bearing in bearings)
    return max(sum(sorted(volley, reverse=True)[: aiming.most_systems(enemy)]) for volley in volleys)


def _crippling(battle: Battle, ship: Ship, at: Point, shields: int = 0) -> bool:
    """Whether one turn's fire is likely to cripple the ship there. One hit in six is on a bulkhead.

    Every enemy counts. The nearest go first, so that in a crowd the answer comes early.
    """
    enemies = sorted(battle.enemies(ship), key=lambda enemy: math.dist(at, enemy.at))
    totals = accumulate((_hits_from(battle, enemy, ship, at) for enemy in enemies), initial=0.0)
    return any((hits - shields) * 5 / 6 >= ship.hull_to_spare for hits in totals)


def _boarding(battle: Battle, ship: Ship, sea: helmsman.Waters) -> Special | None:
    """Of the nearest mark within reach, unless fire on its lowered shields is likely to cripple the boarder."""
    limits = movement.limits(battle, ship)
    for mark in islice(marks(battle, ship, 0, stripped=True), HEEDED):
        if ship.range_to(mark) > limits.speed + TRANSPORTER_RANGE:
            break
        special = Special(name="board", target=mark.id, marines=boarding.most_marines(ship))
        if not boarding.why_not_declared(battle, ship, special):
            end = helmsman.make_for(ship.pose, limits, mark.at, sea, (0, TRANSPORTER_RANGE)).pose.at
            if end.range_to(mark.at) <= TRANSPORTER_RANGE and not _crippling(battle, ship, end):
                return special
    return None


def _quarry(battle: Battle, ship: Ship) -> Ship:
    """An escort goes for the raiders. So does a raider for an escort that bars its way or threatens its prizes."""
    enemies = battle.enemies(ship)
    warships = [enemy for enemy in enemies if not enemy.civilian]
    if ship.side == battle.convoy:
        return ship.nearest(warships or enemies)
    if mark := next(marks(battle, ship, 1, stripped=True), None) or next(marks(battle, ship, 1), None):
        return ship.nearest(warships) if warships and _crippling(battle, ship, mark.at) else mark
    others = warships if at_stake(battle) else [enemy for enemy in enemies if enemy.civilian]
    return ship.nearest(others or enemies)


def _default_move(battle: Battle, ship: Ship, sea: helmsman.Waters) -> tuple[Helm, Special | None]:
    """Warships close and board, civilians steam on, and whatever the raider holds leaves in time."""
    special = ship.orders.special
    if special and special.target:
        return Helm(aim="close", target=special.target), special
    if ship.side == battle.raider and _time_to_go(battle, ship):
        return Helm(aim="run"), special
    if not ship.civilian and battle.enemies(ship):
        special = special or _boarding(battle, ship, sea)
        return Helm(aim="close", target=(special and special.target) or _quarry(battle, ship).id), special
    ahead = ship.at.step(ship.heading, _CONVOY_SPEED)
    rocky = any(rock.holds(ahead) for rock in sea.rocks)
    turn_back = rocky or battle.margin(ahead) < _SEA_ROOM
    return Helm(aim="to", point=battle.centre if turn_back else ahead), special


def _way_out(battle: Battle, ship: Ship, sea: helmsman.Waters) -> tuple[Special | None, Course | None]:
    """For a raider's ship that runs: the safest way to be off the table in time, if there is one.

    Ordered to run, it goes to warp only on the last turn. Asteroids and a High Energy Turn are last resorts.
    """
    ordered, moves = ship.orders.special, battle.turns_left + 1
    can_warp = not specials.why_not(battle, ship, "warp")
    later = movement.limits(battle, ship.model_copy(update={"held_by": None}))
    rough = sea._replace(rocks=())
    if can_warp and not ordered and (moves == 1 or not ship.orders.helm):
        run_up = movement.trace(ship.pose, _RUN_UP)
        if not can_leave_in(battle, ship, 1) and not movement.asteroids_crossed(battle, run_up):
            return Special(name="warp"), None
    if victory.stranded(battle, ship):
        return ordered, None
    ways: list[tuple[ActionName, helmsman.Waters]] = [("no action", sea), ("all power", sea)]
    ways += [("no action", rough), ("all power", rough), ("warp", rough)]
    ways += [("high energy turn", sea), ("high energy turn", rough)]
    ways = [(ordered.name, sea), (ordered.name, rough)] if ordered else ways
    for action, waters in ways[:1] if can_warp and moves > 1 else ways:
        special = ordered or (None if action == "no action" else Special(name=action))
        if specials.why_not(battle, ship, action):
            continue
        if action == "warp":
            return special, None
        if found := helmsman.escape(ship.pose, limits_for(battle, ship, special), later, waters, moves):
            return special, found.course
    return ordered, None


def standing_orders(battle: Battle, ship: Ship) -> ShipOrders:
    """What a turn's orders begin as. A standing action waits while damage bars it."""
    orders = ship.orders.standing()
    barred = orders.special and specials.why_not(battle, ship, orders.special.name)
    return orders.model_copy(update={"special": None}) if barred else orders


def limits_for(battle: Battle, ship: Ship, special: Special | None) -> Limits:
    return movement.limits(battle, ship, *((special.name, special.drain) if special else ()))


def _course(battle: Battle, ship: Ship, helm: Helm, special: Special | None, sea: helmsman.Waters) -> Course:
    limits = limits_for(battle, ship, special)
    if helm.aim == "course":
        return movement.legal_part(helm.course, limits)
    if helm.aim == "run":
        return helmsman.run_for_edge(ship.pose, limits, sea).course
    if helm.aim == "to":
        return helmsman.make_for(ship.pose, limits, helm.point, sea).course
    target = battle.ship(helm.target)
    if helm.aim == "close":
        wary = target.crippled and not (target.civilian or ship.orders.helm or (special and special.target))
        ring = _STAND_OFF if wary else (0, TRANSPORTER_RANGE)
        escorting = ship.side == battle.convoy and not ship.civilian and not wary
        steer = helmsman.close_on if escorting else helmsman.make_for
        return steer(ship.pose, limits, target.at, sea, ring).course
    away = ship.at.step(target.at.bearing_to(ship.at), 2 * limits.speed)
    return helmsman.make_for(ship.pose, limits, battle.inshore(away, _SEA_ROOM / 2), sea).course


def _drain(battle: Battle, ship: Ship, special: Special, course: Course) -> Drain | None:
    """The one that was ordered, or else the one that costs least."""
    choices = specials.drains_open(battle, ship, special.name)
    if special.drain or not choices:
        return special.drain
    if "slow" in choices and movement.length(course) <= movement.HALF_SPEED:
        return "slow"
    return "one weapon" if ship.crippled and len(ship.mounts) > 1 else "phasers only"


def bystanders(battle: Battle, ship: Ship) -> list[Ship]:
    """The ships that will still be where they are when this one ends its move."""
    moving = {ship.id} if battle.one_ship else set(battle.acting)
    return [other for other in battle.on_table() if other.side != ship.side or other.id not in moving]


def plot(battle: Battle, ship: Ship, taken: Sequence[Point] = ()) -> Plot:
    """`taken` are the places where its side's earlier moves end."""
    others = [*(other.at for other in bystanders(battle, ship)), *taken]
    sea, course = helmsman.waters(battle, others), None
    helm, special = ship.orders.helm, ship.orders.special
    if helm is None:
        helm, special = _default_move(battle, ship, sea)
    if helm.aim == "run" and ship.side == battle.raider:
        special, course = _way_out(battle, ship, sea)
    if not special and ship.unloaded and not specials.why_not(battle, ship, "reload"):
        special = Special(name="reload")
    if special and special.name == "no action":
        special = None
    if special and special.name == "warp":
        helm = Helm(aim="course", course=_RUN_UP)
    if course is None:
        course = _course(battle, ship, helm, special, sea)
    course = movement.stopped_short(battle, ship, course, others)
    drain = _drain(battle, ship, special, course) if special else None
    return Plot(ship, helm, special, drain, course, movement.trace(ship.pose, course))


def plots(battle: Battle, side: Seat | None) -> list[Plot]:
    """Plotted courses and boarders claim their places first; the helm steers the rest round them."""

    def precedence(ship: Ship) -> tuple[bool, bool]:
        helm, special = ship.orders.helm, ship.orders.special
        return not (helm and helm.aim == "course"), not (special and special.target)

    ships, spacing = sorted(battle.going(side), key=precedence), battle.house.spacing
    made: dict[int, Plot] = {}
    kept: list[Point] = []
    while True:
        taken = list(kept)
        for ship in ships:
            last = made.get(ship.id)
            if not last or (movement.length(last.course) and movement.crowded(last.path.end, taken, spacing)):
                made[ship.id] = plot(battle, ship, taken)
            taken.append(made[ship.id].path.end)
        # A ship that turns out to stay put keeps its place, and whoever had claimed it plots again.
        ends = [each.path.end for each in made.values() if movement.length(each.course)]
        stayed = (each.ship.at for each in made.values() if not movement.length(each.course))
        claimed = [at for at in stayed if at not in kept and movement.crowded(at, ends, spacing)]
        if not claimed:
            return list(made.values())
        kept += claimed
