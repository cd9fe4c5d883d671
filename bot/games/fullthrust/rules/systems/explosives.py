"""Mines, their sweepers, and suicide charges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.engine.orders.forecast import by_chance
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Blow, Hit, Turn
from bot.games.fullthrust.model.design import Cost, Mount
from bot.games.fullthrust.model.facts import CraftLost, Detonated, MineLaid, MineMet, MineSwept
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.ranges import SLACK, distances, in_range
from bot.games.fullthrust.model.units import Mine, Ship, System
from bot.games.fullthrust.rules import hits, protection
from bot.games.fullthrust.rules.systems.kind import Kind
from bot.games.fullthrust.rules.weapons.weapon import band

MINE_REACH, MINE_DICE = 3, 4
CLEARED_ON = 3


class MineLayer(Kind):
    id, name, aliases = "minelayer", "Minelayer", ("mine layer", "mines")
    usual_rounds, most_rounds = 2, 99
    settings = {
        "off": "It lays nothing",
        "on": "A mine each turn, halfway along its move",
        "start": "A mine each turn, where its move starts",
        "end": "A mine each turn, where its move ends",
    }
    repair_rank = 7

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(2 + mount.rounds, 6 + 2 * mount.rounds)

    def begin_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        """The mine tells of the order soon enough."""

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"{system.left} of {system.rounds} left"

    def after_moving(self, turn: Turn, ship: Ship, system: System) -> None:
        where, path = self.wanted(ship, system), ship.trail or (ship.at,)
        if where == "off" or system.empty or ship.cloak or ship.stance or protection.is_reflecting(ship):
            return
        middle = (
            path[1] if len(path) == 3 else Point((path[0].x + ship.at.x) / 2, (path[0].y + ship.at.y) / 2)
        )
        at = {"start": path[0], "on": middle, "end": ship.at}[where]
        battle = turn.battle
        mine = Mine(id=battle.unnamed_id(), name="", side=ship.side, at=at, layer=ship.id, laid=battle.turn)
        battle.units[mine.id] = mine
        system.spent += 1
        turn.note(MineLaid(ship, mine))


class MineSweeper(Kind):
    id, name, aliases = "minesweeper", "Minesweeper", ("mine sweeper", "sweeper")
    price = Cost(5, 15)
    settings = {"off": "The ship fights as usual", "on": "Clears mines within 3 mu; only point defence fires"}
    repair_rank = 7


def is_sweeping(ship: Ship, *, ordered: bool = False) -> bool:
    """Now, or once its movement orders are revealed."""
    sweepers = ship.working(MineSweeper.id)
    return any((MineSweeper().wanted(ship, each) if ordered else each.setting) == "on" for each in sweepers)


def _legs(path: tuple[Point, ...]) -> Iterator[tuple[Point, Point]]:
    return pairwise(path if len(path) > 1 else path * 2)


def meets_at(path: tuple[Point, ...], mine: Mine) -> float | None:
    """How far through its move a ship first comes within the mine's reach, from 0 to 1, to the nearest mu."""
    legs = list(_legs(path))
    length, flown = sum(start.range_to(end) for start, end in legs), 0.0
    for start, end in legs:
        if mine.at.range_to_segment(start, end) <= MINE_REACH:
            ahead = max(0, start.range_to(mine.at) - MINE_REACH)
            return (flown + ahead) / length if length else 0
        flown += start.range_to(end)
    return None


def mines_met(path: tuple[Point, ...], mines: Sequence[Mine]) -> Iterator[Mine]:
    """Only those about the middle of the path are measured."""
    start, end = path[0], path[-1]
    middle = Point((start.x + end.x) / 2, (start.y + end.y) / 2)
    reach = max(math.dist(middle, point) for point in path) + MINE_REACH + SLACK
    for mine, far in zip(mines, distances(middle, mines), strict=True):
        if far <= reach and any(mine.at.range_to_segment(*leg) <= MINE_REACH for leg in _legs(path)):
            yield mine


def trip_mines(turn: Turn) -> None:
    """A mine is live from the turn after it is laid. The first enemy to pass it sets it off, or sweeps it."""
    battle = turn.battle
    if not (mines := [mine for mine in battle.every(Mine) if mine.laid < battle.turn]):
        return
    prey = {side: [s for s in battle.enemies(side) if s.exposed and not s.cloak] for side in battle.sides}
    longest = max((ship.at.range_to(point) for ship in battle.ships for point in ship.trail), default=0)
    for mine in mines:
        ships = in_range(mine.at, MINE_REACH + longest + 1, prey[mine.side])
        times = ((meets_at(ship.trail or (ship.at,), mine), n) for n, ship in enumerate(ships))
        for _, index in sorted((time, n) for time, n in times if time is not None):
            if mine.id in battle.units:
                with by_chance():
                    _pass(turn, ships[index], mine)


def _pass(turn: Turn, ship: Ship, mine: Mine) -> None:
    battle = turn.battle
    turn.note(MineMet(ship, mine))
    if is_sweeping(ship):
        face = turn.dice.d6("sweeping a mine")
        turn.note(MineSwept(ship, mine, face, cleared=face >= CLEARED_ON))
        if face >= CLEARED_ON:
            del battle.units[mine.id]
        if face > 1:
            return
    hit = hits.roll_beams(MINE_DICE, protection.screens(battle, ship, mine.at).level, turn.dice, "a mine")
    del battle.units[mine.id]
    turn.strike(battle.ship(mine.layer) or ship, "mine", ship, hit, source=mine.at)


BLAST_REACH = 3
GOES_OFF_ON = 5


def blast_dice(distance: float) -> int:
    """For each charge: 3, 2 and 1 within 1, 2 and 3 mu."""
    return max(0, BLAST_REACH - band(distance, 1))


class SuicideCharge(Kind):
    id, name, aliases = "suicide charge", "Suicide charge", ("suicide", "antimatter suicide charge")
    price = Cost(1, 5)
    usual_rounds = most_rounds = 1
    repair_rank = -1  # it can go off in this very turn

    def check_bonus(self, ship: Ship) -> int:
        return -1

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"explodes on {GOES_OFF_ON}+ at each turn's end" if system.out and not system.lost else ""

    def end_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        if (
            system.out
            and not system.empty
            and (face := turn.dice.d6("a damaged suicide charge")) >= GOES_OFF_ON
        ):
            system.lost = True
            detonate(turn, ship, [system], face)


def live_charges(ship: Ship) -> list[System]:
    return [charge for charge in ship.working(SuicideCharge.id) if not charge.empty]


def detonate(turn: Turn, ship: Ship, charges: list[System], face: int = 0) -> None:
    """Its own hull takes the blast directly. Screens do nothing (ruling)."""
    battle = turn.battle
    near = battle.exposed_within(ship.at, BLAST_REACH)
    for charge in charges:
        charge.spent = charge.rounds
    turn.note(Detonated(ship, len(charges), near, face))
    for victim in near:
        faces = turn.dice.roll(len(charges) * blast_dice(ship.at.range_to(victim.at)), "a suicide charge")
        blow = Blow(sum(faces), "internal" if victim is ship else "normal")
        turn.strike(ship, "explosion", victim, Hit({"rolled": faces}, [blow]))
    blow_away_craft(turn, ship.at, BLAST_REACH)


def blow_away_craft(turn: Turn, at: Point, reach: float) -> None:
    """An explosion, or a jump too near, leaves none of the fighters and missiles in its reach."""
    for craft in in_range(at, reach, list(turn.battle.small_craft())):
        turn.note(CraftLost(craft, craft.lose(craft.strength), "explosion"))
