"""How shuttles and fighters move (6A2, J1.2): by their orders, as seekers, or on the end of a tractor beam."""

import math

from bot.engine.battles.state import SHIP
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.equipment.bay import FIGHTERS, SEEKING
from bot.games.starfleet.model.hexes import Hex, Pose, hexes_on, line, off_heading, row_from
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Ship, Unit
from bot.games.starfleet.rules.combat import aiming, damage
from bot.games.starfleet.rules.craft.facts import CraftEvent, PacksDropped, Rammed
from bot.games.starfleet.rules.equipment.devices.cloak import chart_shift
from bot.games.starfleet.rules.equipment.system import hindrance
from bot.games.starfleet.rules.kind import Volley, kind_of, remove
from bot.games.starfleet.rules.terrain import asteroids, hazards
from bot.games.starfleet.rules.terrain.black_hole import NO_RETURN, PULLS, coming_to, nearest_approach
from bot.games.starfleet.rules.terrain.feature import barred, deadly, features
from bot.games.starfleet.rules.weapons.weapon import ew_shift, past_ecm, through_cloak

TURN_MODES = (1, 12, 24)  # the lowest speed of each (C3.31)
DRONE_STAND_OFF, POD_STAND_OFF = 8, 3  # an EW fighter stays in reach of its squadron
FIRE_WAIT, SEEKER_WAIT = 8, 16  # impulses after launch (J1.34)
INNER_ZONE = 5  # hexes from a black hole, within which no shuttle outruns the pull
WAVE_WARNING = 2  # hexes


def wanted_speed(craft: Craft) -> int:
    if craft.adrift:
        return 0
    ordered = craft.sortie.speed
    return craft.top_speed if ordered is None or craft.role in SEEKING else min(ordered, craft.top_speed)


def set_speeds(battle: Battle) -> None:
    """As a turn begins, it gains at most half its top speed (J1.22)."""
    for craft in battle.every(Craft):
        craft.speed = min(wanted_speed(craft), craft.speed + math.ceil(craft.top_speed / 2))


def holder_of(battle: Battle, craft: Craft) -> Ship | None:
    return next((ship for ship in battle.active() if ship.holding == craft.id), None)


def is_returning(craft: Craft) -> bool:
    """A crippled one breaks off its attack."""
    course = craft.sortie.course
    return craft.manned and (course == "return" or (craft.crippled and course == "attack"))


def berth_for(battle: Battle, craft: Craft) -> Ship | None:
    """The ship that it was told to land on; else its own; else the nearest with an empty box."""
    ships = [ship for ship in battle.active(craft.side) if ship.shuttles_used and not ship.hidden]
    named = craft.sortie.about if craft.sortie.course == "return" else None
    return min(
        ships, key=lambda s: (s.id != named, s.id != craft.ship, craft.at.range_to(s.at)), default=None
    )


def prey_of(battle: Battle, craft: Craft) -> Unit | None:
    """Its own target; else its ship's; else the scenario's objective; else the nearest ship."""
    home = battle.get(Ship, craft.ship)
    named = craft.sortie.about if craft.sortie.course in ("attack", "evade") else None
    for chosen in (named, home.plan.target if home and home.side == craft.side else None):
        if (unit := battle.unit(chosen)) and unit.side != craft.side:
            return unit
    enemies = battle.enemies(craft.side)
    return min(enemies, key=lambda s: (not battle.is_objective(s), craft.at.range_to(s.at)), default=None)


def sought_by(battle: Battle, craft: Craft) -> Unit | None:
    """A weasel or a wild SWAC draws a seeking shuttle, as it does any seeker."""
    if craft.target is None:
        return None
    target = battle.unit(craft.target)
    ship = battle.ship(craft.target)
    weasel = battle.weasel_of(ship) if ship else None
    return target and (
        battle.unit(craft.decoy) or (weasel if weasel and weasel.attracts(battle.clock) else target)
    )


def move_craft(play: Play) -> None:
    battle, volleys = play.battle, list[Volley]()
    holders = {ship.holding: ship for ship in battle.active() if ship.holding}
    for craft in battle.every(Craft):
        if craft.id not in battle.units or battle.clock <= craft.still_until:
            continue
        if craft.id in holders:
            _tow(play, craft, holders[craft.id])
            continue
        sought = sought_by(battle, craft)
        met = sought and sought.at == craft.at and craft.role == "suicide"
        if not met and hexes_on(craft.speed, battle.impulse) and not hindrance(battle, craft, "move"):
            _fly(play, craft, sought)
        if not play.starts:  # an ESG field strikes first
            volleys += _ram_if_met(play, craft, sought)
    damage.resolve(play, volleys)


def ram_waiting(play: Play) -> None:
    battle = play.battle
    held = {ship.holding for ship in battle.active()}
    free = (each for each in battle.every(Craft) if each.id not in held and battle.clock > each.still_until)
    damage.resolve(play, [v for craft in free for v in _ram_if_met(play, craft, sought_by(battle, craft))])


def _ram_if_met(play: Play, craft: Craft, sought: Unit | None) -> list[Volley]:
    able = craft.role == "suicide" and craft.id in play.battle.units and not craft.frozen
    return _ram(play, craft, sought) if able and sought and sought.at == craft.at else []


def _tow(play: Play, craft: Craft, ship: Ship) -> None:
    """An enemy's beam drags it to death at over twice its top speed (G7.54). A friend's reels it in (J1.62)."""
    battle = play.battle
    if hexes_on(ship.speed, battle.impulse) and ship.moved_at == battle.clock:
        if ship.side != craft.side and ship.speed > 2 * craft.top_speed:
            play.note(CraftEvent(craft, "dragged"))
            remove(play, craft, "destroyed")
            return
        craft.shift(craft.at.step(ship.entered_by), battle.clock)
        hazards.enter_hex(play, craft)
    if ship.side == craft.side and craft.at != ship.at and craft.id in battle.units:
        craft.shift(line(craft.at, ship.at)[1], battle.clock)
        hazards.enter_hex(play, craft)


def _fly(play: Play, craft: Craft, sought: Unit | None) -> None:
    battle = play.battle
    goal, gap = (sought.at, 0) if sought else _errand(battle, craft)
    berth = 0 if sought else _berth(battle, craft, goal)
    terrain = battle.terrain
    hole, bodies = terrain.black_hole, dict(deadly(terrain, craft.speed))
    waits = not sought and (craft.sortie.course != "attack" or is_returning(craft)) and gap >= 0
    if waits and craft.at.range_to(goal) <= gap and not (hole and craft.at.range_to(hole) < berth):
        return  # it has arrived, and circles there (house rule)
    if hole and berth and gap >= 0 and (waypoint := _round_the_hole(craft.at, goal, hole, berth)):
        goal, gap = waypoint, 0
    rocks = terrain.rocky_hexes if craft.speed > asteroids.SAFE_SPEED and not sought else ()
    mode = sum(craft.speed >= least for least in TURN_MODES) if not sought else 1

    edges, closed = battle.map, bool(features(terrain))

    def is_fatal(at: Hex) -> bool:
        return bool(edges.edge_crossed(at) or (closed and (at in bodies or barred(terrain, at, "shuttle"))))

    def fault(pose: Pose) -> tuple[bool, int, int, float]:
        """It looks as far ahead as it must fly before it can turn again."""
        at, heading, straight, _ = pose
        *path, beyond = row_from(at, heading, max(0, mode - straight) + 1)
        depth = max(0, berth - min(map(hole.range_to, path))) if hole else 0
        off, away = off_heading(at, heading, goal), at.range_to(goal)
        cost = (
            (abs(away - gap) if gap >= 0 else -away) + 3 * (at in rocks) + (not sought and is_fatal(beyond))
        )
        return any(map(is_fatal, path[:1] if sought else path)), depth, cost, off if gap >= 0 else -off

    pose = craft.pose
    best = min(map(pose.after, pose.moves(mode)), key=fault)
    if craft.role in FIGHTERS and not craft.crippled and craft.het_at <= battle.clock_on(0):
        astern, usual = off_heading(craft.at, craft.facing, goal) > 120, fault(best)
        if astern or any(usual[:2]):
            turned = min((Pose(craft.at, way, 0, False).after("ahead") for way in range(6)), key=fault)
            if fault(turned)[: 3 if astern else 2] < usual[: 3 if astern else 2]:
                best, craft.het_at = turned, battle.clock  # one a turn, free and safe (J4.12)
    craft.take(best, battle.clock)
    hazards.enter_hex(play, craft)


def _errand(battle: Battle, craft: Craft) -> tuple[Hex, int]:
    """The place that it steers by, and how far from it it means to be: -1 is as far as it can."""
    sortie = craft.sortie
    if is_returning(craft) and (ship := berth_for(battle, craft)):
        return ship.at, 0
    if sortie.course == "go to" and sortie.goal:
        return sortie.goal, 0
    if sortie.course in ("attack", "evade") and (prey := prey_of(battle, craft)):
        return prey.at, -1 if sortie.course == "evade" else _stand_off(battle, craft, prey)
    named = sortie.about if sortie.course == "escort" else None
    friend = battle.unit(named) or battle.ship(craft.ship)
    friends = [friend] if friend else [ship for ship in battle.active(craft.side) if not ship.hidden]
    return min((each.at for each in friends), key=craft.at.range_to, default=craft.at), 1


def _stand_off(battle: Battle, craft: Craft, prey: Unit) -> int:
    """It keeps out of a ship's phaser range while it has a drone that it cannot launch yet."""
    if craft.role == "EW fighter":
        squadron = (
            each for each in battle.every(Craft) if each.ship == craft.ship and each.role == "fighter"
        )
        return max((_stand_off(battle, each, prey) for each in squadron), default=0) or POD_STAND_OFF
    waits = battle.clock - craft.launched_at < SEEKER_WAIT or craft.drone_at > battle.clock_on(0)
    return DRONE_STAND_OFF if craft.drones and waits and prey.kind == SHIP else 0


def _berth(battle: Battle, craft: Craft, goal: Hex) -> int:
    """The least range from a black hole at which it outruns the pull, unless its errand is a little nearer."""
    if not (hole := battle.terrain.black_hole):
        return 0
    outrun = max(zone for zone, pulls in PULLS.items() if len(pulls) >= craft.speed or zone == NO_RETURN) + 1
    least = INNER_ZONE + 1 if outrun > INNER_ZONE else NO_RETURN + 2
    return max(least, min(outrun, goal.range_to(hole)))


def _round_the_hole(at: Hex, goal: Hex, hole: Hex, berth: int) -> Hex | None:
    """The next corner of a ring round the hole, if the straight way would take it nearer than that."""
    near = min(berth, at.range_to(hole), goal.range_to(hole))
    if nearest_approach(hole, at, goal) >= near:
        return None
    here = hole.bearing_to(at)
    clockwise = (hole.bearing_to(goal) - here) % 360 < 180
    corner = math.ceil((here + 20) / 60) if clockwise else math.floor((here - 20) / 60)
    return hole.step(corner, berth + 1)


def _ram(play: Play, craft: Craft, target: Unit) -> list[Volley]:
    """ECM or a cloak spoils its warhead as it does a drone's."""
    battle, kind, guide = play.battle, kind_of(target), play.battle.ship(craft.guide)
    ecm, eccm = aiming.seeker_ecm(battle, target, guide), aiming.eccm_of(battle, guide) if guide else 0
    shift, chart, points = ew_shift(ecm, eccm), chart_shift(target, ecm - eccm), 0
    with by_chance():
        if chart is None:
            die = play.dice.d6(f"{craft.name} against ECM") if shift else None
            points = past_ecm(craft.warhead, (die or 0) + shift)
            play.note(Rammed(craft, target, shift, die, points))
        else:
            die = play.dice.d6(f"{craft.name} against a cloak")
            points = through_cloak(craft.warhead, die + chart)
            play.note(Rammed(craft, target, chart, die, points, "G13.37"))
    remove(play, craft, "hits")
    volleys = kind.hit(play, target, points, craft)
    if splash := kind.splash(points):
        damage.blast(play, craft, splash, [ship for ship in battle.active() if ship.at == target.at])
    return volleys


def drop_packs(play: Play) -> None:
    """When ordered, or just before a gravity wave that it would survive only without them (J5.41)."""
    battle, hole = play.battle, play.battle.terrain.black_hole
    dropped = []
    for craft in [craft for craft in battle.every(Craft) if craft.packs]:
        away = craft.at.range_to(hole) if hole else 0
        rings = coming_to(battle, craft.at) if craft.manned else ()
        blow = sum(ring.strength_at(away) for ring in rings if away - ring.radius <= WAVE_WARNING)
        if craft.sortie.drop_packs or blow < craft.airframe.rating - craft.damage <= 2 * blow:
            craft.packs = False
            craft.speed = min(craft.speed, craft.top_speed)
            dropped.append(craft)
    if dropped:
        play.note(PacksDropped(dropped))
