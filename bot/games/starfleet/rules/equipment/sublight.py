"""Disengaging by sublight evasion (C7.3), which no asteroid ship can do (RJD1.1C4)."""

from collections.abc import Iterator

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm, by_chance
from bot.games.starfleet.model.design import WARP
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.equipment.system import Segment, System
from bot.games.starfleet.rules.kind import remove
from bot.games.starfleet.rules.ships.systems import crippled

ESCAPES_ON = 3  # or less
ENEMY_RANGE, FRIEND_RANGE, HOLE_RANGE = 15, 35, 30


class EnginesDropped(Fact):
    ship: Ship


class EvasionRoll(ByChance):
    ship: Ship
    die: int
    enemies: int
    friends: int

    @property
    def escapes(self) -> bool:
        return self.die + self.enemies - self.friends <= ESCAPES_ON


def why_not(battle: Battle, ship: Ship) -> str | None:
    """In words that finish "It cannot evade at sublight: ..."."""
    hole = battle.terrain.black_hole
    reasons = {
        "an asteroid ship's engines are buried in its rock (RJD1.1C4)": ship.design.is_asteroid,
        "it is a base": ship.is_base,
        "this battle can be left only by an edge of the map, if at all": battle.edges_only,
        "it has no impulse engine (C7.3)": not ship.left("impulse"),
        f"it is within {HOLE_RANGE} hexes of the black hole (P4.28)": hole
        and ship.at.range_to(hole) <= HOLE_RANGE,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def modifiers(battle: Battle, ship: Ship) -> tuple[int, int]:
    """The uncrippled enemies that are hunting it, and the friends that stay to draw them off."""
    enemies = (each for each in battle.enemies(ship.side) if not crippled(each))
    friends = (
        each for each in battle.active(ship.side) if each.plan.course != "disengage" and each.id != ship.id
    )
    return (
        sum(ship.at.range_to(each.at) <= ENEMY_RANGE for each in enemies),
        sum(ship.at.range_to(each.at) <= FRIEND_RANGE and not each.hidden for each in friends),
    )


class Sublight(System):
    segments = (Segment.TURN_END,)

    def fitted(self, ship: Ship) -> bool:
        return ship.plan.course == "disengage" or ship.plan.drop_warp

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        held = {ship.holding for ship in battle.active()}
        for ship in battle.active():
            drops, ship.plan.drop_warp = ship.plan.drop_warp, False
            if ship.plan.course != "disengage" or ship.frozen or why_not(battle, ship):
                continue
            if drops and ship.warp:
                ship.lost |= {box: ship.design.count(box) for box in WARP if ship.design.count(box)}
                ship.engines_dropped = True
                play.note(EnginesDropped(ship))
            if not ship.warp and ship.id not in held:
                with by_chance():
                    roll = EvasionRoll(
                        ship, play.dice.d6(f"evasion of {ship.name}"), *modifiers(battle, ship)
                    )
                    play.note(roll)
                    if roll.escapes:
                        remove(play, ship, "sublight")

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        if isinstance(fact, EnginesDropped):
            yield Harm(fact.ship.id, "wasted", "drop its warp engines as the turn ends")
