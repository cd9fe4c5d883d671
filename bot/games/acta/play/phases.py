"""Carrying out deployment and the Movement, Attack and End Phases. The forecast runs the same code."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from bot.engine.battles.state import OVER
from bot.engine.events import Seat
from bot.engine.orders.forecast import by_chance
from bot.games.acta.model import facts
from bot.games.acta.model.facts import Damage, Plot
from bot.games.acta.model.orders import Course, Shot, Special
from bot.games.acta.model.state import Play, Tracer
from bot.games.acta.model.units import Ship
from bot.games.acta.play import deployment, gunnery
from bot.games.acta.rules import aiming, attacks, boarding, end_phase, movement, specials, victory
from bot.games.acta.rules.damage import brave_asteroids, settle, worsen


def deploy(play: Play, side: Seat) -> None:
    for number, (at, heading) in deployment.placings(play.battle, side).items():
        ship = play.battle.ship(number)
        ship.status, ship.at, ship.heading = "on table", at, heading
    play.note(facts.Deployed(side))


def move(play: Play, plots: Sequence[Plot], later: Collection[int] = ()) -> None:
    """`later` are ships that move after all of these, and so are in nobody's way."""
    battle = play.battle
    battle.tracers = []
    uneventful = []
    for place, plot in enumerate(plots):
        ship, course = plot.ship, plot.course
        if ship.now.moved or not ship.on_table:  # captured, or caught in a blast, a moment ago
            continue
        with by_chance():
            course = _declare(play, plot, plot.special) if plot.special else course
        if not ship.on_table:
            continue
        to_move = {*later, *(each.ship.id for each in plots[place:])}
        others = [other.at for other in battle.on_table() if other.id not in to_move]
        course = movement.stopped_short(battle, ship, course, others)
        _travel(play, replace(plot, course=course, path=movement.trace(ship.pose, course)))
        if ship.on_table and ship.civilian and not plot.special:
            uneventful.append(ship)
        elif ship.on_table:
            play.note(facts.Moved(ship, course))
        if ship.on_table and plot.special and plot.special.target and ship.now.action:
            with by_chance():
                _reach_out(play, ship, plot.special)
    if uneventful:
        play.note(facts.CiviliansMoved(uneventful))


def _declare(play: Play, plot: Plot, special: Special) -> Course:
    """Begin the special action. Returns the part of the course that is legal after it."""
    battle, ship = play.battle, plot.ship
    plain = movement.limits(battle, ship)
    if reason := boarding.why_not_declared(battle, ship, special):
        play.note(facts.Thwarted(ship, special.name, "use", reason))
        return movement.legal_part(plot.course, plain)
    if specials.declare(battle, ship, special.name, plot.drain, play.dice):
        play.note(facts.Declared(ship, special.name, None, play.rolled()))
        return plot.course
    damage = Damage(ship)
    # A failed High Energy Turn costs an Impulse critical for each extra 45° that was attempted.
    extra = sum(degrees for _, degrees in movement.sharp_turns(plot.course, plain))
    for _ in range(math.ceil(extra / movement.TURN)):
        worsen(battle, damage, "impulse", 1, play.dice)
    settle(battle, damage, play.dice)
    play.note(facts.Declared(ship, special.name, damage, play.rolled()))
    return movement.legal_part(plot.course, movement.limits(battle, ship))


def _travel(play: Play, plot: Plot) -> None:
    battle, ship, path = play.battle, plot.ship, plot.path
    ship.at, ship.heading, ship.trail = path.end, path.heading, path.points
    ship.now.moved, ship.now.inches, ship.held_by = True, movement.length(plot.course), None
    asteroids = movement.asteroids_crossed(battle, path)
    play.note(facts.Steered(plot, asteroids))
    for piece in asteroids:
        if ship.on_table:
            with by_chance():
                damage = brave_asteroids(battle, ship, piece, play.dice)
                play.note(facts.MetAsteroids(ship, damage, play.rolled()))
    if ship.on_table and movement.leaves(battle, path):
        end_phase.withdraw(battle, ship)
        play.note(facts.Left(ship, "edge"))


def _reach_out(play: Play, ship: Ship, special: Special) -> None:
    """Transporters and tractor beams work at the end of the move."""
    battle, target = play.battle, play.battle.ship(special.target)
    if reason := boarding.why_not_declared(battle, ship, special):
        play.note(facts.Thwarted(ship, special.name, "finish", reason))
    elif (gap := ship.range_to(target)) > boarding.reach_of(special.name):
        play.note(facts.OutOfReach(ship, special.name, target, gap))
    elif special.name == "tractor":
        held = specials.tractor(battle, ship, target, play.dice)
        play.note(facts.Tractored(ship, target, held, play.rolled()))
    elif target.civilian:
        play.note(boarding.board_civilian(play, ship, target, special.marines))
    else:
        play.note(boarding.raid_warship(play, ship, target, special.marines))


def fire(play: Play, sides: Sequence[Seat], going: Sequence[Ship]) -> None:
    """Those of the sides' ships that are `going` take it in turns, a side at a time. Damage counts at once."""
    battle = play.battle
    queued = {number: shots for side in sides for number, shots in gunnery.declared(battle, side).items()}
    firing = ([ship for ship in going if ship.side == side and queued[ship.id]] for side in sides)
    order = [ship for ship in chain.from_iterable(zip_longest(*firing)) if ship]
    for ship in order:
        shots = queued.pop(ship.id)
        if ship.on_table:
            attack(play, ship, shots, queued)
    # In a batch everyone has had their chance, even a ship that a blast or a failed cloak gives a shot later.
    for ship in going if battle.options.strict_alternation else battle.on_table():
        ship.now.attacked = True
    if not order:
        play.note(facts.HeldFire(going))


def attack(play: Play, ship: Ship, shots: Sequence[Shot], queued: attacks.Queued) -> None:
    battle, fired = play.battle, set[int]()
    taken: dict[int, tuple[Damage, list[attacks.Volley]]] = {}
    if ship.crippled:  # perhaps since the order was given: its strongest system fires
        left = (shot for shot in shots if shot.weapon < len(ship.mounts))
        shots = sorted(left, key=lambda shot: -gunnery.mean_hits(battle, ship, shot))
    for shot in shots:
        target = battle.ship(shot.target)
        reason = aiming.why_no_shot(battle, ship, shot.weapon, target)
        if not reason and len(fired | {shot.weapon}) > aiming.most_systems(ship):
            reason = "a crippled ship fires one system"
        if not (ship.on_table and target.on_table):
            continue
        if reason:
            play.note(facts.ShotLost(ship, shot.weapon, target, reason))
            continue
        fired.add(shot.weapon)
        damage, volleys = taken.setdefault(target.id, (Damage(target), []))
        with by_chance():
            volleys.append(attacks.attack(play, ship, shot, damage, queued))
            play.note(volleys[-1])
    for number, (damage, volleys) in taken.items():
        battle.tracers.append(Tracer(ship.id, number, damage.shields + damage.hull))
        play.note(attacks.Attacked(ship, damage, volleys))


def end(play: Play) -> None:
    battle = play.battle
    for ship in battle.on_table():
        play.note(facts.Repaired(ship, end_phase.damage_control(battle, ship, play.dice), play.rolled()))
        end_phase.stand_down(battle, ship)
    go_to_warp(play, battle.ships)
    for ship in battle.ships:
        if ship.on_table and ship.criticals:
            damage = end_phase.escalate(battle, ship, play.dice)
            play.note(facts.Worsened(damage, "escalation", play.rolled()))


def go_to_warp(play: Play, ships: Sequence[Ship]) -> None:
    for ship in ships:
        if ship.on_table and ship.now.action == "warp":
            if not (reason := specials.why_no_warp(play.battle, ship)):  # damage since the order (ruling)
                end_phase.withdraw(play.battle, ship)
            play.note(facts.Thwarted(ship, "warp", "finish", reason) if reason else facts.Left(ship, "warp"))


def reinforce(play: Play) -> None:
    """The battle ends, and whatever the raider has on the table is caught."""
    play.battle.step = OVER
    if caught := [ship for ship in play.battle.ships if victory.caught(play.battle, ship)]:
        play.note(facts.Caught(caught))
