"""What shuttles and fighters do to others: phasers, drones, scatter-packs, chaff and lent EW."""

from collections import defaultdict

from bot.engine.battles.state import SHIP
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.equipment.bay import FIGHTERS, SEEKING
from bot.games.starfleet.model.hexes import hexes_on, in_arc, relative_bearing
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.rules.accelerator import TRACKING_RANGE
from bot.games.starfleet.rules.combat import aiming
from bot.games.starfleet.rules.combat.at_will import would_hurt_its_own
from bot.games.starfleet.rules.combat.radar import Chart, Radar, examine
from bot.games.starfleet.rules.craft.facts import Chaff, CraftEvent, DronesAway, Strafed
from bot.games.starfleet.rules.craft.flight import FIRE_WAIT, SEEKER_WAIT, prey_of
from bot.games.starfleet.rules.equipment.system import having, hindrance, is_wasted
from bot.games.starfleet.rules.kind import Volley, kind_of, remove
from bot.games.starfleet.rules.terrain.feature import obstacle
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD, drone_speed
from bot.games.starfleet.rules.weapons.phasers import phaser_damage
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import DELAY, Aim, ew_shift

PHASER_RANGE, DRONE_RANGE = 2, 12  # at which it fires
CHAFF_WORKS, CHAFF_SILENCE = 4, 8  # D11.3, D11.4
# The range, ECM and ECCM. An MRS's two points of either kind are ECM (J8.4); a SWAC's are house values.
LENDERS = {"MRS": (5, 4, 2), "SWAC": (15, 2, 2)}
POD_RANGE, POD_POINTS = 3, 2  # of each kind (J4.92)
CARRIER_RANGE, MOST_RECEIVED, LENDER_GAP = 10, 4, 8  # J4.93, J4.91
_PHASER, _RACK = WEAPONS["phaser-3"], WEAPONS["rack-A"]


def _rested(battle: Battle, craft: Craft, last: int, wait: int) -> bool:
    """Once a turn, 8 impulses after the last time, and not too soon after launch or chaff."""
    clock = battle.clock
    waited = clock - craft.launched_at >= wait and clock > craft.silent_until
    may = craft.manned and craft.sortie.at_will and not craft.wild
    return may and waited and last <= battle.clock_on(0) and clock - last >= DELAY


def _bears(craft: Craft, target: Unit) -> bool:
    return in_arc(craft.airframe.arc, relative_bearing(craft.at, craft.facing, craft.sees(target)))


def take_aim(battle: Battle, craft: Craft, target: Unit) -> Aim | None:
    terrain, kind, distance = battle.terrain, kind_of(target), craft.at.range_to(target.at)
    if not _bears(craft, target) or hindrance(battle, craft, "fire", target, _PHASER):
        return None
    if obstacle(terrain, craft.at, target.at):
        return None
    ecm = aiming.ecm_against(battle, craft, target) + kind.small_target_ecm(target, _PHASER, distance)
    aim = Aim(distance, distance, ew_shift(ecm, aiming.eccm_of(battle, craft)))
    for system in having("aim"):
        aim = system.aim(battle, craft, target, _PHASER, aim)
    return aim if phaser_damage(3, aim.effective, 1 + aim.shift) else None


def fire_phasers(play: Play, radar: Radar) -> list[Volley]:
    """With the ships' fire, and declared before any of it is scored."""
    battle, chart = play.battle, Chart(play.battle)
    salvoes: dict[tuple[str, int], list[tuple[Craft, Unit, Aim]]] = defaultdict(list)
    for craft in radar.craft:
        if craft.id in battle.units and _rested(battle, craft, craft.fired_at, FIRE_WAIT):
            for target in _targets(chart, craft, radar):
                if aim := take_aim(battle, craft, target):
                    craft.fired_at, craft.revealed = battle.clock, True
                    mean = sum(phaser_damage(3, aim.effective, die + aim.shift) for die in range(1, 7)) / 6
                    radar.claimed[target.id] += mean
                    salvoes[craft.side, target.id].append((craft, target, aim))
                    break
    volleys = []
    for salvo in salvoes.values():
        with by_chance():
            volleys += _strafe(play, salvo)
    return volleys


def _targets(chart: Chart, craft: Craft, radar: Radar) -> list[Unit]:
    """A drone next to it; then what it is attacking; then any craft or ship that is close."""
    battle, near = chart.battle, craft.at.range_to
    drones = [
        seeker
        for _, seeker in radar.seekers_near(craft, 1)
        if seeker.kind == "drone" and radar.claimed[seeker.id] <= DRONES[STANDARD].kill
    ]
    spared = battle.at_peace(craft.side)
    others = [other for other in radar.craft if other.side not in spared and not other.adrift]
    prey = prey_of(battle, craft) if craft.sortie.course == "attack" else None
    ships = battle.enemies(craft.side) if _may_attack(battle, craft) else []
    units = (*drones, *([prey] if prey else []), *others, *ships)
    close = [unit for unit in units if near(unit.at) <= PHASER_RANGE and unit.id in battle.units]
    return [unit for unit in close if _is_worth_it(chart, craft, unit, radar)]


def _may_attack(battle: Battle, craft: Craft) -> bool:
    """With no order of its own to, it only defends while its ship holds fire."""
    home, sortie = battle.ship(craft.ship), craft.sortie
    holds_fire = home is not None and home.side == craft.side and not home.plan.at_will
    return sortie.course == "attack" or sortie.weapons_free or not holds_fire


def _is_worth_it(chart: Chart, craft: Craft, target: Unit, radar: Radar) -> bool:
    """Not a craft that others' fire will do for."""
    if type(target) is Craft:
        return radar.claimed[target.id] <= target.to_kill(craft.side)
    return not would_hurt_its_own(chart, craft, target)


def _strafe(play: Play, salvo: list[tuple[Craft, Unit, Aim]]) -> list[Volley]:
    battle, (first, target, _) = play.battle, salvo[0]
    faces = play.dice.roll(len(salvo), f"{first.name} fires at {target.name}")
    rolls = [
        (aim.range, die, aim.shift, aim.landed(phaser_damage(3, aim.effective, die + aim.shift), play.dice))
        for (_, _, aim), die in zip(salvo, faces, strict=True)
    ]
    play.note(fact := Strafed([craft for craft, _, _ in salvo], target, rolls, sum(r[-1] for r in rolls)))
    if target.kind == SHIP:
        play.alarm_enemies(first.side, "fire", fact)
        battle.shots.append((battle.sides[first.side].ink, first.at, target.at, fact.total > 0))
    hits = zip(salvo, rolls, strict=True)
    return [v for (craft, _, _), roll in hits for v in kind_of(target).hit(play, target, roll[-1], craft)]


def launch_drones(play: Play) -> None:
    """A fighter launches one a turn, and guides it (J4.24). A scatter-pack lets go of all at once (FD7.3)."""
    battle = play.battle
    away: dict[str, list[tuple[Craft, Seeker]]] = defaultdict(list)
    for craft in (craft for craft in battle.every(Craft) if craft.drones):
        if craft.role == "scatter-pack":
            _release(play, craft)
        elif not craft.crippled and _rested(battle, craft, craft.drone_at, SEEKER_WAIT):
            target = prey_of(battle, craft) if craft.sortie.course in ("attack", "escort") else None
            if target and _may_launch(battle, craft, target):
                craft.drone_at, craft.revealed, craft.drones = battle.clock, True, craft.drones - 1
                away[craft.side].append((craft, _drone(battle, craft, target, craft.id)))
    for pairs in away.values():
        play.announce(pairs[0][0], "launch", DronesAway([c for c, _ in pairs], [d for _, d in pairs]))


def _may_launch(battle: Battle, craft: Craft, target: Unit) -> bool:
    if craft.at.range_to(target.at) > DRONE_RANGE or target.kind == "plasma" or not _bears(craft, target):
        return False
    if hindrance(battle, craft, "launch", target, _RACK) or hindrance(battle, craft, "guide", target):
        return False
    is_poor = is_wasted(battle, craft, target, _RACK) or would_hurt_its_own(Chart(battle), craft, target)
    return _may_attack(battle, craft) and not is_poor


def _release(play: Play, craft: Craft) -> None:
    battle, target = play.battle, play.battle.unit(craft.target)
    if not target or battle.clock - craft.launched_at < FIRE_WAIT or hindrance(battle, craft, "launch"):
        return
    if craft.damage or craft.at.range_to(target.at) <= craft.release:
        drones = [_drone(battle, craft, target, craft.guide) for _ in range(craft.drones)]
        craft.drones, craft.revealed = 0, True
        play.announce(craft, "launch", DronesAway([craft], drones))
        set_adrift(craft)


def _drone(battle: Battle, craft: Craft, target: Unit, guide: int | None) -> Seeker:
    home, number = battle.get(Ship, craft.ship), battle.new_id()
    heading = craft.at.direction_to(craft.sees(target))
    battle.units[number] = drone = Seeker(
        kind="drone",
        id=number,
        name=f"drone #{number}",
        side=craft.side,
        at=craft.at,
        facing=heading,
        entered_by=heading,
        speed=drone_speed(home),
        moved_at=battle.clock,
        launcher=_RACK.name,
        launched_at=battle.clock,
        drone=STANDARD,
        target=target.id,
        guide=guide,
    )
    return drone


def set_adrift(craft: Craft) -> None:
    craft.adrift, craft.speed, craft.target, craft.guide, craft.decoy = True, 0, None, None, None


def keep_guidance(play: Play) -> None:
    """A seeking shuttle passes to another ship if it must, and is inert with none (J2.224, F3.5)."""
    battle = play.battle
    for craft in (craft for craft in battle.every(Craft) if craft.role in SEEKING and not craft.adrift):
        target, guide, craft.guide = battle.unit(craft.target), craft.guide, None
        ships = sorted(battle.active(craft.side), key=lambda ship: ship.id != guide)
        able = (ship for ship in ships if target and _can_guide(battle, ship, craft, target, guide))
        if (ship := next(able, None)) is None:
            set_adrift(craft)
            play.note(CraftEvent(craft, "inert"))
        else:
            craft.guide = ship.id


def _can_guide(battle: Battle, ship: Ship, craft: Craft, target: Unit, guide: int | None) -> bool:
    free = ship.id == guide or aiming.channels_used(battle, ship) < aiming.control_limit(battle, ship)
    near = max(ship.at.range_to(craft.at), craft.at.range_to(target.at)) <= TRACKING_RANGE
    return free and near and aiming.keeps_track(battle, ship, target)


def drop_chaff(play: Play) -> None:
    """When a drone that is chasing it could hit on the next impulse. Plasma and rounds ignore it (D11.0)."""
    battle = play.battle
    chasing: dict[int | None, list[Seeker]] = defaultdict(list)
    for drone in (seeker for seeker in battle.every(Seeker) if seeker.kind == "drone"):
        chasing[drone.decoy or drone.target].append(drone)
    for craft in (each for each in battle.every(Craft) if each.chaff and each.sortie.chaff):
        reach = 1 + hexes_on(craft.speed, battle.impulse + 1)
        if any(craft.at.range_to(drone.at) <= reach for drone in chasing.get(craft.id, ())):
            craft.chaff, craft.silent_until = craft.chaff - 1, battle.clock + CHAFF_SILENCE
            with by_chance():
                die = play.dice.d6(f"chaff of {craft.name}")
                play.note(fact := Chaff(craft, die, chasing[craft.id] if die <= CHAFF_WORKS else []))
                for drone in fact.lost:
                    remove(play, drone, "loses tracking")


def lend_ew(play: Play) -> None:
    """An MRS or SWAC lends to its ship. A fighter has one lender, and changes it once in 8 impulses (J4.922)."""
    battle, clock = play.battle, play.battle.clock
    flying = battle.every(Craft)
    able = [each for each in flying if not each.crippled and clock - each.launched_at >= FIRE_WAIT]
    for craft in (each for each in able if each.role in LENDERS):
        ship = battle.ship(craft.ship)
        if ship and craft.sortie.job != "lend":
            ship.bay.mrs = None if ship.bay.mrs == craft.id else ship.bay.mrs
        elif ship and ship.bay.mrs != craft.id and not mrs_of(battle, ship) and _lends_to(craft, ship):
            ship.bay.mrs, craft.revealed = craft.id, True
            play.note(CraftEvent(craft, "lends"))
    pods = [each for each in able if each.role == "EW fighter"]
    for craft in (each for each in flying if each.role in FIGHTERS and clock - each.lender_at >= LENDER_GAP):
        best = sum(lent_to(battle, craft))
        for lender in filter(
            None, [*(pod for pod in pods if pod.ship == craft.ship), battle.ship(craft.ship)]
        ):
            if lender.id != craft.lender and (points := sum(_lent_by(battle, lender, craft))) > best:
                best, craft.lender, craft.lender_at = points, lender.id, clock


def _lends_to(mrs: Craft, ship: Ship) -> bool:
    """A SWAC's job is its own secret, so others go by `bay.mrs`, which is cleared when it changes."""
    able = (
        mrs.role in LENDERS and not mrs.crippled and not mrs.wild and not mrs.frozen and mrs.side == ship.side
    )
    return able and mrs.at.range_to(ship.at) <= LENDERS[mrs.role][0]


def mrs_of(battle: Battle, ship: Ship) -> Craft | None:
    """The one that is lending to it now."""
    mrs = battle.get(Craft, ship.bay.mrs)
    return mrs if mrs and _lends_to(mrs, ship) else None


def lent_to(battle: Battle, craft: Craft) -> tuple[int, int]:
    """ECM and ECCM."""
    lender = battle.unit(craft.lender)
    return _lent_by(battle, lender, craft) if lender else (0, 0)


def _lent_by(battle: Battle, lender: Unit, craft: Craft) -> tuple[int, int]:
    distance = craft.at.range_to(lender.at)
    if (ship := battle.ship(lender.id)) and ship.side == craft.side and distance <= CARRIER_RANGE:
        return min(ship.ecm, MOST_RECEIVED), min(ship.eccm, MOST_RECEIVED)
    pod = battle.get(Craft, lender.id)
    return (POD_POINTS, POD_POINTS) if pod and not pod.crippled and distance <= POD_RANGE else (0, 0)


def examine_shuttles(play: Play) -> None:
    """Labs try at them as they do at seekers, out of the same tries (G4.22)."""
    unknown = [each for each in play.battle.every(Craft) if each.kind == "shuttle" and not each.revealed]
    for ship in play.battle.active() if unknown else ():
        for craft in () if ship.hidden else unknown:
            if ship.at.range_to(craft.at) <= ship.plan.lab_range and not craft.is_known_to(ship.side):
                examine(play, ship, craft)
