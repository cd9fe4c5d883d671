"""The phaser-G, or gatling phaser (E2.15)."""

from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.units import Mount, Seeker, Ship, Unit
from bot.games.starfleet.rules.weapons.phasers import LOW_POWER, Phaser
from bot.games.starfleet.rules.weapons.weapon import DELAY, Aim, Charge

SHOTS = 4  # in a turn, and in any 8 impulses
EACH_SHOT = Fraction(1, 4)
BURSTS = {"1 shot": 1, "2 shots": 2, "3 shots": 3}


class Gatling(Phaser):
    """With no mode, it fires every shot that it has left."""

    modes = (*BURSTS, LOW_POWER)

    @property
    def capacitor(self) -> Fraction:
        return SHOTS * EACH_SHOT

    def fired_as(self, mode: str | None) -> int:
        return self.number

    def rested(self, mount: Mount, clock: int) -> bool:
        return _left(mount, clock) > 0

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return ship.stores.capacitor >= EACH_SHOT

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        """Only a number of shots that was asked for, or a first one, draws on the batteries."""
        wanted = BURSTS.get(mode or "") or max(1, ship.stores.capacitor // EACH_SHOT)
        if mount.shots >= SHOTS:
            raise Illegal(f"{mount.name} has fired its {SHOTS} shots for this turn (E2.15).")
        return self._burst(ship, min(wanted, SHOTS - mount.shots))

    def aimed(self, ship: Ship, mount: Mount, charge: Charge, target: Unit, aim: Aim, clock: int) -> Charge:
        return self._burst(ship, max(1, min(charge.shots, _left(mount, clock))))

    def _burst(self, ship: Ship, shots: int) -> Charge:
        energy = shots * EACH_SHOT
        return Charge(energy, None, self.shortfall(ship, energy), shots)

    def fired(self, mount: Mount, charge: Charge, target: Unit, clock: int) -> None:
        super().fired(mount, charge, target, clock)
        mount.recent = (*mount.recent, *[clock] * charge.shots)[-SHOTS:]

    def defence_mode(self, ship: Ship, seeker: Seeker) -> str | None:
        """Two shots all but surely kill a drone, and leave two for the next."""
        return "2 shots" if seeker.kind == "drone" and ship.stores.capacitor >= 2 * EACH_SHOT else None


def _left(mount: Mount, clock: int) -> int:
    return SHOTS - max(mount.shots, sum(clock - earlier < DELAY for earlier in mount.recent))


PHASER_G = Gatling("phaser-G", repair=6, close=1, far=2, number=3)
