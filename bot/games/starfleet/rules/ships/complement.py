"""Who is aboard a ship: its marines, its guards, its crew and any boarders."""

import math

from bot.engine.events import Seat
from bot.games.starfleet.model.equipment.troops import TEAM, Squad
from bot.games.starfleet.model.units import Ship

# By size class, for a design that does not say (house values).
MARINES = {1: 40, 2: 20, 3: 10, 4: 6, 5: 1}
CREW_UNITS = {1: 150, 2: 60, 3: 40, 4: 20, 5: 3}
FREIGHTER_MARINES, FREIGHTER_CREW = 1, 6
FULL_PRIZE_CREW = 4  # for a crew of 13 or more (D7.50); below that, a quarter of it (house rule)


def standard_marines(ship: Ship) -> int:
    design = ship.design
    usual = FREIGHTER_MARINES if design.freighter else MARINES[design.size_class]
    return usual if design.marines is None else design.marines


def full_squad(ship: Ship) -> Squad:
    has_team = ship.troops.has_team or "Prime Team" in ship.bought
    marines = standard_marines(ship) + ship.bought.get("marine", 0)
    return Squad(marines, ship.bought.get("commando", 0), TEAM if has_team else 0)


def at_home(ship: Ship) -> Squad:
    """Its own, with the guards."""
    return full_squad(ship).minus(ship.troops.gone)


def free_parties(ship: Ship) -> Squad:
    return at_home(ship).minus(Squad(len(ship.troops.guards)))


def defenders(ship: Ship) -> Squad:
    """Guards stay out of boarding combat (D7.83)."""
    return free_parties(ship).plus(ship.troops.visitors.get(ship.side, Squad()))


def boarders(ship: Ship) -> dict[Seat, Squad]:
    return {side: squad for side, squad in ship.troops.visitors.items() if side != ship.side}


def take_away(ship: Ship, squad: Squad) -> None:
    troops = ship.troops
    troops.gone = troops.gone.plus(squad)
    troops.guards = troops.guards[: at_home(ship).marines]


def set_visitors(ship: Ship, side: Seat, squad: Squad) -> None:
    troops = ship.troops
    troops.visitors = {seat: each for seat, each in (troops.visitors | {side: squad}).items() if any(each)}
    if not boarders(ship):
        troops.control_taken = troops.security_taken = 0


def full_crew(ship: Ship) -> int:
    design = ship.design
    return design.crew_units or (FREIGHTER_CREW if design.freighter else CREW_UNITS[design.size_class])


def crew_left(ship: Ship) -> int:
    return max(0, full_crew(ship) - ship.troops.crew_lost - ship.troops.crew_sent)


def prize_crew_needed(ship: Ship) -> int:
    """How many more crew units it needs before it can move."""
    if not ship.troops.prize or ship.is_base:
        return 0
    return max(0, min(FULL_PRIZE_CREW, math.ceil(full_crew(ship) / 4)) - ship.troops.prize_crew)
