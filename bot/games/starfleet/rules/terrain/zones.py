"""Dust clouds (P13.0), and zones of heat (P10.0) and radiation (P15.0). None touches a round (FRJD1.41)."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.hexes import Hex, line
from bot.games.starfleet.model.scenario import Terrain, Zone, covers
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.allocation import written_part
from bot.games.starfleet.rules.combat.damage import resolve, score_internals
from bot.games.starfleet.rules.energy import SHIELD_PATCH
from bot.games.starfleet.rules.equipment.system import Act, Segment
from bot.games.starfleet.rules.equipment.troops.transporters import is_open
from bot.games.starfleet.rules.kind import expose, kind_of, remove
from bot.games.starfleet.rules.ships.complement import crew_left
from bot.games.starfleet.rules.ships.systems import crippled
from bot.games.starfleet.rules.terrain.feature import Feature
from bot.games.starfleet.rules.weapons.weapon import in_column

# By the highest speed: the impulses on which dust does damage.
DUST_ON: dict[int, tuple[int, ...]] = {
    8: (),
    12: (15,),
    18: (5, 25),
    22: (10, 20, 30),
    25: (5, 15, 20, 30),
    28: (10, 15, 20, 25, 30),
    32: (5, 10, 15, 20, 25, 30),
}
DRONE_SLOWER = 10
ZONES_ON = (4, 12, 20, 28)
RADIATION_RANGE = 25
LOOK_AROUND = 4  # hexes in which the helm looks for a way round
FEW_CREW = 3 * len(ZONES_ON)  # three turns' losses: time enough to get away


class Scoured(Fact):
    unit: Unit
    points: int


class Irradiated(Fact):
    ship: Ship
    crew_left: int


class _Zones(Feature):
    def zones(self, terrain: Terrain) -> Sequence[Zone]:
        zones: Sequence[Zone] = getattr(terrain, self.field)
        return zones

    def is_in(self, terrain: Terrain, at: Hex) -> bool:
        return covers(self.zones(terrain), at)

    def near(self, terrain: Terrain, ship: Ship) -> list[Hex]:
        """Its hexes round the ship, if any there is clear."""
        around = list(ship.at.within(LOOK_AROUND))
        inside = [at for at in around if self.is_in(terrain, at)]
        return inside if len(inside) < len(around) else []


class Dust(_Zones):
    field, density = "dust", 1
    segments = (Segment.MOVED,)

    def act(self, play: Play, segment: Segment) -> None:
        battle, volleys = play.battle, []
        for unit in battle.on_map() if battle.impulse in DUST_ON[max(DUST_ON)] else ():
            speed = unit.speed - (DRONE_SLOWER if unit.kind == "drone" else 0)
            due = battle.impulse in in_column(DUST_ON, speed, ()) and unit.kind != "round" and not unit.frozen
            if due and self.is_in(battle.terrain, unit.at):
                play.note(Scoured(unit, self.density))
                volleys += kind_of(unit).hit_asteroids(play, unit, self.density)
        resolve(play, volleys)

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        return self.density if any(self.is_in(terrain, at) for at in line(firer, target)) else 0

    def _wears_through(self, ship: Ship) -> bool:
        return ship.shields[0] <= self.density * len(DUST_ON[max(DUST_ON)])

    def perils(self, terrain: Terrain, ship: Ship) -> Iterable[Hex]:
        return self.near(terrain, ship) if ship.speed > min(DUST_ON) and self._wears_through(ship) else ()

    def safe_speed(self, terrain: Terrain, ship: Ship, ahead: Sequence[Hex]) -> int | None:
        dusty = self._wears_through(ship) and any(self.is_in(terrain, at) for at in ahead)
        return min(DUST_ON) if dusty else None


class IntenseDust(Dust):
    field, density = "intense_dust", 2


def open_shields(ship: Ship) -> list[int]:
    return [shield for shield in range(1, 7) if is_open(ship, shield)]


class _Rays(_Zones):
    """Harmless to a ship whose shields are all up."""

    segments = (Segment.ZONES,)

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        for ship in battle.active() if battle.impulse in ZONES_ON else ():
            inside = ship.status == "active" and not ship.frozen and self.is_in(battle.terrain, ship.at)
            if inside and (shields := open_shields(ship)):
                expose(play, ship)
                self.strike(play, ship, len(shields))

    def strike(self, play: Play, ship: Ship, shields: int) -> None:
        raise NotImplementedError

    def perils(self, terrain: Terrain, ship: Ship) -> Iterable[Hex]:
        return self.near(terrain, ship) if open_shields(ship) else ()

    def suggest(self, battle: Battle, ship: Ship) -> None:
        """One box closes a fallen shield."""
        for shield in range(1, 7) if self.is_in(battle.terrain, ship.at) else ():
            if not ship.shields[shield - 1]:
                ship.form.lines[f"patch {shield}"] = Fraction(SHIELD_PATCH)
                try:
                    spare = written_part(ship).budget.room()
                except Illegal:
                    spare = Fraction(0)
                if not spare:
                    del ship.form.lines[f"patch {shield}"]


class Heat(_Rays):
    field = "heat"

    def strike(self, play: Play, ship: Ship, shields: int) -> None:
        score_internals(play, ship, shields, "heat", crippled(ship))


class Radiation(_Rays):
    field = "radiation"

    def strike(self, play: Play, ship: Ship, shields: int) -> None:
        ship.troops.crew_lost += bool(crew_left(ship))
        play.note(Irradiated(ship, crew_left(ship)))
        if not crew_left(ship):
            remove(play, ship, "derelict")

    def blocks(self, terrain: Terrain, unit: Unit, target: Unit, act: Act) -> str | None:
        far = act in ("fire", "launch") and unit.at.range_to(target.at) > RADIATION_RANGE
        if far and any(self.is_in(terrain, at) for at in line(unit.at, target.at)):
            return f"no weapon reaches beyond {RADIATION_RANGE} hexes through radiation (P15.0)"
        return None

    def suggest(self, battle: Battle, ship: Ship) -> None:
        """A ship left to itself withdraws while it has the crew to, if its shields cannot be closed."""
        super().suggest(battle, ship)
        bare = any(
            not boxes and f"patch {n}" not in ship.form.lines for n, boxes in enumerate(ship.shields, 1)
        )
        free = ship.plan.course == "attack" and not ship.is_base and battle.sides[ship.side].exits
        if bare and free and crew_left(ship) <= FEW_CREW and self.is_in(battle.terrain, ship.at):
            ship.plan.course = "disengage"

    def harms(self, fact: Fact) -> Iterator[Harm]:
        if isinstance(fact, Irradiated):
            yield Harm(fact.ship.id, "hits itself", "lose crew to the radiation")
