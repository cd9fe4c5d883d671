"""How the computer lays mines, raids and boards, and keeps its own ships from being taken."""

from collections.abc import Iterator
from itertools import islice

from bot.engine.events import Seat
from bot.games.starfleet.computer.doctrine import Doctrine
from bot.games.starfleet.computer.equipment.tactic import Tactic
from bot.games.starfleet.model.equipment.mines import DUMMY
from bot.games.starfleet.model.hexes import IMPULSES, Hex, line, shields_facing
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mine, Seeker, Ship, Unit
from bot.games.starfleet.play.muster import fit_out
from bot.games.starfleet.rules.combat.radar import SWARM
from bot.games.starfleet.rules.equipment import mines
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.equipment.troops import boarding, transporters
from bot.games.starfleet.rules.equipment.troops.transporters import REACH
from bot.games.starfleet.rules.kinds.mines import RADIUS
from bot.games.starfleet.rules.ships import complement, outfit, systems
from bot.games.starfleet.rules.terrain.feature import barred
from bot.games.starfleet.rules.weapons.registry import PRIORITY, WEAPONS
from bot.games.starfleet.rules.weapons.weapon import DirectWeapon

NEAR = 12  # hexes: an enemy that may come within reach of a transporter this turn
EXPOSED = 10  # hexes: an enemy that can make it pay for a dropped shield
MINE_WORTH, MARINE_WORTH, BOARDER_WORTH = 2, 0.5, 1.5  # points
HOME_GUARD = 2  # marines that it never sends away
MOST_GUARDS = 2
DOOMED = 0.5  # the chance of capture this turn, at which a ship destroys itself


def shop(battle: Battle, seat: Seat) -> None:
    """For ships that have bought nothing. On points, options score for the enemy, so it buys only what it needs."""
    if barred(battle.terrain, None, "mine"):  # a nebula, which bars shuttles and transporters too
        return
    ships = battle.every(Ship)
    on_points = not any(force.objective for force in battle.forces)
    racks = sum(
        len(outfit.racks(ship)) for ship in ships if ship.side != seat and knows(battle, seat, ship, "H")
    )
    own = (ship for ship in ships if ship.side == seat and not ship.bought and not ship.design.is_gunboat)
    for ship in sorted(own, key=lambda ship: ship.size_class):
        beams, items = ship.left("transporter"), dict[str, int]()
        if beams and not on_points:
            items = {"T-bomb": outfit.MOST_T_BOMBS[ship.size_class] // 2, "marine": beams}
        elif beams and racks >= SWARM:
            items = {"T-bomb": 1}
        fit_out(battle, ship, items)
        if ship.is_base or not on_points:
            fit_out(battle, ship, {"MRS shuttle": 1})
        # Fighters come out of what its force's budget has left. Gravity waves would sweep them away.
        if (force := battle.force_of(ship)) and force.budget and not battle.terrain.unstable:
            for count in range(1, ship.left("shuttle") + 1):
                fit_out(battle, ship, {"fighter": count})


class Mining(Tactic):
    """The helm steers round the mines that the side knows of."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if battle.sides[ship.side].warned_in and not ship.mines.scanning:
            yield "scan on"
        yield from _sweep(battle, ship)
        if doctrine.course == "evade" or ship.plan.course == "disengage":
            chased = any(ship.at.range_to(enemy.at) <= NEAR for enemy in battle.enemies(ship.side))
            if chased and any(mines.stock(ship, each) for each in ("T-bomb", "NSM")):
                yield "drop mine at 4"
        elif doctrine.strike is not None:  # the first doctrine lays none, so the two are weighed
            yield from self.at_break(battle, ship)

    def at_break(self, battle: Battle, ship: Ship) -> Iterator[str]:
        item = next((each for each in ("T-bomb", DUMMY) if mines.stock(ship, each)), None)
        if not item or ship.mines.orders:
            return
        drones = [s for s in battle.every(Seeker) if s.side != ship.side and s.kind == "drone"]
        movers = [enemy for enemy in battle.enemies(ship.side) if enemy.speed > mines.SLOW]
        # A dummy turns a ship aside as well as a bomb does. A drone takes no notice.
        for threats, sizes in ((drones if item != DUMMY else [], "drones"), (movers, "ships")):
            for unit in sorted(threats, key=lambda unit: ship.at.range_to(unit.at))[:3]:
                if (at := _in_the_way(battle, ship, unit)) and _is_nearest_layer(battle, ship, at, item):
                    yield f"beam {item} to {at} for {sizes}"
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
    return (
        at if clear and fresh and ship.at.range_to(at) <= REACH and not _lays_bare(battle, ship, at) else None
    )


def _lays_bare(battle: Battle, ship: Ship, at: Hex) -> bool:
    """Beaming to that hex would drop a good shield in the face of an enemy ship."""
    dropped = {n for n in shields_facing(ship.at, ship.facing, at) if not transporters.is_open(ship, n)}
    near = (
        enemy
        for enemy in battle.enemies(ship.side)
        if ship.at.range_to(enemy.at) <= EXPOSED
        and any(isinstance(WEAPONS[mount.type], DirectWeapon) for mount in enemy.mounts)
    )
    return any(dropped.intersection(shields_facing(ship.at, ship.facing, ship.sees(enemy))) for enemy in near)


def _sweep(battle: Battle, ship: Ship) -> Iterator[str]:
    """A mine beside it, while it is stopped and has no better use for its phasers."""
    if not ship.speed and all(ship.at.range_to(enemy.at) > NEAR for enemy in battle.enemies(ship.side)):
        beside = (m for m in battle.every(Mine) if m.side != ship.side and ship.at.range_to(m.at) <= RADIUS)
        yield from (f"sweep #{mine.id}" for mine in islice(beside, 1))


def _is_nearest_layer(battle: Battle, ship: Ship, at: Hex, item: str) -> bool:
    layers = (each for each in battle.active(ship.side) if mines.stock(each, item))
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
