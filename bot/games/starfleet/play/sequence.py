"""The sequence of play: turns, and impulses played from the plans until a break condition is met."""

from bot.engine.events import Seat, Span
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model import facts
from bot.games.starfleet.model.design import WARP
from bot.games.starfleet.model.hexes import IMPULSES, speed_on
from bot.games.starfleet.model.orders import Form
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import NOWHERE, Craft, Ship
from bot.games.starfleet.play import breaks, flotillas
from bot.games.starfleet.play.defaults import suggest
from bot.games.starfleet.play.drafts import power_up, project
from bot.games.starfleet.rules import wanderers
from bot.games.starfleet.rules.combat.fire import fire_step
from bot.games.starfleet.rules.combat.radar import Radar, lab_step
from bot.games.starfleet.rules.combat.tractors import tractor_step
from bot.games.starfleet.rules.energy import SHIELD_PATCH, stranded, top_speed
from bot.games.starfleet.rules.equipment import intelligence
from bot.games.starfleet.rules.equipment import registry as _systems  # noqa: F401 (it registers them)
from bot.games.starfleet.rules.equipment.system import Schedule, Segment
from bot.games.starfleet.rules.kind import expose, remove
from bot.games.starfleet.rules.kinds.registry import IN_ORDER
from bot.games.starfleet.rules.movement.helm import beaten
from bot.games.starfleet.rules.movement.manoeuvres import decelerate_ships, strike_out
from bot.games.starfleet.rules.ships import systems
from bot.games.starfleet.rules.terrain import floating, hazards, waves
from bot.games.starfleet.rules.victory import decide
from bot.games.starfleet.rules.weapons.registry import WEAPONS

SEPARATION = {"ship": 50, "scout": 75, "PF": 35}  # C7.2
ENOUGH_WARP = 15  # or half of what it had, to disengage by acceleration (C7.11)


def start(play: Play) -> None:
    """A hidden ship whose owner has not chosen its asteroid takes one at random."""
    battle, ships = play.battle, play.battle.every(Ship)
    play.note(*(facts.Muster(seat, [ship for ship in ships if ship.side == seat]) for seat in battle.sides))
    for ship in ships:
        if ship.at == NOWHERE:
            free = sorted(set(battle.rocks) - {other.at for other in ships if other.hidden})
            ship.at = free[play.dice.roll(1, f"hiding place of {ship.name}", len(free))[0] - 1]
    open_turn(play)
    play.log.report(f"{battle.title}: the start")


def withdraw(play: Play, seat: Seat) -> None:
    """A ship that cannot move is left behind (ruling)."""
    play.note(facts.Resigned(seat))
    for ship in play.battle.every(Ship):
        if ship.side == seat and ship.in_play:
            remove(play, ship, "abandoned" if ship.status == "active" and stranded(ship) else "withdraws")
    play.battle.asked = [other for other in play.battle.asked if other != seat]


def carry_on(play: Play, title: str) -> None:
    """After a change from outside the sequence of play, which may have ended the battle or the wait."""
    battle = play.battle
    decide(play)
    if battle.active():
        battle.asked = [seat for seat in battle.asked if battle.active(seat)]
        battle.due = [seat for seat in battle.due if seat in battle.asked]
    play.log.report(title)
    if not battle.ending and not battle.due:
        play_on(play)


def play_on(play: Play) -> None:
    if not stretch(play) and not play.battle.ending:
        open_turn(play)


def stretch(play: Play) -> bool:
    """With one report. Returns whether it stopped for a break, before an impulse's movement or its fire."""
    battle = play.battle
    battle.shots = []
    for unit in (*battle.every(Ship), *battle.small_units()):
        unit.trail = []
    for side in battle.sides.values():
        side.orders.why = []
    first = max(1, battle.impulse)
    schedule = Schedule(play)
    stopped = _run(play, schedule)
    last = battle.impulse - (stopped and battle.step == "move")
    span = Span(f"{battle.this_turn}, ", "impulse", first, last)
    if battle.options.map == "floating" and not stopped and not battle.ending:
        floating.float_map(play)
    if not battle.ending:
        intelligence.gather(battle)
        play.note(facts.Positions([ship for ship in battle.active() if ship.in_sight]))
    if not stopped and not battle.ending:
        schedule.run(Segment.TURN_END)
        end_turn(play)
        decide(play, time_up=battle.turn == battle.options.turn_limit)
    play.log.report(str(span) if last else f"{battle.this_turn}, speeds", span._replace(goes_on=stopped))
    return stopped


def _run(play: Play, schedule: Schedule) -> bool:
    """Whether it stopped for a break."""
    battle = play.battle
    if battle.step == "energy":
        schedule.run(Segment.FORMS)
        begin_turn(play)
        schedule.run(Segment.TURN_START)
        check_plots(play)
    radar = Radar(battle)
    while not breaks.stop_for_alarms(play):
        if battle.step == "move":
            radar = _movement(play, radar, schedule)
            battle.step = "fire"
            continue
        _combat(play, radar, schedule)
        decide(play)  # after this impulse's explosions (ruling)
        if battle.ending or battle.impulse == IMPULSES:
            return False
        battle.impulse, battle.step = battle.impulse + 1, "move"
        check_plots(play)
    return True


def check_plots(play: Play) -> None:
    """Before movement: a step that is now illegal, or now fatal, is struck out with all that follow it."""
    battle = play.battle
    for ship in [ship for ship in battle.active() if ship.plan.steps]:
        course = project(battle, ship, battle.impulse)
        if course.fault:
            strike_out(play, ship, course.fault)
        elif course.moves and not ship.plan.reckless and not course.can_be_saved(battle, battle.impulse):
            strike_out(play, ship, f"{ship.shown}'s plotted course would now lose the ship.")


def _movement(play: Play, before: Radar, schedule: Schedule) -> Radar:
    """Segment 6A."""
    battle = play.battle
    was_near = breaks.nearby(battle, before)
    schedule.run(Segment.IMPULSE_START)
    if battle.terrain.black_hole:
        hazards.pull(play, battle.on_map())
        hazards.pull_rocks(play)
    schedule.run(Segment.DRIFT)
    waves.spread(play)
    for unit_type, kind in IN_ORDER.items():
        kind.move(play)
        if unit_type is Ship:
            schedule.run(Segment.SHIPS_MOVED)
    waves.sweep(play)
    schedule.run(Segment.MOVED)
    decelerate_ships(play, ships := battle.active())
    schedule.run(Segment.SPEEDS)
    for ship in [ship for ship in ships if ship.hidden]:
        enemies = (other for other in battle.active() if other.side != ship.side)
        if any(enemy.at.range_to(ship.at) <= wanderers.FOUND_AT_RANGE for enemy in enemies):
            expose(play, ship)
    radar = Radar(battle)
    breaks.after_movement(play, was_near, radar)
    return radar


def _combat(play: Play, radar: Radar, schedule: Schedule) -> None:
    """Segments 6B to 6E."""
    leaving = [ship for ship in play.battle.active() if ship.plan.course == "disengage"]
    for ship in [ship for ship in leaving if _separated(play.battle, ship)]:
        remove(play, ship, "separation")
    schedule.run(Segment.FIRE_CONTROL, Segment.CLOAK, Segment.LOCK_ON, Segment.WEB)
    tractor_step(play)
    lab_step(play, radar)
    schedule.run(Segment.SCOUTS, Segment.LAUNCH, Segment.MARINES, Segment.SHUTTLES)
    for kind in IN_ORDER.values():
        kind.before_fire(play)
    schedule.run(Segment.MINES, Segment.ZONES, Segment.DECLARE)
    weapons = fire_step(play, play.battle.active(), radar)
    schedule.run(Segment.AEGIS, Segment.AFTERMATH)
    for kind in IN_ORDER.values():
        kind.after_fire(play)
    waves.raise_wave(play, weapons)
    schedule.run(Segment.IMPULSE_END)


def open_turn(play: Play) -> None:
    """Bring on the ships that are due, and hand every side its prefilled energy forms."""
    battle = play.battle
    battle.turn, battle.impulse, battle.step = battle.turn + 1, 0, "energy"
    waiting = (ship for ship in battle.every(Ship) if ship.status == "waiting")
    arrivals = [ship for ship in waiting if battle.forces[ship.force or 0].turn <= battle.turn]
    for ship in arrivals:
        ship.status = "active"
    if arrivals and battle.turn > 1:
        play.note(facts.Muster(None, arrivals))
    flotillas.deliver(play)
    for ship in battle.active():
        if ship.plan.course == "attack" and beaten(battle, ship):
            ship.plan.course = "disengage"
        suggest(battle, ship)
    battle.usual_stops, battle.stopped_for_order = [], False
    for side in battle.sides.values():
        side.orders.spent, side.orders.why, side.orders.impulse = [], [], None
    present = {ship.side for ship in battle.active()}
    battle.ask(
        [seat for seat, side in battle.sides.items() if seat in present or not (present or side.resigned)]
    )


def begin_turn(play: Play) -> None:
    """The forms are in: announce speeds and EW, and roll for lock-on."""
    battle = play.battle
    for ship in battle.active():
        before, ship.berth = speed_on(ship.last_speeds, IMPULSES), None
        power_up(play, ship)
        rating = ship.rating("sensor")
        ship.lock_on = rating >= 6
        if 0 < rating < 6:  # it needs a die no higher than that (D6.11)
            ship.lock_on = True  # as a forecast leaves it
            with by_chance():
                die = play.dice.d6(f"lock-on of {ship.name}")
                ship.lock_on = die <= rating
                play.note(facts.LockOn(ship, die))
        if not ship.hidden and ship.speed != before:
            play.alarm_enemies(ship.side, "speed", facts.NewSpeed(ship, before))
    if seen := [ship for ship in battle.active() if not ship.hidden]:
        play.note(facts.SpeedsAnnounced(seen))
    tractor_step(play)
    battle.impulse, battle.step = 1, "move"


def end_turn(play: Play) -> None:
    battle = play.battle
    for ship in battle.active():
        if not ship.frozen:
            _repair(play, ship)
        if not battle.edges_only and not ship.frozen and _accelerates_away(ship):
            remove(play, ship, "acceleration")
        for mount in () if ship.frozen else ship.mounts:
            WEAPONS[mount.type].end_turn(mount)
        ship.stores.warm = ship.stores.warm or ship.stores.funds.get("phasers", 0) >= 1
        ship.last_speeds, ship.speeds, ship.tacs, ship.holding = ship.speeds, {}, 0, None
        ship.stores.funds, ship.form = {}, Form()
        ship.plan.end_turn()


def _repair(play: Play, ship: Ship) -> None:
    patched = {}
    for shield, full in enumerate(ship.design.shields, 1):
        energy = ship.stores.funds.get(f"patch {shield}", 0)
        if boxes := min(energy // SHIELD_PATCH, full - ship.shields[shield - 1]):
            ship.shields[shield - 1] += boxes
            patched[shield] = boxes
    if (jobs := systems.work(ship)) or patched:
        play.note(facts.Repaired(ship, patched, jobs))


def _accelerates_away(ship: Ship) -> bool:
    """A whole turn at its top speed, or two for an asteroid ship (C7.11, RJD1.1C4)."""
    leaving = ship.plan.course == "disengage" and not ship.is_base
    flat_out = leaving and not ship.reverse and min(ship.speeds.values()) >= max(1, top_speed(ship))
    ship.stores.runs = ship.stores.runs + 1 if flat_out else 0
    turns = wanderers.TURNS_TO_DISENGAGE if ship.design.is_asteroid else 1
    had = sum(map(ship.design.count, WARP))
    return ship.stores.runs >= turns and ship.warp >= max(1, min(ENOUGH_WARP, (had + 1) // 2))


def _separated(battle: Battle, ship: Ship) -> bool:
    """It is judged on every impulse (6B3, C7.2). Size class 5 is a PF."""
    if ship.is_base or battle.edges_only:
        return False
    enemies = [other for other in battle.active() if other.side != ship.side]
    manned = (craft for craft in battle.every(Craft) if craft.side != ship.side and craft.manned)
    if any(ship.at.range_to(craft.at) <= SEPARATION["PF"] for craft in manned):
        return False
    return bool(enemies) and all(
        ship.at.range_to(enemy.at)
        > SEPARATION["scout" if enemy.left("special_sensor") else "PF" if enemy.size_class == 5 else "ship"]
        for enemy in enemies
    )
