"""Orders for deployment, and for the Movement Phase: a course or an aim, and a special action."""

from itertools import islice

from bot.engine.actions import Board
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Clause, Verbs
from bot.engine.panels import Button, Press
from bot.engine.plane import Point
from bot.engine.refusals import Ambiguous, Illegal
from bot.engine.text import listing
from bot.games.acta.model.facts import OutOfReach
from bot.games.acta.model.orders import ActionName, Course, Drain, Helm, Leg, Pose, Special
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders.grammar import course_text, read_heading
from bot.games.acta.play import defaults, deployment, forecast
from bot.games.acta.play.steps import STEERING
from bot.games.acta.rules import boarding, movement, specials
from bot.games.acta.rules.preparation import RAIDER_DEPTH, convoy_zone, may_deploy
from bot.games.acta.rules.specials import SPECIAL_ACTIONS

_LISTED = 6  # choices, in a question

verbs = Verbs()


def area_text(battle: Battle, side: str) -> str:
    if side == battle.raider:
        return f"within {RAIDER_DEPTH}″ of any edge of the {battle.size} table"
    low, high = convoy_zone(battle)
    return f"in the central area, from {low.x:g},{low.y:g} to {high.x:g},{high.y:g}"


@verbs.unit("_AT POINT")
def place(desk: Desk[Battle], ship: Ship, at: Point) -> None:
    battle = desk.battle
    if not may_deploy(battle, ship.side, at):
        raise Illegal(
            f"{ship.shown} cannot deploy at {at.x:g},{at.y:g}. "
            f"It goes {area_text(battle, ship.side)} (Convoy Attack!)."
        )
    for n, other in deployment.places_taken(battle, ship).items():
        if at.range_to(other) < (gap := battle.house.spacing):
            raise Illegal(f"{ship.shown} would be on top of {battle.ship(n).shown}. Keep {gap:g}″ apart.")
    earlier = ship.orders.place if ship.side == battle.convoy else None
    heading = earlier.heading if earlier else deployment.default_heading(battle, ship.side, at)
    ship.amend(place=Pose(at, heading))


@verbs.unit("_FROM WAY")
def come_from(desk: Desk[Battle], ship: Ship, way: str) -> None:
    taken = list(deployment.places_taken(desk.battle, ship).values())
    places = deployment.berths(desk.battle, ship.side, round(read_heading(way)))
    place(desk, ship, deployment.free_berth(places, taken))


@verbs.unit("_FACE (WAY | NUMBER)")
def face(desk: Desk[Battle], ship: Ship, heading: str) -> None:
    place(desk, ship, at := deployment.placings(desk.battle, ship.side)[ship.id].at)
    ship.amend(place=Pose(at, read_heading(heading)))


@verbs.unit("leg", risky=True)
def course(desk: Desk[Battle], ship: Ship, *legs: Leg) -> None:
    if len(legs) > 1 and any(leg.ahead < 0 for leg in legs):
        most = movement.limits(desk.battle, ship).reverse
        raise Illegal(f"A ship in reverse goes straight back and does nothing else (`reverse {most}`).")
    _steer(ship, Helm(aim="course", course=movement.joined(legs)))


@verbs.unit("_STOP", risky=True)
def stop(desk: Desk[Battle], ship: Ship) -> None:
    _steer(ship, Helm(aim="course"))


@verbs.unit("_RUN")
def run(desk: Desk[Battle], ship: Ship) -> None:
    _steer(ship, Helm(aim="run"))


@verbs.unit("_CLOSE NAME", risky=True)
def close(desk: Desk[Battle], ship: Ship, name: str) -> None:
    _steer(ship, Helm(aim="close", target=other_ship(desk.battle, ship, name).id))


@verbs.unit("_AVOID NAME", risky=True)
def avoid(desk: Desk[Battle], ship: Ship, name: str) -> None:
    _steer(ship, Helm(aim="avoid", target=other_ship(desk.battle, ship, name).id))


@verbs.unit("_TO POINT | _MIDDLE", risky=True)
def go_to(desk: Desk[Battle], ship: Ship, point: Point | None = None) -> None:
    _steer(ship, Helm(aim="to", point=on_the_table(desk.battle, ship, point)))


def on_the_table(battle: Battle, ship: Ship, point: Point | None) -> Point:
    point = point or battle.centre
    if battle.margin(point) < 0:
        instead = " To leave, order `run`." if movement.may_leave(battle, ship) else ""
        raise Illegal(f"{point.x:g},{point.y:g} is off the {battle.size} table.{instead}")
    return point


@verbs.unit("_LEAVE")
def leave(desk: Desk[Battle], ship: Ship) -> None:
    """With a course, it confirms that the course may go off the table. With no move at all, it is `run`."""
    moves = {clause.verb for clause in desk.clauses if clause.verb in STEERING}
    if "course" in moves:
        allow_leaving(ship)
    elif not moves:
        run(desk, ship)
    elif moves != {"run"}:
        raise Illegal(f"That move keeps {ship.shown} on the table. Order it without `leave`.")


def allow_leaving(ship: Ship) -> None:
    if helm := ship.orders.helm:
        ship.amend(helm=helm.model_copy(update={"may_leave": True}))


@verbs.unit("ACTION", risky=True)
def special_action(desk: Desk[Battle], ship: Ship, name: ActionName) -> None:
    ship.amend(special=Special(name=name), helm=None if name == "warp" else ship.orders.helm)


@verbs.unit("_BOARD NAME [MARINES]", risky=True)
def board(desk: Desk[Battle], ship: Ship, name: str, marines: int | None) -> None:
    target = other_ship(desk.battle, ship, name)
    sent = boarding.most_marines(ship) if marines is None else marines
    ship.amend(special=Special(name="board", target=target.id, marines=sent))


@verbs.unit("_TRACTOR NAME", risky=True)
def tractor(desk: Desk[Battle], ship: Ship, name: str) -> None:
    target = other_ship(desk.battle, ship, name)
    ship.amend(special=Special(name="tractor", target=target.id))


@verbs.unit("DRAIN", risky=True)
def drain(desk: Desk[Battle], ship: Ship, chosen: Drain) -> None:
    special = ship.orders.special
    choices = specials.drains_open(desk.battle, ship, special.name) if special else []
    if not special or not choices:
        raise Illegal(f"{ship.shown} has no special action with a Power Drain. `/rule power drain` explains.")
    if chosen not in choices:
        raise Illegal(
            "Only a ship that could move 12″ may meet a Power Drain by moving slowly, and never for All "
            f"Power to Engines! Choose {listing((f'`{choice}`' for choice in choices), 'or')}."
        )
    ship.amend(special=special.model_copy(update={"drain": chosen}))


def check_present(ship: Ship) -> None:
    if not ship.in_play:
        gone = "has left the table" if ship.status == "left" else "has been destroyed"
        raise Illegal(f"{ship.shown} {gone}.")


def _steer(ship: Ship, helm: Helm) -> None:
    if ship.orders.special and ship.orders.special.name == "warp":
        raise Illegal(
            f"Maximum Warp Now! takes {ship.shown} 6″ straight ahead. For another move, add `no action`."
        )
    ship.amend(helm=helm)


def other_ship(battle: Battle, ship: Ship, name: str) -> Ship:
    target = battle.ship_named(name)
    if target.id == ship.id or not target.on_table:
        where = "the ship itself" if target.id == ship.id else "not on the table"
        raise Illegal(f"{target.shown} is {where}. Name another ship.")
    return target


def check(battle: Battle, ship: Ship) -> None:
    """Its move and its special action, taken together."""
    helm, special = ship.orders.helm, ship.orders.special
    title = SPECIAL_ACTIONS[special.name].title if special else ""
    if special and (reason := boarding.why_not_declared(battle, ship, special)):
        raise Illegal(f"{title} is not open to {ship.shown}: {reason} (`/rule {title.rstrip('!').lower()}`).")
    if helm and helm.aim == "run":
        _check_may_leave(battle, ship)
    if helm and helm.aim == "course":
        _check_turns(ship, helm.course, defaults.limits_for(battle, ship, special))
        _check_end(battle, ship, helm)
    if special and special.target and (short := forecast.for_ship(battle, ship).of(OutOfReach)):
        target = short[0].target
        raise Illegal(
            f"{ship.shown} would end {short[0].gap:.2f}″ from {target.shown}, and {title} reaches "
            f"{boarding.reach_of(special.name)}″. "
            + ("Change its move, or add `no action`." if helm else "It cannot get nearer this turn."),
            Button(f"Close on {target.name} instead", Press(f"#{ship.id} auto close #{target.id}")),
        )


def _check_may_leave(battle: Battle, ship: Ship) -> None:
    if not movement.may_leave(battle, ship):
        raise Illegal(
            f"{ship.shown} may not leave the table: the convoy's civilians stay (ruling). Try `avoid` and a raider."
        )


def _check_turns(ship: Ship, course: Course, limits: movement.Limits) -> None:
    most = limits.reverse if course and course[0].ahead < 0 else limits.speed
    if (inches := movement.length(course)) > most:
        raise Illegal(
            f"`{course_text(course)}` is {inches:g}″, and with these orders {ship.shown} moves at most {most}″ "
            "(`/rule acta movement`)."
        )
    sharp = movement.sharp_turns(course, limits)
    if len(sharp) > 1 or (sharp and abs(sharp[0][0].turn) > limits.free_turn):
        free = f", and one turn of up to {limits.free_turn}° anywhere" if limits.free_turn else ""
        example = f", as in `{limits.run} P{limits.angle}`" if limits.run <= limits.speed else ""
        allowed = (
            f"{ship.shown} goes {limits.run}″ straight before each turn of up to {limits.angle}°{free}{example}; "
            f"or it stays put and pivots up to {limits.angle}°"
        )
        raise Illegal(
            f"`{course_text(course)}` turns too soon or too far. "
            f"{allowed if limits.angle else f'{ship.shown} is held by a tractor beam'} (`/rule acta movement`)."
        )


def _check_end(battle: Battle, ship: Ship, helm: Helm) -> None:
    path = movement.trace(ship.pose, helm.course)
    if movement.leaves(battle, path):
        _check_may_leave(battle, ship)
    elif movement.length(helm.course):
        for other in defaults.bystanders(battle, ship):
            if path.end.range_to(other.at) < battle.house.spacing:
                raise Illegal(
                    f"{ship.shown} would end on top of {other.shown}. End at least {battle.house.spacing:g}″ from it."
                )


def within_a_move(battle: Battle, ship: Ship, others: list[Ship]) -> list[Ship]:
    """Those that its transporters or a tractor beam might reach, nearest first."""
    reach = movement.top_speed(battle, ship) + boarding.TRANSPORTER_RANGE
    return ship.by_range(other for other in others if ship.range_to(other) <= reach)


def board_command(desk: Desk[Battle], action: Board) -> None:
    """`/board`. With no ship or target named, the only pair that can board; or else the likeliest says why not."""
    battle, seat = desk.battle, desk.seat
    if action.marines < 1:
        raise Illegal("Send at least 1 Marine.")
    own = battle.to_act(seat) or battle.on_table(seat)
    boarders = [ship for ship in own if boarding.most_marines(ship)]
    ships = [battle.own_ship(action.ship, seat)] if action.ship else boarders or own
    targets = [battle.ship_named(action.target)] if action.target else battle.on_table(battle.other(seat))
    pairs = [(ship, target) for ship in ships for target in targets]
    if not pairs:
        raise Illegal(
            "There is nothing to board yet. Boarding is a special action, ordered with a ship's move."
        )
    near = ((s, t) for s in ships for t in within_a_move(battle, s, targets) if not t.shielding)
    able = list(
        islice(((s, t) for s, t in near if desk.accepts(f"board #{t.id} with 1 confirm", s)), _LISTED)
    )
    if len(able) > 1:
        choices = listing((f"{ship.shown} can board {target.shown}" for ship, target in able))
        raise Ambiguous(f"{choices}. Say which with `ship:` and `target:`.")
    ship, target = min(
        able or pairs,
        key=lambda pair: (pair[1].shielding > 0, not pair[1].civilian, pair[0].at.range_to(pair[1].at)),
    )
    order = f"board #{target.id} with {action.marines}"
    desk.give([ship], Clause("board", (f"#{target.id}", action.marines)), text=order)
