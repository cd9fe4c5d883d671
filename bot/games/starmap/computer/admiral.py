"""The computer's orders for a side: guard the bases, mend the hurt, take what is weakly held, and build."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.games.starmap.model.state import MUSTER, ORDERS, Galaxy
from bot.games.starmap.model.units import Ship
from bot.games.starmap.rules import charts, forces, sight, yards

MARGIN = 1.3  # the strength that it wants for each point of the enemy's
HURT = 0.4  # of its hull, at which a ship goes home

verbs = Verbs()


@verbs.side("_SUGGEST")
def suggest(desk: Desk[Galaxy]) -> str:
    for order in orders(desk):
        desk.enter(order)
    desk.answers.clear()
    return "**These are the computer's suggestions.** Change any of them, then press Ready."


def orders(desk: Desk[Galaxy]) -> list[str]:
    """Each wish is tried on the orders so far, and one that is refused is dropped."""
    admiral = _Admiral(desk)
    if desk.battle.step in (MUSTER, ORDERS):
        admiral.give("cancel builds")
        if desk.battle.step == ORDERS:
            admiral.deploy()
        admiral.spend()
    return admiral.given


def diplomacy(galaxy: Galaxy, seat: str) -> Iterator[str]:
    """It allies with whoever asks, unless that is the leader; and it breaks with a side about to win."""
    side, held = galaxy.sides[seat], {name: len(galaxy.held_by(name)) for name in galaxy.playing}
    leading = {name for name, count in held.items() if all(count > held[o] for o in held if o != name)}
    for suitor in side.suitors:
        if suitor not in leading and len(side.allies) + 2 < len(held):
            yield f"ally {suitor}"
            return
    yield from (f"break with {a}" for a in side.allies if held[a] > 2 * held[seat] or len(held) == 2)


def _without(ships: Sequence[Ship], others: Sequence[Ship]) -> list[Ship]:
    gone = {ship.id for ship in others}
    return [ship for ship in ships if ship.id not in gone]


class _Admiral:
    def __init__(self, desk: Desk[Galaxy]) -> None:
        self.desk, self.seat = desk, desk.seat
        self.given: list[str] = []
        galaxy = desk.battle
        self.threat = [sight.estimate(galaxy, self.seat, at) for at in range(len(galaxy.systems))]
        self.docks = yards.docks(galaxy, self.seat)
        self.taken: set[int] = set()  # systems that a fleet is on its way to

    @property
    def galaxy(self) -> Galaxy:
        return self.desk.battle

    def give(self, order: str) -> bool:
        if tried := self.desk.tried(order):
            self.desk = tried
            self.given.append(order)
        return tried is not None

    def send(self, ships: Sequence[Ship], order: str) -> None:
        """As one fleet."""
        if not ships:
            return
        first, numbers = ships[0], {ship.id for ship in ships}
        mates = self.galaxy.ships_in(self.galaxy.fleet(self.desk.now(first).fleet))
        if any(mate.id not in numbers for mate in mates) and not self.give(f"#{first.id} detach"):
            return
        fleet = self.desk.now(first).fleet
        for ship in ships[1:]:
            if self.desk.now(ship).fleet != fleet:
                self.give(f"#{ship.id} join #{fleet}")
        self.give(f"#{fleet} {order}")

    def deploy(self) -> None:
        here: dict[int, list[Ship]] = {}
        for ship in self.galaxy.ships(self.seat):
            if ship.fleet:
                here.setdefault(ship.at, []).append(ship)
        for at, ships in sorted(here.items()):
            self._deploy_from(at, sorted(ships, key=lambda ship: forces.worth(self.galaxy, ship)))

    def _is_fit(self, ship: Ship) -> bool:
        return forces.fights(self.galaxy, ship) and ship.wear.hull < HURT * self.galaxy.hull(ship).boxes

    def _deploy_from(self, at: int, ships: list[Ship]) -> None:
        galaxy, far = self.galaxy, charts.distances(self.galaxy, at)
        dock = min(self.docks, key=far.__getitem__, default=None)
        fit = [ship for ship in ships if self._is_fit(ship) or dock is None]
        self.send(_without(ships, fit), f"to #{dock}, {'stand off' if dock == at else 'withdraw'}")
        if self.threat[at]:
            strong = forces.strength(galaxy, fit) >= self.threat[at] or at in self.docks
            self.send(fit, f"hold, {'fight' if strong else 'withdraw'}")
            return
        system = galaxy.systems[at]
        for target in sorted(system.lanes, key=lambda n: (self.threat[n], -galaxy.systems[n].income)):
            if self._wants(target) and (sent := self._enough(fit, self.threat[target] * MARGIN)):
                # Whatever has no other errand goes along to a fight.
                sent = fit if self.threat[target] else sent
                fit = _without(fit, sent)
                self.taken.add(target)
                self.send(sent, f"to #{target}, fight")
        self._send_the_rest(at, fit, far)

    def _wants(self, at: int) -> bool:
        owner = self.galaxy.systems[at].owner
        contested = not owner or self.galaxy.hostile(self.seat, owner) or bool(self.threat[at])
        return contested and at not in self.taken

    def _enough(self, ships: Sequence[Ship], needed: float) -> list[Ship]:
        """The fewest of the smallest that are strong enough, if any are."""
        totals = accumulate(forces.strength(self.galaxy, [ship]) for ship in ships)
        return next((list(ships[:count]) for count, total in enumerate(totals, 1) if total > needed), [])

    def _send_the_rest(self, at: int, ships: list[Ship], far: dict[int, int]) -> None:
        if not ships:
            return
        galaxy, strength = self.galaxy, forces.strength(self.galaxy, ships)
        lanes = galaxy.systems[at].lanes
        prey = [
            n for n in lanes if galaxy.hostile(self.seat, galaxy.systems[n].owner) and n not in self.taken
        ]
        safe = (
            target
            for target, lanes_away in far.items()
            if lanes_away > 1
            and self._wants(target)
            and self.threat[charts.next_stop(galaxy, self.seat, at, target)] * MARGIN < strength
        )
        if prey and galaxy.turn % 2:
            self.send(ships, f"raid #{min(prey, key=self.threat.__getitem__)}, fight")
        elif danger := [n for n in lanes if self.threat[n] and n not in self.taken]:
            self.send(ships, f"scout #{danger[0]}, fight")
        elif (target := next(safe, None)) is not None:
            self.taken.add(target)
            self.send(ships, f"to #{target}, fight")
        else:
            self.send(ships, "hold, fight")

    def spend(self) -> None:
        galaxy = self.galaxy
        for ship in galaxy.ships(self.seat):
            if ship.wear.hull or ship.wear.stores:
                self.give(f"#{ship.id} repair")
        bases, hulls = galaxy.bases_of(self.seat), list(yards.for_sale(galaxy, self.seat))
        if not bases:
            quiet = min(galaxy.held_by(self.seat), key=self.threat.__getitem__, default=0)
            self.give(f"build 1 base at #{quiet}")
            return
        site = max(bases, key=lambda at: sum(self.threat[n] for n in galaxy.systems[at].lanes))
        for build in yards.suggested_builds(galaxy, self.seat, site, yards.spare(self.galaxy, self.seat)):
            self.give(f"build #{hulls.index(build.hull)} at #{site}")
