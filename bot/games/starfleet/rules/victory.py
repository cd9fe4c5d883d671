"""When a battle ends, and who has won."""

from fractions import Fraction

from bot.engine.events import Seat
from bot.engine.numbers import round_half_up
from bot.games.starfleet.model.facts import Decided
from bot.games.starfleet.model.state import Battle, Ending, Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.craft.bay import PRICES
from bot.games.starfleet.rules.ships.outfit import combat_points, option_points
from bot.games.starfleet.rules.ships.systems import crippled

# The share of its BPV that a ship gives away (S2.21).
PERCENT = {"internals": 10, "disengaged": 25, "crippled": 50, "destroyed": 100, "captured": 200}
SMALLEST_SURVIVOR = 4  # size class (SG_.5)


def points_given(ship: Ship) -> Fraction:
    met = {
        "internals": ship.hurt,
        "disengaged": ship.status == "disengaged",
        "crippled": ship.hurt and crippled(ship),
        "destroyed": ship.status == "destroyed",
        "captured": ship.status != "destroyed" and ship.side != ship.brought_by,
    }
    fighters = ship.bay.fighters_lost * PRICES["fighter"]
    return fighters + combat_points(ship) * max((PERCENT[fate] for fate in met if met[fate]), default=0) / 100


def scores(battle: Battle) -> dict[Seat, int]:
    """What is spent on Commander's Options scores for the enemy (S3.2). No view shows another side's."""
    given = [(ship.brought_by, points_given(ship) + option_points(ship)) for ship in battle.every(Ship)]
    return {
        seat: round_half_up(sum((points for owner, points in given if owner != seat), Fraction(0)))
        for seat in battle.sides
    }


def decide(play: Play, time_up: bool = False) -> None:
    decided = verdict(play.battle, time_up)
    play.battle.ending = Ending(winners=decided.winners, text=play.worded(decided)) if decided else None


def verdict(battle: Battle, time_up: bool = False) -> Decided | None:
    playing, ships = battle.unresigned, battle.every(Ship)
    if len(playing) == 1:
        return Decided((playing[0],), "resignation")
    forces = [place for place, force in enumerate(battle.forces) if force.objective]
    if forces and (objectives := [ship for ship in ships if ship.force in forces]):
        return _by_objective(battle, objectives, time_up)
    if not time_up and len({ship.side for ship in ships if ship.in_play}) > 1:
        return None
    points = {seat: score for seat, score in scores(battle).items() if seat in playing}
    leaders = tuple(seat for seat in points if points[seat] == max(points.values()))
    return Decided(leaders if len(leaders) == 1 else (), "time" if time_up else "points", points)


def _by_objective(battle: Battle, objectives: list[Ship], time_up: bool) -> Decided | None:
    """SG_.5. An attacker that left by its own edge has survived (ruling). A prize is no attacker (OS21.3)."""
    defender = objectives[0].brought_by
    attackers = [ship for ship in battle.every(Ship) if defender not in (ship.side, ship.brought_by)]
    if standing := [ship for ship in objectives if ship.status != "destroyed" and ship.side == defender]:
        over = time_up or not any(ship.in_play for ship in attackers) or not any(s.in_play for s in standing)
        return Decided((defender,), "survival", objectives=objectives) if over else None
    alive = (s.side for s in attackers if s.status != "destroyed" and s.size_class <= SMALLEST_SURVIVOR)
    winners = tuple(side for side in dict.fromkeys(alive) if not battle.sides[side].resigned)
    return Decided(winners, "destruction", objectives=objectives)
