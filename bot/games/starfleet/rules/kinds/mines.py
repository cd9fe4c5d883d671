"""Mines on the map: what they do when they go off, and sweeping them (M2.5, M8.0).

One that no enemy has found is kept among its side's secrets, with no number. So no count, id, stop or map can
give it away. Once it is seen, it is a unit like any other.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.engine.events import Fact
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.mines import MineType
from bot.games.starfleet.model.facts import Fate
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mine, Unit
from bot.games.starfleet.rules.kind import Kind, Volley, kind_of
from bot.games.starfleet.rules.weapons.weapon import Weapon


class Model(NamedTuple):
    blast: int
    sweep: int  # the damage that destroys it
    sweep_dummy: int


MODELS: dict[MineType, Model] = {"T-bomb": Model(10, 4, 1), "NSM": Model(35, 6, 2), "PA mine": Model(0, 4, 1)}
RADIUS = 1  # of its trigger and its blast


class Exploded(Fact):
    mine: Mine
    by: Unit | None  # None if a sweep set it off
    caught: Sequence[Unit]


class MineGone(Fact):
    mine: Mine
    how: Literal["swept", "dummy", "wave", "black hole", "planet"]


class Mines(Kind[Mine]):
    def check_target(self, unit: Mine, weapon: Weapon) -> None:
        if weapon.family not in ("phaser", "drone", "accelerator"):
            raise Illegal(
                "Only phasers, drones and Accelerator rounds can sweep a mine (M8.1, M8.2, FRJD1.45)."
            )

    def check_tractor(self, unit: Mine) -> None:
        return

    def is_solid(self, unit: Mine) -> bool:
        return False  # a field sets it off instead

    def hit(self, play: Play, unit: Mine, points: int, source: Unit) -> list[Volley]:
        """Too little damage sets it off."""
        if not points or unit.frozen or unit.id not in play.battle.units:
            return []
        if points < strength(unit):
            return set_off(play, unit)
        lift(play.battle, unit)
        play.note(MineGone(unit, "swept"))
        return []

    def missed(self, play: Play, unit: Mine) -> list[Volley]:
        """A round can miss only by its EW shift (FRJD1.45)."""
        return set_off(play, unit)

    def blasted(self, play: Play, unit: Mine, points: int, source: Unit) -> list[Volley]:
        return []

    def hit_by_wave(self, play: Play, unit: Mine, points: int, hole: Hex) -> list[Volley]:
        """It is crushed or unharmed (house rule). A dummy fares as a real one, or a wave would tell them apart."""
        if points >= MODELS[unit.type].sweep:
            lift(play.battle, unit)
            play.note(MineGone(unit, "wave"))
        return []

    def remove(self, play: Play, unit: Mine, fate: Fate) -> None:
        if unit.hidden:
            lift(play.battle, unit)
        else:
            super().remove(play, unit, fate)


def strength(mine: Mine) -> int:
    model = MODELS[mine.type]
    return model.sweep_dummy if mine.fuse.dummy else model.sweep


def every_mine(battle: Battle) -> list[Mine]:
    """Seen or not."""
    return [*battle.every(Mine), *(mine for side in battle.sides.values() for mine in side.mines)]


def lift(battle: Battle, mine: Mine) -> None:
    if mine.hidden:
        side = battle.sides[mine.side]
        side.mines = [other for other in side.mines if other is not mine]
    else:
        battle.units.pop(mine.id, None)


def show(battle: Battle, mine: Mine) -> None:
    """It takes its number only now."""
    lift(battle, mine)
    mine.id, mine.hidden = battle.new_id(), False
    mine.name = f"{mine.type} #{mine.id}"
    battle.units[mine.id] = mine


def set_off(play: Play, mine: Mine, by: Unit | None = None) -> list[Volley]:
    """Friends are hit too. A dummy is removed when it would have fired (house rule)."""
    battle, points = play.battle, MODELS[mine.type].blast
    lift(battle, mine)
    if mine.fuse.dummy or not points:
        play.note(MineGone(mine, "dummy" if mine.fuse.dummy else "swept"))
        return []
    near = (unit for unit in battle.on_map() if unit.at.range_to(mine.at) <= RADIUS)
    caught = [unit for unit in near if unit.kind not in ("plasma", "mine")]
    play.note(Exploded(mine, by, caught))
    return [volley for unit in caught for volley in kind_of(unit).blasted(play, unit, points, mine)]
