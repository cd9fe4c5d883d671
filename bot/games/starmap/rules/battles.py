"""Settling a contact: booking its battle, the quick roll, prizes and retreats."""

from collections.abc import Sequence

from bot.engine.copies import copied
from bot.engine.events import Seat
from bot.games.starmap.model.actions import Fate
from bot.games.starmap.model.facts import FellBack, Rolled, Settled, Settling
from bot.games.starmap.model.state import Contact, Galaxy, Play
from bot.games.starmap.model.units import Ship
from bot.games.starmap.rules import forces, moves

WINNERS_DAMAGE = 10  # % of the loser's strength
LOSERS_DAMAGE = 30  # % of the winner's


def still_in(galaxy: Galaxy, contact: Contact, side: Seat) -> list[Ship]:
    found = (galaxy.get(Ship, ship.id) for ship in contact.ships if ship.side == side)
    return [ship for ship in found if ship]


def strengths(galaxy: Galaxy, contact: Contact) -> dict[Seat, int]:
    """Freighters count for half of their points."""
    sizes = {side: forces.strength(galaxy, still_in(galaxy, contact, side)) for side in contact.sides}
    sizes[contact.defender] += sum(galaxy.hulls[key].design.points for key in contact.freighters) // 2
    return sizes


def needs_no_battle(galaxy: Galaxy, contact: Contact) -> Settling | None:
    """A convoy is meant to be outgunned, so the odds do not settle it."""
    low, high = sorted(strengths(galaxy, contact).values())
    if high >= galaxy.options.odds * low and not contact.freighters:
        return "odds"
    return None if any(galaxy.sides[side].command == "fight" for side in contact.sides) else "consent"


def book(play: Play, contact: Contact, fates: Sequence[Fate]) -> None:
    """What a battle did to its ships, whether or not it is over."""
    galaxy, went_in = play.battle, {ship.id for ship in contact.ships}
    for fate in fates:
        ship = galaxy.get(Ship, fate.ship) if fate.ship in went_in else None
        if ship:
            boxes = galaxy.hull(ship).boxes
            ship.wear = fate.wear.model_copy(update={"hull": min(fate.wear.hull, boxes - 1)})
            if fate.held_by != ship.side:
                taken = bool(ship.fleet) and fate.held_by == contact.other(ship.side)
                forces.lose(play, ship, "prize" if taken else "battle")
                if taken:
                    _take_prize(play, contact, ship)
        elif -len(contact.freighters) <= fate.ship < 0 and fate.held_by == contact.attacker:
            hull = contact.freighters[-fate.ship - 1]
            _take_prize(play, contact, Ship(id=0, name="", side=contact.defender, at=contact.at, hull=hull))


def station(contact: Contact, side: Seat) -> int:
    """Where a side's ships are while they fight."""
    return contact.raid_from if contact.raid_from is not None and side == contact.attacker else contact.at


def _take_prize(play: Play, contact: Contact, ship: Ship) -> None:
    """With its damage, and a new crew."""
    galaxy, captor = play.battle, contact.other(ship.side)
    if ship.hull not in galaxy.hulls:
        galaxy.sides[captor].hulls[ship.hull] = galaxy.hull(ship)
    prize = Ship(
        id=0, name=ship.name, side=captor, at=station(contact, captor), hull=ship.hull, wear=ship.wear
    )
    contact.prizes.append(forces.launch(play, prize, "prize", ship.side).id)


def quick_roll(play: Play, contact: Contact, why: Settling) -> None:
    """Each side's D6 times its strength. A tie goes to the defender."""
    galaxy = play.battle
    sizes = strengths(galaxy, contact)
    if not all(sizes.values()):
        settle(play, contact, max(contact.defender, contact.attacker, key=sizes.__getitem__))
        return
    faces = {side: play.dice.d6(f"{side}'s quick roll at {galaxy.place(contact.at)}") for side in sizes}
    winner = max(contact.defender, contact.attacker, key=lambda side: faces[side] * sizes[side])
    loser = contact.other(winner)
    damage = {winner: sizes[loser] * WINNERS_DAMAGE // 100, loser: sizes[winner] * LOSERS_DAMAGE // 100}
    play.note(Rolled(contact, why, sizes, faces, damage))
    for side, points in damage.items():
        _batter(play, still_in(galaxy, contact, side), points)
    settle(play, contact, winner)


def _batter(play: Play, ships: Sequence[Ship], points: int) -> None:
    """The smallest first: each takes up to half of its hull, and only then does any take the rest."""
    galaxy = play.battle
    ships = sorted(ships, key=lambda ship: galaxy.hull(ship).design.points)
    for halves in (1, 2):
        for ship in ships:
            hull = galaxy.hull(ship)
            room = max(0, hull.boxes * halves // 2 - ship.wear.hull)
            if points <= 0 or not room:
                continue
            boxes = min(room, round(points * hull.boxes / hull.design.points))
            points = points - round(boxes * hull.design.points / hull.boxes) if boxes == room else 0
            ship.wear = ship.wear.model_copy(update={"hull": ship.wear.hull + boxes})
            if ship.wear.hull >= hull.boxes:
                forces.lose(play, ship, "battle")


def settle(play: Play, contact: Contact, winner: Seat) -> None:
    galaxy = play.battle
    contact.settled, contact.winner = True, winner
    if len({ship.side for ship in contact.ships}) > 1:  # unescorted trade teaches a crew nothing
        for ship in (ship for side in contact.sides for ship in still_in(galaxy, contact, side)):
            ship.battles += 1
    play.note(Settled(contact))


def retreat(play: Play) -> None:
    """When all of the turn's battles are over. A base cannot, nor can a fleet with enemies on every side."""
    galaxy = play.battle
    present, ships = forces.presence(galaxy), forces.members(galaxy)
    fleets: dict[tuple[int, Seat], list[int]] = {}
    for fleet in galaxy.fleets():
        fleets.setdefault((fleet.at, fleet.side), []).append(fleet.id)
    for contact in galaxy.contacts:
        at, loser = contact.at, contact.other(contact.winner)
        if contact.is_raid or not present[at].get(contact.winner):
            continue
        doomed = [ship for ship in present[at].get(loser, []) if not ship.fleet]
        for fleet in (galaxy.fleet(number) for number in fleets.get((at, loser), []) if ships[number]):
            if (to := moves.way_back(galaxy, present, fleet)) is None:
                doomed += ships[fleet.id]
            else:
                moves.fall_back(galaxy, present, fleet, ships[fleet.id], to)
                contact.retreated += [ship.id for ship in ships[fleet.id]]
                play.note(FellBack(fleet, at))
        present[at][loser] = []
        contact.cut_off = [copied(ship) for ship in doomed]
        for ship in doomed:
            forces.lose(play, ship, "cut off")
