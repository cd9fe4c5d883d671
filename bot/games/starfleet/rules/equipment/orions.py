"""An Orion's doubled engines (G15.2), and its stealth (G15.8). The budget counts the doubled power."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.engine.events import Fact
from bot.games.starfleet.model.design import WARP
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.equipment.system import Segment, System
from bot.games.starfleet.rules.kind import expose
from bot.games.starfleet.rules.ships.systems import crippled, lose_box

ENGINES = (*WARP, "impulse")


class Doubles(Fact):
    ship: Ship


class EnginesBurnt(Fact):
    ship: Ship
    boxes: Sequence[str]
    crippled: bool  # by this


def burnt(ship: Ship, doubled: Sequence[str]) -> list[str]:
    """A box of each engine; but a ship of size class 4 loses one warp box in all."""
    warp = [engine for engine in doubled if engine in WARP and ship.left(engine)]
    if warp and ship.size_class >= 4:
        warp = [max(warp, key=ship.left)]
    return [*warp, *(["impulse"] if "impulse" in doubled and ship.left("impulse") else [])]


def stealth(ship: Ship) -> int:
    return ship.design.stealth if ship.design.stealth and set(WARP).isdisjoint(ship.gear.doubled) else 0


class Orions(System):
    segments = (Segment.TURN_START, Segment.TURN_END)

    def fitted(self, ship: Ship) -> bool:
        return bool(ship.form.doubled or ship.gear.doubled)

    def commit(self, ship: Ship, lines: Mapping[str, Fraction]) -> None:
        ship.gear.doubled = ship.form.doubled

    def act(self, play: Play, segment: Segment) -> None:
        for ship in filter(self.fitted, play.battle.active()):
            if segment == Segment.TURN_START:
                expose(play, ship)
                play.note(Doubles(ship))
                continue
            boxes, was_crippled, ship.gear.doubled = burnt(ship, ship.gear.doubled), crippled(ship), ()
            for box in boxes:
                lose_box(ship, box)
            if boxes:
                play.note(EnginesBurnt(ship, boxes, crippled(ship) and not was_crippled))

    def ecm(self, battle: Battle, target: Unit, firer: Unit | None) -> int:
        return stealth(target) if type(target) is Ship else 0
