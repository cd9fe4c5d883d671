"""Disruptor bolts (E3.0)."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.units import Mount, Ship, Unit
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, in_column

STANDARD, OVERLOAD = Fraction(2), Fraction(4)
FEEDBACK = 2
# By the longest range of each column: the highest die that hits, standard damage and overload damage.
TABLE = {
    0: (6, 0, 10),
    1: (5, 5, 10),
    2: (5, 4, 8),
    4: (4, 4, 8),
    8: (4, 3, 6),
    15: (4, 3, 0),
    22: (3, 2, 0),
    30: (2, 2, 0),
    40: (2, 1, 0),
}
UIM, DERFACS = "UIM", "DERFACS"
# The highest die that hits with an aid, by the aid and the load, and the effective ranges at which it does.
AIDED = {
    (UIM, OVERLOAD): (5, range(3, 9)),
    (UIM, STANDARD): (4, range(16, 23)),
    (DERFACS, STANDARD): (3, range(23, 31)),
}


def _column(distance: int) -> tuple[int, int, int]:
    return in_column(TABLE, distance, (0, 0, 0))


def _aided_hit(charge: Charge, aim: Aim) -> int:
    """0 where the aid is of no use."""
    to_hit, ranges = AIDED.get((aim.aid or "", charge.energy), (0, range(0)))
    return to_hit if aim.effective in ranges else 0


@dataclass(frozen=True)
class Disruptor(DirectWeapon):
    reach: int

    family = "disruptor"
    modes = ("overload",)
    raises_waves = True

    @property
    def label(self) -> str:
        return "disruptor"

    def charges(self, mount: Mount) -> list[Fraction]:
        return [STANDARD, OVERLOAD]

    def loads(self, mount: Mount) -> dict[str, Fraction]:
        return {"overload": OVERLOAD}

    def end_turn(self, mount: Mount) -> None:
        """It cannot be held."""
        super().end_turn(mount)
        self.empty(mount)

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return mount.energy > 0

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        if mode is None and not reserve:
            return super().load(ship, mount, mode, reserve)
        energy = OVERLOAD if mode else mount.energy + (reserve or 0)
        if energy not in (STANDARD, OVERLOAD):
            raise Illegal(f"{mount.name} fires with 2 energy in all, or 4 as an overload (E3.2, E3.5).")
        self.check_reserve(ship, energy - mount.energy)
        return Charge(energy, mode, energy - mount.energy)

    def aimed(self, ship: Ship, mount: Mount, charge: Charge, target: Unit, aim: Aim, clock: int) -> Charge:
        return replace(charge, use=aim.aid) if aim.aid and _aided_hit(charge, aim) else charge

    def fired(self, mount: Mount, charge: Charge, target: Unit, clock: int) -> None:
        super().fired(mount, charge, target, clock)
        mount.used = (UIM,) if charge.use == UIM else ()

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        """The effective range sets the chance, and the true range the damage."""
        to_hit = (aim.aid and _aided_hit(charge, aim)) or _column(aim.effective)[0]
        if aim.range > self.reach or die + aim.shift > to_hit:
            return 0
        return _column(aim.range)[2 if charge.energy == OVERLOAD else 1]

    def fired_mode(self, charge: Charge) -> str | None:
        return ", ".join(filter(None, ("overload" if charge.energy == OVERLOAD else "", charge.use))) or None

    def feedback(self, charge: Charge, aim: Aim) -> int:
        return FEEDBACK if aim.range == 0 else 0

    def state(self, mount: Mount) -> str:
        return {OVERLOAD: "overloaded", STANDARD: "armed"}.get(mount.energy, "empty")


DISRUPTORS = tuple(
    Disruptor(f"disruptor-{reach}", repair, close=4, far=min(reach, 22), reach=reach)
    for reach, repair in ((40, 10), (30, 8), (22, 7), (15, 5))
)
