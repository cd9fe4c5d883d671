"""The protocol between the referee and a game."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar, Generic, Literal, TypeVar

from bot.engine.actions import Action, Orders
from bot.engine.cards import RuleTable
from bot.engine.copies import copied
from bot.engine.designer import Designer
from bot.engine.designs import Design, Fleet, Veteran, shipped_designs
from bot.engine.dice import Dice
from bot.engine.events import Event, Fact, Log, Report, Seat
from bot.engine.panels import Panel
from bot.engine.pictures import Scene, Sheet
from bot.engine.refusals import Refusal
from bot.engine.scenarios import Scenario
from bot.engine.secrecy import Record, seen_by

StateT = TypeVar("StateT", bound=Record)
ScenarioT = TypeVar("ScenarioT", bound=Scenario)

# What an option is asking for: one of my ships, any ship, a weapon of a ship, or something for it to fire at.
NameKind = Literal["own ship", "ship", "weapon", "target"]


@dataclass(frozen=True)
class View(Generic[StateT]):
    """The state with everything that `seat` may not know taken out. A spectator's seat is None."""

    seat: Seat | None
    known: StateT


@dataclass(frozen=True)
class Outcome(Generic[StateT]):
    state: StateT
    reply: str
    reply_is_public: bool
    page: str
    reports: Sequence[Report]
    facts: Sequence[Fact]


@dataclass(frozen=True)
class Decision:
    """What the game is waiting for. All of it is public, so it says who and when, never why."""

    id: str  # at most 12 characters, no "|"; never the same for two decisions of one game
    prompt: str  # such as "Turn 2: movement orders"
    due: tuple[Seat, ...]
    hint: str  # one line for a newcomer, the same for every decision of this kind
    form: str = ""  # labels a button on the turn's card, which opens the first form of a seat's first page


@dataclass(frozen=True)
class Result:
    winners: tuple[Seat, ...]  # none, in a draw
    text: str


class Rules(ABC, Generic[StateT]):
    """Anything that keeps a state in a channel: a battle, or the tracker."""

    id: ClassVar[str]
    title: ClassVar[str]
    state_type: type[StateT]
    # The nth function rewrites the stored JSON of format n as format n + 1.
    upgrades: ClassVar[Sequence[Callable[[dict[str, Any]], None]]] = ()

    @abstractmethod
    def act(self, state: StateT, seat: Seat, action: Action, dice: Dice, log: Log) -> None:
        """Change `state`, or raise a Refusal. The caller then throws the state away."""

    @abstractmethod
    def turn(self, state: StateT) -> int:
        """0 before the first."""

    @abstractmethod
    def status(self, view: View[StateT]) -> str:
        """How things stand, in Markdown."""

    @abstractmethod
    def names(self, view: View[StateT], kind: NameKind, ship: str) -> Sequence[str]:
        """Choices for autocomplete. `ship` is whatever is in the command's ship option."""

    def weapon_status(self, view: View[StateT], weapon: str) -> str:
        """How every weapon or system of that name stands, in Markdown."""
        raise Refusal(f"{self.title} has no {weapon}s. Use `/game status` to see this battle.")

    def words(self, state: StateT, fact: Fact, /) -> Iterable[Event]:
        """A fact as lines of the report, each with its weight and its audience."""
        return ()

    def public_scene(self, state: StateT) -> Scene | None:
        return None

    def apply(self, state: StateT, seat: Seat, action: Action, dice: Dice) -> Outcome[StateT]:
        """The state after `action`, played on a copy that has been through storage."""
        return self.apply_in_place(self.load(state.model_dump_json(), self.version), seat, action, dice)

    def apply_in_place(self, state: StateT, seat: Seat, action: Action, dice: Dice) -> Outcome[StateT]:
        """After a refusal it may be half changed."""
        log = Log(lambda: self.turn(state), lambda: self.public_scene(state), partial(self.words, state))
        self.act(state, seat, action, dice, log)
        log.finish()
        return Outcome(state, log.reply, log.reply_is_public, log.page, log.reports, log.facts)

    def view(self, state: StateT, seat: Seat | None) -> View[StateT]:
        """A copy that the caller may change."""
        return View(seat, copied(self.glance(state, seat).known))

    def glance(self, state: StateT, seat: Seat | None) -> View[StateT]:
        """It shares parts with the state, so it is only looked at."""
        return View(seat, seen_by(state, seat))

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def load(self, stored: str, version: int) -> StateT:
        if version != self.version:
            stored = json.dumps(self.upgraded(json.loads(stored), version))
        return self.state_type.model_validate_json(stored)

    def upgraded(self, data: dict[str, Any], version: int) -> dict[str, Any]:
        if version > self.version:
            raise Refusal("This game was saved by a newer release of the bot. Ask its host to upgrade.")
        for upgrade in self.upgrades[version - 1 :]:
            upgrade(data)
        return data


class Ruleset(Rules[StateT], Generic[StateT, ScenarioT]):
    """A game that the bot referees.

    The referee lets through `AddShips`, `RemoveShip` and `Start` only before the start, and the other actions
    only between the start and the result. Entering an order rolls no dice and says nothing in public.
    A `Correction` comes from the seat `GAME_MASTER`, which is no side.
    """

    scenario_type: type[ScenarioT]
    designer: ClassVar[Designer]  # of a game that has ships of its own
    refits: ClassVar[bool] = False  # it has a `refit` of its own

    @abstractmethod
    def set_up(self, scenario: ScenarioT) -> StateT:
        """The state before `Start`, with any ready-made fleets in it."""

    def left_behind(self, scenario: ScenarioT) -> Sequence[str]:
        """A sentence for each ready-made ship that `set_up` leaves out."""
        return ()

    @abstractmethod
    def decision(self, state: StateT) -> Decision | None:
        """None before the start and after the result; otherwise somebody is due, or a star map's battles are on."""

    @abstractmethod
    def result(self, state: StateT) -> Result | None: ...

    @abstractmethod
    def panel(self, view: View[StateT], page: str) -> Panel:
        """A seat's choices for the current decision. Each must be accepted; an unknown page is the first."""

    def controls(self, view: View[StateT], page: str) -> Panel:
        """For finding a form again: the same rows, perhaps without the words and picture, which need a forecast."""
        return self.panel(view, page)

    @abstractmethod
    def scene(self, view: View[StateT]) -> Scene: ...

    @abstractmethod
    def sheet(self, view: View[StateT], ship: str) -> Sheet: ...

    @abstractmethod
    def roster(self, view: View[StateT]) -> str:
        """Each side's ships and points, in Markdown."""

    @abstractmethod
    def hide_fleets(self, state: StateT) -> None:
        """From the other sides, until the start."""

    @abstractmethod
    def secret_roster(self, state: StateT, seat: Seat | None) -> str:
        """The roster of a campaign battle that has not started: the seat's own fleet, and no other."""

    @abstractmethod
    def read_designs(self, document: Any) -> list[Fleet]:
        """The ships in a parsed file, or a Refusal that names the ship and the field."""

    @abstractmethod
    def tables(self) -> Mapping[str, RuleTable]:
        """The tables that this game's rule cards show."""

    @abstractmethod
    def computer(self, view: View[StateT]) -> Sequence[Orders]:
        """What the computer enters for the current decision, before it presses Ready."""

    @abstractmethod
    def veterans(self, state: StateT, /) -> Sequence[Veteran]:
        """What became of every ship of a finished battle."""

    @abstractmethod
    def outlook(self, view: View[StateT]) -> str:
        """What handing in the seat's orders now will do, in a few lines of Markdown, harms first."""

    @abstractmethod
    def alerts(self, view: View[StateT]) -> list[tuple[Seat, str]]:
        """For the ping and the reminder, from the spectators' view: whose unit no order can save, and a sentence."""

    @abstractmethod
    def cost_of_resigning(self, view: View[StateT]) -> list[Veteran]:
        """The seat's ships that would be lost or taken, if it resigned now."""

    def unveiled(self, state: StateT) -> Mapping[int, Scene]:
        """For the replay of a finished game whose posted maps hid something: the true one after each turn."""
        return {}

    def has_secret_dice(self, state: StateT) -> bool:
        """Whether dice that were not shown have settled something that is still secret. The seed would tell it."""
        return False

    def refit(self, design: Design, *, add: str, remove: str, mass: int | None, name: str | None) -> Design:
        raise Refusal(f"Designs for {self.title} are changed with `/fleet design`, or in their file.")

    def repriced(self, design: Design, /) -> Design:
        """A stored design at today's price, if an earlier release got that wrong."""
        return design

    def caveats(self, design: Design, /) -> Sequence[str]:
        """What its owner should know as a stored design joins a battle."""
        return design.caveats

    @cached_property
    def stock(self) -> dict[str, Design]:
        return shipped_designs(self.id, self.read_designs)

    def public_scene(self, state: StateT) -> Scene:
        return self.scene(self.glance(state, None))

    def unsupported(self, action: Action) -> Refusal:
        """For a verb that belongs to another game, or to the tracker."""
        return Refusal(
            f"That command has no part in this channel's battle of {self.title}. Use `/orders` to see what "
            "you can do here, or another channel to track a game that is played elsewhere."
        )


AnyRules = Rules[Any]
AnyRuleset = Ruleset[Any, Any]
