"""How the computer lays mines, raids and boards, and keeps its own ships from being taken."""

from collections.abc import Iterator

from bot.engine.events import Seat
from bot.games.starfleet.computer.doctrine import Doctrine
from bot.games.starfleet.computer.equipment.tactic import Tactic
from bot.games.starfleet.model.hexes import IMPULSES, Hex, line
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mine, Seeker, Ship, Unit
from bot.games.starfleet.play.muster import fit_out
from bot.games.starfleet.rules.equipment import mines
from bot.games.starfleet.rules.equipment.troops import boarding, transporters
from bot.games.starfleet.rules.equipment.troops.transporters import REACH
from bot.games.starfleet.rules.kinds.mines import RADIUS
from bot.games.starfleet.rules.ships import complement, outfit, systems
from bot.games.starfleet.rules.terrain.feature import barred
from bot.games.starfleet.rules.weapons.registry import PRIORITY

NEAR = 12  # hexes: an enemy that may come within reach of a transporter this turn
MINE_WORTH, MARINE_WORTH, BOARDER_WORTH = 2, 0.5, 1.5  # points
HOME_GUARD = 2  # marines that it never sends away
MOST_GUARDS = 2
DOOMED = 0.5  # the chance of capture this turn, at which a ship destroys itself


def shop(battle: Battle, seat: Seat) -> None:
    """For ships that have bought nothing. On points that scores for the enemy, so it is only against drones."""
    if barred(battle.terrain, None, "mine"):
        return
    ships = battle.every(Ship)
    on_points = not any(force.objective for force in battle.forces)
    if on_points and not any(outfit.racks(ship) for ship in ships if ship.side != seat):
        return
    own = (ship for ship in ships if ship.side == seat and ship.left("transporter") and not ship.bought)
    for ship in sorted(own, key=lambda ship: ship.size_class):
        bombs = 1 if on_points else outfit.MOST_T_BOMBS[ship.size_class] // 2
        fit_out(battle, ship, {"T-bomb": bombs} | ({} if on_points else {"marine": ship.left("transporter")}))


class Mining(Tactic):
    """The helm steers round the mines that the side knows of."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if battle.sides[ship.side].warned_in and not ship.mines.scanning:
            yield "scan on"
        if doctrine.course == "evade" or ship.plan.course == "disengage":
            chased = any(ship.at.range_to(enemy.at) <= NEAR for enemy in battle.enemies(ship.side))
            if chased and any(mines.stock(ship, each) for each in ("T-bomb", "NSM")):
                yield "drop mine at 4"
        elif doctrine.strike is not None:  # the first doctrine lays none, so the two are weighed
            yield from self.at_break(battle, ship)

    def at_break(self, battle: Battle, ship: Ship) -> Iterator[str]:
        if not mines.stock(ship, "T-bomb") or ship.mines.orders:
            return
        drones = [s for s in battle.every(Seeker) if s.side != ship.side and s.kind == "drone"]
        movers = [enemy for enemy in battle.enemies(ship.side) if enemy.speed > mines.SLOW]
        for threats, sizes in ((drones, "drones"), (movers, "ships")):
            for unit in sorted(threats, key=lambda unit: ship.at.range_to(unit.at))[:3]:
                if (at := _in_the_way(battle, ship, unit)) and _is_nearest_layer(battle, ship, at):
                    yield f"beam mine to {at} for {sizes}"
                    return

    def worth(self, battle: Battle, seat: Seat) -> float:
        return -MINE_WORTH * sum(sum(ship.mines.laid.values()) for ship in battle.active(seat))


def _in_the_way(battle: Battle, ship: Ship, unit: Unit) -> Hex | None:
    """A hex that the unit will come beside just after a bomb there has armed, and that is clear of friends."""
    distance, lead = ship.at.range_to(unit.at), unit.speed * mines.ARMING_DELAY // IMPULSES + RADIUS + 1
    if distance > NEAR or distance - lead <= RADIUS:
        return None
    at = line(ship.at, unit.at)[min(REACH, distance - lead)] if isinstance(unit, Seeker) else None
    at = at or unit.at.step(unit.pose.heading, lead)
    clear = all(friend.at.range_to(at) > RADIUS + bool(friend.speed) for friend in battle.active(ship.side))
    fresh = all(mine.at.range_to(at) > RADIUS for mine in battle.every(Mine))
    return at if clear and fresh and ship.at.range_to(at) <= REACH else None


def _is_nearest_layer(battle: Battle, ship: Ship, at: Hex) -> bool:
    layers = (each for each in battle.active(ship.side) if mines.stock(each, "T-bomb"))
    return min(layers, key=lambda each: each.at.range_to(at)).id == ship.id


class Boarding(Tactic):
    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        troops = ship.troops
        near = any(ship.at.range_to(enemy.at) <= NEAR for enemy in battle.enemies(ship.side))
        if fights := [boarding.Fight.on(ship, squad) for squad in complement.boarders(ship).values()]:
            yield from ["guards off"] if troops.guards else []
            if boarding.capture_chances(fights[0], 1)[0] > DOOMED and not battle.is_objective(ship):
                yield "self-destruct"
            return
        if near and not all(ship.shields) and not troops.guards:
            spare = max(0, complement.at_home(ship).marines - 2 * HOME_GUARD)
            yield from (f"guard {name}" for name in _best_weapons(ship)[: min(MOST_GUARDS, spare)])
        if troops.missions:
            yield "cancel marines"
        for friend in battle.active(ship.side):
            if friend.id != ship.id and ship.at.range_to(friend.at) <= NEAR:
                yield from [f"prize crew to #{friend.id}"] if complement.prize_crew_needed(friend) else []
                yield from _send(ship, friend) if complement.boarders(friend) else ()
        if doctrine.strike is not None:  # the first doctrine keeps its shields up, so the two are weighed
            yield from _assault(battle, ship, NEAR)

    def at_break(self, battle: Battle, ship: Ship) -> Iterator[str]:
        return iter(()) if ship.troops.missions else _assault(battle, ship, REACH)

    def guess(self, battle: Battle, seat: Seat) -> None:
        """A ship that is open and has been hurt has spent its batteries, so it cannot block."""
        for ship in battle.enemies(seat) if battle.step != "energy" else ():
            ship.transport.block = not ship.hurt

    def worth(self, battle: Battle, seat: Seat) -> float:
        ships = battle.active()
        gone = sum(ship.troops.gone.strength for ship in ships if ship.side == seat and not ship.troops.prize)
        aboard = (pair for ship in ships for pair in complement.boarders(ship).items())
        return (
            BOARDER_WORTH * sum(s.strength * (1 if side == seat else -1) for side, s in aboard)
            - MARINE_WORTH * gone
        )


def _best_weapons(ship: Ship) -> list[str]:
    return [m.name for m in sorted(filter(systems.intact, ship.mounts), key=lambda m: PRIORITY[m.type])]


def _send(ship: Ship, target: Ship) -> Iterator[str]:
    free = complement.free_parties(ship)
    if free.team:
        yield f"board #{target.id} with prime team"
    if (number := min(ship.left("transporter"), free.marines - HOME_GUARD)) > 0:
        yield f"board #{target.id} with {number}"


def _assault(battle: Battle, ship: Ship, reach: int) -> Iterator[str]:
    """The nearest enemy with a shield down is boarded if the side can outnumber it and keep up; else raided."""
    near = (enemy for enemy in battle.enemies(ship.side) if ship.at.range_to(enemy.at) <= reach)
    opened = [enemy for enemy in near if any(transporters.is_open(enemy, shield) for shield in range(1, 7))]
    if not opened or not ship.left("transporter"):
        return
    target = min(opened, key=lambda enemy: ship.at.range_to(enemy.at))
    friends = (friend for friend in battle.active(ship.side) if friend.at.range_to(target.at) <= NEAR)
    lift = sum(friend.left("transporter") for friend in friends)
    slow = systems.crippled(target) or target.speed <= mines.SLOW
    if ship.side in target.troops.visitors or (slow and 2 * lift >= complement.defenders(target).strength):
        yield from _send(ship, target)
    else:
        spare = max(0, complement.free_parties(ship).marines - HOME_GUARD)
        yield from (
            f"raid #{target.id} {name}"
            for name in _best_weapons(target)[: min(spare, ship.left("transporter"))]
        )
