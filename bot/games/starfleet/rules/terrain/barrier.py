"""The tournament barrier (P17.0), which runs round the map."""

from collections.abc import Iterator

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm
from bot.games.starfleet.model.facts import Tractor
from bot.games.starfleet.model.hexes import shields_facing
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.equipment.system import jolt
from bot.games.starfleet.rules.kind import Volley, kind_of, remove
from bot.games.starfleet.rules.terrain.feature import Feature

DAMAGE = 5


class BarrierHit(Fact):
    unit: Unit


class Barrier(Feature):
    field = "barrier"

    def holds(self, play: Play, unit: Unit) -> bool:
        battle, beyond = play.battle, unit.at
        if not battle.map.edge_crossed(beyond):
            return False
        unit.at = battle.map.nearest(unit.trail.pop() if unit.trail else beyond)
        if unit.kind == "round":
            remove(play, unit, "barrier")  # FRJD1.413
            return True
        play.note(BarrierHit(unit))
        if not isinstance(unit, Ship):
            kind_of(unit).hit(play, unit, DAMAGE, unit)
            return True
        unit.speed = unit.speeds[battle.impulse] = 0
        unit.form.changes, unit.plan.steps, unit.stops_at = {}, {}, None
        for holder in (ship for ship in battle.active() if ship.holding == unit.id):
            holder.holding = holder.plan.tractor = None
            play.note(Tractor(holder, None))
        jolt(play, unit)
        resolve(play, [Volley(unit, shields_facing(unit.at, unit.facing, beyond)[0], DAMAGE, beyond)])
        return True

    def harms(self, fact: Fact) -> Iterator[Harm]:
        if isinstance(fact, BarrierHit) and isinstance(fact.unit, Ship):
            yield Harm(fact.unit.id, "hits itself", f"run into the barrier, take {DAMAGE} and stop")
