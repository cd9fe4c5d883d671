"""Whole games between the computer, a random player and one who presses only Ready, checked as they go."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from bot.engine.actions import Orders, Ready
from bot.engine.copies import copied
from bot.engine.events import Seat
from bot.engine.panels import LONGEST_LABEL, MOST_ENTRIES, Field, OrderForm, Press, orders_from
from bot.engine.refusals import Refusal
from bot.engine.scenarios import Scenario
from bot.referee.selfplay import checks
from bot.referee.selfplay.match import Match

Player = Literal["computer", "random", "ready"]

MOST_DECISIONS = 5000
MOST_PRESSES = 12


class DeadEnd(Exception):
    """The rules reached a state that a real game could not go on from."""


class Mistrust(Exception):
    """A default did harm, a report hid a loss, or a forecast was false."""


@dataclass(frozen=True)
class Played:
    winners: tuple[Seat, ...]
    players: dict[Seat, Player]
    turns: int
    waits: int  # decisions at which play stopped; sides that decide at the same time wait once
    most_waits: int  # in any one turn
    set_up_waits: int  # before turn 1, to deploy; they are not among the others


@dataclass
class Tally:
    games: int = 0
    played: list[Played] = field(default_factory=list)
    failures: dict[int, str] = field(default_factory=dict)  # by seed

    def figures(self) -> dict[str, object]:
        sides = Counter(side for game in self.played for side in game.winners or ["draw"])
        kinds = Counter(game.players[side] for game in self.played for side in game.winners)
        turns = sum(game.turns for game in self.played)
        return {
            "games": self.games,
            "finished": len(self.played),
            "errors": len(self.failures),
            "wins": dict(sorted(sides.items())),
            "wins_by_player": dict(sorted(kinds.items())),
            "most_waits": max((game.most_waits for game in self.played), default=0),
            "set_up_waits": max((game.set_up_waits for game in self.played), default=0),
            "waits_per_turn": round(sum(game.waits for game in self.played) / max(1, turns), 2),
        }


def order_by_computer(match: Match, seat: Seat) -> None:
    for orders in match.rules.computer(match.view(seat)):
        match.act(seat, orders)


def decide_by_computer(match: Match, seat: Seat) -> None:
    order_by_computer(match, seat)
    match.act(seat, Ready())


def order_at_random(match: Match, seat: Seat, random: Random) -> None:
    """Wander through the panel. A refused choice is a fault, unless it only asks to be confirmed.

    A player who takes the computer's advice is not a random one, so those presses are left alone.
    """
    page, seen = "", dict[str, list[Press | OrderForm]]()  # a page changes only when an order is entered
    for _ in range(random.randint(0, MOST_PRESSES)):
        if page not in seen:
            panel = match.panel(seat, page)
            seen[page] = [*(press for press in panel.presses() if not press.advice), *panel.forms()]
        if not seen[page]:
            break
        press = random.choice(seen[page])
        if isinstance(press, OrderForm):
            fill_in_at_random(match, seat, press, random)
            seen.clear()
            continue
        if press.order:
            seen.clear()
        _order(match, seat, press.order, random)
        if press.ready:
            return
        page = press.page


def _order(match: Match, seat: Seat, order: str, random: Random) -> None:
    try:
        if order:
            match.act(seat, Orders(text=order))
    except Refusal as refusal:
        if not refusal.offer or refusal.offer.label != "Confirm":
            raise
        match.press(seat, refusal.offer.press if random.getrandbits(1) else Press())


def fill_in_at_random(match: Match, seat: Seat, form: OrderForm, random: Random) -> None:
    """A form's choices may clash, but each must be accepted by itself."""
    fields, answers = form.fields(), {}
    for each in fields:
        if isinstance(each, Field):
            count = random.randint(1, len(each.entries)) if each.several or each.subjects else 1
            picked = random.sample(each.entries[:MOST_ENTRIES], min(count, MOST_ENTRIES))
            answers[each.label[:LONGEST_LABEL]] = [entry.press.order for entry in picked]
    if orders := orders_from(fields, answers):
        try:
            match.act(seat, Orders(text="; ".join(orders)))
        except Refusal:
            _order(match, seat, random.choice(orders), random)


def hand_in(match: Match, seat: Seat, seated: dict[Seat, Player], seed: int) -> None:
    """Ready, with the checks on forecasts, reports and defaults."""
    rules, before = match.rules, copied(match.state)
    # The computer never reads a forecast, and checking one costs a second playing of the step.
    rehearsal = f"rehearsal {seed} {before.turn}".encode()
    faults = [] if seated[seat] == "computer" else list(checks.false_promises(rules, before, seat, rehearsal))
    outcome = match.act(seat, Ready())
    idle = [side for side, player in seated.items() if player == "ready" and side in before.sides]
    faults += checks.hidden_losses(rules, before, outcome)
    faults += checks.harmful_defaults(rules, before, outcome, idle) if outcome.reports else []
    if faults:
        raise Mistrust(f"in turn {before.turn}, {'; '.join(faults)}")


def _seated(scenario: Scenario, players: Sequence[Player], seed: int) -> dict[Seat, Player]:
    """Odd seeds swap the players' sides."""
    return {side.name: players[(index + seed) % len(players)] for index, side in enumerate(scenario.sides)}


def play_out(match: Match, players: Sequence[Player], seed: int) -> Played:
    """Play a started match to its result."""
    random = Random(seed)  # noqa: S311 - a reproducible player, not a secret
    seated = _seated(match.scenario, players, seed)
    waits: dict[str, int] = {}  # the turn of each decision
    for _ in range(MOST_DECISIONS):
        if result := match.result:
            by_turn = Counter(waits.values())
            set_up, most = by_turn.pop(0, 0), max(by_turn.values(), default=0)
            return Played(
                result.winners, seated, match.rules.turn(match.state), by_turn.total(), most, set_up
            )
        decision = match.decision
        if decision is None or not decision.due:
            raise DeadEnd(f"nobody can act in turn {match.rules.turn(match.state)}")
        waits[decision.id] = match.rules.turn(match.state)
        seat = decision.due[0]
        if seated[seat] == "computer":
            order_by_computer(match, seat)
        elif seated[seat] == "random":
            order_at_random(match, seat, random)
        hand_in(match, seat, seated, seed)
        if not match.survives_storage():
            raise DeadEnd(f"the state changed when it was saved and loaded, after {decision.prompt}")
        match.reports.clear()
    raise DeadEnd(f"no result after {MOST_DECISIONS} decisions")


def play_game(scenario: Scenario, players: Sequence[Player], seed: int) -> Played:
    match = Match(scenario, seed)
    match.start(
        computers=[side for side, who in _seated(scenario, players, seed).items() if who == "computer"]
    )
    return play_out(match, players, seed)
