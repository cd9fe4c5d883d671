"""Income, and what it buys: ships, bases, repairs, stores and refits."""

from collections.abc import Iterator, Sequence

from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.engine.refusals import Illegal
from bot.engine.theatre import Hull, Size, Wear
from bot.games.starmap.model.facts import Account, Obstacle, Plundered, Serviced, Undone
from bot.games.starmap.model.scenario import GAME, Options
from bot.games.starmap.model.state import Build, Galaxy, Play, Side
from bot.games.starmap.model.units import MOST_SHIPS, NO_WORK, Ship, Work
from bot.games.starmap.rules import forces
from bot.games.starmap.rules.forces import Presence

MOST_DESIGNS = 30
REARM = 2  # % of the ship
REFIT = 10  # % of the new design, besides any rise in points
SALE = 50  # % of its worth
CARGO = 3  # times its points, for a freighter that is brought to a base
DECOYS: dict[Size, int] = {"small": 5, "medium": 10, "large": 20}  # thousandths of the starting points


def decoys(options: Options) -> Iterator[Hull]:
    for size, share in DECOYS.items():
        points, summary = max(1, options.points * share // 1000), f"Looks like a {size} ship"
        design = Design(game=GAME, name=f"{size.title()} decoy", points=points, summary=summary, data={})
        yield Hull(design=design, role="decoy", size=size, boxes=1)


def for_sale(galaxy: Galaxy, side: Seat) -> dict[str, Hull]:
    return {key: hull for key, hull in galaxy.hulls_of(side).items() if hull.role != "freighter"}


def learn(galaxy: Galaxy, side: Side, hull: Hull) -> str:
    """The key of a design, which the side can build from now on. Two of one name differ in their keys."""
    if known := [key for key, other in (galaxy.hulls | side.hulls).items() if other == hull]:
        return known[0]
    if len(side.hulls) >= MOST_DESIGNS:
        raise Illegal(f"A side has at most {MOST_DESIGNS} designs of its own. Build one of those.")
    key = f"{hull.design.name}|{side.name} {len(side.hulls)}"
    side.hulls[key] = hull
    return key


def repair_cost(galaxy: Galaxy, ship: Ship, boxes: int) -> int:
    hull = galaxy.hull(ship)
    return -(-hull.design.points * galaxy.options.rebuild * boxes // (100 * hull.boxes))


def rearm_cost(galaxy: Galaxy, ship: Ship) -> int:
    return -(-galaxy.hull(ship).design.points * REARM // 100)


def refit_cost(galaxy: Galaxy, ship: Ship, to: str) -> int:
    old, new = galaxy.hull(ship).design.points, galaxy.hulls_of(ship.side)[to].design.points
    return max(0, new - old) + -(-new * REFIT // 100)


def sale_price(galaxy: Galaxy, ship: Ship) -> int:
    hull = galaxy.hull(ship)
    return (
        CARGO * hull.design.points if hull.role == "freighter" else forces.worth(galaxy, ship) * SALE // 100
    )


def bill(galaxy: Galaxy, ship: Ship) -> dict[Account, int]:
    """For the work that is ordered. A refit mends and rearms the ship, and that is paid for too."""
    work, wear = ship.work, ship.wear
    costs: dict[Account, int] = {}
    if boxes := wear.hull if work.refit else min(work.repair, wear.hull):
        costs["repairs"] = repair_cost(galaxy, ship, boxes)
    if wear.stores and (work.rearm or work.refit):
        costs["rearming"] = rearm_cost(galaxy, ship)
    if work.refit:
        costs["refits"] = refit_cost(galaxy, ship, work.refit)
    return costs


def committed(galaxy: Galaxy, side: Seat) -> int:
    hulls = galaxy.hulls_of(side)
    builds = sum(hulls[build.hull].design.points for build in galaxy.sides[side].builds)
    return builds + sum(sum(bill(galaxy, s).values()) for s in galaxy.ships(side) if s.work is not NO_WORK)


def spare(galaxy: Galaxy, side: Seat) -> int:
    return galaxy.sides[side].treasury - committed(galaxy, side)


def is_dock(galaxy: Galaxy, side: Seat, at: int) -> bool:
    """Its own base, or an ally's."""
    return galaxy.systems[at].base and not galaxy.hostile(side, galaxy.systems[at].owner)


def docks(galaxy: Galaxy, side: Seat) -> list[int]:
    return [at for at in galaxy.bases if is_dock(galaxy, side, at)]


def can_build(galaxy: Galaxy, side: Seat, hull: Hull, at: int) -> bool:
    system = galaxy.systems[at]
    return system.owner == side and system.base != (hull.role == "base")


def usual_site(galaxy: Galaxy, sites: Sequence[int]) -> int | None:
    """Where a side builds unless it says: at a home, if one is among them."""
    return next((at for at in (*galaxy.homes, *sites) if at in sites), None)


def income(galaxy: Galaxy, side: Seat, present: Presence | None = None) -> int:
    """A system with an enemy in it pays nothing."""
    paying = (n for n in galaxy.held_by(side) if not (present and forces.enemies(galaxy, present, side, n)))
    shares = sum(galaxy.systems[number].income for number in paying)
    return galaxy.options.flat_income + shares * galaxy.options.income_a_system


def collect(play: Play) -> None:
    """Raiders take theirs out of the victim's income, and never out of its savings."""
    galaxy, present = play.battle, forces.presence(play.battle)
    left = {side: income(galaxy, side, present) for side in galaxy.playing}
    for side, points in left.items():
        forces.pay(play, side, points, "income")
    for contact in galaxy.contacts:
        if contact.is_raid and contact.winner == contact.attacker and {*contact.sides} <= left.keys():
            points = min(galaxy.options.share(galaxy.options.plunder), left[contact.defender])
            left[contact.defender] -= points
            contact.plunder = points
            forces.pay(play, contact.defender, -points, "plunder")
            forces.pay(play, contact.attacker, points, "plunder")
            play.note(Plundered(contact, points))


def service(play: Play) -> None:
    """Systems mend in a turn without battle. All else needs a base that is left in peace."""
    galaxy, present = play.battle, forces.presence(play.battle)
    fought = {ship.id for contact in galaxy.contacts for ship in contact.ships}
    fought.update(number for contact in galaxy.contacts for number in contact.prizes)
    battles = {contact.at for contact in galaxy.contacts if not contact.is_raid}
    for ship in galaxy.ships():
        if ship.wear.systems and ship.id not in fought:
            ship.wear = ship.wear.model_copy(update={"systems": 0})
        cargo = galaxy.hull(ship).role == "freighter"
        if ship.work == NO_WORK and not cargo:
            continue
        costs = bill(galaxy, ship)
        work, ship.work = Work(sell=True) if cargo else ship.work, NO_WORK
        why: Obstacle | None = None
        if not is_dock(galaxy, ship.side, ship.at):
            why = "no base"
        elif ship.id in fought or ship.at in battles or forces.enemies(galaxy, present, ship.side, ship.at):
            why = "enemy"
        elif sum(costs.values()) > galaxy.sides[ship.side].treasury:
            why = "no points"
        if not why:
            _work_on(play, ship, work, costs)
        elif not cargo:
            play.note(Undone(ship.side, ship.name, why))


def _work_on(play: Play, ship: Ship, work: Work, costs: dict[Account, int]) -> None:
    if work.sell:
        forces.pay(play, ship.side, sale_price(play.battle, ship), "sales")
        forces.lose(play, ship, "sold")
        return
    for account, points in costs.items():
        forces.pay(play, ship.side, -points, account)
    wear = ship.wear
    left = {"hull": max(0, wear.hull - work.repair), "stores": 0 if work.rearm else wear.stores}
    whole = work.refit or not (any(left.values()) or wear.systems)
    ship.wear = Wear() if whole else wear.model_copy(update=left)
    ship.hull = work.refit or ship.hull
    play.note(Serviced(ship, list(costs)))


def build(play: Play) -> None:
    """A base can build under siege, but a new base needs a system with no enemy in it."""
    galaxy, present = play.battle, forces.presence(play.battle)
    for name in galaxy.playing:
        side, hulls = galaxy.sides[name], galaxy.hulls_of(name)
        orders, side.builds = side.builds, []
        if not orders:
            continue
        slipway, room = forces.Slipway(play, name), MOST_SHIPS - forces.afloat(galaxy, name)
        for order in orders:
            hull = hulls[order.hull]
            why: Obstacle | None = None
            if not can_build(galaxy, name, hull, order.at):
                why = "no base"
            elif hull.role == "base" and forces.enemies(galaxy, present, name, order.at):
                why = "enemy"
            elif hull.design.points > side.treasury:
                why = "no points"
            elif hull.role != "base" and room <= 0:
                why = "no room"
            if why:
                play.note(Undone(name, hull.design.name, why))
                continue
            room -= 0 if hull.role == "base" else 1
            forces.pay(play, name, -hull.design.points, "building")
            slipway.launch(Ship(id=0, name=order.name, side=name, at=order.at, hull=order.hull), "built")


def suggested_builds(galaxy: Galaxy, side: Seat, at: int, points: int) -> list[Build]:
    """A few ships that can share a battle, then smaller ones to hold systems. Sides differ in their choice."""
    most = galaxy.options.battle_points
    prices = {key: h.design.points for key, h in galaxy.hulls.items() if h.role == "warship"}
    cheapest, taste = min(prices.values()), galaxy.sides[side].ink + galaxy.turn
    room = MOST_SHIPS - forces.afloat(galaxy, side)
    builds: list[Build] = []
    while points >= cheapest and len(builds) < room:
        limit = max(cheapest, min(points, most * 2 // 3 if len(builds) < 2 or points > most else most // 3))
        best = sorted((key for key in prices if prices[key] <= limit), key=lambda key: -prices[key])[:3]
        builds.append(Build(best[(taste + len(builds)) % len(best)], at))
        points -= prices[builds[-1].hull]
    return builds
