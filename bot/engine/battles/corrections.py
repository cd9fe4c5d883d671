"""A game master's corrections. Each is announced, and none reads or tells a secret."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic

from bot.engine.actions import AddUnit, Correction, DamageUnit, MoveUnit, RepairUnit, SetValue
from bot.engine.battles.size import check_size
from bot.engine.battles.state import NOBODY, AnyBattle, Counter, Place, PlayT, Unit, UnitT
from bot.engine.designs import Design
from bot.engine.events import Seat, decisive
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import fold, quote

MOST_COUNTERS = 100


def whole_number(value: str | int, what: str, most: int, least: int = 0) -> int:
    text = fold(str(value))
    if not re.fullmatch("[0-9]{1,5}", text) or not least <= int(text) <= most:
        raise Illegal(f"Give the {what} as a whole number from {least} to {most}, not {quote(text)}.")
    return int(text)


class Handling(Generic[PlayT, UnitT]):
    """What a game master can do to one kind of unit. Each answer is the sentence that the channel is told."""

    can = "moved or removed"

    def prepare(self, play: PlayT, unit: UnitT, action: Correction) -> None:
        """Before any correction: refuse one that the unit is in no state to take, or reveal the unit."""

    def move(self, play: PlayT, unit: UnitT, action: MoveUnit) -> str:
        raise self._cannot(unit)

    def damage(self, play: PlayT, unit: UnitT, points: int, system: str | None) -> str:
        raise self._cannot(unit)

    def repair(self, play: PlayT, unit: UnitT, points: int, system: str | None) -> str:
        raise self._cannot(unit)

    def set_value(self, play: PlayT, unit: UnitT, what: str, value: str) -> str:
        """`what` is folded."""
        raise self._cannot(unit)

    def hand_over(self, play: PlayT, unit: UnitT, side: Seat) -> str:
        raise self._cannot(unit)

    def remove(self, play: PlayT, unit: UnitT) -> str:
        del play.battle.units[unit.id]
        return f"**{unit.shown}** is removed."

    def _cannot(self, unit: UnitT) -> Illegal:
        return Illegal(f"{unit.shown} is a {unit.kind}. It can only be {self.can}.")


class Corrections(ABC, Generic[PlayT]):
    kinds: Mapping[str, Handling[PlayT, Any]]  # by a unit's kind; counters are the engine's
    counter_type: type[Counter]
    most_points = 500

    @abstractmethod
    def read_place(self, play: PlayT, typed: str) -> Place:
        """One that is on the map."""

    @abstractmethod
    def place_text(self, place: Any) -> str:
        """With its preposition: `at 24,36`, `in 1512`."""

    @abstractmethod
    def read_facing(self, typed: str) -> int: ...

    @abstractmethod
    def add_ship(self, play: PlayT, side: Seat, design: Design, action: AddUnit) -> str: ...

    def add_small(self, play: PlayT, side: Seat, action: AddUnit) -> str | None:
        """A name such as a mine's may make a unit that has rules. None leaves it to be a counter."""
        return None

    def apply(self, play: PlayT, action: Correction) -> None:
        if told := self._add(play, action) if isinstance(action, AddUnit) else self._change(play, action):
            play.log.add(decisive(told))

    def _add(self, play: PlayT, action: AddUnit) -> str:
        battle: AnyBattle = play.battle
        side = battle.side_named(action.side) if action.side else NOBODY
        if action.design:
            if not side:
                raise Unreadable(f"Which `side` is the ship for: {' or '.join(battle.sides)}?")
            told = self.add_ship(play, side, action.design, action)
            check_size(battle)
            return told
        if small := self.add_small(play, side, action):
            check_size(battle)
            return small
        if len(battle.every(self.counter_type)) >= MOST_COUNTERS:
            raise Illegal(f"The map holds at most {MOST_COUNTERS} counters. Remove one first.")
        counter = self.counter_type(
            id=battle.new_id(),
            name=battle.free_name(action.unit),
            side=side,
            at=self.read_place(play, action.at),
            facing=self.read_facing(action.facing) if action.facing else None,
        )
        battle.units[counter.id] = counter
        return f"**{counter.shown}** is placed {self.place_text(counter.at)}, as a counter."

    def _change(self, play: PlayT, action: Correction) -> str:
        unit: Unit = play.battle.named(action.unit, "ship or counter")
        handling: Handling[PlayT, Any] = self.kinds.get(unit.kind) or _Counters(self)
        if isinstance(action, DamageUnit | RepairUnit):
            whole_number(action.points, "points", self.most_points, 1)
        handling.prepare(play, unit, action)
        match action:
            case MoveUnit(to=None, facing=None, speed=None):
                raise Illegal("Give a place, a facing or a speed.")
            case MoveUnit():
                return handling.move(play, unit, action)
            case DamageUnit():
                return handling.damage(play, unit, action.points, action.system)
            case RepairUnit():
                return handling.repair(play, unit, action.points, action.system)
            case SetValue() if fold(action.what) == "side":
                return handling.hand_over(play, unit, play.battle.side_named(action.value))
            case SetValue():
                return handling.set_value(play, unit, fold(action.what), action.value)
        return handling.remove(play, unit)


class _Counters(Handling[PlayT, Counter]):
    def __init__(self, game: Corrections[PlayT]) -> None:
        self.game = game

    def move(self, play: PlayT, unit: Counter, action: MoveUnit) -> str:
        if action.speed is not None:
            raise Illegal(f"{unit.shown} is a counter, and has no speed. Give a place or a facing.")
        unit.at = self.game.read_place(play, action.to) if action.to else unit.at
        unit.facing = self.game.read_facing(action.facing) if action.facing else unit.facing
        return f"**{unit.shown}** is now {self.game.place_text(unit.at)}."

    def hand_over(self, play: PlayT, unit: Counter, side: Seat) -> str:
        unit.side = side
        return f"**{unit.shown}** now belongs to {side}."
