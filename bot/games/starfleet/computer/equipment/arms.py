"""Special loads, doubled engines and the options of mid-turn. Playing the turn out shows whether they pay."""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.events import Seat
from bot.games.starfleet.computer.doctrine import DASH, POINT_BLANK, STAND_OFF, Doctrine
from bot.games.starfleet.computer.equipment.tactic import Tactic
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.answers import OVERLOAD_RANGE
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.equipment import probes
from bot.games.starfleet.rules.ships.systems import crippled, intact
from bot.games.starfleet.rules.weapons.plasma import ENVELOPING, SHOTGUN
from bot.games.starfleet.rules.weapons.registry import WEAPONS

BOLT_RANGE = 5
# Points for a weapon that can fire in the next turn, which the one imagined turn does not show.
READY = {"hellbore": 4, "PPD": 4, "fusion": 1.5}
OUTRUNS_PLASMA = 20  # the speed from which a bolt is worth a thought
LONG_RANGE = ("hellbore", "PPD")
LONG_SHOT = 15
SURE_TO_CLOSE = 16  # hexes
CROWD = 3  # enemy ships, for a shotgun
FUSION_APPROACH = range(12, 31)  # hexes, over which a ship that must close is better off erratic


class Arms(Tactic):
    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterable[str]:
        if any(other.gear.held == ship.id for other in battle.enemies(ship.side)):
            yield f"resist {int(ship.stores.batteries)}"
        if not (target := quarry(battle, ship)) or ship.hidden:
            return
        families = {WEAPONS[mount.type].family for mount in ship.mounts if intact(mount)}
        if doctrine.overload and ship.design.empire == "orion":
            yield "double warp"
            yield f"speed {doctrine.speed}" if doctrine.speed else "speed auto"
        if "plasma" in families:
            yield from _plasma(battle, ship, doctrine, target.speed)
        if "fusion" in families and doctrine.strike is not None:
            yield from _fusion(doctrine, ship.at.range_to(target.at), "hellbore" in families)
        for weapon in sorted(families.intersection(LONG_RANGE)):
            yield from _stand_off(weapon, doctrine, ship.at.range_to(target.at))
        if "hellbore" in families:
            yield from _snipe(ship, doctrine)
        if crippled(ship) and probes.stock(ship) and ship.at.range_to(target.at) <= OVERLOAD_RANGE:
            yield from ("arm probe weapon", "fire probe range 3")

    def favours(self, ships: Sequence[Ship]) -> Iterable[Doctrine]:
        return [STAND_OFF] if any(mount.type in READY for ship in ships for mount in ship.mounts) else []

    def at_break(self, battle: Battle, ship: Ship) -> Iterable[str]:
        """Batteries against the ECM of an enemy that is near. With long-range weapons, a shot and away."""
        foe = battle.ship(target.id) if (target := quarry(battle, ship)) else None
        if not foe or ship.at.range_to(foe.at) > OVERLOAD_RANGE or any(mount.shots for mount in ship.mounts):
            return
        if ship.eccm < foe.ecm <= ship.eccm + ship.stores.batteries:
            yield f"eccm {foe.ecm}"
        armed = (m for m in ship.mounts if m.type in LONG_RANGE and WEAPONS[m.type].loaded(ship, m))
        if names := ", ".join(dict.fromkeys(mount.type for mount in armed)):
            yield from (f"fire {names}, phaser-1 at #{foe.id}", f"evade #{foe.id}")

    def worth(self, battle: Battle, seat: Seat) -> float:
        mounts = (mount for ship in battle.active(seat) for mount in ship.mounts if mount.type in READY)
        return sum(
            READY[m.type] for m in mounts if (not m.cooling if m.type == "fusion" else m.turns) and not m.lost
        )


def _plasma(battle: Battle, ship: Ship, doctrine: Doctrine, speed: int) -> Iterator[str]:
    if doctrine.overload and any(ENVELOPING in WEAPONS[m.type].loads(m) for m in ship.mounts if intact(m)):
        crowded = len(battle.enemies(ship.side)) >= CROWD and doctrine.strike is None
        if crowded or doctrine.strike in (None, 4):
            yield f"arm plasma {SHOTGUN if crowded else ENVELOPING}"
    if doctrine.strike == OVERLOAD_RANGE and speed >= OUTRUNS_PLASMA:
        yield f"fire plasma bolt range {BOLT_RANGE}"


def _stand_off(weapon: str, doctrine: Doctrine, distance: int) -> Iterator[str]:
    """An overload that is not fired costs two turns of arming, so it is not risked on an enemy that is far off."""
    if doctrine.overload and distance > SURE_TO_CLOSE:
        yield f"arm {weapon}"
    elif doctrine.overload:
        yield f"fire {weapon} range {OVERLOAD_RANGE} on 25"
    if doctrine.strike is not None:  # closing further adds little, and a PPD cannot fire there
        yield f"fire {weapon} range {max(doctrine.strike, min(OVERLOAD_RANGE, WEAPONS[weapon].close))}"


def _snipe(ship: Ship, doctrine: Doctrine) -> Iterator[str]:
    """A charge into seekers loses its weapons before they bear. So it may fire from 8, and outrun the answer."""
    if doctrine in (DASH, STAND_OFF):
        yield from ("ecm 0", "on seeker turn away")
        yield from ("arm hellbore overload",) if doctrine.speed is None else ()
        yield f"fire hellbore, phaser-1 range {OVERLOAD_RANGE}"
        yield f"fire hellbore range {LONG_SHOT} on 32"
    elif ship.plan.on_seeker == "turn away":
        yield "on seeker ask"


def _fusion(doctrine: Doctrine, distance: int, snipes: bool) -> Iterator[str]:
    """Fusion beams wait for point-blank range whatever the rest do, as a shot costs them the next turn."""
    yield "fire fusion range 2 on 32"
    if (doctrine.strike or 0) > POINT_BLANK:
        yield f"fire fusion range {POINT_BLANK}"
    if doctrine.strike == OVERLOAD_RANGE and distance in FUSION_APPROACH and not snipes:
        yield from ("erratic", f"erratic off range {OVERLOAD_RANGE + 2}")
