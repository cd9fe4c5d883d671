"""The way of an action through any battle. A game fills in its rules, and gets the rest as it is."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from bot.engine.actions import Action, AddShips, Correction, Orders, Ready, RemoveShip, Resign, Start
from bot.engine.battles.audit import Audit
from bot.engine.battles.corrections import Corrections
from bot.engine.battles.muster import Muster
from bot.engine.battles.state import LOBBY, SHIP, BattleT, PlayT
from bot.engine.copies import changed, copied
from bot.engine.designs import Veteran
from bot.engine.dice import Dice
from bot.engine.events import Fact, Log, Seat
from bot.engine.orders.desk import MOST_ORDERS, Desk, OrderBook
from bot.engine.orders.forecast import Forecast, Harm, NoDice, by_chance
from bot.engine.orders.pages import PageName
from bot.engine.panels import Panel
from bot.engine.refusals import Illegal
from bot.engine.ruleset import Decision, NameKind, Ruleset, ScenarioT, View
from bot.engine.text import listing, within

LONGEST_ANSWER = 700


def as_messages(lines: Sequence[str]) -> list[str]:
    """As few as will hold those orders, since each message is stored with the whole state."""
    return ["\n".join(lines[n : n + MOST_ORDERS]) for n in range(0, len(lines), MOST_ORDERS)]


class Wargame(Ruleset[BattleT, ScenarioT], Generic[BattleT, ScenarioT, PlayT]):
    play_type: type[PlayT]
    book: OrderBook[BattleT]
    muster: Muster[PlayT]
    corrections: Corrections[PlayT]
    audit: Audit[BattleT]
    forms: Mapping[str, str] = {}  # by step: see Decision.form

    @abstractmethod
    def start(self, play: PlayT, /) -> None:
        """The fleets are settled: set the first step, and who is due."""

    @abstractmethod
    def play_on(self, play: PlayT, /) -> None:
        """Nobody is due: resolve until somebody is, or the battle is over."""

    @abstractmethod
    def withdraw(self, play: PlayT, seat: Seat, /) -> None:
        """A side has resigned."""

    @abstractmethod
    def carry_on(self, play: PlayT, title: str, /) -> None:
        """Report a resignation or a correction, which may have spoilt orders or left nobody to wait for."""

    @abstractmethod
    def moment(self, battle: BattleT) -> tuple[str, str]:
        """The id and the prompt of the decision in hand."""

    @abstractmethod
    def command(self, desk: Desk[BattleT], action: Action) -> None:
        """Give the order that a slash command such as `/fire` stands for."""

    @abstractmethod
    def forecast(self, view: View[BattleT]) -> Forecast[BattleT]:
        """What handing in the seat's orders, as they stand, would do."""

    @abstractmethod
    def page(self, desk: Desk[BattleT], name: PageName) -> Panel:
        """A spectator's desk has no seat."""

    @abstractmethod
    def advice(self, desk: Desk[BattleT]) -> Sequence[str]:
        """The computer's orders."""

    @abstractmethod
    def fleet_text(self, battle: BattleT, seat: Seat, /) -> str:
        """What a side has spent in the lobby, and may spend."""

    @abstractmethod
    def fittings(self, view: View[BattleT], kind: NameKind, ship: str) -> Sequence[str]:
        """Autocomplete for a ship's weapons, or for its targets."""

    def shop(self, battle: BattleT, seat: Seat) -> None:
        """What the computer buys for its ships, before the start."""

    def answer(self, desk: Desk[BattleT]) -> tuple[str, str]:
        """The reply to the orders that were entered, and the page that it stands above."""
        lines: list[str] = []
        for said in desk.answers:
            lines += [e.text for e in self.words(desk.battle, said)] if isinstance(said, Fact) else [said]
        return within(lines, LONGEST_ANSWER), desk.page

    @abstractmethod
    def doomed(self, view: View[BattleT]) -> Sequence[Harm]:
        """The units that no legal order can save. It is asked of the spectators' view."""

    def alerts(self, view: View[BattleT]) -> list[tuple[Seat, str]]:
        harms = ((view.known.units[harm.unit], harm.would) for harm in self.doomed(view))
        return [(unit.side, f"**{unit.shown} will {would}**: no order can save it.") for unit, would in harms]

    def cost_of_resigning(self, view: View[BattleT]) -> list[Veteran]:
        assert view.seat
        after, gone = copied(view.known), {v.name for v in self.veterans(view.known) if v.held_by != v.side}
        with by_chance():
            self._resign(self.play_type(after, NoDice(), Log()), view.seat)
        own = (veteran for veteran in self.veterans(after) if veteran.side == view.seat)
        return [veteran for veteran in own if veteran.held_by != view.seat and veteran.name not in gone]

    def rehearse(self, view: View[BattleT], dice: Dice) -> tuple[BattleT, Sequence[Fact]]:
        """Play a seat's view for real, with the enemy doing nothing new: what its forecast is checked against."""
        assert view.seat
        battle, log = copied(view.known), Log()
        self.audit.quieten(battle, view.seat)
        battle.due = []
        self.play_on(self.play_type(battle, dice, log))
        return battle, log.facts

    def act(self, state: BattleT, seat: Seat, action: Action, dice: Dice, log: Log) -> None:
        play = self.play_type(state, dice, log)
        match action:
            case AddShips():
                added = listing((ship.shown for ship in self.muster.add(play, seat, action)), most=6)
                log.answer(f"**Added {added}.** {self.fleet_text(state, seat)}")
            case RemoveShip():
                meant = self.glance(state, seat).known.own(action.ship, seat)
                removed = self.muster.remove(play, seat, f"#{meant.id}")
                log.answer(f"**Removed {removed.shown}.** {self.fleet_text(state, seat)}")
            case Start():
                for computer in action.computers:
                    self.shop(state, computer)
                self.muster.close(play, action.sides)
                self.muster.unveil(state)
                self.start(play)
            case Ready():
                self._hand_in(play, seat)
            case Resign():
                self._resign(play, seat)
            case Correction():
                self.corrections.apply(play, action)
                self.carry_on(play, "The game master's correction")
            case _:
                self._order(state, seat, action, log)

    def _order(self, state: BattleT, seat: Seat, action: Action, log: Log) -> None:
        desk = self.desk(self.glance(state, seat))
        if state.step != LOBBY:
            self.book.check_seat(desk.battle, seat)
        if isinstance(action, Orders):
            desk.enter(action.text)
        else:
            self.command(desk, action)
        desk.write_to(state)
        reply, page = self.answer(desk)
        log.answer(reply, page=page)

    def _hand_in(self, play: PlayT, seat: Seat) -> None:
        battle: BattleT = play.battle
        if seat not in battle.due:
            raise Illegal(
                f"Nothing is needed from {seat} now: the game is waiting for {listing(battle.due)}."
            )
        battle.excuse(seat)
        if not battle.due:
            self.play_on(play)

    def _resign(self, play: PlayT, seat: Seat) -> None:
        battle: BattleT = play.battle
        if battle.sides[seat].resigned:
            raise Illegal(f"{seat} has already resigned.")
        battle.sides[seat].resigned = True
        battle.excuse(seat)
        self.withdraw(play, seat)
        self.carry_on(play, f"{seat} resigns")

    def glance(self, state: BattleT, seat: Seat | None) -> View[BattleT]:
        view = super().glance(state, seat)
        if not state.secret_fleets:
            return view
        own = {number: unit for number, unit in view.known.units.items() if unit.side == seat}
        return View(seat, changed(view.known, {"units": own}))

    def hide_fleets(self, state: BattleT) -> None:
        state.secret_fleets = True

    def secret_roster(self, state: BattleT, seat: Seat | None) -> str:
        lines = [f"**{side}**: secret until the start." for side in state.sides if side != seat]
        if seat:
            lines.append(f"**{seat}**. {self.fleet_text(state, seat)}")
            lines += [f"- {ship.shown}" for ship in state.ships_of(seat)]
        return "\n".join(lines)

    def desk(self, view: View[BattleT]) -> Desk[BattleT]:
        return Desk(self.book, view.known, view.seat or "")

    def turn(self, state: BattleT) -> int:
        return state.turn

    def decision(self, state: BattleT) -> Decision | None:
        if state.step == LOBBY or self.result(state):
            return None
        hint, form = self.book.steps[state.step].hint, self.forms.get(state.step, "")
        return Decision(*self.moment(state), tuple(state.due), hint, form)

    def panel(self, view: View[BattleT], page: str) -> Panel:
        return self.page(self.desk(view), PageName.read(page))

    def controls(self, view: View[BattleT], page: str) -> Panel:
        desk = self.desk(view)
        desk.is_shown = False
        return self.page(desk, PageName.read(page))

    def computer(self, view: View[BattleT]) -> Sequence[Orders]:
        return [Orders(text=text) for text in self.advice(self.desk(view))]

    def names(self, view: View[BattleT], kind: NameKind, ship: str) -> Sequence[str]:
        if kind == "ship":
            return [unit.name for unit in view.known.units.values() if unit.kind == SHIP]
        if kind == "own ship":
            return [own.name for own in view.known.ships_of(view.seat) if own.in_play]
        return self.fittings(view, kind, ship)


AnyWargame = Wargame[Any, Any, Any]
