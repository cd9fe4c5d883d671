"""Whose orders they are, how their parts fit together, and the orders that every step takes."""

from collections.abc import Sequence

from bot.engine.orders.desk import Desk, OrderBook
from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Clause, Verbs
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import find
from bot.games.acta.model.house import LOCATIONS
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders import firing, grammar, moving
from bot.games.acta.play import defaults, forecast, gunnery
from bot.games.acta.play.steps import DECLARING, LOCATING, ROUTINE, STANDING, STEERING, STEPS

# Parts are entered in this sequence, and all others between the two groups, as they were typed.
_EARLY = ("auto", *STANDING, "first", *DECLARING, "come_from")
_LATE = ("leave", "drain", "face")
_ONCE = {"places": LOCATING, "facings": ("face",), "Power Drains": ("drain",)}

verbs = Verbs()


@verbs.unit("_DEFEND WORD")
def defend(desk: Desk[Battle], ship: Ship, word: str) -> None:
    ship.amend(defence=find(word, {how: how for how in ("spare", "all", "none")}, "defence"))


@verbs.unit("_REPAIR WORD")
def repair(desk: Desk[Battle], ship: Ship, word: str) -> None:
    ship.amend(repair=find(word, {"auto": None} | {at: at for at in LOCATIONS}, "track"))


@verbs.unit("_AUTO")
def auto(desk: Desk[Battle], ship: Ship) -> None:
    target = ship.orders.target if desk.battle.step == "move" else None
    ship.orders = defaults.standing_orders(desk.battle, ship)
    ship.amend(target=target)


@verbs.unit("_FIRST")
def first(desk: Desk[Battle], ship: Ship) -> None:
    others = (other.orders.priority for other in desk.battle.on_table(ship.side) if other.id != ship.id)
    ship.amend(priority=1 + max(others, default=0))


class Book(OrderBook[Battle]):
    frame = grammar.FRAME
    types = grammar.TYPES
    steps = STEPS
    before_a_name = grammar.BEFORE_A_NAME
    reserved = grammar.RESERVED
    as_printed = grammar.AS_PRINTED
    groups = ("all", "civilians", "warships")

    def members(self, desk: Desk[Battle], group: str, clauses: Sequence[Clause]) -> Sequence[Ship]:
        battle, any_time = desk.battle, all(clause.verb in (*ROUTINE, "target") for clause in clauses)
        ships = battle.on_table(desk.seat) if any_time else battle.to_act(desk.seat)
        return [ship for ship in ships if group == "all" or ship.civilian == (group == "civilians")]

    def arrange(self, desk: Desk[Battle], unit: Ship, clauses: Sequence[Clause]) -> Sequence[Clause]:
        battle = desk.battle
        moving.check_present(unit)
        if all(clause.verb in STANDING for clause in clauses):
            return clauses
        _check_acting(battle, unit)
        parts = [clause for clause in clauses if clause.verb != "course"]
        if legs := tuple(leg for clause in clauses if clause.verb == "course" for leg in clause.args):
            parts.append(Clause("course", legs))
        if battle.one_ship:
            parts.append(Clause("first"))
        if battle.step == "move" and sum(part.verb in STEERING for part in parts) > 1:
            raise Unreadable(
                f"That gives {unit.shown} two moves. Plot one course, or give one aim such as `close on #2`."
            )
        if sum(part.verb in DECLARING for part in parts) > 1:
            raise Illegal(f"A ship takes one special action a turn. Choose one for {unit.shown}.")
        for kind, group in _ONCE.items():
            if sum(part.verb in group for part in parts) > 1:
                raise Unreadable(f"That gives {unit.shown} two {kind}. Choose one.")
        ranks = {verb: rank for rank, verb in enumerate((*_EARLY, "", *_LATE))}
        return sorted(parts, key=lambda part: ranks.get(part.verb, ranks[""]))

    def check(self, desk: Desk[Battle], unit: Ship) -> None:
        if desk.battle.step == "move" and any(clause.verb not in STANDING for clause in desk.clauses):
            moving.check(desk.battle, unit)

    def harms(self, desk: Desk[Battle], unit: Ship) -> Sequence[Harm]:
        battle = desk.battle
        targets = map(battle.ship, {shot.target for shot in gunnery.ordered(unit)})
        if battle.step == "fire" and not any(gunnery.in_blast(battle, target) for target in targets):
            return ()  # a panel tries dozens of shots, and only a blast makes one harmful
        return forecast.for_ship(battle, unit).harms

    def accept(self, desk: Desk[Battle], unit: Ship, harms: Sequence[Harm]) -> None:
        if any(harm.kind == "leaves" for harm in harms):
            moving.allow_leaving(unit)


def _check_acting(battle: Battle, ship: Ship) -> None:
    if ship.id not in battle.acting:
        if battle.step == "fire":
            firing.explain_idle(battle, ship)
        why = {
            "deploy": "deploys after the convoy" if ship.status == "waiting" else "has deployed",
            "move": "has moved this turn"
            if ship.now.moved
            else "moves later: civilians go first, then the side that lost the initiative",
            "fire": "has fired this turn" if ship.now.attacked else "cannot fire now",
        }
        raise Illegal(f"{ship.shown} {why[battle.step]}. See `/orders` for what is needed.")
