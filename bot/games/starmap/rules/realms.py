"""Who holds what, who is allied with whom, who is out, and who has won."""

from bot.engine.battles.state import NOBODY
from bot.engine.events import Seat
from bot.games.starmap.model.facts import Allied, Claimed, Courted, Fell, Parted
from bot.games.starmap.model.state import Galaxy, Play
from bot.games.starmap.rules import forces


def make_alliances(play: Play) -> None:
    """Before the moves, where both sides have offered. An offer stands until it is taken back."""
    galaxy = play.battle
    sides = [galaxy.sides[name] for name in galaxy.playing]
    for side in sides:
        for other in sides:
            if other.name in side.offers and side.name in other.offers:
                for one, two in ((side, other), (other, side)):
                    one.offers.remove(two.name)
                    one.allies.append(two.name)
                play.note(Allied((side.name, other.name)))
    for side in sides:
        suitors = [other.name for other in sides if side.name in other.offers]
        play.note(*(Courted(side.name, suitor) for suitor in suitors if suitor not in side.suitors))
        side.suitors = suitors


def end_alliances(play: Play) -> None:
    """At the end of the turn, so that nobody is attacked without a turn's notice."""
    for side in play.battle.sides.values():
        for former in (name for name in side.leaving if name in side.allies):
            side.allies.remove(former)
            play.battle.sides[former].allies.remove(side.name)
            play.note(Parted(side.name, former))
        side.leaving = []


def claim_systems(play: Play) -> None:
    """A side that is left alone in a system owns it; of allies, the strongest. None takes an ally's."""
    galaxy = play.battle
    for at, here in sorted(forces.presence(galaxy).items()):
        system = galaxy.systems[at]
        side = max(here, key=lambda side: forces.strength(galaxy, here[side]))
        friendly = system.owner and not all(galaxy.hostile(each, system.owner) for each in here)
        if not (system.base or friendly or any(galaxy.hostile(side, other) for other in here)):
            play.note(Claimed(at, side, system.owner))
            system.owner = side


def disband(play: Play, name: Seat) -> None:
    galaxy, side = play.battle, play.battle.sides[name]
    for ship in galaxy.ships(name):
        forces.lose(play, ship, "disbanded")
    forces.clear_empty_fleets(galaxy)
    for number in galaxy.held_by(name):
        galaxy.systems[number].owner = NOBODY
    side.out, side.allies, side.offers, side.builds = True, [], [], []
    galaxy.excuse(name)
    for other in galaxy.sides.values():
        for names in (other.allies, other.offers, other.suitors, other.leaving):
            names[:] = [each for each in names if each != name]


def remove_fallen(play: Play) -> None:
    """A side with no warship and no base is out."""
    armed = {ship.side for ship in play.battle.ships() if forces.fights(play.battle, ship)}
    for name in play.battle.playing:
        if name not in armed:
            disband(play, name)
            play.note(Fell(name))


def systems_to_win(galaxy: Galaxy) -> int:
    return -(-len(galaxy.systems) * galaxy.options.victory // 100)


def fleet_value(galaxy: Galaxy, side: Seat) -> int:
    return sum(forces.worth(galaxy, ship) for ship in galaxy.ships(side) if forces.fights(galaxy, ship))


def is_decided(galaxy: Galaxy) -> bool:
    most = max((len(galaxy.held_by(side)) for side in galaxy.playing), default=0)
    return len(galaxy.playing) < 2 or most >= systems_to_win(galaxy) or galaxy.turn >= galaxy.options.turns


def leaders(galaxy: Galaxy) -> tuple[Seat, ...]:
    """By systems, and then by fleet value."""
    scores = {side: (len(galaxy.held_by(side)), fleet_value(galaxy, side)) for side in galaxy.playing}
    return tuple(side for side, score in scores.items() if score == max(scores.values()))
