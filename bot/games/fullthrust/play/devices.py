"""Where cloaks, mines, scans, suicide charges, pot shots and boarding come in a turn."""

from collections.abc import Sequence

from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model.attacks import Shot, Turn
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules import blips, boarding, cloaks, close_fire
from bot.games.fullthrust.rules.damage import land_strikes
from bot.games.fullthrust.rules.registry import kind_of, settable
from bot.games.fullthrust.rules.systems import explosives


def before_moving(turn: Turn) -> None:
    for ship in turn.battle.ships:
        # One that is about to come out of its field takes up its settings as the others do.
        for system in settable(ship) if ship.last_seen and ship.orders.standing.cloaked_for == 1 else ():
            kind_of(system).begin_turn(turn, ship, system)
        cloaks.vanish(turn, ship)


def after_moving(turn: Turn) -> None:
    """The end of phase 5. Mines' hits land with those of ordnance."""
    for ship in turn.battle.ships:
        for system in ship.systems if ship.orders.standing.settings and ship.in_command else ():
            if not system.out:
                kind_of(system).after_moving(turn, ship, system)
        cloaks.switch(turn, ship)
    explosives.trip_mines(turn)
    if turn.battle.options.blips:
        blips.scan(turn)


def _detonating(battle: Battle) -> list[Ship]:
    """One that has just been destroyed still goes off."""
    ordered = (ship for ship in battle.ships if ship.orders.detonate and ship.fate in ("", "destroyed"))
    return [
        ship for ship in ordered if not ship.bobbles and not ship.last_seen and explosives.live_charges(ship)
    ]


def will_fire(battle: Battle) -> bool:
    """The fire phase has work to do, though nobody has a choice in it."""
    return bool(_detonating(battle) or close_fire.pot_shots(battle) or boarding.is_pending(battle))


def fire(turn: Turn, shots: Sequence[Shot]) -> None:
    """Phase 9, with the ships' own fire and before any of it lands."""
    close_fire.fire(turn, close_fire.pot_shots(turn.battle, shots))
    for ship in _detonating(turn.battle):
        with by_chance():
            explosives.detonate(turn, ship, explosives.live_charges(ship))
    boarding.resolve(turn)


def settle(turn: Turn) -> None:
    """After any phase in which damage lands."""
    for ship in turn.battle.ships:
        if ship.cloak and not ship.fate and not cloaks.best_cloak(ship):
            cloaks.drop(turn, ship)
    if turn.battle.options.blips:
        blips.give_away(turn)


def end_turn(turn: Turn) -> None:
    land_strikes(turn)
    boarding.tidy(turn)
    for ship in turn.battle.ships:
        ship.reeling = max(0, ship.reeling - (not ship.bobbles))
    settle(turn)
