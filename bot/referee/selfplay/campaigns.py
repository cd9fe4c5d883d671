"""Whole campaigns on a star map, with real battles, checked as they go: no point or ship comes from nowhere."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bot.engine.actions import Action, Orders, Ready
from bot.engine.events import GAME_MASTER, Seat
from bot.engine.ruleset import Outcome
from bot.games.starmap.model import facts
from bot.games.starmap.model.actions import BookBattle
from bot.games.starmap.model.state import Contact, Galaxy
from bot.games.starmap.model.units import Fleet, Ship
from bot.referee.campaigns import encounters
from bot.referee.selfplay import games
from bot.referee.selfplay.checks import empty_reports
from bot.referee.selfplay.games import MOST_DECISIONS, DeadEnd, Mistrust, Player
from bot.referee.selfplay.match import Match

MOST_SIDES = 6
# Small fleets and short battles, as a battle costs far more than the map does.
USUAL_OPTIONS = "turns=4, battle-size=30, battle-turns=4"


@dataclass
class CampaignTally:
    games: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    failures: dict[int, str] = field(default_factory=dict)  # by seed

    def figures(self) -> dict[str, object]:
        return {"games": self.games, "finished": 0, "errors": len(self.failures), **self.counts}


def leaks(before: Galaxy, outcome: Outcome[Galaxy]) -> Iterator[str]:
    """Each treasury and each roster must have changed by exactly what the facts say, at the right prices."""
    after, told = outcome.state, outcome.facts
    paid = [fact for fact in told if isinstance(fact, facts.Paid)]
    gained = [fact for fact in told if isinstance(fact, facts.Gained)]
    lost = [fact for fact in told if isinstance(fact, facts.Lost)]
    for name, side in after.sides.items():
        accounts: Counter[str] = Counter()
        for fact in paid:
            accounts[fact.account] += fact.points if fact.side == name else 0
        if side.treasury < 0 or side.treasury != before.sides[name].treasury + accounts.total():
            yield f"{name}'s treasury went from {before.sides[name].treasury} to {side.treasury}: {accounts}"
        built = [after.hull(fact.ship) for fact in gained if (fact.ship.side, fact.how) == (name, "built")]
        if -accounts["building"] != sum(hull.design.points for hull in built):
            yield f"{name} paid {-accounts['building']} for {[hull.design.name for hull in built]}"
        # A side that falls has had its income, and no longer has its systems.
        most = after.options.flat_income + after.options.income_a_system * sum(
            system.income for system in after.systems if system.owner == name or not side.in_play
        )
        if accounts["income"] > most:
            yield f"{name} had an income of {accounts['income']}, and its systems pay {most}"
    if sum(fact.points for fact in paid if fact.account == "plunder"):
        yield "plunder was made or lost"
    expected = Counter(ship.id for ship in before.ships())
    expected.update(fact.ship.id for fact in gained)
    expected.subtract(fact.ship.id for fact in lost)
    if expected != Counter(ship.id for ship in after.ships()):
        yield "ships came or went untold"
    prizes = [
        fact.ship.hull for fact in gained if fact.how == "prize" and after.hull(fact.ship).role != "freighter"
    ]
    if sorted(prizes) != sorted(fact.ship.hull for fact in lost if fact.how == "prize"):
        yield "a prize was made or lost in changing hands"
    yield from _strays(after)


def _strays(galaxy: Galaxy) -> Iterator[str]:
    for ship in galaxy.ships():
        fleet, system = galaxy.get(Fleet, ship.fleet), galaxy.systems[ship.at]
        if ship.fleet and not (fleet and fleet.name and (fleet.side, fleet.at) == (ship.side, ship.at)):
            yield f"{ship.name} is not with its fleet"
        if not ship.fleet and not (system.base and system.owner == ship.side):
            yield f"{ship.name} is not its system's base"
        if not 0 <= ship.wear.hull < galaxy.hull(ship).boxes:
            yield f"{ship.name} has lost {ship.wear.hull} boxes"


def _misbooked(result: BookBattle, contact: Contact, outcome: Outcome[Galaxy]) -> Iterator[str]:
    fates = {fate.ship: fate for fate in result.fates}
    lost = {f.ship.id for f in outcome.facts if isinstance(f, facts.Lost) and f.how in ("battle", "prize")}
    for ship in contact.ships:
        if ship.id not in fates or (ship.id in lost) != (fates[ship.id].held_by != ship.side):
            yield f"{ship.name} is not booked as its battle left it"


class Campaign:
    """A star map in memory, whose battles the computer fights."""

    def __init__(self, game: str, sides: int, seed: int = 0, options: str = "") -> None:
        scenario = encounters.founded("Self-play", game, sides=str(sides))
        self.match = Match(scenario.with_options(f"{USUAL_OPTIONS}, {options}"), seed)
        self.seed, self.counts = seed, Counter[str]()
        self.match.start([side.name for side in scenario.sides])

    @property
    def galaxy(self) -> Galaxy:
        galaxy: Galaxy = self.match.state
        return galaxy

    def act(self, seat: Seat, action: Action) -> Outcome[Any]:
        before = self.galaxy
        outcome = self.match.act(seat, action)
        if faults := [*leaks(before, outcome), *empty_reports(outcome)]:
            raise Mistrust(f"in turn {before.turn}, {'; '.join(faults)}")
        self.counts["quick_rolls"] += sum(isinstance(fact, facts.Rolled) for fact in outcome.facts)
        self.counts["prizes"] += sum(isinstance(f, facts.Gained) and f.how == "prize" for f in outcome.facts)
        self.counts["ships_lost"] += sum(
            isinstance(f, facts.Lost) and f.how == "battle" for f in outcome.facts
        )
        return outcome

    def fight(self, contact: Contact) -> None:
        staged = encounters.stage(self.galaxy, contact)
        battle = Match(staged.scenario, 1000 * self.seed + contact.id)
        battle.state = staged.state
        self._check_carried_in(battle, staged, contact)
        battle.start()
        for _ in range(MOST_DECISIONS):
            if not (decision := battle.decision):
                break
            games.decide_by_computer(battle, decision.due[0])
            battle.reports.clear()
        else:
            raise DeadEnd(f"{staged.scenario.title} has no result after {MOST_DECISIONS} decisions")
        result = encounters.booking(battle.rules, battle.state, staged.ships, contact.id, "")
        if faults := list(_misbooked(result, contact, self.act(GAME_MASTER, result))):
            raise Mistrust("; ".join(faults))
        self.counts["battles"] += 1

    def _check_carried_in(self, battle: Match, staged: encounters.Staged, contact: Contact) -> None:
        fates = encounters.booking(battle.rules, staged.state, staged.ships, contact.id, "").fates
        ships: dict[int, Ship] = {ship.id: ship for ship in contact.ships}
        for fate in fates:
            if fate.ship in ships and fate.wear.hull != ships[fate.ship].wear.hull:
                raise Mistrust(f"{ships[fate.ship].name} went into battle with other damage than it had")

    def play_out(self, players: Sequence[Player]) -> Counter[str]:
        random = Random(self.seed)  # noqa: S311 - a reproducible player, not a secret
        seated = {side: players[place % len(players)] for place, side in enumerate(self.galaxy.sides)}
        while decision := self.match.decision:
            if not decision.due:
                self.fight(self.galaxy.unsettled[0])
                continue
            seat = decision.due[0]
            if seated[seat] == "computer":
                games.order_by_computer(self.match, seat)
                self.act(seat, Orders(text="battles fight"))
            elif seated[seat] == "random":
                games.order_at_random(self.match, seat, random)
            self.act(seat, Ready())
            if not self.match.survives_storage():
                raise DeadEnd(f"the state changed when it was saved and loaded, after {decision.prompt}")
            self.match.reports.clear()
        return self.counts + Counter(finished=1, turns=self.galaxy.turn)


def play_campaign(game: str, players: Sequence[Player], seed: int, options: str = "") -> Counter[str]:
    """Successive seeds have 2, 3 ... 6 sides."""
    return Campaign(game, 2 + seed % (MOST_SIDES - 1), seed, options).play_out(players)
