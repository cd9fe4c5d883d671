"""Leaving the battle by FTL."""

from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model.attacks import Blow, Hit, Turn
from bot.games.fullthrust.model.facts import Crowded, Jump
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.registry import kind_of
from bot.games.fullthrust.rules.systems.explosives import blow_away_craft

DANGER = 6  # mu from the exit point


def use_hyperdrive(turn: Turn, ship: Ship) -> None:
    for system in ship.systems:
        with by_chance():
            kind_of(system).hyperdrive_used(turn, ship, system)


def _shear(turn: Turn, jumper: Ship, victim: Ship) -> None:
    faces = turn.dice.roll(2, "damage from a jump")
    turn.strike(jumper, "jump", victim, Hit({"rolled": faces}, [Blow(sum(faces), "internal")]))


def jump(turn: Turn, ship: Ship) -> None:
    """After its half move. With another ship within 6 mu: 1 it fails, 2-4 it is hurt, 5-6 it explodes."""
    ship.jumping = False
    if not any(not drive.wait for drive in ship.working("ftl")):
        turn.note(Jump(ship))
        return
    near = [other for other in turn.battle.exposed_within(ship.at, DANGER) if other is not ship]
    if near:
        turn.note(Crowded(ship, near))
    face = turn.dice.d6("a jump near another ship") if near else 0
    if face == 1:
        turn.note(Jump(ship, near[0], face))
    elif face >= 5:
        ship.destroy()
        turn.note(Jump(ship, near[0], face))
        for other in near:
            _shear(turn, ship, other)
        blow_away_craft(turn, ship.at, DANGER)
    else:
        hurt = turn.dice.d6("damage from a jump") if face else 0
        ship.damage = min(ship.design.hull, ship.damage + hurt)
        ship.fate = "jumped" if ship.hull_left else "destroyed"
        turn.note(Jump(ship, near[0] if near else None, face, hurt))
