"""The turn sequence: who is asked next, and what happens once they have all answered."""

from collections.abc import Sequence

from bot.engine.events import Seat
from bot.games.acta.model.facts import InitiativeWon, Resigned, Started, Unasked
from bot.games.acta.model.orders import NO_ORDERS, ShipOrders
from bot.games.acta.model.state import Battle, Play
from bot.games.acta.model.units import Ship, ThisTurn
from bot.games.acta.play import defaults, phases
from bot.games.acta.rules import aiming, end_phase, preparation, victory


def start(play: Play) -> None:
    battle = play.battle
    if battle.options.debris:
        battle.debris = preparation.roll_debris(battle.house, play.dice)
    play.note(Started(play.rolled()))
    _ask(battle, "deploy", battle.fleet_of(battle.convoy))
    play.log.report(battle.title)


def play_on(play: Play) -> None:
    """Every side that was asked has answered."""
    battle = play.battle
    sides, winner, loser = _asked(battle), battle.initiative, battle.other(battle.initiative)
    if battle.step == "deploy":
        title = f"The {sides[0]} deploys"
        phases.deploy(play, sides[0])
    elif battle.step == "move":
        who = "civilians move" if battle.only_civilians_act else f"{sides[0]} moves"
        title = f"{battle.this_turn}: the {who}"
        phases.move(play, [*defaults.plots(battle, loser), *defaults.plots(battle, winner)])
    else:
        title = f"{battle.this_turn}: fire"
        phases.fire(play, [winner, loser], [*battle.going(winner), *battle.going(loser)])
    go_on(play, title, last=sides[-1] if battle.one_ship else None)


def withdraw(play: Play, side: Seat) -> None:
    """What is adrift is lost or taken. Raiders withdraw if they still have time; their prizes stay behind."""
    battle = play.battle
    own = [ship for ship in battle.on_table(side) if not ship.prize]
    abandoned = [ship for ship in own if victory.adrift(battle, ship)]
    able = (ship for ship in own if side == battle.raider and ship not in abandoned)
    withdrawn = [ship for ship in able if not victory.stranded(battle, ship)]
    for ship in withdrawn:
        end_phase.withdraw(battle, ship)
    for ship in abandoned:
        if ship.civilian:
            ship.side = battle.other(side)
        else:
            ship.status, ship.hull = "destroyed", 0
    play.note(Resigned(side, withdrawn, abandoned))


def carry_on(play: Play, title: str) -> None:
    """After a resignation or a correction. Whoever is left with nothing to decide is no longer waited for."""
    battle = play.battle
    battle.acting = [number for number in battle.acting if battle.ship(number).in_play]
    if battle.resigned:
        _finish(play, title)
    elif asked := _asked(battle):
        battle.due = [side for side in battle.due if side in asked]
        if not battle.due:  # the other side was ready: it confirms its orders against the new position
            battle.due = asked
            battle.decisions += 1
        play.log.report(title)
    else:
        go_on(play, title)


def go_on(play: Play, title: str, last: Seat | None = None) -> None:
    """Report, and ask the next question that has more than one answer. `last` has just had its go."""
    battle = play.battle
    if _ask_next(battle, last):
        play.log.report(title)
        _skip_if_answered(play)
        return
    if battle.turn:
        phases.end(play)
    if battle.turn == battle.options.turns or not _has_contest(battle):
        _finish(play, title)
        return
    battle.initiative = battle.raider  # in turn 1 (Convoy Attack!)
    totals = preparation.roll_initiative(battle, play.dice) if battle.turn else {}
    play.note(InitiativeWon(totals, play.rolled()))
    play.log.report(title)
    battle.turn += 1
    for ship in battle.ships:
        ship.orders = _next_orders(battle, ship) if ship.on_table else NO_ORDERS
        ship.now = ThisTurn()
    _ask_next(battle, None)
    _skip_if_answered(play)


def _next_orders(battle: Battle, ship: Ship) -> ShipOrders:
    """A civilian goes on avoiding or following a ship, for as long as that is on the table."""
    helm = ship.orders.helm
    if ship.civilian and helm and helm.target and not battle.sides[ship.side].stops_for_civilians:
        ship.amend(routine=helm)
    if (routine := ship.orders.routine) and routine.target and not battle.ship(routine.target).on_table:
        ship.amend(routine=None)
    return defaults.standing_orders(battle, ship)


def _skip_if_answered(play: Play) -> None:
    """A side is not asked for what its standing courses, or the targets given with its move, have settled."""
    battle = play.battle
    if battle.options.strict_alternation or battle.step == "deploy":
        return
    if battle.step == "fire":
        battle.due = [
            side for side in battle.due if any(s.orders.target is None for s in battle.to_act(side))
        ]
    elif battle.only_civilians_act:
        later = {ship.side for ship in battle.on_table() if not ship.civilian}  # asked in this turn anyway
        battle.due = [
            side for side in battle.due if battle.sides[side].stops_for_civilians or side not in later
        ]
    if not battle.due:
        play.note(Unasked())
        play_on(play)


def _has_contest(battle: Battle) -> bool:
    """Raiders who have reinforcements to fear must still get away."""
    sides = [battle.raider] if battle.options.reinforcements else battle.sides
    return all(battle.on_table(side) for side in sides)


def _finish(play: Play, title: str) -> None:
    battle = play.battle
    battle.acting, battle.due = [], []
    for ship in battle.ships:
        ship.orders = NO_ORDERS
    phases.reinforce(play)
    play.log.report(title)


def _asked(battle: Battle) -> list[Seat]:
    return [side for side in battle.sides if battle.to_act(side)]


def _ask(battle: Battle, step: str, ships: Sequence[Ship], *, one: bool = False) -> None:
    battle.step, battle.acting, battle.one_ship = step, [ship.id for ship in ships], one
    battle.due = _asked(battle)
    battle.decisions += 1


def _ask_next(battle: Battle, last: Seat | None) -> bool:
    """False if the turn holds no more decisions."""
    if not battle.turn:
        waiting = [ship for ship in battle.ships if ship.status == "waiting"]
        if waiting:
            _ask(battle, "deploy", [ship for ship in waiting if ship.brought_by == battle.convoy] or waiting)
        return bool(waiting)
    return _has_contest(battle) and (_ask_movers(battle, last) or _ask_firers(battle, last))


def _ask_movers(battle: Battle, last: Seat | None) -> bool:
    """Poor Handling: civilians move first; then the initiative's loser, then its winner."""
    unmoved = [ship for ship in battle.on_table() if not ship.now.moved]
    civilians = [ship for ship in unmoved if ship.civilian]
    loser = battle.other(battle.initiative)
    strict = battle.options.strict_alternation
    if civilians:
        # When the loser would be asked twice running, it is asked once.
        once = not strict and all(ship.side == loser for ship in civilians)
        _ask(battle, "move", [ship for ship in unmoved if ship.side == loser] if once else civilians)
    elif unmoved:
        _ask_one_side(battle, "move", unmoved, battle.other(last) if last else loser)
    return bool(unmoved)


def _ask_firers(battle: Battle, last: Seat | None) -> bool:
    able = [ship for ship in battle.on_table() if not ship.now.attacked and aiming.has_a_shot(battle, ship)]
    if able and battle.options.strict_alternation:
        first = battle.other(last) if last and battle.step == "fire" else battle.initiative
        _ask_one_side(battle, "fire", able, first)
    elif able:
        _ask(battle, "fire", able)
    return bool(able)


def _ask_one_side(battle: Battle, step: str, ships: Sequence[Ship], side: Seat) -> None:
    """In strict alternation one ship goes, until the other side has run out."""
    own = [ship for ship in ships if ship.side == side] or ships
    _ask(battle, step, own, one=battle.options.strict_alternation and len(own) < len(ships))
