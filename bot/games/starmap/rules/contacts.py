"""Who meets whom after the moves, who gets away, and which ships fight."""

from collections.abc import Iterable, Sequence
from itertools import combinations, cycle, islice

from bot.engine.copies import copied
from bot.engine.events import Seat
from bot.games.starmap.model.facts import Evaded, FellBack, Foil, Met, Overran, RaidFoiled, StoodOff
from bot.games.starmap.model.state import Contact, Galaxy, Play
from bot.games.starmap.model.units import Fleet, Ship
from bot.games.starmap.rules import forces, moves
from bot.games.starmap.rules.forces import Presence

CAUGHT_ON = 6
MOST_IN_BATTLE = 20  # ships a side
MOST_RAIDERS = 3
ESCORT_SHARE = 75  # % of the raiders' points
EXTRA_FREIGHTERS = 3  # more than the raiders have ships


def find_contacts(play: Play) -> None:
    galaxy = play.battle
    galaxy.contacts = []
    present, ships = forces.presence(galaxy), forces.members(galaxy)
    met: dict[int, list[Fleet]] = {}
    for fleet in galaxy.fleets():
        if forces.enemies(galaxy, present, fleet.side, fleet.at):
            met.setdefault(fleet.at, []).append(fleet)
    for at, fleets in sorted(met.items()):
        _withdraw(play, present, ships, at, fleets)
    for at, fleets in sorted(met.items()):
        for fleet in fleets:
            if fleet.mission == "raid":
                play.note(RaidFoiled(fleet, "met the enemy"))
            fleet.mission = "hold"  # a contact ends a journey, too
        _engage(play, present, at)
    raiding = sorted(galaxy.on("raid"), key=lambda fleet: -forces.strength(galaxy, ships[fleet.id]))
    for fleet in raiding:
        _raid(play, present, fleet, ships[fleet.id])
    for fleet in raiding:  # only now, so that none of them escorts trade against a later raid
        fleet.mission = "hold"
    overrun(play)


def _attacks(galaxy: Galaxy, ships: Iterable[Ship]) -> bool:
    """A base stands off."""
    return any(ship.fleet and galaxy.fleet(ship.fleet).stance == "fight" for ship in ships)


def _withdraw(
    play: Play, present: Presence, ships: dict[int | None, list[Ship]], at: int, fleets: Sequence[Fleet]
) -> None:
    """A fleet with nowhere to go, or that is caught, stands off. Unarmed ones are too slow to get away."""
    galaxy = play.battle
    leaving = [f for f in fleets if f.stance == "withdraw" and forces.strength(galaxy, ships[f.id])]
    for side in dict.fromkeys(fleet.side for fleet in leaving):
        chased = any(_attacks(galaxy, present[at][foe]) for foe in forces.enemies(galaxy, present, side, at))
        roll = play.dice.d6(f"{side} withdraws from {galaxy.place(at)}") if chased else None
        ways = [(fleet, moves.way_back(galaxy, present, fleet)) for fleet in leaving if fleet.side == side]
        escapes = roll != CAUGHT_ON and ways[0][1] is not None
        play.note(Evaded(side, at, roll, escapes))
        for fleet, to in ways:
            if escapes and to is not None:
                moves.fall_back(galaxy, present, fleet, ships[fleet.id], to)
                play.note(FellBack(fleet, at))


def _engage(play: Play, present: Presence, at: int) -> None:
    """One battle a system: between the two largest enemies of whom one will fight."""
    galaxy, here = play.battle, present[at]
    sizes = {side: forces.strength(galaxy, ships) for side, ships in here.items() if ships}
    largest = sorted(sizes, key=lambda side: -sizes[side])
    enemies = [pair for pair in combinations(largest, 2) if galaxy.hostile(*pair)]
    pair = next((pair for pair in enemies if any(_attacks(galaxy, here[side]) for side in pair)), None)
    if pair is None:
        if enemies:
            play.note(StoodOff(at, largest))
        return
    owner = galaxy.systems[at].owner

    def claim(side: Seat) -> tuple[bool, bool, bool]:
        stayed = any(not ship.fleet or galaxy.fleet(ship.fleet).came_from is None for ship in here[side])
        return side == owner, owner in galaxy.sides[side].allies, stayed

    defender, attacker = sorted(pair, key=claim, reverse=True)
    most = galaxy.options.battle_points
    line = [ship for side in (attacker, defender) for ship in battle_line(galaxy, here[side], most)]
    _open(play, Contact(id=galaxy.new_id(), at=at, attacker=attacker, defender=defender), line)


def battle_line(
    galaxy: Galaxy, ships: Sequence[Ship], points: int, most: int = MOST_IN_BATTLE, least: int = 1
) -> list[Ship]:
    """The strongest that fit, and reserves last. A base always fights, and is not counted."""
    line: list[Ship] = []
    mobile = [ship for ship in ships if ship.fleet and forces.fights(galaxy, ship)]
    for ship in sorted(mobile, key=lambda ship: (ship.reserve, -forces.worth(galaxy, ship))):
        cost = galaxy.hull(ship).design.points
        if len(line) < least or (cost <= points and len(line) < most and not ship.reserve):
            line.append(ship)
            points -= cost
    return [*(ship for ship in ships if not ship.fleet), *line]


def _foil(galaxy: Galaxy, fleet: Fleet, raiders: Sequence[Ship]) -> Foil | None:
    if not raiders:
        return "no warship"
    if not galaxy.hostile(fleet.side, galaxy.systems[fleet.target].owner):
        return "no enemy's"
    if any(contact.at in (fleet.at, fleet.target) and not contact.is_raid for contact in galaxy.contacts):
        return "battle"
    return "raided" if any(contact.at == fleet.target for contact in galaxy.contacts) else None


def _raid(play: Play, present: Presence, fleet: Fleet, ships: Sequence[Ship]) -> None:
    """On the lane's trade. Ships at its far end escort it, but for those that fight or raid elsewhere."""
    galaxy, at = play.battle, fleet.target
    victim = galaxy.systems[at].owner
    raiders = battle_line(galaxy, ships, galaxy.options.battle_points, MOST_RAIDERS)
    if why := _foil(galaxy, fleet, raiders):
        play.note(RaidFoiled(fleet, why))
        return
    fighting = {ship.id for contact in galaxy.contacts for ship in contact.ships}
    guards = [
        ship
        for ship in present[at].get(victim, [])
        if ship.fleet and ship.id not in fighting and galaxy.fleet(ship.fleet).mission != "raid"
    ]
    allowance = sum(galaxy.hull(ship).design.points for ship in raiders) * ESCORT_SHARE // 100
    escort = battle_line(galaxy, guards, allowance)
    trade = [key for key, hull in galaxy.hulls.items() if hull.role == "freighter"]
    contact = Contact(
        id=galaxy.new_id(),
        at=at,
        attacker=fleet.side,
        defender=victim,
        raid_from=fleet.at,
        freighters=tuple(islice(cycle(trade), len(raiders) + EXTRA_FREIGHTERS)),
    )
    _open(play, contact, [*raiders, *escort])


def _open(play: Play, contact: Contact, ships: Sequence[Ship]) -> None:
    contact.holder = play.battle.systems[contact.at].owner
    contact.ships = [copied(ship) for ship in ships]
    play.battle.contacts.append(contact)
    play.note(Met(contact))


def overrun(play: Play) -> None:
    """Decoys and freighters that are alone with an enemy's warships are lost."""
    galaxy, present = play.battle, forces.presence(play.battle)
    for ship in galaxy.ships():
        if not present[ship.at].get(ship.side) and (
            by := forces.enemies(galaxy, present, ship.side, ship.at)
        ):
            play.note(Overran(ship, by))
            forces.lose(play, ship, "unmasked")
    forces.clear_empty_fleets(galaxy)
