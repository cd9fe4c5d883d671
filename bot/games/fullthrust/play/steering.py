"""The helm that Ready alone gives: straight on, or the least change that keeps a ship in the battle (ruling)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from bot.engine.copies import changed
from bot.engine.events import Seat
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.facts import Steered
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.ranges import in_range, nearest, nearest_ahead
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Template
from bot.games.fullthrust.model.terrain import Feature, moved_on
from bot.games.fullthrust.model.units import Mine, Ship
from bot.games.fullthrust.play.hazards import Hazards, bodies_ahead, furthest_move, hazards_of, reach_of
from bot.games.fullthrust.play.lookahead import Flight, turns_safe, wear
from bot.games.fullthrust.rules import deployment
from bot.games.fullthrust.rules.checks import idle_because
from bot.games.fullthrust.rules.registry import WEAPONS
from bot.games.fullthrust.rules.systems import explosives
from bot.games.fullthrust.rules.terrain.passage import course_of
from bot.games.fullthrust.rules.weapons.bobbler import least_class

WIDEST_DOUBLE_TURN = 4
LONGEST_WAY_OUT = 40  # turns
PURSUERS = 16  # the nearest enemies, that a ship runs from on a table with no edges
A_LOSS = 100  # what it weighs, against a template or a point of damage


def turns_left(battle: Battle) -> int:
    return max(1, battle.options.turns - max(1, battle.turn) + 1)


def turns_on_table(battle: Battle, ship: Ship, order: Helm) -> int:
    """And out of bodies, with that order now and the best ones afterwards. 0 if it is lost at once."""
    return turns_safe(Flight.of(battle, ship).after(order), turns_left(battle))


def _turns_as_meant(battle: Battle, ship: Ship, order: Helm) -> int:
    """The edge is no danger to a ship that means to leave."""
    most, flight = turns_left(battle), Flight.of(battle, ship, edges=not _means_to_leave(ship)).after(order)
    return (
        most
        if _means_to_leave(ship) and not flight.struck and not battle.holds(flight.at)
        else turns_safe(flight, most)
    )


def is_safe(battle: Battle, ship: Ship, order: Helm) -> bool:
    return turns_on_table(battle, ship, order) >= turns_left(battle)


def terrain_toll(battle: Battle, ship: Ship, order: Helm) -> float:
    """In points of damage. To touch a body at all counts as one, and harm in later turns by half."""
    if not battle.terrain:
        return 0
    passage = course_of(battle, ship, order)
    harm = sum(risk.damage + A_LOSS * risk.loss for _, risk in passage.risks(ship.drive))
    if not all(feature.solid for feature in battle.terrain):
        harm += wear(Flight.of(battle, ship).after(order)) / 2
    return harm + any(feature.solid for feature in passage.met)


def _mines_about(ship: Ship, mines: Sequence[Mine]) -> list[Mine]:
    """Those that would attack it in the next two turns, and that it is not already too near to escape."""
    if not mines:
        return []
    cloaked = ship.orders.cloak or (ship.cloak and ship.orders.standing.cloaked_for != 1)
    if cloaked or explosives.is_sweeping(ship, ordered=True):
        return []
    furthest = 2 * furthest_move(ship.velocity, ship.drive.thrust) + ship.drive.thrust + explosives.MINE_REACH
    hostile = [mine for mine in mines if mine.side != ship.side]
    return [
        mine
        for mine in in_range(ship.at, furthest, hostile)
        if ship.at.range_to(mine.at) > explosives.MINE_REACH
    ]


def _mine_toll(battle: Battle, ship: Ship, order: Helm, mines: Sequence[Mine]) -> float:
    """One that it could no longer miss in the next turn counts by half."""
    if not mines:
        return 0
    if (now := sum(1 for _ in explosives.mines_met(ship.plot(order).path, mines))) or turns_left(battle) == 1:
        return now
    there = changed(moved(ship, order), {"last_helm": order})
    later = (Helm(), *Flight.of(battle, there).escapes())
    return all(any(explosives.mines_met(there.plot(each).path, mines)) for each in later) / 2


def _is_nova(ship: Ship, slot: int) -> bool:
    return WEAPONS[ship.systems[slot].kind].stance == "nova"


def _coasts(ship: Ship) -> bool:
    """It has an order that allows no thrust."""
    orders = ship.orders
    nova = any(aim and _is_nova(ship, slot) for slot, aim in orders.aims.items())
    return nova or orders.launch or orders.special not in ("", "shroud")


def is_unsteered(ship: Ship) -> bool:
    return not (ship.orders.helm.thrust or ship.orders.straight_on or _coasts(ship))


def overrules(ship: Ship, order: Helm) -> bool:
    """Whether it goes against what was ordered. To fill in the half of a move that was left out does not."""
    wanted = ship.orders.helm
    if not wanted.thrust:
        return order != wanted and not is_unsteered(ship)
    if wanted.burns or wanted.roll != order.roll:
        return order != wanted
    return wanted.turns not in ((), order.turns) or wanted.change not in (0, order.change)


def _alternatives(battle: Battle, ship: Ship) -> Iterator[Helm]:
    """Legal orders, the nearest to the ship's own first. Slowing down comes before turning."""
    wanted, drive = ship.orders.helm, ship.drive
    yield wanted
    if ship.vector:
        end = ship.plot(wanted).end
        yield from sorted(
            drive.choices(ship.velocity), key=lambda o: (ship.plot(o).end.range_to(end), o.thrust)
        )
        return

    def distance(order: Helm) -> tuple[bool, int, int]:
        turn, change = abs(sum(order.turns) - sum(wanted.turns)), abs(order.change - wanted.change)
        return overrules(ship, order), turn + change, turn

    slower = range(1, min(ship.velocity, drive.thrust - wanted.turning) + 1)
    same_turns = [wanted.but(change=-less) for less in slower]
    yield from sorted([*same_turns, *drive.choices(ship.velocity)], key=distance)
    widest, flight = min(drive.most_turn, WIDEST_DOUBLE_TURN), Flight.of(battle, ship)
    pairs = product(range(-widest, widest + 1), repeat=2)
    yield from (flight.braking(a, b) for a, b in pairs if a and b and abs(a) + abs(b) <= widest)


def safest(battle: Battle, ship: Ship, hazards: Sequence[Template] = (), mines: Sequence[Mine] = ()) -> Helm:
    """If nothing keeps it on the table for good, whatever keeps it longest: its drive may yet be repaired."""
    best, merit = ship.orders.helm, (0, -math.inf if battle.terrain or mines else 0)
    for order in _alternatives(battle, ship):
        turns = _turns_as_meant(battle, ship, order)
        if (turns, 0) <= merit:  # no better, even if nothing hits it
            continue
        hits = _mine_toll(battle, ship, order, mines)
        if hazards:
            end, too_many = ship.plot(order).end, -merit[1] if turns == merit[0] else math.inf
            covering = (1 for hazard in hazards if hazard.covers(end))
            hits += sum(islice(covering, math.ceil(min(too_many, len(hazards)))))
        hits += terrain_toll(battle, ship, order) if is_unsteered(ship) or not turns else 0
        if (turns, -hits) > merit:
            best, merit = order, (turns, -hits)
        if merit == (turns_left(battle), 0):
            break
    return best


def _way_out(battle: Battle, ship: Ship) -> Helm:
    """The order that takes it off the table soonest, with the least thrust; with no edges, furthest from the enemy."""
    start = Flight.of(battle, ship)
    foes = (
        []
        if start.corner
        else [foe.coasts_to for foe in nearest(ship.at, battle.enemies(ship.side), PURSUERS)]
    )

    def turns(order: Helm) -> float:
        flight = start.after(order)
        if not flight.corner:
            later = flight.after(flight.hastening())
            return -min((later.at.range_to(foe) for foe in foes), default=0)
        for count in range(LONGEST_WAY_OUT):
            if flight.is_lost or not flight.drive.thrust:
                return count if flight.is_lost and not flight.struck else math.inf
            flight = flight.after(flight.hastening())
        return math.inf

    ranked = sorted(
        ship.drive.choices(ship.velocity),
        key=lambda order: (terrain_toll(battle, ship, order), turns(order), order.thrust, order.turning),
    )
    clear = (order for order in ranked if _turns_as_meant(battle, ship, order) >= turns_left(battle))
    return next(clear, ranked[0])


def _means_to_leave(ship: Ship) -> bool:
    return ship.orders.standing.withdrawing or ship.orders.special == "jump"


def _is_steerable(ship: Ship) -> bool:
    """One that bobbles itself is not lost if it drifts off."""
    return (
        not idle_because(ship) and ship.orders.special != "bobble" and not ship.towed_by and not ship.reeling
    )


class Helms:
    """The moves that the ships of a table are about to make. Each is worked out when it is first asked for."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._hazards: dict[Seat, Hazards] = {}
        self._orders: dict[int, Helm] = {}
        self._ends: dict[int, Point] = {}

    @cached_property
    def _mines(self) -> list[Mine]:
        return self.battle.every(Mine)

    def of(self, ship: Ship) -> Helm:
        if ship.id not in self._orders:
            self._orders[ship.id] = self._choose(ship)
        return self._orders[ship.id]

    def _choose(self, ship: Ship) -> Helm:
        if not _is_steerable(ship):
            return Helm()
        if ship.orders.daring:
            return ship.orders.helm
        if not is_unsteered(ship):
            return safest(self.battle, ship)
        return _way_out(self.battle, ship) if _means_to_leave(ship) else self._dodge(ship)

    def _dodge(self, ship: Ship) -> Helm:
        battle, mines = self.battle, _mines_about(ship, self._mines)
        if ship.side not in self._hazards:
            self._hazards[ship.side] = hazards_of(battle, ship.side)
        hazards = self._hazards[ship.side]

        def way_round() -> Helm:
            reach = reach_of(ship, ())
            return safest(battle, ship, [area for area in hazards.areas if area.gap(ship.at) <= reach], mines)

        if mines or not hazards.areas:
            return way_round()
        if (
            flight := (Flight.of(battle, ship), ship.orders.helm, turns_left(battle))
        ) not in hazards.ways_round:
            hazards.ways_round[flight] = way_round()
        return hazards.ways_round[flight]

    def settled(self, ship: Ship) -> Ship:
        """With its way round the hazards as its own order, for a table that leaves them out."""
        if not (ship.on_table and _is_steerable(ship) and is_unsteered(ship)) or _means_to_leave(ship):
            return ship
        return changed(ship, {"orders": changed(ship.orders, {"helm": self.of(ship), "straight_on": True})})

    def end(self, ship: Ship) -> Point:
        if ship.on_table and ship.id not in self._ends:
            self._ends[ship.id] = course_of(self.battle, ship, self.of(ship)).move.end
        return self._ends.get(ship.id, ship.at)

    def moved(self, ship: Ship) -> Ship:
        """As its coming move leaves it. Read it, never change it."""
        if not ship.on_table:
            return ship
        order = self.of(ship)
        return changed(moved(ship, order), course_of(self.battle, ship, order).move.outcome)

    def ending_in(self, area: Template, ships: Sequence[Ship]) -> Iterator[Ship]:
        """Those whose moves will end in it, the nearest to its middle first. Only those near enough are steered."""
        bodies = bodies_ahead(self.battle)
        near = [ship for ship in ships if ship.on_table and area.gap(ship.at) <= reach_of(ship, bodies)]
        return (
            ship for ship in nearest_ahead(area.bounds[0], near, len(near)) if area.covers(self.end(ship))
        )


def would_be_overruled(battle: Battle, ship: Ship) -> bool:
    """Its orders lead off the table or into a body, though others would not."""
    if not _is_steerable(ship) or ship.orders.daring or is_unsteered(ship):
        return False
    return overrules(ship, safest(battle, ship))


def body_ahead(battle: Battle, ship: Ship, order: Helm) -> Feature | None:
    """The body that it may strike with that order, now or unavoidably later."""
    flight = Flight.of(battle, ship, edges=False).after(order)
    if not flight.struck and not battle.holds(flight.at):
        return None
    if not battle.terrain or turns_safe(flight, turns_left(battle)) >= turns_left(battle):
        return None
    for _ in range(turns_left(battle)):
        if flight.struck:
            break
        flight = flight.after(flight.slowing())
    return flight.struck


def _terrain_ahead(battle: Battle, ship: Ship, order: Helm) -> Feature | None:
    """The nearest piece in its way, if terrain counts against that order."""
    if not terrain_toll(battle, ship, order):
        return None
    move = course_of(battle, ship, order).move
    return min(moved_on(battle.terrain), key=lambda feature: feature.gap((*move.path, move.coasts_to)))


def _can_bobble_itself(ship: Ship) -> bool:
    return not (ship.cloak or ship.orders.cloak) and any(
        gun.rating >= least_class(ship.design.mass) for gun in ship.working("bobbler")
    )


def _is_lost_unasked(battle: Battle, ship: Ship, order: Helm) -> bool:
    return not ship.orders.daring and Flight.of(battle, ship).after(order).is_lost


def steer(turn: Turn) -> None:
    """Settle every ship's move. A Bobbler is the last resort."""
    battle, mines, helms = turn.battle, turn.battle.every(Mine), Helms(turn.battle)
    for ship, order in [(ship, helms.of(ship)) for ship in battle.ships if ship.on_table]:
        orders, wanted = ship.orders, ship.orders.helm
        if _means_to_leave(ship) and (is_unsteered(ship) or order == wanted):
            orders.helm = order
        elif order != wanted:
            orders.helm, dropped = order, _coasts(ship)
            if dropped:
                orders.special, orders.launch = "", False
                orders.aims = {s: a for s, a in orders.aims.items() if not a or not _is_nova(ship, s)}
            dodges = turns_on_table(battle, ship, wanted) >= turns_on_table(battle, ship, order)
            body = body_ahead(battle, ship, wanted) or (
                _terrain_ahead(battle, ship, wanted) if dodges else None
            )
            mined = dodges and _mine_toll(battle, ship, wanted, _mines_about(ship, mines))
            turn.note(
                Steered(
                    ship, wanted, order, "mine" if mined else "hazard" if dodges else "edge", dropped, body
                )
            )
        elif _is_steerable(ship) and _can_bobble_itself(ship) and _is_lost_unasked(battle, ship, order):
            orders.helm, orders.special, orders.bobble_turns, orders.launch = Helm(), "bobble", 1, False
            orders.aims = {}
            turn.note(
                Steered(ship, wanted, None, "edge", terrain=Flight.of(battle, ship).after(order).struck)
            )


def doomed(battle: Battle) -> Iterator[tuple[Ship, int, Feature | None]]:
    """The ships that no order saves, each with the turn in which it must leave, or strike that body."""
    for ship in battle.exposed() if battle.step == "move" else ():
        if ship.unidentified:  # its real thrust is not known here
            continue
        if not ship.in_command:
            if (flight := Flight.of(battle, ship).after(Helm())).is_lost:
                yield ship, battle.turn, flight.struck
        elif not _can_bobble_itself(ship) and not ship.towed_by:
            order = safest(battle, ship)
            if (turns := turns_on_table(battle, ship, order)) < turns_left(battle):
                yield ship, battle.turn + turns, body_ahead(battle, ship, order)


def starts_doomed(battle: Battle, ship: Ship) -> bool:
    """From where it is to deploy, no order keeps it on the table."""
    start = ship.arrival.placing if ship.arrival else deployment.placing(ship)
    placed = changed(ship, {"at": start.at, "course": start.course, "velocity": start.velocity})
    stays = turns_on_table(battle, placed, safest(battle, placed)) >= turns_left(battle)
    return not stays and not _can_bobble_itself(ship)


def moved(ship: Ship, order: Helm) -> Ship:
    """It shares its systems and orders with the ship: read it, never change it."""
    return changed(ship, ship.plot(order).outcome | {"rolled": ship.rolled != order.roll})


def after_moving(battle: Battle, ships: Iterable[Ship] | None = None) -> Battle:
    """The table with only the ships moved, or only those, for measuring. Read it, never change it."""
    there = map(Helms(battle).moved, battle.ships if ships is None else ships)
    units = battle.units | {ship.id: ship for ship in there}
    return changed(battle, {"units": units, "terrain": moved_on(battle.terrain)})
