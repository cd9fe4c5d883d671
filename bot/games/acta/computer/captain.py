"""The computer's plan. A raider strips, boards and is gone while ahead; a convoy waits for it in the middle."""

import math
from collections.abc import Iterator, Sequence

from bot.engine.orders.desk import Desk
from bot.games.acta.computer.engagement import Escort, Raid, to_cripple, waters_for
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders import firing
from bot.games.acta.orders.grammar import course_text
from bot.games.acta.play import defaults, gunnery, helm
from bot.games.acta.rules import boarding, end_phase, movement, specials

_FRAGILE = 20  # hits; a civilian this near to conceding points keeps its distance
_BLAST = 10  # hits; about the most that an explosion does
_LINE = 5  # civilians that one escort can cover
_ASTERN = 3  # inches from the last of them to the escort, whose overloads then reach along the line


def orders(desk: Desk[Battle]) -> list[str]:
    """Each ship takes the first of its wishes that is accepted; with none, its default orders."""
    step, chosen = desk.battle.step, []
    suggested = gunnery.declared(desk.battle, desk.seat) if step == "fire" else {}
    for ship in desk.battle.going(desk.seat):
        if step == "fire":
            wishes = _fire(desk.battle, ship, suggested[ship.id])
        else:
            wishes = _deploy(desk.battle, ship) if step == "deploy" else _move(desk.battle, ship)
        for wish in wishes:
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
            course = f"avoid #{ship.nearest(raiders).id}" if to_cripple(ship) < _FRAGILE else "stop"
            yield f"#{ship.id} standing {course}"
            yield f"#{ship.id} standing {_protection(battle, ship)}"


def _protection(battle: Battle, ship: Ship) -> str:
    """A civilian's special action. It moves before any boarder does, so one point of boosted shields is enough."""
    if not specials.why_not(battle, ship, "boost"):
        return "boost"
    return "all hands" if end_phase.worsening(battle, ship) else "blast doors"


def _deploy(battle: Battle, ship: Ship) -> Iterator[str]:
    """A raider comes in from the long edge that is nearest to a freighter.

    A convoy lines up in the middle, whence a prize has furthest to run, and where a boarder meets all its guns.
    """
    middle, gap = battle.centre, max(1, battle.house.spacing)
    if not (civilians := [each for each in battle.fleet_of(battle.convoy) if each.civilian]):
        return
    if ship.side == battle.raider:
        mark = min(civilians, key=lambda enemy: battle.margin(enemy.at))
        yield f"from {'north' if mark.at.y > middle.y else 'south'}"
        return
    line = {each.id: middle.x + gap * (n - _LINE // 2) for n, each in enumerate(civilians[:_LINE])}
    if x := line.get(ship.id) if ship.civilian else min(line.values()) - _ASTERN:
        at = middle._replace(x=x)
        if not any(rock.holds(at) for rock in helm.waters(battle).rocks):
            yield f"at {at.x:g},{at.y:g}"


def _fire(battle: Battle, ship: Ship, suggested: Sequence[Shot]) -> Iterator[str]:
    """The suggested fire, or all of it at a warship whose blast its own side can stand.

    A raider adds what would cripple a civilian that it has no time to take.
    """
    enemies = defaults.heeded(battle, ship, ship.at)
    for enemy in (enemy for enemy in enemies if not enemy.civilian):
        near = gunnery.in_blast(battle, enemy)  # for whose sake the suggested fire would hold back
        if near and all(each.shielding + each.hull_to_spare > _BLAST for each in near):
            yield f"fire at #{enemy.id} confirm"
    if ship.side == battle.convoy or ship.crippled:
        return
    aimed_at = [battle.ship(shot.target) for shot in suggested]
    wanted = {each.id for each in (*enemies, *aimed_at) if defaults.worth_boarding(battle, ship, each, 1)}
    busy = {
        s.weapon for s in suggested if s.target in wanted or (wanted and not battle.ship(s.target).civilian)
    }
    free = [index for index in range(len(ship.mounts)) if index not in busy]
    for target in sorted((enemy for enemy in enemies if enemy.id not in wanted), key=to_cripple):
        if able := firing.able_to_fire(battle, ship, free, target):
            yield f"fire {' and '.join(f'w{index + 1}' for index in able)} at #{target.id}"


def _move(battle: Battle, ship: Ship) -> Iterator[str]:
    """A prize needs no orders: by default it runs for the edge."""
    if ship.civilian:
        if ship.side == battle.convoy:
            yield from _keep_safe(battle, ship)
    elif ship.side == battle.raider and _time_to_go(battle, ship):
        if defaults.can_leave_in(battle, ship, 1):
            yield "run"
        yield from ("warp", "run boost", "run")
    elif battle.enemies(ship):
        engagement = Raid(battle, ship) if ship.side == battle.raider else Escort(battle, ship)
        yield from engagement.best()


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


def _keep_safe(battle: Battle, ship: Ship) -> Iterator[str]:
    """Keep out of a boarder's reach, and so far from the edges that a prize would run out of time."""
    boarders = [enemy for enemy in battle.enemies(ship) if boarding.most_marines(enemy)]
    if not boarders:
        return
    boarder = ship.nearest(boarders)
    reach = movement.top_speed(battle, boarder) + boarding.TRANSPORTER_RANGE
    fragile = to_cripple(ship) < _FRAGILE
    limits, sea = movement.limits(battle, ship), waters_for(battle, ship)

    def score(option: helm.Option) -> float:
        gap = math.dist(option.pose.at, boarder.at)
        safety = (10 if not ship.shields and gap > reach else 0) + (min(gap, 24) if fragile else 0)
        return safety + min(helm.inches_to_edge(option.pose, limits, sea, way) for way in helm.EDGES)

    goals = (battle.centre, ship.at.step(boarder.at.bearing_to(ship.at), reach))
    found = (option for goal in goals for option in helm.options(ship.pose, limits, goal, sea))
    course = course_text(max((option for option in found if not option.leaves), key=score).course)
    yield f"{course} {_protection(battle, ship)}"
    yield course
