"""The end of a turn in the tracker."""

from bot.engine.actions import NextTurn
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat, private
from bot.games.fullthrust.rules.weapons.bobbler import age
from bot.games.tracker.model.actions import SetTurn
from bot.games.tracker.model.state import Ship, Tracked
from bot.games.tracker.play import damage
from bot.games.tracker.sheets.registry import game_of
from bot.games.tracker.weapons import accelerators, bobbles, generators, spinals


def change_turn(tracked: Tracked, seat: Seat, action: NextTurn | SetTurn, dice: Dice, log: Log) -> None:
    tracked.check_playing(seat, "change its turn")
    if isinstance(action, SetTurn):
        tracked.turn = action.turn
        log.answer(f"**Turn {tracked.turn}**, set by hand. No charge or timer has changed.", public=True)
        return
    _next_turn(tracked, dice, log)
    for piece in tracked.pieces:
        if piece.place:
            piece.place = piece.place.model_copy(update={"came_from": None})
    for ship in (ship for ship in tracked.ships if ship.hits):
        ship.hits = [hit.model_copy(update={"age": hit.age + 1}) for hit in ship.hits]
        log.reply += f"\n{ship.shown} has {ship.waiting}."
        damage.about(log, ship)


def _next_turn(tracked: Tracked, dice: Dice, log: Log) -> None:
    tracked.turn += 1
    lines = [f"**Turn {tracked.turn}**"]
    for ship in tracked.ships:
        if not ship.in_stasis:
            _end_turn(ship, dice)
        lines += spinals.fly_on(ship)
        popped = age(ship.bobbles)
        ship.bobbling_itself = False
        if ship.bobbles:
            public = [b.model_copy(update={"turns_left": 0}) if b.secret else b for b in ship.bobbles]
            lines.append(f"{ship.shown} is {bobbles.describe(public)}.")
            continue
        if popped:
            lines.append(f"{ship.shown}'s bobble pops.")
        if ship.mad and ship.mad.total:
            lines.append(f"{ship.shown}: {generators.describe(ship)}.")
        if ship.owner is None:
            continue
        for spinal in ship.spinals:
            if spinal.charge or spinal.wait:
                log.add(private(ship.owner, f"{ship.shown}'s {spinals.describe(spinal)}."))
        for mount, gun in ship.accelerators.items():
            if gun.energy or gun.cooldown:
                log.add(private(ship.owner, f"{ship.shown}'s {accelerators.describe(mount, gun)}."))
    log.answer("\n".join(lines), public=True)


def _end_turn(ship: Ship, dice: Dice) -> None:
    """A bobble stops all of this (ruling)."""
    for gun in ship.accelerators.values():
        gun.end_turn()
    if ship.mad:
        ship.mad.end_turn()
    ship.mad_targets, ship.bobbler_fired, ship.fired, ship.repaired = [], False, [], False
    if game := game_of(ship):
        game.end_turn(ship)
    spinals.end_turn(ship, dice)
