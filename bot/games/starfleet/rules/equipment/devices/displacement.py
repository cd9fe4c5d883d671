"""Displacement devices (G18.0): declared before fire, and worked after it."""

from collections.abc import Sequence
from contextlib import suppress

from bot.engine.events import Fact
from bot.engine.orders.forecast import by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.devices import AWAY, SEEKERS, Jump
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.aiming import bears, locked_on
from bot.games.starfleet.rules.equipment.cues import is_due, nearest_enemy, seekers_near
from bot.games.starfleet.rules.equipment.system import Act, Segment, System, all_but, check_free
from bot.games.starfleet.rules.kind import expose
from bot.games.starfleet.rules.weapons.devices import DISPLACEMENT, Displacer, carries, working

CHANCES = {2: 5, 15: 4, 22: 3, 31: 2, 50: 1}  # by the longest range: the highest die that works
ON_ITS_OWN_KIND = 5
FURTHEST = 12  # hexes, for a ship that displaces itself
SEEKER_RANGE = 3  # at which it displaces a seeker, unless told another
DAZED = 4  # impulses without fire control


class DisplacementRoll(ByChance):
    ship: Ship
    target: Unit
    needed: int
    die: int


class Displaced(Fact):
    ship: Ship
    target: Unit
    start: Hex


def chance(ship: Ship, target: Unit, distance: int | None = None) -> int:
    distance = ship.at.range_to(target.at) if distance is None else distance
    if target.id == ship.id or (
        distance and isinstance(target, Ship) and target.design.empire == "andromedan"
    ):
        return ON_ITS_OWN_KIND
    return next((die for most, die in CHANCES.items() if 0 < distance <= most), 0)


def armed(ship: Ship) -> list[int]:
    return [place for place in working(ship, Displacer) if DISPLACEMENT.armed(ship.mounts[place])]


def device_for(battle: Battle, ship: Ship, target: Unit) -> int:
    """The one that could displace that unit now, or why none can."""
    places = armed(ship)
    if target.id == ship.id:
        check_free(battle, ship, "move")
    else:
        check_free(battle, ship, "tractor", target)
        if not chance(ship, target) or not locked_on(ship, ship.at.range_to(target.at)):
            raise Illegal("it needs a lock-on, at a range from 1 to 50")
        places = [place for place in places if bears(ship, ship.mounts[place], target)]
    if not places:
        raise Illegal("no armed device bears")
    return places[0]


def landing(battle: Battle, start: Hex, direction: int, hexes: int) -> Hex:
    """It falls short of the map's edge, a planet or a black hole (house rule)."""
    fatal = battle.terrain.fatal
    places = (start.step(direction, away) for away in range(hexes, 0, -1))
    return next((at for at in places if at not in fatal and not battle.map.edge_crossed(at)), start)


class Displacement(System):
    segments = (Segment.DECLARE, Segment.AFTERMATH, Segment.TURN_END)
    may_forbid = all_but("move", "shuttle", "cloak")

    def fitted(self, ship: Ship) -> bool:
        return carries(ship, Displacer)

    def act(self, play: Play, segment: Segment) -> None:
        for ship in play.battle.active():
            if not (jump := ship.plan.jump):
                continue
            # Launches (6B6) and a ship's own fire orders are known by 6D1, though they are played after it.
            reacts = jump.target == SEEKERS or jump.cue.seeker is not None or jump.cue.after_firing
            if segment is Segment.DECLARE or (segment is Segment.AFTERMATH and reacts and not jump.declared):
                _declare(play, ship, jump)
            if segment is Segment.DECLARE or not (jump := ship.plan.jump):
                continue
            if segment is Segment.TURN_END or jump.declared:
                ship.plan.jump = None
                if jump.declared and (target := play.battle.unit(jump.target)):
                    _displace(play, ship, target, jump)

    def forbids(self, battle: Battle, unit: Unit, act: Act) -> str | None:
        dazed = type(unit) is Ship and battle.clock - unit.displaced_at <= DAZED
        return "it has just been displaced (G18.6)" if dazed else None


def _declare(play: Play, ship: Ship, jump: Jump) -> None:
    battle = play.battle
    if jump.target == SEEKERS:
        targets: Sequence[Unit] = seekers_near(battle, ship, jump.cue.range or 0)
    elif named := ship if jump.target == ship.id else battle.unit(jump.target):
        targets = [named]
    else:
        ship.plan.jump = None
        return
    for target in targets:
        distance = nearest_enemy(battle, ship) if target is ship else ship.at.range_to(target.at)
        if is_due(battle, ship, jump.cue, distance):
            with suppress(Illegal):  # it waits
                DISPLACEMENT.empty(ship.mounts[device_for(battle, ship, target)])
                expose(play, ship)
                way = _away(battle, ship, jump) if jump.direction == AWAY else jump.direction
                ship.plan.jump = jump._replace(target=target.id, direction=way, declared=True)
                return


def _away(battle: Battle, ship: Ship, jump: Jump) -> int:
    """The direction that leaves it furthest from the nearest enemy ship or seeker."""
    threats = [*battle.enemies(ship.side), *seekers_near(battle, ship, 2 * FURTHEST)]

    def room(direction: int) -> int:
        at = landing(battle, ship.at, direction, jump.hexes)
        return min((at.range_to(threat.at) for threat in threats), default=0)

    return max(range(6), key=room)


def _displace(play: Play, ship: Ship, target: Unit, jump: Jump) -> None:
    """A ship whose own jump fails goes where an enemy would have sent it."""
    battle, start, is_own = play.battle, target.at, target.id == ship.id
    way = (jump.direction, jump.hexes) if is_own else None  # as a forecast leaves it
    with by_chance():
        needed, die = chance(ship, target), play.dice.d6(f"displacement by {ship.name}")
        play.note(DisplacementRoll(ship, target, needed, die))
        if (die <= needed) != is_own:
            way = play.dice.d6(f"direction of {target.name}") - 1, play.dice.d6(f"distance of {target.name}")
    if way is None:
        return
    target.trail.append(start)
    target.at, target.struggles = landing(battle, start, *way), ()  # it keeps its heading (FRJD1.44)
    if isinstance(target, Ship):
        target.displaced_at = battle.clock
    for holder in battle.active():
        if holder.holding is not None and target.id in (holder.id, holder.holding):
            holder.holding = None
    play.announce(ship, "fire", Displaced(ship, target, start))
