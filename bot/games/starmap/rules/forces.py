"""What ships are worth, who is where, and how ships and points come and go."""

from collections import defaultdict
from collections.abc import Iterable

from bot.engine.events import Seat
from bot.engine.orders.forecast import by_chance
from bot.engine.text import UniqueNames, fold, unused_name
from bot.games.starmap.model.facts import Account, Gain, Gained, Loss, Lost, Paid
from bot.games.starmap.model.state import Galaxy, Play, Side
from bot.games.starmap.model.units import MOST_FLEETS, Fleet, Ship

CREW_BONUS = 5  # % to a ship's strength for each battle that it has survived
MOST_CREW_BONUS = 15

_SHIPS = """Adamant Aegis Anvil Ardent Argent Arrow Aurora Banner Basilisk Bold Brazen Caliber Candor Charger Cipher
Claymore Comet Condor Corsair Courser Cutlass Dagger Daring Dauntless Defiant Diligent Eclipse Emblem Envoy Falcon
Fearless Ferret Firebrand Fortune Fury Gallant Gauntlet Glaive Goshawk Granite Griffin Gyre Halcyon Hammer Havoc
Herald Hornet Hotspur Icarus Intrepid Ironside Jackal Javelin Jubilee Keen Kraken Lancer Laurel Lynx Mace Magpie
Mantis Marlin Meteor Mistral Nemesis Nimble Nomad Onyx Oracle Osprey Paladin Panther Pike Pilgrim Quarrel Quiver
Rampart Rapier Raven Resolute Sabre Serpent Sparrow Stalwart Swift Tempest Thistle Trident Tundra Umbra Upright
Valiant Venture Viper Warlock Wyvern Yeoman Zealot Zephyr"""
_ORDINALS = "Home Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth"

Presence = dict[int, dict[Seat, list[Ship]]]

LOSSES_KEPT = 10
_LOST_AS = {"battle": "destroyed", "prize": "captured", "cut off": "cut off"}


def fights(galaxy: Galaxy, ship: Ship) -> bool:
    return galaxy.hull(ship).role in ("warship", "base")


def is_armed(galaxy: Galaxy, ships: Iterable[Ship]) -> bool:
    return any(fights(galaxy, ship) for ship in ships)


def afloat(galaxy: Galaxy, side: Seat) -> int:
    """How many ships count towards its limit: all but its bases."""
    return sum(bool(ship.fleet) for ship in galaxy.ships(side))


def worth(galaxy: Galaxy, ship: Ship) -> int:
    """Its points, less up to half of them for its hull damage."""
    hull = galaxy.hull(ship)
    return hull.design.points - hull.design.points * ship.wear.hull // (2 * hull.boxes)


def strength(galaxy: Galaxy, ships: Iterable[Ship]) -> int:
    return sum(
        worth(galaxy, ship) * (100 + min(MOST_CREW_BONUS, CREW_BONUS * ship.battles)) // 100
        for ship in ships
        if fights(galaxy, ship)
    )


def presence(galaxy: Galaxy, *, armed: bool = True) -> Presence:
    """By system and side: the ships that can fight, or all."""
    found: Presence = defaultdict(dict)
    for ship in galaxy.ships():
        if not armed or fights(galaxy, ship):
            found[ship.at].setdefault(ship.side, []).append(ship)
    return found


def members(galaxy: Galaxy) -> dict[int | None, list[Ship]]:
    """Every fleet's ships, by its id."""
    found: dict[int | None, list[Ship]] = defaultdict(list)
    for ship in galaxy.ships():
        found[ship.fleet].append(ship)
    return found


def enemies(galaxy: Galaxy, present: Presence, side: Seat, at: int) -> list[Seat]:
    return [other for other, ships in present[at].items() if ships and galaxy.hostile(side, other)]


def pay(play: Play, side: Seat, points: int, account: Account) -> None:
    if points:
        play.battle.sides[side].treasury += points
        play.note(Paid(side, points, account))


def _names_of(galaxy: Galaxy, side: Seat) -> list[str]:
    return [unit.name for unit in galaxy.units.values() if unit.side == side]


def new_fleet(galaxy: Galaxy, side: Side, at: int, name: str = "") -> Fleet:
    """It takes the number of one that has just been emptied, so that changing one's mind uses none up."""
    taken = _names_of(galaxy, side.name)
    used = set(map(fold, taken))
    usual = (f"{ordinal} Fleet" for ordinal in _ORDINALS.split())
    name = name or next((each for each in usual if fold(each) not in used), "Task Force")
    spare = (fleet.id for fleet in galaxy.every(Fleet) if fleet.side == side.name and not fleet.name)
    fleet = Fleet(id=next(spare, 0) or side.new_id(), name=unused_name(name, taken), side=side.name, at=at)
    galaxy.units[fleet.id] = fleet
    return fleet


def _fleet_to_join(galaxy: Galaxy, side: Seat, at: int) -> Fleet:
    fleets = galaxy.fleets(side)
    here = [fleet for fleet in fleets if fleet.at == at]
    idle = [fleet for fleet in here if fleet.mission != "move"]
    choices = idle or (here if len(fleets) >= MOST_FLEETS else [])
    return choices[0] if choices else new_fleet(galaxy, galaxy.sides[side], at)


class Slipway:
    """Numbers and names one side's new ships, and puts each in a fleet where it is."""

    def __init__(self, play: Play, side: Seat) -> None:
        self.play, self.side = play, side
        taken = _names_of(play.battle, side)
        self._names, self._free = UniqueNames(taken), sorted(set(_SHIPS.split()).difference(taken))
        self._fleets: dict[int, Fleet] = {}  # by system

    def launch(self, ship: Ship, how: Gain, taken_from: Seat = "") -> Ship:
        galaxy, hull = self.play.battle, self.play.battle.hull(ship)
        if hull.role == "base":
            galaxy.systems[ship.at].base = True
            ship.name = ship.name or f"{galaxy.place(ship.at)} Base"
        elif hull.role == "warship" and not ship.name:
            # By the dice, as the next name on a list would tell an enemy how many had been built.
            free = self._free or ["Nameless"]
            with by_chance():
                ship.name = free[self.play.dice.roll(1, "a ship's name", len(free))[0] - 1]
        ship.id = ship.id or galaxy.sides[self.side].new_id()
        ship.name = self._names.take(ship.name or hull.design.name)
        if ship.name in self._free:
            self._free.remove(ship.name)
        galaxy.units[ship.id] = ship
        ship.fleet = None if hull.role == "base" else self._fleet_at(ship.at).id
        self.play.note(Gained(ship, how, taken_from))
        return ship

    def _fleet_at(self, at: int) -> Fleet:
        if at not in self._fleets:
            self._fleets[at] = _fleet_to_join(self.play.battle, self.side, at)
            self._names = UniqueNames(_names_of(self.play.battle, self.side))  # the fleet may be new
        return self._fleets[at]


def launch(play: Play, ship: Ship, how: Gain, taken_from: Seat = "") -> Ship:
    return Slipway(play, ship.side).launch(ship, how, taken_from)


def lose(play: Play, ship: Ship, how: Loss) -> None:
    del play.battle.units[ship.id]
    if ship.fleet is None:
        play.battle.systems[ship.at].base = False
    if how in _LOST_AS:
        galaxy, side = play.battle, play.battle.sides[ship.side]
        loss = f"{ship.name}, {_LOST_AS[how]} at {galaxy.place(ship.at)} in turn {galaxy.turn}"
        side.losses = [*side.losses, loss][-LOSSES_KEPT:]
    play.note(Lost(ship, how))


def clear_empty_fleets(galaxy: Galaxy) -> None:
    manned = {ship.fleet for ship in galaxy.ships()}
    for fleet in galaxy.every(Fleet):
        if fleet.id not in manned:
            del galaxy.units[fleet.id]
