"""Orders that set a course, or plot moves impulse by impulse."""

from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.hexes import FACINGS, IMPULSES, hexes_on, read_hex
from bot.games.starfleet.model.orders import Course
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk, enemy, impulse_to_come, in_sight
from bot.games.starfleet.orders.wording import THE_ENEMY, course_text
from bot.games.starfleet.play import defaults, drafts
from bot.games.starfleet.rules.allocation import first_speed
from bot.games.starfleet.rules.movement.manoeuvres import STOP_DELAY

verbs = Verbs()


@verbs.unit("_THEN? COURSE", risky=True)
def course(desk: Desk, ship: Ship, kind: Course) -> str:
    if ship.is_base:
        raise Illegal(f"{ship.shown} is a base, and cannot move (G29.0).")
    ship.plan.course = kind
    if desk.battle.step == "energy":
        defaults.keep_safe(desk.battle, ship)
    return f"**{ship.shown}: {course_text(desk.battle, ship)}.**"


@verbs.unit("_THEN? _ATTACK [PHRASE]", risky=True)
def attack(desk: Desk, ship: Ship, name: str | None) -> str:
    if name:
        ship.plan.target = enemy(desk, name).id
    return course(desk, ship, "attack")


@verbs.unit("_THEN? CHASE PHRASE", risky=True)
def chase(desk: Desk, ship: Ship, kind: Course, name: str) -> str:
    ship.plan.about = None if name == THE_ENEMY else in_sight(desk, name).id
    if ship.plan.about == ship.id:
        raise Illegal(f"{ship.shown} cannot {kind} itself. Name another ship or a seeker.")
    return course(desk, ship, kind)


@verbs.unit("_THEN? _GO_TO PHRASE", risky=True)
def go_to(desk: Desk, ship: Ship, typed: str) -> str:
    ship.plan.goal = goal = read_hex(typed)
    if desk.battle.map.edge_crossed(goal):
        raise Illegal(f"Hex {goal} is off the map. To leave the battle, order `disengage`.")
    return course(desk, ship, "go to") + " From there it flies straight on."


@verbs.unit("STEP [when]", risky=True)
def step(desk: Desk, ship: Ship, move: str, when: int | None) -> str:
    """With no impulse given, the first after the steps already plotted on which it is legal."""
    _fix_speed(desk, ship)
    first = impulse_to_come(when, desk.battle.next_move)
    after = max([first, *(impulse + 1 for impulse in ship.plan.steps)])
    steps, faults = dict(ship.plan.steps), ["This turn has no move left after those already plotted."]
    for impulse in [first] if when else range(after, IMPULSES + 1):
        ship.plan.steps = steps | {impulse: move}
        if not (fault := drafts.project(desk.battle, ship, max(ship.plan.steps)).fault):
            return f"**{ship.shown}: {move} on impulse {impulse}.**"
        faults.append(fault)
    raise Illegal(faults[-1])


@verbs.unit('"het" FACING [when]', risky=True)
def het(desk: Desk, ship: Ship, facing: int, when: int | None) -> str:
    return step(desk, ship, f"HET {FACINGS[facing]}", when)


@verbs.unit('"plot" (NUMBER | STEP | _COMMA)+', risky=True)
def plot(desk: Desk, ship: Ship, *parts: int | str) -> str:
    """`plot 3 right 2 slip left`: a number is that many hexes ahead. It replaces any earlier plot."""
    _fix_speed(desk, ship)
    ship.plan.steps = {}
    draft = drafts.powered(desk.battle, ship)
    impulses, speed = [], draft.speed
    unplotted = {o.impulse or 0: o.value for o in ship.plan.timed if o.what == "speed" and o.range is None}
    for impulse in range(desk.battle.next_move, IMPULSES + 1):
        speed = (unplotted | draft.form.changes).get(impulse, speed)
        impulses += [impulse] * hexes_on(speed, impulse)
    moves = [move for part in parts for move in ([part] if isinstance(part, str) else ["ahead"] * part)]
    if not 0 < len(moves) <= len(impulses):
        raise Illegal(
            f"{ship.shown} has {len(impulses)} moves left this turn, and that plot has {len(moves)}."
        )
    last = impulses[len(moves) - 1]
    ship.plan.steps = {
        i: move for i, move in zip(impulses, moves, strict=False) if move != "ahead" or i == last
    }
    if fault := drafts.project(desk.battle, ship, last).fault:
        raise Illegal(fault)
    return f"**{ship.shown}: plotted to impulse {last}.**"


def _fix_speed(desk: Desk, ship: Ship) -> None:
    """Steps belong to impulses, so a prefilled speed must no longer shift as other lines are written."""
    if desk.battle.step == "energy":
        ship.form.speed = first_speed(ship)


@verbs.unit('"clear" [when]')
def clear(desk: Desk, ship: Ship, when: int | None) -> str:
    first = when or 0
    ship.plan.steps = {impulse: move for impulse, move in ship.plan.steps.items() if impulse < first}
    ship.plan.reckless &= bool(ship.plan.steps)
    steers = f"**{ship.shown}: the helm steers{f' from impulse {first}' if when is not None else ''}.**"
    if (stop := ship.plan.stop_on) is None or stop < first:
        return steers
    ship.plan.stop_on = None
    return f"{steers} The emergency stop on impulse {stop} is taken back."


@verbs.unit("_STOP [when]", risky=True)
def emergency_stop(desk: Desk, ship: Ship, when: int | None) -> str:
    impulse = impulse_to_come(when, desk.battle.next_move)
    if not drafts.powered(desk.battle, ship).speed or ship.stops_at:
        raise Illegal(f"{ship.shown} is stopped or stopping already (C8.0).")
    ship.plan.stop_on = impulse
    return f"**{ship.shown} announces an emergency stop on impulse {impulse}**, and stops {STOP_DELAY} later."
