"""Gravity waves: rings that spread from the black hole at one hex an impulse (P9.4, SG_.45)."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import product

from bot.engine.battles.state import SHIP
from bot.games.starfleet.model.facts import Near, WaveHit, WaveRaised
from bot.games.starfleet.model.hexes import IMPULSES, Hex
from bot.games.starfleet.model.state import Battle, Play, Wave
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.kind import expose, kind_of
from bot.games.starfleet.rules.movement.manoeuvres import ROTATES_ON
from bot.games.starfleet.rules.terrain.black_hole import Ring, initial_strength, strength_at, wave_blow

WARNING = 3  # hexes


def strength_of(battle: Battle, wave: Wave) -> int:
    return strength_at(wave.strength, wave.radius, battle.options.decay)


def shields_struck(battle: Battle, ship: Ship, rings: Iterable[Ring]) -> Counter[int]:
    """The most that each shield would take from those waves, if the ship stayed where it is."""
    hole, facing, struck = battle.terrain.black_hole, ship.facing, Counter[int]()
    for ring in rings:
        if hole and (points := ring.strength_at(ship.at.range_to(hole))):
            if ship.rotation:
                to_come = range(battle.next_move, battle.next_move + ship.at.range_to(hole) - ring.radius - 1)
                sixths = sum(impulse % IMPULSES in ROTATES_ON[abs(ship.rotation)] for impulse in to_come)
                facing = (ship.facing + (sixths if ship.rotation > 0 else -sixths)) % 6
            shields, turned = wave_blow(hole, ship.at, facing)
            struck.update(dict.fromkeys(shields, math.ceil(points / len(shields))))
            facing = facing if ship.is_base else turned
    return struck


def raise_wave(play: Play, weapons: int) -> None:
    """The impulse's last act: one wave for all that fell in or was fired (SG_.454, SG_.455)."""
    battle = play.battle
    objects, battle.fallen = battle.fallen, 0
    if not battle.terrain.unstable or not battle.terrain.black_hole:
        return
    if strength := initial_strength(weapons, objects, battle.options.wave):
        battle.waves.append(Wave(strength=strength))
        play.note(WaveRaised(strength, objects, weapons))
    note_sides(battle)


def note_sides(battle: Battle) -> None:
    """Note which side of each ring the new units are on."""
    if battle.waves and (hole := battle.terrain.black_hole):
        for unit, wave in product(battle.on_map(), battle.waves):
            if unit.id not in wave.gaps:
                wave.gaps[unit.id] = unit.at.range_to(hole) - wave.radius or -1


def spread(play: Play) -> None:
    battle = play.battle
    if not battle.waves:
        return
    for wave in battle.waves:
        wave.radius += 1
    widest = battle.map.columns + battle.map.rows
    battle.waves = [wave for wave in battle.waves if strength_of(battle, wave) and wave.radius <= widest]
    sweep(play)


def sweep(play: Play) -> None:
    """Hit each unit that a ring has reached or crossed, once only."""
    hole = play.battle.terrain.black_hole
    if not hole or not play.battle.waves:
        return
    units = play.battle.on_map()
    for wave in play.battle.waves:
        struck = []
        for unit in units:
            if (before := wave.gaps.get(unit.id)) == 0:
                continue
            gap = unit.at.range_to(hole) - wave.radius
            before = before or gap or 1
            wave.gaps[unit.id] = gap if gap * before > 0 else 0
            if not wave.gaps[unit.id]:
                struck.append(unit)
            elif gap <= WARNING < before and unit.kind == SHIP and not unit.hidden:
                play.alarm(unit.side, "wave", Near(None, gap, unit))
        for ship, rock in play.battle.hiding_places():
            if 0 < (gap := rock.range_to(hole) - wave.radius) <= WARNING:
                play.alarm(ship.side, "wave", Near(None, gap, rock))
        if struck:
            _strike(play, hole, strength_of(play.battle, wave), struck)
            units = play.battle.on_map()


def _strike(play: Play, hole: Hex, strength: int, units: list[Unit]) -> None:
    for unit in units:
        expose(play, unit)
    turned = {unit.id: kind_of(unit).turned_by_wave(unit, hole) for unit in units}
    play.note(WaveHit(strength, units, turned))
    volleys = []
    for unit in units:
        volleys += kind_of(unit).hit_by_wave(play, unit, strength, hole)
        if (facing := turned[unit.id]) is not None:
            unit.facing = facing
    resolve(play, volleys)
