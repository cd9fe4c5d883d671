"""Reloading drone racks (FD2.42)."""

from fractions import Fraction

from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.craft.bay import reloads_left
from bot.games.starfleet.rules.craft.facts import DeckWork
from bot.games.starfleet.rules.equipment.system import Segment, System
from bot.games.starfleet.rules.ships.outfit import racks
from bot.games.starfleet.rules.ships.systems import intact
from bot.games.starfleet.rules.weapons.drones import DRONES, Rack

SPACES_A_TURN = 2  # FD2.421


def to_load(battle: Battle, ship: Ship, mount: Mount, rack: Rack) -> int:
    """The drones that a turn's work would put in."""
    room = rack.spaces - sum(DRONES[drone].spaces for drone in mount.ammunition)
    spaces = min(Fraction(SPACES_A_TURN), room, reloads_left(battle, ship))
    return int(spaces / DRONES[rack.standard].spaces) if intact(mount) else 0


class Reloads(System):
    segments = (Segment.TURN_END,)

    def fitted(self, ship: Ship) -> bool:
        return bool(racks(ship))

    def act(self, play: Play, segment: Segment) -> None:
        """A rack that has been empty all turn is reloaded with no order, since that costs it nothing."""
        for ship in play.battle.active():
            loaded = []
            for mount, rack in racks(ship):
                idle = mount.reloading or not (mount.ammunition or mount.shots)
                mount.reloading = False
                if idle and (count := to_load(play.battle, ship, mount, rack)):
                    mount.ammunition += (rack.standard,) * count
                    ship.bay.reloads_used += count * DRONES[rack.standard].spaces
                    loaded.append(mount)
            if loaded:
                play.note(DeckWork(ship, loaded, ()))
