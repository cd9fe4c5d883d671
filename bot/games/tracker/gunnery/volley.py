"""What every game's firing shares: a list of weapons as it is typed, and the guns that it becomes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from bot.engine.actions import Fire
from bot.engine.dice import Dice
from bot.engine.refusals import Illegal, Refusal, Unreadable
from bot.engine.text import fold, listing, quote
from bot.games.tracker.model.state import Hit, Ship

T = TypeVar("T")

MOST_GUNS, MOST_IN_ALL = 40, 80  # of one kind; of a list
MOST_REASONS = 4
# The first release took these with any weapon that it had.
ALWAYS_TAKEN = ("reserve", "target_size", "ecm", "eccm", "velocity")


class Sight(NamedTuple):
    """A shot, with what is known of the line of fire. Angles are degrees clockwise from a bow."""

    order: Fire
    range: float | None = None
    off_bow: float | None = None  # of the firer, if the range is the map's: only then are arcs checked
    bearing: float | None = None  # of the firer, from the target

    def distance(self, unit: str) -> float:
        if self.range is None:
            raise Refusal(f"Give the `range` to the target, in {unit}.")
        return self.range

    def check_only(self, weapon: str, *options: str) -> None:
        """An option that the weapon has no use for is never dropped in silence."""
        given = self.order.model_dump(exclude={"ship", "weapon", "target", "range"}, exclude_none=True)
        if idle := [f"`{option}`" for option in given if option not in options]:
            raise Illegal(f"{listing(idle)} would change nothing for {weapon}. Leave that out.")


class Scored(NamedTuple):
    points: int
    working: str
    hit: Hit | None = None
    feedback: int = 0  # on the firer's own facing shield


Gun = Callable[[Dice], Scored]


class Volley(NamedTuple):
    guns: Sequence[Gun]
    unit: str = "damage"  # what its points are


class Gunnery(ABC):
    """One `/fire` of a game's weapons. Either ship may have no sheet."""

    game: ClassVar[str]
    mark: ClassVar[str]  # a pattern for the words beside a weapon's name that say it is this game's
    unit = "damage"

    def __init__(self, firer: Ship, target: Ship | None, sight: Sight) -> None:
        self.firer, self.target, self.sight, self.order = firer, target, sight, sight.order
        self.options = set[str]()  # of the order, that some weapon has had a use for

    @staticmethod
    @abstractmethod
    def knows(weapon: str) -> bool: ...

    @staticmethod
    @abstractmethod
    def weapons(ship: Ship | None) -> list[str]:
        """Those on its sheet, or with no ship, all that the game has."""

    @abstractmethod
    def guns(self, item: str) -> list[Gun]:
        """Of one item in the list."""

    def aim(self) -> Volley:
        """This spends the weapons."""
        guns: list[Gun] = []
        for item in read_list(self.order.weapon):
            guns += self.guns(item)
            if len(guns) > MOST_IN_ALL:
                raise Illegal(f"That is too many weapons: one command fires at most {MOST_IN_ALL}.")
        self.sight.check_only("that weapon", *self.options)
        return Volley(guns, self.unit)


def read_list(typed: str) -> list[str]:
    """The `+` of a C+ Cannon has no space before it."""
    items = [item.strip() for item in re.split(r",|\band\b|(?<= )\+", fold(typed)) if item.strip()]
    if not items:
        raise Unreadable(
            f"I cannot read {quote(typed)} as a weapon. Name one, such as `beam 2` or `3 phaser-1`."
        )
    return items


def read_count(typed: str) -> tuple[int | None, str]:
    """`3 phaser-1`, `3 x phaser-1` or `phaser-1 x 3`."""
    found = re.fullmatch(
        r"([0-9]{1,6})(?: ?[x×*] ?| )(.+)|(.+)(?: |(?<=[0-9]))[x×] ?([0-9]{1,6})", fold(typed)
    )
    if not found:
        return None, fold(typed)
    if not 1 <= (count := int(found[1] or found[4])) <= MOST_GUNS:
        raise Illegal(f"Fire 1 to {MOST_GUNS} of a weapon at once, not {count}.")
    return count, found[2] or found[3]


def why_not(reasons: Sequence[str]) -> str:
    """The first weapon's reason is often not the others'."""
    distinct = list(dict.fromkeys(reasons))
    more = [f"Nor can {len(distinct) - MOST_REASONS} more."] if len(distinct) > MOST_REASONS else []
    return " ".join(distinct[:MOST_REASONS] + more)


def each_gun(item: str, named: Callable[[str, int], Iterable[T]], ready: Callable[[T], Gun]) -> list[Gun]:
    """Of the mounts that it names, as many as it asks for, or else all that can fire."""
    count, name = read_count(item)
    able: list[Gun] = []
    reasons = []
    for mount in named(name, count or 1):
        if len(able) == count:
            break
        try:
            able.append(ready(mount))
        except Illegal as why:
            reasons.append(str(why))
    if len(able) < (count or 1):
        short = f"Only {len(able)} of {quote(name)} can fire. " if able or not reasons else ""
        raise Illegal((short + why_not(reasons)).strip())
    return able
