"""The plasma-D rack (FP10.0)."""

from dataclasses import replace
from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Ship, Unit
from bot.games.starfleet.rules.weapons.plasma import BOLT, Torpedoes
from bot.games.starfleet.rules.weapons.weapon import DELAY, Aim, Charge

TORPEDO, TORPEDOES = "type-D", 4
ACTIVATION = Fraction(1, 2)  # for each torpedo, once
OFFENSIVE, DEFENSIVE = "offensive", "defensive"
MOST_OFFENSIVE = 2  # racks of one ship, in a turn
DEFENSIVE_RANGE, DEFENSIVE_SIZE = 6, 5


class PlasmaRack(Torpedoes):
    """Its `energy` is that of the torpedoes that are active. A turn's first target fixes its mode."""

    modes = (BOLT,)
    needs_ammunition = True
    full_load = (TORPEDO,) * TORPEDOES

    def start(self, mount: Mount, weapon_status: int) -> None:
        active = {2: 1, 3: TORPEDOES}.get(weapon_status, 0)
        mount.energy = ACTIVATION * min(active, len(mount.ammunition))

    def charges(self, mount: Mount) -> list[Fraction]:
        return [ACTIVATION * count for count in range(len(mount.ammunition) - _active(mount), 0, -1)]

    def lose_box(self, mount: Mount) -> None:
        mount.ammunition, mount.energy = (), NONE

    def rested(self, mount: Mount, clock: int) -> bool:
        return clock > mount.fired_at and OFFENSIVE not in mount.used

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return _active(mount) > 0

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        """Reserve power activates a torpedo if none is ready."""
        if not mount.ammunition:
            raise Illegal(f"{mount.name} is empty, so it cannot fire.")
        if mode == BOLT and BOLT in mount.used:
            raise Illegal(f"{mount.name} has fired its one bolt for this turn (FP10.22).")
        short = NONE if _active(mount) else ACTIVATION
        self.check_reserve(ship, short)
        return Charge(ACTIVATION, mode, short)

    def aimed(self, ship: Ship, mount: Mount, charge: Charge, target: Unit, aim: Aim, clock: int) -> Charge:
        if target.size_class >= DEFENSIVE_SIZE and aim.range <= DEFENSIVE_RANGE:
            return replace(charge, use=DEFENSIVE)
        if DEFENSIVE in mount.used:
            raise Illegal(f"this turn it fires only at small targets within {DEFENSIVE_RANGE} (FP10.212)")
        if clock - mount.fired_at < DELAY:
            raise Illegal(f"an offensive shot must come {DELAY} impulses after its last (FP10.211)")
        if sum(OFFENSIVE in other.used for other in ship.mounts) >= MOST_OFFENSIVE:
            raise Illegal(f"only {MOST_OFFENSIVE} racks of a ship fire offensively in a turn (FP10.24)")
        return replace(charge, use=OFFENSIVE)

    def spend(self, ship: Ship, mount: Mount, charge: Charge) -> None:
        ship.stores.draw(charge.reserve)
        mount.energy, mount.ammunition = mount.energy - ACTIVATION + charge.reserve, mount.ammunition[1:]

    def state(self, mount: Mount) -> str:
        return (
            f"loaded with {len(mount.ammunition)}, {_active(mount)} active" if mount.ammunition else "empty"
        )


def _active(mount: Mount) -> int:
    return mount.energy // ACTIVATION


PLASMA_D = PlasmaRack("plasma-D", repair=4, close=4, far=4)
