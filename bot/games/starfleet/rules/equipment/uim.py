"""The UIM (D6.5) and DERFACS (E3.62), which aim disruptors."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.events import Fact
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mount, Ship, Unit
from bot.games.starfleet.rules.combat.aiming import locked_on
from bot.games.starfleet.rules.equipment.system import Segment, System
from bot.games.starfleet.rules.weapons.disruptors import AIDED, DERFACS, OVERLOAD, STANDARD, UIM, Disruptor
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import Aim, Weapon

BURNS_OUT = 2  # on a die of this or less
SPARE_DELAY = 8  # impulses
DERFACS_YEAR, KLINGON_YEAR, DERFACS_REACH = 168, 165, 30


class UimRoll(Fact):
    ship: Ship
    die: int
    jammed: Sequence[Mount]  # none, unless it has burnt out


def uims(ship: Ship) -> int:
    return max(0, ship.design.uim + ship.bought.get(UIM, 0) - ship.gear.uims_lost)


def has_derfacs(ship: Ship, year: int) -> bool:
    design = ship.design
    if ship.troops.derfacs_wrecked:
        return False
    if design.derfacs is not None:
        return design.derfacs
    far = any(
        isinstance(w := WEAPONS[b.type], Disruptor) and w.reach >= DERFACS_REACH for b in design.weapons
    )
    return far and year >= (KLINGON_YEAR if design.empire == "klingon" else DERFACS_YEAR)


class Uim(System):
    segments = (Segment.IMPULSE_END,)

    def fitted(self, ship: Ship) -> bool:
        return uims(ship) > 0

    def aim(self, battle: Battle, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        """Left to itself, a ship risks its UIM only on overloads."""
        if weapon.family != "disruptor" or not isinstance(firer, Ship) or not locked_on(firer, aim.range):
            return aim
        if aim.effective in AIDED[DERFACS, STANDARD][1]:
            return replace(aim, aid=DERFACS) if has_derfacs(firer, battle.options.year) else aim
        wanted = firer.plan.uim or (firer.plan.uim is None and aim.effective in AIDED[UIM, OVERLOAD][1])
        working = uims(firer) and battle.clock >= firer.gear.uim_ready_at
        return replace(aim, aid=UIM) if wanted and working else aim

    def act(self, play: Play, segment: Segment) -> None:
        clock = play.battle.clock
        for ship in filter(self.fitted, play.battle.active()):
            if aimed := [mount for mount in ship.mounts if mount.fired_at == clock and UIM in mount.used]:
                with by_chance():
                    _roll(play, ship, aimed)


def _roll(play: Play, ship: Ship, aimed: list[Mount]) -> None:
    die, clock = play.dice.d6(f"UIM of {ship.name}"), play.battle.clock
    if die <= BURNS_OUT:
        ship.gear.uims_lost, ship.gear.uim_ready_at = ship.gear.uims_lost + 1, clock + SPARE_DELAY
        for mount in aimed:
            mount.jammed_until = clock + IMPULSES
    play.note(UimRoll(ship, die, aimed if die <= BURNS_OUT else ()))
