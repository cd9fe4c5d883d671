"""Transport Marines!: capturing a civilian ship (Convoy Attack!), or raiding a warship."""

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from bot.engine.dice import Dice
from bot.engine.events import Fact
from bot.engine.text import counted
from bot.games.acta.model.facts import Damage, Rolls
from bot.games.acta.model.orders import ANY_TARGET, NO_ORDERS, ActionName, Special
from bot.games.acta.model.state import Battle, Play
from bot.games.acta.model.units import Ship
from bot.games.acta.rules import specials
from bot.games.acta.rules.condition import cloaked
from bot.games.acta.rules.damage import random_criticals, settle

TRANSPORTER_RANGE = 2


class Fate(IntEnum):
    """What comes of one Marine, worst first."""

    LOST = 0
    RETURNS = 1
    CAPTURES_LOCKED = 2
    CAPTURES_INTACT = 3


CIVILIAN_TABLE = {
    1: Fate.LOST,
    2: Fate.LOST,
    3: Fate.RETURNS,
    4: Fate.RETURNS,
    5: Fate.CAPTURES_LOCKED,
    6: Fate.CAPTURES_INTACT,
}
FATE_WORDS = {
    Fate.LOST: "lost",
    Fate.RETURNS: "returns",
    Fate.CAPTURES_LOCKED: "captures, weapons locked",
    Fate.CAPTURES_INTACT: "captures intact",
}


@dataclass(frozen=True)
class Boarding:
    """One die for each Marine. The best counts, and one capturing Marine stays aboard (ruling)."""

    faces: tuple[int, ...]

    @property
    def best(self) -> Fate:
        return max(CIVILIAN_TABLE[face] for face in self.faces)

    @property
    def captured(self) -> bool:
        return self.best >= Fate.CAPTURES_LOCKED

    @property
    def lost(self) -> int:
        return sum(CIVILIAN_TABLE[face] is Fate.LOST for face in self.faces)

    @property
    def returning(self) -> int:
        return len(self.faces) - self.lost - self.captured


class Boarded(Fact):
    ship: Ship
    target: Ship
    boarding: Boarding
    rolls: Rolls


class Raided(Fact):
    ship: Ship
    marines: int
    lost: int
    damage: Damage
    rolls: Rolls


def board(marines: int, dice: Dice) -> Boarding:
    return Boarding(tuple(dice.roll(marines, "the Marines")))


def capture_chance(marines: int) -> Fraction:
    failing = sum(fate < Fate.CAPTURES_LOCKED for fate in CIVILIAN_TABLE.values())
    return 1 - Fraction(failing, len(CIVILIAN_TABLE)) ** marines


def most_marines(ship: Ship) -> int:
    return min(ship.marines, ship.trait("transporter"))


def why_no_boarding(battle: Battle, ship: Ship, target: Ship, marines: int) -> str | None:
    """Everything but the range, which depends on where the move ends."""
    if not target.on_table or target.side == ship.side:
        return f"{target.shown} is not an enemy on the table"
    if not 1 <= marines <= most_marines(ship):
        return (
            f"it has {counted(ship.marines, 'Marine')} and Transporter {ship.trait('transporter')}, "
            f"so it can send {f'1 to {most_marines(ship)}' if most_marines(ship) else 'none'}"
        )
    if target.shielding:
        return f"{target.shown} still has {counted(target.shielding, 'shield')}. Shoot them down, and board next turn"
    if cloaked(battle, target):
        return f"{target.shown} is cloaked"
    return None


def success_chance(battle: Battle, target: Ship, marines: int) -> Fraction:
    """Of a capture; against a warship, of at least one critical."""
    if target.civilian:
        return capture_chance(marines)
    return 1 - (1 - Fraction(battle.house.raid.count("critical"), 6)) ** marines


def board_civilian(play: Play, ship: Ship, target: Ship, marines: int) -> Boarded:
    """A ship can be retaken on the same table, but locked weapons stay locked (ruling)."""
    boarding = board(marines, play.dice)
    ship.now.shields_lowered = True
    ship.marines -= marines - boarding.returning
    if boarding.captured:
        target.side = ship.side
        target.weapons_locked |= boarding.best is Fate.CAPTURES_LOCKED
        target.marines = 0  # the Marine who stays aboard is needed there
        target.now.moved = True
        target.orders = NO_ORDERS
        if ship.orders.target is not None:  # a side that has said how to fire is not asked for its prize
            target.amend(target=ANY_TARGET)
    return Boarded(ship, target, boarding, play.rolled())


def raid_warship(play: Play, ship: Ship, target: Ship, marines: int) -> Raided:
    battle, dice, damage = play.battle, play.dice, Damage(target)
    results = [battle.house.raid[face - 1] for face in dice.roll(marines, "the Marines")]
    ship.now.shields_lowered = True
    ship.marines -= results.count("lost")
    random_criticals(battle, damage, results.count("critical"), dice)
    settle(battle, damage, dice)
    return Raided(ship, marines, results.count("lost"), damage, play.rolled())


def reach_of(action: ActionName) -> int:
    return TRANSPORTER_RANGE if action == "board" else specials.TRACTOR_RANGE


def why_not_declared(battle: Battle, ship: Ship, special: Special) -> str | None:
    """Everything but the range. It is asked again when the ship moves."""
    if reason := specials.why_not(battle, ship, special.name):
        return reason
    if not special.target:
        return None
    target = battle.ship(special.target)
    if special.name == "board":
        return why_no_boarding(battle, ship, target, special.marines)
    if not target.on_table or target.side == ship.side or cloaked(battle, target):
        return f"{target.shown} is not an uncloaked enemy on the table"
    return None
