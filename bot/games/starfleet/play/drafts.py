"""One ship on its own, tried out by the battle's own functions: its form, its plot, and a shot."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.engine.copies import changed, copied
from bot.engine.dice import Dice
from bot.engine.events import Fact, Log
from bot.engine.orders.forecast import Forecast, Harm, foresee
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Discharged, Endangered, Moved, Spoilt
from bot.games.starfleet.model.hexes import IMPULSES, line
from bot.games.starfleet.model.orders import Shot
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mount, Ship, Unit
from bot.games.starfleet.rules.allocation import allocate, commit, wasted
from bot.games.starfleet.rules.combat import aiming, tractors
from bot.games.starfleet.rules.combat.fire import declare
from bot.games.starfleet.rules.equipment import erratic, reserve
from bot.games.starfleet.rules.kind import expose
from bot.games.starfleet.rules.movement import helm, manoeuvres
from bot.games.starfleet.rules.terrain.hazards import pull
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import Charge


def power_up(play: Play, ship: Ship) -> None:
    """Carry out its energy form. A hidden ship that is not hiding on it shows itself."""
    plot = allocate(ship)
    if lost := wasted(ship, plot):
        play.note(Discharged(ship, lost))
    commit(ship, plot)
    if not plot.hiding:
        expose(play, ship)


def powered(battle: Battle, ship: Ship) -> Ship:
    """A draft of the ship as it will be once its energy form is in."""
    draft = copied(ship)
    if battle.step == "energy":
        commit(draft, allocate(draft))
    return draft


def _draft(battle: Battle, ship: Ship) -> Ship:
    draft = battle.get(Ship, ship.id)
    assert draft
    return draft


@dataclass(frozen=True)
class Course:
    """The forecast of one ship's movement."""

    ship: Ship  # as it is at the end
    moves: list[int]  # the impulses on which it moves
    fault: str | None  # why a plotted step is illegal
    harms: list[Harm]  # the grave ones

    @classmethod
    def of(cls, ahead: Forecast[Battle], ship: Ship) -> "Course":
        faults = (
            each.reasons[0] for each in ahead.of(Spoilt) if (each.ship.id, each.what) == (ship.id, "plot")
        )
        return cls(
            _draft(ahead.after, ship),
            [move.impulse for move in ahead.of(Moved) if move.ship.id == ship.id],
            next(faults, None),
            [h for h in ahead.harms if h.grave and h.unit == ship.id and h.kind in ("lost", "leaves")],
        )

    def can_be_saved(self, battle: Battle, impulse: int) -> bool:
        """Whether the helm, taking over after that impulse, can keep clear of the edge and the terrain."""
        return helm.Lookout.of(battle, self.ship, self.ship.speed).endures(self.ship.pose, impulse)


def project(view: Battle, ship: Ship, last: int = IMPULSES) -> Course:
    """Its moves up to impulse `last`. Only it, and any ship that it tows, is copied and played."""
    towed = tractors.linked(view).get(ship.id, ())
    return Course.of(foresee(view, [ship, *towed], partial(_steer, ship, last), _dangers), ship)


def _steer(ship: Ship, last: int, battle: Battle, dice: Dice, log: Log) -> None:
    play, ship = Play(battle, dice, log), _draft(battle, ship)
    ship.trail = []
    if battle.step == "energy":
        power_up(play, ship)
        erratic.begin_turn(play, ship)
    lookout = helm.Lookout.of(battle, ship, ship.speed)
    for impulse in range(battle.next_move, last + 1):
        battle.impulse, battle.step = impulse, "move"
        pull(play, [ship])
        manoeuvres.move_ships(play, [ship] if ship.in_play else [])
        manoeuvres.decelerate_ships(play, [ship])
        if ship.plan.timed:
            reserve.announce_speed(play, ship)
            erratic.announce(play, ship)
        erratic.take_effect(ship)
        if danger := not ship.is_base and lookout.danger(ship.at):
            play.note(Endangered(ship, danger))
        if danger or not ship.in_play:
            return


def _dangers(after: Battle, fact: Fact) -> Iterator[Harm]:
    if isinstance(fact, Endangered):
        yield Harm(
            fact.ship.id, "leaves" if fact.ship.status == "disengaged" else "lost", fact.danger, grave=True
        )


class Attempt(Fact):
    """One weapon of an order, tried from where the ship is now or at the range that it waits for."""

    ship: Ship
    mount: Mount
    charge: Charge | None  # None if it cannot be loaded
    firing: aiming.Firing | None  # None if it cannot fire from here ...
    obstacle: str = ""  # ... and why


def attempts(view: Battle, ship: Ship, shot: Shot, target: Unit) -> list[Attempt]:
    """For a range still to come, the target is brought in along the line to it, and every weapon bears."""
    waits = waits_to_close(ship, shot, target)
    if waits:
        target = changed(target, {"at": line(ship.at, target.at)[shot.range or 0]})

    def run(battle: Battle, dice: Dice, log: Log) -> None:
        play, draft = Play(battle, dice, log), _draft(battle, ship)
        if battle.step == "energy":
            power_up(play, draft)
        for mount in (draft.mounts[place] for place in shot.mounts):
            mount.arc = "360" if waits else mount.arc
            play.note(_attempt(play, draft, mount, shot, target))

    return foresee(view, [ship], run, _dangers).of(Attempt)


def waits_to_close(ship: Ship, shot: Shot, target: Unit) -> bool:
    return shot.range is not None and shot.range < ship.at.range_to(target.at)


def _attempt(play: Play, ship: Ship, mount: Mount, shot: Shot, target: Unit) -> Attempt:
    charge = None
    try:
        charge = aiming.load(ship, mount, shot.mode, shot.reserve)
        firing = aiming.take_aim(play.battle, ship, mount, target, charge, shot.facing)
    except Illegal as why:
        if charge:  # it may fire later, so its share of the reserve is not for the next weapon
            WEAPONS[mount.type].spend(ship, mount, charge)
        return Attempt(ship, mount, charge, None, str(why))
    declare(play, firing)
    return Attempt(ship, mount, charge, firing)
