"""Hellbores (E10.0)."""

from fractions import Fraction

from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.rules.weapons.weapon import Aim, Charge, DirectWeapon, FireStep, in_column

EACH_TURN = Fraction(3)
TURNS = 2
STANDARD, OVERLOAD = Fraction(6), Fraction(9)
FEEDBACK = 2
# By the longest range of each column: the highest two dice that hit, standard damage and overload damage.
TABLE = {
    1: (11, 20, 30),
    2: (10, 17, 25),
    4: (9, 15, 22),
    8: (8, 13, 19),
    15: (7, 10, 0),
    22: (6, 8, 0),
    40: (5, 4, 0),
}
_OUT_OF_RANGE = (0, 0, 0)


def _words(mode: str | None) -> list[str]:
    return (mode or "").split()


class Hellbore(DirectWeapon):
    family = "hellbore"
    hit_as = "drone"
    modes = ("overload", "direct", "first", "direct overload", "first overload")
    raises_waves = True

    @property
    def heavy(self) -> bool:
        return True

    def start(self, mount: Mount, weapon_status: int) -> None:
        self.empty(mount)
        if weapon_status >= 2:
            self.charge(mount, EACH_TURN)

    def charges(self, mount: Mount) -> list[Fraction]:
        return [EACH_TURN, *self.loads(mount).values()] if mount.turns < TURNS else []

    def loads(self, mount: Mount) -> dict[str, Fraction]:
        return {"overload": OVERLOAD - EACH_TURN} if mount.turns else {}

    def charge(self, mount: Mount, energy: Fraction) -> None:
        if energy:
            mount.energy, mount.turns = mount.energy + energy, mount.turns + 1
        else:
            self.empty(mount)

    def end_turn(self, mount: Mount) -> None:
        """It cannot be held, but this turn's 3 count as the first of two. An overload is lost."""
        super().end_turn(mount)
        if mount.energy == OVERLOAD:
            self.empty(mount)
        elif mount.turns:
            mount.energy, mount.turns = EACH_TURN, 1

    def loaded(self, ship: Ship, mount: Mount) -> bool:
        return mount.turns == TURNS

    def load(self, ship: Ship, mount: Mount, mode: str | None, reserve: Fraction | None) -> Charge:
        super().load(ship, mount, mode, None)
        room = OVERLOAD - mount.energy
        if reserve and reserve != room:
            raise Illegal(
                f"{mount.name} takes {show(room)} reserve power to overload it, not {show(reserve)}."
            )
        added = room if reserve or "overload" in _words(mode) else NONE
        self.check_reserve(ship, added)
        return Charge(mount.energy + added, mode, added)

    def dice(self, charge: Charge) -> int:
        return 2

    def damage(self, charge: Charge, aim: Aim, die: int) -> int:
        """The effective range sets the chance, and the true range the damage."""
        overloaded = charge.energy == OVERLOAD
        if die + aim.shift > in_column(TABLE, aim.effective, _OUT_OF_RANGE)[0] or not (
            aim.range or overloaded
        ):
            return 0
        damage = in_column(TABLE, aim.range, _OUT_OF_RANGE)[2 if overloaded else 1]
        return damage // 2 if "direct" in _words(charge.mode) else damage

    def step(self, charge: Charge) -> FireStep:
        """Unless told otherwise it goes last, to find the shield that the other weapons have weakened."""
        if "direct" in _words(charge.mode):
            return FireStep.ORDINARY
        return FireStep.FIRST_HELLBORES if "first" in _words(charge.mode) else FireStep.LAST_HELLBORES

    def fired_mode(self, charge: Charge) -> str | None:
        notes = {"overload": charge.energy == OVERLOAD, "direct": "direct" in _words(charge.mode)}
        return ", ".join(note for note, applies in notes.items() if applies) or None

    def feedback(self, charge: Charge, aim: Aim) -> int:
        return FEEDBACK if aim.range == 0 else 0

    def state(self, mount: Mount) -> str:
        return {EACH_TURN: "half armed", STANDARD: "armed", OVERLOAD: "overloaded"}.get(mount.energy, "empty")


HELLBORE = Hellbore("hellbore", repair=15, close=4, far=8)
