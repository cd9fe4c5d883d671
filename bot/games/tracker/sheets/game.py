"""What the tracker asks of a game. A sheet is the game's own ship, and is alone in a battle while it is used."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, NamedTuple

from bot.engine.actions import Correction
from bot.engine.battles.state import NOBODY, AnyBattle, PlayT
from bot.engine.designs import Design
from bot.engine.dice import Dice
from bot.engine.events import Log
from bot.engine.orders.forecast import NoDice
from bot.engine.pictures import Sheet
from bot.engine.refusals import Illegal
from bot.engine.ruleset import View
from bot.engine.wargame import Wargame
from bot.games.tracker.model.state import Hit, Ship

SIDE, FOE = NOBODY, "foe"  # a sheet is no seat's, so that only the tracker's own field says who sees it
SHEET = "#1"  # a sheet's number in its battle


class Part(NamedTuple):
    """Something on a sheet that a button can mend or cross off."""

    label: str
    typed: str  # as the game's corrections name it
    left: int
    whole: int


class Game(ABC, Generic[PlayT]):
    rules: Wargame[Any, Any, PlayT]
    blows: Sequence[str]  # the kinds of damage that it has
    unit = "damage"  # what a point of that is
    has_sides = True  # it can matter which side of a ship is hit
    ammunition = "{}"  # how its corrections name what a weapon holds

    @abstractmethod
    def fit(self, ship: Ship, design: Design) -> None:
        """Give it a clean sheet, and all that the design says."""

    @abstractmethod
    def battle(self, ship: Ship) -> AnyBattle:
        """With the sheet in it, holding the charges that the tracker keeps."""

    @abstractmethod
    def keep(self, ship: Ship) -> None:
        """Take those charges out again, with what has become of them and of the ship."""

    @abstractmethod
    def land(self, play: PlayT, ship: Ship, hits: Sequence[Hit]) -> None: ...

    @abstractmethod
    def standing(self, ship: Ship) -> str:
        """Its public state, in plain text."""

    @abstractmethod
    def health(self, ship: Ship) -> float: ...

    @abstractmethod
    def parts(self, ship: Ship) -> list[Part]: ...

    @abstractmethod
    def make_ready(self, ship: Ship, weapon: str) -> None:
        """Take back its having fired."""

    def reload(self, ship: Ship) -> None:
        raise Illegal(f"{ship.shown} has no weapon to reload.")

    @abstractmethod
    def end_turn(self, ship: Ship) -> None: ...

    @abstractmethod
    def arcs(self, off_bow: float) -> Sequence[str]: ...

    def side_matters(self, ship: Ship) -> bool:
        return self.has_sides

    def has_repairs(self, ship: Ship) -> bool:
        """Whether damage control has anything to roll for."""
        return False

    def damage_control(self, play: PlayT, ship: Ship) -> None:
        raise Illegal(f"{self.rules.title} has no roll for repairs. Use the **Repair** menu of `/ship`.")

    def redrawn(self, sheet: Sheet, ship: Ship, *, own: bool) -> Sheet:
        """The game's picture, less what only a battle knows."""
        return sheet

    def play(self, battle: AnyBattle, dice: Dice) -> PlayT:
        return self.rules.play_type(battle, dice, Log(words=partial(self.rules.words, battle)))

    @contextmanager
    def staged(self, ship: Ship, dice: Dice) -> Iterator[PlayT]:
        yield self.play(self.battle(ship), dice)
        self.keep(ship)

    def refresh(self, ship: Ship) -> None:
        """Mark on the sheet what has been set in the tracker."""
        self.battle(ship)
        self.keep(ship)

    def correct(self, ship: Ship, correction: Correction, dice: Dice) -> list[str]:
        with self.staged(ship, dice) as play:
            self.rules.corrections.apply(play, correction)
        return told(play.log)

    def draw(self, ship: Ship, *, own: bool) -> Sheet:
        with self.staged(ship, NoDice()) as play:
            return self.redrawn(self.rules.sheet(View(None, play.battle), SHEET), ship, own=own)


def scored(points: int, unit: str) -> str:
    return f"**{points}** {unit.removesuffix('s') if points == 1 else unit}"


def told(log: Log) -> list[str]:
    """All that the game would have told the channel, with its working."""
    log.finish()
    return [event.text for report in log.reports for event in report.events if event.audience is None]


def with_notes(sheet: Sheet, notes: dict[str, str]) -> Sheet:
    """`notes` are by the name of a system."""
    sections = []
    for section in sheet.sections:
        systems = tuple(s.model_copy(update={"note": notes.get(s.name, s.note)}) for s in section.systems)
        sections.append(section.model_copy(update={"systems": systems}))
    return sheet.model_copy(update={"sections": tuple(sections)})
