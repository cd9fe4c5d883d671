"""Reloading drone racks (FD2.42) and plasma racks (FP10.3)."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.craft.bay import SECOND_RELOAD, reloads_left
from bot.games.starfleet.rules.craft.facts import DeckWork
from bot.games.starfleet.rules.equipment.system import Segment, System
from bot.games.starfleet.rules.ships.systems import intact
from bot.games.starfleet.rules.weapons.drones import DRONES, Rack
from bot.games.starfleet.rules.weapons.plasma_racks import TORPEDO, TORPEDOES, PlasmaRack
from bot.games.starfleet.rules.weapons.racks import TO_A_SPACE
from bot.games.starfleet.rules.weapons.registry import WEAPONS

SPACES_A_TURN = 2  # FD2.421
ANTI_DRONE = "anti-drone"


def reloadable(ship: Ship) -> list[Mount]:
    return [mount for mount in ship.mounts if isinstance(WEAPONS[mount.type], Rack | PlasmaRack)]


def to_load(battle: Battle, ship: Ship, mount: Mount) -> Counter[str]:
    """What a turn's work would put in. A type G gets its drones before its anti-drones."""
    rack = WEAPONS[mount.type]
    if not intact(mount):
        return Counter()
    if not isinstance(rack, Rack):
        room = len(rack.full_load) - len(mount.ammunition)
        return +Counter({TORPEDO: min(SPACES_A_TURN, room, torpedoes_left(battle, ship))})
    spaces = min(Fraction(SPACES_A_TURN), reloads_left(battle, ship))
    drones = rack.filling(min(spaces, rack.room(mount) - _spaces(mount.ammunition)))
    rounds = min(int((spaces - _spaces(drones)) * TO_A_SPACE), mount.most_anti_drones - mount.anti_drones)
    return Counter(drones) + Counter({ANTI_DRONE: rounds})


def torpedoes_left(battle: Battle, ship: Ship) -> int:
    """One reload for each plasma rack, and two from Y175."""
    full = TORPEDOES * sum(isinstance(WEAPONS[mount.type], PlasmaRack) for mount in ship.mounts)
    return full * (2 if battle.options.year >= SECOND_RELOAD else 1) - ship.gear.torpedoes_reloaded


def _spaces(drones: Iterable[str]) -> Fraction:
    return sum((DRONES[drone].spaces for drone in drones), Fraction(0))


def _put_in(ship: Ship, mount: Mount, load: Counter[str]) -> None:
    rounds = load.pop(ANTI_DRONE, 0)
    mount.ammunition += tuple(load.elements())
    mount.anti_drones += rounds
    ship.gear.torpedoes_reloaded += load.pop(TORPEDO, 0)
    ship.bay.reloads_used += _spaces(load.elements()) + Fraction(rounds, TO_A_SPACE)


class Reloads(System):
    segments = (Segment.TURN_END,)

    def fitted(self, ship: Ship) -> bool:
        return bool(reloadable(ship))

    def act(self, play: Play, segment: Segment) -> None:
        """A rack that has been empty all turn is reloaded with no order, since that costs it nothing."""
        for ship in play.battle.active():
            loaded = []
            for mount in reloadable(ship):
                idle = mount.reloading or not (mount.ammunition or mount.anti_drones or mount.shots)
                mount.reloading = False
                if idle and (load := to_load(play.battle, ship, mount)):
                    _put_in(ship, mount, load)
                    loaded.append(mount)
            if loaded:
                play.note(DeckWork(ship, loaded, ()))
