"""Tactical intelligence (D17.0, FRJD1.17). It is read whenever play stops, which is when it can be acted on."""

from bot.engine.events import Seat
from bot.games.starfleet.model.equipment.intelligence import LEVELS, UNSEEN, Arming, Reading, level
from bot.games.starfleet.model.hexes import Places
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.combat.aiming import eccm_of, ecm_against, locked_on
from bot.games.starfleet.rules.equipment.devices.cloak import PENALTY, cloak_of
from bot.games.starfleet.rules.ships.systems import crippled, intact
from bot.games.starfleet.rules.weapons.registry import WEAPONS, launcher_of
from bot.games.starfleet.rules.weapons.weapon import signed_shift

# The greatest effective range of each level, for a ship (house values).
RANGES = dict(zip(LEVELS, (100, 75, 50, 45, 35, 30, 25, 20, 10, 8, 5, 3, 0), strict=True))
SCOUT, SMALL_CRAFT = 1.5, 0.5  # times as far
ARMED, EXACT = level("L"), level("M")
MOST_FOR_WATCHING = 2  # levels: one for each whole turn, and never to see arming (house rule)
WATCHED_FROM = level("D")
CLOSE = 15  # hexes: from further off, not even a scout's ECCM reaches level L
OBSERVERS = 3  # the nearest


def level_from(battle: Battle, observer: Ship | Craft, target: Unit) -> int:
    effective, reach, dulled = observer.at.range_to(target.at), SMALL_CRAFT, 0
    if isinstance(observer, Ship):
        effective = effective * (1 if locked_on(observer, effective) else 2) + observer.rating("scanner")
        reach = SCOUT if observer.left("special_sensor") else 1
        dulled = crippled(observer) + (observer.rating("sensor") < 6)
    effective = 2 * effective + PENALTY if cloak_of(target) else effective
    by_range = sum(effective <= most * reach for most in RANGES.values()) - 1
    net = ecm_against(battle, observer, target) - eccm_of(battle, observer)
    shift = signed_shift(net)
    return max(UNSEEN, min(EXACT, by_range - shift - dulled))


def gather(battle: Battle) -> None:
    """With sheets open, only levels L and M tell a side anything, and only they are kept."""
    hides, ships = battle.options.intelligence, battle.active()
    targets: list[Unit] = [ship for ship in ships if ship.in_sight and not ship.berth]
    targets += [seeker for seeker in battle.every(Seeker) if seeker.kind == "round"]
    crewed: list[Ship | Craft] = [*ships, *(craft for craft in battle.every(Craft) if craft.manned)]
    for seat, side in battle.sides.items():
        eyes = [unit for unit in crewed if unit.side == seat and not unit.frozen and not cloak_of(unit)]
        old = side.intelligence
        new = {
            number: Reading(best=each.best)
            for number, each in old.items()
            if hides and battle.get(Ship, number)
        }
        places = Places([unit.at for unit in eyes])
        for target in (target for target in targets if target.side != seat):
            nearest = [eyes[n] for away, n in places.nearest(target.at, OBSERVERS) if hides or away <= CLOSE]
            seen = max((level_from(battle, unit, target) for unit in nearest), default=UNSEEN)
            if hides or seen >= ARMED:
                new[target.id] = _reading(battle, target, seen, old.get(target.id, Reading()))
        side.intelligence = new


def _reading(battle: Battle, target: Unit, seen: int, before: Reading) -> Reading:
    since = (before.since or battle.turn) if seen >= WATCHED_FROM else 0
    watched = min(MOST_FOR_WATCHING, battle.turn - since) if since else 0
    now = max(seen, min(ARMED - 1, seen + watched))
    reading = Reading(now, max(now, before.best), since)
    if isinstance(target, Seeker):
        return reading._replace(warhead=launcher_of(target).strength(target) if now == EXACT else None)
    assert isinstance(target, Ship)
    heavy = [mount for mount in target.mounts if now >= ARMED and WEAPONS[mount.type].heavy and intact(mount)]
    return reading._replace(arming=tuple(_arming(mount, now) for mount in heavy))


def _arming(mount: Mount, seen: int) -> Arming:
    energy = mount.accelerator.energy if mount.accelerator else mount.energy
    return Arming(mount.name, bool(energy or mount.turns), energy if seen == EXACT else None)


def knows(battle: Battle, seat: Seat | None, ship: Ship, letter: str) -> bool:
    """Whether a seat sees that level of a ship's sheet. Once the battle is over, all do."""
    if not battle.options.intelligence or battle.ending or seat in (ship.side, ship.brought_by):
        return True
    side = battle.sides.get(seat or "")
    return side is not None and side.intelligence.get(ship.id, Reading()).best >= level(letter)
