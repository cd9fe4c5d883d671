"""Boarding in the tracker, which remembers each ship's Marines and who holds a prize."""

from bot.engine.actions import Board
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.engine.refusals import Illegal
from bot.engine.text import checked_name, counted, escape, fold
from bot.games.acta.rules.boarding import CIVILIAN_TABLE, FATE_WORDS, TRANSPORTER_RANGE, Boarding, Fate
from bot.games.tracker.model.state import Ship, Tracked
from bot.games.tracker.play.damage import about
from bot.games.tracker.sheets.acta import board
from bot.games.tracker.sheets.registry import game_of

_HEADLINES = {
    Fate.LOST: "Boarding fails",
    Fate.RETURNS: "Boarding fails",
    Fate.CAPTURES_LOCKED: "Captured, weapons locked",
    Fate.CAPTURES_INTACT: "Captured intact",
}


def attempt(tracked: Tracked, seat: Seat, action: Board, dice: Dice, log: Log) -> None:
    target, sender = tracked.target(action.target), _sender(tracked, seat, action)
    if action.ship and action.target and fold(action.ship) == fold(action.target):
        raise Illegal(f"{escape(checked_name(action.target))} is the boarding ship. Name another `target`.")
    if target:
        _check_boardable(target, seat)
    if sender and sender.acta:
        _check_transporters(tracked, sender, target)
    result = board(sender, target, action.marines, dice)
    if isinstance(result, Boarding):
        lines = _told(action, result)
        if result.captured and action.target:
            lines.append(_capture(tracked.named(action.target, seat), seat, result))
    else:
        lines = result
        about(log, *filter(None, [target]))
    if sender:
        lines.append(f"{sender.shown} has {counted(sender.marines or 0, 'Marine')} left.")
    log.answer("\n".join(lines), public=True, page=log.page)


def _check_boardable(target: Ship, seat: Seat) -> None:
    if target.destroyed:
        raise Illegal(f"{target.shown} is destroyed. Name another `target`.")
    if target.prize_of == seat:
        raise Illegal(f"{target.shown} is already your prize. Name another `target`.")
    if not target.acta and (game := game_of(target)):
        raise Illegal(
            f"{target.shown} is a ship of {game.rules.title}, and this table is for the civilians of "
            "A Call to Arms (Convoy Attack!). Leave `target` out to roll on it all the same."
        )


def _check_transporters(tracked: Tracked, sender: Ship, target: Ship | None) -> None:
    if sender.acta and sender.acta.now.shields_lowered:
        raise Illegal(f"{sender.shown} has sent its Marines in this turn. `/turn next` first.")
    if tracked.ground and sender.place and target and target.place:
        distance = tracked.ground.range(sender.place.at, target.place.at)
        if distance > TRANSPORTER_RANGE:
            raise Illegal(
                f"On the map, {target.shown} is {distance:g}″ away, and transporters reach "
                f"{TRANSPORTER_RANGE}″. `/tracker move` closer first."
            )


def _sender(tracked: Tracked, seat: Seat, action: Board) -> Ship | None:
    """Only one whose Marines are counted."""
    if action.ship:
        tracked.check_spelling(action.ship)
    ship = tracked.known(action.ship)
    if not ship or ship.marines is None:
        return None
    tracked.own(ship.name, seat).check_can_act()
    if action.marines > ship.marines:
        raise Illegal(
            f"{ship.shown} has {counted(ship.marines, 'Marine')}, not {action.marines}. "
            "Send fewer, or correct that with `/tracker ship marines:`."
        )
    return ship


def _capture(target: Ship, seat: Seat, result: Boarding) -> str:
    """Locked weapons stay locked when it is retaken (ruling)."""
    target.prize_of = None if seat == target.owner else seat
    target.weapons_locked |= result.best is Fate.CAPTURES_LOCKED
    target.marines = None if target.marines is None else 0
    return f"{target.shown} is {'now a prize' if target.prize_of else 'retaken'}."


def _told(action: Board, result: Boarding) -> list[str]:
    sender = f" from {escape(checked_name(action.ship))}" if action.ship else ""
    target = escape(checked_name(action.target)) if action.target else "the civilian"
    by_fate = [(fate, [f for f in result.faces if CIVILIAN_TABLE[f] is fate]) for fate in Fate]
    working = "; ".join(f"{' '.join(map(str, faces))} {FATE_WORDS[fate]}" for fate, faces in by_fate if faces)
    aboard = ", 1 stays aboard" if result.captured else ""
    party = f"{counted(action.marines, 'Marine')}{sender} against {target}"
    return [
        f"**{_HEADLINES[result.best]}**: {counted(result.lost, 'Marine')} lost, {result.returning} back{aboard}.",
        f"{party}. Dice: {working} (Convoy Attack!; the best die counts).",
    ]
