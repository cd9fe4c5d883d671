"""Photon torpedoes (E4.0)."""

from fractions import Fraction

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon

EACH_TURN = 2
TURNS = 2
STANDARD = EACH_TURN * TURNS
MOST_OVERLOAD, OVERLOAD_RANGE = 4, 8
# By the longest range of each column: the highest die that hits.
TO_HIT = {1: 6, 2: 5, 4: 4, 8: 3, 12: 2, 30: 1}
PROXIMITY_TO_HIT = {8: 0, 12: 4, 30: 3}
PROXIMITY_DAMAGE = 4


def _overload(mount: Mount) -> Fraction:
    return mount.energy - EACH_TURN * mount.turns


class Photon(DirectWeapon):
    family = "photon"
    modes = ("overload", "proximity")
    needs_warp = True
    raises_waves = True

    def start(self, mount: Mount, weapon_status: int) -> None:
        mount.turns = max(0, weapon_status - 1)
        mount.energy = Fraction(EACH_TURN * mount.turns)

    def holding(self, mount: Mount) -> Fraction:
        return NONE if mount.turns < TURNS else Fraction(2 if _overload(mount) else 1)

    def charges(self, mount: Mount) -> list[Fraction]:
        least, room = Fraction(EACH_TURN if mount.turns < TURNS else 0), MOST_OVERLOAD - _overload(mount)
        return sorted({least, least + min(room, Fraction(2)), least + room})

    def loads(self, mount: Mount) -> dict[str, Fraction]:
        return {"overload": self.charges(mount)[-1]}

    def check_charge(self, mount: Mount, energy: Fraction) -> None:
        least, most = self.charges(mount)[0], self.charges(mount)[-1]
        if energy and not least <= energy <= most:
            raise Illegal(
                f"{mount.name} takes {show(least)} warp energy this turn, or up to {show(most)} as an "
                f"overload, not {show(energy)} (E4.21, E4.41)."
            )

    def charge(self, mount: Mount, energy: Fraction) -> None:
        if mount.turns < TURNS and not energy:
            self.empty(mount)  # its two turns of arming must be consecutive
        else:
            mount.energy, mount.turns = mount.energy + energy, min(TURNS, mount.turns + 1)

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return mount.turns == TURNS

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        super().load(ship, mount, mode, None)
        if mode == "proximity" and not mount.proximity:
            raise Illegal(
                f"{mount.name} has no proximity fuse. It is set by ordering that shot with the energy form (E4.31)."
            )
        if mount.proximity and mode == "overload":
            raise Illegal(f"{mount.name} has a proximity fuse this turn, so it cannot be overloaded (E4.31).")
        mode = "proximity" if mount.proximity else mode
        room = MOST_OVERLOAD - _overload(mount)
        if reserve is None:
            reserve = min(room, ship.stores.reserve_warp) if mode == "overload" else NONE
        if reserve > room:
            raise Illegal(f"{mount.name} can take {show(room)} more overload energy (E4.41).")
        self.check_reserve(ship, reserve)
        if mode == "proximity" and mount.energy + reserve > STANDARD:
            raise Illegal("An overloaded photon cannot have a proximity fuse (E4.3). Leave the mode out.")
        return Charge(mount.energy + reserve, mode, reserve)

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        if aim.range > OVERLOAD_RANGE if charge.energy > STANDARD else aim.range < 2:
            return 0
        table = PROXIMITY_TO_HIT if charge.mode == "proximity" else TO_HIT
        if die + aim.shift > next((hit for most, hit in table.items() if aim.effective <= most), 0):
            return 0
        return PROXIMITY_DAMAGE if charge.mode == "proximity" else int(2 * charge.energy)

    def fired_mode(self, charge: Charge) -> str | None:
        if charge.energy > STANDARD:
            return "overload"
        return "proximity" if charge.mode == "proximity" else None

    def feedback(self, charge: Charge, aim: Aim) -> int:
        return int(charge.energy - STANDARD) if aim.range <= 1 else 0

    def state(self, mount: Mount) -> str:
        if mount.turns < TURNS:
            return "half armed" if mount.turns else "empty"
        fuse = ", with a proximity fuse" if mount.proximity else ""
        return f"overloaded to {int(2 * mount.energy)}" if _overload(mount) else "armed" + fuse


PHOTON = Photon("photon", repair=8, close=4, far=8)
