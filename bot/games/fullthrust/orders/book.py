"""The order book. The parts of one order all count, in whatever sequence; contradictions are refused."""

from collections.abc import Sequence

from bot.engine.battles.state import Unit
from bot.engine.events import Seat
from bot.engine.orders.desk import Desk, OrderBook
from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Clause
from bot.engine.panels import Button, Press
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import listing
from bot.games.fullthrust.model.orders import ShipOrders
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship
from bot.games.fullthrust.orders import firing, grammar
from bot.games.fullthrust.orders.moving import STEERING, contradiction, leave_squadron, pass_to_squadrons
from bot.games.fullthrust.play.forecast import harms_of_orders, is_menacing, menacing
from bot.games.fullthrust.play.intents import brake
from bot.games.fullthrust.play.sequence import check_has_ships
from bot.games.fullthrust.play.steering import body_ahead
from bot.games.fullthrust.play.steps import STEPS
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.checks import check_orders, fatal, idle_because
from bot.games.fullthrust.rules.terrain.passage import course_of

VECTOR_EXAMPLES = ("TP3 MD2", "close Raider", "brake", "fire at Raider")

# What only one part of an order may settle, by its verb.
SETTLES = {
    "place": "places",
    "arrive": "places",
    "tow": "ships to tow",
    "ram": "ships to ram",
    "board": "ships to board",
    "raid": "raids",
    "engage": "groups to engage",
    "loadout": "loadouts",
    "scramble": "orders to scramble",
    "assault": "aims for boarders",
    "repel": "ways to repel boarders",
    "follow": "ships to follow",
    "course": "courses",
    "speed": "velocities",
    "pulsers": "pulser settings",
    "defence": "point-defence settings",
    "repair": "systems to repair first",
    "cover": "ships to cover",
    "mission": "missions",
    **dict.fromkeys(
        ("fire", "hold"), "fire orders for the whole ship (priorities are written `fire at A then B`)"
    ),
}


class Book(OrderBook[Battle]):
    frame, types, steps = grammar.FRAME, grammar.TYPES, STEPS
    before_a_name, reserved = grammar.BEFORE_A_NAME, grammar.RESERVED
    as_printed = grammar.AS_PRINTED
    groups = ("all", "fleet")
    more_help = "`/rule query:orders` lists them all."

    def examples(self, battle: Battle) -> Sequence[str]:
        return (
            VECTOR_EXAMPLES if battle.step == "move" and battle.options.vector else super().examples(battle)
        )

    def check_seat(self, battle: Battle, seat: Seat) -> None:
        check_has_ships(battle, seat)

    def members(self, desk: Desk[Battle], group: str, clauses: Sequence[Clause]) -> Sequence[Unit]:
        fleet = desk.battle.fleet(desk.seat)
        if all(clause.verb == "mission" for clause in clauses):
            carriers = {g.carrier for g in desk.battle.groups if g.strength and g.side == desk.seat}
            return [ship for ship in fleet if ship.id in carriers] or fleet
        moves = any(clause.verb in (*STEERING, "withdraw", "ram") for clause in clauses)
        return [ship for ship in fleet if not idle_because(ship) and not (moves and ship.towed_by)]

    def arrange(self, desk: Desk[Battle], unit: Ship | Group, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """`clear` starts afresh, and an order for one weapon is an exception to one for the whole ship."""
        _check_agree(clauses)
        if isinstance(unit, Ship):
            _make_way(desk.battle, unit, clauses)
        return sorted(
            clauses,
            key=lambda clause: (clause.verb != "clear", _names_a_weapon(clause) or clause.verb == "snipe"),
        )

    def check(self, desk: Desk[Battle], unit: Ship | Group) -> None:
        if isinstance(unit, Ship):
            check_orders(desk.battle, unit)
            leave_squadron(desk, unit)
            if (
                len(desk.units) == 1
            ):  # before its harms are asked for; a fleet's order looks for followers only once
                pass_to_squadrons(desk, [unit])

    def check_all(self, desk: Desk[Battle], units: Sequence[Ship]) -> None:
        if len(units) > 1:
            pass_to_squadrons(desk, units)
        if desk.battle.step == "fire" and any(map(firing.sets_priorities, desk.clauses)):
            firing.check_in_reach(desk.battle, units)

    def harms(self, desk: Desk[Battle], unit: Ship) -> Sequence[Harm]:
        """Unless an order aims something, what could hit friends is the same for each of its ships."""
        if desk.battle.step == "move" and all(map(firing.sets_priorities, desk.clauses)):
            return ()  # the fire that they lead to spares friends
        if all(_only_aims(unit, clause) for clause in desk.clauses):  # what may hit it is as it was
            return harms_of_orders(desk.battle, unit, [unit.id] if is_menacing(desk.battle, unit) else [])
        if "menacing" not in desk.found or any(map(_aims, desk.clauses)):
            desk.found["menacing"] = menacing(desk.battle, desk.seat)
        return harms_of_orders(desk.battle, unit, desk.found["menacing"])

    def accept(self, desk: Desk[Battle], unit: Ship, harms: Sequence[Harm]) -> None:
        if desk.battle.step == "deploy":
            return  # it may yet be placed elsewhere, so this is no order to withdraw
        kinds = {harm.kind for harm in harms}
        if "lost" in kinds and desk.battle.step == "move":
            unit.orders.daring |= bool(body_ahead(desk.battle, unit, unit.orders.helm))
        unit.orders.accept(
            leaving="leaves" in kinds, loss="lost" in kinds, shots=bool(kinds - {"leaves", "lost"})
        )

    def warning(self, desk: Desk[Battle], unit: Ship, harms: Sequence[Harm]) -> Refusal:
        if desk.text:
            usual = super().warning(desk, unit, harms)
            text, button = str(usual), usual.offer
        else:  # a slash command, which has no place for the word
            text = f"With that order {unit.shown} would {listing(harm.would for harm in harms)}."
            order = f"#{unit.id} {firing.as_typed(unit, desk.clauses[0])} confirm"
            button = Button("Confirm", Press(order), "danger")
        if shot := next(filter(fatal, gunnery.ordered_shots(desk.battle, unit)), None):
            can_stop = not course_of(desk.battle, unit, brake(desk.battle, unit)).move.velocity
            way = "`stop, fire mad` stops first" if can_stop else "Slow down first"
            text = f"That would **destroy {unit.shown}**: {fatal(shot)} (M.A.D.). {way}."
        return Illegal(text, button)


def _names_a_weapon(clause: Clause) -> bool:
    return clause.verb in ("fire", "hold") and bool(clause.args[0]) and not firing.sets_priorities(clause)


def _only_aims(ship: Ship, clause: Clause) -> bool:
    """It leaves the ship's move as it is."""
    if clause.verb != "fire" or clause.args[0] in firing.LAUNCHED:
        return False
    return not firing.takes_whole_turn(ship, clause)


def _aims(clause: Clause) -> bool:
    return _names_a_weapon(clause) or clause.verb in ("arm", "detonate")


def _check_agree(clauses: Sequence[Clause]) -> None:
    settled: dict[tuple[str, str], Clause] = {}
    for clause in clauses:
        what, weapon = SETTLES.get(clause.verb, ""), ""
        if _names_a_weapon(clause):
            what, weapon = "orders for one weapon", clause.args[0]
        elif clause.verb in ("arm", "disarm"):
            what, weapon = "orders to charge one weapon", clause.args[0]
        if what and settled.setdefault((what, weapon), clause) != clause:
            raise contradiction(what)


def _make_way(battle: Battle, ship: Ship, clauses: Sequence[Clause]) -> None:
    """An order that takes the whole turn replaces whatever was entered before."""
    always = {
        "mission",
        "loadout",
        "snipe",
        "clear",
        *(("repair", "dump", "repel", "assault") if ship.exposed else ()),
    }
    if (idle := idle_because(ship)) and any(clause.verb not in always for clause in clauses):
        raise Illegal(f"{ship.shown} {idle}.")
    whole = {clause for clause in clauses if firing.takes_whole_turn(ship, clause)}
    if len(whole) + any(clause.verb == "shroud" for clause in clauses) > 1:
        raise contradiction("special orders that each take the whole turn")
    if whole and battle.step == "move":
        old = ship.orders
        old.standing.withdrawing = False
        ship.orders = ShipOrders(
            standing=old.standing, priorities=old.priorities, jettison=old.jettison, dump_core=old.dump_core
        )
