"""What self-play checks Full Thrust's defaults, forecast and reports against."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from bot.engine.battles.audit import Audit
from bot.engine.copies import changed
from bot.engine.events import Fact, Seat
from bot.engine.plane import Point
from bot.games.fullthrust.model import facts, movement_facts
from bot.games.fullthrust.model.attacks import Shot, Strike
from bot.games.fullthrust.model.boarding_facts import Crossed
from bot.games.fullthrust.model.movement import Drive, plot
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import AnyUnit, Group, Ship
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.registry import ORDNANCE
from bot.games.fullthrust.rules.terrain.passage import course_of
from bot.games.fullthrust.rules.wings import LIGHT_GROUP_SIZE


def _can_stay(battle: Battle, ship: Ship, drive: Drive, turns: int) -> bool:
    """By trying every order in every turn, which the default's own search does not."""

    @cache
    def stays(at: Point, course: int, velocity: int, turned: bool, turns: int) -> bool:
        if not battle.holds(at) or not velocity or not turns:
            return battle.holds(at)
        orders = Drive(drive.thrust, drive.advanced, turned).choices(velocity)
        moves = ((plot(at, course, velocity, o), o) for o in sorted(orders, key=lambda order: order.change))
        return any(stays(m.end, m.course, m.velocity, bool(o.turns), turns - 1) for m, o in moves)

    return stays(ship.at, ship.course, ship.velocity, bool(ship.last_helm.turns), turns)


def _could_have_dodged(before: Battle, ship: Ship, end: Point, turns: int) -> bool:
    """It ends under a template that was in flight, though an order kept it clear of all, and on the table."""
    areas = [ORDNANCE[m.weapon].area(m) for m in before.markers if ORDNANCE[m.weapon].indiscriminate]
    if not any(area.covers(end) for area in areas):
        return False
    for order in ship.drive.choices(ship.velocity):
        move = ship.plot(order)
        there = {"at": move.end, "course": move.course, "velocity": move.velocity, "last_helm": order}
        clear = not any(area.covers(move.end) for area in areas)
        if clear and _can_stay(before, changed(ship, there), ship.drive, turns - 1):
            return True
    return False


def _could_have_survived(before: Battle, ship: Ship) -> bool:
    """Some order ends this turn on the table, with no chance of a collision."""
    passages = (course_of(before, ship, order) for order in ship.drive.choices(ship.velocity))
    return any(
        before.holds(each.move.end) and not any(risk.loss for _, risk in each.risks(ship.drive))
        for each in passages
    )


def _first_turn(noted: Sequence[Fact]) -> Sequence[Fact]:
    """Play goes on into the next turn when nobody has a choice in it."""
    moved, fired = set(), False
    for place, fact in enumerate(noted):
        if isinstance(fact, facts.Moved):
            if fired or fact.side in moved:
                return noted[:place]
            moved.add(fact.side)
        fired = fired or isinstance(fact, facts.Volley | facts.Lull)
    return noted


class Checks(Audit[Battle]):
    def condition(self, battle: Battle, unit: AnyUnit) -> Mapping[str, int]:
        if isinstance(unit, Group):
            return {"fighters lost": LIGHT_GROUP_SIZE - unit.strength}
        if not isinstance(unit, Ship):
            return {}
        return {
            "gone": bool(unit.fate),
            "off the table": unit.outside and not unit.awaited,
            "bobbled": sum(not bobble.secret for bobble in unit.bobbles),
            **{f"system {system.slot} hit": system.hits for system in unit.systems},
        }

    def thrown_away(self, before: Battle, noted: Sequence[Fact], after: Battle, seat: Seat) -> Iterator[str]:
        for fact in noted:
            match fact:
                case Strike(by, _, means, target) if by.side == target.side == seat:
                    # A scattergun's stray point is the price of stopping far more, unless it is the last.
                    if means != "explosion" and (means != "stray fire" or target.fate):
                        yield f"{target.name} was hit by its own side's {means}"
                case facts.CraftLost(Group() as group, by=Shot() as shot) if (
                    group.side == shot.ship.side == seat
                ):
                    yield f"{group.name} was swept by {shot.ship.name}"
                case facts.Overloaded(shot) if shot.ship.side == seat:
                    yield f"{shot.ship.name} was destroyed by its own weapon"
        if before.step == "move" and len(_first_turn(noted)) == len(noted):
            turns = before.options.turns - before.turn + 1
            for ship in (ship for ship in before.fleet(seat) if ship.in_command and not ship.reeling):
                later = after.ship(ship.id) or ship
                if ship.vector or before.terrain or before.options.scrolling:
                    perils = (f for f in noted if isinstance(f, movement_facts.Endangered) and f.deadly)
                    lost = later.fate == "withdrew" or any(f.ship.id == ship.id for f in perils)
                    if lost and not ship.jumping and _could_have_survived(before, ship):
                        yield f"{ship.name} could have stayed on the table, and out of bodies"
                    continue
                lost = later.fate == "withdrew" or (
                    later.exposed and not _can_stay(after, later, ship.drive, turns - 1)
                )
                if lost and _can_stay(before, ship, ship.drive, turns):
                    yield f"{ship.name} could have stayed on the table, and now cannot"
                if not ship.jumping and _could_have_dodged(before, ship, later.at, turns):
                    yield f"{ship.name} could have kept clear of a template in flight"

    def quieten(self, view: Battle, seat: Seat) -> None:
        for ship in (ship for ship in view.ships if ship.side != seat):
            ship.orders.aims = {gun.slot: None for gun in gunnery.weapons_of(ship)}
            ship.orders.priorities = ()

    def promises(self, after: Battle, noted: Sequence[Fact], seat: Seat) -> Mapping[str, object]:
        first = _first_turn(noted)
        if len(first) < len(noted):
            return {}  # its ships have moved on again, and the facts hold the ships
        own = [ship for ship in after.ships if ship.side == seat]
        returned = {f.ship.id for f in noted if isinstance(f, facts.Status) and f.what == "returns"}
        chance = movement_facts.DroppedIn | movement_facts.Strained | movement_facts.Endangered
        returned |= {f.ship.id for f in noted if isinstance(f, chance)}

        def unscrolled(at: Point) -> tuple[float, ...]:
            return tuple(round(n - by, 4) for n, by in zip(at, after.scrolled, strict=True))

        promised: dict[str, object] = {
            f"where {ship.name} ends": (unscrolled(ship.at), ship.course, ship.velocity, ship.drift)
            for ship in own
            if ship.id not in returned
        }
        launches = [fact for fact in noted if isinstance(fact, facts.Launched)]
        scrambles = [fact for fact in noted if isinstance(fact, facts.Scrambled)]
        volleys = [fact for fact in noted if isinstance(fact, facts.Volley)]
        # Fire that was ordered with movement hangs on any dice that come before it.
        early = noted[: noted.index(volleys[0])] if volleys else noted
        rolled = (
            facts.Damage
            | facts.CraftLost
            | facts.Charging
            | facts.Defended
            | facts.Jump
            | facts.Scanned
            | facts.MineSwept
            | facts.Scramble
            | Crossed
        )
        certain = not any(isinstance(fact, rolled) for fact in early)
        # Both a forecast and a side that is still to be asked stop at the fire step. Only the first has volleys.
        told = bool(volleys) if after.step == "fire" else certain
        told &= not any(
            isinstance(f, chance | movement_facts.Sighting | movement_facts.Rammed) for f in noted
        )
        for ship in own:
            promised[f"what {ship.name} launches"] = [
                *((each.shot.system.slot, each.shot.point) for each in launches if each.shot.ship is ship),
                *(group.id for each in scrambles if each.carrier is ship for group in each.groups),
            ]
            if told:
                shots = (volley for volley in volleys if volley.shot.ship is ship)
                fired = [(each.shot.system.slot, [victim.id for victim in each.victims]) for each in shots]
                promised[f"what {ship.name} fires at"] = fired or None
        return promised
