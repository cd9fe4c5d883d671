"""What orders will do: the real rules, run on a seat's view, with the enemy doing nothing new and no dice."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from bot.engine.battles.state import AnyBattle, BattleT, Unit
from bot.engine.copies import changed, copied
from bot.engine.dice import Dice
from bot.engine.events import Fact, Log

F = TypeVar("F", bound=Fact)
StateT = TypeVar("StateT")

HarmKind = Literal["lost", "leaves", "wasted", "hits friend", "hits itself"]


@dataclass(frozen=True)
class Harm:
    unit: int  # whose orders bring it about
    kind: HarmKind
    would: str  # finishes "With that order Valiant would ..."
    grave: bool = False  # an order that brings it needs `confirm`, and no default may

    def warning(self, battle: AnyBattle) -> str:
        return f"**{battle.units[self.unit].shown} will {self.would}.**"


@dataclass(frozen=True)
class Forecast(Generic[StateT]):
    after: StateT
    facts: Sequence[Fact]
    harms: Sequence[Harm]
    _by_kind: dict[type, list[Any]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def of(self, kind: type[F]) -> list[F]:
        """Each ship's line asks for a dozen kinds, so a kind is picked out only once."""
        if kind not in self._by_kind:
            self._by_kind[kind] = [fact for fact in self.facts if isinstance(fact, kind)]
        return list(self._by_kind[kind])

    def warnings(self, battle: AnyBattle) -> list[str]:
        """The grave ones first."""
        return [harm.warning(battle) for harm in sorted(self.harms, key=lambda harm: not harm.grave)]


class _LeftToChance(Exception):
    pass


class NoDice(Dice):
    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        if count:
            raise _LeftToChance
        return []


def by_chance() -> AbstractContextManager[None]:
    """Marks a part of the rules that rolls. A forecast leaves it at the first die, and goes on after it."""
    return suppress(_LeftToChance)


def foresee(
    view: BattleT,
    units: Iterable[Unit] | None,
    run: Callable[[BattleT, Dice, Log], object],
    harms: Callable[[BattleT, Fact], Iterable[Harm]],
) -> Forecast[BattleT]:
    """`run` plays on a copy. If `units` are given, the copy holds only them to change: the rest are shared."""
    if units is None:
        after = copied(view)
    else:
        after = copied(changed(view, {"units": {}}))
        after.units = view.units | {unit.id: copied(view.units[unit.id]) for unit in units}
    log = Log()
    with by_chance():
        run(after, NoDice(), log)
    found = dict.fromkeys(harm for fact in log.facts for harm in harms(after, fact))
    return Forecast(after, log.facts, list(found))
