"""What can be fired at, but is no unit: asteroids (P3.25, RJD1.1E1), and the game master's counters."""

from bot.engine.events import Fact
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Counter, Marker, Rock, Seeker, Ship, Unit
from bot.games.starfleet.rules.kind import Kind, Volley, expose, kind_of
from bot.games.starfleet.rules.terrain.black_hole import pulled, strength_at
from bot.games.starfleet.rules.weapons.weapon import Weapon


class Probed(Fact):
    """A large asteroid has been hit or held, and is no ship."""

    rock: Rock


class Cleared(Fact):
    ship: Ship
    at: Hex
    points: int  # in all


class CounterHit(Fact):
    counter: Counter
    points: int


class CounterFell(Fact):
    counter: Counter


class Rocks(Kind[Rock]):
    def move(self, play: Play) -> None:
        """Straight after the ships: a path is cleared only for the next hex (P3.25)."""
        battle = play.battle
        for ship in battle.active() if battle.terrain.rocky_hexes else ():
            if ship.cleared and ship.moved_at == battle.clock:
                ship.cleared = {}

    def before_fire(self, play: Play) -> None:
        """A tractor beam can tell a ship from a rock (house rule)."""
        battle = play.battle
        for ship in battle.active() if battle.rocks else ():
            if isinstance(rock := battle.unit(ship.holding), Rock):
                if lurker := _ship_in(battle, rock):
                    expose(play, lurker)
                else:
                    ship.plan.tractor = None
                    play.note(Probed(rock))

    def check_target(self, unit: Rock, weapon: Weapon) -> None:
        if weapon.family == "anti-drone":
            raise Illegal("An anti-drone does nothing to an asteroid (P3.25).")

    def small_target_ecm(self, unit: Rock, weapon: Weapon, distance: int) -> int:
        return 0

    def check_tractor(self, unit: Rock) -> None:
        if not unit.large:
            raise Illegal("A tractor beam can hold a large asteroid, but not a hex of small ones (G7.0).")

    def hit(self, play: Play, unit: Rock, points: int, source: Unit) -> list[Volley]:
        battle = play.battle
        if not points:
            return []
        if unit.large and (lurker := _ship_in(battle, unit)):
            expose(play, lurker)
            return kind_of(lurker).hit(play, lurker, points, source)
        if unit.large:
            play.note(Probed(unit))
        firer = battle.get(Ship, source.guide if isinstance(source, Seeker) else source.id)
        if firer and unit.at in battle.terrain.rocky_hexes and firer.at.range_to(unit.at) == 1:
            total = firer.cleared[str(unit.at)] = firer.cleared.get(str(unit.at), 0) + points
            play.note(Cleared(firer, unit.at, total))
        return []

    def fired_on(self, play: Play, unit: Rock, points: int, firer: Ship, feedback: int) -> list[Volley]:
        play.battle.shots.append((play.battle.sides[firer.side].ink, firer.at, unit.at, points > 0))
        return self.hit(play, unit, points, firer) + kind_of(firer).hit(play, firer, feedback, unit)


def _ship_in(battle: Battle, rock: Rock) -> Ship | None:
    """Hidden, or flushed out by an earlier shot of this same step."""
    here = (ship for ship in battle.active() if ship.at == rock.at and ship.design.is_asteroid)
    return next((ship for ship in here if ship.hidden or rock.at not in battle.rocks), None)


class Markers(Kind[Marker]):
    """The damage is added up, and what it means is the game master's to say."""

    def move(self, play: Play) -> None:
        """The pull and the waves, which have already spread on this impulse."""
        battle, hole = play.battle, play.battle.terrain.black_hole
        for counter in battle.every(Counter) if hole else ():
            assert hole
            before, counter.at = counter.at.range_to(hole), pulled(counter.at, hole, battle.impulse)
            if counter.at == hole:
                del battle.units[counter.id]
                play.note(CounterFell(counter))
                continue
            for wave in battle.waves:
                if counter.at.range_to(hole) <= wave.radius <= before:
                    _mark(play, counter, strength_at(wave.strength, wave.radius, battle.options.decay))

    def small_target_ecm(self, unit: Marker, weapon: Weapon, distance: int) -> int:
        return 0

    def hit(self, play: Play, unit: Marker, points: int, source: Unit) -> list[Volley]:
        if points and (counter := play.battle.get(Counter, unit.id)):
            _mark(play, counter, points)
        return []


def _mark(play: Play, counter: Counter, points: int) -> None:
    counter.damage += points
    play.note(CounterHit(counter, points))
