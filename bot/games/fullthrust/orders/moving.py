"""Verbs for deployment, the helm and the special orders."""

from collections.abc import Sequence

from bot.engine.battles.state import find_target, find_unit, numbered
from bot.engine.events import Seat
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Clause, Verbs
from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import find, quote
from bot.games.fullthrust.model.movement import Helm, helm, read_helm, split_extras
from bot.games.fullthrust.model.orders import ShipOrders
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.model.vector import burn, is_vector_order, read_vector
from bot.games.fullthrust.play import intents, steering
from bot.games.fullthrust.rules import deployment
from bot.games.fullthrust.rules.checks import check_orders
from bot.games.fullthrust.rules.movement import squadrons, towing
from bot.games.fullthrust.rules.registry import ORDNANCE
from bot.games.fullthrust.rules.terrain.passage import course_of
from bot.games.fullthrust.rules.weapons import beam

STEERING = ("steer", "stop", "straight", "course", "speed", "brake", *intents.TOWARD_A_SHIP)

verbs = Verbs()


@verbs.unit("HELM", rule="steering", risky=True)
def steer(desk: Desk[Battle], ship: Ship, typed: str) -> str:
    return _set_helm(desk, ship)


@verbs.unit('"stop"', risky=True)
def stop(desk: Desk[Battle], ship: Ship) -> str:
    return _set_helm(desk, ship)


@verbs.unit('"straight" "on"? | "drift" | "coast"', risky=True)
def straight(desk: Desk[Battle], ship: Ship) -> str:
    return _set_helm(desk, ship)


@verbs.unit('"brake"', risky=True)
def brake(desk: Desk[Battle], ship: Ship) -> str:
    return _set_helm(desk, ship)


@verbs.unit('"close" ("on" | "with")? words', risky=True)
def close(desk: Desk[Battle], ship: Ship, name: str) -> str:
    return _set_helm(desk, ship)


@verbs.unit('"match" "course"? "with"? words', risky=True)
def match(desk: Desk[Battle], ship: Ship, name: str) -> str:
    return _set_helm(desk, ship)


@verbs.unit('"face" words', risky=True)
def face(desk: Desk[Battle], ship: Ship, name: str) -> str:
    return _set_helm(desk, ship)


@verbs.unit('"ram" words', risky=True)
def ram(desk: Desk[Battle], ship: Ship, name: str) -> None:
    """By the move that is ordered, or else by the one that ends nearest to it."""
    target = _other_ship(desk.battle, ship, name)
    if target.side == ship.side or not target.exposed:
        why = (
            "on your side"
            if target.side == ship.side
            else "bobbled"
            if target.bobbles
            else "in its cloaking field"
        )
        raise Illegal(f"{target.shown} is {why}, so it cannot be rammed.")
    if ship.orders.special not in ("", "shroud"):
        raise Illegal(f"{ship.shown} has given its turn to another order. Put `clear` first (Ramming).")
    if steering.is_unsteered(ship) and not any(clause.verb in STEERING for clause in desk.clauses):
        ship.orders.helm = intents.collide(desk.battle, ship, target)
        ship.orders.straight_on, ship.orders.standing.withdrawing = not ship.orders.helm.thrust, False
    ship.orders.ram = target.id


@verbs.unit('"follow" words', risky=True)
def follow(desk: Desk[Battle], ship: Ship, name: str) -> None:
    """It joins that ship's squadron. An order to the whole fleet passes over the leader."""
    named = _named_ship(desk.battle, ship.side, name, friend=True)
    leader = desk.battle.ship(named.orders.standing.leader) or named
    if len(desk.units) > 1 and leader.id == ship.id:
        return
    if named.id == ship.id:
        raise Illegal(f"That is {ship.shown} itself. Name another ship.")
    if leader.id == ship.id:
        raise Illegal(f"{ship.shown} leads that squadron already.")
    if reason := squadrons.why_not_join(desk.battle, ship, leader):
        raise Illegal(f"{ship.shown} cannot follow {leader.shown}: {reason} (Squadrons).")
    if any(clause.verb in (*STEERING, "withdraw", "ram") for clause in desk.clauses):
        raise Illegal(f"A squadron takes one order: give the move to {leader.shown} (Squadrons).")
    ship.orders.standing.leader = leader.id
    squadrons.take_order(ship, leader)


@verbs.unit('"split"')
def split(desk: Desk[Battle], ship: Ship) -> None:
    """A follower leaves its squadron, and a leader breaks it up. Each keeps the move that it has."""
    for each in (ship, *map(desk.edit, squadrons.followers(desk.battle, ship))):
        each.orders.standing.leader = None


@verbs.unit('"tow" words')
def tow(desk: Desk[Battle], ship: Ship, name: str) -> None:
    """It holds until it is cast off. The rigging begins once the two are alongside."""
    other = _other_ship(desk.battle, ship, name, friend=True)
    if reason := towing.why_not_tow(desk.battle, ship, other):
        raise Illegal(f"{ship.shown} cannot tow {other.shown}: {reason} (Towing).")
    if ship.rigged and ship.orders.standing.tow not in (None, other.id):
        raise Illegal(f"{ship.shown} has a line on another ship. `cast off` takes a turn (Towing).")
    ship.orders.standing.tow = other.id


@verbs.unit('"cast" "off"')
def cast_off(desk: Desk[Battle], ship: Ship) -> None:
    """For either ship. The tow parts at the end of the turn."""
    tower = desk.battle.ship(ship.towed_by)
    if tower and tower.side == ship.side:
        desk.edit(tower).orders.standing.tow = None
    ship.orders.standing.tow = None


def leave_squadron(desk: Desk[Battle], ship: Ship) -> None:
    """If it is a follower that has been given a move of its own."""
    leader = desk.battle.ship(ship.orders.standing.leader) if desk.battle.step == "move" else None
    if leader and ship.orders.helm != leader.orders.helm and all(unit.id != leader.id for unit in desk.units):
        ship.orders.standing.leader = None
        desk.answers.append(f"{ship.shown} leaves {leader.shown}'s squadron, to make a move of its own.")


def pass_to_squadrons(desk: Desk[Battle], ships: Sequence[Ship]) -> None:
    """A leader's move is its followers'."""
    ordered = {ship.id: ship for ship in ships}
    for each in desk.battle.fleet(desk.seat) if desk.battle.step == "move" else ():
        if not (leader := ordered.get(each.orders.standing.leader or 0)):
            continue
        squadrons.take_order(follower := desk.edit(each), leader)
        if not follower.drive.allows(leader.orders.helm):
            raise Illegal(
                f"{follower.shown} follows {leader.shown}, and its thrust of {follower.drive.thrust} cannot make "
                f"`{leader.orders.helm}` (Squadrons: within the lowest thrust). `split` breaks up the squadron."
            )
        check_orders(desk.battle, follower)


def _named_ship(battle: Battle, seat: Seat, name: str, *, friend: bool = False) -> Ship:
    """Any on the table is found. For an unknown name, only friends are offered or only enemies."""
    if (ship := battle.ship(numbered(name))) and ship.on_table:
        return ship
    ships = [each for each in battle.ships if each.on_table]
    if not friend:
        return find_target(name, ships, seat)
    try:
        return find_unit(name, ships)
    except Unreadable:
        return find_unit(name, (each for each in ships if each.side == seat), "friendly ship")


def _other_ship(battle: Battle, ship: Ship, name: str, *, friend: bool = False) -> Ship:
    other = _named_ship(battle, ship.side, name, friend=friend)
    if other.id == ship.id:
        raise Illegal(f"That is {ship.shown} itself. Name another ship.")
    return other


@verbs.unit('"withdraw"', risky=True)
def withdraw(desk: Desk[Battle], ship: Ship) -> None:
    """By the move that comes with it, or else by the quickest way. It holds until another move is ordered."""
    if not ship.drive.thrust and not ship.velocity:
        raise Illegal(f"{ship.shown} is stopped and has no thrust, so it cannot leave the table.")
    if not any(clause.verb in STEERING for clause in desk.clauses):
        ship.orders.helm, ship.orders.straight_on = Helm(), False
    ship.orders.standing.withdrawing = True


@verbs.unit('"course" NUMBER', rule="setting", risky=True)
def course(desk: Desk[Battle], ship: Ship, wanted: int) -> str:
    if desk.battle.step != "deploy":
        return _set_helm(desk, ship)
    _deploy(ship, course=deployment.read_course(str(wanted)))
    return ""


@verbs.unit('("speed" | "velocity") NUMBER', rule="setting", risky=True)
def speed(desk: Desk[Battle], ship: Ship, wanted: int) -> str:
    if desk.battle.step != "deploy":
        return _set_helm(desk, ship)
    if wanted > deployment.MOST_VELOCITY:
        raise Illegal(f"A ship starts at velocity 0 to {deployment.MOST_VELOCITY} (Deployment).")
    _deploy(ship, velocity=wanted)
    return ""


def _set_helm(desk: Desk[Battle], ship: Ship) -> str:
    """From all the parts of the order. It replaces the whole of the old move, and says if half of that goes."""
    orders, old = ship.orders, ship.orders.helm
    parts = [clause for clause in desk.clauses if clause.verb in STEERING]
    extras = [split_extras(clause.args[0])[1] for clause in parts if clause.verb == "steer"]
    if ship.vector or any(clause.verb in ("brake", *intents.TOWARD_A_SHIP) for clause in parts):
        new, dropped = _whole_move(desk.battle, ship, parts), False
    else:
        new, dropped = _move_by_halves(ship, parts)
    new = new.but(roll=any(each["roll"] for each in extras))
    new = new.but(emergency=any(each["emergency"] for each in extras) and bool(ship.drive.strains(new)))
    if any(each["emergency"] for each in extras) and not new.thrust:
        raise Illegal("Emergency thrust goes with the move that needs it, as in `P3+3 emergency`.")
    orders.helm, orders.straight_on, orders.daring = new, not new.thrust, False
    orders.standing.withdrawing = any(clause.verb == "withdraw" for clause in desk.clauses)
    dropped = dropped or (old.roll != new.roll and (old.roll or (old.thrust > 0 and new.thrust == 1)))
    return f"{ship.shown}'s `{new}` replaces the whole of `{old}`." if dropped else ""


def _turn_to(ship: Ship, course: int) -> int:
    """The shorter way; to starboard, if the two are equal."""
    return (deployment.read_course(str(course)) - ship.course + 5) % 12 - 5


def _whole_move(battle: Battle, ship: Ship, parts: Sequence[Clause]) -> Helm:
    """A vector order, or an intent: each says all that the ship does."""
    parts = [p for p in parts if p.verb != "steer" or split_extras(p.args[0])[0] != "-"] or parts[:1]
    if len(set(parts)) > 1:
        raise contradiction(
            "moves (a vector order is written together: `TP3 MD6`)" if ship.vector else "moves"
        )
    match parts[0]:
        case ("steer", (typed,)):
            return read_vector(typed)
        case ("course", (wanted,)):
            return burn(_turn_to(ship, wanted), 0)
        case ("speed", _):
            raise Illegal("A vector ship changes its velocity by burning: give `MD2`, `brake` or `stop`.")
        case ("straight", _):
            return Helm()
        case (verb, (name,)):
            return intents.TOWARD_A_SHIP[verb](battle, ship, _other_ship(battle, ship, name))
    order = intents.brake(battle, ship)
    if parts[0].verb == "stop" and (left := course_of(battle, ship, order).move.velocity):
        raise Illegal(
            f"{ship.shown} cannot stop in this turn. `brake` (`{order}`) leaves it at velocity {left}."
        )
    return order


def _move_by_halves(ship: Ship, parts: Sequence[Clause]) -> tuple[Helm, bool]:
    """A cinematic order; and whether it leaves out a half that the old one had."""
    turns: set[tuple[int, ...]] = set()
    changes: set[int] = set()
    for clause in parts:
        match clause:
            case ("steer", (typed,)) if is_vector_order(typed):
                raise Illegal(
                    f"{quote(typed)} is a vector order, and {ship.shown} uses cinematic movement: give a turn and "
                    "a change of velocity, such as `P2+4`. A new game takes the option `vector`."
                )
            case ("steer", (typed,)):
                part = read_helm(typed, ship.velocity)
                straight = not (part.change or part.roll or part.emergency)
                turns |= {part.turns} if part.turns or straight else set()
                changes |= {part.change} if part.change else set()
            case ("course", (wanted,)):
                turns.add(helm(_turn_to(ship, wanted)).turns)
            case ("speed", (wanted,)):
                changes.add(wanted - ship.velocity)
            case ("stop", _):
                changes.add(-ship.velocity)
            case ("straight", _):
                turns.add(())
    if len(turns) > 1:
        raise contradiction("turns (a double turn is written together: `P1 S1`)")
    if len(changes) > 1:
        raise contradiction("velocities")
    old = ship.orders.helm
    new = Helm(turns=next(iter(turns), ()), change=next(iter(changes), 0))
    return new, bool((old.turns and not turns) or (old.change and not changes))


def contradiction(what: str) -> Illegal:
    return Illegal(f"That order gives two different {what}. Give only one.")


@verbs.unit('"at" POINT', rule="setting", risky=True)
def place(desk: Desk[Battle], ship: Ship, point: Point) -> None:
    if body := desk.battle.blocker(point, point):
        raise Illegal(f"That place is inside {body.shown}.")
    if not (zone := deployment.zone_of(desk.battle, ship.side)).holds(point):
        raise Illegal(f"That is outside {ship.side}'s deployment zone: {zone}.")
    ship.orders.arrives = 0
    _deploy(ship, at=point)


@verbs.unit('"arrive" ("in"? "turn")? NUMBER "at" POINT', rule="setting", risky=True)
def arrive(desk: Desk[Battle], ship: Ship, turn: int, point: Point) -> None:
    battle, latest = desk.battle, deployment.latest_arrival(desk.battle)
    if not ship.working("ftl"):
        raise Illegal(f"{ship.shown} has no working FTL drive.")
    if not 1 <= turn <= latest:
        raise Illegal(f"A ship arrives in turn 1 to {latest}, half of the turn limit (Arriving by FTL).")
    if point.x > battle.width or point.y > battle.height or battle.blocker(point, point):
        raise Illegal(f"Give a place in open space, from `0,0` to `{battle.width},{battle.height}`.")
    ship.orders.arrives = turn
    _deploy(ship, at=point)


def _deploy(ship: Ship, **change: object) -> None:
    ship.orders.placing = deployment.placing(ship).model_copy(update=change)


@verbs.unit('("pulsers" | "pulser") words')
def pulsers(desk: Desk[Battle], ship: Ship, setting: str) -> None:
    if not ship.fitted("pulser"):
        raise Illegal(f"{ship.shown} has no pulsers.")
    ship.orders.pulsers = find(setting, {name: name for name in beam.PULSER_SETTINGS}, "pulser setting")


@verbs.unit('"self"? "bobble" "self"? NUMBER ("turn" | "turns")?', risky=True)
def bobble(desk: Desk[Battle], ship: Ship, turns: int) -> None:
    ship.orders.special, ship.orders.bobble_turns = "bobble", turns


@verbs.unit('"jump" | "ftl"', risky=True)
def jump(desk: Desk[Battle], ship: Ship) -> None:
    ship.orders.special = "jump"


@verbs.unit('"shroud"')
def shroud(desk: Desk[Battle], ship: Ship) -> None:
    ship.orders.special = "shroud"


@verbs.unit('"jettison"')
def jettison(desk: Desk[Battle], ship: Ship) -> None:
    if ship.working("c+ cannon") or not ORDNANCE["c+ cannon"].loaded(ship):
        raise Illegal("Rounds are jettisoned only from a sound magazine whose gun is disabled (C+ Cannon).")
    ship.orders.jettison = True


@verbs.unit('"dump" "core"?')
def dump(desk: Desk[Battle], ship: Ship) -> None:
    if not ship.core_is_hit:
        raise Illegal(f"{ship.shown} has no damaged power core to dump (Core systems).")
    ship.orders.dump_core = True


@verbs.unit('"confirm"')
def confirm(desk: Desk[Battle], ship: Ship) -> None:
    """For the word in the middle of an order; at the end, the desk reads it."""
    desk.confirmed = True


@verbs.unit('"clear"', risky=True, fleetwide=True)
def clear(desk: Desk[Battle], ship: Ship) -> None:
    """Standing orders stay, but for a withdrawal, and so does what has been revealed."""
    orders = ship.orders
    announced = {slot: aim for slot, aim in orders.aims.items() if ship.systems[slot].announced}
    ship.orders = ShipOrders(standing=orders.standing, aims=announced)
    orders.standing.withdrawing &= desk.battle.step == "fire"
    if desk.battle.step == "move" and (leader := desk.battle.ship(orders.standing.leader)):
        squadrons.take_order(ship, leader)
    ship.orders.jettison = orders.jettison and desk.battle.step == "fire"
