"""The phases of a turn: 2 to 8 follow from the movement orders, 9 is the ships' fire, and 10 ends it."""

from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Shot, Turn
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.orders import Mission, ShipOrders
from bot.games.fullthrust.model.state import Blast
from bot.games.fullthrust.model.terrain import moved_on
from bot.games.fullthrust.model.units import Bobble, Ship
from bot.games.fullthrust.play import devices, steering
from bot.games.fullthrust.rules import fighters, ftl, gunboats, gunnery
from bot.games.fullthrust.rules.checks import keep_legal_part
from bot.games.fullthrust.rules.damage import land_strikes
from bot.games.fullthrust.rules.defence import point_defence
from bot.games.fullthrust.rules.movement import arrival, flight, ramming, scrolling, squadrons, towing
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS, kind_of
from bot.games.fullthrust.rules.repairs import repair
from bot.games.fullthrust.rules.terrain import laying, passage, sight
from bot.games.fullthrust.rules.weapons import bobbler


def resolve_movement(turn: Turn) -> None:
    battle = turn.battle
    battle.traces, battle.blasts = [], []
    leaving = [ship for ship in battle.exposed() if ship.jumping]
    for ship in battle.ships:
        ship.trail = ()
        keep_legal_part(turn, ship)
    steering.steer(turn)
    for ship in battle.ships:
        with by_chance():
            flight.strain(turn, ship)
    towing.pull(battle)
    for ship in battle.ships:
        ship.last_helm = ship.orders.helm
    devices.before_moving(turn)
    for ship in battle.exposed():
        _reveal(turn, ship)
    sorties = fighters.launch_and_move(turn)
    for ship in battle.exposed():
        _launch(turn, ship)
    for marker in battle.markers:
        start = marker.at
        ORDNANCE[marker.weapon].fly(battle, marker)
        sight.absorb_ordnance(turn, marker, start)
    _move_ships(turn, leaving)
    devices.after_moving(turn)
    fighters.follow_ships(turn, sorties)
    _attack(turn, sorties)
    devices.settle(turn)
    for ship in battle.ships:
        orders = ship.orders
        orders.helm, orders.straight_on, orders.special, orders.launch = Helm(), False, "", False
    battle.step = "fire"
    for ship in battle.ships:
        keep_legal_part(turn, ship)


def _reveal(turn: Turn, ship: Ship) -> None:
    """Phase 2: what each ship gives its turn to, and then the charging rolls."""
    special = ship.orders.special
    if ship.jumping:
        ship.stance = "ftl"
    elif special in ("jump", "power up"):
        # It need not say why (Spatial Discontinuity Cannon).
        ship.stance, ship.jumping = "ftl", special == "jump"
        turn.note(facts.Status(ship, "ftl"))
        ftl.use_hyperdrive(turn, ship)
    elif special == "shroud":
        ship.stance = "shroud"
        turn.note(facts.Status(ship, "shroud"))
    for shot in gunnery.ordered_shots(turn.battle, ship):
        weapon, timing = WEAPONS[shot.system.kind], gunnery.timing(turn.battle, shot.system)
        if timing != "direct":
            ship.stance = weapon.stance or ship.stance
        if timing == "announced":
            shot.system.announced = True
            turn.note(facts.Announced(shot))
    for system in ship.systems if ship.in_command and ship.stance != "nova" else ():
        kind_of(system).begin_turn(turn, ship, system)


def _launch(turn: Turn, ship: Ship) -> None:
    """Phase 4."""
    battle = turn.battle
    if ship.orders.special == "bobble":
        ship.bobbles.append(Bobble(turns_left=ship.orders.bobble_turns, secret=True))
        turn.note(facts.Status(ship, "bobble"))
    for shot in gunnery.ordered_shots(battle, ship):
        if not (ordnance := ORDNANCE.get(shot.system.kind)):
            continue
        if reason := gunnery.why_not(shot):
            turn.note(facts.Dropped(shot, reason))
        else:
            marker = ordnance.marker(shot)
            battle.units[marker.id] = marker
            turn.note(facts.Launched(shot, marker))
            if ordnance.aiming == "line":
                sight.absorb_ordnance(turn, marker, ship.at)
            with by_chance():
                ordnance.spend(turn, shot)
        del ship.orders.aims[shot.system.slot]


def _move_ships(turn: Turn, leaving: list[Ship]) -> None:
    """Phase 5."""
    battle, jumpers = turn.battle, {ship.id for ship in leaving}
    battle.terrain = moved_on(battle.terrain)
    for side in battle.fighting():
        ships = [ship for ship in battle.fleet(side) if ship.on_table]
        moves = [flight.move(turn, ship, half=ship.id in jumpers) for ship in ships]
        if ships:
            turn.note(facts.Moved(side, ships))
        for ship, made in zip(ships, moves, strict=True):
            passage.suffer(turn, ship, made)
            if not ship.fate and not battle.holds(made.move.end):
                flight.leave_table(turn, ship, half=ship.id in jumpers)
    for ship in (ship for ship in leaving if not ship.fate):
        with by_chance():
            ftl.jump(turn, ship)
    arrival.arrive_all(turn)
    ramming.ram_all(turn)


def _attack(turn: Turn, sorties: list[fighters.Sortie]) -> None:
    """Phases 6 to 8."""
    battle = turn.battle
    fighters.scramble(turn, sorties)
    with by_chance():
        fighters.dogfight(turn, sorties)
    fighters.release(turn, sorties)
    runs = fighters.attack_runs(sorties)
    markers = [marker for marker in battle.markers if marker.strength]
    threats = [ORDNANCE[marker.weapon].threat(battle, marker) for marker in markers]
    engaged = {s.group.id for s in sorties if s.opponent} | {group.id for group, _ in runs}
    with by_chance():
        point_defence(turn, [run for _, run in runs] + threats, engaged)
    for group, run in runs:
        with by_chance():
            fighters.attack(turn, group, run)
    fighters.break_away(turn)
    for marker, threat in zip(markers, threats, strict=True):
        ordnance = ORDNANCE[marker.weapon]
        arrived = facts.Arrived(marker, ordnance.area(marker), threat.victims, ordnance.burnt(battle, marker))
        battle.blasts.append(Blast(kind=marker.weapon, template=arrived.template))
        start = marker.at
        with by_chance():
            ordnance.impact(turn, marker, threat)
        sight.absorb_ordnance(turn, marker, start)
        turn.note(arrived)
    battle.clear_spent_markers()
    land_strikes(turn)


def resolve_fire(turn: Turn, shots: list[Shot]) -> None:
    """Phase 9: the ships fire all at once (ruling)."""
    battle = turn.battle
    battle.traces, battle.blasts = [], []
    shots = sight.found_through_dust(turn, shots)
    for shot in shots:
        shot.ship.stance = WEAPONS[shot.system.kind].stance or shot.ship.stance
    overloaded = []
    for shot in shots:
        weapon = WEAPONS[shot.system.kind]
        if reason := weapon.fatal(shot.ship, shot.ship.velocity):
            overloaded.append(shot.ship)
            turn.note(facts.Overloaded(shot, reason))
        else:
            with by_chance():
                _fire(turn, shot)
        weapon.spend(turn, shot)
    devices.fire(turn, shots)
    for ship in overloaded:
        ship.destroy()
    turn.strikes = [strike for strike in turn.strikes if not strike.target.fate]
    battle.clear_spent_markers()
    land_strikes(turn)
    devices.settle(turn)


def _fire(turn: Turn, shot: Shot) -> None:
    weapon, battle = WEAPONS[shot.system.kind], turn.battle
    template, victims, swept = weapon.template(shot), gunnery.victims(shot), gunnery.swept(shot)
    turn.note(facts.Volley(shot, template, victims, swept, gunnery.expected_damage(shot)))
    if template:
        battle.blasts.append(Blast(kind=weapon.id, template=template))
    for victim in victims:
        attack = gunnery.attack_on(shot, victim)
        turn.strike(shot.ship, weapon.id, victim, gunnery.roll(attack, turn.dice), shot, attack)
    for craft in swept:
        kills, faces = weapon.kills(gunnery.attack_on(shot, craft), craft.heavy, turn.dice)
        turn.note(facts.CraftLost(craft, craft.lose(kills), "sweep", shot, faces))


def end_turn(turn: Turn) -> None:
    """Phase 10: damage control, timers and bobbles."""
    battle = turn.battle
    scrolling.disengage(turn)
    _tidy_groups(turn)
    for ship in battle.ships:
        if ship.exposed:
            repair(turn, ship)
        # A bobble stops all the ship's own timers (ruling).
        for system in ship.systems:
            if ship.exposed:
                system.wait = max(0, system.wait - 1)
                kind_of(system).end_turn(turn, ship, system)
            system.used = system.announced = False
        if not ship.fate and bobbler.age(ship.bobbles):
            turn.note(facts.Status(ship, "pops"))
            if ship.outside and not ship.bobbles:
                battle.bring_back(ship)
                turn.note(facts.Status(ship, "returns"))
        ship.stance, ship.orders = "", ShipOrders(standing=ship.orders.standing)
    devices.end_turn(turn)
    laying.shatter_wrecks(turn)
    towing.tend(turn)
    squadrons.drop_stragglers(turn)


def _tidy_groups(turn: Turn) -> None:
    battle = turn.battle
    present = {unit.id for unit in battle.units.values() if unit.in_play}
    fighting = battle.fighting()
    for group in battle.groups:
        carrier = battle.ship(group.carrier)
        if group.flying and group.side not in fighting:
            group.flying = False
        if group.strength and not group.flying and carrier and carrier.fate == "destroyed":
            turn.note(facts.CraftLost(group, group.lose(group.strength), "carrier"))
        gunboats.cull(turn, group)
        if carrier and carrier.exposed:
            group.rearming = max(0, group.rearming - 1)
        if group.mission.target and group.mission.target not in present:
            group.mission = Mission()
