"""The movement of ships in an impulse (6A2), and breakdown (C6.5). A forecast moves only those that it is about."""

from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Literal

from bot.engine.numbers import show
from bot.engine.orders.forecast import by_chance
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.design import WARP
from bot.games.starfleet.model.facts import Arrived, BreakdownRoll, Manoeuvre, Moved, NewSpeed
from bot.games.starfleet.model.hexes import (
    FACINGS,
    IMPULSES,
    MOVES,
    TURN_MODES,
    Hex,
    Pose,
    hexes_on,
)
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.combat.damage import score_internals
from bot.games.starfleet.rules.combat.radar import Chart
from bot.games.starfleet.rules.combat.tractors import linked, towing_speed
from bot.games.starfleet.rules.energy import check_can_het, het_cost, hexes_in
from bot.games.starfleet.rules.equipment.system import hindrance
from bot.games.starfleet.rules.kind import expose
from bot.games.starfleet.rules.movement.helm import Lookout, pivot, steer
from bot.games.starfleet.rules.ships.complement import crew_left
from bot.games.starfleet.rules.ships.systems import crippled, lose_box
from bot.games.starfleet.rules.terrain.hazards import enter_hex

HET_GAP = 8  # C6.36
TAC_IMPULSES = (2, 8, 16, 24)  # a warp TAC is earned on each (C5.2)
ROTATES_ON = {1: (28,), 2: (12, 28), 3: (7, 17, 28), 4: (4, 12, 20, 28)}  # by a base's rate (C3.72)
SAFE_TO_STOP = 8  # hexes from a black hole: nearer, the pull takes a ship before it can move again
STOP_DELAY = 2  # C8.1
_AGILITY = {category: -place for place, category in enumerate(TURN_MODES)}
HET_BONUS = 2
STILL, SILENT = 16, 8  # impulses without moving, and without firing
INTERNALS = 2


def decelerate_ships(play: Play, ships: list[Ship]) -> None:
    """Emergency deceleration, after movement: half the unspent energy reinforces the shields (C8.0)."""
    impulse, clock = play.battle.impulse, play.battle.clock
    for ship in ships:
        if ship.stops_at == clock:
            unspent = hexes_in(ship.speeds | ship.form.changes, impulse + 1) if impulse < IMPULSES else 0
            funds = ship.stores.funds
            funds["general"] = funds.get("general", NONE) + unspent * ship.design.move_cost // 2
            halt(ship, impulse, clock)
            play.announce(ship, "speed", Manoeuvre(ship, "stop"))
        elif ship.plan.stop_on == impulse and ship.speed and ship.stops_at is None:
            ship.plan.stop_on, ship.stops_at = None, clock + STOP_DELAY
            play.announce(ship, "speed", Manoeuvre(ship, "braking"))


def moves_now(ship: Ship, speed: int, impulse: int, clock: int) -> bool:
    return hexes_on(speed, impulse) > 0 and clock > ship.still_until


def check_step(ship: Ship, step: str, speed: int, impulse: int, clock: int) -> None:
    if ship.is_base:
        raise Illegal(f"{ship.shown} is a base, and cannot manoeuvre (C3.7). It can only `rotate`.")
    if clock <= ship.still_until:
        raise Illegal(f"{ship.shown} cannot manoeuvre on impulse {impulse}: it has just stopped (C8.4).")
    if step.startswith("HET"):
        _check_het(ship, impulse, clock)
    elif not ship.speed and step in ("left", "right"):
        if _tac_source(ship, impulse, clock) is None:
            raise Illegal(
                f"{ship.shown} has no tactical manoeuvre on impulse {impulse}. It has one on impulse power "
                "from impulse 2, and warp ones (`tacs 2`) are earned on impulses 2, 8, 16 and 24 (C5.0)."
            )
    elif not hexes_on(speed, impulse):
        later = [str(i) for i in range(1, IMPULSES + 1) if hexes_on(speed, i) and i > impulse - 4][:5]
        instead = f" It moves on {listing(later)}." if later else ""
        raise Illegal(f"At speed {speed}, {ship.shown} does not move on impulse {impulse} (C1.4).{instead}")
    elif step not in ship.pose.moves(mode := ship.turn_mode_at(speed)):
        if step.startswith("slip"):
            raise Illegal(
                f"{ship.shown} needs a straight hex before it sideslips on impulse {impulse} (C4.1)."
            )
        raise Illegal(
            f"{ship.shown} cannot turn on impulse {impulse}: its turn mode at speed {speed} is {mode}, and "
            f"it will have gone {ship.straight} straight (C3.2, C3.4)."
        )


def choose_step(play: Play, ship: Ship, chart: Chart, speed: int, taken: Collection[Hex]) -> str | None:
    """The plotted step; straight on between plotted steps; after the last of them, the helm's choice."""
    battle, impulse, clock = play.battle, play.battle.impulse, play.battle.clock
    if step := ship.plan.steps.get(impulse):
        try:
            check_step(ship, step, speed, impulse, clock)
            return step
        except Illegal as why:  # something earlier in this very impulse has spoilt it
            strike_out(play, ship, str(why))
    plotted = max(ship.plan.steps) > impulse if ship.plan.steps else False
    if moves_now(ship, speed, impulse, clock):
        if plotted:
            return "ahead"
        lookout = Lookout.of(battle, ship, speed)
        move, is_safe = steer(chart, ship, lookout, taken)
        return move if is_safe or ship.plan.reckless else _last_resort(battle, ship, lookout) or move
    if ship.speed or plotted or ship.is_base or clock <= ship.still_until:
        return None
    return pivot(chart, ship) if _tac_source(ship, impulse, clock) is not None else None


def _last_resort(battle: Battle, ship: Ship, lookout: Lookout) -> str | None:
    """No ordinary move will save the ship: a HET that does, or else an emergency stop if that might."""
    with suppress(Illegal):
        _check_het(ship, battle.impulse, battle.clock)
        poses = {name: Pose(ship.at, way + 3 * ship.reverse, 0, False) for way, name in enumerate(FACINGS)}
        ahead = {name: pose.after("ahead") for name, pose in poses.items()}
        if safe := [name for name in ahead if lookout.endures(ahead[name], battle.impulse)]:
            return f"HET {max(safe, key=lambda name: lookout.room(ahead[name].at))}"
    if ship.stops_at is None and (not lookout.hole or ship.at.range_to(lookout.hole) > SAFE_TO_STOP):
        ship.plan.stop_on = battle.impulse
    return None


def carry_out(ship: Ship, step: str, speed: int, impulse: int, clock: int) -> None:
    """A HET only turns the ship: it then moves `ahead`, if it is due to and has not broken down."""
    ship.plan.steps.pop(impulse, None)
    if step.startswith("HET"):
        cost = het_cost(ship)
        ship.stores.draw(cost - ship.stores.use("HET", cost), warp=True)
        ship.facing, ship.straight, ship.may_slip = FACINGS.index(step[-1]), 0, False
        ship.hets, ship.het_at = ship.hets + 1, clock
    elif speed:
        ship.take(ship.pose.after(step), clock)
    else:
        source = str(_tac_source(ship, impulse, clock))
        ship.stores.use(source, ship.design.move_cost if source == "warp TACs" else Fraction(1))
        ship.facing, ship.straight = (ship.facing + MOVES[step][0]) % 6, 0
        ship.tacs += source != "free"
        if source == "warp TACs":
            ship.tac_at = clock


def _check_het(ship: Ship, impulse: int, clock: int) -> None:
    check_can_het(ship)
    if impulse == 1 or clock - ship.het_at < HET_GAP:
        raise Illegal(f"A HET cannot be on impulse 1, or within {HET_GAP} impulses of another (C6.3).")
    if (power := ship.stores.funds.get("HET", NONE) + ship.stores.reserve_warp) < het_cost(ship):
        raise Illegal(
            f"A HET costs {ship.shown} {show(het_cost(ship))} warp energy, and it will have {show(power)} "
            "(C6.2). Put `het power` on its energy form."
        )


def _tac_source(ship: Ship, impulse: int, clock: int) -> str | None:
    """The line that would pay for a turn on the spot. With no movement energy, impulse 32 has a free one."""
    funds = ship.stores.funds
    earned = max((clock - impulse + first for first in TAC_IMPULSES if first <= impulse), default=None)
    if earned and ship.tac_at < earned and funds.get("warp TACs", NONE) >= ship.design.move_cost:
        return "warp TACs"
    if earned and funds.get("impulse TAC"):
        return "impulse TAC"
    idle = "warp TACs" not in funds and not funds.get("movement") and not funds.get("impulse movement")
    return "free" if impulse == IMPULSES and idle and "impulse TAC" not in funds else None


def strike_out(play: Play, ship: Ship, fault: str) -> None:
    """A step that cannot be taken goes, with all that follow it."""
    ship.plan.steps = {}
    play.spoil(ship, "plot", fault)


def move_ships(play: Play, ships: list[Ship]) -> None:
    """Slower ships first, then the less agile; equals move at once, neither seeing the other (C1.313)."""
    battle, impulse = play.battle, play.battle.impulse
    for ship in ships:
        if impulse in ship.form.changes:  # a plotted speed is taken up on its first impulse (C12.0)
            ship.speed = ship.speeds[impulse] = ship.form.changes[impulse]
            play.announce(ship, "speed", NewSpeed(ship))
    links = linked(battle)
    speeds = {s.id: towing_speed(s, links[s.id]) if s.id in links else s.speed for s in ships}
    due = [ship for ship in ships if ship.id in links or _may_act(ship, impulse)]
    for _, equals in groupby(sorted(due, key=_order_of_movement), _order_of_movement):
        steps, bound_for, chart = [], dict[int, Hex](), Chart(battle)
        for ship in equals:
            if ship.status != "active" or hindrance(battle, ship, "move"):
                continue
            friends = battle.active(ship.side) if battle.terrain.unstable else ()
            taken = {bound_for.get(friend.id, friend.at) for friend in friends if friend.id != ship.id}
            steps.append((ship, step := choose_step(play, ship, chart, speeds[ship.id], taken)))
            if taken and step in MOVES and speeds[ship.id]:
                bound_for[ship.id] = ship.pose.after(step).at
        for ship, step in steps:
            if step and ship.status == "active":
                _move(play, ship, step, speeds[ship.id], links.get(ship.id, []))
    for ship in ships:
        if ship.rotation and ship.status == "active" and impulse in ROTATES_ON[abs(ship.rotation)]:
            ship.facing = (ship.facing + (1 if ship.rotation > 0 else -1)) % 6


def _may_act(ship: Ship, impulse: int) -> bool:
    """A stopped ship may turn on the spot."""
    return bool(ship.plan.steps or (hexes_on(ship.speed, impulse) if ship.speed else not ship.is_base))


def _order_of_movement(ship: Ship) -> tuple[bool, bool, int, int]:
    return not ship.speed, ship.nimble, ship.speed, _AGILITY[ship.design.turn_mode]


def _move(play: Play, ship: Ship, step: str, speed: int, towed: list[Ship]) -> None:
    battle, start = play.battle, ship.at
    expose(play, ship)
    carry_out(ship, step, speed, battle.impulse, battle.clock)
    if step.startswith("HET"):
        play.note(Manoeuvre(ship, "HET"))
        with by_chance():
            bonus = HET_BONUS if ship.hets <= _easy_hets(ship) else 0
            roll_for_breakdown(play, ship, "HET", bonus - ship.unsteady)
        if ship.status == "active" and moves_now(ship, speed, battle.impulse, battle.clock):
            carry_out(ship, "ahead", speed, battle.impulse, battle.clock)
    if ship.at == start:
        return
    play.note(Moved(ship, battle.impulse, ship.at))
    if ship.plan.course == "go to" and ship.at == ship.plan.goal:
        ship.plan.course = "straight"
        play.note(Arrived(ship))
    for other in towed:
        if other.status == "active":
            other.shift(other.at.step(ship.entered_by), battle.clock)
            enter_hex(play, other)
    if ship.status == "active":
        enter_hex(play, ship)


def _easy_hets(ship: Ship) -> int:
    """How many of its HETs get the bonus (C6.52, C6.521, C6.522). Size class 5 is a PF."""
    if ship.design.freighter or crippled(ship):
        return 0
    return 2 if (ship.nimble or ship.design.empire == "orion") and ship.size_class < 5 else 1


def halt(ship: Ship, impulse: int, clock: int) -> None:
    ship.speed = ship.speeds[impulse] = 0
    ship.form.changes, ship.stops_at, ship.still_until = {}, None, clock + STILL


def roll_for_breakdown(play: Play, ship: Ship, cause: Literal["HET", "shock", "web"], bonus: int) -> None:
    battle, rating = play.battle, ship.design.breakdown - ship.breakdowns
    die = play.dice.d6(f"breakdown of {ship.name}")
    play.note(BreakdownRoll(ship, cause, die, bonus, rating))
    if die - bonus < rating:
        return
    halt(ship, battle.impulse, battle.clock)
    ship.facing = play.dice.d6(f"facing of {ship.name}") - 1
    ship.silent_until, ship.breakdowns = battle.clock + SILENT, ship.breakdowns + 1
    ship.troops.crew_lost += 0 if ship.design.is_gunboat else crew_left(ship) // 3
    was_crippled = crippled(ship)
    for _ in range(ship.warp // 5):
        lose_box(ship, max(WARP, key=ship.left))
    score_internals(play, ship, INTERNALS, "breakdown", was_crippled)
