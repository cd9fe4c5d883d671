"""Victory points (Convoy Attack!, Victory and Defeat)."""

import math
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.engine.battles.state import OVER
from bot.engine.events import Seat
from bot.games.acta.model.orders import ActionName
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.rules import movement, specials

Feat = Literal["prize taken off", "destroyed", "caught by reinforcements", "captured", "crippled", "withdrew"]
SHARES: dict[Feat, Fraction] = {
    "prize taken off": Fraction(3),
    "destroyed": Fraction(1),
    "caught by reinforcements": Fraction(1),
    "captured": Fraction(1),
    "crippled": Fraction(1, 2),
    "withdrew": Fraction(1, 4),
}


class Score(NamedTuple):
    side: Seat
    ship: Ship
    feat: Feat

    @property
    def points(self) -> int:
        return math.ceil(self.ship.design.points * SHARES[self.feat])


def caught(battle: Battle, ship: Ship) -> bool:
    """Whatever the raider still has on the table at the end counts as destroyed."""
    relieved = battle.options.reinforcements and battle.step == OVER and battle.resigned != battle.convoy
    return relieved and ship.on_table and ship.side == battle.raider


def stranded(battle: Battle, ship: Ship) -> bool:
    """The reinforcements will catch it, whatever its orders and however well its checks and repairs go."""
    raiding = battle.options.reinforcements and ship.side == battle.raider
    if not (ship.on_table and raiding) or ship.now.action == "warp":
        return False
    mended = ship.model_copy(update={"criticals": {}, "held_by": None, "cloaked_since": None})
    alone = battle.model_copy(update={"units": {ship.id: mended}})
    inches = 0
    for moves, state, mover in ((int(not ship.now.moved), battle, ship), (battle.turns_left, alone, mended)):
        if moves and not specials.why_not(state, mover, "warp"):
            return False
        actions: list[ActionName] = ["no action", "all power", "uncloak"]
        open_now = (action for action in actions if not specials.why_not(state, mover, action))
        inches += moves * max(movement.top_speed(state, mover, action) for action in open_now)
    return battle.margin(ship.at) >= inches


def adrift(battle: Battle, ship: Ship) -> bool:
    """It cannot move, and so cannot go to warp either. A ship that holds another can let go."""
    return not movement.top_speed(battle.model_copy(update={"units": {}}), ship)


def score_for(battle: Battle, ship: Ship) -> Score | None:
    """Only the best result for a ship counts. Raiders that leave concede nothing (ruling)."""
    enemy = battle.other(ship.side)
    if ship.status == "destroyed":
        return Score(enemy, ship, "destroyed")
    if caught(battle, ship):
        return Score(enemy, ship, "caught by reinforcements")
    if ship.side == battle.raider and battle.options.reinforcements:
        return Score(ship.side, ship, "prize taken off") if ship.prize and ship.status == "left" else None
    if ship.prize:
        return Score(ship.side, ship, "captured")
    if ship.crippled:
        return Score(enemy, ship, "crippled")
    return Score(enemy, ship, "withdrew") if ship.status == "left" else None


def scores(battle: Battle) -> list[Score]:
    return [score for ship in battle.ships if (score := score_for(battle, ship))]


def holds_table(battle: Battle) -> bool:
    """Only the convoy can: the reinforcements sweep the raiders from it."""
    return battle.step == OVER and bool(battle.on_table(battle.convoy))


def totals(battle: Battle) -> dict[Seat, int]:
    scored = scores(battle)
    points = {side: sum(score.points for score in scored if score.side == side) for side in battle.sides}
    points[battle.convoy] += battle.options.table_bonus if holds_table(battle) else 0
    return points


def winner(battle: Battle) -> Seat | None:
    """Level points go to the side that holds the table (house rule)."""
    if battle.resigned:
        return battle.other(battle.resigned)
    left = [side for side in battle.sides if battle.on_table(side)]
    if len(left) == 1 and not battle.options.reinforcements:
        return left[0]
    points = totals(battle)
    if points[battle.raider] > points[battle.convoy]:
        return battle.raider
    return battle.convoy if points[battle.convoy] > points[battle.raider] or holds_table(battle) else None
