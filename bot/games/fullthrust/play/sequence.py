"""The order of play: two submissions a turn, and none where a side has no choice."""

from bot.engine.battles.state import OVER
from bot.engine.events import Seat
from bot.engine.refusals import Illegal
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.facts import Gone, Lull, Mustered, Resigned
from bot.games.fullthrust.model.orders import ShipOrders
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.play import devices
from bot.games.fullthrust.play.defaults import FirePlan, has_a_shot
from bot.games.fullthrust.play.phases import end_turn, resolve_fire, resolve_movement
from bot.games.fullthrust.rules import boarding, deployment, ftl
from bot.games.fullthrust.rules.checks import keep_legal_part
from bot.games.fullthrust.rules.movement.scrolling import scroll
from bot.games.fullthrust.rules.terrain.laying import lay_at_random


def gave_priorities(battle: Battle, side: Seat) -> bool:
    """With its movement orders. The side is then not asked again in that turn (ruling)."""
    return any(ship.orders.priorities is not None for ship in battle.ships if ship.side == side)


def start(turn: Turn) -> None:
    battle = turn.battle
    for side in battle.fighting():
        turn.note(Mustered(side, battle.fleet(side)))
    lay_at_random(turn)
    for ship in battle.ships:
        if ship.jumped_in:
            ftl.use_hyperdrive(turn, ship)
            for system in ship.systems:
                system.wait = max(0, system.wait - 1)  # it jumped in the turn before the first
    if battle.deploys:
        battle.step, battle.due = "deploy", battle.fighting()
    else:
        _open_turn(battle)
    turn.log.report("The battle begins")


def _open_turn(battle: Battle) -> None:
    """A ship that is about to jump still counts as a choice: to skip its side would give that away."""
    battle.turn += 1
    battle.step = "move"
    able = {ship.side for ship in battle.ships if ship.in_command or (ship.exposed and ship.core_is_hit)}
    able |= {group.side for group in battle.flying()}
    battle.due = [side for side in battle.fighting() if side in able]


def play_on(turn: Turn) -> None:
    """Resolve phases until somebody is due, or the battle is over."""
    battle = turn.battle
    while not battle.due and battle.step != OVER:
        if battle.step == "deploy":
            _deploy(turn)
        elif battle.step == "move":
            _move(turn)
        else:
            resolve_fire(turn, [shot for side in battle.fighting() for shot in FirePlan(battle, side).shots])
            _close_turn(turn, "fire")


def _deploy(turn: Turn) -> None:
    deployment.reveal(turn.battle)
    for ship in turn.battle.ships:
        ship.orders = ShipOrders(standing=ship.orders.standing)
    turn.note(Lull("deployed"))
    _open_turn(turn.battle)
    turn.log.report("Deployment")


def _move(turn: Turn) -> None:
    battle = turn.battle
    resolve_movement(turn)
    scroll(turn)
    armed = [side for side in battle.fighting() if has_a_shot(battle, side)]
    battle.due = [side for side in armed if not gave_priorities(battle, side)]
    if (
        armed
        or devices.will_fire(battle)
        or any(aim for ship in battle.ships for aim in ship.orders.aims.values())
    ):
        turn.log.report(f"{battle.this_turn}: movement")
    else:
        turn.note(Lull("no targets"))
        _close_turn(turn, "movement")


def _close_turn(turn: Turn, phase: str) -> None:
    battle = turn.battle
    if phase == "fire" and not battle.traces and not battle.blasts:
        turn.note(Lull("no fire"))
    end_turn(turn)
    over = len(battle.fighting()) < 2 or battle.turn >= battle.options.turns
    turn.log.report(f"{battle.this_turn}: {phase}")
    if over:
        battle.step = OVER
    else:
        _open_turn(battle)


def withdraw(turn: Turn, seat: Seat) -> None:
    battle = turn.battle
    check_has_ships(battle, seat)
    turn.note(Resigned(seat))
    for ship in battle.fleet(seat):
        ship.fate = "abandoned" if _is_stranded(battle, ship) else "withdrew"
        if ship.fate == "abandoned":
            turn.note(Gone(ship, "stranded"))
    for group in battle.groups:
        group.flying = group.flying and group.side != seat
    boarding.tidy(turn)


def _is_stranded(battle: Battle, ship: Ship) -> bool:
    """It can neither move nor jump (ruling). One whose drift is just taking it off the table gets away."""
    helpless = any(bridge.lost for bridge in ship.fitted("bridge"))
    can_go = not helpless and (ship.drive.thrust or ship.working("ftl"))
    return not can_go and battle.holds(ship.coasts_to)


def check_has_ships(battle: Battle, seat: Seat) -> None:
    if not battle.fleet(seat):
        raise Illegal(f"{seat} has no ships left in this battle. `/game status` shows how it stands.")


def carry_on(turn: Turn, title: str) -> None:
    """After a resignation or a correction, which may leave orders illegal, or nobody to wait for."""
    battle = turn.battle
    for ship in battle.ships:
        keep_legal_part(turn, ship)
    fighting = battle.fighting()
    battle.due = [side for side in battle.due if side in fighting and len(fighting) > 1]
    if len(fighting) < 2:
        battle.step = OVER
    turn.log.report(title)
    play_on(turn)
