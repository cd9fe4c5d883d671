"""M.A.D. Generators in the tracker."""

from bot.engine.actions import Fire
from bot.engine.dice import Dice, faces_text
from bot.engine.events import Log
from bot.engine.numbers import show
from bot.engine.panels import Button, Press
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import checked_name, counted, escape, fold
from bot.games.fullthrust.rules.registry import SPINAL
from bot.games.fullthrust.rules.weapons import mad
from bot.games.tracker.model.state import Hit, Ship
from bot.games.tracker.weapons.power import check_free_to_fire


def generator(ship: Ship) -> mad.Charge:
    ship.check_fitted("M.A.D. Generator", fitted=ship.mad is not None)
    ship.mad = ship.mad or mad.Charge()
    return ship.mad


def describe(ship: Ship) -> str:
    charge = generator(ship)
    if ship.mad_out:
        return "M.A.D. Generator knocked out"
    state = ", ready to fire" if charge.ready else ", ready next turn" if charge.full else ""
    left = "" if ship.mad_charges is None else f", {counted(ship.mad_charges, 'charge')} left"
    return f"M.A.D. total **{charge.total}** of {mad.FULL_CHARGE}{state}{left}"


def charge(ship: Ship, dice: Dice, log: Log) -> None:
    _check_has_charge(ship)
    running = generator(ship)
    face = running.roll(dice)
    then = (
        "It is charged, and may fire from the next turn on, at a complete stop"
        if running.full
        else f"{mad.FULL_CHARGE - running.total} more to reach {mad.FULL_CHARGE}, at one die a turn"
    )
    log.answer(
        f"**{running.total}** on {ship.shown}'s M.A.D. Generator: {running.total - face} + die {face}. "
        f"{then} (M.A.D.).",
        public=True,
    )


def fire(ship: Ship, action: Fire, dice: Dice, log: Log) -> Hit:
    target = fold(checked_name(action.target)) if action.target else ""
    # One wave hits every ship in the arc (ruling), so further named targets cost no further charge.
    if target in ship.mad_targets or (ship.mad_targets and not target):
        raise Illegal(
            f"{ship.shown}'s charge is spent, and its total is 0. Name each other ship that this turn's wave "
            "caught as `target` (M.A.D.)."
        )
    if not ship.mad_targets:
        _spend_charge(ship)
        if action.velocity:
            raise Illegal(
                f"{ship.shown} is moving at {action.velocity}: the charge would overload and **destroy it** "
                "(M.A.D.). Stop first, or confirm.",
                Button("Fire and be destroyed", Press(order=ship.name), "danger"),
            )
    if action.range is None:
        raise Refusal(f"Give the `range` to the target, up to {mad.REACH} mu.")
    count = mad.damage_dice(float(action.range))
    if not count:
        raise Illegal(f"The wave reaches {mad.REACH} mu, not {show(action.range)} (M.A.D.).")
    faces = dice.roll(count, f"{count}D6 of M.A.D. damage")
    ship.mad_targets.append(target)
    log.answer(
        f"**{sum(faces)}** damage{f' to {escape(action.target)}' if action.target else ''}: {count}D6 at "
        f"{show(action.range)} mu, dice {faces_text(faces)} (M.A.D.). Screens do not help; half, rounded up, "
        f"goes on armour (ruling).\n{ship.shown}'s charge is spent. The wave hits every ship in the fore "
        "arc: name each as `target` in a `/fire` of its own.",
        public=True,
    )
    return Hit(by=ship.name, weapon="mad", blows=((sum(faces), SPINAL["mad"].penetration),))


def overload(ship: Ship, log: Log) -> None:
    _spend_charge(ship)
    ship.destroyed = True
    log.answer(f"**{ship.shown} is destroyed**: it fired while moving, and overloaded (M.A.D.).", public=True)


def hit(ship: Ship, dice: Dice, log: Log) -> Hit | None:
    if ship.mad_out:
        raise Illegal(f"{ship.shown}'s M.A.D. Generator is already knocked out.")
    total, ship.mad_out = generator(ship).total, True
    faces = generator(ship).backlash(dice)
    working = f"half of {total} is {len(faces)}D6, dice {faces_text(faces)}" if faces else "it held no charge"
    log.answer(
        f"**{sum(faces)}** damage straight to {ship.shown}'s hull: {working} (M.A.D.). "
        "The total is now 0, and it cannot charge until it is repaired.",
        public=True,
    )
    return Hit(by=ship.name, weapon="mad", blows=((sum(faces), "internal"),)) if faces else None


def _check_has_charge(ship: Ship) -> None:
    if ship.mad_out:
        raise Illegal(
            f"{ship.shown}'s M.A.D. Generator is knocked out. "
            "`/tracker weapon weapon:M.A.D. damaged:False` repairs it."
        )
    if ship.mad_charges == 0:
        raise Illegal(f"{ship.shown} has no charges left. Correct that with `/tracker ship mad_charges:`.")


def _spend_charge(ship: Ship) -> None:
    _check_has_charge(ship)
    check_free_to_fire(ship, SPINAL["mad"])
    generator(ship).fire()
    if ship.mad_charges:
        ship.mad_charges -= 1
