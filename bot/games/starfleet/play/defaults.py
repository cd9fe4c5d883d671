"""The prefilled energy form, from what the side can see; and the ships that no form can save."""

from collections.abc import Iterator
from contextlib import suppress

from bot.engine.orders.forecast import Harm
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Refilled
from bot.games.starfleet.model.hexes import (
    IMPULSES,
    MOST_WARP_SPEED,
    Hex,
    hexes_on,
    row_from,
    shields_facing,
    turn_mode,
)
from bot.games.starfleet.model.orders import Form
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.allocation import first_speed, written_part
from bot.games.starfleet.rules.combat.tractors import REACH
from bot.games.starfleet.rules.energy import acceleration_limit, engine_speed
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.movement.helm import Lookout
from bot.games.starfleet.rules.terrain.black_hole import PULLS, Ring, coming_to, pulled
from bot.games.starfleet.rules.terrain.feature import features, natural_ecm
from bot.games.starfleet.rules.terrain.waves import shields_struck

STEERAGE = 6
CRUISING = range(14, 25)
AMBUSH_RANGE, AMBUSH_TURNS = 10, 2  # a hidden ship waits until an enemy is this near, or for this long
SPEED_NEAR_HOLE = {12: 15, 20: 10}  # by range: enough to outrun the pull


def suggest(battle: Battle, ship: Ship) -> None:
    # An arriving enemy's chosen hex is still a secret.
    seen = [(enemy.berth.at if enemy.berth else enemy.at, enemy) for enemy in battle.enemies(ship.side)]
    ship.form = form = Form(least_speed=STEERAGE, cruise=CRUISING[0], hide=ship.hidden)
    if seen:
        at, enemy = min(seen, key=lambda pair: ship.at.range_to(pair[0]))
        distance = ship.at.range_to(at)
        form.cruise = max(CRUISING[0], min(CRUISING[-1], distance))
        form.eccm = enemy.ecm + natural_ecm(battle.terrain, ship.at, at)
        form.threatened = shields_facing(ship.at, ship.facing, at)[0] if distance else 1
        form.hide = ship.lies_low or (ship.hidden and distance > AMBUSH_RANGE and battle.turn <= AMBUSH_TURNS)
    form.cruise = _harmless(battle, ship, form.cruise)
    if hole := battle.terrain.black_hole:
        near = (speed for most, speed in SPEED_NEAR_HOLE.items() if ship.at.range_to(hole) <= most)
        form.least_speed = next(near, STEERAGE)
        form.braced = dict(
            shields_struck(battle, ship, [*coming_to(battle, ship.at), *_to_fall(battle, ship, hole)])
        )
    if battle.weasel_of(ship):
        form.least_speed = form.cruise = 0  # so as not to void it
    for system in having("suggest"):
        system.suggest(battle, ship)
    keep_safe(battle, ship)
    if not is_safe(battle, ship):
        _save_at_any_cost(battle, ship)


def _harmless(battle: Battle, ship: Ship, speed: int) -> int:
    """That speed or less, for the terrain of its hex and of those that it must enter before it can turn away."""
    if not (present := features(battle.terrain)):
        return speed
    pose = ship.pose
    hexes = max(0, turn_mode(ship.design.turn_mode, speed) - pose.straight)
    committed = row_from(ship.at, pose.heading, hexes)
    return min([speed, *filter(None, (each.safe_speed(battle.terrain, ship, committed) for each in present))])


def _to_fall(battle: Battle, ship: Ship, hole: Hex) -> Iterator[Ring]:
    """The waves of the large asteroids that will fall in soon enough to reach the ship this turn."""
    for at in battle.rocks if battle.terrain.unstable else ():
        rock = at
        for impulse in range(1, IMPULSES + 1 - ship.at.range_to(hole)):
            if (rock := pulled(rock, hole, impulse)) == hole:
                yield Ring(-impulse, battle.options.wave, battle.options.decay)
                break


def _save_at_any_cost(battle: Battle, ship: Ship) -> None:
    """No speed that is filled in will do: write one in reverse, or on the batteries, or without the shields."""
    usual = ship.form
    for savings in ({}, {"fire_control": "off"}, {"fire_control": "off", "shields": "off"}):
        for speed in sorted(
            range(-MOST_WARP_SPEED, MOST_WARP_SPEED + 2), key=lambda each: (each < 0, -abs(each))
        ):
            ship.form = usual.model_copy(update=savings | {"speed": speed})
            with suppress(Illegal):
                written_part(ship)
                if is_safe(battle, ship):
                    return
    ship.form = usual


def doomed(battle: Battle) -> Iterator[Harm]:
    """Those that fall in this turn even if they fly straight out at the most that their engines allow."""
    hole = battle.terrain.black_hole
    for ship in battle.active() if hole else ():
        engines = engine_speed(ship)
        # Its form is a secret, and may hold changes of speed, or have been filled in before it was hit.
        speed = min(engines, IMPULSES) if battle.step == "energy" else max(ship.speed, engines)
        lost_on = _falls_on(battle, ship, speed) if ship.in_sight and not ship.is_base else None
        if lost_on and not any(
            friend is not ship and friend.left("tractor") and friend.at.range_to(ship.at) <= REACH + lost_on
            for friend in battle.active(ship.side)
            if not friend.hidden and not friend.is_base
        ):
            yield Harm(ship.id, "lost", "fall into the black hole", grave=True)


def _falls_on(battle: Battle, ship: Ship, speed: int) -> int | None:
    """The number of impulses in which it falls, if it does so this turn."""
    assert battle.terrain.black_hole
    away = ship.at.range_to(battle.terrain.black_hole)
    for count, impulse in enumerate(range(battle.next_move, IMPULSES + 1), 1):
        away -= any(away <= zone and impulse in on for zone, on in PULLS.items())
        if not away:
            return count
        away += hexes_on(speed, impulse)
    return None


def keep_safe(battle: Battle, ship: Ship) -> None:
    """A prefilled speed that would lose the ship, or let the terrain harm it, gives way to the nearest safe one."""
    form = ship.form
    form.safe_speed = None
    if form.speed is not None:
        written_part(ship)  # which refuses a form that does not add up, as filling it in does
        return
    usual = first_speed(ship)
    if endures(battle, ship, usual) and _harmless(battle, ship, usual) == usual:
        return
    speeds = range(acceleration_limit(ship, False, {}) + 1)
    for speed in sorted(speeds, key=lambda each: (_harmless(battle, ship, each) < each, abs(each - usual))):
        form.safe_speed = speed
        if endures(battle, ship, speed) and first_speed(ship) == speed:
            return
    form.safe_speed = None


def mend_forms(play: Play) -> None:
    """A form that a correction has made illegal is filled in afresh."""
    for ship in play.battle.active() if play.battle.step == "energy" else ():
        try:
            keep_safe(play.battle, ship)
        except Illegal:
            suggest(play.battle, ship)
            play.note(Refilled(ship))


def is_safe(battle: Battle, ship: Ship) -> bool:
    speed = first_speed(ship)
    return endures(battle, ship, abs(speed), speed < 0)


def endures(battle: Battle, ship: Ship, speed: int, reverse: bool = False) -> bool:
    pose = ship.pose
    if reverse != ship.reverse:
        pose = pose._replace(heading=(pose.heading + 3) % 6, straight=0)
    return ship.is_base or Lookout.of(battle, ship, speed).endures(pose, 0)
