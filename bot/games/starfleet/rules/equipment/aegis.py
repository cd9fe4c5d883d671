"""Aegis fire control (D13.0): several firings in an impulse at small targets, and identifying seekers."""

from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Seeker, Ship
from bot.games.starfleet.rules.combat.aiming import Firing, locked_on
from bot.games.starfleet.rules.combat.at_will import defence
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.combat.fire import declare, shoot
from bot.games.starfleet.rules.combat.radar import Radar
from bot.games.starfleet.rules.equipment.system import Segment, System, hindrance

FIRINGS = {"limited": 2, "full": 4}
REACH, TRIES = 6, 6
IDENTIFIES = (6, 6, 6, 6, 4, 3, 1)  # the highest die that does, by range


class AegisRoll(ByChance):
    ship: Ship
    seeker: Seeker
    range: int
    die: int | None  # None if it was certain
    identified: bool


class Aegis(System):
    segments = (Segment.TURN_START, Segment.WEB, Segment.AEGIS)

    def fitted(self, ship: Ship) -> bool:
        return ship.design.aegis is not None

    def act(self, play: Play, segment: Segment) -> None:
        ships = list(filter(self.fitted, play.battle.active()))
        if segment is Segment.TURN_START:
            for ship in ships:
                ship.aegis_tries = ()
        elif play.battle.every(Seeker):
            for ship in (ship for ship in ships if not ship.hidden and locked_on(ship, REACH)):
                if segment is Segment.AEGIS:
                    _fire_again(play, ship)
                elif ship.design.aegis == "full":
                    _identify(play, ship)


def _fire_again(play: Play, ship: Ship) -> None:
    """The first firing went with ordinary fire. Each is sparing, until the last."""
    battle = play.battle
    for left in reversed(range(FIRINGS[ship.design.aegis or "limited"] - 1)):
        if not ship.plan.defend or ship.weasel is not None:
            return
        salvoes: dict[int, list[Firing]] = {}
        for firing in defence(battle, ship, Radar(battle), sparing=left > 0):
            declare(play, firing)
            salvoes.setdefault(firing.target.id, []).append(firing)
        if not salvoes:
            return
        for salvo in salvoes.values():
            with by_chance():
                resolve(play, shoot(play, salvo))


def _identify(play: Play, ship: Ship) -> None:
    """A round's warhead and target too (FRJD1.313). A second try at one seeker is easier by 1."""
    battle = play.battle
    for distance, seeker in Radar(battle).seekers_near(ship, ship.plan.aegis_range):
        if (
            ship.side in seeker.known_to
            or len(ship.aegis_tries) >= TRIES
            or hindrance(battle, ship, "labs", seeker)
        ):
            continue
        needed = IDENTIFIES[distance] + (seeker.id in ship.aegis_tries)
        ship.aegis_tries += (seeker.id,)
        with by_chance():
            die = None if needed >= 6 else play.dice.d6(f"{ship.name}'s Aegis")
            if identified := (die or 0) <= needed:
                seeker.known_to.append(ship.side)
            play.note(AegisRoll(ship, seeker, distance, die, identified))
