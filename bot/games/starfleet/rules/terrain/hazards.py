"""What becomes of a unit that enters a hex, and the black hole's pull on all of them."""

from collections.abc import Sequence

from bot.engine.battles.state import SHIP
from bot.games.starfleet.model.facts import Gone, Pulled
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Rock, Unit
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.kind import expose, kind_of, remove
from bot.games.starfleet.rules.terrain import black_hole
from bot.games.starfleet.rules.terrain.feature import features


def pull(play: Play, units: Sequence[Unit]) -> None:
    """The nearest first. A base's stabilisers hold it (SG_.471)."""
    battle, hole = play.battle, play.battle.terrain.black_hole
    if not hole:
        return
    moves = [
        (unit, to) for unit in units if (to := black_hole.pulled(unit.at, hole, battle.impulse)) != unit.at
    ]
    for unit, to in sorted(moves, key=lambda move: move[0].at.range_to(hole)):
        if unit.is_base:
            continue
        if to == hole:
            expose(play, unit)
        unit.shift(to, battle.clock)
        if unit.hidden:
            continue
        if unit.kind == SHIP and to.range_to(hole) <= black_hole.ECM_ZONE:
            play.alarm(unit.side, "pull", Pulled(unit, to))
        enter_hex(play, unit)


def pull_rocks(play: Play) -> None:
    """Nothing holds a large asteroid (SG_.46)."""
    battle, hole = play.battle, play.battle.terrain.black_hole
    if not hole or not battle.rocks:
        return
    for ship, rock in battle.hiding_places():
        to = black_hole.pulled(rock, hole, battle.impulse)
        if to != rock and to.range_to(hole) <= black_hole.ECM_ZONE:
            play.alarm(ship.side, "pull", Pulled(None, to))
    rocks = [black_hole.pulled(rock, hole, battle.impulse) for rock in battle.rocks]
    if rocks != battle.rocks:
        battle.retarget(
            {Rock.id_at(old): Rock.id_at(new) for old, new in zip(battle.rocks, rocks, strict=True)}
        )
    battle.rocks = [rock for rock in rocks if rock != hole]
    for _ in range(rocks.count(hole)):
        battle.fallen += 1  # it counts as size class 3 (SG_.451)
        play.note(Gone(None, "black hole"))


def enter_hex(play: Play, unit: Unit) -> None:
    battle, present = play.battle, features(play.battle.terrain)
    for system in having("holds"):
        if system.holds(play, unit):
            return
    for each in present:
        if each.holds(play, unit):
            return
    if battle.map.edge_crossed(unit.at):
        remove(play, unit, "edge" if kind_of(unit).may_exit(battle, unit) else "leaves the map")
    for each in present:
        if unit.id in battle.units and unit.in_play:
            each.enter(play, unit)
    for system in having("entered"):
        if unit.id in battle.units and unit.in_play:
            system.entered(play, unit)
