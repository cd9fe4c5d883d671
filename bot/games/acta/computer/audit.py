"""What self-play checks the defaults, the forecast and the reports against. It shares no search with the helm."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product, takewhile

from bot.engine.battles.audit import Audit
from bot.engine.events import Fact, Seat
from bot.engine.plane import off_bow
from bot.games.acta.model import facts
from bot.games.acta.model.facts import Unasked
from bot.games.acta.model.orders import Helm, Pose, ShipOrders, Special
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Counter, Ship
from bot.games.acta.rules import movement, specials
from bot.games.acta.rules.attacks import Aimed, Attacked, Volley
from bot.games.acta.rules.boarding import Boarded, Raided, most_marines
from bot.games.acta.rules.damage import BLAST_RANGE

_IDLE = ShipOrders(helm=Helm(aim="course"), special=Special(name="no action"), shots=(), defence="none")
_DETOUR = 3  # moves; no way round an asteroid field takes more


class Checks(Audit[Battle]):
    def condition(self, battle: Battle, unit: Ship | Counter) -> Mapping[str, int]:
        if not isinstance(unit, Ship):
            return {}
        return {
            "gone": not unit.in_play,
            "crippled": unit.crippled,
            f"held by the {unit.side}": 1,
            "hull lost": unit.design.damage - unit.hull,
            **{f"{at} critical": level for at, level in unit.criticals.items()},
        }

    def thrown_away(self, before: Battle, facts: Sequence[Fact], after: Battle, seat: Seat) -> Iterator[str]:
        yield from _bad_moves(before, facts, seat)
        yield from _bad_fire(before, facts, seat)

    def quieten(self, view: Battle, seat: Seat) -> None:
        for ship in view.ships:
            if ship.side != seat:
                ship.orders = _IDLE

    def promises(self, after: Battle, facts: Sequence[Fact], seat: Seat) -> Mapping[str, object]:
        done: dict[str, object] = {}
        counts = dict.fromkeys((ship.id for ship in after.fleet_of(seat) + after.on_table(seat)), 0)
        for fact in takewhile(lambda fact: not isinstance(fact, Unasked), facts):
            if _is_luck(fact):  # it may have changed all that follows
                return done
            for ship, deed in _deeds(after, fact):
                if ship.side == seat:
                    counts[ship.id] = counts.get(ship.id, 0) + 1
                    done[f"{ship.name}'s act {counts[ship.id]}"] = deed
        return done | {f"{after.ship(number).name}'s act {n + 1}": None for number, n in counts.items()}


def _is_luck(fact: Fact) -> bool:
    match fact:
        case facts.Declared(failure=damage) | facts.MetAsteroids(damage=damage):
            return damage is not None
        case Volley(aimed):
            return not aimed.target.on_table
    return isinstance(fact, Boarded | Raided)


def _deeds(after: Battle, fact: Fact) -> Iterator[tuple[Ship, object]]:
    match fact:
        case facts.Deployed(side):
            yield from ((ship, ship.pose) for ship in after.on_table(side))
        case facts.Steered(plot):
            yield plot.ship, (plot.path, plot.special, plot.drain)
        case facts.Left(ship, "edge"):
            yield ship, "leaves"
        case facts.OutOfReach(ship):
            yield ship, "falls short"
        case Aimed(ship, weapon, target, aim):
            yield ship, (weapon, target.name, aim.dice)


def _could_leave(battle: Battle, ship: Ship, start: Pose, moves: int, slack: float = -1) -> bool:
    """By warp, or by making for some edge, perhaps after a pivot. It must pass within `slack` inches of it."""
    if moves > 0 and not specials.why_not(battle, ship, "warp"):
        return True
    limits = movement.limits(battle, ship)
    for way, pivots in product((0, 90, 180, 270), (0, 1)):
        at, heading = start
        for move in range(moves):
            for inches in [0] if move < pivots else range(1, limits.speed + 1):
                at = at.step(heading, 1) if inches else at
                if battle.margin(at) < slack:
                    return True
                if inches % limits.run == 0:
                    heading += max(-limits.angle, min(limits.angle, off_bow(way, heading)))
    return False


def _bad_moves(before: Battle, happened: Sequence[Fact], seat: Seat) -> Iterator[str]:
    moves = before.turns_left + 1
    unlucky = {fact.ship.id for fact in happened if isinstance(fact, facts.Declared) and fact.failure}
    for fact in happened:
        if not isinstance(fact, facts.Steered) or (ship := before.ship(fact.plot.ship.id)).side != seat:
            continue
        path, special, raiding = fact.plot.path, fact.plot.special, seat == before.raider
        pressed = raiding and not _could_leave(before, ship, ship.pose, max(0, moves - _DETOUR))
        if any(not piece.holds(ship.at) for piece in fact.asteroids) and not pressed:
            yield f"{ship.name} flew into asteroids"
        if movement.leaves(before, path):
            if not raiding:
                yield f"{ship.name} left the convoy"
        elif raiding and ship.id not in unlucky and not (special and special.name == "warp"):
            in_time = _could_leave(before, ship, ship.pose, moves)
            if in_time and not _could_leave(before, ship, Pose(path.end, path.heading), moves - 1, slack=1):
                yield f"{ship.name} can no longer leave in time"


def _bad_fire(before: Battle, happened: Sequence[Fact], seat: Seat) -> Iterator[str]:
    """A kill that average dice would have made is no accident."""
    shots = [fact for fact in happened if isinstance(fact, Aimed) and before.ship(fact.ship.id).side == seat]
    for fact in happened:
        if not (isinstance(fact, Attacked) and fact.damage.destroyed):
            continue
        target = before.ship(fact.damage.ship.id)
        hits = sum(shot.aim.mean_hits for shot in shots if shot.target.id == target.id)
        if hits < target.shielding + target.hull:
            continue
        near = [ship for ship in before.on_table(seat) if ship.range_to(target) <= BLAST_RANGE]
        if near:
            yield f"{target.name} was destroyed beside {near[0].name}"
        boarders = seat == before.raider and any(most_marines(ship) for ship in before.on_table(seat))
        if target.civilian and boarders and _could_leave(before, target, target.pose, before.turns_left - 1):
            yield f"{target.name} was destroyed, and could have been a prize"
