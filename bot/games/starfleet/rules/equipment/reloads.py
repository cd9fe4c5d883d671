"""Reloading drone racks (FD2.42), and the limits on special drones (FD10.6, SG_.432)."""

from fractions import Fraction

from bot.engine.numbers import round_half_up, show
from bot.engine.refusals import Illegal
from bot.games.starfleet.rules.craft.facts import DeckWork
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.craft.bay import reloads_left
from bot.games.starfleet.rules.equipment.system import Segment, System
from bot.games.starfleet.rules.ships.outfit import racks
from bot.games.starfleet.rules.ships.systems import intact
from bot.games.starfleet.rules.weapons.drones import DOGFIGHT, DRONES, SELF_GUIDING, Rack

SPACES_A_TURN = 2  # FD2.421
LIMITED_PERCENT, CARRIER_PERCENT = 10, 20  # FD10.6; the second is a Kzinti's too
LARGE_CARRIER = 10  # fighters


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


def check_special_drones(ship: Ship) -> None:
    """Of ours, only the type III is of limited availability. Type VIs are left out of the count (FD10.641)."""
    fighters = ship.design.fighters + ship.bought.get("fighter", 0)
    generous = ship.design.empire == "kzinti" or fighters >= LARGE_CARRIER
    percent = CARRIER_PERCENT if generous else LIMITED_PERCENT
    loaded = (drone for mount, _ in racks(ship) for drone in mount.ammunition if drone != DOGFIGHT)
    most = round_half_up(Fraction(percent, 100) * sum(DRONES[drone].spaces for drone in loaded))
    if (spaces := DRONES[SELF_GUIDING].spaces * ship.bought.get(SELF_GUIDING, 0)) > most:
        raise Illegal(
            f"{SELF_GUIDING} drones may fill {percent}% of {ship.shown}'s loaded rack spaces, which is {most}, "
            f"not {show(spaces)} (SG\\_.432, FD10.6)."
        )
