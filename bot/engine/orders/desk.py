"""Entering orders. They meet only the seat's view, and change only its own units and side."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, Generic, NamedTuple

from bot.engine.battles.state import LOBBY, BattleT, U, Unit
from bot.engine.battles.steps import NOT_STARTED, Step, check_allowed
from bot.engine.copies import changed, copied
from bot.engine.events import Fact, Seat
from bot.engine.orders.forecast import Harm
from bot.engine.orders.names import UnitNames, folded
from bot.engine.orders.verbs import Clause, Grammar, Verb
from bot.engine.panels import LONGEST_PRESS, Button, Press
from bot.engine.refusals import Illegal, Refusal, Unconfirmed, Unreadable
from bot.engine.text import listing, quote, within

MOST_ORDERS = 400
LONGEST_ORDER = 400
LONGEST_WARNING = 1000
IF_YOU_MEAN_IT = " If you mean it, end the order with `confirm`."

_NUMBER = re.compile(r"# ?[0-9]{1,6}(?![^ :,])")
_CONFIRM = re.compile(r"[ ,]+confirm$")


class OrderBook(Generic[BattleT]):
    """A game's grammar, verbs and steps. Its methods are where a game's orders differ from the usual."""

    frame: str  # see Grammar
    types: Mapping[str, Any]
    steps: Mapping[str, Step]
    before_a_name: str  # a pattern for the words that a unit's name can follow
    reserved = "(?!)"  # a pattern for what the grammar reads there that is not a name
    groups: Sequence[str] = ("all",)
    as_printed: Mapping[str, str] = {}  # patterns for what panels print, each with how it is typed
    foreseen: Collection[str] = ()  # the risky verbs that `foreseen_harms` judges, in place of `harms`
    more_help = ""  # a sentence that says where all the orders are listed

    def __init__(self, *verbs: Verb) -> None:
        self.verbs = {verb.name: verb for verb in verbs}
        self.grammar = Grammar(self.frame, self.types, verbs)
        self.name_patterns = re.compile(rf"\b(?:{self.before_a_name}) "), re.compile(self.reserved)
        self._printed = [(re.compile(printed), typed) for printed, typed in self.as_printed.items()]

    def as_typed(self, text: str) -> str:
        for printed, typed in self._printed:
            text = printed.sub(typed, text)
        return text

    def examples(self, battle: BattleT) -> Sequence[str]:
        return self.steps[battle.step].examples

    def check_seat(self, battle: BattleT, seat: Seat) -> None:
        """Refuse a side that has no orders to give now."""

    def members(self, desk: "Desk[BattleT]", group: str, clauses: Sequence[Clause]) -> Sequence[Unit]:
        """The units that a keyword such as `all` stands for."""
        return [ship for ship in desk.battle.ships_of(desk.seat) if ship.in_play]

    def unnamed(self, desk: "Desk[BattleT]", clauses: Sequence[Clause]) -> Sequence[Unit]:
        """Whom an order that names nobody is for."""
        ships = self.members(desk, "all", clauses)
        if len(ships) > 1 and not all(self.verbs[clause.verb].fleetwide for clause in clauses):
            names = listing([*(ship.shown for ship in ships[:6]), "`all`"], "or")
            raise Unreadable(f"Which ship is {quote(desk.text)} for? Begin with {names}.")
        return ships

    def arrange(self, desk: "Desk[BattleT]", unit: Any, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """The parts of a unit's order, in the sequence in which they are entered. It may refuse."""
        return clauses

    def check(self, desk: "Desk[BattleT]", unit: Any) -> None:
        """The rules that a unit's orders must meet as a whole."""

    def check_all(self, desk: "Desk[BattleT]", units: Sequence[Any]) -> None:
        """After every unit that an order is for has taken it."""

    def harms(self, desk: "Desk[BattleT]", unit: Any) -> Sequence[Harm]:
        """From the forecast of the unit's orders as they now stand."""
        return ()

    def foreseen_harms(self, battle: BattleT, orders: Sequence[tuple[Any, str]]) -> Sequence[Harm]:
        """The grave ones that need a forecast of the whole side, which one message's units and verbs share.

        `battle` is as the whole message leaves it, and each unit as it was just before or after that order.
        A trial is not asked, so a page offers such an order and the press asks for `confirm`.
        """
        return ()

    def accept(self, desk: "Desk[BattleT]", unit: Any, harms: Sequence[Harm]) -> None:
        """The player has confirmed these grave harms."""

    def warning(self, desk: "Desk[BattleT]", unit: Any, harms: Sequence[Harm]) -> Refusal:
        """For grave harms that have not been confirmed."""
        order = f"{desk.subject or f'#{unit.id}'} {desk.text} confirm"
        return Illegal(
            f"With that order {unit.shown} would {listing(harm.would for harm in harms)}.{IF_YOU_MEAN_IT}",
            _confirm_button(order) if desk.text else None,
        )


def _confirm_button(order: str) -> Button | None:
    return Button("Confirm", Press(order), "danger") if len(order) <= LONGEST_PRESS else None


class _Reading(NamedTuple):
    subject: str  # `#3`, a keyword, the start of a name, or nothing
    text: str
    clauses: tuple[Clause, ...]
    confirmed: bool


class _Given(NamedTuple):
    """An order that waits for the forecast."""

    draft: "Desk[Any]"
    verb: str
    before: Unit
    after: Unit


class Desk(Generic[BattleT]):
    """A seat's view, on which orders are entered. A unit is copied before it is changed, so a trial is cheap."""

    def __init__(
        self, book: OrderBook[BattleT], view: BattleT, seat: Seat, names: UnitNames | None = None
    ) -> None:
        self.book, self.seat = book, seat
        self.battle = changed(view, {"units": dict(view.units), "sides": dict(view.sides)})
        self.ordered: list[int] = []  # the units that have been given orders
        self.last: Sequence[int] = ()  # those that the previous order of this message was for
        self.answers: list[str | Fact] = []
        self.page = ""  # of the panel, that the answers stand above
        self.is_trial = False  # nobody will read the answers
        self.is_shown = True  # otherwise only a page's controls are wanted
        # The order in hand:
        self.subject, self.text = "", ""
        self.clauses: Sequence[Clause] = ()
        self.units: Sequence[Unit] = ()  # that it is for
        self.confirmed = False
        self.found: dict[str, Any] = {}  # what the book has looked up once, for all of its units
        self._names = names or UnitNames(view, *book.name_patterns)
        self._edited: set[int] = set()
        self._side_edited = False
        self._line = 0  # of the message
        self._warnings: list[tuple[int, Refusal]] = []  # each with its line
        self._unjudged: list[_Given] = []

    def edit(self, unit: U) -> U:
        """One of the side's units, to be changed. It takes the place of the one that was passed in."""
        assert unit.side == self.seat
        if unit.id not in self._edited:
            self._edited.add(unit.id)
            self.battle.units[unit.id] = copied(self.battle.units[unit.id])
        return self.now(unit)

    def edit_side(self) -> Any:
        if not self._side_edited:
            self._side_edited = True
            self.battle.sides[self.seat] = copied(self.battle.sides[self.seat])
        return self.battle.sides[self.seat]

    def now(self, unit: U) -> U:
        """The unit, with the orders that have been entered since it was looked up."""
        current: U = self.battle.units[unit.id]
        return current

    def write_to(self, state: BattleT) -> None:
        for number in self._edited:
            state.units[number] = self.battle.units[number]
        if self._side_edited:
            state.sides[self.seat] = self.battle.sides[self.seat]

    def enter(self, text: str) -> None:
        """One order or several, a line or a semicolon apart."""
        if self.battle.step == LOBBY and not self.book.steps[LOBBY].verbs:
            raise Illegal(NOT_STARTED)
        lines = self._lines(text)
        for number, line in enumerate(lines):
            self._line = number
            self._enter_line(line)
        self._foresee()
        warned = {number for number, _ in self._warnings}
        message = "; ".join(
            f"{line.rstrip('`., ')} confirm" if n in warned else line for n, line in enumerate(lines)
        )
        try:
            self._ask_to_confirm(message if len(lines) > 1 else None)
        except Illegal as refusal:
            raise (refusal if refusal.offer else Unconfirmed(str(refusal), message)) from None

    def give(self, units: Sequence[Unit], *clauses: Clause, text: str = "") -> None:
        """An order that is already read, as a slash command's is. A refusal leaves the desk as it was.

        `text` is the same order as it would be typed, for a Confirm button.
        """
        draft = self._draft()
        draft.text = text
        draft._give(units, clauses)
        draft._foresee()
        draft._ask_to_confirm()
        self._adopt(draft)

    def tried(self, order: str | Clause, unit: Unit | None = None) -> "Desk[BattleT] | None":
        """The probe: a desk with that order entered, or None if it would be refused. This one is unchanged."""
        trial = self._draft()
        trial.is_trial, trial.confirmed = True, False
        try:
            if isinstance(order, Clause):
                trial._give([unit] if unit else [], [order])
                trial._ask_to_confirm()
            else:
                trial.enter(f"#{unit.id} {order}" if unit else order)
        except Refusal:
            return None
        return trial

    def accepts(self, order: str | Clause, unit: Unit | None = None) -> bool:
        return self.tried(order, unit) is not None

    def _draft(self) -> "Desk[BattleT]":
        draft = Desk(self.book, self.battle, self.seat, self._names)
        draft.last, draft.is_trial, draft.confirmed = self.last, self.is_trial, self.confirmed
        draft._line = self._line
        return draft

    def _adopt(self, draft: "Desk[BattleT]") -> None:
        draft.write_to(self.battle)
        self._edited |= draft._edited
        self._side_edited |= draft._side_edited
        self.ordered = list(dict.fromkeys(self.ordered + draft.ordered))
        self.last = draft.ordered or self.last
        self.answers += draft.answers
        self._warnings += draft._warnings
        self._unjudged += draft._unjudged

    def _foresee(self) -> None:
        """One forecast for each unit's first order, one for each unit's second, and so on."""
        rounds: dict[int, list[_Given]] = {}
        for each in self._unjudged:
            rounds.setdefault(each.after.id, []).append(each)
        self._unjudged = []
        for together in zip_longest(*rounds.values()):
            given = [each for each in together if each]
            grave = self._foreseen_harms([(each.after, each.verb) for each in given])
            coming = self._foreseen_harms([(each.before, each.verb) for each in given]) if grave else ()
            for draft, _, _, unit in given:
                if new := [harm for harm in grave if harm.unit == unit.id and harm not in coming]:
                    self._warnings.append((draft._line, self.book.warning(draft, unit, new)))

    def _foreseen_harms(self, orders: Sequence[tuple[Unit, str]]) -> dict[Harm, None]:
        return dict.fromkeys(self.book.foreseen_harms(self.battle, orders))

    def _ask_to_confirm(self, message: str | None = None) -> None:
        """Once, for all that was entered, and only if nothing else is wrong with it.

        None of a refused message is kept, so its button holds the whole `message` and not one order of it.
        """
        warnings = [warning for _, warning in sorted(self._warnings, key=lambda pair: pair[0])]
        self._warnings = []
        if not warnings:
            return
        last = warnings[-1]
        if len(warnings) == 1 and message is None:
            raise last
        text = within((str(each).removesuffix(IF_YOU_MEAN_IT) for each in warnings), LONGEST_WARNING)
        if message is None:
            raise Illegal(text + IF_YOU_MEAN_IT, last.offer)
        raise Illegal(f"{text} If you mean it, end each such order with `confirm`.", _confirm_button(message))

    def _lines(self, text: str) -> list[str]:
        if text.count(";") + text.count("\n") > 2 * MOST_ORDERS:
            raise Unreadable(f"That is too many orders: the limit is {MOST_ORDERS} at a time.")
        parts = (part.strip() for line in text.splitlines() for part in self._names.split(folded(line)))
        lines = [part for part in parts if part.strip("`. ")]
        if not lines:
            raise Unreadable(f"There is no order in that. {self._how()}")
        if len(lines) > MOST_ORDERS:
            raise Unreadable(f"That is {len(lines)} orders, and the limit is {MOST_ORDERS} at a time.")
        if len(longest := max(lines, key=len)) > LONGEST_ORDER:
            raise Unreadable(
                f"{quote(longest)} is too long: the limit is {LONGEST_ORDER} characters an order."
            )
        return lines

    def _how(self) -> str:
        examples = listing((f"`{each}`" for each in self.book.examples(self.battle)), "or")
        return f"Begin with a ship's name, then such as {examples}. {self.book.more_help}".strip()

    def _enter_line(self, line: str) -> None:
        """A reading whose words turn out to name nothing gives way to the next."""
        refusals: list[Refusal] = []
        for reading in self._readings(line):
            draft = self._draft()
            draft.text, draft.confirmed = reading.text, reading.confirmed
            draft.subject = reading.subject if reading.subject in self.book.groups else ""
            try:
                draft._give(draft._subjects(reading), reading.clauses)
            except Unreadable as refusal:
                refusals.append(refusal)
                if reading.subject.startswith("#"):
                    raise
            else:
                self._adopt(draft)
                return
        raise (
            refusals[0] if refusals else Unreadable(f"I cannot read {quote(line)} as an order. {self._how()}")
        )

    def _readings(self, typed: str) -> Iterator[_Reading]:
        """The subject is `#3`, or a keyword, or a name of one's own, or left out, or the start of a name."""
        line = typed.lstrip("` ")
        if number := _NUMBER.match(line):
            rest = line[number.end() :].lstrip()
            yield from self._read(number[0], rest)
            for unit, end in self._names.at(rest):  # as panels print it: `#2 Vigil`
                yield from self._read(number[0], rest[end:]) if number[0] == f"#{unit.id}" else []
        first = re.split("[ :,]", line, maxsplit=1)[0]
        keyword = self._read(first, line[len(first) :]) if first in self.book.groups else []
        yield from keyword
        bare = self._read("", line)
        for_side = bool(bare) and not any(self.book.verbs[clause.verb].kinds for clause in bare[0].clauses)
        yield from bare if for_side else []
        named = [
            (unit, reading)
            for text in dict.fromkeys([typed, line])
            for unit, end in self._names.at(text)
            for reading in self._read(f"#{unit.id}", text[end:])
            if not (keyword and text[:end] == first)
        ]
        own = [reading for unit, reading in named if unit.side == self.seat]
        yield from own[:1]
        yield from [] if for_side else bare
        yield from [reading for _, reading in named][:1]
        if not (keyword or bare or named):
            gaps = re.finditer("[ :,]+", line)
            begun = (each for gap in gaps for each in self._read(line[: gap.start()], line[gap.end() :]))
            # After a whole name, words that name no ship are a misread order and not part of the name.
            meant = (each for each in begun if not self._names.at(line) or self._is_own(each.subject))
            yield from filter(None, [next(meant, None)])

    def _is_own(self, name: str) -> bool:
        try:
            self.battle.own(name, self.seat)
        except Refusal:
            return False
        return True

    def _read(self, subject: str, rest: str) -> list[_Reading]:
        for spelling in self._names.spellings(rest.lstrip(" :,")):
            whole = self.book.as_typed(spelling.replace("`", "")).rstrip("., ")
            text = _CONFIRM.sub("", whole)
            if clauses := self.book.grammar.clauses(text):
                return [_Reading(subject, text, clauses, text != whole)]
        return []

    def _subjects(self, reading: _Reading) -> Sequence[Unit]:
        self._check_step(reading.clauses)
        if not any(self.book.verbs[clause.verb].kinds for clause in reading.clauses):
            return []
        if reading.subject and reading.subject not in self.book.groups:
            return [self.battle.own(reading.subject, self.seat)]
        if reading.subject:
            units = self.book.members(self, reading.subject, reading.clauses)
        else:
            units = self.book.unnamed(self, reading.clauses)
        if not units:
            raise Illegal("You have no such ships to give orders to now. Name a ship, or see `/orders`.")
        return units

    def _check_step(self, clauses: Sequence[Clause]) -> None:
        for clause in clauses:
            check_allowed(self.book.steps, self.battle.step, clause.verb)

    def _give(self, units: Sequence[Unit], clauses: Sequence[Clause]) -> None:
        """Only on a draft: after a refusal it may be half changed."""
        self._check_step(clauses)
        self.clauses, self.units = clauses, units
        for clause in clauses:
            if not (verb := self.book.verbs[clause.verb]).kinds:
                self._answer(verb.enter(self, *clause.args))
        for unit in units:
            self._order_unit(unit, [clause for clause in clauses if self.book.verbs[clause.verb].kinds])
        if units:
            self.book.check_all(self, [self.now(unit) for unit in units])

    def _order_unit(self, unit: Unit, clauses: Sequence[Clause]) -> None:
        book, before = self.book, self.now(unit)
        if any(unit.kind not in book.verbs[clause.verb].kinds for clause in clauses):
            raise Illegal(f"{unit.shown} does not take that order. `/orders` shows what it can do.")
        self._edited.discard(unit.id)  # so that `before` stays as it is
        unit = self.edit(unit)
        for clause in book.arrange(self, unit, clauses):
            self._answer(book.verbs[clause.verb].enter(self, unit, *clause.args))
        book.check(self, unit)
        self.ordered.append(unit.id)
        risky = [clause.verb for clause in clauses if book.verbs[clause.verb].risky]
        if not self.is_trial and not self.confirmed:
            self._unjudged += [_Given(self, verb, before, unit) for verb in risky if verb in book.foreseen]
        if any(verb not in book.foreseen for verb in risky):
            self._check_harms(unit, before)

    def _check_harms(self, unit: Unit, before: Unit) -> None:
        """An order answers only for the grave harms that were not coming anyway."""
        grave = [harm for harm in self.book.harms(self, unit) if harm.grave]
        if grave and self.confirmed:
            self.book.accept(self, unit, grave)
        elif grave:
            earlier = self._draft()
            earlier.battle.units[unit.id], earlier.clauses = before, self.clauses
            coming = {(harm.kind, harm.would) for harm in self.book.harms(earlier, before) if harm.grave}
            if new := [harm for harm in grave if (harm.kind, harm.would) not in coming]:
                self._warnings.append((self._line, self.book.warning(self, unit, new)))
                self.book.accept(self, unit, grave)  # so that the rest is read as it would be once confirmed

    def _answer(self, answer: str | Fact | None) -> None:
        if answer:
            self.answers.append(answer)
