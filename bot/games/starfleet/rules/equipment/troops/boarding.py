"""Boarding combat (D7.4), capture (D7.5) and self-destruction (D5.1, D7.7)."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from bot.engine.events import Fact, Seat
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.design import CONTROL
from bot.games.starfleet.model.equipment.troops import Squad
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.orders import Plan
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship
from bot.games.starfleet.rules.combat.damage import explode
from bot.games.starfleet.rules.kind import expose, void_weasel
from bot.games.starfleet.rules.ships import complement

GROUP = 10  # boarding parties to a die
# By the die: the casualties that 1 to 10 boarding parties inflict (D7.421).
CASUALTIES = {
    1: (0, 0, 0, 0, 1, 1, 1, 1, 1, 1),
    2: (0, 0, 1, 1, 1, 1, 1, 2, 2, 2),
    3: (0, 1, 1, 1, 2, 2, 2, 2, 3, 3),
    4: (0, 1, 1, 2, 2, 2, 3, 3, 4, 4),
    5: (1, 1, 2, 2, 3, 3, 4, 4, 5, 5),
    6: (1, 1, 2, 2, 3, 4, 4, 5, 5, 6),
}
MOST_SECURITY_BONUS = 2
CONTROL_WORTH, SECURITY_WORTH = 2, 3  # the casualties that a box pays for. Seizing it costs double (D7.43)
MOST_OUTCOMES = 12_000  # that the odds work through
LAST_CREW = 2  # units, with which any ship may destroy itself


class Fight(NamedTuple):
    """One side's boarders against a ship."""

    attackers: Squad
    defenders: Squad
    control: int  # boxes that the ship still holds
    security: int
    boxes_first: bool = False

    @classmethod
    def on(cls, ship: Ship, attackers: Squad) -> "Fight":
        """With no box left to take there is one stand-in (D7.50). A prize's captors man no security station."""
        troops = ship.troops
        control = max(0, ship.left(*CONTROL) - troops.control_taken)
        security = 0 if troops.prize else max(0, ship.left("security") - troops.security_taken)
        return cls(
            attackers, complement.defenders(ship), control or int(not security), security, troops.boxes_first
        )

    @property
    def bonus(self) -> int:
        return min(self.security, MOST_SECURITY_BONUS)

    @property
    def won(self) -> bool:
        return any(self.attackers) and not self.control and not self.security

    def after(self, on_defenders: int, on_attackers: int) -> "Fight":
        """The boarders seize boxes only when that takes the ship (house rule)."""
        attackers = self.attackers.minus(self.attackers.first(on_attackers))
        control, security, due = self.control, self.security, on_defenders
        if any(attackers) and due >= 2 * (control * CONTROL_WORTH + security * SECURITY_WORTH):
            return self._replace(attackers=attackers, control=0, security=0)
        while self.boxes_first and control and control + security > 1 and due >= CONTROL_WORTH:
            control, due = control - 1, due - CONTROL_WORTH
        dead = self.defenders.first(due)
        due -= sum(dead)
        while due > 0 and control:
            control, due = control - 1, due - CONTROL_WORTH
        while due > 0 and security:
            security, due = security - 1, due - SECURITY_WORTH
        return Fight(attackers, self.defenders.minus(dead), control, security, self.boxes_first)


class Fought(ByChance):
    ship: Ship
    side: Seat  # of the boarders
    before: Fight
    after: Fight
    attack: Sequence[int]  # dice
    defence: Sequence[int]


class Captured(Fact):
    ship: Ship


class Destruct(ByChance):
    ship: Ship
    die: int | None  # rolled only with boarders aboard
    outcome: Literal["explodes", "delayed", "prevented"]


class Destructing(Fact):
    """With boarders aboard, before their die is rolled."""

    ship: Ship


class Reprieved(Fact):
    """Its self-destruction was put off, and the reason for it has passed."""

    ship: Ship


def groups(parties: int) -> list[int]:
    return [min(GROUP, parties - first) for first in range(0, parties, GROUP)]


def casualties(parties: int, dice: Sequence[int], bonus: int = 0) -> int:
    return sum(
        CASUALTIES[min(6, die + bonus)][size - 1] for size, die in zip(groups(parties), dice, strict=True)
    )


@cache
def _spread(parties: int, bonus: int) -> tuple[tuple[int, float], ...]:
    chances = {0: 1.0}
    for size in groups(parties):
        grown: dict[int, float] = {}
        for total, chance in chances.items():
            for die in CASUALTIES:
                more = total + casualties(size, [die], bonus)
                grown[more] = grown.get(more, 0) + chance / 6
        chances = grown
    return tuple(chances.items())


def mean_casualties(parties: int, bonus: int = 0) -> float:
    return sum(total * chance for total, chance in _spread(parties, bonus))


def capture_chances(fight: Fight, turns: int, waves: Sequence[Squad] = ()) -> list[Fraction]:
    """That the ship is taken by the end of each turn. `waves` are the boarders that join on the later ones.

    A large fight is followed for fewer turns, so that the answer is quick.
    """
    open_: dict[Fight, float] = {fight: 1.0}
    won, work = 0.0, 0
    chances: list[Fraction] = []
    for turn in range(turns):
        work += sum(
            len(_spread(f.attackers.strength, 0)) * len(_spread(f.defenders.strength, f.bonus)) for f in open_
        )
        if chances and work > MOST_OUTCOMES:
            break
        joining = waves[turn] if turn < len(waves) else Squad()
        later: dict[Fight, float] = defaultdict(float)
        for now, chance in open_.items():
            for hits, one in _spread(now.attackers.strength, 0):
                for losses, other in _spread(now.defenders.strength, now.bonus):
                    after = now.after(hits, losses)
                    if after.won:
                        won += chance * one * other
                        continue
                    if not any(after.attackers):  # the ship has its boxes back
                        after = after._replace(control=fight.control, security=fight.security)
                    later[after._replace(attackers=after.attackers.plus(joining))] += chance * one * other
        open_ = later
        chances.append(Fraction(won).limit_denominator(10**6))
    return chances


def fight_for(play: Play, ship: Ship, side: Seat) -> None:
    """One round, as the turn ends. Both sides' casualties are simultaneous."""
    troops, before = ship.troops, Fight.on(ship, ship.troops.visitors[side])
    attackers, defenders = before.attackers.strength, before.defenders.strength
    attack = play.dice.roll(len(groups(attackers)), f"boarders on {ship.name}")
    defence = play.dice.roll(len(groups(defenders)), f"defenders of {ship.name}")
    after = before.after(casualties(attackers, attack), casualties(defenders, defence, before.bonus))
    dead, friends = before.defenders.minus(after.defenders), troops.visitors.get(ship.side, Squad())
    complement.take_away(ship, dead.minus(friends))
    troops.control_taken += before.control - after.control
    troops.security_taken += before.security - after.security
    complement.set_visitors(ship, ship.side, friends.minus(dead))
    complement.set_visitors(ship, side, after.attackers)
    play.note(Fought(ship, side, before, after, attack, defence))
    if after.won:
        _capture(play, ship, side)


def _capture(play: Play, ship: Ship, side: Seat) -> None:
    """What is left of its marines surrenders."""
    battle, troops = play.battle, ship.troops
    complement.take_away(ship, complement.at_home(ship))
    troops.visitors.pop(ship.side, None)
    ship.side = side
    troops.prize, troops.prize_crew = side != ship.brought_by, 0
    troops.control_taken = troops.security_taken = 0
    troops.missions, troops.destruct, troops.boxes_first = (), False, False
    ship.mines.orders, ship.mines.scanning = (), False
    ship.transport.raise_at = dict.fromkeys(ship.transport.dropped, battle.clock)
    ship.plan = Plan(course="disengage", at_will=False, defend=False) if troops.prize else Plan()
    play.note(Captured(ship))
    void_weasel(play, ship, "ship left")
    for seeker in battle.every(Seeker):
        seeker.released |= seeker.target == ship.id and seeker.side == side


def check_may_destruct(battle: Battle, ship: Ship) -> None:
    """D5.51."""
    if ship.troops.prize or ship.troops.cannot_destruct:
        raise Illegal(f"Boarders have disarmed {ship.shown}'s charges, so it cannot destroy itself (D7.7).")
    enemies = sum(squad.strength for squad in complement.boarders(ship).values())
    own = complement.defenders(ship).strength + len(ship.troops.guards)
    last = not any(other.in_play and other.id != ship.id for other in battle.ships_of(ship.side))
    held = any(other.holding == ship.id for other in battle.enemies(ship.side))
    cornered = ship.design.empire == "orion" and (enemies or held)
    if not (last or cornered or enemies > own or complement.crew_left(ship) <= LAST_CREW):
        raise Illegal(
            f"{ship.shown} may destroy itself only as its side's last ship, with more enemy marines aboard than "
            f"its own, or with {LAST_CREW} crew units left; an Orion, whenever it is boarded or held (D5.51)."
        )


def reconsider(play: Play, ship: Ship) -> None:
    """A try that was put off is made again only if boarders remain, and D5.51 still allows it (ruling)."""
    with suppress(Illegal):
        check_may_destruct(play.battle, ship)
        if complement.boarders(ship):
            return
    ship.troops.destruct = False
    play.note(Reprieved(ship))


def self_destruct(play: Play, ship: Ship) -> None:
    """Boarders may stop it (D7.7)."""
    if complement.boarders(ship):
        play.note(Destructing(ship))
    die = play.dice.d6(f"self-destruction of {ship.name}") if complement.boarders(ship) else None
    fact = Destruct(
        ship, die, "explodes" if die is None or die > 3 else "delayed" if die > 1 else "prevented"
    )
    if fact.outcome != "delayed":
        ship.troops.destruct, ship.troops.cannot_destruct = False, fact.outcome == "prevented"
    expose(play, ship)
    play.note(fact)
    if fact.outcome == "explodes":
        explode(play, ship)
